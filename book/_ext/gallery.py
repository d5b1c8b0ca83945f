"""Explorables as the targets of links, and the ``gallery`` directive that lists them all."""

import re
from collections.abc import Iterator
from html import escape, unescape
from typing import Any
from urllib.parse import quote

from docutils import nodes
from sphinx.application import Sphinx
from sphinx.transforms import SphinxTransform
from sphinx.util.docutils import SphinxDirective

from .cells import html
from .drawn import FIGURE, with_own_ids
from .navigation import pages

PANEL = re.compile(r"<svg\b.*?</svg>", re.DOTALL)


class Gallery(SphinxDirective):
    def run(self) -> list[nodes.Node]:
        return [nodes.container(gallery=True)]  # filled in once every page has been read


class Collect(SphinxTransform):
    """Note a page's explorables, and list them with its headings so that MyST can link to them."""

    default_priority = 870  # before MyST resolves the links within the page

    def apply(self, **_: Any) -> None:
        found = (FIGURE.search(output.astext()) for output in self.document.findall(nodes.raw))
        explorables = [{key: m[key] for key in ("name", "title", "panels")} for m in found if m]
        anchors = getattr(self.document, "myst_slugs", {})
        anchors.update({e["name"]: (None, e["name"], unescape(e["title"])) for e in explorables})
        self.env.metadata[self.env.docname].update(explorables=explorables, myst_slugs=anchors)


def card(page_url: str, prefix: str, name: str, title: str, panels: str) -> str:
    """The thumbnail is the first panel."""
    picture = with_own_ids(PANEL.findall(panels)[0], f"{prefix}-{name}")
    place = f"#{quote(name)}"
    return (
        f'<li><a href="{page_url}{place}"><div class="gl-panels" aria-hidden="true">{picture}</div>'
        f'{title}</a> <a class="full" href="{page_url}?show={quote(name)}&amp;full{place}" '
        f'aria-label="Full screen: {title}">Full screen</a></li>'
    )


def chapters(app: Sphinx, docname: str) -> Iterator[str]:
    for i, page in enumerate(pages(app.env)):
        url = app.builder.get_relative_uri(docname, page.docname)
        explorables = app.env.metadata[page.docname]["explorables"]
        if cards := "".join(card(url, f"p{i}", **explorable) for explorable in explorables):
            number = f"<span>{page.number}</span> " if page.number else ""
            yield f"<h2>{number}{escape(page.title)}</h2><ul>{cards}</ul>"


def fill(app: Sphinx, doctree: nodes.document, docname: str) -> None:
    for placeholder in [box for box in doctree.findall(nodes.container) if "gallery" in box]:
        listing = "".join(chapters(app, docname))
        placeholder.replace_self(html(f'<div class="gallery">{listing}</div>'))


def connect(app: Sphinx) -> None:
    app.add_directive("gallery", Gallery)
    app.add_transform(Collect)
    app.connect("doctree-resolved", fill)
