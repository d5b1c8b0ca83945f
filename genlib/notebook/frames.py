"""Laying a panel out and drawing it, without redrawing a frame that has been drawn before.

A frame is all but the data: the background, the ticks, the spines, the labels and the titles. It is
most of the cost of a plot, and most states share it.
"""

from collections.abc import Iterator
from enum import Enum
from typing import NamedTuple

from matplotlib.artist import Artist
from matplotlib.axes import Axes
from matplotlib.axis import Axis
from matplotlib.font_manager import FontProperties
from matplotlib.markers import MarkerStyle
from matplotlib.text import Text
from matplotlib.transforms import Bbox

from genlib.notebook.axes import titles
from genlib.notebook.panels import Panel
from genlib.notebook.style import plain_log_ticks

_PLAIN = str, int, float, tuple, list, dict, Enum, type(None)


def _furniture(ax: Axes) -> list[Artist]:
    return [ax.patch, ax.xaxis, ax.yaxis, *ax.spines.values(), *titles(ax)]


def _back_to_front(ax: Axes) -> list[Artist]:
    """What matplotlib would draw, in its order."""
    framed = ax.axison and ax.get_frame_on()
    omitted: list[Artist] = [ax.patch]
    omitted += [] if framed else ax.spines.values()
    omitted += [] if ax.axison else [ax.xaxis, ax.yaxis]
    shown = [child for child in ax.get_children() if child not in omitted]
    return [ax.patch] * framed + sorted(shown, key=lambda artist: artist.get_zorder())


def _settings(artist: Artist) -> Iterator[object]:
    """Every attribute is read, since a list of those that matter would soon be incomplete."""
    for name, value in vars(artist).items():
        if name in ("majorTicks", "minorTicks"):
            for tick in value:
                for part in (tick, *tick.get_children()):
                    yield from _settings(part)
        elif isinstance(value, _PLAIN):
            yield value
        elif isinstance(value, FontProperties):
            yield hash(value)
        elif isinstance(value, MarkerStyle):
            yield value.get_marker()
    if isinstance(artist, Text) and (box := artist.get_bbox_patch()):
        yield from _settings(box)
        yield type(box.get_boxstyle()), vars(box.get_boxstyle())


def _ticks(axis: Axis) -> Iterator[object]:
    for ticker, places in (
        (axis.get_major_formatter(), axis.get_majorticklocs()),
        (axis.get_minor_formatter(), axis.get_minorticklocs()),
    ):
        yield ticker.format_ticks(list(places)), ticker.get_offset()
        yield axis.get_transform().transform([*axis.get_view_interval(), *places]).tolist()


def _appearance(ax: Axes) -> str:
    """All that decides how the frame looks."""
    found: list[object] = [ax.axison, ax.get_frame_on(), ax.get_position(original=True).bounds]
    found += [ax.get_aspect(), ax.get_box_aspect(), ax.get_adjustable(), ax.get_anchor()]
    found += [title.get_transform().transform((0, 0)).tolist() for title in titles(ax)]
    for axis in (ax.xaxis, ax.yaxis):
        found += [*_ticks(axis), *_settings(axis.label), *_settings(axis.offsetText)]
    for artist in _furniture(ax):
        found += _settings(artist)
    return repr(found)


def _overhang(ax: Axes, artist: Artist) -> tuple[float, ...]:
    """The artist's box, if it reaches outside the axes and so asks the layout for room."""
    clipped = artist.get_clip_on() and (artist.get_clip_box() or artist.get_clip_path())
    box = None if clipped or not artist.get_visible() else artist.get_tightbbox()
    if box is None or Bbox.union([box, ax.bbox]).bounds == ax.bbox.bounds:
        return ()
    return tuple(box.bounds)


def _is_plain(panel: Panel) -> bool:
    """Whether the panel has its one set of axes, and no twin, colour bar or heading."""
    figure = panel.figure
    alone = figure.get_children() == [figure.patch, panel.ax]
    second_axis = not all(isinstance(child, Axes) for child in panel.ax.child_axes)
    return alone and not second_axis and panel.ax.get_visible() and not figure.get_frameon()


class _Frame(NamedTuple):
    position: Bbox
    parts: list[str]  # one for each piece of furniture, then what they share


class Frames:
    """The frames of one panel. The first state to be drawn is its starting state.

    A state with the starting state's frame keeps its layout too, so that the axes stay still while
    a label moves. Any other state is laid out as it would be on its own.
    """

    def __init__(self, panel: Panel) -> None:
        self._panel = panel
        self._home: object = None
        self._known: dict[object, _Frame] = {}

    def draw(self, *, exactly: bool = False) -> list[str]:
        """The state that the panel holds, as SVG fragments."""
        panel, ax = self._panel, self._panel.ax
        if not _is_plain(panel):
            return panel.draw_whole(exactly=exactly)
        plain_log_ticks(ax)
        furniture, artists = _furniture(ax), _back_to_front(ax)
        data = [artist for artist in artists if artist not in furniture]
        frame = self._frame([artist for artist in furniture if artist in artists], data)
        ax.set_position(frame.position)
        ax.apply_aspect()
        *drawn, shared = panel.draw(data, exactly=exactly)
        parts = dict(
            zip([each for each in furniture if each in artists], frame.parts, strict=False)
        )
        parts.update(zip(data, drawn, strict=True))
        return [*(parts[artist] for artist in artists), frame.parts[-1], shared]

    def _frame(self, furniture: list[Artist], data: list[Artist]) -> _Frame:
        panel, ax = self._panel, self._panel.ax
        boxes = filter(None, [ax.get_legend(), *ax.tables])
        key: object = _appearance(ax), *filter(None, (_overhang(ax, box) for box in boxes))
        self._home = self._home or key
        if key != self._home:
            overhangs = [_overhang(ax, artist) for artist in data]
            key = key, *filter(None, overhangs)
            for artist, overhang in zip(data, overhangs, strict=True):
                artist.set_in_layout(artist.get_in_layout() and bool(overhang))
        if key not in self._known:
            panel.figure.draw_without_rendering()
            position = ax.get_position(original=True)
            self._known[key] = _Frame(position, panel.draw(furniture, "frame"))
        return self._known[key]
