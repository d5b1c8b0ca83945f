"""A cell computes or draws, never both."""

import ast
import re
import subprocess
import sys

import nbformat
import pytest
from nbformat.v4 import new_code_cell, new_notebook

import genlib
from book._python import cells
from tests.chapters.running import BOOK, CHAPTERS

APART = ["index", *(f"chapters/{name}" for name in CHAPTERS)]
COMPUTING = {"fit", "predict", "predict_proba", "sample", "random", "linalg", "polyfit"}
COMPUTING |= set(genlib.__all__)
LISTING = re.compile(r"\bsource\([\w\s.,]*\)")  # shows a function, and does not run it
NO_DRAWING = "import sys; sys.modules['matplotlib'] = sys.modules['genlib.notebook'] = None\n"


def sorted_cells(notebook):
    """The code that computes, and the code that draws."""
    found = list(cells.sorted_cells(notebook))
    return [[c.source for c in found if c.kind == kind] for kind in ("computing", "drawing")]


def computes(source):
    nodes = list(ast.walk(ast.parse(LISTING.sub("None", source))))
    names = {node.id for node in nodes if isinstance(node, ast.Name)} & set(genlib.__all__)
    return names | {node.attr for node in nodes if isinstance(node, ast.Attribute)} & COMPUTING


def stored(name):
    return nbformat.read(BOOK / f"{name}.ipynb", as_version=4)


@pytest.mark.parametrize("name", APART)
def test_the_computing_cells_run_with_no_drawing(name):
    computing, _ = sorted_cells(stored(name))
    assert any(map(computes, computing))
    script = NO_DRAWING + "\n".join(computing)
    done = subprocess.run([sys.executable, "-"], input=script.encode(), capture_output=True)
    assert done.returncode == 0, done.stderr.decode()


@pytest.mark.parametrize("name", APART)
def test_no_drawing_cell_computes(name):
    _, drawing = sorted_cells(stored(name))
    assert drawing
    assert {cell.splitlines()[0]: computes(cell) for cell in drawing if computes(cell)} == {}


def test_an_experiment_in_a_figure_is_noticed():
    code = ["from genlib.notebook import figure", "y = [1]", "figure('A')[1].plot(m.predict(y))"]
    computing, drawing = sorted_cells(new_notebook(cells=[*map(new_code_cell, code)]))
    assert computing == ["y = [1]"] and [*map(computes, drawing)] == [set(), {"predict"}]
