"""Putting the typeset maths and the fonts inside a page, so that it is one file."""

from pathlib import Path

from book._ext import formulas
from book._ext.fonts import with_fonts
from book._ext.mathjax import FONTS, MathJax
from book._tools.inputs import ROOT
from genlib.notebook.colours import ROLES

STATIC, STYLES = ROOT / "book/_static", Path(__file__).parent / "templates/paper.css"
# Figures are printed in black and white, and their grids must survive a photocopier.
GREYS = dict.fromkeys(ROLES, "#000") | {"muted": "#333", "faint": "#b4b4b4", "paper": "#fff"}


def require_sound(mathjax: MathJax, html: str) -> None:
    if texts := formulas.find(html):
        for text, formula in zip(texts, mathjax.typeset("question", texts)[0], strict=True):
            if formula.error:
                raise ValueError(f"{formula.error} in the formula {text[2:-2].strip()}")


def typeset(mathjax: MathJax, html: str) -> tuple[str, str]:
    """The page with its formulas set, and all the CSS that it needs."""
    css = with_fonts((STATIC / "fonts.css").read_text("utf-8"), STATIC / "fonts")
    if texts := formulas.find(html):
        results, rules = mathjax.typeset("paper", texts)
        in_order = iter(results)
        html, css = (
            formulas.replace(html, lambda _: next(in_order)),
            css + with_fonts(rules, FONTS),
        )
    greys = "".join(f"--gl-{role}: {grey};" for role, grey in GREYS.items())
    return html, f"{css}\n:root {{{greys}}}\n{STYLES.read_text('utf-8')}"
