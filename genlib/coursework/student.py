"""What a student's notebook calls: their own random numbers, and the self-check."""

import dis
import hashlib
import json
import textwrap
import unicodedata
from collections.abc import Callable
from types import FunctionType
from typing import Any

import numpy as np

from genlib.coursework.checks import bans
from genlib.coursework.checks.evaluating import evaluate
from genlib.coursework.checks.values import Outcome, agree, difference, recognise
from genlib.coursework.errors import CourseworkError

SELF_CHECK_FORMAT = 1


def normalise_id(student_id: object) -> str:
    """An id without the differences that typing makes: case, spaces and Unicode form."""
    return "".join(unicodedata.normalize("NFKC", str(student_id)).casefold().split())


def student_rng(student_id: str | int, salt: str) -> np.random.Generator:
    """A generator that depends only on the student's id and a public salt.

    Give each data set its own salt. An empty id is allowed, and gives demonstration data.

    >>> student_rng("S123", "houses").random() == student_rng(" s123", "houses").random()
    True
    """
    digest = hashlib.sha256(f"{salt}\n{normalise_id(student_id)}".encode()).digest()
    return np.random.default_rng(int.from_bytes(digest))


def attempted(*answers: object) -> bool:
    """Whether these variables, functions and classes have all been filled in.

    Put ``if attempted(f):`` round a cell that uses ``f``, so that a blank notebook still runs.

    >>> attempted(0.25), attempted(0.25, ...)
    (True, False)
    """
    return not any(map(_is_blank, answers))


def _is_blank(answer: object) -> bool:
    if isinstance(answer, type):
        return any(map(_is_blank, vars(answer).values()))
    if isinstance(answer, property):
        return _is_blank(answer.fget)
    if isinstance(answer, FunctionType):
        # The compiler drops a `raise` that was left below the student's own `return`.
        return any(step.argval == "NotImplementedError" for step in dis.get_instructions(answer))
    return answer is ...


def self_check(examples: str, namespace: dict[str, Any]) -> Callable[[str], None]:
    """Make ``check``. The cell that calls this is written by ``genlib release``.

    >>> check = self_check('{"format": 1, "questions": {}}', globals())
    """
    stored = json.loads(examples)
    if stored["format"] != SELF_CHECK_FORMAT:
        raise CourseworkError(
            f"This notebook's checks have format {stored['format']}, but this genlib reads format "
            f"{SELF_CHECK_FORMAT}. Install the version of the book that your course uses."
        )
    questions = stored["questions"]

    def check(name: str) -> None:
        """Say whether the answer to a question passes the visible checks."""
        if name not in questions:
            raise CourseworkError(f"{name!r} has no checks. Choose from {', '.join(questions)}.")
        print(f"{name}: {_verdict(questions[name], namespace)}")

    return check


def outcomes(question: dict[str, Any], namespace: dict[str, Any]) -> list[Outcome]:
    """What each of a question's stored checks gives."""
    forbid = question.get("forbid", [])
    return [evaluate(c["code"], c["needs"], 0, namespace, forbid) for c in question["checks"]]


def hint_and_difference(check: dict[str, Any], got: Outcome) -> tuple[str, str]:
    return check["hint"], difference(got, {"value": check["value"]}, check["tolerance"])


def fault(
    question: dict[str, Any],
    got: list[Outcome],
    describe: Callable[[dict[str, Any], Outcome], tuple[str, str]] = hint_and_difference,
) -> tuple[int, str] | None:
    """The first check that these outcomes fail, and what to tell the student."""
    for n, outcome in enumerate(got):
        if "forbidden" in outcome:
            return n, bans.broken(outcome["forbidden"])
    checks = question["checks"]
    expected = [{"value": check["value"]} for check in checks]
    tolerances = [check["tolerance"] for check in checks]
    for n, check in enumerate(checks):
        if not agree(got[n], expected[n], check["tolerance"]):
            hint, detail = describe(check, got[n])
            advice = recognise(got, expected, question["mistakes"], tolerances) or hint
            code = textwrap.indent(check["code"], "    ")
            return n, f"{advice}\nThis check\n{code}\n{detail}"
    return None


def followed_by(opening: str, advice: str) -> str:
    """Advice that has no sentence of its own begins with a new line."""
    return opening + " " * (not advice.startswith("\n")) + advice


def _verdict(question: dict[str, Any], namespace: dict[str, Any]) -> str:
    got = outcomes(question, namespace)
    if all("blank" in outcome for outcome in got):
        return f"not attempted. {got[0]['blank']}".strip()
    if found := fault(question, got):
        return followed_by("not yet.", found[1])
    verdict = "passes the visible checks."
    if question["hidden"]:
        verdict += " Marking runs hidden ones too."
    if not normalise_id(namespace.get("STUDENT_ID", "")):
        verdict += "\nSTUDENT_ID is empty: fill it in at the top, then run all the cells again."
    return verdict
