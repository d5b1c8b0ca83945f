"""What holds for every deck. Each is opened from a disk, and given by clicker on a projector."""

import io
import math
import re
from pathlib import Path

import pytest
from pypdf import PdfReader

from book._tools.browser import visit
from tests.site.building import ROOT
from tests.site.reading import DECKS, PAGES, open_tab, serious_violations
from tests.site.showing import PROJECTOR, faults, stray_numbers, walk

pytestmark = [pytest.mark.site, pytest.mark.page_by_page]
CHAPTERS = [Path(name).stem for name in PAGES if "/chapters/" in name]
# axe passes over whatever is hidden, so every slide is laid out, one below another.
ALL_IN_VIEW = """() => {
    for (const section of document.querySelectorAll(".slides > section")) {
        section.hidden = section.ariaHidden = null;
        section.className = "present";
        section.style.cssText = "display: block; position: relative; height: 768px";
    }
    for (const click of document.querySelectorAll(".fragment")) click.classList.add("visible");
    for (const box of document.querySelectorAll("html, body, main, .reveal")) {
        box.style.overflow = "visible";
    }
}"""

OVERRUNNING_FIGURES = """async () => {
    const found = [];
    for (const [number, section] of Reveal.getSlides().entries()) {
        Reveal.slide(number);
        await new Promise(requestAnimationFrame);
        const bottom = (part) => section.querySelector(part)?.getBoundingClientRect().bottom;
        if (bottom(".explorable .gl-caption") > bottom(".slot") + 4) found.push(section.id);
    }
    return found;
}"""


@pytest.fixture(scope="module", params=DECKS)
def name(request):
    return Path(request.param).stem


@pytest.fixture(scope="module")
def source(name):
    path = ROOT / f"book/slides/{name}.md"
    return path.read_text("utf-8") if path.exists() else ""


@pytest.fixture(scope="module")
def tab(browser, site, name):
    with open_tab(browser, f"{site.as_uri()}/", viewport=PROJECTOR) as opened:
        visit(opened.page, f"{site.as_uri()}/book/slides/{name}.html")
        opened.page.add_style_tag(content=".reveal .fragment { transition: none !important }")
        yield opened


@pytest.fixture(scope="module")
def slides(tab):
    return list(walk(tab.page))


def test_a_clicker_gives_it_offline_and_nothing_spills(tab, slides):
    assert len({slide.name for slide in slides}) == len(slides) > 5
    assert [slide.name for slide in slides if any(view["spills"] for view in slide.views)] == []
    assert [slide.name for slide in slides if not all(view["live"] for view in slide.views)] == []
    assert tab.problems == []


def test_no_figure_covers_its_words_in_the_notes_window_or_on_a_sideways_phone(browser, site, name):
    with open_tab(browser, f"{site.as_uri()}/", viewport={"width": 430, "height": 270}) as tab:
        visit(tab.page, f"{site.as_uri()}/book/slides/{name}.html")
        assert tab.page.evaluate(OVERRUNNING_FIGURES) == []


def test_it_is_a_lecture_or_else_has_all_that_its_chapter_shows(site, name, source, slides):
    html = (site / f"book/slides/{name}.html").read_text("utf-8")
    if not source:
        chapter = (site / f"book/chapters/{name}.html").read_text("utf-8")
        assert html.count('<figure class="expl') == chapter.count('<figure class="expl')
        assert html.count('class="answer ') == chapter.count('<fieldset class="question"')
        assert slides[-1].name.startswith("recap")
        return
    assert {slide.name: faults(slide) for slide in slides if faults(slide)} == {}
    minutes = sum(slide.minutes for slide in slides)
    if name in CHAPTERS:
        assert 18 <= len(slides) <= 22 and 45 <= minutes <= 50
        assert [stray for slide in slides for stray in stray_numbers(slide, [name])] == []
    else:
        assert minutes == 80
    for part, least in ('class="vote"', 3), ('class="derivation"', 1), ("data-figure=", 5):
        assert html.count(part) >= least, part


def test_it_prints_as_a_short_handout_with_the_answers_at_the_end(tab, slides):
    pages = PdfReader(io.BytesIO(tab.page.pdf(format="A4"))).pages
    assert len(pages) <= math.ceil((len(slides) + 1) / 6)
    assert re.search(r"Answers: slide \d+, [A-H]", pages[-1].extract_text())
    tab.page.emulate_media(media="print")
    seen = {kind: tab.page.locator(f"{kind}:visible").count() for kind in (".answer", ".notes")}
    stills = [tab.page.locator(f".still{state}").count() for state in ("", ":visible")]
    tab.page.emulate_media(media="screen")
    assert seen == {".answer": 0, ".notes": 0} and stills[0] == stills[1] > 0


def test_it_is_accessible_in_the_light_and_the_dark(tab, slides):
    first = "document.querySelector('[data-figure]').closest('section')"
    tab.page.evaluate(f"Reveal.slide(Reveal.getIndices({first}).h)")
    tab.page.evaluate(ALL_IN_VIEW)
    assert serious_violations(tab.page) == []
    tab.page.get_by_role("button", name="Dark mode").press("Enter")
    assert serious_violations(tab.page, runOnly=["color-contrast"]) == []
