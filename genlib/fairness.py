"""A classifier's rates in each group of people, the gaps between them, and their uncertainty."""

import math
from collections import Counter
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from typing import Any, TypeVar

import numpy as np

from genlib._checks import limits
from genlib._checks.labels import as_members
from genlib._checks.metrics import mark_positives
from genlib._checks.settings import as_count, as_level, as_rng
from genlib._display import Rows, Tabular
from genlib._types import ArrayLike, Floats, Seed
from genlib.metrics import BinaryCounts, Interval, Rate

__all__ = ["GroupCounts", "GroupIntervals", "counts_by_group"]

_Value = TypeVar("_Value")
_EXAMPLE = BinaryCounts(tp=1, fp=1, fn=1, tn=1)
_RATES = [name for name in vars(BinaryCounts) if isinstance(getattr(_EXAMPLE, name), Rate)]


@dataclass(frozen=True, repr=False, eq=False)
class _ByGroup(Tabular, Mapping[Any, _Value]):
    """A read-only mapping from groups to results."""

    _values: Mapping[Any, _Value]

    def __getitem__(self, group: Any) -> _Value:
        if group not in self._values:
            raise KeyError(f"There is no group {group!r}. The groups include {list(self)[:10]}.")
        return self._values[group]

    def __iter__(self) -> Iterator[Any]:
        return iter(self._values)

    def __len__(self) -> int:
        return len(self._values)


@dataclass(frozen=True, repr=False, eq=False)
class GroupIntervals(_ByGroup[Interval]):
    """A mapping from each group :math:`a` to an :class:`Interval` for its rate :math:`r_a`.

    >>> GroupCounts({"a": BinaryCounts(tp=14, fp=2, fn=3, tn=11)}).intervals("recall")["a"]
    (0.5897, 0.9381)
    """

    _name: str
    _rates: Mapping[Any, Rate]

    def _rows(self) -> Rows:
        yield "group", "count", "out of", self._name.replace("_", " "), "low", "high"
        for group, rate in self._rates.items():
            yield _title(group), rate.count, rate.total, rate, *self[group]


class GroupCounts(_ByGroup[BinaryCounts]):
    """A mapping from each group :math:`a` to its :class:`BinaryCounts`.

    Methods take a rate by its name in :class:`BinaryCounts`, such as ``"false_positive_rate"``.

    >>> groups = GroupCounts({
    ...     "a": BinaryCounts(tp=40, fp=10, fn=10, tn=40),
    ...     "b": BinaryCounts(tp=10, fp=10, fn=10, tn=70),
    ... })
    >>> groups
    group    n  prevalence  selection rate  recall  false positive rate  precision
        a  100         0.5             0.5     0.8                  0.2        0.8
        b  100         0.2             0.2     0.5                0.125        0.5
    >>> groups["b"].recall, round(groups.equalised_odds_gap, 3)
    (0.5, 0.3)
    """

    def __init__(self, counts: Mapping[Any, BinaryCounts]) -> None:
        if not isinstance(counts, Mapping) or set(map(type, counts.values())) != {BinaryCounts}:
            raise ValueError("Map each group to its BinaryCounts, or use counts_by_group.")
        super().__init__(dict(counts))

    def rates(self, rate: str) -> dict[Any, Rate]:
        """One rate, :math:`r_a`, in each group."""
        if rate not in _RATES:
            raise ValueError(f"There is no rate {rate!r}. Choose from {', '.join(_RATES)}.")
        return {group: getattr(counts, rate) for group, counts in self.items()}

    def gap(self, rate: str) -> float:
        r"""The widest difference between groups, :math:`\max_a r_a - \min_a r_a`.

        It is NaN if any group's rate is undefined, or if there is only one group.
        """
        rates = list(self.rates(rate).values())
        return float(np.ptp(rates)) if len(rates) > 1 else math.nan

    @property
    def demographic_parity_gap(self) -> float:
        r"""The gap in selection rate, :math:`P(\hat y = + \mid a)`."""
        return self.gap("selection_rate")

    @property
    def equalised_odds_gap(self) -> float:
        r"""The larger gap in :math:`P(\hat y = + \mid y, a)`: recall, or false positive rate."""
        return float(np.maximum(self.gap("recall"), self.gap("false_positive_rate")))

    @property
    def predictive_parity_gap(self) -> float:
        r"""The gap in precision, :math:`P(y = + \mid \hat y = +, a)`."""
        return self.gap("precision")

    def intervals(self, rate: str, *, level: float = 0.95) -> GroupIntervals:
        """The :func:`wilson_interval` of :math:`r_a` in each group.

        >>> counts_by_group([1, 1, 1, 1], [1, 0, 1, 1], ["a", "a", "b", "b"]).intervals("recall")
        group  count  out of  recall      low    high
            a      1       2     0.5  0.09453  0.9055
            b      2       2       1   0.3424       1
        """
        rates = self.rates(rate)
        return GroupIntervals({g: r.interval(level=level) for g, r in rates.items()}, rate, rates)

    def bootstrap_intervals(
        self, rate: str, *, level: float = 0.95, n_resamples: int = 1000, rng: Seed = None
    ) -> GroupIntervals:
        r"""The middle ``level`` of each group's resampled rates, :math:`r^*_a`.

        Redrawing, with replacement, the :math:`n` examples behind a rate of :math:`k / n` gives a
        binomial count, so no rows are needed. One example of each outcome is added to the pool,
        or else 0 out of 3 would look certain:

        .. math:: n r^* \sim \text{Binomial}\left(n, \frac{k + 1}{n + 2}\right)

        >>> groups = GroupCounts({"a": BinaryCounts(tp=50, fp=0, fn=50, tn=0)})
        >>> [round(end, 1) for end in groups.bootstrap_intervals("recall", rng=0)["a"]]
        [0.4, 0.6]
        """
        tail = (1 - as_level(level)) / 2
        draws = self._resample(rate, n_resamples, rng)
        ends = np.quantile(draws, [tail, 1 - tail], axis=0).T.tolist()
        intervals = {group: Interval(*pair) for group, pair in zip(self, ends, strict=True)}
        return GroupIntervals(intervals, rate, self.rates(rate))

    def gap_interval(
        self, rate: str, *, level: float = 0.95, n_resamples: int = 1000, rng: Seed = None
    ) -> Interval:
        r"""A bootstrap interval for :meth:`gap`, which can reach 0 if the groups may be alike.

        Percentiles of resampled gaps will not do: noise alone opens a gap, so they would find a
        fair classifier unfair. But if the rates are off by :math:`\delta_a`, the gap is off by at
        most :math:`\max_a \delta_a - \min_a \delta_a`. The margin is the ``level`` quantile of that
        bound, over the resamples of :meth:`bootstrap_intervals`. It errs on the wide side for more
        than two groups, and the smallest group sets its width.

        >>> alike = BinaryCounts(tp=40, fp=10, fn=10, tn=40)
        >>> GroupCounts({"a": alike, "b": alike}).gap_interval("recall", rng=0).low
        0.0
        """
        draws = self._resample(rate, n_resamples, rng)
        margin = np.quantile(np.ptp(draws - draws.mean(axis=0), axis=1), as_level(level))
        gap = self.gap(rate)
        return Interval(*np.clip([gap - margin, gap + margin], 0, 1).tolist())

    def _resample(self, rate: str, n_resamples: int, rng: Seed) -> Floats:
        """Return one row per resample and one column per group."""
        shape = as_count(n_resamples, "n_resamples", minimum=100), len(self)
        limits.at_most("draws", *shape)
        k, n = np.array([(r.count, r.total) for r in self.rates(rate).values()]).T
        with np.errstate(invalid="ignore"):  # 0 out of 0 is NaN
            return np.asarray(as_rng(rng).binomial(n, (k + 1) / (n + 2), shape) / n)

    def _rows(self) -> Rows:
        shown = "prevalence", "selection_rate", "recall", "false_positive_rate", "precision"
        yield "group", "n", *(name.replace("_", " ") for name in shown)
        for group, counts in self.items():
            yield _title(group), counts.total, *(getattr(counts, name) for name in shown)


def counts_by_group(
    y_true: ArrayLike, y_pred: ArrayLike, groups: ArrayLike, *, positive: object = 1
) -> GroupCounts:
    r"""Count the outcomes in each group, as in :math:`TP_a = \sum_{n \in a} [y_n = \hat y_n = +]`.

    ``groups`` has one row per example. Several columns, such as ``table[["sex", "age"]]`` or
    ``list(zip(sex, age))``, give the intersections that occur, keyed by tuples. Groups are sorted.

    >>> people = [("f", "old"), ("f", "young"), ("m", "old"), ("f", "old")]
    >>> counts_by_group([1, 1, 1, 1], [1, 0, 1, 0], people).rates("recall")
    {('f', 'old'): 0.5, ('f', 'young'): 0.0, ('m', 'old'): 1.0}
    """
    actual, predicted = mark_positives(y_true, y_pred, positive).tolist()
    members, names = as_members(groups, y_true, y_pred)
    n = Counter(zip(members, actual, predicted, strict=True))
    return GroupCounts(
        {g: BinaryCounts(tp=n[g, 1, 1], fp=n[g, 0, 1], fn=n[g, 1, 0], tn=n[g, 0, 0]) for g in names}
    )


def _title(group: object) -> str:
    return ", ".join(map(str, group)) if isinstance(group, tuple) else str(group)
