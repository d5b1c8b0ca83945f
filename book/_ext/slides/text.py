"""The words on a slide, and in its notes, as HTML."""

import re
from html import unescape

from mdit_py_plugins.attrs import attrs_plugin

from book._practice.rendering import markdown
from genlib.notebook.colours import ROLES
from genlib.notebook.mathml import mathml

ROLE = "|".join(ROLES)
DECK = markdown(typographer=True).enable("smartquotes")
DECK.use(attrs_plugin, after=(), spans=True, allowed=["class"])
# A chapter's Markdown may hold HTML, as on its own page. Its links lead nowhere from a slide.
CHAPTER = markdown(typographer=True, html=True).enable("smartquotes")
CHAPTER.add_render_rule("link_open", lambda *_: "<em>")
CHAPTER.add_render_rule("link_close", lambda *_: "</em>")
CHAPTER.add_render_rule("image", lambda *_: "")
MATHS = re.compile(r'<(span|div) class="math">\\[(\[](.*?)\\[)\]]</\1>', re.DOTALL)


def coloured(text: str) -> str:
    r"""Spell out ``[words]{bias}``, and ``\color{bias}`` in maths."""
    text = re.sub(rf"\\color\{{({ROLE})\}}", lambda m: rf"\color{{{ROLES[m[1]][0]}}}", text)
    return re.sub(rf"\]\{{({ROLE})\}}", r"]{.c-\1}", text)


def block(text: str) -> str:
    return str(DECK.render(coloured(text))).replace("<th></th>", "<td></td>")


def line(text: str) -> str:
    return str(DECK.renderInline(coloured(text)))


def words(html: str) -> str:
    return unescape(re.sub(r"<[^>]*>|\\[()]", "", html))


def for_notes(html: str) -> str:
    """The speaker's window has none of the page's styles, so it gets MathML."""

    def convert(found: re.Match[str]) -> str:
        try:
            return mathml(unescape(found[2]))
        except Exception:  # latex2mathml reads only part of TeX, and its errors share no base
            return f"<code>{found[2]}</code>"

    return MATHS.sub(convert, html)
