"""Euclidean distances and nearest neighbours."""

import numpy as np

from genlib._checks import limits
from genlib._checks.arrays import as_matrices
from genlib._checks.settings import check_k
from genlib._numerics.distances import careful_distances, careful_nearest, is_unwieldy
from genlib._types import ArrayLike, Floats, Indices

__all__ = ["nearest_neighbours", "pairwise_distances"]


def distances_between(A: Floats, B: Floats) -> Floats:
    """A table of distances, with a row for each row of A and a column for each row of B."""
    differences = A[:, None] - B  # differences[i, j] is A[i] - B[j]
    return np.asarray(np.sqrt(np.sum(differences**2, axis=2)))  # axis 2 runs over the features


def k_nearest(X: Floats, queries: Floats, k: int) -> tuple[Floats, Indices]:
    """For each query, how far away its k nearest rows of X are, and which rows they are."""
    distances = distances_between(queries, X)
    nearest = np.argsort(distances, axis=1, kind="stable")[:, :k]  # in a tie, the earlier row
    return np.take_along_axis(distances, nearest, axis=1), nearest  # distances[i, nearest[i]]


def pairwise_distances(X: ArrayLike, Y: ArrayLike | None = None) -> Floats:
    r"""The distance from each row of ``X`` to each row of ``Y``, which defaults to ``X``.

    .. math:: \lVert x - y \rVert = \sqrt{\textstyle\sum_{d=1}^D (x_d - y_d)^2}

    Equal rows are exactly 0 apart. A table of more than 500 million distances is refused.

    >>> pairwise_distances([[0, 0], [3, 4]])
    array([[0., 5.],
           [5., 0.]])
    """
    A, B = as_matrices(X=X, Y=X if Y is None else Y)
    limits.at_most("distances", len(A), len(B))
    if is_unwieldy(A, B):
        return careful_distances(A, B, symmetric=Y is None)
    return distances_between(A, B)


def nearest_neighbours(X: ArrayLike, queries: ArrayLike, k: int) -> tuple[Floats, Indices]:
    r"""For each query, the distances to its ``k`` nearest rows of ``X``, and their indices.

    .. math:: \lVert q - x_{(1)} \rVert \le \dots \le \lVert q - x_{(k)} \rVert

    Of two rows equally far away, the earlier one counts as nearer.

    >>> nearest_neighbours([0, 3, 10], [2], k=2)
    (array([[1., 2.]]), array([[1, 0]]))
    """
    X, queries = as_matrices(X=X, queries=queries)
    check_k(k, len(X), "rows")
    limits.at_most("distances", len(queries), k)
    if is_unwieldy(queries, X):
        return careful_nearest(X, queries, k)
    return k_nearest(X, queries, k)
