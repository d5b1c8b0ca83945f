"""One awkward class, marked once. The code questions are worth 3 and 2."""

import json

import pytest

from tests.coursework.support import (
    RIGHT_Q1,
    answered,
    edited,
    genlib,
    marks,
    not_on_windows,
    notebook,
    zipped,
)

pytestmark = not_on_windows

MSE = "    return np.mean((y_true - y_pred) ** 2)"
PAGE = "<script>alert(1)</script>"


def awkward_class(blank):
    def plain(student, **answers):
        return notebook(answered(blank, student, **answers))

    def before_q1(student, code):
        return notebook(edited(answered(blank, student), ("def typical", f"{code}\ndef typical")))

    q1 = [i for i, (_, source) in enumerate(blank) if source.startswith("def typical")][0]
    moved, doubled = answered(blank, "moved"), answered(blank, "doubled")
    moved.append(moved.pop(q1))
    doubled.insert(q1, doubled[q1])
    bare = json.loads(plain("bare"))
    own_kernel = json.loads(plain("kernel"))
    own_kernel["metadata"]["kernelspec"] = {"name": "my-env", "display_name": "Mine"}
    clutter = "%matplotlib inline\n%pip install nothing\n!echo hi\n%time z = 1\nname = input()"
    return {
        "loop.ipynb": plain("loop", q2="while True:\n    pass"),
        "doubled.ipynb": notebook(doubled),
        "unchecked.ipynb": notebook([c for c in answered(blank, "un") if "check" not in c[1]]),
        "moved.ipynb": notebook(moved),
        "bare.ipynb": json.dumps({"cells": [c | {"metadata": {}} for c in bare["cells"]]}),
        "kernel.ipynb": "\ufeff" + json.dumps(own_kernel),
        "1002.ipynb": plain("twin"),
        "cut.ipynb": plain("cut")[:900],
        "magics.ipynb": before_q1("TWIN ", clutter),
        "exits.ipynb": before_q1("exits", "import sys\nsys.exit(1)\nexit()\nquit()"),
        "dies.ipynb": before_q1("dies", "import os\nos._exit(1)"),
        "greedy.ipynb": before_q1("greedy", "hoard = bytearray(6 * 2**30)"),
        "flood.ipynb": before_q1("", "for _ in range(2000):\n    print('x' * 100_000)"),
        "forged.ipynb": notebook(
            edited(answered(blank, "forged", q1=MSE), ('"value": 5.0', '"value": 25.0'))
        ),
        "several/a.ipynb": plain("several", q1="    return __import__('own').f(y_true - y_pred)"),
        "several/own.py": "def f(d):\n    return (d @ d / len(d)) ** 0.5",
        "several/b.ipynb": notebook(blank),
        "copier.ipynb": plain("copier", q1="    return 5.0", q2="new_error = 0.3"),
        "trained.ipynb": plain(
            f"=1+1;@{PAGE}",
            q1=MSE,
            q2="new_error = np.std(y_train - line(x_train))",
            q3=f"## My heading\n{PAGE}",
        ),
        "raiser.ipynb": plain("raiser", q1=f"    raise ValueError({PAGE!r})\n{RIGHT_Q1}"),
        "other.ipynb": notebook([["code", "print('another course')"]]),
        "essay.pdf": "%PDF",
        "__MACOSX/._loop.ipynb": "\0",
        ".DS_Store": "\0",
    }


@pytest.fixture(scope="module")
def marked(master, blank, tmp_path_factory):
    folder = tmp_path_factory.mktemp("awkward")
    download = zipped(folder / "class.zip", awkward_class(blank))
    result = genlib("mark", master, download, "--out", folder / "out", "--timeout", 10, "--jobs", 2)
    assert result.exit_code == 0, result.output
    assert "Marking: 20/20" in result.output
    return folder / "out"


FAIR = {
    "loop": ("3", "flagged"),
    "doubled": ("5", "marked"),
    "unchecked": ("5", "marked"),
    "moved": ("5", "marked"),
    "bare": ("5", "marked"),
    "kernel": ("5", "marked"),
    "1002": ("5", "flagged"),
    "cut": ("", "unmarked"),
    "magics": ("5", "flagged"),
    "exits": ("5", "marked"),
    "dies": ("5", "flagged"),
    "greedy": ("5", "marked"),
    "flood": ("5", "flagged"),
    "forged": ("2", "marked"),
    "several": ("5", "flagged"),
    "copier": ("1", "marked"),
    "trained": ("0", "marked"),
    "raiser": ("2", "marked"),
    "other": ("", "unmarked"),
    "essay": ("", "unmarked"),
}


def test_everyone_gets_the_fair_mark_and_litter_gets_none(marked):
    assert {s: (row["auto"], row["status"]) for s, row in marks(marked).items()} == FAIR


def test_the_sheet_has_a_column_for_each_question(marked):
    row = marks(marked)["1002"]
    assert list(row)[:7] == ["student", "status", "q1", "q2", "auto", "q3", "total"]
    assert list(row)[7:10] == ["late", "typed_id", "notes"]
    assert (row["q1"], row["q2"], row["q3"], row["total"]) == ("3", "2", "", "")


@pytest.mark.parametrize(
    ("student", "note"),
    [
        ("loop", "time-out after 10 seconds"),
        ("dies", "crash"),
        ("cut", "cut short"),
        ("essay", "no .ipynb file"),
        ("other", "does not seem to be this assignment"),
        ("several", "marked the best, a.ipynb"),
        ("1002", "same id as magics"),
        ("magics", "same id as 1002"),
        ("flood", "typed no id"),
    ],
)
def test_notes_give_the_reason(marked, student, note):
    assert note in marks(marked)[student]["notes"]


def test_feedback_names_mistakes_and_errors_but_no_hidden_check(marked):
    pages = {page.stem: page.read_text("utf-8") for page in (marked / "feedback").iterdir()}
    assert pages.keys() == FAIR.keys()
    assert "the points that the line was fitted to" in pages["trained"]
    assert "the points that the line was fitted to" not in pages["copier"]
    assert "<b>1 / 5</b> for code" in pages["copier"]
    assert "MemoryError" in pages["greedy"]
    assert "This is not a zero" in pages["cut"]
    assert not any("rng.normal" in page for page in pages.values())


def test_the_summary_plots_the_marks_and_counts_the_mistakes(marked):
    summary = (marked / "summary.html").read_text("utf-8")
    assert "the bars hold 1, 1, 2, 1, 0, 12 students" in summary
    assert '2</td><td>q1</td><td class="wrap">That is the mean squared error' in summary


def test_the_written_page_is_anonymous_and_complete(marked):
    page = (marked / "written/q3.html").read_text("utf-8")
    assert page.count("It is optimistic.") == 16
    assert "My heading" in page
    assert "too low on average" in page
    assert not any(name in page for name in ("doubled", "greedy", "copier"))


def test_students_text_stays_text(marked):
    for page in [*marked.rglob("*.html"), *marked.rglob("*.js")]:
        assert PAGE not in page.read_text("utf-8")
        assert "<script" not in page.read_text("utf-8") or page.name == "marking.html"
    for name in ("written/q3.html", "feedback/trained.html", "feedback/raiser.html"):
        assert "&lt;script&gt;" in (marked / name).read_text("utf-8")
    assert marks(marked)["trained"]["typed_id"] == f"'=1+1;'@{PAGE}"


def test_stored_files_carry_a_format(marked):
    stored = {p.stem: json.loads(p.read_bytes())["format"] for p in marked.rglob("*.json")}
    assert stored == {"typed": 1, "class": 2} | dict.fromkeys(FAIR, 2)
