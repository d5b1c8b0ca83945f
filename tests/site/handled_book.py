"""A chapter with one explorable for each way of handling a figure."""

from tests.site.small_book import FILLER
from tests.site.test_build import code, text

NAMES = code("import numpy as np\nfrom genlib.notebook import *", "remove-cell")
X = [0.0, 0.09, 0.22, 0.33, 0.41, 0.56, 0.67, 0.78, 0.91, 1.0]
Y = [0.3, 0.8, 1.0, 0.9, 0.1, 0.2, -0.8, -0.4, -0.6, 0.3]
PULLED = f"""
from genlib import KNNRegressor, LinearRegressor, Polynomial

X, GRID = np.array({X}), np.linspace(0, 1, 150)
MODELS = {{
    "line": LinearRegressor(Polynomial(1)),
    "degree 9": LinearRegressor(Polynomial(9)),
    "ridge": LinearRegressor(Polynomial(9), lam=0.01),
    "3-NN": KNNRegressor(3),
}}

@explorable(
    "A fit.", title="Pull",
    y=Pull("Targets", {Y}, between=(-2, 2)),
    name=Choice("Model", MODELS, "degree 9"),
)
def pulled(ax, y, name):
    model = MODELS[name].fit(X, y)
    ax.fill_between(GRID, 0, model.predict(GRID), alpha=0.1)
    ax.vlines(X, y, model.predict(X))
    ax.plot(GRID, model.predict(GRID), color=colours.FIT)
    ax.plot(X, y, "o", color=colours.TRAIN)
    ax.set(xlim=(-0.05, 1.05), ylim=(-2.2, 2.2))
    handle(ax, "y", x=X, y=y)
    error = readout(model.predict(X) - y, "mean square")
    return f"Error {{error:.3f}}, and {{readout(model.predict([0.5])):.2f}} at $x = 0.5$."

pulled"""
DRAGGED = """
@explorable(
    ("Lines", "Two lines."), ("Arc", "A point on an arc."), "A log axis.",
    title="Drag", size=(4.2, 3.2),
    t=Slider("Threshold", range(1, 10), 5, play=True), level=Slider("Level", range(5), 1),
)
def dragged(lines, arc, logs, t, level):
    lines.axvline(t, color=colours.FIT)
    lines.axhline(level, color=colours.TEST)
    lines.set(xlim=(0, 10), ylim=(-1, 5))
    handle(lines, "t", x=t)
    handle(lines, "level", y=level, at=0.1)
    turn = np.linspace(0, 5, 10)
    arc.plot(np.cos(turn), np.sin(turn))
    arc.plot(np.cos(turn[t]), np.sin(turn[t]), "o")
    handle(arc, "t", x=np.cos(turn[t]), y=np.sin(turn[t]))
    logs.axvline(2**t)
    logs.set(xscale="log", xlim=(1, 1024), ylabel="share")
    handle(logs, "t", x=2**t)
    return f"t {t}, level {level}"

dragged"""
SKETCHED = """
@explorable("A hidden valley.", title="Sketch", shown=Sketch("Show it"))
def sketched(ax, shown):
    ax.set(xlim=(0, 1), ylim=(0, 1))
    handle(ax, "shown")
    if shown:
        ax.plot(GRID, (2 * GRID - 1) ** 2, color=colours.TEST)
    return "A valley." if shown else "Guess."

sketched"""
STEPPED = """
@explorable(
    "A wave.", title="Step", size=(4, 2.6),
    step=Stepper("Step", ["low", "middle", "high"]), sample=DrawAgain(8), shown=Reveal(),
)
def {name}(ax, step, sample, shown):
    fine = np.linspace(0, 1, 400)
    waves = [[*(step + np.sin((k + 3 * step) * fine) / 3), np.nan] for k in (6, 20)]
    ax.plot([*fine, np.nan] * 2, np.ravel(waves), color=colours.FIT)
    ax.plot(*np.random.default_rng(sample).uniform(0, 1, (2, 6)), "o", color=colours.TRAIN)
    label(ax, 0.5, step + 0.6, f"height {{step}}")
    ax.set(ylim=(-1, 3), title="Shown" * shown)
    return f"step {{step}}, sample {{sample}}, {{shown}}"

{name}"""
LIT = """
@explorable("Two words, one of them lit.", title="Light", lit=Choice("Lit", ["left", "right"]))
def restyled(ax, lit):
    for x, word in [(0.2, "left"), (0.8, "right")]:
        label(ax, x, 0.5, word, colours.FIT if word == lit else colours.MUTED)
    return lit

restyled"""
BEAT = "<!-- show: {} -->\nWords that explain the step, at some length.\n\n$$a^2 + b^2$$\n\n" + (
    "And some more of them. " * 12
)


def cells():
    return [
        text("# Handled"),
        NAMES,
        *(code(source, "remove-input") for source in (PULLED, DRAGGED, SKETCHED)),
        code(STEPPED.format(name="stepped"), "remove-input"),
        text(f"## Pinned\n\n{FILLER}"),
        code(STEPPED.format(name="pinned"), "hide-input"),
        *(
            text(BEAT.format(state))
            for state in ("step = low", "step = middle; shown = shown", "step = high")
        ),
        text(f"## After\n\n[The front page](index.md)\n\n{FILLER}"),
        code(LIT, "remove-input"),
    ]
