"""What the browser's worker asks of Python: run this cell, and perhaps check it."""

import ast
import base64
import builtins
import contextlib
import io
import json
import random
import warnings
import zlib
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Any

import numpy as np

from book._python.cells import defined
from book._python.chapter import Cell, Chapter, run_as_cell
from book._python.errors import explain, warning_text
from genlib.coursework.checks.evaluating import names_in
from genlib.coursework.exercises import verdict
from genlib.datasets import _loaders

MOST_CHARACTERS, MOST_LINES = 20_000, 200


class Screen(io.TextIOBase):
    """Passes output on as it comes, until there has been too much."""

    def __init__(self, send: Callable[[str], object]) -> None:
        self._send, self._characters, self._lines = send, MOST_CHARACTERS, MOST_LINES
        self._cut = False

    def write(self, text: str) -> int:
        if self._cut or not text:
            return len(text)
        shown = "\n".join(text[: self._characters].split("\n")[: self._lines + 1])
        shown = shown if self._lines else ""
        self._characters -= len(shown)
        self._lines -= shown.count("\n")
        self._cut = shown != text
        self._send(shown + "\n… The rest of the output is cut.\n" * self._cut)
        return len(text)


@contextlib.contextmanager
def output_to(screen: Any) -> Iterator[None]:
    with contextlib.redirect_stdout(screen), contextlib.redirect_stderr(screen):
        yield


def adapt_to_browser(fetch: Callable[[str], object]) -> None:
    """Have ``fetch`` put each data set's file in place when it is first read."""
    read = _loaders._read

    def fetch_and_read(name: str) -> Any:
        if problem := fetch(f"{name}.npz"):
            raise OSError(problem)
        return read(name)

    def no_input(*_: object) -> str:
        raise RuntimeError("The page cannot ask for input. Put the value in the code.")

    _loaders._read, builtins.input = fetch_and_read, no_input


class Session:
    """``page`` is the JSON that ``book/_ext/running.py`` writes beside a chapter."""

    def __init__(self, page: str) -> None:
        given = json.loads(page)
        self._chapter = Chapter(Cell(**cell) for cell in given["cells"])
        self._checks = given["checks"]
        for name, packed in given.get("files", {}).items():
            Path(name).parent.mkdir(parents=True, exist_ok=True)
            Path(name).write_bytes(zlib.decompress(base64.b64decode(packed)))

    def _drawn(self) -> set[str]:
        """The names that only a drawing cell defines."""
        names: dict[str, set[str]] = {"computing": set(), "drawing": set(), "exercise": set()}
        for cell in self._chapter.cells.values():
            names[cell.kind].update(defined(ast.parse(cell.source)))
        return names["drawing"] - names["computing"]

    def run(self, request: str, send: Callable[[str], object]) -> str:
        """Takes ``cell``, ``source``, the ``edits`` to other cells, and whether to ``check``."""
        asked = json.loads(request)
        with output_to(Screen(send)), warnings.catch_warnings():
            warnings.showwarning = lambda *given: print(warning_text(asked["source"], *given[:4]))
            try:
                reply = self._run(**asked)
            except BaseException as error:
                drawn = self._drawn() if isinstance(error, NameError) else ()
                reply = {"error": explain(error, asked["source"], drawn)}
        return json.dumps(reply)

    def _run(self, cell: str, source: str, edits: dict[str, str], check: bool) -> dict[str, Any]:
        chapter = self._chapter
        if chapter.cells[cell].kind == "exercise":  # which always starts from the book's own values
            checks = self._checks[cell]["checks"] if check else []
            also = [name for each in checks for name in names_in(each["code"]) - {*each["needs"]}]
            with chapter.before(cell, source, {}, also) as namespace:
                run_afresh(source, namespace)
                with output_to(io.StringIO()):
                    return verdict(self._checks[cell], namespace)._asdict() if check else {}
        with chapter.before(cell, source, edits) as namespace:
            run_afresh(source, namespace)
            if source == chapter.cells[cell].source:
                return {}
            chapter.keep(cell, source, edits, namespace)
        return {"affects": chapter.affected(cell, edits | {cell: source})}


def run_afresh(source: str, namespace: dict[str, Any]) -> None:
    """Each run is undone afterwards, so without new seeds it would repeat its random numbers."""
    random.seed()
    np.random.seed()  # noqa: NPY002
    run_as_cell(source, namespace)
