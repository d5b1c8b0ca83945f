"""An explorable in Jupyter: ipywidgets controls, and a fresh drawing each time one moves."""

import traceback
import warnings
from collections.abc import Sequence
from html import escape
from importlib.resources import files
from typing import Any, Protocol

import ipywidgets as w
from IPython.display import publish_display_data

from genlib.notebook.assets import styled
from genlib.notebook.controls import (
    Choice,
    Control,
    DrawAgain,
    Pull,
    Reveal,
    Sketch,
    Stepper,
    Switch,
)
from genlib.notebook.fallbacks import HIDDEN, placeholder

_WIDGET = "application/vnd.jupyter.widget-view+json"
_FITTED = {"style": {"description_width": "initial"}, "layout": {"width": "auto"}}
_KNOTS = 9  # sliders for a sketch


class Viewable(Protocol):
    """What is needed here of an explorable."""

    title: str
    controls: dict[str, Control]

    def view(self, state: Sequence[int], **moved: Sequence[float]) -> str: ...


def _buttons(control: Control, steps: dict[str, int], *, cycle: bool) -> tuple[Any, Any]:
    n = len(control.values)
    position = w.BoundedIntText(control.start, min=0, max=n - 1)  # never shown
    words = w.Label(control.words[control.start])
    w.dlink((position, "value"), (words, "value"), lambda i: control.words[i])
    buttons = [w.Button(description=text, layout={"width": "auto"}) for text in steps]

    def move(button: Any) -> None:
        target = position.value + steps[button.description]
        position.value = target % n if cycle else target

    for button in buttons:
        button.on_click(move)
    return w.HBox([*buttons, words]), position


def _control(control: Control) -> tuple[Any, Any]:
    """The widget to show, and the widget whose value is the control's position."""
    options = [(word, i) for i, word in enumerate(control.words)]
    named = {"description": control.label, **_FITTED}
    match control:
        case Stepper():
            return _buttons(control, {"Back": -1, "Next": 1}, cycle=False)
        case DrawAgain():
            return _buttons(control, {control.label: 1}, cycle=True)
        case Pull():
            return w.Label(control.label), w.IntText(0)  # it has one position, and its own sliders
        case Choice():
            shown = w.ToggleButtons(options=options, value=control.start, **named)
            shown.style.button_width = "auto"
        case Switch():
            shown = w.Checkbox(bool(control.start), indent=False, **named)
        case Reveal():
            shown = w.ToggleButton(False, **named)
        case _:
            shown = w.SelectionSlider(options=options, value=control.start, **named)
            shown.layout.width = "min(30em, 100%)"
    return shown, shown


def _play(control: Control, position: Any) -> Any:
    pause = 2000 if isinstance(control, Stepper) else 400
    play = w.Play(control.start, min=0, max=len(control.values) - 1, interval=pause)
    w.link((play, "value"), (position, "value"))
    return play


def _heights(control: Pull | Sketch) -> list[Any]:
    """A row of upright sliders, in place of dragging on the plot."""
    starts, (low, high) = [0.5] * _KNOTS, (0.0, 1.0)
    if isinstance(control, Pull):
        starts, (low, high) = control.values[0].tolist(), control.between
    options = {"min": low, "max": high, "step": (high - low) / 100, "readout": False}
    layout = {"width": "2em", "height": "7em"}
    return [w.FloatSlider(at, orientation="vertical", layout=layout, **options) for at in starts]


def _drawn(explorable: Viewable, state: list[int], moved: dict[str, list[float]]) -> str:
    """ipywidgets would send an error or a warning to a log that nobody reads."""
    with warnings.catch_warnings(record=True) as caught:
        warnings.simplefilter("always", UserWarning)
        try:
            view, problems = explorable.view(state, **moved), [str(one.message) for one in caught]
        except Exception:
            view, problems = "", [traceback.format_exc()]
    return view + "".join(
        f'<pre class="gl-error">{escape(p)}</pre>' for p in dict.fromkeys(problems)
    )


def widget(explorable: Viewable) -> Any:
    """The explorable, live. An error in its function takes the picture's place."""
    shown: list[Any] = []
    positions: list[Any] = []
    rows: dict[str, list[Any]] = {}
    moved: dict[str, list[float]] = {}
    view = w.HTML()

    def redraw(_: object = None) -> None:
        view.value = _drawn(explorable, [int(position.value) for position in positions], moved)

    def move(change: Any) -> None:
        moved.update({n: [s.value for s in row] for n, row in rows.items() if change.owner in row})
        redraw()

    for name, control in explorable.controls.items():
        box, position = _control(control)
        position.observe(redraw, "value")
        if control.play:
            box = w.HBox([_play(control, position), box], layout={"width": "min(40em, 100%)"})
        if isinstance(control, Pull | Sketch):
            rows[name] = _heights(control)
            for slider in rows[name]:
                slider.observe(move, "value")
            invitation = [w.Label("Your guess")] if isinstance(control, Sketch) else []
            box = w.HBox(
                [box, *invitation, *rows[name]],
                layout={"flex_flow": "row wrap", "align_items": "center"},
            )
        shown.append(box)
        positions.append(position)
    redraw()
    title = w.HTML(styled(f'<p class="gl-title">{escape(explorable.title)}</p>'))
    controls = w.HBox(shown, layout={"flex_flow": "row wrap", "grid_gap": "0.2em 1.5em"})
    return w.VBox([title, controls, view]).add_class("explorable")


def bundle(explorable: Viewable, still: str, caption: str) -> dict[str, Any]:
    """The widget, and beneath it a picture for a viewer that cannot or will not show the widget."""
    saved = placeholder(
        f"<b>{escape(explorable.title)}</b><br>This is a saved picture. "
        f"Run the notebook to get its controls back.{still}<div>{caption}</div>"
    )
    # Written out, because ipywidgets 7, which Colab has, offers no bundle of its own.
    view = {"version_major": 2, "version_minor": 0, "model_id": widget(explorable).model_id}
    return {_WIDGET: view, "text/html": saved}


def show(forms: dict[str, Any]) -> None:
    """Display a bundle after a hidden copy of its picture, which ``saved.css`` explains."""
    rules = (files("genlib.notebook") / "static/saved.css").read_text("utf-8")
    spare = f'<div class="gl-saved" {HIDDEN}><style>{rules}</style>{forms["text/html"]}</div>'
    publish_display_data({"text/html": spare})
    publish_display_data(forms)
