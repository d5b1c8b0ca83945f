"""The contents and the Run menu, under a finger and from the keyboard."""

import pytest
from playwright.sync_api import expect

from book._tools.browser import visit
from tests.site.reading import PHONE, open_tab

pytestmark = pytest.mark.site
CHAPTER = "book/chapters/curse-of-dimensionality.html"  # far down the contents
TOUCH = {"viewport": PHONE, "has_touch": True, "is_mobile": True}
MENUS = {"contents": (".menu", ".contents"), "run": (".launch summary", ".launch ul")}


@pytest.fixture
def page(browser, served):
    with open_tab(browser, served, **TOUCH) as tab:
        visit(tab.page, served + CHAPTER)
        yield tab.page
        assert tab.problems == []


@pytest.mark.parametrize("scripts", [True, False], ids=["scripts", "no scripts"])
def test_a_tap_outside_closes_a_menu_and_presses_nothing(browser, served, scripts):
    with open_tab(browser, served, java_script_enabled=scripts, **TOUCH) as tab:
        page = tab.page
        (visit if scripts else type(page).goto)(page, served + CHAPTER)
        option = page.locator(".question label").first
        option.evaluate("option => option.scrollIntoView({block: 'end'})")
        box = option.bounding_box()
        beside_the_menu = box["x"] + box["width"] - 4, box["y"] + box["height"] / 2
        for button, panel in MENUS.values():
            place = page.locator(button).bounding_box()
            page.touchscreen.tap(place["x"] + place["width"] / 2, place["y"] + place["height"] / 2)
            expect(page.locator(panel)).to_be_visible()
            page.touchscreen.tap(*beside_the_menu)
            expect(page.locator(panel)).to_be_hidden()
            expect(option.locator("input")).not_to_be_checked()
        page.touchscreen.tap(*beside_the_menu)
        expect(option.locator("input")).to_be_checked()


def test_the_contents_lead_to_a_page_without_javascript(browser, served):
    with open_tab(browser, served, java_script_enabled=False, **TOUCH) as tab:
        page = tab.page
        page.goto(f"{served}search.html")
        expect(page.locator(".contents")).to_be_hidden()
        page.locator(".menu").tap()
        page.locator(f".contents a[href='{CHAPTER}']").tap()
        expect(page).to_have_url(served + CHAPTER)


def test_the_contents_lead_to_a_section_and_close(page):
    page.locator(".menu").tap()
    page.locator(".sections a:visible").last.tap()
    expect(page.locator(".contents")).to_be_hidden()
    expect(page.locator("section:target h2")).to_be_in_viewport()


@pytest.mark.parametrize("width, height", [(375, 560), (667, 320), (1280, 500)])
def test_the_contents_show_this_page_and_the_search_box(browser, served, width, height):
    with open_tab(browser, served, viewport={"width": width, "height": height}) as tab:
        page = tab.page
        visit(page, served + CHAPTER)
        if width < 1000:
            page.locator(".menu").click()
        expect(page.locator(".contents [aria-current]")).to_be_in_viewport(ratio=1)
        expect(page.locator(".contents input")).to_be_in_viewport(ratio=1)
        page.locator(".contents a").last.scroll_into_view_if_needed()
        expect(page.locator(".contents input")).to_be_in_viewport(ratio=1)


def test_the_keyboard_enters_and_leaves_each_menu(page):
    for menu, panel in ((".menu", ".contents"), (".launch", ".launch ul")):
        button = page.locator(f"{menu} summary")
        button.press("Enter")
        page.keyboard.press("Tab")
        expect(page.locator(f"{panel} a").first).to_be_focused()
        page.keyboard.press("Escape")
        expect(page.locator(panel)).to_be_hidden()
        expect(button).to_be_focused()

        button.press("Enter")
        page.locator(f"{panel} a").last.press("Tab")
        expect(page.locator(panel)).to_be_hidden()
