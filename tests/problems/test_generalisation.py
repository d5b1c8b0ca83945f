import numpy as np
from scipy import stats

from genlib import LinearRegressor, mse
from genlib.coursework import plotted


def test_known_world(sit):
    def solve(paper):
        world, seen = paper.rows[1:4], paper.rows[5:]
        assert np.isclose(sum(sum(chances) for _, *chances in world), 1)
        data = [(x, y) for x, *counts in seen for y in (0, 1) for _ in range(int(counts[y]))]
        assert len(data) == paper.given("set of # IID rows")
        model = {x: max((0, 1), key=lambda y: data.count((x, y))) for x, *_ in seen}
        true = sum(chances[y] for x, *chances in world for y in (0, 1) if model[x] != y)
        return np.mean([model[x] != y for x, y in data]), true, "At its generalisation error"

    sit(solve)


def test_promise_kept(sit):
    def solve(paper):
        mean, sd = paper.given("a mean of # and a standard deviation of #")
        losses = mean + sd * stats.zscore(range(paper.given("On # IID")), ddof=1)
        se = stats.sem(losses)
        low, high = losses.mean() - 2 * se, losses.mean() + 2 * se
        promised = paper.given("RMSE is below #") ** 2
        verdict = "is kept" if high < promised else "is broken" if low > promised else "too wide"
        return se, high**0.5, verdict

    sit(solve)


def test_join_the_dots(sit):
    def solve(paper):
        named = plotted(paper.ax).named
        (x, y), (x_test, y_test), ends = (named[n].T for n in ("training", "test", "model A"))
        line = LinearRegressor().fit(x, y)
        assert np.allclose(line.predict(ends[0]), ends[1])
        a, b = mse(y_test, line.predict(x_test)), mse(y_test, np.interp(x_test, x, y))
        return mse(y, line.predict(x)), a, b, "favours A" if a < b else "favours B"

    sit(solve)


def test_what_went_wrong(sit):
    def solve(paper):
        train, test, use = (rate for _, rate in paper.rows[1:])
        cases = paper.given("was # independent cases")
        reach = 2 * stats.binom.std(cases, test) / cases
        symptoms = {
            "underfits": train - paper.given("rival model gets #%"),
            "overfits": test - train,
            "different kind": use - test,
        }
        [fault] = (name for name, size in symptoms.items() if size > max(0.03, 2 * reach))
        return test - train, test + reach, fault

    sit(solve)


def test_which_rows_to_hide(sit):
    def solve(paper):
        use = paper.text.split("will be used on")[1].splitlines()[0]
        new = "latest" if "next year" in use else "of some" if "no labelled" in use else "random"
        [(split, mistakes)] = (row for row in paper.rows if new in row[0])
        losses = np.arange(paper.given("test set has # rows")) < mistakes
        return split, losses.mean() * paper.given("used on #")

    sit(solve)
