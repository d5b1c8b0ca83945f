"""An explorable in Jupyter: ipywidgets controls, and a fresh drawing each time one moves."""

from __future__ import annotations

import traceback
from html import escape
from importlib.resources import files
from typing import TYPE_CHECKING, Any

import ipywidgets as w
from IPython.display import publish_display_data

from genlib.notebook.assets import styled
from genlib.notebook.controls import Choice, Control, DrawAgain, Reveal, Stepper, Switch
from genlib.notebook.fallbacks import HIDDEN, placeholder

if TYPE_CHECKING:
    from genlib.notebook.explorables import Explorable

_WIDGET = "application/vnd.jupyter.widget-view+json"
_FITTED = {"style": {"description_width": "initial"}, "layout": {"width": "auto"}}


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


def widget(explorable: Explorable) -> Any:
    """The explorable, live. An error in its function takes the picture's place."""
    shown, positions = zip(*map(_control, explorable.controls.values()), strict=True)
    view = w.HTML(explorable.view(explorable.start))

    def redraw(_: object) -> None:
        try:
            view.value = explorable.view([int(position.value) for position in positions])
        except Exception:  # ipywidgets would send it to a log that nobody reads
            view.value = f'<pre class="gl-error">{escape(traceback.format_exc())}</pre>'

    for position in positions:
        position.observe(redraw, "value")
    title = w.HTML(styled(f'<p class="gl-title">{escape(explorable.title)}</p>'))
    controls = w.HBox(shown, layout={"flex_flow": "row wrap", "grid_gap": "0.2em 1.5em"})
    return w.VBox([title, controls, view]).add_class("explorable")


def bundle(explorable: Explorable, still: str, caption: str) -> dict[str, Any]:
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
