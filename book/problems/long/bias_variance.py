"""Long questions on bias and variance."""

from matplotlib.axes import Axes
from matplotlib.ticker import MultipleLocator
from numpy.random import Generator

from book._practice import Explain, Number, Picture, Variant, one_of, problem, require
from book._practice.long import derivation, judgement
from genlib.notebook.colours import INK


@problem("Three plots of barley", kind="choose and justify", section="trading-one-for-the-other")
def three_plots(rng: Generator) -> Variant:
    low = int(rng.integers(30, 61))
    middle = low + int(rng.integers(5, 11))
    high = middle + int(rng.integers(-3, 4))
    c, sd = (low + high) / 2 - middle, int(rng.integers(3, 8))
    require(c <= -2)
    noise = sd**2
    w = noise / (c**2 + 1.5 * noise)
    require(w > 0.2)
    bias2, variance = (w * c) ** 2, noise * ((1 - w) ** 2 + w**2 / 2)
    best = bias2 + variance + noise
    verdict = int(rng.integers(3))
    target = round([1.12 * best, (best + noise) / 2, 0.8 * noise][verdict])
    conclusion = [
        f"These three plots are enough: the best $w$ gives {best:.1f}, which is under {target}.",
        f"It takes more plots: {target} is under {best:.1f}, but over the noise of {noise}.",
        f"No number of plots is enough: {target} is under the noise of {noise}.",
    ][verdict]

    def draw(ax: Axes) -> None:
        ax.plot([1, 2, 3], [low, middle, high], "o", color=INK, ms=7, label="truth")
        ax.set(xlim=(0.5, 3.5), xticks=[1, 2, 3], ylim=(low - 1, max(middle, high) + 1))
        ax.set(xlabel="dose of fertiliser", ylabel="true mean harvest (kg)")
        ax.yaxis.set_major_locator(MultipleLocator(1))
        ax.grid(True)

    return Variant(
        "In a farm trial, three plots of barley get doses 1, 2 and 3 of a fertiliser. Their "
        "harvests $y_1$, $y_2$ and $y_3$, in kilograms, are the training set. The harvest of any "
        "plot at dose $j$ is its true mean $f_j$ plus noise. The noise is independent from plot "
        f"to plot, with mean zero and standard deviation $\\sigma = {sd}$.\n\n"
        "To predict the harvest of a new plot at dose 2, a method gives a fixed share $w$ of its "
        "weight to the other two doses:\n\n"
        r"$$\hat f = (1 - w)\, y_2 + w\, \frac{y_1 + y_3}{2} .$$"
        "\n\nYou are studying the method in a simulation, whose true means lie on grid lines in "
        "the figure. Write $c = (f_1 + f_3)/2 - f_2$.",
        [
            Explain(
                "Define the bias and the variance of a method at one input, saying what is random.",
                [
                    "The bias is the average prediction minus the truth. The average is over "
                    "training sets, with the method and the input fixed.",
                    "The variance is the mean squared distance of the prediction from that "
                    "average, again as the training set is replaced.",
                ],
            ),
            derivation(
                "Show that the expected squared error on the new plot is "
                r"$w^2 c^2 + \sigma^2 (2 - 2w + \tfrac32 w^2)$. You may quote the bias-variance "
                "decomposition.",
                r"The noise has mean zero, so $\bar f = (1 - w) f_2 + w (f_1 + f_3)/2$.",
                r"So the bias is $\bar f - f_2 = wc$.",
                "The harvests are independent, so their variances add, each times its weight "
                r"squared: $\operatorname{Var}[\hat f] = \sigma^2 ((1 - w)^2 + 2 (w/2)^2)$.",
                r"Add the bias², the variance and the new plot's noise $\sigma^2$, and expand.",
            ),
            Number(
                "For one value of $w$, the prediction is the plain mean of the three harvests. "
                "What is its bias, in kilograms? Count it as positive if it aims too high.",
                2 * c / 3,
                within=0.02,
                marks=2,
                mistakes=[
                    (-2 * c / 3, "Take the truth away from the average prediction."),
                    (c / 3, "The share $w$ is for both of the other doses together."),
                    (c, "That gives the middle plot no weight."),
                ],
                working=f"The true means are {low}, {middle} and {high}, so $c = {c:g}$ (1 mark). "
                f"The plain mean has $w = 2/3$, so its bias is ${2 * c / 3:.2f}$ (1 mark).",
            ),
            Number(
                "Which $w$ gives the lowest expected squared error?",
                w,
                within=0.005,
                marks=2,
                mistakes=[
                    (2 / 3, "That gives the lowest variance, and ignores the bias."),
                    (sd / (c**2 + 1.5 * sd), "Square the standard deviation."),
                ],
                working=r"Set the derivative to zero: $2wc^2 + \sigma^2 (3w - 2) = 0$ (1 mark). "
                rf"So $w = 2\sigma^2 / (2c^2 + 3\sigma^2) = {2 * noise} / "
                f"{2 * c**2 + 3 * noise:g} = {w:.3f}$ (1 mark).",
            ),
            Number(
                "What is that lowest error, in kilograms squared?",
                best,
                within=0.1,
                mistakes=[(best - noise, "The new plot has noise of its own.")],
                working=f"Put $w = {w:.3f}$ in (b). The bias² is {bias2:.2f}, the variance "
                f"{variance:.2f} and the noise {noise}, which come to {best:.1f}.",
            ),
            judgement(
                f"A grower wants an expected squared error of at most {target}. The trial could "
                "have more plots at each dose, with each $y_j$ replaced by their mean and $w$ "
                "chosen afresh. Can the grower's wish be met with three plots, only with more, or "
                "with no number of plots? Say what more plots would do to each of the error's "
                "three terms, and to the best $w$.",
                conclusion,
                "With $m$ plots at each dose, the variance at a given $w$ is divided by $m$.",
                "The bias at a given $w$ stays the same. But there is less variance to trade it "
                "for, so the best $w$ falls towards zero, and the bias with it.",
                f"The noise belongs to the new plot, so it stays at {noise}. The error can come "
                "as near to that as we like, but never below it.",
            ),
        ],
        picture=Picture(
            f"At doses 1, 2 and 3, the true mean harvests are {low}, {middle} and {high} kg.",
            draw,
            size=(4.0, 3.2),
        ),
    )


@problem("Is the slope worth fitting?", kind="choose and justify", section="one-fact-used-twice")
def slope_worth_fitting(rng: Generator) -> Variant:
    level, slope = int(rng.integers(40, 91)), one_of(rng, [0.8, 0.9, 1.2, 1.5, 2, 2.5])
    sd, n, x = int(rng.integers(3, 9)), int(rng.integers(3, 11)), one_of(rng, [1.5, 2, 2.5, 3])
    noise = sd**2
    bias2, steady = (slope * x) ** 2, noise / (2 * n)
    flat, line = bias2 + steady + noise, steady * (1 + x**2) + noise
    even = noise / (2 * slope**2)
    require(abs(flat - line) > 1.5 and 1.5 < even < 30)
    winner, more = ("A", "more") if flat < line else ("B", "less")
    return Variant(
        "A factory makes a dye in batches. At a temperature setting $x$, a batch's yield $y$, in "
        f"kilograms, is the truth $f = {level} + {slope:g}x$ plus noise. The noise is independent "
        f"from batch to batch, with mean zero and standard deviation $\\sigma = {sd}$.\n\n"
        f"An engineer, who does not know the truth, runs $n = {n}$ batches at $x = -1$ and as "
        "many at $x = 1$. Their mean yields are $u$ and $v$ respectively. There are two methods "
        "for predicting the yield of a new batch.\n\n"
        r"- Method A ignores the temperature: $\hat f = (u + v)/2$."
        "\n"
        r"- Method B fits a line by least squares: $\hat f = (u + v)/2 + x\,(v - u)/2$."
        "\n\nExpectations are over both the training batches and the new one.",
        [
            derivation(
                r"Take any method, with average prediction $\bar f$ at a fixed $x$. Show that "
                r"$\mathbb{E}[(y - \hat f)^2] = (\bar f - f)^2 + \operatorname{Var}[\hat f] + "
                r"\sigma^2$. Say where you use the fact that the batch is new.",
                r"Write $y - \hat f = (y - f) + (f - \hat f)$, and expand the square. The first "
                r"bracket's square averages $\sigma^2$.",
                r"The batch is new, so $y - f$ is independent of $\hat f$. It has mean zero, so "
                "the cross term averages zero.",
                r"Write $\hat f - f = (\hat f - \bar f) + (\bar f - f)$. The two squares average "
                r"$\operatorname{Var}[\hat f]$ and $(\bar f - f)^2$.",
                r"This cross term averages zero too, since $\bar f - f$ is fixed and "
                r"$\hat f - \bar f$ has mean zero.",
            ),
            derivation(
                r"Show that B's prediction has variance $\sigma^2 (1 + x^2) / (2n)$.",
                r"The means $u$ and $v$ are independent, each with variance $\sigma^2 / n$.",
                "Their weights are $(1 - x)/2$ and $(1 + x)/2$, whose squares add up to "
                "$(1 + x^2)/2$.",
            ),
            Number(
                f"The new batch will be run at $x = {x:g}$. What is A's expected squared error "
                "there, in kilograms squared?",
                flat,
                within=0.05,
                marks=2,
                mistakes=[
                    (flat - noise, "The new batch has noise of its own."),
                    (flat + steady, "Method A averages the batches from both settings."),
                    (flat - bias2, "Method A misses the slope in the same way every time."),
                ],
                working=f"A predicts {level} on average, so its bias² is "
                rf"$({slope:g} \times {x:g})^2 = {bias2:.2f}$ (1 mark). Its variance is "
                f"{noise} / {2 * n} = {steady:.2f}. With the noise, that is {flat:.2f} (1 mark).",
            ),
            Number(
                "What is B's expected squared error there?",
                line,
                within=0.05,
                marks=2,
                mistakes=[
                    (line - noise, "The new batch has noise of its own."),
                    (line + bias2, "Work out B's average prediction."),
                ],
                working=f"On average $u$ is {level - slope:g} and $v$ is {level + slope:g}, so B "
                f"has no bias (1 mark). By (b) its variance is {line - noise:.2f}. With the "
                f"noise, that is {line:.2f} (1 mark).",
            ),
            Number(
                "At what $n$ would those two errors be equal? It need not be a whole number.",
                even,
                within=0.05,
                marks=2,
                mistakes=[(2 * even, "That counts the batches at both settings.")],
                working=f"They are equal when A's bias² is B's extra variance: $({slope:g}x)^2 = "
                f"{noise}x^2 / (2n)$ (1 mark). The $x^2$ cancels, and $n = {even:.2f}$ (1 mark).",
            ),
            judgement(
                'A colleague says: "The truth is a sloping line, and B fits the training batches '
                'at least as closely as A. So B must predict better." Which method has the lower '
                f"expected error, with $n = {n}$? Assess each of the colleague's two reasons.",
                f"Method {winner}: fitting the slope adds {line - noise - steady:.2f} to the "
                f"variance, which is {more} than the bias² of {bias2:.2f} that it removes.",
                "Having the right shape only removes the bias. The slope must still be estimated "
                "from noisy batches, and whether that pays depends on how many there are.",
                "A is a special case of B, so B would fit at least as closely even with no true "
                "slope. The training error rewards fitting the noise, so it cannot decide.",
            ),
        ],
    )
