"""Fit a released notebook for where it is going: out to students, or into the book."""

import dataclasses
import importlib.metadata
import re
from typing import Any

from genlib._delivery import install, links
from genlib.coursework.notebooks import Cell

# A master links to the book as the book's own assignments do. Other links are its author's.
_FOLDER = "book/coursework"
_INTO_THE_BOOK = re.compile(r"\.\./(chapters/|coursework/|guide/|reference/|index\.)|index\.md")


def for_students(cells: list[Cell], site: str | None) -> list[Cell]:
    """With the step that gets genlib, and with links to the site or, lacking one, plain words."""

    def retarget(target: str) -> str | None:
        page = links.page_named(target, _FOLDER)
        if page and _INTO_THE_BOOK.match(target):
            return site and links.page_address(site, *page)
        return target

    version = install.site_version(importlib.metadata.version(install.DISTRIBUTION))
    return [*map(_cell, install.first_cells(site, version))] + [
        dataclasses.replace(cell, source=links.relink(cell.source, retarget))
        if cell.kind == "markdown"
        else cell
        for cell in cells
    ]


def for_the_book(cells: list[Cell]) -> list[Cell]:
    """As a chapter is stored. The site's build makes the copy that students download."""
    return [_cell(install.committed_note("../contents.md")), *cells]


def notes() -> list[Cell]:
    """Each note that a notebook may have been given, apart from where its links lead."""
    given = [install.first_cells(site, "")[0] for site in (None, "https://example.edu/")]
    return for_the_book([*map(_cell, given)])


def _cell(raw: dict[str, Any]) -> Cell:
    return Cell(raw["cell_type"], raw["source"], raw)
