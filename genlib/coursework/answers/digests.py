"""A digest of what a student put in an answer, which running the same code again leaves alone."""

import hashlib
import re
from collections.abc import Iterable

from genlib.coursework.answers import outputs, pictures
from genlib.coursework.results import Part

_OF_ONE_RUN = re.compile(
    r"(?<= at )0x[0-9a-fA-F]+|ipykernel_\d+[/\\]\d+|ipython-input-[\w-]+|(?<=In) ?\[\d+\]"
    r"|^(?:CPU times|Wall time): .*|^\S+ \S+ ± \S+ \S+ per loop .*",
    re.M,
)
_OF_ONE_DRAWING = re.compile(
    rb'<style>[^<]*</style>|<dc:date>[^<]*|(?: id="|href="#|url\(#)[\w-]+|<svg [^<>]*>'
)


def digest(parts: Iterable[Part]) -> str:
    """It ignores trailing space, blank lines, and how text is divided among cells."""
    lines = (line.rstrip() for part in parts for line in _essence(part).split("\n"))
    return _hash("\n".join(filter(None, lines)).encode())


def _essence(part: Part) -> str:
    text = pictures.ADDRESS.sub(lambda found: _picture(found[0]), part.content)
    if part.kind == "html":
        drawn = map(_picture, pictures.ADDRESS.findall(part.content))
        text = " ".join([*outputs.words(text), *drawn])
    return _OF_ONE_RUN.sub("", text) if part.kind in ("output", "html") else text


def _picture(address: str) -> str:
    data = pictures.decoded(address)
    return _hash(_OF_ONE_DRAWING.sub(b"", data) if address.startswith(pictures.SVG) else data)


def _hash(data: bytes) -> str:
    return hashlib.sha256(data).hexdigest()
