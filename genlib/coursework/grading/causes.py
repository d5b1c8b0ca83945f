"""Why a question lost marks, where that is more than a wrong value."""

import ast
import builtins
import functools
import re
from collections.abc import Iterator
from typing import NamedTuple

from genlib.coursework.checks import bans, flow
from genlib.coursework.checks.evaluating import names_in
from genlib.coursework.checks.values import Outcome
from genlib.coursework.notebooks import Cell, statements
from genlib.coursework.running.runner import Fault, Run
from genlib.coursework.setting.master import Master
from genlib.coursework.setting.scheme import CodeQuestion

# Errors that say more about the machine or the notebook's form than about the student.
_CIRCUMSTANCES = {
    r"(Syntax|Indentation|Tab)Error": "has a syntax error",
    r"ModuleNotFoundError|ImportError": "needs a package that the marking machine lacks",
    r"FileNotFoundError": "needs a file that was not handed in",
    r"URLError|gaierror|Connection\w*Error": "needs the network",
    r"_?\w*MemoryError": "ran out of memory",
    r"StdinNotImplementedError": "waits for something to be typed",
    r"OSError|PermissionError|BlockingIOError": "was refused by the marking machine",
    r"UsageError": "has a magic that could not be run",
    r"a (time-out|crash|reply)": "did not finish",
}


class Cause(NamedTuple):
    """A sentence for the student. A person should look if ``flagged``; ``retry`` if it may pass."""

    text: str
    flagged: bool = False
    retry: bool = False


class Inquiry:
    """A notebook and its run, asked about one question after another."""

    def __init__(self, master: Master, cells: list[Cell], run: Run) -> None:
        self._master, self._cells, self._faults = master, cells, run.faults

    @functools.cached_property
    def _code(self) -> dict[int, list[ast.stmt]]:
        numbered = enumerate(self._cells, 1)
        return {n: statements(cell.source) for n, cell in numbered if cell.kind == "code"}

    @functools.cached_property
    def _body(self) -> list[ast.stmt]:
        return [node for nodes in self._code.values() for node in nodes]

    @functools.cached_property
    def _set_in(self) -> dict[str, int]:
        """The first cell that gives each name a value."""
        backwards = reversed(self._code.items())
        return {name: n for n, nodes in backwards for node in nodes for name in flow.binds(node)}

    def names_behind(self, question: CodeQuestion) -> set[str]:
        """Every name that the question's checks depend on in this notebook."""
        read = {name for check in question.checks for name in names_in(check.code)}
        return flow.origin(self._body, read).names

    def causes(self, question: CodeQuestion, lost: list[Outcome]) -> list[Cause]:
        """The causes of these outcomes, which are those of the checks that failed."""
        names, answers = self.names_behind(question), self._master.answers(question)
        unset = names - self._set_in.keys() - vars(builtins).keys()
        gaps = answers if all("blank" in outcome for outcome in lost) else set()
        found = [
            *self._not_code(unset | gaps),
            *self._failed_cells(names, unset),
            *_in_checks(lost),
        ]
        if not found:
            found = [*self._missing(answers, lost), *self._reused(answers)]
        return list(dict.fromkeys(found))[:5]

    def _not_code(self, unset: set[str]) -> Iterator[Cause]:
        prose = (cell.source for cell in self._master.cells if cell.kind != "code")
        handed_out = {line for source in prose for line in source.split("\n")}
        for number, cell in enumerate(self._cells, 1):
            own = "\n".join(line for line in cell.source.split("\n") if line not in handed_out)
            if cell.kind != "code" and (names := _seems_to_set(own, unset)):
                kind = "Markdown" if cell.kind == "markdown" else "raw text"
                text = f"Cell {number} sets {listed(names)}, but it is {kind}, so it was not run."
                yield Cause(text, flagged=True)

    def _failed_cells(self, names: set[str], unset: set[str]) -> Iterator[Cause]:
        for fault in self._faults:
            if self._code.get(fault.cell):
                bears = (names | ({"*"} if unset else set())) & set(fault.sets)
            else:
                bears = _seems_to_set(self._cells[fault.cell - 1].source, names)
            if bears:
                where = f"Cell {fault.cell}"
                yield _circumstance(where, fault.error) or self._other_error(fault)

    def _other_error(self, fault: Fault) -> Cause:
        if fault.error == "NotImplementedError":
            return Cause(f"Cell {fault.cell} uses an answer that has not been filled in.")
        name = re.match(r"NameError: name '(\w+)'", fault.error)
        if name and (later := self._set_in.get(name[1], 0)) > fault.cell:
            text = f"Cell {fault.cell} uses `{name[1]}`, which is not set until cell {later}."
            return Cause(f"{text} Marking runs the cells from top to bottom.", flagged=True)
        error = fault.error.rstrip(".")
        return Cause(f"Cell {fault.cell}, which this answer needs, failed with {error}.")

    def _missing(self, answers: set[str], lost: list[Outcome]) -> Iterator[Cause]:
        gone = {name for name in answers if any(f"`{name}`" in o.get("blank", "") for o in lost)}
        if gone:
            text = f"The notebook does not define {listed(gone)}. Was it deleted or renamed?"
            yield Cause(text, flagged=True)

    def _reused(self, answers: set[str]) -> Iterator[Cause]:
        for number, nodes in self._code.items():
            loops = [node.target for node in nodes if isinstance(node, ast.For)]
            for name in sorted(answers & set[str]().union(*map(flow.binds, loops))):
                if self._set_in[name] < number:
                    text = f"Cell {number} uses `{name}` as a loop variable, and so replaces it."
                    yield Cause(text, flagged=True)


def _in_checks(lost: list[Outcome]) -> Iterator[Cause]:
    for outcome in lost:
        if "forbidden" in outcome:
            yield Cause(bans.broken(outcome["forbidden"]))
        elif cause := _circumstance("Your answer", str(outcome.get("error"))):
            yield cause


def _circumstance(subject: str, error: str) -> Cause | None:
    for pattern, what in _CIRCUMSTANCES.items():
        if re.match(pattern, error):
            mendable = error.startswith("ModuleNotFoundError")
            return Cause(f"{subject} {what}: {error.rstrip('.')}.", flagged=True, retry=mendable)
    return None


def _seems_to_set(text: str, names: set[str]) -> set[str]:
    """The names that some text would set if it were sound code."""
    found = re.findall(
        r"(?m)^[ \t]*(?:(?:async +)?def +(\w+)|class +(\w+)|(\w[\w, ]{0,200})=(?!=)|"
        r"(?:from +[\w.]+ +)?import +(.+))",
        text,
    )
    return names & set(re.findall(r"\w+", " ".join(map(" ".join, found))))


def listed(names: set[str] | list[str]) -> str:
    """Some names as code, in a sentence."""
    *most, last = [f"`{name}`" for name in sorted(names)]
    return f"{', '.join(most)} and {last}" if most else last
