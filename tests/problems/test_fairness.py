import re

import numpy as np
from scipy.optimize import brentq
from scipy.stats import sem

from genlib import BinaryCounts, binary_counts, wilson_interval
from genlib.coursework import plotted


def test_hidden_in_the_average(sit):
    def solve(paper):
        overall = paper.given("gets #% of the")
        share, in_use = paper.given("supplied #%"), paper.given("supplies #%")
        err_a = paper.given("an error rate of #%")
        rival = paper.given("gets #% wrong in group $a$, and #%")

        def mixed(errors, share):
            return np.average(errors, weights=[1 - share, share])

        def err_b(err_a):
            return brentq(lambda err: mixed([err_a, err], share) - overall, 0, 1)

        ours = err_a, err_b(err_a)
        first, second = (bool(mixed(rival, w) < mixed(ours, w)) for w in (share, in_use))
        where = [["neither", "In use only"], ["benchmark only", "both"]][first][second]
        return err_b(0), ours[1], mixed(ours, in_use), where

    sit(solve)


def test_reading_an_audit(sit):
    def solve(paper):
        drawn = plotted(paper.ax).named
        recalls = {row: recall for recall, row in drawn["recall"]}
        found = {}
        for group, size in paper.rows[1:]:
            (low, row), (high, _) = drawn[group]
            found[group] = np.arange(size) < round(size * recalls[row])
            assert np.allclose([low, high], wilson_interval(found[group].sum(), int(size)))
        missed = np.sum(~found[re.search(r"of the ill (\w+ \w+)", paper.text)[1]])
        sex = re.search(r"for all the (\w+)", paper.text)[1]
        pooled = np.concatenate([found[f"{age} {sex}"] for age in ("younger", "older")]).mean()
        ends = drawn[re.search(r"report about (\w+ \w+)", paper.text)[1]][:, 0]
        ends_above = np.sum(ends > paper.given("a recall above #"))
        return missed, pooled, ["is missed", "too few", "is met"][ends_above]

    sit(solve)


def test_deleting_the_column(sit):
    def solve(paper):
        ahead, behind = re.search(r"for (\w+) minus the rate for (\w+)", paper.text).groups()
        new, old = {}, {}
        for sex, *counts in list(zip(*paper.rows, strict=True))[1:]:
            people, qualified, tp_old, tp, selected = map(int, counts)
            fp = selected - tp
            new[sex.lower()] = BinaryCounts(
                tp=tp, fp=fp, fn=qualified - tp, tn=people - qualified - fp
            )
            old[sex.lower()] = tp_old / qualified
        gap = new[ahead].recall - new[behind].recall
        change = gap - (old[ahead] - old[behind])
        mover = max(old, key=lambda sex: abs(new[sex].recall - old[sex]))
        way = "more" if new[mover].recall > old[mover] else "fewer"
        effect = f"{'widens' if change > 0 else 'narrows'}, mainly as {way} {mover}"
        selection = new[ahead].selection_rate - new[behind].selection_rate
        return selection, gap, "much as it was" if abs(change) < 0.03 else effect

    sit(solve)


def test_model_or_label(sit):
    def solve(paper):
        audit, recorded, real = {}, {}, {}
        for group, column in ("a", 1), ("b", 2):
            kinds = [("Positive" in row[0], "flagged" in row[0]) for row in paper.rows[1:]]
            counts = [int(row[column]) for row in paper.rows[1:]]
            label, flag = np.repeat(kinds, counts, axis=0).T
            audit[group] = binary_counts(label, flag).recall
            recorded[group], real[group] = label.mean(), flag.mean()
        group = re.search(r"report for group \$(\w)", paper.text)[1]
        label, model = (bool(abs(r["a"] - r["b"]) > 1e-9) for r in (recorded, audit))
        fault = [["Neither", "in the model"], ["in the label", "Both"]][label][model]
        return audit[group], real[group], fault

    sit(solve)


def test_what_the_gap_shows(sit):
    findings = {
        "Amazon": "Unnamed sources",
        "Google": "gender setting",
        "Apple": "No evidence",
        "extra care": "predicted cost",
        "COMPAS": "not re-arrested",
    }

    def solve(paper):
        a, b = (1.0 * (np.arange(size) < offers) for _, size, offers in paper.rows[1:])
        gap, se = a.mean() - b.mean(), np.hypot(sem(a, ddof=0), sem(b, ddof=0))
        cause = "caused by" if "identical simulated accounts" in paper.text else "still unknown"
        [finding] = (words for case, words in findings.items() if case in paper.prompts[3])
        return gap, se, cause if abs(gap) > 2 * se else "could be luck", finding

    sit(solve)
