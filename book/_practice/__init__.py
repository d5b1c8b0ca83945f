"""What the files in ``book/problems`` and ``book/exercises`` are written with."""

from book._practice.exercises import Code
from book._practice.parts import Explain, Number, Pick
from book._practice.problems import Picture, Variant, problem, require
from book._practice.writing import one_of, pick, table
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
    "one_of",
    "pick",
    "problem",
    "require",
    "right",
    "table",
    "wrong",
]
