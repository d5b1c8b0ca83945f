"""Pinned figures: an explorable stays in view while the Markdown cells after it set its state.

Each such cell is a beat. It opens with a comment like ``<!-- show: step = the fit; n = 25 -->``.
"""

import json
import re
from html import escape
from typing import Any

from docutils import nodes
from sphinx.application import Sphinx
from sphinx.errors import SphinxError

from genlib.notebook.pulls import at_rest

from .cells import html
from .gallery import with_own_ids

BEGIN, END = re.compile(r"<!-- show:(.*?)-->\s*", re.DOTALL), "<!-- beat end -->"
FIGURE = re.compile(
    r'<figure class="explorable" id="(?P<name>[^"]+)".*?(?P<box><div class="gl-panels"[^>]*>)'
    r'(?P<panels>.*?)<script type="application/json">(?P<data>.*?)</script>',
    re.DOTALL,
)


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


def positions(comment: str, controls: list[dict[str, Any]]) -> dict[str, int]:
    """The position of each control that a comment names. A step goes by its name alone."""
    offered = {
        control["name"]: [re.sub(r"^\d+ of \d+: ", "", word) for word in control["words"]]
        for control in controls
    }
    found = {}
    for setting in comment.split(";"):
        name, _, word = (part.strip() for part in setting.partition("="))
        if word not in offered.get(name, []):
            choices = offered.get(name, offered)
            raise ValueError(
                f"{setting.strip()!r} is not on offer. Choose from: {', '.join(choices)}."
            )
        found[name] = offered[name].index(word)
    return found


def still(figure: re.Match[str], data: dict[str, Any], state: dict[str, int], prefix: str) -> str:
    """A beat's picture, for paper and for a reader with no script."""
    index = 0
    for control in data["controls"]:
        index = index * len(control["words"]) + state.get(control["name"], control["start"])
    tags = re.findall(r"<svg\b[^>]*>", figure["panels"])
    panels = "".join(
        f"{tag}{''.join(at_rest(data['pool'][number]) for number in numbers)}</svg>"
        for tag, numbers in zip(tags, data["states"][index][1:], strict=True)
    )
    return f'<div class="beat-still">{figure["box"]}{with_own_ids(panels, prefix)}</div></div>'


def comment_in(node: nodes.Node | None) -> re.Match[str] | None:
    return BEGIN.fullmatch(node.astext()) if isinstance(node, nodes.raw) else None


def pin(first: nodes.Element) -> None:
    """Wrap the beats from this comment on, and the cell before them."""
    section, start = first.parent, first.parent.index(first) - 1
    outputs = (FIGURE.search(output.astext()) for output in section[start].findall(nodes.raw))
    figure = next(filter(None, outputs), None)
    if not figure:
        raise ValueError("It must open a cell that directly follows an explorable or another beat.")
    data, beats, place = json.loads(figure["data"]), {}, start + 1
    while place < len(section) and (comment := comment_in(section[place])):
        beats[place] = positions(comment[1], data["controls"])
        ends = (i for i in range(place, len(section)) if section[i].astext().strip() == END)
        if (end := next(ends, None)) is None:
            raise ValueError("A beat's cell must open with it, and hold no heading.")
        section[end], place = html("</div>"), end + 1
    # A beat keeps what earlier ones set, and undoes what later ones will.
    controls = {control["name"]: control for control in data["controls"]}
    state = {name: controls[name]["start"] for named in beats.values() for name in named}
    for i, named in beats.items():
        state |= named
        words = json.dumps({name: controls[name]["words"][at] for name, at in state.items()})
        picture = still(figure, data, state, f"{figure['name']}-{i}")
        section[i] = html(f'<div class="beat" data-settings="{escape(words)}">{picture}')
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
