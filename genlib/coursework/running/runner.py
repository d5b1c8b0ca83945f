"""Run a student's notebook, losing as little as possible to whatever goes wrong in it."""

import ast
import contextlib
from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

from genlib.coursework.checks import flow
from genlib.coursework.checks.values import Outcome
from genlib.coursework.errors import CourseworkError, Unreadable
from genlib.coursework.notebooks import Cell, statements, typed_id, with_id
from genlib.coursework.running import machine
from genlib.coursework.running.kernel import Kernel, KernelLost, Limits
from genlib.coursework.running.request import Request

TIMEOUTS_IN_ALL = 30


@dataclass(frozen=True)
class Fault:
    """An error in a cell, and the names that its statement would have set."""

    cell: int
    error: str
    sets: list[str]


@dataclass(frozen=True)
class Run:
    """What came of running a notebook.

    ``outcomes`` has one for each check. If what a check reads has ``changed`` since its question's
    ``check`` cell ran, its outcome also holds the ``earlier`` one. ``lost`` says why any step was
    given up, and ``troubles`` what the machine may have been to blame for.
    """

    outcomes: list[Outcome]
    faults: list[Fault]
    lost: list[str]
    troubles: list[str]
    drawn: dict[int, list[str]]

    @property
    def errors(self) -> list[str]:
        return list(dict.fromkeys(f"Cell {fault.cell}: {fault.error}" for fault in self.faults))


@dataclass
class _Step:
    """Some code of a cell, or else a request to the probe. ``once`` spares it from a replay."""

    work: str | tuple[Any, ...]
    cell: int = 0
    once: bool = False
    replies: list[Outcome] | None = None
    lost: KernelLost | None = None

    @property
    def outcome(self) -> Outcome:
        return (self.replies or [{}])[-1]


@dataclass
class _Session:
    """Steps, and as many kernels as it takes to get through them."""

    files: Mapping[str, bytes]
    limits: Limits
    steps: list[_Step]
    cleanup: contextlib.ExitStack
    troubles: set[str] = field(default_factory=set)
    _kernel: Kernel | None = None
    _done: int = 0
    _seconds: float = 0

    def finish(self) -> None:
        """Whatever loses the kernel is left out of a replay in a new one."""
        while self._done < len(self.steps):
            step = self.steps[self._done]
            try:
                if not step.lost and not (step.once and step.replies is not None):
                    self._take(step)
                self._done += 1
            except KernelLost as error:
                self.steps[self._done : self._done + 1] = _without_culprit(step, error)
                self._kernel, self._done = None, 0
                if all(step.replies is not None for step in self.steps):
                    return

    def _take(self, step: _Step) -> None:
        allowed = TIMEOUTS_IN_ALL * self.limits.timeout
        if self._seconds > allowed:
            busy = any(step.lost and step.lost.by_machine for step in self.steps)
            refusal = CourseworkError if busy else Unreadable  # only the second is final
            raise refusal(f"it was still running after {allowed:g} seconds in all")
        if self._kernel is None:
            self._kernel = Kernel(self.files, self.limits)
            self.cleanup.callback(self._kernel.close)
        kernel, before = self._kernel, self._kernel.seconds
        try:
            work = step.work
            step.replies = kernel.execute(work) if isinstance(work, str) else [kernel.ask(*work)]
        finally:
            self._seconds += kernel.seconds - before
        errors = [str(reply.get("error")) for reply in step.replies]
        self.troubles |= machine.troubles(errors, kernel, self.limits)


def run(
    cells: list[Cell],
    checks: Sequence[Request],
    files: Mapping[str, bytes],
    limits: Limits,
    *,
    draw: Collection[int] = (),
    substitute: tuple[list[str], list[str]] | None = None,
) -> Run:
    """Run every cell, then every check, and draw the figures of the cells numbered in ``draw``.

    Statements fail one by one, so that a stray ``input()`` or a missing import does not cost the
    rest of its cell. ``substitute`` is some other cells, and the names to take from them.
    """
    requests = [Request(*check) for check in checks]
    steps = [_Step(("expect", typed_id(cells), _answers(requests)))]
    steps += [_Step(("substitute", *substitute))] if substitute else []
    now = [_Step(request, once=True) for request in requests]
    steps += [*_cell_steps(cells, draw), *now]
    with contextlib.ExitStack() as cleanup:
        session = _Session(files, limits, steps, cleanup)
        session.finish()
        earlier = {
            n: _Step(request._replace(action="evaluate_earlier"), once=True)
            for n, request in enumerate(requests)
            if "changed" in now[n].outcome
        }
        if earlier:
            steps += earlier.values()
            session.finish()
    losses = [step.lost for step in steps if step.lost]
    return Run(
        [
            step.outcome | ({"earlier": earlier[n].outcome} if n in earlier else {})
            for n, step in enumerate(now)
        ],
        [
            Fault(step.cell, str(reply.get("error")), [*map(str, reply.get("sets", []))])
            for step in steps
            if isinstance(step.work, str)
            for reply in step.replies or []
        ],
        sorted(set(map(str, losses))),
        sorted(session.troubles | {str(loss) for loss in losses if loss.by_machine}),
        {step.cell: found for step in steps if (found := step.outcome.get("pictures"))},
    )


def _answers(requests: list[Request]) -> dict[str, list[str]]:
    return {
        question: sorted({name for r in requests if r.question == question for name in r.needs})
        for question in {request.question for request in requests}
    }


def _cell_steps(cells: list[Cell], draw: Collection[int]) -> Iterator[_Step]:
    student_id = typed_id(cells)
    for number, cell in enumerate(cells, 1):
        if cell.kind == "code" and cell.source.strip():
            step = _Step(with_id(cell.source, student_id), number)
            if number in draw:
                yield from (_Step(("collect_figures",)), step)
                yield _Step(("pictures",), number)
            else:
                yield step


def _without_culprit(step: _Step, cause: KernelLost) -> list[_Step]:
    """A cell's statements, to be tried apart, or else the step itself, given up."""
    nodes = statements(step.work) if isinstance(step.work, str) else []
    if len(nodes) > 1:
        return [_Step(ast.unparse(node), step.cell) for node in nodes]
    reply: Outcome = {"error": str(cause)}
    if nodes:
        reply["sets"] = sorted(flow.binds(nodes[0]) | flow.changes(nodes[0]))
    step.replies, step.lost = [reply], cause
    return [step]
