"""What ``class.json`` holds."""

from dataclasses import dataclass, field

from genlib.coursework.marks.assignment import Assignment
from genlib.coursework.marks.owners import Owner
from genlib.coursework.marks.policy import Policy
from genlib.coursework.systems.people import Roster


@dataclass
class Record:
    """``assignment`` and ``present`` are from the last run that finished, as the sheets are.

    ``owners`` are all who have ever sent work, as last seen. ``sent`` has, by handle, the time that
    Moodle first gave for each piece of work. ``shares`` has each answer's markers, by question and
    label, and ``alike`` the handles of those whose work is alike, with what they share.
    """

    assignment: Assignment
    complete: bool = False
    present: list[Owner] = field(default_factory=list)
    owners: list[Owner] = field(default_factory=list)
    roster: Roster | None = None
    paired: bool = False  # whether the roster has been given since the download last changed
    groups: dict[str, str] = field(default_factory=dict)
    policy: Policy | None = None
    sent: dict[str, dict[str, str]] = field(default_factory=dict)
    shares: dict[str, dict[str, list[str]]] = field(default_factory=dict)
    alike: list[tuple[str, str, str]] = field(default_factory=list)
    pages: dict[str, str] = field(default_factory=dict)  # the handle behind each feedback page
    marks_digest: str = ""
