"""An item's words as HTML that needs no stylesheet, with its maths between ``\\(`` and ``\\)``."""

import math
import re
from collections.abc import Iterator, Mapping
from string import ascii_lowercase

from book._practice import rendering
from book._practice.parts import Explain, Number, Part, Pick
from book._practice.problems import Variant
from book._practice.rendering import line, marks
from genlib.notebook.markup import to_page_html
from genlib.notebook.questions import Question

CELL = "border: 1px solid #999; padding: 4px 10px"


def block(text: str) -> str:
    html = rendering.block(text)
    # Canvas does not look for \[, so a page that had no other maths would not be typeset.
    shown = r'<p style="text-align: center">\\(\\displaystyle \1\\)</p>'
    html = re.sub(r'(?s)<div class="math">\\\[(.*?)\\\]</div>', shown, html)
    html = html.replace('class="table-box" tabindex="0"', 'style="overflow-x: auto"')
    html = html.replace("<table>", '<table style="border-collapse: collapse; margin: 1em 0">')
    return re.sub(r'<(t[hd])(?: style="([^"]*)")?>', rf'<\1 style="{CELL}; \2">', html)


def question_html(question: Question) -> str:
    texts = filter(None, (question.setting, question.prompt))
    return "".join(f"<p>{to_page_html(text)}</p>" for text in texts)


def question_solution(question: Question) -> str:
    [right] = (option for option in question.options if option.correct)
    answer, reason = to_page_html(right.text), to_page_html(right.reason)
    return f"<p><strong>Answer:</strong> {answer}</p><p>{reason}</p>"


def decimal(value: float, places: int = 10) -> str:
    """With no exponent, and no zero that says nothing."""
    return f"{round(value, places) + 0.0:.{places}f}".rstrip("0").rstrip(".")


def rounded(value: float, number: Number) -> str:
    """With one more place than the number's tolerance calls for."""
    places = max(1, 1 - math.floor(math.log10(number.within))) if number.within else 4
    return decimal(value, places).replace("-", "−")


def what_to_type(number: Number) -> str:
    close = f"to within {decimal(number.within)}" if number.within else "exactly"
    if number.share:
        return f"Type a decimal, {close}, and not a percentage or a fraction."
    return f"Type the number, {close}, with no units, commas or fractions."


def _head(at: int, part: Part, note: str = "") -> str:
    return f"<p><strong>({ascii_lowercase[at]})</strong> {line(part.prompt)}{note}</p>"


def _listed(items: Iterator[str]) -> str:
    rows = "".join(f"<li>{item}</li>" for item in items)
    return rows and f"<ul>{rows}</ul>"


def parts_html(variant: Variant, boxes: Mapping[int, str]) -> str:
    """The parts as far as the last that has a box. Those without are there for their words."""
    html = []
    for at, part in enumerate(variant.parts[: max(boxes) + 1]):
        if at in boxes:
            html.append(_head(at, part, f" <em>[{marks(part.marks)}]</em>"))
            if isinstance(part, Number):
                html.append(f"<p><em>{what_to_type(part)}</em></p>")
            html.append(boxes[at])
        else:
            html.append(_head(at, part, " <em>[not marked]</em>"))
            if isinstance(part, Pick):
                html.append(_listed(line(option.text) for option in part.options))
    return "".join(html)


def mistakes_html(number: Number) -> str:
    known = (f"If you got {rounded(v, number)}: {line(reason)}" for v, reason in number.mistakes)
    return _listed(known)


def _answer_html(part: Part) -> str:
    if isinstance(part, Explain):
        return f"<p>A full answer makes these points.</p>{_listed(map(line, part.points))}"
    if isinstance(part, Pick):
        [right] = (option for option in part.options if option.correct)
        return f"<p><strong>Answer:</strong> {line(right.text)}</p><p>{line(right.reason)}</p>"
    return f"<p><strong>Answer:</strong> {rounded(part.answer, part)}</p>{block(part.working)}"


def solution_html(variant: Variant) -> str:
    """Every part with its answer, whether it was marked or not."""
    worked = (_head(at, part) + _answer_html(part) for at, part in enumerate(variant.parts))
    return "<p><strong>The whole problem, worked</strong></p>" + "".join(worked)
