"""Reduce an answer to JSON, so that equal answers of different types become the same."""

import dataclasses
import datetime
import decimal
import itertools
import numbers
from collections.abc import Collection, Iterator, Mapping
from typing import Any

import numpy as np

from genlib._display import Tabular
from genlib.coursework.checks.tables import AXES, VALUES

MAX_ITEMS = 100_000

MEMBERS = "<members>"


def plain(value: Any) -> Any:
    """The value as numbers, strings, lists and dictionaries. A set is ``{MEMBERS: […]}``."""
    if value is None or type(value) in (bool, int, float, str):
        return value
    if isinstance(value, str):
        return str.__str__(value)
    if isinstance(value, numbers.Complex | decimal.Decimal):
        return _number(value)
    if isinstance(value, datetime.date):
        return value.isoformat().removesuffix("T00:00:00")
    if type(value).__name__ == "NAType":  # pandas' missing value
        return float("nan")
    if hasattr(value, "__array__"):
        _limit(np.size(value))
        items = plain(np.asarray(value).tolist())
        is_pandas = hasattr(value, "axes") and hasattr(value, "iloc")
        return {AXES: [*map(_axis, value.axes)], VALUES: items} if is_pandas else items
    if dataclasses.is_dataclass(value) and not isinstance(value, type):
        return plain({f.name: getattr(value, f.name) for f in dataclasses.fields(value)})
    if isinstance(value, Mapping):
        return {_label(key): plain(item) for key, item in value.items()}
    if isinstance(value, Tabular):
        return _table(*map(list, value._rows()))
    if isinstance(value, Collection | Iterator) and not isinstance(value, bytes):
        return _collection(value)
    raise TypeError(f"expected numbers, text, arrays or lists, but got a {type(value).__name__}")


def _number(value: Any) -> Any:
    if isinstance(value, numbers.Rational) and value.denominator == 1:
        return int(value.numerator)
    number = complex(value)
    return {"real": number.real, "imaginary": number.imag} if number.imag else number.real


def _collection(value: Collection[Any] | Iterator[Any]) -> Any:
    if isinstance(value, Collection):
        _limit(len(value))
    items = [plain(item) for item in itertools.islice(value, MAX_ITEMS + 1)]
    _limit(len(items))
    return {MEMBERS: sorted(items, key=repr)} if isinstance(value, set | frozenset) else items


def _label(key: Any) -> str:
    return str(plain(key))


def _axis(index: Any) -> list[str] | None:
    if type(index).__name__ == "RangeIndex" and (index.start, index.step) == (0, 1):
        return None
    try:
        return [*map(_label, index)]
    except TypeError:  # such as the intervals of a histogram
        return [*map(str, index)]


def _table(headings: list[Any], *rows: list[Any]) -> dict[str, Any]:
    """One of the book's tables, whose first column labels its rows."""
    axes = [[_label(row[0]) for row in rows], [*map(_label, headings[1:])]]
    return {AXES: axes, VALUES: plain([row[1:] for row in rows])}


def _limit(size: int) -> None:
    if size > MAX_ITEMS:
        raise ValueError(f"the result has {size:,} items, and the limit is {MAX_ITEMS:,}")
