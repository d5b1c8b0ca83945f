"""matplotlib's SVG renderer, changed where its output would not suit a figure that moves."""

from typing import Any

import numpy as np
from matplotlib.backend_bases import RendererBase
from matplotlib.backends.backend_svg import RendererSVG
from matplotlib.colors import to_hex
from matplotlib.path import Path
from matplotlib.text import Text
from matplotlib.transforms import IdentityTransform

CROWD = 50  # markers; a browser paints each on its own, which is too slow for a drag
EDGES = {"left": 0.0, "right": 1.0, "center": 0.5}  # how far along a line of text each lies


def _is_solid(gc: Any, face: Any) -> bool:
    """Whether markers are opaque and of one colour, so that their overlaps cannot be seen."""
    edge = gc.get_rgb()
    return (
        face is not None and edge[3] == 1 and tuple(face) in (edge, edge[:3]) and not gc.get_hatch()
    )


def _is_polygon(shape: Any) -> bool:
    codes = [] if shape.codes is None else shape.codes[1:].tolist()
    return len(codes) > 2 and codes == [Path.LINETO] * (len(codes) - 1) + [Path.CLOSEPOLY]


class _Aligned(RendererSVG):
    """Anchors the lines of a label at the edge that they share.

    matplotlib anchors only a label of one line. It places the rest by their widths in its own
    font, and in the page's font they would be ragged.
    """

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        RendererSVG.__init__(self, *args, **kwargs)
        self._lines: list[tuple[Any, float, float, str, Any]] = []

    def draw_text(
        self,
        gc: Any,
        x: float,
        y: float,
        s: str,
        prop: Any,
        angle: float,
        ismath: Any = False,
        mtext: Any = None,
    ) -> None:
        if mtext or angle or ismath:
            RendererSVG.draw_text(self, gc, x, y, s, prop, angle, ismath, mtext)
        elif s:
            self._lines.append((gc, x, y, s, prop))

    def close_group(self, s: str) -> None:
        lines, self._lines = self._lines, []
        if lines:
            lefts = np.array([x for _, x, *_ in lines])
            measure: Any = self.get_text_width_height_descent
            widths = np.array([measure(text, prop, False)[0] for *_, text, prop in lines])
            edge = min(EDGES, key=lambda edge: np.ptp(lefts + EDGES[edge] * widths).round(3))
            for (gc, _, y, text, prop), x in zip(lines, lefts + EDGES[edge] * widths, strict=True):
                anchor = Text(x, self.height - y, ha=edge, transform=IdentityTransform())
                RendererSVG.draw_text(self, gc, x, y, text, prop, 0, mtext=anchor)
        RendererSVG.close_group(self, s)


class _Steady(_Aligned):
    """Names a clip by its rounded box, since the layout's last digits differ from run to run."""

    def _make_id(self, type: str, content: Any) -> Any:
        if type == "p" and len(content) == 4:
            content = [round(float(side), 4) + 0 for side in content]
        return RendererSVG._make_id(self, type, content)


class Renderer(_Steady):
    """Draws a lone marker, or a crowd of solid ones, as one path."""

    def draw_markers(
        self, gc: Any, shape: Any, sized: Any, places: Any, trans: Any, rgbFace: Any = None
    ) -> None:
        crowd = len(places.vertices) >= CROWD and _is_solid(gc, rgbFace)
        if len(places.vertices) == 1:  # as matplotlib makes of a filled area, which could not glide
            RendererBase.draw_markers(self, gc, shape, sized, places, trans, rgbFace)
        elif crowd and shape is Path.unit_circle():  # a very short stroke with round ends is a dot
            width = 2 * sized.get_matrix()[0, 0] + gc.get_linewidth()
            style = f"stroke: {to_hex(rgbFace)}; stroke-width: {width:g}; stroke-linecap: round"
            self._stamp(gc, trans.transform(places.vertices), (0, 0), "h.01", style)
        elif crowd and _is_polygon(shape):
            corners = sized.transform(shape.vertices[:-1])
            sides = " ".join(f"{dx:f} {-dy:f}" for dx, dy in np.diff(corners, axis=0))
            style = RendererSVG._get_style(self, gc, rgbFace)
            self._stamp(gc, trans.transform(places.vertices), corners[0], f"l{sides}z", style)
        else:
            RendererSVG.draw_markers(self, gc, shape, sized, places, trans, rgbFace)

    def _stamp(self, gc: Any, centres: Any, first: Any, outline: str, style: str) -> None:
        starts = centres[np.isfinite(centres).all(axis=1)] + first
        route = "".join(f"M{x:f} {self.height - y:f}{outline}" for x, y in starts)
        self.writer.element("path", d=route, **RendererSVG._get_clip_attrs(self, gc), style=style)


class ExactRenderer(_Steady):
    """Keeps every corner and every marker, even those that are in line or off the picture."""

    draw_markers = RendererBase.draw_markers

    def _convert_path(self, path: Any, transform: Any = None, *_: Any, **__: Any) -> Any:
        return RendererSVG._convert_path(self, path, transform, clip=False, simplify=False)
