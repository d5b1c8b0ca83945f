"""Publishing the decks at ``book/slides``, and the ``decks`` directive that lists them."""

import json
import re
import shutil
from collections.abc import Iterator
from html import escape, unescape
from pathlib import Path
from typing import Any
from urllib.parse import unquote

from docutils import nodes
from sphinx.application import Sphinx
from sphinx.environment import BuildEnvironment
from sphinx.errors import SphinxError
from sphinx.util.docutils import SphinxDirective

from .assets import figure_styles, joined, later_script, write_static
from .cells import html
from .navigation import Page, pages
from .slides import page
from .slides.joining import Deck, Shelf
from .slides.source import BadDeck
from .slides.stock import Stock, stock_of

FOLDER = "book/slides"
IMAGE = re.compile(r'<img src="(?!data:)([^"]*)"')
SOURCES: dict[str, str] = {}
DECKS: dict[str, tuple[Deck, Page | None]] = {}  # by docname, each with its chapter if it has one


class DeckFailed(SphinxError):
    category = "A deck cannot be made"


class Decks(SphinxDirective):
    def run(self) -> list[nodes.Node]:
        return [nodes.container(decks=True)]  # filled in once every page has been read


def keep_source(app: Sphinx, docname: str, source: list[str]) -> None:
    SOURCES[docname] = source[0]  # which pages are chapters is not known yet


def take_stock(env: BuildEnvironment, docname: str) -> Stock:
    if str(env.doc2path(docname)).endswith(".ipynb"):
        return stock_of(json.loads(SOURCES[docname])["cells"])
    return stock_of([{"cell_type": "markdown", "source": SOURCES[docname], "metadata": {}}])


def make_decks(app: Sphinx, env: BuildEnvironment) -> None:
    chapters = {Path(each.docname).name: each for each in pages(env) if each.number}
    stocks = {name: (each.title, take_stock(env, each.docname)) for name, each in chapters.items()}
    dropped = {path.stem for path in Path(app.srcdir).glob("book/chapters/*.*")} - set(chapters)
    shelf = Shelf(Path(app.srcdir, FOLDER), stocks, dropped)
    try:
        DECKS.update({f"{FOLDER}/{d.name}": (d, chapters.get(d.name)) for d in shelf.decks()})
    except BadDeck as error:
        raise DeckFailed(str(error)) from None


def copy_pictures(app: Sphinx, deck: Deck, body: str) -> None:
    """A slide's own pictures lie beside its file. One from the web would not show offline."""
    folder = Path(app.srcdir, FOLDER).resolve()
    for name in (unquote(unescape(address)) for address in IMAGE.findall(body)):
        picture = (folder / name).resolve()
        if not (picture.is_relative_to(folder) and picture.is_file()):
            raise DeckFailed(f"{deck.name} shows {name}. Put a copy of that picture in {FOLDER}.")
        copy = Path(app.outdir, FOLDER, picture.relative_to(folder))
        copy.parent.mkdir(parents=True, exist_ok=True)
        shutil.copyfile(picture, copy)


def write_bundles(app: Sphinx) -> None:
    write_static(app, "deck.css", figure_styles() + joined("slides/deck slides/handout", "css"))
    write_static(app, "deck.js", joined("save slides/deck", "js"))


def deck_pages(app: Sphinx) -> Iterator[tuple[str, dict[str, Any], str]]:
    for docname, (deck, chapter) in DECKS.items():
        eyebrow = app.config.html_title + (f" · Chapter {chapter.number}" if chapter else "")
        body = page.body(deck, escape(eyebrow))
        copy_pictures(app, deck, body)
        Path(app.outdir, FOLDER).mkdir(parents=True, exist_ok=True)
        Path(app.outdir, f"{docname}.txt").write_text(page.outline(deck), "utf-8")
        back = chapter.docname if chapter else app.config.root_doc
        yield docname, {"title": deck.title, "body": body, "back": back}, "deck.html"


def fill(app: Sphinx, doctree: nodes.document, docname: str) -> None:
    def row(name: str, deck: Deck, chapter: Page | None) -> str:
        url = escape(app.builder.get_relative_uri(docname, name))
        number, minutes = chapter.number if chapter else "", f"{deck.minutes:.0f}"
        return (
            f'<tr><td>{number}</td><td><a href="{url}">{escape(deck.title)}</a></td>'
            f"<td><code>{escape(deck.name)}</code></td>"
            f'<td><a href="{url.removesuffix(".html")}.txt">{len(deck.slides)} slides</a></td>'
            f"<td>{minutes if deck.minutes else ''}</td></tr>"
        )

    for placeholder in [box for box in doctree.findall(nodes.container) if "decks" in box]:
        lectures_first = sorted(DECKS.items(), key=lambda item: bool(item[1][1]))
        rows = "".join(row(name, *made) for name, made in lectures_first)
        head = "".join(
            f"<th>{word}</th>" for word in ("Chapter", "Deck", "Name", "Outline", "Minutes")
        )
        table = f"<table><thead><tr>{head}</tr></thead><tbody>{rows}</tbody></table>"
        placeholder.replace_self(html(f'<div class="table-box">{table}</div>'))


def add_to_page(app: Sphinx, page: str, template: str, context: dict[str, Any], _: Any) -> None:
    if page in DECKS:
        app.add_css_file("deck.css")
        later_script(app, context, "_static/deck.js")
    for docname, (_deck, chapter) in DECKS.items():
        if chapter and chapter.docname == page:
            context["deck"] = docname


def connect(app: Sphinx) -> None:
    app.add_directive("decks", Decks)
    app.connect("builder-inited", write_bundles)
    app.connect("source-read", keep_source, priority=110)  # once it has its outputs
    app.connect("write-started", lambda app, _: make_decks(app, app.env))
    app.connect("doctree-resolved", fill)
    app.connect("html-page-context", add_to_page, priority=870)  # after the explorables' scripts
    app.connect("html-collect-pages", deck_pages)
