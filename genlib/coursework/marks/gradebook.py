"""Put the results and the ledger together, as a row for each student."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from datetime import timedelta

from genlib.coursework.errors import some
from genlib.coursework.marks import totals
from genlib.coursework.marks.folder import Folder
from genlib.coursework.marks.ledger import Verdict
from genlib.coursework.marks.policy import Policy
from genlib.coursework.marks.register import Register, Seat
from genlib.coursework.marks.totals import Lateness
from genlib.coursework.results import Result

FAR = timedelta(days=120)  # from the deadline, which suggests a mistyped date


@dataclass(frozen=True)
class Row:
    """One student's marks. A mark that is not known is None, and so is any sum of it."""

    seat: Seat
    result: Result
    marks: dict[str, Verdict]
    auto: float | None
    adjustment: Verdict
    lateness: Lateness
    override: Verdict
    total: float | None
    notes: list[str]

    @property
    def student(self) -> str:
        return self.seat.person.id

    @property
    def status(self) -> str:
        if not self.result.marked and self.total is None:
            return "unmarked"
        return "flagged" if self.notes else "marked"


class Gradebook:
    """The class in a marking folder. ``warnings`` are the notes that matter to an export."""

    def __init__(self, folder: Folder, register: Register) -> None:
        self.folder, self.register, record = folder, register, folder.record
        self.assignment = record.assignment
        found = {owner.handle: folder.result(owner.handle) for owner in record.present}
        self.results = {handle: result for handle, result in found.items() if result}
        self._by_typed_id, self._alike = defaultdict(list), defaultdict(list)
        for owner in record.present:
            self._by_typed_id[owner.typed_id].append(owner.handle)
        for a, b, what in record.alike:
            self._alike[a].append((b, what))
            self._alike[b].append((a, what))
        self._doubted = defaultdict[tuple[str, str], list[str]](list)
        self.rows = sorted(map(self._row, register.seats), key=lambda row: row.student)
        self.warnings = [f"{', '.join(who)}: {doubt}" for (_, doubt), who in self._doubted.items()]

    def _row(self, seat: Seat) -> Row:
        row = self.marks_of(seat)
        doubts = [*seat.match.notes, *self._doubts(row)]
        for doubt in doubts if seat.listed else []:
            self._doubted[seat.owner.handle, doubt].append(row.student)
        row.notes.extend([*row.result.flags, *doubts, *self._likenesses(row)])
        return row

    def marks_of(self, seat: Seat) -> Row:
        """A row with no notes."""
        folder, owner, assignment = self.folder, seat.owner, self.assignment
        marks = totals.question_marks(folder, owner, seat.subjects)
        coded = [marks[name].mark for name in assignment.coded]
        override = totals.nearest(folder, owner, seat.subjects, totals.TOTAL)
        adjustment = Verdict()
        if totals.ADJUSTMENT not in marks:
            adjustment = totals.nearest(folder, owner, seat.subjects, totals.ADJUSTMENT)
        lateness, total = totals.lateness(folder, seat), override.mark
        if total is None and not (override.held or adjustment.held or lateness.unknown):
            given = [verdict.mark for verdict in marks.values()]
            total = totals.total(given, adjustment.mark or 0, lateness.penalty, assignment.out_of)
        auto = totals.total(coded, 0, 0, assignment.out_of)
        result = self.results[owner.handle]
        return Row(seat, result, marks, auto, adjustment, lateness, override, total, [])

    def _doubts(self, row: Row) -> Iterator[str]:
        seat, owner, policy = row.seat, row.seat.owner, self.folder.record.policy
        given = {**row.marks, totals.ADJUSTMENT: row.adjustment, totals.TOTAL: row.override}
        for item, verdict in given.items():
            typed_for_them = any(entry.subject in seat.subjects for entry in verdict.entries)
            if verdict.held:
                yield f"{item} {'is ' * verdict.disputed}{verdict.held}"
            elif typed_for_them and verdict.mark is not None:
                if totals.is_for_other_work(verdict, owner):
                    yield f"the override of {item} counts, but was typed for earlier work"
                elif item == totals.TOTAL and totals.is_for_other_marks(
                    self.folder, verdict, owner
                ):
                    yield "the override of total counts, but the marks have changed since"
        if row.override.mark is None and row.lateness.unknown:
            yield row.lateness.unknown
        if row.override.mark is not None and owner.sender.late and policy and policy.canvas_deducts:
            yield "Canvas will deduct for lateness from the total that you set"
        if policy and (odd := _odd_time(row, policy)):
            yield odd
        if row.lateness.days and self._others_have_longer(row):
            yield "is late, though another member of the group has an extension"
        yield from filter(None, [seat.person.doubt, self._mistimed(seat)])

    def _others_have_longer(self, row: Row) -> bool:
        others = self.register.seats_of[row.seat.owner.handle]
        return any(totals.lateness(self.folder, other).days < row.lateness.days for other in others)

    def _mistimed(self, seat: Seat) -> str:
        """Moodle's time changes with the work, so one changing alone means that one is old."""
        if not seat.person.submitted or not seat.owner.work or not self.folder.record.policy:
            return ""
        when = str(totals.lateness(self.folder, seat).submitted)
        if totals.nearest(self.folder, seat.owner, seat.subjects, totals.SUBMITTED).time:
            return ""
        sent = self.folder.record.sent.setdefault(seat.owner.handle, {})
        if seat.owner.work not in sent and when in sent.values():
            return (
                "the work has changed, but not its time: is the worksheet older than the download?"
            )
        if when != "None" and sent.setdefault(seat.owner.work, when) != when:
            return (
                "the time has changed, but not the work: is the download older than the worksheet?"
            )
        return ""

    def _likenesses(self, row: Row) -> Iterator[str]:
        owner, name = row.seat.owner, self.register.name
        others = [name(h) for h in self._by_typed_id[owner.typed_id][:7] if h != owner.handle]
        if row.result.marked and not owner.typed_id:
            yield "typed no id"
        elif owner.typed_id and others:
            more = len(self._by_typed_id[owner.typed_id]) - 6
            yield f"typed the same id as {', '.join(others[:5])}" + f" and {more} more" * (more > 0)
        if alike := [f"{name(handle)} ({what})" for handle, what in self._alike[owner.handle]]:
            yield f"is unusually like {some(alike)}: see similar.html"

    def awaited(self) -> list[tuple[str, str]]:
        """The question and label of each written answer that still needs a mark."""
        return sorted(
            {
                (name, label)
                for row in self.rows
                for name, label in row.seat.owner.labels.items()
                if row.marks[name].mark is None and row.override.mark is None
            }
        )


def _odd_time(row: Row, policy: Policy) -> str:
    deadline, submitted = policy.moment(policy.deadline), row.lateness.submitted
    for what, when in ("time", submitted), ("extension", row.lateness.due):
        if when and abs(when - deadline) > FAR:
            return f"the {what}, {when:%d %B %Y}, is far from the deadline"
    if row.lateness.due and row.lateness.due < deadline:
        return "the extension is before the deadline"
    if submitted and submitted <= deadline and row.seat.owner.sender.late:
        return "Canvas says that it was late, but its time is not after the deadline"
    return ""
