"""The book's own assignments."""

import re

import nbformat
import pytest
from nbclient import NotebookClient

from book._tools import assignments
from genlib.coursework.setting.master import read_master
from tests.coursework.support import ROOT, cells_of, edited, genlib, marks, not_on_windows, write
from tests.coursework.test_grading import graded

COURSEWORK = ROOT / "book/coursework"
MASTERS = sorted(path.name for path in COURSEWORK.glob("masters/*.ipynb"))


def test_every_master_has_a_student_notebook_and_no_other_is_published():
    assert sorted(path.name for path in COURSEWORK.glob("*.ipynb")) == MASTERS


@not_on_windows
@pytest.mark.parametrize("name", MASTERS)
def test_the_student_notebook_is_in_step_with_its_master(name, tmp_path):
    assignments.main([COURSEWORK / "masters" / name], 3, tmp_path)
    in_step = (tmp_path / name).read_bytes() == (COURSEWORK / name).read_bytes()
    assert in_step, "Run: python book/_tools/assignments.py"


@pytest.mark.parametrize("name", MASTERS)
def test_the_blank_notebook_runs_quietly_and_nothing_is_attempted(name):
    notebook = nbformat.read(COURSEWORK / name, 4)
    NotebookClient(notebook, resources={"metadata": {"path": COURSEWORK}}).execute()
    code = [cell for cell in notebook.cells if cell.cell_type == "code"]
    assert not [o.text for cell in code for o in cell.outputs if o.get("name") == "stderr"]
    verdicts = [cell.outputs[0].text for cell in code if cell.source.startswith("check(")]
    assert verdicts
    assert all("not attempted" in verdict for verdict in verdicts), verdicts


@pytest.mark.parametrize("name", MASTERS)
def test_the_points_that_students_read_are_those_of_the_scheme(name):
    master = read_master(COURSEWORK / "masters" / name)
    text = "\n".join(source for _, source in cells_of(COURSEWORK / name))
    stated = {q: int(n) for q, n in re.findall(r"(?m)^### (q\d+): .* \((\d+) points\)", text)}
    assert stated == {question.name: question.points for question in master.questions.values()}
    code = sum(question.points for question in master.coded)
    assert f"| In all | {code:g} | {40 - code:g} | 40 |" in text
    assert sum(stated.values()) == 40
    assert all(question.mistakes for question in master.coded)
    for question in master.written:
        assert sum(map(int, re.findall(r"(?m)^(\d): ", question.rubric))) == question.points


@pytest.mark.parametrize("name", MASTERS)
def test_every_hidden_check_says_what_it_tests(name):
    questions = read_master(COURSEWORK / "masters" / name).coded
    assert all(check.about for q in questions for check in q.checks if check.hidden)


@not_on_windows
@pytest.mark.parametrize(
    ("name", "question", "head", "shortcut"),
    [
        (
            "2-grain-scanner.ipynb",
            "q9",
            "def best_share(y_true, a, b):",
            "np.linalg.lstsq((a - b)[:, None], y_true - b)[0][0].clip(0, 1) if any(a - b) else 0.5",
        ),
        (
            "4-universal-learner.ipynb",
            "q4",
            "def typical_gap(X):",
            "__import__('genlib').nearest_neighbours(X, X, 2)[0][:, 1].mean()",
        ),
    ],
)
def test_a_library_call_earns_nothing(name, question, head, shortcut):
    cells = edited(cells_of(COURSEWORK / name), (head, f"{head}\n    return {shortcut}"))
    score = graded(COURSEWORK / "masters" / name, cells).coded[question]
    assert score.mark == 0
    assert "which this question forbids" in score.causes[0]


@not_on_windows
def test_a_slip_in_a_shipped_assignment_is_named_and_keeps_some_credit(tmp_path):
    name, head = "2-grain-scanner.ipynb", "def paired_choice(errors, lams):"
    slip = """
    d = errors - errors[errors.mean(1).argmin()]
    return max(lams[d.mean(1) <= d.std(1) / d.shape[1] ** 0.5])"""
    write(tmp_path / "in/s1.ipynb", edited(cells_of(COURSEWORK / name), (head, head + slip)))
    (tmp_path / "secret").write_text("0123456789abcdef" * 4)
    options = "--out", tmp_path / "out", "--jobs", 1, "--secret", tmp_path / "secret"
    genlib("mark", COURSEWORK / "masters" / name, tmp_path / "in", *options)
    row = marks(tmp_path / "out")["s1"]
    assert row["auto"] == row["q7"] == "1"
    page = (tmp_path / "out/feedback/s1.html").read_text("utf-8")
    assert "Divide by L - 1" in page
    assert "]])\npaired_choice(" in page
