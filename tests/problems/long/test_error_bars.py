import itertools
import math
from functools import reduce

import numpy as np
from pytest import approx


def chances_of_totals(values, draws):
    """Each possible total of so many draws from these whole numbers, and its chance."""
    one = np.bincount(values - min(values)) / len(values)
    chances = reduce(np.convolve, [one] * draws)
    return draws * min(values) + np.arange(len(chances)), chances


def test_lead_at_each_hospital(sit):
    def solve(paper):
        d, groups = np.int_(paper.rows[1][1:]), paper.given("$G = #$")
        paper.says(r"\bar d = #", d.mean())
        totals, chances = chances_of_totals(d, groups)
        variance = chances @ (totals / groups - d.mean()) ** 2
        paper.cites(r"$\sum_g (d_g - \bar d)^2 / G^2$")
        assert variance == approx(np.sum((d - d.mean()) ** 2) / groups**2)
        _, copies = chances_of_totals(np.int_(d == d.max()), groups)
        width = paper.given("at most # points")
        needed = next(g for g in itertools.count(1) if 2 * d.std() / g**0.5 <= width)
        low = d.mean() - 2 * variance**0.5
        verdict = "A lead is shown" if low > 0 else "Not even"
        verdict = "A worthwhile" if low > paper.given("is over # points") else verdict
        return variance**0.5, copies[0], needed, verdict

    sit(solve)


def test_best_of_many_changes(sit):
    def p_value(n, c):
        leads, chances = chances_of_totals(np.array([-1, 1]), n)
        return chances[abs(leads) >= abs((n - c) - c)].sum()

    def solve(paper):
        m, n, c = paper.given("$m = #$"), paper.given("$n = #$"), paper.given("$c = #$")
        p, level = p_value(n, c), paper.given(r"\alpha = #") / m
        paper.cites(r"$p = 2^{1 - n} \sum_{j=0}^{c} \binom{n}{j}$")
        assert p == approx(2 ** (1 - n) * sum(math.comb(n, j) for j in range(c + 1)))
        # The worst case for the correction: no two tests ever give a false alarm together.
        _, chances = chances_of_totals(np.arange(2), n)
        alarms = [p_value(n, j) <= level for j in range(n + 1)]
        assert m * chances[alarms].sum() <= 0.05
        fewest = next(n for n in itertools.count(1) if p_value(n, 0) <= level)
        return p, fewest, "It is significant" if p <= level else "It is not"

    sit(solve)
