"""A marking folder, which one command at a time may use."""

import contextlib
import json
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import cattrs
import filelock

from genlib.coursework.errors import CourseworkError
from genlib.coursework.marks import files, format_1
from genlib.coursework.marks.assignment import Assignment
from genlib.coursework.marks.ledger import Ledger
from genlib.coursework.marks.record import Record
from genlib.coursework.results import Result

FORMAT = 2

_REDO = "Delete it and run genlib mark again."


class Folder:
    """The class, its results, and what has been typed. ``fresh`` starts a folder that is empty."""

    def __init__(self, path: Path, fresh: Assignment | None = None) -> None:
        self.path, self.from_format_1 = path, False
        readers = {1: self._migrate, FORMAT: lambda fields: cattrs.structure(fields, Record)}
        found = files.load(path / "class.json", readers, "Restore it from a copy.")
        if not (record := found or (fresh and Record(fresh))):
            raise CourseworkError(f"{path} holds no marks. Give the --out folder of genlib mark.")
        if not found and (path / "typed.json").exists():
            raise CourseworkError(
                f"{path} has typed marks but no class.json, which says whose they are. Restore "
                "it, or mark into a new folder and copy the sheets there."
            )
        self.record = record
        self.ledger = Ledger(path / "typed.json")

    def _migrate(self, old: dict[str, Any]) -> Record:
        self.from_format_1 = True
        paths = sorted(self.path.glob("results/*.json"))
        results = [files.load(path, {1: dict}, _REDO) or {} for path in paths]
        files.write(self.path / "class-format-1.json", json.dumps(old, indent=1).encode())
        return format_1.record(old, results)

    def save(self) -> None:
        """The class goes first, since an entry means nothing without its owner."""
        files.save(self.path / "class.json", self.record, FORMAT)
        self.ledger.save()

    def require_complete(self) -> None:
        paths = [self._result_path(owner.handle) for owner in self.record.present]
        if not (self.record.complete and all(path.exists() for path in paths)):
            raise CourseworkError(
                f"The marking in {self.path} is unfinished. Run genlib mark again."
            )

    def _result_path(self, handle: str) -> Path:
        return self.path / "results" / f"{files.file_name(handle)}.json"

    def result(self, handle: str) -> Result | None:
        readers = {1: format_1.result, FORMAT: lambda fields: cattrs.structure(fields, Result)}
        return files.load(self._result_path(handle), readers, _REDO)

    def store(self, handle: str, result: Result) -> None:
        files.save(self._result_path(handle), result, FORMAT)


@contextlib.contextmanager
def opened(path: Path, fresh: Assignment | None = None) -> Iterator[Folder]:
    """The folder, locked until the block ends or the process dies."""
    if fresh:
        path.mkdir(parents=True, exist_ok=True)
    try:
        with filelock.FileLock(path / ".lock", timeout=2):  # a killed run takes a moment to go
            yield Folder(path, fresh)
    except filelock.Timeout as error:
        raise CourseworkError(
            f"Another genlib command is using {path}. Wait for it to end, or stop it."
        ) from error
