import re

import numpy as np
from scipy.special import beta, gammaln

from genlib.coursework import plotted


def expected_excess(rows, p, signal, noise):
    """From the laws of a random projection (beta) and of an inverse Gram matrix's diagonal."""
    spare = (abs(rows - p) + 1) / 2
    inverse_chi2 = np.exp(gammaln(spare - 1) - gammaln(spare)) / 2
    a, b = (p - rows) / 2, rows / 2
    unseen = beta(a + 1, b) / beta(a, b) if p > rows else 0
    return signal * unseen + noise * min(rows, p) * inverse_chi2


def world(paper):
    return paper.given("$p = #$"), paper.given(r"\rVert^2 = #$"), paper.given(r"\sigma^2 = #$")


def test_shortest_perfect_fit(sit):
    def solve(paper):
        data = np.array([[float(str(cell).strip("$")) for cell in row] for row in paper.rows[1:]])
        Phi, y = data[:, :3], data[:, 3]
        # Descent is an affine map, so a matrix power takes a million steps at once.
        step = np.eye(4) - 0.02 * np.vstack([Phi.T @ np.c_[Phi, -y], np.zeros(4)])
        w = np.linalg.matrix_power(step, 2**20)[:3, 3]
        changes = {
            "fourth feature": (np.c_[Phi, [0.3, 0.7]], y),
            "second row is": (Phi[:1], y[:1]),
            "third row": (np.vstack([Phi, [0.31, -0.7, 0.113]]), [*y, 50]),
            "third feature": (Phi[:, :2], y),
        }
        [changed] = (data for words, data in changes.items() if words in paper.text)
        after = np.linalg.lstsq(*changed)[0]
        way = "It falls" if after @ after < w @ w else "It rises"
        return w[paper.given("does $w_#$") - 1], w @ w, way

    sit(solve)


def test_use_the_new_rows(sit):
    def solve(paper):
        now, extra = paper.given("have # rows, and are offered # more")
        sizes = {text: int(re.search(r"\d+", text)[0]) for text in paper.options[2]}

        def error(rows):
            return expected_excess(rows, *world(paper))

        return error(now), error(now + extra), min(sizes, key=lambda text: error(sizes[text]))

    sit(solve)


def test_bias_past_the_threshold(sit):
    def solve(paper):
        rows, (p, signal, noise) = paper.given("$N = #$"), world(paper)

        def terms(p):
            w = np.full(p, (signal / p) ** 0.5)
            bias2 = np.sum((rows / p * w - w) ** 2)
            total = expected_excess(rows, p, signal, noise)
            return np.array([bias2, total - bias2, total])

        ways = np.where(terms(paper.given("has # features")) > terms(p), "rises", "falls")
        return *terms(p)[:2], "Bias² {}, variance {}, and their sum {}".format(*ways)

    sit(solve)


def test_two_valleys_and_a_peak(sit):
    def solve(paper):
        curves = plotted(paper.ax).named
        (sizes, training), validation = curves["training"].T, curves["validation"][:, 1]
        rows = sizes[training == 0].min()
        assert rows == sizes[validation.argmax()]
        [perfect] = set(training[validation == validation.min()] == 0)
        best = "A model that fits every" if perfect else "misses some"
        return rows, paper.given("with # weights?") - rows, best, "error, and lower"

    sit(solve)


def test_why_is_the_error_so_high(sit):
    def solve(paper):
        rows, measured = paper.given("has # rows, each with # measurements")
        folds = paper.given("In #-fold")
        # Every term is a product of two things, each a measurement or the constant 1.
        p = len(np.triu_indices(measured + 1)[0])

        def seen(rows):
            [size] = {rows - len(fold) for fold in np.array_split(np.arange(rows), folds)}
            return size

        def regime(rows):
            ratio = seen(rows) / p
            return "peak" if 0.95 < ratio < 1.05 else "wide" if ratio < 1 else "tall"

        before, after = regime(rows), regime(paper.given("grows to # rows"))
        cause = {"tall": "Bias", "peak": "Variance", "wide": "Unseen"}[before]
        outcome = {("tall", "tall"): "stays", ("peak", "tall"): "falls", ("wide", "peak"): "rises"}
        return p, seen(rows), cause, outcome[before, after]

    sit(solve)
