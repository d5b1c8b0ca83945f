"""Problems and answer boxes as HTML, which ``practice/parts.js`` marks."""

from html import escape
from string import ascii_lowercase
from typing import Any

from markdown_it import MarkdownIt
from mdit_py_plugins.dollarmath import dollarmath_plugin

from book._practice.parts import Explain, Number, Part, Pick
from book._practice.problems import Picture, Variant
from book._tools.phrases import counted
from genlib.notebook.panels import Panel, panels_html


def _maths(tag: str, start: str, end: str) -> Any:
    def rule(renderer: Any, tokens: Any, at: int, *_: Any) -> str:
        return f'<{tag} class="math">{start}{escape(tokens[at].content)}{end}</{tag}>'

    return rule


def markdown(**options: bool) -> MarkdownIt:
    """A parser with tables and maths. Unless the options allow HTML, that stays text."""
    parser = MarkdownIt("commonmark", {"html": False} | options).enable("table")
    parser.use(dollarmath_plugin, allow_space=False, allow_labels=False)
    parser.add_render_rule("math_inline", _maths("span", r"\(", r"\)"))
    parser.add_render_rule("math_block", _maths("div", r"\[", r"\]"))
    return parser


MARKDOWN = markdown()
MARKDOWN.add_render_rule("table_open", lambda *_: '<div class="table-box" tabindex="0"><table>')
MARKDOWN.add_render_rule("table_close", lambda *_: "</table></div>")


def block(text: str) -> str:
    return str(MARKDOWN.render(text)).strip().replace("<th></th>", "<td></td>")


def line(text: str) -> str:
    return str(MARKDOWN.renderInline(text))


def marks(count: int) -> str:
    return counted(count, "mark")


def precision(number: Number, share: str = "A decimal, fraction or percentage") -> str:
    form = share if number.share else ""
    if not number.within:
        return form and f"{form}."
    within = f"{number.within:,.10f}".rstrip("0").rstrip(".")
    return f"{form}, to within {within}." if form else f"To within {within}."


def number_html(number: Number, name: str, head: str) -> str:
    answer, *wrong = number.values
    reasons = "".join(
        f'<p data-mistake="{value:.12g}" hidden>{line(reason)}</p>'
        for value, (_, reason) in zip(wrong, number.mistakes, strict=True)
    )
    working = number.working and f'<div class="working" hidden>{block(number.working)}</div>'
    return (
        f'<div class="asked" data-answer="{answer:.12g}" data-within="{number.reach:.12g}" '
        f'data-marks="{number.marks}"{" data-share" * number.share}>'
        f'<label for="{name}">{head}</label><div class="entry">'
        f'<input id="{name}" type="text" maxlength="40" autocomplete="off" autocapitalize="off" '
        f'spellcheck="false" aria-describedby="{name}-form">'
        f'<small id="{name}-form">{precision(number)}</small></div>'
        f'<div class="reply" aria-live="polite"><p class="verdict"></p>{reasons}</div>'
        f"{working}</div>"
    )


def choice_html(options: list[tuple[str, str, bool]], name: str, head: str, worth: int) -> str:
    """Each option is its text and its reason, both as HTML, and whether it is right."""
    rows = "".join(
        f'<div class="option"{" data-right" * correct}><label><input type="radio" name="{name}">'
        f'<span>{text}</span></label><p class="reason" hidden>{reason}</p></div>'
        for text, reason, correct in options
    )
    return (
        f'<fieldset class="asked" data-marks="{worth}"><legend>{head}</legend>{rows}'
        '<div class="reply" aria-live="polite"><p class="verdict"></p></div></fieldset>'
    )


def explain_html(part: Explain, name: str, head: str) -> str:
    points = "".join(f"<li>{line(point)}</li>" for point in part.points)
    return (
        f'<div class="asked written"><label for="{name}">{head}</label>'
        f'<textarea id="{name}" rows="3" maxlength="2000"></textarea><div class="working" hidden>'
        f"<p>Mark this part yourself. Each of these points earns a mark.</p><ul>{points}</ul></div>"
        "</div>"
    )


def part_html(part: Part, letter: str) -> str:
    name = f"part-{letter}"
    head = f'<b>({letter})</b> {line(part.prompt)} <span class="marks">[{marks(part.marks)}]</span>'
    if isinstance(part, Pick):
        options = [(line(o.text), line(o.reason), o.correct) for o in part.options]
        return choice_html(options, name, head, part.marks)
    if isinstance(part, Number):
        return number_html(part, name, head)
    return explain_html(part, name, head)


def drawn(picture: Picture) -> Panel:
    panel = Panel(picture.alt, picture.size)
    picture.draw(panel.ax)
    return panel


def picture_html(picture: Picture) -> str:
    panel = drawn(picture)
    return f'<div class="gl-figure">{panels_html([panel], [panel.draw_whole()], None)}</div>'


def variant_html(variant: Variant) -> str:
    picture = picture_html(variant.picture) if variant.picture else ""
    return (
        block(variant.setting) + picture + "".join(map(part_html, variant.parts, ascii_lowercase))
    )
