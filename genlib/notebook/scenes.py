"""Running an explorable's function for one state, on panels that no other state has touched."""

import pickle
import sys
import warnings
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from typing import Any

import matplotlib as mpl
import numpy as np

from genlib.notebook import handles
from genlib.notebook.axes import Limits, keep_limits, limits
from genlib.notebook.controls import Control
from genlib.notebook.frames import Frames
from genlib.notebook.panels import POINTS_PER_INCH, Panel

Draw = Callable[..., str]


@contextmanager
def _watching_pyplot(name: str) -> Iterator[None]:
    """pyplot knows nothing of the panels, so whatever it draws goes to a figure of its own."""

    def opened() -> set[int]:
        pyplot = sys.modules.get("matplotlib.pyplot")  # importing it would choose a backend
        return set(pyplot.get_fignums()) if pyplot else set()

    before = opened()
    yield
    for number in opened() - before:
        sys.modules["matplotlib.pyplot"].close(number)
        warnings.warn(
            f"{name} draws with pyplot, on a figure that is not shown. "
            "Draw on the axes that it is given: ax.plot(...) and not plt.plot(...).",
            stacklevel=1,
        )


class Scene:
    """A drawing function and its panels.

    Each state starts from a copy of the blank panels, so it comes out as a fresh drawing would.
    The one exception is that limits left unset stay where the first state put them.
    """

    def __init__(
        self,
        draw: Draw,
        panels: list[Panel],
        controls: Mapping[str, Control],
        first: Mapping[str, Any],
    ) -> None:
        self._draw, self.panels, self._controls = draw, panels, controls
        # Unpickling a figure is five times quicker than making one.
        # A copy's transforms know each other by the originals' ids, so those must stay taken.
        self._originals = [(panel.figure, panel.ax) for panel in panels]
        self._blank = [pickle.dumps(original) for original in self._originals]
        self._frames = [Frames(panel) for panel in panels]
        self._home: list[list[Limits]] = [[] for _ in panels]
        self.run(first)
        self._home = [[limits(ax) for ax in panel.figure.axes] for panel in panels]
        self.pictures()

    def run(self, values: Mapping[str, Any]) -> str:
        """Draw one state on the panels, and return its caption."""
        name = self._draw.__name__
        for panel, blank in zip(self.panels, self._blank, strict=True):
            panel.figure, panel.ax = pickle.loads(blank)
        size = [panel.figure.get_size_inches() for panel in self.panels]
        with mpl.rc_context(), _watching_pyplot(name):
            caption = self._draw(*(panel.ax for panel in self.panels), **values)
        if not isinstance(caption, str):
            raise TypeError(f"{name} must return its caption as a string, but gave {caption!r}.")
        for panel, home, inches in zip(self.panels, self._home, size, strict=True):
            if not np.array_equal(panel.figure.bbox.size, inches * POINTS_PER_INCH):
                warnings.warn(
                    f"{name} changes its figure's size or dpi, which is ignored. "
                    "Give explorable() a size instead.",
                    stacklevel=1,
                )
                panel.figure.set(dpi=POINTS_PER_INCH, size_inches=inches)
            for ax, kept in zip(panel.figure.axes, home, strict=False):
                keep_limits(ax, kept)
            for held in panel.ax.handles:
                handles.check(held, self._controls)
        return caption

    def pictures(self, *, exactly: bool = False) -> list[list[str]]:
        """The state last run, as a list of SVG fragments for each panel."""
        return [frames.draw(exactly=exactly) for frames in self._frames]
