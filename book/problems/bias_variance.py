"""Problems on bias and variance."""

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
from genlib.notebook.colours import INK, PAPER

TARGETS = [
    ("a journey's length", "minutes"),
    ("a plot's harvest", "kilograms"),
    ("a river's depth", "centimetres"),
]


@problem("Five training sets", kind="compute", section="what-if-the-data-had-been-different")
def five_training_sets(rng: Generator) -> Variant:
    target, unit = TARGETS[rng.integers(3)]
    truth, sd = int(rng.integers(20, 61)), int(rng.integers(2, 6))
    bias = int(rng.choice([-5, -4, -3, -2, 2, 3, 4, 5]))
    offsets = rng.integers(-6, 7, size=5)
    require(offsets.sum() == 0)
    mean, variance = truth + bias, float(np.mean(offsets**2))
    error = bias**2 + variance + sd**2
    term = int(rng.integers(2))
    return Variant(
        f"A method predicts {target}, in {unit}. At one input the truth is {truth}, and the noise "
        f"has a standard deviation of {sd}. Five training sets give these predictions there. "
        "Treat them as the only possible training sets, all equally likely."
        + table(["Set", *"ABCDE"], ["Predicts", *(mean + offsets)]),
        [
            Number(
                f"What is the bias, in {unit}? Count it as positive if the method aims too high.",
                bias,
                mistakes=[
                    (-bias, "Check the sign: take the truth away from the average prediction."),
                    (bias**2, "That is the bias squared."),
                ],
                working=f"The average prediction is {mean}, and the truth is {truth}. So the bias "
                f"is ${mean} - {truth} = {bias}$.",
            ),
            Number(
                f"What is the variance, in {unit} squared?",
                variance,
                within=0.05,
                mistakes=[
                    (variance + bias**2, "Measure from the average prediction, not the truth."),
                    (variance * 5 / 4, "These are all the possibilities, so divide by five."),
                    (variance**0.5, "That is the standard deviation."),
                ],
                working=f"Average the squared distances from {mean}: "
                f"({' + '.join(f'{abs(d)}²' for d in offsets)}) / 5 = {variance:g}.",
            ),
            Number(
                f"What is the expected squared error on a new target there, in {unit} squared?",
                error,
                within=0.05,
                marks=2,
                mistakes=[
                    (error - sd**2, "That measures to the truth. A new target is noisy too."),
                    (error - sd**2 + sd, "The noise term is a variance, so square the SD."),
                    (bias + variance + sd**2, "The bias enters the sum squared."),
                ],
                working=f"Bias² + variance + noise = {bias**2} + {variance:g} + {sd**2} = "
                f"{error:g}.",
            ),
            Pick(
                f"In the {['variance', 'noise'][term]} term, what is it that varies?",
                [
                    (wrong if term else right)(
                        "The prediction, as the training set is replaced",
                        "That is the variance term. The method and the input are held fixed.",
                    ),
                    (right if term else wrong)(
                        "The target, from case to case at this input",
                        "That is the noise term. It would be there if nothing were fitted.",
                    ),
                    wrong(
                        ["The prediction", "The target"][term] + ", as the input moves along",
                        "All three terms are worked out with the input held still.",
                    ),
                ],
            ),
        ],
    )


@problem("One average at a time", kind="compute", section="one-fact-used-twice")
def one_average_at_a_time(rng: Generator) -> Variant:
    truth, noise = int(rng.integers(10, 31)), int(rng.integers(2, 10))
    first, second = (truth + int(d) for d in rng.choice(range(-7, 8), size=2, replace=False))
    share = float(rng.choice([0.2, 0.25, 0.4, 0.6, 0.75, 0.8]))
    require(abs(first - truth) > 1)
    frozen = [(guess - truth) ** 2 + noise for guess in (first, second)]
    error = share * frozen[0] + (1 - share) * frozen[1]
    mean = share * first + (1 - share) * second
    bias2 = (mean - truth) ** 2
    variance = error - noise - bias2
    require(bias2 > 0.2)
    step = int(rng.integers(2))
    square, varying, fixed = [
        (r"(y - \hat f)^2", "(y - f)", r"(f - \hat f)"),
        (r"(\hat f - f)^2", r"(\hat f - \bar f)", r"(\bar f - f)"),
    ][step]
    cross, one, other = [
        (f"2{varying}{fixed}", "first", "second"),
        (f"2{fixed}{varying}", "second", "first"),
    ][rng.integers(2)]
    over = ["targets, with the prediction frozen", "training sets"][step]
    return Variant(
        f"At one input, a new target $y$ has mean {truth} and variance {noise}. Its mean is the "
        rf"truth, $f$. A method's prediction $\hat f$ is {first} for {share:.0%} of training "
        rf"sets, and {second} for the rest. Its average prediction is $\bar f$.",
        [
            Number(
                f"One fitted model predicts {first}. What is its expected squared error?",
                frozen[0],
                mistakes=[
                    (frozen[0] - noise, "That is the offset squared. The targets also scatter."),
                    (abs(first - truth) + noise, "Square the offset."),
                ],
                working="With the prediction frozen, the mean squared miss is offset² + spread²: "
                f"({first} − {truth})² + {noise} = {frozen[0]}.",
            ),
            Number(
                "What is the method's expected squared error, over training sets too?",
                error,
                within=0.05,
                mistakes=[
                    (sum(frozen) / 2, "The two predictions are not equally likely."),
                    (bias2 + noise, "That is the average prediction's error. Average the errors."),
                ],
                working=f"Predicting {second} costs ({second} − {truth})² + {noise} = {frozen[1]}. "
                f"Weight the two: {share:g} × {frozen[0]} + {1 - share:g} × {frozen[1]} = "
                f"{error:g}.",
            ),
            Number(
                "How much of that error is the variance term?",
                variance,
                within=0.05,
                marks=2,
                mistakes=[
                    (error - noise, "That still holds the bias squared."),
                    (error - bias2, "That still holds the noise."),
                ],
                working=f"The average prediction is {mean:g}, so the bias² is ({mean:g} − "
                f"{truth})² = {bias2:g}. The variance is what remains: {error:g} − {bias2:g} − "
                f"{noise} = {variance:g}.",
            ),
            Pick(
                f"In the derivation, expanding ${square}$ gives a cross term, ${cross}$. Why does "
                f"it vanish on averaging over {over}?",
                [
                    right(
                        f"The {one} bracket averages zero, and the {other} is fixed",
                        "Distances above a mean always balance those below it.",
                    ),
                    wrong(
                        f"The {other} bracket averages zero, and the {one} is fixed",
                        "Ask which bracket holds the thing that is random in this average.",
                    ),
                    wrong(
                        "The derivation assumes that the method has no bias",
                        "The sum holds for every method, and this one is biased.",
                    ),
                    wrong(
                        "The derivation assumes that the noise is Gaussian",
                        "It needs only means and variances, whatever the shape.",
                    ),
                ],
            ),
        ],
    )


@problem("Two terms and a dial", kind="read a figure", section="trading-one-for-the-other")
def two_terms_and_a_dial(rng: Generator) -> Variant:
    # Both terms run from the stiffest setting to the most supple.
    method, dial, settings = [
        ("a polynomial", "degree", [1, 2, 3, 4, 5]),
        ("a sum of Gaussian bumps", "bump width", [10, 8, 6, 4, 2]),
    ][rng.integers(2)]
    bias2 = np.cumsum([1, *np.sort(rng.integers(1, 6, size=4))])[::-1]
    variance = np.cumsum([int(rng.integers(1, 3)), *np.sort(rng.integers(1, 5, size=4))])
    noise, factor = int(rng.integers(2, 10)), int(rng.choice([2, 4, 5]))
    now, later = bias2 + variance + noise, bias2 + variance / factor + noise
    best, new, told = int(now.argmin()), int(later.argmin()), int(rng.choice([0, 4]))
    require(max(*bias2, *variance) <= 14 and 0 < best < 4 and new > best)
    require(sum(now == now[best]) == 1 and np.sort(later)[1] - later[new] > 0.15)
    rising, falling = rng.permutation(["P", "Q"])
    order = np.argsort(settings)
    x, curves = np.array(settings)[order], {rising: variance[order], falling: bias2[order]}

    def draw(ax: Axes) -> None:
        # One colour for both, since the roles' own colours would tell which is which.
        ax.plot(x, curves["P"], "o-", color=INK, ms=6, label="curve P")
        ax.plot(x, curves["Q"], "s--", color=INK, ms=6, mfc=PAPER, label="curve Q")
        ax.set(xticks=x, ylim=(0, 15), xlabel=dial, ylabel="squared error")
        ax.yaxis.set_major_locator(MultipleLocator(1))
        ax.grid(True)
        key(ax)

    return Variant(
        f"A method fits {method}. The figure shows its bias² and its variance, averaged over "
        "inputs, but does not say which is which. Every point lies on a grid line. With a "
        f"{dial} of {settings[told]}, the expected squared error is {now[told]}.",
        [
            Number(
                "What is the noise variance?",
                noise,
                mistakes=[
                    (noise + min(bias2[told], variance[told]), "Take both curves away."),
                    (now[told] - noise, "That is the two curves' sum. What is left over?"),
                ],
                working="The noise is what the other two terms leave over: "
                f"{now[told]} − {bias2[told]} − {variance[told]} = {noise}.",
            ),
            Number(
                "What is the lowest expected squared error among the five settings?",
                now[best],
                mistakes=[
                    (now[best] - noise, "The noise is paid at every setting."),
                    (min(bias2) + min(variance) + noise, "Read both curves at the same setting."),
                ],
                working=f"The two curves have their lowest sum at a {dial} of {settings[best]}. "
                f"With the noise, that makes {bias2[best]} + {variance[best]} + {noise} = "
                f"{now[best]}.",
            ),
            Number(
                f"The number of training rows is multiplied by {factor}. Suppose that the variance "
                "is inversely proportional to that number, and that the bias stays the same. What "
                "is the lowest expected squared error now?",
                later[new],
                within=0.05,
                marks=3,
                mistakes=[
                    (later[best], "That keeps the old setting. Is it still the best?"),
                    (later[new] - noise + noise / factor, "More rows do not shrink the noise."),
                    (later[new] - noise, "The noise is paid at every setting."),
                ],
                working=f"The variance grows with capacity, so it is curve {rising}. Divide it by "
                f"{factor}, and add the other two terms. From left to right the totals are "
                f"{', '.join(f'{e:g}' for e in later[order])}. The lowest is {later[new]:g}, at "
                f"a {dial} of {settings[new]}: more rows support more capacity.",
            ),
        ],
        picture=Picture(
            f"Two curves, at a {dial} of {', '.join(map(str, x))}. "
            + " ".join(f"Curve {name}: {', '.join(map(str, curves[name]))}." for name in "PQ"),
            draw,
            size=(4.4, 3.9),
        ),
    )


@problem("Which suspect did it?", kind="diagnose", section="trading-one-for-the-other")
def which_suspect(rng: Generator) -> Variant:
    target, unit = TARGETS[rng.integers(3)]
    culprit = int(rng.integers(3))
    sizes = rng.integers(2, 6, size=3)
    sizes[culprit] = rng.integers(7, 12)
    spread, sd = int(sizes[1]), int(sizes[2])
    bias2 = int(sizes[0] ** 2 + rng.integers(4))
    error = bias2 + spread**2 + sd**2
    cures = [
        ("Bias²: use a method with more capacity", bias2),
        ("Variance: train the method on more rows", spread**2),
        ("Noise: record more informative features", sd**2),
    ]
    return Variant(
        f"A method predicts {target}, in {unit}. A study repeats it on many "
        "independent training sets of one size, and makes three measurements. They are the same "
        "at every input.\n\n"
        f"- The MSE on new cases, averaged over the fitted models, is {error}.\n"
        f"- Cases with identical inputs have targets with a standard deviation of {sd}.\n"
        f"- For one input, the models' predictions have a standard deviation of {spread}.",
        [
            Number(
                f"What is the bias², in {unit} squared?",
                bias2,
                marks=2,
                mistakes=[
                    (error - spread - sd, "Square each standard deviation first."),
                    (error - spread**2, "Part of the error is noise."),
                    (error - sd**2, "Part of the error is variance."),
                ],
                working=f"The noise is {sd}² = {sd**2}, and the variance is {spread}² = "
                f"{spread**2}. The bias² is the rest: {error} − {sd**2} − {spread**2} = {bias2}.",
            ),
            Number(
                "Someone averages the predictions of a great many of those fitted models. What "
                "MSE does that average have on new cases?",
                bias2 + sd**2,
                mistakes=[
                    (bias2, "The new targets are as noisy as ever."),
                    (sd**2, "A miss that all the models share survives averaging."),
                    (error, "That is the average of the errors, not the error of the average."),
                ],
                working="The average prediction has the same bias, and no variance left. So its "
                f"MSE is {bias2} + {sd**2} = {bias2 + sd**2}.",
            ),
            Pick(
                "Which is the largest part of the method's error, and what would reduce it?",
                [
                    *(
                        right(cure, f"That term is {size} of the {error}.")
                        if i == culprit
                        else wrong(cure, "The cure suits the term, but another term is larger.")
                        for i, (cure, size) in enumerate(cures)
                    ),
                    wrong(
                        [
                            "Bias²: measure it on a larger test set",
                            "Variance: use a method with more capacity",
                            "Noise: train the method on more rows",
                        ][rng.integers(3)],
                        "That step is not the cure for that term.",
                    ),
                ],
            ),
        ],
    )


@problem(
    "Borrow a neighbour's data?", kind="choose and justify", section="trading-one-for-the-other"
)
def borrowed_data(rng: Generator) -> Variant:
    target, place = [
        ("daily sales of loaves", "bakery"),
        ("daily number of visitors", "museum"),
        ("daily number of loans", "library"),
    ][rng.integers(3)]
    own, total = [(2, 4), (2, 5), (2, 8), (2, 10), (4, 8), (4, 10), (5, 10), (4, 20), (5, 20)][
        rng.integers(9)
    ]
    borrowed, noise = total - own, int(rng.choice([40, 60, 80, 100, 120, 200]))
    truth, apart = 10 * int(rng.integers(6, 16)), int(rng.integers(2, 13))
    theirs = truth + apart * int(rng.choice([-1, 1]))
    bias = apart * borrowed / total
    alone, pooled = noise / own + noise, bias**2 + noise / total + noise
    require(abs(alone - pooled) >= 2)
    trade = f"It adds {bias**2:g}, and saves {noise / own - noise / total:g}."
    hint = "Compare the two methods' expected squared errors."
    return Variant(
        f"A new {place} wants to predict its {target}, whose true mean is {truth}. At a nearby "
        f"{place} the true mean is {theirs}. At both, the days are independent, with a variance "
        f"of {noise}. Method A predicts the mean of {own} days at the new {place}. Method B adds "
        f"{borrowed} days from the nearby one, and predicts the mean of all {total}.",
        [
            Number(
                f"What is A's expected squared error, on a fresh day at the new {place}?",
                alone,
                within=0.1,
                mistakes=[
                    (noise / own, "That is the variance term. The fresh day is noisy too."),
                    (noise, "That is the noise alone. A mean of a few days also varies."),
                ],
                working=f"A has no bias. A mean of {own} days has variance {noise}/{own}. Adding "
                f"the noise gives {noise / own:g} + {noise} = {alone:g}.",
            ),
            Number(
                "What is B's?",
                pooled,
                within=0.1,
                marks=2,
                mistakes=[
                    (pooled - bias**2, "The borrowed days pull the average away from the truth."),
                    (pooled - bias**2 + apart**2, "Only some of the days are borrowed."),
                    (pooled - noise, "The fresh day is noisy too."),
                ],
                working=f"The two means are {apart} apart, and {borrowed}/{total} of the days are "
                f"borrowed, so the bias has size {bias:g}. The variance is {noise}/{total}. The "
                f"sum is {bias**2:g} + {noise / total:g} + {noise} = {pooled:g}.",
            ),
            Pick(
                "Which method is better, and why?",
                [
                    (right if alone < pooled else wrong)(
                        "A: borrowing adds more bias² than it saves in variance",
                        trade if alone < pooled else hint,
                    ),
                    (right if pooled < alone else wrong)(
                        "B: borrowing saves more variance than it adds in bias²",
                        trade if pooled < alone else hint,
                    ),
                    wrong(
                        "A: a method with no bias always has the lower error",
                        "We pay for the sum, and a little bias can buy a lot of variance.",
                    ),
                    wrong(
                        "B: a mean of more days lowers the noise term",
                        "The noise term belongs to the fresh day, and no method changes it.",
                    ),
                ],
            ),
            Explain(
                "Which would you choose with a hundred times as many days from each place? "
                "Justify your answer term by term.",
                [
                    "Both variances fall a hundredfold, and the noise term stays the same.",
                    "B borrows the same share of its days, so its bias stays. A is then better.",
                ],
            ),
        ],
    )
