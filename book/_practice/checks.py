"""The cells that `refresh` writes for a chapter's exercises, so that Jupyter can check them."""

import ast
import contextlib
import io
import json
import re
import textwrap
from pathlib import Path
from typing import Any

from nbformat.v4 import new_code_cell

from book._practice.exercises import TASK, BadExercise, Code, Exercise, exercises_of
from book._practice.parts import Number
from book._practice.rendering import precision
from book._python.cells import ANSWERS, CHECKS, sorted_cells, tags
from book._python.chapter import Chapter, run_as_cell
from book._python.errors import explain
from book._python.steps import binds
from genlib.coursework.checks.evaluating import evaluate, names_in
from genlib.coursework.checks.values import Outcome
from genlib.coursework.exercises import FORMAT
from genlib.coursework.setting.release import steady

CELL = '''# Checks for the exercises
from genlib.coursework import exercise_checks

check = exercise_checks(
    r"""{}""",
    globals(),
)'''
STORED = re.compile(r'r"""(.*)"""', re.S)


def stored_in(notebook: Any) -> dict[str, Any]:
    """The checks as the notebook has them, by the names that ``check`` takes."""
    sources = ["".join(cell["source"]) for cell in notebook["cells"] if CHECKS in tags(cell)]
    found = sources and STORED.search(sources[0])
    return dict(json.loads(found[1])["exercises"]) if found else {}


def for_code(exercise: Exercise, scheme: Code, chapter: Chapter) -> dict[str, Any]:
    """Run the solution and each mistake, and keep what the checks make of them."""
    answers = set[str]().union(*map(binds, ast.parse(exercise.starter).body))
    checks: list[dict[str, Any]] = [
        {
            "code": textwrap.dedent(check.code).strip(),
            "needs": sorted(names_in(check.code) & answers),
            "tolerance": check.tolerance,
            "hint": check.hint,
        }
        for check in scheme.checks
    ]
    also = {name for check in checks for name in names_in(check["code"])} - answers

    def outcomes(source: str, what: str) -> list[Outcome]:
        try:
            with chapter.before(exercise.starter_id, source, {}, also) as namespace:
                run_as_cell(source, namespace)
                got = [evaluate(check["code"], check["needs"], 0, namespace) for check in checks]
        except Exception as error:
            told = explain(error, source)
            raise BadExercise(f"In exercise {exercise.number}, {what} fails.\n{told}") from None
        return [steady(each, check["tolerance"]) for each, check in zip(got, checks, strict=True)]

    with contextlib.redirect_stdout(io.StringIO()):
        right = outcomes(exercise.solution, "the solution")
        mistakes = {
            mistake.feedback: outcomes(exercise.with_mistake(mistake), repr(mistake.feedback))
            for mistake in scheme.mistakes
        }
    for check, outcome in zip(checks, right, strict=True):
        if outcome.get("value") is None or not check["needs"]:
            raise BadExercise(
                f"In exercise {exercise.number}, the check {check['code']!r} must read a name "
                f"that the starter defines, and have a value. For the solution it gives {outcome}."
            )
        check |= outcome
    return {"checks": checks, "mistakes": mistakes, "forbid": list(scheme.forbid)}


def for_number(number: Number) -> dict[str, Any]:
    answer, *wrong = (float(f"{value:.12g}") for value in number.values)
    reasons = (reason for _, reason in number.mistakes)
    return {
        "answer": answer,
        "within": float(f"{number.reach:.12g}"),
        "share": number.share,
        "mistakes": [list(pair) for pair in zip(wrong, reasons, strict=True)],
    }


def worked_out(notebook: Any, path: Path) -> dict[str, Any]:
    """What ``stored_in`` should give."""
    chapter, checks = Chapter(sorted_cells(notebook)), {}
    for exercise in exercises_of(notebook, path):
        if isinstance(exercise.scheme, Code):
            checks[str(exercise.number)] = for_code(exercise, exercise.scheme, chapter)
        checks |= {name: for_number(number) for name, number in exercise.numbers.items()}
    return checks


def answers_cell(exercise: Exercise) -> Any:
    calls = []
    for name, number in exercise.numbers.items():
        asked = f"{number.prompt} {precision(number, share='A decimal or fraction')}"
        comment = textwrap.fill(asked, 98, initial_indent="# ", subsequent_indent="# ")
        calls.append(f'{comment}\ncheck("{name}", ...)')
    name = f"answers-{exercise.number}"
    return new_code_cell("\n".join(calls), id=name, metadata={"tags": [ANSWERS]})


def write_checks(notebook: Any, path: Path) -> None:
    """Renew the cell of checks, and the cell in which each exercise's numbers are typed."""
    cells = notebook.cells = [c for c in notebook.cells if not tags(c) & {ANSWERS, CHECKS}]
    if not (checks := worked_out(notebook, path)):
        return
    for exercise in exercises_of(notebook, path):
        if exercise.numbers:
            cells.insert(cells.index(exercise.cells[-1]), answers_cell(exercise))
    text = json.dumps({"format": FORMAT, "exercises": checks}, ensure_ascii=False)
    metadata = {"tags": [CHECKS, "remove-input"]}
    first = next(at for at, cell in enumerate(cells) if TASK in tags(cell))
    cells.insert(first, new_code_cell(CELL.format(text), id="exercise-checks", metadata=metadata))
