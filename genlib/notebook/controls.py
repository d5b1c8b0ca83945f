"""The controls of an explorable. Each offers few values, so that every state can be drawn."""

from collections.abc import Callable, Iterable
from numbers import Real
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

MOST_VALUES = 500
MOST_PULLED = 40


def _plain(value: Any) -> str:
    return f"{value:,g}".replace("-", "−") if isinstance(value, Real) else str(value)


class Control:
    """A label, the values on offer, the words for each, and the position to start from."""

    play = False  # whether a Play button runs through the values

    def __init__(
        self, label: str, values: Iterable[Any], default: Any, show: Callable[[Any], str]
    ) -> None:
        self.label = label
        self.values = [value for _, value in zip(range(MOST_VALUES + 1), values, strict=False)]
        if not 2 <= len(self.values) <= MOST_VALUES:
            raise ValueError(f"The control {label!r} needs from 2 to {MOST_VALUES} values.")
        self.words = [show(value) for value in self.values]
        if len(set(self.words)) < len(self.words):
            raise ValueError(f"Two values of {label!r} read the same: {', '.join(self.words)}.")
        # Matching by the words lets 0.3 find 0.30000000000000004.
        start = self.words[0] if default is None else show(default)
        if start not in self.words:
            offered = ", ".join(self.words)
            raise ValueError(f"{label!r} cannot start at {start}. Its values are {offered}.")
        self.start = self.words.index(start)


class Slider(Control):
    """A slider over ``values``. ``show`` words a value for the reader.

    With ``play``, a Play button runs through the values.

    >>> Slider("Share", [0.1, 0.5], 0.5, show="{:.0%}".format).words
    ['10%', '50%']
    """

    def __init__(
        self,
        label: str,
        values: Iterable[Any],
        default: Any = None,
        *,
        show: Callable[[Any], str] = _plain,
        play: bool = False,
    ) -> None:
        super().__init__(label, values, default, show)
        self.play = play


class Choice(Control):
    """A row of options, of which one is chosen.

    >>> Choice("Model", ["line", "tree"], "tree").start
    1
    """

    def __init__(self, label: str, values: Iterable[Any], default: Any = None) -> None:
        super().__init__(label, values, default, _plain)


class Switch(Control):
    """A tick box. The function receives False or True.

    >>> Switch("Show the truth").values
    [False, True]
    """

    def __init__(self, label: str, default: bool = False) -> None:
        super().__init__(label, [False, True], default, lambda on: "on" if on else "off")


class Stepper(Control):
    """Back and Next through named steps. The function receives 0, 1, 2 and so on.

    >>> Stepper("Step", ["the data", "the fit"]).words
    ['1 of 2: the data', '2 of 2: the fit']
    """

    def __init__(self, label: str, steps: Iterable[str], *, play: bool = False) -> None:
        self.play = play
        names = list(steps)
        super().__init__(
            label, range(len(names)), 0, lambda i: f"{i + 1} of {len(names)}: {names[i]}"
        )


class DrawAgain(Control):
    """A button that cycles through ``n`` samples. The function receives 0 to n - 1, as a seed.

    >>> DrawAgain(3).values
    [0, 1, 2]
    """

    def __init__(self, n: int, label: str = "Draw again", *, play: bool = False) -> None:
        self.play = play
        super().__init__(label, range(n), 0, lambda i: f"sample {i + 1} of {n}")


class Reveal(Control):
    """A button that uncovers an answer. The function receives False until it is pressed.

    >>> Reveal("Show the test error").start
    0
    """

    def __init__(self, label: str = "Reveal") -> None:
        super().__init__(label, [False, True], False, lambda on: "shown" if on else "hidden")


class Sketch(Reveal):
    """A ``Reveal`` before which the reader may draw a guess, on the axes given to ``handle``.

    The guess stays over the answer. The function never sees it.

    >>> Sketch("Show the curve").values
    [False, True]
    """


class Pull(Control):
    """Points that the reader drags up and down, each staying ``between`` two heights.

    The function receives their heights as an array, and shows where they are with ``handle``. On
    the site, all that it draws must be linear in them, and its caption must use ``readout``.

    >>> Pull("Targets", [0.5, 1], between=(0, 2)).values
    [array([0.5, 1. ])]
    """

    def __init__(self, label: str, values: ArrayLike, *, between: tuple[float, float]) -> None:
        heights, (low, high) = np.array(values, dtype=float), between
        if heights.ndim != 1 or not 1 <= len(heights) <= MOST_PULLED:
            raise ValueError(f"{label!r} needs a flat list of 1 to {MOST_PULLED} heights.")
        if not (0 < high - low < np.inf and np.all((low <= heights) & (heights <= high))):
            raise ValueError(
                f"The heights of {label!r} run from {heights.min():g} to {heights.max():g}, so "
                f"they do not lie between {low:g} and {high:g}."
            )
        self.label, self.between = label, (float(low), float(high))
        self.values, self.words, self.start = [heights], ["at rest"], 0
