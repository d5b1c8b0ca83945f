import re

import numpy as np
from scipy.optimize import brentq

from genlib import BinaryCounts, binary_counts, wilson_interval
from genlib.coursework import plotted


def test_figure_in_a_report(sit):
    def solve(paper):
        _, (yes, tp, fn), (no, fp, tn) = paper.rows
        yes, no = yes.lower(), no.lower()
        cells = {
            (yes, "flagged"): tp,
            (yes, "cleared"): fn,
            (no, "flagged"): fp,
            (no, "cleared"): tn,
        }
        whom, what = re.search(r"% of the (\w+) \w+ were (\w+)", paper.text).groups()
        cases = [cell for cell, count in cells.items() for _ in range(int(count))]
        meant = np.mean([what in case for case in cases if whom in case])
        counts = BinaryCounts(tp=int(tp), fn=int(fn), fp=int(fp), tn=int(tn))
        figure = paper.given("#% of the")
        [quoted] = (
            name
            for name in paper.options[1]
            if abs(getattr(counts, name.split(" (")[0].lower().replace(" ", "_")) - figure) < 0.0051
        )
        assert abs(meant - figure) > 0.01
        return meant, quoted, counts.balanced_accuracy

    sit(solve)


def test_trial_to_field(sit):
    def solve(paper):
        yes, no = re.search(r"on 10 (\w+) .* and 20 (\w+) ones", paper.text).groups()
        marks = plotted(paper.ax).named
        readings = np.concatenate([marks[yes][:, 0], marks[no][:, 0]])
        cut = paper.given("a reading of # or")
        flagged = readings >= cut if "or more" in paper.text else readings <= cut
        truth = np.arange(30) < 10
        counts = binary_counts(truth, flagged)

        def precision(base_rate):
            weights = np.where(truth, base_rate / 10, (1 - base_rate) / 20)
            return np.average(truth[flagged], weights=weights[flagged])

        even = brentq(lambda base_rate: precision(base_rate) - 0.5, 0, 1)
        in_field = precision(paper.given("In the field, #%"))
        return counts.recall, counts.false_positive_rate, in_field, even

    sit(solve)


def test_better_than_a_coin(sit):
    def solve(paper):
        total, positives = paper.given("test set has #"), paper.given("of which # are")

        def coin(chance):
            tp, fp = round(chance * positives), round(chance * (total - positives))
            return BinaryCounts(tp=tp, fp=fp, fn=positives - tp, tn=total - positives - fp)

        coins = [coin(chance) for chance in np.linspace(0, 1, 11)]

        def beats_them_all(option):
            name, value = re.fullmatch(r"An? (.+) of (.+)", option).groups()
            name = name.lower().replace(" ", "_").replace("₁", "1")
            return float(value) > np.nanmax([getattr(c, name) for c in coins]) + 1e-9

        [best] = filter(beats_them_all, paper.options[2])
        ours = coin(paper.given("with probability #"))
        return ours.accuracy, ours.f1, best

    sit(solve)


def test_one_against_the_rest(sit):
    def solve(paper):
        (_, *names), *rows = paper.rows
        pairs = [
            (row, column)
            for row, *counts in rows
            for column, count in zip(names, counts, strict=True)
            for _ in range(int(count))
        ]
        truth, said = np.transpose(pairs)[:: 1 if "row below is a true" in paper.text else -1]
        each = {name: binary_counts(truth == name, said == name) for name in names}
        ours = each[re.search(r"Take “(\w+)”", paper.text)[1]]
        others = re.findall(r"“(\w+)” (?:it )?is (\d\.\d+)", paper.text)
        assert all(abs(each[name].f1 - float(f1)) < 0.0051 for name, f1 in others)
        macro = (ours.f1 + sum(float(f1) for _, f1 in others)) / 3
        return ours.precision, ours.false_positive_rate, macro

    sit(solve)


def test_whose_recall_is_proven(sit):
    def solve(paper):
        trials = [(int(found), int(positives)) for _, _, positives, found in paper.rows[1:]]
        a, b = (np.arange(positives) < found for found, positives in trials)
        target = paper.given("more than #%")
        # Wilson's interval must reach the same verdict as the plain one.
        passes = [wilson_interval(*trial).low > target for trial in trials]
        verdict = ["Neither", "A only", "B only", "Both"][passes[0] + 2 * passes[1]]
        return a.std() / len(a) ** 0.5, b.mean() - 2 * b.std() / len(b) ** 0.5, verdict

    sit(solve)
