"""Read a date and time as people and systems write them. All are on the course's own clock."""

import contextlib
import functools
import re
from datetime import datetime, time

from genlib.coursework.errors import CourseworkError

_CLOCK = re.compile(r"\d[:h]\d\d|\d ?[ap]\.?m\b|\bnoon\b|\bmidnight\b|\d{4},? .*\d\.\d\d\b", re.I)


def moment(text: str, day_first: bool | None = None, at: time | None = None) -> datetime:
    """The time, to the minute. ``at`` is the time of day for a bare date, if one is allowed."""
    text = " ".join(text.split())
    if re.match(r"\d{4}\D", text):
        orders = ["YMD"]
    else:
        orders = {True: ["DMY"], False: ["MDY"], None: ["DMY", "MDY"]}[day_first]
    readings = {found for order in orders if (found := _parse(text[:100], order))}
    if not readings:
        raise CourseworkError(f"{text[:100]!r} is not a date such as 2026-12-01 16:00")
    if len(readings) > 1:
        raise CourseworkError(
            f"{text!r} could be {' or '.join(f'{r.day} {r:%B}' for r in sorted(readings))}. Name "
            "the month, or give genlib late --day-first or --month-first"
        )
    [found] = readings
    if found.tzinfo:
        raise CourseworkError(f"{text!r} has a time zone. Give it on the course's clock, with none")
    if _CLOCK.search(text):
        return found.replace(second=0, microsecond=0)
    if at is None:
        raise CourseworkError(f"{text!r} has no time of day")
    return datetime.combine(found, at)


@functools.cache
def _parse(text: str, order: str) -> datetime | None:
    for usual in "%Y-%m-%d %H:%M", "%A, %d %B %Y, %I:%M %p":  # ours and Moodle's, read quickly
        with contextlib.suppress(ValueError):
            return datetime.strptime(text, usual)
    import dateparser  # slow to load

    settings = {"DATE_ORDER": order, "STRICT_PARSING": True, "PARSERS": ["absolute-time"]}
    found: datetime | None = dateparser.parse(text, settings=settings)
    return found


def written(when: datetime) -> str:
    return f"{when:%Y-%m-%d %H:%M}"
