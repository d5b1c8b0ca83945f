"""The ``revise`` directive: every chapter's problems and questions, for ``practice/revise.js``."""

from collections.abc import Iterator
from html import escape
from pathlib import Path
from typing import Any

from docutils import nodes
from sphinx.application import Sphinx
from sphinx.util import logging
from sphinx.util.docutils import SphinxDirective

from book._practice.problems import problems_of
from book._practice.rendering import choice_html, marks
from book._python.cells import IN_PLACE

from . import variants
from .asked import START, read_question
from .assets import later_script, practice_script, write_static
from .cells import html
from .navigation import Page, pages
from .search import words
from .variants import Item

logger = logging.getLogger(__name__)

TEMPLATE = Path(__file__).parent / "theme/revise.html"


class Revise(SphinxDirective):
    def run(self) -> list[nodes.Node]:
        self.env.metadata[self.env.docname]["revises"] = True
        return [nodes.container(revise=True)]  # filled in once every page has been read


def heading(node: nodes.Node) -> tuple[str, str]:
    """The anchor and the title of the section that holds this node."""
    while not isinstance(node, nodes.section):
        node = node.parent
    return node["ids"][0], words(nodes.inline("", "", *node[0].deepcopy()))


def as_item(output: nodes.raw) -> Item:
    question, (anchor, title) = read_question(output.astext()), heading(output)
    pairs = enumerate(zip(question.options, question.reasons, strict=True))
    options = [(text, reason, at == question.right) for at, (text, reason) in pairs]
    setting = question.setting and f"<p>{question.setting}</p>"
    body = setting + choice_html(options, "part-a", question.prompt, 1)
    return Item(question.name, title, "question", anchor, title, [body], question.right_name)


def collect(app: Sphinx, doctree: nodes.document) -> None:
    """Note a page's questions, and the heading over each place that a problem may name."""
    asked, places = [], dict(map(heading, doctree.findall(nodes.section)))
    for raw in doctree.findall(nodes.raw):
        if "opens" in raw:
            places[raw["opens"]] = heading(raw)[1]
        if START in raw.astext():
            if IN_PLACE not in raw.parent.parent.get("cell_metadata", {}).get("tags", []):
                asked.append(as_item(raw))
            raw[:] = [nodes.Text(raw.astext().partition('<template class="gl-setting">')[0])]
    app.env.metadata[app.env.docname].update(questions=asked, places=places)


def items_of(app: Sphinx, page: Page) -> Iterator[Item]:
    known, path = app.env.metadata[page.docname], Path(app.env.doc2path(page.docname))
    for problem, drawn in zip(problems_of(path), variants.drawn(app, path), strict=True):
        if not (under := known["places"].get(problem.section, "")):
            message = "the problem %s names the section %r, which its chapter lacks"
            logger.warning(message, problem.name, problem.section, location=page.docname)
        kind = f"{problem.kind}, {marks(problem.draw(0).marks)}"
        yield Item(problem.name, problem.title, kind, problem.section, under, drawn)
    yield from known["questions"]


def row(item: Item, chapter_url: str, script_url: str) -> str:
    right = item.right and f' data-right="{item.right}"'
    return (
        f'<li data-item="{escape(item.name)}" data-script="{escape(script_url)}"{right}>'
        f'<button type="button">{escape(item.title)}</button> <small>{item.kind}</small> '
        f'<span class="standing"></span> <a href="{chapter_url}#{item.anchor}" '
        f'data-heading="{escape(item.heading)}">Section</a></li>'
    )


def chapters(app: Sphinx, docname: str) -> Iterator[str]:
    for page in pages(app.env):
        if page.number and (items := list(items_of(app, page))):
            name = Path(page.docname).name
            scripts, styles = variants.publish(app, docname, name, items)
            url = app.builder.get_relative_uri(docname, page.docname)
            rows = "".join(row(item, url, scripts[item.name]) for item in items)
            yield (
                f'<li data-chapter="{escape(name)}" data-styles="{escape(styles)}"><label><input '
                f'type="checkbox" autocomplete="off"> <span><b>{page.number}</b> '
                f"{escape(page.title)}</span></label>"
                f'<details class="items"><summary>{len(items)} items</summary>'
                f"<ul>{rows}</ul></details></li>"
            )


def fill(app: Sphinx, doctree: nodes.document, docname: str) -> None:
    for placeholder in [box for box in doctree.findall(nodes.container) if "revise" in box]:
        listing = "".join(chapters(app, docname))
        placeholder.replace_self(html(TEMPLATE.read_text("utf-8").format(chapters=listing)))


def link_from_exercises(app: Sphinx, doctree: nodes.document, docname: str) -> None:
    revising = [name for name, known in app.env.metadata.items() if known.get("revises")]
    sections = [each for each in doctree.findall(nodes.section) if "exercises" in each["ids"]]
    if revising and sections and problems_of(Path(app.env.doc2path(docname))):
        url = f"{app.builder.get_relative_uri(docname, revising[0])}?chapter={Path(docname).name}"
        more = (
            f'<a href="{escape(url)}">Revise this chapter</a> for exam problems with fresh numbers'
        )
        sections[0].insert(1, html(f"<p>Check your answers where they stand. {more}.</p>"))


def add_to_page(app: Sphinx, page: str, template: str, context: dict[str, Any], _: Any) -> None:
    if app.env.metadata.get(page, {}).get("revises"):
        write_static(app, "revise.js", practice_script("numbers parts schedule card revise"))
        later_script(app, context, "_static/revise.js")


def connect(app: Sphinx) -> None:
    app.add_directive("revise", Revise)
    app.connect("doctree-read", collect, priority=450)  # after the folds
    app.connect("doctree-resolved", fill)
    app.connect("doctree-resolved", link_from_exercises)
    app.connect("html-page-context", add_to_page, priority=860)
