"""How empty a space of many dimensions is, and how many of them a data set really uses."""

import math
from collections.abc import Iterable

import numpy as np
from numpy.typing import ArrayLike

from genlib._checks.arrays import as_matrix
from genlib._checks.settings import as_count
from genlib.distances import nearest_neighbours

__all__ = ["ball_share", "intrinsic_dimension", "nearest_neighbour_radius"]


def ball_share(n_dimensions: int) -> float:
    r"""The share of a cube's volume that lies in the largest ball that fits inside it.

    .. math:: \frac{\pi^{D/2}}{2^D \, \Gamma(D/2 + 1)}

    Beyond about 330 dimensions the share is too small for a float, and rounds to 0.

    >>> [round(ball_share(d), 4) for d in (1, 2, 3, 10)]
    [1.0, 0.7854, 0.5236, 0.0025]
    """
    d = as_count(n_dimensions, "n_dimensions", minimum=0)
    log_share = d / 2 * math.log(math.pi / 4) - math.lgamma(d / 2 + 1)  # Gamma itself overflows
    return min(math.exp(log_share), 1.0)


def nearest_neighbour_radius(n_points: int, n_dimensions: int) -> float:
    r"""The median distance from the centre of the unit ball to the nearest of some uniform points.

    .. math:: \left(1 - 2^{-1/N}\right)^{1/D}

    This is equation 2.24 of *The Elements of Statistical Learning*.

    >>> round(nearest_neighbour_radius(500, 10), 2)
    0.52
    """
    n, d = as_count(n_points, "n_points"), as_count(n_dimensions, "n_dimensions")
    volume = -math.expm1(-math.log(2) / n)  # 1 - 2 ** (-1 / n), which would cancel for large n
    return math.pow(volume, 1 / d)


def intrinsic_dimension(X: ArrayLike, *, k: int | Iterable[int] = range(10, 21)) -> float:
    r"""Estimate the dimension of the surface on which the rows of ``X`` lie.

    In :math:`m` dimensions the number of points within a distance :math:`T` grows as :math:`T^m`.
    If :math:`T_j` is the distance from a point to its :math:`j`-th neighbour, Levina and Bickel's
    (2004) maximum-likelihood estimate is

    .. math:: \hat m_k = \left[\frac{1}{k - 1} \sum_{j=1}^{k-1} \log \frac{T_k}{T_j}\right]^{-1}

    averaged over the points, and over ``k`` if several are given. It runs high by a factor of
    :math:`(k - 1) / (k - 2)`, and low where the points are too few for their dimension.

    >>> angle = np.random.default_rng(0).uniform(0, 10, 500)
    >>> round(intrinsic_dimension(np.column_stack([np.cos(angle), np.sin(angle), angle])))
    1
    """
    points = as_matrix(X)
    ks = [as_count(each, "k", minimum=3) for each in (k if isinstance(k, Iterable) else [k])]
    if not ks or max(ks) >= len(points):
        raise ValueError(f"k is {k!r}, but needs values below the {len(points)} rows of X.")
    distances = nearest_neighbours(points, points, max(ks) + 1)[0][:, 1:]  # not the point itself
    if repeated := np.count_nonzero(distances[:, 0] == 0):
        raise ValueError(
            f"{repeated} rows of X have an exact copy, and a distance of 0 has no logarithm. "
            "Remove the copies with np.unique(X, axis=0)."
        )
    growth = np.array([np.log(distances[:, [j - 1]] / distances[:, : j - 1]).mean(1) for j in ks])
    if growth.min() < 1e-9:
        raise ValueError(
            f"Some row of X is equally far from its {min(ks)} nearest neighbours, as on a grid, "
            "so the estimate is infinite. Use a larger k."
        )
    return float(np.mean(1 / growth))
