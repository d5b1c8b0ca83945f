"""A fork of a small book, with settings, a chapter and data of its own, and real git."""

import io
import json
import os
import shutil
import subprocess
import sys
from functools import partial
from http.server import ThreadingHTTPServer
from threading import Thread

import nbformat
import pytest
from playwright.sync_api import expect
from pypdf import PdfReader

from book._tools import pyodide, runs
from book._tools.browser import PATIENCE, visit
from book._tools.pdf import make_pdf
from tests.needs import missing
from tests.site.building import MACHINERY, ROOT, build, code, text, write
from tests.site.conftest import SUB_PATH, UnderSubPath

pytestmark = pytest.mark.site
TOC = """format: jb-book
root: book/index
parts:
  - caption: Practice
    chapters:
      - file: book/revise
      - file: book/coursework/index
      - glob: book/coursework/[0-9]*
  - caption: I. Early
    numbered: 1
    chapters:
      - file: book/chapters/kept
      - file: book/chapters/dropped
"""
SETTINGS = """title: Our course
chapters: [Ward round, kept, checked]
assignments: 1
solutions: no
site: https://example.edu/ours/
repository: https://github.com/course/fork
branch: teaching
"""
FOLDS = """<details><summary>Hint</summary>

Add them.

</details>

<details><summary>Solution</summary>

Gooseberry.

```python
total = ages.sum()
```

</details>"""
EXERCISES = """from book._practice import Check, Code
EXERCISES = {1: Code(checks=[Check("total")])}
"""
PROBLEMS = """from book._practice import Number, Variant, problem
@problem("Count the beds", kind="calculation", section="checked")
def beds(rng):
    return Variant("A ward has 2 rooms of 3 beds.", [Number("How many beds?", 6)])
"""
READING = "ages = np.loadtxt('data/patients.csv', skiprows=1)"
IMPORTS = "%matplotlib inline\nimport numpy as np\nimport matplotlib.pyplot as plt"
DOT = "R0lGODlhAQABAIAAAAAAAP///yH5BAEAAAAALAAAAAABAAEAAAIBRAA7"


def git(folder, *arguments):
    settings = "-c", "user.name=Test", "-c", "user.email=test@example.edu"
    environ = os.environ | {"GIT_CONFIG_GLOBAL": os.devnull}
    command = ["git", *settings, *map(str, arguments)]
    return subprocess.check_output(command, cwd=folder, env=environ, text=True)


def commit(folder):
    git(folder, "add", "--all")
    git(folder, "commit", "-m", "A change")


def write_ours(folder, words):
    chapters = folder / "book/chapters"
    write(chapters / "kept.ipynb", text(f"# Kept\n\n{words}, and [more](dropped.ipynb#dropped)."))
    write(chapters / "dropped.ipynb", text(f"# Dropped\n\n{words}"), code("1 / 0"))


def write_theirs(folder):
    """The first has no title, tags or ids, and has what Jupyter forgives and Sphinx does not."""
    pasted = text("### The ages\n\n![A dot](attachment:dot.gif) $$x$$ [Up](#The-ages)\n\n---")
    pasted["attachments"] = {"dot.gif": {"image/gif": DOT}}
    cells = [code(IMPORTS), pasted, code(f"import tools\n{READING}\nprint(tools.half(ages.sum()))")]
    cells += [code("import warnings\nwarnings.warn('old')"), text("# End\n\n```nonesuch\nx\n```")]
    cells = [{key: cell[key] for key in cell if key != "id"} for cell in cells]
    kernel = {"kernelspec": {"name": "conda-env-ml-py", "display_name": "ml"}}
    notebook = {"cells": cells, "metadata": kernel, "nbformat": 4, "nbformat_minor": 4}
    write(
        folder / "book/chapters/checked.ipynb",
        *(text("# Checked"), code(IMPORTS), code(READING), text("## Exercises")),
        text("### Exercise 1: add\n\nFind the total.", "exercise"),
        code("total = 90.0\n\ncheck(1)", "starter"),
        text(FOLDS, "solution"),
    )
    for name, content in {
        "edition.yml": SETTINGS,
        "book/chapters/Ward round.ipynb": json.dumps(notebook),
        "book/chapters/tools.py": "def half(x):\n    return x / 2\n",
        "book/chapters/data/patients.csv": "age\n20\n30\n40\n",
        "book/chapters/data/marks.csv": "Confidential",
        "book/exercises/checked.py": EXERCISES,
        "book/problems/checked.py": PROBLEMS,
    }.items():
        (folder / name).parent.mkdir(exist_ok=True)
        (folder / name).write_text(content)


@pytest.fixture(scope="module")
def fork(tmp_path_factory):
    """The fork after it has pulled our later change, and what its build then printed."""
    ours, theirs = tmp_path_factory.mktemp("ours"), tmp_path_factory.mktemp("theirs")
    for name in MACHINERY:
        shutil.copytree(ROOT / name, ours / name)
    for name in (".gitignore", "_config.yml"):
        shutil.copy(ROOT / name, ours)
    (ours / "_toc.yml").write_text(TOC)
    write_ours(ours, "A misprint")
    write(
        ours / "book/coursework/1-task.ipynb",
        text("# Task\n\nIt follows [Dropped](../chapters/dropped.ipynb)."),
    )
    for name, page in {
        "index": "# Front",
        "revise": "# Revise\n\n```{revise}\n```",
        "coursework/index": "# Work",
    }.items():
        (ours / f"book/{name}.md").write_text(page)
    python = [sys.executable, "-m"]
    subprocess.run(
        [*python[:1], "-c", "from book._tools.contents import write; write()"], cwd=ours, check=True
    )
    git(ours, "init", "--initial-branch=main")
    commit(ours)

    git(ours, "clone", ours, theirs)
    write_theirs(theirs)
    subprocess.run([*python, "book._tools.refresh", "checked"], cwd=theirs, check=True)
    assert git(theirs, "diff", "--name-only") == ""  # nothing of ours has changed
    commit(theirs)

    write_ours(ours, "A correction")
    write(ours / "book/chapters/later.ipynb", text("# Later"), code("1 / 0"))
    (ours / "_toc.yml").write_text(TOC + "      - file: book/chapters/later\n")
    config = (ours / "_config.yml").read_text("utf-8")
    (ours / "_config.yml").write_text(config.replace("Text under", "Words under"), "utf-8")
    commit(ours)

    git(theirs, "remote", "add", "upstream", ours)
    git(theirs, "pull", "--no-rebase", "--no-edit", "upstream", "main")
    for stale in ("_static/book.css", "book/chapters/dropped.html"):  # from a build of everything
        (theirs / "_build/html" / stale).parent.mkdir(parents=True)
        (theirs / "_build/html" / stale).write_text("Gooseberry")
    if pyodide.STAMP.exists():
        shutil.copytree(pyodide.FOLDER, theirs / pyodide.FOLDER.relative_to(ROOT))
    result = build(theirs)
    assert result.returncode == 0, result.stdout + result.stderr
    return theirs, result.stdout


@pytest.fixture
def site(fork):
    return fork[0] / "_build/html"


def test_our_change_merges_and_shows(fork, site):
    page = (site / "book/chapters/kept.html").read_text("utf-8")
    assert "A correction, and more." in page and "Words under" in page
    pages = sorted(path.stem for path in site.glob("book/chapters/*.html"))
    assert pages == ["Ward round", "checked", "kept"]
    assert git(fork[0], "status", "--porcelain") == ""


def test_the_settings_give_the_addresses(site):
    kept, own = ((site / f"book/chapters/{n}.html").read_text("utf-8") for n in ("kept", "checked"))
    assert "/github/course/fork/blob/teaching/" in kept
    assert "/gh/course/fork/teaching" in own and "colab.research" not in own
    assert "https://example.edu/ours/install/" in (site / "book/chapters/kept.ipynb").read_text(
        "utf-8"
    )


def test_the_build_says_what_is_published_and_what_is_lacking(fork):
    assert "Ward round.ipynb is published with data/patients.csv and tools.py." in fork[1]
    assert "The assignment 1-task follows dropped, which this edition leaves out" in fork[1]


def test_neither_a_private_file_nor_a_solution_is_published(browser, site):
    files = [path.read_bytes() for path in site.rglob("*") if path.is_file()]
    for secret in (b"Confidential", b"Gooseberry", b"total = ages"):
        assert not [path for path in files if secret in path], secret
    packed = json.loads((site / "book/chapters/Ward round.cells.json").read_bytes())["files"]
    assert list(packed) == ["data/patients.csv", "tools.py"]
    printed = "".join(
        p.extract_text() for p in PdfReader(io.BytesIO(make_pdf(browser, site))).pages
    )
    assert "Our course" in printed and "Add them." in printed and "Hint" in printed
    assert "Gooseberry" not in printed and "Dropped" not in printed.replace("Dropped (in", "")


def test_their_problems_are_on_revise(site):
    assert "Count the beds" in (site / "book/revise.html").read_text("utf-8")


def test_the_download_runs_alone(site, tmp_path):
    notebook = nbformat.read(site / "book/chapters/Ward round.ipynb", 4)
    nbformat.validate(notebook)
    notebook.cells = [c for c in notebook.cells if "get-genlib" not in c.metadata.get("tags", [])]
    runs.execute(notebook, tmp_path / "saved.ipynb")
    assert "45.0\n" in [out.get("text") for c in runs.code_cells(notebook) for out in c.outputs]
    assert [path.name for path in tmp_path.glob("data/*")] == ["patients.csv"]


def test_the_page_reads_the_data_and_checks_an_exercise(browser, site):
    if not pyodide.STAMP.exists():
        missing("Python for the page has not been gathered. Run: python run.py")
    handler = partial(UnderSubPath, directory=site)
    with ThreadingHTTPServer(("127.0.0.1", 0), handler) as server, browser.new_page() as page:
        Thread(target=server.serve_forever, daemon=True).start()
        chapters = f"http://127.0.0.1:{server.server_port}{SUB_PATH}/book/chapters"
        visit(page, f"{chapters}/Ward round.html")
        expect(page.locator("h1")).to_contain_text("Ward round")
        expect(page.locator("main")).not_to_contain_text("$")
        cell = page.locator(".cell", has_text="tools.half")
        cell.locator(".cell_output").evaluate("output => output.textContent = ''")
        cell.get_by_role("button", name="Run").click()
        expect(cell).to_contain_text("45.0", timeout=PATIENCE)
        visit(page, f"{chapters}/checked.html")
        page.locator(".starter").get_by_role("button", name="Check").click()
        expect(page.locator(".starter")).to_contain_text("passes every check", timeout=PATIENCE)
        server.shutdown()


def test_a_mistyped_link_or_setting_still_fails_the_build(fork, tmp_path):
    unbuilt = shutil.ignore_patterns("_build", ".git")
    shutil.copytree(fork[0], tmp_path, dirs_exist_ok=True, ignore=unbuilt)
    (tmp_path / "edition.yml").write_text("chapters: kpet")
    result = build(tmp_path)
    assert result.returncode and "Did you mean kept?" in result.stderr
    assert "Traceback" not in result.stdout + result.stderr
    (tmp_path / "edition.yml").write_text("chapters: kept")
    (tmp_path / "book/index.md").write_text("# Front\n\n[There](chapters/droped.ipynb)")
    result = build(tmp_path)
    assert result.returncode and "droped" in result.stderr
