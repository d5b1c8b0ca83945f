"""A written answer as HTML."""

from collections.abc import Callable

from markupsafe import Markup

from genlib.coursework.pages import safe
from genlib.coursework.pages.prose import prose
from genlib.coursework.results import Answer, Part


def answer_html(answer: Answer, place: Callable[[str], str] = str) -> Markup:
    """The answer's parts, made safe. ``place`` gives the address for a picture's data address."""
    parts = Markup("\n").join(_part(part, place) for part in answer.parts)
    return Markup('<div class="prose">{}</div>').format(parts)


def _part(part: Part, place: safe.Place) -> Markup:
    match part.kind:
        case "markdown":
            return prose(part.content, place)
        case "code":
            return Markup("<pre><code>{}</code></pre>").format(part.content)
        case "output":
            return Markup('<pre class="output"><samp>{}</samp></pre>').format(part.content)
        case "html":
            html = safe.render(part.content, safe.clean, place)
            return Markup('<div class="output">{}</div>').format(html)
        case "picture":
            return safe.picture(part.content, place)
