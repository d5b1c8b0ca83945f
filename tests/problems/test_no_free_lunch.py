import itertools
import re
from fractions import Fraction

import numpy as np

from genlib import KNNClassifier, boolean_inputs
from genlib.coursework import plotted


def test_the_books_must_balance(sit):
    rng = np.random.default_rng(0)

    def solve(paper):
        unseen = 2 ** paper.given("input is # bits") - paper.given("on # distinct inputs")
        family, inside = paper.given("In # of these worlds, it makes # mistakes")
        wrong = boolean_inputs(unseen) != rng.integers(2, size=unseen)  # any predictions will do
        counts = np.sort(wrong.sum(axis=1))
        assert counts[:family].sum() <= inside <= counts[-family:].sum()
        return wrong.sum(), (wrong.sum() - inside) / wrong[family:].size

    sit(solve)


def test_a_world_to_fail_in(sit):
    def solve(paper):
        x, y = (np.array(row[1:], dtype=int) for row in paper.rows)
        lists = re.search(r"inputs ([\d, ]+) have the labels ([\d, ]+)", paper.text).groups()
        unseen, truth = (np.array(each.split(", "), dtype=int) for each in lists)
        assert sorted([*x, *unseen]) == list(range(1, paper.given("from 1 to #") + 1))

        def predict(rows, at):
            nearest = KNNClassifier(1).fit(x[rows], y[rows]).predict(at - 0.1)  # ties go down
            return 1 - nearest if "opposite" in paper.text else nearest

        guesses = predict(x > 0, unseen)
        worst = max(boolean_inputs(len(unseen)), key=lambda world: (world != guesses).sum())
        left_out = np.concatenate([predict(x != each, x[x == each]) for each in x])
        return np.mean(guesses != truth), ", ".join(map(str, worst)), np.mean(left_out != y)

    sit(solve)


def test_betting_on_a_prior(sit):
    def solve(paper):
        ax = paper.ax
        [bars] = plotted(ax).curves
        chances = bars[:, 1]
        worlds = np.array([tick.get_text().split(", ") for tick in ax.get_xticklabels()], dtype=int)
        assert np.isclose(chances.sum(), 1) and np.ptp(chances) > 0
        errors = {
            guess: chances @ (worlds != guess).mean(axis=1)
            for guess in itertools.product((0, 1), repeat=2)
        }
        one = chances @ worlds[:, int("$v$" in paper.prompts[0])]
        tried = paper.given("predicts # for $u$ and # for $v$")
        u, v = min(errors, key=errors.get)
        return one, errors[tried], f"{u} for u, and {v} for v", "equally likely"

    sit(solve)


def test_a_free_lunch_is_announced(sit):
    def solve(paper):
        trials, mistakes = paper.given("runs # independent"), paper.given("make # mistakes")
        unseen = np.arange(trials) >= paper.given("in # trials the test input")
        wrong = np.arange(trials)[::-1] < mistakes
        off = wrong[unseen].mean()
        z = (off - 0.5) / np.sqrt(0.25 / unseen.sum())
        assert not 2 < abs(z) < 5
        account = "Memory" if abs(z) <= 2 else "they suit" if z < 0 else "they defy"
        return off, np.where(unseen, 0.5, 0).mean(), account

    sit(solve)


def test_let_cross_validation_choose(sit):
    def solve(paper):
        skill = Fraction(str(paper.given("with probability #")))
        errors = dict.fromkeys(["1-NN", "contrarian", "selector"], 0)
        for _, *cells in paper.rows[1:]:
            chance, error = (Fraction(str(cell)) for cell in cells)
            errors["1-NN"] += chance * error
            errors["contrarian"] += chance * (1 - error)
            for odds, choose in (skill, min), (1 - skill, max):
                errors["selector"] += chance * odds * choose(error, 1 - error)
        return float(errors["contrarian"]), float(errors["selector"]), min(errors, key=errors.get)

    sit(solve)
