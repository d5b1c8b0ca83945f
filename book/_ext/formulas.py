"""Finding the formulas in a page's finished HTML, and putting their typeset forms in place."""

import json
import re
from collections.abc import Callable
from html import escape, unescape

from genlib.notebook.colours import ROLES

from .mathjax import Formula

WIDE = 10  # ems. Anything longer might not fit a line on a phone.

COLOUR = re.compile(r"(\\(?:text)?color\s*\{)(#[0-9a-fA-F]{6})\}")
# The first two branches step over whatever only looks like markup.
ELEMENT = re.compile(
    r"<!--.*?-->"
    r"|(?P<opening><(?P<raw>script|style|textarea)\b[^>]*>)(?P<data>.*?)(?=</(?P=raw)>)"
    r"""|(?P<start><(?P<tag>span|div)\s(?:[^<>]*\s)?class=["'](?:[^"'<>]*\s)?math)"""
    r"""(?P<rest>["'\s][^<>]*>(?:\s*<span class="eqno">.*?</span>)?)(?P<tex>.*?)(?=</(?P=tag)>)""",
    re.DOTALL,
)
JSON_STRING = re.compile(r'"(?:[^"\\]+|\\.)*+"')
LABEL = re.compile(r"(<label\b[^>]*>\s*<input\b)([^>]*>)(.*?</label>)", re.DOTALL)
TAG_OR_DELIMITER = re.compile(r"<[^>]*>|\\[()]")


def follow_theme(tex: str) -> str:
    r"""Turn each ``\color{#hex}`` that is a role's light colour into that role's variable."""
    variables = {light.lower(): f"var(--gl-{role})" for role, (light, _) in ROLES.items()}
    return COLOUR.sub(lambda found: found[1] + variables.get(found[2].lower(), found[2]) + "}", tex)


def replace(html: str, typeset: Callable[[str], Formula]) -> str:
    """Fill each element of class ``math``, even in JSON, where an explorable keeps its captions."""

    def in_string(found: re.Match[str]) -> str:
        before = json.loads(found[0])
        after = replace(before, typeset)
        if after == before:
            return found[0]
        return json.dumps(after, ensure_ascii=False).replace("</", "<\\/").replace("<!", "\\u003c!")

    def in_element(found: re.Match[str]) -> str:
        if found["tag"]:
            formula = typeset(follow_theme(unescape(found["tex"])))
            wide = " wide" if found["tag"] == "span" and formula.width > WIDE else ""
            return found["start"] + wide + found["rest"] + formula.html
        if "application/json" in (found["opening"] or "") and "math" in found["data"]:
            return found["opening"] + JSON_STRING.sub(in_string, found["data"])
        return found[0]

    return ELEMENT.sub(in_element, html)


def find(html: str) -> list[str]:
    """The texts that `replace` will ask for, in order."""
    texts = []

    def note(text: str) -> Formula:
        texts.append(text)
        return Formula("", 0, "")

    replace(html, note)
    return texts


def name_options(html: str) -> str:
    """Browsers leave MathML out of a control's name, so name it by its label's words and TeX."""

    def named(found: re.Match[str]) -> str:
        start, attributes, label = found.groups()
        if not find(label) or "aria-label" in attributes:
            return found[0]
        name = unescape(TAG_OR_DELIMITER.sub("", label)).strip()
        return f'{start} aria-label="{escape(name)}"{attributes}{label}'

    return LABEL.sub(named, html)
