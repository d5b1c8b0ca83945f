"""A panel is one set of axes with its alt text. Panels sit side by side, and wrap on a phone."""

from collections.abc import Sequence
from html import escape
from typing import cast

from matplotlib.artist import Artist
from matplotlib.figure import Figure

from genlib.notebook.axes import PanelAxes, titles
from genlib.notebook.style import plain_log_ticks, ramp, use_house_style
from genlib.notebook.svg import fragments

Size = tuple[float, float]
POINTS_PER_INCH = 72


class Panel:
    """One set of axes, drawn as a picture of its own."""

    def __init__(self, alt: str, size: Size) -> None:
        if not isinstance(alt, str) or not alt.strip():
            raise ValueError(f"Each panel needs alt text that says what it shows, but got {alt!r}.")
        use_house_style()
        self.alt = alt
        self.width, self.height = (round(inches * POINTS_PER_INCH) for inches in size)
        self.figure = Figure(size, dpi=POINTS_PER_INCH, layout="constrained", frameon=False)
        self.ax = cast(PanelAxes, self.figure.add_subplot(axes_class=PanelAxes))

    def data(self) -> list[Artist]:
        """Whatever was drawn on the axes, from back to front."""
        ax = self.ax
        drawn = [*ax.images, *ax.collections, *ax.patches, *ax.lines, *ax.texts, *ax.artists]
        legend = ax.get_legend()
        drawn += [*ax.child_axes, *([legend] if legend else [])]
        return sorted(drawn, key=lambda artist: artist.get_zorder())

    def draw(
        self, artists: Sequence[Artist], layer: str = "", *, exactly: bool = False
    ) -> list[str]:
        """The given artists as SVG fragments."""
        for image in self.ax.images:
            if image.get_cmap().name == "viridis":  # the default, which is opaque
                image.set_cmap(ramp())
        return fragments(artists, self.width, self.height, self.alt + layer, exactly=exactly)

    def draw_whole(self, *, exactly: bool = False) -> list[str]:
        """The panel with its axes, labels and all."""
        plain_log_ticks(self.ax)
        return self.draw([self.figure], exactly=exactly)


def make_panels(alts: Sequence[str], size: Size | list[Size] | None) -> list[Panel]:
    """A panel for each alt text. The default sizes keep text legible on a 375 px phone."""
    if not alts:
        raise ValueError("Give one alt text for each panel, saying what that panel shows.")
    size = size or ((4.6, 3.0) if len(alts) == 1 else (4.0, 3.0))
    sizes = size if isinstance(size, list) else [size] * len(alts)
    if len(sizes) != len(alts):
        raise ValueError(f"There are {len(alts)} alt texts but {len(sizes)} sizes.")
    return [Panel(alt, each) for alt, each in zip(alts, sizes, strict=True)]


def names(panels: Sequence[Panel]) -> list[str]:
    """A name for each panel: the first title or label that is short and is that panel's alone."""
    offered = [
        [*(title.get_text() for title in titles(ax)), ax.get_ylabel(), ax.get_xlabel()]
        for ax in (panel.ax for panel in panels)
    ]

    def serves(words: str) -> bool:
        steady = not any(map(str.isdecimal, words))  # a number is apt to change with the state
        return 0 < len(words) <= 30 and steady and sum(words in each for each in offered) == 1

    return [next(filter(serves, each), f"Picture {i + 1}") for i, each in enumerate(offered)]


def panels_html(panels: Sequence[Panel], drawn: Sequence[list[str]], columns: int | None) -> str:
    """The panels in a row that wraps, or in a fixed number of columns."""
    pictures = "".join(
        f'<svg viewBox="0 0 {panel.width} {panel.height}" style="--w:{panel.width}" role="img" '
        f'aria-label="{escape(panel.alt)}">{"".join(f"<g>{part}</g>" for part in parts)}</svg>'
        for panel, parts in zip(panels, drawn, strict=True)
    )
    grid = f' data-grid style="--columns:{columns}"' if columns else ""
    return f'<div class="gl-panels"{grid}>{pictures}</div>'
