"""What a chapter offers a deck: its figures, tables, questions and recap, in reading order."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace
from html import escape
from itertools import takewhile
from typing import Any

from book._ext.asked import START, Question, read_question
from book._ext.drawn import FIGURE, Drawn, plain
from book._python.cells import ANSWERS, CHECKS, STARTER, tags

from .source import slug

UNSEEN = {"remove-cell", "remove-output", "solution", ANSWERS, CHECKS, STARTER}
HEADING = re.compile(r"^#+ +(.+?) *(?:<!--.*-->)?$", re.MULTILINE)
RECAP = re.compile(r"^#+ +(?:recap|summary)\W*$(.*?)(?=^#+ |\Z)", re.M | re.S | re.I)
TITLE = re.compile(r"# (?:@title )?(?:(?:Figure|Table): )?(.+)")
NOT_PROSE = re.compile(r"^(?:#|```|:::|\(.*\)=)|<[a-zA-Z!/]", re.MULTILINE)
IMAGES = "image/png", "image/jpeg"


@dataclass(frozen=True)
class Figure:
    """An explorable, a still or a table. ``picture`` is the HTML of either of the last two.

    ``prose`` is the chapter's Markdown that leads up to it and that follows it.
    """

    name: str
    title: str
    picture: str = ""
    drawn: Drawn | None = None
    prose: tuple[str, ...] = ()


@dataclass(frozen=True)
class Stock:
    things: list[Figure | Question]
    recap: str

    def figure(self, name: str) -> Figure:
        figures = [thing for thing in self.things if isinstance(thing, Figure)]
        for figure in figures:
            if slug(name).removeprefix("explore-") in (figure.name, slug(figure.title)):
                return figure
        names = ", ".join(figure.name for figure in figures)
        raise ValueError(f"there is no figure called {name!r}. Choose from: {names}.")

    def question(self, words: str) -> Question:
        questions = [thing for thing in self.things if isinstance(thing, Question)]
        found = [question for question in questions if plain(words) in plain(question.words)]
        if len(found) != 1:
            listing = "".join(f"\n  {question.words}" for question in found or questions)
            raise ValueError(f"{len(found)} questions say {words!r}. Quote one of these:{listing}")
        return found[0]


def shown_by(cell: Any, section: str) -> Iterator[Figure | Question]:
    """A still is named by its cell's first comment, or else by its section."""
    comment = TITLE.match("".join(cell["source"]))
    title = comment[1][0].upper() + comment[1][1:] if comment else section
    for data in (output.get("data", {}) for output in cell["outputs"]):
        html = "".join(data.get("text/html", ""))
        if found := FIGURE.search(html):
            drawn = Drawn(found)
            yield Figure(drawn.name.removeprefix("explore-"), drawn.title, drawn=drawn)
        elif START in html:
            yield read_question(html)
        elif 'class="gl-figure"' in html or "<table" in html:
            yield Figure(slug(title), title, html)
        elif kind := next((kind for kind in IMAGES if kind in data), None):
            address = escape(f"data:{kind};base64,{''.join(data[kind]).strip()}")
            yield Figure(slug(title), title, f'<img src="{address}" alt="{escape(title)}">')


def prose_round(cells: list[Any], at: int) -> tuple[str, ...]:
    """The last paragraph before a cell, and those that open the text straight after it."""

    def paragraphs(found: list[Any]) -> list[str]:
        texts = ("".join(cell["source"]) for cell in found if cell["cell_type"] == "markdown")
        return [each for text in texts for each in re.split(r"\n\s*\n", text.strip())]

    sides = paragraphs(cells[:at])[-1:], paragraphs(cells[at + 1 : at + 2])
    return tuple(p for side in sides for p in takewhile(lambda p: not NOT_PROSE.search(p), side))


def stock_of(cells: list[Any]) -> Stock:
    """From a notebook's cells, with their outputs. A cell tagged ``recap`` beats a heading."""
    things: list[Figure | Question] = []
    section, tagged, headed = "", "", ""
    cells = [cell for cell in cells if not UNSEEN & tags(cell)]
    for at, cell in enumerate(cells):
        text = "".join(cell["source"])
        if cell["cell_type"] == "code":
            things += (
                replace(thing, prose=prose_round(cells, at)) if isinstance(thing, Figure) else thing
                for thing in shown_by(cell, section)
            )
        elif cell["cell_type"] == "markdown":
            section = [section, *HEADING.findall(re.sub(r"(?s)```.*?```", "", text))][-1]
            headed += "".join(RECAP.findall(text))
            tagged += HEADING.sub("", text) + "\n\n" if "recap" in tags(cell) else ""
    return Stock(things, tagged or headed)
