"""One state of an explorable, in the form in which the site stores it."""

from collections.abc import Mapping
from typing import Any, NamedTuple

from genlib.notebook import handles, pulls, readouts
from genlib.notebook.controls import Pull
from genlib.notebook.markup import to_html
from genlib.notebook.pulls import Formula, NotLinear
from genlib.notebook.scenes import Scene

Text = str | Formula
PIXEL_DIGITS, READOUT_DIGITS = 2, 6


class Drawing(NamedTuple):
    """A caption as HTML, the handles as JSON, and the SVG fragments of each panel."""

    caption: Text
    handles: Text
    pictures: list[list[Text]]


def still(scene: Scene, caption: str) -> Drawing:
    """The state that the scene last ran."""
    pictures: list[list[Text]] = [[*filter(None, parts)] for parts in scene.pictures()]
    return Drawing(to_html(caption), handles.describe(scene.panels, 1), pictures)


def pullable(scene: Scene, values: Mapping[str, Any], name: str, pull: Pull) -> Drawing:
    """A state, with a formula for each part that changes when a point is pulled."""
    targets = pulls.trials(pull)
    captions, grips, pictures = [], [], []
    for trial in targets:
        with readouts.unworked():
            captions.append(to_html(scene.run({**values, name: trial.copy()})))
        pictures.append(scene.pictures(exactly=True))
        grips.append(handles.describe(scene.panels, 6))
    if len({readouts.UNWORKED.sub("", caption) for caption in captions}) > 1:
        raise ValueError(
            f"The caption changes when {name!r} is pulled. Keep its words the same, "
            "and write each number that changes with readout()."
        )
    part = "the caption's readouts"
    try:
        caption = pulls.formula(captions, targets, READOUT_DIGITS)
        drawn = []
        for panel, tried in zip(scene.panels, zip(*pictures, strict=True), strict=True):
            part = f"the panel {panel.alt!r}"
            if len(set(map(len, tried))) > 1 or readouts.UNWORKED.search("".join(tried[0])):
                raise NotLinear
            parts = (pulls.formula(t, targets, PIXEL_DIGITS) for t in zip(*tried, strict=True))
            drawn.append([*filter(None, parts)])
        part = "the handles"
        return Drawing(caption, pulls.formula(grips, targets, PIXEL_DIGITS), drawn)
    except NotLinear:
        raise ValueError(
            f"The site cannot follow a pull of {name!r} in {part}, where something is not linear "
            "in the pulled values. Least squares, ridge and kNN regression are. A tree, a "
            "classifier, a plotted square, a log axis and a number written on the plot are not."
        ) from None
