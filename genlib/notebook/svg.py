"""Turning matplotlib's artists into small SVG fragments that follow the page's colours."""

import hashlib
import io
import re
from collections.abc import Iterable
from functools import lru_cache, partial
from typing import Any

import matplotlib as mpl
from matplotlib.artist import Artist

from genlib.notebook.colours import ROLES
from genlib.notebook.renderers import ExactRenderer, Renderer

_VARIABLES = {light: role for role, (light, _) in ROLES.items()}
_VARIABLES |= {"#ffffff": "paper", "#000000": "ink"}
_NO_METADATA = dict.fromkeys(["Creator", "Date", "Format", "Type"])
_DEFS = re.compile(r"<defs>(.*?)</defs>", re.S)
_PLACE = r' x="([^"]+)" y="([^"]+)"'
_LIKE_POINTS = re.compile(
    rf'<use (?P<shape>href="[^"]+"){_PLACE}(?P<style> style="[^"]*")/>'
    rf"(?:<use (?P=shape){_PLACE}(?P=style)/>)+"
)
_SHAPE = re.compile(r'<path id="([^"]+)"( d="[^"]*")(?: style="([^"]*)")?/>')
_MARKED = re.compile(r'<use href="#([^"]+)" style="([^"]*)"/></marker>')
_IMAGE = re.compile(r"<image\b[^>]*/>")
_FLIP_LIGHTNESS = (
    '<feColorMatrix values="-1 0 0 0 1 0 -1 0 0 1 0 0 -1 0 1 0 0 0 1 0"/>'
    '<feColorMatrix type="hueRotate" values="180"/>'
)


def _round(digits: int, attribute: re.Match[str]) -> str:
    numbers = re.sub(
        r"-?\d+\.\d+", lambda n: f"{round(float(n[0]), digits) + 0:.15g}", attribute[2]
    )
    return attribute[1] + re.sub(r" ?([MLQCz]) ?", r"\1", " ".join(numbers.split()))


def _variable(colour: re.Match[str]) -> str:
    return f": var(--gl-{_VARIABLES[colour[1]]})" if colour[1] in _VARIABLES else colour[0]


def _one_path(points: re.Match[str]) -> str:
    """Many like points as the markers of one unseen path. An element for each is slow to swap."""
    point = f"<use {points['shape']}{points['style']}/>"
    name = "k" + hashlib.sha256(point.encode()).hexdigest()[:10]
    route = "L".join(f"{x} {y}" for x, y in re.findall(_PLACE, points[0]))
    return (
        f'<marker id="{name}" markerUnits="userSpaceOnUse" overflow="visible">{point}</marker>'
        f'<path d="M{route}" style="fill: none; marker: url(#{name})"/>'
    )


@lru_cache(maxsize=4096)
def _tidy(svg: str, digits: int) -> str:
    svg = re.sub(r'( (?:d|x|y)=")([^"]*)', partial(_round, digits), svg)
    svg = re.sub(r": (#[0-9a-f]{6})", _variable, svg)
    svg = re.sub(r"font-family: [^;\"]*;? ?", "", svg)
    svg = re.sub(r"font-size: ([\d.]+px)", r"font-size: max(\1, var(--gl-least, 0px))", svg)
    svg = re.sub(r' transform="rotate\(-?0 [^"]*"', "", svg)
    svg = re.sub(r">\s+<", "><", svg).replace("xlink:href", "href").strip()
    return _LIKE_POINTS.sub(_one_path, svg)


def _with_own_shapes(drawn: list[str], shared: str) -> tuple[list[str], str]:
    """The fragments with each marker's shape inside it, and whatever they still share.

    What is shared then stays the same as points come and go. Changing it redraws the whole panel.
    """
    shapes = {name: (route, style) for name, route, style in _SHAPE.findall(shared)}

    def inside(use: re.Match[str]) -> str:
        if use[1] not in shapes:
            return use[0]
        route, style = shapes[use[1]]
        return f'<path{route} style="{use[2]}; {style}"/></marker>'

    drawn = [_MARKED.sub(inside, part) for part in drawn]
    used = set(re.findall(r'href="#([^"]+)"', "".join(drawn)))
    return drawn, _SHAPE.sub(lambda shape: shape[0] if shape[1] in used else "", shared)


def _follow_dark_mode(drawn: list[str], salt: str) -> tuple[list[str], str]:
    """The fragments with a filter round each image, and that filter's definition if it is used.

    Pixels cannot use the colour variables, so a dark page flips their lightness and keeps their
    hue. CSS has functions for that, but WebKit ignores them inside an SVG.
    """
    if not any("<image" in part for part in drawn):
        return drawn, ""
    name = "f" + hashlib.sha256(salt.encode()).hexdigest()[:10]
    filtered = rf'<g style="filter: var(--gl-if-dark) url(#{name})">\g<0></g>'
    return (
        [_IMAGE.sub(filtered, part) for part in drawn],
        f'<filter id="{name}" color-interpolation-filters="sRGB">{_FLIP_LIGHTNESS}</filter>',
    )


def fragments(
    artists: Iterable[Artist], width: float, height: float, salt: str, *, exactly: bool = False
) -> list[str]:
    """One fragment for each artist, then one of the markers and clip paths that they share.

    An artist that looks the same in two states gives the same fragment, so that a page need store
    it only once. The salt keeps the ids of different panels apart. Drawn ``exactly``, a curve
    has the same corners wherever it goes, and they are not rounded.
    """
    kind: Any = ExactRenderer if exactly else Renderer
    digits = 6 if exactly else 1
    out = io.StringIO()
    with mpl.rc_context({"svg.hashsalt": salt}):
        renderer = kind(width, height, out, metadata=_NO_METADATA)

        def take() -> str:
            renderer.writer.flush()
            text = out.getvalue()
            out.seek(0)
            out.truncate()
            # matplotlib numbers its groups, which would make equal drawings differ.
            return re.sub(r'<g id="[^"]*"', "<g", text.replace('<g id="halo"', '<g class="halo"'))

        take()  # the header, whose style rule would leak into the page
        drawn = []
        for artist in artists:
            artist.draw(renderer)
            drawn.append(take())
        renderer.finalize()
        shared = "".join(_DEFS.findall("".join(drawn) + take()))
    drawn = [_tidy(_DEFS.sub("", part), digits) for part in drawn]
    drawn, shared = _with_own_shapes(drawn, _tidy(shared, digits))
    drawn, flip = _follow_dark_mode(drawn, salt)
    return [*drawn, f"<defs>{shared}{flip}</defs>"]
