"""Reduce a text to fingerprints: a hash for each run of a few tokens, which outlasts a disguise."""

import builtins
import keyword
import re
import zlib
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Literal

import numpy as np
from numpy.typing import NDArray

Kind = Literal["code", "prose", "outputs", "plots"]
Hashes = NDArray[np.uint64]

# The number of tokens in a run.
RUN: dict[Kind, int] = {"code": 10, "prose": 3, "outputs": 3, "plots": 1}

# What no named group captures is passed over. In code that is comments, docstrings, imports, and
# the brackets and commas that a formatter moves. In prose it is links' targets, maths and numbers.
_CODE = r"""
    \#.* | [fr]{0,2}(?:"{3}[\s\S]*?(?:"{3}|\Z) | '{3}[\s\S]*?(?:'{3}|\Z))
    | \b(?:from[ ][\w.]{1,80}[ ])?import[ ].*
    | [fr]{0,2}(?P<string>"[^"\n]*"|'[^'\n]*')
    | (?P<number>\d[\w.]*) | (?P<attribute>\.[^\W\d]\w*) | (?P<name>\w+) | (?P<sign>[^\s(),;\\])
"""
_PROSE = r"""
    \]\([^)\s]{0,300}\) | \$\$[^$]{1,600}\$\$ | \$[^$\n]{1,200}\$ | \\[A-Za-z]+
    | (?P<word>[^\W\d_]{2,})
"""
_TOKENS: dict[Kind, re.Pattern[str]] = {
    "code": re.compile(_CODE, re.VERBOSE),
    "prose": re.compile(_PROSE, re.VERBOSE),
    "outputs": re.compile(r"(?<![\w.])(?P<number>\d+(?:\.\d+)?)"),
    "plots": re.compile(r"(?P<picture>(?<=base64,).+)"),
}
_FIELD = re.compile(r"\{[^{}:]*")
_FIXED_NAMES = {*keyword.kwlist, *dir(builtins)} - {"_"}
_MIX = np.uint64(0x9E3779B97F4A7C15)


@dataclass(frozen=True, eq=False)
class Passage:
    """A text, its fingerprints, and the start and end in the text of the run behind each."""

    text: str
    prints: Hashes
    spans: NDArray[np.int32]

    def keeping(self, kept: NDArray[np.bool_]) -> "Passage":
        return Passage(self.text, self.prints[kept], self.spans[kept])


def passage(kind: Kind, text: str) -> Passage:
    """Fingerprint a text. A variable is known only by how far back in the run it last stood."""
    tokens = np.array([*_tokens(kind, text)], dtype=np.int64).reshape(-1, 4)
    value, back, start, end = tokens.T
    count = max(len(tokens) - RUN[kind] + 1, 0)
    prints = np.zeros(count, dtype=np.uint64)
    for place in range(RUN[kind]):
        here = slice(place, place + count)
        token = value[here] + np.where(back[here] <= place, back[here], 0)
        prints = (prints ^ (prints >> np.uint64(29)) ^ token.astype(np.uint64)) * _MIX
    spans = np.column_stack([start[:count], end[RUN[kind] - 1 :]]).astype(np.int32)
    return Passage(text, prints, spans)


def _tokens(kind: Kind, text: str) -> Iterator[tuple[int, int, int, int]]:
    """Each token's hash, the distance back to the same variable or else 0, and its span."""
    last_seen: dict[str, int] = {}
    found = (match for match in _TOKENS[kind].finditer(text) if match.lastgroup)
    for place, match in enumerate(found):
        token, back = match[0], 0
        if match.lastgroup == "name" and token not in _FIXED_NAMES:
            back = place - last_seen.get(token, place)
            last_seen[token], token = place, "variable"
        elif match.lastgroup == "string":
            token = _FIELD.sub("{", match["string"][1:-1])
        elif match.lastgroup == "word":
            token = token.casefold()
        yield zlib.crc32(token.encode(errors="replace")), back, match.start(), match.end()


def among(prints: Hashes, ordered: Hashes) -> NDArray[np.bool_]:
    """Which of the fingerprints are in a sorted array of them."""
    if not len(ordered):
        return np.zeros(len(prints), dtype=bool)
    return np.asarray(ordered.take(ordered.searchsorted(prints), mode="clip") == prints)


def pooled(passages: list[Passage]) -> Hashes:
    """The fingerprints of all the passages, sorted and without repeats."""
    prints: Hashes = np.concatenate([np.empty(0, np.uint64), *(p.prints for p in passages)])
    prints.sort()
    return np.concatenate([prints[:1], prints[1:][prints[1:] != prints[:-1]]])
