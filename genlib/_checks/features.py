"""What feature maps need of their input, and applying a model's maps, ours or scikit-learn's."""

from dataclasses import dataclass
from typing import Any, Self

import numpy as np

from genlib._checks import arrays, limits
from genlib._checks.estimator import Estimator, fresh_copy, parts
from genlib._types import ArrayLike, Floats


class FixedBasis(Estimator):
    """Functions of one feature that are chosen before seeing any data."""

    _kind = "transformer"

    def fit(self, X: ArrayLike, y: object = None) -> Self:
        """Do nothing, since there is nothing to learn."""
        return self

    def __sklearn_is_fitted__(self) -> bool:
        return True

    def _one_feature(self, X: ArrayLike, n_bases: int) -> Floats:
        x = arrays.as_matrix(X)
        if x.shape[1] != 1:
            raise ValueError(
                f"{type(self).__name__} expands one feature, but X has {x.shape[1]} columns. "
                "Pass a single column."
            )
        limits.at_most("values of features", len(x), n_bases)
        return x


def check_powers(x: Floats, degree: int) -> None:
    largest = np.abs(x).max()
    if largest > 0 and degree * abs(np.log10(largest)) > 300:
        raise ValueError(
            f"{largest:g} to the power {degree} is beyond floating point. "
            f"Use features=[Standardise(), Polynomial({degree})], or a lower degree."
        )


def as_span(span: ArrayLike) -> Floats:
    ends = arrays.as_vector(span, "span")
    if len(ends) != 2 or ends[0] >= ends[1]:
        raise ValueError(f"span must be (low, high) with low < high, but is {span!r}.")
    return ends


def check_bumps(basis: object, X: ArrayLike, bumps: Floats) -> None:
    if bumps.max() < 1e-8:
        x = arrays.as_matrix(X)
        raise ValueError(
            f"X runs from {x.min():g} to {x.max():g}, far from every bump of {basis!r}. "
            "Set span and width in the units of X."
        )


@dataclass(frozen=True)
class Design:
    """How a fitted model turns X into its design matrix, and which columns it expects."""

    steps: list[Any]
    width: int
    columns: Any

    @classmethod
    def fit(cls, features: Any, X: ArrayLike, y: object = None) -> tuple[Self, Floats]:
        """Fit copies of the feature maps. Return the design and the training matrix."""
        steps = [] if features is None else fresh_copy(_as_steps(features))
        table = _read(X, steps, "X")
        design = cls(steps, table.shape[1], arrays.column_names(X))
        for i, step in enumerate(steps):
            if hasattr(step, "fit_transform"):  # which lets an encoder keep each row's y from it
                output = step.fit_transform(table, y)
            else:
                step.fit(table, y)
                output = step.transform(table)
            table = design._pass_on(output, i)
        return design, table

    def transform(self, X: ArrayLike) -> Floats:
        """Return the design matrix of new rows."""
        table = _read(X, self.steps, "X")
        given = ("X", table.shape[1], arrays.column_names(X))
        arrays.same_columns(("The training data", self.width, self.columns), given)
        for i, step in enumerate(self.steps):
            table = self._pass_on(step.transform(table), i)
        return np.asarray(table)

    def _pass_on(self, output: Any, i: int) -> Any:
        name = f"The output of {type(self.steps[i]).__name__}"
        if hasattr(output, "toarray"):
            limits.at_most("values of features", *output.shape)
            output = output.toarray()
        if isinstance(self.steps[i], Estimator) and not output.size:  # a polynomial of degree 0
            return output
        return _read(output, self.steps[i + 1 :], name)


def _read(X: Any, steps: list[Any], name: str) -> Any:
    """A matrix of numbers. If somebody else's step comes next, it may have gaps, text or names."""
    if not steps or isinstance(steps[0], Estimator):
        return arrays.as_matrix(X, name)
    array = arrays.as_array(X, name)
    array = array[:, None] if array.ndim == 1 else array
    numeric = array.dtype.kind in "biuf"
    if array.dtype.kind == "O":
        array = np.where(np.vectorize(arrays.is_missing)(array), np.nan, array)
        numeric = all(map(arrays.is_number, array.flat))
    if numeric and not _picks_by_name(steps[0]):
        return array.astype(np.float64, copy=False)
    return X if hasattr(X, "columns") else X.to_frame() if hasattr(X, "to_frame") else array


def _picks_by_name(step: Any) -> bool:
    """Whether it holds a ColumnTransformer that needs the table itself."""
    picks = [pick for part in parts(step) for _, _, pick in getattr(part, "transformers", [])]
    ends = [[p.start, p.stop] if isinstance(p, slice) else np.ravel(p) for p in picks]
    return any(isinstance(end, str) or callable(end) for each in ends for end in each)


def _as_steps(features: Any) -> list[Any]:
    steps = list(features) if isinstance(features, list | tuple) else [features]
    if any(isinstance(step, type) or not hasattr(step, "transform") for step in steps):
        raise TypeError(
            "features must be a feature map such as Polynomial(3), or a list of them, "
            f"but is {features!r:.80}."
        )
    return steps
