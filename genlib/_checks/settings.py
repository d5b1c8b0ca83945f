"""Single values that a caller chooses: counts, amounts, flags and seeds."""

import math
from numbers import Integral, Real
from typing import Any

import numpy as np

from genlib._types import Seed


def as_count(value: Any, name: str, *, minimum: int = 1) -> int:
    """Return a whole number that is at least `minimum`."""
    if isinstance(value, bool) or not isinstance(value, Integral) or int(value) < minimum:
        raise ValueError(f"{name} must be an integer of at least {minimum}, but is {value!r:.60}.")
    return int(value)


def check_k(k: int, n: int, rows: str) -> None:
    if as_count(k, "k") > n:
        raise ValueError(f"k is {k} but there are only {n} {rows}. Use a smaller k.")


def as_tally(value: Any, name: str) -> int:
    """Return a number of examples as a Python integer, which cannot overflow. 14.0 will do."""
    whole_float = isinstance(value, float | np.floating) and float(value).is_integer()
    return as_count(int(value) if whole_float else value, name, minimum=0)


def as_amount(value: Any, name: str, *, allow_zero: bool = True) -> float:
    """Return a finite number that is not negative."""
    if not isinstance(value, Real) or not 0 <= float(value) < math.inf or not (allow_zero or value):
        bound = "of at least 0" if allow_zero else "above 0"
        raise ValueError(f"{name} must be a finite number {bound}, but is {value!r:.60}.")
    return float(value)


def as_level(level: Any) -> float:
    """Return a confidence level."""
    if not isinstance(level, Real) or not 0 < float(level) < 1:
        raise ValueError(f"level must be between 0 and 1, such as 0.95, but is {level!r}.")
    return float(level)


def as_flag(value: Any, name: str) -> bool:
    """Return True or False. The text "False" would count as true."""
    if value not in (True, False):
        raise ValueError(f"{name} must be True or False, but is {value!r:.60}.")
    return bool(value)


def as_rng(seed: Seed, name: str = "rng") -> np.random.Generator:
    """Return the generator that was given, or a new one from a seed."""
    try:
        return np.random.default_rng(seed)
    except (TypeError, ValueError) as error:
        needed = "an integer of at least 0, or a numpy Generator"
        raise ValueError(f"{name} must be {needed}, but is {seed!r:.60}.") from error
