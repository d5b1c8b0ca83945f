"""Reading the labels, scores and tables of counts that metrics are made from."""

import warnings
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from genlib._checks import limits
from genlib._checks.arrays import as_numbers, as_vector, same_rows
from genlib._checks.labels import as_column, as_label_pair, as_labels, distinct, matches, positions
from genlib._types import Flags, Floats, Indices, Labels


def is_positive(labels: Labels, positive: object, how: str = "positive=...") -> Flags:
    """Mark the positive labels. There may be none, but the rest must all be of one class."""
    marked = matches(labels, positive)
    two_classes = (marked | (labels == labels[[marked.argmin()]])).all()
    if two_classes and isinstance(positive, str) == isinstance(labels.item(0), str):
        return marked
    classes = distinct(labels).tolist()
    if len(classes) > 2:
        raise ValueError(
            f"Two classes are needed, but there are {len(classes)}, including {classes[:5]}. "
            "Code true and predicted labels alike; for one class against the rest, pass y == label."
        )
    raise ValueError(
        f"The positive class is {positive!r}, but the labels are {classes}. "
        f"Say which is positive with {how}"
    )


def mark_positives(y_true: ArrayLike, y_pred: ArrayLike, positive: object) -> Flags:
    """Return two rows: which examples are positive, and which were predicted to be."""
    return is_positive(np.concatenate(as_label_pair(y_true, y_pred)), positive).reshape(2, -1)


def as_ranked(y_true: ArrayLike, y_score: ArrayLike, positive: object) -> tuple[Flags, Floats]:
    """Return which examples are positive, and their scores."""
    same_rows(y_true=y_true, y_score=y_score)
    actual = is_positive(as_labels(y_true, "y_true"), positive)
    scores = as_column(y_score, "y_score")
    # As floats, neighbouring integers above 2**53 would tie.
    return actual, scores if scores.dtype.kind in "iu" else as_vector(scores, "y_score")


def as_probabilities(scores: ArrayLike) -> Floats:
    p = as_vector(scores, "y_score")
    if p.min() < 0 or p.max() > 1:
        raise ValueError(
            f"y_score runs from {p.min()} to {p.max()}, but this needs probabilities "
            "from 0 to 1. Pass the positive class's column of predict_proba."
        )
    return p


def class_size(examples: Flags, kind: str) -> float:
    """How many examples are marked, or NaN with a warning if none is."""
    if not examples.any():
        warnings.warn(
            f"y_true has no {kind} example, so the curve and its area are NaN. "
            "Use more data, or stratify the split.",
            stacklevel=3,
        )
    return float(examples.sum() or np.nan)


def as_places(y_true: ArrayLike, y_pred: ArrayLike, labels: Any) -> tuple[Indices, Indices, Labels]:
    """Return each example's row and column in a confusion matrix, and the classes."""
    true, predicted = as_label_pair(y_true, y_pred)
    seen = distinct(np.concatenate([true, predicted]))
    classes = seen if labels is None else _as_classes(labels)
    limits.at_most("cells", len(classes) ** 2)
    known = set(classes.tolist())
    if unlisted := [label for label in seen.tolist() if label not in known]:
        raise ValueError(f"The data has classes that labels lacks: {unlisted[:5]}. List them all.")
    return positions(true, classes), positions(predicted, classes), classes


def as_confusion(counts: Any, labels: Any) -> tuple[NDArray[np.int64], Labels]:
    """Return a square table of counts, and its classes."""
    table = as_numbers(counts, "counts")
    if table.shape != (len(table), len(table)):
        raise ValueError(f"counts has shape {table.shape}, but must be square, without totals.")
    if (table < 0).any() or (table != table.round()).any() or table.sum() >= 2**53:
        raise ValueError(
            "counts must be whole numbers of examples, none negative and under 2**53 in all, "
            f"but they run from {table.min():g} to {table.max():g}. Pass counts, not shares."
        )
    if hasattr(counts, "axes"):  # a pandas table, such as a crosstab
        rows, columns = map(list, counts.axes)
        if rows != columns:
            raise ValueError(
                f"counts has rows {rows} but columns {columns}. Both need the same classes "
                "in the same order; if they have, pass counts.to_numpy()."
            )
        totals = all(np.array_equal(t[:-1].sum(axis=0), t[-1]) for t in (table, table.T))
        if len(table) > 2 and totals:
            raise ValueError(
                f"The last row and column, {rows[-1]!r}, look like totals. Leave them out; "
                "if they are a class, pass counts.to_numpy()."
            )
        labels = rows if labels is None else labels
    names = np.arange(len(table)) if labels is None else _as_classes(labels)
    if len(names) != len(table):
        raise ValueError(f"counts has {len(table)} classes but labels has {len(names)}.")
    return table.astype(np.int64), names.copy()


def _as_classes(labels: ArrayLike) -> Labels:
    classes = as_labels(labels, "labels")
    names = distinct(classes)
    if (repeats := np.bincount(positions(classes, names))).max() > 1:
        raise ValueError(f"labels repeats {names.item(repeats.argmax())!r}. List each class once.")
    return classes
