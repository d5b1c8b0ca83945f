"""Pinned figures: an explorable stays in view while the Markdown cells after it set its state.

Each such cell is a beat. It opens with a comment like ``<!-- show: step = the fit; n = 25 -->``.
"""

import json
import re
from html import escape

from docutils import nodes
from sphinx.application import Sphinx
from sphinx.errors import SphinxError

from .cells import html
from .drawn import FIGURE, Drawn, positions, with_own_ids

BEGIN, END = re.compile(r"<!-- show:(.*?)-->\s*", re.DOTALL), "<!-- beat end -->"


class BadBeat(SphinxError):
    category = "A 'show' comment cannot set a figure"


def mark_ends(app: Sphinx, docname: str, source: list[str]) -> None:
    if str(app.env.doc2path(docname)).endswith(".ipynb"):
        notebook = json.loads(source[0])
        for cell in notebook["cells"]:
            text = "".join(cell["source"])
            if cell["cell_type"] == "markdown" and (comment := BEGIN.match(text)):
                cell["source"] = f"{comment[0].strip()}\n\n{text[comment.end() :]}\n\n{END}"
        source[0] = json.dumps(notebook)


def comment_in(node: nodes.Node | None) -> re.Match[str] | None:
    return BEGIN.fullmatch(node.astext()) if isinstance(node, nodes.raw) else None


def pin(first: nodes.Element) -> None:
    """Wrap the beats from this comment on, and the cell before them."""
    section, start = first.parent, first.parent.index(first) - 1
    outputs = (FIGURE.search(output.astext()) for output in section[start].findall(nodes.raw))
    if not (found := next(filter(None, outputs), None)):
        raise ValueError("It must open a cell that directly follows an explorable or another beat.")
    figure, beats, place = Drawn(found), {}, start + 1
    while place < len(section) and (comment := comment_in(section[place])):
        beats[place] = positions(comment[1], figure.offered())
        ends = (i for i in range(place, len(section)) if section[i].astext().strip() == END)
        if (end := next(ends, None)) is None:
            raise ValueError("A beat's cell must open with it, and hold no heading.")
        section[end], place = html("</div>"), end + 1
    # A beat keeps what earlier ones set, and undoes what later ones will.
    state = {name: figure.controls[name]["start"] for named in beats.values() for name in named}
    for i, named in beats.items():
        state |= named
        words = escape(json.dumps(figure.words(state)))
        still = with_own_ids(figure.picture(state), f"{figure.name}-{i}")  # for paper
        section[i] = html(
            f'<div class="beat" data-settings="{words}"><div class="beat-still">{still}</div>'
        )
    section.insert(place, html("</div></div>"))
    section.insert(start + 1, html('<div class="beats">'))
    section.insert(start, html('<div class="pinned">'))


def pin_all(app: Sphinx, doctree: nodes.document, docname: str) -> None:
    while first := next(doctree.findall(lambda node: bool(comment_in(node))), None):
        assert isinstance(first, nodes.Element)
        try:
            pin(first)
        except ValueError as error:
            raise BadBeat(f"In {docname}, at or after {first.astext().strip()}: {error}") from None


def connect(app: Sphinx) -> None:
    app.connect("source-read", mark_ends, priority=400)
    app.connect("doctree-resolved", pin_all, priority=600)
