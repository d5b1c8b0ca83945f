"""A problem is a function of a random generator. Each call gives a variant, which stands alone."""

import dataclasses
import runpy
import zlib
from collections.abc import Callable, Sequence
from dataclasses import KW_ONLY, dataclass
from pathlib import Path
from typing import Any, Literal

import numpy as np
from numpy.random import Generator

from book._practice.parts import Part, Pick

Kind = Literal["compute", "read a figure", "diagnose", "choose and justify"]
MOST_DRAWS = 500


@dataclass(frozen=True)
class Picture:
    """One panel. ``alt`` must give a reader who cannot see it enough to answer."""

    alt: str
    draw: Callable[[Any], object]
    size: tuple[float, float] = (4.4, 2.9)


@dataclass(frozen=True)
class Variant:
    """What the student is told, and what they are then asked."""

    setting: str
    parts: Sequence[Part]
    _: KW_ONLY
    picture: Picture | None = None

    @property
    def marks(self) -> int:
        return sum(part.marks for part in self.parts)


class Unsuitable(Exception):
    """These numbers make a poor problem."""


def require(condition: object) -> None:
    """Draw again unless this holds."""
    if not condition:
        raise Unsuitable


@dataclass(frozen=True)
class Problem:
    name: str
    title: str
    kind: Kind
    section: str
    make: Callable[[Generator], Variant]

    def draw(self, seed: int) -> Variant:
        """A variant in which no known mistake can pass for the answer, or for another."""
        rng = np.random.default_rng([seed, zlib.crc32(self.name.encode())])
        for _ in range(MOST_DRAWS):
            try:
                variant = self.make(rng)
            except Unsuitable:
                continue
            if all(part.is_clear for part in variant.parts):
                return dataclasses.replace(variant, parts=[_mixed(p, rng) for p in variant.parts])
        raise ValueError(
            f"{self.name} gave no usable variant in {MOST_DRAWS} draws. Is a requirement too "
            "strict, or do two of a part's answer and mistakes always agree?"
        )


def _mixed(part: Part, rng: Generator) -> Part:
    if not isinstance(part, Pick):
        return part
    order = rng.permutation(len(part.options))
    return dataclasses.replace(part, options=[part.options[i] for i in order])


def problem(
    title: str, *, kind: Kind, section: str
) -> Callable[[Callable[[Generator], Variant]], Problem]:
    """Make a function into a problem. ``section`` is the anchor of the section that teaches it.

    Readers' records hold the function's name, so a released one must not change.
    """
    return lambda make: Problem(make.__name__, title, kind, section, make)


def companion(chapter: Path, folder: str) -> Path:
    """The file of a chapter's problems or exercises. It need not exist."""
    return chapter.parents[1] / folder / f"{chapter.stem.replace('-', '_')}.py"


def problems_in(file: Path) -> list[Problem]:
    return [thing for thing in runpy.run_path(str(file)).values() if isinstance(thing, Problem)]


def problems_of(chapter: Path, folder: str = "problems") -> list[Problem]:
    file = companion(chapter, folder)
    return problems_in(file) if file.exists() else []
