"""Reduce a plot to what a check can compare."""

import sys
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

Points = NDArray[np.float64]


@dataclass(frozen=True)
class _Plotted:
    curves: list[Points]
    named: dict[str, Points]
    title: str
    xlabel: str
    ylabel: str
    xscale: str
    yscale: str


def plotted(plot: Any, *, panel: int = 0) -> _Plotted:
    """What is drawn on some axes, or on one panel of a figure from matplotlib or from the book.

    ``curves`` has an array of (x, y) rows for each line, scatter or set of bars, in an order that
    does not depend on how they were drawn. ``named`` has those that were given a ``label``. The
    rest are text: ``title``, ``xlabel``, ``ylabel``, ``xscale`` and ``yscale``.

    >>> from genlib.notebook import figure
    >>> fig, ax = figure("The error falls.")
    >>> _ = ax.semilogy([1, 2], [10, 1], label="test")
    >>> plotted(fig).named["test"].tolist(), plotted(fig).yscale
    ([[1.0, 10.0], [2.0, 1.0]], 'log')
    """
    panels = [ax for each in figures_of(plot) for ax in each.axes]
    if not panels:
        raise TypeError(f"expected a figure or its axes, but got a {type(plot).__name__}")
    ax = plot if hasattr(plot, "get_xscale") else panels[panel]
    drawn = [(str(label), _in_order(points)) for label, points in _series(ax) if len(points)]
    return _Plotted(
        sorted((points for _, points in drawn), key=_rank),
        {label: points for label, points in drawn if not label.startswith("_")},
        ax.get_title(),
        ax.get_xlabel(),
        ax.get_ylabel(),
        ax.get_xscale(),
        ax.get_yscale(),
    )


def figures_of(thing: Any) -> list[Any]:
    """The matplotlib figures of some axes or of a figure. Anything else has none."""
    if _is(thing, "genlib.notebook.figures", "Figure"):
        return [panel.figure for panel in thing._panels]
    if _is(thing, "matplotlib.axes", "Axes"):
        return [thing.figure]
    return [thing] if _is(thing, "matplotlib.figure", "Figure") else []


def _is(thing: Any, module: str, name: str) -> bool:
    """``isinstance``, without the cost of importing matplotlib."""
    return isinstance(thing, getattr(sys.modules.get(module), name, ()))


def _series(ax: Any) -> Iterator[tuple[str, Any]]:
    """Each label and its points, without guide lines such as ``axhline`` or the caps of bars."""
    lines = {line: line.get_label() for line in ax.lines if line.get_transform() == ax.transData}
    for group in ax.containers:
        if _is(group, "matplotlib.container", "BarContainer"):
            yield group.get_label(), [_tip(bar, group.orientation) for bar in group]
        elif _is(group, "matplotlib.container", "ErrorbarContainer"):
            line, caps, _ = group.lines
            lines = {k: group.get_label() if k is line else v for k, v in lines.items()}
            lines = {k: v for k, v in lines.items() if k not in caps}
    yield from ((label, line.get_xydata()) for line, label in lines.items())
    for dots in ax.collections:
        if _is(dots, "matplotlib.collections", "PathCollection"):
            yield dots.get_label(), dots.get_offsets()


def _tip(bar: Any, orientation: str) -> tuple[float, float]:
    x, y = bar.get_center()
    return (bar.get_width(), y) if orientation == "horizontal" else (x, bar.get_height())


def _in_order(points: Any) -> Points:
    return np.array(sorted(np.asarray(points, dtype=float), key=_rank))


def _rank(points: Points) -> list[float]:
    """Rounded, so that the last digits do not decide an order."""
    return [float(f"{number:.6g}") for number in points.ravel()]
