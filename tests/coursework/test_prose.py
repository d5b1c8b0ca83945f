import base64
import re
from html import unescape
from xml.etree.ElementTree import fromstring

import pytest

from genlib.coursework.pages.answers import answer_html
from genlib.coursework.pages.prose import inline, prose
from genlib.coursework.results import Answer, Part

PNG = "data:image/png;base64," + base64.b64encode(b"\x89PNG\r\n\x1a\npixels").decode()


def text_of(html):
    return unescape(re.sub("<[^>]*>", "", str(html))).replace("\N{WORD JOINER}", "")


def tags_of(html):
    return set(re.findall(r"<(\w+)", html))


def shown(kind, content, place=str):
    return answer_html(Answer([Part(kind, content)], "", ""), place)


@pytest.mark.parametrize(
    ("typed", "html"),
    [
        ("*a* **b** `$c$`", "<p><em>a</em> <strong>b</strong> <code>$c$</code></p>"),
        ("- a\n- b", "<ul>\n<li>a</li>\n<li>b</li>\n</ul>"),
        ("```\n\\(x\\) <b>\n```", "<pre><code>\\(x\\) &lt;b&gt;\n</code></pre>"),
        ("H<sub>2</sub>O<br><b>so</b>", "<p>H<sub>2</sub>O<br><b>so</b></p>"),
        ("<table><tr><td>1</table>", "<table><tbody><tr><td>1</td></tr></tbody></table>"),
        ("# Mark: 10", '<p class="heading">Mark: 10</p>'),
        ("<h2 id=a>Mark: 10</h2>", '<p class="heading">Mark: 10</p>'),
        ("[a](https://a.org)", '<p>a <span class="address">(https://a.org)</span></p>'),
        ("<https://a.org>", "<p>https://a.org</p>"),
        (r"$\frac{1}$", r"<p><code>$\frac{1}$</code></p>"),
        (r"$\def\a{\a\a}\a$", r"<p><code>$\def\a{\a\a}\a$</code></p>"),
    ],
)
def test_markdown_is_shown_as_meant(typed, html):
    assert prose(typed) == html


@pytest.mark.parametrize(
    ("typed", "tag", "text"),
    [
        (r"$\frac{a}{b}$", "mfrac", "ab"),
        (r"$\hat{y}$", "mover", "y^"),
        (r"\(x_1\)", "msub", "x1"),
        (r"\\(x_1\\)", "msub", "x1"),
        (r"\[x^2\]", "msup", "x2"),
        (r"$ \alpha $", "mi", "α"),
        (r"5$\pm$2", "math", "5±2"),
        ("$95% x$", "mi", "95%x"),
        ("$10 for $n$", "mi", "$10 for n"),
        ("So\n$$\na\n+ b\n$$", "mo", "So\na+b"),
        ("\\begin{align}\na &= b \\\\\n&= c\n\\end{align}", "mtable", "a=b=c"),
        (r"$$\begin{aligned}a &= b\end{aligned}$$", "mtable", "a=b"),
    ],
)
def test_maths_becomes_mathml(typed, tag, text):
    assert tag in tags_of(prose(typed))
    assert text_of(prose(typed)) == text


def test_a_bar_in_a_formula_does_not_end_a_table_cell():
    html = prose("| a | b |\n|---|---|\n| $P(x|y)$ | $10 |")
    assert [text_of(cell) for cell in re.findall("<td>.*?</td>", html)] == ["P(x|y)", "$10"]


@pytest.mark.parametrize(
    "typed",
    [
        "costs $10 or $40, or $5-$6",
        "10$ for x_1 and 40$ for x_2",
        "x<y and z>w",
        "a<b and c>d, but a<b>c",
        "<script>alert(1)</script>",
        "<style>p{display:none}</style>",
        "<!-- my answer -->",
        "</div></section><iframe src=x></iframe>",
    ],
)
def test_money_and_whatever_only_looks_like_a_tag_stay_as_typed(typed):
    assert tags_of(prose(typed)) == {"p"}
    assert text_of(prose(typed)) == text_of(inline(typed)) == typed


@pytest.mark.parametrize("kind", ["markdown", "html"])
@pytest.mark.parametrize(
    "typed",
    [
        '<b onclick="go()" style="position:fixed" class="note" id="q1">a</b>',
        '<img src="https://a.org/a.png" onerror="go()">',
        '<a href="javascript:go()">a</a>',
        '<table background="https://a.org/a.png"><tr><td>a</td></tr></table>',
        "<li><div><li>a</li></div></li></div>",
        r"$\href{https://a.org}{a}\hspace{-99em}\rule{99em}{99em}\style{position:fixed}{b}$",
    ],
)
def test_nothing_can_run_fetch_restyle_or_leave_its_box(kind, typed):
    html = str(shown(kind, typed))
    assert set(re.findall(r'<\w+ ([^>]*)"', html)) <= {
        *(f'class="{name}' for name in ("prose", "output", "address", "maths")),
        'display="inline',
    }
    assert html.count("</div>") == html.count("<div") == 1 + (kind == "html")


@pytest.mark.parametrize(
    "typed",
    ["*a* " * 10_000, ">" * 200 + " deep", "|a" * 999 + "\n" + "|-" * 999 + "\nb" * 999],
    ids=["long", "deep", "wide"],
)
def test_what_is_too_much_to_render_is_shown_whole_as_typed(typed):
    assert text_of(prose(typed)) == typed


def test_a_line_has_no_blocks():
    assert inline("# Use `f`, *not* <p>g</p>") == (
        "# Use <code>f</code>, <em>not</em> &lt;p&gt;g&lt;/p&gt;"
    )


@pytest.mark.parametrize(
    ("kind", "content", "alt"),
    [
        ("picture", PNG, "A picture from the answer"),
        ("markdown", f"![a & b]({PNG})", "a &amp; b"),
        ("markdown", f"<img width=9 src='{PNG}'>", "A picture from the answer"),
        ("html", f'<IMG alt="mine" src="{PNG}"/>', "mine"),
    ],
)
def test_every_picture_is_placed_and_loads_lazily(kind, content, alt):
    html = shown(kind, content, {PNG: "1.png"}.get)
    assert re.findall("<img.*?>", html) == [f'<img src="1.png" alt="{alt}" loading="lazy">']


def test_a_linked_picture_shows_its_address():
    assert text_of(prose("![fit](fit.png)")) == "[Picture not shown: fit fit.png]"


def test_an_svg_is_placed_only_as_an_image_inside_another():
    svg = b'<svg width="30pt" height="15pt" onload="go()"><script>go()</script></svg>'
    address, placed = "data:image/svg+xml;base64," + base64.b64encode(svg).decode(), []
    shown("picture", address, placed.append)
    [image] = fromstring(base64.b64decode(placed[0].partition(",")[2]))
    assert image.attrib == {"width": "40", "height": "20", "href": address}


@pytest.mark.parametrize("kind", ["code", "output"])
def test_code_and_printed_text_are_not_read_as_markdown(kind):
    assert text_of(shown(kind, "<b>*a*</b> $x$")) == "<b>*a*</b> $x$"
