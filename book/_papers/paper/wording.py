"""Numbers, times and lists, as a paper prints them."""

import itertools
import math
from collections.abc import Iterable, Sequence

from book._practice import Number


def counted(count: int, thing: str) -> str:
    return f"{count} {thing}{'s' * (count != 1)}"


def duration(minutes: int) -> str:
    parts = zip(divmod(minutes, 60), ("hour", "minute"), strict=True)
    return " ".join(counted(count, unit) for count, unit in parts if count)


def roman(number: int) -> str:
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
    *others, last = spans(numbers)
    listed = f"{', '.join(others)} and {last}" if others else last
    return f"chapter{'s' * (len(numbers) > 1)} {listed}"


def _places(number: Number) -> int:
    """Decimal places enough to show a tenth of the tolerance."""
    return max(0, math.ceil(1 - math.log10(number.within) - 1e-9)) if number.within else 10


def shown(value: float, number: Number) -> str:
    """An answer to this part, or a mistake's."""
    places = _places(number)
    text = f"{round(float(value), places) + 0:,.{places}f}"
    return (text.rstrip("0").rstrip(".") if places else text).replace("-", "−")


def accepted(number: Number) -> str:
    """The range that earns the marks, rounded outwards."""
    if not number.within:
        return "exactly"
    scale = 10 ** _places(number)
    low = math.floor(round((number.answer - number.within) * scale, 6)) / scale
    high = math.ceil(round((number.answer + number.within) * scale, 6)) / scale
    return f"accept {shown(low, number)} to {shown(high, number)}"
