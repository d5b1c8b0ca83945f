"""The parts of a problem: a number to type, an option to pick, or a few sentences to write.

All text is Markdown, with maths between dollar signs.
"""

import itertools
import math
from collections.abc import Sequence
from dataclasses import KW_ONLY, dataclass

from genlib.notebook.questions import Option, question

SLACK = 1e-9  # so that an answer on the very edge of its tolerance is not lost to rounding


@dataclass(frozen=True)
class Number:
    """A number, which is right if it is no further than ``within`` from ``answer``.

    ``mistakes`` pairs each number that a known mistake gives with its reason. A ``share``, such
    as a rate or a probability, is held as a fraction, and may be typed as a percentage.
    """

    prompt: str
    answer: float
    _: KW_ONLY
    within: float = 0
    share: bool = False
    mistakes: Sequence[tuple[float, str]] = ()
    working: str = ""
    marks: int = 1

    def __post_init__(self) -> None:
        if not all(map(math.isfinite, self.values)) or not self.within >= 0:
            raise ValueError(f"{self.prompt!r} needs finite numbers, and within >= 0.")

    @property
    def values(self) -> list[float]:
        """The answer, and then each mistake's."""
        return [float(self.answer), *(float(value) for value, _ in self.mistakes)]

    @property
    def reach(self) -> float:
        return self.within + SLACK * max(1, abs(self.answer))

    @property
    def is_clear(self) -> bool:
        """Whether no number could be taken for two of the answer and its mistakes."""
        pairs = itertools.pairwise(sorted(self.values))
        return all(high - low > 2 * self.reach for low, high in pairs)


@dataclass(frozen=True)
class Pick:
    """One right option among wrong ones, each with its reason. A problem shuffles them."""

    prompt: str
    options: Sequence[Option]
    _: KW_ONLY
    marks: int = 1

    def __post_init__(self) -> None:
        question(self.prompt, *self.options)  # which refuses options that make no question

    @property
    def is_clear(self) -> bool:
        return len({option.text for option in self.options}) == len(self.options)


@dataclass(frozen=True)
class Explain:
    """A written answer, which earns a mark for making each of the ``points``."""

    prompt: str
    points: Sequence[str]

    is_clear = True

    @property
    def marks(self) -> int:
        return len(self.points)


Part = Number | Pick | Explain
