"""The page that shows pairs of alike notebooks side by side."""

import itertools
from collections import defaultdict
from collections.abc import Callable, Iterator
from dataclasses import dataclass

import numpy as np

from genlib.coursework.copying.fingerprints import Hashes, Passage, among, pooled
from genlib.coursework.copying.similarity import Likeness, Pair
from genlib.coursework.pages.rendering import render

_IN_FULL, _LISTED, _OF_A_RING = 100, 1_000, 4
_PASSAGES = 4
_CHARACTERS, _LEAD_IN = 2_000, 200
_ALL_PICTURES = 2_000_000

# Stretches of a text, each with whether the other notebook has it too.
Excerpt = list[tuple[str, bool]]


@dataclass(frozen=True)
class _Evidence:
    likeness: Likeness
    rows: list[tuple[Excerpt, Excerpt]]
    more: int
    picture: str | None


def page(title: str, pairs: list[Pair], name: Callable[[str], str]) -> bytes:
    """The page for these pairs, which come strongest first."""
    rings = _rings(pairs)
    kept = sorted(index for ring in rings for index in ring[:_OF_A_RING])
    listed = [pairs[index] for index in kept[:_LISTED]]
    large = [[pairs[index] for index in ring] for ring in rings if len(ring) > _OF_A_RING]
    return render(
        "similar.html",
        book={"title": title},
        name=name,
        listed=listed,
        left_out=len(pairs) - len(listed),
        rings=[(ring[0].what, sorted(map(name, _members(ring)))) for ring in large],
        evidence=[*_evidence(listed[:_IN_FULL])],
    )


def _members(pairs: list[Pair]) -> set[str]:
    return {key for pair in pairs for key in (pair.a, pair.b)}


def _rings(pairs: list[Pair]) -> list[list[int]]:
    """The pairs' indices, in sets that are linked by a notebook and alike in the same ways."""
    parent: dict[tuple[str, str], tuple[str, str]] = {}

    def root(node: tuple[str, str]) -> tuple[str, str]:
        while parent.setdefault(node, node) != node:
            parent[node] = parent[parent[node]]
            node = parent[node]
        return node

    for pair in pairs:
        parent[root((pair.what, pair.b))] = root((pair.what, pair.a))
    rings = defaultdict(list)
    for index, pair in enumerate(pairs):
        rings[root((pair.what, pair.a))].append(index)
    return [*rings.values()]


def _evidence(pairs: list[Pair]) -> Iterator[list[_Evidence]]:
    room = _ALL_PICTURES
    for pair in pairs:
        found = []
        for likeness in pair.likenesses:
            matches = _matches(likeness)
            if likeness.kind == "plots":
                picture = matches[0][0].text if len(matches[0][0].text) <= room else None
                room -= len(picture or "")
                found.append(_Evidence(likeness, [], len(matches) - 1, picture))
            else:
                in_a, in_b = pooled(likeness.a), pooled(likeness.b)
                rows = [(_excerpt(a, in_b), _excerpt(b, in_a)) for a, b in matches[:_PASSAGES]]
                found.append(_Evidence(likeness, rows, len(matches) - len(rows), None))
        yield found


def _matches(likeness: Likeness) -> list[tuple[Passage, Passage]]:
    """Passages beside their closest counterparts, without those that share only the odd phrase."""
    theirs = np.concatenate([passage.prints for passage in likeness.b])
    owner = np.repeat(np.arange(len(likeness.b)), [len(passage.prints) for passage in likeness.b])
    scored = []
    for a in likeness.a:
        counts = np.bincount(owner[among(theirs, pooled([a]))], minlength=len(likeness.b))
        b = likeness.b[counts.argmax()]
        scored.append((counts.max() / min(len(a.prints), len(b.prints)), counts.max(), a, b))
    least = min(max(share for share, *_ in scored), 1) / 2
    scored.sort(key=lambda match: -match[1])
    return [(a, b) for share, _, a, b in scored if share >= least]


def _excerpt(passage: Passage, other: Hashes) -> Excerpt:
    """The text from a little before its first shared run."""
    text, spans = passage.text, passage.spans[among(passage.prints, other)]
    shared = np.zeros(len(text), dtype=bool)
    for start, end in spans:
        shared[start:end] = True
    first = max(0, min(int(shared.argmax()) - _LEAD_IN, len(text) - _CHARACTERS))
    last = min(first + _CHARACTERS, len(text))
    changes = first + 1 + np.flatnonzero(np.diff(shared[first:last]))
    parts = [(text[i:j], bool(shared[i])) for i, j in itertools.pairwise([first, *changes, last])]
    return [("… ", False)] * (first > 0) + parts + [(" …", False)] * (last < len(text))
