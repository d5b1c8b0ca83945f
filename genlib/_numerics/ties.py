"""Breaking a tie by a stated rule, where rounding would otherwise break it by accident."""

import numpy as np

from genlib._types import Floats


def first_largest(values: Floats, scale: float) -> tuple[int, int]:
    """The row and column of the first largest value. Values tie to ten digits of `scale`."""
    return divmod(int(np.argmax(values >= values.max() - 1e-10 * scale)), len(values.T))


def rounded(value: float) -> float:
    """The value to ten significant digits, so that equal sums compare as equal."""
    return float(f"{value:.10g}")


def midway(low: float, high: float) -> float:
    """Halfway between two numbers, or the lower if no float lies between them."""
    middle = low / 2 + high / 2
    return middle if middle < high else low
