"""Decision trees: cut the inputs into boxes, and predict the mean target in each.

The targets Y have one column for regression, or a column of 0s and 1s for each class. Such columns
have no squared error in a box that holds one class, so one rule serves both. Their squared error
for each row is known as the Gini impurity.

Box 1 holds every row. Cutting box b makes box 2b on the left, and box 2b + 1 on the right.
"""

import heapq
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from genlib._checks import limits
from genlib._checks.models import Classifier, Regressor, one_hot
from genlib._checks.settings import as_count
from genlib._numerics.scaling import power_of_two
from genlib._numerics.ties import first_largest, midway, rounded
from genlib._types import Floats, Indices

__all__ = ["TreeClassifier", "TreeRegressor"]


class Cut(NamedTuple):
    """Rows of the box go right if their feature is above the threshold."""

    box: int
    feature: int
    threshold: float


def gains(x: Floats, Y: Floats) -> Floats:
    """How far the squared error would fall with a cut after each row. The rows are sorted by x."""
    n_left = np.arange(1, len(Y))[:, None]
    n_right = len(Y) - n_left
    sum_left = np.cumsum(Y, axis=0)[:-1]
    mean_left, mean_right = sum_left / n_left, (Y.sum(axis=0) - sum_left) / n_right
    # With its own mean, each side gains n × (its mean - the box's mean)². The two add up to this.
    gain = np.sum(n_left * n_right / len(Y) * (mean_left - mean_right) ** 2, axis=1)
    return np.where(x[:-1] < x[1:], gain, -np.inf)  # no threshold can part equal values


def best_cut(X: Floats, Y: Floats) -> tuple[float, int, float]:
    """Try every cut of every feature. Return the best one's gain, feature and threshold."""
    Y = Y - Y[0]  # a shift changes no gain, and smaller numbers round less
    orders = np.argsort(X.T, axis=1)  # for each feature, the rows from its lowest value up
    table = np.array([gains(x[order], Y[order]) for x, order in zip(X.T, orders, strict=True)])
    # table[f, i] is the gain from cutting feature f after its sorted row i.
    feature, i = first_largest(table, scale=np.max(Y**2))  # gains that differ by rounding tie
    low, high = np.sort(X[:, feature])[i : i + 2]  # the values on either side of the cut
    return table[feature, i], feature, midway(low, high)


def apply_cut(cut: Cut, X: Floats, boxes: dict[int, Indices]) -> None:
    """Replace a box with its two halves. `boxes` says which rows of X each box holds."""
    rows = boxes.pop(cut.box)
    goes_right = X[rows, cut.feature] > cut.threshold
    boxes[2 * cut.box], boxes[2 * cut.box + 1] = rows[~goes_right], rows[goes_right]


def grow(X: Floats, Y: Floats, max_leaves: int) -> list[Cut]:
    """Keep making whichever cut gains most. Return the cuts in the order that they were made.

    Each new box offers its best cut, which waits in a heap: a list that can quickly hand back its
    least item. So gains are negated, and rounded so that a tie goes to the lower-numbered box.
    """
    boxes, new_boxes = {1: np.arange(len(X))}, [1]
    offers: list[tuple[float, Cut]] = []
    cuts: list[Cut] = []
    while len(boxes) < max_leaves:
        for box in new_boxes:
            X_box, Y_box = X[boxes[box]], Y[boxes[box]]
            if varies(X_box) and varies(Y_box):
                gain, feature, threshold = best_cut(X_box, Y_box)
                heapq.heappush(offers, (-rounded(gain), Cut(box, feature, threshold)))
        if not offers:
            break
        _, cut = heapq.heappop(offers)
        cuts.append(cut)
        apply_cut(cut, X, boxes)
        new_boxes = [2 * cut.box, 2 * cut.box + 1]
    return cuts


def leaves(cuts: list[Cut], X: Floats) -> dict[int, Indices]:
    """The boxes that are left after all the cuts, each with its rows of X."""
    boxes = {1: np.arange(len(X))}
    for cut in cuts:
        apply_cut(cut, X, boxes)
    return boxes


def varies(rows: Floats) -> bool:
    """Whether any row differs from the first."""
    return bool((rows != rows[0]).any())


@dataclass(eq=False, kw_only=True)
class _Tree:
    max_leaves: int | None = None

    def _most_leaves(self, X: Floats) -> int:
        return len(X) if self.max_leaves is None else as_count(self.max_leaves, "max_leaves")

    def _grow(self, X: Floats, Y: Floats) -> None:
        unit = power_of_two(np.abs(Y).max())  # so that no square overflows
        self._cuts = grow(X, Y / unit, self._most_leaves(X))
        targets = [Y[rows] for rows in leaves(self._cuts, X).values()]
        self._means = np.array([each.mean(axis=0) if varies(each) else each[0] for each in targets])
        self.n_leaves_ = len(targets)

    def _look_up(self, X: Floats) -> Floats:
        leaf = np.empty(len(X), dtype=int)
        for number, rows in enumerate(leaves(self._cuts, X).values()):
            leaf[rows] = number
        return self._means[leaf]


@dataclass(eq=False)
class TreeRegressor(_Tree, Regressor):
    r"""Cut the inputs into boxes, and predict the mean target in each.

    Each cut is the one that leaves the least squared error,

    .. math:: \sum_{S \in \{\text{left}, \text{right}\}} \ \sum_{n \in S} (y_n - \bar y_S)^2 .

    The leaf that gains most is cut first, until there are ``max_leaves`` or no cut is left. A cut
    falls midway between two values; ties go to the first feature, then the lowest cut. After
    fitting, see ``n_leaves_``.

    >>> TreeRegressor(max_leaves=2).fit([1, 2, 3, 4], [0, 2, 10, 12]).predict([2.4, 2.6])
    array([ 1., 11.])
    """

    def _fit(self, Phi: Floats, y: Floats) -> None:
        self._grow(Phi, y[:, None])

    def _predict(self, Phi: Floats) -> Floats:
        return self._look_up(Phi)[:, 0]


@dataclass(eq=False)
class TreeClassifier(_Tree, Classifier):
    r"""Cut the inputs into boxes, and predict the commonest class in each.

    It grows as `TreeRegressor` does, but each cut leaves the least Gini impurity,

    .. math:: \sum_{S \in \{\text{left}, \text{right}\}} N_S \Big(1 - \sum_c P(c \mid S)^2\Big) .

    A tie within a leaf goes to the class that comes first in the training data.

    >>> xor = [[0, 0], [0, 1], [1, 0], [1, 1]]
    >>> TreeClassifier().fit(xor, [0, 1, 1, 0]).predict(xor)
    array([0, 1, 1, 0])
    """

    def _fit(self, Phi: Floats, codes: Indices) -> None:
        limits.tree(len(Phi), Phi.shape[1], int(codes.max()) + 1, self._most_leaves(Phi))
        Y, self._columns = one_hot(codes)
        self._grow(Phi, Y)

    def _probabilities(self, Phi: Floats) -> Floats:
        return self._look_up(Phi)[:, self._columns]
