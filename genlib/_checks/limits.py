"""Requests too large to finish are refused at once, with their size."""

import math

from genlib._checks.settings import as_count

MANY_LABELS = "If y is a number or an identifier rather than a class, use regression."
FEW_FOLDS = "Use kfold with a few folds, or ridge_path(...).loo_mse."

LIMITS = {  # what is counted: the most allowed, and what to do instead
    "folds": (10**6, FEW_FOLDS),
    "row numbers": (10**8, FEW_FOLDS),
    "values of features": (5 * 10**8, "Use fewer features. Does a text column name each row?"),
    "distances": (5 * 10**8, "Use a sample of the rows, or nearest_neighbours with a small k."),
    "probabilities": (10**8, MANY_LABELS),
    "terms of the curvature": (5 * 10**8, "Use scikit-learn's LogisticRegression."),
    "multiplications": (10**11, "Use larger lams, or kfold."),
    "bagged rows": (10**8, "Use fewer models."),
    "steps": (10**7, "Lower n_steps."),
    "weights along the path": (10**8, "Lower n_steps."),
    "data sets": (10**5, "Lower n_datasets."),
    "bins": (10**4, "Try n_bins=10."),
    "cells": (5000**2, "That is 5,000 classes. For a numeric target, use mse."),
    "draws": (2 * 10**7, "Use fewer resamples or groups."),
    "resampled rows": (2 * 10**9, "Use fewer resamples."),
}


def at_most(what: str, *counts: int, of: str = "") -> None:
    """Refuse if the product of the counts is too large."""
    size, (most, advice) = math.prod(map(int, counts)), LIMITS[what]
    if size > most:
        of += f" ({8 * size / 1e9:,.1f} GB)" if 10**8 <= most < 10**9 else ""
        raise ValueError(f"That takes {size:,} {what}{of}, and the limit is {most:,}. {advice}")


def newton(n_rows: int, n_features: int, n_classes: int) -> None:
    """Each step multiplies the rows by the square of the number of weights."""
    size, most = (n_classes - 1) * (n_features + 1), min(3000, math.isqrt(10**12 // n_rows))
    if size > most:
        raise ValueError(
            f"{n_classes:,} classes and {n_features:,} features need {size:,} weights, and on "
            f"{n_rows:,} rows the limit is {most:,}. Use scikit-learn's LogisticRegression."
        )
    at_most("terms of the curvature", n_rows, size)


def tree(n_rows: int, n_features: int, n_classes: int, n_leaves: int) -> None:
    """With very many classes, each cut may peel off only one, so the tree is as deep as that."""
    work = n_rows * n_features * n_classes * min(n_classes, n_leaves)
    if n_classes > 100 and (work > 2 * 10**10 or n_rows * n_classes > 5 * 10**7):
        size = f"{n_classes:,} classes, {n_rows:,} rows and {n_features:,} feature(s)"
        raise ValueError(f"A tree for {size} would take too long. {MANY_LABELS}")


def bits(n_bits: int, most: int, what: str) -> int:
    """Return a number of bits whose inputs, or functions, can all be listed."""
    if (d := as_count(n_bits, "n_bits", minimum=0)) > most:
        power = d if what == "inputs" else 2**d if d <= 16 else f"(2**{d})"
        raise ValueError(f"{d} bits have 2**{power} {what}, too many to list. Use {most} or fewer.")
    return d
