"""Editing and running code in the page, as a reader does."""

import pytest
from playwright.sync_api import expect

from book._tools.browser import PATIENCE, open_everything, visit
from book._tools.coding import CodeCell
from tests.site.reading import open_tab, serious_violations

pytestmark = pytest.mark.site
CHAPTER = "book/chapters/cross-validation.html"
FIRST, LATER, TASK = "14cf9b24", "curve-in-digits", "write-k-fold-starter"
TABLET = {"viewport": {"width": 768, "height": 1024}, "has_touch": True, "is_mobile": True}


def arrive(page, root):
    visit(page, root + CHAPTER)
    open_everything(page)
    return CodeCell(page, FIRST)


@pytest.fixture(scope="module")
def tab(browser, served):
    with open_tab(browser, served) as opened:
        arrive(opened.page, served)
        yield opened
        assert opened.problems == []


@pytest.fixture
def cell(tab):
    """The chapter's first cell, which is afterwards put back as the book has it."""
    yield (found := CodeCell(tab.page, FIRST))
    if found.button("Reset").is_visible():
        found.button("Reset").click()


def test_python_loads_when_asked_shows_its_size_and_is_kept(browser, served):
    with open_tab(browser, served) as tab:
        cell = arrive(tab.page, served)
        assert not [file for file in tab.files if "python" in file]
        cell.bar.evaluate("""bar => new MutationObserver(() => (window.seen ??= []).push(
            [bar.querySelector("[role=status]").textContent, bar.querySelector("progress").position]
        )).observe(bar, {subtree: true, childList: true, attributes: true})""")
        printed = cell.press()
        loading = [(words, part) for words, part in tab.page.evaluate("seen") if "MB" in words]
        assert len({part for _, part in loading}) > 2 and loading[-1][1] == 1
        assert [file for file in tab.files if "/data/" in file] == [
            "_static/python/data/auto_mpg.npz"
        ]
        assert "_static/python/pyodide.asm.wasm" in tab.files

        tab.files.clear()
        assert arrive(tab.page, served).press() == printed
        assert not [file for file in tab.files if file.endswith((".wasm", ".whl", ".zip"))]
        assert tab.problems == []


def test_the_keyboard_alone_edits_runs_and_leaves(cell, tab):
    keys = tab.page.keyboard
    cell.button("Edit").press("Enter")
    expect(cell.editor).to_be_focused()
    keys.press("ControlOrMeta+a")
    keys.type("for n in (1, 2):\nprint(n * len(cars.y))")
    keys.press("Shift+Enter")
    assert cell.wait() == "392\n784\n"
    keys.press("Escape")
    keys.press("Tab")
    expect(cell.button("Run")).to_be_focused()


def test_a_finger_edits_and_curly_quotes_are_straightened(browser, served):
    with open_tab(browser, served, **TABLET) as tab:
        arrive(tab.page, served)
        task = CodeCell(tab.page, TASK)
        task.frame.locator("pre").tap()
        expect(task.editor).to_be_focused()
        tab.page.keyboard.press("ControlOrMeta+a")
        tab.page.keyboard.type("print(“a”, ‘b’)")
        task.button("Run").tap()
        assert task.wait() == "a b\n"
        assert tab.page.evaluate("document.documentElement.scrollWidth") <= 768


def test_an_endless_flood_is_cut_and_stopped_and_the_code_survives_a_reload(cell, tab, served):
    source = "while True:\n    print('again')"
    cell.write(source)
    cell.button("Run").click()
    expect(cell.printed).to_contain_text("output is cut", timeout=PATIENCE)
    waiting = CodeCell(tab.page, LATER)
    waiting.button("Run").click()  # so the page still answers
    expect(waiting.status).to_contain_text("Waiting")
    cell.button("Stop").click()
    assert cell.wait().count("again") == 200
    expect(cell.status).to_contain_text("Stopped")
    assert waiting.press() and not waiting.told.inner_text()

    arrive(tab.page, served)
    expect(cell.editor).to_have_text(source, use_inner_text=True)
    expect(cell.frame).to_contain_text("From the book's code")


def test_output_and_errors_stay_text(cell):
    markup = "<img src=x onerror=alert(1)>"
    assert cell.press("Run", f"print({markup!r})\nraise ValueError({markup!r})") == f"{markup}\n"
    assert cell.told.inner_text().startswith(f"Line 2:\n    raise ValueError({markup!r})")
    assert cell.frame.locator("img").count() == 0


@pytest.mark.parametrize(
    ("source", "said"),
    [
        ("import matplotlib.pyplot as plt", "cannot draw. To do this in Jupyter"),
        ("from genlib.notebook import figure", "cannot draw. To do this in Jupyter"),
        ("from sklearn import tree", "only numpy and genlib. To do this in Jupyter"),
        ("input()", "cannot ask for input"),
    ],
)
def test_what_the_page_cannot_do_is_explained(cell, source, said):
    cell.press("Run", source)
    assert said in cell.told.inner_text()


def test_a_scikit_learn_block_points_to_jupyter(tab, site):
    expect(tab.page.locator("#in-scikit-learn .in-jupyter")).to_contain_text("runs in Jupyter")
    banning = (site / "book/coursework/2-grain-scanner.html").read_text("utf-8")
    assert "sklearn" in banning and "has no scikit-learn" not in banning


def test_an_edit_reaches_later_cells_marks_its_figures_and_can_be_undone(cell, tab, served):
    page, later = tab.page, CodeCell(tab.page, LATER)
    original, before = cell.frame.locator("pre").first.text_content(), later.press()
    edit = original.replace("mpg[dev]", "2 * mpg[dev]")
    cell.press("Run", edit)
    assert later.press() != before
    expect(later.frame).to_contain_text("uses your edit above")

    arrive(page, served)
    stale = page.locator(".cell:has(> .left-behind):has(svg)")
    expect(stale.first).to_contain_text("This figure is still the book's")
    assert stale.count() < page.locator(".cell:has(svg)").count()
    cell.button("Reset").click()
    expect(page.locator(".left-behind")).to_have_count(0)
    assert cell.frame.locator("pre").first.text_content().strip() == original.strip()
    assert later.press() == before
    cell.button("Undo reset").click()
    expect(cell.editor).to_contain_text("2 * mpg[dev]")


@pytest.mark.parametrize("scheme", ["light", "dark"])
def test_an_editor_with_its_result_is_accessible(cell, tab, scheme):
    tab.page.emulate_media(color_scheme=scheme)
    cell.press("Run", "print('so far')  # a note\n1 / 0")
    assert serious_violations(tab.page) == []


def test_a_failed_download_is_explained_and_can_be_tried_again(browser, served):
    with open_tab(browser, served) as tab:
        cell = arrive(tab.page, served)
        for lost, said in ("*.wasm*", "could not be loaded"), ("*.npz*", "could not be fetched"):
            tab.page.context.route(f"**/{lost}", lambda route: route.fulfill(status=404))
            cell.press()
            assert said in cell.told.inner_text()
            tab.page.context.unroute(f"**/{lost}")
        assert cell.press().startswith("best degree")


def test_from_a_disk_run_says_how_to_serve_the_site(browser, site):
    with open_tab(browser, f"{site.as_uri()}/") as tab:
        cell = arrive(tab.page, f"{site.as_uri()}/")
        cell.press("Run", "print(1)")
        assert "python run.py serve" in cell.told.inner_text() and tab.problems == []


def test_a_build_without_python_says_so(browser, small_site):
    with open_tab(browser, small_site) as tab:
        visit(tab.page, f"{small_site}book/one.html")
        open_everything(tab.page)
        tab.page.locator(".fold:has(.run-bar) > summary").first.click()
        tab.page.locator("main").get_by_role("button", name="Run").first.click()
        expect(tab.page.locator(".told")).to_contain_text("built without Python")


def test_a_box_asks_what_an_unclear_number_means_and_keeps_it(browser, site):
    root = f"{site.as_uri()}/"
    with open_tab(browser, root) as tab:
        arrive(tab.page, root)
        box = tab.page.locator("#answer-1a")
        part = tab.page.locator(".asked").filter(has=box)
        box.fill("10,500")
        box.press("Enter")
        expect(part.locator(".verdict")).to_have_text("Do you mean 10.5 or 10500?")
        part.get_by_role("button", name="10.5").click()
        arrive(tab.page, root)
        expect(box).to_have_value("10.5")
        expect(part.locator(".verdict")).to_have_text("Right.")
        box.fill("11")
        expect(part.locator(".verdict")).to_be_empty()
