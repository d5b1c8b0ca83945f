"""Linear regression by gradient descent, with weight decay and early stopping."""

from collections.abc import Iterator
from dataclasses import KW_ONLY, dataclass
from itertools import islice
from typing import Any, Self

import numpy as np

from genlib._checks.arrays import as_vector, same_rows
from genlib._checks.features import Design
from genlib._checks.models import Regressor, check_descent, check_validation, refuse_divergence
from genlib._checks.settings import as_rng
from genlib._types import ArrayLike, Floats, Indices, Seed
from genlib.features import with_ones

__all__ = ["GradientDescentRegressor"]


def gradient_step(w: Floats, Phi: Floats, y: Floats, step_size: float, decay: float) -> Floats:
    """One step down mean squared error + decay × ‖w‖². Column 0 of Phi is all ones."""
    gradient = 2 * Phi.T @ (Phi @ w - y) / len(y)
    gradient[1:] += 2 * decay * w[1:]  # weight decay spares the intercept
    return w - step_size * gradient


@dataclass(eq=False)
class GradientDescentRegressor(Regressor):
    r"""The objective of `LinearRegressor`, divided by :math:`N` and descended step by step.

    .. math:: \mathbf w \leftarrow \left(1 - \frac{2 \eta \lambda}{N}\right) \mathbf w
              - \frac{2 \eta}{|\mathcal B|} \sum_{n \in \mathcal B} (\hat y_n - y_n)\, \phi(x_n)

    It starts from :math:`\mathbf w = 0` and :math:`w_0 = \bar y`, and :math:`w_0` does not decay.
    The batch :math:`\mathcal B` is every row, or ``batch_size`` rows from a shuffle. ``path_``
    keeps the weights after each step, from step 0. A ``step_size`` :math:`\eta` that diverges is
    refused.

    With ``patience``, it stops once that many steps have not improved the validation error, and
    ``weights_`` goes back to ``best_step_``. It validates on the pair given to `fit`, and keeps
    the ``validation_errors_``.

    >>> model = GradientDescentRegressor(step_size=0.1, n_steps=500).fit([0, 1, 2], [1, 3, 5])
    >>> model.path_[[0, -1]].round(3)
    array([[3., 0.],
           [1., 2.]])
    """

    features: Any = None
    _: KW_ONLY
    lam: float = 0.0
    step_size: float
    n_steps: int
    batch_size: int | None = None
    patience: int | None = None
    random_state: Seed = None

    def fit(
        self, X: ArrayLike, y: ArrayLike, *, validation: tuple[ArrayLike, ArrayLike] | None = None
    ) -> Self:
        """Descend on ``X`` and ``y``, watching the error on ``validation=(X_val, y_val)``."""
        same_rows(X=X, y=y)
        y, rng = as_vector(y), as_rng(self.random_state, "random_state")
        check_validation(self, validation)
        design, Phi = Design.fit(self.features, X, y)
        Phi = with_ones(Phi)
        check_descent(self, Phi)
        with np.errstate(over="ignore", invalid="ignore"):  # divergence is reported below
            steps = islice(self._descend(Phi, y, rng), self.n_steps + 1)
            if validation is None:
                path, errors, best = list(steps), None, None
            else:
                Phi_val = with_ones(design.transform(validation[0]))
                path, errors, best = self._watch(steps, Phi_val, as_vector(validation[1], "y_val"))
            refuse_divergence(self, Phi @ path[-1] - y, y)
        self.design_, self.path_ = design, np.array(path)
        self.validation_errors_, self.best_step_ = errors, best
        self.weights_: Floats = self.path_[-1 if self.patience is None else best]
        return self

    def predict_path(self, X: ArrayLike) -> Floats:
        """A row of predictions for each row of ``path_``."""
        Phi = with_ones(self._design_matrix(X))
        return self.path_ @ Phi.T

    def _predict(self, Phi: Floats) -> Floats:
        return with_ones(Phi) @ self.weights_

    def _descend(self, Phi: Floats, y: Floats, rng: np.random.Generator) -> Iterator[Floats]:
        w = np.zeros(Phi.shape[1])
        w[0] = y.mean()
        for batch in _batches(len(y), self.batch_size, rng):
            yield w
            w = gradient_step(w, Phi[batch], y[batch], self.step_size, self.lam / len(y))

    def _watch(
        self, steps: Iterator[Floats], Phi_val: Floats, y_val: Floats
    ) -> tuple[list[Floats], Floats, int]:
        """Take steps until patience runs out. Return them, their errors and the best step."""
        path, errors, best = [], [], 0
        for step, w in enumerate(steps):
            path.append(w)
            errors.append(np.mean((Phi_val @ w - y_val) ** 2))
            if errors[step] < errors[best]:
                best = step
            if step - best == self.patience:
                break
        return path, np.array(errors), best


def _batches(n: int, size: int | None, rng: np.random.Generator) -> Iterator[Indices | slice]:
    while True:
        if size is None or size >= n:
            yield slice(None)
        else:
            yield from rng.permutation(n)[: n - n % size].reshape(-1, size)
