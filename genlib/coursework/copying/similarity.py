"""Find pairs of notebooks that are unusually alike. That is evidence for a person, and no more."""

import itertools
import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field

import numpy as np

from genlib.coursework.copying.fingerprints import Hashes, Kind, Passage, among, pooled
from genlib.coursework.copying.own_work import Handout
from genlib.coursework.copying.rarity import Floats, Index, families
from genlib.coursework.notebooks import ID_LINE, Cell, typed_id
from genlib.coursework.setting.master import Master, is_scheme


@dataclass(frozen=True)
class Bar:
    """How much must be found in the other notebook: a share of the weight, and a least weight."""

    share: float
    weight: float


# For all of a notebook's work of one kind, and for a single cell of it.
_WHOLE: dict[Kind, Bar] = {"code": Bar(0.75, 80), "prose": Bar(0.5, 20), "outputs": Bar(0.7, 15)}
_CELL: dict[Kind, Bar] = {"code": Bar(0.9, 100), "prose": Bar(0.5, 20), "plots": Bar(1, 0.75)}
_FROM_DATA: tuple[Kind, ...] = "outputs", "plots"
# Each piece of work is compared with so many likely notebooks, and paired with so many.
_TRIED, _PARTNERS = 8, 3


@dataclass(frozen=True)
class Likeness:
    """One way in which a pair is alike, and the passages of that kind in each notebook.

    ``share`` is of all one notebook's work of that kind if ``whole``, and otherwise of one cell.
    """

    kind: Kind
    whole: bool
    share: float
    weight: float
    a: list[Passage] = field(repr=False, compare=False)
    b: list[Passage] = field(repr=False, compare=False)


@dataclass(frozen=True)
class Pair:
    a: str
    b: str
    likenesses: tuple[Likeness, ...]

    @property
    def what(self) -> str:
        return ", ".join(likeness.kind for likeness in self.likenesses)

    @property
    def strength(self) -> tuple[float, float]:
        """The sum of the shares and, to break ties, of the weights."""
        return sum(x.share for x in self.likenesses), sum(x.weight for x in self.likenesses)


def alike(
    master: Master, notebooks: dict[str, list[Cell]], together: Callable[[str, str], bool]
) -> list[Pair]:
    """The pairs that are unusually alike, strongest first, apart from those who worked together.

    In a ring of copies each notebook is paired with a few of the others, not with all of them.
    """
    keys = sorted(notebooks)
    if len(keys) < 2:
        return []
    handout = Handout(master)
    works = [handout.own_work(notebooks[key]) for key in keys]
    ids = [typed_id(notebooks[key]) for key in keys]
    kinds: list[Kind] = ["code", "prose", *(_FROM_DATA if _has_own_data(master) else ())]
    classes = [_Class(kind, [work[kind] for work in works], ids) for kind in kinds]

    def apart(a: int, b: int) -> bool:
        return not together(keys[a], keys[b])

    found = {(min(two), max(two)) for each in classes for two in each.matches(apart)}
    pairs = [
        Pair(keys[a], keys[b], tuple(filter(None, (each.likeness(a, b) for each in classes))))
        for a, b in sorted(found)
    ]
    return sorted(pairs, key=lambda pair: pair.strength, reverse=True)


def _has_own_data(master: Master) -> bool:
    code = [cell.source for cell in master.cells if cell.kind == "code" and not is_scheme(cell)]
    return any(re.search(r"(?m)^[^#\n]*\bSTUDENT_ID\b", ID_LINE.sub("", text)) for text in code)


@dataclass(frozen=True)
class _Piece:
    """Some work that may have been copied, with the weight of each of its fingerprints."""

    whole: bool
    prints: Hashes
    weights: Floats
    total: float
    needed: float

    def found_in(self, held: Hashes) -> float:
        """The weight that another notebook has, or 0 if it is not enough."""
        weight = round(float(self.weights[among(self.prints, held)].sum()), 6)
        return weight if weight >= self.needed else 0


class _Class:
    """Everyone's work of one kind."""

    def __init__(self, kind: Kind, passages: list[list[Passage]], ids: list[str]) -> None:
        self._kind, self._passages, self._ids = kind, passages, ids
        self._held = [pooled(own) for own in passages]
        if kind in _FROM_DATA:
            numbers = {typed: number for number, typed in enumerate(dict.fromkeys(ids))}
            source = np.array([numbers[typed] for typed in ids])
        else:
            source = families(self._held, smallest=2 * _WHOLE[kind].weight)
        # Only a third notebook can show that an output depends on the student's data.
        self._index = Index(self._held, source, doubt=0 if kind == "outputs" else 2)
        self._pieces = [[*self._pieces_of(a)] for a in range(len(passages))]

    def _pieces_of(self, a: int) -> Iterator[_Piece]:
        parts = [(self._held[a], _WHOLE[self._kind])] if self._kind in _WHOLE else []
        if bar := _CELL.get(self._kind):
            parts += [(pooled([p]), bar) for p in self._passages[a] if len(p.prints) >= bar.weight]
        for prints, bar in parts:
            weights = self._index.weights(prints)
            if (total := round(float(weights.sum()), 6)) >= bar.weight:
                needed = max(bar.weight, bar.share * total)
                yield _Piece(prints is self._held[a], prints, weights, total, needed)

    def _comparable(self, a: int, b: int) -> bool:
        """The same id gives the same data, so that equal results then say nothing."""
        return a != b and (self._kind not in _FROM_DATA or self._ids[a] != self._ids[b])

    def matches(self, apart: Callable[[int, int], bool]) -> Iterator[tuple[int, int]]:
        for a, pieces in enumerate(self._pieces):
            for piece in pieces:
                yield from ((a, b) for b in self._partners(a, piece, apart))

    def _partners(self, a: int, piece: _Piece, apart: Callable[[int, int], bool]) -> Iterator[int]:
        votes = self._index.votes(a, piece.prints)
        likely = np.flatnonzero(votes >= piece.needed / 2)
        ranked = map(int, likely[np.argsort(-votes[likely], kind="stable")])
        tried = itertools.islice(
            (b for b in ranked if self._comparable(a, b) and apart(a, b)), _TRIED
        )
        return itertools.islice((b for b in tried if piece.found_in(self._held[b])), _PARTNERS)

    def likeness(self, a: int, b: int) -> Likeness | None:
        """By the largest piece of either notebook that is found in the other."""
        sides = self._passages[a], self._passages[b]
        found = [
            Likeness(self._kind, piece.whole, weight / piece.total, weight, *sides)
            for one, other in [(a, b), (b, a)]
            for piece in self._pieces[one]
            if self._comparable(a, b) and (weight := piece.found_in(self._held[other]))
        ]
        return max(found, key=lambda likeness: (likeness.weight, likeness.share), default=None)
