"""Folds for going deeper: each optional part of a notebook becomes a ``<details>``."""

import json
import re
from collections import Counter
from collections.abc import Iterator
from typing import Any

from docutils import nodes
from markdown_it.renderer import RendererHTML
from myst_parser.parsers.mdit import create_md_parser
from sphinx.application import Sphinx
from sphinx.errors import SphinxError

from book._tools.optional import END, is_optional, runs, start, text_cell

from .cells import closing, html, opening

BEGIN, FINISH = "<!-- deeper begin -->", "<!-- deeper end -->"
# The title loses its label and gains a capital, unless it opens with a name such as kNN.
LABEL = re.compile(r"^Optional:\s*([a-z](?=[a-z]+\b)|a(?= ))?")


class BadFold(SphinxError):
    category = "Cells tagged 'deeper' make no fold"


def quoted(cell: Any) -> str:
    return repr("".join(cell["source"]).strip()[:50])


def refuse_headings(app: Sphinx, docname: str, cells: list[Any]) -> None:
    parser = create_md_parser(app.env.myst_config, RendererHTML)  # type: ignore[attr-defined]
    for cell in cells:
        tokens = parser.parse("".join(cell["source"])) if cell["cell_type"] == "markdown" else []
        if any(token.type == "heading_open" for token in tokens):
            raise BadFold(
                f"In {docname}, there is a heading in the middle of a fold, at {quoted(cell)}. "
                "Move it to an untagged cell, or to the top of a cell that starts a fold."
            )


def marked(app: Sphinx, docname: str, run: list[Any], name: str) -> Iterator[Any]:
    """A fold's cells between comments. Its heading and summary get cells of their own, so that
    the first cell's other tags apply only to what is inside the fold."""
    first, *others = run
    pieces = start(first)
    if not pieces:
        raise BadFold(
            f"In {docname}, the cell {quoted(first)} is in no fold. Start one with a Markdown "
            "cell, tagged 'deeper', whose first paragraph begins '**Optional: some title.**'"
        )
    inside = [{**first, "source": pieces["rest"]}, *others] if pieces["rest"] else others
    if not inside:
        raise BadFold(
            f"In {docname}, the fold {quoted(first)} is empty. Its first paragraph is its summary, "
            "so add another, or tag the cells that follow."
        )
    top = text_cell(f"{name}-top", f"{pieces['heading'] or ''}\n{BEGIN}\n\n{pieces['summary']}")
    refuse_headings(app, docname, [{**first, "source": pieces["summary"]}, *inside])
    yield from (top, *inside, text_cell(f"{name}-end", FINISH))


def mark_folds(app: Sphinx, docname: str, source: list[str]) -> None:
    if not str(app.env.doc2path(docname)).endswith(".ipynb"):
        return
    notebook = json.loads(source[0])
    cells = [cell for cell in notebook["cells"] if "".join(cell["source"]) != END]
    notebook["cells"] = [
        cell
        for i, run in enumerate(runs(cells))
        for cell in (marked(app, docname, run, f"deeper-{i}") if is_optional(run[0]) else run)
    ]
    source[0] = json.dumps(notebook)


def summary(paragraph: nodes.Element) -> list[nodes.Node]:
    """The label, the title and the teaser, each apart so that each can have its own look."""
    title, *teaser = [child for child in paragraph.children if child.astext()]
    assert isinstance(title, nodes.strong)
    first = next(text for text in title.findall(nodes.Text) if text)
    words = LABEL.sub(lambda label: (label[1] or "").upper(), first)
    first.parent.replace(first, nodes.Text(words))
    return [
        html('<span class="deeper-label">Optional</span> '),
        nodes.inline("", "", title, classes=["deeper-title"]),
        nodes.inline("", "", *teaser, classes=["deeper-teaser"]),
        html("</summary>"),
    ]


def draw_folds(app: Sphinx, doctree: nodes.document) -> None:
    named: Counter[str] = Counter()
    for marker in list(doctree.findall(nodes.raw)):
        if marker.astext().strip() == FINISH:
            marker.replace_self(closing("</details>"))
        elif marker.astext().strip() == BEGIN:
            paragraph = marker.parent[marker.parent.index(marker) + 1]
            assert isinstance(paragraph, nodes.Element)
            name = nodes.make_id(next(paragraph.findall(nodes.strong)).astext())
            named[name] += 1
            if named[name] > 1 or name in doctree.ids:
                name += f"-part-{named[name]}"
            marker.replace_self(opening(name, f'<details class="deeper" id="{name}"><summary>'))
            paragraph.replace_self(summary(paragraph))
    app.env.metadata[app.env.docname]["deeper"] = bool(named)


def connect(app: Sphinx) -> None:
    app.connect("source-read", mark_folds, priority=300)  # after the outputs, before the boxes
    app.connect("doctree-read", draw_folds, priority=300)
