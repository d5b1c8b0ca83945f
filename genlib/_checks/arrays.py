"""The one gate for data: lists, arrays and pandas objects in, checked numpy arrays out.

Call `same_rows` on the caller's own objects first, since converting them drops a pandas index.
"""

from numbers import Integral
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from genlib._types import Floats, Indices

EXACT = 2**53  # from here on, neighbouring integers can be the same float

# Advice must never be to prepare the whole table first, which would leak from the test rows.
FILL_INSIDE = (
    "Let the model fill such gaps from its own training rows: with scikit-learn, use "
    "make_pipeline(SimpleImputer(), model), or put SimpleImputer() first in features=[...]."
)
ENCODE_INSIDE = (
    "Leave out identifiers, and turn dates into days. For categories, let the model encode them "
    "with a make_column_transformer, as in the students' guide under 'Using your own data'."
)


def as_numbers(values: ArrayLike, name: str, *, allow_infinite: bool = False) -> Floats:
    """Return real numbers of any shape as float64, so that bytes do not wrap."""
    array = as_array(values, name)
    if array.dtype.kind not in "biuf":
        if array.dtype.kind in "mMc":
            raise ValueError(f"{name} holds {array.dtype} values. Convert them to real numbers.")
        for position, value in enumerate(array.ravel().tolist()):
            if not is_number(value) and not is_missing(value):
                where = _column(array, values, position)
                advice = ENCODE_INSIDE if _holds_features(name) else "Convert such values."
                raise ValueError(f"{name} must hold numbers, but has {value!r}{where}. {advice}")
        refuse_missing(array, values, name)
    numbers = array.astype(np.float64, copy=False)
    if array.dtype.kind in "iuO" and (huge := np.abs(numbers) >= EXACT).any():
        integers = {int(value) for value in array[huge] if isinstance(value, Integral)}
        if len(set(map(float, integers))) < len(integers):
            raise ValueError(f"{name} has integers too large to tell apart. Subtract a constant.")
    if not np.isfinite(numbers).all():
        refuse_missing(numbers, values, name)
        if not allow_infinite:
            where = _column(numbers, values, int(np.isinf(numbers).argmax()))
            raise ValueError(
                f"{name} has an infinite value{where}. Look for a division by 0 or an overflow."
            )
    return numbers


def as_matrix(values: ArrayLike, name: str = "X") -> Floats:
    """Return one row per example and one column per feature. A 1-D input is one feature."""
    numbers = as_numbers(values, name)
    if numbers.ndim > 2:
        raise ValueError(
            f"{name} has shape {numbers.shape}, but needs one row per example. "
            f"Flatten each example with {name}.reshape(len({name}), -1)."
        )
    return numbers.reshape(len(numbers), -1)


def as_matrices(**named: ArrayLike) -> list[Floats]:
    """Return two matrices that have the same columns."""
    pair = {name: as_matrix(values, name) for name, values in named.items()}
    same_columns(*[(name, pair[name].shape[1], column_names(named[name])) for name in named])
    return list(pair.values())


def as_vector(values: ArrayLike, name: str = "y", *, allow_infinite: bool = False) -> Floats:
    """Return one number per example. An (n, 1) input is flattened."""
    return flatten(as_numbers(values, name, allow_infinite=allow_infinite), name)


def as_table(values: Any, name: str = "X") -> Any:
    """Return rows to hand on to somebody else's model, which may want text, gaps or names."""
    if hasattr(values, "columns") and len(values):
        return values
    array = as_array(values, name)
    return array[:, None] if array.ndim == 1 and array.dtype.kind in "biuf" else array


def as_array(values: Any, name: str) -> NDArray[Any]:
    """Return the values unchanged: as objects, wherever one dtype for them all would alter some."""
    if isinstance(values, np.ndarray) and np.any(getattr(values, "mask", False)):
        raise ValueError(f"{name} has masked values. Mark them as missing, with .filled(np.nan).")
    try:
        array = np.asarray(values)
    except ValueError as error:
        raise ValueError(f"The rows of {name} differ in length. Make them all the same.") from error
    if array.ndim == 0:
        _sized(values, name)
    if array.size == 0:
        raise ValueError(f"{name} is empty (shape {array.shape}). Did a filter remove everything?")
    if isinstance(values, np.ndarray):
        return array
    if array.dtype.kind == "U":
        return np.asarray(values, dtype=object)  # numpy would turn a NaN among strings into "nan"
    if array.dtype.kind == "f" and (huge := np.abs(array) >= EXACT).any():
        objects = np.asarray(values.astype(object) if hasattr(values, "iloc") else values, object)
        return objects if any(isinstance(value, Integral) for value in objects[huge]) else array
    return array


def take(table: Any, rows: Indices) -> Any:
    """Return some rows of an array or a pandas table, by position."""
    return table.iloc[rows] if hasattr(table, "iloc") else table[rows]


def same_rows(**named: Any) -> None:
    """Refuse inputs whose lengths or pandas indexes disagree. Inputs that are None are skipped."""
    given = [(name, values) for name, values in named.items() if values is not None]
    lengths = [len(v) if hasattr(v, "iloc") else len(_sized(v, name)) for name, v in given]
    for (name, _), length in zip(given, lengths, strict=True):
        if length != lengths[0]:
            raise ValueError(
                f"{given[0][0]} has {lengths[0]} rows but {name} has {length}. "
                "Is one from the training set and the other from the test set?"
            )
    indexed = [(name, values.index) for name, values in given if hasattr(values, "iloc")]
    for name, index in indexed[1:]:
        if not index.equals(indexed[0][1]):
            raise ValueError(
                f"{indexed[0][0]} and {name} have different pandas indexes, so their rows may not "
                "match. Align them with .loc, or use .to_numpy() to pair them by position."
            )


def column_names(values: Any) -> Any:
    """Return the names of a pandas table's columns, or None. A named Series is one column."""
    if hasattr(values, "to_frame") and values.name is not None:
        return [values.name]
    return getattr(values, "columns", None)


def same_columns(first: tuple[str, int, Any], second: tuple[str, int, Any]) -> None:
    """Refuse tables whose columns disagree. Each is (name, width, column names or None)."""
    (name, width, columns), (other, other_width, other_columns) = first, second
    if columns is not None and other_columns is not None and list(columns) != list(other_columns):
        raise ValueError(
            f"{name} has columns {list(columns)} but {other} has {list(other_columns)}. "
            "Select the same columns in the same order."
        )
    if width != other_width:
        raise ValueError(
            f"{name} has {width} column(s) but {other} has {other_width}. Use the same features "
            "in both, and write a single example as one row: [[x1, x2, ...]]."
        )


def flatten(array: NDArray[Any], name: str) -> NDArray[Any]:
    if array.shape[1:] not in ((), (1,)):
        raise ValueError(
            f"{name} has shape {array.shape}, but needs one value per example. Pass one column."
        )
    return array.reshape(-1)


def is_number(value: Any) -> bool:
    return hasattr(value, "__float__") and not isinstance(value, str | bytes)


def is_missing(value: Any) -> bool:
    if isinstance(value, tuple):
        return any(map(is_missing, value))
    return value is None or str(value == value) in ("False", "<NA>")  # NaN, NaT and pandas.NA


def refuse_missing(array: NDArray[Any], source: Any, name: str) -> None:
    if array.dtype.kind == "O":
        missing = np.array([is_missing(value) for value in array.ravel().tolist()])
    elif array.dtype.kind in "fmM":
        missing = np.isnan(array)
    else:
        return
    if missing.any():
        where = _column(array, source, int(missing.argmax()))
        advice = FILL_INSIDE if _holds_features(name) else "Leave those rows out."
        raise ValueError(f"{name} has a missing value (NaN or None){where}. {advice}")


def _holds_features(name: str) -> bool:
    return name == "X" or name.startswith("The output of")


def _sized(values: Any, name: str) -> Any:
    if hasattr(type(values), "toarray"):
        raise ValueError(f"{name} is a sparse matrix. Make it dense with .toarray().")
    if not isinstance(values, list | tuple | range) and np.ndim(values) == 0:
        raise ValueError(
            f"{name} must be a list, an array or a pandas object with one entry per example, "
            f"but is {values!r:.60}."
        )
    return values


def _column(array: NDArray[Any], source: Any, position: int) -> str:
    """Name the column that holds a position of the flattened array."""
    if array.ndim != 2:
        return ""
    names = list(getattr(source, "columns", range(array.shape[1])))
    return f" in column {names[position % array.shape[1]]!r}"
