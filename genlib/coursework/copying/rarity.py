"""Weigh fingerprints by how rare they are in a class, and find who else has them."""

import numpy as np
from numpy.typing import NDArray

from genlib.coursework.copying.fingerprints import Hashes

Integers = NDArray[np.intp]
Floats = NDArray[np.float64]

# A fingerprint leads to this many of its holders on either side, so that no search is quadratic.
_NEIGHBOURS = 20
_SAMPLES = 64
_NEARLY_ALL = 0.6


def families(held: list[Hashes], smallest: float) -> Integers:
    """Give near copies one number, so that a ring cannot make its own work look common.

    Two sets have the same least member under a random order as often as their intersection is a
    share of their union (MinHash). Work with fewer than ``smallest`` fingerprints may be the same
    by chance, and has no family.
    """
    orders = np.random.default_rng(0).integers(2**63, size=(_SAMPLES, 1), dtype=np.uint64) * 2 + 1
    heads = np.zeros((len(held), _SAMPLES), dtype=np.uint64)
    family, count = np.zeros(len(held), dtype=np.intp), 0
    for index, prints in enumerate(held):
        least = (orders * prints).min(axis=1, initial=2**64 - 1)
        agreement = np.count_nonzero(heads[:count] == least, axis=1) / _SAMPLES
        if len(prints) >= smallest and agreement.max(initial=0) >= _NEARLY_ALL:
            family[index] = agreement.argmax()
        else:
            family[index], heads[count] = count, least
            count += 1
    return family


class Index:
    """Who holds each fingerprint. Notebooks with the same ``source`` count once between them.

    A fingerprint that two sources have weighs 1, and its weight falls with the logarithm of their
    number, to 0 if all have it. ``doubt`` imagines that many more sources, which have none.
    """

    def __init__(self, held: list[Hashes], source: Integers, doubt: int) -> None:
        self._size, seated = len(held), np.argsort(source, kind="stable")
        self._seat = np.argsort(seated)
        self._prints, rows = np.unique(np.concatenate(held), return_inverse=True)
        # One number for each fingerprint and holder. In order, a source's notebooks are adjacent.
        self._entries = np.sort(rows * self._size + np.repeat(self._seat, [*map(len, held)]))
        rows, seats = np.divmod(self._entries, self._size)
        self._holders = seated[seats]
        self._starts = rows.searchsorted(np.arange(len(self._prints) + 1))
        sources = source[self._holders]
        is_new = (np.diff(rows, prepend=-1) != 0) | (np.diff(sources, prepend=-1) != 0)
        having = np.bincount(rows[is_new]).clip(min=2)
        total = len(np.unique(sources)) + doubt
        self._weights: Floats = (
            np.log(total / having) / np.log(total / 2) if total > 2 else np.zeros(len(having))
        )

    def weights(self, prints: Hashes) -> Floats:
        return self._weights[self._prints.searchsorted(prints)]

    def votes(self, holder: int, prints: Hashes) -> Floats:
        """For each notebook, a lower bound on the weight of this holder's prints that it has."""
        rows = self._prints.searchsorted(prints)
        own = self._entries.searchsorted(rows * self._size + self._seat[holder])
        starts = np.maximum(self._starts[rows], own - _NEIGHBOURS)
        counts = np.minimum(self._starts[rows + 1], own + _NEIGHBOURS + 1) - starts
        places = np.arange(counts.sum()) + np.repeat(starts - (counts.cumsum() - counts), counts)
        weights = np.repeat(self._weights[rows], counts)
        return np.bincount(self._holders[places], weights, self._size).astype(np.float64)
