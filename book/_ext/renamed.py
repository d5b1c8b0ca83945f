"""Keeping a section's old address when its heading is reworded."""

import json
import re

from sphinx.application import Sphinx

RENAMED = re.compile(r"^(#+ .*?) *<!-- was: ([\w-]+) -->$", re.M)


def label_sections(app: Sphinx, docname: str, source: list[str]) -> None:
    """Turn the comment into a label, which Jupyter would have shown as raw text."""
    if not str(app.env.doc2path(docname)).endswith(".ipynb"):
        return
    notebook = json.loads(source[0])
    for cell in notebook["cells"]:
        if cell["cell_type"] == "markdown":
            cell["source"] = RENAMED.sub(r"(\2)=\n\1", "".join(cell["source"]))
    source[0] = json.dumps(notebook)


def connect(app: Sphinx) -> None:
    app.connect("source-read", label_sections, priority=900)  # the others look for a bare heading
