"""A lecturer's private problems, checked and placed in their chapters."""

from collections.abc import Iterable, Sequence
from pathlib import Path
from string import ascii_lowercase

from book._edition import Chapter
from book._papers.paper.offers import Offer
from book._papers.paper.questions import Question
from book._papers.paper.sections import sections_of
from book._papers.private import private_problems
from book._practice import Explain, Variant
from book._practice.rendering import variant_html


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
    problems = [problem for _, problem in private_problems(files)]
    sections = {chapter: sections_of(chapter) for chapter in chapters if problems}
    offers = [
        Offer(p, next((c for c in chapters if p.section in sections[c]), None), own=True)
        for p in problems
    ]
    for offer in offers:
        _vet(offer)
    return offers
