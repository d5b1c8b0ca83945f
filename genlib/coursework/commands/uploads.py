"""Fill in a Canvas or Moodle sheet, and zip the feedback as that system will take it back."""

import contextlib
import dataclasses
import io
import zipfile
from collections import Counter
from collections.abc import Iterator
from pathlib import Path

from genlib.coursework.errors import CourseworkError, some
from genlib.coursework.marks import files, sharing
from genlib.coursework.marks.gradebook import Gradebook, Row
from genlib.coursework.marks.record import Record
from genlib.coursework.marks.register import Register
from genlib.coursework.marks.times import moment
from genlib.coursework.pages import feedback
from genlib.coursework.systems import canvas, moodle
from genlib.coursework.systems.people import Layout, Person, Roster
from genlib.coursework.systems.sheets import figure, number, tidy

ASK_ABOUT_CANVAS = (
    "Canvas may deduct for lateness too. Look under Late Policies in its gradebook's settings, "
    "and give genlib late either --canvas-deducts or --canvas-does-not-deduct."
)


def factor(layout: Layout, out_of: float, scale: bool) -> float:
    """What a total is multiplied by."""
    found = (number(layout.maximum) or 0) / out_of
    if abs(found - 1) > 1e-9 and not scale:
        raise CourseworkError(
            f"{layout.sheet.path} is out of {layout.maximum}, but the assignment is out of "
            f"{figure(out_of)}. Change it there, or add --scale."
        )
    return found


def require_same_people(record: Record, roster: Roster, sheet: Path) -> None:
    """Where Moodle's names are hidden or shared, compare with the sheet that came with the work."""
    if not (record.paired and record.roster and roster.system == "moodle"):
        return
    before, now = ({person.id: person for person in r.people} for r in (record.roster, roster))
    names = Counter(owner.sender.name for owner in record.present)
    for sender in (owner.sender for owner in record.present if names[owner.sender.name] > 1):
        old, new = before.get(sender.id), now.get(sender.id)
        if old and new and (change := _change(old, new)):
            raise CourseworkError(
                f"{sheet} does not go with the download that was marked: participant {sender.id} "
                f"has another {change}. Download both again, and run genlib mark with --sheet."
            )


def _change(old: Person, new: Person) -> str:
    if old.aliases and new.aliases and not {*map(tidy, old.aliases)} & {*map(tidy, new.aliases)}:
        return "email address"
    with contextlib.suppress(CourseworkError):  # a time that cannot be read is no evidence
        if old.submitted != new.submitted and moment(old.submitted) != moment(new.submitted):
            return "time of submission"
    return ""


def require_a_match(register: Register, sheet: Path) -> None:
    if register.seats and not any(seat.listed for seat in register.seats):
        first = register.seats[0]
        raise CourseworkError(
            f"None of the marked students is in {sheet}: {first.person.id} {first.match.notes[0]}. "
            "Is it this assignment's sheet? Canvas's anonymous ids are not in its gradebook."
        )


def export(book: Gradebook, layout: Layout, times: float, out: Path, replace: bool) -> list[str]:
    """Write ``out/grades.csv`` and ``out/feedback.zip``, and return what the lecturer must know."""
    _require_totals(book)
    remarks = [*book.warnings, *_fill(book, layout, times, replace)]
    if owed := sharing.outstanding(book.folder):
        remarks.append(f"Exported without the second marks of {', '.join(sorted(owed))}.")
    rows = [row for row in book.rows if row.seat.listed]
    if book.register.roster.system == "canvas":
        uploads, left = _for_canvas(book, rows)
    else:
        names = (moodle.upload_name(row.seat.person, row.result.file) for row in rows)
        uploads, left = {n: feedback.page(book, r) for n, r in zip(names, rows, strict=True)}, []
    if left:
        remarks.append(
            f"Canvas cannot take feedback for these, so send their pages from "
            f"{book.folder.path / 'feedback'}: {', '.join(left)}"
        )
    files.write(out / "grades.csv", dataclasses.replace(layout.sheet, above=[]).to_bytes())
    files.write(out / "feedback.zip", zipped(uploads))
    return remarks


def zipped(contents: dict[str, bytes]) -> bytes:
    archive = io.BytesIO()
    with zipfile.ZipFile(archive, "w", zipfile.ZIP_DEFLATED) as file:
        for name, data in contents.items():
            file.writestr(name, data)
    return archive.getvalue()


def _require_totals(book: Gradebook) -> None:
    policy, path = book.folder.record.policy, book.folder.path
    if policy and policy.canvas_deducts is None and book.register.uses_canvas:
        raise CourseworkError(ASK_ABOUT_CANVAS)
    if policy and policy.canvas_deducts and book.register.roster.system == "moodle":
        raise CourseworkError("This sheet is Moodle's. Give genlib late --canvas-does-not-deduct.")
    undecided = [
        f"{row.student}: {reason}"
        for row in book.rows
        if row.total is None and row.seat.listed
        for reason in _undecided(row)
    ]
    if undecided:
        raise CourseworkError(
            f"Some totals cannot be worked out yet. See {path / 'summary.html'}.\n- "
            + "\n- ".join(undecided[:10])
            + f"\n- and {len(undecided) - 10} more" * (len(undecided) > 10)
        )
    if awaited := [" ".join(answer) for answer in book.awaited()]:
        raise CourseworkError(
            f"Written marks are missing from {path / 'written.csv'}: {len(awaited)} in all, "
            f"starting with {some(awaited[:5])}."
        )


def _undecided(row: Row) -> list[str]:
    given = {**row.marks, "the adjustment": row.adjustment, "the total": row.override}
    held = [f"{item} {'is ' * v.disputed}{v.held}" for item, v in given.items() if v.held]
    return held + [row.lateness.unknown] * bool(row.lateness.unknown and row.result.marked)


def _fill(book: Gradebook, layout: Layout, times: float, replace: bool) -> Iterator[str]:
    totals = {tidy(row.student): row.total for row in book.rows if row.seat.listed}
    comma = "," in layout.maximum or (layout.sheet.delimiter == ";" and "." not in layout.maximum)
    kept, replaced = list[str](), list[str]()
    for student, row in layout.rows:
        if (total := totals.get(student)) is not None:
            mark, before = f"{total * times:.2f}", row[layout.column].strip()
            if before not in ("", "-") and number(before) == float(mark):
                continue
            if before not in ("", "-") and not (replace and number(before) is not None):
                kept.append(f"{student} ({before}, not {mark})")
                continue
            replaced += [f"{student} ({before} by {mark})"] * (before not in ("", "-"))
            row[layout.column] = mark.replace(".", ",") if comma else mark
    nobody = [f"{row.student} ({row.notes[0]})" for row in _unlisted(book)]
    absent = "In the sheet but submitted nothing" + " that could be matched" * bool(nobody)
    for what, students in {
        "Already graded in the sheet, and left as they were (see --replace)": kept,
        "Replaced": replaced,
        "Unmarked, so given no grade (use overrides.csv)": [s for s in totals if totals[s] is None],
        "Submitted but not in the sheet": nobody,
        absent: sorted({student for student, _ in layout.rows} - totals.keys()),
    }.items():
        if students:
            yield f"{what}: {', '.join(students)}"


def _unlisted(book: Gradebook) -> list[Row]:
    rows = [row for row in book.rows if not row.seat.listed]
    return [dataclasses.replace(row, notes=row.seat.match.notes) for row in rows]


def _for_canvas(book: Gradebook, rows: list[Row]) -> tuple[dict[str, bytes], list[str]]:
    """Canvas shows feedback under the name of the student's own file, so it must be of that kind.

    It gives the file of a group that it knows to every member.
    """
    uploads, served = {}, set()
    for row in (row for row in rows if row.seat.person == row.seat.match.sender):
        seat = row.seat
        name = canvas.upload_name(seat.owner.paths[row.result.file], row.student)
        shared = canvas.is_group_work(seat.owner.paths[row.result.file], seat.person)
        seats = book.register.seats_of[seat.owner.handle] if shared else [seat]
        if name and (data := _as_kind_of(name, book, _as_group(book, row) if seats[1:] else row)):
            uploads[name] = data
            served |= {each.person.id for each in seats}
    return uploads, [row.student for row in rows if row.student not in served]


def _as_group(book: Gradebook, row: Row) -> Row:
    """The marks that the members share, with nothing that is one member's own."""
    person = dataclasses.replace(row.seat.person, id=row.seat.person.group, name="")
    return book.marks_of(
        dataclasses.replace(row.seat, person=person, subject=row.seat.owner.handle)
    )


def _as_kind_of(name: str, book: Gradebook, row: Row) -> bytes | None:
    if name.lower().endswith(".zip"):
        return zipped({"feedback.html": feedback.page(book, row)})
    if name.lower().endswith((".html", ".htm")):
        return feedback.page(book, row)
    return feedback.notebook(book, row) if ".ipynb" in name.lower() else None
