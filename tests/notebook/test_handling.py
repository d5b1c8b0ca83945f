"""What the build makes of handles, pulled points and sketches, and what Jupyter offers instead."""

import numpy as np
import pytest

from genlib import LinearRegressor, Polynomial, TreeRegressor
from genlib.notebook import Pull, Sketch, Slider, explorable, handle, live, readout

X, Y = np.linspace(0, 1, 5), [0.0, 1.0, 0.5, -1.0, 0.2]
GRID = np.linspace(0, 1, 30)


def make(draw, **controls):
    return explorable("Alt", title="Title", **controls)(draw)


def pulled(extra, caption=lambda y: ""):
    def draw(ax, y):
        ax.set(xlim=(0, 1), ylim=(-3, 3))
        handle(ax, "y", x=X, y=y)
        extra(ax, y)
        return caption(y)

    return make(draw, y=Pull("Targets", Y, between=(-2, 2)))


def fit(model):
    return lambda ax, y: ax.plot(GRID, model.fit(X, y).predict(GRID))


@pytest.fixture
def on_site(monkeypatch):
    monkeypatch.setenv("GENLIB_STATIC", "1")


@pytest.mark.parametrize(
    "extra",
    [
        fit(TreeRegressor(max_leaves=2)),
        lambda ax, y: ax.plot(X, y**2),
        lambda ax, y: ax.axhline(y.max()),
        lambda ax, y: ax.plot(X, y, color="red" if y[0] > 1 else "blue"),
        lambda ax, y: ax.plot(X[y > 0], y[y > 0], "o"),
        lambda ax, y: ax.text(0, 0, f"{y.mean():.2f}"),
    ],
)
def test_the_site_refuses_a_picture_that_is_not_linear(on_site, extra):
    assert "slopes" in pulled(fit(LinearRegressor(Polynomial(3))))._repr_mimebundle_()["text/html"]
    with pytest.raises(ValueError, match="in the panel 'Alt', where something is not linear"):
        pulled(extra)


@pytest.mark.parametrize(
    ("caption", "message"),
    [
        (lambda y: f"{y.mean():.2f}", r"with readout\(\)"),
        (lambda y: f"{readout(y**2):.2f}", "the caption's readouts"),
        (lambda y: f"{readout(y)}", "decimal places"),
        (lambda y: f"{readout(y, 'median'):.1f}", "cannot be a 'median'"),
    ],
)
def test_the_site_refuses_a_caption_that_it_cannot_keep_true(on_site, caption, message):
    with pytest.raises(ValueError, match=message):
        pulled(lambda ax, y: None, caption)


@pytest.mark.parametrize(
    ("attempt", "message"),
    [
        (lambda: Pull("A", [3], between=(0, 1)), "do not lie between 0 and 1"),
        (lambda: Pull("A", [np.nan], between=(0, 1)), "do not lie between"),
        (lambda: Pull("A", np.zeros(41), between=(0, 1)), "1 to 40 heights"),
        (lambda: make(str, **dict.fromkeys("ab", Pull("A", [0], between=(0, 1)))), "one Pull"),
        (lambda: make(str, a=Pull("A", Y, between=(-2, 2)), b=Slider("B", range(300))), "2,700"),
        (lambda: make(lambda ax, a: "", a=Sketch()), "must say where 'a' is"),
        (lambda: make(lambda ax, a: str(handle(ax, "b")), a=Sketch()), "the controls are a"),
        (lambda: make(lambda ax, a: str(handle(ax, "a", x=1)), a=Sketch()), "neither x nor y"),
        (lambda: make(lambda ax, a: str(handle(ax, "a")), a=Slider("A", [1, 2])), "one x, one y"),
        (lambda: pulled(lambda ax, y: handle(ax, "y", x=0, y=0)), "all 5 points"),
        (lambda: pulled(lambda ax, y: handle(ax.twinx(), "y")), "own axes"),
    ],
)
def test_a_mistake_is_named(on_site, attempt, message):
    with pytest.raises((TypeError, ValueError), match=message):
        attempt()


@pytest.mark.parametrize("noise", [-1e-13, 0, 1e-13])
def test_rounding_noise_changes_no_digit_of_a_readout(noise):
    numbers = 0.225, 1.875, 2.025, -0.125, 0.22499, 0, 123456789.004
    shown = [f"{readout(number + noise):.2f}" for number in numbers]
    assert shown == ["0.23", "1.88", "2.03", "−0.13", "0.22", "0.00", "123456789.00"]


def test_in_jupyter_each_point_has_a_slider_and_any_model_will_do():
    made = pulled(fit(TreeRegressor(max_leaves=2)), lambda y: f"Top {readout(y.max()):.1f}")
    _, controls, view = live.widget(made).children
    _, *sliders = controls.children[0].children
    assert [slider.value for slider in sliders] == Y and "Top 1.0" in view.value
    sliders[3].value = 1.8
    assert view.value == made.view([0], y=[0.0, 1.0, 0.5, 1.8, 0.2]) and "Top 1.8" in view.value


def test_a_function_that_changes_its_targets_does_not_change_the_next_state():
    made = pulled(lambda ax, y: y.fill(0), lambda y: "")
    made.view([0])
    assert made.controls["y"].values[0].tolist() == Y


def test_in_jupyter_a_sketch_is_made_with_sliders_and_stays_over_the_answer():
    def draw(ax, shown):
        handle(ax, "shown")
        return "Answer" * shown

    _, controls, view = live.widget(make(draw, shown=Sketch())).children
    reveal, _, *sliders = controls.children[0].children
    assert "dasharray" not in view.value
    sliders[0].value = 0.9
    reveal.value = True
    assert "dasharray" in view.value and "Answer" in view.value


def test_in_jupyter_play_moves_the_slider():
    made = make(lambda ax, n: f"n is {n}", n=Slider("N", [5, 6, 7], play=True))
    _, controls, view = live.widget(made).children
    play, slider = controls.children[0].children
    play.value = 2
    assert slider.label == "7" and "n is 7" in view.value
