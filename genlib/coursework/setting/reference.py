"""Run the master's own solution, and its known mistakes, on one student's data."""

import dataclasses
import hmac
from collections.abc import Callable
from typing import TypeVar

from genlib.coursework.checks.values import Outcome
from genlib.coursework.errors import CourseworkError
from genlib.coursework.notebooks import with_id
from genlib.coursework.running.kernel import Kernel, KernelLost, Limits
from genlib.coursework.running.request import Request
from genlib.coursework.setting.master import Master, is_scheme
from genlib.coursework.setting.scheme import Check, CodeQuestion, Mistake, WrittenQuestion

Requests = dict[str, list[Request]]

_Reply = TypeVar("_Reply")


def requests_for(master: Master, secret: bytes, student: str) -> Requests:
    """How to ask a kernel for each question's checks.

    A hidden check's seed is an HMAC, so a kernel that sees it learns nothing about the secret or
    about any other student's inputs.
    """

    def seed(name: str, number: int) -> int:
        message = f"{student}\n{name}\n{number}".encode()
        return int.from_bytes(hmac.digest(secret, message, "sha256")[:16])

    def request(q: CodeQuestion, number: int, check: Check) -> Request:
        own = seed(q.name, number) if check.hidden else 0
        return Request("evaluate", check.code, master.needs(check.code), own, q.name, q.forbid)

    return {q.name: [request(q, n, c) for n, c in enumerate(q.checks)] for q in master.coded}


class Reference:
    """The solution, in a kernel that no student's code enters. It serves one id after another."""

    def __init__(self, master: Master, limits: Limits) -> None:
        self._master = master
        self._limits = dataclasses.replace(limits, isolation="limits", timeout=5 * limits.timeout)
        self._kernel: Kernel | None = None

    def close(self) -> None:
        if self._kernel:
            self._kernel.close()
        self._kernel = None

    def _step(self, step: Callable[[Kernel], _Reply]) -> _Reply:
        self._kernel = self._kernel or Kernel(self._master.files, self._limits)
        try:
            return step(self._kernel)
        except KernelLost as error:
            self._kernel = None
            raise CourseworkError(f"The master's own code ended in {error}.") from error

    def _ask(self, *request: object) -> Outcome:
        return self._step(lambda kernel: kernel.ask(*request))

    def _error_in(self, source: str) -> str | None:
        """Run a cell, and return its first error."""
        errors = self._step(lambda kernel: kernel.execute(source))
        return errors[0]["error"] if errors else None

    def _evaluate(self, request: Request) -> Outcome:
        """Watching for forbidden calls is slow, and release has marked the solution for them."""
        return self._ask(*request._replace(forbid=()))

    def solve(self, typed_id: str, requests: Requests) -> dict[str, list[Outcome]]:
        """Run the master with this id, and return each question's expected outcomes."""
        self._requests = requests
        self._failure = f"The solution fails with STUDENT_ID = {typed_id!r}"
        self._ask("reset")
        for number, cell in enumerate(self._master.cells, 1):
            runs = cell.kind == "code" and not is_scheme(cell)
            if runs and (error := self._error_in(with_id(cell.source, typed_id))):
                raise CourseworkError(f"{self._failure}, in cell {number}: {error}")
        return {
            q.name: [self._value(q.name, r) for r in requests[q.name]] for q in self._master.coded
        }

    def _value(self, name: str, request: Request) -> Outcome:
        outcome = self._evaluate(request)
        if outcome.get("value") is None:
            cause = outcome.get("error", "it has no value")
            raise CourseworkError(f"{self._failure}, in {name}'s {request.code!r}: {cause}")
        return outcome

    def shown(self, question: WrittenQuestion) -> dict[str, Outcome]:
        """The values to show beside a written answer."""
        items = question.show.items()
        return {
            k: self._value(question.name, Request("evaluate", code, [], 0)) for k, code in items
        }

    def rerun(self, question: CodeQuestion, mistake: Mistake | None) -> list[Outcome]:
        """The question's outcomes once its answer cells have run again, with this mistake."""
        sources = self._master.solution(question, mistake)
        self._ask("begin_trial", sources)
        if error := next(filter(None, map(self._error_in, sources)), None):
            outcomes = [{"error": error, "in_cell": True} for _ in question.checks]
        else:
            outcomes = [self._evaluate(request) for request in self._requests[question.name]]
        self._ask("end_trial")
        return outcomes
