"""A page for each file of the library, and links to them from the reference."""

import ast
import functools
import inspect
import pkgutil
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from docutils import nodes
from sphinx import addnodes
from sphinx.application import Sphinx
from sphinx.util.docutils import SphinxRole
from sphinx.util.osutil import relative_uri

import genlib

LIBRARY = Path(genlib.__file__).parent


def link(text: str, docname: str, file: Path, anchor: str = "") -> nodes.reference:
    page = Path("source", file.relative_to(LIBRARY)).with_suffix(".html").as_posix()
    address = relative_uri(docname, page) + (f"#{anchor}" if anchor else "")
    return nodes.reference("", text, internal=True, refuri=address, classes=["source"])


class SourceRole(SphinxRole):
    """{source}`models/linear.py` links to that file's page."""

    def run(self) -> tuple[list[nodes.Node], list[nodes.system_message]]:
        return [link(self.text, self.env.docname, LIBRARY / self.text)], []


def definition(thing: Any) -> Any:
    """The class or function whose code does the work, if it has any."""
    if isinstance(thing, property):
        return thing.fget
    if isinstance(thing, functools.cached_property):
        return thing.func
    if isinstance(thing, genlib.ScoreLoss):
        return thing.function
    return inspect.unwrap(thing) if callable(thing) else None


def link_signatures(app: Sphinx, doctree: nodes.document) -> None:
    """Only the library has pages of source, so what an author documents besides gets no link."""
    for signature in doctree.findall(addnodes.desc_signature):
        if signature.get("module") and signature.parent["objtype"] != "attribute":
            name = f"{signature['module']}:{signature['fullname']}"
            code = definition(pkgutil.resolve_name(name))
            if code and (file := Path(inspect.getfile(code))).is_relative_to(LIBRARY):
                signature += link("source", app.env.docname, file, code.__qualname__)


def anchors(body: list[ast.stmt], prefix: str = "") -> Iterator[tuple[int, str]]:
    """The line at which each class, method and function is defined, and its name."""
    for node in body:
        if isinstance(node, ast.FunctionDef | ast.ClassDef):
            yield node.lineno, prefix + node.name
        if isinstance(node, ast.ClassDef):
            yield from anchors(node.body, f"{prefix}{node.name}.")


def pages(app: Sphinx) -> Iterator[tuple[str, dict[str, Any], str]]:
    highlighter = vars(app.builder)["highlighter"]
    for file in sorted(LIBRARY.rglob("*.py")):
        path, code = file.relative_to(LIBRARY), file.read_text("utf-8")
        if not (names := dict(anchors(ast.parse(code).body))):
            continue
        html = highlighter.highlight_block(code, "python", nowrap=True)
        lines = [(names.get(n), line) for n, line in enumerate(html.rstrip().split("\n"), 1)]
        context = {"title": f"genlib/{path.as_posix()}", "lines": lines}
        yield f"source/{path.with_suffix('').as_posix()}", context, "source.html"


def connect(app: Sphinx) -> None:
    app.add_role("source", SourceRole())
    app.connect("doctree-read", link_signatures)
    app.connect("html-collect-pages", pages)
