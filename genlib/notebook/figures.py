"""Still figures."""

from typing import Any

from genlib.notebook.assets import building_site, styled
from genlib.notebook.checksums import Checksums
from genlib.notebook.fallbacks import either, images
from genlib.notebook.panels import Panel, Size, make_panels, panels_html
from genlib.notebook.summary import summarise


class Figure:
    """Panels that display as pictures, and print as a summary of their data."""

    def __init__(self, panels: list[Panel], columns: int | None) -> None:
        self._panels, self._columns = panels, columns

    def __repr__(self) -> str:
        lines = []
        for panel in self._panels:
            twins = [ax for ax in panel.figure.axes if ax is not panel.ax]
            lines.append(f"Figure: {panel.alt}")
            lines += [f"  {line}" for line in summarise([*panel.data(), *twins])]
        if building_site():
            checksums = Checksums()
            checksums.add(self._panels)
            lines.append(f"  {checksums}")
        return "\n".join(lines)

    def _repr_mimebundle_(self, **_: object) -> dict[str, str]:
        drawn = [panel.draw_whole() for panel in self._panels]
        pictures = panels_html(self._panels, drawn, self._columns)
        html = styled(f'<div class="gl-figure">{pictures}</div>')
        if not building_site():
            html = either(html, images(self._panels, drawn, self._columns))
        return {"text/html": html}


def figure(
    *alts: str, size: Size | list[Size] | None = None, columns: int | None = None
) -> tuple[Any, ...]:
    """Start a figure with one panel for each alt text. Returns the figure, then each panel's axes.

    End the cell with the figure to show it. ``size`` is a panel's width and height in inches.
    Panels wrap on a narrow screen, unless ``columns`` fixes them in a grid.

    >>> fig, ax = figure("The error halves at each step.")
    >>> _ = ax.plot([1, 2, 3], [4, 2, 1])
    >>> fig
    Figure: The error halves at each step.
      line: x 2 ± 0.816, y 2.33 ± 1.25, r -0.98
    """
    panels = make_panels(alts, size)
    return Figure(panels, columns), *(panel.ax for panel in panels)
