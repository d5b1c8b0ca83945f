"""The file that a marker saves from the marking page."""

import json
import math
import re
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import cattrs

from genlib.coursework.errors import CourseworkError
from genlib.coursework.marks.assignment import Assignment
from genlib.coursework.marks.entries import Entry

FORMAT = 1
MEGABYTES = 50
_AGAIN = "Ask the marker to save it again."


@dataclass(frozen=True)
class _Saved:
    assignment: str
    marker: str
    entries: list[Entry]


def read_saved(path: Path, assignment: Assignment) -> list[Entry]:
    """Every entry in the file. If anything is wrong with it, the whole file is refused."""
    saved = _structured(path, _record(path))
    if saved.assignment != assignment.id:
        raise CourseworkError(
            f"{path} was saved from the page of another marking folder. Merge it into that folder."
        )
    for entry in saved.entries:
        if fault := _fault(entry, saved.marker, assignment):
            raise CourseworkError(f"{path}: the entry for {entry.subject!r} {fault}.")
    if len({(e.item, e.subject, e.id) for e in saved.entries}) < len(saved.entries):
        raise CourseworkError(f"{path} is damaged: two entries have the same id. {_AGAIN}")
    return saved.entries


def _record(path: Path) -> dict[str, Any]:
    content = _content(path)
    try:
        record = json.loads(content)
    except (ValueError, RecursionError) as error:
        if re.match(rb'\s*\{\s*"format"', content):
            raise CourseworkError(f"{path} is damaged, or was cut short. {_AGAIN}") from error
        record = None
    if not isinstance(record, dict) or not {"format", "marker"} <= record.keys():
        raise CourseworkError(
            f'{path} is not a file of marks. Give the one that "Save file" makes on the marking '
            "page, which ends in .json."
        )
    if record["format"] != FORMAT:
        raise CourseworkError(
            f"{path} has format {record['format']!r}, but this genlib reads format {FORMAT}. Use "
            "the version that made the marking page."
        )
    return record


def _content(path: Path) -> bytes:
    try:
        if path.stat().st_size > MEGABYTES * 10**6:
            raise CourseworkError(f"{path} is over {MEGABYTES} MB, too large for a file of marks.")
        return path.read_bytes()
    except OSError as error:
        raise CourseworkError(f"{path} cannot be read: {error.strerror}.") from error


def _structured(path: Path, record: dict[str, Any]) -> _Saved:
    # Left to itself, cattrs would read true as a mark of 1, and null as the comment "None".
    converter = cattrs.Converter()
    converter.register_structure_hook(str, _text)
    converter.register_structure_hook(float, _number)
    converter.register_structure_hook_func(lambda kind: kind == tuple[str, ...], _texts)
    try:
        return converter.structure(record, _Saved)
    except cattrs.BaseValidationError as error:
        fault = cattrs.transform_error(error)[0].replace("@ $.", "at ")
        raise CourseworkError(f"{path} is damaged: {fault}. {_AGAIN}") from error


def _text(value: object, _: object = None) -> str:
    if not isinstance(value, str):
        raise TypeError(value)
    return value.encode(errors="replace").decode()  # JSON can hold half a character


def _texts(value: object, _: object) -> tuple[str, ...]:
    if not isinstance(value, list):
        raise TypeError(value)
    return tuple(map(_text, value))


def _number(value: object, _: object) -> float:
    if isinstance(value, bool) or not isinstance(value, int | float):
        raise TypeError(value)
    return float(value)


def _fault(entry: Entry, marker: str, assignment: Assignment) -> str | None:
    if entry.item not in assignment.written:
        return f"is for {entry.item!r}, which is not a written question of {assignment.name}"
    if not entry.id or entry.id in entry.replaces:
        return "is damaged: it has no id of its own"
    if entry.marker != marker:
        return f"is by {entry.marker!r}, but the file is by {marker!r}"
    if entry.out_of is None or not 0 <= entry.out_of < math.inf:
        return "is damaged: it does not say what the mark is out of"
    if entry.mark is not None and not 0 <= entry.mark <= entry.out_of:
        return f"has the mark {entry.mark:g}, but needs a number from 0 to {entry.out_of:g}"
    return None
