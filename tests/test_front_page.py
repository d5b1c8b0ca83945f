import re

import pytest

from book._tools.runs import Run
from tests.chapters.running import BOOK


@pytest.mark.parametrize("sample", range(3))
def test_the_perfect_fit_is_not_the_best_on_new_points(sample):
    explorable = Run(BOOK / "index.ipynb").variables()["seen_and_unseen"]

    def errors(flexibility):
        caption = explorable.caption(flexibility=flexibility, sample=sample)
        return [int(share) for share in re.findall(r"(\d+)%", caption)]

    (seen, unseen), (_, unseen_if_moderate) = errors(10), errors(7)
    assert seen == 0
    assert unseen > unseen_if_moderate
