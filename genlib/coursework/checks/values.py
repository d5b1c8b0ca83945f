"""Compare the values of checks, and say how they differ.

An outcome is ``{"value": …}``, ``{"error": message}``, ``{"blank": why}`` or, if the answer called
what its question forbids, ``{"forbidden": name}``.
"""

import math
from collections.abc import Mapping, Sequence
from typing import Any

from genlib.coursework.checks import tables
from genlib.coursework.checks.reducing import MEMBERS

Outcome = dict[str, Any]


def failure(error: BaseException) -> Outcome:
    """An exception as an outcome."""
    return {"error": f"{type(error).__name__}: {error}"[:300].removesuffix(": ")}


def close(got: Any, expected: Any, tolerance: float) -> bool:
    """Same shape, numbers within tolerance, and text the same but for case and outer spaces."""
    if _is_set(got) or _is_set(expected) or tables.is_table(got) or tables.is_table(expected):
        return any(close(a, b, tolerance) for a, b in _readings(got, expected))
    match got, expected:
        case list(), list():
            return len(got) == len(expected) and all(
                close(a, b, tolerance) for a, b in zip(got, expected, strict=True)
            )
        case dict(), dict():
            order, items = tables.matching([*got], [*expected]), [*got.values()]
            return order is not None and close(
                [items[n] for n in order], [*expected.values()], tolerance
            )
        case str(), str():
            return bool(got.strip().casefold() == expected.strip().casefold())
        case ((int() | float()), (int() | float())):
            if isinstance(got, int) and isinstance(expected, int) and tolerance <= 1e-6:
                return got == expected  # a large count that is out by one is still wrong
            try:
                if not math.isfinite(expected):
                    return bool(got == expected or (math.isnan(got) and math.isnan(expected)))
                return bool(abs(got - expected) <= tolerance * max(1, abs(expected)))
            except OverflowError:
                return got == expected
    return got is None and expected is None


def _is_set(value: Any) -> bool:
    return isinstance(value, dict) and value.keys() == {MEMBERS}


def _readings(got: Any, expected: Any) -> list[tuple[Any, Any]]:
    """Simpler pairs, any of which may agree, for two values of which one is a set or a table."""
    if tables.is_table(got) and tables.is_table(expected):
        return [(order, expected[tables.VALUES]) for order in tables.arrangements(got, expected)]
    a, b = _like(got, expected), _like(expected, got)
    if _is_set(got) and isinstance(b, list) and not _is_set(expected):
        return [(_ordered(a), b), (a, b)]  # a notebook of format 1 may hold a set as a list
    if _is_set(expected) and isinstance(a, list):
        return [(_ordered(a), _ordered(b))]
    return [(a, b)]


def _like(value: Any, other: Any) -> Any:
    """A set as a list, and a table as a dictionary or, beside a list, as its values alone."""
    if tables.is_table(value):
        by_label = isinstance(other, dict) and not _is_set(other)
        return tables.as_dict(value) if by_label else value[tables.VALUES]
    return value[MEMBERS] if _is_set(value) else value


def _ordered(items: list[Any]) -> list[Any]:
    try:
        return sorted(items, key=lambda x: x.strip().casefold() if isinstance(x, str) else x)
    except TypeError:
        return sorted(items, key=repr)


def agree(got: Outcome, expected: Outcome, tolerance: float) -> bool:
    """Whether two outcomes are close values, or errors of one type."""
    if "value" in got and "value" in expected:
        return close(got["value"], expected["value"], tolerance)
    if "error" in got and "error" in expected:
        return str(got["error"]).split(":")[0] == str(expected["error"]).split(":")[0]
    return False


def recognise(
    got: Sequence[Outcome],
    expected: Sequence[Outcome],
    mistakes: Mapping[str, Sequence[Outcome]],
    tolerances: Sequence[float],
) -> str | None:
    """The feedback of the one mistake that gives these outcomes, if there is just one.

    Any wrong answer can raise an error or turn True into False, so those alone identify none.
    """
    telling = any(
        "value" in a and not isinstance(a["value"], bool) and not agree(a, b, tolerance)
        for a, b, tolerance in zip(got, expected, tolerances, strict=True)
    )
    found = [text for text, wrong in mistakes.items() if all(map(agree, got, wrong, tolerances))]
    return found[0] if telling and len(found) == 1 else None


def brief(value: Any, digits: int = 7) -> str:
    """A value in one short line."""
    value = _like(value, {})
    if isinstance(value, list):
        rest = [f"… {len(value)} in all"] if len(value) > 6 else []
        text = "[" + ", ".join([brief(item, digits) for item in value[:6]] + rest) + "]"
    elif isinstance(value, dict):
        text = "{" + ", ".join(f"{key}: {brief(item, digits)}" for key, item in value.items()) + "}"
    else:
        text = f"{value:.{digits}g}" if isinstance(value, float) else repr(value)
    return text if len(text) <= 200 else text[:200] + "…"


def form(value: Any, beside: Any) -> str:
    """What kind of thing a value is, whatever its size, when it is compared with another."""
    match _like(value, beside):
        case list(items) if all(isinstance(item, int | float) for item in items):
            return "a flat list or array of numbers"
        case list(items):
            kinds = sorted({form(item, []) for item in items})
            return f"a list in which each item is {' or '.join(kinds)}"
        case dict():
            return "a dictionary"
        case int() | float():
            return "a number"
        case str():
            return "text"
    return "None"


def difference(got: Outcome, expected: Outcome, tolerance: float) -> str:
    """What a failed check gave, to follow "This check" in a sentence."""
    if "forbidden" in got:
        return f"found that your answer uses `{got['forbidden']}`, which this question forbids"
    if "value" not in got:
        return f"failed with {got['error']}" if "error" in got else "found no answer"
    a, b, place = got["value"], expected["value"], ""
    # Two long values can look the same once shortened, so go to where they first differ.
    while "…" in brief(a) + brief(b):
        a, b = _like(a, b), _like(b, a)
        key = next((k for k in _parts(a, b) if not close(a[k], b[k], tolerance)), None)
        if key is None:
            break
        a, b, place = a[key], b[key], f"{place}[{key!r}]"
    nothing = a is None or (isinstance(a, list) and None in a)
    forgot = " (is a `return` missing?)" if nothing else ""
    return f"gave {brief(a)}{place and ' at ' + place}{forgot}, but should give {brief(b)}"


def _parts(a: Any, b: Any) -> list[Any]:
    """The positions or keys of two lists or dictionaries, if they have the same ones."""
    if isinstance(a, list) and isinstance(b, list) and len(a) == len(b):
        return list(range(len(a)))
    return list(b) if isinstance(a, dict) and isinstance(b, dict) and a.keys() == b.keys() else []
