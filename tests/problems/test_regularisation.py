import re

import numpy as np
from scipy.optimize import brentq, minimize_scalar

from genlib import LinearRegressor
from genlib.coursework import plotted


def lowest(cost, high=100):
    return minimize_scalar(cost, bounds=(0, high), method="bounded", options={"xatol": 1e-8}).x


def centred_axes(rows, columns):
    """Orthonormal columns, each with mean zero."""
    return np.linalg.qr(np.vander(np.linspace(-1, 1, rows), columns + 1, increasing=True))[0][:, 1:]


def test_ridge_with_two_weights(sit):
    def solve(paper):
        rows, alpha = paper.given("$N = #$ rows"), paper.given(r"$\alpha = #$")
        gram = np.reshape(paper.given(r"# & # \\ # & #"), (2, 2))
        moments = paper.given(r"{pmatrix} # \\ # \end")
        *means, mean = paper.given("means # and #, and the target has mean #")
        on_misses = 1 / (2 * rows) if "{2N}" in paper.text else 1 / rows
        on_weights = alpha / 2 if r"\frac{\alpha}{2}" in paper.text else alpha
        lam = on_weights / on_misses
        X = centred_axes(rows, 2) @ np.linalg.cholesky(gram).T
        y = np.linalg.lstsq(X.T, moments)[0]
        w0, w1, _ = LinearRegressor(lam=lam).fit(X + means, y + mean).weights_
        names = {0.5: r"$N \alpha / 2$", 1: r"$N \alpha$", 2: r"$2 N \alpha$"}
        return names[round(lam / (rows * alpha), 6)], w1, w0

    sit(solve)


def test_is_the_bias_worth_it(sit):
    def solve(paper):
        w, noise = paper.given("$w = #$"), paper.given(r"\sigma^2 = #$")
        x, lam = paper.given("x_n^2 = #$") ** 0.5, paper.given(r"$\lambda = #$")
        # One row, and two equally likely noises, have the right mean and variance.
        targets = w * x + np.array([-1, 1]) * noise**0.5

        def fits(lam):
            return np.linalg.lstsq([[x], [lam**0.5]], [targets, [0, 0]])[0][0]

        def error(lam):
            return np.mean((fits(lam) - w) ** 2)

        way = "larger" if error(1.01 * lam) < error(lam) else "smaller"
        verdict = f"and a {way} λ" if error(lam) < error(0) else f"but a {way} λ"
        return (fits(lam).mean() - w) ** 2, fits(lam).var(), verdict

    sit(solve)


def test_weights_on_the_way_down(sit):
    def solve(paper):
        name = re.search(r"for feature (\w)", paper.text)[1]
        curve = plotted(paper.ax).named[name]
        times, lam = paper.given("multiplied by #. They"), paper.given("at λ = #?")
        start, height = np.interp([0, lam], *curve.T)
        power = 1 if curve[-1, 1] == 0 else 2

        def fit(kappa):
            return lowest(lambda w: kappa * (w - start) ** 2 + lam * w**power, high=10)

        kappa = brentq(lambda kappa: fit(kappa) - height, 0.1, 100, xtol=1e-4)
        return "stays the same" if power == 1 else "fades", kappa, fit(times * kappa)

    sit(solve)


def test_step_with_weight_decay(sit):
    def solve(paper):
        alpha, eta = paper.given(r"\alpha = #$"), paper.given(r"\eta = #$")
        w = np.array(paper.given("$w_1 = #$ and $w_2 = #$"), dtype=float)
        batch = np.array(paper.rows[1:])

        def gradient(w, alpha):
            def cost(w):
                return np.mean((batch[:, :2] @ w - batch[:, 2]) ** 2) + alpha * w @ w

            # A central difference is exact for a quadratic.
            return np.array([(cost(w + h) - cost(w - h)) / 2 for h in np.eye(2)])

        path = [w]
        for _ in range(paper.given("in # batches")):
            path.append(path[-1] - eta * gradient(path[-1], alpha))
        return gradient(w, 0)[0], path[1][0], path[-1][1]

    sit(solve)


def test_what_did_the_routine_do(sit):
    def solve(paper):
        lam, intercept = paper.given(r"\lambda = #$"), paper.given("intercept of #,")
        rows, mean = paper.given("on # rows whose mean target is #")
        kappas, plain, returned = np.array([row[1:] for row in paper.rows[1:]]).T
        X = centred_axes(rows, 3) * kappas**0.5
        y, sd = mean + X @ plain, X.std(axis=0)

        def ridge(X, lam, **options):
            return LinearRegressor(lam=lam, **options).fit(X, y).weights_

        lasso = [
            lowest(lambda w, x=x: np.sum((y - w * x) ** 2) + lam * abs(w), high=10) for x in X.T
        ]
        suspects = {
            "beside the mean": ridge(X, rows * lam),
            "absolute values": [mean, *lasso],
            "standardised": ridge(X / sd, lam) / [1, *sd],
            "the intercept": ridge(np.c_[np.ones(rows), X], lam, intercept=False),
        }
        [fault] = (
            name
            for name, w in suspects.items()
            if np.allclose(w, [intercept, *returned], atol=0.051)
        )
        sound = ridge(X, lam)[1:]
        asked = "ABC".index(re.search(r"should feature (\w)", paper.text)[1])
        return f"of {'ABC'[np.argmin(sound / plain)]}", sound[asked], fault

    sit(solve)
