"""The total: the questions' marks, then any adjustment, then the penalty for lateness."""

import dataclasses
from dataclasses import dataclass
from datetime import datetime

from genlib.coursework.errors import CourseworkError
from genlib.coursework.marks.entries import letters
from genlib.coursework.marks.folder import Folder
from genlib.coursework.marks.ledger import Target, Verdict
from genlib.coursework.marks.owners import Owner
from genlib.coursework.marks.policy import Policy, days_late
from genlib.coursework.marks.register import Seat
from genlib.coursework.systems.sheets import figure

TOTAL, ADJUSTMENT = "total", "adjustment"
EXTENSION, SUBMITTED = "extended to", "submitted at"  # no question's name has a space


@dataclass(frozen=True)
class Lateness:
    """With no policy, nothing is late. If ``unknown`` gives a reason, no total can be had."""

    submitted: datetime | None = None
    due: datetime | None = None
    days: int = 0
    penalty: float = 0
    unknown: str = ""


def total(
    marks: list[float | None], adjustment: float, penalty: float, out_of: float
) -> float | None:
    if None in marks:
        return None
    adjusted = min(sum(mark or 0 for mark in marks) + adjustment, out_of)
    return max(adjusted - penalty, 0)


def verdict(folder: Folder, target: Target, owner: Owner | None) -> Verdict:
    """What counts today. A time is for one piece of work, and a mark for one number of points."""
    found = folder.ledger.verdict(target, folder.record.assignment.points.get(target[1]))
    if owner and target[1] == SUBMITTED and found.time and is_for_other_work(found, owner):
        return dataclasses.replace(found, time="", held=f"was {found.time}, for earlier work")
    return found


def nearest(folder: Folder, owner: Owner, subjects: list[str], item: str) -> Verdict:
    """The student's own entry or, failing that, their group's."""
    found = (verdict(folder, (subject, item), owner) for subject in subjects)
    return next((each for each in found if each.given), Verdict())


def question_marks(folder: Folder, owner: Owner, subjects: list[str]) -> dict[str, Verdict]:
    """Each question's mark: an override, or else what its marker or its checks gave."""
    marks = {}
    for name in folder.record.assignment.questions:
        given = Verdict(mark=owner.checked.get(name))
        if name in owner.labels:
            given = verdict(folder, (owner.labels[name], name), owner)
        override = nearest(folder, owner, subjects, name)
        comment = override.comment or given.comment
        counts = override if override.mark is not None or override.held else given
        marks[name] = dataclasses.replace(counts, comment=comment)
    return marks


def basis(folder: Folder, owner: Owner, subject: str, item: str) -> str:
    """The work that an entry is typed for and, for a total, the marks that it stands in for."""
    if item != TOTAL:
        return owner.work
    marks = question_marks(folder, owner, [subject, owner.handle])
    points = folder.record.assignment.points
    return f"{owner.work} {letters([(figure(marks[q].mark), figure(points[q])) for q in marks])}"


def is_for_other_work(given: Verdict, owner: Owner) -> bool:
    works = {entry.basis.partition(" ")[0] or owner.first_work for entry in given.entries}
    return bool(works) and owner.work not in works


def is_for_other_marks(folder: Folder, given: Verdict, owner: Owner) -> bool:
    return all(
        entry.basis.partition(" ")[2]
        != basis(folder, owner, entry.subject, TOTAL).partition(" ")[2]
        for entry in given.entries
    )


def lateness(folder: Folder, seat: Seat) -> Lateness:
    policy, sender = folder.record.policy, seat.owner.sender
    if not policy:
        return Lateness()
    extension, typed = (
        nearest(folder, seat.owner, seat.subjects, i) for i in (EXTENSION, SUBMITTED)
    )
    try:
        due = policy.due(extension.time or seat.person.extension)
        when = typed.time or seat.person.submitted
        submitted = policy.moment(when) if when else None
    except CourseworkError as error:
        return Lateness(unknown=f"in Moodle's worksheet, {error}")
    if extension.held:
        return Lateness(unknown=f"the extension is {extension.held}")
    if submitted is None:
        return Lateness(due=due, unknown=_why_untimed(policy, typed, sender.late, sender.system))
    days = days_late(submitted, due)
    return Lateness(submitted, due, days, policy.penalty(days, folder.record.assignment.out_of))


def _why_untimed(policy: Policy, typed: Verdict, late: bool, system: str) -> str:
    """Work with no time is on time, unless something says otherwise."""
    if policy.canvas_deducts:
        return ""
    if typed.held:
        return f"the time {typed.held}: put the new one in times.csv"
    if system == "moodle":
        return "no time is known: give Moodle's worksheet, or put one in times.csv"
    return "Canvas says that it was late: put the time in times.csv" if late else ""
