"""The stylesheets and scripts that every page links. Each request is slow, so they are joined."""

import hashlib
import json
import re
from pathlib import Path
from typing import Any

from sphinx.application import Sphinx

from genlib.notebook import assets
from genlib.notebook.colours import ROLES

from .fonts import with_fonts
from .palette import PALETTE

STATIC = Path(__file__).parents[1] / "_static"
# Sphinx and MyST-NB add these to every page. The theme does their jobs itself.
REPLACED = ("pygments.css", "mystnb.", "documentation_options", "doctools", "sphinx_highlight")
# In this order: the page is put back as the reader left it, and then a link opens what it names.
SCRIPTS = "record answers held folds arriving place record-panel menus glossary download save site"
# The fonts of a first screen. If they arrive late, the page is laid out again for each.
FONTS = [
    "fonts/source-serif-4-latin-opsz-normal.woff2",
    "fonts/source-serif-4-latin-wght-italic.woff2",
    "fonts/source-sans-3-latin-wght-normal.woff2",
]
CODE_FONTS = ["fonts/noto-sans-mono-latin-wdth-normal.woff2"]
MATHS_FONTS = [f"mathjax/fonts/MathJax_{n}.woff" for n in ("Zero", "Main-Regular", "Math-Italic")]


def write_static(app: Sphinx, name: str, text: str) -> None:
    """Put a generated file in the site's ``_static`` folder."""
    path = Path(app.outdir, "_static", name)
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(text, encoding="utf-8")


def later_script(app: Sphinx, context: dict[str, Any], name: str) -> None:
    """Have ``site.js`` load one of the site's scripts once this page can be read."""
    version = hashlib.sha256(Path(app.outdir, name).read_bytes()).hexdigest()[:8]
    context.setdefault("later_scripts", []).append(f"{context['pathto'](name, True)}?v={version}")


def joined(names: str, suffix: str) -> str:
    return "".join((STATIC / f"{name}.{suffix}").read_text("utf-8") for name in names.split())


def practice_script(names: str, first: str = "") -> str:
    """Some of the scripts in ``_static/practice``, in a scope that they share."""
    parts = joined(" ".join(f"practice/{name}" for name in names.split()), "js")
    return f'(() => {{"use strict";\n{first}{parts}}})();\n'


def figure_styles(between: str = "") -> str:
    """What the pages and the decks share: maths, colours and figures."""
    figures = assets.variables(PALETTE) + assets.stylesheet() + assets.site_stylesheet()
    return joined(f"maths {between}", "css") + figures


def saved_styles() -> str:
    """For ``save.js``. A picture on its own can use no other file, so its fonts are written in."""
    faces = re.findall(r"@font-face \{[^}]*source-sans-3[^}]*\}", joined("fonts", "css"))
    light = "".join(f"--gl-{role}:{colour};" for role, (colour, _) in ROLES.items())
    root = f':root{{{light}--gl-paper:#fff;font-family:"Source Sans 3",sans-serif}}'
    return assets.stylesheet() + with_fonts("".join(faces), STATIC / "fonts") + root


def write_bundles(app: Sphinx) -> None:
    styles = [
        figure_styles("layout text cells"),
        joined("print held deeper record pinned glossary running practice save", "css"),
    ]
    saved = f"document.currentScript.styles = {json.dumps(saved_styles())};\n"
    write_static(app, "saved-styles.js", saved)
    write_static(app, "book.css", "".join(styles))
    write_static(app, "book.js", joined(SCRIPTS, "js"))
    write_static(app, "genlib.js", assets.script() + joined("pinned", "js"))


def add_to_page(app: Sphinx, page: str, template: str, context: dict[str, Any], _: Any) -> None:
    for kind in ("css_files", "script_files"):
        context[kind][:] = [
            file for file in context[kind] if not Path(file.filename).name.startswith(REPLACED)
        ]
    body = context.get("body", "")
    fonts = FONTS + CODE_FONTS * ("<pre" in body) + MATHS_FONTS * ("<mjx-container" in body)
    context["fonts"] = [context["pathto"](f"_static/{font}", True) for font in fonts]
    context["first_script"] = joined("theme", "js")


def connect(app: Sphinx) -> None:
    # Apart, or Chromium drops every font when a media query changes, and prints without them.
    app.add_css_file("fonts.css")
    app.add_css_file("book.css")
    app.add_js_file("book.js", loading_method="defer")
    app.connect("builder-inited", write_bundles)
    app.connect("html-page-context", add_to_page, priority=900)
