"""What the site does with a cell's tags and outputs: boxes, folds and scrolling tables."""

import json
import re
from typing import Any

from docutils import nodes
from myst_nb.sphinx_ import HideCodeCellNode  # type: ignore[import-untyped]
from sphinx.application import Sphinx
from sphinx.writers.html5 import HTML5Translator

BOXES = ("exercise", "goals", "primer", "slip", "recap", "door")
MARKER = re.compile(r"<!-- box (\w+) -->\s*")
# Pygments wraps names, operators, punctuation and spaces too, which cells.css leaves as they are.
UNCOLOURED = re.compile(r'<span class="(?:n|nb|nn|o|p|w)">([^<]*)</span>')
OWN_LAYOUT = re.compile(r'class="[^"]*\b(explorable|question|gl-figure)\b')


def html(text: str) -> nodes.raw:
    """A node that is written to the page as it stands."""
    return nodes.raw("", text, format="html")


def opening(name: str, text: str) -> nodes.raw:
    """The HTML that begins a part which may be out of sight: a fold, or what a question holds."""
    return nodes.raw("", text, format="html", opens=name)


def closing(text: str) -> nodes.raw:
    """The HTML that ends the innermost such part."""
    return nodes.raw("", text, format="html", closes=True)


def mark_boxes(app: Sphinx, docname: str, source: list[str]) -> None:
    """Put comments round each tagged Markdown cell, since MyST-NB forgets where such cells end."""
    if not str(app.env.doc2path(docname)).endswith(".ipynb"):
        return
    notebook = json.loads(source[0])
    for cell in notebook["cells"]:
        kinds = [tag for tag in cell["metadata"].get("tags", []) if tag in BOXES]
        if kinds and cell["cell_type"] == "markdown":
            text = "".join(cell["source"])
            cell["source"] = f"<!-- box {kinds[0]} -->\n\n{text}\n\n<!-- box end -->"
    source[0] = json.dumps(notebook)


def drop_colab_titles(app: Sphinx, doctree: nodes.document) -> None:
    """A folded cell's first comment is marked as a title for Colab's sake alone."""
    for block in doctree.findall(nodes.literal_block):
        if block.astext().startswith("# @title "):
            block.rawsource = block.astext().replace("@title ", "", 1)
            block[:] = [nodes.Text(block.rawsource)]


def draw_boxes(app: Sphinx, doctree: nodes.document, docname: str) -> None:
    """Wrap what lies between the comments in a ``div`` of the tag's class.

    A heading opens a section that outlasts its cell, so the box goes inside the section, round
    the heading and the rest of the cell. That leaves the section's anchor as it was.
    """
    kind = "end"
    for section in list(doctree.findall(nodes.section)):
        runs: list[tuple[str, list[nodes.Node]]] = [(kind, [])]
        for child in section.children:
            if isinstance(child, nodes.raw) and (marker := MARKER.fullmatch(child.astext())):
                kind = marker[1]
                runs.append((kind, []))
            elif isinstance(child, nodes.section):
                runs.append(("end", [child]))
            else:
                runs[-1][1].append(child)
        section.clear()
        for box, run in runs:
            if run and box != "end":
                run = [html(f'<div class="box {box}">'), *run, html("</div>")]
            section.extend(run)


def scroll_tables(app: Sphinx, doctree: nodes.document, docname: str) -> None:
    """Give each table, typed or computed, a box of its own to scroll in."""
    computed = [
        output
        for output in doctree.findall(nodes.raw)
        if "text_html" in output["classes"]
        and "<table" in output.astext()
        and not OWN_LAYOUT.search(output.astext())
    ]
    for table in [*doctree.findall(nodes.table), *computed]:
        place = table.parent.index(table)
        table.parent.insert(place + 1, html("</div>"))
        table.parent.insert(place, html('<div class="table-box">'))


def open_fold(writer: HTML5Translator, fold: nodes.Element) -> None:
    hidden = "code" if "above-input" in fold["classes"] else "output"
    if hidden == "code" and len(fold.parent) == 1:  # no output, and a figure's code follows
        hidden = "code of the experiment"
    writer.body.append(f'<details class="fold"><summary>Show the {hidden}</summary>')


def close_fold(writer: HTML5Translator, fold: nodes.Element) -> None:
    writer.body.append("</details>")


def drop_uncoloured(app: Sphinx, page: str, template: str, context: dict[str, Any], _: Any) -> None:
    """They would be a third of a chapter's elements."""
    if "body" in context:
        context["body"] = UNCOLOURED.sub(r"\1", context["body"])


def connect(app: Sphinx) -> None:
    app.add_node(HideCodeCellNode, override=True, html=(open_fold, close_fold))
    app.connect("source-read", mark_boxes)
    app.connect("doctree-read", drop_colab_titles)
    app.connect("doctree-resolved", draw_boxes)
    app.connect("doctree-resolved", scroll_tables)
    app.connect("html-page-context", drop_uncoloured)
