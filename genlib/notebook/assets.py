"""The stylesheet and the script behind figures, explorables and questions."""

import os
from collections.abc import Mapping
from functools import cache
from importlib.resources import files

from genlib.notebook.colours import ROLES

_STATIC = files("genlib.notebook") / "static"
# How each host marks a dark page.
_DARK = (
    'html[data-theme="dark"]',  # the site
    'html[theme="dark"]',  # Colab
    'body[data-jp-theme-light="false"]',  # JupyterLab
    "body.vscode-dark",
    "body.vscode-high-contrast:not(.vscode-high-contrast-light)",
)
_AS_THE_SYSTEM = 'html[data-theme="auto"]'  # the site, with no script to choose


def _read(*names: str) -> str:
    return "".join((_STATIC / name).read_text("utf-8") for name in names)


def building_site() -> bool:
    """Whether this kernel was started by the site's build, and so will not outlive the cell."""
    return os.environ.get("GENLIB_STATIC") == "1"


def when_dark(declarations: str) -> str:
    """CSS that applies to a dark page. Paper is never dark."""
    return (
        f"@media screen{{{','.join(_DARK)}{{{declarations}}}}}\n"
        f"@media screen and (prefers-color-scheme:dark){{{_AS_THE_SYSTEM}{{{declarations}}}}}\n"
    )


def variables(colours: Mapping[str, tuple[str, str]], prefix: str = "") -> str:
    """A CSS variable for each pair of a light and a dark colour."""
    light, dark = (
        "".join(f"--{prefix}{name}:{pair[i]};" for name, pair in colours.items()) for i in (0, 1)
    )
    return f":root{{{light}}}\n{when_dark(dark)}"


@cache
def stylesheet() -> str:
    """The colour variables, a class for each coloured word, and the layout."""
    # --gl-if-dark is empty on a dark page. Elsewhere it is unset, which voids whatever uses it.
    colours = variables(ROLES, "gl-") + when_dark("color-scheme:dark;--gl-if-dark: ;")
    words = "".join(f".c-{role}{{color:var(--gl-{role});font-weight:600}}" for role in ROLES)
    return f"{colours}{words}\n" + _read("notebook.css", "questions.css")


def site_stylesheet() -> str:
    """What the site adds to that, for the explorables that its script works."""
    return _read("explorable/controls.css", "explorable/handles.css", "explorable/arrange.css")


def script() -> str:
    """The script that works the site's explorables."""
    parts = (
        "states",
        "glide",
        "redraw",
        "controls",
        "knobs",
        "sketch",
        "handles",
        "arrange",
        "address",
        "start",
    )
    return f'(() => {{"use strict";\n{_read(*(f"explorable/{part}.js" for part in parts))}}})();\n'


def styled(html: str) -> str:
    """An output that can stand alone. The site links the stylesheet once instead."""
    return html if building_site() else f"<style>{stylesheet()}</style>{html}"
