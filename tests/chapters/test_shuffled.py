"""Every explorable draws the site's pictures, in whatever order its states are asked for."""

import itertools
import json
import random
import re

import pytest

from book._tools.runs import Run
from genlib.notebook import Pull
from genlib.notebook.explorables import Explorable
from genlib.notebook.panels import POINTS_PER_INCH
from tests.chapters.running import BOOK, CHAPTERS

pytestmark = pytest.mark.page_by_page
MOST = 16  # states of each explorable; all of them would double the build


def afresh(made):
    """The same explorable, with no memory of what it has drawn."""
    scene = made._scene
    alts = [panel.alt for panel in scene.panels]
    sizes = [tuple(panel.figure.bbox.size / POINTS_PER_INCH) for panel in scene.panels]
    return Explorable(scene._draw, alts, made.title, sizes, None, made.controls)


def as_built(made, state, number):
    if any(isinstance(control, Pull) for control in made.controls.values()):
        return made.render(state)[
            1
        ]  # the site holds formulas, but this has drawn them all in order
    page = made._repr_mimebundle_()["text/html"]
    data = json.loads(re.search(r"<script[^>]*>(.*?)</script>", page, re.S)[1])
    return [[data["pool"][part] for part in panel] for panel in data["states"][number][1:]]


@pytest.mark.parametrize("name", ["index", *(f"chapters/{name}" for name in CHAPTERS)])
def test_a_picture_depends_on_its_state_alone(name, monkeypatch):
    monkeypatch.delenv("GENLIB_STATIC", raising=False)
    variables = Run(BOOK / f"{name}.ipynb").variables().values()
    explorables = [value for value in variables if isinstance(value, Explorable)]
    assert explorables
    for made in explorables:
        again, sizes = afresh(made), (range(len(c.values)) for c in made.controls.values())
        states = list(enumerate(itertools.product(*sizes)))
        for number, state in random.Random(0).sample(states, min(MOST, len(states))):
            same = again.render(state)[1] == as_built(made, state, number)
            assert same, f"{made.name} differs at {state}"
