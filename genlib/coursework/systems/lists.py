"""Read the lists of a class: a system's own sheet, and who is in which group."""

import dataclasses
import re
from collections import defaultdict
from collections.abc import Iterable
from pathlib import Path
from typing import Generic, TypeVar

from genlib.coursework.errors import CourseworkError
from genlib.coursework.systems import canvas, moodle, sheets
from genlib.coursework.systems.people import Layout, Person, Roster
from genlib.coursework.systems.sheets import Sheet, cell, tidy

T = TypeVar("T")

# In order of preference. Canvas's export of groups has the first, and a later "user_id".
STUDENT = (
    "canvas.user.id",
    "student( id)?|id|identifier|participant",
    "(sis )?(user|login).id|id number|e-?mail( address)?",
    "(full )?name",
)
_GROUP = "(group|team|pair)(.name)?"


class Index(Generic[T]):
    """Finds things by any of their names, as a person types them or a spreadsheet saves them."""

    def __init__(self, *ranks: Iterable[tuple[str, T]]) -> None:
        self._ranks: list[dict[str, list[T]]] = []
        for rank in ranks:
            exact, loose = defaultdict[str, list[T]](list), defaultdict[str, list[T]](list)
            for name, thing in rank:
                exact[tidy(name)].append(thing)
                loose[self._loose(name)].append(thing)
            self._ranks += [exact, loose]

    @staticmethod
    def _loose(name: str) -> str:
        """Without the word "Participant", a number's formatting, or the order of names."""
        name = tidy(name).removeprefix("participant").strip()
        if digits := re.fullmatch(r"(\d+|\d{1,3}(?:[,. ]\d{3})+)(?:[.,]00?)?", name):
            return re.sub(r"\D", "", digits[1]).lstrip("0")
        return " ".join(sorted(name.replace(",", " ").split()))

    def find(self, typed: str) -> list[T]:
        """What this names, from the first rank that has any."""
        keys = [tidy(typed), self._loose(typed)] * (len(self._ranks) // 2)
        found = (rank.get(key) for rank, key in zip(self._ranks, keys, strict=True) if key)
        return list(dict.fromkeys(next(filter(None, found), [])))


def _is_canvas(sheet: Sheet) -> bool:
    return canvas.find_header([[*map(tidy, sheet.header)]]) is not None


def read_sheet(path: Path) -> Sheet:
    """Canvas's gradebook or Moodle's grading worksheet."""

    def find_header(rows: list[list[str]]) -> int | None:
        return moodle.find_header(rows) if (at := canvas.find_header(rows)) is None else at

    wanted = "of a Canvas gradebook or a Moodle worksheet, with its columns in their exported order"
    return sheets.read(path, find_header, wanted)


def roster(sheet: Sheet) -> Roster:
    return canvas.roster(sheet) if _is_canvas(sheet) else moodle.roster(sheet)


def layout(sheet: Sheet, column: str | None) -> Layout:
    return (canvas.layout if _is_canvas(sheet) else moodle.layout)(sheet, column)


def student_column(sheet: Sheet) -> int | None:
    return next((found for name in STUDENT if (found := sheet.find(name)) is not None), None)


def read_groups(path: Path) -> dict[str, str]:
    """Each student's group, by the student as the list gives them."""
    header = sheets.naming("|".join(STUDENT), _GROUP)
    sheet = sheets.read(path, header, "with student and group")
    groups: dict[str, str] = {}
    columns = student_column(sheet), sheet.find(_GROUP)
    for number, row in sheet.rows.items():
        student, group = (cell(row, column) for column in columns)
        if student and group and tidy(groups.setdefault(student, group)) != tidy(group):
            raise CourseworkError(
                f"{path}, row {number}: {student} is in both {groups[student]} and {group}. Give "
                "the groups of this assignment only."
            )
    if not groups:
        raise CourseworkError(f"{path} puts nobody in a group.")
    return groups


def with_groups(people: list[Person], groups: dict[str, str]) -> tuple[list[Person], list[str]]:
    """The people in their groups, and whoever in the list is not one of them."""
    index = Index(
        [(person.id, person.id) for person in people],
        [(name, person.id) for person in people for name in (person.name, *person.aliases)],
    )
    found = {student: index.find(student) for student in groups}
    group_of = {ids[0]: groups[student] for student, ids in found.items() if len(ids) == 1}
    grouped = [dataclasses.replace(p, group=group_of.get(p.id, p.group)) for p in people]
    return grouped, [student for student, ids in found.items() if len(ids) != 1]
