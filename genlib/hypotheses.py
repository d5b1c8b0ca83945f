"""Worlds small enough to list in full: every function from a few bits to one bit.

A function is a row of 0s and 1s: its outputs on the rows of `boolean_inputs`, in that order.
"""

from typing import Any

import numpy as np

from genlib._checks import limits
from genlib._checks.arrays import as_matrix, as_vector, same_rows
from genlib._checks.simulation import as_bits, predictions_of
from genlib._types import ArrayLike, Floats, Indices

__all__ = ["boolean_functions", "boolean_inputs", "consistent_functions", "off_training_set_errors"]


def boolean_inputs(n_bits: int) -> Indices:
    r"""All :math:`2^D` rows of :math:`\{0, 1\}^D`, in counting order. The limit is 16 bits.

    >>> boolean_inputs(2).tolist()
    [[0, 0], [0, 1], [1, 0], [1, 1]]
    """
    d = limits.bits(n_bits, 16, "inputs")
    return (np.arange(2**d)[:, None] >> np.arange(d)[::-1]) & 1


def boolean_functions(n_bits: int) -> Indices:
    r"""All :math:`2^{2^D}` functions of :math:`D` bits, one to a row. The limit is 4 bits.

    Column :math:`i` holds the output on row :math:`i` of :func:`boolean_inputs`.

    >>> boolean_functions(1).tolist()  # always 0, x, not x, always 1
    [[0, 0], [0, 1], [1, 0], [1, 1]]
    >>> boolean_functions(3).shape
    (256, 8)
    """
    return boolean_inputs(2 ** limits.bits(n_bits, 4, "functions"))


def consistent_functions(X: ArrayLike, y: ArrayLike) -> Indices:
    r"""The version space, :math:`\{f : f(x_n) = y_n \text{ for all } n\}`.

    These are the rows of :func:`boolean_functions` that fit the examples. Each distinct example
    halves them, and two that contradict each other leave none.

    >>> consistent_functions([[0, 0], [0, 1], [1, 1]], [0, 1, 1]).tolist()
    [[0, 1, 0, 1], [0, 1, 1, 1]]
    """
    same_rows(X=X, y=y)
    bits, outputs = as_bits(as_matrix(X), "X"), as_bits(as_vector(y), "y")
    functions = boolean_functions(bits.shape[1])
    fits = np.ones(len(functions), dtype=bool)
    for position, output in set(zip(_positions(bits), outputs, strict=True)):
        fits &= functions[:, position] == output
    return functions[fits]


def off_training_set_errors(model: Any, X: ArrayLike) -> Floats:
    r"""A learner's error on the inputs that it never saw, for every function that could be true.

    For each row :math:`f` of :func:`boolean_functions`, a copy of ``model`` is fitted to the rows
    ``X`` labelled by :math:`f`, and tested on the set :math:`U` of all other inputs:

    .. math:: \mathrm{Err}_\text{off}(f) = \frac{1}{|U|} \sum_{x \in U} [\hat f(x) \ne f(x)]

    The plain mean is one half for any learner; a mean weighted by a prior need not be. Some
    functions label every row alike, so the model must accept a training set of one class.

    >>> from genlib import KNNClassifier
    >>> errors = off_training_set_errors(KNNClassifier(1), boolean_inputs(3)[:4])
    >>> print(errors.min(), errors.mean(), errors.max())
    0.0 0.5 1.0
    """
    bits = as_bits(as_matrix(X), "X")
    functions, inputs = boolean_functions(bits.shape[1]), boolean_inputs(bits.shape[1])
    seen = _positions(bits)
    unseen = np.setdiff1d(np.arange(len(inputs)), seen)
    if len(unseen) == 0:
        raise ValueError(f"X has all {len(inputs)} inputs, so none is unseen. Leave some out.")
    # Functions that agree on X give the same training set, so one fit serves them all.
    labellings, which = np.unique(functions[:, seen], axis=0, return_inverse=True)
    guesses = np.array([predictions_of(model, bits.copy(), y, inputs[unseen]) for y in labellings])
    guesses = as_bits(guesses, "The model's prediction")
    return np.asarray(np.mean(guesses[which.ravel()] != functions[:, unseen], axis=1))


def _positions(bits: Indices) -> Indices:
    """Read each row as a binary number, which is its place in `boolean_inputs`."""
    return bits @ 2 ** np.arange(bits.shape[1])[::-1]
