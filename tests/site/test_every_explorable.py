"""What holds for each of the book's explorables, on a phone and on a projector."""

import json
import re
from pathlib import Path
from urllib.parse import urlencode

import pytest

from book._tools.browser import open_everything, visit
from tests.site.operating import IN_VIEW, SMALLEST_TEXT, Finger, centre, explorables
from tests.site.reading import PAGES, open_tab

pytestmark = [pytest.mark.site, pytest.mark.page_by_page]
# The words that a link may give for each control, for every explorable of the last release.
RELEASED = json.loads(Path(__file__).with_name("released-links.json").read_text("utf-8"))
PHONE = {"viewport": {"width": 375, "height": 667}, "has_touch": True, "is_mobile": True}
PROJECTOR = {"width": 1024, "height": 768}
WITH_FIGURES = [name for name in PAGES if "/chapters/" in name or name == "book/index.html"]
LEADS_TO = """(figure, given) => Object.entries(given).map(([name, words]) => words.map(word => {
    figure.explorable.states.adopt({[name]: word});
    return figure.explorable.states.settings()[name];
}))"""


@pytest.fixture(scope="module", params=WITH_FIGURES)
def name(request):
    return request.param


@pytest.fixture(scope="module")
def phone(browser, served, name):
    with open_tab(browser, served, **PHONE) as tab:
        visit(tab.page, served + name)
        open_everything(tab.page)
        yield tab.page
        assert tab.problems == []


def each_view(figure):
    """Turns to each set of panels that shows at once."""
    for tab in figure.locator(".gl-tabs button").all() or [None]:
        if tab:
            tab.dispatch_event("click")
        yield


def test_a_phone_shows_controls_picture_and_caption_together(phone):
    for explorable in explorables(phone):
        figure, last = explorable.figure, [len(c["words"]) - 1 for c in explorable.controls]
        figure.evaluate("figure => figure.scrollIntoView()")
        for state in (last, explorable.start):
            explorable.place(state)
            for _ in each_view(figure):
                assert figure.evaluate(IN_VIEW), explorable.name
                assert figure.evaluate(SMALLEST_TEXT) >= 12, explorable.name
        tabs = figure.locator(".gl-tabs button").all_inner_texts()
        assert not any(re.search(r"Picture \d", tab) for tab in tabs), (
            f"Name {explorable.name}'s panels"
        )


def test_every_knob_answers_a_finger(phone):
    finger = Finger(phone)
    for explorable in explorables(phone):
        figure = explorable.figure
        for _ in each_view(figure):
            for knob in figure.locator(".gl-knob:visible").all()[:2]:
                figure.evaluate("figure => figure.scrollIntoView()")
                before = explorable.picture()
                ways = (
                    [(0, -45), (0, 45)]
                    if knob.get_attribute("data-moves") == "y"
                    else [(45, 0), (-45, 0)]
                )
                assert any(
                    finger.swipe(centre(knob), by) or explorable.picture() != before for by in ways
                ), explorable.name


def test_a_projector_is_legible_from_the_back(browser, served, name):
    with open_tab(browser, served, viewport=PROJECTOR) as tab:
        visit(tab.page, served + name)
        open_everything(tab.page)
        for explorable in explorables(tab.page):
            figure = explorable.figure
            figure.get_by_role("button", name="Full screen").click()
            assert figure.bounding_box() == {"x": 0, "y": 0, **PROJECTOR}
            for _ in each_view(figure):
                assert figure.evaluate(SMALLEST_TEXT) >= 16, explorable.name
                assert figure.locator(".gl-caption").evaluate(IN_VIEW), explorable.name
            with tab.page.expect_event("framenavigated"):
                tab.page.keyboard.press("Escape")
        assert tab.problems == []


def meaning(word):
    return re.sub(r"^\d+ of \d+: |(?<=^sample \d) of \d+$", "", word)


def test_every_released_link_reaches_its_state(phone, served, name):
    released = {
        link: controls for link, controls in RELEASED.items() if link.startswith(f"{name}#")
    }
    for link, controls in released.items():
        reached = phone.locator(link.removeprefix(name)).evaluate(LEADS_TO, controls)
        for words, found in zip(controls.values(), reached, strict=True):
            assert [*map(meaning, found)] == [*map(meaning, words)], link
    for link, controls in list(released.items())[-1:]:  # and one of them by its address
        figure, last = link.partition("#")[2], {c: words[-1] for c, words in controls.items()}
        visit(phone, f"{served}{name}?{urlencode({'show': figure, **last})}#{figure}")
        now = phone.locator(f"#{figure}").evaluate("figure => figure.explorable.states.settings()")
        assert [meaning(now[control]) for control in last] == [*map(meaning, last.values())]
        open_everything(phone)


def test_no_released_explorable_has_lost_its_page(site):
    assert {link.partition("#")[0] for link in RELEASED} <= set(WITH_FIGURES)
