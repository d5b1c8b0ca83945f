"""Counts, lists and numerals in words, for editions, quizzes and papers alike."""

import itertools
from collections.abc import Iterable, Sequence


def counted(count: int, thing: str) -> str:
    return f"{count} {thing}{'s' * (count != 1)}"


def listed(items: Sequence[str]) -> str:
    return " and ".join(filter(None, [", ".join(items[:-1]), items[-1]]))


def roman(number: int) -> str:
    """In small letters, up to 39."""
    units = "", "i", "ii", "iii", "iv", "v", "vi", "vii", "viii", "ix"
    return "x" * (number // 10) + units[number % 10]


def spans(numbers: Iterable[int], to: str = " to ") -> list[str]:
    """Rising numbers, with each run of three or more written as a range."""
    found = []
    for _, run in itertools.groupby(enumerate(numbers), lambda pair: pair[1] - pair[0]):
        words = [str(number) for _, number in run]
        found += [f"{words[0]}{to}{words[-1]}"] if len(words) > 2 else words
    return found


def chapters(numbers: Sequence[int]) -> str:
    return f"chapter{'s' * (len(numbers) > 1)} {listed(spans(numbers))}"
