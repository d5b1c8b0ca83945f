"""A short tour of the site in a real Firefox and a real WebKit."""

from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from threading import Thread

import numpy as np
import pytest

from book._tools.browser import OPEN_EVERYTHING
from tests.site.pixels import DARK, LIGHT, share, shows_digits
from tests.site.webdriver import firefox, webkit

pytestmark = pytest.mark.site
CHAPTER = "book/chapters/curse-of-dimensionality.html"
FIGURE = "#explore-lose-your-neighbours"
LAPTOP, NARROW = (1400, 950), (500, 800)  # Firefox's window can be no narrower
WATCH = b"""<script>
  const problems = window.problems = [];
  addEventListener("error", (e) => problems.push(e.message ?? e.target.outerHTML), true);
  addEventListener("unhandledrejection", (e) => problems.push(String(e.reason)));
</script>"""


class Watching(SimpleHTTPRequestHandler):
    """WebDriver cannot read the console, so each page is made to note its own errors."""

    def do_GET(self):
        path = Path(self.translate_path(self.path))
        if path.suffix != ".html":
            return super().do_GET()
        self.send_response(200)
        self.send_header("Content-Type", "text/html; charset=utf-8")
        self.end_headers()
        self.wfile.write(path.read_bytes().replace(b"<head>", b"<head>" + WATCH, 1))

    def log_message(self, *_):
        pass


@pytest.fixture(scope="module")
def root(site):
    with ThreadingHTTPServer(("127.0.0.1", 0), partial(Watching, directory=site)) as server:
        Thread(target=server.serve_forever, daemon=True).start()
        yield f"http://127.0.0.1:{server.server_port}/"
        server.shutdown()


@pytest.fixture(scope="module", params=[firefox, webkit])
def window(request, site, tmp_path_factory):
    with request.param(tmp_path_factory.mktemp("profile")) as opened:
        yield opened


@pytest.fixture
def chapter(window, root):
    """The chapter, which is loaded again only if a test has left it."""
    window.resize(*LAPTOP)
    if window.evaluate("location.href") != root + CHAPTER:
        window.visit(root + CHAPTER)
        window.evaluate(f"(() => {OPEN_EVERYTHING})()")
    yield window
    assert window.evaluate("window.problems") == []


def set_theme(window, theme):
    name = ["light", "dark"][theme]
    if not window.showing(f"html[data-theme={name}]"):
        window.click("button.theme")
    window.wait_for("document.documentElement.dataset.theme === arguments[0]", name)


def test_maths_is_typeset(chapter):
    formulas = chapter.each(
        "main .math:not(details *, .gl-reason *, [id^=definition-of-] *)",
        "maths => [maths.innerText, maths.offsetWidth * maths.offsetHeight]",
    )
    assert formulas
    assert [(text, area) for text, area in formulas if "\\" in text or area < 25] == []


@pytest.mark.parametrize("theme", [LIGHT, DARK], ids=["light", "dark"])
def test_a_control_changes_a_picture_that_is_painted(chapter, theme):
    set_theme(chapter, theme)
    pictures = []
    for across in (0.1, 0.9):
        chapter.click(f"{FIGURE} [type=range]", across)
        pictures.append(chapter.picture(f"{FIGURE} .gl-panels"))
        assert share(pictures[-1], "paper", theme) > 0.5
        assert share(pictures[-1], "train", theme) > 0.001
    assert not np.array_equal(*pictures)


@pytest.mark.parametrize("theme", [LIGHT, DARK], ids=["light", "dark"])
def test_the_digits_show(chapter, theme):
    set_theme(chapter, theme)
    assert shows_digits(chapter.picture("#explore-walk image"), theme)


def test_a_question_answers(chapter):
    assert chapter.showing(".gl-reason") == 0
    chapter.click(".question label")
    assert chapter.showing(".gl-reason") == 0
    chapter.click(".question summary")
    assert chapter.showing(".gl-reason") == 1


def test_a_prediction_holds_the_page_back_and_a_reload_keeps_the_place(window, root):
    window.visit(f"{root}book/chapters/generalisation.html")
    assert not window.showing(".held > *")
    window.click(".held-notice button")
    assert window.showing(".held > *")
    window.evaluate("scrollBy(0, 900)")
    window.wait_for("history.state?.place.section === 'settling-the-bet'")
    place = window.evaluate("(window.before = scrollY)")
    window.evaluate("setTimeout(() => location.reload(), 500)")
    window.wait_for("!window.before && document.documentElement?.matches('[data-ready]')")
    assert window.showing(".held > *")
    assert window.evaluate("scrollY") == pytest.approx(place, abs=3)


def test_the_menu_opens_at_this_page_and_closes_from_outside(chapter):
    chapter.resize(*NARROW)
    assert not chapter.showing(".contents")
    chapter.click(".menu")
    chapter.wait_for(
        """[".contents [aria-current]", ".contents input"].every(selector => {
            const element = document.querySelector(selector);
            const {x, y, width, height} = element.getBoundingClientRect();
            return element.contains(document.elementFromPoint(x + width / 2, y + height / 2));
        })"""
    )
    theme = chapter.evaluate("document.documentElement.dataset.theme")
    chapter.click("button.theme")
    assert not chapter.showing(".contents")
    assert chapter.evaluate("document.documentElement.dataset.theme") == theme


def test_the_gallery_shows_the_digits_in_the_dark(window, root):
    window.visit(f"{root}book/guide/gallery.html")
    set_theme(window, DARK)
    assert shows_digits(window.picture(".gallery [href$='#explore-walk'] image"), DARK)


def test_search_works_from_a_server_and_from_a_disk(window, root, site):
    found = []
    for place in (root, f"{site.as_uri()}/"):
        window.visit(f"{place}search.html?q=curse+of+dimensionality")
        window.wait_for("document.querySelector('#search-results li') !== null")
        found.append(window.each("#search-results li a", "link => link.getAttribute('href')"))
    assert found[0] == found[1]
    assert any(link.startswith(CHAPTER) for link in found[0])


@pytest.mark.parametrize(
    ("knob", "side", "drag"), [(".gl-point", "top", (0, -40)), (".gl-solid", "left", (80, 0))]
)
def test_a_knob_follows_the_pointer_and_changes_the_caption(window, root, knob, side, drag):
    window.resize(*LAPTOP)
    window.visit(f"{root}book/chapters/bias-variance.html")
    caption = "document.querySelector(arguments[0]).closest('figure').querySelector('.gl-caption')"
    place = f"document.querySelector(arguments[0]).getBoundingClientRect().{side}"
    window.reach(knob)
    said, was = (window.evaluate(each, knob) for each in (f"{caption}.textContent", place))
    window.click(knob, drag=drag)
    assert window.evaluate(f"{caption}.textContent", knob) != said
    assert window.evaluate(place, knob) - was == pytest.approx(sum(drag), abs=6)
    assert window.evaluate("window.problems") == []


def test_the_editor_opens_and_python_runs_a_cell(window, root):
    window.resize(*LAPTOP)
    window.visit(f"{root}book/chapters/cross-validation.html")
    window.evaluate(f"(() => {OPEN_EVERYTHING})()")
    cell = ".cell-14cf9b24"
    [stored] = window.each(f"{cell} .cell_output pre", "output => output.textContent")
    window.click(f"{cell} pre")
    window.wait_for("document.activeElement.matches('.cm-content')")
    window.click(f"{cell} [data-do=run]")
    window.wait_for("document.querySelector('.run-bar[data-busy]') === null")
    assert window.each(f"{cell} .run-result", "result => result.textContent").pop().endswith(stored)
    assert window.evaluate("window.problems") == []


def test_a_deck_works_from_a_disk(window, site):
    window.resize(*LAPTOP)
    window.visit(f"{site.as_uri()}/book/slides/bias-variance.html")
    set_theme(window, LIGHT)
    for _ in range(12):
        if not window.showing(".present .explorable"):
            window.click("[data-do=next]")
    assert share(window.picture(".present .explorable .gl-panels"), "fit", LIGHT) > 0.001


def test_revise_works_from_a_disk(window, site):
    window.visit(f"{site.as_uri()}/book/revise.html?chapter=metrics")
    window.click("[data-part=start]")
    window.wait_for("document.querySelector('.card .asked') !== null")
    window.click("[data-part=reveal]")
    assert window.showing(".card :is(.working, .reason)")
