"""Which files go with a lecturer's chapter, and what the page can run of it."""

import pytest

from book._edition import BadEdition, data
from book._python.plain import runnable
from tests.site.building import code, text


@pytest.fixture
def chapter(tmp_path):
    for name in ("data/a.csv", "data/raw/b.csv", "data/marks.csv", "c.png", "tools.py", "d.ipynb"):
        (tmp_path / "chapters" / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / "chapters" / name).write_text(name)
    (tmp_path / "far.csv").write_text("far")
    return tmp_path / "chapters/own.ipynb"


@pytest.mark.parametrize(
    ("cell", "files"),
    [
        (code("%matplotlib inline\nread('./data/a.csv')  # not 'data/marks.csv'"), ["data/a.csv"]),
        (code("Path('data') / 'raw' / 'b.csv'"), ["data/raw/b.csv"]),
        (code("HOME = 'data'\nf'{HOME}/a.csv'"), ["data/a.csv"]),
        (code("from tools import tidy\nopen('d.ipynb')"), ["tools.py"]),
        (text("![A](c.png) <!-- [marks](data/marks.csv) --> data/marks.csv"), ["c.png"]),
        (text('<img src="c.png">'), ["c.png"]),
    ],
)
def test_only_named_files_go_with_it(chapter, cell, files):
    assert list(data.named({"cells": [cell]}, chapter)) == files
    assert data.unnamed_folders({"cells": [cell]}, chapter) == []


def test_a_name_that_is_worked_out_is_noticed(chapter):
    notebook = {"cells": [code("read(f'data/{name}.csv')")]}
    assert data.named(notebook, chapter) == {}
    assert data.unnamed_folders(notebook, chapter) == ["data"]


def test_a_file_that_students_could_not_have_is_refused(chapter):
    for name in ("../far.csv", str(chapter.parent / "data/a.csv")):
        with pytest.raises(BadEdition, match="which students would not have"):
            data.named({"cells": [code(f"read({name!r})")]}, chapter)
    (chapter.parent / "big.csv").write_bytes(bytes(10_100_000))
    with pytest.raises(BadEdition, match=r"10\.1 MB of files \(big\.csv\)"):
        data.named({"cells": [code("read('big.csv')")]}, chapter)


def test_unpacking_spares_a_file_that_a_student_has_changed(chapter, tmp_path, monkeypatch):
    cell = data.unpacking_cell(data.named({"cells": [code("'c.png', 'data/a.csv'")]}, chapter))
    monkeypatch.chdir(tmp_path)
    (tmp_path / "c.png").write_text("mine")
    exec(cell["source"], {})
    assert [(tmp_path / n).read_text() for n in ("c.png", "data/a.csv")] == ["mine", "data/a.csv"]


def test_the_page_runs_only_what_needs_no_missing_package():
    cells = {
        "import numpy as np\nimport pandas as pd": ("import numpy as np", False),
        "x = np.ones(3)\npd.Series(x).plot()": ("x = np.ones(3)", False),
        "x.sum()  # as typed": ("x.sum()  # as typed", True),
        "frame = pd.DataFrame()": ("", False),
        "len(frame)": ("", False),
        "rng = np.random.default_rng(0)\npd.Series(rng.random(3))": (
            "rng = np.random.default_rng(0)",
            False,
        ),
        "rng.random()": ("", False),  # or it would give another number than Jupyter did
    }
    assert list(runnable(cells, [])) == list(cells.values())
