"""What a cell showed when its notebook was saved. Any field may be missing or of a wrong type."""

import itertools
import json
import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any
from urllib.parse import unquote

from genlib.coursework.answers import pictures
from genlib.coursework.notebooks import Cell
from genlib.coursework.results import Part


@dataclass(frozen=True)
class Missing:
    """Something that a page cannot show."""

    note: str


@dataclass(frozen=True)
class Aside:
    """Text that comes and goes between runs of the same code, such as a warning."""

    text: str


Shown = Part | Aside | Missing

DAMAGED = Missing("a picture is damaged, or of a type that cannot be shown")
_INTERACTIVE = Missing("an interactive or embedded output cannot be shown")
_WIDGET = Missing("a widget cannot be shown")

_PICTURES = "image/png", "image/jpeg", "image/gif", "image/webp", "image/svg+xml"
_ORDINARY = "text/", "application/vnd.google.colaboratory.intrinsic"
_ATTACHMENT = re.compile(r"""attachment:((?:[^\s()"'<>]|\([^\s()]*\)){1,300})""")
_TERMINAL_CODE = re.compile(r"\x1b\[[0-9;?]*[A-Za-z]")
_PROGRESS_BAR = re.compile(r"%\||\dit \[")
_SET_APART = re.compile(r"<(/?)(script|style|button|svg)(?=[\s>])", re.I)
_EMBEDDED = re.compile(r"<(?:iframe|canvas|video|audio|object|embed)\b", re.I)
_MAX_TAGS = 20_000
_MAX_REPEATS = 3


def with_attachments(text: str, cell: Cell) -> Iterator[Shown]:
    """Markdown with its pasted pictures in place, and then any that the cell never mentions."""
    attached = {k: _picture(_mapping(v)) for k, v in _mapping(cell.raw.get("attachments")).items()}
    uses: Counter[str] = Counter()

    def paste(found: re.Match[str]) -> str:
        name = found[1] if found[1] in attached else unquote(found[1])
        uses[name] += 1
        picture = attached.get(name)
        if isinstance(picture, Part) and uses[name] <= _MAX_REPEATS:
            return picture.content
        return found[0]

    yield Part("markdown", _ATTACHMENT.sub(paste, text))
    mentioned = {
        form for name in _ATTACHMENT.findall(cell.source) for form in (name, unquote(name))
    }
    yield from (picture or DAMAGED for name, picture in attached.items() if name not in mentioned)


def saved(cell: Cell) -> Iterator[Shown]:
    """A code cell's outputs, each in the best form that a page can show."""
    outputs = cell.raw.get("outputs")
    listed = map(_mapping, outputs if isinstance(outputs, list) else [])
    for stream, run in itertools.groupby(listed, lambda output: output.get("name")):
        if stream:  # a kernel sends printed text in pieces of any size
            text = _as_on_screen("".join(_text(output.get("text")) for output in run))
            yield Aside(text) if stream == "stderr" else Part("output", text)
            continue
        for output in run:
            if output.get("output_type") == "error":
                error = f"{_text(output.get('ename'))}: {_text(output.get('evalue'))}"
                yield Part("output", _as_on_screen(error))
            else:
                yield from _best(_mapping(output.get("data")))


def _best(forms: dict[str, Any]) -> list[Shown]:
    plain = Part("output", _as_on_screen(_text(forms.get("text/plain"))))
    if any("jupyter.widget" in kind for kind in forms):
        still = _html(_text(forms.get("text/html")), plain) or [p for p in [_picture(forms)] if p]
        return [] if _PROGRESS_BAR.search(plain.content) else [*still, _WIDGET]
    html = _html(_text(forms.get("text/html")), plain)
    if any(isinstance(item, Part) for item in html):
        return html
    for kind in "text/markdown", "text/latex":
        if kind in forms:
            return [Part("markdown", _text(forms[kind]))]
    if picture := _picture(forms):
        return [picture]
    if "application/json" in forms:
        return [Part("output", json.dumps(forms["application/json"], indent=1))]
    if html or not all(kind.startswith(_ORDINARY) for kind in forms):
        return [DAMAGED if any(kind.startswith("image/") for kind in forms) else _INTERACTIVE]
    return [] if "text/html" in forms else [plain]


def _picture(forms: dict[str, Any]) -> Part | Missing | None:
    for kind in _PICTURES:
        if kind in forms:
            content = _text(forms[kind])
            address = pictures.address(
                content.encode() if "<" in content else pictures.decoded(content)
            )
            return Part("picture", address) if address else DAMAGED
    return None


def _html(html: str, plain: Part) -> list[Shown]:
    """An output's pictures if it has nothing else, and otherwise its HTML without the machinery."""
    if html.startswith('<div class="gl-saved"'):  # an explorable's hidden spare picture
        return []
    if 'class="sk-top-container"' in html[:100_000]:  # scikit-learn's diagram needs its stylesheet
        return [plain]
    if html.startswith('<div class="gl-rich"'):
        html = html[html.find('<div class="gl-plain">') :]
    content = re.sub(r">\s*\n\s*<", ">\n<", "".join(_content(html))).strip()
    if content.count("<") > _MAX_TAGS:
        return [plain, Missing("an output is too large to show in full")]
    runs = "<script" in html.lower() and not re.search("<table|<img", content, re.I)
    lost: list[Shown] = [_INTERACTIVE] if runs or _EMBEDDED.search(content) else []
    found = pictures.ADDRESS.findall(content)
    if words(content) or content.lower().count("<img") > len(found):
        return [Part("html", content), *lost]
    addresses = [pictures.address(pictures.decoded(each)) for each in found]
    return [*(Part("picture", each) if each else DAMAGED for each in addresses), *lost]


def _content(html: str) -> Iterator[str]:
    """The HTML without its scripts, styles and buttons, and with each drawing as an image."""
    colours, inside, depth, start = pictures.colours(html[:20_000]), "", 0, 0
    for tag in _SET_APART.finditer(html):
        closing, name = tag[1], tag[2].lower()
        if not depth and not closing:
            yield html[start : tag.start()]
            inside, depth, start = name, 1, tag.start()
        elif depth and name == inside:
            depth += -1 if closing else name == "svg"
            if not depth:
                end = html.find(">", tag.end()) + 1 or len(html)
                if name == "svg":
                    yield f'<img src="{pictures.stand_alone(html[start:end], colours)}">'
                start = end
    if not depth:
        yield html[start:]


def words(html: str) -> list[str]:
    """The words that HTML shows."""
    return re.sub(r"<[^<>]*>", " ", html).split()


def _as_on_screen(text: str) -> str:
    """Without colours, and without what a carriage return wrote over."""
    lines = _TERMINAL_CODE.sub("", text).split("\n")
    return "\n".join(line.rstrip("\r").rpartition("\r")[2] for line in lines)


def _mapping(value: object) -> dict[str, Any]:
    return value if isinstance(value, dict) else {}


def _text(value: object) -> str:
    lines = value if isinstance(value, list) else [value]
    return "".join(s for s in lines if isinstance(s, str)).encode(errors="replace").decode()
