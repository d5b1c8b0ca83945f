"""Reading a lecturer's private problems."""

import ast
from collections import Counter
from collections.abc import Iterable, Sequence
from pathlib import Path
from string import ascii_lowercase

from book._edition import Chapter
from book._papers.bank import Refused
from book._papers.paper.faults import blaming
from book._papers.paper.offers import Offer
from book._papers.paper.questions import Question
from book._papers.paper.sections import sections_of
from book._practice import Explain, Variant
from book._practice.problems import Problem, problems_in
from book._practice.rendering import variant_html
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


def _vet(offer: Offer) -> None:
    """Catch the slips that would otherwise print as a wrong paper."""
    name = offer.problem.name
    with offer.blamed():
        try:
            variant = offer.problem.draw(0)
        except AttributeError as error:
            if error.name not in ("parts", "is_clear"):
                raise
            variant = Variant("", [])
        if not 1 <= len(variant.parts) <= len(ascii_lowercase):
            raise ValueError(f"{name} must return Variant(setting, [parts]), with 1 to 26 parts.")
        for part in variant.parts:
            if isinstance(part, Explain) and isinstance(part.points, str):
                raise ValueError(f"In {name}, Explain needs a list of points, one for each mark.")
            if part.marks < 1 or part.marks % 1:
                raise ValueError(f"Each part of {name} needs a whole number of marks, 1 or more.")
        if any(Question(offer, n).digest != Question(offer, n).digest for n in range(8)):
            raise ValueError(f"{name} must draw from rng alone, or it cannot be made again.")
        if "<img " in variant_html(variant):
            raise ValueError(f"{name} links to an image. Draw it with Picture(alt, draw).")


def own_offers(files: Iterable[Path], chapters: Sequence[Chapter]) -> list[Offer]:
    """Each belongs to the first of these chapters that has its section, if any does."""
    problems = [p for file in dict.fromkeys(f.resolve() for f in files) for p in _read(file)]
    for name, count in Counter(problem.name for problem in problems).items():
        if count > 1:
            raise Refused(f"{count} of your problems are called {name}. Give each its own name.")
    sections = {chapter: sections_of(chapter) for chapter in chapters if problems}
    offers = [
        Offer(p, next((c for c in chapters if p.section in sections[c]), None), own=True)
        for p in problems
    ]
    for offer in offers:
        _vet(offer)
    return offers
