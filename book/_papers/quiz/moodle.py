"""Moodle XML. A variant is one cloze question, and a problem's variants share a category."""

import base64
import re
from xml.etree.ElementTree import Element

from book._papers.quiz import wording
from book._papers.quiz.contents import Fixed, Pool, Quiz
from book._papers.quiz.files import digest, document, node
from book._papers.quiz.pictures import Png
from book._practice import rendering
from book._practice.parts import Explain, Number, Pick
from book._practice.problems import Variant
from genlib.notebook.markup import to_page_html

PERCENTAGE = "That is the answer as a percentage, but a decimal was asked for."


def _html(tag: str, html: str, *rest: Element, **attributes: str) -> Element:
    return node(tag, node("text", html), *rest, format="html", **attributes)


def _multichoice(fixed: Fixed) -> Element:
    answers = (
        _html(
            "answer",
            to_page_html(option.text),
            _html("feedback", "" if option.correct else to_page_html(option.reason)),
            fraction="100" if option.correct else "0",
        )
        for option in fixed.question.options
    )
    return node(
        "question",
        node("name", node("text", fixed.title)),
        _html("questiontext", wording.question_html(fixed.question)),
        _html("generalfeedback", wording.question_solution(fixed.question)),
        node("defaultgrade", 1),
        node("single", "true"),
        node("shuffleanswers", "true"),
        node("answernumbering", "none"),
        *answers,
        type="multichoice",
    )


def _in_gap(text: str) -> str:
    """Within a gap Moodle decodes entities once, and acts on ``~``, ``#`` and ``}``."""
    html = rendering.line(text).replace("~", "&#126;").replace("&", "&amp;")
    return re.sub(r"[#}]", r"\\\g<0>", html) + " " * html.endswith("\\")


def _gap(part: Number | Pick) -> str:
    if isinstance(part, Pick):
        options = (
            f"={_in_gap(o.text)}" if o.correct else f"%0%{_in_gap(o.text)}#{_in_gap(o.reason)}"
            for o in part.options
        )
        return f"<div>{{{part.marks}:MCVS:{'~'.join(options)}}}</div>"
    within = wording.decimal(part.reach, 12)
    # The box is as wide as its longest number. Padding the wrong ones hides the right one's length.
    slips = [f"%0%{value:.10f}:{within}#{_in_gap(reason)}" for value, reason in part.mistakes]
    if part.share:  # the first match wins, so this comes last
        wider = wording.decimal(100 * part.reach, 12)
        slips.append(f"%0%{100 * part.answer:.10f}:{wider}#{PERCENTAGE}")
    numbers = "~".join([f"={wording.decimal(part.answer)}:{within}", *slips])
    return f"<p>{{{part.marks}:NM:{numbers}}}</p>"


def _cloze(title: str, variant: Variant, picture: Png | None) -> Element:
    asked = {at: part for at, part in enumerate(variant.parts) if not isinstance(part, Explain)}
    words = wording.block(variant.setting) + (picture.html("@@PLUGINFILE@@") if picture else "")
    words += wording.parts_html(variant, {at: f"<gap {at}>" for at in asked})
    words = words.replace("{", "&#123;").replace("}", "&#125;")  # so that only a gap is a gap
    text = _html("questiontext", re.sub(r"<gap (\d+)>", lambda m: _gap(asked[int(m[1])]), words))
    if picture:
        content = base64.b64encode(picture.content).decode()
        text.append(node("file", content, name=picture.name, path="/", encoding="base64"))
    solution = _html("generalfeedback", wording.solution_html(variant))
    return node("question", node("name", node("text", title)), text, solution, type="cloze")


def _clozes(pool: Pool) -> list[Element]:
    return [_cloze(title, *each) for title, each in zip(pool.titles(), pool.variants, strict=True)]


def _category(*names: str) -> Element:
    # Moodle splits the path at each slash, and strips what looks like a tag.
    path = "/".join(name.translate(str.maketrans("/<>", "∕‹›")) for name in names)
    return node("question", node("category", node("text", f"top/{path}")), type="category")


def category_of(pool: Pool) -> str:
    """It gives the marks, since the lecturer must type them in for a random question."""
    return f"{pool.title} ({rendering.marks(sum(pool.markable.values()))})"


def marks(quiz: Quiz) -> int:
    return len(quiz.questions) + sum(sum(pool.markable.values()) for pool in quiz.pools)


def written(quiz: Quiz) -> tuple[bytes, str]:
    """The file, and the name of the category that it makes.

    An import never replaces a question. So that name ends in a code for the content, or else a
    random question would draw from the corrected variants and the faulty ones alike.
    """
    categories = {"Questions": [_multichoice(fixed) for fixed in quiz.questions]}
    categories |= {category_of(pool): _clozes(pool) for pool in quiz.pools}
    content = document(node("quiz", *(each for held in categories.values() for each in held)))
    top = f"{quiz.title} ({digest(content)[:6]})"
    root = node("quiz")
    for name, questions in categories.items():
        if questions:
            root.extend([_category(top, name), *questions])
    return document(root), top
