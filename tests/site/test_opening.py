"""A chapter lays out its first screen first. That must never move a reader's place."""

import pytest

from book._tools.browser import visit
from tests.site.reading import open_tab

pytestmark = pytest.mark.site

CHAPTER = "book/chapters/regularisation.html"
LAST = "main > section > section:last-of-type"
SKIPPING = f"getComputedStyle(document.querySelector('{LAST}')).contentVisibility == 'auto'"
TOP = f"document.querySelector('{LAST}').getBoundingClientRect().top"


@pytest.fixture
def page(browser, served):
    with open_tab(browser, served) as tab:
        tab.page.add_init_script(
            f"addEventListener('DOMContentLoaded', () => window.skipped = {SKIPPING})"
        )
        yield tab.page
        assert tab.problems == []


def test_later_sections_wait_only_until_the_page_is_ready(page, served):
    visit(page, served + CHAPTER)
    assert page.evaluate("skipped") and not page.evaluate(SKIPPING)


def test_nothing_waits_when_there_is_a_place_to_find(page, served):
    visit(page, f"{served}{CHAPTER}#exercises")
    assert not page.evaluate("skipped")
    visit(page, served + CHAPTER)
    page.reload()
    assert not page.evaluate("skipped")


def test_a_link_followed_at_once_lands_where_it_would_later(page, served):
    follow = "document.querySelector('.on-this-page > ul > li > ul > li:last-child > a').click()"
    page.add_init_script(f"addEventListener('DOMContentLoaded', () => {follow})")
    visit(page, served + CHAPTER)
    early = page.evaluate(TOP)
    page.evaluate(f"scrollTo(0, 0), {follow}")
    assert page.evaluate("skipped") and early == pytest.approx(page.evaluate(TOP), abs=2)
