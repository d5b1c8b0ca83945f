"""An explorable for the static site: native form controls, and every state drawn in advance."""

import json
from collections.abc import Iterable, Mapping, Sequence
from html import escape
from typing import Any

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
from genlib.notebook.drawings import Drawing, Text


def _inputs(control: Control, group: str) -> str:
    label, now = escape(control.label), escape(control.words[control.start])
    match control:
        case Choice():
            options = "".join(
                f'<label><input type="radio" name="{group}" value="{i}" autocomplete="off"'
                f"{' checked' * (i == control.start)}><span>{escape(word)}</span></label>"
                for i, word in enumerate(control.words)
            )
            return (
                f'<div role="radiogroup" aria-label="{label}"><span>{label}</span>{options}</div>'
            )
        case Switch():
            box = f'<input type="checkbox" autocomplete="off"{" checked" * control.start}>'
            return f"<label>{box}<span>{label}</span></label>"
        case Stepper():
            return (
                '<button type="button" data-by="-1">Back</button>'
                '<button type="button" data-by="1">Next</button>'
                f"<span>{label}: <b>{now}</b></span>"
            )
        case DrawAgain():
            return f'<button type="button" data-cycle>{label}</button><small>{now}</small>'
        case Reveal():
            reveal = f'<button type="button" data-cycle aria-pressed="false">{label}</button>'
            rub_out = '<button type="button" data-reset aria-disabled="true">Rub out</button>'
            key = (
                '<span class="gl-key">your guess</span>'  # on the plot it could name the wrong line
            )
            return reveal + (rub_out + key) * isinstance(control, Sketch)
        case Pull():
            return (
                '<button type="button" data-reset aria-disabled="true">Put the points back</button>'
            )
        case _:
            return (
                f'<label><span>{label}: <b aria-hidden="true">{now}</b></span><input type="range" '
                f'min="0" max="{len(control.values) - 1}" value="{control.start}" '
                'autocomplete="off"></label>'
            )


def _kind(control: Control) -> str:
    return type(control).__name__.lower()


def _described(name: str, control: Control) -> dict[str, Any]:
    found = {
        "name": name,
        "kind": _kind(control),
        "words": control.words,
        "start": control.start,
        "label": control.label,
    }
    if isinstance(control, Pull):
        found |= {"rest": control.values[0].tolist(), "between": control.between}
    return found


def states(controls: Mapping[str, Control], names: Sequence[str], drawn: Iterable[Drawing]) -> str:
    """Every state as JSON. Each text is stored once, in a pool, and referred to by number."""
    pool: dict[str, tuple[int, Text]] = {}

    def number(text: Text) -> int:
        return pool.setdefault(str(text), (len(pool), text))[0]

    rows, handles = [], []
    for each in drawn:
        rows.append([number(each.caption), *([*map(number, parts)] for parts in each.pictures)])
        handles.append(number(each.handles))
    data = {
        "controls": [_described(name, control) for name, control in controls.items()],
        "panels": names,
        "states": rows,
        "handles": handles,
        "pool": [text for _, text in pool.values()],
    }
    text = json.dumps(data, ensure_ascii=False, separators=(",", ":"))
    return text.replace("</", "<\\/").replace("<!", "\\u003c!")


def html(name: str, title: str, controls: Mapping[str, Control], view: str, data: str) -> str:
    """The explorable in its first state. The script enables the controls."""
    name, title = "explore-" + name.replace("_", "-"), escape(title)
    play = '<button type="button" data-play>Play</button>'
    boxes = "".join(
        f'<div class="gl-control gl-{_kind(control)}">'
        f"{play * control.play}{_inputs(control, f'{name}-{argument}')}</div>"
        for argument, control in controls.items()
    )
    return (
        f'<figure class="explorable" id="{name}" data-title="{title}" aria-label="{title}">'
        f'<div class="gl-head"><p class="gl-title">{title}</p></div>'
        f'<fieldset class="gl-controls" aria-label="Controls" disabled>{boxes}</fieldset>'
        f'{view}<script type="application/json">{data}</script></figure>'
    )
