"""The contents page for JupyterLab, and the note that leads to it from each stored notebook."""

import copy

import nbformat
import pytest
from nbformat.v4 import new_markdown_cell, new_notebook

from book._tools.contents import CONTENTS, ROOT, page
from book._tools.note import add_note

TOC = """
root: book/index
parts:
  - {caption: Early, numbered: 1, chapters: [{file: book/zebra, sections: [{file: book/a b.md}]}]}
  - {caption: Work, chapters: [{glob: "book/[0-9]*"}, {url: "https://example.edu"}]}
  - {caption: Late, numbered: 1, chapters: [{file: book/ant}]}
"""
STORED = [ROOT / "book/index.ipynb", *sorted(ROOT.glob("book/c*/*.ipynb"))]


def test_the_stored_page_is_in_step_with_the_book():
    assert CONTENTS.read_text("utf-8") == page(ROOT), "Run: python run.py refresh index"


def test_chapters_are_numbered_in_the_books_order_under_their_parts(tmp_path):
    (tmp_path / "_toc.yml").write_text(TOC)
    (tmp_path / "book").mkdir()
    (tmp_path / "book/a b.md").write_text("# Aside")
    for name in ("index", "zebra", "ant", "dropped", "2", "1"):
        cells = [new_markdown_cell("A note."), new_markdown_cell(f"# On {name}\n\n## More")]
        nbformat.write(new_notebook(cells=cells), tmp_path / f"book/{name}.ipynb")
    assert page(tmp_path).split("\n\n")[3:] == [
        "## Early",
        "1. [On zebra](zebra.ipynb)\n    - [Aside](a%20b.md)",
        "## Work",
        "- [On 1](1.ipynb)\n- [On 2](2.ipynb)",
        "## Late",
        "2. [On ant](ant.ipynb)\n",
    ]
    (tmp_path / "book/ant.ipynb").unlink()
    with pytest.raises(SystemExit, match=r"_toc\.yml lists book/ant"):
        page(tmp_path)


@pytest.mark.parametrize(
    ("name", "link"), [("index", "(contents.md)"), ("chapters/new", "(../contents.md)")]
)
def test_the_note_is_added_once(name, link):
    notebook = new_notebook(cells=[new_markdown_cell("# Title")])
    for _ in range(2):
        add_note(notebook, ROOT / f"book/{name}.ipynb")
    note, title = notebook.cells
    assert link in note.source and "remove-cell" in note.metadata.tags
    assert title.source == "# Title"
    nbformat.validate(notebook)


def test_a_master_gets_no_note():
    notebook = new_notebook()
    add_note(notebook, ROOT / "book/coursework/masters/new.ipynb")
    assert notebook.cells == []


@pytest.mark.parametrize("path", STORED, ids=lambda path: path.stem)
def test_each_stored_notebook_tells_a_colab_user_how_to_get_genlib(path):
    stored = nbformat.read(path, as_version=4)
    add_note(noted := copy.deepcopy(stored), path)
    assert stored.cells[0].source == noted.cells[0].source, "Refresh or regenerate it"
