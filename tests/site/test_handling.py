"""Taking hold of a figure, with a real mouse, finger and keyboard."""

import re
from contextlib import ExitStack

import numpy as np
import pytest
from playwright.sync_api import expect

from book._tools.browser import visit
from genlib import KNNRegressor, LinearRegressor, Polynomial
from tests.site import handled_book, small_book
from tests.site.operating import IN_VIEW, SMALLEST_TEXT, Finger, centre, drag
from tests.site.reading import open_tab
from tests.site.test_build import build, built, text, write

pytestmark = pytest.mark.site
LAPTOP, PROJECTOR = {"width": 1280, "height": 800}, {"width": 1024, "height": 768}
PHONE = {"viewport": {"width": 375, "height": 667}, "has_touch": True, "is_mobile": True}
X, Y = np.array(handled_book.X), np.array(handled_book.Y)
UNCOVERED = """line => {
    const {x, y} = line.getBoundingClientRect();
    return line.contains(document.elementFromPoint(x + 40, y + 9));
}"""
FIT = "path[style*='stroke: var(--gl-fit)']"


@pytest.fixture(scope="module")
def book(tmp_path_factory):
    folder = tmp_path_factory.mktemp("handled")
    small_book.lay_out(folder)
    write(folder / "book/one.ipynb", *handled_book.cells())
    built(folder)
    return folder


@pytest.fixture
def opened(browser, book):
    """Opens the chapter, and gives the page with one explorable in view."""
    root = f"{(book / '_build/html').as_uri()}/"
    with ExitStack() as tabs:

        def open_at(name, query="", **options):
            tab = tabs.enter_context(open_tab(browser, root, **{"viewport": LAPTOP, **options}))
            tabs.callback(lambda: tab.problems == [] or pytest.fail(str(tab.problems)))
            visit(tab.page, f"{root}book/one.html{query}#explore-{name}")
            return tab.page, tab.page.locator(f"#explore-{name}")

        yield open_at


def corners(mark):
    return np.array(re.findall(r"-?[\d.]+", mark.get_attribute("d")), dtype=float).reshape(-1, 2)


def caption(figure):
    return figure.locator(".gl-caption")


def knobs(figure):
    return figure.locator(".gl-knob:visible")


def axes(figure, panel=0):
    """The box of a panel's axes on the screen."""
    return figure.locator(".gl-panels > svg").nth(panel).locator("path").first.bounding_box()


# Dragging


def test_a_line_follows_the_mouse_by_its_knob_or_anywhere_along_it(opened):
    page, figure = opened("dragged")
    box, (upright, level) = axes(figure), knobs(figure).all()[:2]
    expect(upright).to_have_css("cursor", "ew-resize")
    expect(level).to_have_css("cursor", "ns-resize")
    assert centre(upright)[0] == pytest.approx(box["x"] + box["width"] / 2, abs=1)
    drag(page, centre(upright), (0.3 * box["width"], 50))
    expect(caption(figure)).to_have_text("t 8, level 1")
    expect(figure.locator("[type=range]").first).to_have_attribute("aria-valuetext", "8")
    drag(page, (box["x"] + 0.6 * box["width"], centre(level)[1]), (0, -box["height"] / 3))
    expect(caption(figure)).to_have_text("t 8, level 3")
    drag(page, centre(upright), (-0.9 * box["width"], 0))
    expect(caption(figure)).to_have_text("t 1, level 3")


def test_a_point_follows_its_curve_and_a_log_axis_is_respected(opened):
    page, figure = opened("dragged")
    point, on_logs = knobs(figure).all()[2:]
    expect(point).to_have_css("cursor", "grab")
    arc = (
        figure.locator(".gl-panels > svg")
        .nth(1)
        .locator("path[style*='stroke-width: 2.2']")
        .first.bounding_box()
    )
    x, y = centre(point)
    drag(page, (x, y), (arc["x"] + arc["width"] / 2 - x, arc["y"] - y))  # to the top
    expect(caption(figure)).to_contain_text("t 3")
    on_logs.scroll_into_view_if_needed()
    drag(page, centre(on_logs), (0.4 * axes(figure, 2)["width"], 0))
    expect(caption(figure)).to_contain_text("t 7")


def test_a_finger_drags_a_knob_and_scrolls_from_anywhere_else(opened):
    page, figure = opened("dragged", **PHONE)
    finger, box, (upright, level) = Finger(page), axes(figure), knobs(figure).all()
    assert min(upright.bounding_box()[side] for side in ("width", "height")) >= 44
    top = page.evaluate("scrollY")
    finger.swipe(np.add(centre(upright), 18), (-0.3 * box["width"], 0))
    finger.swipe(centre(level), (0, -box["height"] / 2))
    expect(caption(figure)).to_have_text("t 2, level 4")
    assert page.evaluate("scrollY") == top
    on_level_line = lambda: (box["x"] + 0.7 * box["width"], centre(level)[1])  # noqa: E731
    for start, by in ((lambda: centre(upright), 60), (on_level_line, -60)):
        top = page.evaluate("scrollY")
        finger.swipe(start(), (0, by))
        assert (top - page.evaluate("scrollY")) * np.sign(by) > 30
    expect(caption(figure)).to_have_text("t 2, level 4")


# Pulling


def heights(page, figure):
    figure.get_by_role("button", name="Link").click()
    return np.array(
        page.evaluate("new URLSearchParams(location.search).get('y')").split("_"), float
    )


@pytest.mark.parametrize(
    ("name", "model"),
    [
        ("line", LinearRegressor(Polynomial(1))),
        ("degree 9", LinearRegressor(Polynomial(9))),
        ("ridge", LinearRegressor(Polynomial(9), lam=0.01)),
        ("3-NN", KNNRegressor(3)),
    ],
)
def test_a_pulled_curve_equals_a_real_refit(opened, name, model):
    page, figure = opened("pulled")
    figure.get_by_label(name, exact=True).check()
    per_unit = axes(figure)["height"] / 4.4
    drag(page, centre(knobs(figure).nth(4)), (15, -1.5 * per_unit))
    drag(page, centre(knobs(figure).nth(8)), (0, 2 * per_unit))  # further than it may go
    y = heights(page, figure)
    assert y == pytest.approx([*Y[:4], 1.6, *Y[5:8], -2, Y[9]], abs=0.02)

    model.fit(X, y)
    frame, curve = corners(figure.locator("svg path").first), corners(figure.locator(FIT))
    drawn = frame[:, 1].max() - curve[:, 1]
    refit = (model.predict(np.linspace(0, 1, 150)) + 2.2) / 4.4 * np.ptp(frame[:, 1])
    assert drawn == pytest.approx(refit, rel=1e-3, abs=0.1)  # the frame is rounded to 0.1
    error, middle = np.mean((model.predict(X) - y) ** 2), model.predict([0.5])[0]
    expect(caption(figure)).to_contain_text(
        f"Error {error:.3f}, and {middle:.2f}".replace("-", "−")
    )
    expect(caption(figure).locator("mjx-container")).to_have_count(1)


def test_points_are_pulled_by_finger_and_by_keyboard_and_put_back(opened):
    page, figure = opened("pulled", **PHONE)
    before, top = figure.locator(".gl-panels").inner_html(), page.evaluate("scrollY")
    Finger(page).swipe(
        np.add(centre(knobs(figure).nth(4)), (8, 0)), (0, -axes(figure)["height"] / 4.4)
    )
    assert page.evaluate("scrollY") == top
    figure.get_by_role("slider").first.focus()
    for key in ("ArrowRight", "ArrowUp", "ArrowUp"):
        page.keyboard.press(key)
    expect(figure.get_by_role("slider").nth(1)).to_have_attribute("aria-valuenow", "1")
    assert heights(page, figure) - Y == pytest.approx([0, 0.2, 0, 0, 1, 0, 0, 0, 0, 0], abs=0.02)
    pulled = figure.locator(".gl-panels").inner_html()
    visit(page, page.url.partition("?")[0])  # the next day
    assert figure.locator(FIT).get_attribute("d") in pulled
    figure.get_by_role("button", name="Put the points back").click()
    assert figure.locator(FIT).get_attribute("d") in before


# Sketching


def guess(figure):
    """The sketch, as shares of the axes."""
    frame = corners(figure.locator("svg path").first)
    across, down = ((corners(figure.locator(".gl-guess")) - frame.min(0)) / np.ptp(frame, axis=0)).T
    return across, 1 - down


@pytest.mark.parametrize("device", ["mouse", "finger"])
def test_a_sketch_stays_over_the_answer(opened, device):
    page, figure = opened("sketched", **(PHONE if device == "finger" else {}))
    box = axes(figure)
    start = box["x"] + 0.2 * box["width"], box["y"] + 0.6 * box["height"]
    by = 0.6 * box["width"], -0.3 * box["height"]
    Finger(page).swipe(start, by) if device == "finger" else drag(page, start, by)
    figure.get_by_role("button", name="Show it").click()
    page.reload()
    expect(caption(figure)).to_have_text("A valley.")
    across, up = guess(figure)
    assert across[[0, -1]] == pytest.approx([0.2, 0.8], abs=0.02)
    assert up == pytest.approx(0.3 + across / 2, abs=0.02)
    expect(knobs(figure)).to_have_count(0)
    figure.get_by_role("button", name="Rub out").click()
    expect(figure.locator(".gl-guess")).to_have_count(0)


def test_a_sketch_can_be_scrolled_past_or_skipped(opened):
    page, figure = opened("sketched", **PHONE)
    top = page.evaluate("scrollY")
    Finger(page).swipe(centre(figure.locator(".gl-pad")), (2, -80))
    assert page.evaluate("scrollY") > top + 40
    figure.get_by_role("button", name="Show it").tap()
    expect(caption(figure)).to_have_text("A valley.")
    expect(figure.locator(".gl-guess")).to_have_count(0)


def test_a_sketch_can_be_made_by_keyboard(opened):
    page, figure = opened("sketched")
    figure.get_by_role("slider").focus()
    for key in ("Up", "Up", "Right", "Down", "Down", "Down", "Down", "Right"):
        page.keyboard.press(f"Arrow{key}")
    across, up = guess(figure)
    assert up == pytest.approx(np.interp(across, [0, 0.1, 0.2], [0.6, 0.4, 0.4]), abs=0.01)
    assert across[-1] == pytest.approx(0.2, abs=0.01)


# Motion


def stop_the_clock(page):
    page.clock.install(time=0)
    page.clock.pause_at(10)


def test_curves_points_and_labels_glide_while_the_numbers_are_those_of_a_real_state(opened):
    page, figure = opened("stepped", reduced_motion="no-preference")
    stop_the_clock(page)
    places = {
        "Next": lambda: [
            corners(figure.locator(FIT))[0, 1],
            float(figure.locator(".halo text").get_attribute("y")),
        ],
        "Draw again": lambda: corners(figure.locator("path[style*='marker']")).ravel(),
    }
    for button, place in places.items():
        first = np.array(place())
        figure.get_by_role("button", name=button).click()
        page.clock.run_for(100)
        middle = np.array(place())
        expect(figure.locator(".halo text")).to_have_text("height 1")
        page.clock.run_for(1000)
        share = (middle - first) / (place() - first)
        assert share == pytest.approx(share[0], abs=0.02) and 0.2 < share[0] < 0.8


def test_marks_that_only_exchange_their_colours_stay_where_they_are(opened):
    page, figure = opened("restyled", reduced_motion="no-preference")
    stop_the_clock(page)
    word = figure.locator(".halo text", has_text="right")
    place, colour = word.bounding_box(), word.get_attribute("style")
    figure.get_by_role("radio", name="right").click()
    page.clock.run_for(100)
    assert word.bounding_box() == place and word.get_attribute("style") != colour


def test_nothing_glides_for_a_reader_who_asks_for_less_motion(opened):
    page, figure = opened("stepped", reduced_motion="reduce")
    stop_the_clock(page)
    first = figure.locator(FIT).get_attribute("d")
    figure.get_by_role("button", name="Next").click()
    at_once = figure.locator(FIT).get_attribute("d")
    page.clock.run_for(1000)
    assert first != at_once == figure.locator(FIT).get_attribute("d")


def test_play_runs_to_the_end_pauses_and_starts_again(opened):
    page, figure = opened("dragged")
    stop_the_clock(page)
    play, pause = (figure.get_by_role("button", name=name) for name in ("Play", "Pause"))
    play.click()
    page.clock.run_for(800)
    pause.click()
    page.clock.run_for(5000)
    expect(caption(figure)).to_contain_text("t 7")
    play.click()
    page.clock.run_for(5000)
    expect(caption(figure)).to_contain_text("t 9")
    play.click()
    expect(caption(figure)).to_contain_text("t 1")
    figure.locator("[type=range]").last.press("ArrowRight")  # taking over stops it
    page.clock.run_for(5000)
    expect(caption(figure)).to_have_text("t 1, level 2")


# Pinning


@pytest.mark.parametrize("device", [{}, PHONE], ids=["laptop", "phone"])
def test_a_pinned_figure_is_in_view_at_every_line_and_takes_each_state(opened, device):
    page, figure = opened("pinned", **device)
    said = ["step 0, sample 0, False", "step 1, sample 0, True", "step 2, sample 0, True"]
    beats = list(zip(page.locator(".beat").all(), said, strict=True))
    for beat, words in beats + beats[::-1]:
        for line in beat.locator("> :is(p, .math)").all():
            share = 0.7 if device else 0.4
            line.evaluate(
                f"line => scrollBy(0, line.getBoundingClientRect().top - {share} * innerHeight)"
            )
            expect(caption(figure)).to_have_text(words)
            assert figure.locator(".gl-panels").evaluate(IN_VIEW) and caption(figure).evaluate(
                IN_VIEW
            )
            assert line.evaluate(UNCOVERED)


def test_next_brings_a_pinned_step_its_words(opened):
    page, figure = opened("pinned")
    for _ in range(2):
        figure.get_by_role("button", name="Next").click()
    expect(page.locator(".beat").last).to_have_class("beat current")
    expect(page.locator(".beat p").nth(-2)).to_be_in_viewport(ratio=1)
    expect(caption(figure)).to_have_text("step 2, sample 0, True")


def test_on_paper_each_beat_has_its_picture(opened):
    page, _ = opened("pinned")
    stills = page.locator(".beat-still .halo text:visible")
    expect(stills).to_have_count(0)
    page.emulate_media(media="print")
    expect(stills).to_have_text(["height 0", "height 1", "height 2"])


@pytest.mark.parametrize(
    ("place", "beat", "message"),
    [
        (0, "<!-- show: step = top -->\nWords.", "Choose from: low, middle, high"),
        (1, "<!-- show: step = low -->\nWords.", "directly follows an explorable"),
    ],
)
def test_a_beat_that_can_set_nothing_fails_the_build(tmp_path, place, beat, message):
    small_book.lay_out(tmp_path)
    cells = [*[text("Between.")] * place, text(beat)]
    figure = handled_book.code(handled_book.STEPPED.format(name="wave"))
    write(tmp_path / "book/one.ipynb", text("# One"), handled_book.NAMES, figure, *cells)
    result = build(tmp_path)
    assert result.returncode and message in result.stdout + result.stderr


# Small screens and large ones


def test_on_a_phone_panels_take_turns_and_a_move_turns_to_one_that_it_changes(opened):
    page, figure = opened("dragged", **PHONE)
    tabs, panels = figure.locator(".gl-tabs button"), figure.locator(".gl-panels > svg")
    expect(tabs).to_have_text(["Lines", "Arc", "share"])
    for n in range(3):
        tabs.nth(n).tap()
        expect(panels.filter(visible=True)).to_have_count(1)
        assert panels.nth(n).is_visible() and figure.evaluate(IN_VIEW)
        assert figure.evaluate(SMALLEST_TEXT) >= 12
    figure.locator("[type=range]").first.press("ArrowRight")
    assert panels.nth(2).is_visible()
    figure.locator("[type=range]").last.press("ArrowRight")
    assert panels.nth(0).is_visible()


def test_a_figure_is_fitted_again_when_a_font_arrives_late(opened):
    page, figure = opened("dragged", **PHONE)
    controls_height = "figure => parseFloat(figure.style.getPropertyValue('--controls'))"
    before = figure.evaluate(controls_height)
    page.add_style_tag(
        content="""@font-face {
            font-family: "Source Sans 3"; font-weight: 200 900; size-adjust: 300%;
            src: url("../_static/fonts/noto-sans-mono-latin-wdth-normal.woff2?late");
        }"""
    )
    page.wait_for_function(
        f"figure => ({controls_height})(figure) > {before}", arg=figure.element_handle()
    )


def test_a_clicker_steps_and_then_reveals_and_back_closes_full_screen(opened):
    page, figure = opened("stepped", viewport=PROJECTOR)
    top = page.evaluate("scrollY")
    figure.get_by_role("button", name="Full screen").click()
    assert figure.evaluate(SMALLEST_TEXT) >= 16
    assert caption(figure).evaluate("e => parseFloat(getComputedStyle(e).fontSize)") >= 21
    seen = []
    for key in ["PageDown"] * 4 + ["PageUp"] * 2:
        page.keyboard.press(key)
        seen.append(re.sub(r"step|sample 0|\W", "", caption(figure).inner_text()))
    assert seen == ["1False", "2False", "2True", "2True", "2False", "1False"]
    page.go_back()
    expect(figure).not_to_have_class(re.compile("gl-full"))
    expect(caption(figure)).to_contain_text("step 1")
    assert page.evaluate("scrollY") == top
    page.go_forward()
    expect(figure).to_have_class(re.compile("gl-full"))


# Links and memory


@pytest.mark.parametrize(
    "first", [[], ["Link"], ["Full screen", "Close"], ["Link", "Full screen", "Close"]]
)
def test_back_finds_the_latest_setting(opened, first):
    page, figure = opened("stepped")
    for name in first:
        figure.get_by_role("button", name=name).click()
    figure.get_by_role("button", name="Next").click()
    page.get_by_role("link", name="The front page").click()
    page.wait_for_url("**/index.html")
    page.go_back()
    expect(caption(figure)).to_contain_text("step 1")


def test_a_link_that_names_a_state_wins_over_the_record(opened):
    page, figure = opened("stepped")
    figure.get_by_role("button", name="Next").click()
    here = page.url.partition("#")[0]
    visit(page, f"{here}?show=explore-stepped&sample=sample+3+of+8")
    expect(caption(figure)).to_contain_text("step 0, sample 2")
    visit(page, f"{here}?show=explore-stepped&full")
    expect(caption(figure)).to_contain_text("step 1, sample 0")


def test_a_link_outlives_added_steps_and_samples(opened):
    _, figure = opened("stepped", "?show=explore-stepped&step=2+of+2:+high&sample=sample+2+of+3")
    expect(caption(figure)).to_contain_text("step 2, sample 1")


def test_a_link_with_nonsense_in_it_gives_the_start(opened):
    _, start = opened("pulled")
    _, figure = opened("pulled", "?show=explore-pulled&y=1_<b>_NaN&name=constructor")
    assert figure.locator(".gl-panels").inner_html() == start.locator(".gl-panels").inner_html()
