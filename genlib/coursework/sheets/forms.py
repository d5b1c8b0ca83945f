"""The sheets that a person types in, and how to read one of their rows."""

import re
from dataclasses import dataclass
from pathlib import Path

from genlib.coursework.errors import CourseworkError
from genlib.coursework.marks import times
from genlib.coursework.marks.record import Record
from genlib.coursework.marks.totals import ADJUSTMENT, EXTENSION, SUBMITTED, TOTAL
from genlib.coursework.systems import lists, sheets
from genlib.coursework.systems.sheets import Sheet, cell, figure, number, tidy

WITHDRAW = "withdraw"
VERSION, NOTE = "version", "status of mark"  # the columns that are added when a sheet needs them


@dataclass(frozen=True)
class Form:
    """``value`` is a pattern for the title of the main column. With no ``item``, rows name one."""

    file: str
    header: tuple[str, ...]
    value: str = "mark"
    item: str = ""


WRITTEN = Form("written.csv", ("question", "answer", "out of", "mark", "comment"))
OVERRIDES = Form("overrides.csv", ("student", "question", "mark", "comment"))
EXTENSIONS = Form(
    "extensions.csv",
    ("student", "extension", "comment"),
    "exten(sion|ded).*|(new )?(deadline|due).*|until|(extra )?days",
    EXTENSION,
)
TIMES = Form(
    "times.csv",
    ("student", "submitted", "comment"),
    "submi(tted|ssion (time|date)).*|time|date",
    SUBMITTED,
)


@dataclass(frozen=True)
class Line:
    """A row's meaning. ``value`` is in one spelling, and may be empty or ``WITHDRAW``."""

    who: str
    item: str
    value: str
    comment: str
    out_of: float | None
    version: str


class Table:
    """A sheet of one form, and where its columns are."""

    def __init__(self, form: Form, path: Path) -> None:
        self.form, self.sheet = form, Sheet(path, [*form.header])
        whose = "answer" if form is WRITTEN else "|".join(lists.STUDENT)
        if path.exists() and path.stat().st_size:
            needed = [whose, form.value] if form.item else ["question", "mark"]
            self.sheet = sheets.read(path, sheets.naming(*needed), f"with {', '.join(form.header)}")
        sheet = self.sheet
        self.columns = {name: sheet.find(name) for name in ("out of", "comment", VERSION, NOTE)}
        if form.item:
            self.columns |= {"who": lists.student_column(sheet), "value": sheet.find(form.value)}
        else:
            titles = {"who": whose if form is WRITTEN else "student", "value": "mark"}
            titles |= {"item": "question", "comment": "comment"}
            self.columns |= {name: sheet.column(title) for name, title in titles.items()}

    def cell(self, row: list[str], name: str) -> str:
        return cell(row, self.columns.get(name)).replace("\r\n", "\n")

    def line(self, row: list[str], record: Record) -> Line | None:
        """None for a row that is only a note, or is blank and names nothing that we know."""
        who, typed, comment = (self.cell(row, name) for name in ("who", "value", "comment"))
        item, version = (
            self.form.item or tidy(self.cell(row, "item")),
            tidy(self.cell(row, VERSION)),
        )
        limits = self._limits(record)
        if not (typed or comment) and not (who and item in limits):
            return None
        if not re.fullmatch(r"([a-z]{4}-[a-z]{4})?", version):
            raise CourseworkError(
                f"{version!r} is in the column {VERSION}, which is not for typing in. Put quotes "
                "round any cell that holds the separator"
            )
        if item not in limits and not version:
            raise CourseworkError(f"the question {item!r} is not one of {', '.join(limits)}")
        if comment.isdigit() and self.sheet.delimiter == "," and typed.lstrip("-").isdigit():
            raise CourseworkError(
                f"the mark {typed} and the comment {comment} may be a decimal that was split at "
                f"its comma. Write {typed}.{comment}, or put a word in the comment"
            )
        out_of = limits.get(item)
        if tidy(typed) in ("", WITHDRAW, "withdrawn"):
            return Line(who, item, typed and WITHDRAW, comment, out_of, version)
        if self.form.item:
            return Line(who, item, self._time(typed, record), comment, None, version)
        mark, stated = _signed(typed), number(self.cell(row, "out of"))
        if mark is not None and stated and mark <= stated:
            out_of = stated
        top = out_of or record.assignment.out_of
        bottom = -top if item == ADJUSTMENT and item not in record.assignment.points else 0
        if mark is None or not (version and item == TOTAL or bottom <= mark <= top + 1e-9):
            raise CourseworkError(
                f"the mark {typed!r} is not a number from {figure(bottom)} to {figure(top)}"
            )
        return Line(who, item, figure(mark), comment, out_of, version)

    def _limits(self, record: Record) -> dict[str, float | None]:
        """The items that a row may name, and what each is out of."""
        if self.form.item:
            return {self.form.item: None}
        whole = {} if self.form is WRITTEN else dict.fromkeys([TOTAL, ADJUSTMENT])
        points = record.assignment.points
        return {**points, **whole, **points}

    def _time(self, typed: str, record: Record) -> str:
        assert record.policy
        if self.form is TIMES:
            return times.written(record.policy.moment(typed))
        return times.written(record.policy.due(typed))


def _signed(typed: str) -> float | None:
    size = number(tidy(typed).removeprefix("-").removeprefix("−"))
    return -size if size and tidy(typed)[0] in "-−" else size
