"""A state's picture is what matplotlib draws on a new figure, whatever was drawn before it."""

import re
from xml.etree import ElementTree

import matplotlib as mpl
import numpy as np
import pytest
from matplotlib import patheffects
from matplotlib.ticker import MultipleLocator, PercentFormatter

from genlib.notebook import Slider, Switch, explorable, figure, key, live
from genlib.notebook.axes import limits

GRID = np.add.outer(np.arange(1, 10), np.arange(1, 10))
ORDINARY = {
    "log scale": lambda ax: ax.set_yscale("log"),
    "symlog scale": lambda ax: ax.set_yscale("symlog", linthresh=3),
    "ticks": lambda ax: ax.set_xticks([2, 5], ["two", "five"]),
    "no ticks": lambda ax: ax.set_yticks([]),
    "minor ticks": lambda ax: (
        ax.xaxis.set_minor_locator(MultipleLocator(0.5)),
        ax.grid(which="minor"),
    ),
    "formatter": lambda ax: ax.yaxis.set_major_formatter(PercentFormatter()),
    "tick style": lambda ax: ax.tick_params(colors="red", labelrotation=45),
    "one tick's colour": lambda ax: ax.get_xticklabels()[2].set_color("red"),
    "ticks on top": lambda ax: (ax.xaxis.tick_top(), ax.set_title("Above")),
    "categories": lambda ax: ax.bar(["a", "b", "c"], [3, 4, 5]),
    "inverted": lambda ax: ax.invert_yaxis(),
    "contour labels": lambda ax: ax.clabel(ax.contour(GRID)),
    "suptitle": lambda ax: ax.figure.suptitle("Heading"),
    "figure's text": lambda ax: ax.figure.text(0.1, 0.1, "Aside"),
    "title": lambda ax: ax.set_title("Title", color="red", pad=20),
    "boxed label": lambda ax: ax.set_xlabel("x", bbox={"facecolor": "red"}),
    "outlined label": lambda ax: ax.set_xlabel("x", path_effects=[patheffects.withStroke()]),
    "grid": lambda ax: ax.grid(axis="x", linestyle=":"),
    "grid on top": lambda ax: ax.set_axisbelow(False),
    "background": lambda ax: ax.set_facecolor("yellow"),
    "spines": lambda ax: (
        ax.spines["top"].set_visible(True),
        ax.spines["left"].set_position("center"),
    ),
    "no axes": lambda ax: ax.set_axis_off(),
    "no frame": lambda ax: ax.set_frame_on(False),
    "aspect": lambda ax: ax.set_aspect("equal"),
    "legend above": lambda ax: (ax.plot([2, 3], label="curve"), key(ax)),
    "twin": lambda ax: ax.twinx().plot([1, 9], [100, 300]),
    "second axis": lambda ax: ax.secondary_xaxis("top"),
    "colour bar": lambda ax: ax.figure.colorbar(ax.contourf(GRID)),
    "inset": lambda ax: ax.inset_axes((0.5, 0.5, 0.4, 0.4)).plot([1, 2]),
    "table": lambda ax: ax.table([["a", "b"]]),
    "colour cycle": lambda ax: (ax.set_prop_cycle(color=["red"]), ax.plot([2, 3])),
    "error bars": lambda ax: ax.errorbar([2, 3], [4, 5], 1),
    "beneath the grid": lambda ax: ax.axhspan(2, 6, zorder=0),
    "hidden": lambda ax: ax.set_visible(False),
}


def marks(fragments):
    """Everything that is painted, in order, with each reference replaced by what it names."""
    tree = ElementTree.fromstring(f"<g>{''.join(fragments)}</g>")
    named = {each.attrib.pop("id"): each for each in tree.iter() if "id" in each.attrib}

    def spelt_out(element):
        text = ElementTree.tostring(element, "unicode")
        return re.sub(r'(?<=[("])#(\w+)', lambda name: spelt_out(named[name[1]]), text)

    def painted(element, clip=""):
        if element.tag in ("path", "use", "text", "image"):
            yield clip + spelt_out(element)
        elif element.tag == "g":
            clip += spelt_out(ElementTree.Element("g", element.attrib)) * bool(element.attrib)
            for child in element:
                yield from painted(child, clip)

    return list(painted(tree))


def drawing(extra):
    def draw(ax, on):
        if on:
            extra(ax)
        ax.plot([1, 9], [1, 9])
        ax.set_xlim(0.5, 10)
        ax.set_ybound(0.5, 10)
        ax.set_autoscaley_on(False)
        return ""

    return draw


def make(draw, **controls):
    return explorable("Alt", title="Title", **controls)(draw)


@pytest.mark.parametrize("kind", ORDINARY)
def test_ordinary_matplotlib_equals_a_fresh_drawing(kind):
    draw = drawing(ORDINARY[kind])

    def fresh(on):
        fig, ax = figure("Alt")
        draw(ax, on)
        return marks(fig._panels[0].draw_whole())

    expected = [fresh(False), fresh(True)]
    assert expected[0] != expected[1]
    for start in (0, 1):
        made = make(draw, on=Switch("On", bool(start)))
        for on in (1 - start, start):
            assert marks(made.render([on])[1][0]) == expected[on]


def limits_at(draw, n):
    seen = []
    made = make(lambda ax, n: (seen.append(ax), draw(ax, n), "")[-1], n=Slider("N", [1, 5]))
    made.view([[1, 5].index(n)])
    return seen[-1]


def test_limits_left_unset_stay_those_of_the_starting_state():
    def draw(ax, n):
        ax.plot([0, n], [0, n])

    assert limits(limits_at(draw, 5)) == limits(limits_at(draw, 1)) == ((-0.05, 1.05),) * 2


def test_one_end_of_an_axis_can_be_set_alone_and_the_axis_turned_over():
    def draw(ax, n):
        ax.plot([0, n], [0, n])
        ax.set_ylim(bottom=-n)
        ax.set(xlim=(None, 2 * n))
        ax.invert_yaxis()

    ax = limits_at(draw, 5)
    assert (ax.get_xlim(), ax.get_ylim()) == ((-0.05, 10), (1.05, -5))


def test_limits_that_a_log_axis_cannot_have_are_not_kept():
    def draw(ax, n):
        ax.plot([0, 1], [0.01, 1])
        ax.set_yscale("log" if n == 5 else "linear")

    low, high = limits_at(draw, 5).get_ylim()
    assert 0.005 < low < 0.01 and 1 < high < 2


def test_a_changed_setting_lasts_for_one_state():
    def draw(ax, on):
        if on:
            mpl.rcParams["lines.linewidth"] = 9
        ax.plot([0, 1])
        return ""

    made = make(draw, on=Switch("On"))
    before, during, after = (made.view([on]) for on in (0, 1, 0))
    assert before == after != during


def test_a_moving_label_does_not_move_the_axes():
    def draw(ax, x):
        ax.set(xlim=(0, 1), ylim=(0, 1))
        ax.text(x, 0.5, "a long label")
        return ""

    made = make(draw, x=Slider("X", [0.1, 0.99]))
    assert made.render([0])[1][0][0] == made.render([1])[1][0][0]


def with_pyplot(ax):
    from matplotlib import pyplot

    pyplot.plot([1, 2])


@pytest.mark.parametrize(
    ("extra", "named"),
    [
        (with_pyplot, "draws with pyplot"),
        (lambda ax: ax.figure.set_size_inches(9, 9), "size or dpi"),
    ],
)
def test_what_cannot_be_drawn_is_named_in_the_cell(extra, named):
    made = make(drawing(extra), on=Switch("On"))
    with pytest.warns(UserWarning, match=named):
        assert made.view([1]) == made.view([0])
    _, controls, view = live.widget(made).children
    assert named not in view.value
    controls.children[0].value = True
    assert named in view.value and "<svg" in view.value
