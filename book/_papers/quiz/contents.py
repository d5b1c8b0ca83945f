"""What a quiz holds, whichever system it is written for."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from book._edition import Chapter
from book._papers.bank import questions_of
from book._papers.faults import blaming
from book._papers.private import private_problems
from book._papers.quiz.drawing import variants_of
from book._papers.quiz.pictures import Png, png
from book._practice.parts import Explain
from book._practice.problems import Variant, companion, problems_in
from genlib.notebook.questions import Question


@dataclass(frozen=True)
class Fixed:
    """A question that every student gets. A correction to its words leaves its ``key`` alone."""

    key: str
    title: str
    question: Question


@dataclass(frozen=True)
class Pool:
    """A problem's variants, each with its picture if it has one. A student gets one of them."""

    key: str
    title: str
    variants: list[tuple[Variant, Png | None]]

    @property
    def markable(self) -> dict[int, int]:
        """The marks of each part that a machine can mark, by the part's place."""
        parts = [part for variant, _ in self.variants[:1] for part in variant.parts]
        return {at: part.marks for at, part in enumerate(parts) if not isinstance(part, Explain)}

    def titles(self) -> list[str]:
        return [f"{self.title}, variant {n:03}" for n in range(1, len(self.variants) + 1)]


@dataclass(frozen=True)
class Quiz:
    title: str
    seed: str
    questions: list[Fixed]
    pools: list[Pool]


def fixed_of(chapters: Sequence[Chapter]) -> list[Fixed]:
    return [
        Fixed(f"{chapter.name}/{n}", f"Chapter {chapter.number}, question {n}", question)
        for chapter in chapters
        for n, question in enumerate(questions_of(chapter.path), 1)
    ]


def pools_of(chapters: Sequence[Chapter], own: Sequence[Path], count: int, seed: str) -> list[Pool]:
    """A lecturer's own problems come last. They are read first, to find a mistake at once."""
    private, public = private_problems(own), []
    for chapter in chapters:
        if (file := companion(chapter.path, "problems")).exists():
            with blaming(file):
                public += [(chapter, file, problem) for problem in problems_in(file)]
    pools = []
    for n, (home, file, problem) in enumerate([*public, *((None, *p) for p in private)], 1):
        with blaming(file):
            variants = variants_of(problem, count, seed, on_revise=home is not None)
            drawn = [(each, png(each.picture) if each.picture else None) for each in variants]
        key = f"{home.name if home else ''}/{problem.name}"
        pools.append(Pool(key, f"Problem {n:02}: {problem.title}", drawn))
    return pools
