"""Chromium with its newer features taken away, by renaming them in all that it is sent."""

import re

import pytest
from playwright.sync_api import expect

from book._tools.browser import open_everything, visit
from genlib.notebook import colours, figure
from tests.site.operating import Explorable
from tests.site.pixels import DARK, LIGHT, pixels, share, shows_digits
from tests.site.reading import PHONE, open_tab

pytestmark = pytest.mark.site
CHAPTER = "book/chapters/curse-of-dimensionality.html"
NEWER = re.compile(
    r"(light-dark|color-mix|:has)(?=\()|\((scripting)|:(focus-visible|popover-open)"
    r"| popover(target)?(?=[ =>])|(?<![\w-])translate(?=: [-\d])"
)
FORGET = """
    for (const name of ["at", "findLast", "findLastIndex", "toSorted", "toReversed"]) {
        delete Array.prototype[name];
    }
    for (const name of ["popover", "showPopover", "hidePopover", "togglePopover", "inert"]) {
        delete HTMLElement.prototype[name];
    }
    delete Element.prototype.checkVisibility;
    delete Object.groupBy;
    delete Object.hasOwn;
    delete window.structuredClone;
"""
HOSTS = {
    "<html><body>": LIGHT,
    '<html><body data-jp-theme-light="true">': LIGHT,
    '<html><body data-jp-theme-light="false">': DARK,
    '<html theme="dark"><body>': DARK,
    '<html><body class="vscode-dark">': DARK,
    '<html><body class="vscode-high-contrast">': DARK,
    '<html><body class="vscode-high-contrast vscode-high-contrast-light">': LIGHT,
}


def aged(text):
    return NEWER.sub(r"\g<0>Unknown", text)


def send_aged(route):
    response = route.fetch()
    route.fulfill(response=response, body=aged(response.text()))


@pytest.fixture
def page(browser, served):
    with open_tab(browser, served, viewport=PHONE) as tab:
        tab.page.add_init_script(FORGET)
        tab.page.route(re.compile(rf"^{re.escape(served)}[^?]*\.(html|css|js)(\?|$)"), send_aged)
        yield tab.page
        assert tab.problems == []


def test_figures_and_code_have_their_colours(page, served):
    visit(page, served + CHAPTER)
    open_everything(page)
    page.locator(".fold summary").first.click()
    panels = page.locator("#explore-lose-your-neighbours .gl-panels")
    for scheme, theme in (("light", LIGHT), ("dark", DARK)):
        page.emulate_media(color_scheme=scheme)
        picture = pixels(panels.screenshot())
        assert share(picture, "paper", theme) > 0.5 and share(picture, "train", theme) > 0.001
        assert shows_digits(pixels(page.locator("#explore-walk image").first.screenshot()), theme)
        code = [page.locator(f".highlight {kind}").first for kind in ("pre", ".k", ".s2", ".mi")]
        assert len({each.evaluate("e => getComputedStyle(e).color") for each in code}) == len(code)


def test_a_chapter_can_be_found_and_worked(page, served):
    visit(page, f"{served}search.html")
    expect(page.locator(".contents")).to_be_hidden()
    expect(page.locator(".skip")).not_to_be_in_viewport()
    page.locator(".menu").click()
    page.locator(".contents input").fill("curse of dimensionality")
    page.keyboard.press("Enter")
    page.locator(f"#search-results a[href^='{CHAPTER}']").first.click()
    page.wait_for_selector("html[data-ready] .explorable", state="attached")

    page.locator(".question label").first.click()
    page.locator(".question summary").first.click()
    expect(page.locator(".gl-reason:visible")).to_have_count(1)
    expect(page.locator(".held > *").first).to_be_visible()
    open_everything(page)

    explorable = Explorable(page.locator("#explore-real-against-random"))
    picture = explorable.picture()
    other = explorable.figure.locator(".gl-choice label").last
    before = share(pixels(other.screenshot()), "fit", LIGHT)
    other.click()
    assert before < 0.1 and share(pixels(other.screenshot()), "fit", LIGHT) > 0.5
    assert explorable.picture() != picture


@pytest.mark.parametrize("host", HOSTS)
def test_a_notebook_output_follows_its_host_and_not_the_system(browser, host, monkeypatch):
    monkeypatch.delenv("GENLIB_STATIC", raising=False)
    fig, curve, image = figure("A rising line.", "A stroke.")
    curve.plot([0, 1], color=colours.TEST)
    image.imshow([[0, 1, 0]])
    theme = HOSTS[host]
    with browser.new_page(color_scheme="light" if theme == DARK else "dark") as page:
        paper = f"<style>body {{ background: {colours.ROLES['paper'][theme]} }}</style>"
        output = aged(fig._repr_mimebundle_()["text/html"])
        page.set_content(host + paper + output)  # with no :has(), it is a picture on light paper
        assert share(pixels(page.locator("img").first.screenshot()), "test", LIGHT) > 0.001
        page.set_content(host + paper + output.replace(":hasUnknown", ":has"))
        assert share(pixels(page.locator("svg").first.screenshot()), "test", theme) > 0.001
        assert shows_digits(pixels(page.locator("image").screenshot()), theme)
