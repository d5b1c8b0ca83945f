"""What the page's worker does with a cell, tried in ordinary Python."""

import json

import pytest

from book._python.session import MOST_CHARACTERS, MOST_LINES, Session

CELLS = {
    "start": "import numpy as np\nrng = np.random.default_rng(0)\nrows = [1, 2, 3]",
    "heavy": "unused = 1 / 0",
    "first": "a = rng.integers(1000)\nscale = 2\ndef scaled(x):\n    return scale * x",
    "second": "b = rng.integers(1000)\nscale = 3\nrows.append(4)\nb",
    "picture": "from genlib.notebook import figure\nfigure(scaled(1))",
    "third": "print(scaled(sum(rows)))",
    "apart": "print('apart')",
    "task": "total = ...",
}
KINDS = {"picture": "drawing", "task": "exercise"}
CHECK = {
    "code": "total / len(rows)",
    "needs": ["total"],
    "tolerance": 1e-6,
    "hint": "",
    "value": 2.5,
}


@pytest.fixture
def run():
    cells = [{"id": n, "source": s, "kind": KINDS.get(n, "computing")} for n, s in CELLS.items()]
    checks = {"task": {"checks": [CHECK], "mistakes": {}}}
    session = Session(json.dumps({"cells": cells, "checks": checks}))

    def run(cell, source=None, check=False, **edits):
        sent = []
        asked = {"cell": cell, "source": source or CELLS[cell], "edits": edits, "check": check}
        return json.loads(session.run(json.dumps(asked), sent.append)) | {"out": "".join(sent)}

    return run


def test_a_cell_sees_the_chapter_as_it_stands_there_and_runs_only_what_it_needs(run):
    assert run("third") == {"out": "30\n"}
    assert run("second", "print(scaled(1), rows)")["out"] == "2 [1, 2, 3]\n"
    assert "NameError" in run("first", "b")["error"]
    assert "In an earlier cell:\n    unused = 1 / 0" in run("third", "unused")["error"]


def test_random_numbers_come_in_the_chapters_order_whatever_was_run(run):
    top = {}
    exec(f"{CELLS['start']}\n{CELLS['first']}\n{CELLS['second']}", top)
    for _ in range(2):
        assert run("second")["out"] == f"{top['b']!r}\n"
        assert run("third", "print(a, b)")["out"] == f"{top['a']} {top['b']}\n"


def test_unseeded_numbers_differ_from_run_to_run(run):
    source = "import random\nprint(random.random())\nprint(np.random.rand())"
    once, again = (run("third", source)["out"].split() for _ in range(2))
    assert once[0] != again[0] and once[1] != again[1]


def test_a_run_that_spoils_a_variable_spoils_no_other_run(run):
    assert run("third", "rows.clear(); scale = 0; print(scaled(5))")["out"] == "0\n"
    assert run("third")["out"] == "30\n"


def test_an_edit_reaches_later_cells_but_no_exercise(run):
    edit = CELLS["second"].replace("append(4)", "append(14)")
    assert run("second", edit)["affects"] == ["third"]
    assert run("third", second=edit)["out"] == "60\n"
    assert run("task", "print(rows)", second=edit)["out"] == "[1, 2, 3, 4]\n"
    assert run("third")["out"] == "30\n"


def test_only_an_edit_that_changes_something_leaves_a_figure_behind(run):
    assert run("second", CELLS["second"].replace("= 3", "= 4"))["affects"] == ["picture", "third"]
    assert run("second", f"# Mine\nprint(rows)\n{CELLS['second']}")["affects"] == []
    assert run("second", f"{CELLS['second']}\nrng.shuffle(rows)")["affects"] == ["third"]


def test_later_cells_see_the_very_numbers_that_an_unseeded_edit_printed(run):
    edit = "b = np.random.default_rng().random()\nprint(b)"
    for _ in range(2):
        printed = run("second", edit)["out"]
        assert run("third", "print(b)", second=edit)["out"] == printed


@pytest.mark.parametrize(
    "change",
    [
        "ends = [each.pop() for each in piles.values()]",
        "ends = {n: x.pop() for n, two in enumerate([piles]) for x in two.values()}",
        "end = piles['a'].pop()",
    ],
)
def test_a_change_to_something_that_a_variable_holds_is_followed(run, change):
    reply = run("third", "piles", first=f"piles = {{'a': [1, 2]}}\n{change}")
    assert reply["out"] == "{'a': [1]}\n"


def test_a_check_gets_the_variables_that_it_reads(run):
    assert run("task", check=True)["state"] == "unfinished"
    assert run("task", "total = 10", check=True)["state"] == "right"
    assert run("task", "total = 8", check=True)["words"].endswith("gave 2")


def test_a_warning_names_the_readers_line_each_time_and_no_file(run):
    source = "import numpy\nx = numpy.ones(1) / 0\nx = numpy.mean([])"
    for _ in range(2):
        own, library, *_ = run("third", source)["out"].splitlines()
        assert own == "Line 2: RuntimeWarning: divide by zero encountered in divide"
        assert library.startswith("RuntimeWarning: Mean of empty slice")


def test_an_error_shows_the_readers_lines_and_none_of_the_librarys(run):
    source = "from genlib import mse\ndef f():\n    return mse([1, 2], [1])\nprint('so far')\nf()"
    reply = run("third", source)
    assert reply["out"] == "so far\n"
    lines = "Line 5:\n    f()\nLine 3, in f:\n    return mse([1, 2], [1])\nValueError: y_true has 2"
    assert reply["error"].startswith(lines) and ".py" not in reply["error"]


@pytest.mark.parametrize(
    ("source", "said"),
    [
        ("x = 1\nif x\n    pass", "Line 2:\n    if x\nSyntaxError"),
        ("def f():\n    f()\nf()", "Line 2, in f:\n    f()\nRecursionError"),
        ("raise SystemExit(3)", "SystemExit: 3"),
        ("figure('A')", "cannot draw"),
        ("plt.plot([1])", "cannot draw"),
        ("import no_such_package", "only numpy and genlib"),
        ("%time 1", "Jupyter's"),
    ],
)
def test_errors_name_their_cause(run, source, said):
    error = run("third", source)["error"]
    assert said in error and len(error) < 300


@pytest.mark.parametrize("source", ["for n in range(10**5): print(n)", "print('x' * 10**6)"])
def test_a_flood_is_cut_once(run, source):
    kept, _, rest = run("third", source)["out"].partition("\n… The rest of the output is cut.\n")
    assert not rest and (kept.count("\n") == MOST_LINES or len(kept) == MOST_CHARACTERS)
