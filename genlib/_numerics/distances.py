"""Distances between very many rows, or in wild units: in blocks, so that memory stays flat."""

from collections.abc import Iterator

import numpy as np

from genlib._numerics.scaling import is_extreme, power_of_two
from genlib._types import Floats, Indices

BLOCK = 2**20  # numbers in one working array


def is_unwieldy(A: Floats, B: Floats) -> bool:
    """Whether the differences between all pairs of rows are too many to hold, or to square."""
    return len(A) * B.size > 4 * BLOCK or is_extreme(A) or is_extreme(B)


def careful_distances(A: Floats, B: Floats, symmetric: bool) -> Floats:
    D = np.empty((len(A), len(B)))
    for rows, squares, error, unit in _estimate_squares(A, B):
        D[rows] = np.sqrt(np.abs(squares)) * unit
        i, j = np.nonzero(squares < 1e9 * error)  # fewer than nine digits are certain
        D[rows][i, j] = _exact_distances(A[rows], B, i, j)
        if symmetric:  # rounding must not make D[i, j] differ from D[j, i]
            done = slice(rows.stop)
            D[rows, done] = np.minimum(D[rows, done], D[done, rows].T)
            D[done, rows] = D[rows, done].T
    return D


def careful_nearest(X: Floats, queries: Floats, k: int) -> tuple[Floats, Indices]:
    distances, indices = np.empty((len(queries), k)), np.empty((len(queries), k), dtype=np.intp)
    for rows, squares, error, _ in _estimate_squares(queries, X):
        # Shortlist every row that could be among the k nearest, then measure those exactly.
        furthest = np.partition(squares + error, k - 1, axis=1)[:, [k - 1]]
        i, j = np.nonzero(squares - error <= furthest)
        exact = _exact_distances(queries[rows], X, i, j)
        first = np.searchsorted(i, np.arange(len(squares)))
        nearest = np.lexsort((exact, i))[first[:, None] + np.arange(k)]
        distances[rows], indices[rows] = exact[nearest], j[nearest]
    return distances, indices


def _estimate_squares(A: Floats, B: Floats) -> Iterator[tuple[slice, Floats, Floats, float]]:
    """Yield rows of A, their squared distances to B, a bound on the error, and the unit of length.

    |a|² + |b|² - 2 a·b is one fast matrix product, but it cancels when a is close to b.
    """
    sample = np.sort(B[:: 1 + len(B) // 64], axis=0)
    centre = sample[len(sample) // 2]  # a median: whole numbers stay whole
    A, B = A - centre, B - centre
    unit = float(power_of_two(max(A.max(), -A.min(), B.max(), -B.min())))
    A /= unit
    B /= unit
    a2, b2 = np.einsum("ij,ij->i", A, A), np.einsum("ij,ij->i", B, B)
    rounding = (A.shape[1] + 4) * np.finfo(float).eps
    for rows in _blocks(len(A), len(B)):
        lengths = a2[rows, None] + b2
        yield rows, lengths - 2 * (A[rows] @ B.T), rounding * lengths + 1e-300, unit


def _exact_distances(A: Floats, B: Floats, i: Indices, j: Indices) -> Floats:
    """The distance from each A[i] to its B[j], by subtracting first."""
    distances = np.empty(len(i))
    for pairs in _blocks(len(i), A.shape[1]):
        difference = A[i[pairs]] - B[j[pairs]]
        unit = power_of_two(np.abs(difference).max(axis=1))
        distances[pairs] = unit * np.linalg.norm(difference / unit[:, None], axis=1)
    return distances


def _blocks(n_rows: int, width: int) -> Iterator[slice]:
    step = max(1, BLOCK // width)
    return (slice(start, start + step) for start in range(0, n_rows, step))
