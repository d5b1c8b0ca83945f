"""A written answer as HTML."""

from collections.abc import Callable

from markupsafe import Markup

from genlib.coursework.marks.results import Answer
from genlib.coursework.pages.prose import prose


def answer_html(answer: Answer, place: Callable[[str], str] = str) -> Markup:
    """The answer's parts, made safe. ``place`` gives the address for a picture's data address."""
    return Markup("").join(
        Markup('<img src="{}" alt="">').format(place(part.content))
        if part.kind == "picture"
        else prose(part.content)
        for part in answer.parts
    )
