"""The made-up worlds that models are tried in: problems that draw data, and functions of bits."""

import contextlib
from typing import Any

import numpy as np

from genlib._checks import limits
from genlib._checks.arrays import as_matrix, as_numbers, as_table, as_vector
from genlib._checks.groups import fit_copy
from genlib._checks.settings import as_count
from genlib._types import ArrayLike, Floats, Indices


def check_problem(problem: Any, n_train: int, n_datasets: int) -> None:
    needs = ("sample", "truth", "noise_variance")
    if isinstance(problem, type) or not all(hasattr(problem, name) for name in needs):
        raise TypeError(
            f"decompose needs a problem with {', '.join(needs)}, such as Sine(), "
            f"but was given {problem!r:.80}. On real data the truth is unknown: use cross_validate."
        )
    as_count(n_train, "n_train")
    limits.at_most("data sets", as_count(n_datasets, "n_datasets", minimum=2))


def as_test_set(problem: Any, inputs: Any) -> tuple[Any, Any]:
    """Return the inputs and their truth. A problem that draws tables may want either kind back."""
    if not hasattr(inputs, "iloc"):
        X = as_matrix(inputs, "The problem's X")
        return X, problem.truth(X)
    with contextlib.suppress(LookupError, AttributeError, TypeError, ValueError):
        return as_table(inputs), problem.truth(as_matrix(inputs))
    return as_table(inputs), problem.truth(inputs)


def predictions_of(model: Any, X: Any, y: Any, X_new: Any) -> Floats:
    """Fit a fresh copy of the model, and return one number for each new row."""
    predictions = as_vector(fit_copy(model, X, y).predict(X_new), "The model's prediction")
    if len(predictions) != len(X_new):
        raise ValueError(f"The model gave {len(predictions)} predictions for {len(X_new)} rows.")
    return predictions


def as_predictions(predictions: ArrayLike, truth: ArrayLike) -> tuple[Floats, Floats]:
    table, truth = as_numbers(predictions, "predictions"), as_vector(truth, "truth")
    if table.ndim not in (2, 3) or len(table) < 2 or table.shape[-1] != len(truth):
        raise ValueError(
            f"predictions has shape {table.shape}, but needs a row for each of at least two "
            f"data sets and a column for each of the {len(truth)} values of truth."
        )
    return table, truth


def as_bits(numbers: Floats, name: str) -> Indices:
    if len(others := numbers[(numbers != 0) & (numbers != 1)]):
        raise ValueError(f"{name} has the value {others[0]:g}, but may hold only 0 and 1.")
    return numbers.astype(np.intp)
