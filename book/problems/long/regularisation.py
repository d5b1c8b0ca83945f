"""Long questions on regularisation."""

import math

import numpy as np
from numpy.random import Generator

from book._practice import Number, Variant, one_of, problem, require, table
from book._practice.long import derivation, judgement


@problem("Trusting the factory", kind="choose and justify", section="why-should-shrinking-help")
def trusting_the_factory(rng: Generator) -> Variant:
    x = np.sort(rng.choice(range(1, 7), size=4, replace=False))
    kappa, lam = int(x @ x), one_of(rng, [20, 30, 40, 60, 80])
    u, sd, off = int(rng.integers(15, 31)), int(rng.integers(3, 7)), one_of(rng, [0.5, 1, 1.5])
    bias2, variance = (lam * off / (kappa + lam)) ** 2, kappa * sd**2 / (kappa + lam) ** 2
    reach = sd * math.sqrt(2 / lam + 1 / kappa)
    verdict = int(rng.integers(3))
    least, most = (round(reach * k, 1) for k in [(0.3, 0.75), (0.6, 1.5), (1.3, 2.1)][verdict])
    y = np.rint((u - (least + most) / 2) * x + rng.normal(0, sd, size=4)).astype(int)
    fitted = (x @ y + lam * u) / (kappa + lam)
    require(y.min() > 0)
    conclusion = [
        f"It is sure to be better: even a fall of {most:g} is under the {reach:.2f} of (e).",
        f"It could be either: the {reach:.2f} of (e) lies between {least:g} and {most:g}.",
        f"It is sure to be worse: even a fall of {least:g} is over the {reach:.2f} of (e).",
    ][verdict]
    return Variant(
        r"A weighing machine's sensor gives $y = wx + \varepsilon$ millivolts under a load of $x$ "
        r"kilograms. The noise $\varepsilon$ is independent from reading to reading, with mean "
        rf"zero and standard deviation $\sigma = {sd}$. To estimate the gain $w$, a technician "
        "takes readings at four fixed loads."
        + table(["Reading $n$", 1, 2, 3, 4], ["Load $x_n$", *x], ["Output $y_n$", *y])
        + f"When the sensor left the factory, its gain was $u = {u}$. So she penalises a "
        r"candidate gain $v$ for its distance from $u$, and her estimate $\hat w$ minimises"
        "\n\n"
        r"$$J(v) = \sum_n (y_n - v x_n)^2 + \lambda (v - u)^2 ,$$"
        "\n\n"
        rf"with $\lambda = {lam}$. Write $\kappa = \sum_n x_n^2$. The *error* of an estimate is "
        r"$\mathbb{E}[(\hat w - w)^2]$, averaged over the noise.",
        [
            derivation(
                r"Show that $\hat w = (\sum_n x_n y_n + \lambda u) / (\kappa + \lambda)$, and "
                "that this is a minimum.",
                r"Differentiate: $J'(v) = -2 \sum_n x_n (y_n - v x_n) + 2 \lambda (v - u)$.",
                r"This is zero when $(\kappa + \lambda) v = \sum_n x_n y_n + \lambda u$.",
                r"It is a minimum, because $J''(v) = 2 (\kappa + \lambda) > 0$.",
            ),
            Number(
                "What is her estimate of the gain?",
                fitted,
                within=0.02,
                marks=2,
                mistakes=[
                    (x @ y / kappa, "That is least squares, with no penalty."),
                    (x @ y / (kappa + lam), "That shrinks towards zero."),
                ],
                working=rf"Here $\kappa = {kappa}$ and $\sum_n x_n y_n = {x @ y}$ (1 mark). So "
                rf"$\hat w = {x @ y + lam * u} / {kappa + lam} = {fitted:.2f}$ (1 mark).",
            ),
            derivation(
                r"Show that her estimate's error is $(\lambda^2 (u - w)^2 + \kappa \sigma^2) / "
                r"(\kappa + \lambda)^2$.",
                r"Substitute the truth: $\sum_n x_n y_n = \kappa w + \sum_n x_n \varepsilon_n$.",
                r"The noise has mean zero, so the bias is $\lambda (u - w) / (\kappa + \lambda)$.",
                r"By independence, $\sum_n x_n \varepsilon_n$ has variance $\kappa \sigma^2$. So "
                r"$\hat w$ has variance $\kappa \sigma^2 / (\kappa + \lambda)^2$.",
                "The error is the bias² plus the variance. No new reading is predicted, so there "
                "is no noise term.",
            ),
            Number(
                f"What is that error if the true gain is {u - off:g}?",
                bias2 + variance,
                within=0.005,
                mistakes=[(variance, "That is the variance alone.")],
                working=rf"$({lam}^2 \times {off:g}^2 + {kappa} \times {sd**2}) / {kappa + lam}^2 "
                f"= {bias2 + variance:.3f}$.",
            ),
            Number(
                "At what distance between $w$ and $u$ does her estimate have the same error as "
                "least squares?",
                reach,
                within=0.02,
                marks=2,
                mistakes=[(reach**2, "That is the square of the distance.")],
                working=r"Least squares has $\lambda = 0$, so its error is $\sigma^2 / \kappa = "
                rf"{sd**2 / kappa:.3f}$ (1 mark). Equating the two gives $(u - w)^2 = \sigma^2 "
                rf"(2/\lambda + 1/\kappa) = {reach**2:.3f}$, a distance of {reach:.2f} (1 mark).",
            ),
            judgement(
                f"The maker says that by this age the gain has fallen by between {least:g} and "
                f"{most:g} millivolts per kilogram. If so, is her error sure to be better than "
                "that of least squares, sure to be worse, or could it be either? "
                "Explain in terms of bias and variance, and say how she could change the penalty "
                "to use what the maker knows.",
                conclusion,
                "The penalty saves the same variance whatever the true gain, but its bias² grows "
                "with the square of the distance from $u$.",
                f"Shrink towards the middle of the maker's range, {u - (least + most) / 2:g}, in "
                "place of the factory's value. That cuts the bias, and leaves the variance alone.",
            ),
        ],
    )


@problem("One step size for two", kind="choose and justify", section="what-if-there-is-no-formula")
def one_step_size(rng: Generator) -> Variant:
    q1, q2 = one_of(rng, [25, 36, 49, 64, 81]), one_of(rng, [0.5, 0.8, 1.2, 1.5, 2])
    alpha = one_of(rng, [0.2, 0.3, 0.4, 0.6])
    r1, r2 = q1 * int(rng.integers(2, 6)), round(q2 * int(rng.integers(10, 31)), 1)
    limit, verdict = 1 / (q1 + alpha), int(rng.integers(3))
    eta = round(limit * (rng.uniform(1.15, 1.5) if verdict == 2 else rng.uniform(0.6, 0.85)), 3)
    fast, slow = (1 - 2 * eta * (q + alpha) for q in (q1, q2))
    exact = math.log(0.01) / math.log(slow)
    steps = math.ceil(exact)
    budget = 10 * round(steps * (0.06 if verdict == 1 else 0.17))
    require(0.02 < steps - exact < 0.98 and steps > 30)
    conclusion = [
        f"Yes: the second weight needs only {steps} steps, and the first needs fewer.",
        f"No, it stops too soon: the second weight needs {steps} steps.",
        f"No, it diverges: the step size is over the {limit:.5f} of (d).",
    ][verdict]
    return Variant(
        r"A model predicts a flat's heating bill as $\hat y = w_1 x_1 + w_2 x_2$, from its floor "
        "area $x_1$ and its number of outside walls $x_2$. The features and the target are "
        "centred, but not scaled. Over the training rows, the mean of $x_1 x_2$ is zero. The "
        "table gives two more means for each feature."
        + table(
            ["Feature $j$", "$q_j$, the mean of $x_j^2$", "$r_j$, the mean of $x_j y$"],
            [1, q1, r1],
            [2, f"{q2:g}", f"{r2:g}"],
        )
        + r"The cost is $\mathrm{MSE} + \alpha (w_1^2 + w_2^2)$, with "
        rf"$\alpha = {alpha:g}$. Gradient descent starts with both weights at zero, and uses "
        r"every row at every step. A step subtracts $\eta$ times the gradient.",
        [
            derivation(
                r"Show that a step replaces $w_j$ by $(1 - 2\eta\alpha) w_j - 2\eta (q_j w_j - "
                "r_j)$.",
                "The slope of the MSE along $w_j$ is the mean of $-2 x_j (y - w_1 x_1 - w_2 x_2)$.",
                "The mean of $x_1 x_2$ is zero, so the other weight drops out, which leaves "
                "$2 (q_j w_j - r_j)$.",
                r"The penalty's slope is $2 \alpha w_j$. Subtract $\eta$ times the sum of the two.",
            ),
            derivation(
                r"Show that the cost is lowest at $\hat w_j = r_j / (q_j + \alpha)$, and that a "
                r"step multiplies $w_j - \hat w_j$ by $1 - 2\eta (q_j + \alpha)$.",
                r"The cost is a bowl, and its slope $2 (q_j + \alpha) w_j - 2 r_j$ is zero there.",
                r"Put $r_j = (q_j + \alpha) \hat w_j$ in (a). The new weight is $w_j - 2\eta (q_j "
                r"+ \alpha)(w_j - \hat w_j)$.",
                r"Subtract $\hat w_j$, and take out the factor $w_j - \hat w_j$.",
            ),
            Number(
                r"What share of its least-squares value does $\hat w_2$ keep?",
                q2 / (q2 + alpha),
                within=0.005,
                share=True,
                mistakes=[(alpha / (q2 + alpha), "That is the share that it loses.")],
                working=r"Least squares has $\alpha = 0$, so the share is $q_2 / (q_2 + \alpha) = "
                f"{q2 / (q2 + alpha):.3f}$.",
            ),
            Number(
                "Both weights converge if, and only if, the step size is positive and below a "
                "certain limit. What is that limit?",
                limit,
                within=0.00002,
                marks=2,
                mistakes=[
                    (limit / 2, "A weight may overshoot and still converge."),
                    (1 / (q2 + alpha), "The other weight must converge too."),
                ],
                working="Each factor in (b) must lie between $-1$ and 1 (1 mark). The first "
                f"weight's is the stricter condition: $1 / {q1 + alpha:g} = {limit:.5f}$ (1 mark).",
            ),
            Number(
                rf"With $\eta = {eta:g}$, how many steps does it take to bring $w_2$ within 1% of "
                r"$\hat w_2$?",
                steps,
                within=1,
                marks=2,
                mistakes=[
                    (math.log(0.01) / math.log(1 - 2 * eta * q2), "The penalty is in the factor."),
                ],
                working=r"The distance starts at $\hat w_2$, so we need "
                rf"${slow:.5f}^t \le 0.01$ (1 mark). Taking logarithms gives $t \ge {exact:.2f}$, "
                f"so it takes {steps} steps (1 mark).",
            ),
            judgement(
                f"An engineer runs {budget} steps of that size. Do both weights end within 1% of "
                "their best values? Say what happens to $w_1$. A colleague would first "
                r"standardise the features, and keep the same $\alpha$. What would that do for "
                "the descent, and would its best weights make the same predictions as before?",
                conclusion,
                f"The first weight's factor is ${fast:.2f}$, so it overshoots at every step, by "
                f"{'more' if verdict == 2 else 'less'} each time.",
                "Standardising makes both $q_j$ equal to 1. One larger step size then suits both "
                "weights, so far fewer steps are needed.",
                r"The predictions would change. Each weight would keep a share $1 / (1 + \alpha)$, "
                r"so the floor area would be shrunk much harder. Choose $\alpha$ afresh.",
            ),
        ],
    )
