"""Losses, averaged over examples. Lower is always better.

Any function ``loss(y_true, y_pred)`` that returns a number can be cross-validated.
"""

from collections.abc import Callable
from dataclasses import KW_ONLY, dataclass, replace
from typing import Any, Self, TypeAlias

import numpy as np

from genlib._checks.labels import as_label_pair
from genlib._checks.losses import as_numeric_pair, as_scored
from genlib._checks.metrics import as_probabilities
from genlib._numerics.scaling import column_norms, is_extreme
from genlib._types import ArrayLike, Floats, Labels
from genlib.metrics import roc_curve

__all__ = ["ScoreLoss", "auc_loss", "brier_score", "error_rate", "log_loss", "mae", "mse", "rmse"]

Loss: TypeAlias = Callable[[Any, Any], float]


def mse(y_true: ArrayLike, y_pred: ArrayLike) -> float:
    r"""Mean squared error, :math:`\frac1N \sum_n (y_n - \hat y_n)^2`.

    >>> mse([1, 2], [1, 5])
    4.5
    """
    y, y_hat = as_numeric_pair(y_true, y_pred)
    return float(np.mean((y - y_hat) ** 2))


def rmse(y_true: ArrayLike, y_pred: ArrayLike) -> float:
    r"""Root mean squared error, :math:`\lVert y - \hat y \rVert / \sqrt N`, in the units of y.

    >>> rmse([0, 0, 0, 0], [3, -3, 3, 3])
    3.0
    """
    y, y_hat = as_numeric_pair(y_true, y_pred)
    if is_extreme(y - y_hat):
        return float(column_norms(y - y_hat) / np.sqrt(len(y)))
    return float(np.sqrt(np.mean((y - y_hat) ** 2)))


def mae(y_true: ArrayLike, y_pred: ArrayLike) -> float:
    r"""Mean absolute error, :math:`\frac1N \sum_n |y_n - \hat y_n|`, in the units of y.

    >>> mae([1, 2], [1, 5])
    1.5
    """
    y, y_hat = as_numeric_pair(y_true, y_pred)
    return float(np.mean(np.abs(y - y_hat)))


def error_rate(y_true: ArrayLike, y_pred: ArrayLike) -> float:
    r"""The share of labels that are wrong, :math:`\frac1N \sum_n [y_n \ne \hat y_n]`.

    >>> error_rate(["cat", "dog", "dog", "cat"], ["cat", "dog", "cat", "cat"])
    0.25
    """
    true, predicted = as_label_pair(y_true, y_pred)
    return float(np.mean(true != predicted))


@dataclass(frozen=True)
class ScoreLoss:
    r"""A two-class loss that asks a model for scores, :math:`P(\text{positive} \mid x)`.

    ``function(is_positive, scores)`` gets each true label as 1 or 0. The scores are the positive
    class's column of ``predict_proba``, or 0 where a training fold lacks that class. If only their
    order matters, set ``ranks_only``, and a model's ``decision_function`` is used when it has one.

    >>> mean_gap = ScoreLoss(mae, positive="spam")
    >>> mean_gap(["spam", "ham"], [0.5, 0.0])
    0.25
    """

    function: Loss
    _: KW_ONLY
    positive: Any = 1
    ranks_only: bool = False

    def __call__(self, y_true: ArrayLike, y_score: ArrayLike) -> float:
        return float(self.function(*as_scored(y_true, y_score, self.positive, self.ranks_only)))

    def for_class(self, positive: Any) -> Self:
        """The same loss with another positive class."""
        return replace(self, positive=positive)


def _one_minus_auc(y: Labels, scores: Floats) -> float:
    return 1 - roc_curve(y, scores).auc


def _mean_surprise(y: Labels, scores: Floats) -> float:
    p = as_probabilities(scores)
    p_of_truth = np.where(y == 1, p, 1 - p)
    with np.errstate(divide="ignore"):  # ln 0 is -∞
        return float(np.mean(0 - np.log(p_of_truth)))


def _mean_squared_gap(y: Labels, scores: Floats) -> float:
    return mse(y, as_probabilities(scores))


auc_loss = ScoreLoss(_one_minus_auc, ranks_only=True)
log_loss = ScoreLoss(_mean_surprise)
brier_score = ScoreLoss(_mean_squared_gap)

# An instance has no docstring of its own until it is given one.
vars(auc_loss)["__doc__"] = r"""The share of positive-negative pairs that are ranked wrongly.

    .. math:: 1 - \text{AUC} = P(s_+ < s_-) + \tfrac12 P(s_+ = s_-)

    The positive class is 1. For another, use ``auc_loss.for_class("fraud")``.

    >>> auc_loss([0, 0, 1, 1], [0.1, 0.6, 0.4, 0.9])
    0.25
    """
vars(log_loss)["__doc__"] = r"""The mean surprise at the true label, also called cross-entropy.

    .. math:: -\frac1N \sum_n \big[y_n \ln p_n + (1 - y_n) \ln (1 - p_n)\big]

    Here :math:`p_n` is the probability of the positive class, which is 1 unless you use
    ``log_loss.for_class``. A model that is certain and wrong, as a tree can be, gets infinity.

    >>> round(log_loss([1, 0], [0.5, 0.5]), 3)
    0.693
    """
vars(brier_score)["__doc__"] = r"""The mean squared error of probabilities. Lower is better.

    .. math:: \frac1N \sum_n (p_n - y_n)^2

    The positive class is 1. For another, use ``brier_score.for_class("fraud")``.

    >>> brier_score([1, 0], [0.5, 0.0])
    0.125
    """
