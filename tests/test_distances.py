import math
import tracemalloc

import numpy as np
import pandas as pd
import pytest
from numpy.testing import assert_allclose, assert_array_equal

from genlib import nearest_neighbours, pairwise_distances
from genlib._numerics import distances

NORMAL = np.random.default_rng(0).normal(size=(40, 5))
POINTS = {
    "ordinary": NORMAL,
    "offset": NORMAL + 1e9,
    "tiny": NORMAL * 1e-200,
    "huge": NORMAL * 1e200,
    "far clusters": NORMAL + 1e9 * (np.arange(40) % 2)[:, None],
    "nearer clusters": NORMAL + 1e6 * (np.arange(40) % 2)[:, None],
    "outlier": np.vstack([NORMAL, np.full(5, 1e200)]),
    "duplicates": np.vstack([NORMAL, NORMAL]),
    "bytes": np.random.default_rng(0).integers(256, size=(40, 300), dtype=np.uint8),
}


def by_definition(X, Y):
    return np.array([[math.dist(x, y) for y in Y.tolist()] for x in X.tolist()])


@pytest.fixture(params=[2**20, 130], ids=["one block", "many blocks"])
def any_block(request, monkeypatch):
    monkeypatch.setattr(distances, "BLOCK", request.param)


@pytest.mark.parametrize("X", POINTS.values(), ids=POINTS)
def test_distances_and_neighbours_follow_the_definition(X, any_block):
    expected = by_definition(X, X)
    D = pairwise_distances(X)
    assert_allclose(D, expected, rtol=1e-10)
    assert_array_equal(D, D.T)
    assert_allclose(pairwise_distances(X[:7], X), expected[:7], rtol=1e-10)
    nearest, indices = nearest_neighbours(X, X[:30], 4)
    assert_allclose(nearest, np.sort(expected[:30])[:, :4], rtol=1e-14)
    assert_array_equal(indices, np.argsort(expected[:30], kind="stable")[:, :4])


@pytest.mark.parametrize("k", [1, 7, 60])
def test_ties_go_to_the_earlier_row(k, any_block):
    X = np.random.default_rng(0).integers(3, size=(60, 4))
    squares = ((X[:, None] - X) ** 2).sum(axis=2)
    assert_array_equal(nearest_neighbours(X, X, k)[1], np.argsort(squares, kind="stable")[:, :k])


def test_memory_stays_flat_at_ten_times_the_rows():
    def peak(n):
        X = np.random.default_rng(0).normal(size=(n, 3))
        tracemalloc.start()
        nearest_neighbours(X, X[:2000], 3)
        _, most = tracemalloc.get_traced_memory()
        tracemalloc.stop()
        return most

    assert peak(15_000) < 1.5 * peak(1500)


def test_pairwise_distances_need_little_beyond_their_result_at_ten_times_the_rows():
    def working_memory(n):
        X = np.random.default_rng(0).normal(size=(n, 3))
        tracemalloc.start()
        distances = pairwise_distances(X, X[:1000])
        _, most = tracemalloc.get_traced_memory()
        tracemalloc.stop()
        return most - distances.nbytes

    assert working_memory(21_000) < 1.5 * working_memory(2100)


def test_impossible_requests_are_refused():
    with pytest.raises(ValueError, match="80.0 GB"):
        pairwise_distances(np.zeros(100_000))
    with pytest.raises(ValueError, match="only 2 rows"):
        nearest_neighbours([1, 2], [0], 3)
    with pytest.raises(ValueError, match="2 column.* 1"):
        pairwise_distances([[1, 2]], [1, 2])
    table = pd.DataFrame({"a": [1], "b": [2]})
    with pytest.raises(ValueError, match="same order"):
        pairwise_distances(table, table[["b", "a"]])


def test_neighbours_are_right_where_the_fast_estimate_is_mostly_rounding():
    X = np.random.default_rng(0).normal(size=(600, 1)) + 1e8 * (np.arange(600) % 3)[:, None]
    expected = np.argsort(np.abs(X - X.T), kind="stable")[:, :3]
    assert_array_equal(nearest_neighbours(X, X, 3)[1], expected)
