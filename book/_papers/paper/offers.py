"""The problems that a paper may ask, and finding one by its name."""

import difflib
import itertools
import re
from collections.abc import Iterable, Sequence
from contextlib import AbstractContextManager
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

from book._edition import Chapter
from book._ext.variants import COUNT
from book._papers.bank import Refused, long_problems_of
from book._papers.faults import blaming
from book._papers.paper.repeats import answers_of
from book._practice import Variant
from book._practice.problems import Problem, companion, problems_of

LONG = 12  # marks


@dataclass(frozen=True, eq=False)
class Offer:
    """A problem. One of the lecturer's ``own`` need belong to no chapter."""

    problem: Problem
    chapter: Chapter | None
    own: bool = False

    @cached_property
    def name(self) -> str:
        return f"{'own' if self.own or not self.chapter else self.chapter.name}/{self.problem.name}"

    def blamed(self) -> AbstractContextManager[None]:
        code = self.problem.make.__code__
        return blaming(Path(code.co_filename), code.co_firstlineno)

    def draw(self, seed: int) -> Variant:
        with self.blamed():
            variant = self.problem.draw(seed)
            if variant.marks != self.marks:
                raise ValueError(f"{self.problem.name} needs the same marks in every variant.")
        return variant

    @cached_property
    def marks(self) -> int:
        with self.blamed():
            return int(self.problem.draw(0).marks)

    @property
    def is_long(self) -> bool:
        return self.marks >= LONG

    @cached_property
    def samples(self) -> list[Variant]:
        """For a short problem of the book's, these are the variants on Revise."""
        return [self.draw(seed) for seed in range(COUNT)]

    @cached_property
    def twice(self) -> bool:
        """Whether it can be on both an exam and its resit: so no part of it is fixed."""
        answers = [answers_of(self.name, variant) for variant in self.samples]
        return not all(a.meet(b) for a, b in itertools.combinations(answers, 2))


def offers_of(chapters: Iterable[Chapter]) -> list[Offer]:
    found = []
    for chapter in chapters:
        for folder, problems in ("problems", problems_of), ("problems/long", long_problems_of):
            with blaming(companion(chapter.path, folder)):
                found += [Offer(problem, chapter) for problem in problems(chapter.path)]
    return found


def _plain(name: str) -> str:
    return name.lower().replace("-", "_")


def named(wanted: Iterable[str], offers: Sequence[Offer]) -> list[Offer]:
    """The problems with these names. A name needs its ``chapter/`` only if two share it."""
    found = []
    for word in re.findall(r"[^,\s]+", " ".join(wanted)):
        fits = [o for o in offers if _plain(word) in (_plain(o.name), _plain(o.problem.name))]
        if len(fits) > 1:
            raise Refused(f"Say which {word} you mean: {' or '.join(o.name for o in fits)}.")
        if not fits:
            near = difflib.get_close_matches(_plain(word), [o.problem.name for o in offers], 1)
            guess = f" Did you mean {near[0]}?" if near else ""
            raise Refused(f"These chapters have no problem {word}.{guess} --list shows them all.")
        found += fits
    return list(dict.fromkeys(found))
