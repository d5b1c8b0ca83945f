"""The front page of an edition: its name, its count of chapters, its doors and its contents."""

import itertools
import posixpath
import re
from typing import Any
from urllib.parse import quote

from book._edition.chapters import Chapter
from book._edition.trimming import TABLE, Trimmer
from book._edition.wording import LINK, place
from book._tools.contents import as_text

FRONT = "book/index"
COUNT = re.compile(r"^[\w-]+ short chapters answer", re.M)
UNITS = "Two Three Four Five Six Seven Eight Nine Ten Eleven Twelve".split()  # noqa: SIM905


def address(chapter: Chapter, trimmer: Trimmer) -> str:
    path = chapter.path.relative_to(trimmer.wording.edition.root).as_posix()
    return quote(posixpath.relpath(path, posixpath.dirname(FRONT)))


def count(chapters: int) -> str:
    if chapters == 1:
        return "One short chapter takes up"
    words = UNITS[chapters - 2] if chapters - 2 < len(UNITS) else f"Its {chapters}"
    return f"{words} short chapters take up"


def contents(trimmer: Trimmer) -> str:
    rows = ["| Part | Chapters |", "| --- | --- |"]
    for part, chapters in itertools.groupby(trimmer.wording.edition.chapters, lambda c: c.part):
        links = (f"[{c.number}\\. {as_text(c.title)}]({address(c, trimmer)})" for c in chapters)
        rows.append(f"| {as_text(part)} | {'<br>'.join(links)} |")
    return "\n".join(rows) + "\n"


def door(text: str, trimmer: Trimmer) -> str:
    """The door to the book's first chapter leads to the edition's. Others go with their chapter."""
    edition, link = trimmer.wording.edition, LINK.search(text)
    if link and place(link["target"], FRONT)[0] == edition.page(edition.full[0].path):
        if edition.chapters[0].path != edition.full[0].path:
            text = re.sub(r" Begin with [^.]*\.", "", text)
        return text.replace(link["target"], address(edition.chapters[0], trimmer))
    return "" if trimmer.is_orphan(text, FRONT) else text


def front_cell(cell: Any, text: str, trimmer: Trimmer) -> str:
    edition = trimmer.wording.edition
    if "door" in cell["metadata"].get("tags", []):
        text = door(text, trimmer)
    if text.startswith(f"# {edition.full_title}\n"):
        text = text.replace(edition.full_title, as_text(edition.title), 1)
    if edition.chapters != edition.full:
        text = COUNT.sub(count(len(edition.chapters)), text)
        text = TABLE.sub(lambda table: table["code"] or contents(trimmer), text)
    return trimmer.sentences(text, FRONT)
