"""Who a file says it is from, and who a system's sheet says is in the class."""

from dataclasses import dataclass
from typing import Literal

from genlib.coursework.systems.sheets import Sheet

System = Literal["canvas", "moodle", "folder"]


@dataclass(frozen=True)
class Sender:
    """What a file's name says. Only a sheet can tell whether that is a person or a group."""

    system: System
    id: str
    name: str = ""
    late: bool = False


@dataclass(frozen=True)
class Person:
    """A row of a system's sheet. Times are as it wrote them, and ``doubt`` is a note on status."""

    id: str
    name: str = ""
    aliases: tuple[str, ...] = ()
    group: str = ""
    submitted: str = ""
    extension: str = ""
    doubt: str = ""


@dataclass(frozen=True)
class Roster:
    """A system's list of the class. ``anonymous`` is Moodle's word for a participant."""

    system: System
    people: list[Person]
    anonymous: str = ""


@dataclass(frozen=True)
class Layout:
    """Where a sheet's grades go, what they are out of, and each student's row."""

    sheet: Sheet
    column: int
    maximum: str
    rows: list[tuple[str, list[str]]]
