"""How each role is drawn, the same on every page.

Each is a plain dictionary of matplotlib's options. Unpack it, and change any part with ``|``.

>>> from genlib.notebook import figure
>>> fig, ax = figure("Two test points, and a cursor on the second.")
>>> _ = ax.plot([1, 2], [3, 4], **TEST_POINTS | {"ms": 8})
>>> _ = ax.axvline(2, **CURSOR)
"""

from typing import Any

from genlib.notebook.colours import FIT, MUTED, NEGATIVE, POSITIVE, TEST, TRAIN, TRUTH, VALIDATION

_Look = dict[str, Any]

TRAIN_POINTS: _Look = {"color": TRAIN, "marker": "o", "ms": 4.5, "ls": "none"}
VALIDATION_POINTS: _Look = {"color": VALIDATION, "marker": "D", "ms": 4.5, "ls": "none"}
TEST_POINTS: _Look = {"color": TEST, "marker": "s", "mfc": "none", "ms": 4.5, "ls": "none"}
POSITIVE_POINTS: _Look = {"color": POSITIVE, "marker": "^", "ms": 4.5, "ls": "none"}
NEGATIVE_POINTS: _Look = {"color": NEGATIVE, "marker": "o", "ms": 4.5, "ls": "none"}

TRAIN_CURVE: _Look = TRAIN_POINTS | {"ls": "-"}
VALIDATION_CURVE: _Look = VALIDATION_POINTS | {"ls": "-"}
TEST_CURVE: _Look = TEST_POINTS | {"ls": "--"}
TRUTH_CURVE: _Look = {"color": TRUTH, "ls": "--", "lw": 1.2}

CURSOR: _Look = {"color": FIT, "lw": 9, "alpha": 0.18}  # where a control stands on a curve
GUIDE: _Look = {"color": MUTED, "ls": ":", "lw": 1}  # a level to compare with, such as chance
