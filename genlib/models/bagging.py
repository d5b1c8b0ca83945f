"""Bagging: averaging a model over resamples of one training set."""

from dataclasses import KW_ONLY, dataclass
from typing import Any, Self

import numpy as np

from genlib._checks import limits
from genlib._checks.arrays import as_table, as_vector, same_rows, take
from genlib._checks.groups import fit_copy
from genlib._checks.labels import as_groups
from genlib._checks.models import Regressor
from genlib._checks.settings import as_count, as_rng
from genlib._types import ArrayLike, Floats, Seed

__all__ = ["BaggedRegressor"]


@dataclass(eq=False)
class BaggedRegressor(Regressor):
    r"""Average copies of a model, each fitted to :math:`N` rows drawn with replacement.

    .. math:: \hat f(x) = \frac1B \sum_{b=1}^B \hat f_b(x)

    ``models_`` holds the fitted copies and ``bags_`` the rows of each. With the same seed, a
    larger ensemble begins with the members of a smaller one.

    >>> from genlib import TreeRegressor
    >>> bagged = BaggedRegressor(TreeRegressor(), n_models=20, random_state=0)
    >>> bagged.fit([1, 2, 3, 4], [0, 0, 1, 1]).predict([1, 4]).round()
    array([0., 1.])
    """

    model: Any
    _: KW_ONLY
    n_models: int = 30
    random_state: Seed = None

    def fit(self, X: ArrayLike, y: ArrayLike, groups: ArrayLike | None = None) -> Self:
        """Fit a fresh copy of the model to each resample, passing on any ``groups``."""
        same_rows(X=X, y=y, groups=groups)
        X, y, group = as_table(X), as_vector(y), None if groups is None else as_groups(groups)
        n_models = as_count(self.n_models, "n_models")
        limits.at_most("bagged rows", n_models, len(y), of=f" in {n_models:,} bags")
        rng = as_rng(self.random_state, "random_state")
        bags = rng.integers(0, len(y), (n_models, len(y)))
        self.models_ = [
            fit_copy(self.model, take(X, bag), y[bag], None if group is None else group[bag])
            for bag in bags
        ]
        self.bags_ = bags
        return self

    def predict(self, X: ArrayLike) -> Floats:
        """The mean of the members' predictions."""
        self._require_fit("models_")
        X = as_table(X)
        each = [as_vector(model.predict(X), "A member's prediction") for model in self.models_]
        return np.asarray(np.mean(each, axis=0))
