"""In a real browser, every cell and solution prints what Jupyter prints, and every Check works."""

import nbformat
import pytest

from book._ext.running import SLOW
from book._practice import Code
from book._practice.exercises import exercises_of
from book._python.cells import ANSWERS, STARTER, tags
from book._tools.browser import open_everything, visit
from book._tools.coding import CodeCell
from tests.chapters.running import BOOK, CHAPTERS, FENCE, cells
from tests.site.reading import open_tab

pytestmark = [pytest.mark.site, pytest.mark.page_by_page]
APART = {"hide-input", "remove-input", "remove-cell", STARTER, ANSWERS}


@pytest.fixture(scope="module", params=CHAPTERS)
def name(request):
    return request.param


@pytest.fixture(scope="module")
def page(browser, served, name):
    with open_tab(browser, served) as tab:
        visit(tab.page, f"{served}book/chapters/{name}.html")
        open_everything(tab.page)
        assert not [file for file in tab.files if "python" in file or "cells" in file]
        yield tab.page
        assert tab.problems == []


@pytest.fixture(scope="module")
def exercises(name):
    path = BOOK / f"chapters/{name}.ipynb"
    return exercises_of(nbformat.read(path, as_version=4), path)


def stored_output(cell):
    """nbval holds these to what Jupyter gives."""
    texts = (out.get("text") or out.data.get("text/plain") for out in cell.outputs)
    return "".join(text if text.endswith("\n") else f"{text}\n" for text in texts if text)


def test_every_cell_prints_what_jupyter_prints(page, name):
    page.evaluate("for (const fold of document.querySelectorAll('.fold')) fold.open = true")
    shown = [c for c in cells(name, "code") if not tags(c) & (APART - {"hide-input"})]
    for cell in reversed(shown):  # so that none has been run by the one before it
        on_page = CodeCell(page, cell.id)
        if on_page.bar.count():
            assert (on_page.press(), on_page.told.inner_text()) == (stored_output(cell), ""), (
                cell.id
            )
        else:
            assert "in Jupyter" in page.locator(f".cell-{cell.id} .in-jupyter").inner_text()
            assert tags(cell) & {"hide-input", SLOW}, cell.source


def test_each_solution_passes_each_starter_fails_and_each_mistake_is_named(page, exercises):
    for exercise in (each for each in exercises if isinstance(each.scheme, Code)):
        cell = CodeCell(page, exercise.starter_id)
        cell.press("Check")
        assert cell.told.inner_text().startswith("Still to write"), exercise.number
        lines = cell.press("Check", exercise.solution).rstrip().splitlines()
        stated = dict(FENCE.findall(exercise.cells[-1].source))[exercise.solution]
        assert [line.rstrip() for line in lines] == stated.splitlines()
        assert cell.told.inner_text() == "Right. It passes every check."
        for mistake in exercise.scheme.mistakes:
            cell.press("Check", exercise.with_mistake(mistake))
            said = cell.told.locator("p").text_content()
            assert said == f"Not yet. {mistake.feedback}".replace("`", "")


def test_each_box_takes_its_answer_and_names_its_mistakes(page, exercises):
    for name, number in (pair for each in exercises for pair in each.numbers.items()):
        box = page.locator(f"#answer-{name}")
        part = page.locator(".asked").filter(has=box)
        for place, value in enumerate(number.values):
            box.fill(f"{100 * value:.10g}%" if number.share else f"{value:.10g}")
            box.press("Enter")
            assert part.locator(".verdict").inner_text() == ("Not yet." if place else "Right.")
            reasons = part.locator("[data-mistake]").evaluate_all("all => all.map(p => !p.hidden)")
            assert reasons == [n == place for n in range(1, len(number.values))]


def test_few_visible_cells_need_jupyter():
    visible = [cell for name in CHAPTERS for cell in cells(name, "code") if not tags(cell) & APART]
    assert sum(SLOW in tags(cell) for cell in visible) <= len(visible) / 10
