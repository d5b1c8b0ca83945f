"""Reading a lecturer's files of private problems."""

import ast
from collections.abc import Iterable
from pathlib import Path

from book._papers.bank import Refused
from book._papers.faults import blaming
from book._practice.problems import Problem, problems_in
from book._tools.inputs import ROOT


def _require_distinct(file: Path) -> None:
    """A problem that is copied, and not renamed, would silently hide the first."""
    seen = set()
    for node in ast.parse(file.read_bytes(), str(file)).body:
        if isinstance(node, ast.FunctionDef) and node.decorator_list:
            if node.name in seen:
                raise Refused(f"{file}, line {node.lineno}: {node.name} is defined twice.")
            seen.add(node.name)


def _read(file: Path) -> list[Problem]:
    if not file.is_file():
        raise Refused(f"{file} is not a file. --problems takes a Python file of problems.")
    if file.is_relative_to(ROOT / "book/problems"):
        raise Refused(f"{file} is published with the book. Keep private problems outside it.")
    with blaming(file):
        _require_distinct(file)
        found = list(dict.fromkeys(problems_in(file)))
        written = {problem: Path(problem.make.__code__.co_filename) for problem in found}
    # One that was imported from the book is no more private for that.
    found = [p for p in found if not written[p].is_relative_to(ROOT / "book/problems")]
    if not found:
        raise Refused(
            f"{file} has no problems. Each is a function under @problem(...), as "
            "book/guide/papers.md shows."
        )
    return found


def private_problems(files: Iterable[Path]) -> list[tuple[Path, Problem]]:
    """Each problem with its file. A file that is given twice is read once."""
    found: dict[str, tuple[Path, Problem]] = {}
    for file in dict.fromkeys(file.expanduser().resolve() for file in files):
        for problem in _read(file):
            first, _ = found.setdefault(problem.name, (file, problem))
            if first != file:
                raise Refused(f"{first} and {file} both hold {problem.name}. Rename one.")
    return list(found.values())
