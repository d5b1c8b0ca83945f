"""The core can be read: it is short, and ordinary input runs the function that opens each file."""

import ast
import io
import re
import sys
import tokenize
from pathlib import Path

import numpy as np
import pytest

import genlib as gl

CORE = Path(gl.__file__).parent
PAGE = CORE.parent / "book/reference/genlib.md"
X, LABELS = gl.Moons().sample(200, rng=0)
x, Y = gl.Sine().sample(25, rng=0)


def lines_of_code(text):
    """All but blanks, comments and docstrings."""
    skipped = tokenize.COMMENT, tokenize.NL, tokenize.NEWLINE, tokenize.INDENT, tokenize.DEDENT
    tokens = tokenize.generate_tokens(io.StringIO(text).readline)
    spans = [range(t.start[0], t.end[0] + 1) for t in tokens if t.string and t.type not in skipped]
    docstrings = [
        range(node.lineno, node.end_lineno + 1)
        for node in ast.walk(ast.parse(text))
        if isinstance(node, ast.Expr) and isinstance(getattr(node.value, "value", None), str)
    ]
    return len(set().union(*spans) - set().union(*docstrings))


def lines_outside(*folders):
    others = {"notebook", "coursework", "_delivery", *folders}
    paths = [p for p in CORE.rglob("*.py") if p.relative_to(CORE).parts[0] not in others]
    return sum(lines_of_code(path.read_text("utf-8")) for path in paths)


def test_lines_are_counted_by_hand():
    assert (
        lines_of_code('"""Doc."""\n\n# note\ndef f():\n    """A\n    b."""\n    return (\n1)\n')
        == 3
    )


def test_the_core_stays_short():
    assert lines_outside("_checks", "_numerics", "datasets") <= 1400
    assert lines_outside() < 2900


def functions_run(work):
    names = set()
    sys.setprofile(lambda frame, event, _: names.add(frame.f_code.co_name))
    try:
        work()
    finally:
        sys.setprofile(None)
    return names


def opening_function(path):
    body = ast.parse((CORE / path).read_text("utf-8")).body
    return next(node.name for node in body if isinstance(node, ast.FunctionDef))


ORDINARY = [
    ("models/linear.py", lambda: gl.LinearRegressor(gl.Polynomial(3)).fit(x, Y)),
    ("models/linear.py", lambda: gl.LinearRegressor(gl.Polynomial(9)).fit(x, Y)),
    ("models/linear.py", lambda: gl.ridge_path(X, LABELS, [0, 1]).loo_mse),
    ("models/linear.py", lambda: gl.LinearRegressor(gl.GaussianBasis(40, 0.1), lam=0.1).fit(x, Y)),
    ("models/logistic.py", lambda: gl.LogisticClassifier().fit(X, LABELS)),
    ("models/logistic.py", lambda: gl.LogisticClassifier(gl.Standardise(), lam=1).fit(X, LABELS)),
    ("models/trees.py", lambda: gl.TreeClassifier().fit(X, LABELS)),
    ("models/neighbours.py", lambda: gl.KNNClassifier(5).fit(X, LABELS).predict(X)),
    ("distances.py", lambda: gl.KNNRegressor(5).fit(X, LABELS).predict(X)),
    ("splits.py", lambda: gl.kfold(200, rng=0)),
    ("metrics/curves.py", lambda: gl.roc_curve(LABELS, X[:, 0])),
]


@pytest.mark.parametrize(("path", "work"), ORDINARY)
def test_ordinary_input_runs_the_opening_function_and_needs_no_rescue(path, work):
    names = functions_run(work)
    assert opening_function(path) in names
    assert not [name for name in names if name.startswith("careful_")]


def test_hard_input_is_rescued():
    assert "careful_ridge" in functions_run(lambda: gl.LinearRegressor().fit(X + 1e12, LABELS))
    twice = np.tile(X, 2)
    assert "careful_newton" in functions_run(lambda: gl.LogisticClassifier().fit(twice, LABELS))
    assert "careful_nearest" in functions_run(lambda: gl.nearest_neighbours(X * 1e200, X, 1))


def test_the_reading_order_names_functions_that_exist():
    row = r"^\| \d+ \| \{source\}`([\w/.]+)` \| (.*?) \|"
    rows = re.findall(row, PAGE.read_text("utf-8"), re.MULTILINE)
    assert len(rows) >= 6
    for path, names in rows:
        for name in re.findall(r"`(\w+)`", names):
            assert f"def {name}(" in (CORE / path).read_text("utf-8")
