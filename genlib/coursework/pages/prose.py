"""Markdown as HTML that is safe on a page. Whatever cannot be shown as meant is shown as typed."""

import re
from functools import lru_cache
from html import escape
from typing import Any

from markdown_it import MarkdownIt
from markdown_it.rules_inline import StateInline
from markupsafe import Markup
from mdit_py_plugins.dollarmath import dollarmath_plugin

from genlib.coursework.pages import safe
from genlib.coursework.pages.maths import in_dollars, maths_html

_MAX_CHARACTERS = 30_000
_MAX_CELLS = 50_000
_MAX_DEPTH = 40

# An attribute needs a value, or "a<b and c>d" would be a tag.
_ATTRIBUTE = r"""\s+(?:[\w-]+\s*=\s*(?:"[^"<>]*"|'[^'<>]*'|[^\s"'<>]+)|open|border)"""
_TAG = re.compile(rf"<(/?)([a-zA-Z][a-zA-Z1-6]*)(?:{_ATTRIBUTE}){{0,20}}\s*/?>")
_EMPTY = {"br", "hr", "img"}
_CLOSED_BY = {"table": {"tr", "td", "th"}, "ul": {"li"}, "ol": {"li"}}


def prose(text: str, place: safe.Place = str) -> Markup:
    """Paragraphs, lists, tables and the like. ``place`` gives the address for each picture."""
    return safe.render(text, _blocks, place)


def inline(text: str) -> Markup:
    """One line, with no paragraph round it."""
    return safe.render(text, _line, str)


@lru_cache(maxsize=16_384)
def _blocks(text: str) -> str:
    if len(text) <= _MAX_CHARACTERS and _cells(text) <= _MAX_CELLS:
        env = {"tags": _meant_as_tags(text)}
        tokens = _markdown.parse(in_dollars(text), env)
        if all(token.level < _MAX_DEPTH - 1 for token in tokens):  # deeper text would be dropped
            return safe.clean(_markdown.renderer.render(tokens, _markdown.options, env))
    return f'<pre class="typed">{escape(text)}</pre>'


@lru_cache(maxsize=4096)
def _line(text: str) -> str:
    if len(text) > _MAX_CHARACTERS:
        return escape(text)
    env = {"tags": _meant_as_tags(text) & safe.INLINE_TAGS}
    return safe.clean(_markdown.renderInline(in_dollars(text), env))


def _cells(text: str) -> int:
    """The most cells that its tables could have, since a short row is padded to the longest."""
    lines = text.split("\n")
    return len(lines) * max(line.count("|") for line in lines)


def _meant_as_tags(text: str) -> set[str]:
    """The harmless tags that the text both opens and closes, or that need no closing."""
    found = {(slash, name.lower()) for slash, name in _TAG.findall(text)}
    paired = {name for slash, name in found if slash and ("", name) in found}
    implied = {tag for name in paired for tag in _CLOSED_BY.get(name, ())}
    return (paired | implied | _EMPTY) & (safe.INLINE_TAGS | safe.BLOCK_TAGS)


def _tag(state: StateInline, silent: bool) -> bool:
    found = _TAG.match(state.src, state.pos, state.posMax)
    if not found or found[2].lower() not in state.env["tags"]:
        return False
    if not silent:
        state.push("html_inline", "", 0).content = found[0]
    state.pos = found.end()
    return True


def _maths(renderer: Any, tokens: Any, index: int, options: Any, env: Any) -> str:
    return maths_html(tokens[index].content.strip(), tokens[index].type != "math_inline")


def _parser() -> MarkdownIt:
    parser = MarkdownIt("js-default", {"maxNesting": _MAX_DEPTH})
    parser.validateLink = lambda url: True  # type: ignore[method-assign]  # none stays a link
    parser.inline.ruler.at("html_inline", _tag)
    dollarmath_plugin(parser, allow_space=False, allow_digits=False, double_inline=True)
    parser.disable("math_block")  # in_dollars leaves each formula on one line
    for kind in "math_inline", "math_inline_double":
        parser.add_render_rule(kind, _maths)
    return parser


_markdown = _parser()
