"""Make Markdown readable on a page that runs no script. Whatever is not known stays as typed."""

import re

from markupsafe import Markup, escape

_SYMBOLS = {
    "alpha": "α", "beta": "β", "gamma": "γ", "delta": "δ", "epsilon": "ε", "varepsilon": "ε",
    "eta": "η", "theta": "θ", "lambda": "λ", "mu": "μ", "pi": "π", "rho": "ρ", "sigma": "σ",
    "phi": "φ", "Delta": "Δ", "sum": "Σ", "sqrt": "√", "infty": "∞", "to": "→", "rightarrow": "→",
    "approx": "≈", "le": "≤", "leq": "≤", "ge": "≥", "geq": "≥", "ne": "≠", "neq": "≠", "pm": "±",
    "times": "×", "cdot": "·", "top": "T", "lVert": "‖", "rVert": "‖", "|": "‖", ",": " ",
}  # fmt: skip

# As in Pandoc, inline maths hugs its dollar signs, so "$10 or $40" is money.
_SPAN = re.compile(
    r"`(?P<code>[^`\n]+)`|(?P<money>\\\$)|\$\$(?P<display>[^$]{1,500})\$\$"
    r"|\$(?!\s)(?P<inline>[^$\n]{1,500})(?<![\s\\])\$(?!\d)"
)


def prose(text: str) -> Markup:
    """Escaped text, with only `code`, **bold** and simple LaTeX shown as such."""
    html = _SPAN.sub(_span, str(escape(text)))
    return Markup(re.sub(r"\*\*(\w[^*<\n]*)\*\*", r"<strong>\1</strong>", html))


def _span(found: re.Match[str]) -> str:
    if found["code"]:
        return f"<code>{found['code']}</code>"
    if found["money"]:
        return "$"
    tex = found["display"] or found["inline"]
    tex = re.sub(r"(?<=[_^])\\(?:text|mathrm)(?=\{)", "", tex)
    tex = re.sub(r"\\(?:text|mathrm|mathbf)\{([^{}]*)\}", r"\1", tex)
    tex = re.sub(r"\\([A-Za-z]+|.)", lambda name: _SYMBOLS.get(name[1], name[0]), tex)
    for sign, tag in ("^", "sup"), ("_", "sub"):
        script = rf"(?<!\\)\{sign}(?:\{{([^{{}}<]*)\}}|([^\W_]))"
        tex = re.sub(script, rf"<{tag}>\1\2</{tag}>", tex)
    return f"<var>{tex}</var>"


def reflow(markdown: str) -> str:
    """Join the lines of each paragraph, but not those of a list or a table."""
    return re.sub(r"(?<=\S)\n(?![\s*|+-]|\d+\. )", " ", markdown)
