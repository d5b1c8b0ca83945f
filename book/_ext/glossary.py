"""The glossary: its entries, its A to Z, and its definitions on the pages that link to them.

An entry is a heading and a paragraph. Words in italics are other names for the term, and the
paragraph ends with "See" and a link to the section that teaches it.
"""

from collections.abc import Iterator
from dataclasses import dataclass
from html import escape
from string import ascii_uppercase
from typing import Any

from docutils import nodes
from sphinx.addnodes import pending_xref
from sphinx.application import Sphinx
from sphinx.environment import BuildEnvironment
from sphinx.transforms.post_transforms import SphinxPostTransform
from sphinx.util.docutils import SphinxDirective

from .cells import html

GLOSSARY = "book/reference/glossary"


@dataclass(frozen=True)
class Place:
    docname: str
    anchor: str


@dataclass(frozen=True)
class Entry:
    anchor: str
    term: str
    other_names: list[str]
    definition: nodes.paragraph
    lesson: Place | None  # there is none once its chapter has been dropped


def destination(env: BuildEnvironment, link: pending_xref) -> Place | None:
    """The section that a Markdown link names. MyST itself reports one that does not exist."""
    anchors = env.metadata.get(link["reftarget"], {}).get("myst_slugs", {})
    found = anchors.get(link.get("reftargetid"))
    return Place(link["reftarget"], found[1]) if found else None


def read_entry(env: BuildEnvironment, section: nodes.section) -> Entry:
    definition = section.next_node(nodes.paragraph) or nodes.paragraph()
    lesson = None
    match definition.children:
        case [*start, nodes.Text() as lead, pending_xref() as link, "."] if lead.endswith(" See "):
            lesson = destination(env, link)
            definition = nodes.paragraph("", "", *start, nodes.Text(lead.removesuffix(" See ")))
    names = [name.astext() for name in definition.findall(nodes.emphasis)]
    return Entry(section["ids"][0], section[0].astext(), names, definition, lesson)


def entries(env: BuildEnvironment) -> list[Entry]:
    if GLOSSARY not in env.all_docs:
        return []
    _, *sections = env.get_doctree(GLOSSARY).findall(nodes.section)
    return [read_entry(env, section) for section in sections]


class AToZ(SphinxDirective):
    def run(self) -> list[nodes.Node]:
        return [nodes.container(a_to_z=True)]  # filled in once the entries have been read


def fill_a_to_z(app: Sphinx, doctree: nodes.document, docname: str) -> None:
    for placeholder in [box for box in doctree.findall(nodes.container) if "a_to_z" in box]:
        first = {entry.term[0].upper(): entry.anchor for entry in reversed(entries(app.env))}
        letters = "".join(
            f'<a href="#{first[letter]}">{letter}</a>'
            if letter in first
            else f'<span aria-hidden="true">{letter}</span>'
            for letter in ascii_uppercase
        )
        placeholder.replace_self(html(f'<nav class="a-to-z" aria-label="A to Z">{letters}</nav>'))


class AddDefinitions(SphinxPostTransform):
    """End a page with a closed dialog for each term that it links to. glossary.js opens them."""

    default_priority = 5  # before MyST resolves links, which a definition may hold too

    def run(self, **_: Any) -> None:
        linked = {destination(self.env, link) for link in self.document.findall(pending_xref)}
        anchors = {place.anchor for place in linked if place and place.docname == GLOSSARY}
        for entry in entries(self.env) if anchors else []:
            if entry.anchor in anchors:
                self.document.extend(self.dialog(entry))

    def url(self, place: Place) -> str:
        page = self.app.builder.get_relative_uri(self.env.docname, place.docname)
        return f"{page}#{place.anchor}"

    def link(self, place: Place, words: str, kind: str) -> str:
        return f'<a class="{kind}" href="{self.url(place)}">{escape(words)}</a>'

    def relink(self, definition: nodes.paragraph) -> nodes.paragraph:
        """Make a definition's own links work from this page."""
        for link in definition.findall(pending_xref):
            link["refdoc"] = self.env.docname
        for link in definition.findall(nodes.reference):
            if anchor := link.attributes.pop("refid", None):
                link["refuri"] = self.url(Place(GLOSSARY, anchor))
        return definition

    def dialog(self, entry: Entry) -> Iterator[nodes.Node]:
        name, term = f"definition-of-{entry.anchor}", escape(entry.term)
        onward = [self.link(Place(GLOSSARY, entry.anchor), "Open the glossary", "entry")]
        if entry.lesson and entry.lesson.docname != self.env.docname:
            chapter = self.env.titles[entry.lesson.docname].astext()
            onward.append(self.link(entry.lesson, f"Taught in {chapter}", "lesson"))
        yield html(
            f'<dialog class="definition" aria-label="{term}" aria-describedby="{name}">'
            f'<form method="dialog"><b>{term}</b><button aria-label="Close">×</button></form>'
            f'<div id="{name}">'
        )
        yield self.relink(entry.definition)
        yield html(f'</div><p class="onward">{" ".join(onward)}</p></dialog>')


def connect(app: Sphinx) -> None:
    app.add_directive("a-to-z", AToZ)
    app.add_post_transform(AddDefinitions)
    app.connect("doctree-resolved", fill_a_to_z)
