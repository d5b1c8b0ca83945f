"""The stored notebooks, and proof that the checks on them can fail."""

import copy
import os
import re
import shutil
import subprocess
import sys

import nbformat
import pytest
from nbformat import v4

from book._tools.refresh import BOOK, notebooks, shape
from book._tools.runs import code_cells, execute

PACKAGE = BOOK.parent / "genlib"
EXPLORABLE = """# Explorable
from genlib.notebook import Slider, explorable

@explorable("Alt", title="Title", step=Slider("Step", range(3)))
def made(ax, step):
    ax.plot([0, 1], [0, [1, 2.0, 3][step]])
    ax.set(xlabel="input")
    return ["First", "Second", "Third"][step]

made"""
STILL = """from genlib.notebook import figure, label

fig, ax = figure("Alt")
label(ax, 0, 0, "here")
fig"""
EDITS = {  # name: (code, what to replace, with what)
    "nothing": (EXPLORABLE, "", ""),
    "middle state": (EXPLORABLE, "2.0", "2.1"),
    "axis label": (EXPLORABLE, "input", "output"),
    "middle caption": (EXPLORABLE, "Second", "Other"),
    "nothing in a still": (STILL, "", ""),
    "label in a still": (STILL, "here", "there"),
    "printed number": ("print(1)", "1", "2"),
    "new output": ("pass", "pass", "print(1)"),
}


def unexecuted(notebook):
    """The code cells that print or end in a value, and have stored no text."""
    shows = re.compile(r"^(print\(|question\(|table\(|fig$|@explorable)", re.M)
    return [
        cell
        for cell in code_cells(notebook)
        if shows.search(cell.source)
        and not any("text" in out or "text/plain" in out.get("data", {}) for out in cell.outputs)
    ]


def shaped(notebook, path):
    again = copy.deepcopy(notebook)
    shape(again, path)
    return again


def nbval(folder):
    """What nbval says, and its verdict on each cell of each notebook in the folder."""
    shutil.copy(BOOK / "conftest.py", folder)
    command = [
        sys.executable,
        "-m",
        "pytest",
        "--nbval",
        "--nbval-current-env",
        "-rA",
        "--color=no",
    ]
    path = {"PYTHONPATH": os.pathsep.join([str(folder), str(BOOK.parent)])}
    done = subprocess.run(
        command, cwd=folder, env=os.environ | path, capture_output=True, text=True
    )
    found = re.findall(r"^(PASSED|FAILED) (\w+)\.ipynb::Cell (\d+)", done.stdout, re.M)
    return done.stdout, {(name, int(n)): verdict for verdict, name, n in found}


@pytest.mark.parametrize("name", notebooks())
def test_every_cell_was_run_and_is_stored_as_refresh_leaves_it(name):
    path = notebooks()[name]
    notebook = nbformat.read(path, as_version=4)
    assert not unexecuted(notebook), f"Run: python run.py refresh {name}"
    assert shaped(notebook, path) == notebook, f"Run: python run.py refresh {name}"
    for output in (output for cell in code_cells(notebook) for output in cell.outputs):
        assert output.get("name") == "stdout" or "data" in output


def test_a_stripped_notebook_is_noticed():
    notebook = nbformat.read(notebooks()["generalisation"], as_version=4)
    for cell in code_cells(notebook):
        cell.outputs = []
    assert unexecuted(notebook)


def test_a_stored_notebook_looks_unrun_and_keeps_its_text(tmp_path):
    texts = [
        "Explorable: A <b> bet\n  line: x 0.5 ± 0.29",
        "Figure: Alt\n  line: x 0.5 ± 0.29",
        "Predict first: Is it: $x^2$?\n  ○ Yes\n  ○ No",
        "3",
    ]
    cells = [v4.new_code_cell("# Set-up", execution_count=1, metadata={"tags": ["hide-input"]})]
    for text in texts:
        data = {"text/plain": text, "text/html": "<svg/>", "image/png": ""}
        output = v4.new_output("execute_result", data, execution_count=2)
        cells.append(v4.new_code_cell("# Plain", execution_count=2, outputs=[output]))
    stored = shaped(v4.new_notebook(cells=cells), tmp_path)
    nbformat.validate(stored)
    assert shaped(stored, tmp_path) == stored
    assert not re.search(r'"execution_count": \d|<svg|image/png', nbformat.writes(stored))

    first, *rest = stored.cells
    assert "Run this notebook" in first.outputs[0].data["text/html"]
    assert [cell.outputs[0].data["text/plain"] for cell in rest] == texts
    explorable, still, asked, number = (cell.outputs[0].data.get("text/html") for cell in rest)
    assert "A &lt;b&gt; bet" in explorable and "±" not in explorable + still and number is None
    assert "<msup>" in asked and "<li>Yes</li><li>No</li>" in asked

    assert (first.source, rest[0].source) == ("# @title Set-up", "# Plain")
    master = shaped(v4.new_notebook(cells=cells), tmp_path / "masters/one.ipynb")
    assert master.cells[0].source == "# Set-up"


def test_nbval_fails_on_each_edit_although_no_stored_cell_has_a_count(tmp_path):
    path = tmp_path / "chapter.ipynb"
    notebook = v4.new_notebook(cells=[v4.new_code_cell(edit[0]) for edit in EDITS.values()])
    execute(notebook, path)
    shape(notebook, path)
    for cell, (_, old, new) in zip(notebook.cells, EDITS.values(), strict=True):
        assert cell.execution_count is None
        cell.source = cell.source.replace(old, new)
    nbformat.write(notebook, path)
    nbformat.write(v4.new_notebook(cells=[v4.new_code_cell("print(1)")]), tmp_path / "blank.ipynb")

    said, verdicts = nbval(tmp_path)
    passed = [name for n, name in enumerate(EDITS) if verdicts["chapter", n] == "PASSED"]
    assert passed == ["nothing", "nothing in a still"], said
    differing = set(re.findall(r"^Cell (\d+): Cell outputs differ", said, re.M))  # CI repeats each
    assert len(differing) == len(EDITS) - 2, said
    assert verdicts["blank", 0] == "PASSED", said


def test_nbval_fails_on_a_figure_when_the_library_is_three_per_cent_out(tmp_path):
    shutil.copytree(PACKAGE, tmp_path / "genlib")
    notebook = nbformat.read(notebooks()["generalisation"], as_version=4)
    nbformat.write(notebook, tmp_path / "chapter.ipynb")
    with (tmp_path / "genlib/__init__.py").open("a") as library:
        library.write("exact = LinearRegressor.predict\n")
        library.write("LinearRegressor.predict = lambda self, X: 1.03 * exact(self, X)\n")

    said, verdicts = nbval(tmp_path)
    code = [cell.source for cell in code_cells(notebook)]
    figures = [n for n, source in enumerate(code) if source.startswith("# @title Figure")]
    questions = [n for n, source in enumerate(code) if source.startswith("# @title Question")]
    assert {verdicts["chapter", n] for n in figures} == {"FAILED"}, said
    assert {verdicts["chapter", n] for n in questions} == {"PASSED"}
