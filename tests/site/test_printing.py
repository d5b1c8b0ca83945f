"""Printing a chapter from the browser, judged on the sheets that come out."""

import numpy as np
import pypdfium2 as pdfium
import pytest

from book._tools.browser import open_everything, visit
from tests.site.operating import Explorable
from tests.site.pixels import LIGHT, shows_digits
from tests.site.reading import open_tab

pytestmark = pytest.mark.site
CHAPTER = "book/chapters/curse-of-dimensionality.html"
FIGURE = "#explore-real-against-random"
# A paragraph's longest run of plain words, since maths may not be text in a PDF.
LONGEST_RUN = """paragraph => [...paragraph.childNodes]
    .map(node => node.nodeValue ?? "").sort((a, b) => b.length - a.length)[0]"""


class Printout:
    def __init__(self, page):
        with pdfium.PdfDocument(page.pdf(format="A4")) as pdf:
            self.text = squeezed("".join(sheet.get_textpage().get_text_range() for sheet in pdf))
            self.sheets = [np.asarray(sheet.render().to_pil().convert("RGB")) for sheet in pdf]
            self.images = [
                drawn[-round(top) : -round(bottom), round(left) : round(right)]
                for sheet, drawn in zip(pdf, self.sheets, strict=True)
                for image in sheet.get_objects([pdfium.raw.FPDF_PAGEOBJ_IMAGE])
                for left, bottom, right, top in [image.get_bounds()]
            ]

    def says(self, words):
        return squeezed(words) in self.text

    def looks_like(self, other):
        return np.array_equal(self.sheets, other.sheets)


def squeezed(text):
    """Without spaces or hyphens, which a PDF keeps only loosely."""
    return "".join(filter(str.isalnum, text))


@pytest.fixture
def page(browser, served):
    with open_tab(browser, served) as tab:
        visit(tab.page, served + CHAPTER)
        open_everything(tab.page)
        yield tab.page
        assert tab.problems == []


def test_symbols_found_only_in_a_closed_fold_are_on_the_first_printout(browser, served):
    with open_tab(browser, served) as tab:
        visit(tab.page, served + CHAPTER)
        assert tab.page.locator(".deeper:not([open]) .TEX-A").count() > 0
        first, second = Printout(tab.page), Printout(tab.page)
        assert first.looks_like(second)


def test_dark_mode_prints_as_light_mode_does(page):
    page.locator(FIGURE).get_by_label("real digits", exact=True).check()
    light = Printout(page)
    page.get_by_role("button", name="Dark mode").click()
    dark = Printout(page)
    assert dark.images and all(shows_digits(image, LIGHT) for image in dark.images)
    assert dark.looks_like(light)


def test_the_page_prints_as_the_reader_set_it(page):
    explorable = Explorable(page.locator(FIGURE))
    caption, choices = (page.locator(f"{FIGURE} .gl-{part}") for part in ("caption", "choice"))
    first_caption = caption.inner_text()
    before = Printout(page)

    explorable.place(next(s for s in explorable.drawn if np.not_equal(s, explorable.start).all()))
    picture = explorable.picture()
    page.locator(".question label").first.click()
    page.keyboard.press("Enter")
    page.locator(".exercise summary").first.click()
    page.locator(".fold summary").first.click()
    after = Printout(page)

    chosen = choices.locator("[role=radiogroup] > span, :checked + span").all_inner_texts()
    shown = [
        caption.inner_text(),
        "".join(chosen) + page.locator(f"{FIGURE} .gl-slider").inner_text(),
        page.locator(".gl-reason:visible").evaluate(LONGEST_RUN),
        page.locator(".exercise details[open] p").first.evaluate(LONGEST_RUN),
        page.locator(".fold[open] pre").inner_text().splitlines()[0],
    ]
    assert [words for words in shown if before.says(words) or not after.says(words)] == []
    assert before.says(first_caption) and not after.says(first_caption)
    assert not np.array_equal(before.images, after.images)
    assert explorable.picture() == picture


def test_full_screen_prints_the_whole_page(page):
    usual = Printout(page)
    page.locator(FIGURE).get_by_role("button", name="Full screen").click()
    assert Printout(page).looks_like(usual)
    assert page.locator(FIGURE).bounding_box() == {"x": 0, "y": 0, **page.viewport_size}
