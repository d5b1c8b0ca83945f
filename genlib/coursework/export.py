"""Fill in a Canvas or Moodle sheet, and zip the feedback under the names that system gave."""

import io
import re
import zipfile
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

from genlib.coursework.errors import CourseworkError
from genlib.coursework.marks import store
from genlib.coursework.marks.gradebook import Gradebook
from genlib.coursework.pages.writing import feedback_path
from genlib.coursework.systems import sheets
from genlib.coursework.systems.sheets import Sheet, figure, number, tidy

_PARTICIPANT = re.compile(r"[^\d,;\t]+(\d+)")  # "Participant 4711", in any language


@dataclass(frozen=True)
class _Layout:
    """Where the marks go, what they are out of, and each student's row."""

    column: int
    maximum: str
    rows: list[tuple[str, list[str]]]


def export(book: Gradebook, path: Path, out: Path, column: str | None, scale: bool) -> list[str]:
    """Write ``out/grades.csv`` and ``out/feedback.zip``, and return what the lecturer must know."""
    if awaited := book.awaited():
        raise CourseworkError(
            f"Written marks are missing from {book.folder / 'written.csv'}: {len(awaited)} in all, "
            f"starting with {', '.join(' '.join(answer) for answer in awaited[:5])}."
        )
    if (out / "grades.csv").resolve() == path.resolve():
        raise CourseworkError(f"That would overwrite {path}. Choose another --out folder.")
    wanted = "of a Canvas gradebook or a Moodle worksheet, with its columns in their exported order"
    sheet = sheets.read(path, _is_header, wanted)
    layout = (_canvas if _is_canvas(sheet.header) else _moodle)(sheet, column)
    notes = list(_fill(book, sheet, layout, scale))
    listed = {student for student, _ in layout.rows}
    archive = io.BytesIO()
    with zipfile.ZipFile(archive, "w", zipfile.ZIP_DEFLATED) as zipped:
        for row in book.rows:
            if row.student in listed:
                name = re.sub(r"\.\w{1,6}$", "", row.result["path"]) + ".html"
                zipped.writestr(name, feedback_path(book, row.student).read_bytes())
    store.write(out / "grades.csv", sheet.to_bytes())
    store.write(out / "feedback.zip", archive.getvalue())
    return notes


def _is_canvas(header: list[str]) -> bool:
    return "id" in map(tidy, header[1:])  # in some languages, Moodle's first column is "ID"


def _is_header(row: list[str], following: list[str]) -> bool:
    if sum(map(bool, row)) < 3:
        return False
    return _is_canvas(row) or bool(following and _PARTICIPANT.fullmatch(following[0].strip()))


def _canvas(sheet: Sheet, name: str | None) -> _Layout:
    titles = [title for title in sheet.header if re.search(r"\(\d+\)\s*$", title)]
    chosen = [
        t for t in titles if name is None or tidy(name) in (tidy(t), tidy(t.rpartition("(")[0]))
    ]
    if len(chosen) != 1:
        raise CourseworkError(
            f"Choose one assignment of {sheet.path} with --column. It has: "
            f"{', '.join(map(repr, titles)) or 'none, so create it in Canvas and export again'}."
        )
    column, ids = sheet.column(chosen[0]), sheet.column("ID")
    rows = [(tidy(row[ids]), row) for row in sheet.rows.values()]
    maxima = [row[column] for student, row in rows if not student and number(row[column])]
    if len(maxima) != 1:
        raise CourseworkError(
            f"{sheet.path} needs one 'Points Possible' row with a number above 0 under "
            f"{chosen[0]!r}, but has {len(maxima)}. Use the sheet as Canvas exported it."
        )
    return _Layout(column, maxima[0], [(student, row) for student, row in rows if student])


def _moodle(sheet: Sheet, name: str | None) -> _Layout:
    """Moodle translates its headers. The grade is the column before the constant maximum."""
    found = [(_PARTICIPANT.fullmatch(row[0].strip()), row) for row in sheet.rows.values()]
    rows = [(match[1], row) for match, row in found if match]
    constant = [
        index
        for index in range(2, len(sheet.header))
        if len(values := {number(row[index]) for _, row in rows}) == 1 and all(values)
    ]
    english = "Grade" if "grade" in map(tidy, sheet.header) else None
    name = name or english
    column = sheet.column(name) if name else max(constant, default=0) - 1
    if column + 1 not in constant:
        raise CourseworkError(
            f"{sheet.path} needs a grade column, and after it a maximum grade that is the same "
            "number in every row. Grade the assignment in points, and use the worksheet as Moodle "
            "exported it."
        )
    return _Layout(column, rows[0][1][column + 1], rows)


def _fill(book: Gradebook, sheet: Sheet, layout: _Layout, scale: bool) -> Iterator[str]:
    factor = (number(layout.maximum) or 0) / book.out_of
    if abs(factor - 1) > 1e-9 and not scale:
        raise CourseworkError(
            f"{sheet.path} is out of {layout.maximum}, but the assignment is out of "
            f"{figure(book.out_of)}. Change it there, or add --scale."
        )
    totals = {row.student: row.total for row in book.rows}
    listed = {student for student, _ in layout.rows}
    if not listed & totals.keys():
        raise CourseworkError(
            f"None of the marked students, such as {book.rows[0].student}, is in {sheet.path}. Is "
            "it this assignment's sheet? Canvas's anonymous ids are not in its gradebook."
        )
    comma = "," in layout.maximum or (sheet.delimiter == ";" and "." not in layout.maximum)
    kept = []
    for student, row in layout.rows:
        if (total := totals.get(student)) is not None:
            mark, before = f"{total * factor:.2f}", row[layout.column].strip()
            if before in ("", "-"):
                row[layout.column] = mark.replace(".", ",") if comma else mark
            elif number(before) != float(mark):
                kept.append(f"{student} ({before}, not {mark})")
    for what, students in {
        "Already graded in the sheet, and left as they were": kept,
        "Unmarked, so given no grade (use overrides.csv)": [s for s in totals if totals[s] is None],
        "Submitted but not in the sheet": sorted(totals.keys() - listed),
        "In the sheet but submitted nothing": sorted(listed - totals.keys()),
    }.items():
        if students:
            yield f"{what}: {', '.join(students)}"
