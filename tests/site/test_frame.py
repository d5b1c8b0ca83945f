"""What surrounds the text: the root, the sidebar, the theme switch and the gallery."""

import re

import pytest
from playwright.sync_api import expect

from book._tools.browser import visit
from tests.site.operating import Explorable
from tests.site.reading import PAGES, open_tab

pytestmark = pytest.mark.site
LIGHT, DARK = "rgb(255, 253, 249)", "rgb(22, 24, 29)"


@pytest.fixture(params=["sub-path", "file"])
def root(request, site, served):
    return served if request.param == "sub-path" else f"{site.as_uri()}/"


@pytest.fixture
def page(browser, root):
    with open_tab(browser, root) as tab:
        yield tab.page
        assert tab.problems == []


def test_the_root_leads_to_the_front_page(page, root):
    page.goto(f"{root}index.html", wait_until="commit")
    page.wait_for_url(f"{root}book/index.html")
    expect(page.locator("main h1")).to_be_visible()


def test_the_first_tab_stop_skips_to_the_text(page, root):
    visit(page, f"{root}book/index.html")
    page.keyboard.press("Tab")
    expect(page.locator(".skip")).to_be_in_viewport()
    page.keyboard.press("Enter")
    expect(page.locator("main")).to_be_focused()


def test_the_sidebar_lists_every_page_and_counts_the_chapters(page, root):
    visit(page, f"{root}search.html")
    links = page.locator(".contents a").evaluate_all("links => links.map(link => link.href)")
    assert sorted(links) == sorted(root + name for name in PAGES if name != "search.html")
    chapters = page.locator(".contents a[href*='/chapters/'] .number").all_text_contents()
    assert chapters == [str(n + 1) for n in range(sum("/chapters/" in name for name in PAGES))]


def test_the_switch_changes_the_theme_and_is_remembered(page, root):
    visit(page, f"{root}search.html")
    expect(page.locator("body")).to_have_css("background-color", LIGHT)
    page.get_by_role("button", name="Dark mode").press("Enter")
    expect(page.locator("body")).to_have_css("background-color", DARK)
    page.reload()
    expect(page.locator("body")).to_have_css("background-color", DARK)


def test_dark_mode_needs_no_javascript(browser, served):
    with open_tab(browser, served, java_script_enabled=False, color_scheme="dark") as tab:
        tab.page.goto(f"{served}search.html")
        expect(tab.page.locator("body")).to_have_css("background-color", DARK)


def test_the_gallery_shows_every_explorable(page, root, site):
    everywhere = [
        f"{root}{name}#{anchor}"
        for name in PAGES
        for anchor in re.findall(
            r'<figure class="explorable" id="([^"]+)"', (site / name).read_text(encoding="utf-8")
        )
    ]
    visit(page, f"{root}book/guide/gallery.html")
    cards = page.locator(".gallery a:has(svg)").evaluate_all("all => all.map(a => a.href)")
    assert everywhere and sorted(cards) == sorted(everywhere)


def test_a_full_screen_link_restores_its_state(page, root):
    visit(page, f"{root}book/guide/gallery.html")
    page.locator(".gallery .full[href*='/chapters/']").first.click()
    page.wait_for_selector("html[data-ready] .gl-full")
    figure = page.locator(".explorable.gl-full")
    assert figure.bounding_box() == {"x": 0, "y": 0, **page.viewport_size}

    explorable = Explorable(figure)
    first = explorable.drawn[explorable.start]
    explorable.place(next(state for state, drawn in explorable.drawn.items() if drawn != first))
    picture = explorable.picture()
    figure.get_by_role("button", name="Link").click()
    page.reload()
    page.wait_for_selector("html[data-ready] .gl-full")
    assert explorable.picture() == picture
    page.keyboard.press("Escape")
    expect(figure).to_have_count(0)
