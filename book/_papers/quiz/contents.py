"""What a quiz holds, whichever system it is written for."""

import traceback
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

from book._edition import Chapter
from book._papers.bank import Refused, questions_of
from book._papers.quiz.drawing import variants_of
from book._papers.quiz.pictures import Png, png
from book._practice.parts import Explain
from book._practice.problems import Problem, Variant, companion, problems_in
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
    private, public = _own_problems(own), []
    for chapter in chapters:
        if (file := companion(chapter.path, "problems")).exists():
            with _blaming(file):
                public += [(chapter, file, problem) for problem in problems_in(file)]
    pools = []
    for n, (home, file, problem) in enumerate([*public, *((None, *p) for p in private)], 1):
        with _blaming(file):
            variants = variants_of(problem, count, seed, on_revise=home is not None)
            drawn = [(each, png(each.picture) if each.picture else None) for each in variants]
        key = f"{home.name if home else ''}/{problem.name}"
        pools.append(Pool(key, f"Problem {n:02}: {problem.title}", drawn))
    return pools


def _own_problems(files: Sequence[Path]) -> list[tuple[Path, Problem]]:
    found: dict[str, tuple[Path, Problem]] = {}
    for file in dict.fromkeys(file.resolve() for file in files):
        if not file.is_file():
            raise Refused(f"There is no file {file}.")
        with _blaming(file):
            problems = problems_in(file)
        if not problems:
            raise Refused(f"{file} holds no problem. Mark each function with @problem.")
        for problem in problems:
            first, _ = found.setdefault(problem.name, (file, problem))
            if first != file:
                raise Refused(f"{first} and {file} both hold {problem.name}. Rename one.")
    return list(found.values())


@contextmanager
def _blaming(file: Path) -> Iterator[None]:
    """Report a mistake in a file of problems by its line, with no traceback."""
    try:
        yield
    except Refused:
        raise
    except Exception as error:
        frames = traceback.extract_tb(error.__traceback__)
        lines = [f", line {frame.lineno}" for frame in frames if frame.filename == str(file)]
        raise Refused(f"{file}{''.join(lines[-1:])}: {type(error).__name__}: {error}") from error
