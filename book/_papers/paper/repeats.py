"""What a student could carry from one paper to another."""

import re
from collections.abc import Iterator
from dataclasses import dataclass

from book._practice import Explain, Number, Pick, Variant

MARGIN = 1.1  # the scheme rounds each range outwards, by up to a tenth of its tolerance


@dataclass(frozen=True)
class Answers:
    """The range that each number is accepted in, and the other parts' words."""

    ranges: tuple[tuple[float, float], ...]
    words: frozenset[tuple[object, ...]]

    def meet(self, other: "Answers") -> bool:
        """Whether any one answer would earn marks in both."""
        return not self.words.isdisjoint(other.words) or any(
            low <= top and bottom <= high
            for low, high in self.ranges
            for bottom, top in other.ranges
        )


def _gist(text: str) -> str:
    """New numbers do not make the same words a new question."""
    return re.sub(r"[-−]?\d[\d.,]*", "#", text)


def _words(name: str, variant: Variant) -> Iterator[tuple[object, ...]]:
    for place, part in enumerate(variant.parts):
        if isinstance(part, Pick):
            [right] = (_gist(option.text) for option in part.options if option.correct)
            yield from [(_gist(part.prompt), right), (name, place, right)]
        elif isinstance(part, Explain):  # its argument is the same, however its details vary
            yield from [(name, place), tuple(map(_gist, part.points))]
            yield from ((_gist(part.prompt), _gist(point)) for point in part.points)


def numbers_of(variant: Variant) -> list[Number]:
    return [part for part in variant.parts if isinstance(part, Number)]


def answers_of(name: str, variant: Variant) -> Answers:
    reaches = [(number.answer, MARGIN * number.reach) for number in numbers_of(variant)]
    ranges = tuple((float(answer - reach), float(answer + reach)) for answer, reach in reaches)
    return Answers(ranges, frozenset(_words(name, variant)))


def alike(one: Variant, other: Variant) -> bool:
    """Whether one variant's numerical answers would all be right in the other."""
    first, second = numbers_of(one), numbers_of(other)
    return len(first) == len(second) and all(
        abs(a.answer - b.answer) <= max(a.reach, b.reach)
        for a, b in zip(first, second, strict=True)
    )
