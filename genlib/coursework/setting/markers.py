"""The lines that fence off a solution or a marking scheme in a master."""

import difflib
import re

from genlib.coursework.errors import CourseworkError

BEGIN, END, SCHEME = "### BEGIN SOLUTION", "### END SOLUTION", "### MARKING SCHEME"

SOLUTION = re.compile(
    rf"^(?P<indent>[ \t]*){BEGIN}[ \t]*\n(?P<body>.*?)^[ \t]*{END}[ \t]*$", re.M | re.S
)

_EDGE, _THING = "(begin|start|end|stop)s?", "(of)?(solution|soln?|answer)s?"
_LOOKALIKES = ("beginsolution", "endsolution", "markingscheme", "beginhiddentests")


def validate(source: str, *, code: bool) -> None:
    """Refuse markers that do not pair up, and anything that looks like a misspelt one."""
    lines = [line.strip(" \t") for line in source.split("\n")]
    for line in lines:
        if line not in (BEGIN, END) and _resembles_marker(line, code):
            raise CourseworkError(
                f"{line!r} looks like a marker but is not one. Write exactly {BEGIN!r} or {END!r} "
                f"on a line of its own, or {SCHEME!r} as a code cell's first line. If it is no "
                "marker, reword it."
            )
    found = [line for line in lines if line in (BEGIN, END)]
    if found != [BEGIN, END] * (len(found) // 2):
        raise CourseworkError(f"each {BEGIN!r} needs its own {END!r} later in the same cell.")


def _resembles_marker(line: str, code: bool) -> bool:
    letters = re.sub("[^a-z]", "", line.rpartition("#")[2].lower())
    if re.search(r"(BEGIN|END)[ _-]*SOLUTION|^#+ *(BEGIN|END)\b", line):
        return True
    if re.fullmatch(f"{_EDGE}{_THING}|{_THING}{_EDGE}", letters):
        return True
    if code and "#" not in line:
        return False
    if not code and letters in ("markingscheme", "thesolution"):  # ordinary headings
        return line == SCHEME
    return bool(difflib.get_close_matches(letters, _LOOKALIKES, cutoff=0.8))
