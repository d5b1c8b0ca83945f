"""Keep an answer to what a page can hold, and note whatever its marker will not see."""

import re
from collections import Counter
from collections.abc import Iterable

from markdown_it import MarkdownIt

from genlib.coursework.answers import pictures
from genlib.coursework.answers.outputs import DAMAGED, Aside, Missing, Shown
from genlib.coursework.results import Part

# Each kind has its own limit, so that a flood of output cannot push out the prose after it.
_LIMITS = {
    "markdown": ("text", 20_000),
    "code": ("code", 20_000),
    "output": ("printed output", 20_000),
    "html": ("formatted output", 100_000),
}
_MAX_PICTURES = 12
_MAX_MEGABYTES = 10
_LEFT_OUT = "data:,"
_LINKED = "a picture is linked to a file or the web, and is not in the notebook"
_NOT_PASTED = re.compile(r"""<img\b(?![^<>]*\bsrc\s*=\s*["']?data:,)""", re.I)
_markdown = MarkdownIt()
_markdown.validateLink = lambda url: True  # type: ignore[method-assign]


def fit(shown: Iterable[Shown]) -> tuple[list[Part], list[str]]:
    """The parts that fit, and a note on each kind of thing that is missing."""
    allowance, parts = _Allowance(), []
    for item in shown:
        if isinstance(item, Missing):
            allowance.notes.append(item.note)
            continue
        part = Part("output", item.text) if isinstance(item, Aside) else item
        if (content := allowance.take(part)) not in ("", _LEFT_OUT):
            parts.append(Part(part.kind, content))
    return parts, list(dict.fromkeys(allowance.notes))


class _Allowance:
    def __init__(self) -> None:
        self.notes: list[str] = []
        self._used: Counter[str] = Counter()

    def take(self, part: Part) -> str:
        if part.kind == "picture":
            return self._picture(part.content)
        content = part.content.rstrip().lstrip("\n")
        if part.kind in ("code", "output"):
            return self._text(content, part.kind)
        kept = []
        for index, piece in enumerate(pictures.ADDRESS.split(content)):
            kept.append(self._picture(piece) if index % 2 else self._text(piece, part.kind))
            if self._used[part.kind] > _LIMITS[part.kind][1]:
                break
        if _links_a_picture(pictures.ADDRESS.sub(_LEFT_OUT, "".join(kept)), part.kind):
            self.notes.append(_LINKED)
        return "".join(kept)

    def _text(self, text: str, kind: str) -> str:
        name, limit = _LIMITS[kind]
        room = max(0, limit - self._used[kind])
        self._used[kind] += len(text)
        if len(text) > room:
            self.notes.append(f"the {name} is cut at {limit:,} characters")
        return text[:room]

    def _picture(self, address: str) -> str:
        data = pictures.decoded(address)
        if self._used["pictures"] == _MAX_PICTURES:
            self.notes.append(f"only the first {_MAX_PICTURES} pictures are shown")
        elif self._used["bytes"] + len(data) > _MAX_MEGABYTES * 10**6:
            self.notes.append(f"pictures beyond {_MAX_MEGABYTES} MB are not shown")
        elif checked := pictures.address(data):
            self._used.update(pictures=1, bytes=len(data))
            return checked
        else:
            self.notes.append(DAMAGED.note)
        return _LEFT_OUT


def _links_a_picture(text: str, kind: str) -> bool:
    if kind == "html" or not re.search(r"!\[|<img", text, re.I):
        return bool(_NOT_PASTED.search(text))
    tokens = [token for block in _markdown.parse(text) for token in block.children or [block]]
    return any(
        token.attrGet("src") != _LEFT_OUT
        if token.type == "image"
        else token.type.startswith("html") and _NOT_PASTED.search(token.content)
        for token in tokens
    )
