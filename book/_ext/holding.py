"""Holding back what follows a "Predict first" question. ``held.js`` lets it go."""

import re
from collections import Counter

from docutils import nodes
from sphinx.application import Sphinx

from .cells import MARKER, closing, opening

PREDICTION = re.compile(r'data-question="(\w+)"><legend><span class="gl-title">Predict first<')
NOTICE = (
    '<div class="held-notice"><p>Make your prediction first. The page goes on when you check an '
    'answer to the question above.</p><button type="button">Skip the question</button></div>'
)


def prediction(node: nodes.Node) -> str | None:
    """The name of the question in this node, if it asks for a prediction."""
    found = (PREDICTION.search(output.astext()) for output in node.findall(nodes.raw))
    return next((match[1] for match in found if match), None)


def is_raw(node: nodes.Node, role: str) -> bool:
    return isinstance(node, nodes.raw) and role in node


def belongs_to_next_section(node: nodes.Node) -> bool:
    """A label, or the start of a box, is left just before the heading that it goes with."""
    marker = MARKER.fullmatch(node.astext()) if isinstance(node, nodes.raw) else None
    return isinstance(node, nodes.Invisible) or bool(marker and marker[1] != "end")


def reach(section: nodes.section, first: int) -> int:
    """Where a part that begins at this child ends: with its fold, or else at the next heading."""
    end, depth = first, 0
    for child in section.children[first:]:
        depth += is_raw(child, "opens") - is_raw(child, "closes")
        if depth < 0 or isinstance(child, nodes.section):
            break
        end += 1
    while end > first and belongs_to_next_section(section[end - 1]):
        end -= 1
    return end


def hold(section: nodes.section, first: int, question: str, name: str) -> bool:
    """Hold back the children from ``first`` on, and say whether there were any."""
    end = reach(section, first)
    if end > first:
        part = f'<div class="held" id="{name}" data-after="{question}" hidden="until-found">'
        section.insert(end, closing("</div>"))
        section.insert(first, opening(name, NOTICE + part))
    return end > first


def ends_fold(section: nodes.section, place: int) -> bool:
    return any(
        is_raw(child, "closes") and child.astext() == "</details>" for child in section[place:]
    )


def opens_box(section: nodes.section) -> bool:
    """Whether a section's heading is inside a box, as those of the recap and exercises are."""
    markers = (
        MARKER.fullmatch(child.astext()) for child in section if isinstance(child, nodes.raw)
    )
    return next((marker[1] for marker in markers if marker), None) == "end"


def hold_back(app: Sphinx, doctree: nodes.document) -> None:
    """A question that ends its section is answered by the next, so it holds that one's text."""
    sections = list(doctree.findall(nodes.section))
    asked: Counter[str] = Counter()
    for section, following in zip(sections, [*sections[1:], None], strict=False):
        for cell in [child for child in section if isinstance(child, nodes.container)]:
            if not (question := prediction(cell)):
                continue
            asked[question] += 1
            name, after = f"after-{question}-{asked[question]}", section.index(cell) + 1
            if hold(section, after, question, name) or ends_fold(section, after):
                continue
            if following and not opens_box(following):
                hold(following, 1, question, name)


def connect(app: Sphinx) -> None:
    app.connect("doctree-read", hold_back, priority=400)  # after the folds, before the index
