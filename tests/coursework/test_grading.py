"""Every lost mark has a cause. In the guide's example, q1 is worth 3 and q2 is worth 2."""

import json

import pytest

from genlib.coursework.answers import written
from genlib.coursework.grading.submission import grade
from genlib.coursework.running import kernel, machine
from genlib.coursework.running.kernel import Limits
from genlib.coursework.setting.master import read_master
from genlib.coursework.setting.reference import requests_for
from genlib.coursework.systems.submissions import Submission
from tests.coursework.support import (
    RIGHT_Q1,
    RIGHT_Q2,
    answered,
    cells_of,
    edited,
    example_cells,
    genlib,
    not_on_windows,
    write,
)
from tests.coursework.test_student import said

pytestmark = not_on_windows

MSE = "    return np.mean((y_true - y_pred) ** 2)"
USES_Q1 = "guesses = line(x_test)\nnew_error = typical_error(y_test, guesses)"
LIMITS = Limits()


def as_file(cells):
    return json.dumps({"cells": [{"cell_type": k, "source": s} for k, s in cells]}).encode()


def graded(path, cells, limits=LIMITS, files=None):
    master, files = read_master(path), files or {"cw.ipynb": as_file(cells)}
    submission = Submission("s1", files=files, paths={name: name for name in files})
    return grade(master, submission, requests_for(master, b"secret", "s1"), limits, "key")


def marks(result):
    return [score.mark for score in result.coded.values()]


def causes(result):
    return [" ".join(score.causes) for score in result.coded.values()]


def test_a_right_notebook_has_no_cause_and_its_hidden_checks_are_described(master, blank):
    result = graded(master, answered(blank, "s1"))
    assert (marks(result), causes(result), result.flags) == ([3, 2], ["", ""], [])
    assert [check.about for score in result.coded.values() for check in score.checks] == [
        "",
        "your `typical_error`, on inputs drawn at random",
        "",
        "your `new_error`",
    ]


def test_an_answer_spoilt_after_its_check_keeps_its_marks_and_is_flagged(master, blank):
    q1 = RIGHT_Q1.replace("0.5", "power")
    cells = answered(blank, "s1", q1=f"{q1}\npower = 0.5")
    result = graded(master, [*cells, ["code", "for power, new_error in [(2, 4)]:\n    pass"]])
    assert marks(result) == [3, 2]
    assert "changes `power`" in causes(result)[0]
    assert result.flags[1].startswith("q2: Later code changes `new_error`")


def test_an_answer_mended_after_its_check_or_altered_in_place_is_marked_at_its_best(master, blank):
    cells = answered(blank, "s1", q1=MSE, q2=f"{RIGHT_Q2}\nnew_error = np.array(new_error)")
    later = f"new_error *= 3\ndef typical_error(y_true, y_pred):\n{RIGHT_Q1}"
    result = graded(master, [*cells, ["code", later]])
    assert marks(result) == [3, 2]
    assert [bool(cause) for cause in causes(result)] == [False, True]


def test_a_reused_name_is_explained_even_with_no_check_cell(master, blank):
    cells = [cell for cell in answered(blank, "s1") if not cell[1].startswith("check(")]
    result = graded(master, [*cells, ["code", "for new_error in range(3):\n    pass"]])
    assert marks(result) == [3, 0]
    assert "`new_error` as a loop variable" in result.flags[0]


def test_a_cell_that_is_not_code_and_a_syntax_error_are_named(master, blank):
    cells = answered(blank, "s1", q2="new_error = (1 +")
    cells = [["markdown" if "def typical" in source else kind, source] for kind, source in cells]
    result = graded(master, cells)
    assert "sets `typical_error`, but it is Markdown" in causes(result)[0]
    assert "has a syntax error" in causes(result)[1]
    assert [flag[:3] for flag in result.flags] == ["q1:", "q2:"]
    assert not any(score.blank for score in result.coded.values())


@pytest.mark.parametrize(
    ("q2", "cause", "key"),
    [
        ("import absent\nnew_error = absent.f()", "needs a package", None),
        ("own = np.loadtxt('own.csv')\nnew_error = own.std()", "needs a file", "key"),
        ("new_error = later\n", "which is not set until cell", "key"),
        ("other = 1", "does not define `new_error`", "key"),
    ],
)
def test_a_cause_is_given_only_to_the_question_that_it_cost(master, blank, q2, cause, key):
    result = graded(master, [*answered(blank, "s1", q1=MSE, q2=q2), ["code", "later = 1"]])
    assert causes(result)[0] == ""
    assert cause in causes(result)[1]
    assert cause in result.flags[0]
    assert result.key == key


@pytest.mark.parametrize(
    ("q2", "cause"),
    [
        (USES_Q1, "This uses your `typical_error` from q1. With q1 put right, it would earn 2"),
        (USES_Q1.replace("_test", "_train"), ""),
        ("new_error = 4", ""),
    ],
)
def test_an_earlier_slip_is_blamed_only_if_mending_it_helps(master, blank, q2, cause):
    result = graded(master, answered(blank, "s1", q1=MSE, q2=q2))
    assert (marks(result), result.flags) == ([0, 0], [])
    assert causes(result)[1].removesuffix(" out of 2.") == cause


@pytest.mark.parametrize(
    ("code", "trouble"),
    [
        ("raise OSError(__import__('errno').ENOSPC, 'No space left')", "a full disk"),
        ("bytearray(6 * 2**30)", "too little free memory"),
        ("import os; os.kill(os.getpid(), 9)", "the system ending the kernel"),
    ],
)
def test_a_mark_that_the_machine_may_have_cost_is_not_kept(
    master, blank, monkeypatch, code, trouble
):
    monkeypatch.setattr(machine, "_free_memory", lambda: 0)
    result = graded(master, answered(blank, "s1", q1=f"    if len(y_true) > 2: {code}\n{RIGHT_Q1}"))
    assert (marks(result), result.key) == ([1, 2], None)
    assert any(trouble in flag and "marks it again" in flag for flag in result.flags)
    assert causes(result)[0]


@pytest.mark.parametrize(
    ("code", "patience", "key"),
    [
        ("while True: pass", 1000, "key"),
        ("import os, signal; os.kill(os.getpid(), signal.SIGSTOP)", 2, None),  # given no CPU
    ],
)
def test_an_endless_loop_is_final_but_a_starved_kernel_is_tried_again(
    master, blank, monkeypatch, code, patience, key
):
    monkeypatch.setattr(kernel, "PATIENCE", patience)
    q1 = f"    if len(y_true) > 2:\n        {code}\n{RIGHT_Q1}"
    result = graded(master, answered(blank, "s1", q1=q1), Limits(timeout=1.5))
    assert (marks(result), result.key) == ([1, 2], key)
    assert "did not finish" in causes(result)[0]


def test_the_last_notebooks_are_the_last_by_number(master, blank):
    files = {f"v{n}.ipynb": b"damaged" for n in (1, 10, 2, 5, 6, 7, 8, 9)}
    result = graded(master, [], files=files | {"v10.ipynb": as_file(answered(blank, "s1"))})
    assert (result.file, marks(result)) == ("v10.ipynb", [3, 2])
    assert [flag[:2] for flag in result.flags[:4]] == ["v6", "v7", "v8", "v9"]


def test_unsaved_plots_reach_the_written_answers(master, blank, monkeypatch):
    cells, seen = [*answered(blank, "s1"), ["code", "import pylab\npylab.plot([1])"]], {}
    monkeypatch.setattr(written, "cells_to_draw", lambda *_: {len(cells)})
    monkeypatch.setattr(written, "read", lambda *_, drawn: seen.update(drawn) or {})
    graded(master, cells)
    assert {number: len(found) for number, found in seen.items()} == {len(cells): 1}


@pytest.fixture(scope="module")
def extended(tmp_path_factory):
    """The example with the guide's recipes, a ban, and a first check that sorts the test data."""
    cells = edited(
        example_cells() + example_cells("Plots and tables"),
        ('"q1",\n', '"q1",\n    forbid=["genlib.rmse"],\n'),
        ('Check("typical_error(np.array', 'Check("y_test.sort(); typical_error(np.array'),
        ("0 < new_error < 5", "0 < new_error < 5 and min(np.diff(y_test)) < 0 or None"),
    )
    path = write(tmp_path_factory.mktemp("extended") / "errors.ipynb", cells)
    result = genlib("release", path, "--out", path.parent, "--variants", 3)
    assert result.exit_code == 0, result.output
    return path, cells_of(path.parent / "student/errors.ipynb")


PLOT = """from genlib.notebook import figure
sizes, axes = figure("The errors.")
axes.semilogy(x_test[::-1], np.abs(line(x_test) - y_test)[::-1], "o")
axes.set(xlabel="input", ylabel="miss")"""
TABLE = """import pandas as pd
errors = pd.Series(np.abs(y - line(x))).groupby(np.where(np.arange(60) < 10, "train", "test"))
summary = errors.agg(largest="max", mean="mean")"""


@pytest.mark.parametrize(
    ("plot", "table", "expected"),
    [
        (PLOT, TABLE, [3, 2, 3, 2]),
        (PLOT.replace("np.abs", "np.square"), TABLE.replace("< 10", ">= 10"), [3, 2, 1, 0]),
    ],
)
def test_the_recipes_mark_plots_and_tables_made_another_way(extended, plot, table, expected):
    path, blank = extended
    cells = edited(answered(blank, "s1"), ("sizes = ...", plot), ("summary = ...", table))
    result = graded(path, cells)
    assert (marks(result), result.errors) == (expected, [])
    assert result.coded["q4"].checks[1].about == "the points that are plotted"


def test_a_ban_is_told_in_the_question_the_verdict_and_the_feedback(extended, capsys):
    path, blank = extended
    assert any("Not allowed in q1:** `genlib.rmse`" in source for _, source in blank)
    cells = answered(
        blank, "s1", q1="    from genlib import rmse as f\n    return f(y_true, y_pred)"
    )
    verdicts = said(cells, capsys)
    assert "q1: not yet. Your answer uses `genlib.rmse`" in verdicts
    assert "q2: passes" in verdicts
    result = graded(path, cells)
    assert marks(result)[:2] == [0, 2]
    assert "uses `genlib.rmse`" in causes(result)[0]
