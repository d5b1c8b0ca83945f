"""Estimating a model's error, and choosing between models, by cross-validation.

A model is any object with ``fit`` and ``predict``. Each fit is made on a fresh copy.
"""

from collections.abc import Mapping
from dataclasses import KW_ONLY, dataclass
from typing import Any, Literal, Self

import numpy as np
from numpy.typing import ArrayLike

from genlib._display import Rows, Tabular
from genlib._estimator import Estimator
from genlib._folds import CV, Data
from genlib._inputs import Floats, Indices, Seed, as_column, as_count, as_rng, as_table
from genlib.features import centre, column_norms
from genlib.losses import Loss, ScoreLoss, error_rate
from genlib.splits import encode, stratified_order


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
        _, deviations = centre(self.errors.T)
        return _plain(column_norms(deviations) / np.sqrt(len(deviations) - 1 or np.nan))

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

    @property
    def best(self) -> Any:
        """The value with the lowest mean validation error; in a tie, the one listed first."""
        if np.isnan(self.mean).any():
            raise ValueError(
                f"The error at {self.values[np.isnan(self.mean).argmax()]!r} is NaN, so there is "
                "no best value. If a fold lacks a class, stratify the folds or use fewer."
            )
        return self.values[self.mean.argmin()]

    def simplest_within(
        self, spread: Literal["sd", "se"], simpler: Literal["smaller", "larger"]
    ) -> Any:
        """The simplest value whose mean error exceeds the best's by at most the best's spread.

        Say which values are simpler: "smaller" for a degree, "larger" for a penalty or k.
        """
        if spread not in ("sd", "se") or simpler not in ("smaller", "larger"):
            raise ValueError(
                'spread must be "sd" or "se" and simpler must be "smaller" or "larger", '
                f"but they are {spread!r} and {simpler!r}."
            )
        if self.errors.shape[1] < 2:
            raise ValueError("One fold has no spread. Use at least two folds, or take .best.")
        if any(value is None or isinstance(value, str) for value in self.values):
            raise ValueError(f"{self.values} have no order of simplicity. Key models by numbers.")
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
    data = Data.checked(X, y, groups)
    errors = []
    for train, validation in data.folds(cv):
        fitted = data.fit_copy(model, train)
        errors.append(data.error(fitted, validation, loss))
    return CrossValidation(np.array(errors))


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
    _check_candidates(models)
    data = Data.checked(X, y, groups)
    folds = data.folds(cv)
    errors = [[_both_errors(data, m, *fold, loss) for fold in folds] for m in models.values()]
    on_validation, on_train = np.moveaxis(np.array(errors), -1, 0)
    return ValidationCurve(on_validation, on_train, tuple(models))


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
    data = Data.checked(X, y, groups)
    folds = data.folds(cv)
    counts = _as_sizes(sizes, most=min(len(train) for train, _ in folds))
    classes = _strata(model, data, loss)
    rng = as_rng(rng)
    folds = [(train[stratified_order(classes[train], rng)], held) for train, held in folds]
    errors = [
        [_both_errors(data, model, np.sort(train[:n]), held, loss) for train, held in folds]
        for n in counts
    ]
    on_validation, on_train = np.moveaxis(np.array(errors), -1, 0)
    return LearningCurve(on_validation, on_train, counts)


@dataclass(eq=False)
class TunedModel(Estimator):
    r"""A model that chooses from ``{value: model}`` by cross-validation, then refits the winner.

    .. math:: \hat v = \arg\min_v \mathrm{Err}_\text{CV}(v), \qquad \hat f = \text{model}_{\hat v}
              \text{ fitted to all the rows}

    Cross-validating it is nested cross-validation; ``cv`` must then be a function, so that it can
    split the rows at hand. After fitting, see ``best_``, ``model_`` and ``curve_``.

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

    def fit(self, X: ArrayLike, y: ArrayLike, groups: ArrayLike | None = None) -> Self:
        """Choose a value using only these rows, and fit its model to all of them."""
        curve = validation_curve(self.models, X, y, cv=self.cv, loss=self.loss, groups=groups)
        data = Data.checked(X, y, groups)
        self.model_ = data.fit_copy(self.models[curve.best], np.arange(len(data.y)))
        self.best_, self.curve_ = curve.best, curve
        return self

    def predict(self, X: ArrayLike) -> Any:
        """The chosen model's predictions."""
        self._require_fit("model_")
        return self.model_.predict(as_table(X))

    def __getattr__(self, name: str) -> Any:
        """Offer these only when the chosen model does, since callers ask with `hasattr`."""
        if name not in ("classes_", "predict_proba", "decision_function", "score"):
            raise AttributeError(f"TunedModel has no attribute {name!r}. Has it been fitted?")
        return getattr(vars(self).get("model_", next(iter(self.models.values()))), name)

    @property
    def _estimator_type(self) -> str | None:
        return getattr(next(iter(self.models.values())), "_estimator_type", None)

    def __sklearn_tags__(self) -> Any:
        return next(iter(self.models.values())).__sklearn_tags__()


def _both_errors(
    data: Data, model: Any, train: Indices, validation: Indices, loss: Loss
) -> tuple[float, float]:
    fitted = data.fit_copy(model, train)
    return data.error(fitted, validation, loss), data.error(fitted, train, loss)


def _strata(model: Any, data: Data, loss: Loss) -> Indices:
    classes = encode(data.y)
    classifies = (
        hasattr(model, "predict_proba") or loss is error_rate or isinstance(loss, ScoreLoss)
    )
    return classes if classifies or classes.max() == 1 else np.zeros_like(classes)


def _as_sizes(sizes: ArrayLike, most: int) -> Indices:
    counts = np.array([as_count(n, "Each size") for n in as_column(sizes, "sizes").tolist()])
    if counts.max() > most:
        raise ValueError(
            f"A size is {counts.max()}, but a fold has only {most} training rows. "
            f"Use sizes up to {most}."
        )
    return counts


def _check_candidates(models: Any) -> None:
    if not isinstance(models, Mapping) or not models:
        raise TypeError(
            "models must be a dictionary of at least one {value: model}, such as "
            f"{{k: KNNRegressor(k) for k in (1, 5)}}, but is {models!r:.80}."
        )


def _plain(values: Any) -> Any:
    return values if np.ndim(values) else float(values)
