"""A notebook is run once, and again whenever its result could differ."""

import os

import nbformat
import pytest
from nbformat.v4 import new_code_cell, new_markdown_cell, new_notebook

from book._tools import inputs, runs
from book._tools.runs import Run, RunFailed

CODE = """
from functools import cache
scale, unfinished = 3, (n for n in range(2))

@cache
def scaled(x):
    return scale * x

print(scaled(2), "named.md")
"""


@pytest.fixture
def root(tmp_path, monkeypatch):
    monkeypatch.setattr(runs, "ROOT", tmp_path)
    monkeypatch.setattr(runs, "RUNS", tmp_path / "_build/runs")
    monkeypatch.setattr(runs.genlib, "__file__", str(tmp_path / ".library/__init__.py"))
    for name in (".library/data.npz", "data.csv", "named.md", "other.md", "book/_static/site.css"):
        (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / name).touch()
    return tmp_path


def run_of(root, code=CODE, text="# Title"):
    cells = [new_markdown_cell(text), new_code_cell(code)]
    nbformat.write(new_notebook(cells=cells), root / "chapter.ipynb")
    return Run(root / "chapter.ipynb")


def test_a_run_is_kept_until_something_that_it_could_depend_on_changes(root, monkeypatch, capfd):
    run_of(root).execute()
    assert capfd.readouterr().err == ""  # such as a warning that the kernel is not encrypted

    for name in ("other.md", "book/_static/site.css"):
        (root / name).write_text("changed")
    reworded = run_of(root, text="# Another")
    assert reworded.is_kept
    text, code = reworded.executed().cells
    assert (text.source, code.outputs[0].text) == ("# Another", "6 named.md\n")
    assert reworded.variables()["scaled"](5) == 15

    assert not run_of(root, CODE.replace("3", "4")).is_kept
    for name in (".library/data.npz", "data.csv", "named.md"):
        (root / name).write_text("changed")
        assert not run_of(root).is_kept, name
        (root / name).write_text("")
    with monkeypatch.context() as patch:
        patch.setenv("OPENBLAS_NUM_THREADS", "7")
        assert not run_of(root).is_kept
    with monkeypatch.context() as patch:
        patch.setattr(inputs, "software", lambda: "another numpy")
        assert not run_of(root).is_kept
    monkeypatch.setenv("BOOK_BROWSER", "another")
    assert run_of(root).is_kept and "BOOK_BROWSER" not in inputs.kernel_environ()


@pytest.mark.parametrize("turn", ["first", "second"])
def test_a_setting_that_one_test_leaves_behind_does_not_reach_the_next(turn):
    assert "GENLIB_LEFT_BEHIND" not in os.environ
    os.environ["GENLIB_LEFT_BEHIND"] = turn


@pytest.mark.parametrize(
    "code", ["1 / 0", "type('Shown', (), {'_repr_html_': lambda self: 1 / 0})()"]
)
def test_a_failure_is_named_and_never_kept(root, code):
    with pytest.raises(RunFailed, match=r"(?s)chapter\.ipynb failed.*ZeroDivisionError"):
        run_of(root, code).execute()
    assert not run_of(root, code).is_kept
