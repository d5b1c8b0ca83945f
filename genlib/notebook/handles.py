"""The places on a plot where a reader of the site can take hold of a control."""

import json
from collections.abc import Iterator, Mapping, Sequence
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from numpy.typing import ArrayLike

from genlib.notebook.axes import Handle, PanelAxes
from genlib.notebook.controls import Control, Pull, Sketch
from genlib.notebook.panels import Panel


def handle(
    ax: Axes,
    control: str,
    *,
    x: ArrayLike | None = None,
    y: ArrayLike | None = None,
    at: float = 0.85,
) -> None:
    """Say where this state shows a control, so that a reader can drag it there.

    Give ``x`` for an upright line, ``y`` for a level one, or both for a point. A line's knob sits
    ``at`` that share of the way along it. For a ``Pull``, give the coordinates of all its points.
    For a ``Sketch``, give none: it is drawn on these axes. The line or the point is yours to draw.

    >>> from genlib.notebook import Slider, explorable
    >>> @explorable("A line that moves.", title="Cut", t=Slider("Threshold", [1, 2, 3]))
    ... def cut(ax, t):
    ...     ax.axvline(t)
    ...     ax.set_xlim(0, 4)
    ...     handle(ax, "t", x=t)
    ...     return f"The cut is at {t}."
    """
    if not isinstance(ax, PanelAxes):
        raise TypeError("A handle goes on a panel's own axes, and not on an inset or a twin.")
    ax.handles.append(Handle(control, x, y, at))


def check(held: Handle, controls: Mapping[str, Control]) -> None:
    """Refuse a handle that does not suit its control."""
    if held.control not in controls:
        raise ValueError(
            f"There is a handle for {held.control!r}, but the controls are {', '.join(controls)}."
        )
    sizes = [np.size(each) for each in (held.x, held.y) if each is not None]
    match controls[held.control]:
        case Pull(values=[targets]):
            suits, needs = sizes == [len(targets)] * 2, f"x and y for all {len(targets)} points"
        case Sketch():
            suits, needs = not sizes, "neither x nor y"
        case _:
            suits, needs = set(sizes) == {1}, "one x, one y, or one of each"
    if not suits:
        raise ValueError(f"The handle for {held.control!r} takes {needs}.")


def _pixels(panel: Panel, held: Handle) -> Iterator[list[float]]:
    """Where a handle's knobs are, measured from the panel's top left corner."""
    ax = panel.ax
    across = [held.at] if held.x is None else ax.xaxis.convert_units(np.atleast_1d(held.x))
    up = [held.at] if held.y is None else ax.yaxis.convert_units(np.atleast_1d(held.y))
    transform = ax.transData
    if held.x is None:
        transform = ax.transAxes if held.y is None else ax.get_yaxis_transform()
    elif held.y is None:
        transform = ax.get_xaxis_transform()
    for x, y in np.nan_to_num(transform.transform(np.column_stack([across, up]))):
        yield [x, panel.height - y]


def describe(panels: Sequence[Panel], digits: int) -> str:
    """The handles of the state that the panels hold, as JSON for the site's script."""
    found: list[dict[str, Any]] = []
    for number, panel in enumerate(panels):
        left, bottom, right, top = panel.ax.bbox.extents
        for held in panel.ax.handles:
            found.append(
                {
                    "control": held.control,
                    "panel": number,
                    "moves": "x" * (held.x is not None) + "y" * (held.y is not None),
                    "box": np.round(
                        [left, panel.height - top, right, panel.height - bottom], 2
                    ).tolist(),
                    "knobs": np.round([*_pixels(panel, held)], digits).tolist(),
                }
            )
    return json.dumps(found, separators=(",", ":"))
