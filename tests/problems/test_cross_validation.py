import re

import numpy as np
from scipy import stats

from genlib import KNNRegressor, cross_validate, holdout, mse
from genlib.coursework import plotted


def test_bill_for_nesting(sit):
    def solve(paper):
        candidates, inner = paper.given("one of # values of a hyper-parameter by #-fold")
        rows, outer = paper.given("on # rows, by cross-validation with # outer folds")
        inner_fits, refits = [], 0
        for test in np.array_split(range(rows), outer):
            folds = np.array_split(range(rows - len(test)), inner)
            inner_fits += [rows - len(test) - len(fold) for fold in folds] * candidates
            refits += 1
        [size] = set(inner_fits)
        return len(inner_fits) + refits, size, "the whole method once"

    sit(solve)


def test_three_folds_by_hand(sit):
    def solve(paper):
        x, y, folds = np.array(paper.rows[1:7]).T
        cv = [(np.flatnonzero(folds != f), np.flatnonzero(folds == f)) for f in (1, 2, 3)]
        means, missing = {}, []
        for k, *shown in paper.rows[8:]:
            model = KNNRegressor(int(k))
            runs = [cross_validate(model, x, y, cv=[split], loss=mse).mean for split in cv]
            missing += [run for run, cell in zip(runs, shown, strict=True) if run != cell]
            means[int(k)] = np.mean(runs)
        [hidden] = missing
        best = min(means, key=means.get)
        [final] = KNNRegressor(best).fit(x, y).predict([paper.given("an input of #")])
        return hidden, means[best], final

    sit(solve)


def test_simplest_near_tie(sit):
    def solve(paper):
        rows, locked = paper.given("You have # rows, and lock #%")
        folds = paper.given("#-fold")
        plot = plotted(paper.ax)
        low, high = sorted(plot.named["bar"][:, 1])
        # Any errors with this mean and SD will do.
        errors = (low + high) / 2 + (high - low) / 2 * stats.zscore(range(folds), ddof=1)
        limit = errors.mean() + stats.sem(errors)
        near = [setting for setting, mean in plot.named["mean"] if mean <= limit]
        simplest = max(near) if "neighbours" in plot.xlabel else min(near)
        return limit, simplest, len(holdout(rows, locked, rng=0)[0])

    sit(solve)


def test_which_file_had_a_say(sit):
    def solve(paper):
        (_, *files), *rows = paper.rows
        models = [dict(zip(files, counts, strict=True)) for _, *counts in rows]
        first, second, advertised = re.findall(r"on `(\w+)`", paper.text)
        kept = sorted(models, key=lambda model: model[first])[:2]
        shipped = min(kept, key=lambda model: model[second])
        [clean] = set(files) - {first, second}
        losses = np.arange(paper.given("with # rows in each")) < shipped[clean]
        verdict = "Right on average" if advertised == clean else "helped to choose"
        return losses.mean(), stats.sem(losses, ddof=0), verdict

    sit(solve)


def test_really_better(sit):
    def solve(paper):
        size = paper.given("the same # IID")
        (_, a, sd_a), (_, b, sd_b), (_, mean, sd) = paper.rows[1:]
        assert mean == a - b and abs(sd_a - sd_b) < sd < sd_a + sd_b
        differences = mean + sd * stats.zscore(range(size), ddof=1)
        t = differences.mean() / stats.sem(differences)
        verdict = "A is better" if t < -2 else "B is better" if t > 2 else "cannot tell"
        return stats.sem(differences), verdict

    sit(solve)
