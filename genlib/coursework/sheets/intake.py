"""Add to the ledger what has been typed in a sheet, and tell that from an older copy of it.

Every row that has been read or shown is remembered as a view. A row that matches one says nothing
new. Any other is a new entry, which replaces those that its typist could see.
"""

import dataclasses
from collections.abc import Iterator
from dataclasses import dataclass
from datetime import datetime

from genlib.coursework.errors import CourseworkError, some
from genlib.coursework.marks import totals
from genlib.coursework.marks.entries import Entry, letters
from genlib.coursework.marks.folder import Folder
from genlib.coursework.marks.ledger import Target, Verdict, View, now
from genlib.coursework.marks.register import Register
from genlib.coursework.sheets.forms import OVERRIDES, TIMES, WITHDRAW, WRITTEN, Line, Table
from genlib.coursework.systems.sheets import figure, tidy


@dataclass(frozen=True)
class Row:
    """``view`` is what the row was made from, and it is ``old`` if it has been read before."""

    number: int
    line: Line
    target: Target
    key: str
    view: View | None
    old: bool

    @property
    def blank(self) -> bool:
        return not (self.line.value or self.line.comment)


def value(given: Verdict | Entry) -> str:
    return given.time or figure(given.mark)


def same_words(a: str, b: str) -> bool:
    return a.split() == b.split()


class Intake:
    """The rows of a table. Unless ``strict``, those that make no sense yet are passed over."""

    def __init__(self, folder: Folder, register: Register, table: Table, strict: bool) -> None:
        self.folder, self.register, self.table = folder, register, table
        self.ledger, self.name = folder.ledger, table.sheet.path.name
        self.own = table.sheet.path == folder.path / table.form.file
        self.rows: list[Row] = []
        self.unknown: list[str] = []
        self.whole = True
        first: dict[Target, Row] = {}
        for number, cells in table.sheet.rows.items():
            try:
                line = table.line(cells, folder.record)
                if row := line and self._row(number, line):
                    self._refuse_twin(row, row if row.blank else first.setdefault(row.target, row))
                    self.rows.append(row)
            except CourseworkError as error:
                self.whole = False
                if strict:
                    raise self._error(number, str(error)) from error
        if doubtful := self._in_old_numbers():
            self.rows = [row for row in self.rows if row not in doubtful]
            if strict:
                raise self._error(
                    doubtful[0].number,
                    f"{doubtful[0].line.who} may be someone's old number, as others in this sheet "
                    "are. Give their name, or delete the sheet to have it written anew",
                )

    def _error(self, number: int, cause: str) -> CourseworkError:
        return CourseworkError(f"{self.table.sheet.path}, row {number}: {cause}.")

    def _row(self, number: int, line: Line) -> Row | None:
        who = tidy(line.who)
        key = letters(who, line.item, line.value, line.comment.split(), line.version)
        view = self.ledger.views.get(key) or self.ledger.views.get(line.version)
        if view and (tidy(view.who), view.target[1]) == (who, line.item):
            old = line.value == view.value and same_words(line.comment, view.comment)
            return Row(number, line, view.target, key, view, old)
        subject = who if self.table.form is WRITTEN else self._student(line)
        return Row(number, line, (subject, line.item), key, None, False) if subject else None

    def _student(self, line: Line) -> str | None:
        found = self.register.find(line.who)
        if len(found) == 1:
            return self.register.owners[found[0]].handle if self.table.form is TIMES else found[0]
        if (line.value or line.comment) and (found or self.table.form is OVERRIDES):
            raise CourseworkError(
                f"{line.who!r} is not one id in the student column of marks.csv. If they handed "
                "nothing in, add a file for them to the submissions, or grade them in your system"
            )
        self.unknown += [line.who] if line.value else []
        return None

    @staticmethod
    def _refuse_twin(row: Row, first: Row) -> None:
        if row.line.value != first.line.value or not same_words(
            row.line.comment, first.line.comment
        ):
            raise CourseworkError(f"{row.line.who}'s {row.line.item} has another row too. Keep one")

    def _handle(self, subjects: list[str]) -> list[str]:
        return [self.register.owners[s].handle for s in subjects if s in self.register.owners]

    def renumbered(self) -> list[Row]:
        """The rows whose number is no longer that of the student they were typed for."""
        return [
            row
            for row in self.rows
            if row.view and row.line.who.isdigit()
            if self._handle(self.register.find(row.line.who)) != self._handle([row.target[0]])
        ]

    def _in_old_numbers(self) -> list[Row]:
        new = [row for row in self.rows if not (row.view or row.blank) and row.line.who.isdigit()]
        return new if new and self.renumbered() else []

    def verdict(self, target: Target) -> Verdict:
        return totals.verdict(self.folder, target, self.register.owners.get(target[0]))

    def _was_typed_here(self, entry: Entry) -> bool:
        """A rescaled entry keeps its marker, but came from no row."""
        return entry.marker == self.name and entry.id in self.ledger.views

    def gone(self) -> list[Target]:
        """What was typed or shown here and still stands, though its cell or its row has gone."""
        rows = {row.target: row for row in sorted(self.rows, key=lambda row: not row.blank)}
        lost = []
        for target in self.ledger.history:
            given, row = self.verdict(target), rows.get(target)
            shown = row and row.view and row.view.value
            if shown or any(map(self._was_typed_here, given.entries)):
                line = row.line if row else Line("", "", "", "", None, "")
                if (value(given) and not line.value) or (given.comment and not row):
                    lost.append(target)
        return lost

    def outdated(self) -> list[Row]:
        """Rows that have been read before, and since corrected in this same sheet."""
        return [
            row
            for row in self.rows
            if row.old and row.view and not row.blank
            if any(
                self._was_typed_here(e) and e.id not in row.view.ids
                for e in self.ledger.standing(row.target)
            )
            if not self._agrees(row)
        ]

    def _agrees(self, row: Row) -> bool:
        given = self.verdict(row.target)
        return row.line.value == value(given) and same_words(row.line.comment, given.comment)

    def _is_older_copy(self) -> bool:
        typed = filter(self._was_typed_here, self.ledger.entries())
        read = [datetime.fromisoformat(entry.at) for entry in typed]
        path = self.table.sheet.path
        saved = path.stat().st_mtime if path.exists() else 0
        behind = bool(read) and saved < max(read).timestamp() - 2
        return behind or bool(self.outdated()) or (self.whole and bool(self.gone()))

    def add(self) -> list[str]:
        """Add the new rows, and say which marks they changed."""
        new = [row for row in self.rows if not (row.old or row.blank)]
        corrects = self.own and bool(new) and not self._is_older_copy()
        changes = []
        for row in sorted(
            new, key=lambda row: row.line.item == totals.TOTAL
        ):  # totals see the rest
            before = value(self.verdict(row.target))
            ids = self._enter(row, corrects)
            line = row.line
            self.ledger.views[row.key] = View(row.target, line.who, line.value, line.comment, ids)
            if before and before != (after := value(self.verdict(row.target))):
                changes.append(f"{line.item} {line.who} from {before} to {after or 'none'}")
        return [f"{self.name} changed {some(changes)}."] if changes else []

    def _enter(self, row: Row, corrects: bool) -> tuple[str, ...]:
        """Make the row's entry, unless that stands already. Returns the ids that the row shows."""
        line, given = row.line, self.verdict(row.target)
        standing = tuple(entry.id for entry in given.entries)
        if self.own and self._agrees(row):
            return standing
        seen = row.view.ids if row.view else ()
        replaced = [
            entry
            for entry in given.entries
            if line.value or not (given.held and value(entry))
            if entry.id in seen
            or (corrects and entry.marker == self.name)
            or (self.own and line.value == WITHDRAW)
        ]
        entry = self._entry(row, replaced, keep_comment=seen != standing)
        ids = {entry.id for entry in replaced} | ({*seen} if line.value else set())
        history = self.ledger.history[row.target]
        lineage = ids | {old for each in ids if each in history for old in history[each].replaces}
        if entry.id not in history:
            self.ledger.add(dataclasses.replace(entry, replaces=tuple(sorted(lineage))))
        return (entry.id,)

    def _entry(self, row: Row, replaced: list[Entry], keep_comment: bool) -> Entry:
        """An emptied cell takes nothing back, except a comment in a row that is up to date."""
        (subject, item), line = row.target, row.line
        entry = Entry(row.key, subject, item, self.name, at=now())
        if line.value == WITHDRAW:
            return entry
        typed = line.value or next(filter(None, map(value, replaced)), "")
        kept = next((e.comment for e in replaced if e.comment and keep_comment), "")
        assignment, owner = self.folder.record.assignment, self.register.owners.get(subject)
        question = assignment.questions.get(item)
        return dataclasses.replace(
            entry,
            mark=float(typed) if typed and not self.table.form.item else None,
            time=typed if self.table.form.item else "",
            comment=line.comment or kept,
            missed=next((e.missed for e in replaced if value(e) == typed), ()),
            # Format 1 never renewed the column "out of".
            out_of=question.points if question and self.folder.from_format_1 else line.out_of,
            scheme=question.scheme if question else "",
            basis=totals.basis(self.folder, owner, subject, item) if owner else "",
        )

    def remarks(self) -> Iterator[str]:
        """What the typist must be told, once the rows are in."""
        if gone := [f"{item} {self.register.name(subject)}" for subject, item in self.gone()]:
            yield (
                f"{self.name} had lost {some(gone)}. All are restored, and still count. To take "
                f"one back, type "
                f"{WITHDRAW} in its place."
            )
        if outdated := [f"{r.line.item} {r.line.who} at {r.line.value}" for r in self.outdated()]:
            yield (
                f"{self.name} seems to be an older copy, with {some(outdated)}. The later entries "
                "are restored. To go back to one, reopen the sheet and type it again."
            )
        if moved := {
            f"{r.line.who} is now {self.register.name(r.target[0])}" for r in self.renumbered()
        }:
            yield (
                f"In {self.name}, each row stays with whom it was first typed for: "
                f"{some(sorted(moved))}. To give a number's new holder the same, add a comment."
            )
        if self.unknown:
            yield f"{self.name} lists students whose work is not here: {some(self.unknown)}."
