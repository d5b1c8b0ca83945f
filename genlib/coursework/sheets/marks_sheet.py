"""Write marks.csv."""

import hashlib
import itertools
from pathlib import Path

from genlib.coursework.marks import files
from genlib.coursework.marks.gradebook import Gradebook, Row
from genlib.coursework.systems import sheets
from genlib.coursework.systems.sheets import figure


def write(book: Gradebook) -> Path | None:
    """If someone had edited the sheet, keep their copy and return its path."""
    rows = [_cells(book, row) for row in book.rows]
    data = sheets.table([*rows[0]], [[*row.values()] for row in rows])
    folder, path, kept = book.folder, book.folder.path / "marks.csv", None
    ours = folder.record.marks_digest, _digest(data)
    if path.exists() and _digest(path.read_bytes()) not in ours:
        copies = (folder.path / f"marks-edited-{n}.csv" for n in itertools.count(1))
        kept = path.rename(next(copy for copy in copies if not copy.exists()))
    files.write(path, data)
    folder.record.marks_digest = _digest(data)
    folder.save()
    return kept


def _cells(book: Gradebook, row: Row) -> dict[str, str]:
    """Later columns have a space in their names, which no question's can."""
    return {
        "student": row.student,
        "status": row.status,
        **{name: figure(row.marks[name].mark) for name in book.assignment.coded},
        "auto": figure(row.auto),
        **{name: figure(row.marks[name].mark) for name in book.assignment.written},
        "total": figure(row.total),
        "late": "late" if row.seat.owner.sender.late or row.lateness.days else "",
        "typed_id": row.result.typed_id,
        "notes": " | ".join(row.notes),
        "full name": row.seat.person.name,
        "group name": row.seat.person.group,
        "adjusted by": figure(row.adjustment.mark),
        "days late": figure(row.lateness.days or None),
        "late penalty": figure(row.override.mark is None and row.lateness.penalty or None),
    }


def _digest(data: bytes) -> str:
    return hashlib.sha256(data).hexdigest()
