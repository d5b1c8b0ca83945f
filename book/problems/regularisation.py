"""Problems on regularisation."""

from typing import Any

import numpy as np
from numpy.random import Generator

from book._practice import (
    Explain,
    Number,
    Pick,
    Picture,
    Variant,
    problem,
    require,
    right,
    table,
    wrong,
)
from genlib.notebook import key
from genlib.notebook.colours import GROUP_A, GROUP_B


@problem("Ridge with two weights", kind="compute", section="solving-for-the-weights")
def ridge_with_two_weights(rng: Generator) -> Variant:
    rows, alpha = int(rng.choice([20, 40, 60])), float(rng.choice([0.1, 0.2, 0.3, 0.5]))
    cost, scale, constant, lam = [
        (r"\frac1N \mathrm{SSE} + \alpha", "$N$", r"N \alpha", rows * alpha),
        (r"\frac1N \mathrm{SSE} + \frac{\alpha}{2}", "$N$", r"N \alpha / 2", rows * alpha / 2),
        (r"\frac1{2N} \mathrm{SSE} + \alpha", "$2N$", r"2 N \alpha", 2 * rows * alpha),
    ][rng.integers(3)]
    a, d = (int(k) for k in rng.integers(8, 25, size=2))
    b, w1, w2 = int(rng.integers(3, 8)), int(rng.integers(1, 5)), int(rng.integers(1, 5))
    u, v = (a + lam) * w1 + b * w2, b * w1 + (d + lam) * w2
    m1, m2, mean = int(rng.integers(2, 7)), int(rng.integers(2, 7)), int(rng.integers(20, 60))
    intercept = mean - w1 * m1 - w2 * m2

    def first_weight(diagonal: float, across: float) -> float:
        return ((d + diagonal) * u - across * v) / ((a + diagonal) * (d + diagonal) - across**2)

    return Variant(
        f"A linear model has two features and a free intercept. It is fitted to $N = {rows}$ rows "
        rf"by minimising $J = {cost} \lVert \mathbf w \rVert^2$, with $\alpha = {alpha:g}$. SSE "
        f"is the sum of the squared misses. The features have means {m1} and {m2}, and the target "
        rf"has mean {mean}. The columns of $\Phi$ are the centred features, and $\mathbf y$ holds "
        "the centred targets.\n\n"
        rf"$$\Phi^\top \Phi = \begin{{pmatrix}} {a} & {b} \\ {b} & {d} \end{{pmatrix}}, \quad "
        rf"\Phi^\top \mathbf y = \begin{{pmatrix}} {u:g} \\ {v:g} \end{{pmatrix}}$$",
        [
            Pick(
                r"Setting the gradient to zero gives $(\Phi^\top \Phi + \lambda I) \, \mathbf w = "
                r"\Phi^\top \mathbf y$. What is $\lambda$?",
                [
                    right(
                        f"${option}$",
                        f"Multiply $J$ by {scale}. The minimum stays put, and this is the "
                        "constant that now stands beside SSE.",
                    )
                    if option == constant
                    else wrong(
                        f"${option}$",
                        "Multiply the whole cost, both terms, until its first term is just SSE.",
                    )
                    for option in (r"\alpha", r"N \alpha", r"N \alpha / 2", r"2 N \alpha")
                ],
            ),
            Number(
                "Find the weight of the first feature.",
                w1,
                within=0.02,
                marks=2,
                mistakes=[
                    (first_weight(alpha, b), "That adds α itself. Rescale the cost first."),
                    (first_weight(lam, b + lam), "The penalty is added only along the diagonal."),
                    (u / (a + lam), "The features are correlated, so solve for both together."),
                ],
                working=f"Here λ = {lam:g}, which is added along the diagonal. The equations are "
                f"${a + lam:g} w_1 + {b} w_2 = {u:g}$ and ${b} w_1 + {d + lam:g} w_2 = {v:g}$. "
                f"They give $w_1 = {w1}$ and $w_2 = {w2}$.",
            ),
            Number(
                "Find the intercept, for the data as it was before centring.",
                intercept,
                within=0.25,
                mistakes=[
                    (mean, "That is the prediction at the features' means, not at zero."),
                    (2 * mean - intercept, "Check the sign: the fit must pass through the means."),
                ],
                working="A free intercept makes the fit pass through the means. So "
                rf"$w_0 = {mean} - {w1} \times {m1} - {w2} \times {m2} = {intercept}$.",
            ),
        ],
    )


@problem("Is the bias worth it?", kind="choose and justify", section="why-should-shrinking-help")
def is_the_bias_worth_it(rng: Generator) -> Variant:
    kappa, lam = (int(k) for k in rng.choice([2, 3, 4, 5, 6, 8, 10, 12], size=2, replace=False))
    w, noise = int(rng.integers(2, 5)), int(rng.choice([8, 12, 16, 20, 24, 30, 36, 48, 60]))
    share, plain, best = kappa / (kappa + lam), noise / kappa, noise / w**2
    bias2, variance = ((1 - share) * w) ** 2, share**2 * plain
    error = bias2 + variance
    require(abs(error / plain - 1) > 0.1 and not 0.75 < lam / best < 1.33)
    verdict = 2 if error > plain else int(lam > best)
    verdicts = [
        "This ridge beats least squares, and a larger λ would do better still",
        "This ridge beats least squares, and a smaller λ would do better still",
        "Least squares beats this ridge, but a smaller λ would beat them both",
    ]
    facts = (
        f"Ridge has an expected squared error of {error:.2f}, against {plain:.2f} for least squares"
    )
    return Variant(
        rf"The truth is $y = w x + \varepsilon$, with $w = {w}$ and noise of variance "
        rf"$\sigma^2 = {noise}$. The inputs are fixed, with $\kappa = \sum_n x_n^2 = {kappa}$. "
        r"The least-squares weight is right on average, with variance $\sigma^2 / \kappa$. Ridge "
        rf"minimises the sum of the squared misses plus $\lambda \hat w^2$, with $\lambda = {lam}$"
        ". There is no intercept. Judge a method by the expected squared error of its weight.",
        [
            Number(
                "What is the bias² of the ridge weight?",
                bias2,
                within=0.05,
                mistakes=[
                    ((1 - share) * w, "That is the size of the bias. It still needs squaring."),
                    ((share * w) ** 2, "The bias comes from the share that is lost, not kept."),
                ],
                working=f"Ridge keeps a share κ / (κ + λ) = {kappa}/{kappa + lam} of the "
                f"least-squares weight, so its mean is {share * w:.3f}. That falls short of {w} "
                f"by {w - share * w:.3f}, whose square is {bias2:.2f}.",
            ),
            Number(
                "What is the variance of the ridge weight?",
                variance,
                within=0.05,
                mistakes=[
                    (share * plain, "Scaling a quantity scales its variance by the square."),
                    (plain, "That is the variance before any shrinking."),
                ],
                working=f"Multiplying by the share multiplies the variance by its square: "
                rf"$({kappa}/{kappa + lam})^2 \times {noise}/{kappa} \approx {variance:.2f}$.",
            ),
            Pick(
                "Which advice is right?",
                [
                    *(
                        right(text, f"{facts}. The best λ is σ² / w² = {best:.3g}.")
                        if i == verdict
                        else wrong(
                            text,
                            "Compare bias² plus variance for the two methods. Then compare this "
                            "λ with the best one, which depends on the noise and the true weight.",
                        )
                        for i, text in enumerate(verdicts)
                    ),
                    wrong(
                        "Least squares beats ridge at every λ, since it alone has no bias",
                        "Variance counts too, and the first bit of shrinking is almost free.",
                    ),
                ],
            ),
            Explain(
                "Justify your advice, saying what λ does to each part of the error.",
                [
                    f"{facts}, whose error is all variance.",
                    "Raising λ lowers the variance and raises the bias². The trade is best at "
                    f"σ² / w² = {best:.3g}, which is {'below' if verdict else 'above'} {lam}.",
                ],
            ),
        ],
    )


@problem("Two weights on the way down", kind="read a figure", section="which-weights-shrink-most")
def weights_on_the_way_down(rng: Generator) -> Variant:
    lasso = bool(rng.integers(2))
    starts = [int(w) for w in rng.choice([4, 5, 6, 7, 8], size=2, replace=False)]
    lams = [int(lam) for lam in rng.choice([4, 8, 12, 16], size=2, replace=False)]
    heights = [int(rng.integers(1, start - 1)) for start in starts]
    dots = list(zip(starts, lams, heights, strict=True))
    if_lasso = [lam / (2 * (start - height)) for start, lam, height in dots]
    if_ridge = [lam * height / (start - height) for start, lam, height in dots]
    kappas = if_lasso if lasso else if_ridge
    asked, times = int(rng.integers(2)), int(rng.integers(2, 6))
    name, kappa, (start, lam, height) = "AB"[asked], kappas[asked], dots[asked]

    def weight(start: float, kappa: float, lam: Any) -> Any:
        if lasso:
            return np.maximum(0, start - lam / (2 * kappa))
        return start * kappa / (kappa + lam)

    ends = [float(weight(s, k, 22)) for s, k in zip(starts, kappas, strict=True)]
    require(max(ends) == 0 if lasso else min(ends) > 0.8)
    require(kappa * 2 % 1 == 0)
    after = float(weight(start, times * kappa, lam))

    def draw(ax: Any) -> None:
        grid = np.linspace(0, 24, 97)
        for i, (colour, line, marker) in enumerate([(GROUP_A, "-", "o"), (GROUP_B, "--", "s")]):
            ax.plot(grid, weight(starts[i], kappas[i], grid), color=colour, ls=line, label="AB"[i])
            marks = {"color": colour, "marker": marker, "ls": "none", "clip_on": False}
            ax.plot([0, lams[i]], [starts[i], heights[i]], **marks)
        ax.set(xlim=(0, 24), xticks=range(0, 25, 4), ylim=(-0.3, 8.4), yticks=range(9))
        ax.set(xlabel="penalty λ", ylabel="fitted weight")
        ax.grid(True, axis="both")
        key(ax)

    shape = (
        "Each falls along a straight line to zero, and stays there."
        if lasso
        else "Each falls along a curve that flattens, and stays above zero."
    )
    pull = "λ" if lasso else "2λw"
    return Variant(
        "A linear model has two centred, uncorrelated features, A and B. Each weight adds "
        r"$\kappa \, (w - \hat w_\text{LS})^2$ to the sum of the squared misses, where κ is its "
        r"curvature and $\hat w_\text{LS}$ is its least-squares value. The cost is that sum plus "
        "λ times either the sum of the squared weights or the sum of their absolute values. The "
        "figure shows the weights that minimise it. Each marker lies where two grid lines cross.",
        [
            Pick(
                "Which penalty was used, and how can you tell?",
                [
                    (right if lasso else wrong)(
                        "The lasso, since its pull stays the same as a weight nears zero",
                        "A steady pull takes a weight in a straight line to exactly zero.",
                    ),
                    (wrong if lasso else right)(
                        "Ridge, since its pull fades away as a weight nears zero",
                        "A fading pull gives a curve that flattens, and never reaches zero.",
                    ),
                    wrong(
                        "The lasso, since only it shrinks two weights by different shares",
                        "So does ridge, whenever their curvatures differ.",
                    ),
                    wrong(
                        "Ridge, since only it shrinks both of the weights at once",
                        "Both penalties pull on every weight that is not yet zero.",
                    ),
                ],
            ),
            Number(
                "Where a fitted weight is above zero, the cost has zero slope along it. Find κ "
                f"for feature {name}.",
                kappa,
                within=0.1,
                marks=2,
                mistakes=[
                    (
                        (if_ridge if lasso else if_lasso)[asked],
                        "That uses the slope of the other penalty.",
                    ),
                    (2 * kappa, "Check the slopes: each square brings down a factor of 2."),
                ],
                working=f"At λ = 0 the weight is its least-squares value, {start}. The slope of "
                f"the cost is 2κ(w − {start}) + {pull}. The marker has w = {height} at λ = {lam}, "
                f"so {2 * (start - height)}κ = {lam if lasso else 2 * lam * height}, and "
                f"κ = {kappa:g}.",
            ),
            Number(
                f"The number of rows is multiplied by {times}. They are spread as before, and "
                f"least squares gives the same weights. What is the weight of {name} now, at "
                f"λ = {lam}?",
                after,
                within=0.05,
                marks=2,
                mistakes=[
                    (height, "The squared misses are summed, so more rows change the curvature."),
                    (
                        float(weight(start, kappa, times * lam)),
                        "It is the curvature that grows with the rows, and not the penalty.",
                    ),
                ],
                working=f"The curvature is a sum over the rows, so it grows to {times * kappa:g}. "
                + (
                    f"The lasso subtracts λ / (2κ) = {lam}/{2 * times * kappa:g} from {start}"
                    if lasso
                    else f"Ridge keeps κ / (κ + λ) = {times * kappa:g}/{times * kappa + lam:g} "
                    f"of {start}"
                )
                + f", which leaves {after:.2f}. More evidence means less shrinking.",
            ),
        ],
        picture=Picture(
            f"Two weights against λ, from 0 to 24. {shape} "
            + " ".join(
                f"Weight {letter} is {s} at λ = 0, and {h} at λ = {at}."
                for letter, (s, at, h) in zip("AB", dots, strict=True)
            ),
            draw,
        ),
    )


@problem("A step with weight decay", kind="compute", section="what-if-there-is-no-formula")
def step_with_weight_decay(rng: Generator) -> Variant:
    x, y = rng.choice([1, 2, 3], size=2, replace=False), rng.integers(1, 10, size=2)
    w1, w2 = int(rng.integers(2, 5)), int(rng.integers(3, 9))
    eta, alpha = float(rng.choice([0.05, 0.1])), float(rng.choice([0.2, 0.4, 0.5, 1]))
    steps = int(rng.choice([5, 8, 10, 12]))
    misses = w1 * x - y
    slope, factor = int(misses @ x), 1 - 2 * eta * alpha
    return Variant(
        r"A model predicts $\hat y = w_1 x_1 + w_2 x_2$, with no intercept. Stochastic gradient "
        r"descent minimises $\mathrm{MSE} + \alpha \lVert \mathbf w \rVert^2$, with "
        rf"$\alpha = {alpha:g}$ and step size $\eta = {eta:g}$. The weights are now $w_1 = {w1}$ "
        f"and $w_2 = {w2}$. Each step takes the MSE over one batch. Here is the next batch."
        + table(["$x_1$", "$x_2$", "$y$"], [x[0], 0, y[0]], [x[1], 0, y[1]]),
        [
            Number(
                "What is the slope of this batch's MSE along $w_1$, without the penalty?",
                slope,
                mistakes=[
                    (2 * slope, "That is the slope of the sum. The MSE is a mean over the batch."),
                    (slope / 2, "Differentiating a square gives a factor of 2."),
                    (-slope, "That is the downhill direction. The slope has the other sign."),
                ],
                working=f"The predictions minus the targets are ${misses[0]}$ and ${misses[1]}$. "
                "The slope is the mean of twice each of these times its input: "
                rf"$\frac22 \big[({misses[0]}) \times {x[0]} + ({misses[1]}) \times {x[1]}\big] "
                f"= {slope}$.",
            ),
            Number(
                "What is $w_1$ after this step?",
                factor * w1 - eta * slope,
                within=0.005,
                marks=2,
                mistakes=[
                    (w1 - eta * slope, "That leaves out the penalty's gradient."),
                    ((1 - eta * alpha) * w1 - eta * slope, "The penalty's gradient has a 2 in it."),
                    (factor * w1 + eta * slope, "Descent steps against the slope."),
                ],
                working=f"The weight decays by the factor 1 − 2ηα = {factor:g}, and the data "
                rf"gives it a push: ${factor:g} \times {w1} - {eta:g} \times ({slope}) = "
                f"{factor * w1 - eta * slope:.2f}$.",
            ),
            Number(
                f"The second feature is 0 in {steps} batches running, this one included. What is "
                "$w_2$ after those steps?",
                w2 * factor**steps,
                within=0.02,
                mistakes=[
                    (w2, "The data gives this weight no push, but the penalty still acts."),
                    (w2 * (1 - steps * (1 - factor)), "Each step takes a share of what is left."),
                    (w2 * (1 - eta * alpha) ** steps, "The penalty's gradient has a 2 in it."),
                ],
                working="The MSE has no slope along this weight, so only the decay acts: "
                rf"${w2} \times {factor:g}^{{{steps}}} \approx {w2 * factor**steps:.2f}$.",
            ),
        ],
    )


@problem("What did the routine do?", kind="diagnose", section="which-weights-shrink-most")
def what_did_the_routine_do(rng: Generator) -> Variant:
    rows, lam = int(rng.choice([20, 30, 40, 50])), int(rng.choice([10, 20, 30]))
    kappas = np.array([rng.choice([1, 2]), rng.choice([60, 80, 100]), rng.choice([200, 400, 600])])
    kappas, plain = rng.permutation(kappas), rng.choice(np.arange(2, 10), size=3, replace=False)
    mean, ridge = int(rng.integers(12, 40)), plain * kappas / (kappas + lam)
    flat, asked = int(kappas.argmin()), int(rng.integers(3))
    require(lam > 2 * kappas[flat] * plain[flat] and asked != flat)
    kappa, weight = int(kappas[asked]), int(plain[asked])
    faults = {  # what it did: its weights, its intercept, and how that shows
        "It put λ beside the mean of the squared misses": (
            plain * kappas / (kappas + rows * lam),
            mean,
            "That acts like a λ which is N times as large, so every weight is far too small.",
        ),
        "It charged for absolute values, not squares": (
            np.maximum(0, plain - lam / (2 * kappas)),
            mean,
            "The lasso can set a weight to exactly zero, which ridge almost never does.",
        ),
        "It standardised the features before fitting": (
            plain * rows / (rows + lam),
            mean,
            "That makes the curvatures equal, so every weight keeps the same share.",
        ),
        "It charged for the intercept as well": (
            ridge,
            mean * rows / (rows + lam),
            "That pulls the intercept below the mean target, and leaves the weights right.",
        ),
    }
    fault = list(faults)[rng.integers(4)]
    fitted, intercept, _ = faults[fault]
    return Variant(
        "A routine should minimise the sum of the squared misses plus "
        rf"$\lambda \lVert \mathbf w \rVert^2$, with $\lambda = {lam}$ and a free intercept. You "
        f"try it on {rows} rows whose mean target is {mean}. The three features are centred and "
        r"uncorrelated, and each has curvature $\kappa = \sum_n x_n^2$. The routine returns an "
        f"intercept of {intercept:.1f}, and these weights, in the features' original units."
        + table(
            ["Feature", "κ", "Least squares", "Routine"],
            *zip("ABC", kappas, plain, (f"{w:.3f}" if w else "0" for w in fitted), strict=True),
        ),
        [
            Pick(
                "Which weight should lose the largest share of its least-squares value?",
                [
                    right(f"That of {name}", "Its direction is flattest: the data says least.")
                    if i == flat
                    else wrong(f"That of {name}", "The share depends only on the curvature and λ.")
                    for i, name in enumerate("ABC")
                ],
            ),
            Number(
                f"What weight should feature {'ABC'[asked]} get?",
                ridge[asked],
                within=0.02,
                mistakes=[
                    (weight - ridge[asked], "That is the part that ridge takes away."),
                    (weight / (1 + lam), "The curvature matters too: it resists the penalty."),
                ],
                working="The features are uncorrelated, so each weight keeps its own share, "
                rf"κ / (κ + λ). That gives ${weight} \times {kappa}/{kappa + lam} \approx "
                f"{ridge[asked]:.2f}$.",
            ),
            Pick(
                "The routine departs from its description in one way. What did it do?",
                [
                    (right if text == fault else wrong)(text, sign)
                    for text, (_, _, sign) in faults.items()
                ],
                marks=2,
            ),
        ],
    )
