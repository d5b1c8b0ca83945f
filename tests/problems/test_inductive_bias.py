import itertools
import re
from fractions import Fraction

import numpy as np

from genlib import KNNRegressor, TreeRegressor, boolean_functions, boolean_inputs
from genlib.coursework import plotted


def test_count_the_survivors(sit):
    every = {bits: boolean_functions(bits).T.astype(bool, order="C") for bits in (3, 4)}

    def solve(paper):
        rows = np.array(paper.rows[1:], dtype=int)
        X, y = rows[:, :-1], rows[:, -1]
        outputs, inputs = every[X.shape[1]], boolean_inputs(X.shape[1])
        seen = [int("".join(map(str, x)), 2) for x in X]
        asked, [probe] = (
            [int(x, 2) for x in re.findall(r"[01]{3,}", paper.prompts[i])] for i in (1, 3)
        )
        fits = (outputs[seen] == (y[:, None] == 1)).all(axis=0)
        rules = [rule for rule in np.hstack([inputs, 1 - inputs]).T if (rule[seen] == y).all()]
        votes = {rule[probe] for rule in rules}
        verdict = "Some say" if len(votes) == 2 else f"it says {votes.pop()}"
        return fits.sum(), (fits & outputs[asked].all(axis=0)).sum(), len(rules), verdict

    sit(solve)


def test_beyond_the_data(sit):
    def solve(paper):
        [points] = plotted(paper.ax).curves
        x, y = points.T
        far, cut = paper.given("prediction at $x = #$"), paper.given("one cut, at $x = #$")
        [knn] = KNNRegressor(paper.given("$k = #$")).fit(x, y).predict([far])
        tree, left, right = (
            TreeRegressor(max_leaves=2).fit(x, y).predict([far, cut - 0.1, cut + 0.1])
        )
        assert left != right
        width, *centres = paper.given("width #, centred at #, # and #")
        *weights, intercept = paper.given("weights are #, # and #, and the intercept is #")
        bumps = intercept + np.exp(-(((far - np.array(centres)) / width) ** 2) / 2) @ weights
        truth = paper.given("true value there is #")
        forecasts = {"Nearby": knn, "boxes": tree, "bumps": bumps}
        return knn, tree, bumps, min(forecasts, key=lambda name: abs(forecasts[name] - truth))

    sit(solve)


def test_straight_and_additive(sit):
    def solve(paper):
        headings, *rows = paper.rows
        levels = [int(re.search(r"= (\d+)", heading)[1]) for heading in headings[1:]]
        cells = [(row[0], level, row[1 + i]) for i, level in enumerate(levels) for row in rows]
        a, b, y = np.array(cells).T

        def fitted(columns, on=slice(None)):
            design = np.column_stack([np.ones(6), *columns])
            return design @ np.linalg.lstsq(design[on], y[on])[0]

        extras = {
            ("Neither", "No new column"): [],
            ("Straightness", "$x_1^2$ alone"): [a**2],
            ("Additivity", "$x_1 x_2$ alone"): [a * b],
            ("Both", "$x_1^2$ and"): [a**2, a * b],
        }
        least = next(name for name in extras if np.allclose(fitted([a, b, *extras[name]]), y))
        return fitted([a], [0, 1])[2], fitted([a, b], [0, 2, 3])[5], *least

    sit(solve)


def test_could_it_be_luck(sit):
    def solve(paper):
        rules, rows_a = paper.given("lists # long, intricate rules, and has # rows")
        rows_b, bits = paper.given("Team B has # rows. It lists every AND rule on # bits")
        keep = 1 - Fraction(str(paper.given("$e = #$")))
        risk = paper.given("only if, its bound is at most #")
        and_rules = sum(1 for _ in itertools.product("10-", repeat=bits))
        needed = next(n for n in itertools.count() if and_rules * keep**n <= risk)
        bound = rules * keep**rows_a
        passes = bound <= risk, and_rules * keep**rows_b <= risk
        verdict = {(0, 0): "Neither", (1, 0): "A's only", (0, 1): "B's only", (1, 1): "Both"}
        return float(bound), needed, verdict[passes]

    sit(solve)


def test_two_simple_lines(sit):
    same = np.positive
    languages = {  # the input's column, the target's, and the way back to the target
        "$y$ against $x$": (same, same, same),
        "$y$ against $x^2$": (np.square, same, same),
        r"$y$ against $\ln x$": (np.log, same, same),
        r"$\ln y$ against $x$": (same, np.log, np.exp),
    }
    grid = np.arange(1.0, 6)
    truths = {
        "square of": 2 + 3 * grid**2,
        "each doubling": 2 + 3 * np.log2(grid),
        "same factor": 2 * 3**grid,
        "unit of $x$ adds": 2 + 3 * grid,
    }

    def forecast(language, x, y, at):
        column, target, back = languages[language]
        return back(np.polyval(np.polyfit(column(x), target(y), 1), column(at)))

    def solve(paper):
        x, y = np.array(paper.rows[1:]).T
        far = paper.given("predict at $x = #$")
        both = re.search(r"first fits (.+?)\. The second fits (.+?)\.", paper.text).groups()
        assert all(np.allclose(forecast(each, x, y, x), y) for each in both)
        [truth] = (truths[words] for words in truths if words in paper.prompts[3])
        [suits] = (n for n in languages if np.allclose(forecast(n, grid, truth, grid), truth))
        return *(forecast(each, x, y, far) for each in both), "both fit exactly", suits

    sit(solve)
