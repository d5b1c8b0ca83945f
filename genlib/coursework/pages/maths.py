"""Find the maths in Markdown as Jupyter would, and show it as MathML."""

import re
from functools import lru_cache
from html import escape
from xml.etree.ElementTree import fromstring

_MAX_TEX = 2_000
_BODY = rf"{{1,{_MAX_TEX}}}"
# As in Pandoc, maths hugs its dollar signs and has no digit beside them, so "$10 or $40" is money.
# One with a command in it, or a plain formula with a space at each end, is maths all the same.
_MATHS = re.compile(
    rf"""
      ^[ \t]*(?P<fence>```|~~~)(?s:.*?)(?:^[ \t]*(?P=fence)|\Z) | `[^`\n]*` | \\\$
    | \$\$ (?P<display> (?:[^$]|(?<=\\)\$){_BODY}? ) \$\$
    | \\?\\\[ (?![\d, ]+\\) (?P<square> (?:(?!\\\[).|\n){_BODY}? ) \\?\\\]
    | \\?\\\( (?P<round> (?:(?!\\\().){_BODY}? ) \\?\\\)
    | (?P<whole> \\begin\{{(?P<name>[a-zA-Z]+\*?)\}}
        (?:(?!\\begin\{{(?P=name)\}})[^$]){_BODY}? \\end\{{(?P=name)\}} )
    | (?<!\d)\$ (?!\s) (?P<hugging> (?:[^$\n]|(?<=\\)\$){_BODY}? ) (?<![\s\\])\$(?!\d)
    | \$ (?!\d) (?=[^$\n]*\\[a-zA-Z]) (?P<command> [^$\n]{_BODY} ) (?<!\\)\$
    | (?<!\d)(?<!\d[ ])\$[ ] (?=[a-zA-Z][ ]?\$|[^$\n]*[=^_]) (?P<spaced> [^$\n]{_BODY} ) \$(?!\d)
    """,
    re.M | re.X,
)
_JOINER = "\N{WORD JOINER}"
_MACRO = re.compile(r"\\(?:[a-z]*def|let|(?:re)?new[a-z]+|providecommand|Declare[A-Za-z]+)\b")
_WRAPPER = re.compile(r"\\(?:begin|end)\{(?:equation|displaymath)\*?\}|\\no(?:number|tag)\b")
_ALIGNED = re.compile(r"(\\(?:begin|end))\{(?:aligned|align|eqnarray|gather(?:ed)?|multline)\*?\}")


def in_dollars(markdown: str) -> str:
    """Each formula between dollar signs, with nothing in it that begins a list or a table cell."""
    return _MATHS.sub(_in_dollars, markdown)


def _in_dollars(found: re.Match[str]) -> str:
    if found.lastgroup in (None, "fence") or re.search(r"\n\s*\n", found[0]):
        return found[0]
    tex = " ".join(found[found.lastgroup or 0].split())
    line = found.string.rfind("\n", 0, found.start()) + 1
    if "|" in found.string[line : found.start()] + found.string[found.end() :].partition("\n")[0]:
        tex = tex.replace(r"\|", r"\Vert{}").replace("|", r"\vert{}")
    fence = "$$" if found.lastgroup in ("display", "square", "whole") else "$"
    before = _JOINER * found.string[: found.start()][-1:].isdigit()
    after = _JOINER * found.string[found.end() :][:1].isdigit()
    return f"{before}{fence}{tex}{fence}{after}"


@lru_cache(maxsize=8192)
def maths_html(tex: str, display: bool) -> str:
    """MathML, or the TeX as it was typed if that is too long, defines macros or cannot be read."""
    # Importing this loads matplotlib, which a run with no maths to show can do without.
    from genlib.notebook.mathml import mathml

    typed = f"<code>{escape('{0}{1}{0}'.format('$$' if display else '$', tex))}</code>"
    if len(tex) > _MAX_TEX or _MACRO.search(tex):  # a macro can grow without end
        return typed
    known = _ALIGNED.sub(r"\1{align*}", _WRAPPER.sub("", tex))
    try:
        html = mathml(re.sub(r"(?<!\\)%", r"\\%", known))
        if any(len(fraction) != 2 for fraction in fromstring(html).findall(".//{*}mfrac")):
            return typed
    except Exception:  # latex2mathml reads only part of TeX, and its errors share no base
        return typed
    if display:
        html = html.replace('display="inline"', 'display="block"', 1)
    return f'<span class="{"equation" if display else "maths"}">{html}</span>'
