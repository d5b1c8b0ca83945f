"""The Sphinx extension that turns portable notebooks into the book's site."""

import os
from pathlib import Path

from sphinx.application import Sphinx
from sphinx.util.typing import ExtensionMetadata

from . import (
    assets,
    cells,
    decks,
    deeper,
    docstrings,
    edition,
    exercises,
    gallery,
    glossary,
    holding,
    launch,
    maths,
    navigation,
    outputs,
    pinned,
    renamed,
    revise,
    running,
    search,
    sources,
    states,
)

PARTS = (
    assets,
    cells,
    decks,
    deeper,
    docstrings,
    edition,
    exercises,
    gallery,
    glossary,
    holding,
    launch,
    maths,
    navigation,
    outputs,
    pinned,
    renamed,
    revise,
    running,
    search,
    sources,
    states,
)


def setup(app: Sphinx) -> ExtensionMetadata:
    # The kernels inherit this, and so draw every state of an explorable instead of a live widget.
    os.environ["GENLIB_STATIC"] = "1"
    app.add_html_theme("textbook", str(Path(__file__).parent / "theme"))
    # Jupyter Book always sets this, for an extension that _config.yml leaves out.
    app.add_config_value("comments_config", {}, "")
    for part in PARTS:
        part.connect(app)
    return {"parallel_read_safe": True, "parallel_write_safe": True}
