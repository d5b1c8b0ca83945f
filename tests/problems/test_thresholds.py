import re

import numpy as np
from scipy.optimize import brentq

from genlib import binary_counts, pr_curve, roc_curve
from genlib.coursework import plotted


def cases(scores, positives, negatives):
    """A label and a score for each case, from the counts at each score."""
    counts = np.rint([*positives, *negatives]).astype(int)
    return np.repeat(np.repeat([1, 0], len(scores)), counts), np.repeat([*scores] * 2, counts)


def test_three_scores_many_ties(sit):
    def areas(y, s):
        return np.array([roc_curve(y, s).auc, pr_curve(y, s).average_precision])

    def solve(paper):
        (_, yes, _), *rows = paper.rows
        scores, positives, negatives = np.transpose(rows)
        y, s = cases(scores, positives, negatives)
        fpr = binary_counts(y, s >= paper.given("a threshold of #")).false_positive_rate
        change = paper.prompts[3]
        if "squared" in change:
            changed = y, s**2
        elif "hundred more" in change:
            changed = cases([*scores, 0], [*positives, 0], [*negatives, 100])
        elif yes.lower() in change:
            changed = cases(scores, 5 * positives, negatives)
        else:
            changed = cases(scores, positives, 5 * negatives)
        before = areas(y, s)
        moves = np.sign(np.round(areas(*changed) - before, 9)).astype(int)
        auc, ap = (["stays", "rises", "falls"][move] for move in moves)
        return fpr, *before, f"The AUC {auc}, and AP {ap}"

    sit(solve)


def test_reading_an_roc_curve(sit):
    def solve(paper):
        path = plotted(paper.ax).named["ROC"]
        y = np.diff(path[:, 1]) > 0  # the cases from the top, since a step up is a positive
        assert (y.sum(), len(y)) == (5, 15)
        nth = ["second", "third", "fourth"].index(re.search(r"(\w+) highest score", paper.text)[1])
        places = np.flatnonzero(y)
        pairs = places[:, None] < np.flatnonzero(~y)
        flagged = y[: places[round(5 * paper.given("a recall of #")) - 1] + 1]
        weights = np.where(flagged, 1 / 5, paper.given("there are # negatives") / 10)
        return np.sum(~pairs[nth + 1]), pairs.mean(), np.average(flagged, weights=weights)

    sit(solve)


def test_reading_a_pr_curve(sit):
    def solve(paper):
        recall, precision = plotted(paper.ax).named["PR"].T
        tp = recall * paper.given("test set are #")
        scores = np.array([4, 3, 2, 1])
        y, s = cases(scores, np.diff(tp, prepend=0), np.diff(tp / precision - tp, prepend=0))
        [threshold] = scores[recall == paper.given("whose recall is #")]
        counts = binary_counts(y, s >= threshold)
        return counts.fp, counts.false_positive_rate, pr_curve(y, s).average_precision

    sit(solve)


def test_cheapest_threshold(sit):
    def solve(paper):
        prices = paper.given("flagged costs £#"), paper.given("cleared costs £#")
        even = brentq(lambda s: (1 - s) * prices[0] - s * prices[1], 0, 1)
        losses = {t: np.dot(errors, prices) for t, *errors in paper.rows[1:]}
        return even, losses[paper.given("a threshold of #")], f"of {min(losses, key=losses.get)}"

    sit(solve)


def test_what_is_wrong_with_the_scores(sit):
    def solve(paper):
        scores, sizes, positives = np.transpose(paper.rows[1:])
        y, s = cases(scores, positives, sizes - positives)
        signs = "".join("+" if y[s == score].mean() > score else "-" for score in scores)
        fault = {"++--": "bold", "--++": "timid", "----": "high", "++++": "low"}[signs]
        y_new, s_new = cases(scores, positives, paper.given("is # times") * (sizes - positives))
        height = y[s == paper.given("a mean score of #")].mean()
        return height, fault, y_new[s_new == paper.given("the bin at #")].mean()

    sit(solve)
