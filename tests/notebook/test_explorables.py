import itertools
import json
import re

import ipywidgets
import pytest

from genlib.notebook import Choice, DrawAgain, Reveal, Slider, Stepper, Switch, explorable, live


def make(draw, **controls):
    return explorable("Alt", title="Title", **controls)(draw)


def tilt(ax, slope):
    ax.plot([0, 1], [0, 1 / slope])
    return f"Slope </script> {slope}"


@pytest.fixture
def on_site(monkeypatch):
    monkeypatch.setenv("GENLIB_STATIC", "1")


def test_the_site_stores_what_jupyter_would_draw_for_every_state(on_site):
    def draw(ax, slope, dots):
        ax.plot([0, 1], [0, slope], "o-" if dots else "-")
        return f"{slope} {dots} </script>"

    made = make(draw, slope=Slider("Slope", [1, 2, 3]), dots=Switch("Dots"))
    page = made._repr_mimebundle_()["text/html"]
    data = json.loads(re.search(r"<script[^>]*>(.*?)</script>", page, re.S)[1])
    states = itertools.product(range(3), range(2))
    for state, (caption, panel) in zip(states, data["states"], strict=True):
        assert made.render(state) == (data["pool"][caption], [[data["pool"][i] for i in panel]])
    assert len({panel[0] for _, panel in data["states"]}) == 1  # the axes are stored once


def test_a_state_does_not_depend_on_the_one_before():
    def draw(ax, odd):
        ax.plot([0, 1], [0, 1])
        if odd:
            ax.bar([3], [4], label="bar")
            ax.set(xlim=(0, 5), title="Odd", xlabel="odd")
            ax.legend()
        return ""

    made = make(draw, odd=Switch("Odd"))
    before, odd, after = made.view([0]), made.view([1]), made.view([0])
    assert before == after and "Odd" in odd and "Odd" not in after


def test_every_live_control_reaches_the_function():
    made = make(
        lambda ax, **values: str(list(values.values())),
        a=Slider("A", [5, 6]),
        b=Choice("B", ["x", "y"]),
        c=Switch("C"),
        d=Stepper("D", ["one", "two"]),
        e=DrawAgain(2),
        f=Reveal(),
    )
    _, controls, view = live.widget(made).children
    slider, choice, switch, stepper, again, reveal = controls.children
    assert "[5, 'x', False, 0, 0, False]" in view.value
    slider.index, choice.index, switch.value, reveal.value = 1, 1, True, True
    for _ in range(3):  # a stepper stops at its end, and a draw goes round
        stepper.children[1].click()
        again.children[0].click()
    assert "[6, 'y', True, 1, 1, True]" in view.value


def test_an_error_in_a_live_state_shows_in_the_cell_and_then_clears():
    _, controls, view = live.widget(make(tilt, slope=Slider("Slope", [1, 0, 2]))).children
    controls.children[0].index = 1
    assert "ZeroDivisionError" in view.value
    controls.children[0].index = 2
    assert "<svg" in view.value


def test_the_widget_displays_once_without_the_bundle_that_ipywidgets_7_lacks(monkeypatch):
    monkeypatch.delattr(ipywidgets.Widget, "_repr_mimebundle_", raising=False)
    published = []
    monkeypatch.setattr(live, "publish_display_data", published.append)
    made = make(tilt, slope=Slider("Slope", [1, 2]))
    made._ipython_display_()
    spare, forms = published
    assert list(spare) == ["text/html"] and re.match(r"<div [^>]* hidden ", spare["text/html"])
    assert forms["application/vnd.jupyter.widget-view+json"]["model_id"]
    assert forms["text/plain"] == repr(made) and "<img" in forms["text/html"]


def test_an_error_in_any_state_stops_the_build(on_site):
    with pytest.raises(ZeroDivisionError):
        make(tilt, slope=Slider("Slope", [1, 0, 2]))


def test_the_text_form_checks_a_reveal_without_giving_it_away():
    def text_form(answer):
        def draw(ax, shown):
            ax.plot([0], [answer if shown else 0])
            return f"It is {answer}" if shown else "Guess"

        return repr(make(draw, shown=Reveal()))

    assert "777" not in text_form(777)
    assert text_form(777) != text_form(790)


def test_the_text_form_covers_more_than_the_first_state():
    first, second = (repr(make(tilt, slope=Slider("Slope", [1, 2, top], 2))) for top in (3, 4))
    assert first != second


@pytest.mark.parametrize(
    ("attempt", "message"),
    [
        (lambda: make(tilt, **{name: Slider(name, range(100)) for name in "abc"}), "1,000,000"),
        (lambda: Slider("A", range(10**12)), "from 2 to 500 values"),
        (lambda: Slider("A", [1, 2], 3), "cannot start at 3"),
        (lambda: Slider("A", [1, 1]), "read the same"),
        (lambda: make(tilt, slope=[1, 2]), "must be a control"),
        (lambda: make(tilt), "at least one control"),
        (lambda: make(lambda ax, a: None, a=Switch("A")), "must return its caption"),
    ],
)
def test_a_mistake_is_named(attempt, message):
    with pytest.raises((TypeError, ValueError), match=message):
        attempt()
