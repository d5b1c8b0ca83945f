"""The first chapter and a small notebook in real JupyterLab, on the loopback interface."""

import json
import os
import re
import secrets
import subprocess
import sys
import time
from pathlib import Path

import nbformat
import pytest
from nbformat.sign import NotebookNotary
from playwright.sync_api import expect

from book._tools.refresh import METADATA
from tests.site.reading import DESKTOP

pytestmark = pytest.mark.site
CHAPTER = Path(__file__).parents[2] / "book/chapters/generalisation.ipynb"
PATIENCE = 180_000  # milliseconds
NOTEBOOK = "jupyterapp.shell.currentWidget"
SAMPLE = [
    r"""from genlib.notebook import *

@explorable("A line that tilts.", title="Slope", slope=Slider("Slope", [1, 2, 3]))
def tilt(ax, slope):
    ax.plot([0, 1], [0, slope], color=colours.FIT)
    ax.set(xlabel="across")
    return rf"The [line]{{fit}} is $\hat y = {slope} x$."

tilt""",
    'fig, ax = figure("Dots.")\nax.plot(range(9), "o")\nax.set(xlabel="across")\nfig',
    r'question(r"Is $\frac{1}{2} < \sigma^2$?", right("Yes", "Because."), wrong("No", "Because."))',
]


@pytest.fixture(scope="module")
def lab(browser, tmp_path_factory):
    """A server with settings of its own: its folder, its address and its token."""
    home, token = tmp_path_factory.mktemp("lab"), secrets.token_hex()
    # JupyterLab draws only the cells in view, unless told otherwise. The tests read them all.
    settings = home / "config/lab/user-settings/@jupyterlab/notebook-extension"
    settings.mkdir(parents=True)
    (settings / "tracker.jupyterlab-settings").write_text('{"windowingMode": "none"}')
    options = [
        "--no-browser",
        "--allow-root",
        "--ip=127.0.0.1",
        "--port=0",
        f"--IdentityProvider.token={token}",
        "--LabApp.expose_app_in_browser=True",
        "--LabApp.extension_manager=readonly",
        "--LabApp.news_url=None",
        "--LabApp.check_for_updates_class=jupyterlab.NeverCheckForUpdate",
    ]
    folders = {f"JUPYTER_{n.upper()}_DIR": str(home / n) for n in ("config", "data", "runtime")}
    with (home / "log").open("w") as log:
        command = [sys.executable, "-m", "jupyterlab", *options]
        server = subprocess.Popen(command, cwd=home, env=os.environ | folders, stderr=log)
    try:
        deadline = time.monotonic() + PATIENCE / 1000
        while "is running at" not in (said := (home / "log").read_text()):
            assert server.poll() is None and time.monotonic() < deadline, said
            time.sleep(0.2)
        details = json.loads(next(home.glob("runtime/jpserver-*.json")).read_text())
        yield home, details["url"], token
    finally:
        server.terminate()
        server.wait()


@pytest.fixture
def page(browser):
    with browser.new_page(viewport=DESKTOP) as page:
        page.set_default_timeout(PATIENCE)
        yield page


def wait_for_kernel(page):
    kernel = f"window.{NOTEBOOK}?.sessionContext?.session?.kernel".replace("app.", "app?.")
    page.wait_for_function(f"{kernel}?.status === 'idle'")


def open_copy(page, lab, notebook):
    """Open the notebook under a new name, and return its path."""
    home, url, token = lab
    copy = home / f"{secrets.token_hex(4)}.ipynb"
    nbformat.write(notebook, copy)
    page.goto(f"{url}lab/workspaces/{copy.stem}/tree/{copy.name}?token={token}")
    wait_for_kernel(page)
    return copy


def shown(page, selector):
    return page.locator(".jp-Notebook").locator(selector).locator("visible=true")


def expect_shown(page, counts):
    for selector, count in counts.items():
        expect(shown(page, selector)).to_have_count(count, timeout=PATIENCE)


def assert_no_raw_text(page):
    outputs = "\n".join(shown(page, ".jp-OutputArea-output").all_inner_texts())
    assert re.findall(r"line: x|checksums|model not found|Loading widget|\\[a-z(]", outputs) == []


def move_slider(page):
    explorable = shown(page, ".explorable:has([role=slider])").first
    picture = explorable.locator(".gl-panels")
    before = picture.element_handle()
    drawn = before.inner_html()
    slider = explorable.get_by_role("slider").first
    at_end = slider.get_attribute("aria-valuenow") == slider.get_attribute("aria-valuemax")
    slider.press("ArrowLeft" if at_end else "ArrowRight")
    page.wait_for_function("old => !old.isConnected", arg=before)
    assert picture.inner_html() != drawn


def cells():
    return json.loads(CHAPTER.read_text(encoding="utf-8"))["cells"]


def assert_no_answer_shows(page):
    notebook = page.locator(".jp-Notebook")
    assert notebook.locator(".gl-reason:visible, details[open]").count() == 0
    for i, cell in enumerate(cells()):
        if cell["cell_type"] == "code" and "question(" in "".join(cell["source"]):
            source = notebook.locator(".jp-Cell").nth(i).locator(".jp-Cell-inputWrapper")
            assert not re.search(r"right\(|wrong\(", source.inner_text())
            assert not source.locator(".cm-editor").is_visible()


def by_shift_enter(page):
    page.locator(".jp-Cell .jp-InputPrompt").first.click()
    for _ in cells():
        page.keyboard.press("Shift+Enter")
        # A Markdown cell that opened for editing would show its solution.
        assert page.locator(".jp-MarkdownCell .cm-editor:visible").count() == 0


def by_run_all(page):
    page.get_by_role("menuitem", name="Run", exact=True).click()
    page.locator(".lm-Menu [data-command='runmenu:run-all']").click()


@pytest.mark.parametrize(("run", "trusted"), [(by_shift_enter, False), (by_run_all, True)])
def test_the_chapter_asks_to_be_run_then_runs_and_gives_nothing_away(page, lab, run, trusted):
    chapter = nbformat.read(CHAPTER, as_version=4)
    chapter.metadata.title = str(trusted)  # a signature covers every notebook that is the same
    if trusted:
        with NotebookNotary(data_dir=str(lab[0] / "data")) as notary:
            notary.sign(chapter)
    open_copy(page, lab, chapter)
    trust = f"[...{NOTEBOOK}.model.cells].every(cell => cell.type != 'code' || cell.trusted)"
    assert page.evaluate(trust) == trusted
    expect(shown(page, ".gl-notice")).to_be_in_viewport(ratio=1, timeout=PATIENCE)
    waiting = re.compile(r"# @title (Figure|Explorable|Question)")
    expect_shown(
        page, {".gl-placeholder": sum(bool(waiting.match(c.source)) for c in chapter.cells)}
    )
    assert not re.search(r"\d", "".join(shown(page, ".jp-InputPrompt").all_inner_texts()))
    assert_no_raw_text(page)
    assert_no_answer_shows(page)

    run(page)
    n_code = sum(cell["cell_type"] == "code" for cell in cells())
    page.wait_for_function(f"""() => {{
        const counts = [...{NOTEBOOK}.model.cells].map(cell => cell.executionCount);
        return counts.includes({n_code}) || document.querySelector("[data-mime-type$=stderr]");
    }}""")
    notebook = page.locator(".jp-Notebook")
    assert notebook.locator("[data-mime-type$=stderr]").all_inner_texts() == []
    expect(notebook.locator(".question").first).to_be_visible()
    assert notebook.locator("details > summary").count() > 0
    assert_no_answer_shows(page)
    prose = "\n".join(notebook.locator(".jp-RenderedMarkdown").all_inner_texts())
    assert re.findall(r"```|:::|\{(?:ref|term|doc|cite|numref|eq)\}|</?details>|\$\$", prose) == []

    expect_shown(page, {".gl-notice, .gl-placeholder": 0})
    move_slider(page)

    question = notebook.locator(".question").first
    question.locator("label").first.click()
    expect(question.locator(".gl-reason:visible")).to_have_count(0)
    question.locator("summary:visible").click()
    expect(question.locator(".gl-reason:visible")).to_have_count(1)


def test_a_notebook_that_was_run_shows_its_pictures_whatever_became_of_its_kernel(page, lab):
    live = {".explorable": 1, ".gl-panels": 2, ".question": 1, "math": 2, ".gl-plain, img": 0}
    saved = {"img": 1, "text=This is a saved picture": 1, ".explorable": 0, ".gl-panels": 1}
    sample = nbformat.v4.new_notebook(metadata=METADATA)
    sample.cells = [nbformat.v4.new_code_cell(source) for source in SAMPLE]
    path = open_copy(page, lab, sample)
    by_run_all(page)
    expect_shown(page, live)
    page.evaluate(f"{NOTEBOOK}.context.save()")

    page.reload()  # while the kernel lives
    expect_shown(page, live)
    move_slider(page)

    page.evaluate(f"{NOTEBOOK}.sessionContext.restartKernel()")
    expect_shown(page, saved)

    page.evaluate(f"{NOTEBOOK}.sessionContext.shutdown()")
    page.reload()
    page.get_by_text("model not found").wait_for(state="attached")
    expect_shown(page, saved)
    assert_no_raw_text(page)

    from_elsewhere = nbformat.read(path, as_version=4)
    from_elsewhere.metadata.title = "No longer what was signed"
    open_copy(page, lab, from_elsewhere)
    untrusted = {"img": 2, "text=This is a saved picture": 1, "mjx-container": 2, ".question": 0}
    expect_shown(page, untrusted | {".jp-OutputArea >> text=/across|Because/": 0})
    assert all(image.evaluate("i => i.naturalWidth") for image in shown(page, "img").all())
    assert_no_raw_text(page)

    # The stylesheets of a cell that is run again must not uncover what the others have left.
    shown(page, ".jp-InputPrompt").first.click()
    page.keyboard.press("Shift+Enter")
    expect_shown(page, {".explorable": 1, "img": 1, ".question": 0, ".gl-figure": 0})
