"""Newton's method where plain steps fail: wild units, dependent columns or separable classes."""

import contextlib
import warnings
from collections.abc import Callable

import numpy as np

from genlib._numerics.scaling import centre, column_norms, is_extreme
from genlib._types import Floats


def if_trustworthy(
    fit: Callable[[Floats, Floats, float], Floats | None], Phi: Floats, y: Floats, lam: float
) -> Floats | None:
    """The plain fit, unless it fails or stops where the cost is flat in some direction."""
    with np.errstate(all="ignore"), contextlib.suppress(np.linalg.LinAlgError):
        if not is_extreme(Phi) and (w := fit(Phi, y, lam)) is not None:
            spread = 1 / (2 + 2 * np.cosh(Phi @ w))
            curvature = (Phi.T * spread) @ Phi + 2 * lam * np.diag(np.arange(len(w)) > 0)
            sizes = np.sqrt(np.sum(Phi**2, axis=0) + lam)
            return w if np.linalg.eigvalsh(curvature / np.outer(sizes, sizes))[0] > 1e-10 else None
    return None


def careful_newton(
    slope_and_curvature: Callable[[Floats, Floats, Floats], tuple[Floats, Floats]],
    log_softmax: Callable[[Floats], Floats],
    Phi: Floats,
    Y: Floats,
    lam: float,
) -> Floats:
    """A column of weights for each class, w₀ first. Steps that overshoot are halved.

    Adding the same to every logit changes nothing, so only differences from class 0 are varied.
    """
    n_free = Y.shape[1] - 1
    if n_free == 0:  # a lone class has probability 1
        return np.zeros((Phi.shape[1] + 1, 1))
    means, A = centre(Phi)
    T = _whitening(A, column_norms(Phi), lam) * np.sqrt(len(A))
    Z = np.column_stack([np.ones(len(A)), A @ T])
    # Two classes pay for their difference. More pay for their distances from their mean.
    between = np.eye(1) if n_free == 1 else np.eye(n_free) - 1 / Y.shape[1]
    penalty = np.kron(between, np.pad((np.sqrt(lam) * T).T @ (np.sqrt(lam) * T), (1, 0)))

    def logits(v: Floats) -> Floats:
        return np.pad(Z @ v.reshape(n_free, -1).T, ((0, 0), (1, 0)))

    def cost(v: Floats) -> float:
        return float(-np.sum(Y * log_softmax(logits(v))) + v @ penalty @ v)

    v, flat_steps = np.zeros(len(penalty)), 0
    for _ in range(200):
        P = np.exp(log_softmax(logits(v)))
        gradient, curvature = slope_and_curvature(Z, Y[:, 1:], P[:, 1:])
        gradient += 2 * penalty @ v
        step = _solve(curvature + 2 * penalty, gradient)
        flat_steps += int(step @ gradient < 1e-8)
        if np.abs(logits(step)).max() < 1e-13:  # mere rounding, which must not break a tie
            step[:] = 0
        here = cost(v)
        while not flat_steps and cost(v - step) > here:
            step /= 2
        v = v - step
        if flat_steps == 3:
            break
    if flat_steps < 3 or np.abs(logits(step)).max() > 0.1:  # they still move when the cost does not
        warnings.warn(
            "Some classes can be separated perfectly, so the weights grow without limit and "
            "the probabilities are too confident. Use a larger lam.",
            stacklevel=4,
        )
    V = np.pad(v.reshape(n_free, -1).T, ((0, 0), (1, 0)))
    V -= V.mean(axis=1, keepdims=True)
    return np.vstack([V[0] - means @ T @ V[1:], T @ V[1:]])


def _solve(curvature: Floats, gradient: Floats) -> Floats:
    """The Newton step, with no part along a direction in which the cost is quite flat."""
    ridge = 1e-15 * curvature.diagonal().max() * np.eye(len(gradient))
    with contextlib.suppress(np.linalg.LinAlgError):
        np.linalg.cholesky(curvature - ridge)  # which fails if there is such a direction
        return np.asarray(np.linalg.solve(curvature, gradient))
    return np.asarray(np.linalg.lstsq(curvature, gradient, rcond=1e-15)[0])


def _whitening(A: Floats, sizes: Floats, lam: float) -> Floats:
    """A change of variables, w = T v, after which units and correlations cost no accuracy."""
    sizes = np.where(sizes > 0, np.hypot(sizes, np.sqrt(lam)), 1)
    rows = np.vstack([A, np.sqrt(lam) * np.eye(len(sizes))]) / sizes
    _, s, Vt = np.linalg.svd(np.linalg.qr(rows, mode="r"))
    return np.asarray(Vt[s > 1e-13].T / s[s > 1e-13] / sizes[:, None])
