"""Run inside a kernel after its last cell, to save its variables for the chapter's tests."""

import contextlib
import functools
import io
from typing import Any, BinaryIO

import cloudpickle


class Pickler(cloudpickle.Pickler):  # type: ignore[misc]
    def reducer_override(self, value: Any) -> Any:
        # A cached function would be saved as a name in this kernel, which nobody else can look up.
        if hasattr(type(value), "cache_info") and value.__module__ == "__main__":
            return functools.cache, (value.__wrapped__,)
        return super().reducer_override(value)


def dump(value: object, file: BinaryIO) -> None:
    Pickler(file).dump(value)


def save(shell: Any, path: str) -> None:
    """Leave out IPython's own names, and whatever cannot outlive the kernel, such as a file."""
    kept: dict[str, object] = {}
    for name, value in shell.user_ns.items():
        if not name.startswith("_") and shell.user_ns_hidden.get(name, kept) is not value:
            with contextlib.suppress(Exception):
                dump(value, io.BytesIO())
                kept[name] = value
    with open(path, "wb") as file:
        dump(kept, file)
