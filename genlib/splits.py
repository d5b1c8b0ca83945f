"""Ways to divide the rows. A fold is a pair of arrays of row numbers, (train, validation)."""

from itertools import combinations

import numpy as np

from genlib._checks import splits as check
from genlib._checks.settings import as_flag, as_rng
from genlib._types import ArrayLike, Fold, Indices, Seed

__all__ = ["forward_folds", "holdout", "kfold", "leave_k_out", "leave_one_out"]


def folds_from(part: Indices, n_folds: int) -> list[Fold]:
    """Row n is in part[n]. Each part is the validation set once, while the others train."""
    rows = np.arange(len(part))
    return [(rows[part != k], rows[part == k]) for k in range(n_folds)]


def cut_into_parts(order: Indices, n_folds: int) -> Indices:
    """Each row's part. `order` lists the rows, usually shuffled: the first few are part 0."""
    part = np.empty(len(order), dtype=np.intp)
    for k, rows in enumerate(np.array_split(order, n_folds)):
        part[rows] = k
    return part


def deal_in_turn(order: Indices, n_folds: int) -> Indices:
    """Each row's part, if the rows in `order` are dealt like cards: to 0, 1, 2, 0, 1, 2, ..."""
    part = np.empty(len(order), dtype=np.intp)
    part[order] = np.arange(len(order)) % n_folds
    return part


def deal_groups(group: Indices, classes: Indices, order: Indices, n_folds: int) -> Indices:
    """Each row's part, if each group in `order` goes whole to the part that needs it most."""
    counts = np.zeros((len(order), classes.max() + 1))  # counts[g, c]: group g's rows of class c
    np.add.at(counts, (group, classes), 1)
    totals = counts.sum(axis=0)
    held = np.zeros((n_folds, len(totals)))  # the same counts for each part, so far
    part_of_group = np.empty(len(order), dtype=np.intp)
    for g in order:
        # A part is crowded if it already holds a large share of the classes that g would bring.
        crowding, size = (held * counts[g] / totals).sum(axis=1), held.sum(axis=1)
        k = np.lexsort((size, crowding))[0]  # the least crowded, and of those the smallest
        part_of_group[g] = k
        held[k] += counts[g]
    return part_of_group[group]


def by_class(order: Indices, classes: Indices) -> Indices:
    """The same rows, with one class after another. Within a class they keep their order."""
    return order[np.argsort(classes[order], kind="stable")]


def holdout(
    n: int,
    test_fraction: float = 0.2,
    *,
    stratify: ArrayLike | None = None,
    groups: ArrayLike | None = None,
    rng: Seed = None,
) -> Fold:
    r"""Split ``n`` rows at random into (train, test) indices, each in random order.

    .. math:: N_\text{test} = \operatorname{round}(N \times \text{test fraction})

    Give labels as ``stratify`` to keep the classes in proportion. Rows that share one of the
    ``groups`` stay together. The fraction is then of the groups, and for ``stratify`` a group
    counts as the rarest class in it.

    >>> train, test = holdout(10, 0.3, rng=0)
    >>> len(train), len(test)
    (7, 3)
    """
    classes, group = check.encode_rows(n, stratify, groups)
    rng = as_rng(rng)
    order = rng.permutation(n)
    if group is None:
        n_test = check.as_test_size(n, test_fraction, "rows")
        is_test = np.isin(order, _evenly(by_class(order, classes), n_test))
    else:
        kinds = _rarest_classes(group, classes)
        n_test = check.as_test_size(len(kinds), test_fraction, "groups")
        chosen = _evenly(by_class(rng.permutation(len(kinds)), kinds), n_test)
        is_test = np.isin(group[order], chosen)
    return order[~is_test], order[is_test]


def kfold(
    n: int,
    n_folds: int = 5,
    *,
    shuffle: bool = True,
    stratify: ArrayLike | None = None,
    groups: ArrayLike | None = None,
    rng: Seed = None,
) -> list[Fold]:
    r"""Divide ``n`` rows into parts, and let each part be the validation set once.

    .. math:: V_1 \cup \dots \cup V_L = \{0, \dots, N - 1\}, \qquad
              V_j \cap V_l = \emptyset \text{ for } j \ne l

    Sizes differ by at most 1, and so do the counts of each class in ``stratify``. Rows that share
    one of the ``groups`` stay together, and sizes and counts are then only approximately equal.

    >>> for train, validation in kfold(5, 2, shuffle=False):
    ...     print(train, validation)
    [3 4] [0 1 2]
    [0 1 2] [3 4]
    """
    classes, group = check.encode_rows(n, stratify, groups)
    check.check_kfold(n, n_folds, classes, group)
    rng, shuffle = as_rng(rng), as_flag(shuffle, "shuffle")
    order = rng.permutation(n) if shuffle else np.arange(n)
    if group is not None:
        sizes = np.bincount(group)
        jitter = rng.uniform(0.5, 1.5, len(sizes)) if shuffle else 1
        large_first = np.argsort(-sizes * jitter, kind="stable")  # small ones even things out
        part = deal_groups(group, classes, large_first, n_folds)
    elif stratify is not None:
        part = deal_in_turn(by_class(order, classes), n_folds)
    else:
        part = cut_into_parts(order, n_folds)
    return folds_from(part, n_folds)


def leave_one_out(n: int) -> list[Fold]:
    r"""Hold out each row in turn: :math:`N` folds, with :math:`V_n = \{n\}`.

    >>> leave_one_out(3)[0]
    (array([1, 2]), array([0]))
    """
    return leave_k_out(n, 1)


def leave_k_out(n: int, k: int) -> list[Fold]:
    r"""Hold out every set of :math:`K` rows in turn, which takes :math:`\binom NK` folds.

    More than a million folds, or 100 million indices in all, are refused.

    >>> len(leave_k_out(10, 3))
    120
    """
    check.check_leave_out(n, k)
    rows = np.arange(n)
    return [(np.delete(rows, held), np.array(held)) for held in combinations(range(n), k)]


def forward_folds(n: int, n_folds: int = 5) -> list[Fold]:
    r"""Folds for rows in time order: train on the past, and validate on what comes next.

    Each validation set has :math:`\lfloor N / (L + 1) \rfloor` rows, and the last ends the record.

    >>> for train, validation in forward_folds(7, 2):
    ...     print(train, validation)
    [0 1 2] [3 4]
    [0 1 2 3 4] [5 6]
    """
    check.check_forward(n, n_folds)
    size = n // (n_folds + 1)
    return [(np.arange(t), np.arange(t, t + size)) for t in range(n - n_folds * size, n, size)]


def stratified_order(classes: Indices, rng: np.random.Generator) -> Indices:
    """Shuffle so that the first rows, however many, hold the classes nearly in proportion."""
    order = by_class(rng.permutation(len(classes)), classes)
    sizes = np.bincount(classes)
    rank = np.arange(len(order)) - (sizes.cumsum() - sizes)[classes[order]]
    progress = np.where(rank == 0, 0, (rank + 0.5) / sizes[classes[order]])  # one of each first
    return order[np.lexsort((rng.random(len(order)), progress))]


def _evenly(items: Indices, n: int) -> Indices:
    """Cut a list into n equal lengths, and take the item at the middle of each."""
    return items[(2 * np.arange(n) + 1) * len(items) // (2 * n)]


def _rarest_classes(group: Indices, classes: Indices) -> Indices:
    """For each group, the class among its rows that is rarest in the whole data."""
    rarest_first = np.lexsort((classes, np.bincount(classes)[classes]))
    _, first_of_group = np.unique(group[rarest_first], return_index=True)
    return classes[rarest_first[first_of_group]]
