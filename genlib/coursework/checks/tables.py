"""Tables, whose values are matched by their labels and not by their places.

As JSON a table is ``{AXES: [row labels, column labels], VALUES: rows}``. A Series has one axis.
An axis that is merely numbered from 0 has ``None`` for its labels.
"""

import itertools
from collections.abc import Iterator, Sequence
from typing import Any

AXES, VALUES = "<axes>", "<values>"

Table = dict[str, Any]


def is_table(value: Any) -> bool:
    return isinstance(value, dict) and value.keys() == {AXES, VALUES}


def as_dict(table: Table) -> dict[str, Any]:
    """A Series by its labels, or a table by its columns, as pandas' ``to_dict`` has them."""
    rows, *columns = table[AXES]
    values = table[VALUES]
    if not columns:
        return dict(zip(_labels(table, 0), values, strict=True))
    return {
        label: {AXES: [rows], VALUES: [row[n] for row in values]}
        for n, label in enumerate(_labels(table, 1))
    }


def matching(got: Sequence[str], expected: Sequence[str]) -> list[int] | None:
    """Where each expected label is in ``got``, if the two hold the same labels."""
    for form in (str, _loose):
        ours, theirs = (sorted((form(x), n) for n, x in enumerate(xs)) for xs in (expected, got))
        if [label for label, _ in ours] == [label for label, _ in theirs]:
            places = {a: b for (_, a), (_, b) in zip(ours, theirs, strict=True)}
            return [places[n] for n in range(len(expected))]
    return None


def arrangements(got: Table, expected: Table) -> Iterator[list[Any]]:
    """The values of ``got``, in each order that its labels allow them to be compared in."""
    if len(got[AXES]) != len(expected[AXES]):
        return
    orders = [_orders(got, expected, axis) for axis in range(len(got[AXES]))]
    for rows, *columns in itertools.product(*orders):
        values = [got[VALUES][n] for n in rows]
        yield [[row[n] for n in columns[0]] for row in values] if columns else values


def _orders(got: Table, expected: Table, axis: int) -> list[list[int]]:
    """By label. Also by place, where the labels are only row numbers that pandas supplied."""
    theirs, ours = _labels(got, axis), _labels(expected, axis)
    by_label = matching(theirs, ours)
    renumbered = got[AXES][axis] is None and all(label.isdigit() for label in ours)
    by_place = expected[AXES][axis] is None or (renumbered and by_label is None)
    return [by_label or []] * (by_label is not None) + [list(range(len(theirs)))] * by_place


def _labels(table: Table, axis: int) -> list[str]:
    values = table[VALUES]
    size = len(values[0]) if axis and values else len(values)
    return list(table[AXES][axis] or map(str, range(size)))


def _loose(label: str) -> str:
    """A label without what does not count in a value: case, outer spaces, a number's form."""
    try:
        return f"{float(label):.12g}"
    except ValueError:
        return label.strip().casefold()
