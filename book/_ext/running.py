"""Cells that run in the page: a bar under each, and the chapter's code in a file beside it."""

import dataclasses
import json
import re
from collections.abc import Collection
from html import escape
from pathlib import Path
from typing import Any

from docutils import nodes
from sphinx.application import Sphinx
from sphinx.errors import SphinxError

from book._edition import data
from book._practice.checks import stored_in
from book._practice.exercises import BadExercise, Code, Exercise, exercises_of
from book._python import plain
from book._python.cells import sorted_cells, tags
from book._python.chapter import Cell

from . import runtime
from .assets import later_script, practice_script, write_static
from .cells import html
from .edition import edition_of, files_of

SLOW = "in-jupyter"  # the tag of a cell that would keep the reader waiting
SKLEARN = re.compile(r"^\s*(from|import) sklearn\b", re.MULTILINE)
NOTES = {
    "drawing": "This cell draws, which Python in the page cannot do. It runs in Jupyter.",
    "slow": "This cell is too much for Python in the page. It runs in Jupyter.",
    "package": "This cell needs a package that Python in the page lacks. It runs in Jupyter.",
    "sklearn": "Python in the page has no scikit-learn. This block runs in Jupyter.",
}


def bar(cell: str, *actions: str) -> str:
    buttons = (f'<button type="button" data-do="{a.lower()}">{a}</button>' for a in actions)
    return f'<div class="run-bar" data-cell="{escape(cell)}">{"".join(buttons)}</div>'


def note(reason: str) -> nodes.raw:
    return html(f'<p class="in-jupyter">{NOTES[reason]}</p>')


def was_run(app: Sphinx, docname: str, source: str) -> bool:
    """Whether a page is a notebook that ``outputs.py`` gave its outputs, unlike an assignment."""
    is_notebook = str(app.env.doc2path(docname)).endswith(".ipynb")
    settings = json.loads(source)["metadata"].get("mystnb", {}) if is_notebook else {}
    return settings.get("execution_mode") == "off"


def code_exercises(notebook: Any, path: Path) -> dict[str, Exercise]:
    """By the id of each one's starter."""
    try:
        coded = [each for each in exercises_of(notebook, path) if isinstance(each.scheme, Code)]
        if {str(each.number) for each in coded} - stored_in(notebook).keys():
            raise BadExercise(f"It lacks its checks. Run: python run.py refresh {path.stem}")
        return {each.starter_id: each for each in coded}
    except BadExercise as error:
        raise SphinxError(f"{path.name}: {error}") from None


def sort_afresh(cells: dict[str, Cell], files: Collection[str]) -> dict[str, str]:
    """A lecturer's cell may both compute and draw. Keep of it what later cells can use.

    Returns the kind that the page shows for each cell that it cannot run whole.
    """
    modules = [name.split("/")[0].removesuffix(".py") for name in files if name.endswith(".py")]
    sorting = [cell for cell in cells.values() if cell.kind != "exercise"]
    found, kinds = plain.runnable([cell.source for cell in sorting], modules), {}
    for cell, (source, whole) in zip(sorting, found, strict=True):
        cells[cell.id] = Cell(cell.id, source, "computing")
        if not whole:
            kinds[cell.id] = "drawing" if "genlib.notebook" in cell.source else "package"
    return kinds


def take_cells(app: Sphinx, docname: str, source: list[str]) -> None:
    """Write out what ``book/_python/session.py`` reads, and mark each cell with its kind."""
    if not was_run(app, docname, source[0]):
        return
    notebook = json.loads(source[0])
    for number, cell in enumerate(notebook["cells"]):
        cell.setdefault("id", f"unnamed-{number}")  # from before cells had ids
    chapter, files = Path(app.env.doc2path(docname)), files_of(app, docname)
    coded = code_exercises(notebook, chapter)
    cells, stored = {}, stored_in(notebook)
    for found in sorted_cells(notebook):
        shown = coded[found.id].starter if found.id in coded else found.source
        cells[found.id] = dataclasses.replace(found, source=shown.replace("# @title ", "# ", 1))
    kinds = sort_afresh(cells, files) if edition_of(app).is_own(chapter) else {}
    for cell in notebook["cells"]:
        if cell["id"] in cells:
            kind = "slow" if SLOW in tags(cell) else kinds.get(cell["id"], cells[cell["id"]].kind)
            cell["metadata"]["page"] = {"id": cell["id"], "kind": kind}
    page = {
        "cells": [dataclasses.asdict(cell) for cell in cells.values()],
        "checks": {name: stored[str(each.number)] for name, each in coded.items()},
        **({"files": data.packed(files)} if files else {}),
    }
    path = Path(app.outdir, f"{docname}.cells.json")
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(json.dumps(page), "utf-8")
    source[0] = json.dumps(notebook)


def add_bars(app: Sphinx, doctree: nodes.document) -> None:
    for cell in list(doctree.findall(nodes.container)):
        if own := cell.get("cell_metadata", {}).get("page"):
            cell["classes"].append(f"cell-{own['id']}")
            for code in (c for c in cell.findall(nodes.container) if "cell_input" in c["classes"]):
                runs = own["kind"] not in NOTES
                code += html(bar(own["id"], "Run", "Edit")) if runs else note(own["kind"])
    if str(app.env.doc2path(app.env.docname)).endswith(".ipynb"):
        for block in list(doctree.findall(nodes.literal_block)):
            if block.get("language") == "python" and SKLEARN.search(block.astext()):
                block.parent.insert(block.parent.index(block) + 1, note("sklearn"))


def publish(app: Sphinx) -> None:
    files = {"folder": runtime.FOLDER, **found} if (found := runtime.publish(app.outdir)) else None
    first = f"const PYTHON_FILES = {json.dumps(files)};\n"
    write_static(app, "running.js", practice_script("numbers parts boxes python cells", first))


def add_to_page(app: Sphinx, page: str, template: str, context: dict[str, Any], _: Any) -> None:
    if any(f'class="{part}"' in context.get("body", "") for part in ("run-bar", "boxes")):
        later_script(app, context, "_static/running.js")


def connect(app: Sphinx) -> None:
    app.connect("builder-inited", publish)
    app.connect("source-read", take_cells, priority=150)  # once it has its outputs
    app.connect("doctree-read", add_bars)
    app.connect("html-page-context", add_to_page, priority=860)
