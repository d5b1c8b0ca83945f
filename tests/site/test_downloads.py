"""What the Run menu saves, from a disk and from a server."""

import json
import re
import zipfile
from pathlib import Path
from urllib.parse import unquote

import nbformat
import pytest
from markdown_it import MarkdownIt

from book._tools.browser import visit
from genlib._delivery.install import is_ours, pip_line
from tests.site.reading import PAGES, open_tab

pytestmark = pytest.mark.site
ROOT = Path(__file__).parents[2]
NOTEBOOKS = [name for page in PAGES if (ROOT / (name := page[:-4] + "ipynb")).exists()]


def address(site):
    """Where the site was built to be published, if it was told."""
    page = (site / "book/index.html").read_text("utf-8")
    return re.search(r'data-site="(.*?)"', page)[1]


def links(notebook):
    texts = ["".join(c["source"]) for c in notebook["cells"] if c["cell_type"] == "markdown"]
    html = "".join(map(MarkdownIt().render, texts))
    return [unquote(link) for link in re.findall(r'(?:href|src)="(.*?)"', html)]


def save_all(browser, root, folder):
    """Press each download link of the front page, and return the files in order."""
    saved = []
    with open_tab(browser, root) as tab:
        visit(tab.page, page := f"{root}book/index.html")
        assert not [name for name in tab.files if ".ipynb" in name or ".whl" in name]
        for link in tab.page.locator("a[download]").all():
            tab.page.locator(".launch").evaluate("menu => menu.open = true")
            with tab.page.expect_download() as download:
                link.click()
            saved.append(folder / download.value.suggested_filename)
            download.value.save_as(saved[-1])
        assert (tab.page.url, tab.problems) == (page, [])
    return saved


def test_from_a_disk_each_download_is_saved_as_a_file(browser, site, tmp_path):
    notebook, wheel = save_all(browser, f"{site.as_uri()}/", tmp_path)
    assert notebook.name == "index.ipynb"
    assert notebook.read_bytes() == (site / "book/index.ipynb").read_bytes()
    assert wheel.read_bytes() == (site / "install" / wheel.name).read_bytes()


def test_from_a_server_the_notebook_knows_the_sites_address(browser, site, served, tmp_path):
    path, wheel = save_all(browser, served, tmp_path)
    notebook, root = nbformat.read(path, as_version=4), address(site) or served
    assert pip_line(root) in notebook.cells[1].source
    assert wheel.name in notebook.cells[1].source
    assert f"{root}book/guide/students.html" in links(notebook)
    assert "site.invalid" not in path.read_text("utf-8")


@pytest.mark.parametrize("name", NOTEBOOKS)
def test_a_download_is_the_stored_notebook_and_its_links_lead_somewhere(site, name):
    script = (site / f"{name}.js").read_text("utf-8")
    copies = json.loads(script.partition(" = ")[2].rstrip(";\n"))
    assert copies["plain"] == (site / name).read_text("utf-8")
    stored = nbformat.read(ROOT / name, as_version=4)
    stored.cells = [cell for cell in stored.cells if not is_ours(cell)]
    for text in copies.values():
        notebook = nbformat.reads(text, as_version=4)
        nbformat.validate(notebook)
        note, step, *rest = notebook.cells
        assert "genlib" in note.source and "%pip install" in step.source
        for given, kept in zip(rest, stored.cells, strict=True):
            assert given == kept if kept.cell_type == "code" else given.id == kept.id
        assert [link for link in links(notebook) if not link.startswith(("http", "#"))] == []

    root = address(site) or "https://site.invalid/"  # the last copy is the one with an address
    inside = [link.removeprefix(root) for link in links(notebook) if link.startswith(root)]
    assert len(inside[1:]) == sum(not link.startswith(("http", "#")) for link in links(stored))
    for link in inside[1:]:
        page, _, anchor = link.partition("#")
        html = (site / page).read_text("utf-8")
        assert not anchor or f'id="{anchor}"' in html, link


@pytest.mark.parametrize("name", NOTEBOOKS)
def test_the_page_leaves_out_the_note_for_colab(site, name):
    assert "In Colab, first get" not in (site / name).with_suffix(".html").read_text("utf-8")


def test_the_wheel_holds_the_library_and_nothing_of_the_book(site):
    [wheel] = site.glob("install/*.whl")
    with zipfile.ZipFile(wheel) as archive:
        names = archive.namelist()
    assert "genlib/datasets/files/mnist.npz" in names
    assert [n for n in names if not re.match(r"genlib/|[^/]+\.dist-info/", n)] == []
    assert [n for n in names if n.endswith((".ipynb", ".pyc"))] == []
