"""What must hold of a cross-validation: its data, its folds and the choice made from it."""

import contextlib
import inspect
import warnings
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass
from typing import Any, Self, TypeAlias

import numpy as np

from genlib._checks.arrays import as_table, same_rows, take
from genlib._checks.groups import CV_FUNCTION, IN_TIME, fit_copy, splits_a_group
from genlib._checks.labels import as_column, as_groups, encode, matches
from genlib._checks.losses import as_number, is_ours, scores_of, tried, warn_if_meant_for_scores
from genlib._checks.settings import as_count
from genlib._types import ArrayLike, Floats, Fold, Indices, Labels
from genlib.losses import Loss, ScoreLoss, error_rate

Folds: TypeAlias = Iterable[tuple[ArrayLike, ArrayLike]]
CV: TypeAlias = Folds | Callable[[Any, Any, Any], Folds]
DROP_SEEN = "To test on those, drop from each validation set the groups that its fold trains on."


@dataclass(frozen=True)
class Data:
    """Examples, on some rows of which a model can be fitted or judged."""

    X: Any
    y: Labels
    groups: Labels | None
    loss: Loss

    @classmethod
    def checked(cls, model: Any, X: Any, y: ArrayLike, groups: Any, loss: Loss) -> Self:
        same_rows(X=X, y=y, groups=groups)
        if not callable(loss):
            raise TypeError(f"loss must be a function, such as mse or error_rate, not {loss!r}.")
        groups = None if groups is None else as_groups(groups)
        data = cls(as_table(X), as_column(y, "y"), groups, loss)
        warn_if_meant_for_scores(loss, model, data.y)
        return data

    def fit_copy(self, model: Any, rows: Indices) -> Any:
        """Fit a fresh copy of the model to these rows."""
        groups = None if self.groups is None else self.groups[rows]
        return fit_copy(model, take(self.X, rows), self.y[rows], groups)

    def error(self, fitted: Any, rows: Indices) -> float:
        """The loss of a fitted model on these rows."""
        X, loss = take(self.X, rows), self.loss
        if isinstance(loss, ScoreLoss):
            output = scores_of(fitted, X, loss.positive, loss.ranks_only)
        else:
            output = fitted.predict(X)
        if np.shape(output) == (len(rows), 1):  # y - output would broadcast to a square
            output = np.ravel(output)
        return as_number(loss(self.y[rows], output), "loss")

    def error_of_truth(self, folds: list[Fold]) -> float:
        """The mean that perfect predictions would get. No model beats it, if lower is better."""
        loss, truth = self.loss, self.y
        if isinstance(loss, ScoreLoss):
            truth, loss = matches(truth, loss.positive).astype(int), loss.function
        if is_ours(loss):
            return 0.0
        return float(np.mean([tried(loss, truth[rows], truth[rows]) for _, rows in folds]))

    def strata(self, model: Any) -> Indices:
        """The classes to keep in proportion. For regression all the rows are of one."""
        classes = encode(self.y)
        on_labels = self.loss is error_rate or isinstance(self.loss, ScoreLoss)
        classifies = on_labels or hasattr(model, "predict_proba") or classes.max() == 1
        return classes if classifies else np.zeros_like(classes)

    def folds(self, cv: CV) -> list[Fold]:
        """The folds that `cv` lists or makes."""
        given: Any = cv if isinstance(cv, str) else getattr(cv, "split", cv)
        if callable(given) and _takes_the_data(given):
            given = given(self.X, self.y, self.groups)
        if not isinstance(given, Iterable):
            raise TypeError(
                f"cv must be a list of folds, such as cv=kfold(len(y), 5), or a function that "
                f"makes one, such as {CV_FUNCTION}. It is {cv!r}. {IN_TIME}"
            )
        folds = [_as_fold(fold, len(self.y)) for fold in given]
        if not folds:
            raise ValueError("cv has no folds. A generator can be read only once: make it a list.")
        used = max(max(train.max(), validation.max()) for train, validation in folds) + 1
        in_time_order = all(train.max() < validation.min() for train, validation in folds)
        if sum(map(len, folds[-1])) == used < len(self.y) and not in_time_order:
            raise ValueError(
                f"The folds are for {used} rows but the data has {len(self.y)}. "
                "Make them with len(y), or pass only the rows that they are for."
            )
        if self.groups is not None and splits_a_group(folds, self.groups):
            leak = "A group is on both sides of a fold, so the error may be too low for new groups."
            advice = DROP_SEEN if in_time_order else f"To keep groups together, use {CV_FUNCTION}."
            warnings.warn(f"{leak} {advice}", stacklevel=3)
        return folds


def as_sizes(sizes: ArrayLike, folds: list[Fold]) -> Indices:
    counts = np.array([as_count(n, "Each size") for n in as_column(sizes, "sizes").tolist()])
    if counts.max() > (most := min(len(train) for train, _ in folds)):
        raise ValueError(f"A size is {counts.max()}, but a fold's training rows go up to {most}.")
    return counts


def _takes_the_data(function: Any) -> bool:
    with contextlib.suppress(TypeError):
        return bool(inspect.signature(function).bind("X", "y", "groups"))
    return False


def _as_fold(fold: Any, n: int) -> Fold:
    sides = [np.asarray(side) for side in fold] if isinstance(fold, Iterable) else []
    if len(sides) != 2 or any(s.ndim != 1 or not s.size or s.dtype.kind not in "iu" for s in sides):
        raise ValueError(
            "Each fold must be a pair (train, validation) of row numbers, neither side empty. "
            "Put a single split in a list, cv=[holdout(len(y))]; for a mask, use np.flatnonzero."
        )
    train, validation = sides
    rows = np.concatenate(sides)
    if rows.min() < 0 or rows.max() >= n:
        raise ValueError(
            f"A fold uses rows {rows.min()} to {rows.max()}, but the data has {n} rows. "
            f"To make folds for the rows at hand, as nesting needs, use {CV_FUNCTION}. {IN_TIME}"
        )
    if np.bincount(train, minlength=n)[validation].any():
        raise ValueError("A fold validates on rows that it also trains on. Keep the two apart.")
    return train, validation


def first_candidate(models: Any) -> Any:
    if not isinstance(models, Mapping) or not models:
        raise TypeError(
            "models must be a dictionary of at least one {value: model}, such as "
            f"{{k: KNNRegressor(k) for k in (1, 5)}}, but is {models!r:.80}."
        )
    return next(iter(models.values()))


def check_choice(values: tuple[Any, ...], means: Floats, error_of_truth: float) -> None:
    if np.isnan(means).any():
        raise ValueError(
            f"The error at {values[np.isnan(means).argmax()]!r} is NaN, so there is "
            "no best value. If a fold lacks a class, stratify the folds or use fewer."
        )
    if means.min() == np.inf:
        raise ValueError("Every error is infinite, so none is best. For log_loss, try brier_score.")
    if means.min() < error_of_truth and not np.isclose(means.min(), error_of_truth, atol=0):
        warnings.warn(
            f"Perfect predictions get {error_of_truth:.3g} from this loss, and the chosen model "
            f"{means.min():.3g}. If higher is better, as for accuracy, this is the worst model. "
            "Use a loss for which lower is better, such as error_rate, auc_loss or mse.",
            stacklevel=3,
        )


def check_rule(values: tuple[Any, ...], n_folds: int, spread: Any, simpler: Any) -> None:
    if spread not in ("sd", "se") or simpler not in ("smaller", "larger"):
        raise ValueError(
            'The rule must be within "sd" or "se", and simpler must be "smaller" or "larger", '
            f"but they are {spread!r} and {simpler!r}."
        )
    if n_folds < 2:
        raise ValueError("One fold has no spread. Use at least two folds, or take .best.")
    if any(value is None or isinstance(value, str) for value in values):
        raise ValueError(f"{values} have no order of simplicity. Key models by numbers.")
