"""Each chapter opens with something to handle, and has a short route with pictures all along it."""

import json
from pathlib import Path

import pytest
from playwright.sync_api import expect

from book._tools.browser import visit
from book._tools.route import stretches
from tests.site.markup import parse
from tests.site.reading import PAGES, open_tab

pytestmark = pytest.mark.site
each_chapter = pytest.mark.parametrize("name", [name for name in PAGES if "/chapters/" in name])
RELEASED = json.loads(Path(__file__).with_name("released-sections.json").read_text("utf-8"))


@each_chapter
def test_the_first_screen_has_a_picture_to_take_hold_of(browser, served, name):
    with open_tab(browser, served, viewport={"width": 1280, "height": 800}) as tab:
        visit(tab.page, served + name)
        first = tab.page.locator("figure.explorable").first
        for part in (".gl-controls", ".gl-panels", ".gl-caption"):
            expect(first.locator(part)).to_be_in_viewport(ratio=0.99)
        assert first.locator(".gl-knob").count()


@each_chapter
def test_the_main_route_is_short_and_never_far_from_a_picture(site, name):
    words = stretches(site / name)
    assert max(words) <= 300, words
    assert sum(words) <= 1600


def test_only_the_prose_on_the_route_is_counted(tmp_path):
    page = tmp_path / "page.html"
    page.write_text(
        "<main><section><h1>One</h1>\n<p>two <b>thr</b>ee <mjx-container>a + b</mjx-container></p>"
        "<details class='deeper'>no <div class='gl-figure'></div></details> five <pre>no</pre>"
        "<div class='gl-figure'>no</div><div class='held'>one two</div>"
        "<section id='recap'>no</section><section>no</section></section></main>"
    )
    assert stretches(page) == [5, 2]


@pytest.mark.parametrize("name", RELEASED)
def test_every_released_section_keeps_its_address(site, name):
    anchors = {each["id"] for each in parse(site / name).select("section[id], section > span[id]")}
    assert [anchor for anchor in RELEASED[name] if anchor not in anchors] == []
