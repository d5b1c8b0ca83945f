"""Reading and writing the files of a marking folder, and the secret."""

import hashlib
import json
import os
import re
import secrets
from collections.abc import Callable, Mapping
from pathlib import Path
from typing import Any, TypeVar

import cattrs

from genlib.coursework.errors import CourseworkError

T = TypeVar("T")


def write(path: Path, data: bytes, *, durably: bool = False) -> None:
    """Replace a file in one step, so that being killed leaves either the old or the new."""
    if path.exists() and path.stat().st_size == len(data) and path.read_bytes() == data:
        return
    path.parent.mkdir(parents=True, exist_ok=True)
    partial = path.with_name(f".{path.name}.partial")
    with partial.open("wb") as file:
        file.write(data)
        if durably:
            file.flush()
            os.fsync(file.fileno())
    partial.replace(path)


def save(path: Path, stored: object, number: int) -> None:
    """Store a dataclass, in the format of this number."""
    fields = {"format": number, **cattrs.unstructure(stored)}
    write(path, json.dumps(fields).encode(), durably=True)


def load(path: Path, readers: Mapping[int, Callable[[dict[str, Any]], T]], remedy: str) -> T | None:
    """What a file holds, by the reader for its format, or None if there is no such file."""
    if not path.exists():
        return None
    try:
        fields = json.loads(path.read_bytes())
        if fields["format"] in readers:
            return readers[fields["format"]](fields)
    except CourseworkError:
        raise
    except (ValueError, KeyError, TypeError, cattrs.BaseValidationError) as error:
        raise CourseworkError(f"{path} is damaged. {remedy}") from error
    raise CourseworkError(
        f"{path} has format {fields['format']}, but this genlib reads up to format {max(readers)}. "
        "Use the version that wrote it, or mark into a new folder."
    )


def file_name(student: str) -> str:
    """The student's id, changed only if a file system would not take it as a name."""
    safe = re.sub(r"[^\w@ .-]|^\.", "_", student)[:50]
    return safe if safe == student else f"{safe}-{hashlib.sha256(student.encode()).hexdigest()[:8]}"


def make_secret(path: Path) -> None:
    """Write a new secret that only its owner can read."""
    path.parent.mkdir(parents=True, exist_ok=True)
    with open(os.open(path, os.O_WRONLY | os.O_CREAT | os.O_EXCL, 0o600), "w") as file:
        file.write(secrets.token_hex(32) + "\n")


def read_secret(path: Path) -> bytes:
    secret = path.read_bytes().strip()
    if len(secret) < 16:
        raise CourseworkError(
            f"The secret in {path} has {len(secret)} characters, but needs at least 16. Delete the "
            "file to have a new one made."
        )
    return secret
