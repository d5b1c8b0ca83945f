"""What the files in ``book/problems`` and ``book/exercises`` are written with."""

from book._practice.exercises import Code
from book._practice.parts import Explain, Number, Pick
from book._practice.problems import Picture, Variant, problem, require, table
from genlib.coursework import Check, Mistake
from genlib.notebook import right, wrong

__all__ = [
    "Check",
    "Code",
    "Explain",
    "Mistake",
    "Number",
    "Pick",
    "Picture",
    "Variant",
    "problem",
    "require",
    "right",
    "table",
    "wrong",
]
