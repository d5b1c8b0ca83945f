"""The bias-variance decomposition of squared error, by simulation."""

from dataclasses import dataclass, replace
from typing import Any, Self

import numpy as np

from genlib._checks.settings import as_amount, as_rng
from genlib._checks.simulation import as_predictions, as_test_set, check_problem, predictions_of
from genlib._display import Rows, Tabular
from genlib._types import ArrayLike, Floats, Seed

__all__ = ["Decomposition", "decompose"]


@dataclass(frozen=True, repr=False, eq=False)
class Decomposition(Tabular):
    r"""Expected squared error as ``bias2 + variance + noise``, each averaged over test inputs.

    .. math:: \mathbb E\big[(\hat f(x) - y)^2\big] = \big(\bar f(x) - f(x)\big)^2
              + \mathbb E\big[(\hat f(x) - \bar f(x))^2\big] + \sigma^2

    It keeps the ``predictions``, their ``average`` :math:`\bar f`, the ``truth`` :math:`f` and, if
    made by `decompose`, the inputs ``X_test``. The variance divides by the number of data sets, so
    the sum is exact, and ``bias2`` is too high by about the variance over that number.

    >>> Decomposition.from_predictions([[1, 2], [3, 2]], truth=[2, 4], noise_variance=0.25)
    bias²  variance  noise  total
        2       0.5   0.25   2.75
    """

    bias2: Any
    variance: Any
    noise: float
    predictions: Floats
    average: Floats
    truth: Floats
    X_test: Floats | None = None

    @classmethod
    def from_predictions(
        cls, predictions: ArrayLike, truth: ArrayLike, noise_variance: float = 0.0
    ) -> Self:
        """Decompose predictions of shape (data sets, test inputs).

        With shape (data sets, models, test inputs), as from a ridge path for each data set,
        ``bias2``, ``variance`` and ``total`` have one entry for each model.
        """
        predictions, truth = as_predictions(predictions, truth)
        average = predictions.mean(axis=0)
        bias2 = np.mean((average - truth) ** 2, axis=-1)
        variance = np.mean((predictions - average) ** 2, axis=(0, -1))
        if predictions.ndim == 2:
            bias2, variance = float(bias2), float(variance)
        noise = as_amount(noise_variance, "noise_variance")
        return cls(bias2, variance, noise, predictions, average, truth)

    @property
    def total(self) -> Any:
        """The expected squared error on a fresh example."""
        return self.bias2 + self.variance + self.noise

    def _rows(self) -> Rows:
        terms = np.broadcast_arrays(self.bias2, self.variance, self.noise, self.total)
        return [("bias²", "variance", "noise", "total"), *np.column_stack(terms).tolist()]


def decompose(
    model: Any,
    problem: Any,
    *,
    n_train: int = 25,
    n_datasets: int = 200,
    rng: Seed = None,
) -> Decomposition:
    r"""Fit the model to many independent training sets, and split its error into three parts.

    .. math:: \text{total} = \text{bias}^2 + \text{variance} + \text{noise}

    The problem needs ``sample(n, rng=)``, ``truth(X)`` and ``noise_variance``. Errors are averaged
    over the problem's ``grid()`` if it has one, or else 1,000 fresh inputs.

    >>> from genlib import LinearRegressor, Sine
    >>> line = decompose(LinearRegressor(), Sine(noise=0.3), rng=0)
    >>> round(line.bias2, 1), line.noise
    (0.2, 0.09)
    """
    check_problem(problem, n_train, n_datasets)
    rng = as_rng(rng)
    inputs = problem.grid() if hasattr(problem, "grid") else problem.sample(1000, rng=rng)[0]
    X_test, truth = as_test_set(problem, inputs)
    predictions = []
    for _ in range(n_datasets):
        X, y = problem.sample(n_train, rng=rng)
        predictions.append(predictions_of(model, X, y, X_test))
    parts = Decomposition.from_predictions(predictions, truth, problem.noise_variance)
    return replace(parts, X_test=np.asarray(X_test))
