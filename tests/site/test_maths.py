"""Maths is typeset at build time: first the pass itself, then what a browser makes of it."""

import json
import logging
import re
from html import escape
from pathlib import Path
from types import SimpleNamespace

import pytest
from bs4 import BeautifulSoup
from playwright.sync_api import expect

from book._ext import maths
from book._ext.mathjax import MathJax
from book._tools.browser import visit
from genlib.notebook import Slider, assets, explorable, question, right, wrong
from genlib.notebook.colours import ROLES
from tests.site.reading import PHONE, open_tab

STATIC = Path(__file__).parents[2] / "book/_static"
START = "startExplorables([JSON.parse(document.querySelector('figure script').textContent)])"
LONG = " + ".join(f"w_{{{i}}} x^{{{i}}}" for i in range(20))


def inline(tex):
    return rf'<span class="math notranslate nohighlight">\({escape(tex)}\)</span>'


def display(tex):
    return rf'<div class="math notranslate nohighlight">\[{escape(tex)}\]</div>'


def read(html):
    return BeautifulSoup(html, "html.parser")


@pytest.fixture(scope="module")
def mathjax(tmp_path_factory):
    engine = MathJax(tmp_path_factory.mktemp("cache"))
    yield engine
    engine.close()


@pytest.fixture
def app(tmp_path):
    sheets = []
    return SimpleNamespace(
        outdir=tmp_path,
        statuscode=0,
        sheets=sheets,
        add_css_file=lambda name, priority: sheets.append(name),
    )


@pytest.fixture
def warnings(monkeypatch):
    """Each warning with its page."""
    records = []
    handler = logging.Handler()
    handler.emit = lambda record: records.append((record.location, record.getMessage()))
    monkeypatch.setattr(maths.logger.logger, "handlers", [handler])
    return records


@pytest.fixture
def typeset(mathjax, app, warnings):
    def run(html, key="body"):
        context = {key: html}
        maths.typeset_page(mathjax, app, "book/page", "page.html", context, None)
        return context[key]

    return run


@pytest.mark.parametrize(
    ("html", "shown"),
    [
        (inline("a < b"), "a<b"),
        (r'<span class="math">\(x^2\)</span>', "x2"),
        (r"<span id='e' class='big math'>\(x\)</span>", "x"),
        (r'<div class="math">$$x$$</div>', "x"),
        (r'<div class="math">\begin{eqnarray} a &amp;=&amp; b \end{eqnarray}</div>', "a=b"),
        (display(r"\begin{align} a &= b \\[2ex] &= c \end{align}"), "a=b=c"),
        (display(r"\begin{multline} a \\ + b \end{multline}"), "a+b"),
        (display(r"\begin{flalign*} a &= b \end{flalign*}"), "a=b"),
        (display(r"\begin{split}\begin{cases} 1 & \text{if $x$} \end{cases}\end{split}"), "{1ifx"),
        (display(r"\DeclareMathOperator{\risk}{R} \risk") + inline(r"\risk"), "RR"),
        (inline(r"\eqref{a}") + display(r"x \tag{7} \label{a}"), "(7)(7)x"),
        (inline(r"\require{physics} \abs{x}"), "|x|"),
        (inline(r"\cancel{x} \boldsymbol{\mu} \mbox{ or}"), "xμor"),
        (inline(r"\text{<script>\&lt;}"), "<script>&lt;"),
    ],
)
def test_tex_becomes_mathml_and_is_the_only_text(typeset, warnings, html, shown):
    page = read(typeset(html))
    assert warnings == []
    assert all(
        element.select("mjx-math[aria-hidden] + * > math") for element in page.select(".math")
    )
    assert "".join(page.get_text().split()) == shown
    assert not page.find("script")


def test_an_equation_keeps_its_number_and_its_anchor(typeset):
    start = '<div class="math" id="equation-a">\n<span class="eqno">(1)<a href="#a">#</a></span>'
    assert typeset(rf"{start}\[x\]</div>").startswith(f"{start}<mjx-container")


def test_a_heading_is_typeset_in_the_sidebar(typeset):
    assert read(typeset("On " + inline(r"\lambda"), "toc")).get_text() == "On λ"


def test_whatever_is_not_maths_is_left_alone_and_links_nothing(typeset, app):
    html = (
        rf"<p>\(x\) costs $1 or $2</p><pre>{escape(inline('x'))}</pre><!-- {inline('x')} -->"
        rf"<script>const a = `{inline('x')}`</script>"
        r'<div class="highlight-math">\[x\]</div><span data-class="math">\(x\)</span>'
        '<script type="application/json">["math", "\\u00e9"]</script><label><input>x</label>'
    )
    assert typeset(html) == html
    assert app.sheets == []


@pytest.mark.parametrize(
    ("tex", "cause"),
    [
        (r"\alpah + 1", r"Undefined control sequence \alpah"),
        (r"\frac{a}{b", "not closed"),
        (r"x^1^2", "Double exponent"),
        (r"\begin{alined} x \end{alined}", "Unknown environment"),
        (r"\require{nothing}", "nothing"),
        (r"\eqref{nowhere}", "label"),
    ],
)
def test_a_mistake_fails_every_build_and_names_its_page(typeset, app, warnings, tex, cause):
    for _ in ("typeset", "reused"):
        app.statuscode = 0
        typeset(inline("y") + inline(tex))
        page, message = warnings.pop()
        assert page == "book/page" and cause in message and tex in message
        assert app.statuscode == 1 and warnings == []


def test_a_page_owes_nothing_to_the_pages_before_it(mathjax, tmp_path):
    texts = [r"\(\mine\)", r"\(\abs{x}\)", r"\(\color{own} x\)", r"\[x \tag{1} \label{a}\]"]
    earlier = r"\(\newcommand{\mine}{m} \require{physics} \definecolor{own}{rgb}{1,0,0} \aleph\)"
    mathjax.typeset("earlier", [earlier, *texts])
    fresh = MathJax(tmp_path)
    assert mathjax.typeset("later", texts) == fresh.typeset("later", texts)
    fresh.close()


def test_a_page_is_reused_until_its_maths_or_the_typesetter_changes(mathjax, monkeypatch, tmp_path):
    def started(texts):
        again = MathJax(mathjax.cache)
        again.typeset("kept", texts)
        ran = again.engine is not None
        again.close()
        return ran

    mathjax.typeset("kept", [r"\(x\)"])
    assert not started([r"\(x\)"])
    assert started([r"\(y\)"])
    driver = tmp_path / "driver.js"
    driver.write_text((STATIC.parent / "_ext/mathjax.js").read_text().replace("1.04", "1.2"))
    monkeypatch.setattr("book._ext.mathjax.DRIVER", driver)
    assert started([r"\(y\)"])


@pytest.fixture
def show(browser, typeset, app, warnings, monkeypatch):
    """Open some HTML, once typeset, on a phone with the site's styles."""
    monkeypatch.setenv("GENLIB_STATIC", "1")
    maths.copy_fonts(app)
    root = f"{app.outdir.as_uri()}/"

    def open_page(html, script=""):
        body = typeset(html)
        own = "".join((STATIC / name).read_text("utf-8") for name in ("maths.css", "text.css"))
        (app.outdir / "page.html").write_text(
            f'<!DOCTYPE html><html data-theme="auto"><meta charset="utf-8"><link rel="stylesheet" '
            f'href="_static/{app.sheets[0]}"><style>:root {{ color-scheme: light dark }} {own}'
            f"{assets.stylesheet()}</style><main>{body}</main><script>{script}</script>",
            "utf-8",
        )
        tab.page.goto(root + "page.html")
        tab.page.evaluate("document.fonts.ready")
        return tab.page

    with open_tab(browser, root, viewport=PHONE) as tab:
        yield open_page
        assert tab.problems == warnings == []


def test_role_colours_follow_dark_mode_and_others_stay(show):
    page = show(inline(rf"{{\color{{{ROLES['test'][0].upper()}}} E}} \textcolor{{#010203}}{{x}}"))
    for scheme, colour in zip(("light", "dark"), ROLES["test"], strict=True):
        page.emulate_media(color_scheme=scheme)
        red, green, blue = bytes.fromhex(colour[1:])
        expect(page.locator("mjx-mi").first).to_have_css("color", f"rgb({red}, {green}, {blue})")
        expect(page.locator("mjx-mi").last).to_have_css("color", "rgb(1, 2, 3)")


def test_wide_formulas_scroll_in_their_own_boxes_with_no_script(show):
    page = show(f"<p>So {inline(LONG)} and {inline('x')}.</p>{display(LONG)}")
    assert page.evaluate("document.documentElement.scrollWidth") == PHONE["width"]
    scrolled = page.locator(".math").evaluate_all(
        "all => all.map(box => (box.scrollLeft = 50, box.scrollLeft))"
    )
    assert scrolled == [50, 0, 50]


def test_a_long_formula_that_fits_sits_on_the_line(show):
    page = show(f"<p>{inline('x')} {inline('x + a + b + c + d + e + f')}</p>")
    assert page.locator(".wide").evaluate("box => box.scrollWidth == box.clientWidth")
    short, long = (box.locator("mjx-c").first.bounding_box() for box in page.locator(".math").all())
    assert long["y"] == pytest.approx(short["y"], abs=0.5)


def test_a_full_stop_stays_on_its_formulas_line(show):
    page = show(f"<p>Take {inline('x = 2')}<b>.</b></p>")
    left_behind = page.locator("p").evaluate(
        """p => [...Array(150).keys()].filter(width => {
            p.style.cssText = `width: ${width}px; overflow-wrap: normal`;
            const [maths, stop] = ["mjx-container", "b"].map(
                part => p.querySelector(part).getBoundingClientRect());
            return stop.left < maths.right - 1;
        })"""
    )
    assert left_behind == []


def test_a_screen_reader_gets_mathml_and_options_have_names(show):
    asked = question(
        "Which?", right("$a<b$", "So."), wrong('Not "$c$"', "No."), wrong("*d*", "No.")
    )
    page = show(asked._repr_html_() + display(r"\frac{1}{N}"))
    nodes = page.context.new_cdp_session(page).send("Accessibility.getFullAXTree")["nodes"]
    heard = [(node["role"]["value"], node.get("name", {}).get("value")) for node in nodes]
    assert [name for role, name in heard if role == "radio"] == ["a<b", 'Not "c"', "d"]
    assert [role for role, _ in heard].count("MathMLFraction") == 1


def test_copying_gives_no_stray_symbols(show):
    page = show(f"<p>Let {inline('x^2')} be small.</p>")
    copied = page.evaluate("getSelection().selectAllChildren(document.body), `${getSelection()}`")
    assert copied.split() == ["Let", "be", "small."]


def test_every_caption_of_an_explorable_is_typeset(show):
    @explorable("A line.", title="Slope", slope=Slider("Slope", [1, 2], 1))
    def tilt(ax, slope):
        ax.plot([0, 1], [0, slope])
        return ["", r"It is $\alpha$.", r'It is "$\beta$" </script>.'][slope]

    page = show(tilt._repr_mimebundle_()["text/html"], assets.script() + START)
    expect(page.locator(".gl-caption math")).to_have_text("α")
    page.get_by_role("slider").press("ArrowRight")
    expect(page.locator(".gl-caption")).to_have_text('It is "β" </script>.')
    drawn = page.locator("mjx-c").evaluate("c => getComputedStyle(c, '::before').content")
    assert json.loads(drawn) == "β"


@pytest.mark.site
def test_the_built_site_shows_maths_with_no_script(browser, served):
    with open_tab(browser, served, java_script_enabled=False) as tab:
        tab.page.goto(served + "book/reference/formulas.html")
        formulas = tab.page.locator("main .math")
        assert formulas.count() == formulas.locator("mjx-math").filter(visible=True).count() > 0
        assert not re.search(r'<script[^>]* src="[^"]*mathjax|window\.MathJax', tab.page.content())
        assert any(file.endswith("MathJax_Math-Italic.woff") for file in tab.files)
        assert tab.problems == []


@pytest.mark.site
def test_the_pdf_draws_formulas_as_their_own_pages_do(browser, served):
    drawn = """all => all.map(c => [
        getComputedStyle(c, "::before").content, getComputedStyle(c).fontFamily])"""
    urls = [f"{served}book/reference/{name}.html" for name in ("formulas", "notation")]
    with open_tab(browser, served) as tab:
        page, sources, apart = tab.page, {}, []
        for url in urls:
            sources[url] = page.goto(url).text()
            apart += page.locator("main mjx-c").evaluate_all(drawn)
        visit(page, served + "search.html")
        page.add_script_tag(path=STATIC.parent / "_tools/pdf.js")
        page.evaluate("sources => bind(sources)", sources)
        assert page.locator("main mjx-c").evaluate_all(drawn) == apart != []
