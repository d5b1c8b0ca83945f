"""Gaussian naive Bayes."""

from dataclasses import dataclass

import numpy as np

from genlib._checks.models import Classifier
from genlib._checks.settings import as_amount
from genlib._types import Floats, Indices
from genlib.features import Standardise
from genlib.models.softmax import log_softmax

__all__ = ["NaiveBayes"]


@dataclass(eq=False)
class NaiveBayes(Classifier):
    r"""Treat the features as independent Gaussians within each class.

    .. math:: P(c \mid x) \propto P(c) \prod_{d=1}^D \mathcal N(x_d \mid \mu_{cd}, \sigma^2_{cd})

    No :math:`\sigma^2_{cd}` falls below ``variance_floor`` times the feature's variance over all
    classes, so units do not matter. A higher floor is a simpler model. A feature that never varies
    is ignored. With columns of 0s and 1s, raise the floor to about 0.1: a category that one class
    lacks would otherwise outweigh every other feature.

    >>> NaiveBayes().fit([1, 3, 5, 7], ["low", "low", "high", "high"]).predict([2, 4.5]).tolist()
    ['low', 'high']
    """

    variance_floor: float = 1e-9

    def _fit(self, Phi: Floats, codes: Indices) -> None:
        floor = as_amount(self.variance_floor, "variance_floor", allow_zero=False)
        self._standardise = Standardise().fit(Phi)
        Z = self._standardise.transform(Phi)
        self._varies = Z.std(axis=0) > 0.5  # it is either 1 or 0
        by_class = [Z[codes == c][:, self._varies] for c in range(codes.max() + 1)]
        self._priors = np.bincount(codes) / len(codes)
        self._means = [rows.mean(axis=0) for rows in by_class]
        self._variances = [np.maximum(rows.var(axis=0), floor) for rows in by_class]

    def _probabilities(self, Phi: Floats) -> Floats:
        Z = self._standardise.transform(Phi)[:, self._varies]
        log_joint = [
            np.log(prior) - 0.5 * np.sum(np.log(variance) + (Z - mean) ** 2 / variance, axis=1)
            for prior, mean, variance in zip(
                self._priors, self._means, self._variances, strict=True
            )
        ]
        return np.exp(log_softmax(np.column_stack(log_joint)))
