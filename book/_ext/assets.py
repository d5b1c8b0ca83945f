"""The stylesheets and scripts that every page links."""

from pathlib import Path
from typing import Any

from sphinx.application import Sphinx

from genlib.notebook import assets

from .palette import PALETTE

# Sphinx and MyST-NB add these to every page. The theme does their jobs itself.
REPLACED = ("pygments.css", "mystnb.", "documentation_options", "doctools", "sphinx_highlight")
# In this order: the page is put back as the reader left it, and then a link opens what it names.
READING = ("record.js", "answers.js", "held.js", "folds.js", "arriving.js", "place.js")


def write_static(app: Sphinx, name: str, text: str) -> None:
    """Put a generated file in the site's ``_static`` folder."""
    path = Path(app.outdir, "_static", name)
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(text, encoding="utf-8")


def write_genlib_assets(app: Sphinx) -> None:
    write_static(
        app,
        "genlib.css",
        assets.variables(PALETTE) + assets.stylesheet() + assets.site_stylesheet(),
    )
    write_static(app, "genlib.js", assets.script())


def drop_replaced(app: Sphinx, page: str, template: str, context: dict[str, Any], _: Any) -> None:
    for kind in ("css_files", "script_files"):
        context[kind][:] = [
            file for file in context[kind] if not Path(file.filename).name.startswith(REPLACED)
        ]


def connect(app: Sphinx) -> None:
    for name in ("fonts.css", "layout.css", "text.css", "cells.css", "genlib.css", "print.css"):
        app.add_css_file(name)
    for name in ("held.css", "deeper.css", "record.css", "pinned.css"):
        app.add_css_file(name)
    for name in (*READING, "record-panel.js", "menus.js", "genlib.js", "pinned.js", "site.js"):
        app.add_js_file(name, loading_method="defer")
    app.connect("builder-inited", write_genlib_assets)
    app.connect("html-page-context", drop_replaced, priority=900)
