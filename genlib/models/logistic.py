"""Logistic regression, by Newton's method.

The weights give each row a number z = wᵀφ(x), called its logit. The sigmoid turns that into p, the
probability that y = 1. The cost is the log loss, -Σ ln P(yₙ | xₙ), plus λ‖w‖². No formula gives its
minimum, so we walk there.
"""

from dataclasses import KW_ONLY, dataclass
from typing import Any

import numpy as np

from genlib._checks import limits
from genlib._checks.models import Classifier, one_hot
from genlib._checks.settings import as_amount
from genlib._numerics.newton import careful_newton, if_trustworthy
from genlib._types import ArrayLike, Floats, Indices
from genlib.features import with_ones
from genlib.models.softmax import log_softmax, slope_and_curvature

__all__ = ["LogisticClassifier"]


def sigmoid(z: Floats) -> Floats:
    """Squash any number into a probability."""
    return np.asarray(1 / (1 + np.exp(-z)))


def newton_step(Phi: Floats, y: Floats, w: Floats, lams: Floats) -> Floats:
    """Take the cost to be a bowl, with the slope and curvature that it has at w. Go to its bottom.

    With one weight that is w - slope / curvature. With several, dividing means solving equations.
    `lams` has a penalty for each weight.
    """
    p = sigmoid(Phi @ w)
    # As a row's z changes, its log loss has slope p - y, and that slope has slope p (1 - p).
    gradient = Phi.T @ (p - y) + 2 * lams * w
    # curvature[i, j] says how fast gradient[i] changes with w[j].
    curvature = Phi.T @ (Phi * (p * (1 - p))[:, None]) + 2 * np.diag(lams)
    return np.asarray(w - np.linalg.solve(curvature, gradient))


def fit_logistic(Phi: Floats, y: Floats, lam: float) -> Floats | None:
    """Step from w = 0 until the logits stop moving, or give up. Column 0 of Phi is all ones."""
    w = np.zeros(Phi.shape[1])
    lams = np.full(len(w), lam)
    lams[0] = 0  # the intercept is spared
    for _ in range(25):
        before, w = w, newton_step(Phi, y, w, lams)
        if np.abs(Phi @ (w - before)).max() < 1e-8:
            return w
    return None


@dataclass(eq=False)
class LogisticClassifier(Classifier):
    r"""A linear boundary, fitted by penalised maximum likelihood.

    .. math:: P(\text{second class} \mid x) = \sigma\big(w_0 + \mathbf w^\top \phi(x)\big), \qquad
              \min_{w_0, \mathbf w} -\sum_n \ln P(y_n \mid x_n) + \lambda \lVert \mathbf w \rVert^2

    scikit-learn's ``C`` is :math:`1 / (2\lambda)`. ``weights_`` holds :math:`w_0` first. More than
    two classes get a softmax and a column of weights each, up to 3,000 weights in all. With
    ``lam=0``, classes that can be separated have no best fit, and it warns.

    >>> model = LogisticClassifier().fit([0, 0, 0, 1, 1, 1], ["a", "a", "b", "a", "b", "b"])
    >>> model.predict_proba([1]).round(3)
    array([[0.333, 0.667]])
    """

    features: Any = None
    _: KW_ONLY
    lam: float = 0.0

    def decision_function(self, X: ArrayLike) -> Floats:
        """The log odds of the second class; with more classes, a logit for each."""
        return with_ones(self._design_matrix(X)) @ self.weights_

    def _fit(self, Phi: Floats, codes: Indices) -> None:
        lam, n_classes = as_amount(self.lam, "lam"), int(codes.max()) + 1
        limits.newton(len(Phi), Phi.shape[1], n_classes)
        y = codes.astype(float)  # with two classes, 1 marks the second
        w = if_trustworthy(fit_logistic, with_ones(Phi), y, lam) if n_classes == 2 else None
        if w is None:  # more classes, or two that need care: the same method, for a softmax
            Y, columns = one_hot(codes)
            W = careful_newton(slope_and_curvature, log_softmax, Phi, Y, lam)[:, columns]
            w = W[:, 1] - W[:, 0] if n_classes == 2 else W
        self.weights_: Floats = w

    def _probabilities(self, Phi: Floats) -> Floats:
        logits = with_ones(Phi) @ self.weights_
        if len(self.classes_) == 2:
            return np.column_stack([sigmoid(-logits), sigmoid(logits)])
        return np.exp(log_softmax(logits))
