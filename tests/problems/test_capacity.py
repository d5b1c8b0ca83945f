import re

import numpy as np
from scipy.optimize import brentq

from genlib import KNNRegressor, mse
from genlib.coursework import plotted


def test_first_cut(sit):
    def squared_error(targets):
        return np.sum((targets - targets.mean()) ** 2)

    def solve(paper):
        sides = [np.repeat([1, 0], [int(ones), int(zeros)]) for _, ones, zeros in paper.rows[1:]]
        cuts = sides[:2], sides[2:]
        gains = [squared_error(np.concatenate(cut)) - sum(map(squared_error, cut)) for cut in cuts]
        misses = np.concatenate([side != round(side.mean()) for side in cuts[np.argmax(gains)]])
        assert len(misses) == paper.given("trained on #")
        return *gains, misses.mean(), "training error rate cannot rise"

    sit(solve)


def test_extra_weights(sit):
    def solve(paper):
        rows, noise = paper.given("fitted to # rows, whose noise has variance #")
        many, few = paper.given("has # weights"), paper.given("keeps only #")
        missed = paper.given("adds # to each")

        def hat(weights):  # turns the training noise into the predictions' noise
            features = np.cos(np.outer(np.linspace(0, np.pi, rows), range(weights)))
            basis, _ = np.linalg.qr(features)
            return basis @ basis.T

        train = noise * np.sum((np.eye(rows) - hat(many)) ** 2) / rows
        large, small = (noise * np.sum(hat(weights) ** 2) for weights in (many, few))
        even = brentq(lambda n: large / n - small / n - missed, 1, 1e5)
        return train, noise + min(large / rows, small / rows + missed), even

    sit(solve)


def test_two_learning_curves(sit):
    def solve(paper):
        named = plotted(paper.ax).named
        train, val = (
            {name: dict(named[f"{name}, {role}"]) for name in "AB"}
            for role in ("training", "validation")
        )
        supple = min("AB", key=lambda name: sum(train[name].values()))
        first, second = paper.given("With # rows, how"), paper.given("You have # rows")
        *_, before, last = val[re.search(r"team uses (\w)", paper.text)[1]].values()
        return (
            val[supple][first] - train[supple][first],
            min(val[name][second] for name in "AB"),
            "more training rows" if last < before else "more capacity",
        )

    sit(solve)


def test_turn_the_dial(sit):
    def solve(paper):
        used = paper.given("to #. You try")
        errors = {setting: (train, val) for setting, train, val in paper.rows[1:]}
        best = min(errors, key=lambda setting: errors[setting][1])
        train, val = errors[used]
        fault = "overfits" if train < errors[best][0] else "underfits"
        cure = "raise" if best > used else "lower"
        assert (cure == "raise") == ((fault == "underfits") == ("of leaves" in paper.text))
        return val - train, errors[best][1], f"It {fault}, so {cure}"

    sit(solve)


def test_one_neighbour_or_three(sit):
    def solve(paper):
        x, y, x_val, y_val = (np.array(row[1:]) for row in paper.rows)
        one, three = (mse(y_val, KNNRegressor(k).fit(x, y).predict(x_val)) for k in (1, 3))
        return one, three, "1$, which has more" if one < three else "3$, which has less"

    sit(solve)
