"""A rounded summary of the data in a plot. nbval ignores pictures, so it compares this instead."""

from collections import defaultdict
from collections.abc import Iterable, Iterator

import numpy as np
from matplotlib.artist import Artist
from matplotlib.axes import Axes
from matplotlib.collections import Collection, PathCollection, QuadMesh
from matplotlib.image import AxesImage
from matplotlib.lines import Line2D
from matplotlib.patches import Patch
from numpy.typing import ArrayLike, NDArray

Points = NDArray[np.float64]
MOST_LISTED = 6  # beyond this many artists of one kind, they are summarised together


def _floats(values: ArrayLike) -> Points:
    return np.asarray(np.ma.filled(np.ma.asarray(values, dtype=float), np.nan))


def _points(artist: Artist) -> Iterator[tuple[str, Points]]:
    """The artist's data, as rows of (x, y). For an image these are (position, value)."""
    if isinstance(artist, Axes):
        for child in artist.get_children():
            yield from _points(child)
    elif isinstance(artist, Line2D):
        yield "line", _floats(artist.get_xydata())
    elif isinstance(artist, AxesImage | QuadMesh):
        values = _floats(np.ma.asarray(artist.get_array())).ravel()
        yield "image", np.column_stack([np.linspace(0, 1, len(values)), values])
    elif isinstance(artist, PathCollection):
        yield "points", _floats(artist.get_offsets())
    elif isinstance(artist, Collection):
        yield "area", np.vstack([np.empty((0, 2)), *(p.vertices for p in artist.get_paths())])
    elif isinstance(artist, Patch):
        yield "shape", artist.get_patch_transform().transform(artist.get_path().vertices)


def steady(values: ArrayLike) -> Points:
    """Numbers made ready to be cut to 3 digits that are the same on every machine."""
    # Rounding noise differs between machines, so cut it off absolutely first.
    # The nudge keeps round values such as 0.3125 away from the boundary between two roundings.
    return np.round(_floats(values), 7) * (1 + 1e-6) + 0.0


def _describe(points: Points) -> str:
    points = points[np.isfinite(points).all(axis=1)]
    if len(points) == 0:
        return "nothing"
    mean, sd = steady([points.mean(0), points.std(0)])
    r = np.asarray(np.corrcoef(points.T))[0, 1] if sd.all() else 0.0
    spreads = f"x {mean[0]:.3g} ± {sd[0]:.3g}, y {mean[1]:.3g} ± {sd[1]:.3g}"
    return f"{spreads}, r {round(r + 1e-6, 2) + 0.0:g}"


def summarise(artists: Iterable[Artist], *, most: int = MOST_LISTED) -> list[str]:
    """Lines that give the mean, spread and correlation of what the artists draw."""
    by_kind: dict[str, list[Points]] = defaultdict(list)
    for artist in artists:
        for kind, points in _points(artist):
            by_kind[kind].append(points)
    lines = []
    for kind, each in by_kind.items():
        if len(each) > most:
            lines.append(f"{len(each)} × {kind}: {_describe(np.vstack(each))}")
        else:
            lines += [f"{kind}: {_describe(points)}" for points in each]
    return lines
