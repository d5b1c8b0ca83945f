"""Class labels and groups: values of any type, which count as the same only if they are equal."""

import contextlib
import warnings
from numbers import Real
from typing import Any

import numpy as np

from genlib._checks.arrays import EXACT, as_array, flatten, is_missing, refuse_missing, same_rows
from genlib._types import ArrayLike, Flags, Indices, Labels


def as_column(values: ArrayLike, name: str) -> Labels:
    """Return one value per example, with none missing. Text may not be mixed with other values."""
    array = flatten(as_array(values, name), name)
    if array.dtype.kind in "OTV":  # objects, numpy's strings of any length, and its records
        array = _objects([_plain(item) for item in array.tolist()])
    refuse_missing(array, values, name)
    if array.dtype.kind in "OU":
        _warn_of_spellings(array.tolist(), name)
    if array.dtype.kind != "O":
        return array
    items = array.tolist()
    if len({issubclass(kind, str) for kind in set(map(type, items))}) > 1:
        text, other = (next(v for v in items if isinstance(v, str) == t) for t in (True, False))
        raise ValueError(f"{name} mixes text ({text!r}) with {other!r}. Use one kind throughout.")
    if not all(isinstance(item, str | bytes | int | float) for item in items):
        return array
    native = np.array(items)
    return native if native.tolist() == items else array


def as_labels(values: ArrayLike, name: str = "y") -> Labels:
    """Return class labels, which may be anything but fractions."""
    labels = as_column(values, name)
    if labels.dtype.kind == "f":
        fractional = (labels != np.round(labels)) | np.isinf(labels)
        if fractional.any():
            raise ValueError(
                f"{name} must hold class labels, but has {labels[fractional][0]:g}. "
                "Apply a threshold to scores first, or check the order of the arguments; "
                "for a numeric target, use regression."
            )
    return labels


def as_groups(values: Any, name: str = "groups") -> Labels:
    """Return each example's group. Several columns give tuples, that is, their intersections."""
    array = as_array(values, name)
    if array.ndim != 2 or array.shape[1] == 1:
        return as_column(values, name)
    refuse_missing(array, values, name)
    columns = [listed(as_column(column, name)) for column in array.T]
    return _objects(list(zip(*columns, strict=True)))


def as_members(groups: Any, y_true: Any, y_pred: Any) -> tuple[list[Any], list[Any]]:
    """Return each example's group, and the different groups in order."""
    members = as_groups(groups)
    if len(members) != len(y_true) and np.shape(groups)[1:] == (len(y_true),):
        raise ValueError("groups has one column per example, not one row. Use list(zip(a, b)).")
    same_rows(y_true=y_true, y_pred=y_pred, groups=groups)
    return listed(members), listed(distinct(members))


def as_label_pair(y_true: ArrayLike, y_pred: ArrayLike) -> tuple[Labels, Labels]:
    """Return true and predicted labels that can be compared row by row."""
    same_rows(y_true=y_true, y_pred=y_pred)
    true, predicted = as_labels(y_true, "y_true"), as_labels(y_pred, "y_pred")
    if any(isinstance(true.item(0), k) != isinstance(predicted.item(0), k) for k in (str, Real)):
        raise ValueError(
            f"y_true has labels like {true.item(0)!r} but y_pred has labels like "
            f"{predicted.item(0)!r}, so none can match. Code both in the same way."
        )
    if isinstance(true.item(0), str):
        _warn_of_spellings(true.tolist() + predicted.tolist(), "y_true with y_pred")
    elif isinstance(true.item(0), Real) and {true.min(), predicted.min()} == {-1, 0}:
        codings = {frozenset(labels.tolist()) for labels in (true, predicted)}
        if codings == {frozenset({-1, 1}), frozenset({0, 1})}:
            warnings.warn("One of y_true and y_pred is coded -1/1, the other 0/1.", stacklevel=3)
    if true.dtype != predicted.dtype and (_is_huge(true) or _is_huge(predicted)):
        return true.astype(object), predicted.astype(object)  # numpy would compare them as floats
    return true, predicted


def distinct(labels: Labels) -> Labels:
    """The different labels: sorted, or as first seen if they have no order."""
    if labels.dtype.kind != "O":
        return np.unique(labels)
    found = list(dict.fromkeys(labels.tolist()))
    with contextlib.suppress(TypeError):
        found = sorted(found)
    return _objects(found)


def positions(labels: Labels, classes: Labels) -> Indices:
    """The place of each label in a list of classes that has them all."""
    if labels.dtype.kind in "biu" and classes.tolist() == list(range(len(classes))):
        return labels.astype(np.intp, copy=False)  # each label is its own place
    if labels.dtype.kind == "O" or labels.dtype.kind != classes.dtype.kind:
        places = {label: place for place, label in enumerate(classes.tolist())}
        return np.array([places[label] for label in labels.tolist()])
    order = np.argsort(classes)
    return order[np.searchsorted(classes[order], labels)]


def ranks(labels: Labels) -> Indices:
    """The place of each label among the `distinct` ones."""
    return positions(labels, distinct(labels))


def encode(labels: Labels) -> Indices:
    """Number the labels in order of first appearance, so that their names decide nothing."""
    codes = ranks(labels)
    return np.unique(codes, return_index=True)[1].argsort().argsort()[codes]


def listed(labels: Labels) -> list[Any]:
    """The labels as Python's own values, except that numpy's times stay times."""
    return list(labels) if labels.dtype.kind in "mM" else list(labels.tolist())


def matches(labels: Labels, label: object) -> Flags:
    """Mark the labels that equal one label."""
    if isinstance(label, list | set | dict | np.ndarray) or is_missing(label):
        raise ValueError(f"positive must be one class label, but is {label!r}.")
    if labels.dtype.kind == "O" or isinstance(label, tuple) or _is_huge(labels):
        return np.array([each == _plain(label) for each in labels.tolist()])
    return np.asarray(labels == label)


def _plain(item: Any) -> Any:
    """A value that can be hashed, and that Python compares exactly."""
    if isinstance(item, list | tuple | np.ndarray):
        return tuple(map(_plain, item))
    is_time = isinstance(item, np.datetime64 | np.timedelta64)
    return item.item() if isinstance(item, np.generic) and not is_time else item


def _objects(items: list[Any]) -> Labels:
    return np.fromiter(items, dtype=object, count=len(items))


def _is_huge(labels: Labels) -> bool:
    return labels.dtype.kind in "iuf" and max(-int(labels.min()), int(labels.max())) >= EXACT


def _warn_of_spellings(items: list[Any], name: str) -> None:
    """Text that differs only in case or in spaces at its ends was probably meant to be the same."""
    seen: dict[str, str] = {}
    for text in dict.fromkeys(item for item in items if isinstance(item, str)):
        if (first := seen.setdefault(text.strip().casefold(), text)) != text:
            message = f"{name} has {first!r} and {text!r}, which count as different."
            warnings.warn(f"{message} If they are the same, spell them alike.", stacklevel=4)
            return
