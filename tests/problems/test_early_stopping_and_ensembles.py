import numpy as np
from scipy.optimize import brentq
from scipy.stats import binom

from genlib.coursework import plotted


def variance_of_average(v, rho, members):
    covariances = np.full((members, members), rho * v)
    np.fill_diagonal(covariances, v)
    return covariances.mean()


def test_how_long_to_wait(sit):
    def solve(paper):
        errors = plotted(paper.ax).named["validation"][:, 1]

        def seen(patience):
            for step in range(1, len(errors) + 1):
                if step - 1 - errors[:step].argmin() == patience:
                    return errors[:step]
            return errors

        run = seen(paper.given("a patience of #"))
        least = next(k for k in range(1, 12) if seen(k).min() == errors.min())
        return len(run), run.min(), least, "no say"

    sit(solve)


def test_stopping_time_as_a_penalty(sit):
    def solve(paper):
        rows = paper.given("$N = #$")
        first = paper.given(r"\eta = #$, and training stops after # steps")
        second = paper.given("step size #, and stops after # steps")

        def learnt(kappa, eta, steps):
            w, x = 0, (kappa / rows) ** 0.5  # every row has this input, and a target equal to it
            for _ in range(steps):
                w -= eta * 2 * x * (w * x - x)
            return w

        def matching(run, flat=1e-7):
            return flat / learnt(flat, *run) - flat

        ratio = matching(second) / matching(first)
        effect = "larger" if ratio > 1.01 else "smaller" if ratio < 0.99 else "The same"
        return learnt(paper.given("has κ = #"), *first), matching(first), effect

    sit(solve)


def test_can_the_ensemble_get_there(sit):
    def solve(paper):
        bias2, v = paper.given("a bias² of # and a variance of #")
        members, variance = paper.given("of # members has a variance of #")
        noise, target = paper.given("noise has variance #"), paper.given("below # on")
        rho = brentq(lambda rho: variance_of_average(v, rho, members) - variance, 0, 1)
        # The variance is linear in 1 / B, so two sizes give its limit.
        floor = 2 * variance_of_average(v, rho, 20) - variance_of_average(v, rho, 10)
        limit = bias2 + floor + noise
        assert bias2 + variance + noise > target > noise
        if limit < target:
            return rho, limit, "same kind"
        return rho, limit, "less correlated" if bias2 + noise < target else "less bias"

    sit(solve)


def test_check_the_bagging(sit):
    def solve(paper):
        members, rows = paper.given("bag # deep trees on a training set of # rows")
        single, v = paper.given("MSE of # on fresh data, of which # is")
        seen, error = paper.given("holds # different"), paper.given("validation set is #")
        distinct = rows * binom.sf(0, rows, 1 / rows)
        bagged = single - v + variance_of_average(v, paper.given("correlation of #"), members)
        if seen == rows:
            return distinct, bagged, "without replacement"
        if error < single - v:
            return distinct, bagged, "Validation rows"
        [finding] = (
            words
            for words, expected in [("Nothing", bagged), ("same bootstrap", single)]
            if abs(error - expected) < 3
        )
        return distinct, bagged, finding

    sit(solve)


def test_match_the_remedy(sit):
    def solve(paper):
        (_, train), (_, validation) = paper.rows[1:]
        noise = paper.given("standard deviation of #")
        remedies = {
            "linear model": ("ridge", "squares"),
            "regression tree": ("Bag", "Boost"),
            "neural network": ("sooner", "longer"),
        }
        [(steadier, richer)] = (pair for model, pair in remedies.items() if model in paper.text)
        return (validation - noise) * (validation + noise), steadier if train < noise else richer

    sit(solve)
