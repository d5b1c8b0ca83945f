"""An explorable is one matplotlib function with declared controls."""

import itertools
import math
from collections.abc import Callable, Sequence
from typing import Any

from genlib.notebook import live, prerendered
from genlib.notebook.assets import building_site
from genlib.notebook.checksums import Checksums
from genlib.notebook.controls import Control
from genlib.notebook.fallbacks import images
from genlib.notebook.markup import to_html, to_text
from genlib.notebook.outlines import Outline
from genlib.notebook.panels import Size, make_panels, panels_html
from genlib.notebook.scenes import Draw, Scene

MOST_STATES = 2_000


class Explorable:
    """A figure with controls. A state is the position of each control, in order."""

    def __init__(
        self,
        draw: Draw,
        alts: Sequence[str],
        title: str,
        size: Size | list[Size] | None,
        columns: int | None,
        controls: dict[str, Control],
    ) -> None:
        self.name, self.title, self.controls = draw.__name__, title, controls
        self.start = [control.start for control in controls.values()]
        self._columns = columns
        self._scene = Scene(draw, make_panels(alts, size), self._values(self.start))
        # Drawn now, because an error raised while a cell displays would not fail the build.
        self._for_site = self._draw_every_state() if building_site() else None

    def _values(self, state: Sequence[int]) -> dict[str, Any]:
        positions = zip(self.controls.items(), state, strict=True)
        return {name: control.values[i] for (name, control), i in positions}

    def caption(self, **values: Any) -> str:
        """The caption at the given values, with the other controls where they start."""
        return to_text(self._scene.run(self._values(self.start) | values))

    def render(self, state: Sequence[int]) -> prerendered.Drawing:
        """A state's caption as HTML, and the SVG fragments of each of its panels."""
        return to_html(self._scene.run(self._values(state))), self._scene.pictures()

    def view(self, state: Sequence[int]) -> str:
        """A state's panels and caption, as HTML."""
        return self._lay_out(*self.render(state))

    def _lay_out(self, caption: str, pictures: list[list[str]]) -> str:
        panels = panels_html(self._scene.panels, pictures, self._columns)
        return f'{panels}<p class="gl-caption" aria-live="polite">{caption}</p>'

    def _draw_every_state(self) -> dict[str, str]:
        """The site's page, and a text form that answers for every state on it."""
        controls, panels = self.controls.values(), self._scene.panels
        outline, drawn = Outline(self.title, controls), {}
        checksums = Checksums(self.title, *((c.label, *c.words) for c in controls))
        for state in itertools.product(*(range(len(c.values)) for c in controls)):
            caption = self._scene.run(self._values(state))
            checksums.add(panels, caption)
            if state in outline.states:
                outline.add(state, panels, caption)
            drawn[state] = to_html(caption), self._scene.pictures()
        page = prerendered.html(self, self._lay_out(*drawn[tuple(self.start)]), drawn.values())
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


def explorable(
    *alts: str,
    title: str,
    size: Size | list[Size] | None = None,
    columns: int | None = None,
    **controls: Control,
) -> Callable[[Draw], Explorable]:
    """Turn a drawing function into an explorable, with one panel for each alt text.

    The function receives each panel's axes, then each control's value by name, and returns a
    caption. End the cell with its name to show it. In Jupyter it is redrawn as the controls move.
    For the site every state is drawn in advance, so there may be at most 2,000 of them.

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
    if n_states > MOST_STATES:
        raise ValueError(
            f"These controls have {n_states:,} states together, and the limit is {MOST_STATES:,}. "
            "Give them fewer values, or make two explorables."
        )
    return lambda draw: Explorable(draw, alts, title, size, columns, controls)
