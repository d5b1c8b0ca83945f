"""Papers in a browser, and in print. They need no built site."""

import re
import subprocess
import sys

import pytest
from axe_playwright_python.sync_playwright import Axe
from pypdf import PdfReader

from book._tools.inputs import ROOT
from tests.papers.printed import SECRET

PAGES = "exam", "exam-scheme", "resit", "resit-scheme", "sheet", "sheet-answers"
COURSE = 'ML "101" \\ Été'


@pytest.fixture(scope="module")
def papers(browser, tmp_path_factory):
    """Each page's PDF, by its name."""
    out = tmp_path_factory.mktemp("papers")
    exam = "exam", "--marks", "50", "--space", "--with", "two_terms_and_a_dial"
    for kind, *options in exam, ("sheet", "--page", "Letter"):
        command = [sys.executable, "-m", f"book._papers.{kind}", "3", "4", *options]
        shared = ["--seed", SECRET, "--course", COURSE, "--out", out]
        subprocess.run([*command, *shared], cwd=ROOT, check=True)
    return {file.stem: file for file in out.glob("*/*.pdf")}


def texts(pdf):
    return [re.sub(r"\s", "", page.extract_text()) for page in PdfReader(pdf).pages]


@pytest.mark.parametrize("name", PAGES)
def test_a_page_stands_alone_and_is_accessible(browser, papers, name):
    url, asked, errors = papers[name].with_suffix(".html").as_uri(), [], []
    with browser.new_page() as page:
        page.on("request", lambda request: asked.append(request.url))
        page.on("console", lambda message: errors.append(message.text))
        page.goto(url)
        fonts = page.evaluate(
            "document.fonts.ready.then(all => [...all].map(f => `${f.status} ${f.family}`))"
        )
        assert [each for each in asked if not each.startswith("data:")] == [url] and not errors
        assert "loaded Source Serif 4" in fonts and any("loaded MJX" in font for font in fonts)
        # axe takes a table's heading for empty if it is all MathML, which screen readers do read.
        unread = ["svg[role=img] > g", "mjx-math", "th:has(math)"]
        found = Axe().run(page, {"exclude": unread}, {"preload": False})
        assert not found.violations_count, found.generate_report()


@pytest.mark.parametrize("name", PAGES)
def test_every_printed_page_is_numbered_and_names_its_course(papers, name):
    pages = texts(papers[name])
    for number, text in enumerate(pages, 1):
        assert f"Page{number}of{len(pages)}" in text and COURSE.replace(" ", "") in text
    width = PdfReader(papers[name]).pages[0].mediabox.width
    assert width == pytest.approx(612 if "sheet" in name else 595, abs=2)


def test_the_cover_hides_the_questions_and_a_figure_stays_with_its_words(papers):
    cover, *pages = texts(papers["exam"])
    assert "Donotturnover" in cover and "Question1" not in cover and "Endofpaper" in pages[-1]
    [page] = [text for text in pages if "doesnotsaywhichiswhich" in text]
    assert "curveP" in page and "Whatisthenoisevariance" in page


def test_a_version_code_ties_each_scheme_to_its_paper(papers):
    codes = [re.search(r"Version(\w{6})", texts(papers[name])[0])[1] for name in PAGES]
    assert codes[::2] == codes[1::2] and len(set(codes)) == 3
