"""A panel's axes. They are matplotlib's, and also note their limits and handles."""

from typing import Any, NamedTuple

import numpy as np
from matplotlib.axes import Axes
from matplotlib.text import Text
from numpy.typing import ArrayLike

Limits = tuple[tuple[float, float], tuple[float, float]]


class Handle(NamedTuple):
    """What a call of ``handle`` asked for."""

    control: str
    x: ArrayLike | None
    y: ArrayLike | None
    at: float


class PanelAxes(Axes):
    """matplotlib forgets which end of an axis was set, as in ``set_ylim(bottom=0)``."""

    def __init__(self, *args: Any, **options: Any) -> None:
        self.handles: list[Handle] = []
        self.left_open: dict[str, set[float]] = {}  # for each axis, the ends that nobody chose
        super().__init__(*args, **options)

    def set_xlim(self, left: Any = None, right: Any = None, **options: Any) -> Any:
        ends = super().set_xlim(left, right, **options)
        self._note("x", ends, options.get("xmin", left), options.get("xmax", right), options)
        return ends

    def set_ylim(self, bottom: Any = None, top: Any = None, **options: Any) -> Any:
        ends = super().set_ylim(bottom, top, **options)
        self._note("y", ends, options.get("ymin", bottom), options.get("ymax", top), options)
        return ends

    def _note(self, name: str, ends: Any, first: Any, last: Any, options: dict[str, Any]) -> None:
        if options.get("auto", False) is False:  # matplotlib's own calls pass None or True
            given = first if last is None and np.iterable(first) else (first, last)
            unset = {end for end, value in zip(ends, given, strict=True) if value is None}
            self.left_open[name] = unset & self.left_open.get(name, unset)


def keep_limits(ax: Axes, home: Limits) -> None:
    """Put each limit that was left unset where ``home`` has it, if the scale allows.

    The axes keep their own direction.
    """
    both = zip(
        "xy", (ax.xaxis, ax.yaxis), (ax.get_autoscalex_on(), ax.get_autoscaley_on()), strict=True
    )
    for (name, axis, automatic), bounds, kept in zip(both, limits(ax), home, strict=True):
        unset = bounds if automatic else getattr(ax, "left_open", {}).get(name, ())
        low, high = (old if end in unset else end for end, old in zip(bounds, kept, strict=True))
        if low < high and tuple(axis.limit_range_for_scale(low, high)) == (low, high):
            getattr(ax, f"set_{name}bound")(low, high)


def limits(ax: Axes) -> Limits:
    """The lower and the upper limit of each axis."""
    return ax.get_xbound(), ax.get_ybound()


def titles(ax: Axes) -> list[Text]:
    """The titles on the left, in the centre and on the right."""
    return [
        child for child in ax.get_children() if isinstance(child, Text) and child not in ax.texts
    ]
