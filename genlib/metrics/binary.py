"""The four outcomes of a yes-or-no prediction, and every rate that is built from them."""

import math
from dataclasses import dataclass
from fractions import Fraction

import numpy as np
from numpy.typing import ArrayLike

from genlib._checks.metrics import mark_positives
from genlib._checks.settings import as_amount, as_tally
from genlib._display import Rows, Tabular
from genlib.metrics.rates import Rate

__all__ = ["BinaryCounts", "binary_counts"]


@dataclass(frozen=True, repr=False, kw_only=True)
class BinaryCounts(Tabular):
    """The table of true and false positives and negatives, :math:`TP, FP, FN, TN`.

    A false positive is a type I error, and a false negative a type II error. Each rate is a
    :class:`Rate`: a float that also gives its count, its total and an interval. A rate with
    nothing in its denominator is NaN.

    >>> counts = BinaryCounts(tp=14, fp=2, fn=3, tn=11)
    >>> counts
                       predicted positive  predicted negative  total
    actually positive                  14                   3     17
    actually negative                   2                  11     13
                total                  16                  14     30
    >>> counts.precision, counts.precision.interval()
    (0.875, (0.6398, 0.965))
    >>> counts.recall.count, counts.recall.total, round(counts.f1, 3)
    (14, 17, 0.848)
    """

    tp: int
    fp: int
    fn: int
    tn: int

    def __post_init__(self) -> None:
        for cell in ("tp", "fp", "fn", "tn"):
            object.__setattr__(self, cell, as_tally(getattr(self, cell), cell))

    @property
    def positives(self) -> int:
        """The examples that really are positive, :math:`TP + FN`."""
        return self.tp + self.fn

    @property
    def negatives(self) -> int:
        """The examples that really are negative, :math:`TN + FP`."""
        return self.tn + self.fp

    @property
    def predicted_positives(self) -> int:
        """The examples that were called positive, :math:`TP + FP`."""
        return self.tp + self.fp

    @property
    def predicted_negatives(self) -> int:
        """The examples that were called negative, :math:`TN + FN`."""
        return self.tn + self.fn

    @property
    def total(self) -> int:
        """All the examples, :math:`N = TP + FP + FN + TN`."""
        return self.positives + self.negatives

    @property
    def prevalence(self) -> Rate:
        """The share of examples that are positive, :math:`(TP + FN) / N`: the base rate."""
        return Rate(self.positives, self.total)

    @property
    def selection_rate(self) -> Rate:
        """The share of examples that were called positive, :math:`(TP + FP) / N`."""
        return Rate(self.predicted_positives, self.total)

    @property
    def accuracy(self) -> Rate:
        """The share of predictions that were right, :math:`(TP + TN) / N`."""
        return Rate(self.tp + self.tn, self.total)

    @property
    def recall(self) -> Rate:
        """The share of real positives that were found, :math:`TP / (TP + FN)`.

        Also called sensitivity, hit rate or true positive rate.
        """
        return Rate(self.tp, self.tp + self.fn)

    @property
    def false_negative_rate(self) -> Rate:
        """The share of real positives that were missed, :math:`FN / (TP + FN)`.

        Also called miss rate or type II error rate.
        """
        return Rate(self.fn, self.tp + self.fn)

    @property
    def specificity(self) -> Rate:
        """The share of real negatives that were cleared, :math:`TN / (TN + FP)`.

        Also called selectivity or true negative rate.
        """
        return Rate(self.tn, self.tn + self.fp)

    @property
    def false_positive_rate(self) -> Rate:
        """The share of real negatives that raised a false alarm, :math:`FP / (TN + FP)`.

        Also called fallout or type I error rate.
        """
        return Rate(self.fp, self.tn + self.fp)

    @property
    def precision(self) -> Rate:
        """The share of positive predictions that were right, :math:`TP / (TP + FP)`.

        Also called positive predictive value.
        """
        return Rate(self.tp, self.tp + self.fp)

    @property
    def false_discovery_rate(self) -> Rate:
        """The share of positive predictions that were wrong, :math:`FP / (TP + FP)`."""
        return Rate(self.fp, self.tp + self.fp)

    @property
    def negative_predictive_value(self) -> Rate:
        """The share of negative predictions that were right, :math:`TN / (TN + FN)`."""
        return Rate(self.tn, self.tn + self.fn)

    @property
    def false_omission_rate(self) -> Rate:
        """The share of negative predictions that were wrong, :math:`FN / (TN + FN)`."""
        return Rate(self.fn, self.tn + self.fn)

    @property
    def balanced_accuracy(self) -> float:
        """Accuracy with the classes weighed alike: the mean of recall and specificity."""
        return (self.recall + self.specificity) / 2

    @property
    def f1(self) -> float:
        """The harmonic mean of precision and recall, :math:`2 TP / (2 TP + FP + FN)`."""
        return self.f_beta(1)

    def f_beta(self, beta: float) -> float:
        r"""The harmonic mean in which recall weighs :math:`\beta^2` times as much as precision.

        .. math:: F_\beta = \frac{(1 + \beta^2) TP}{(1 + \beta^2) TP + \beta^2 FN + FP}

        Written in counts, it is defined even when precision is not.

        >>> BinaryCounts(tp=0, fp=0, fn=3, tn=2).f_beta(2)
        0.0
        """
        weight = Fraction(as_amount(beta, "beta")) ** 2  # exact, so nothing overflows
        hits = (1 + weight) * self.tp
        errors = weight * self.fn + self.fp
        return float(hits / (hits + errors)) if hits + errors else math.nan

    @property
    def mcc(self) -> float:
        r"""The Matthews correlation between truth and prediction, from -1 to 1.

        .. math:: \frac{TP \cdot TN - FP \cdot FN}{\sqrt{(TP + FN)(TN + FP)(TP + FP)(TN + FN)}}

        >>> round(BinaryCounts(tp=14, fp=2, fn=3, tn=11).mcc, 3)
        0.665
        """
        agreement = self.tp * self.tn - self.fp * self.fn
        scale = self.positives * self.negatives
        scale *= self.predicted_positives * self.predicted_negatives
        if scale == 0:
            return math.nan
        size = math.sqrt(agreement**2 / scale)  # integers until the division, so nothing overflows
        return size if agreement >= 0 else -size

    def _rows(self) -> Rows:
        yield "", "predicted positive", "predicted negative", "total"
        yield "actually positive", self.tp, self.fn, self.positives
        yield "actually negative", self.fp, self.tn, self.negatives
        yield "total", self.predicted_positives, self.predicted_negatives, self.total


def binary_counts(y_true: ArrayLike, y_pred: ArrayLike, *, positive: object = 1) -> BinaryCounts:
    r"""Count the four outcomes, such as :math:`TP = \sum_n [y_n = +][\hat y_n = +]`.

    ``positive`` is the label of the positive class. The default suits 0/1, -1/1 and booleans.

    >>> counts = binary_counts(["ill", "ill", "well"], ["ill", "well", "well"], positive="ill")
    >>> counts.recall, counts.precision
    (0.5, 1.0)
    """
    actual, predicted = mark_positives(y_true, y_pred, positive)
    return BinaryCounts(
        tp=np.sum(actual & predicted),
        fp=np.sum(~actual & predicted),
        fn=np.sum(actual & ~predicted),
        tn=np.sum(~actual & ~predicted),
    )
