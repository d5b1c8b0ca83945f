"""Rates, such as 14 out of 17, and how far to trust them."""

import math
from statistics import NormalDist
from typing import NamedTuple, Self

from genlib._checks.settings import as_level, as_tally
from genlib._display import format_cell

__all__ = ["Interval", "Rate", "wilson_interval"]


class Interval(NamedTuple):
    r"""A confidence interval, :math:`[\text{low}, \text{high}]`. It unpacks as a pair.

    >>> low, high = wilson_interval(0, 10)
    >>> low, round(high, 2)
    (0.0, 0.28)
    """

    low: float
    high: float

    def __repr__(self) -> str:
        return f"({format_cell(self.low)}, {format_cell(self.high)})"


class Rate(float):
    """A float, :math:`k / n`, that remembers its ``count`` and ``total``. 0 out of 0 is NaN.

    >>> rate = Rate(14, 16)
    >>> rate, rate.count, rate.total
    (0.875, 14, 16)
    """

    count: int
    total: int

    def __new__(cls, count: int, total: int) -> Self:
        count, total = as_tally(count, "count"), as_tally(total, "total")
        if count > total:
            raise ValueError(f"count is {count} but total is only {total}. Are they swapped?")
        rate = super().__new__(cls, count / total if total else math.nan)
        rate.count, rate.total = count, total
        return rate

    def __reduce__(self) -> tuple[type[Self], tuple[int, int]]:  # for copy and pickle
        return type(self), (self.count, self.total)

    def interval(self, *, level: float = 0.95) -> Interval:
        """The :func:`wilson_interval` of :math:`k` out of :math:`n`.

        >>> Rate(14, 17).interval()
        (0.5897, 0.9381)
        """
        return wilson_interval(self.count, self.total, level=level)


def wilson_interval(count: int, total: int, *, level: float = 0.95) -> Interval:
    r"""The true rates that could plausibly give ``count`` out of ``total`` independent examples.

    They are those within :math:`z` of their own standard errors of :math:`\hat p = k / n`:

    .. math::
        \frac{\hat p + z^2 / 2n \pm z \sqrt{\hat p (1 - \hat p) / n + z^2 / 4n^2}}{1 + z^2 / n}

    where :math:`z = 1.96` at the 95% level. Wilson's interval stays within :math:`[0, 1]`, and
    still has a width when the rate is 0 or 1. With no examples, both ends are NaN.

    >>> wilson_interval(90, 100)
    (0.8256, 0.9448)
    """
    rate = Rate(count, total)
    p, n = float(rate), rate.total
    z = -NormalDist().inv_cdf((1 - as_level(level)) / 2)
    if n == 0:
        return Interval(math.nan, math.nan)
    centre = (p + z**2 / (2 * n)) / (1 + z**2 / n)
    margin = z * math.sqrt(p * (1 - p) / n + (z / (2 * n)) ** 2) / (1 + z**2 / n)
    return Interval(0.0 if p == 0 else centre - margin, 1.0 if p == 1 else centre + margin)
