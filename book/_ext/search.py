"""The search page and its index.

Sphinx's own search finds whole pages and fetches them for excerpts, which a browser forbids under
``file://``. This index is a script that holds the prose of each section, and what the glossary
says that it teaches. ``search-engine.js`` hands it to MiniSearch.
"""

import json
import re
from collections.abc import Iterator
from html import unescape
from pathlib import Path
from typing import Any

from docutils import nodes
from sphinx import addnodes
from sphinx.application import Sphinx
from sphinx.search.en import SearchEnglish

from .assets import write_static
from .glossary import GLOSSARY, Entry, Place, entries
from .navigation import Page, pages

SYNONYMS = "book/reference/synonyms.txt"
END_MATTER = ("Recap", "Exercise", "Further reading")
NOT_PROSE = (nodes.section, nodes.title, nodes.raw, nodes.math_block, nodes.literal_block)


def symbol(tex: str) -> str:
    r"""A lone symbol as a reader would type it, such as Fβ for ``F_\beta``. The rest is elided."""
    plain = re.sub(r"\\(?:math\w+|text)\b|[_{} ]", "", tex).replace("^2", "²")
    plain = re.sub(r"\\([a-zA-Z]+)", lambda command: unescape(f"&{command[1]};"), plain)
    return plain if plain.isalnum() else "…"


def words(node: nodes.Node) -> str:
    """A node's text without its formulas, its code cells or the entries that are indexed apart."""
    if isinstance(node, nodes.Text):
        return str(node)
    if isinstance(node, nodes.math):
        return symbol(node.astext())
    assert isinstance(node, nodes.Element)
    if isinstance(node, (*NOT_PROSE, addnodes.desc)) or "cell" in node["classes"]:
        return ""
    return str(node.child_text_separator).join(map(words, unfolded(node)))


def unfolded(parent: nodes.Element) -> Iterator[nodes.Node]:
    """What lies outside an author's own ``<details>``, so that no result gives away a solution."""
    folds = 0
    for child in parent.children:
        if isinstance(child, nodes.raw) and "opens" not in child and "closes" not in child:
            folds += child.astext().count("<details") - child.astext().count("</details")
        elif not folds:
            yield child


def parts(shown: list[nodes.Node]) -> Iterator[tuple[str, int, int]]:
    """Each fold or held part, with the range of words that it covers, so a result can open it."""
    begun, count = [], 0
    for node in shown:
        count += len(words(node).split())
        if isinstance(node, nodes.raw) and "opens" in node:
            begun.append((node["opens"], count))
        elif isinstance(node, nodes.raw):
            yield (*begun.pop(), count)


def record(anchor: str, heading: str, body: nodes.Element) -> dict[str, Any]:
    shown = list(unfolded(body))
    listings = " ".join(
        node.astext()
        for node in shown
        if isinstance(node, nodes.literal_block) and node.get("language") == "python"
    )
    return {
        "anchor": anchor,
        "heading": heading,
        "text": " ".join(word for node in shown for word in words(node).split()),
        "code": " ".join(dict.fromkeys(re.findall(r"[A-Za-z]\w{2,}", listings))),
        "parts": list(parts(shown)),
    }


def collect(app: Sphinx, doctree: nodes.document) -> None:
    records = [
        record(section["ids"][0], words(nodes.inline("", "", *section[0].deepcopy())), section)
        for section in doctree.findall(nodes.section)
    ]
    for definition in doctree.findall(addnodes.desc):
        signature, content = definition[0], definition[-1]
        if isinstance(signature, nodes.Element) and signature["ids"]:
            assert isinstance(content, nodes.Element)
            records.append(record(signature["ids"][0], signature["fullname"], content))
    app.env.metadata[app.env.docname]["search_records"] = records


def synonyms(glossary: list[Entry], listed: str) -> list[list[str]]:
    """The groups of names for one thing. Groups that share a name become one."""
    lines = (line.partition("#")[0] for line in listed.splitlines())
    given = [[entry.term, *entry.other_names] for entry in glossary]
    given += [line.split(",") for line in lines]
    groups: list[set[str]] = []
    for names in given:
        group = {name.strip().lower().replace("’", "'") for name in names} - {""}
        shared = [other for other in groups if other & group]
        groups = [other for other in groups if other not in shared] + [group.union(*shared)]
    return [sorted(group) for group in groups if group]


def weight(page: Page, section: dict[str, Any]) -> float:
    """A chapter's teaching comes before its end matter and other pages, and the library last."""
    if section["anchor"].startswith("genlib."):
        return 0.4
    return 1 if page.number and not section["heading"].startswith(END_MATTER) else 0.6


def sections(app: Sphinx, glossary: list[Entry]) -> Iterator[dict[str, Any]]:
    for page in pages(app.env):
        known = app.env.metadata[page.docname]
        figures = [
            {"anchor": figure["name"], "heading": unescape(figure["title"]), "text": ""}
            for figure in known["explorables"]
        ]
        for section in known["search_records"] + figures:
            here = Place(page.docname, section["anchor"])
            taught = [e for e in glossary if here in (e.lesson, Place(GLOSSARY, e.anchor))]
            yield {
                **section,
                "url": app.builder.get_target_uri(page.docname),
                "page": page.title,
                "weight": weight(page, section),
                "teaches": [entry.term for entry in taught],
                "definitions": " ".join(words(e.definition) for e in taught if e.lesson == here),
            }


def search_page(app: Sphinx) -> Iterator[tuple[str, dict[str, Any], str]]:
    glossary, path = entries(app.env), Path(app.srcdir, SYNONYMS)
    index = {
        "sections": list(sections(app, glossary)),
        "synonyms": synonyms(glossary, path.read_text(encoding="utf-8") if path.exists() else ""),
    }
    write_static(app, "search-index.js", f"window.SEARCH_INDEX = {json.dumps(index)};\n")
    credit = "// From Sphinx, under its BSD 2-Clause licence: https://www.sphinx-doc.org\n"
    write_static(app, "search-stemmer.js", credit + SearchEnglish.js_stemmer_code)
    yield "search", {"title": "Search"}, "search.html"


def switch_off_sphinx_search(app: Sphinx) -> None:
    app.builder.search = False  # type: ignore[attr-defined]


def connect(app: Sphinx) -> None:
    app.connect("builder-inited", switch_off_sphinx_search)
    app.connect("doctree-read", collect)
    app.connect("html-collect-pages", search_page)
