"""Set, self-check and mark coursework.

The names here are the ones that notebooks import. Everything else is reached through the
``genlib`` command, and the modules of this package are private.
"""

from genlib.coursework.checks.plots import plotted
from genlib.coursework.exercises import exercise_checks
from genlib.coursework.setting.scheme import Check, CodeQuestion, Mistake, WrittenQuestion
from genlib.coursework.student import attempted, self_check, student_rng

__all__ = [
    "Check",
    "CodeQuestion",
    "Mistake",
    "WrittenQuestion",
    "attempted",
    "exercise_checks",
    "plotted",
    "self_check",
    "student_rng",
]
