"""Make HTML that anyone wrote fit for a page: it cannot run, fetch, restyle or overlay anything."""

import base64
import re
from collections.abc import Callable
from html import escape, unescape

import nh3
from markupsafe import Markup

from genlib.coursework.answers import pictures

Place = Callable[[str], str]

INLINE_TAGS = {
    "a", "b", "big", "br", "code", "del", "em", "font", "i", "img", "ins", "kbd", "mark", "s",
    "small", "span", "strike", "strong", "sub", "sup", "tt", "u",
}  # fmt: skip
BLOCK_TAGS = {
    "blockquote", "caption", "center", "dd", "details", "div", "dl", "dt", "figcaption", "figure",
    "h1", "h2", "h3", "h4", "h5", "h6", "hr", "li", "ol", "p", "pre", "summary", "table", "tbody",
    "td", "tfoot", "th", "thead", "tr", "ul",
}  # fmt: skip
_MATHS_TAGS = {
    "math", "menclose", "mfrac", "mi", "mn", "mo", "mover", "mpadded", "mphantom", "mroot", "mrow",
    "mspace", "msqrt", "mstyle", "msub", "msubsup", "msup", "mtable", "mtd", "mtext", "mtr",
    "munder", "munderover",
}  # fmt: skip
_PARAGRAPHS = "center", "details", "div", "figcaption", "figure", "summary"
_HEADINGS = {f"h{level}" for level in range(1, 7)}
_TAGS = (INLINE_TAGS | BLOCK_TAGS | _MATHS_TAGS) - {"a", "font", *_PARAGRAPHS, *_HEADINGS}

_WORD, _LENGTH = r"[a-z -]{1,40}", r"-?[0-2](\.\d+)?(em|ex|pt|px)?"
_VALUES = {
    "src": r"data:picture-\d{1,6}",
    "alt": r"[^<>]*",
    "class": "heading|maths|equation|address",
    "style": r"text-align: ?(left|center|right);?|font-weight:bold;text-transform:none",
    "start": r"\d{1,9}",
    **dict.fromkeys(["colspan", "rowspan"], r"\d{1,3}"),
    **dict.fromkeys(["width", "linethickness", "lspace", "rspace", "minsize", "maxsize"], _LENGTH),
    **dict.fromkeys(["display", "displaystyle", "mathvariant", "columnalign", "notation"], _WORD),
    **dict.fromkeys(["accent", "stretchy", "fence", "form", "movablelimits"], _WORD),
}
_BLOCK = re.compile(rf"<(/?)(?:(h[1-6])|{'|'.join(_PARAGRAPHS)})(?:\s[^<>]*)?>", re.I)
_LINK = re.compile(r"<a(\s[^<>]*)>((?:(?!</?a[\s>]).)*)</a>", re.I | re.S)
_IMAGE = re.compile(r"<img\b([^<>]*)>", re.I)
_PLACED = re.compile(r'<img src="data:picture-(\d+)" alt="([^"]*)">')
_PIXELS = {"": 1, "px": 1, "pt": 4 / 3, "in": 96, "cm": 96 / 2.54, "mm": 96 / 25.4}
_ALT = "A picture from the answer"


def render(text: str, to_html: Callable[[str], str], place: Place) -> Markup:
    """``to_html`` must end with ``clean``. It sees a short stand-in for each picture's address."""
    addresses: dict[int, str] = {}

    def lift(found: re.Match[str]) -> str:
        addresses[len(addresses)] = found[0]
        return f"data:picture-{len(addresses) - 1}"

    def restore(found: re.Match[str]) -> str:
        address = addresses.pop(int(found[1]), None)
        return picture(address, place, unescape(found[2])) if address else "[A repeated picture]"

    return Markup(_PLACED.sub(restore, to_html(pictures.ADDRESS.sub(lift, text))))


def clean(html: str) -> str:
    """Headings become bold paragraphs, and links become their words and their address."""
    html = _IMAGE.sub(_image, _LINK.sub(_link, _BLOCK.sub(_paragraph, html)))
    html = nh3.clean(
        html,
        tags=_TAGS,
        attributes={"*": set(_VALUES)},
        attribute_filter=_allowed,
        url_schemes={"data"},
        link_rel=None,
    )
    return re.sub(r"<p>\s*</p>", "", html).strip()


def picture(address: str, place: Place, alt: str = "") -> Markup:
    """An image element for a data address."""
    data = pictures.decoded(address)
    checked = pictures.address(data)
    if not checked:
        return Markup("[A picture that cannot be shown]")
    source = place(_sealed(checked, data) if checked.startswith(pictures.SVG) else checked)
    return Markup('<img src="{}" alt="{}" loading="lazy">').format(source, alt.strip() or _ALT)


def _sealed(address: str, svg: bytes) -> str:
    """The SVG as an image inside another. Browsers let an image neither run nor fetch anything."""
    width, height = _size(svg[svg.find(b"<svg") :][:2000].decode(errors="replace"))
    size = f'width="{width:.0f}" height="{height:.0f}"'
    outer = (
        f'<svg xmlns="http://www.w3.org/2000/svg" {size} viewBox="0 0 {width:.0f} {height:.0f}">'
        f'<image {size} href="{address}"/></svg>'
    )
    return pictures.SVG + base64.b64encode(outer.encode()).decode()


def _size(svg: str) -> tuple[float, float]:
    root, number = svg.partition(">")[0], r"([1-9]\d{0,4}(?:\.\d+)?)"
    sides = [re.fullmatch(rf"{number}(\w*)", _attribute(root, k)) for k in ("width", "height")]
    pixels = [float(side[1]) * _PIXELS[side[2]] for side in sides if side and side[2] in _PIXELS]
    if len(pixels) == 2:
        return pixels[0], pixels[1]
    box = re.search(rf"[\s,]{number}[\s,]+{number}\s*$", _attribute(root, "viewBox"))
    return (float(box[1]) * 4 / 3, float(box[2]) * 4 / 3) if box else (640, 480)


def _allowed(tag: str, name: str, value: str) -> str | None:
    return value if re.fullmatch(_VALUES.get(name, "(?!)"), value) else None


def _paragraph(tag: re.Match[str]) -> str:
    return '<p class="heading">' if tag[2] and not tag[1] else f"<{tag[1]}p>"


def _link(link: re.Match[str]) -> str:
    address = escape(_attribute(link[1], "href"))
    if address in ("", link[2], f"mailto:{link[2]}"):
        return link[2]
    return f'{link[2]} <span class="address">({address})</span>'


def _image(tag: re.Match[str]) -> str:
    source, alt = _attribute(tag[1], "src"), re.sub("[<>]", " ", _attribute(tag[1], "alt"))
    if re.fullmatch(_VALUES["src"], source):
        return f'<img src="{source}" alt="{escape(alt)}">'
    about = " ".join(filter(None, [alt, "" if source.startswith("data:") else source[:300]]))
    return f'<span class="address">[Picture not shown{": " * bool(about)}{escape(about)}]</span>'


def _attribute(attributes: str, name: str) -> str:
    found = re.search(rf"""\s{name}\s*=\s*(?:"([^"]*)"|'([^']*)'|(\S+))""", attributes, re.I)
    return unescape(found[found.lastindex or 0]) if found else ""
