"""Links, anchors and published files."""

from collections import Counter
from html.parser import HTMLParser
from pathlib import Path
from urllib.parse import unquote, urljoin, urlsplit

import pytest
from playwright.sync_api import expect

from book._tools.browser import visit
from tests.site.markup import follow, parse
from tests.site.reading import DECKS, PAGES, PHONE, open_tab

pytestmark = pytest.mark.site
ROOT = Path(__file__).parents[2]
LECTURERS = "book/guide/lecturers.html"


class Markup(HTMLParser):
    def __init__(self):
        super().__init__()
        self.ids, self.links, self.in_picture = [], set(), False

    def handle_starttag(self, tag, attrs):
        attributes = dict(attrs)
        self.in_picture |= tag == "svg"
        if not self.in_picture:
            self.ids += [attributes["id"]] if "id" in attributes else []
            self.links |= {
                attributes[key] for key in ("href", "src", "action") if key in attributes
            }

    def handle_endtag(self, tag):
        self.in_picture &= tag != "svg"


def read(path):
    markup = Markup()
    markup.feed(path.read_text(encoding="utf-8"))
    return markup


@pytest.mark.parametrize("name", [*PAGES, *DECKS, "index.html"])
def test_every_internal_link_leads_somewhere(site, name):
    here, broken, ids = site / name, [], {}
    for link in sorted(read(here).links):
        parts = urlsplit(link)
        if parts.scheme:
            continue
        target = (here.parent / unquote(parts.path)).resolve() if parts.path else here
        exists = target.is_relative_to(site) and target.is_file()
        if exists and parts.fragment and target not in ids:
            ids[target] = read(target).ids
        if not exists or (parts.fragment and unquote(parts.fragment) not in ids[target]):
            broken.append(link)
    assert broken == []


@pytest.mark.parametrize("name", [*PAGES, *DECKS])
def test_no_anchor_is_used_twice(site, name):
    assert [anchor for anchor, n in Counter(read(site / name).ids).items() if n > 1] == []


def plain(words):
    return " ".join(words.replace("’", "'").split())


def test_a_link_that_names_a_figure_leads_to_it(site):
    figures, links = {}, []
    for name in PAGES:
        main = parse(site / name)
        for figure in main.select("figure.explorable"):
            figures.setdefault(plain(figure["data-title"]), []).append((site / name, figure["id"]))
        links += [(name, plain(a.text), follow(site / name, a)) for a in main.select("a.internal")]
    named = [(name, words, place) for name, words, place in links if words in figures]
    assert named
    assert [(name, words) for name, words, place in named if place not in figures[words]] == []


@pytest.mark.parametrize("name", [name for name in PAGES if "/reference/" in name])
def test_a_reference_page_leads_to_sections_rather_than_chapters(site, name):
    links = parse(site / name).select("a[href*='/chapters/']")
    assert [link.text for link in links if not follow(site / name, link)[1]] == []


def test_each_link_of_the_lecture_plans_lands_with_its_figure_in_view(browser, site, served):
    links = parse(site / LECTURERS).select("#two-lectures td:nth-child(2) a")
    assert links
    with open_tab(browser, served, viewport={"width": 1280, "height": 800}) as tab:
        for link in links:
            tab.page.goto("about:blank")  # or a second link to a chapter would not load it afresh
            visit(tab.page, urljoin(served + LECTURERS, link["href"]))
            figure = tab.page.get_by_role("figure", name=plain(link.text), exact=True)
            for part in (".gl-title", ".gl-controls", ".gl-panels"):
                expect(figure.locator(part)).to_be_in_viewport(ratio=0.99)


def test_each_name_in_the_reference_links_to_its_code(browser, site, served):
    reference = "book/reference/genlib.html"
    signatures = parse(site / reference).select("dl.py:not(.attribute) > dt.sig")
    assert len(signatures) > 100
    assert [dt["id"] for dt in signatures if not dt.select("a.source")] == []
    with open_tab(browser, served, viewport=PHONE) as tab:
        visit(tab.page, served + reference)
        tab.page.locator("[id='genlib.BinaryCounts.recall'] a.source").click()
        expect(tab.page.locator(":target")).to_have_text("def recall(self) -> Rate:")
        expect(tab.page.locator(":target")).to_be_in_viewport()
        code = (ROOT / "genlib/metrics/binary.py").read_text("utf-8")
        assert tab.page.locator("main pre").text_content() == code
        assert tab.page.evaluate("document.documentElement.scrollWidth") <= PHONE["width"]
        assert tab.problems == []


def test_each_notebook_page_offers_its_notebook(site):
    sources = [Path(name).with_suffix(".ipynb") for name in PAGES]
    notebooks = [source for source in sources if (ROOT / source).exists()]
    assert notebooks
    for notebook in notebooks:
        assert notebook.name in read(site / notebook.with_suffix(".html")).links


def test_no_master_is_published(site):
    assert [path for path in site.rglob("*") if "masters" in path.relative_to(site).parts] == []
    masters = {path.read_bytes() for path in ROOT.glob("book/**/masters/*.ipynb")}
    assert [path for path in site.rglob("*.ipynb") if path.read_bytes() in masters] == []
