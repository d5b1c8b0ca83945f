"""An explorable is one matplotlib function with declared controls."""

import copy
import itertools
import math
from collections.abc import Callable, Mapping, Sequence
from typing import Any

import numpy as np

from genlib.notebook import drawings, live, prerendered, pulls
from genlib.notebook.assets import building_site
from genlib.notebook.checksums import Checksums
from genlib.notebook.colours import GROUP_C
from genlib.notebook.controls import Control, Pull, Sketch
from genlib.notebook.fallbacks import images
from genlib.notebook.markup import to_html, to_text
from genlib.notebook.outlines import Outline
from genlib.notebook.panels import Size, make_panels, names, panels_html
from genlib.notebook.scenes import Draw, Scene

MOST_STATES = 2_000
Alt = str | tuple[str, str]  # a panel's alt text, perhaps after a short name


class Explorable:
    """A figure with controls. A state is the position of each control, in order."""

    def __init__(
        self,
        draw: Draw,
        alts: Sequence[Alt],
        title: str,
        size: Size | list[Size] | None,
        columns: int | None,
        controls: dict[str, Control],
    ) -> None:
        self.name, self.title, self.controls = draw.__name__, title, controls
        self.start = [control.start for control in controls.values()]
        self._columns = columns
        panels = make_panels([alt[-1] if isinstance(alt, tuple) else alt for alt in alts], size)
        self._scene = Scene(draw, panels, controls, self._values(self.start))
        self._names = [
            alt[0] if isinstance(alt, tuple) else name
            for alt, name in zip(alts, names(panels), strict=True)
        ]
        # Drawn now, because an error raised while a cell displays would not fail the build.
        self._for_site = self._draw_every_state() if building_site() else None

    def _values(self, state: Sequence[int]) -> dict[str, Any]:
        positions = zip(self.controls.items(), state, strict=True)
        values = {name: control.values[i] for (name, control), i in positions}
        return values | {name: copy.copy(values[name]) for name in _pulls(self.controls)}

    def caption(self, **values: Any) -> str:
        """The caption at the given values, with the other controls where they start."""
        return to_text(self._scene.run(self._values(self.start) | values))

    def render(self, state: Sequence[int], **moved: Sequence[float]) -> tuple[str, list[list[str]]]:
        """A state's caption as HTML, and the SVG fragments of each of its panels.

        ``moved`` gives the heights of a ``Pull``, or those of a ``Sketch`` as shares of its axes.
        """
        pulled = {name: np.array(moved[name]) for name in _pulls(self.controls) if name in moved}
        caption = self._scene.run(self._values(state) | pulled)
        for ax in (panel.ax for panel in self._scene.panels):
            for name in (held.control for held in ax.handles):
                if isinstance(self.controls[name], Sketch) and name in moved:
                    across = np.linspace(0, 1, len(moved[name]))
                    ax.plot(
                        across,
                        moved[name],
                        ":",
                        color=GROUP_C,
                        transform=ax.transAxes,
                        scalex=False,
                        scaley=False,
                    )
        return to_html(caption), [[*filter(None, parts)] for parts in self._scene.pictures()]

    def view(self, state: Sequence[int], **moved: Sequence[float]) -> str:
        """A state's panels and caption, as HTML."""
        return self._lay_out(*self.render(state, **moved))

    def _lay_out(self, caption: str, pictures: list[list[str]]) -> str:
        panels = panels_html(self._scene.panels, pictures, self._columns)
        return f'{panels}<p class="gl-caption" aria-live="polite">{caption}</p>'

    def _draw_every_state(self) -> dict[str, str]:
        """The site's page, and a text form that answers for every state on it."""
        scene, controls = self._scene, self.controls.values()
        outline, drawn, held = Outline(self.title, controls), {}, set()
        checksums = Checksums(self.title, *((c.label, *c.words) for c in controls))
        for state in itertools.product(*(range(len(c.values)) for c in controls)):
            caption = scene.run(self._values(state))
            checksums.add(scene.panels, caption)
            held |= {each.control for panel in scene.panels for each in panel.ax.handles}
            if state in outline.states:
                outline.add(state, scene.panels, caption)
            if list(state) == self.start:
                first_caption = to_html(caption)
            if pull := _pulls(self.controls):
                drawn[state] = drawings.pullable(scene, self._values(state), *pull.popitem())
            else:
                drawn[state] = drawings.still(scene, caption)
        for name, control in self.controls.items():
            if isinstance(control, Pull | Sketch) and name not in held:
                raise ValueError(f"{self.name} must say where {name!r} is, by calling handle().")
        first = [[*map(pulls.at_rest, parts)] for parts in drawn[tuple(self.start)].pictures]
        states = prerendered.states(self.controls, self._names, drawn.values())
        view = self._lay_out(first_caption, first)
        page = prerendered.html(self.name, self.title, self.controls, view, states)
        return {"text/html": page, "text/plain": f"{outline}\n  {checksums}"}

    def __repr__(self) -> str:
        if self._for_site:
            return self._for_site["text/plain"]
        outline = Outline(self.title, self.controls.values())
        for state in outline.states:
            outline.add(state, self._scene.panels, self._scene.run(self._values(state)))
        return str(outline)

    def _repr_mimebundle_(self, **_: object) -> dict[str, Any]:
        if self._for_site:
            return dict(self._for_site)
        caption, pictures = self.render(self.start)
        still = images(self._scene.panels, pictures, self._columns)
        return {**live.bundle(self, still, caption), "text/plain": repr(self)}

    def _ipython_display_(self) -> None:
        if self._for_site:
            raise NotImplementedError  # IPython then shows the bundle as it would any other
        live.show(self._repr_mimebundle_())


def _pulls(controls: Mapping[str, Control]) -> dict[str, Pull]:
    return {name: control for name, control in controls.items() if isinstance(control, Pull)}


def explorable(
    *alts: Alt,
    title: str,
    size: Size | list[Size] | None = None,
    columns: int | None = None,
    **controls: Control,
) -> Callable[[Draw], Explorable]:
    """Turn a drawing function into an explorable, with one panel for each alt text.

    The function receives each panel's axes, then each control's value by name, and returns a
    caption. End the cell with its name to show it. In Jupyter it is redrawn as the controls move.
    For the site every state is drawn in advance, so there may be at most 2,000 of them.

    On a small screen the reader may have to switch between panels. To name a panel on that switch,
    give a pair of its name and its alt text.

    >>> from genlib.notebook import Slider
    >>> @explorable("A line that tilts.", title="Slope", slope=Slider("Slope", [1, 2, 3]))
    ... def tilt(ax, slope):
    ...     ax.plot([0, 1], [0, slope])
    ...     return f"It rises by {slope}."
    >>> tilt.caption(slope=3)
    'It rises by 3.'
    """
    for name, control in controls.items():
        if not isinstance(control, Control):
            raise TypeError(f"{name} must be a control, such as a Slider, but it is {control!r}.")
    if not controls:
        raise ValueError("An explorable needs at least one control. For a still, use figure().")
    n_states = math.prod(len(control.values) for control in controls.values())
    if len(pulled := _pulls(controls)) > 1:
        raise ValueError(f"An explorable may have one Pull, but this has {len(pulled)}.")
    n_states *= math.prod(len(pulls.trials(pull)) for pull in pulled.values())
    if n_states > MOST_STATES:
        raise ValueError(
            f"These controls have {n_states:,} states together, and the limit is {MOST_STATES:,}. "
            "Give them fewer values, or make two explorables."
        )
    return lambda draw: Explorable(draw, alts, title, size, columns, controls)
