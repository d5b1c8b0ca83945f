"""Moodle: folders such as ``Jane Doe_4711_assignsubmission_file``, and the grading worksheet.

The number is a participant's or a group's, and either changes with the assignment, so it is never
trusted without the name. The worksheet's headers are translated, but their order is fixed.
"""

import re
from collections import Counter
from pathlib import PurePosixPath

from genlib.coursework.errors import CourseworkError
from genlib.coursework.systems.people import Layout, Person, Roster, Sender
from genlib.coursework.systems.sheets import Sheet, cell, number, tidy

_FOLDER = re.compile(
    r"(?P<name>.*?)(?:_(?P<id>\d+))?_assignsubmission_(?:file|onlinetext)_?(?P<file>.*)"
)
_PARTICIPANT = re.compile(r"(?P<word>[^\d,;\t]+?)\s*(?P<id>\d+)")  # "Participant 4711"
_STATUS, _GROUP = r"e?sta(tus|tut|do|to|v)|tila", r"gr(ou|u|oe)pp?[aeo]?|ryhmä|skupina"
_TIME = re.compile(r"\d.*\d[:.h]\d\d")


def identify(parts: list[str]) -> tuple[Sender, str, str] | None:
    """Whose file this is, what they called it, and what Moodle calls it."""
    for depth, part in enumerate(parts):
        if found := _FOLDER.fullmatch(part):
            file = parts[-1] if depth < len(parts) - 1 else found["file"] or part
            sender = Sender("moodle", found["id"] or found["name"], found["name"])
            return sender, file, "/".join(parts[depth:])
    return None


def words(name: str) -> list[str]:
    """A name as it survives in a folder's, where Moodle drops or replaces some characters."""
    return re.sub(r"amp;|[&<>\"`|':\\/?*]", "", tidy(name)).replace("_", " ").split()


def is_person(name: str, person: Person, roster: Roster) -> bool:
    """Whether a folder with this person's number has their name too, or hides every name."""
    if words(name) == words(roster.anonymous) or not (person.name or person.group):
        return True
    # Before version 4.1, each member of a group had a folder, "Group A-Jane Doe".
    own = " ".join(words(person.name or roster.anonymous))
    return re.search(rf"(^|[ -]){re.escape(own)}$", " ".join(words(name))) is not None


def upload_name(person: Person, file: str) -> str:
    """Moodle's importer reads a participant's number, even where the download had a group's."""
    name = re.sub(r"[_/\\:*?\"<>|]", " ", person.name).strip(". ") or "Participant"
    stem = PurePosixPath(file).stem.lstrip(".~") or "feedback"
    return f"{name}_{person.id}_assignsubmission_file/{stem}.html"


def _participants(rows: list[list[str]]) -> list[tuple[int, re.Match[str]]]:
    """The rows that begin with the commonest word and a number, by position."""
    full = {at: row[0].strip() for at, row in enumerate(rows) if sum(map(bool, row)) > 2}
    found = [(at, match) for at in full if (match := _PARTICIPANT.fullmatch(full[at]))]
    counts = Counter(tidy(match["word"]) for _, match in reversed(found))
    return [(at, m) for at, m in found if tidy(m["word"]) == counts.most_common(1)[0][0]]


def find_header(rows: list[list[str]]) -> int | None:
    """The fullest row above the first participant."""
    first = next((at for at, _ in _participants(rows)), 0)
    return max(range(first), key=lambda at: sum(map(bool, rows[at])), default=None)


def _rows(sheet: Sheet) -> list[tuple[re.Match[str], list[str]]]:
    rows = [*sheet.rows.values()]
    return [(match, rows[at]) for at, match in _participants(rows)]


def roster(sheet: Sheet) -> Roster:
    rows = _rows(sheet)
    status, group = sheet.find(_STATUS), sheet.find(_GROUP)
    name = None if status == 1 else 1  # blind marking has no names
    submitted = _time_column(sheet)
    handed_in = [cell(row, status) for _, row in rows if _TIME.search(cell(row, submitted))]
    usual = Counter(map(_state, handed_in)).most_common(1)
    people = [
        Person(
            id=match["id"],
            name=cell(row, name),
            aliases=tuple(filter(None, (text.strip() for text in row[2 : status or 2]))),
            group=cell(row, group),
            submitted=cell(row, submitted) if _TIME.search(cell(row, submitted)) else "",
            extension="".join(re.findall(r"Extension granted until: (.*)", cell(row, status))),
            doubt=_doubt(_state(cell(row, status)), usual[0][0] if usual else ""),
        )
        for match, row in rows
    ]
    return Roster("moodle", people, rows[0][0]["word"])


def _state(status: str) -> str:
    """A status, without the remarks on lateness and grading that follow it."""
    return re.split(r" - |\n", status)[0].strip()


def _doubt(state: str, usual: str) -> str:
    """In a language that we do not know, a draft is a status that most of the class lacks."""
    if tidy(state).startswith("submitted"):
        return ""
    known = re.match("draft|reopened|no submission", tidy(state))
    return f"Moodle's status is {state!r}" if known or (usual and state != usual) else ""


def _time_column(sheet: Sheet) -> int | None:
    """The time of submission is the first time after the maximum grade."""
    if (english := sheet.find(r"last modified \(submission\)")) is not None:
        return english
    rows = [row for _, row in _rows(sheet)]
    later = range(max(_constant(sheet), default=len(sheet.header)) + 1, len(sheet.header))
    return next((i for i in later if any(_TIME.search(row[i][:80]) for row in rows)), None)


def _constant(sheet: Sheet) -> list[int]:
    """The columns that hold the same number, above 0, in every row."""
    rows = [row for _, row in _rows(sheet)]
    columns = {i: {number(row[i][:30]) for row in rows} for i in range(2, len(sheet.header))}
    return [index for index, values in columns.items() if len(values) == 1 and all(values)]


def layout(sheet: Sheet, name: str | None) -> Layout:
    """The grade is the column before the constant maximum."""
    rows, constant = [(match["id"], row) for match, row in _rows(sheet)], _constant(sheet)
    column = sheet.column(name) if name else sheet.find("grade") or max(constant, default=0) - 1
    if column + 1 not in constant:
        raise CourseworkError(
            f"{sheet.path} needs a grade column, and after it a maximum grade that is the same "
            "number in every row. Grade the assignment in points, and use the worksheet as Moodle "
            "exported it."
        )
    return Layout(sheet, column, rows[0][1][column + 1], rows)
