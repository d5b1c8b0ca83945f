"""The little inline markup that captions and questions may use. All else stays text."""

import re
from collections.abc import Callable
from html import escape, unescape

from genlib.notebook.assets import building_site
from genlib.notebook.colours import ROLES
from genlib.notebook.mathml import formula

_MARKUP = re.compile(
    r"`(?P<code>[^`]+)`"
    r"|(?<!\\)\$(?P<maths>[^\s$](?:[^$]*[^\s$\\])?)\$(?!\d)"
    r"|\*\*(?P<strong>.+?)\*\*"
    r"|(?<![\w*])\*(?P<em>[^\s*](?:[^*]*[^\s*])?)\*"
    rf"|\[(?P<words>[^\[\]]+)\]\{{(?P<role>{'|'.join(ROLES)})\}}"
    r"|(?P<dollar>\\?\$)"
)


def _render(escaped: str, maths: Callable[[str], str]) -> str:
    def element(match: re.Match[str]) -> str:
        if match["code"]:
            return f"<code>{match['code']}</code>"
        if match["maths"]:
            return maths(match["maths"])
        if match["dollar"]:
            return "<span>$</span>"  # or Jupyter would typeset whatever lies between two prices
        inside = _render(match["words"] or match["strong"] or match["em"], maths)
        if match["role"]:
            return f'<span class="c-{match["role"]}">{inside}</span>'
        return f"<{match.lastgroup}>{inside}</{match.lastgroup}>"

    return _MARKUP.sub(element, escaped)


def to_html(text: str) -> str:
    """Render code in backticks, ``$maths$``, ``**bold**``, ``*italic*`` and ``[words]{role}``."""
    return to_page_html(text) if building_site() else to_notebook_html(text)


def to_page_html(text: str) -> str:
    """The same for a page that typesets its own maths."""
    return _render(escape(text, quote=False), r'<span class="math">\({}\)</span>'.format)


def to_notebook_html(text: str) -> str:
    """The same for a notebook, whose viewer may not typeset maths."""
    return _render(escape(text, quote=False), lambda tex: formula(unescape(tex)))


def to_text(text: str) -> str:
    """The same text without its colours and emphasis."""
    return _MARKUP.sub(lambda m: m["words"] or m["strong"] or m["em"] or m[0], text)
