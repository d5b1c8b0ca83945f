"""Equal answers get equal marks, and a check leaves no trace."""

import enum
import random
from decimal import Decimal
from fractions import Fraction

import numpy as np
import pandas as pd
import pytest
from matplotlib.figure import Figure

from genlib import binary_counts
from genlib.coursework import plotted, self_check
from genlib.coursework.checks.evaluating import evaluate
from genlib.coursework.checks.reducing import plain
from genlib.coursework.checks.values import close, difference
from genlib.notebook import figure, table

SERIES = pd.Series({"a": 1.0, "b": 2.0})
FRAME = pd.DataFrame({"x": [1, 2], "y": [3, 4]}, index=["a", "b"])
UNSORTED = pd.DataFrame({"x": [2, 1], "y": [3, 4]})

EQUAL = [
    (binary_counts([1, 0, 1, 1], [1, 0, 1, 0]).accuracy, 0.75),
    (Fraction(3, 4), 0.75),
    (Decimal("0.75"), Fraction(3, 4)),
    (np.longdouble(0.75), 0.75),
    (0.75 + 0j, 0.75),
    (enum.IntEnum("Degree", "line square").square, 2),
    (np.array([Fraction(1, 2)]), [0.5]),
    ((n * n for n in range(3)), [0, 1, 4]),
    ({"a": 1, "b": 2}.values(), [1, 2]),
    ({1.0: "x", 2.0: "y"}, {2: "y", 1: "x"}),
    ({2, 10}, [2, 10]),
    ([10, 2, 3], {2, 3, 10}),
    (SERIES[::-1], SERIES),
    (SERIES[::-1], {"a": 1, "b": 2}),
    ({"b": 2, "a": 1}, SERIES),
    (np.array([1, 2]), SERIES),
    (pd.Series([1, 2]), np.array([1, 2])),
    (pd.Series([1, 2], index=[7, 3]), [1, 2]),
    (pd.Series([1, 2]), pd.Series([1, 2], index=[7, 3])),
    (pd.Series([1, None], dtype="Int64"), [1, np.nan]),
    (FRAME.loc[["b", "a"], ["y", "x"]], FRAME),
    (FRAME.to_dict(), FRAME),
    (UNSORTED.to_dict("list"), UNSORTED),
    (UNSORTED.sort_values("x"), UNSORTED),
    (UNSORTED.sort_values("x"), UNSORTED.sort_values("x").reset_index(drop=True)),
    (FRAME.stack()[::-1], FRAME.stack()),
    (table(["", "y", "x"], [("b", 4, 2), ("a", 3, 1)]), FRAME),
]
UNEQUAL = [
    (Fraction(10**9 + 1), 10**9),
    (0.75 + 1j, 0.75),
    ({1, 2}, [2, 1]),
    (SERIES.set_axis(["b", "a"]), SERIES),
    (SERIES.set_axis(["c", "d"]), SERIES),
    (SERIES.reset_index(drop=True), SERIES),
    (SERIES.set_axis(["b", "a"]), {"a": 1, "b": 2}),
    ([1, 2], {"a": 1, "b": 2}),
    (SERIES[:1], SERIES),
    (pd.Series([1, 2], index=[1, 0]), pd.Series([1, 2], index=[0, 1])),
    (FRAME.set_axis(["y", "x"], axis=1), FRAME),
    (FRAME.T, FRAME),
    (FRAME["x"], FRAME),
    (FRAME[:0], FRAME),
]


@pytest.mark.parametrize(("got", "expected"), EQUAL)
def test_equal_answers_agree(got, expected):
    assert close(plain(got), plain(expected), 1e-6)


@pytest.mark.parametrize(("got", "expected"), UNEQUAL)
def test_unequal_answers_do_not(got, expected):
    assert not close(plain(got), plain(expected), 1e-6)


def test_a_difference_between_tables_shows_the_labels():
    got, expected = ({"value": plain(s)} for s in (SERIES.set_axis(["b", "a"]), SERIES))
    assert difference(got, expected, 1e-6) == "gave {b: 1, a: 2}, but should give {a: 1, b: 2}"


@pytest.mark.parametrize(("answer", "stored"), [(SERIES, "[1.0, 2.0]"), ({2, 10}, "[10, 2]")])
def test_values_that_released_notebooks_hold_as_lists_still_pass(answer, stored, capsys):
    check = f'{{"code": "a", "needs": ["a"], "tolerance": 1e-6, "hint": "", "value": {stored}}}'
    question = f'{{"hidden": false, "checks": [{check}], "mistakes": {{}}}}'
    self_check(f'{{"format": 1, "questions": {{"q1": {question}}}}}', {"a": answer})("q1")
    assert "passes" in capsys.readouterr().out


@pytest.mark.parametrize(
    ("setup", "code"),
    [
        ("data = [3, 1, 2]", "first = data[0]; data.sort(); first"),
        ("data = np.ones(2)\ndef f():\n    data[:] += 1\n    return data", "f()"),
        ("n = 0\ndef f():\n    global n\n    n += 1\n    return n", "f()"),
        ("def f(seen=[]):\n    seen.append(1)\n    return seen", "f()"),
        ("def make(s):\n    return lambda: s.append(1) or s\nf = make([])", "f()"),
        (
            "class A:\n    s = []\n    def f(self):\n        A.s += [1]\n        return A.s",
            "A().f()",
        ),
        ("log = []\nsteps = {'a': lambda: log.append(1) or log}", "steps['a']()"),
        ("frame = pd.DataFrame({'a': [1], 'b': [2]})", "frame.pop('a')"),
        ("m = genlib.KNNRegressor(1).fit([0], [5])", "y = m.predict([0]); m.fit([0], [9]); y"),
        ("own = np.random.default_rng(0)", "own.random()"),
        ("import random", "[random.random(), np.random.rand()]"),
        ("from numpy.random import rand", "np.random.seed(1); rand()"),
        ("squares = (n * n for n in range(3))", "squares"),
        ("import threading\nlock, data = threading.Lock(), [1]", "lock; data.pop()"),
    ],
)
def test_a_check_changes_nothing_for_the_next(setup, code):
    namespace = {"__name__": "notebook"}
    exec(f"import genlib, numpy as np, pandas as pd\n{setup}", namespace)
    before = random.getstate()
    first = evaluate(code, [], 0, namespace)
    assert first["value"]
    assert evaluate(code, [], 0, namespace) == first
    assert random.getstate() == before


def test_a_plot_is_the_same_however_it_was_drawn():
    lines = Figure().subplots()
    lines.plot([1, 2], [5, 6], label="test")
    lines.errorbar([1, 2], [3, 4], yerr=1, capsize=2, label="train")
    lines.axhline(0)
    fig, other = figure("Both errors rise.")
    other.bar([1, 2], [3, 4], label="train")
    other.scatter([2, 1], [6, 5], label="test")
    train, test = [[1, 3], [2, 4]], [[1, 5], [2, 6]]
    for plot in (lines, lines.figure, fig):
        assert close(plain(plotted(plot).curves), [train, test], 1e-9)
        assert close(plain(plotted(plot).named), {"train": train, "test": test}, 1e-9)
    with pytest.raises(TypeError, match="a figure or its axes, but got a list"):
        plotted([])
