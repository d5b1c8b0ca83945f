"""Working a deck as a lecturer does, and saving a figure."""

import shutil

import numpy as np
import pytest
from PIL import Image
from playwright.sync_api import expect

from book._tools.browser import visit
from genlib.notebook.colours import FIT
from tests.site import handled_book
from tests.site.building import MACHINERY, ROOT, build, built, code, text, write
from tests.site.reading import PHONE, open_tab, prints_in_its_own_fonts
from tests.site.showing import PROJECTOR

pytestmark = pytest.mark.site
TOC = """
format: jb-book
root: book/index
parts: [{caption: Part, numbered: 1, chapters: [{file: book/chapters/handled}, {file: book/own}]}]
"""
STILL = "fig, ax = figure('A dot.')\nax.plot(0, 0, 'o', color=colours.FIT, ms=30)\nfig"
WEEK = """# Week 1

## Steps
@figure handled/stepped: step = middle
It starts in the middle.
@next step = high
@next shown = shown
Words.
@notes 2 min
Mention $x^2$.

## Pulling
@figure handled/pulled

## Dragging
@figure handled/dragged: panel = Arc

## Again
@figure handled/stepped

## Vote
@vote B
- Low
- High

Because.

## Crowded
![A square](square.png)
"""


@pytest.fixture(scope="module")
def book(tmp_path_factory):
    folder = tmp_path_factory.mktemp("lecture")
    for name in MACHINERY:
        shutil.copytree(ROOT / name, folder / name)
    shutil.copy(ROOT / "_config.yml", folder)
    (folder / "_toc.yml").write_text(TOC)
    (folder / "book/index.md").write_text("# Front\n\n```{decks}\n```")
    write(folder / "book/chapters/handled.ipynb", *handled_book.cells()[:6], code(STILL))
    plot = code("import matplotlib.pyplot as plt\nplt.plot([1, 2]);")
    write(folder / "book/own.ipynb", text("# Our own"), plot, text("## Summary\n\nIt rises."))
    (folder / "book/slides").mkdir()
    (folder / "book/slides/week-1.md").write_text(WEEK + "\n- A line of words\n" * 12)
    Image.new("RGB", (40, 40)).save(folder / "book/slides/square.png")
    built(folder)
    return folder


@pytest.fixture
def root(book):
    return f"{(book / '_build/html').as_uri()}/"


@pytest.fixture
def page(browser, root):
    with open_tab(browser, root, viewport=PROJECTOR) as tab:
        yield tab.page
        assert tab.problems == []


def go_to(page, root, slide):
    visit(page, f"{root}book/slides/week-1.html#/{slide}")
    return page.locator(".present .explorable .gl-caption")


def press(page, *keys):
    for key in keys:
        page.keyboard.press(key)


def saved(page, button):
    with page.expect_download() as download:
        button.click()
    return np.asarray(Image.open(download.value.path()).convert("RGB")).astype(int)


def pull(page, figure):
    box = figure.locator(".gl-point").nth(4).bounding_box()
    page.mouse.move(box["x"] + 22, box["y"] + 22)
    page.mouse.down()
    page.mouse.move(box["x"] + 22, box["y"] - 60, steps=3)
    page.mouse.up()


def test_clicks_move_the_figure_both_ways_and_keep_what_a_hand_has_moved(page, root):
    caption = go_to(page, root, "steps")
    expect(caption).to_have_text("step 1, sample 0, False")
    page.get_by_role("button", name="Draw again").click()
    press(page, "PageDown", "ArrowRight")
    expect(caption).to_have_text("step 2, sample 1, True")
    press(page, "PageUp", "PageUp")
    expect(caption).to_have_text("step 1, sample 1, False")


def test_a_line_turns_grey_when_the_figure_moves_on_without_words(page, root):
    go_to(page, root, "steps")
    line = page.get_by_text("It starts in the middle.", exact=True)
    expect(line).to_have_css("filter", "none")
    press(page, "PageDown")
    expect(line).to_have_css("filter", "grayscale(1)")


def test_each_slide_has_its_own_state_of_a_shared_figure_and_a_reload_keeps_the_click(page, root):
    caption = go_to(page, root, "steps")
    press(page, *["PageDown"] * 5)
    expect(caption).to_have_text("step 0, sample 0, False")
    press(page, *["PageUp"] * 4)
    expect(caption).to_have_text("step 2, sample 0, False")
    page.wait_for_url("**/steps/0")
    page.reload()
    expect(caption).to_have_text("step 2, sample 0, False")


def test_a_point_follows_the_mouse_and_is_back_at_the_next_visit(page, root):
    caption = go_to(page, root, "pulling")
    at_rest, knob = caption.text_content(), page.locator(".present .gl-point").nth(4)
    assert page.locator(".present .still .gl-caption").text_content() == at_rest
    before = knob.bounding_box()["y"]
    pull(page, page.locator(".present"))
    assert knob.bounding_box()["y"] - before == pytest.approx(-82, abs=3)
    assert caption.text_content() != at_rest
    press(page, "ArrowRight", "ArrowLeft")
    expect(caption).to_have_text(at_rest)


def test_arrows_work_a_control_that_has_the_focus_and_a_clicker_still_turns_the_slide(page, root):
    caption = go_to(page, root, "dragging")
    expect(page.get_by_role("img", name="A point on an arc.")).to_be_visible()
    page.locator(".present [type=range]").first.focus()
    press(page, "ArrowRight")
    expect(caption).to_have_text("t 6, level 1")
    press(page, "PageDown")
    expect(page.locator("section.present")).to_have_id("again")


def test_an_answer_is_held_back_until_a_click(page, root):
    go_to(page, root, "vote")
    letters = page.locator(".present li > b")
    colours = "all => new Set(all.map(each => getComputedStyle(each).backgroundColor)).size"
    assert letters.all_text_contents() == ["A", "B"] and letters.evaluate_all(colours) == 1
    expect(page.locator(".present .answer")).to_be_hidden()
    press(page, "PageDown")
    expect(page.locator(".present .answer")).to_be_visible()
    assert letters.evaluate_all(colours) == 2


def test_the_notes_open_from_a_disk_and_either_window_turns_the_slides(page, root):
    go_to(page, root, "pulling")
    with page.expect_popup() as opened:
        page.get_by_role("button", name="Notes").click()
    mirrored = opened.value.frame_locator("#current-slide iframe")
    expect(mirrored.locator("[data-ready] section.present")).to_have_id("pulling", timeout=60_000)
    shape = mirrored.locator("section.present").bounding_box()
    assert shape["width"] / shape["height"] == pytest.approx(4 / 3, abs=0.01)
    expect(mirrored.locator(".tools")).to_be_hidden()
    press(opened.value, "PageDown")
    expect(page.locator("section.present")).to_have_id("dragging", timeout=60_000)
    press(page, "PageUp", "PageUp")
    notes = opened.value.locator(".speaker-controls-notes")
    expect(notes).to_contain_text("2 min, from 0:00 to 2:00 of 2:00", timeout=60_000)
    assert notes.locator("math").count() == 1


def test_a_crowded_slide_shrinks_to_fit_and_shows_its_own_picture(page, root):
    go_to(page, root, "crowded")
    expect(page.locator(".present li").last).to_be_in_viewport(ratio=1)
    assert page.get_by_alt_text("A square").evaluate("image => image.naturalWidth") == 40


def test_a_phone_can_read_it_and_turn_the_slides(page, root):
    page.set_viewport_size(PHONE)
    caption = go_to(page, root, "steps")
    page.locator(".tools").get_by_role("button", name="Next").click()
    expect(caption).to_have_text("step 2, sample 0, False")
    expect(caption).to_be_in_viewport(ratio=1)
    assert caption.evaluate("e => parseFloat(getComputedStyle(e).fontSize)") >= 14


def test_a_plain_notebook_gets_a_deck_that_its_page_and_the_list_lead_to(page, root, book):
    visit(page, f"{root}book/index.html")
    assert page.locator("main td:nth-child(2) a").all_text_contents() == [
        "Week 1",
        "Handled",
        "Our own",
    ]
    outline = (book / "_build/html/book/slides/week-1.txt").read_text("utf-8").splitlines()
    assert outline[2].split() == ["2", "2", "steps"]
    visit(page, f"{root}book/own.html")
    page.get_by_role("link", name="Slides for this chapter").click()
    page.wait_for_selector("html[data-ready] .reveal")
    press(page, "PageDown")
    assert page.locator(".present img").evaluate("image => image.naturalWidth") > 300
    press(page, "PageDown")
    expect(page.locator(".present .words")).to_have_text("It rises.")


@pytest.mark.parametrize("name", ["slides/week-1", "chapters/handled"])
def test_a_handout_and_a_page_print_in_their_own_fonts(page, root, name):
    visit(page, f"{root}book/{name}.html")
    assert prints_in_its_own_fonts(page)


def test_a_saved_figure_is_in_its_state_and_light_whatever_the_theme(page, root):
    page.emulate_media(color_scheme="dark")
    visit(page, f"{root}book/chapters/handled.html")
    figure = page.locator("#explore-pulled")
    at_rest = saved(page, figure.get_by_role("button", name="Save"))
    pull(page, figure)
    pulled = saved(page, figure.get_by_role("button", name="Save"))
    page.locator(".gl-figure").hover()
    still = saved(page, page.locator(".gl-figure").get_by_role("button", name="Save"))
    fit = list(bytes.fromhex(FIT[1:]))
    for picture in at_rest, pulled, still:
        assert picture.shape[1] > 1500 and (picture == 255).all(axis=2).mean() > 0.7
        assert (picture == fit).all(axis=2).mean() > 0.003
    assert (at_rest != pulled).any(axis=2).mean() > 0.01

    go_to(page, root, "pulling")
    assert np.array_equal(saved(page, page.get_by_role("button", name="Save figure")), at_rest)


@pytest.mark.parametrize("picture", ["https://example.org/a.png", "../../_config.yml"])
def test_a_picture_from_elsewhere_stops_the_build(book, tmp_path, picture):
    wrong = book / "book/slides/wrong.md"
    wrong.write_text(f"# T\n\n![A]({picture})")
    result = build(book, "--path-output", str(tmp_path))
    wrong.unlink()
    assert result.returncode and f"wrong shows {picture}. Put a copy" in result.stderr
