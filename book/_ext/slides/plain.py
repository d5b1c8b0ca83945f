"""The deck of a chapter that has no written one: its figures, its questions and its recap."""

import re
from collections.abc import Iterator
from html import escape

from book._ext.asked import Question

from . import text
from .pictures import Showing
from .slide import Slide
from .stock import Figure, Stock

CLICKED = "stepper", "sketch", "reveal"


def shown(chapter: str, figure: Figure) -> Slide:
    showing = Showing(chapter, figure, "")
    slide = Slide(escape(figure.title), showing=showing)
    for name, control in figure.drawn.controls.items() if figure.drawn else ():
        for move in showing.through(name) if control["kind"] in CLICKED else ():
            slide.click(move)
    alts = re.findall(r'role="img" aria-label="([^"]*)"', showing.html(False))
    described = "".join(f"<p>{alt}</p>" for alt in alts[:3])
    slide.notes = text.CHAPTER.render("\n\n".join(figure.prose)) + described
    return slide


def asked(question: Question, how: str) -> Slide:
    slide = Slide("The answer" if how == "answer" else escape(question.title))
    slide.ask(question, how)
    return slide


def recapped(recap: str) -> Iterator[Slide]:
    """A slide for each paragraph, whose sentences come one at a time."""
    for paragraph in filter(str.strip, re.split(r"\n\s*\n(?![ \d$*-])", recap)):
        slide = Slide("Recap")
        whole = "\n" in paragraph.strip()  # it has a list, a table or a formula
        sentences = [paragraph] if whole else re.split(r"(?<=[a-z)$][.?]) (?=[A-Z[$])", paragraph)
        for i, sentence in enumerate(sentences):
            if i:
                slide.click()
            slide.add(text.CHAPTER.render(sentence))
        yield slide


def plain(chapter: str, stock: Stock) -> Iterator[Slide]:
    """A prediction is answered after the figure that follows it."""
    waiting = None
    for thing, after in zip(stock.things, [*stock.things[1:], None], strict=False):
        if isinstance(thing, Figure):
            yield shown(chapter, thing)
            yield from [asked(waiting, "answer")] if waiting else []
            waiting = None
        elif thing.title == "Predict first" and isinstance(after, Figure):
            yield asked(waiting := thing, "predict")
        else:
            yield asked(thing, "question")
    yield from recapped(stock.recap)
