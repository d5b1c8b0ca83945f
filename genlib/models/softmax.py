"""Logistic regression's formulas for any number of classes, each with its own column of weights."""

import numpy as np

from genlib._types import Floats


def log_softmax(logits: Floats) -> Floats:
    """The logarithm of exp(z) / Σ exp(z), along each row: probabilities that add up to 1."""
    z = logits - logits.max(axis=1, keepdims=True)  # the shift cancels, and exp cannot overflow
    return np.asarray(z - np.log(np.exp(z).sum(axis=1, keepdims=True)))


def slope_and_curvature(Phi: Floats, Y: Floats, P: Floats) -> tuple[Floats, Floats]:
    """Of -Σ ln P(yₙ | xₙ), with the weights in one long list, class after class.

    Y has a column of 0s and 1s for each class, and P the model's probabilities for them.
    """
    gradient = ((P - Y).T @ Phi).ravel()
    weighted = np.hstack([p[:, None] * Phi for p in P.T])
    curvature = -weighted.T @ weighted  # between two classes, -p p′: what one gains, another loses
    for c, p in enumerate(P.T):
        own = slice(c * Phi.shape[1], (c + 1) * Phi.shape[1])
        curvature[own, own] = Phi.T @ (Phi * (p * (1 - p))[:, None])  # as in `newton_step`
    return gradient, curvature
