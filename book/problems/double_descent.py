"""Problems on double descent."""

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
from genlib.notebook.looks import TRAIN_CURVE, VALIDATION_CURVE

LINEAR_WORLD = (
    "The $p$ features are independent and standard normal. The truth is linear in them, with "
    r"weights $\mathbf w$, and the noise has variance $\sigma^2$. Least "
    "squares is fitted to $N$ rows, with no penalty and no intercept, and takes the shortest "
    "weights if many fit. The excess error is the MSE on fresh data, less the noise. For "
    "$p > N + 1$, its expected value is\n\n"
    r"$$\lVert \mathbf w \rVert^2 \Big(1 - \frac{N}{p}\Big) + \frac{\sigma^2 N}{p - N - 1} .$$"
    "\n\n"
)


def excess(rows: int, p: int, signal: int, noise: int) -> tuple[float, float]:
    """The two parts of the expected excess error: unseen signal, and amplified noise."""
    return signal * max(0, 1 - rows / p), noise * min(rows, p) / (abs(p - rows) - 1)


@problem("The shortest perfect fit", kind="compute", section="which-perfect-fit-do-we-get")
def shortest_perfect_fit(rng: Generator) -> Variant:
    Phi, mix = rng.integers(0, 3, size=(2, 3)), rng.choice([-1, 1, 2, 3], size=2)
    gram, w = Phi @ Phi.T, mix @ Phi
    y, asked = Phi @ w, int(rng.integers(3))
    require(gram[0, 1] and np.cross(*Phi).all() and w.all() and y.all())
    alone = (y / gram.diagonal()) @ Phi
    length2 = int(w @ w)
    change, shorter = [
        ("A fourth feature is added to both rows", True),
        ("The second row is removed", True),
        ("A third row is added", False),
        ("The third feature is removed", False),
    ][rng.integers(4)]
    return Variant(
        r"A model predicts $\hat y = w_1 x_1 + w_2 x_2 + w_3 x_3$, with no intercept. Gradient "
        "descent on the MSE starts from zero, with small steps and no penalty. It runs until it "
        "fits these two rows exactly."
        + table(["$x_1$", "$x_2$", "$x_3$", "$y$"], *([*Phi[n], f"${y[n]}$"] for n in range(2))),
        [
            Number(
                f"What value does $w_{asked + 1}$ reach?",
                int(w[asked]),
                within=0.02,
                marks=3,
                mistakes=[
                    (alone[asked], "That fits each row alone, and adds. The rows overlap."),
                    (
                        int((y @ Phi)[asked]),
                        "The rows' multipliers are not the targets themselves.",
                    ),
                    (0, "That allows a perfect fit, but not the one that descent finds."),
                ],
                working="Every step adds a combination of the rows, so descent ends at the "
                "minimum-norm solution: $a$ times the first row plus $b$ times the second. Fitting "
                f"both targets needs ${gram[0, 0]}a + {gram[0, 1]}b = {y[0]}$ and "
                f"${gram[0, 1]}a + {gram[1, 1]}b = {y[1]}$, where the coefficients are the rows' "
                f"dot products. So $a = {mix[0]}$ and $b = {mix[1]}$, and the weights are "
                f"$({w[0]}, {w[1]}, {w[2]})$.".replace(" 1b", " b").replace("$1a", "$a"),
            ),
            Number(
                "What is the least squared length that any perfect fit can have?",
                length2,
                within=0.1,
                mistakes=[
                    (length2**0.5, "That is the length. The question asks for its square."),
                    (int(mix @ mix), "Square the weights, and not the rows' multipliers."),
                ],
                working="Any other perfect fit adds a part across the rows, which only adds "
                f"length. So the least is {' + '.join(str(v**2) for v in w)} = {length2}.",
            ),
            Pick(
                f"{change}, and a perfect fit is still possible. Whatever the numbers, what can "
                "you say of the length of the shortest one?",
                [
                    (right if shorter else wrong)(
                        "It falls or stays the same",
                        "That holds when every old perfect fit is still on offer.",
                    ),
                    (wrong if shorter else right)(
                        "It rises or stays the same",
                        "That holds when every new perfect fit was already on offer before.",
                    ),
                    wrong(
                        "It may either rise or fall",
                        "One set of perfect fits contains the other. Which is the larger?",
                    ),
                ],
            ),
        ],
    )


@problem("Use the new rows?", kind="choose and justify", section="what-does-more-data-do")
def use_the_new_rows(rng: Generator) -> Variant:
    p, signal = int(rng.choice([40, 60, 80, 100])), int(rng.choice([4, 5, 8, 10, 12]))
    noise = int(rng.integers(1, 4))
    now = p * int(rng.integers(4, 9)) // 10
    more, fewer = now + 5 * int(rng.integers(2, p // 5)), now // 2
    require(abs(more - p) >= 4)
    parts = {rows: excess(rows, p, signal, noise) for rows in (fewer, now, more)}
    errors = {rows: sum(pair) for rows, pair in parts.items()}
    best, second, _ = sorted(errors, key=errors.__getitem__)
    require(errors[second] > 1.05 * errors[best])
    unseen, amplified = parts[now]
    plans = {
        fewer: f"Throw half away, and fit to {fewer} rows",
        now: f"Keep to the present {now} rows",
        more: f"Add the new ones, and fit to {more} rows",
    }
    totals = ", ".join(f"{error:.2f} with {rows} rows" for rows, error in errors.items())
    return Variant(
        LINEAR_WORLD + r"For $p < N - 1$, it is $\sigma^2 p / (N - p - 1)$. Here "
        rf"$p = {p}$, $\lVert \mathbf w \rVert^2 = {signal}$ and $\sigma^2 = {noise}$. You have "
        f"{now} rows, and are offered {more - now} more from the same source.",
        [
            Number(
                "What is the expected excess error with the rows that you have?",
                errors[now],
                within=0.05,
                mistakes=[
                    (amplified, "That is the amplified noise. Some signal is also unseen."),
                    (errors[now] + noise, "The excess error leaves out the fresh targets' noise."),
                ],
                working=f"There are more weights than rows. The unseen signal is {signal} × "
                f"{p - now}/{p} = {unseen:.2f}, and the amplified noise is {noise * now}/"
                f"{p - now - 1} = {amplified:.2f}. Together they make {errors[now]:.2f}.",
            ),
            Number(
                "What is it if you add all the new rows?",
                errors[more],
                within=0.05,
                mistakes=[
                    (errors[now] * now / more, "Error falls like 1 / N only with rows to spare."),
                    (
                        signal * (1 - more / p) + noise * more / (p - more - 1)
                        if more > p
                        else noise * p / (more - p - 1),
                        "Check which side of the threshold you are on now.",
                    ),
                ],
                working=f"Now {more} rows outnumber the weights, so nothing is unseen. The error "
                f"is {noise * p}/{more - p - 1} = {errors[more]:.2f}."
                if more > p
                else f"There are still more weights than rows. The error is {signal} × {p - more}/"
                f"{p} + {noise * more}/{p - more - 1} = {errors[more]:.2f}.",
            ),
            Pick(
                "If the method must stay as it is, which of these plans is best?",
                [
                    right(text, f"The expected excess error is {totals}.")
                    if rows == best
                    else wrong(text, "Work out all three. Neither more nor fewer is always better.")
                    for rows, text in plans.items()
                ],
            ),
            Explain(
                "Justify your choice by the two sources of error. Then say how you would change "
                "the method, so that more rows are always welcome.",
                [
                    "More rows leave less signal unseen, but the noise is amplified more as N "
                    f"nears p from either side. The best balance here is at {best} rows, with "
                    f"{parts[best][0]:.2f} unseen and {parts[best][1]:.2f} amplified.",
                    "Add a ridge penalty, tuned by validation. It does not insist on a perfect "
                    "fit, so the peak goes, and all the rows can be used.",
                ],
            ),
        ],
    )


@problem("Bias past the threshold", kind="compute", section="can-we-work-out-the-whole-curve")
def bias_past_the_threshold(rng: Generator) -> Variant:
    rows, signal = int(rng.choice([20, 40, 60, 80])), int(rng.choice([6, 8, 10, 12, 16, 20]))
    noise, p = int(rng.integers(1, 5)), int(rows * rng.choice([1.25, 1.5, 2.5]))
    wider = p * int(rng.integers(2, 4))

    def split(p: int) -> tuple[float, float]:
        bias2 = signal * (1 - rows / p) ** 2
        return bias2, sum(excess(rows, p, signal, noise)) - bias2

    (bias2, variance), (new_bias2, new_variance) = split(p), split(wider)
    unseen, amplified = excess(rows, p, signal, noise)
    change = new_bias2 + new_variance - bias2 - variance
    require(abs(change) > 0.3 and new_variance < variance - 0.3)
    total, other = ("rises", "falls") if change > 0 else ("falls", "rises")
    return Variant(
        LINEAR_WORLD + r"The fitted weights average $(N/p) \, \mathbf w$ over training sets, and "
        r"the bias² is the squared distance from that average to the true $\mathbf w$. Here "
        rf"$N = {rows}$, $p = {p}$, $\lVert \mathbf w \rVert^2 = {signal}$ and "
        rf"$\sigma^2 = {noise}$.",
        [
            Number(
                "What is the bias²?",
                bias2,
                within=0.02,
                mistakes=[
                    (unseen, "That is the unseen signal. Only some of it is bias²."),
                    (signal * (rows / p) ** 2, "That measures from zero, and not from the truth."),
                ],
                working=f"The average falls short of the truth by a share 1 − {rows}/{p} of it. "
                rf"So the bias² is ${signal} \times ({p - rows}/{p})^2 \approx {bias2:.2f}$.",
            ),
            Number(
                "What is the variance?",
                variance,
                within=0.05,
                marks=2,
                mistakes=[
                    (amplified, "Which part of the signal is seen also varies with the rows."),
                    (bias2 + variance, "That is the whole excess error, bias² included."),
                ],
                working=f"The excess error is {unseen:.2f} + {amplified:.2f}, or about "
                f"{unseen + amplified:.2f}. It is still bias² plus variance, so taking away "
                f"{bias2:.2f} leaves {variance:.2f}.",
            ),
            Pick(
                f"A second problem has {wider} features, and is otherwise the same. What happens "
                "as we go from the first to the second?",
                [
                    right(
                        f"Bias² rises, variance falls, and their sum {total}",
                        f"They become {new_bias2:.2f} and {new_variance:.2f}. The extra weights "
                        "act like a growing penalty.",
                    ),
                    wrong(
                        f"Bias² rises, variance falls, and their sum {other}",
                        "Work out the new excess error, and compare.",
                    ),
                    *(
                        wrong(
                            f"Bias² falls, variance rises, and their sum {way}",
                            "That rule of thumb is for models with more rows than weights.",
                        )
                        for way in ("rises", "falls")
                    ),
                ],
                marks=2,
            ),
        ],
    )


@problem("Two valleys and a peak", kind="read a figure", section="what-lies-beyond-a-perfect-fit")
def two_valleys_and_a_peak(rng: Generator) -> Variant:
    step, peak = int(rng.choice([10, 20, 30, 40, 50])), int(rng.integers(4, 7))
    sizes = step * np.arange(1, 11)
    valley = int(rng.integers(2, peak - 1))
    small, large = (int(e) for e in rng.choice([3, 4, 5, 6], size=2, replace=False))
    errors = np.rint(np.interp(range(1, 11), [1, valley, peak - 1], [small + 2, small, small + 2]))
    errors[peak - 1 :] = [12, large + 4, large + 2, large + 1, large, large, large][: 11 - peak]
    training = np.maximum(0, 1 - np.arange(1, 11) / peak) * (small + 1)
    rows, later = step * peak, step * int(rng.integers(peak + 2, 11))
    lead = abs(small - large)
    claims = {
        "A model that misses some training targets does best": small < large,
        "A model that fits every training target does best": large < small,
    }

    def draw(ax: Any) -> None:
        ax.plot(sizes, errors, label="validation", **VALIDATION_CURVE)
        ax.plot(sizes, training, label="training", **TRAIN_CURVE | {"ls": "--"})
        ax.set(xticks=sizes, ylim=(-0.4, 12.6), yticks=range(13))
        ax.set(xlabel="number of weights p", ylabel="MSE")
        ax.grid(True, axis="both")
        key(ax)

    return Variant(
        "A network's hidden units are random and fixed, and each is used as a feature. Least "
        "squares fits $p$ weights in all, with no penalty, and takes the shortest if many fit. "
        "The figure shows networks of ten sizes, all fitted to the same noisy training set. "
        "The worst of all possible sizes is among them.",
        [
            Number(
                "How many rows does the training set have?",
                rows,
                within=2,
                mistakes=[(step * valley, "That valley is a balance of bias and variance.")],
                working=f"The training error first reaches zero at p = {rows}, where the "
                "validation error peaks. That is the interpolation threshold, with a weight for "
                f"each row, so N = {rows}.",
            ),
            Number(
                "More rows are added to the training set. About how many extra rows would be "
                f"worst for the network with {later} weights?",
                later - rows,
                within=2,
                marks=2,
                mistakes=[
                    (later, "That is the total. Some of those rows are there already."),
                    (0, "With no penalty, more rows can hurt. Where does the peak move to?"),
                ],
                working=f"The peak follows the data, and lands on this network when N = {later}. "
                f"That takes {later} − {rows} = {later - rows} more rows.",
            ),
            Pick(
                "Judged by validation error, what does the figure show for the original rows?",
                [
                    *(
                        right(text, f"The valley on that side of the peak is lower, by {lead}.")
                        if holds
                        else wrong(text, "Compare the lowest points on the two sides of the peak.")
                        for text, holds in claims.items()
                    ),
                    wrong(
                        "All models that fit every training target do equally well",
                        "They agree on the training rows, but can differ everywhere else.",
                    ),
                ],
            ),
            Pick(
                "What would a well-chosen ridge penalty do for the network at the peak?",
                [
                    right(
                        "Raise its training error, and lower its validation error",
                        "The peak is variance, from insisting on a perfect fit to the noise.",
                    ),
                    wrong(
                        "Keep its perfect fit, and lower its validation error",
                        "Shrinking the weights moves them off the one perfect fit.",
                    ),
                    wrong(
                        "Raise its training error, and its validation error too",
                        "That would be so if the peak were bias. Is this model too rigid?",
                    ),
                ],
            ),
        ],
        picture=Picture(
            f"At p = {', '.join(map(str, sizes))}, the validation MSE is "
            f"{', '.join(f'{e:g}' for e in errors)}. The training MSE falls steadily to zero at "
            f"p = {rows}, and stays there.",
            draw,
            size=(4.4, 3.3),
        ),
    )


@problem("Why is the error so high?", kind="diagnose", section="what-survives-of-the-trade-off")
def why_is_the_error_so_high(rng: Generator) -> Variant:
    cause, folds = int(rng.integers(3)), int(rng.choice([3, 4, 5]))
    measured = int(rng.integers(*[(4, 9), (9, 21), (30, 46)][cause]))
    products = measured * (measured - 1) // 2
    p = 1 + 2 * measured + products
    aim = p * [rng.uniform(20, 30), 1, rng.uniform(0.06, 0.1)][cause]
    rows = folds * round(aim / (folds - 1))
    seen = rows - rows // folds
    baseline = int(rng.choice([40, 50, 60, 80]))
    error = round(baseline * (rng.uniform(15, 60) if cause == 1 else rng.uniform(0.93, 0.96)))
    train = 0.0 if p >= seen else 0.92 * error if cause == 0 else 0.1
    causes = {
        "Bias: even the best weights for these features fit badly": (
            "That shows as a high training error, with many more rows than weights."
        ),
        "Variance: a barely possible fit amplifies the noise": (
            "That shows as a huge error, when each fit has about as many rows as weights."
        ),
        "Unseen signal: the rows span few of the weights' directions": (
            "That shows as a perfect fit which predicts little, with far more weights than rows."
        ),
    }
    outcomes = {
        "It stays about where it is": (
            "That happens when rows were already plentiful, so little of the error was variance."
        ),
        "It falls to a small fraction of what it was": (
            "That happens when the new rows carry the model well clear of the peak."
        ),
        "It rises to many times what it was": (
            "That happens when the new rows bring the model up to the interpolation threshold."
        ),
    }
    more = folds * round(p / (folds - 1)) if cause == 2 else rows * int(rng.integers(3, 11))
    return Variant(
        f"A study has {rows:,} rows, each with {measured} measurements. The model has an "
        "intercept, and a weight for each measurement, for each one's square, and for the product "
        "of each pair. It is fitted by least squares with no penalty, taking the shortest weights "
        f"if many fit.\n\nIn {folds}-fold cross-validation, its mean training MSE is {train:.1f} "
        f"and its validation MSE is {error:,}. Always predicting the mean gives {baseline}. The "
        f"noise is known to have a variance of about {baseline // 5}.",
        [
            Number(
                "How many weights does the model have, counting the intercept?",
                p,
                mistakes=[
                    (p - 1, "The intercept counts too."),
                    (p + products, "That counts each pair twice, once in each order."),
                    (p - measured, "Each measurement appears both as itself and as its square."),
                ],
                working=f"There are {measured} × {measured - 1} / 2 = {products} pairs. With the "
                f"measurements, the squares and the intercept, that is {products} + {measured} + "
                f"{measured} + 1 = {p:,}.",
            ),
            Number(
                "How many rows is each model fitted to?",
                seen,
                mistakes=[
                    (rows, "One fold is held out from each fit."),
                    (rows // folds, "That is the fold that is held out."),
                ],
                working=f"Each fit has {folds - 1} of the {folds} folds, or {seen:,} rows. This is "
                "the number to compare with the number of weights.",
            ),
            Pick(
                "What is the main reason that the validation error is so far above the noise?",
                [
                    (right if i == cause else wrong)(text, sign)
                    for i, (text, sign) in enumerate(causes.items())
                ],
                marks=2,
            ),
            Pick(
                f"The study grows to {more:,} rows, and is analysed in the same way. What do you "
                "expect of the validation MSE?",
                [
                    (right if i == cause else wrong)(text, when)
                    for i, (text, when) in enumerate(outcomes.items())
                ],
            ),
        ],
    )
