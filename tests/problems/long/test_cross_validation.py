import itertools

import numpy as np
from pytest import approx


def misses(Phi, y):
    """On the training rows, and on each row when it is really left out."""
    rows = np.arange(len(y))
    refits = [np.linalg.lstsq(Phi[rows != n], y[rows != n])[0] for n in rows]
    return y - Phi @ np.linalg.lstsq(Phi, y)[0], y - np.sum(Phi * refits, axis=1)


def test_five_jobs(sit):
    def solve(paper):
        x, y = (np.array(row[1:]) for row in paper.rows[1:])
        paper.says("$P = #$ and $S = #$", x @ y, x @ x)
        fitted, left_out = misses(x[:, None], y)
        paper.cites(r"$y_n - \hat y_{-n} = (y_n - \hat y_n) / (1 - h_n)$")
        paper.cites("$h_n = x_n^2 / S$")
        assert left_out == approx(fitted / (1 - x**2 / (x @ x)))
        rival = np.mean(np.square(misses(np.vander(x, 2), y)), axis=1)
        paper.says("training MSE is #, and its leave-one-out MSE is #", *rival)
        error = np.mean(left_out**2)
        verdict = "Method A" if error < rival[1] else "Method B"
        return np.mean(fitted**2), left_out[4], error, verdict

    sit(solve)


def test_winner_on_trial(sit):
    def solve(paper):
        m, e, delta = paper.given(r"$m = #$, $e = #$ and $\delta = #$")
        lowest = np.mean([min(v) for v in itertools.product([e - delta, e + delta], repeat=m)])
        paper.cites(r"$e - \delta (1 - 2^{1 - m})$")
        assert lowest == approx(e - delta * (1 - 2 ** (1 - m)))

        (_, neither, c), (_, b, both) = paper.rows[1:]
        old, new = np.repeat([[0, 0, 1, 1], [0, 1, 0, 1]], np.int_([neither, c, b, both]), axis=1)
        d, size = old - new, paper.given("$N = #$")
        assert len(d) == size and paper.given("Our error is #%") < old.mean()
        paper.cites("$(b + c)/N - (b - c)^2/N^2$")
        assert d.var() == approx((b + c) / size - (b - c) ** 2 / size**2)
        se = d.std() / size**0.5
        better = "The new" if new.mean() < old.mean() else "The old"
        return lowest, se, better if abs(d.mean()) > 2 * se else "The test cannot tell"

    sit(solve)
