"""Whether the rows can be divided as asked."""

import math
import warnings
from typing import Any

import numpy as np

from genlib._checks import limits
from genlib._checks.arrays import same_rows
from genlib._checks.labels import as_groups, as_labels, encode
from genlib._checks.settings import as_amount, as_count
from genlib._types import Indices


def as_n(n: int) -> int:
    if hasattr(n, "__len__"):
        raise TypeError("n is the number of rows, not the data. Pass len(y).")
    return as_count(n, "n", minimum=2)


def encode_rows(n: int, stratify: Any, groups: Any) -> tuple[Indices, Indices | None]:
    """Number each row's class and group."""
    same_rows(**{"the data": range(as_n(n))}, stratify=stratify, groups=groups)
    classes = np.zeros(n, np.intp) if stratify is None else encode(as_labels(stratify, "stratify"))
    return classes, None if groups is None else encode(as_groups(groups))


def as_test_size(n: int, test_fraction: float, units: str) -> int:
    n_test = math.floor(n * as_amount(test_fraction, "test_fraction") + 0.5)
    if not 0 < n_test < n:
        raise ValueError(
            f"A test_fraction of {test_fraction} makes {n_test} of the {n} {units} test {units}. "
            f"Give a fraction between 0 and 1 that leaves some {units} on each side."
        )
    return n_test


def check_kfold(n: int, n_folds: int, classes: Indices, group: Indices | None) -> None:
    if as_count(n_folds, "n_folds", minimum=2) > n:
        raise ValueError(f"{n} rows cannot fill {n_folds} folds. Use at most {n}.")
    _limit(n, n_folds)
    if group is not None and group.max() + 1 < n_folds:
        raise ValueError(f"{group.max() + 1} group(s) cannot fill {n_folds} folds. Use fewer.")
    if (rarest := np.bincount(classes).min()) < n_folds:
        warnings.warn(
            f"The rarest class has {rarest} row(s), so some of the {n_folds} validation sets "
            "lack it. Use fewer folds, or merge rare classes.",
            stacklevel=3,
        )


def check_leave_out(n: int, k: int) -> None:
    if as_count(k, "k") >= as_n(n):
        raise ValueError(f"Leaving out {k} of {n} rows leaves none to train on. Use a smaller k.")
    digits = (math.lgamma(n + 1) - math.lgamma(k + 1) - math.lgamma(n - k + 1)) / math.log(10)
    if digits > 30:  # too many even to count quickly
        raise ValueError(f"Leaving out {k} of {n} takes about 10^{digits:.0f} folds. Use kfold.")
    _limit(n, math.comb(n, k))


def check_forward(n: int, n_folds: int) -> None:
    if as_count(n_folds, "n_folds") >= as_n(n):
        raise ValueError(f"{n} rows allow at most {n - 1} forward folds, not {n_folds}.")
    _limit(n, n_folds)


def _limit(n: int, n_folds: int) -> None:
    limits.at_most("folds", n_folds)
    limits.at_most("row numbers", n, n_folds, of=f" in {n_folds:,} folds")
