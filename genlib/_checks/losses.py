"""Calling a loss or a metric, which may be anybody's: what it needs, and what it gives back."""

import contextlib
import warnings
from collections.abc import Callable, Iterable
from typing import Any

import numpy as np

from genlib._checks import limits
from genlib._checks.arrays import as_array, as_vector, same_rows
from genlib._checks.estimator import has_scores
from genlib._checks.labels import as_column, as_groups, as_labels, encode
from genlib._checks.metrics import is_positive
from genlib._checks.settings import as_count
from genlib._types import ArrayLike, Floats, Indices, Labels

FOR_CLASS = "the loss's .for_class(label)."


def as_numeric_pair(y_true: ArrayLike, y_pred: ArrayLike) -> tuple[Floats, Floats]:
    same_rows(y_true=y_true, y_pred=y_pred)
    return as_vector(y_true, "y_true"), as_vector(y_pred, "y_pred")


def as_scored(y_true: Any, y_score: Any, positive: Any, ranks_only: bool) -> tuple[Indices, Floats]:
    """Return each true label as 1 or 0, and its score."""
    same_rows(y_true=y_true, y_score=y_score)
    y = is_positive(as_labels(y_true, "y_true"), positive, FOR_CLASS).astype(np.intp)
    return y, as_vector(y_score, "y_score", allow_infinite=ranks_only)


def scores_of(model: Any, X: Any, positive: Any, ranks_only: bool) -> Floats:
    """A fitted model's scores for the positive class."""
    by_margin = ranks_only and hasattr(model, "decision_function")
    if not hasattr(model, "classes_") or not (by_margin or hasattr(model, "predict_proba")):
        raise TypeError(
            f"This loss needs scores, but {type(model).__name__} lacks predict_proba or "
            "classes_. Use a classifier that has them, or a loss on labels such as error_rate."
        )
    marked = is_positive(np.asarray(model.classes_), positive, FOR_CLASS)
    if by_margin and len(marked) == 2:  # a margin favours the second class
        return np.asarray(model.decision_function(X) * (1 if marked[1] else -1))
    return np.asarray(np.asarray(model.predict_proba(X)) @ marked)


def as_number(value: Any, name: str) -> float:
    if np.ndim(value) or not hasattr(value, "__float__"):
        raise TypeError(f"{name} must return one number, as mse does, but gave {value!r:.60}.")
    return float(value)


def is_ours(function: Any) -> bool:
    return getattr(function, "__module__", None) == "genlib.losses"


def warn_if_meant_for_scores(loss: Callable[..., Any], model: Any, y: Labels) -> None:
    """A loss on labels refuses fractions, or is flat or straight between two labels.

    Trying the function out also finds one that a lambda wraps.
    """
    if is_ours(loss) or not has_scores(model) or y.dtype.kind not in "biuf" or len(set(y)) != 2:
        return
    a, b = np.array([[0.1, 0.9, 0.8, 0.6], [0.2, 0.6, 0.55, 0.9]])
    at_a, at_b, between = (tried(loss, np.tile(np.unique(y), 2), p) for p in (a, b, (a + b) / 2))
    if abs((at_a + at_b) / 2 - between) > 1e-9 * abs(between):
        warnings.warn(
            f"The loss {getattr(loss, '__name__', loss)!s:.60} seems to be meant for "
            "probabilities or scores, but gets predicted labels here. Use genlib's log_loss, "
            "brier_score or auc_loss, or wrap it as ScoreLoss(function).",
            stacklevel=4,
        )


def tried(loss: Callable[..., Any], y_true: Any, y_pred: Any) -> float:
    """What somebody's function makes of predictions that we made up: NaN if it objects."""
    with warnings.catch_warnings(action="ignore"), contextlib.suppress(Exception):
        return float(loss(y_true, y_pred))
    return np.nan


def as_statistic(metric: Any, y_true: Any, y_pred: Any, versus: Any) -> Callable[[Indices], float]:
    """The metric on some rows: of y_pred, less that of `versus` if it is given."""
    if not callable(metric):
        raise TypeError(
            f"metric must be a function, such as mse or error_rate, not {metric!r:.60}."
        )
    y = as_column(y_true, "y_true")
    given = {"y_pred": y_pred} if versus is None else {"y_pred": y_pred, "versus": versus}
    same_rows(y_true=y_true, **given)
    first, *other = (as_array(values, name) for name, values in given.items())

    def statistic(rows: Indices) -> float:
        values = [as_number(metric(y[rows], each[rows]), "metric") for each in (first, *other)]
        return values[0] - sum(values[1:])

    statistic(np.arange(len(y)))  # so that a mistake is reported about the caller's own rows
    return statistic


def as_units(y_true: Any, groups: Any, n_resamples: int) -> Indices:
    """Number what is drawn as one: each group, or else each row."""
    same_rows(y_true=y_true, groups=groups)
    limits.at_most("resampled rows", as_count(n_resamples, "n_resamples", minimum=100), len(y_true))
    units = np.arange(len(y_true)) if groups is None else encode(as_groups(groups))
    n, name = units.max() + 1, "rows" if groups is None else "groups"
    if n < 2:
        raise ValueError(f"A bootstrap needs at least 2 {name}, but there is only 1.")
    if n < 10:
        warnings.warn(f"With only {n} {name}, the interval will be too narrow.", stacklevel=3)
    return units


def defined(values: Iterable[float]) -> Floats:
    """Compute the values, and leave out any that are NaN, with one warning for them all."""
    with warnings.catch_warnings(action="ignore"):
        found = np.fromiter(values, float)
    if (undefined := np.isnan(found)).any():
        warnings.warn(
            f"The metric is undefined on {undefined.sum():,} of {len(found):,} resamples, which "
            "are left out. There may be too few examples of a class for an interval.",
            stacklevel=3,
        )
    return found if undefined.all() else found[~undefined]
