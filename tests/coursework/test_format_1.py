"""``format-1`` has a master, its student notebook and a marked class, made by commit 4dac041."""

import shutil
from pathlib import Path

import pytest

from tests.coursework.standins import Canvas, Student
from tests.coursework.support import cells_of, genlib, marks, not_on_windows, rows

RELEASED = Path(__file__).with_name("format-1")
NAMES = [("Jane", "Doe"), ("Zoe", "Muller"), ("Sam", "Lee"), ("Ann", "Roe")]


@pytest.fixture
def old(tmp_path):
    return shutil.copytree(RELEASED, tmp_path / "old")


def assert_whole(folder):
    before = marks(RELEASED / "marked")
    assert {s: {k: row[k] for k in before[s]} for s, row in marks(folder).items()} == before
    pages = "".join(page.read_text("utf-8") for page in (folder / "feedback").iterdir())
    for kept in "Très bien; why?", "No cause.", "Nearly.", "from your PDF", "data:image/png":
        assert kept in pages
    assert [row["Marker"] for row in rows(folder / "written.csv", ";")] == ["first"] * 3


def test_a_folder_exports_with_no_master_and_its_typed_marks_become_safe(old):
    canvas = Canvas([Student(*name, 1001 + n) for n, name in enumerate(NAMES)])
    arguments = "export", old / "marked", canvas.sheet(old / "sheet.csv"), "--out", old / "up"
    assert genlib(*arguments).exit_code == 0
    assert_whole(old / "marked")
    (old / "marked/written.csv").unlink()
    (old / "marked/overrides.csv").unlink()
    genlib(*arguments)
    assert [row["CW1 (77)"] for row in rows(old / "up/grades.csv")][1:] == [
        "7.50",
        "4.00",
        "9.00",
        "6.00",
    ]
    assert not list(old.glob("marked/marks-edited*"))


@not_on_windows
def test_its_master_marks_its_notebooks_as_before_and_typed_marks_stay(old):
    options = "--out", old / "marked", "--secret", old / "secret", "--jobs", 1
    for pending in 4, 0:
        output = genlib("mark", old / "errors.ipynb", old / "download", *options).output
        assert f"of which {pending} to mark" in output
        assert_whole(old / "marked")


def test_its_student_notebook_checks_itself(capsys):
    namespace = {}
    for kind, source in cells_of(RELEASED / "download/doejane_1001_5001_errors.ipynb"):
        exec(source if kind == "code" else "", namespace)
    assert capsys.readouterr().out.count("passes the visible checks") == 2
    for kind, source in cells_of(RELEASED / "student.ipynb"):
        exec(source if kind == "code" else "", namespace)
    assert capsys.readouterr().out.count("not attempted") == 2
