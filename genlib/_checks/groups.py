"""Fitting a copy of a model, so that the groups reach every split made inside it.

scikit-learn has no one way to pass groups down, so each inner `cv` is given them beforehand.
"""

import inspect
import warnings
from collections.abc import Iterator
from dataclasses import dataclass
from numbers import Integral
from typing import Any

import numpy as np

from genlib._checks.estimator import Estimator, fresh_copy, has_scores, parts
from genlib._checks.labels import encode, ranks
from genlib._types import Fold, Labels
from genlib.splits import kfold

CV_FUNCTION = "cv=lambda X, y, groups: kfold(len(y), 5, groups=groups, rng=0)"
IN_TIME = "For rows in time order, do not shuffle: use forward_folds."


def fit_copy(model: Any, X: Any, y: Labels, groups: Labels | None = None) -> Any:
    """Fit a fresh copy of the model."""
    if isinstance(model, type) or not (hasattr(model, "fit") and hasattr(model, "predict")):
        raise TypeError(
            f"A model is an object with fit and predict methods, but this is {model!r:.80}. "
            "Pass one such as LinearRegressor(), with its brackets."
        )
    fitted = fresh_copy(model)
    asks = groups is not None and "groups" in inspect.signature(fitted.fit).parameters
    if asks and not _takes_a_splitter(fitted):
        fitted.fit(X, y, groups=groups)
        return fitted
    bound = [] if groups is None else _bind(fitted, y, groups)
    fitted.fit(X, y)
    for part, cv in bound:  # or a later fit to other rows would meet these groups
        part.cv = cv
    return fitted


@dataclass(frozen=True, eq=False)
class GroupedCV:
    """An inner `cv`, with the groups of the rows that it expects to split."""

    cv: Any
    y: Labels
    groups: Labels
    owner: str
    stratified: bool

    def groups_of(self, y: Any) -> Labels | None:
        """The groups, if these are the expected rows. Their targets may have been rescaled."""
        if np.array_equal(ranks(np.ravel(y)), ranks(self.y)):
            return self.groups
        _warn_of_leak(self.owner, "Nest it in a TunedModel instead.")
        return None

    def get_n_splits(self, X: Any = None, y: Any = None, groups: Any = None) -> int:
        return len(list(self.split(X, self.y if y is None else y)))

    def split(self, X: Any, y: Any, groups: Any = None) -> Iterator[Fold]:
        groups = self.groups_of(y)
        if self.cv is None or isinstance(self.cv, Integral):
            n_folds = min(int(self.cv or 5), len(y) if groups is None else encode(groups).max() + 1)
            classes = np.ravel(y) if self.stratified else None
            return iter(kfold(len(y), n_folds, shuffle=False, stratify=classes, groups=groups))
        folds = list(self.cv.split(X, y, groups) if hasattr(self.cv, "split") else self.cv)
        if groups is not None and splits_a_group(folds, groups):
            _warn_of_leak(self.owner, "Unless its folds follow time, give it cv=GroupKFold().")
        return iter(folds)


def unbound(cv: Any, y: Any, groups: Any) -> tuple[Any, Any]:
    """A TunedModel's own `cv`, and the groups that it was given in either way."""
    if isinstance(cv, GroupedCV):
        return cv.cv, cv.groups_of(y) if groups is None else groups
    return cv, groups


def splits_a_group(folds: list[Fold], groups: Labels) -> bool:
    group = encode(groups)
    return any(np.isin(group[validation], group[train]).any() for train, validation in folds)


def _bind(model: Any, y: Labels, groups: Labels) -> list[tuple[Any, Any]]:
    """Give the groups to each part that splits, and return those parts with their own `cv`."""
    bound = []
    for part in parts(model):
        name, cv = type(part).__name__, getattr(part, "cv", "none")
        if _stops_early(part, len(y)):
            _warn_of_leak(name, "Turn its early stopping off.")
        if isinstance(cv, str | GroupedCV):  # such as "prefit"
            continue
        if isinstance(part, Estimator) or _takes_a_splitter(part):
            part.cv = GroupedCV(
                cv, y, groups, name, stratified=has_scores(part) or has_scores(model)
            )
            bound.append((part, cv))
        else:
            _warn_of_leak(name, "Use it as the outermost model, with a fit(X, y, groups).")
    return bound


def _takes_a_splitter(part: Any) -> bool:
    return "cv_object" in getattr(part, "_parameter_constraints", {}).get("cv", [])


def _stops_early(part: Any, n_rows: int) -> bool:
    """Whether one of scikit-learn's models will set aside random rows to watch."""
    stops = getattr(part, "early_stopping", getattr(part, "n_iter_no_change", None))
    on = n_rows > 10_000 if stops == "auto" else stops
    return bool(on and getattr(part, "validation_fraction", None))


def _warn_of_leak(owner: str, advice: str) -> None:
    message = f"{owner} splits its training rows again, and does not keep groups together."
    warnings.warn(f"{message} It may then choose too flexible a fit. {advice}", stacklevel=2)
