"""What an output shows where it cannot show itself.

Jupyter strips SVG, MathML and stylesheets from a notebook that it does not trust, and leaves their
words run together. It keeps plain HTML, inline styles and images.
"""

import base64
from collections.abc import Sequence
from html import escape

from genlib.notebook.colours import ROLES
from genlib.notebook.panels import Panel

HIDDEN = 'hidden style="display:none"'  # some viewers strip the one, and some the other
# One output's rules reach the whole page, so they act only where a stylesheet has itself survived.
_SWAP = (
    "<style>.gl-rich:has(>style){display:contents!important}"
    ".gl-rich:has(>style)+.gl-plain{display:none}</style>"
)
_BOX = "max-width:48em;margin:0.3em 0;padding:0.5em 0.9em;border:1px dashed #888;border-radius:8px"
_LIGHT = (
    "<style>svg{"
    + "".join(f"--gl-{role}:{light};" for role, (light, _) in ROLES.items())
    + "background:var(--gl-paper);fill:var(--gl-ink);stroke-linejoin:round;"
    "font-family:system-ui,sans-serif}text{white-space:pre}"
    ".halo text{paint-order:stroke;stroke:var(--gl-paper);stroke-width:3px}</style>"
)
_MARGIN = 6  # points round an image, since a label may overhang its panel


def either(rich: str, plain: str, tag: str = "div") -> str:
    """HTML that shows ``rich``, or ``plain`` in a viewer that strips stylesheets."""
    return (
        f'<{tag} class="gl-rich" {HIDDEN}>{_SWAP}{rich}</{tag}>'
        f'<{tag} class="gl-plain">{plain}</{tag}>'
    )


def placeholder(html: str) -> str:
    """A box that stands in for something until its cell is run."""
    return f'<div class="gl-placeholder" style="{_BOX}">{html}</div>'


def _image(panel: Panel, parts: list[str]) -> str:
    width, height = panel.width + 2 * _MARGIN, panel.height + 2 * _MARGIN
    svg = (
        f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="-{_MARGIN} -{_MARGIN} {width} {height}">'
        f"{_LIGHT}{''.join(parts)}</svg>"
    )
    return (
        f'<img alt="{escape(panel.alt)}" width="{round(1.15 * width)}" style="max-width:100%" '
        f'src="data:image/svg+xml;base64,{base64.b64encode(svg.encode()).decode()}">'
    )


def images(panels: Sequence[Panel], drawn: Sequence[list[str]], columns: int | None) -> str:
    """The panels as images that stand alone, in the light colours."""
    each = [_image(panel, parts) for panel, parts in zip(panels, drawn, strict=True)]
    step = columns or len(each)
    return "".join(f"<div>{''.join(each[i : i + step])}</div>" for i in range(0, len(each), step))
