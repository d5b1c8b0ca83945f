"""What holds for every page. A page is loaded once, and each test leaves it as it found it."""

import gzip
import re

import pytest

from book._tools.browser import open_everything, visit
from tests.site.operating import explorables
from tests.site.reading import DESKTOP, PAGES, PHONE, open_tab, serious_violations

pytestmark = [pytest.mark.site, pytest.mark.page_by_page]

# Each explorable's caption and the outline of everything drawn in it.
VIEWS = """figures => figures.map(figure => [
    figure.querySelector(".gl-caption").textContent,
    [...figure.querySelectorAll(".gl-panels :is(path, use, text)")].map(
        mark => mark.getAttribute("d") ?? mark.getAttribute("x") + mark.textContent).join(),
])"""


@pytest.fixture(scope="module", params=PAGES)
def name(request):
    return request.param


@pytest.fixture(scope="module")
def tab(browser, served, name):
    with open_tab(browser, served) as opened:
        visit(opened.page, served + name)
        open_everything(opened.page)
        yield opened


@pytest.fixture
def page(tab):
    """The page, which must log no error and make no outside request during the test."""
    before = len(tab.problems)
    yield tab.page
    assert tab.problems[before:] == []


@pytest.fixture
def unfolded(page):
    """The page with every solution open and every question answered.

    Folded code all looks alike and is slow to check, so only the first such fold is opened.
    """
    show = """on => {
        const folds = document.querySelectorAll("main details:not(.fold, .deeper, .gl-check)");
        for (const fold of [...folds, document.querySelector(".fold") ?? {}]) fold.open = on;
        for (const option of document.querySelectorAll(".gl-option:has(.gl-right)")) {
            option.querySelector("input").checked = option.querySelector("details").open = on;
        }
    }"""
    page.evaluate(show, True)
    yield page
    page.evaluate(show, False)
    page.set_viewport_size(DESKTOP)
    page.emulate_media(color_scheme="light")


def gzipped(path):
    return len(gzip.compress(path.read_bytes(), 6))


def settle(page):
    page.evaluate(
        "async () => { for (const _ of [1, 2, 3]) await new Promise(requestAnimationFrame) }"
    )


def test_loads_cleanly_under_a_sub_path(tab):
    assert tab.problems == []
    assert tab.page.locator("main h1").count() == 1


def test_loads_cleanly_from_a_file(browser, site, name):
    root = f"{site.as_uri()}/"
    with open_tab(browser, root) as tab:
        visit(tab.page, root + name)
        assert tab.page.locator(".gl-controls:disabled").count() == 0
        assert tab.page.locator("main .math:not(:has(mjx-container))").count() == 0
        assert tab.problems == []


def test_printing_asks_for_no_more_maths_fonts(browser, served, name):
    asked = """[...document.fonts]
        .filter(face => face.family.startsWith("MJX") && face.status !== "unloaded")
        .map(face => face.family)"""
    with open_tab(browser, served) as tab:
        visit(tab.page, served + name)
        on_screen = tab.page.evaluate(asked)
        tab.page.emulate_media(media="print")
        settle(tab.page)
        assert tab.page.evaluate(asked) == on_screen


def test_is_light(tab, site, name):
    assert name in tab.files
    own = [file for file in tab.files if not file.startswith("_static/")]  # with its states
    assert sum(gzipped(site / file) for file in own) < 600_000
    assert sum(gzipped(site / file) for file in tab.files) < 1_000_000


def test_maths_is_typeset(page):
    assert page.locator("main .math:not(:has(mjx-container))").all_text_contents() == []


def test_no_markup_shows_as_text(page):
    prose = page.locator("main").evaluate("""main => {
        const copy = main.cloneNode(true);
        for (const e of copy.querySelectorAll("pre, code, script, .math, .sig")) e.replaceWith(" ");
        return copy.textContent;
    }""")
    markup = r"\$\$|\$[^$\s]*[\\_^][^$]*\$|\\[a-zA-Z]{3,}|```|\*\*\w|\]\(\S+\)|\]\{[a-z-]+\}"
    assert re.findall(f".{{0,30}}(?:{markup}).{{0,30}}", prose) == []


def test_every_control_changes_the_picture(page):
    for explorable in explorables(page):
        explorable.figure.evaluate("figure => figure.scrollIntoView({block: 'center'})")
        settle(page)  # a pinned figure takes a state as the page scrolls
        for i, control in enumerate(explorable.controls):
            if control["kind"] == "pull":  # it has no positions, and a test of its own
                continue
            which = f"{control['name']} in {explorable.name}"
            state = explorable.telling_step(i)
            assert state is not None, f"{which} never changes the picture"
            explorable.place(state)
            before = explorable.picture()
            explorable.step_by_keyboard(i)
            after = explorable.picture()
            assert after != before, f"{which} ignores the keyboard"
            explorable.place(state)
            assert explorable.picture() == before, f"{which} does not go back"
            explorable.step_by_mouse(i, state[i])
            assert explorable.picture() == after, f"{which} ignores the mouse"
        explorable.place(explorable.start)


def test_first_state_shows_without_javascript(browser, served, name, page):
    for explorable in explorables(page):
        explorable.place(explorable.start)
    figures = page.locator("figure.explorable")
    first = figures.evaluate_all(VIEWS)
    with open_tab(browser, served, java_script_enabled=False) as plain:
        plain.page.goto(served + name)
        for summary in plain.page.locator(".deeper > summary").all():
            summary.press("Enter")
        assert plain.page.locator("figure.explorable").evaluate_all(VIEWS) == first
        assert plain.page.locator("main h1").is_visible()
        assert plain.page.locator("main svg[role=img]").filter(visible=False).count() == 0


def test_every_picture_prints(page):
    page.emulate_media(media="print")
    hidden = page.locator("main svg[role=img]").filter(visible=False).count()
    sidebar = page.locator(".contents").is_visible()
    page.emulate_media(media="screen")
    assert not hidden and not sidebar


def test_every_question_gives_a_reason_for_every_option(page):
    showing = "reasons => reasons.map(reason => reason.checkVisibility())"
    for question in page.locator(".question").all():
        reasons = question.locator(".gl-reason")
        n = question.locator("[type=radio]").count()
        assert question.locator(".gl-right").count() == 1
        assert reasons.evaluate_all(showing) == [False] * n
        question.locator("label").first.click()
        for chosen in range(n):
            assert reasons.evaluate_all(showing) == [False] * n
            page.keyboard.press("Enter")
            assert reasons.evaluate_all(showing) == [i == chosen for i in range(n)]
            page.keyboard.press("ArrowDown")


def test_every_exercise_folds_its_solution(page):
    for exercise in page.locator(".exercise").all():
        summary = exercise.locator("details > summary").last
        solution = exercise.locator("details").last.locator("> :not(summary)").first
        assert summary.count() == solution.count() == 1, exercise.inner_text()
        assert not solution.is_visible()
        summary.press("Enter")
        assert solution.is_visible()
        summary.press("Enter")
    assert page.locator("main summary:text-is('Solution'):not(.exercise *)").count() == 0


def test_is_accessible_in_the_light(unfolded):
    settle(unfolded)
    extra = {"label-content-name-mismatch": {"enabled": True}}
    assert serious_violations(unfolded, rules=extra) == []


def test_is_accessible_in_the_dark_on_a_phone(unfolded):
    unfolded.emulate_media(color_scheme="dark")
    unfolded.set_viewport_size(PHONE)
    settle(unfolded)
    # The other rules read only the markup, which is the same as in the light.
    rules = ["color-contrast", "link-in-text-block", "scrollable-region-focusable", "button-name"]
    assert serious_violations(unfolded, runOnly=rules) == []


def test_does_not_scroll_sideways_on_a_phone(unfolded):
    unfolded.set_viewport_size(PHONE)
    settle(unfolded)
    assert unfolded.evaluate("document.documentElement.scrollWidth") <= PHONE["width"]
