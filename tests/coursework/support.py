"""The guide's example as a master, and ways to turn it into submissions."""

import csv
import json
import os
import re
import zipfile
from pathlib import Path

import nbformat
import pytest
from click.testing import CliRunner

from genlib.coursework.cli import main

ROOT = Path(__file__).resolve().parents[2]
WINDOWS, REFUSED = not hasattr(os, "killpg"), "releasing and marking need Linux or macOS"
not_on_windows = pytest.mark.skipif(WINDOWS, reason=REFUSED)


def example_cells(section="A complete example"):
    """The cells in a section of the guide, as [kind, source]."""
    page = (ROOT / "book/guide/writing-assignments.md").read_text(encoding="utf-8")
    page = re.split(r"(?m)^## (?!q\d)", page.partition(f"\n## {section}\n")[2])[0]
    fences = re.findall(r"^```(markdown|python)\n(.*?)\n```", page, re.M | re.S)
    return [["code" if language == "python" else "markdown", text] for language, text in fences]


def notebook(cells):
    make = {"code": nbformat.v4.new_code_cell, "markdown": nbformat.v4.new_markdown_cell}
    return nbformat.writes(nbformat.v4.new_notebook(cells=[make[k](s) for k, s in cells]))


def cells_of(path):
    cells = json.loads(path.read_bytes())["cells"]
    return [[cell["cell_type"], "".join(cell["source"])] for cell in cells]


def edited(cells, *pairs):
    """The cells, with each (old, new) replaced wherever it occurs."""
    for old, new in pairs:
        assert any(old in source for _, source in cells), old
        cells = [[kind, source.replace(old, new)] for kind, source in cells]
    return cells


def write(path, cells):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(notebook(cells), encoding="utf-8")
    return path


def genlib(*arguments):
    return CliRunner().invoke(main, [str(a) for a in arguments], catch_exceptions=False)


def rows(path, delimiter=","):
    with path.open(encoding="utf-8-sig", newline="") as file:
        return list(csv.DictReader(file, delimiter=delimiter))


BLANK_Q1 = "    raise NotImplementedError  # Replace this line with your code."
RIGHT_Q1 = "    return float(np.linalg.norm(y_pred - y_true) / len(y_true) ** 0.5)"
RIGHT_Q2 = "new_error = np.std(np.r_[y_test - line(x_test), line(x_test) - y_test])"
PLACEHOLDER = "*Write your answer here, and keep the heading above.*"


def answered(blank, student, q1=RIGHT_Q1, q2=RIGHT_Q2, q3="It is optimistic."):
    """The student's notebook, filled in by other methods than the master's."""
    return edited(
        blank,
        ('STUDENT_ID = ""', f"STUDENT_ID = {student!r}"),
        (BLANK_Q1, q1),
        ("new_error = ...", q2),
        (PLACEHOLDER, q3),
    )


def zipped(path, files):
    with zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, data in files.items():
            archive.writestr(name, data)
    return path


def fill_written(folder, mark="3", comment=""):
    """Give every written answer this mark."""
    table = rows(folder / "written.csv")
    with (folder / "written.csv").open("w", encoding="utf-8", newline="") as file:
        writer = csv.DictWriter(file, table[0])
        writer.writeheader()
        writer.writerows(row | {"mark": mark, "comment": comment} for row in table)


def marks(folder):
    return {row["student"]: row for row in rows(folder / "marks.csv")}
