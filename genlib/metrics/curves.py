"""What happens as the threshold on a score falls: the ROC and precision-recall curves."""

from dataclasses import dataclass

import numpy as np

from genlib._checks.metrics import as_ranked, class_size
from genlib._display import Rows, Tabular
from genlib._types import ArrayLike, Flags, Floats, Indices

__all__ = ["PRCurve", "ROCCurve", "pr_curve", "roc_curve"]


def sweep(is_positive: Flags, scores: Floats) -> tuple[Floats, Indices, Indices]:
    """Lower the threshold through every score, and count the true and false positives at each."""
    thresholds = np.unique(scores)[::-1]  # each different score, the highest first
    tp = count_at_or_above(scores[is_positive], thresholds)
    fp = count_at_or_above(scores[~is_positive], thresholds)
    return thresholds, tp, fp


def count_at_or_above(scores: Floats, thresholds: Floats) -> Indices:
    """For each threshold, how many of these scores would be called positive."""
    below = np.searchsorted(np.sort(scores), thresholds)  # how many are strictly below each
    return len(scores) - below


@dataclass(frozen=True, repr=False, eq=False)
class ROCCurve(Tabular):
    r"""``fpr`` and ``tpr`` at each of the ``thresholds``. A score :math:`s \ge t` is positive.

    >>> roc_curve([1, 0, 1, 0], [0.9, 0.6, 0.6, 0.2])
    threshold  false positive rate  true positive rate
          inf                    0                   0
          0.9                    0                 0.5
          0.6                  0.5                   1
          0.2                    1                   1
    """

    fpr: Floats
    tpr: Floats
    thresholds: Floats

    @property
    def auc(self) -> float:
        r"""The area by trapezoids, which is :math:`P(s_+ > s_-) + \frac12 P(s_+ = s_-)`."""
        return float(np.trapezoid(self.tpr, self.fpr))

    def _rows(self) -> Rows:
        yield "threshold", "false positive rate", "true positive rate"
        yield from zip(self.thresholds, self.fpr, self.tpr, strict=True)


@dataclass(frozen=True, repr=False, eq=False)
class PRCurve(Tabular):
    r"""``precision`` and ``recall`` at the ``thresholds``. A score :math:`s \ge t` is positive.

    Draw it as steps: the points on a straight line between two of these cannot be reached.

    >>> pr_curve([1, 0, 1, 0], [0.9, 0.6, 0.6, 0.2])
    threshold  recall  precision
          0.9     0.5          1
          0.6       1     0.6667
          0.2       1        0.5
    """

    precision: Floats
    recall: Floats
    thresholds: Floats

    @property
    def average_precision(self) -> float:
        r"""The area by steps from a recall of 0, :math:`\sum_j (TPR_j - TPR_{j-1}) PPV_j`."""
        return float(np.sum(np.diff(self.recall, prepend=0) * self.precision))

    def _rows(self) -> Rows:
        yield "threshold", "recall", "precision"
        yield from zip(self.thresholds, self.recall, self.precision, strict=True)


def roc_curve(y_true: ArrayLike, y_score: ArrayLike, *, positive: object = 1) -> ROCCurve:
    """Trace :math:`TP / (TP + FN)` against :math:`FP / (FP + TN)`, from (0, 0) through each score.

    A higher score means more likely ``positive``. Equal scores cross the threshold together, so
    the order of the rows never matters. With one class only, it warns and the area is NaN.

    >>> roc_curve([1, 0, 1, 0], [0.9, 0.6, 0.6, 0.2]).auc
    0.875
    """
    is_positive, scores = as_ranked(y_true, y_score, positive)
    thresholds, tp, fp = sweep(is_positive, scores)
    # The curve starts at a threshold of infinity, where nothing is called positive.
    # Each count is divided by the number of examples in its class.
    fpr = np.append(0, fp) / class_size(~is_positive, "negative")
    tpr = np.append(0, tp) / class_size(is_positive, "positive")
    return ROCCurve(fpr, tpr, np.append(np.inf, thresholds))


def pr_curve(y_true: ArrayLike, y_score: ArrayLike, *, positive: object = 1) -> PRCurve:
    """Trace :math:`TP / (TP + FP)` against :math:`TP / (TP + FN)` at each score, highest first.

    There is no point above the highest score, where precision is undefined. With no positive
    example, it warns and the average precision is NaN.

    >>> round(pr_curve([1, 0, 1, 0], [0.9, 0.6, 0.6, 0.2]).average_precision, 3)
    0.833
    """
    is_positive, scores = as_ranked(y_true, y_score, positive)
    thresholds, tp, fp = sweep(is_positive, scores)
    precision, recall = tp / (tp + fp), tp / class_size(is_positive, "positive")
    return PRCurve(precision, recall, thresholds.astype(float))
