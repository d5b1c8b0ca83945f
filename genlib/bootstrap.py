"""How much a test set's verdict would change with another test set."""

from collections.abc import Callable, Iterator
from typing import Any

import numpy as np

from genlib._checks.losses import as_statistic, as_units, defined
from genlib._checks.settings import as_level, as_rng
from genlib._types import ArrayLike, Indices, Seed
from genlib.metrics import Interval

__all__ = ["bootstrap_interval"]


def resamples(unit: Indices, n_resamples: int, rng: np.random.Generator) -> Iterator[Indices]:
    """Draw as many units as there are, with replacement. Row n comes whenever unit[n] does."""
    rows, n_units = np.arange(len(unit)), int(unit.max()) + 1
    for _ in range(n_resamples):
        times_drawn = np.bincount(rng.integers(n_units, size=n_units), minlength=n_units)
        yield np.repeat(rows, times_drawn[unit])


def bootstrap_interval(
    metric: Callable[[Any, Any], float],
    y_true: ArrayLike,
    y_pred: ArrayLike,
    *,
    versus: ArrayLike | None = None,
    groups: ArrayLike | None = None,
    level: float = 0.95,
    n_resamples: int = 1000,
    rng: Seed = None,
) -> Interval:
    r"""A confidence interval for any ``metric(y_true, y_pred)`` on a test set.

    The rows are redrawn with replacement, and the interval is the middle ``level`` of the results:

    .. math:: \big[m^*_{(1 - \text{level}) / 2},\ m^*_{(1 + \text{level}) / 2}\big]

    Give a second model's predictions as ``versus`` for the difference, the first's metric less the
    second's, with both judged on the same resamples. Give ``groups`` to redraw whole groups.

    It covers the luck of the test set, and not that of the training set. It runs narrow when rows
    or groups are few, and has no width if no prediction is wrong: see `wilson_interval`. Resamples
    on which the metric is NaN are left out, with a warning.

    >>> from genlib import error_rate
    >>> y, guess = [1] * 100, [1] * 80 + [0] * 20
    >>> [round(end, 1) for end in bootstrap_interval(error_rate, y, guess, rng=0)]
    [0.1, 0.3]
    """
    statistic = as_statistic(metric, y_true, y_pred, versus)
    unit, tail = as_units(y_true, groups, n_resamples), (1 - as_level(level)) / 2
    results = defined(statistic(rows) for rows in resamples(unit, n_resamples, as_rng(rng)))
    return Interval(*np.quantile(results, [tail, 1 - tail], method="nearest").tolist())
