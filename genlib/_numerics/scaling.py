"""Means and lengths that survive large offsets, and units whose squares overflow or vanish."""

import numpy as np

from genlib._types import ArrayLike, Floats

EPS = np.finfo(float).eps


def centre(values: Floats) -> tuple[Floats, Floats]:
    """Return the column means and the deviations from them, exactly 0 in a constant column."""
    shifted = values - values[0]  # a large offset goes before anything is summed
    mean = np.asfortranarray(shifted).sum(axis=0) / len(values)  # numpy then adds pairwise
    return values[0] + mean, shifted - mean


def column_norms(values: Floats) -> Floats:
    """Return the length of each column."""
    unit = np.maximum(np.abs(values).max(axis=0), np.finfo(float).tiny)
    return np.asarray(unit * np.sqrt(np.square(values / unit).sum(axis=0)))


def sample_sd(values: Floats) -> Floats:
    """The standard deviation along the last axis: NaN for one value, or if any is infinite."""
    with np.errstate(invalid="ignore"):
        return np.asarray(column_norms(centre(values.T)[1]) / np.sqrt(values.shape[-1] - 1))


def power_of_two(size: ArrayLike) -> Floats:
    """A unit near `size`. Dividing by it is exact, and keeps squares from overflowing."""
    return np.asarray(np.ldexp(0.5, np.frexp(size)[1]))


def is_extreme(values: Floats) -> bool:
    """Whether the squares of these numbers, or of their differences, might overflow or vanish."""
    sizes = np.abs(values)
    return bool(sizes.max(initial=0) > 1e100 or sizes.min(where=sizes > 0, initial=1) < 1e-100)


def spoils_spread(X: Floats) -> bool:
    """Whether some column's plain standard deviation would be mostly rounding, or out of range."""
    return is_extreme(X) or bool((np.ptp(X, axis=0) <= 1e-6 * np.abs(X[0])).any())


def careful_spread(X: Floats) -> tuple[Floats, Floats]:
    """Each column's mean and standard deviation, which is 0 if it is no more than rounding."""
    mean, deviations = centre(X)
    sd = column_norms(deviations) / np.sqrt(len(X))
    return mean, np.where(sd <= EPS * np.abs(mean), 0, sd)
