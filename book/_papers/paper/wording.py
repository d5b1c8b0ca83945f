"""Numbers and times, as a paper prints them."""

import math

from book._practice import Number
from book._tools.phrases import counted


def duration(minutes: int) -> str:
    parts = zip(divmod(minutes, 60), ("hour", "minute"), strict=True)
    return " ".join(counted(count, unit) for count, unit in parts if count)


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
