"""The checks that models make, so that each model's own file is only its mathematics."""

from collections.abc import Callable
from typing import Any, Self

import numpy as np

from genlib._checks import limits
from genlib._checks.arrays import as_vector, same_rows
from genlib._checks.estimator import Estimator
from genlib._checks.features import Design
from genlib._checks.labels import as_labels, distinct, positions
from genlib._checks.settings import as_amount, as_count
from genlib._types import ArrayLike, Floats, Indices, Labels
from genlib.losses import error_rate, rmse


class Model(Estimator):
    design_: Design
    _fit: Callable[
        [Floats, Any], None
    ]  # given the design matrix, and targets or places in classes_

    def _design_matrix(self, X: ArrayLike) -> Floats:
        self._require_fit("design_")
        return self.design_.transform(X)


class Regressor(Model):
    _kind = "regressor"
    _predict: Callable[[Floats], Floats]

    def fit(self, X: ArrayLike, y: ArrayLike) -> Self:
        """Learn from inputs ``X`` and numeric targets ``y``."""
        same_rows(X=X, y=y)
        y = as_vector(y)
        design, Phi = Design.fit(getattr(self, "features", None), X, y)
        self._fit(Phi, y)
        self.design_ = design
        return self

    def predict(self, X: ArrayLike) -> Floats:
        """One prediction for each row."""
        return self._predict(self._design_matrix(X))

    def score(self, X: ArrayLike, y: ArrayLike) -> float:
        """R², which scikit-learn's tools use when given no scoring. NaN if ``y`` is constant."""
        same_rows(X=X, y=y)
        y = as_vector(y)
        spread = rmse(y, np.full_like(y, y.mean())) if np.ptp(y) else np.nan
        return 1 - (rmse(y, self.predict(X)) / spread) ** 2


class Classifier(Model):
    _kind = "classifier"
    _probabilities: Callable[[Floats], Floats]

    def fit(self, X: ArrayLike, y: ArrayLike) -> Self:
        """Learn from inputs ``X`` and labels ``y``, which ``classes_`` then lists, sorted."""
        same_rows(X=X, y=y)
        labels = as_labels(y)
        design, Phi = Design.fit(getattr(self, "features", None), X, labels)
        classes = distinct(labels)
        codes = positions(labels, classes)
        self._fit(Phi, codes)
        self.design_, self.classes_, self._as_seen = design, classes, _as_seen(codes)
        return self

    def predict_proba(self, X: ArrayLike) -> Floats:
        """The probability of each class, in the order of ``classes_``, for each row."""
        Phi = self._design_matrix(X)
        limits.at_most("probabilities", len(Phi), len(self.classes_))
        with np.errstate(over="ignore", invalid="ignore"):
            probabilities = self._probabilities(Phi)
        if np.isnan(probabilities).any():
            raise ValueError("A row of X is too far from the training data. Check its units.")
        return probabilities

    def predict(self, X: ArrayLike) -> Labels:
        """The most probable class; in a tie, the one that comes first in the training data."""
        winner = self.predict_proba(X)[:, self._as_seen].argmax(axis=1)
        return np.asarray(self.classes_[self._as_seen[winner]])

    def score(self, X: ArrayLike, y: ArrayLike) -> float:
        """Accuracy, which scikit-learn's tools use when given no scoring."""
        same_rows(X=X, y=y)
        return 1 - error_rate(y, self.predict(X))


def one_hot(codes: Indices) -> tuple[Floats, Indices]:
    """Return a column of 0s and 1s for each class, and which column each class has.

    The columns are in order of first appearance, so that not even rounding depends on names.
    """
    as_seen = _as_seen(codes)
    return np.equal.outer(codes, as_seen).astype(float), as_seen.argsort()


def as_lams(lams: ArrayLike) -> Floats:
    penalties = as_vector(lams, "lams").copy()
    if (least := penalties.min()) < 0:
        raise ValueError(f"lams has {least:g}, which is negative. For ln λ, pass np.exp(lams).")
    return penalties


def _as_seen(codes: Indices) -> Indices:
    return np.unique(codes, return_index=True)[1].argsort()


def check_descent(model: Any, Phi: Floats) -> None:
    limits.at_most("steps", as_count(model.n_steps, "n_steps", minimum=0))
    limits.at_most("weights along the path", model.n_steps, Phi.shape[1])
    for name in ("batch_size", "patience"):
        if getattr(model, name) is not None:
            as_count(getattr(model, name), name)
    limit = _largest_step(Phi, as_amount(model.lam, "lam"))
    if as_amount(model.step_size, "step_size", allow_zero=False) >= limit:
        raise ValueError(
            f"A step_size of {model.step_size:g} diverges on this data. "
            f"Keep it below {limit:.3g}, or use features=Standardise()."
        )


def check_validation(model: Any, pair: Any) -> None:
    if pair is None:
        if model.patience is not None:
            raise ValueError("patience needs rows to watch. Pass validation=(X_val, y_val) to fit.")
    elif not isinstance(pair, tuple | list) or len(pair) != 2:
        raise TypeError(f"validation must be a pair, (X_val, y_val), but is {pair!r:.60}.")
    else:
        same_rows(X_val=pair[0], y_val=pair[1])


def refuse_divergence(model: Any, residuals: Floats, y: Floats) -> None:
    if not np.abs(residuals).max() <= 10 * np.ptp(y) + 1e-9 * np.abs(y).max():
        raise ValueError(
            f"A step_size of {model.step_size:g} diverges with batches of {model.batch_size}. "
            "Use a smaller step_size, a larger batch_size or features=Standardise()."
        )


def _largest_step(Phi: Floats, lam: float) -> float:
    """Two over the cost's greatest curvature."""
    if Phi.shape[1] > len(Phi):  # rotate the features, so that all but N of them are 0
        Phi = np.column_stack([Phi[:, 0], np.linalg.qr(Phi[:, 1:].T).R.T])
    penalty = np.sqrt(lam) * np.eye(Phi.shape[1])[1:] if lam else Phi[:0]
    return float((np.sqrt(len(Phi)) / np.linalg.norm(np.vstack([Phi, penalty]), 2)) ** 2)
