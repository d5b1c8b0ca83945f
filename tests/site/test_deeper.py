"""Optional parts: their folds on the site, their end in Jupyter, and their misuse."""

import nbformat
import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from book._tools.browser import open_everything, visit
from book._tools.optional import END
from book._tools.refresh import shape
from tests.site.building import build, built, code, text, write
from tests.site.markup import parse
from tests.site.reading import PHONE, open_tab
from tests.site.small_book import lay_out

pytestmark = pytest.mark.site
START = "**Optional: more.** A teaser."


@pytest.fixture
def page(browser, small_site):
    with open_tab(browser, small_site) as tab:
        visit(tab.page, f"{small_site}book/one.html")
        yield tab.page
        assert tab.problems == []


def test_a_fold_runs_to_the_next_start_or_an_untagged_cell(page):
    page.get_by_role("button", name="Skip the question").first.click()
    neck, legs = page.locator("#optional-the-neck"), page.locator("#optional-the-legs")
    expect(neck.locator("> summary .deeper-title")).to_have_text("The neck.")
    expect(neck.locator("> summary .deeper-teaser mjx-container")).to_be_visible()
    expect(page.get_by_text("Back on the savannah.")).to_be_visible()
    expect(page.locator(".deeper > :not(summary):visible")).to_have_count(0)
    neck.locator("> summary").press("Enter")
    expect(neck.locator("> .primer")).to_have_text("Seven vertebrae.", use_inner_text=True)
    expect(legs.locator(".cell_output")).to_be_hidden()
    legs.locator("> summary").click()
    expect(legs.locator(".cell_output")).to_be_visible()
    expect(legs.locator(".cell_input")).to_be_hidden()


def test_a_link_to_a_heading_opens_the_fold_that_is_its_body(page):
    expect(page.locator("#the-proof > h2")).to_be_visible()
    for _ in range(2):  # the second time, the address does not change
        expect(page.get_by_text("By induction.")).to_be_hidden()
        page.get_by_role("link", name="the proof", exact=True).click()
        expect(page.get_by_text("By induction.")).to_be_in_viewport()
        page.get_by_text("Every step.").click()
    page.reload()
    expect(page.get_by_text("By induction.")).to_be_hidden()


def test_a_link_reaches_a_figure_in_a_fold(page, small_site):
    visit(page, f"{small_site}book/one.html?show=explore-lean&slope=1#explore-lean")
    expect(page.locator("#explore-lean")).to_be_in_viewport(ratio=0.99)


def test_search_finds_a_fold_but_no_solution_in_it(page, small_site):
    for query, found in (("induction", 1), ("halve", 1), ("tetrad", 0)):
        visit(page, f"{small_site}search.html?q={query}")
        assert page.locator("#search-results li").count() == found


def test_the_switch_opens_every_fold_in_the_book(page, small_site):
    page.get_by_role("switch", name="Open all optional parts").click()
    expect(page.locator(".deeper[open]")).to_have_count(3)
    expect(
        page.locator(".fold[open], .held:not([hidden]), details:not([class])[open]")
    ).to_have_count(0)
    visit(page, f"{small_site}book/two.html")
    expect(page.get_by_role("switch")).to_be_checked()
    expect(page.get_by_text("A digression.")).to_be_visible()
    page.get_by_text("An aside.").click()
    expect(page.get_by_text("A digression.")).to_be_hidden()
    page.reload()
    expect(page.get_by_text("A digression.")).to_be_hidden()

    visit(page, f"{small_site}book/one.html")
    page.get_by_role("switch").press("Space")
    expect(page.locator(".deeper[open]")).to_have_count(0)
    page.get_by_role("switch").press("Space")
    visit(page, f"{small_site}book/two.html")
    expect(page.get_by_text("A digression.")).to_be_visible()
    visit(page, f"{small_site}book/index.html")
    expect(page.get_by_role("switch")).to_have_count(0)


@pytest.mark.parametrize("scheme", ["light", "dark"])
def test_folds_notices_and_the_offer_are_accessible_on_a_phone(page, scheme):
    page.set_viewport_size(PHONE)
    page.emulate_media(color_scheme=scheme)
    page.get_by_text("Every step.").click()
    page.goto("about:blank")
    page.go_back()
    page.evaluate("document.querySelector('.continue').hidden = false")
    for _ in ("as it opens", "with everything open"):
        found = Axe().run(page, {"exclude": ["svg[role=img] > g", "mjx-math"]}, {"preload": False})
        assert found.response["violations"] == []
        assert page.evaluate("document.documentElement.scrollWidth") <= PHONE["width"]
        open_everything(page)


def test_jupyter_is_told_where_each_part_ends_and_the_site_is_not(tmp_path):
    cells = [
        text("# One"),
        text(f"{START}\n\n```python\n# no heading\n```", "deeper"),
        text("**Optional: kNN,\nagain.**", "deeper"),
        text("Inside.", "deeper"),
        text(f"{START}\n\nThe same title.", "deeper"),
        text("Outside."),
    ]
    notebook = nbformat.v4.new_notebook(cells=cells)
    for _ in range(2):
        shape(notebook, tmp_path / "one.ipynb")
        nbformat.validate(notebook)
        assert [i for i, cell in enumerate(notebook.cells) if cell.source == END] == [2, 5, 7]
    lay_out(tmp_path)
    write(tmp_path / "book/one.ipynb", *notebook.cells)
    built(tmp_path)
    page = parse(tmp_path / "_build/html/book/one.html")
    assert "End of the optional" not in page.text
    assert {fold["id"]: fold.strong.text for fold in page.select(".deeper")} == {
        "optional-more": "More.",
        "optional-knn-again": "kNN,\nagain.",
        "optional-more-part-2": "More.",
    }


@pytest.mark.parametrize(
    ("cells", "message"),
    [
        ([code("1 + 1", "deeper")], "the cell '1 + 1' is in no fold"),
        ([text(START, "deeper"), text("Words.\n\n## Late", "deeper")], "heading in the middle"),
        ([text(START, "deeper"), text("Untagged.")], "is empty"),
    ],
)
def test_misuse_fails_the_build(tmp_path, cells, message):
    lay_out(tmp_path)
    write(tmp_path / "book/one.ipynb", text("# One"), *cells)
    result = build(tmp_path)
    assert result.returncode != 0
    assert (
        message in result.stdout + result.stderr and "In book/one" in result.stdout + result.stderr
    )
