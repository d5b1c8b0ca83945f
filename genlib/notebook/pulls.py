"""Making a drawing follow pulled points, with no model in the browser.

Least squares, ridge and kNN are linear in the targets. So is every coordinate in a plot of them.
Drawing once more for each point, with that point moved, then gives every drawing there can be.
"""

import re
from collections.abc import Sequence
from typing import TypedDict

import numpy as np
from numpy.typing import NDArray

from genlib.notebook.controls import Pull

Floats = NDArray[np.float64]
N_CHECKS = 3  # drawings with every point moved, which must come out as the formulas say
_NUMBER = re.compile(r"(-?\d+(?:\.\d+)?(?:e[-+]?\d+)?)")


class Formula(TypedDict):
    """A text whose numbers are ``rest + slopes[row] @ (pulled - at rest)``."""

    between: list[str]
    rest: list[float]
    rows: list[int]
    slopes: list[list[float]]  # many numbers share one, as all the corners of a marker do
    digits: int


class NotLinear(Exception):
    """The text at this place in the drawing does not follow the points linearly."""


def trials(pull: Pull) -> Floats:
    """The targets at rest, then with each moved to its further limit, then at random."""
    (rest,), (low, high) = pull.values, pull.between
    further = np.where(rest - low > high - rest, low, high)
    one_moved = np.where(np.eye(len(rest), dtype=bool), further, rest)
    all_moved = np.random.default_rng(0).uniform(low, high, (N_CHECKS, len(rest)))
    return np.vstack([rest, one_moved, all_moved])


def _short(values: Floats) -> list[float]:
    return [float(f"{value:.8g}") + 0.0 for value in np.round(values, 10)]


def formula(texts: Sequence[str], targets: Floats, digits: int) -> str | Formula:
    """One text for any targets, from what it was in each of the trials."""
    if len(set(texts)) == 1:
        return texts[0]
    split = [_NUMBER.split(text) for text in texts]
    if any(pieces[::2] != split[0][::2] for pieces in split):
        raise NotLinear(texts[0])
    moving = [i for i in range(1, len(split[0]), 2) if len({pieces[i] for pieces in split}) > 1]
    numbers = np.array([[float(pieces[i]) for i in moving] for pieces in split])
    moves, n = targets - targets[0], targets.shape[1]
    slopes = (numbers[1 : n + 1] - numbers[0]) / np.diag(moves[1:])[:, None]
    if not np.allclose(numbers[0] + moves @ slopes, numbers, rtol=1e-7, atol=10 ** -(digits + 1)):
        raise NotLinear(texts[0])
    # A slope's last digits are noise, which would keep equal slopes from being stored once.
    places = digits + 2 + max(0, int(np.ceil(np.log10(np.abs(moves).max()))))
    distinct, rows = np.unique(np.round(slopes.T, places) + 0.0, axis=0, return_inverse=True)
    cuts = zip([-1, *moving], [*moving, len(split[0])], strict=True)
    return Formula(
        between=["".join(split[0][after + 1 : before]) for after, before in cuts],
        rest=_short(numbers[0]),
        rows=rows.ravel().tolist(),
        slopes=[_short(row) for row in distinct],
        digits=digits,
    )


def at_rest(text: str | Formula) -> str:
    """A text as it reads before any point is pulled."""
    if isinstance(text, str):
        return text
    numbers = [f"{number:.{text['digits']}f}" for number in text["rest"]]
    return "".join(a + b for a, b in zip(text["between"], [*numbers, ""], strict=True))
