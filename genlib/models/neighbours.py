"""k nearest neighbours: look up the closest training rows, and copy what they say.

The search is `k_nearest`, in distances.py. Fitting only stores the rows.
"""

from collections import Counter
from dataclasses import KW_ONLY, dataclass
from typing import Any

import numpy as np

from genlib._checks.models import Classifier, Regressor
from genlib._checks.settings import check_k
from genlib._types import ArrayLike, Floats, Labels
from genlib.distances import nearest_neighbours

__all__ = ["KNNClassifier", "KNNRegressor"]


def nearest_targets(X: Floats, y: Labels, queries: Floats, k: int) -> Labels:
    """A row for each query: the targets of its k nearest rows of X, the nearest first."""
    _, nearest = nearest_neighbours(X, queries, k)  # `k_nearest`, after checking the input
    return y[nearest]


def vote(labels: list[int]) -> int:
    """The commonest label. In a tie, the one that is listed first, and so is nearest."""
    [(winner, _)] = Counter(labels).most_common(1)
    return winner


@dataclass(eq=False)
class _Neighbours:
    k: int
    _: KW_ONLY
    features: Any = None

    def _fit(self, Phi: Floats, y: Labels) -> None:
        check_k(self.k, len(y), "training rows")
        self._Phi, self._y = Phi.copy(), y.copy()


@dataclass(eq=False)
class KNNRegressor(_Neighbours, Regressor):
    r"""Predict the mean target of the ``k`` nearest training rows.

    .. math:: \hat f(x) = \frac1k \sum_{n \in \mathcal N_k(x)} y_n

    Of two rows equally far away, the earlier counts as nearer. Distance depends on the units, so
    consider ``features=Standardise()``.

    >>> KNNRegressor(2).fit([0, 1, 10], [2, 4, 100]).predict([0.2])
    array([3.])
    """

    def _predict(self, Phi: Floats) -> Floats:
        return np.asarray(nearest_targets(self._Phi, self._y, Phi, self.k).mean(axis=1))


@dataclass(eq=False)
class KNNClassifier(_Neighbours, Classifier):
    r"""Let the ``k`` nearest training rows vote.

    .. math:: P(c \mid x) = \frac1k \sum_{n \in \mathcal N_k(x)} [y_n = c]

    A tied vote goes to the tied class with the nearest row. Of two rows equally far away, the
    earlier counts as nearer.

    >>> KNNClassifier(2).fit([0, 3, 10], ["b", "a", "a"]).predict([1, 9]).tolist()
    ['b', 'a']
    """

    def predict(self, X: ArrayLike) -> Labels:
        """The class with most votes; in a tie, the tied class with the nearest row."""
        Phi = self._design_matrix(X)
        voters = nearest_targets(self._Phi, self._y, Phi, self.k)  # each a place in classes_
        return self.classes_[[vote(row) for row in voters.tolist()]]

    def _probabilities(self, Phi: Floats) -> Floats:
        voters = nearest_targets(self._Phi, self._y, Phi, self.k)
        votes = [np.bincount(row, minlength=len(self.classes_)) for row in voters]
        return np.array(votes) / float(self.k)
