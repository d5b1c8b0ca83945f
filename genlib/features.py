"""Feature maps. Give one to a model as ``features=``, or a list of them to apply in turn."""

from dataclasses import KW_ONLY, dataclass
from typing import Self

import numpy as np

from genlib._checks.estimator import Estimator
from genlib._checks.features import Design, FixedBasis, as_span, check_bumps, check_powers
from genlib._checks.settings import as_amount, as_count
from genlib._numerics.scaling import careful_spread, spoils_spread
from genlib._types import ArrayLike, Floats

__all__ = ["GaussianBasis", "Polynomial", "Standardise"]


def with_ones(Phi: Floats) -> Floats:
    """Put a column of ones first, whose weight is the intercept."""
    return np.concatenate([np.ones((len(Phi), 1)), Phi], axis=1)


@dataclass(eq=False)
class Polynomial(FixedBasis):
    r"""The raw powers of one feature, up to degree :math:`M`. The model adds the intercept.

    .. math:: \phi(x) = (x, x^2, \dots, x^M)

    For a feature far from 0, such as a year, use ``[Standardise(), Polynomial(degree)]``.

    >>> Polynomial(3).transform([2, 3])
    array([[ 2.,  4.,  8.],
           [ 3.,  9., 27.]])
    """

    degree: int

    def transform(self, X: ArrayLike) -> Floats:
        """Return one column for each power."""
        degree = as_count(self.degree, "degree", minimum=0)
        x = self._one_feature(X, degree)
        check_powers(x, degree)
        return np.cumprod(x.repeat(degree, axis=1), axis=1, dtype=np.float64)


@dataclass(eq=False)
class GaussianBasis(FixedBasis):
    r"""Bumps on one feature, with centres :math:`\mu_j` evenly spaced over ``span``.

    .. math:: \phi_j(x) = \exp\left(-\frac{(x - \mu_j)^2}{2\,\text{width}^2}\right)

    The first and last centres are the ends of the span; a lone bump sits at its middle.

    >>> GaussianBasis(3, width=0.5).transform([0]).round(3)
    array([[1.   , 0.607, 0.135]])
    """

    n_bases: int
    width: float
    _: KW_ONLY
    span: tuple[float, float] = (0, 1)

    @property
    def centres(self) -> Floats:
        """Where the bumps peak."""
        span, n_bases = as_span(self.span), as_count(self.n_bases, "n_bases")
        return np.linspace(span[0], span[1], n_bases) if n_bases > 1 else span.mean(keepdims=True)

    def fit(self, X: ArrayLike, y: object = None) -> Self:
        """Learn nothing, but refuse data that no bump comes near."""
        check_bumps(self, X, self.transform(X))
        return self

    def transform(self, X: ArrayLike) -> Floats:
        """Return one column for each bump."""
        width = as_amount(self.width, "width", allow_zero=False)
        x = self._one_feature(X, as_count(self.n_bases, "n_bases"))
        return np.exp(-0.5 * ((x - self.centres) / width) ** 2)


@dataclass(eq=False)
class Standardise(Estimator):
    r"""Give each column mean 0 and standard deviation 1 on the training rows.

    .. math:: z = (x - \bar x) / s, \qquad s^2 = \tfrac1N \textstyle\sum_n (x_n - \bar x)^2

    A constant column is only shifted. After fitting, see ``mean_`` and ``scale_``.

    >>> Standardise().fit([[1, 7], [3, 7]]).transform([[1, 7], [4, 7]])
    array([[-1.,  0.],
           [ 2.,  0.]])
    """

    _kind = "transformer"

    def fit(self, X: ArrayLike, y: object = None) -> Self:
        """Measure each column."""
        self._design, X = Design.fit(None, X)
        mean, sd = careful_spread(X) if spoils_spread(X) else (X.mean(axis=0), X.std(axis=0))
        self.mean_, self.scale_ = np.asarray(mean), np.where(sd > 0, sd, 1.0)
        return self

    def transform(self, X: ArrayLike) -> Floats:
        """Shift and scale by what `fit` measured."""
        self._require_fit("scale_")
        return (self._design.transform(X) - self.mean_) / self.scale_
