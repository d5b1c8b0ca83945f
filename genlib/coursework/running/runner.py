"""Run a student's notebook, losing as little as possible to whatever goes wrong in it."""

import ast
import contextlib
import re
import time
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from genlib.coursework.errors import Unreadable
from genlib.coursework.notebooks import Cell, parse, typed_id, with_id
from genlib.coursework.running.kernel import Kernel, KernelLost, Limits
from genlib.coursework.values import Outcome

Request = tuple[str, str, list[str], int]

TIMEOUTS_IN_ALL = 30

_INSTALL = re.compile(r"get_ipython\(\)\.\w+\(.*\b(pip3?|conda|mamba|apt|apt-get)\b.*install")


@dataclass(frozen=True)
class Run:
    """The outcome of each check, the errors met in the cells, and why any step was lost."""

    outcomes: list[Outcome]
    errors: list[str]
    lost: list[str]


@dataclass
class _Step:
    """Some statements of a cell or, with no cell, a check."""

    request: tuple[Any, ...]
    cell: int | None = None
    outcome: Outcome | None = None
    lost: str = ""


def run(
    cells: list[Cell], checks: list[Request], files: Mapping[str, bytes], limits: Limits
) -> Run:
    """Run every statement, then every check. Whatever loses the kernel is left out of a replay.

    Statements fail one by one, so that a stray ``input()`` or a missing import does not cost the
    rest of its cell. They are sent a cell at a time, which is quicker, until one loses the kernel.
    """
    student_id = typed_id(cells)
    steps = [_Step(("run_each", [f"STUDENT_ID = {student_id!r}"]), cell=0)]
    for number, cell in enumerate(cells, 1):
        if cell.kind == "code":
            steps.append(_Step(("run_each", _statements(with_id(cell.source, student_id))), number))
    steps += [_Step(check) for check in checks]
    allowed = TIMEOUTS_IN_ALL * limits.timeout
    deadline = time.monotonic() + allowed
    while any(step.outcome is None for step in steps):
        with contextlib.closing(Kernel(files, limits)) as kernel:
            for index, step in enumerate(steps):
                if time.monotonic() > deadline:
                    raise Unreadable(f"it was still running after {allowed:g} seconds in all")
                if step.lost or (step.cell is None and step.outcome is not None):
                    continue
                try:
                    step.outcome = kernel.ask(*step.request)
                except KernelLost as error:
                    steps[index : index + 1] = _without_culprit(step, str(error))
                    break
    errors = [
        f"Cell {step.cell}: {error}"
        for step in steps
        if step.cell is not None and step.outcome
        for error in step.outcome.get("errors", [step.outcome.get("error")])
    ]
    return Run(
        [step.outcome or {} for step in steps if step.cell is None],
        list(dict.fromkeys(errors)),
        sorted({step.lost for step in steps if step.lost}),
    )


def _without_culprit(step: _Step, cause: str) -> list[_Step]:
    """A cell's statements, to be tried apart, or else the step itself, given up."""
    if step.cell is not None and len(step.request[1]) > 1:
        return [_Step(("run_each", [statement]), step.cell) for statement in step.request[1]]
    return [_Step(step.request, step.cell, {"error": cause}, lost=cause)]


def _statements(source: str) -> list[str]:
    try:
        statements = [ast.unparse(node) for node in parse(source).body]
    except (SyntaxError, ValueError, RecursionError, MemoryError):
        return [source]  # the kernel reports what is wrong with it
    return [statement for statement in statements if not _INSTALL.search(statement)]
