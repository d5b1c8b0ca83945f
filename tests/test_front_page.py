"""What the front page's two figures are said to show."""

import re

import numpy as np
import pytest

from book._tools.runs import Run
from tests.chapters.running import BOOK


@pytest.fixture(scope="module")
def page():
    return Run(BOOK / "index.ipynb").variables()


@pytest.mark.parametrize("point", range(3, 7))
@pytest.mark.parametrize("by", [-1, 1])
def test_a_pulled_middle_point_swings_the_flexible_curve_alone(page, point, by):
    x, before, curve = page["x"], page["targets"], page["curve"]
    after, grid = before + by * (np.arange(len(x)) == point), np.linspace(0, 1, 200)
    assert curve(9, after)(x) == pytest.approx(after)
    flexible, stiff = (np.abs(curve(d, after)(grid) - curve(d, before)(grid)).max() for d in (9, 3))
    assert flexible > 1 > 3 * stiff
    flexible, stiff = map(float, re.findall(r"\d\.\d\d", page["pull_a_point"].caption(y=after)))
    assert flexible > stiff


@pytest.mark.parametrize("sample", range(8))
def test_the_perfect_fit_is_not_the_best_on_new_points(page, sample):
    def errors(flexibility):
        caption = page["seen_and_unseen"].caption(flexibility=flexibility, sample=sample)
        return [int(share) for share in re.findall(r"(\d+)%", caption)]

    (seen, unseen), (_, if_moderate), (_, if_stiff) = errors(10), errors(7), errors(1)
    assert seen == 0
    assert min(unseen, if_stiff) > if_moderate


def test_a_released_flexibility_keeps_its_neighbours(page):
    released = [page["NEIGHBOURS"][flexibility] for flexibility in range(1, 11)]
    assert released == [119, 91, 71, 55, 35, 21, 11, 5, 3, 1]
