import numpy as np
from pytest import approx
from scipy.optimize import brentq, minimize_scalar

from genlib.coursework import plotted
from tests.problems.worlds import worlds


def test_three_plots(sit):
    def solve(paper):
        f, sd = plotted(paper.ax).named["truth"][:, 1], paper.given(r"\sigma = #")

        def error(w, plots=1):
            y1, y2, y3, new = worlds([*f, f[1]], [sd / plots**0.5] * 3 + [sd]).T
            return np.mean((new - (1 - w) * y2 - w * (y1 + y3) / 2) ** 2)

        paper.cites(r"$w^2 c^2 + \sigma^2 (2 - 2w + \tfrac32 w^2)$")
        c = (f[0] + f[2]) / 2 - f[1]
        for w in (0.1, 0.5, 0.9):
            assert error(w) == approx(w**2 * c**2 + sd**2 * (2 - 2 * w + 3 / 2 * w**2))
        best, many = minimize_scalar(error), minimize_scalar(lambda w: error(w, 10_000))
        assert abs(many.x) < 0.01
        wish = paper.given("at most #")
        verdict = "It takes more" if many.fun <= wish else "No number"
        verdict = "These three" if best.fun <= wish else verdict
        return worlds(f, sd).mean() - f[1], best.x, best.fun, verdict

    sit(solve)


def test_slope_worth_fitting(sit):
    def solve(paper):
        level, slope = paper.given("f = # + #x")
        sd, n = paper.given(r"\sigma = #"), paper.given("runs $n = #")
        x = paper.given("will be run at $x = #")
        truth = level + slope * np.array([-1, 1, x])

        def run(degree, n):
            *means, new = worlds(truth, [sd / n**0.5] * 2 + [sd]).T
            guesses = np.polyval(np.polyfit([-1, 1], means, degree), x)
            return guesses, np.mean((new - guesses) ** 2)

        paper.cites(r"= (\bar f - f)^2 + \operatorname{Var}[\hat f] + \sigma^2$")
        (_, flat), (sloping, line) = runs = run(0, n), run(1, n)
        for guesses, error in runs:
            assert error == approx((guesses.mean() - truth[2]) ** 2 + guesses.var() + sd**2)
        paper.cites(r"variance $\sigma^2 (1 + x^2) / (2n)$")
        assert sloping.var() == approx(sd**2 * (1 + x**2) / (2 * n))
        even = brentq(lambda n: run(0, n)[1] - run(1, n)[1], 1, 100, xtol=1e-4)
        return flat, line, even, "Method A" if flat < line else "Method B"

    sit(solve)
