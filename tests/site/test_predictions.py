"""Choosing, checking, and what a "Predict first" question holds back."""

import io

import pytest
from playwright.sync_api import expect
from pypdf import PdfReader

from book._tools.browser import visit
from book._tools.pdf import make_pdf
from tests.site.markup import parse
from tests.site.reading import PAGES, PHONE, open_tab
from tests.site.small_book import folder_of, question

pytestmark = pytest.mark.site
ONE = "book/one.html"
ANSWER = "The giraffe is tall."


@pytest.fixture
def page(browser, small_site):
    with open_tab(browser, small_site) as tab:
        visit(tab.page, small_site + ONE)
        yield tab.page
        assert tab.problems == []


@pytest.mark.parametrize("scripts", [True, False], ids=["scripts", "no scripts"])
def test_choosing_shows_no_verdict_and_moves_nothing(browser, small_site, scripts):
    with open_tab(browser, small_site, java_script_enabled=scripts) as tab:
        page = tab.page
        (visit if scripts else type(page).goto)(page, small_site + ONE)
        asked = question(page, "How tall?")
        asked.scroll_into_view_if_needed()
        expect(asked.get_by_role("button", name="Check")).to_be_disabled()
        frame, spot = asked.bounding_box(), asked.locator("button").bounding_box()
        asked.get_by_label("Low").click()
        for _ in range(5):
            expect(asked.locator(".gl-reason:visible")).to_have_count(0)
            assert asked.bounding_box() == frame
            assert asked.locator("summary:visible").bounding_box() == pytest.approx(spot, abs=1)
            page.keyboard.press("ArrowDown")
        page.keyboard.press("Tab")
        page.keyboard.press("Space")
        expect(asked.locator(".gl-reason:visible")).to_have_text("Yes. Because of High.")
        expect(page.get_by_text(ANSWER)).to_be_visible()


def test_a_tap_on_check_lets_the_section_go_on_for_good(browser, small_site):
    with open_tab(browser, small_site, viewport=PHONE, has_touch=True, is_mobile=True) as tab:
        page = tab.page
        visit(page, small_site + ONE)
        asked = question(page, "How tall?")
        asked.get_by_text("Low", exact=True).tap()
        expect(page.get_by_text(ANSWER)).to_be_hidden()
        asked.locator("summary:visible").tap()
        expect(page.get_by_text(ANSWER)).to_be_visible()
        expect(page.locator("#guessing > .held-notice")).to_be_hidden()
        asked.get_by_text("Middling", exact=True).tap()
        expect(asked.locator(".gl-reason:visible")).to_have_count(0)
        expect(page.get_by_text(ANSWER)).to_be_visible()


def test_skipping_by_keyboard_carries_on_from_there(page):
    page.get_by_role("button", name="Skip the question").first.press("Enter")
    expect(page.get_by_text(ANSWER)).to_be_visible()
    expect(page.locator(".gl-reason:visible")).to_have_count(0)
    page.keyboard.press("Tab")
    expect(page.locator("#guessing > .held :focus")).to_have_count(1)


def test_only_a_prediction_holds_and_only_to_the_next_heading(page):
    expect(page.get_by_text("Back on the savannah.")).to_be_hidden()
    expect(page.locator("#boxed > .slip")).to_have_text("Boxed# A slip follows a held part.")
    for words in ("An overture.", "Nothing holds this.", "In plain view."):
        expect(page.get_by_text(words)).to_be_visible()


def test_a_question_that_ends_its_section_holds_the_next(page):
    expect(page.get_by_role("heading", name="The sequel")).to_be_visible()
    expect(page.get_by_text("The trench is deep.")).to_be_hidden()
    question(page, "How deep?").get_by_label("Low").click()
    page.keyboard.press("Enter")
    expect(page.get_by_text("The trench is deep.")).to_be_visible()
    expect(page.get_by_text(ANSWER)).to_be_hidden()


def test_a_question_in_a_fold_holds_the_rest_of_that_fold(page):
    page.get_by_role("button", name="Skip the question").first.click()
    page.get_by_text("The neck.").click()
    expect(page.get_by_text("As in a mouse.")).to_be_hidden()
    expect(page.get_by_text("The legs.")).to_be_visible()
    question(page, "How many?").get_by_label("High").click()
    page.keyboard.press("Enter")
    expect(page.get_by_text("As in a mouse.")).to_be_visible()


def test_it_is_held_before_its_script_arrives(browser, small_site):
    with open_tab(browser, small_site) as tab:
        tab.page.route("**/book.js*", lambda route: route.fulfill(body=""))
        tab.page.goto(small_site + ONE)
        expect(tab.page.locator("#guessing > .held-notice")).to_be_visible()
        tab.page.get_by_role("button", name="Skip the question").first.click()  # to no effect
        expect(tab.page.get_by_text(ANSWER)).to_be_hidden()


def test_a_link_to_the_heading_reveals_nothing(page):
    for heading in ("Guessing", "The sequel"):
        page.locator(".on-this-page").get_by_role("link", name=heading).click()
        expect(page.get_by_role("heading", name=heading)).to_be_in_viewport()
    expect(page.locator(".held:not([hidden])")).to_have_count(0)


@pytest.mark.parametrize("query", [None, "", "?show=explore-tilt&slope=3"])
def test_a_link_reaches_a_figure_that_is_held(page, small_site, query):
    if query is None:
        page.get_by_role("link", name="Inside").click()
    else:
        page.goto("about:blank")
        visit(page, f"{small_site}{ONE}{query}#explore-tilt")
    expect(page.locator("#explore-tilt")).to_be_in_viewport(ratio=0.99)
    expect(page.locator("#explore-tilt .gl-caption")).to_contain_text("3" if query else "2")
    expect(page.locator("#guessing > .held-notice")).to_be_hidden()


@pytest.mark.parametrize("words", ["giraffe", "As in a mouse", "By induction"])
def test_the_browsers_own_search_reaches_it(page, small_site, words):
    """A text fragment uses find-in-page's machinery, which a test cannot work directly."""
    page.goto("about:blank")
    visit(page, f"{small_site}{ONE}#:~:text={words}")
    expect(page.get_by_text(words)).to_be_in_viewport()
    expect(page.locator(".held-notice:visible + .held:not([hidden])")).to_have_count(0)


@pytest.mark.parametrize(
    ("query", "released", "unfolded"), [("overture", 0, 0), ("giraffe", 1, 0), ("mouse", 2, 1)]
)
def test_a_search_result_opens_only_what_hides_its_match(
    page, small_site, query, released, unfolded
):
    visit(page, f"{small_site}search.html?q={query}")
    page.locator("#search-results a").click()
    expect(page.locator("#guessing").get_by_text(query)).to_be_visible()
    expect(page.locator(".held:not([hidden])")).to_have_count(released)
    expect(page.locator(".deeper[open]")).to_have_count(unfolded)


def test_paper_holds_nothing_back(browser, page, small_site):
    for pdf in (page.pdf(), make_pdf(browser, folder_of(small_site))):
        text = " ".join(
            " ".join(s.extract_text() for s in PdfReader(io.BytesIO(pdf)).pages).split()
        )
        for words in (ANSWER, "As in a mouse.", "The neck.", "By induction.", "four hooves"):
            assert words in text
        for words in ("Skip the question", "Open all", "Because of Low", "Hide"):
            assert words not in text
    chapters, _, back = text.rpartition("Answers and solutions")
    assert "Because of High" in back and "Because of High" not in chapters


@pytest.mark.parametrize("name", [name for name in PAGES if "/chapters/" in name])
def test_every_prediction_in_the_book_holds_something(site, name):
    chapter = parse(site / name)
    for asked in chapter.select(".question:has(.gl-title:-soup-contains('Predict first'))"):
        held = chapter.select_one(f".held[data-after='{asked['data-question']}']")
        assert held and held.text.strip(), asked.legend.text
