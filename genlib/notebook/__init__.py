"""What a page is made of: figures, explorables, questions, tables and listings.

Each is defined once, and displays both in Jupyter and on the static site. Nothing here knows any
machine learning.
"""

from genlib.notebook import colours, looks
from genlib.notebook.controls import (
    Choice,
    DrawAgain,
    Pull,
    Reveal,
    Sketch,
    Slider,
    Stepper,
    Switch,
)
from genlib.notebook.explorables import explorable
from genlib.notebook.figures import figure
from genlib.notebook.handles import handle
from genlib.notebook.listings import source
from genlib.notebook.questions import question, right, wrong
from genlib.notebook.readouts import readout
from genlib.notebook.style import key, label, ramp
from genlib.notebook.tables import table

__all__ = [
    "Choice",
    "DrawAgain",
    "Pull",
    "Reveal",
    "Sketch",
    "Slider",
    "Stepper",
    "Switch",
    "colours",
    "explorable",
    "figure",
    "handle",
    "key",
    "label",
    "looks",
    "question",
    "ramp",
    "readout",
    "right",
    "source",
    "table",
    "wrong",
]
