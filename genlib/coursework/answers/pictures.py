"""Pictures as data addresses."""

import base64
import re

ADDRESS = re.compile(r"(data:image/[\w.+-]{1,20};base64,[A-Za-z0-9+/]+=*)")
SVG = "data:image/svg+xml;base64,"

_SIGNATURES = {
    "png": rb"\x89PNG",
    "jpeg": rb"\xff\xd8\xff",
    "gif": rb"GIF8",
    "webp": rb"RIFF....WEBP",
    "svg+xml": rb".{0,2000}?<svg\b",
}
_COLOUR = re.compile(r"(--gl-[a-z-]{1,20}):(?:light-dark\()?(#[0-9a-f]{6})")
_PANEL = re.compile(r'<svg viewBox="0 0 (\d{1,5}) (\d{1,5})" style="--w:[^>]*>')
_PANEL_STYLE = (
    "background:var(--gl-paper);fill:var(--gl-ink);stroke-linejoin:round;"
    "font-family:system-ui,sans-serif}text{white-space:pre}"
    ".halo text{paint-order:stroke;stroke:var(--gl-paper);stroke-width:3px}"
)
_MARGIN = 6  # points round a panel, since a label may overhang it
_NAMESPACES = {"xmlns": "http://www.w3.org/2000/svg", "xmlns:xlink": "http://www.w3.org/1999/xlink"}


def address(data: bytes) -> str | None:
    """The address of a picture, whose type is read from its bytes. None if it is no picture."""
    for kind, signature in _SIGNATURES.items():
        if re.match(signature, data, re.DOTALL):
            return f"data:image/{kind};base64,{base64.b64encode(data).decode()}"
    return None


def decoded(encoded: str) -> bytes:
    """The bytes of a data address or of bare base 64, and none if it is damaged."""
    try:
        return base64.b64decode(encoded.rpartition(",")[2] + "==")
    except ValueError:
        return b""


def colours(html: str) -> str:
    """The light colours in the stylesheet that is saved with each of the book's figures."""
    return "".join(f"{name}:{colour};" for name, colour in _COLOUR.findall(html)[:50])


def stand_alone(svg: str, colours: str = "") -> str:
    """An SVG element from inside a page, with what it needs to be a picture by itself."""
    if panel := _PANEL.match(svg):
        width, height = (int(side) + 2 * _MARGIN for side in panel.groups())
        svg = (
            f'<svg viewBox="-{_MARGIN} -{_MARGIN} {width} {height}">'
            f"<style>svg{{{colours}{_PANEL_STYLE}</style>{svg[panel.end() :]}"
        )
    root = svg.partition(">")[0]
    missing = "".join(f' {k}="{v}"' for k, v in _NAMESPACES.items() if f"{k}=" not in root)
    return SVG + base64.b64encode(f"<svg{missing}{svg[4:]}".encode()).decode()
