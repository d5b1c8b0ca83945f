"""Problems on capacity."""

import numpy as np
from matplotlib.axes import Axes
from matplotlib.ticker import MultipleLocator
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
from genlib.notebook.colours import PAPER
from genlib.notebook.looks import TRAIN_CURVE, VALIDATION_CURVE


@problem("The first cut", kind="compute", section="watch-a-tree-grow")
def first_cut(rng: Generator) -> Variant:
    things, one, zero = [
        ("loans", "repaid", "unpaid"),
        ("seeds", "sprouted", "dormant"),
        ("flights", "late", "on time"),
    ][rng.integers(3)]
    rows = int(rng.choice([20, 30, 40]))
    ones = int(rng.integers(rows // 3, 2 * rows // 3))
    lines, gains, errors, parts = [], [], [], []
    for name in "AB":
        n_left = int(rng.integers(3, rows - 2))
        n_right, a = rows - n_left, int(rng.integers(n_left + 1))
        b = ones - a
        require(0 <= b <= n_right and 2 * a != n_left and 2 * b != n_right)
        weight, difference = n_left * n_right / rows, abs(a / n_left - b / n_right)
        gain = weight * difference**2
        lines += [[f"{name}, left", a, n_left - a], [f"{name}, right", b, n_right - b]]
        gains.append(gain)
        errors.append((min(a, n_left - a), min(b, n_right - b)))
        parts.append(
            Number(
                f"What is the gain of cut {name}?",
                gain,
                within=0.05,
                mistakes=[
                    (weight * difference, "Square the difference between the means."),
                    (difference**2, "The sizes of the two sides count too."),
                ],
                working=f"The left has {n_left} rows, with a mean of {a}/{n_left}. The right has "
                f"{n_right}, with a mean of {b}/{n_right}. The means differ by {difference:.3f}, "
                f"so the gain is ({n_left} × {n_right} / {rows}) × {difference:.3f}², or about "
                f"{gain:.2f}.",
            )
        )
    require(abs(gains[0] - gains[1]) > 0.3)
    best = int(np.argmax(gains))
    error = sum(errors[best]) / rows
    return Variant(
        f"A decision tree is trained on {rows} {things}. Count {one} as 1 and {zero} as 0. Two "
        "first cuts, A and B, are on offer, and the table counts the rows on each side of them."
        + table(["Cut and side", one, zero], *lines)
        + "A cut's gain is the fall in the summed squared error, when each side predicts its own "
        r"mean: $\frac{n_L n_R}{n_L + n_R} (\bar y_L - \bar y_R)^2$. Here $n$ counts a side's "
        r"rows, and $\bar y$ is their mean.",
        [
            *parts,
            Number(
                "The tree makes the cut that it prefers, and stops. Each leaf predicts its "
                "commonest class. What is the training error rate?",
                error,
                within=0.005,
                share=True,
                mistakes=[
                    (sum(errors[1 - best]) / rows, "That is the cut that gains less."),
                    (1 - error, "That is the share of rows that it gets right."),
                ],
                working=f"Cut {'AB'[best]} gains more. Each leaf gets its rarer class wrong, so "
                f"the error rate is ({errors[best][0]} + {errors[best][1]}) / {rows} = "
                f"{error:.3f}.",
            ),
            Pick(
                "Suppose that the tree makes one more cut. What can be said for certain?",
                [
                    right(
                        "Its training error rate cannot rise",
                        "At worst, both new leaves predict what the old one did.",
                    ),
                    wrong(
                        "Its validation error rate cannot rise",
                        "The cut may fence off an accident, which fresh rows do not share.",
                    ),
                    wrong(
                        "Its training error rate must fall",
                        "Both new leaves may have the same commonest class, which changes nothing.",
                    ),
                ],
            ),
        ],
    )


@problem(
    "Are the extra weights worth it?", kind="compute", section="what-does-one-more-parameter-cost"
)
def extra_weights(rng: Generator) -> Variant:
    noise, rows = int(rng.choice([3, 4, 6, 8, 9, 12])), int(rng.choice([40, 50, 80, 100, 200]))
    few, extra = int(rng.integers(2, 9)), int(rng.choice([4, 5, 6, 8, 10, 12]))
    many = few + extra
    missed = float(rng.choice([0.2, 0.25, 0.4, 0.5, 0.8, 1, 2]))
    even = noise * extra / missed
    require(even == round(even) and even >= 2 * many and 1 / 4 <= even / rows <= 4)
    require(abs(even - rows) >= 10)
    large, small = noise * (1 + many / rows), missed + noise * (1 + few / rows)
    train = noise * (1 - many / rows)
    return Variant(
        f"Two least-squares models are fitted to {rows} rows, whose noise has variance {noise}. "
        f"The large model has {many} weights, and can express the truth. The small model keeps "
        f"only {few} of them. The pattern that it cannot express adds {missed:g} to each of its "
        "expected MSEs, however many rows there are. Fresh targets are measured at the training "
        "inputs.",
        [
            Number(
                "What is the large model's expected training MSE?",
                train,
                within=0.01,
                mistakes=[
                    (large, "That is on fresh targets. In training, soaked-up noise helps."),
                    (noise, "That is the truth's error. A fit beats it on its own rows."),
                ],
                working=r"It is $\sigma^2 (1 - p/N)$, which is "
                f"{noise} × (1 − {many}/{rows}) = {train:g}.",
            ),
            Number(
                "What is the expected MSE on fresh targets of whichever model is better there?",
                min(large, small),
                within=0.01,
                marks=2,
                mistakes=[
                    (max(large, small), "That is the worse model's. Work out the other one too."),
                    (small - missed, "The small model also pays for the pattern that it misses."),
                ],
                working=r"Each pays $\sigma^2 (1 + p/N)$. For the large model that is "
                f"{noise} × (1 + {many}/{rows}) = {large:g}. The small one pays for its missing "
                f"pattern too: {noise} × (1 + {few}/{rows}) + {missed:g} = {small:g}. So the "
                f"{'large' if large < small else 'small'} model is better.",
            ),
            Number(
                "With how many training rows would the two be equally good on fresh targets?",
                round(even),
                marks=2,
                mistakes=[
                    (2 * even, "That uses the gap. The fresh error rises by only half of the gap."),
                    (noise * many / missed, "The small model pays for its own weights too."),
                ],
                working=f"The {extra} extra weights cost {noise} × {extra} / $N$, and capture "
                f"{missed:g}. These are equal at {noise * extra} / {missed:g} = {even:g} rows. "
                "With more rows than that, the large model wins.",
            ),
        ],
    )


@problem(
    "Two learning curves", kind="read a figure", section="the-right-capacity-depends-on-the-data"
)
def two_learning_curves(rng: Generator) -> Variant:
    sizes = int(rng.choice([50, 100, 250])) * 3 ** np.arange(4)
    # Errors are counted in grid lines, which are 0.02 apart.
    level = int(rng.integers(8, 12))
    stiff_train = level - np.array([rng.integers(4, 6), rng.integers(2, 4), 1, 1])
    stiff_val = level + np.array([rng.integers(3, 5), 1, 0, 0])
    falls = np.sort(rng.integers(3, 6, size=3))
    supple_val = level - int(rng.integers(2, 4)) + np.append(np.cumsum(falls)[::-1], 0)
    supple_train = np.array([1, 1, 2, 3]) + int(rng.integers(2))
    require(supple_val[0] < 20 and supple_val[-1] - supple_train[-1] >= 3)
    require(all(supple_val != stiff_val) and all(supple_train < stiff_train))
    stiff, supple = rng.permutation(["A", "B"])
    train = {stiff: stiff_train / 50, supple: supple_train / 50}
    val = {stiff: stiff_val / 50, supple: supple_val / 50}
    j, i = rng.choice(4, size=2, replace=False, p=[0.2, 0.2, 0.2, 0.4])
    gap = val[supple][i] - train[supple][i]
    chosen, other = sorted("AB", key=lambda name: val[name][j])
    used = rng.choice(["A", "B"])
    reading = (
        "Its curves have all but met and are level, so more rows have little left to give."
        if used == stiff
        else "It already fits its training rows well, and its curves are apart but closing."
    )
    hint = "Look at the right-hand ends of its two curves. Have they met, or are they closing?"

    def draw(ax: Axes) -> None:
        for name, look in ("A", {"ms": 6}), ("B", {"ms": 6, "ls": "--", "mfc": PAPER}):
            ax.plot(sizes, val[name], **VALIDATION_CURVE | look, label=f"{name}, validation")
            ax.plot(sizes, train[name], **TRAIN_CURVE | look, label=f"{name}, training")
        ax.set(xscale="log", ylim=(0, 0.4), xlabel="training rows N", ylabel="error rate")
        ax.set_xticks(sizes, [f"{size:,}" for size in sizes])
        ax.set_xticks([], minor=True)
        ax.yaxis.set_major_locator(MultipleLocator(0.02))
        ax.grid(True)
        key(ax, columns=2)

    return Variant(
        "The figure shows the learning curves of two classifiers, A and B. They are of the same "
        "kind, but one has more capacity. Every point lies on a grid line.",
        [
            Number(
                f"With {sizes[i]:,} rows, how far is the validation error above the training "
                "error, for the classifier with more capacity?",
                gap,
                within=0.005,
                share=True,
                marks=2,
                mistakes=[
                    (
                        val[stiff][i] - train[stiff][i],
                        "That is the stiffer one. Which fits its training rows better?",
                    ),
                    (val[supple][i], "That is its validation error alone."),
                ],
                working=f"{supple} has the lower training error, so it has more capacity. Its gap "
                f"there is {val[supple][i]:.2f} − {train[supple][i]:.2f} = {gap:.2f}.",
            ),
            Number(
                f"You have {sizes[j]:,} rows to train on, and take the better classifier. What "
                "error rate do you expect on new cases?",
                val[chosen][j],
                within=0.005,
                share=True,
                mistakes=[
                    (val[other][j], "The other classifier does better with this many rows."),
                    (train[supple][j], "That is a training error, which flatters the model."),
                ],
                working=f"Choose by the validation error. {chosen} has {val[chosen][j]:.2f} there, "
                f"and {other} has {val[other][j]:.2f}.",
            ),
            Pick(
                f"A team uses {used}, trained on {sizes[-1]:,} rows, and needs a lower error. "
                "Which step do that classifier's curves best support?",
                [
                    *(
                        right(step, reading) if used == name else wrong(step, hint)
                        for name, step in [
                            (supple, "Collect more training rows"),
                            (stiff, "Give it more capacity"),
                        ]
                    ),
                    wrong(
                        "Collect more validation rows",
                        "That measures the error more precisely without changing it.",
                    ),
                ],
            ),
        ],
        picture=Picture(
            f"Error rates with {'; '.join(f'{size:,}' for size in sizes)} training rows. "
            + " ".join(
                f"{name}, {role}: {', '.join(f'{e:.2f}' for e in errors[name])}."
                for name in "AB"
                for role, errors in (("validation", val), ("training", train))
            ),
            draw,
            size=(4.4, 4.2),
        ),
    )


@problem("Which way to turn the dial", kind="diagnose", section="every-model-has-a-dial")
def turn_the_dial(rng: Generator) -> Variant:
    # Each dial runs from the stiffest setting to the most supple.
    dials: list[tuple[str, str, list[float]]] = [
        ("kNN", "number of neighbours", [81, 27, 9, 3, 1]),
        ("naive Bayes", "variance floor", [10, 1, 0.1, 0.01, 0.001]),
        ("a decision tree", "number of leaves", [2, 8, 32, 128, 512]),
        ("a decision tree", "minimum rows in a leaf", [200, 50, 20, 5, 2]),
    ]
    method, dial, settings = dials[rng.integers(4)]
    # Errors in per cent.
    train = np.cumsum(rng.integers([1, 2, 2, 3, 4], [5, 5, 6, 8, 10]))[::-1]
    if method == "kNN":
        train[-1] = 0  # each point is its own nearest neighbour
    val = train + np.cumsum(rng.integers([1, 0, 1, 3, 5], [3, 3, 9, 10, 11]))
    best, used = int(val.argmin()), int(rng.integers(5))
    require(0 < best < 4 and val[used] - val[best] >= 3)
    require(all(np.diff(val[: best + 1]) < 0) and all(np.diff(val[best:]) > 0))
    overfits, too_low = used > best, settings[used] < settings[best]
    gap = (val[used] - train[used]) / 100
    evidence = (
        "It fits its training rows better than the best setting does, and new rows worse."
        if overfits
        else "Both of its errors are higher than those of the best setting."
    )
    hints = {  # by whether the option names the right fault
        True: "Which way from the team's setting does the validation error fall?",
        False: "Compare both of its errors with those of the best setting.",
    }
    way = f"The validation error is lowest when the {dial} is {settings[best]:g}."
    return Variant(
        f"A team classifies with {method}, and has set the {dial} to {settings[used]:g}. You try "
        "other settings, and measure each error rate on the training set and on a large "
        "validation set."
        + table(
            ["Setting", "Training", "Validation"],
            *(
                [f"{settings[i]:g}", f"{train[i]}%", f"{val[i]}%"]
                for i in np.argsort(np.array(settings))
            ),
        ),
        [
            Number(
                "Estimate the generalisation gap of the team's model.",
                gap,
                within=0.001,
                share=True,
                mistakes=[
                    (-gap, "The gap takes the training error away from the other."),
                    (train[used] / 100, "That is its training error. The gap is a difference."),
                ],
                working="The validation error stands in for the generalisation error: "
                f"{val[used]}% − {train[used]}% = {gap:.0%}.",
            ),
            Number(
                "You choose the best of these settings. What is its validation error?",
                val[best] / 100,
                within=0.001,
                share=True,
                mistakes=[
                    (
                        val[-1] / 100,
                        "That setting has the lowest training error, which is no guide.",
                    ),
                    (val[0] / 100, "That setting has a narrow gap, but both its errors are high."),
                ],
                working=f"Choose by the validation error alone. {way} There it is {val[best]}%, "
                f"against the team's {val[used]}%.",
            ),
            Pick(
                "What is wrong with the team's model, and what is the cure?",
                [
                    (right if (over, up) == (overfits, too_low) else wrong)(
                        f"It {'overfits' if over else 'underfits'}, so "
                        f"{'raise' if up else 'lower'} the {dial}",
                        evidence if (over, up) == (overfits, too_low) else hints[over == overfits],
                    )
                    for over in (True, False)
                    for up in (True, False)
                ],
                marks=2,
            ),
        ],
    )


@problem("One neighbour or three?", kind="choose and justify", section="every-model-has-a-dial")
def one_neighbour_or_three(rng: Generator) -> Variant:
    x = np.sort(rng.choice(range(1, 20), size=5, replace=False))
    y = 3 * rng.integers(1, 8, size=5)
    x_val = np.sort(rng.choice(np.setdiff1d(range(1, 20), x), size=3, replace=False))
    distances = abs(x_val[:, None] - x)
    ranked = np.sort(distances)
    require(all(ranked[:, 0] < ranked[:, 1]) and all(ranked[:, 2] < ranked[:, 3]))
    nearest = y[distances.argsort()]
    predictions = {k: nearest[:, :k].mean(axis=1) for k in (1, 3)}
    y_val = predictions[int(rng.choice([1, 3]))].astype(int) + rng.integers(-4, 5, size=3)
    misses = {k: abs(y_val - predictions[k]) for k in (1, 3)}
    mse = {k: float(np.mean(misses[k] ** 2)) for k in (1, 3)}
    require(min(y_val) > 0 and abs(mse[1] - mse[3]) >= 2)
    winner = 1 if mse[1] < mse[3] else 3
    return Variant(
        "A kNN model predicts the mean target of the $k$ training points whose inputs are "
        "nearest. Here is the training set."
        + table(["Input", *x], ["Target", *y])
        + "Here is the validation set."
        + table(["Input", *x_val], ["Target", *y_val]),
        [
            *(
                Number(
                    f"What is the validation MSE with $k = {k}$?",
                    mse[k],
                    within=0.05,
                    marks=1 if k == 1 else 2,
                    mistakes=[
                        (3 * mse[k], "That is the sum. The MSE is a mean."),
                        (misses[k].mean(), "Square each miss before you average."),
                    ],
                    working=f"{'The' if k == 1 else 'The means of the three'} nearest targets are "
                    f"{', '.join(f'{p:g}' for p in predictions[k])}. So the MSE is "
                    f"({' + '.join(f'{miss:g}²' for miss in misses[k])}) / 3 = {mse[k]:.2f}.",
                )
                for k in (1, 3)
            ),
            Pick(
                "Which does the validation set choose, and how does its capacity compare?",
                [
                    (right if k == winner and more == (k == 1) else wrong)(
                        f"$k = {k}$, which has {'more' if more else 'less'} capacity",
                        "Averaging more neighbours makes a stiffer model."
                        if more != (k == 1)
                        else f"Its validation MSE is the {'lower' if k == winner else 'higher'}.",
                    )
                    for k in (1, 3)
                    for more in (True, False)
                ],
            ),
            Explain(
                "Why not choose by the training error? And why not report the winner's validation "
                "MSE as its error on new data?",
                [
                    "With $k = 1$ each training point is its own neighbour, so the training error "
                    "is zero. So $k = 1$ would win, whatever the truth.",
                    "The validation set picked the winner, partly for its luck, so that MSE is too "
                    "low on average. A separate test set is needed.",
                ],
            ),
        ],
    )
