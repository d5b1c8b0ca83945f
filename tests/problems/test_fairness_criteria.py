import re

import numpy as np
from scipy.optimize import brentq

from genlib import BinaryCounts, binary_counts
from genlib.coursework import plotted


def counts(tp, fn, fp, tn):
    return BinaryCounts(tp=int(tp), fn=int(fn), fp=int(fp), tn=int(tn))


def test_which_criterion_holds(sit):
    def solve(paper):
        groups = {name: counts(*cells) for name, *cells in paper.rows[1:]}
        first, second, third = (groups[prompt[-4:-1]] for prompt in paper.prompts[:3])

        def equal(rate):
            a, b = (getattr(group, rate) for group in groups.values())
            return a.count * b.total == b.count * a.total

        met = {
            "Demographic": equal("selection_rate"),
            "Predictive": equal("precision"),
            "odds": equal("recall") and equal("false_positive_rate"),
            "opportunity": equal("recall") and not equal("false_positive_rate"),
        }
        [criterion] = filter(met.get, met)
        return first.selection_rate, second.precision, third.false_positive_rate, criterion

    sit(solve)


def test_gap_that_must_open(sit):
    def precision(base_rate, tpr, fpr):
        return base_rate * tpr / (base_rate * tpr + (1 - base_rate) * fpr)

    def solve(paper):
        a, b = paper.given("base rate is #% in group $a$, and #%")
        known, tpr = paper.given("the precision is #%"), 0.7  # any recall will do
        fpr = brentq(lambda fpr: precision(a, tpr, fpr) - known, 0, 1)
        changes = {
            "The two base rates become equal": (a, tpr, fpr),
            "The model makes no false positives": (b, tpr, 0),
            "The model makes no false negatives": (b, 1, fpr),
            "The false positive rate is halved": (b, tpr, fpr / 2),
        }

        def gives_parity(option):
            base_rate, *rates = changes.get(option, (b, tpr, fpr))
            return precision(a, *rates) == precision(base_rate, *rates)

        [way_out] = filter(gives_parity, paper.options[2])
        return tpr / fpr, precision(b, tpr, fpr), way_out

    sit(solve)


def test_price_of_a_lottery(sit):
    def solve(paper):
        recall = paper.given("a recall of #")
        curves = plotted(paper.ax).named
        fpr = {g: np.interp(recall, *curves[f"group {g}"].T[::-1]) for g in "ab"}
        sent, other = sorted(fpr, key=fpr.get)
        size, base_rate = paper.given("has # people, and a base rate of #%")
        model = np.array([fpr[sent], recall])  # the chance of selection in each class
        lottery = paper.given("with probability #")

        def chances(u):
            return (1 - u) * model + u * lottery

        def errors(u):
            return size * np.dot([1 - base_rate, base_rate], abs(chances(u) - [0, 1]))

        u = brentq(lambda u: chances(u)[0] - fpr[other], 0, 1)
        return fpr[other] - fpr[sent], f"${sent}$", u, errors(u) - errors(0)

    sit(solve)


def test_argue_for_a_criterion(sit):
    concerns = {
        "passed over": "recall",
        "innocent": "false positive rate",
        "same weight": "precision",
        "equally suited": "selection rate",
    }

    def solve(paper):
        [rate] = (rate for words, rate in concerns.items() if words in paper.text)
        size = paper.given("each have # validation cases")
        rates = {}
        for group, threshold, tp, fp in paper.rows[1:]:
            positives = paper.given(f"{group} has #")
            cells = counts(tp, positives - tp, fp, size - positives - fp)
            rates[threshold] = getattr(cells, rate.replace(" ", "_"))
        fixed = rates.pop("fixed")
        gaps = {threshold: abs(value - fixed) for threshold, value in rates.items()}
        return rate, gaps[re.search(r"With the (\w+)", paper.text)[1]], min(gaps, key=gaps.get)

    sit(solve)


def test_one_threshold_for_everyone(sit):
    def solve(paper):
        fprs, finding = [], "calibrated"
        for group in "$a$", "$b$":
            rows = [row[1:] for row in paper.rows if row[0] == group]
            y = np.concatenate([np.arange(people) < positives for _, people, positives in rows])
            s = np.concatenate([np.full(int(people), score) for score, people, _ in rows])
            fprs.append(
                binary_counts(y, s >= paper.given("score of # or more")).false_positive_rate
            )
            excess = np.array([score - y[s == score].mean() for score in set(s)])
            if not np.allclose(excess, 0):
                assert all(excess > 0.1) and finding == "calibrated"
                finding = f"overstates the risk in group {group}"
        return *fprs, finding

    sit(solve)
