"""A figure on a slide: the still that prints, and the settings that each click gives it."""

import json
import re
from html import escape
from itertools import accumulate

from book._ext.drawn import positions

from .stock import Figure

PANEL = re.compile(r'<svg viewBox="0 0 (\d+) (\d+)"(.*?</svg>)', re.DOTALL)
GAP = 8
SHAPES = {False: 2.0, True: 1.0}  # a figure's room, as width over height: alone, and beside text


def as_one(picture: str, shape: float) -> str:
    """Panels as one picture, in the rows that fill a room of this shape best."""
    if not (panels := [(int(w), int(h), rest) for w, h, rest in PANEL.findall(picture)]):
        return picture

    def laid_out(columns: int) -> tuple[int, int, str]:
        rows = [panels[at : at + columns] for at in range(0, len(panels), columns)]
        widths = [sum(w + GAP for w, _, _ in row) - GAP for row in rows]
        top, placed = 0, ""
        for row, width in zip(rows, widths, strict=True):
            tall = max(h for _, h, _ in row)
            lefts = accumulate((w + GAP for w, _, _ in row), initial=(max(widths) - width) // 2)
            for (w, h, rest), left in zip(row, lefts, strict=False):
                box = f'x="{left}" y="{top + (tall - h) // 2}" width="{w}" height="{h}"'
                placed += f'<svg {box} overflow="visible" viewBox="0 0 {w} {h}"{rest}'
            top += tall + GAP
        return max(widths), top - GAP, placed

    fixed = re.search(r"data-grid style=\"--columns:(\d+)", picture)
    options = map(laid_out, [int(fixed[1])] if fixed else range(1, len(panels) + 1))
    width, height, placed = min(options, key=lambda found: max(found[0] / shape, found[1]))
    return f'<div class="gl-panels"><svg viewBox="0 0 {width} {height}">{placed}</svg></div>'


class Showing:
    """A figure, and the state that the clicks so far have brought it to."""

    def __init__(self, chapter: str, figure: Figure, settings: str) -> None:
        self.id, self.figure = f"{chapter}--{figure.name}", figure
        self.state: dict[str, int] = {}
        self.printed: dict[str, int] = {}  # the handout's state, if it is not the last
        self.offered: dict[str, list[str]] = {}
        if drawn := figure.drawn:
            self.state = {name: control["start"] for name, control in drawn.controls.items()}
            self.offered = {"panel": drawn.panels} | drawn.offered()
        self.opening = self.set(settings)

    def set(self, settings: str) -> str:
        if settings and not self.figure.drawn:
            raise ValueError(f"{self.figure.name} is a still, and has no controls to set.")
        return self.move(positions(settings, self.offered))

    def move(self, to: dict[str, int]) -> str:
        """The attributes that tell ``deck.js`` of a move."""
        if not (to and (drawn := self.figure.drawn)):
            return ""
        panel = "" if "panel" in drawn.controls else to.pop("panel", "")
        self.state |= to
        words = escape(json.dumps(drawn.words(to)))
        return f' data-settings="{words}"' + f' data-panel="{panel}"' * (panel != "")

    def through(self, control: str) -> list[str]:
        """A move to each of a control's remaining positions."""
        if control not in self.state:
            raise ValueError(f"there is no {control!r}. Choose from: {', '.join(self.state)}.")
        remaining = range(self.state[control] + 1, len(self.offered[control]))
        return [self.move({control: at}) for at in remaining]

    def html(self, beside: bool) -> str:
        """On a screen, the explorable takes the place of the still."""
        drawn, live, settings, caption = self.figure.drawn, "", "", ""
        state = self.printed or self.state
        picture = drawn.picture(state) if drawn else self.figure.picture
        if drawn:
            live = f' data-figure="{escape(self.id)}" data-prevent-swipe{self.opening}'
            settings = f'<p class="settings">{escape(" · ".join(drawn.settings(state)))}</p>'
            caption = f'<p class="gl-caption">{drawn.caption(state)}</p>'
        if "<table" in picture:
            return f'<div class="computed">{picture}</div>'
        still = as_one(picture, SHAPES[beside])
        return f'<div class="slot"{live}><div class="still">{settings}{still}{caption}</div></div>'

    def live(self) -> dict[str, str]:
        """The explorable by its id, which must differ from any other chapter's."""
        if not (drawn := self.figure.drawn):
            return {}
        return {self.id: drawn.html.replace(f'="{drawn.name}', f'="{escape(self.id)}')}
