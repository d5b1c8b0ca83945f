"""What a quiz or a paper can ask: the chosen chapters, with their questions and problems."""

import ast
import re
from collections.abc import Iterable, Sequence
from pathlib import Path

import nbformat

import genlib.notebook
from book._edition import Chapter
from book._practice.problems import Problem, problems_of
from book._python.cells import IN_PLACE, tags
from book._tools.runs import Run, code_cells
from genlib.notebook.questions import Question

ASKING = {name: getattr(genlib.notebook, name) for name in ("question", "right", "wrong")}


class Refused(Exception):
    """What was asked for cannot be made. The message says why, and what to do."""


def choose(wanted: Iterable[str], offered: Sequence[Chapter]) -> list[Chapter]:
    """The chapters that these names, numbers and ranges such as ``3-5`` mean, in book order."""
    chosen: set[Chapter] = set()
    for word in re.findall(r"[^,\s]+", " ".join(wanted)):
        if span := re.fullmatch(r"(\d+)(?:[-–](\d+))?", word):
            first, last = int(span[1]), int(span[2] or span[1])
            found = offered[first - 1 : last] if 1 <= first <= last <= len(offered) else []
        else:
            name = Path(word).stem.lower().replace("_", "-")
            found = [chapter for chapter in offered if chapter.name.lower() == name]
        if not found:
            listing = "".join(f"\n  {chapter.number:2} {chapter.name}" for chapter in offered)
            raise Refused(f"There is no chapter {word}. Give numbers or names from:{listing}")
        chosen.update(found)
    return [chapter for chapter in offered if chapter in chosen]


def questions_of(chapter: Path) -> list[Question]:
    """Those that can stand alone. The chapter is run only if one of them quotes a result."""
    if chapter.suffix != ".ipynb":
        return []
    found = []
    for cell in code_cells(nbformat.read(chapter, as_version=4)):
        if IN_PLACE in tags(cell) or not re.search(r"^question\(", cell.source, re.MULTILINE):
            continue
        asking = ast.unparse(ast.parse(cell.source).body[-1])
        try:
            found.append(eval(asking, dict(ASKING)))
        except NameError:
            found.append(eval(asking, Run(chapter).variables() | ASKING))
    return found


def long_problems_of(chapter: Path) -> list[Problem]:
    """Exam questions in many parts, which only papers use."""
    return problems_of(chapter, "problems/long")
