"""A built chapter's main route: what a reader meets before the recap, with every fold shut."""

from collections.abc import Iterator
from pathlib import Path

from bs4 import BeautifulSoup, Tag

PICTURE = "figure.explorable, .gl-figure, .beat-still"
NOT_PROSE = (
    ".deeper, details, .held-notice, .headerlink, table, pre, .question, .run-bar, .in-jupyter"
)


def _passages(part: Tag) -> Iterator[str | None]:
    """The pieces of text in order, with None for each picture."""
    for child in part.children:
        if not isinstance(child, Tag):
            yield child.get_text()
        elif child.css.match(PICTURE):
            yield None
        elif child.name == "mjx-container":
            yield "formula"
        elif not child.css.match(NOT_PROSE):
            yield from _passages(child)


def stretches(page: Path) -> list[int]:
    """The words of prose between one picture and the next.

    A formula is one word. Code, tables, captions and questions are neither prose nor pictures.
    """
    chapter = BeautifulSoup(page.read_text("utf-8"), "html.parser").select("main > section")[0]
    for later in chapter.select("#recap, #recap ~ *"):
        later.decompose()
    text = "".join("\0" if piece is None else piece for piece in _passages(chapter))
    return [len(stretch.split()) for stretch in text.split("\0")]
