import numpy as np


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
