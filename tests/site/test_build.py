"""The extension and the PDF, on a small book that is built with the real configuration."""

import io
import shutil

import nbformat
import pytest
import yaml
from playwright.sync_api import expect
from pypdf import PdfReader

from book._tools.browser import visit
from book._tools.pdf import make_pdf
from genlib.notebook.colours import ROLES
from tests.site.building import MACHINERY, ROOT, build, built, code, text, write
from tests.site.reading import open_tab

pytestmark = pytest.mark.site
TOC = """
format: jb-book
root: book/index
parts:
  - {caption: Early, numbered: 1, chapters: [{file: book/one}]}
  - {caption: Late, numbered: 1, chapters: [{file: book/two}]}
  - {caption: Work, chapters: [{file: book/coursework/task}]}
"""
FRONT = """# Front

[There](one.ipynb#halve-it)

```{eval-rst}
.. autoproperty:: sample.Counts.share
```
"""
MODULE = """
class Counts:
    share = property(doc="The share of positives: the base rate.")
"""
EXPLORABLE = """# @title A slope
from genlib.notebook import Slider, explorable, question, right, source, wrong

@explorable("A line.", title="Slope", slope=Slider("Slope", [1, 2, 3], 2))
def tilt(ax, slope):
    ax.plot([0, 1], [0, slope], "o-")
    return f"It rises by {slope}."

display(tilt, source(right))
question("Is $x^2$ even?", right("Always", "The sign cancels."), wrong("Never", "Try it."))
"""
EXERCISE = (
    "### Halve it\n\nHalve 8.\n\n<details><summary>Solution</summary>\n\nTetrad.\n\n</details>"
)


def log_run(name):
    return code(f"print({name!r}, file=open('../_build/runs.log', 'a'), flush=True)", "remove-cell")


def contents(folder):
    site = folder / "_build/html"
    return {path.relative_to(site): path.read_bytes() for path in site.rglob("*") if path.is_file()}


@pytest.fixture(scope="module")
def book(tmp_path_factory):
    folder = tmp_path_factory.mktemp("book")
    for name in MACHINERY:
        shutil.copytree(ROOT / name, folder / name)
    settings = yaml.safe_load((ROOT / "_config.yml").read_text(encoding="utf-8"))
    settings["repository"]["url"] = settings["launch_buttons"]["jupyterhub_url"] = ""
    settings["html"]["baseurl"] = ""
    (folder / "_config.yml").write_text(yaml.safe_dump(settings))
    (folder / "_toc.yml").write_text(TOC)
    (folder / "book/index.md").write_text(FRONT)
    (folder / "sample.py").write_text(MODULE)
    write(
        folder / "book/one.ipynb",
        text(f"# First\n\n${{\\color{{{ROLES['test'][0]}}} E}}$\n\n## Exercises"),
        text(EXERCISE, "exercise"),
        text("Afterwards."),
        text("No heading here.", "slip"),
        log_run("one"),
    )
    write(
        folder / "book/two.ipynb",
        text("# Second"),
        code(EXPLORABLE, "hide-input"),
        code("# Count\nn = 1", "hide-input"),
        log_run("two"),
    )
    write(folder / "book/coursework/task.ipynb", text("# Task"), code("raise NotImplementedError"))
    write(folder / "book/coursework/masters/task.ipynb", text("# Task\n\nThe model answer."))
    assert built(folder) == ["one", "two"]
    return folder


@pytest.fixture
def opened(browser, book):
    root = f"{(book / '_build/html').as_uri()}/"

    def open_page(name):
        visit(tab.page, root + name)
        return tab.page

    with open_tab(browser, root) as tab:
        yield open_page
        assert tab.problems == []


def test_a_tagged_cell_is_boxed_and_its_heading_is_an_anchor(opened):
    page = opened("book/index.html")
    page.get_by_role("link", name="There").click()
    expect(page.locator(":target > .exercise")).to_contain_text("Halve 8.")
    expect(page.locator(".exercise")).not_to_contain_text("Afterwards.")
    expect(page.locator(".slip")).to_have_text("No heading here.")


def test_coloured_maths_follows_dark_mode(opened):
    page = opened("book/one.html")
    for scheme, colour in zip(("light", "dark"), ROLES["test"], strict=True):
        page.emulate_media(color_scheme=scheme)
        red, green, blue = bytes.fromhex(colour[1:])
        expect(page.locator("mjx-mi")).to_have_css("color", f"rgb({red}, {green}, {blue})")


def test_outputs_are_typeset_and_highlighted_and_the_code_is_folded(opened):
    page = opened("book/two.html")
    expect(page.locator(".eyebrow")).to_have_text("Chapter 2 Late")
    expect(page.locator(".question mjx-container")).to_be_visible()
    expect(page.locator(".cell_output .highlight .k").first).to_have_text("def")
    expect(page.locator(".fold summary")).to_have_text(
        ["Show the code", "Show the code of the experiment"]
    )
    expect(page.locator(".cell_input").first).to_be_hidden()
    page.get_by_text("Show the code", exact=True).click()
    expect(page.locator(".cell_input").first).to_be_visible()
    expect(page.locator(".cell_input .c1").first).to_have_text("# A slope")


def test_a_colon_in_a_docstring_is_only_punctuation(opened):
    description = opened("book/index.html").locator("dl.property > dd")
    expect(description).to_have_text("The share of positives: the base rate.")


def test_search_gives_away_no_solution(opened):
    assert opened("search.html?q=halve").locator("#search-results li").count() == 1
    assert opened("search.html?q=tetrad").locator("#search-results li").count() == 0


def test_no_master_is_published(book):
    assert [path for path, data in contents(book).items() if b"The model answer" in data] == []


def test_the_pdf_has_true_page_numbers_and_its_solutions_at_the_back(browser, book):
    pdf = PdfReader(io.BytesIO(make_pdf(browser, book / "_build/html")))
    sheets = [" ".join(page.extract_text().split()) for page in pdf.pages]
    assert "Beyond the Training Set" in sheets[0]
    assert "First 4" in sheets[1] and "Halve 8." in sheets[3]
    assert "Second 5" in sheets[1] and "It rises by 2." in sheets[4]
    for answer in ("Tetrad.", "The sign cancels."):
        assert [answer in sheet for sheet in sheets] == [False] * 6 + [True]
    assert "\\(" not in "".join(sheets)


def test_two_builds_are_identical(book):
    first = contents(book)
    shutil.rmtree(book / "_build")
    assert built(book) == ["one", "two"]
    second = contents(book)
    assert [path for path in first | second if first.get(path) != second.get(path)] == []


def test_only_the_changed_chapter_is_executed_again(book):
    notebook = nbformat.read(book / "book/one.ipynb", 4)
    write(book / "book/one.ipynb", *notebook.cells, text("New words."))
    assert built(book) == []
    assert "New words." in (book / "_build/html/book/one.html").read_text("utf-8")
    write(book / "book/one.ipynb", *notebook.cells, code("111 * 9"))
    assert built(book) == ["one"]
    assert "999" in (book / "_build/html/book/one.html").read_text("utf-8")


def test_launch_buttons_appear_only_with_an_address(book, opened):
    page = opened("book/coursework/task.html")
    assert page.locator(".launch a").all_text_contents() == [
        "Download the notebook",
        "Download genlib",
    ]
    assert page.locator("a[href^='http']").count() == 0
    downloaded = nbformat.read(book / "_build/html/book/coursework/task.ipynb", 4)
    assert downloaded.cells[2:] == nbformat.read(book / "book/coursework/task.ipynb", 4).cells

    assert built(book, GITHUB_REPOSITORY="course/fork", GITHUB_REF_NAME="main") == []
    page = opened("book/coursework/task.html")
    page.locator(".launch summary").click()
    expect(page.locator(".launch a")).to_have_text(
        ["Download the notebook", "Binder", "Colab", "Download genlib"]
    )
    expect(page.locator(".launch code")).to_be_visible()
    expect(page.locator(".launch code")).to_contain_text("https://github.com/course/fork")
    assert opened("book/index.html").locator(".launch").count() == 0
    built(book)


def test_a_failing_cell_fails_the_build(book, tmp_path):
    shutil.copytree(book, tmp_path, dirs_exist_ok=True, ignore=shutil.ignore_patterns("_build"))
    write(tmp_path / "book/one.ipynb", text("# First"), code("1 / 0"))
    result = build(tmp_path)
    assert result.returncode != 0
    assert "ZeroDivisionError" in result.stdout + result.stderr
