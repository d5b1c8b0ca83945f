"""A chapter's exercises: their cells in the notebook, with their scheme from ``book/exercises``."""

import re
import runpy
from collections.abc import Sequence
from dataclasses import KW_ONLY, dataclass
from pathlib import Path
from string import ascii_lowercase
from typing import Any

from book._practice.parts import Number
from book._practice.problems import companion
from book._python.cells import ANSWERS, STARTER, tags
from genlib.coursework import Check, Mistake

TASK, SOLUTION = "exercise", "solution"
HEADING = re.compile(r"#+ Exercise (\d+)\b")
FENCE = re.compile(r"```python\n(.*?)\n```", re.S)
CALL = re.compile(r"\n+check\(\d+\)\s*\Z")
NO_LINT = re.compile(r" +# noqa: .*")


class BadExercise(Exception):
    """An exercise's cells and its scheme do not fit together."""


@dataclass(frozen=True)
class Code:
    """How to check an exercise's code. The arguments are those of a ``CodeQuestion``."""

    _: KW_ONLY
    checks: Sequence[Check]
    mistakes: Sequence[Mistake] = ()
    forbid: Sequence[str] = ()


Scheme = Code | Sequence[Number]


@dataclass(frozen=True)
class Exercise:
    """``cells`` runs from the task to the solution. They are the notebook's own, not copies."""

    number: int
    cells: list[Any]
    scheme: Scheme

    def _tagged(self, tag: str) -> Any:
        found = [cell for cell in self.cells if tag in tags(cell)]
        if len(found) != 1:
            raise BadExercise(f"Exercise {self.number} needs one cell that is tagged {tag!r}.")
        return found[0]

    @property
    def starter_id(self) -> str:
        return str(self._tagged(STARTER)["id"])

    @property
    def starter(self) -> str:
        """The code to begin from, without the call that checks it in Jupyter."""
        return NO_LINT.sub("", CALL.sub("", "".join(self._tagged(STARTER)["source"])))

    @property
    def solution(self) -> str:
        """The first block of Python after the word Solution."""
        text = "".join(self._tagged(SOLUTION)["source"]).partition("<summary>Solution<")[2]
        if not (found := FENCE.search(text)):
            raise BadExercise(f"Exercise {self.number} has checks, but its solution has no code.")
        return found[1]

    def with_mistake(self, mistake: Mistake) -> str:
        if (count := self.solution.count(mistake.replace)) != 1:
            raise BadExercise(
                f"Exercise {self.number} has a mistake that replaces {mistake.replace!r}. That "
                f"text must occur once in its solution, but occurs {count} times."
            )
        return self.solution.replace(mistake.replace, mistake.by)

    @property
    def numbers(self) -> dict[str, Number]:
        """The numbers that it asks for, by names such as "1a"."""
        asked = () if isinstance(self.scheme, Code) else self.scheme
        return {f"{self.number}{x}": each for x, each in zip(ascii_lowercase, asked, strict=False)}


def exercises_of(notebook: Any, path: Path) -> list[Exercise]:
    """The exercises that have their solution in a cell of its own, as any with a scheme must."""
    file = companion(path, "exercises")
    schemes = dict(runpy.run_path(str(file))["EXERCISES"]) if file.exists() else {}
    cells, found, start = notebook["cells"], [], None
    for at, cell in enumerate(cells):
        if TASK in tags(cell):
            start = at
        elif SOLUTION in tags(cell):
            heading = start is not None and HEADING.match("".join(cells[start]["source"]))
            if not heading:
                raise BadExercise("A solution must follow a task that begins '### Exercise N'.")
            number = int(heading[1])
            own = cells[start : at + 1]
            if not all(tags(each) & {STARTER, ANSWERS} for each in own[1:-1]):
                raise BadExercise(f"In exercise {number}, move all but the starter above the task.")
            found.append(Exercise(number, own, schemes.pop(number, ())))
            start = None
    if schemes:
        raise BadExercise(
            f"exercises/{file.name} has a scheme for exercise {min(schemes)}, but the chapter has "
            "no such task followed by a cell that is tagged 'solution'."
        )
    return found
