"""Maths for notebooks. Colab, VS Code and widgets leave TeX as it is, but all draw MathML."""

import re
from html import escape
from xml.etree.ElementTree import tostring

from latex2mathml.converter import convert_to_element

from genlib.notebook.colours import ROLES
from genlib.notebook.fallbacks import either

_CHARACTER = re.compile(r"&#x([0-9A-Fa-f]{4,5});")
_VARIABLES = {light: f"var(--gl-{role},{light})" for role, (light, _) in ROLES.items()}


def mathml(tex: str) -> str:
    """The formula as MathML, in which text stays text and nothing links or restyles the page."""
    root = convert_to_element(tex)
    for element in root.iter():
        # latex2mathml writes characters as references, and its own writer then escapes nothing.
        element.text = _CHARACTER.sub(lambda found: chr(int(found[1], 16)), element.text or "")
        for name in "href", "style", "class":
            element.attrib.pop(name, None)
        if (colour := element.get("mathcolor")) in _VARIABLES:
            element.set("style", f"color:{_VARIABLES[colour]}")
        if element.get("mathvariant") == "bold":  # Chromium ignores the attribute
            element.set("style", "font-weight:bold;text-transform:none")
    root.set("style", "font-size:1.1em")  # a maths font looks small beside the text
    return tostring(root, encoding="unicode", short_empty_elements=False)


def formula(tex: str) -> str:
    """MathML, or TeX for Jupyter to typeset where it strips MathML or none can be made."""
    plain = f"${escape(tex, quote=False)}$"
    try:
        return either(mathml(tex), plain, "span")
    except Exception:  # latex2mathml reads only part of TeX, and its errors share no base
        return plain
