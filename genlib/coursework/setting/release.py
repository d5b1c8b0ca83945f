"""Prove a master sound, then write the notebooks to hand out."""

import builtins
import contextlib
import math
import pkgutil
import re
import textwrap
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from importlib.util import find_spec
from pathlib import Path
from typing import Any

from genlib.coursework.checks.values import Outcome, agree, brief, difference
from genlib.coursework.errors import CourseworkError
from genlib.coursework.notebooks import Cell
from genlib.coursework.running import runner
from genlib.coursework.running.kernel import Limits
from genlib.coursework.setting.master import Master, read_master, solutions
from genlib.coursework.setting.reference import Reference, requests_for
from genlib.coursework.setting.scheme import CodeQuestion
from genlib.coursework.setting.versions import to_json, version

# The self-check is built from this many variants, so that it is the same however many are tried.
MIN_VARIANTS = 3
DEFAULT_VARIANTS = 30

_TRIAL_SECRET = b"no mark depends on a trial"


@dataclass(frozen=True)
class Trial:
    """What the solution and each known mistake give for one question with one id."""

    student: str
    right: list[Outcome]
    wrong: dict[str, list[Outcome]]


def release(
    path: Path,
    out: Path,
    fit: Callable[[list[Cell]], list[Cell]],
    variants: int = DEFAULT_VARIANTS,
    progress: Callable[[list[str]], Iterable[str]] = iter,
) -> Master:
    """Write ``out/student`` and ``out/solution``, or refuse with every reason found.

    ``fit`` makes a notebook ready for where it is going: see ``handout``.
    """
    master = read_master(path)
    if path.resolve().parent in ((out / "student").resolve(), (out / "solution").resolve()):
        raise CourseworkError(f"Releasing into {out} would overwrite the master. Choose another.")
    ids = ["", *(f"trial-{number}" for number in range(1, variants))]
    trials = _try_variants(master, progress(ids))
    examples = {q.name: _examples(master, q, trials[q.name][:MIN_VARIANTS]) for q in master.coded}
    student, solution = (fit(version(master, examples, solved=s)) for s in (False, True))
    problems = [problem for q in master.coded for problem in _unsound(q, trials[q.name])]
    problems += [problem for q in master.coded for problem in _unknown_bans(q)]
    problems += [*_leaks(master, student), *_mismarked(master, student, solution, trials)]
    if problems:
        raise CourseworkError("\n- ".join([f"{path.name} was not released:", *problems]))
    for folder, cells in (("student", student), ("solution", solution)):
        for name, data in {**master.files, f"{master.name}.ipynb": to_json(cells).encode()}.items():
            (out / folder / name).parent.mkdir(parents=True, exist_ok=True)
            (out / folder / name).write_bytes(data)
    return master


def _try_variants(master: Master, ids: Iterable[str]) -> dict[str, list[Trial]]:
    trials: dict[str, list[Trial]] = {q.name: [] for q in master.coded}
    with contextlib.closing(Reference(master, Limits())) as reference:
        for student in ids:
            right = reference.solve(student, requests_for(master, _TRIAL_SECRET, student))
            for written in master.written:
                reference.shown(written)
            for q in master.coded:
                if not student and not _same(q, reference.rerun(q, None), right[q.name]):
                    raise CourseworkError(
                        f"{q.name}'s solution gives another answer when its cells are run again. "
                        "Seed its random numbers in the same cell, and do not change or reuse "
                        "the names that it reads."
                    )
                wrong = {mistake.feedback: reference.rerun(q, mistake) for mistake in q.mistakes}
                trials[q.name].append(Trial(student, right[q.name], wrong))
    return trials


def _same(question: CodeQuestion, a: list[Outcome], b: list[Outcome]) -> bool:
    return all(map(agree, a, b, [check.tolerance for check in question.checks]))


def _unsound(question: CodeQuestion, trials: list[Trial]) -> Iterator[str]:
    name, checks = question.name, list(enumerate(question.checks))
    for n, check in checks:
        odd = [t for t in trials if not agree(t.right[n], trials[0].right[n], check.tolerance)]
        undefined = [t for t in trials if re.search(r"\b(nan|inf)\b", repr(t.right[n]))]
        if odd and not check.hidden:
            yield (
                f"{name}'s visible check {check.code!r} has another value with STUDENT_ID = "
                f"{odd[0].student!r}. Hide it, or check something that holds for every student."
            )
        if 0 < len(undefined) < len(trials):
            yield f"{name}'s {check.code!r} is not finite for the id {undefined[0].student!r}."
    for feedback, outcomes in trials[0].wrong.items():
        missed = [
            t.student
            for t in trials
            if all(
                agree(t.wrong[feedback][n], t.right[n], c.tolerance) for n, c in checks if c.points
            )
        ]
        if "in_cell" in outcomes[0]:
            yield (
                f"{name}'s mistake {feedback!r} does not run: {outcomes[0]['error']}. Its whole "
                "cell is run, so give any code that only uses the answer a cell of its own."
            )
        elif missed:
            yield (
                f"{name}'s mistake {feedback!r} gets full marks in {len(missed)} of {len(trials)} "
                f"variants, such as STUDENT_ID = {missed[0]!r}. Add a check that catches it."
            )
    own = [(n, c) for n, c in checks if not re.search(r"\brng\b", c.code)]
    commonest = max(
        sum(all(agree(a.right[n], b.right[n], c.tolerance) for n, c in own) for b in trials)
        for a in trials
    )
    if len(trials) >= 10 and len(trials) / 2 < commonest < len(trials):
        yield (
            f"{name} depends on the student's data, yet {commonest} of {len(trials)} variants "
            "share one answer. Also check a continuous value, or tighten the tolerance."
        )


def _unknown_bans(question: CodeQuestion) -> Iterator[str]:
    for name in question.forbid:
        if not _may_exist(name):
            yield (
                f"{question.name} forbids {name!r}, which cannot be found. Give its full name, as "
                "in 'numpy.linalg.lstsq'."
            )


def _may_exist(name: str) -> bool:
    """A package that is not installed here may be on a student's machine."""
    first, dot, _ = name.partition(".")
    try:
        pkgutil.resolve_name(f"builtins.{name}" if hasattr(builtins, first) else name)
    except (ImportError, AttributeError, ValueError):
        is_package = dot and first.isidentifier() and first not in ("np", "pd", "plt")
        return bool(is_package and not hasattr(builtins, first) and not find_spec(first))
    return True


def _examples(master: Master, question: CodeQuestion, trials: list[Trial]) -> dict[str, Any]:
    """What check() needs: the visible checks, and the mistakes that they alone can tell."""
    visible = [(n, check) for n, check in enumerate(question.checks) if not check.hidden]
    first = trials[0]

    def told(feedback: str) -> bool:
        wrong = first.wrong[feedback]
        return any(not agree(wrong[n], first.right[n], c.tolerance) for n, c in visible) and all(
            agree(t.wrong[feedback][n], wrong[n], c.tolerance) for t in trials for n, c in visible
        )

    return {
        "hidden": len(visible) < len(question.checks),
        **({"forbid": list(question.forbid)} if question.forbid else {}),
        "checks": [
            {
                "code": textwrap.dedent(check.code).strip(),
                "needs": master.needs(check.code),
                "tolerance": check.tolerance,
                "hint": check.hint,
                **steady(first.right[n], check.tolerance),
            }
            for n, check in visible
        ],
        "mistakes": {
            feedback: [steady(wrong[n], check.tolerance) for n, check in visible]
            for feedback, wrong in first.wrong.items()
            if told(feedback)
        },
    }


def steady(outcome: Outcome, tolerance: float) -> Outcome:
    """An outcome without the last digits or the wording that differ between machines."""
    digits = max(2 - math.floor(math.log10(tolerance)), 4)

    def rounded(value: Any) -> Any:
        if isinstance(value, float):
            return float(f"{round(value, digits):.{digits + 1}g}") + 0.0
        if isinstance(value, dict):
            return {key: rounded(item) for key, item in value.items()}
        return [rounded(item) for item in value] if isinstance(value, list) else value

    if "error" in outcome:
        return {"error": outcome["error"].split(":")[0]}
    return dict(rounded(outcome))


def _leaks(master: Master, student: list[Cell]) -> Iterator[str]:
    """Solutions of which most can be read somewhere in the student's notebook."""
    public = "".join("".join(cell.source for cell in student).split())
    for number, cell in enumerate(master.cells, 1):
        for body in solutions(cell.source):
            lines = [line.strip() for line in body.splitlines()]
            lines = [re.sub(r"^return |\s", "", line) for line in lines if line[:1] != "#"]
            seen = sum(len(line) for line in lines if len(line) >= 16 and line in public)
            if seen > 0.6 * sum(map(len, lines)):
                yield (
                    f"The solution in cell {number}, {brief(body.strip())}, can also be read in "
                    "the student's notebook. Look for it in the prose, the hints and other cells."
                )


def _mismarked(
    master: Master, student: list[Cell], solution: list[Cell], trials: dict[str, list[Trial]]
) -> Iterator[str]:
    """Mark the blank and the solution as any submission is marked."""
    requests = requests_for(master, _TRIAL_SECRET, "")
    asked = [request for q in master.coded for request in requests[q.name]]
    checks = [
        (q.name, check, right)
        for q in master.coded
        for check, right in zip(q.checks, trials[q.name][0].right, strict=True)
    ]
    blank, solved = (
        runner.run(cells, asked, master.files, Limits()) for cells in (student, solution)
    )
    for error in blank.errors:
        yield f"The blank notebook fails. {error}. Guard that code with `if attempted(…):`."
    for error in solved.errors:
        yield f"The solution notebook fails when it is marked. {error}"
    for (name, check, right), a, b in zip(checks, blank.outcomes, solved.outcomes, strict=True):
        if check.points and agree(a, right, check.tolerance):
            yield f"The blank notebook earns points from {name}'s {check.code!r}."
        if not agree(b, right, check.tolerance):
            detail = difference(b, right, check.tolerance)
            yield f"The solution loses points: {name}'s {check.code!r} {detail}."
