"""Least squares and ridge regression.

The squared error is a bowl over the weights. Along each of the bowl's own axes, ridge takes the
least-squares weight and keeps the share c / (c + λ) of it, where c is the curvature on that axis.

numpy finds those axes with the singular value decomposition (SVD), Φ = U diag(s) Vᵀ:

- Each row of Vᵀ is an axis, and s² is its curvature c.
- A step of 1 along an axis moves the predictions by s times that axis's column of U.
- Those columns are perpendicular and of length 1, so U.T @ y is how much of each y contains.

Solving (ΦᵀΦ + λI) w = Φᵀy would give the same weights, but can magnify rounding errors.
"""

import math
from dataclasses import KW_ONLY, dataclass
from functools import cached_property
from typing import Any

import numpy as np

from genlib._checks.arrays import as_vector, same_rows
from genlib._checks.features import Design
from genlib._checks.models import Regressor, as_lams
from genlib._checks.settings import as_amount, as_flag
from genlib._display import Rows, Tabular
from genlib._numerics.ridge import careful_loo, careful_ridge, is_delicate
from genlib._types import ArrayLike, Floats
from genlib.features import with_ones

__all__ = ["LinearRegressor", "RidgePath", "ridge_path"]


def ridge_weights(U: Floats, s: Floats, Vt: Floats, y: Floats, lam: Floats) -> Floats:
    """Minimise ‖y - Φw‖² + λ‖w‖²."""
    along_axes = (U.T @ y) * s / (s**2 + lam)  # least squares, (U.T @ y) / s, times c / (c + λ)
    return along_axes @ Vt  # from the bowl's axes back to weights


def ridge_leverages(U: Floats, s: Floats, lam: Floats) -> Floats:
    """How far each row's prediction moves if its own target moves by 1. Only `loo_mse` needs it."""
    # The move enters axis j by U[n, j], is shrunk by c / (c + λ), and comes back by U[n, j].
    return (s**2 / (s**2 + lam)) @ (U**2).T


def fit_ridge(Phi: Floats, y: Floats, lams: Floats, intercept: bool) -> tuple[Floats, Floats]:
    """The weights, w₀ first, and the leverages. Each has a row for each penalty in lams."""
    # The best intercept makes the fit pass through the means. So subtract them, and find it last.
    Phi_mean = Phi.mean(axis=0) if intercept else np.zeros(Phi.shape[1])
    y_mean = y.mean() if intercept else 0.0
    U, s, Vt = np.linalg.svd(Phi - Phi_mean, full_matrices=False)
    if is_delicate(Phi, s, lams):
        return careful_ridge(Phi, y, lams, intercept)
    lam = lams[:, None]  # as a column, so that one line serves every penalty
    w = ridge_weights(U, s, Vt, y - y_mean, lam)
    w0 = y_mean - w @ Phi_mean
    leverages = ridge_leverages(U, s, lam) + (1 / len(y) if intercept else 0)  # y_mean moves too
    return np.column_stack([w0, w]), leverages


@dataclass(eq=False)
class LinearRegressor(Regressor):
    r"""Least squares, with an optional ridge penalty that spares the intercept.

    .. math:: \min_{w_0, \mathbf w} \sum_n \big(y_n - w_0 - \mathbf w^\top \phi(x_n)\big)^2
              + \lambda \lVert \mathbf w \rVert^2

    The errors are summed, so ``lam`` is scikit-learn's ``alpha``. If many weights fit equally well,
    it takes the shortest weights. ``weights_`` holds :math:`w_0` first, unless ``intercept`` is
    false. It warns when floating point cannot give the fit.

    >>> LinearRegressor().fit([0, 1, 2], [1, 3, 5]).weights_.round(6)
    array([1., 2.])
    >>> LinearRegressor(lam=2).fit([0, 1, 2], [1, 3, 5]).weights_.round(6)
    array([2., 1.])
    """

    features: Any = None
    _: KW_ONLY
    lam: float = 0.0
    intercept: bool = True

    def _fit(self, Phi: Floats, y: Floats) -> None:
        lam, intercept = as_amount(self.lam, "lam"), as_flag(self.intercept, "intercept")
        [w], _ = fit_ridge(Phi, y, np.array([lam]), intercept)
        self.weights_: Floats = w if intercept else w[1:]

    def _predict(self, Phi: Floats) -> Floats:
        return (with_ones(Phi) if self.intercept else Phi) @ self.weights_


@dataclass(frozen=True, repr=False, eq=False)
class RidgePath(Tabular):
    r"""Ridge fits :math:`\mathbf w(\lambda)`, with a row of ``weights`` for each of the ``lams``.

    >>> ridge_path([0, 1, 2], [1, 3, 5], [0, 2]).predict([3]).round(6)
    array([[7.],
           [5.]])
    """

    lams: Floats
    weights: Floats
    _design: Design
    _Phi: Floats
    _y: Floats
    _intercept: bool
    _leverages: Floats

    def predict(self, X: ArrayLike) -> Floats:
        """A row of predictions for each penalty."""
        return self._predict(self._design.transform(X))

    @cached_property
    def loo_mse(self) -> Floats:
        r"""The leave-one-out mean squared error of each penalty, from the leverages :math:`h_n`.

        .. math:: \frac1N \sum_n \left(\frac{y_n - \hat y_n}{1 - h_n}\right)^2

        A row with :math:`h_n = 1` is really refitted. The features stay as fitted to all the rows.
        """
        if self._leverages.max() > 1 - 1e-6:
            residuals = careful_loo(self._Phi, self._y, self.lams, self._intercept)
        else:
            residuals = (self._y - self._predict(self._Phi)) / (1 - self._leverages)
        return np.asarray(np.mean(residuals**2, axis=1))

    def _predict(self, Phi: Floats) -> Floats:
        return self.weights @ (with_ones(Phi) if self._intercept else Phi).T

    def _rows(self) -> Rows:
        penalised = self.weights[:, 1:] if self._intercept else self.weights
        lengths = [math.hypot(*w) for w in penalised]
        return [("lam", "length of w"), *zip(self.lams, lengths, strict=True)]


def ridge_path(
    X: ArrayLike, y: ArrayLike, lams: ArrayLike, *, features: Any = None, intercept: bool = True
) -> RidgePath:
    r"""Fit `LinearRegressor` for every penalty in ``lams``, from one factorisation.

    .. math::
        \Phi = U \operatorname{diag}(s) V^\top, \qquad
        \mathbf w(\lambda) = V \operatorname{diag}\left(\frac{s}{s^2 + \lambda}\right) U^\top y

    >>> ridge_path([0, 1, 2], [1, 3, 5], [0, 2, 6])
    lam  length of w
      0            2
      2            1
      6          0.5
    """
    same_rows(X=X, y=y)
    y, lams, intercept = as_vector(y), as_lams(lams), as_flag(intercept, "intercept")
    design, Phi = Design.fit(features, X, y)
    w, leverages = fit_ridge(Phi, y, lams, intercept)
    weights = w if intercept else w[:, 1:]
    return RidgePath(lams, weights, design, Phi.copy(), y.copy(), intercept, leverages)
