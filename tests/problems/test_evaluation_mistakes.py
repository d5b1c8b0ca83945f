import re
from fractions import Fraction

import numpy as np
from scipy.stats import binom

from genlib.coursework import plotted


def test_audit_a_study(sit):
    def solve(paper):
        reported, cases = paper.given("accuracy of #% on # test rows")
        outcomes = np.arange(cases) < round(reported * cases)
        drop = (outcomes.mean() - paper.given("source, it is #%")) * cases**0.5 / outcomes.std()
        new = re.search(r"meant for new (\w+)", paper.text)[1]
        sound = {
            "Features": "from the first day",
            "Split": f"dealt the {new}",
            "Selection": "label in the training set",
            "Tuning": "accurate on the validation set",
        }
        [fault] = (step for step, words in sound.items() if words not in paper.text)
        return drop, fault

    sit(solve)


def test_best_of_many(sit):
    def solve(paper):
        models, cases, best = paper.given("# classifiers on the same # test cases. The best gets #")
        counts, shown = np.array(paper.rows[1:]).T
        assert np.allclose(shown, binom.cdf(counts, cases, 0.5), atol=5.1e-5, rtol=0)
        one = 1 - shown[counts == best - 1].item()
        chance = binom.pmf(range(1, models + 1), models, one).sum()
        verdict = "Yes: the best" if chance < 0.05 else "No: the best"
        return chance, verdict, paper.given("of # fresh") / 2

    sit(solve)


def test_folds_that_match_the_use(sit):
    def solve(paper):
        sites = int(re.search(r"of (\d+) \w+ in each", paper.text)[1])
        weeks, folds = paper.given("each of # weeks"), paper.given("with # random folds")
        others, held = sites * weeks - 1, sites * weeks // folds - 1
        twins = weeks - 1 - Fraction(weeks - 1, others) * held
        use = paper.text.partition("will be used to")[2].partition(".")[0]
        scheme = "Forward" if "next" in use else "By" if "other" in use else "Random"
        [row] = (row for row in paper.rows if row[0].startswith(scheme))
        return float(twins), row[0], min(row[1:])

    sit(solve)


def test_new_mix_of_cases(sit):
    def solve(paper):
        bars = plotted(paper.ax).named
        errors = np.array([row[1:] for row in paper.rows[1:]])
        test, use = (
            errors.repeat(np.rint(100 * bars[name][:, 1]).astype(int), axis=0).mean(axis=0)
            for name in ("test set", "in use")
        )
        return test[0], use[0], f"{'AB'[test.argmin()]} on the test set, and {'AB'[use.argmin()]}"

    sit(solve)


def test_which_shift(sit):
    def solve(paper):
        old, new = np.array([row[2:] for row in paper.rows[1:]]).reshape(2, 2, 2)
        old, new = old / old.sum(), new / new.sum()
        looks, meanings = old / old.sum(axis=0), old / old.sum(axis=1, keepdims=True)
        classes = np.linalg.solve(looks, new.sum(axis=1))
        guesses = {
            ("Covariate", "Reweight"): meanings * new.sum(axis=1, keepdims=True),
            ("Label", "base rate"): looks * classes,
        }
        fits = [words for words, guess in guesses.items() if np.allclose(guess, new)]
        # A wrong assumption must not give the right error rate by luck.
        for words, guess in guesses.items():
            assert (abs(np.trace(guess) - np.trace(new)) < 0.002) == (words in fits)
        [words] = fits or [("Concept", "new labels")]
        return classes[0], *words

    sit(solve)
