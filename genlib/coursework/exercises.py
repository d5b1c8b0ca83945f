"""Checking a chapter's exercises, in Jupyter and in the page, as coursework is checked."""

import json
import linecache
import numbers
import traceback
from collections.abc import Callable
from functools import partial
from typing import Any, Literal, NamedTuple

import numpy as np

from genlib.coursework.checks.copies import on_copies
from genlib.coursework.checks.evaluating import last_value, names_in, seen_by_check
from genlib.coursework.checks.values import Outcome, brief, close, form
from genlib.coursework.errors import CourseworkError
from genlib.coursework.student import attempted, fault, followed_by, hint_and_difference, outcomes

FORMAT = 1


class Verdict(NamedTuple):
    state: Literal["right", "wrong", "unfinished"]
    words: str


def exercise_checks(stored: str, namespace: dict[str, Any]) -> Callable[..., None]:
    """Make a chapter's ``check``. The cell that calls this is written by ``run.py refresh``.

    ``check(3)`` checks the code of exercise 3, and ``check("1a", 0.25)`` checks a number.

    >>> half = '{"answer": 0.5, "within": 0, "share": true, "mistakes": []}'
    >>> check = exercise_checks('{"format": 1, "exercises": {"1a": %s}}' % half, globals())
    >>> check("1a", 2 / 4)
    1a: Right.
    """
    given = json.loads(stored)
    if given["format"] != FORMAT:
        raise CourseworkError(
            f"This notebook's checks have format {given['format']}, but this genlib reads format "
            f"{FORMAT}. Install the version of the book that the notebook came from."
        )
    exercises = given["exercises"]

    def check(name: int | str, answer: object = ...) -> None:
        """Say whether an exercise's code, or this answer to one of its parts, is right."""
        if (asked := exercises.get(str(name).strip().lower())) is None:
            raise CourseworkError(f"{name!r} has no check. Choose from {', '.join(exercises)}.")
        found = verdict(asked, namespace) if "checks" in asked else number_verdict(asked, answer)
        print(f"{name}: {found.words}")

    return check


def number_verdict(asked: dict[str, Any], answer: object) -> Verdict:
    if answer is ...:
        return Verdict("unfinished", "Put your answer in place of the dots.")
    if isinstance(answer, np.ndarray) and answer.size == 1:
        answer = answer.item()
    if not isinstance(answer, numbers.Real):
        return Verdict("unfinished", "Give one number, such as 0.25 or 1 / 4.")

    def near(value: float) -> bool:
        return close(float(answer), float(value), asked["within"] / max(1, abs(value)))

    if near(asked["answer"]):
        return Verdict("right", "Right.")
    if asked["share"] and 1 < abs(float(answer)) <= 100:
        return Verdict("unfinished", f"Did you mean {answer}%? Give it as {answer} / 100.")
    reasons = [reason for value, reason in asked["mistakes"] if near(value)]
    return Verdict("wrong", " ".join(["Not yet.", *reasons[:1]]))


def verdict(exercise: dict[str, Any], namespace: dict[str, Any]) -> Verdict:
    """Judge whichever parts have been attempted, so that each can be checked as it is written."""
    checks, got = exercise["checks"], outcomes(exercise, namespace)
    tried = [n for n, outcome in enumerate(got) if not _is_gap(outcome)]
    so_far = {
        "checks": [checks[n] for n in tried],
        "mistakes": {why: [all_[n] for n in tried] for why, all_ in exercise["mistakes"].items()},
    }
    if found := fault(so_far, [got[n] for n in tried], partial(_described, namespace)):
        at, advice = found
        line = _failing_line(checks[tried[at]], namespace) if "error" in got[tried[at]] else ""
        return Verdict("wrong", followed_by("Not yet.", advice) + line)
    if len(tried) == len(checks):
        return Verdict("right", "Right. It passes every check.")
    waiting = [_unwritten(check, namespace) for n, check in enumerate(checks) if n not in tried]
    left = ", ".join(dict.fromkeys(f"`{name}`" for names in waiting for name in names))
    return Verdict("unfinished", f"{'Right so far. ' * bool(tried)}Still to write: {left}.")


def _described(namespace: dict[str, Any], check: dict[str, Any], got: Outcome) -> tuple[str, str]:
    """What a function should give is an example. What a variable should hold is the answer."""
    hint, detail = hint_and_difference(check, got)
    if "value" not in got:
        return hint, detail
    value, wanted = got["value"], check["value"]
    if form(value, wanted) != form(wanted, value):
        hint = f"The result should be {form(wanted, value)}."
    if not any(callable(namespace[name]) for name in check["needs"]):
        detail = f"gave {brief(value)}"
        if isinstance(value, list) and isinstance(wanted, list) and len(value) != len(wanted):
            detail += f", but should give a list of {len(wanted)}"
    return hint, detail


def _unwritten(check: dict[str, Any], namespace: dict[str, Any]) -> list[str]:
    """The check's blank names. If it has none, the gap is inside one of its functions."""
    needs: list[str] = check["needs"]
    return [name for name in needs if not attempted(namespace.get(name, ...))] or needs


def _is_gap(outcome: Outcome) -> bool:
    return "blank" in outcome or "ellipsis" in outcome.get("error", "")


def _failing_line(check: dict[str, Any], namespace: dict[str, Any]) -> str:
    """Run a check again, to find the last of the student's lines that its error came through."""
    try:
        with on_copies(namespace, names_in(check["code"])):
            last_value(check["code"], seen_by_check(namespace, check["needs"], 0))
    except (Exception, SystemExit) as error:
        for frame, number in reversed([*traceback.walk_tb(error.__traceback__)]):
            if frame.f_globals is namespace and frame.f_code.co_name in check["needs"]:
                text = linecache.getline(frame.f_code.co_filename, number).strip()
                return f"\nThe error came from line {number}:\n    {text}"
    return ""
