import base64
import re
from xml.etree import ElementTree

import numpy as np
import pytest

from genlib.notebook import colours, figure, label
from genlib.notebook.panels import Panel

X = np.linspace(1, 2, 12)
DRAWINGS = {
    "line y": lambda ax, k: ax.plot(X, k * X**2),
    "line x": lambda ax, k: ax.plot(k * X, X**2),
    "points": lambda ax, k: ax.scatter(k * X, X),
    "bars": lambda ax, k: ax.bar(["a", "b"], [k, 2 * k]),
    "many bars": lambda ax, k: ax.barh(X, k * X),
    "image": lambda ax, k: ax.imshow(k * X.reshape(3, 4)),
    "band": lambda ax, k: ax.fill_between(X, 0, k * X),
    "stairs": lambda ax, k: ax.stairs(k * X),
    "twin": lambda ax, k: ax.twinx().plot(X, k * X),
    "inset": lambda ax, k: ax.inset_axes((0, 0, 0.5, 0.5)).plot(X, k * X),
}


def text_form(draw, k):
    fig, ax = figure("Alt")
    draw(ax, k)
    return repr(fig)


@pytest.mark.parametrize("kind", DRAWINGS)
def test_the_text_form_sees_a_small_change_but_not_rounding(kind):
    draw = DRAWINGS[kind]
    assert text_form(draw, 1) != text_form(draw, 1.03)
    assert text_form(draw, 1) == text_form(draw, 1 + 1e-12) == text_form(draw, 1 - 1e-12)


@pytest.mark.parametrize(
    ("ha", "anchor"), [("left", "start"), ("center", "middle"), ("right", "end")]
)
def test_each_line_of_a_label_is_anchored_as_a_lone_line_is(ha, anchor):
    fig, ax = figure("Alt")
    ax.text(0.5, 0.7, "alone", ha=ha)
    ax.text(0.5, 0.3, "a longer line\n\nshort", ha=ha)
    html = fig._repr_mimebundle_()["text/html"]
    drawn = re.findall(r'text-anchor: (\w+)[^>]* x="([\d.]+)" y="([\d.]+)">[as]', html)
    anchors, lefts, tops = zip(*drawn, strict=True)
    assert anchors == (anchor,) * 3 and len(set(lefts)) == 1
    assert list(map(float, tops)) == sorted(set(map(float, tops)))


def test_the_text_form_sees_a_reversed_curve():
    def draw(ax, k):
        ax.plot(X, X[::k])

    assert text_form(draw, 1) != text_form(draw, -1)


def test_colours_become_variables_and_text_stays_text():
    fig, ax = figure('A "quoted" <alt>')
    ax.plot([1, 10], [1e-6, 1], color=colours.TEST)
    label(ax, 2, 0.1, "<b>")
    ax.set_yscale("log")
    picture = fig._repr_mimebundle_()["text/html"].rpartition("</style>")[2]
    assert "stroke: var(--gl-test)" in picture and colours.TEST not in picture
    assert 'aria-label="A &quot;quoted&quot; &lt;alt&gt;"' in picture
    assert "&lt;b&gt;" in picture and "10⁻" in picture


def test_many_points_are_one_path_with_a_corner_for_each():
    fig, ax = figure("Alt")
    ax.plot(X, X**2, "o")
    picture = fig._repr_mimebundle_()["text/html"]
    (route,) = re.findall(r'<path d="M([^"]*)" style="fill: none; marker:', picture)
    across, down = np.array([corner.split() for corner in route.split("L")], dtype=float).T
    assert np.corrcoef(across, X)[0, 1] > 0.9999 and np.corrcoef(-down, X**2)[0, 1] > 0.9999


@pytest.mark.parametrize("kind", DRAWINGS)
def test_the_image_for_an_untrusted_notebook_stands_alone(kind):
    fig, ax = figure("Alt")
    DRAWINGS[kind](ax, 1)
    label(ax, 1, 1, "a < b & c")
    (encoded,) = re.findall(r'<img [^>]*base64,([^"]*)', fig._repr_mimebundle_()["text/html"])
    svg = base64.b64decode(encoded).decode()
    assert "a < b & c" in ElementTree.fromstring(svg).itertext()
    used = set(re.findall(r"var\((--[\w-]+)\)", svg)) - {"--gl-if-dark"}  # light leaves it unset
    assert used <= set(re.findall(r"(--[\w-]+):#", svg))
    assert set(re.findall(r'(?:url\(|href=")#([\w-]+)', svg)) <= set(re.findall(r'id="(.*?)"', svg))


@pytest.mark.parametrize("alts", [(), ("",), (2,)])
def test_alt_text_is_required(alts):
    with pytest.raises(ValueError, match="alt text"):
        figure(*alts)


def luminance(colour):
    rgb = np.array(list(bytes.fromhex(colour[1:]))) / 255
    linear = np.where(rgb <= 0.04045, rgb / 12.92, ((rgb + 0.055) / 1.055) ** 2.4)
    return linear @ [0.2126, 0.7152, 0.0722]


@pytest.mark.parametrize("role", sorted(set(colours.ROLES) - {"faint", "paper"}))
def test_each_colour_is_legible_as_text(role):  # WCAG 2, level AA
    for pair in zip(colours.ROLES[role], colours.ROLES["paper"], strict=True):
        dark, light = sorted(map(luminance, pair))
        assert (light + 0.05) / (dark + 0.05) >= 4.5


@pytest.mark.parametrize(("marker", "stamp"), [("o", "h.01"), ("^", "l-3 6 6 0z")])
def test_a_crowd_of_solid_points_is_one_stamp_for_each(marker, stamp):
    def picture(**style):
        fig, ax = figure("Alt")
        ax.plot(range(60), [np.nan, *range(59)], marker, ms=6, color=colours.TEST, **style)
        return fig._repr_mimebundle_()["text/html"]

    assert picture().count(stamp) == 59
    for overlaps_show in {"alpha": 0.5}, {"mec": "blue"}, {"mfc": "none"}:
        assert stamp not in picture(**overlaps_show)


def test_what_a_panel_shares_stays_the_same_as_points_come_and_go():
    def drawn(n):
        panel = Panel("Some points.", (3, 2))
        panel.ax.plot([0, 9], [0, 9])
        panel.ax.plot(range(n), range(n), "^", mfc="none")
        return panel.draw(panel.data())

    assert len({drawn(n)[-1] for n in (0, 1, 2, 5)}) == 1
    assert "<marker" in drawn(2)[1] and "href" not in drawn(2)[1]
