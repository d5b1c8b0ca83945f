"""Put the stored results and the manual marks together, and write marks.csv."""

import hashlib
import itertools
from collections import defaultdict
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from genlib.coursework.errors import CourseworkError
from genlib.coursework.marks import manual, store
from genlib.coursework.marks.manual import Manual
from genlib.coursework.student import normalise_id
from genlib.coursework.systems import sheets
from genlib.coursework.systems.sheets import figure


@dataclass(frozen=True)
class Row:
    """One student's marks. A mark that is not known is None, and so is any sum of it."""

    result: dict[str, Any]
    marks: dict[str, float | None]
    manual: dict[str, Manual]
    auto: float | None
    total: float | None
    notes: list[str]

    @property
    def student(self) -> str:
        return str(self.result["student"])

    @property
    def status(self) -> str:
        if not self.result["marked"] and self.total is None:
            return "unmarked"
        return "flagged" if self.notes else "marked"


class Gradebook:
    """The class in a marking folder."""

    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self._record = store.load(folder / "class.json")
        if not self._record:
            raise CourseworkError(f"{folder} holds no marks. Give the --out folder of genlib mark.")
        self.title: str = self._record["title"]
        self.points: dict[str, float] = self._record["points"]
        self.written: dict[str, dict[str, str]] = self._record["written"]
        self.coded = [name for name in self.points if name not in self.written]
        self.out_of = sum(self.points.values())
        self.coded_out_of = sum(self.points[name] for name in self.coded)

        students = self._record["students"]
        results = [store.load(store.result_path(folder, student)) for student in students]
        if not all(results) or not self._record["complete"]:
            raise CourseworkError(f"The marking in {folder} is unfinished. Run genlib mark again.")
        labels = {
            q: [r["written"][q]["label"] for r in results if r["marked"]] for q in self.written
        }
        self._by_label = manual.written_marks(folder / "written.csv", labels, self.points)
        self._by_student = manual.overrides(folder / "overrides.csv", students, self.points)
        self._typed = defaultdict(list)
        for result in results:
            self._typed[normalise_id(result["typed_id"])].append(result["student"])
        self.rows = [self._row(result) for result in results]

    def _row(self, result: dict[str, Any]) -> Row:
        given = {
            name: self._by_label.get((answer["label"], name), Manual())
            for name, answer in result["written"].items()
        }
        marks = {name: result["coded"].get(name, {}).get("mark") for name in self.points}
        marks |= {name: entry.mark for name, entry in given.items()}
        for name in [*self.points, "total"]:
            if entry := self._by_student.get((result["student"], name)):
                given[name] = Manual(entry.mark, entry.comment or given.get(name, entry).comment)
                if entry.mark is not None:
                    marks[name] = entry.mark
        total = marks.pop("total", _sum([marks[name] for name in self.points]))

        notes, typed = list(result["flags"]), normalise_id(result["typed_id"])
        others = [student for student in self._typed[typed] if student != result["student"]]
        if result["marked"] and not typed:
            notes.append("typed no id")
        elif typed and others:
            more = f" and {len(others) - 5} more" if others[5:] else ""
            notes.append(f"typed the same id as {', '.join(others[:5])}{more}")
        return Row(result, marks, given, _sum([marks[name] for name in self.coded]), total, notes)

    def awaited(self) -> list[tuple[str, str]]:
        """The question and label of each written answer that still needs a mark."""
        return sorted(
            (name, answer["label"])
            for row in self.rows
            for name, answer in row.result["written"].items()
            if row.marks[name] is None and row.total is None
        )

    def write_marks(self) -> Path | None:
        """Write marks.csv. If someone had edited it, keep their copy and return its path."""
        header = ["student", "status", *self.coded, "auto", *self.written, "total"]
        table = [[*header, "late", "typed_id", "notes"]]
        for row in self.rows:
            marks = {**row.marks, "auto": row.auto, "total": row.total}
            late = "late" if row.result["late"] else ""
            figures = [figure(marks[name]) for name in header[2:]]
            notes = " | ".join(row.notes)
            table.append([row.student, row.status, *figures, late, row.result["typed_id"], notes])
        path, data, kept = self.folder / "marks.csv", sheets.table(table), None
        ours = (self._record.get("marks_digest"), _digest(data))
        if path.exists() and _digest(path.read_bytes()) not in ours:
            copies = (self.folder / f"marks-edited-{n}.csv" for n in itertools.count(1))
            kept = path.rename(next(copy for copy in copies if not copy.exists()))
        store.write(path, data)
        self._record["marks_digest"] = _digest(data)
        store.save(self.folder / "class.json", self._record)
        return kept


def _sum(marks: list[float | None]) -> float | None:
    return None if None in marks else sum(mark or 0 for mark in marks)


def _digest(data: bytes) -> str:
    return hashlib.sha256(data).hexdigest()
