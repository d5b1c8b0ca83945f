"""Running an explorable's function for one state of its controls, quickly."""

from collections.abc import Callable, Hashable, Mapping
from typing import Any

from matplotlib.artist import Artist
from matplotlib.axes import Axes
from matplotlib.text import Text

from genlib.notebook.panels import Panel
from genlib.notebook.style import plain_log_ticks

Draw = Callable[..., str]


def titles(ax: Axes) -> list[Text]:
    """The titles on the left, in the centre and on the right."""
    return [
        child for child in ax.get_children() if isinstance(child, Text) and child not in ax.texts
    ]


def _appearance(ax: Axes) -> Hashable:
    """All that decides how the empty axes look."""
    ticks = [(axis, list(axis.get_majorticklocs())) for axis in (ax.xaxis, ax.yaxis)]
    words = [(*at, *axis.get_major_formatter().format_ticks(at)) for axis, at in ticks]
    labels = ax.get_xlabel(), ax.get_ylabel(), *(title.get_text() for title in titles(ax))
    box = ax.get_position().bounds
    return ax.axis(), ax.axison, ax.get_xscale(), ax.get_yscale(), box, labels, *words


class Scene:
    """Panels that are laid out once, for the first state, and then redrawn in place.

    Clearing matplotlib's axes and drawing their ticks is most of the cost of a plot. So only the
    data is removed between states, and empty axes that look the same are drawn once. Limits stay
    where the first state put them, unless the function sets them.
    """

    def __init__(self, draw: Draw, panels: list[Panel], first: Mapping[str, Any]) -> None:
        self._draw, self.panels = draw, panels
        self._home: list[dict[str, Any]] = [{} for _ in panels]
        self._frames: dict[Hashable, str] = {}
        self.run(first)
        for panel, home in zip(panels, self._home, strict=True):
            panel.draw_whole()
            panel.figure.set_layout_engine("none")
            ax = panel.ax
            home.update(xlim=ax.get_xlim(), ylim=ax.get_ylim())
            home.update(xlabel=ax.get_xlabel(), ylabel=ax.get_ylabel())

    def run(self, values: Mapping[str, Any]) -> str:
        """Draw one state on the panels, and return its caption."""
        for panel, home in zip(self.panels, self._home, strict=True):
            for artist in panel.data():
                artist.remove()
            for title in titles(panel.ax):
                title.set_text("")
            panel.ax.containers.clear()
            panel.ax.set_prop_cycle(None)
            panel.ax.update(home)
        caption = self._draw(*(panel.ax for panel in self.panels), **values)
        if not isinstance(caption, str):
            raise TypeError(
                f"{self._draw.__name__} must return its caption as a string, but gave {caption!r}."
            )
        if any(len(panel.figure.axes) > 1 for panel in self.panels):
            raise ValueError(
                f"{self._draw.__name__} adds a colour bar or twin axes, which an explorable cannot "
                "redraw. Give it another panel instead."
            )
        return caption

    def pictures(self) -> list[list[str]]:
        """The state last run, as a list of SVG fragments for each panel."""
        return [[self._frame(panel), *panel.draw(panel.data())] for panel in self.panels]

    def _frame(self, panel: Panel) -> str:
        ax = panel.ax
        plain_log_ticks(ax)
        ax.apply_aspect()
        appearance = panel, _appearance(ax)
        if appearance not in self._frames:
            axes: list[Artist] = [ax.xaxis, ax.yaxis, *ax.spines.values()] if ax.axison else []
            self._frames[appearance] = "".join(panel.draw([*axes, *titles(ax)], "frame"))
        return self._frames[appearance]
