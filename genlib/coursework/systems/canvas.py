"""Canvas: files such as ``doejane_LATE_1001_5001_cw1.ipynb``, and the gradebook.

The numbers are the user's and the attachment's. The name may end in a number too, and the
student's own file name may begin with some, so only the gradebook can settle which is which.
"""

import re
from collections.abc import Collection
from dataclasses import dataclass

from genlib.coursework.errors import CourseworkError
from genlib.coursework.systems.people import Layout, Person, Roster, Sender
from genlib.coursework.systems.sheets import Sheet, cell, number, tidy

_REST = r"_(?:(?P<attachment>\d+)_(?P<file>.+)|(?:text|link)\.html)"
_ANONYMOUS = re.compile(r"(?P<late>(?:LATE_)?anon_(?:LATE_)?)(?P<id>[^_]+)" + _REST)
_NAMED = re.compile(r"_(?P<late>(?:LATE_)?)(?P<id>\d+)" + _REST)


@dataclass(frozen=True)
class Reading:
    """One way to read a file's name."""

    sender: Sender
    attachment: str
    file: str

    @property
    def likely(self) -> bool:
        """Canvas's own numbers are long, and a group's is short."""
        return min(len(self.sender.id), len(self.attachment or self.sender.id)) >= 3


def readings(file_name: str, *, any_name: bool = False) -> list[Reading]:
    """Each way to read the name, the likeliest first.

    Canvas's source removes a number that has underscores on both sides from a sender's name. So
    only ``any_name`` allows one, and such a reading needs other evidence.
    """
    found = [match] if (match := _ANONYMOUS.fullmatch(file_name)) else []
    for gap in [] if found else re.finditer("(?<=.)_", file_name):
        name = file_name[: gap.start()]
        if re.search(r"_LATE|[ .]", name) or (re.search(r"_\d+_", name) and not any_name):
            break
        if match := _NAMED.fullmatch(file_name, gap.start()):
            found.append(match)
    made = [
        Reading(
            Sender("canvas", m["id"], file_name[: m.start()], "LATE" in m["late"]),
            m["attachment"] or "",
            m["file"] or file_name,
        )
        for m in found
    ]
    return sorted(made, key=lambda reading: not reading.likely)


def settle(file_name: str, people: dict[str, Person]) -> list[Reading]:
    """The readings that the gradebook bears out, by id or, if that leaves several, by name too."""
    usual = readings(file_name)
    listed = [r for r in readings(file_name, any_name=True) if r.sender.id in people]
    named = [r for r in listed if is_called(r.sender.name, people[r.sender.id])]
    possible = [r for r in listed if r.likely or r in usual[:1]]
    return named or (possible if {*possible} & {*usual} else [])


def identify(parts: list[str], people: dict[str, Person]) -> tuple[Sender, str, str] | None:
    """Whose file this seems to be, what they called it, and what Canvas calls it."""
    found = settle(parts[-1], people) or readings(parts[-1])
    return (found[0].sender, found[0].file, parts[-1]) if found else None


def clash(file_names: Collection[str], people: dict[str, Person]) -> tuple[str, str] | None:
    """Two files that give one id to different names, as no download from Canvas does."""
    first: dict[str, tuple[str, str]] = {}
    for file_name in file_names:
        if found := identify([file_name], people):
            name, other = first.setdefault(found[0].id, (found[0].name, file_name))
            if name != found[0].name:
                return other, file_name
    return None


def _letters(name: str) -> str:
    return re.sub(r"[\W_]", "", tidy(name))


def is_called(name: str, person: Person) -> bool:
    return _letters(name) == _letters(person.group) or _is_own_name(name, person)


def _is_own_name(name: str, person: Person) -> bool:
    """Canvas writes the surname first, which the gradebook may not."""
    return sorted(_letters(name)) == sorted(_letters(person.name))


def is_group_work(path: str, person: Person) -> bool:
    """Whether Canvas itself took this file for a group's, and so named it after the group."""
    names = {_letters(reading.sender.name) for reading in readings(path, any_name=True)}
    return bool(person.group) and _letters(person.group) in names


def upload_name(path: str, student: str) -> str | None:
    """A name that Canvas will match to this submission: it takes the first two numbers."""
    for reading in readings(path, any_name=True):
        if reading.sender.id == student and reading.attachment:
            name = re.sub(r"(^|_)(\d+)(?=_|$)", r"n\2", reading.sender.name)
            return name + path[len(reading.sender.name) :]
    return None


def find_header(rows: list[list[str]]) -> int | None:
    """In some languages Moodle's first column is "ID", but Canvas's is a later one."""
    return next((at for at, r in enumerate(rows) if "id" in r[1:] and sum(map(bool, r)) > 2), None)


def roster(sheet: Sheet) -> Roster:
    ids = sheet.column("ID")
    others = [sheet.find(name) for name in ("sis user id", "sis login id")]
    people = [
        Person(
            cell(row, ids).removeprefix("'"),
            ", ".join(filter(None, (name.strip() for name in row[:ids]))),
            tuple(filter(None, (cell(row, column) for column in others))),
        )
        for row in sheet.rows.values()
        if cell(row, ids)
    ]
    return Roster("canvas", people)


def layout(sheet: Sheet, name: str | None) -> Layout:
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
    return Layout(sheet, column, maxima[0], [(student, row) for student, row in rows if student])
