"""Estimating a model's error, and choosing between models, by cross-validation.

A model is any object with ``fit`` and ``predict``. Each fit is made on a fresh copy.
"""

from collections.abc import Mapping
from dataclasses import KW_ONLY, dataclass
from typing import Any, Literal, Self

import numpy as np

from genlib._checks.arrays import as_table
from genlib._checks.estimator import Chooser
from genlib._checks.folds import CV, Data, as_sizes, check_choice, check_rule, first_candidate
from genlib._checks.groups import unbound
from genlib._checks.settings import as_rng
from genlib._display import Rows, Tabular
from genlib._numerics.scaling import sample_sd
from genlib._types import ArrayLike, Floats, Fold, Indices, Seed
from genlib.losses import Loss
from genlib.splits import stratified_order

__all__ = [
    "CrossValidation",
    "LearningCurve",
    "TunedModel",
    "ValidationCurve",
    "cross_validate",
    "learning_curve",
    "validation_curve",
]


def fold_errors(model: Any, data: Data, folds: list[Fold]) -> Floats:
    """For each fold, fit a fresh copy to the training rows and measure it on the others.

    `data` holds X, y and the loss, and `train` and `validation` are row numbers.
    """
    errors = []
    for train, validation in folds:
        fitted = data.fit_copy(model, train)
        errors.append(data.error(fitted, validation))
    return np.array(errors)


def both_errors(model: Any, data: Data, folds: list[Fold]) -> Floats:
    """The same validation errors, and in a second row the errors on the training rows."""
    errors = []
    for train, validation in folds:
        fitted = data.fit_copy(model, train)
        errors.append([data.error(fitted, validation), data.error(fitted, train)])
    return np.array(errors).T


@dataclass(frozen=True, repr=False, eq=False)
class _FoldErrors(Tabular):
    errors: Floats

    @property
    def mean(self) -> Any:
        r"""The mean over the :math:`L` folds, :math:`\mathrm{Err}_\text{CV} = \sum_l e_l / L`."""
        return _plain(self.errors.mean(axis=-1))

    @property
    def sd(self) -> Any:
        r"""The folds' spread, :math:`\sqrt{\sum_l (e_l - \mathrm{Err}_\text{CV})^2 / (L - 1)}`."""
        return _plain(sample_sd(self.errors))

    @property
    def se(self) -> Any:
        r"""The standard error, :math:`\text{sd} / \sqrt L`: a rough guide, since folds overlap."""
        return _plain(self.sd / np.sqrt(self.errors.shape[-1]))


@dataclass(frozen=True, repr=False, eq=False)
class CrossValidation(_FoldErrors):
    """The validation ``errors`` :math:`e_l` of one model, one for each fold.

    >>> CrossValidation(np.array([1.0, 3.0]))
    folds  mean     sd  se
        2     2  1.414   1
    """

    def _rows(self) -> Rows:
        return [("folds", "mean", "sd", "se"), (len(self.errors), self.mean, self.sd, self.se)]


@dataclass(frozen=True, repr=False, eq=False)
class _Curve(_FoldErrors):
    train_errors: Floats

    @property
    def train_mean(self) -> Floats:
        """The mean training error over the folds."""
        return np.asarray(self.train_errors.mean(axis=-1))

    def _rows_by(self, name: str, values: Any) -> Rows:
        body = zip(values, self.train_mean, self.mean, self.sd, self.se, strict=True)
        return [(name, "training", "validation", "sd", "se"), *body]


@dataclass(frozen=True, repr=False, eq=False)
class ValidationCurve(_Curve):
    """``errors`` and ``train_errors``: a row for each of the ``values``, a column for each fold.

    >>> errors = np.array([[5.0, 7.0], [2.5, 3.5], [1.0, 4.0]])
    >>> curve = ValidationCurve(errors, train_errors=errors / 2, values=(1, 2, 3))
    >>> curve.best, curve.simplest_within("se", simpler="smaller")
    (3, 2)
    """

    values: tuple[Any, ...]
    _error_of_truth = np.nan  # what perfect predictions get, if `validation_curve` found out

    @property
    def best(self) -> Any:
        """The value with the lowest mean validation error; in a tie, the one listed first.

        It warns if the loss is one for which higher is better, such as accuracy.
        """
        check_choice(self.values, self.mean, self._error_of_truth)
        return self.values[self.mean.argmin()]

    def simplest_within(
        self, spread: Literal["sd", "se"], simpler: Literal["smaller", "larger"]
    ) -> Any:
        """The simplest value whose mean error exceeds the best's by at most the best's spread.

        Say which values are simpler: "smaller" for a degree, "larger" for a penalty or k.
        """
        check_rule(self.values, self.errors.shape[1], spread, simpler)
        best = self.values.index(self.best)
        limit = self.mean[best] + getattr(self, spread)[best]
        close = [value for value, mean in zip(self.values, self.mean, strict=True) if mean <= limit]
        return min(close) if simpler == "smaller" else max(close)

    def _rows(self) -> Rows:
        return self._rows_by("value", self.values)


@dataclass(frozen=True, repr=False, eq=False)
class LearningCurve(_Curve):
    """``errors`` and ``train_errors``: a row for each of the ``sizes``, a column for each fold.

    >>> errors = np.array([[5.0, 7.0], [2.0, 4.0]])
    >>> LearningCurve(errors, train_errors=errors / 2, sizes=np.array([10, 100])).mean
    array([6., 3.])
    """

    sizes: Indices

    def _rows(self) -> Rows:
        return self._rows_by("size", self.sizes)


def cross_validate(
    model: Any, X: ArrayLike, y: ArrayLike, *, cv: CV, loss: Loss, groups: ArrayLike | None = None
) -> CrossValidation:
    r"""Fit the model to each fold's training rows, and measure it on that fold's validation rows.

    .. math:: e_l = \text{loss}\big(y_{V_l},\ \hat f_{-l}(X_{V_l})\big)

    ``cv`` is a list of folds, or a function ``cv(X, y, groups)`` that makes one.

    >>> from genlib import LinearRegressor, leave_one_out, mse
    >>> cross_validate(LinearRegressor(), [0, 1, 2], [0, 2, 2], cv=leave_one_out(3), loss=mse)
    folds  mean     sd  se
        3     3  1.732   1
    """
    data = Data.checked(model, X, y, groups, loss)
    return CrossValidation(fold_errors(model, data, data.folds(cv)))


def validation_curve(
    models: Mapping[Any, Any],
    X: ArrayLike,
    y: ArrayLike,
    *,
    cv: CV,
    loss: Loss,
    groups: ArrayLike | None = None,
) -> ValidationCurve:
    r"""Cross-validate each model of ``{value: model}`` on the same folds.

    .. math:: \text{best} = \arg\min_v \mathrm{Err}_\text{CV}(v)

    >>> from genlib import LinearRegressor, Polynomial, Sine, kfold, mse
    >>> X, y = Sine().sample(50, rng=0)
    >>> models = {degree: LinearRegressor(Polynomial(degree)) for degree in (0, 1, 3)}
    >>> validation_curve(models, X, y, cv=kfold(50, rng=0), loss=mse).best
    3
    """
    data = Data.checked(first_candidate(models), X, y, groups, loss)
    folds = data.folds(cv)
    errors = np.array([both_errors(model, data, folds) for model in models.values()])
    curve = ValidationCurve(errors[:, 0], errors[:, 1], tuple(models))
    vars(curve)["_error_of_truth"] = data.error_of_truth(folds)
    return curve


def learning_curve(
    model: Any,
    X: ArrayLike,
    y: ArrayLike,
    sizes: ArrayLike,
    *,
    cv: CV,
    loss: Loss,
    groups: ArrayLike | None = None,
    rng: Seed = None,
) -> LearningCurve:
    r"""Cross-validate the model when it may use only some of each fold's training rows.

    .. math:: e_l(N) = \text{loss}\big(y_{V_l},\ \hat f_{N \text{ rows outside } V_l}(X_{V_l})\big)

    The subsets are random, and each holds the smaller ones. They keep the classes in proportion
    when the model has ``predict_proba``, the loss is `error_rate` or a `ScoreLoss`, or ``y`` has
    just two values.

    >>> from genlib import LinearRegressor, Sine, kfold, mse
    >>> X, y = Sine().sample(100, rng=0)
    >>> curve = learning_curve(LinearRegressor(), X, y, [2, 80], cv=kfold(100, rng=0), loss=mse)
    >>> curve.errors.shape, curve.train_mean[:1].round(6)
    ((2, 5), array([0.]))
    """
    data = Data.checked(model, X, y, groups, loss)
    folds = data.folds(cv)
    counts, classes, rng = as_sizes(sizes, folds), data.strata(model), as_rng(rng)
    shuffled = [(train[stratified_order(classes[train], rng)], held) for train, held in folds]
    shrunk = [[(np.sort(train[:n]), held) for train, held in shuffled] for n in counts]
    errors = np.array([both_errors(model, data, smaller) for smaller in shrunk])
    return LearningCurve(errors[:, 0], errors[:, 1], counts)


@dataclass(eq=False)
class TunedModel(Chooser):
    r"""A model that chooses from ``{value: model}`` by cross-validation, then refits the winner.

    .. math:: \hat v = \arg\min_v \mathrm{Err}_\text{CV}(v), \qquad \hat f = \text{model}_{\hat v}
              \text{ fitted to all the rows}

    Cross-validating it is nested cross-validation; ``cv`` must then be a function, so that it can
    split the rows at hand. After fitting, see ``best_``, ``model_`` and ``curve_``.

    For the one-standard-error rule, give ``within="se"`` and say which values are ``simpler``, as
    for `ValidationCurve.simplest_within`.

    >>> from genlib import KNNRegressor, Sine, kfold, mse
    >>> inner = lambda X, y, groups: kfold(len(y), 5, rng=0)
    >>> tuned = TunedModel({k: KNNRegressor(k) for k in (5, 60)}, cv=inner, loss=mse)
    >>> tuned.fit(*Sine().sample(100, rng=0)).best_
    5
    """

    models: Mapping[Any, Any]
    _: KW_ONLY
    cv: CV
    loss: Loss
    within: Literal["sd", "se"] | None = None
    simpler: Literal["smaller", "larger"] | None = None

    def fit(self, X: ArrayLike, y: ArrayLike, groups: ArrayLike | None = None) -> Self:
        """Choose a value using only these rows, and fit its model to all of them."""
        cv, groups = unbound(self.cv, y, groups)
        curve = validation_curve(self.models, X, y, cv=cv, loss=self.loss, groups=groups)
        rule: Any = self.within, self.simpler
        best = curve.simplest_within(*rule) if any(rule) else curve.best
        data = Data.checked(None, X, y, groups, self.loss)
        self.model_ = data.fit_copy(self.models[best], np.arange(len(data.y)))
        self.best_, self.curve_ = best, curve
        return self

    def predict(self, X: ArrayLike) -> Any:
        """The chosen model's predictions."""
        self._require_fit("model_")
        return self.model_.predict(as_table(X))


def _plain(values: Any) -> Any:
    return values if np.ndim(values) else float(values)
