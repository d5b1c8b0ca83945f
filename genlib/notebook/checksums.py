"""Checksums of all that a figure shows in all its states, for nbval to compare.

They are taken from rounded numbers and from words. The SVG would differ between machines.
"""

import hashlib
import sys
from collections.abc import Iterator, Sequence

from matplotlib.artist import Artist
from matplotlib.axes import Axes
from matplotlib.axis import Axis
from matplotlib.text import Annotation, Text
from matplotlib.ticker import AutoLocator, ScalarFormatter

from genlib.notebook.axes import titles
from genlib.notebook.panels import Panel
from genlib.notebook.style import plain_log_ticks
from genlib.notebook.summary import steady, summarise


def _with_insets(all_axes: Sequence[Axes]) -> Iterator[Axes]:
    for ax in all_axes:
        yield ax
        yield from _with_insets([child for child in ax.get_children() if isinstance(child, Axes)])


def _ticks(axis: Axis) -> tuple[list[float], list[str]]:
    """Where the ticks are and what they say, unless both simply follow from the limits."""
    locator, formatter = axis.get_major_locator(), axis.get_major_formatter()
    if isinstance(locator, AutoLocator) and isinstance(formatter, ScalarFormatter):
        return [], []
    places = list(axis.get_majorticklocs())
    return places, formatter.format_ticks(places)


def _place(text: Text) -> list[float]:
    points = [text.get_position(), *([text.xy] if isinstance(text, Annotation) else [])]
    return [n for x, y in points for n in (text.convert_xunits(x), text.convert_yunits(y))]


class Checksums:
    """One checksum for the data and one for the words, so that a failure hints at its cause."""

    def __init__(self, *words: object) -> None:
        self._data, self._words = hashlib.sha256(), hashlib.sha256(ascii(words).encode())

    def add(self, panels: Sequence[Panel], caption: str = "") -> None:
        """Take in the state that the panels hold."""
        data: list[object] = []
        words: list[object] = [caption]
        for panel in panels:
            figure = panel.figure
            twins = [ax for ax in figure.axes if ax is not panel.ax]
            data.append(summarise([*panel.data(), *twins], most=sys.maxsize))
            plain_log_ticks(panel.ax)
            worded: list[Artist | None] = [*figure.texts, *figure.legends]
            for ax in _with_insets(figure.axes):
                (x_places, x_words), (y_places, y_words) = _ticks(ax.xaxis), _ticks(ax.yaxis)
                numbers = [*ax.get_xlim(), *ax.get_ylim(), *x_places, *y_places]
                numbers += [n for text in ax.texts for n in _place(text)]
                data += [ax.get_xscale(), ax.get_yscale(), [f"{n:.3g}" for n in steady(numbers)]]
                words += [ax.get_xlabel(), ax.get_ylabel(), *map(str, x_words + y_words)]
                worded += [*titles(ax), *ax.texts, *ax.artists, ax.get_legend()]
            texts = [text for artist in worded if artist for text in artist.findobj(Text)]
            words += [panel.alt, *(text.get_text() for text in texts)]
        self._data.update(ascii(data).encode())
        self._words.update(ascii(words).encode())

    def __str__(self) -> str:
        return f"checksums: data {self._data.hexdigest()[:8]}, words {self._words.hexdigest()[:8]}"
