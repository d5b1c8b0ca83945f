import numpy as np
import pandas as pd
import pytest
from numpy.testing import assert_allclose
from scipy import stats
from sklearn.metrics import accuracy_score, log_loss

from genlib import auc_loss, bootstrap_interval, error_rate, mae, mse

pytestmark = pytest.mark.filterwarnings("error")
RNG = np.random.default_rng(0)
Y = RNG.normal(size=200)
FIRST = Y + RNG.normal(size=200)
SECOND = FIRST + 0.2 * RNG.normal(size=200)


def scipys(values, level=0.95):
    """The percentile interval of a mean."""
    options = {"n_resamples": 20_000, "confidence_level": level, "method": "percentile"}
    return stats.bootstrap([values], np.mean, rng=1, **options).confidence_interval


def assert_close(ours, theirs):
    assert_allclose(ours, theirs, atol=0.05 * (theirs[1] - theirs[0]))


@pytest.mark.parametrize("level", [0.5, 0.95])
def test_it_equals_scipys(level):
    ours = bootstrap_interval(mse, Y, FIRST, level=level, n_resamples=4000, rng=0)
    assert_close(ours, scipys((Y - FIRST) ** 2, level))


def test_a_difference_is_paired():
    ours = bootstrap_interval(mae, Y, FIRST, versus=SECOND, n_resamples=4000, rng=0)
    assert_close(ours, scipys(np.abs(Y - FIRST) - np.abs(Y - SECOND)))
    assert bootstrap_interval(mae, Y, FIRST, versus=FIRST, rng=0) == (0, 0)


def test_groups_are_redrawn_whole():
    patient = np.arange(200) % 50  # four copies of a row say no more than the row
    ours = bootstrap_interval(
        mse, Y[patient], FIRST[patient], groups=patient, n_resamples=4000, rng=0
    )
    assert_close(ours, scipys((Y - FIRST)[:50] ** 2))


def test_an_error_rate_gets_the_binomials_quantiles():
    wrong = np.arange(200) < 30
    ours = bootstrap_interval(error_rate, ["a"] * 200, np.where(wrong, "b", "a"), rng=0)
    assert_allclose(ours, np.divide(stats.binom.interval(0.95, 200, 0.15), 200), atol=0.0051)


def test_any_metric_will_do_on_any_predictions():
    y = pd.Series(Y > 0, index=np.arange(200)[::-1])
    low, high = bootstrap_interval(accuracy_score, y, FIRST > 0, n_resamples=100, rng=0)
    assert low < accuracy_score(y, FIRST > 0) < high
    table = RNG.dirichlet([1, 1], size=200)
    low, high = bootstrap_interval(log_loss, y, table, n_resamples=100, rng=0)
    assert low < log_loss(y, table) < high


def test_undefined_resamples_are_counted_in_one_warning():
    with pytest.warns(UserWarning, match=r"undefined on 3\d\d of 1,000") as seen:  # about 1 / e
        low, high = bootstrap_interval(auc_loss, np.arange(200) == 0, FIRST, rng=0)
    assert len(seen) == 1 and 0 <= low < high <= 1


def test_few_groups_get_a_warning():
    with pytest.warns(UserWarning, match="only 4 groups"):
        bootstrap_interval(mse, Y, FIRST, groups=np.arange(200) % 4, rng=0)


@pytest.mark.parametrize(
    ("mistake", "cause"),
    [
        ({"metric": "mse"}, "must be a function"),
        ({"metric": np.subtract}, "one number"),
        ({"versus": SECOND[:5]}, "versus has 5"),
        ({"groups": [1] * 200}, "at least 2 groups"),
        ({"groups": [1, 2]}, "groups has 2"),
        ({"level": 95}, "between 0 and 1"),
        ({"n_resamples": 10}, "at least 100"),
        ({"n_resamples": 10**9}, "the limit"),
    ],
)
def test_mistakes_are_named(mistake, cause):
    with pytest.raises((ValueError, TypeError), match=cause):
        bootstrap_interval(**{"metric": mse, "y_true": Y, "y_pred": FIRST} | mistake)
