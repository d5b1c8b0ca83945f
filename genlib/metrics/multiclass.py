"""The confusion matrix, for any number of classes."""

import math
from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike, NDArray

from genlib._checks.metrics import as_confusion, as_places
from genlib._display import Rows, Tabular
from genlib._types import Floats, Labels
from genlib.metrics.rates import Rate

__all__ = ["ConfusionMatrix", "confusion_matrix"]


@dataclass(frozen=True, repr=False, eq=False, init=False)
class ConfusionMatrix(Tabular):
    """The ``counts`` :math:`N_{ij}` of examples of true class :math:`i` predicted as :math:`j`.

    Rows are true classes: transpose a table that was printed the other way round. Both axes, and
    every rate by class, follow the order of ``labels``, which are 0, 1, ... unless given.

    >>> matrix = ConfusionMatrix([[8, 2], [1, 4]], labels=["cat", "dog"])
    >>> matrix
    true \\ predicted     cat     dog  recall
                 cat       8       2     0.8
                 dog       1       4     0.8
           precision  0.8889  0.6667
    >>> matrix.accuracy, round(matrix.macro_f1, 3), round(matrix.weighted_f1, 3)
    (0.8, 0.785, 0.804)
    """

    counts: NDArray[np.int64]
    labels: Labels

    def __init__(self, counts: ArrayLike, *, labels: ArrayLike | None = None) -> None:
        table, names = as_confusion(counts, labels)
        object.__setattr__(self, "counts", table)
        object.__setattr__(self, "labels", names)

    @property
    def accuracy(self) -> Rate:
        r"""The share of examples on the diagonal, :math:`\sum_c N_{cc} / N`."""
        return Rate(self.counts.trace(), self.counts.sum())

    @property
    def recall(self) -> Floats:
        r"""Each class's diagonal count over its row, :math:`N_{cc} / \sum_j N_{cj}`."""
        return _ratios(self.counts.diagonal(), self.counts.sum(axis=1))

    @property
    def precision(self) -> Floats:
        r"""Each class's diagonal count over its column, :math:`N_{cc} / \sum_i N_{ic}`."""
        return _ratios(self.counts.diagonal(), self.counts.sum(axis=0))

    @property
    def f1(self) -> Floats:
        r"""Each class's :math:`F_1 = 2 N_{cc} / (\sum_j N_{cj} + \sum_i N_{ic})`."""
        rows, columns = self.counts.sum(axis=1), self.counts.sum(axis=0)
        return _ratios(2 * self.counts.diagonal(), rows + columns)

    @property
    def macro_f1(self) -> float:
        r"""The plain mean, :math:`\frac1C \sum_c F_{1,c}`, over classes seen or predicted."""
        return float(np.nanmean(self.f1)) if self.counts.any() else math.nan

    @property
    def weighted_f1(self) -> float:
        r"""The mean weighted by the true class sizes, :math:`\sum_c N_c F_{1,c} / N`."""
        sizes = self.counts.sum(axis=1)
        return float(np.nansum(sizes * self.f1) / sizes.sum()) if sizes.any() else math.nan

    def _rows(self) -> Rows:
        yield "true \\ predicted", *map(str, self.labels), "recall"
        for label, row, recall in zip(self.labels, self.counts, self.recall, strict=True):
            yield str(label), *row, recall
        yield "precision", *self.precision, ""


def confusion_matrix(
    y_true: ArrayLike, y_pred: ArrayLike, *, labels: ArrayLike | None = None
) -> ConfusionMatrix:
    r"""Count each pair of true and predicted class, :math:`N_{ij} = \sum_n [y_n=i][\hat y_n=j]`.

    The classes are those in either input, sorted. Give ``labels`` to choose their order, or to
    keep a class that this sample lacks. The limit is 5,000 classes.

    >>> confusion_matrix(["a", "a", "b", "b"], ["a", "c", "b", "a"]).counts
    array([[1, 0, 1],
           [1, 1, 0],
           [0, 0, 0]])
    """
    row, column, classes = as_places(y_true, y_pred, labels)
    n = len(classes)
    counts = np.bincount(row * n + column, minlength=n * n).reshape(n, n)
    return ConfusionMatrix(counts, labels=classes)


def _ratios(counts: ArrayLike, totals: ArrayLike) -> Floats:
    with np.errstate(invalid="ignore"):  # 0 out of 0 is NaN
        return np.asarray(np.divide(counts, totals))
