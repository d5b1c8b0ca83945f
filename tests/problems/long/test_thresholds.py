import itertools

import numpy as np
from pytest import approx
from scipy.optimize import minimize_scalar

from genlib.coursework import plotted


def prices(paper):
    return paper.given(r"c_\text{FP} = #"), paper.given(r"c_\text{FN} = #")


def test_ask_an_inspector(sit):
    def solve(paper):
        scores, counts = (np.array(row[1:]) for row in paper.rows)
        (alarm, miss), r = prices(paper), paper.given("at $r = #$")

        def costs(s):
            """Of passing, scrapping and referring: a column for sound, and one for cracked."""
            return np.array([[0, miss], [alarm, 0], [r, r]]) @ [1 - s, s]

        def cheapest(choices):
            plans = list(itertools.product(range(choices), repeat=5))
            return min(costs(scores)[plans, range(5)] @ counts)

        s = np.linspace(0, 1, 200)[1:-1] + 1e-7
        paper.cites(r"$r / c_\text{FN} < s < 1 - r / c_\text{FP}$")
        assert all((costs(s).argmin(axis=0) == 2) == ((r / miss < s) & (s < 1 - r / alarm)))
        dearest = -minimize_scalar(lambda s: -min(costs(s)[:2]), bracket=(0, 0.3, 1)).fun
        hire = cheapest(3) + paper.given("a fixed £#") < cheapest(2)
        return dearest, cheapest(2), cheapest(3), "Hire" if hire else "Do not"

    sit(solve)


def test_curves_that_cross(sit):
    def solve(paper):
        curves, (alarm, miss) = plotted(paper.ax).named, prices(paper)
        rate = paper.given(r"\pi = #")
        worn = np.arange(1000) < round(1000 * rate)
        areas, lowest = [], []
        for name in "AB":
            s = np.empty(1000)  # 1,000 pumps whose scores give this curve
            for among, shares in zip((~worn, worn), np.diff(curves[name], axis=0).T, strict=True):
                s[among] = np.repeat([3, 2, 1], np.rint(shares * among.sum()).astype(int))
            areas.append(np.mean(np.sign(s[worn, None] - s[~worn]) + 1) / 2)
            flags = s >= np.c_[[4, 3, 2, 1]]
            losses = np.sum(alarm * (flags & ~worn) + miss * (~flags & worn), axis=1)
            fpr, tpr = curves[name].T
            assert losses / 1000 == approx(rate * miss * (1 - tpr) + (1 - rate) * alarm * fpr)
            lowest.append(min(losses))
        paper.cites(r"$\pi c_\text{FN} (1 - \mathrm{TPR}) + (1 - \pi) c_\text{FP} \mathrm{FPR}$")
        paper.says("B has an AUC of #", areas[1])
        across, up, _ = np.linalg.lstsq(np.c_[fpr, tpr, np.ones(4)], losses)[0]
        winner = np.argmin(lowest)
        rule = "it too" if winner == np.argmax(areas) else "the wrong one"
        verdict = f"Buy {'AB'[winner]}, whose lowest loss is the smaller. The manager's rule picks"
        return areas[0], -across / up, *lowest, f"{verdict} {rule}"

    sit(solve)
