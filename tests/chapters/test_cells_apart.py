"""A cell computes or draws, never both."""

import ast
import re
import subprocess
import sys

import nbformat
import pytest

import genlib
from tests.chapters.running import BOOK, CHAPTERS

APART = ["index", *(f"chapters/{name}" for name in CHAPTERS)]
COMPUTING = {"fit", "predict", "predict_proba", "sample", "random", "linalg", "polyfit"}
COMPUTING |= set(genlib.__all__)
LISTING = re.compile(r"\bsource\([\w\s.,]*\)")  # shows a function, and does not run it
NO_DRAWING = "import sys; sys.modules['matplotlib'] = sys.modules['genlib.notebook'] = None\n"


def defined(tree):
    """The names that a cell leaves behind, but for those of its loops."""
    for node in tree.body:
        if isinstance(node, ast.FunctionDef | ast.ClassDef):
            yield node.name
        elif isinstance(node, ast.Import | ast.ImportFrom):
            yield from (alias.asname or alias.name for alias in node.names)
        elif isinstance(node, ast.Assign):
            for target in node.targets:
                yield from (name.id for name in ast.walk(target) if isinstance(name, ast.Name))


def sorted_cells(sources):
    """The computing cells, and the drawing cells."""
    computing, drawing, for_drawing = [], [], set()
    for source in sources:
        tree = ast.parse(source)
        called = {n.func.id for n in ast.walk(tree) if isinstance(getattr(n, "func", 0), ast.Name)}
        if "genlib.notebook" in source or "matplotlib" in source or called & for_drawing:
            drawing.append(source)
            for_drawing.update(defined(tree))
        else:
            computing.append(source)
    return computing, drawing


def computes(source):
    nodes = list(ast.walk(ast.parse(LISTING.sub("None", source))))
    names = {node.id for node in nodes if isinstance(node, ast.Name)} & set(genlib.__all__)
    return names | {node.attr for node in nodes if isinstance(node, ast.Attribute)} & COMPUTING


def code_of(name):
    notebook = nbformat.read(BOOK / f"{name}.ipynb", as_version=4)
    return [cell.source for cell in notebook.cells if cell.cell_type == "code"]


@pytest.mark.parametrize("name", APART)
def test_the_computing_cells_run_with_no_drawing(name):
    computing, _ = sorted_cells(code_of(name))
    assert any(map(computes, computing))
    script = NO_DRAWING + "\n".join(computing)
    done = subprocess.run([sys.executable, "-"], input=script.encode(), capture_output=True)
    assert done.returncode == 0, done.stderr.decode()


@pytest.mark.parametrize("name", APART)
def test_no_drawing_cell_computes(name):
    _, drawing = sorted_cells(code_of(name))
    assert drawing
    assert {cell.splitlines()[0]: computes(cell) for cell in drawing if computes(cell)} == {}


def test_an_experiment_in_a_figure_is_noticed():
    cells = ["from genlib.notebook import figure", "y = [1]", "figure('A')[1].plot(m.predict(y))"]
    computing, drawing = sorted_cells(cells)
    assert computing == ["y = [1]"] and [*map(computes, drawing)] == [set(), {"predict"}]
