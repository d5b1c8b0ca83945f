"""An explorable for the static site: native form controls, and every state drawn in advance."""

from __future__ import annotations

import json
from collections.abc import Iterable
from html import escape
from typing import TYPE_CHECKING

from genlib.notebook.controls import Choice, Control, DrawAgain, Reveal, Stepper, Switch

if TYPE_CHECKING:
    from genlib.notebook.explorables import Explorable

Drawing = tuple[str, list[list[str]]]  # a caption, and the fragments of each panel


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
            return f'<button type="button" data-cycle aria-pressed="false">{label}</button>'
        case _:
            return (
                f'<label><span>{label}: <b aria-hidden="true">{now}</b></span><input type="range" '
                f'min="0" max="{len(control.values) - 1}" value="{control.start}" '
                'autocomplete="off"></label>'
            )


def _states(explorable: Explorable, drawn: Iterable[Drawing]) -> str:
    """Every state as JSON. Captions and fragments are stored once, and referred to by number."""
    pool: dict[str, int] = {}

    def number(text: str) -> int:
        return pool.setdefault(text, len(pool))

    states = []
    controls = explorable.controls
    for caption, pictures in drawn:
        states.append([number(caption), *([number(part) for part in p] for p in pictures)])
    described = [{"name": name, "words": c.words, "start": c.start} for name, c in controls.items()]
    data = {"controls": described, "states": states, "pool": list(pool)}
    text = json.dumps(data, ensure_ascii=False, separators=(",", ":"))
    return text.replace("</", "<\\/").replace("<!", "\\u003c!")


def html(explorable: Explorable, first: str, drawn: Iterable[Drawing]) -> str:
    """The explorable in its first state. The script enables the controls."""
    name, title = "explore-" + explorable.name.replace("_", "-"), escape(explorable.title)
    controls = "".join(
        f'<div class="gl-control gl-{type(control).__name__.lower()}">'
        f"{_inputs(control, f'{name}-{argument}')}</div>"
        for argument, control in explorable.controls.items()
    )
    return (
        f'<figure class="explorable" id="{name}" data-title="{title}" aria-label="{title}">'
        f'<div class="gl-head"><p class="gl-title">{title}</p></div>'
        f'<fieldset class="gl-controls" aria-label="Controls" disabled>{controls}</fieldset>'
        f'{first}<script type="application/json">{_states(explorable, drawn)}</script></figure>'
    )
