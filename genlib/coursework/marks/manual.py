"""The two sheets of marks that a person types. Rows are added to them, and never changed."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from pathlib import Path

from genlib.coursework.errors import CourseworkError
from genlib.coursework.marks import store
from genlib.coursework.systems import sheets
from genlib.coursework.systems.sheets import figure, tidy

WRITTEN = ["question", "answer", "out of", "mark", "comment"]
OVERRIDES = ["student", "question", "mark", "comment"]


@dataclass(frozen=True)
class Manual:
    mark: float | None = None
    comment: str = ""


Marks = dict[tuple[str, str], Manual]


def written_marks(
    path: Path, labels: Mapping[str, list[str]], points: Mapping[str, float]
) -> Marks:
    """Marks by (label, question), after giving each new answer a row."""
    sheet = _open(path, WRITTEN)
    marks = _marks(sheet, "answer", points, lambda label: label)
    new = [(q, label) for q in labels for label in sorted(labels[q]) if (label, q) not in marks]
    for row, (question, label) in enumerate(new, max(sheet.rows, default=1) + 1):
        cells = {"question": question, "answer": label, "out of": figure(points[question])}
        sheet.rows[row] = [cells.get(tidy(name), "") for name in sheet.header]
    if new:
        store.write(path, sheet.to_bytes())
    return marks


def overrides(path: Path, students: list[str], points: Mapping[str, float]) -> Marks:
    """Marks by (student, question), where the question may be "total"."""

    def known(typed: str) -> str:
        # A spreadsheet drops an id's leading zeros.
        found = [s for s in students if tidy(s) == typed]
        found = found or [s for s in students if s.isdigit() and s.lstrip("0") == typed]
        if len(found) != 1:
            raise CourseworkError(f"{typed!r} is not one id in the student column of marks.csv")
        return found[0]

    return _marks(
        _open(path, OVERRIDES), "student", {**points, "total": sum(points.values())}, known
    )


def _open(path: Path, columns: list[str]) -> sheets.Sheet:
    if not path.exists():
        store.write(path, sheets.table([columns]))
    wanted = f"with {', '.join(columns)}"
    return sheets.read(path, lambda row, _: {"question", "mark"} <= set(row), wanted)


def _marks(
    sheet: sheets.Sheet, whose: str, points: Mapping[str, float], identify: Callable[[str], str]
) -> Marks:
    columns = [sheet.column(name) for name in (whose, "question", "mark", "comment")]
    marks: Marks = {}
    for number, row in sheet.rows.items():
        who, question, typed, comment = (row[column].strip() for column in columns)
        question, mark = tidy(question), sheets.number(typed)
        try:
            if not (typed or comment) and (question not in points or not who):
                continue
            if question not in points:
                raise CourseworkError(
                    f"the question {question!r} is not one of {', '.join(points)}"
                )
            if typed and (mark is None or mark > points[question] + 1e-9):
                raise CourseworkError(
                    f"the mark {typed!r} is not a number from 0 to {figure(points[question])}"
                )
            if comment.isdigit() and sheet.delimiter == "," and typed.isdigit():
                raise CourseworkError(
                    f"the mark {typed} and the comment {comment} may be a decimal that was split "
                    f"at its comma. Write {typed}.{comment}, or put a word in the comment"
                )
            key, entry = (identify(tidy(who)), question), Manual(mark, comment)
            if marks.setdefault(key, entry) != entry:
                raise CourseworkError(f"{who}'s {question} has another row too. Keep one")
        except CourseworkError as error:
            raise CourseworkError(f"{sheet.path}, row {number}: {error}.") from error
    return marks
