"""Carrying out the commands of a slide that someone has written."""

import re
from collections.abc import Callable
from string import ascii_uppercase

from book._ext.asked import Question

from . import text
from .pictures import Showing
from .slide import Slide
from .source import Entry, Step
from .stock import Stock

Finder = Callable[[str], tuple[str, Stock]]  # from a chapter as it was typed, or "" for this one
OF_A_CHAPTER = re.compile(r"(?:([\w-]+)/)?(.*)")
TIME = re.compile(r"(?:(\d+(?:[.,]\d+)?) *(?:min(?:ute)?s?\.?)?)?", re.IGNORECASE)
OPTION = re.compile(r"\s*(?:[-*]|[A-Za-z][.)]) +(.+?)\s*")


def leading(step: Step) -> list[str]:
    """Take from a step the lines that run from its command to the first blank line."""
    lines, _, rest = re.sub(r"(?m)^\s+$", "", step.text).partition("\n\n")
    step.lines = [rest]
    return lines.splitlines()


def vote(step: Step, answer: str) -> Question:
    """Its options are a list. The text after them, if it has an answer, is the reason."""
    listed = [OPTION.fullmatch(line) for line in leading(step)]
    options = [text.line(option[1]) for option in listed if option]
    letters = list(ascii_uppercase[: len(options)])
    if not all(listed) or not 2 <= len(options) <= 8:
        raise ValueError("@vote needs two to eight options under it, each on a line as '- Words'.")
    if not answer:
        return Question("", "", "", "", options, [], None)
    if answer.upper() not in letters:
        raise ValueError(f"the answer is {answer!r}. Give one of {', '.join(letters)}.")
    right, reason = letters.index(answer.upper()), text.line(" ".join(leading(step)))
    reasons = [reason * (i == right) for i in range(len(options))]
    return Question("", "", "", "", options, reasons, right)


def carry_out(step: Step, slide: Slide, find: Finder) -> None:
    chapter, wanted = OF_A_CHAPTER.findall(step.argument)[0]
    match step.command, slide.showing:
        case "figure", None:
            chapter, stock = find(chapter)
            name, _, settings = wanted.partition(":")
            slide.showing = Showing(chapter, stock.figure(name), settings)
        case "figure", _:
            raise ValueError("a slide holds one figure. Start another with '## Title'.")
        case "next", _ if not step.argument:
            slide.click()
        case "next" | "through" | "beside" | "print", None:
            raise ValueError(f"this @{step.command} needs a @figure above it, on its slide.")
        case "next", Showing() as showing:
            slide.click(showing.set(step.argument))
        case "through", Showing() as showing:
            for move in showing.through(step.argument):
                slide.click(move)
        case "print", Showing() as showing:
            showing.printed = dict(showing.state)
        case "beside", _:
            slide.beside = True
        case "derive", _:
            slide.derive(leading(step))
        case "question" | "predict" | "answer", _:
            slide.ask(find(chapter)[1].question(wanted), step.command)
        case "vote", _:
            answer, later = re.subn(r"(?i),? +later$", "", step.argument)
            slide.ask(vote(step, answer), "predict" if later else "question")
        case "notes", _:
            if not (time := TIME.fullmatch(step.argument)):
                raise ValueError("write '@notes 3 min', with the notes on the lines below.")
            slide.minutes = float((time[1] or "0").replace(",", "."))
            slide.notes = text.block(step.text) + slide.notes
            return
    if step.argument and step.command in ("beside", "print", "derive"):
        raise ValueError(f"@{step.command} stands alone on its line.")
    slide.add(text.block(step.text))


def written(entry: Entry, find: Finder) -> Slide:
    slide = Slide(text.line(entry.heading))
    for step in entry.steps:
        try:
            carry_out(step, slide, find)
        except ValueError as error:
            raise step.refuse(error) from None
    return slide
