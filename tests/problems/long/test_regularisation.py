import numpy as np
from pytest import approx
from scipy.optimize import brentq

from tests.problems.worlds import worlds


def test_trusting_the_factory(sit):
    def solve(paper):
        x, y = (np.array(row[1:]) for row in paper.rows[1:])
        sd, u, lam = paper.given(r"\sigma = #"), paper.given("$u = #"), paper.given(r"\lambda = #")

        def fit(y, lam):
            """The penalty is the squared miss on one invented reading."""
            targets = np.insert(y, len(x), lam**0.5 * u, axis=-1)
            return np.linalg.lstsq(np.append(x, lam**0.5)[:, None], targets.T)[0][0]

        def error(w, lam):
            return np.mean((fit(worlds(w * x, sd), lam) - w) ** 2)

        def excess(loss):
            return error(u - loss, lam) - error(u - loss, 0)

        kappa, w = x @ x, paper.given("the true gain is #")
        paper.cites(r"$\hat w = (\sum_n x_n y_n + \lambda u) / (\kappa + \lambda)$")
        assert fit(y, lam) == approx((x @ y + lam * u) / (kappa + lam))
        paper.cites(r"$(\lambda^2 (u - w)^2 + \kappa \sigma^2) / (\kappa + \lambda)^2$")
        assert error(w, lam) == approx((lam**2 * (u - w) ** 2 + kappa * sd**2) / (kappa + lam) ** 2)
        wins = sum(excess(loss) < 0 for loss in paper.given("fallen by between # and #"))
        verdict = ["It is sure to be worse", "It could be either", "It is sure to be better"][wins]
        return fit(y, lam), error(w, lam), brentq(excess, 0, 5, xtol=1e-4), verdict

    sit(solve)


def test_one_step_size(sit):
    def solve(paper):
        _, q, r = np.transpose(paper.rows[1:])
        X = np.kron(np.diag(2 * q) ** 0.5, [[1], [-1]])  # four flats with those means
        y = X @ (r / q) + [1, 1, -1, -1]
        assert np.mean(X**2, axis=0) == approx(q) and X.T @ y / 4 == approx(r)
        alpha, eta = paper.given(r"\alpha = #"), paper.given(r"\eta = #")
        best = np.linalg.solve(X.T @ X + 4 * alpha * np.eye(2), X.T @ y)

        def step(w, eta):
            return w - eta * (2 * X.T @ (X @ w - y) / 4 + 2 * alpha * w)

        w = np.array([0.7, -1.3])
        paper.cites(r"$(1 - 2\eta\alpha) w_j - 2\eta (q_j w_j - r_j)$")
        assert step(w, eta) == approx((1 - 2 * eta * alpha) * w - 2 * eta * (q * w - r))
        paper.cites(r"$\hat w_j = r_j / (q_j + \alpha)$")
        assert best == approx(r / (q + alpha))
        paper.cites(r"by $1 - 2\eta (q_j + \alpha)$")
        assert (step(w, eta) - best) / (w - best) == approx(1 - 2 * eta * (q + alpha))

        budget, path = paper.given("runs # steps"), [np.zeros(2)]
        while len(path) <= 2 * budget:
            path.append(step(path[-1], eta))
        off = abs(path / best - 1)
        verdict = "No, it diverges" if max(off[budget]) > 1 else "No, it stops"
        return (
            best[1] / np.linalg.lstsq(X, y)[0][1],
            brentq(lambda eta: max(abs(step(np.zeros(2), eta) / best - 1)) - 1, 1e-4, 1),
            np.argmax(off[:, 1] <= 0.01),
            "Yes" if max(off[budget]) <= 0.01 else verdict,
        )

    sit(solve)
