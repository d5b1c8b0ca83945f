"""Problems on generalisation."""

import math
from typing import Any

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
from genlib.notebook.colours import FIT
from genlib.notebook.looks import TEST_POINTS, TRAIN_POINTS


@problem("A world that we know", kind="compute", section="the-error-we-care-about")
def known_world(rng: Generator) -> Variant:
    feature, values, classes = [
        ("a message's length", ("short", "medium", "long"), ("spam", "genuine")),
        ("a train's time of day", ("morning", "midday", "evening"), ("late", "on time")),
        ("a day's wind", ("calm", "breezy", "strong"), ("wet", "dry")),
    ][rng.integers(3)]
    joint = (2 + rng.multinomial(38, rng.dirichlet([3] * 6))).reshape(3, 2) / 50
    rows = int(rng.choice([20, 25]))
    counts = rng.multinomial(rows, joint.ravel()).reshape(3, 2)
    require(all(counts[:, 0] != counts[:, 1]))
    missed = counts.argmin(axis=1)  # for each input, the class that the model never predicts
    mistakes = counts[range(3), missed]
    chances = joint[range(3), missed]
    train, true, least = mistakes.sum() / rows, chances.sum(), joint.min(axis=1).sum()
    require(train > 0 and max(train, least) + 0.01 < true < 0.5 and len(set(missed)) == 2)
    predictions = ", ".join(
        f"{classes[1 - c]} for {v}" for v, c in zip(values, missed, strict=True)
    )
    return Variant(
        f"In a simulation, the only input is {feature}. The table gives the true probability "
        "$p(x, y)$ of each input and class together."
        + table(
            ["Input", *classes], *([values[i], *np.char.mod("%.2f", joint[i])] for i in range(3))
        )
        + f"A training set of {rows} IID rows has these counts."
        + table(["Input", *classes], *([values[i], *counts[i]] for i in range(3)))
        + "For each input, the model predicts the class that is commoner among the training rows "
        "with that input. Use the 0-1 loss.",
        [
            Number(
                "What is the model's training error?",
                train,
                within=0.005,
                share=True,
                mistakes=[(1 - train, "That is the share of rows that it gets right.")],
                working=f"It predicts {predictions}. It misses the rarer class of each input: "
                f"({' + '.join(map(str, mistakes))}) / {rows} = {train:.2f}.",
            ),
            Number(
                "What is its generalisation error?",
                true,
                within=0.005,
                share=True,
                marks=2,
                mistakes=[
                    (1 - true, "That is the chance of a right answer."),
                    (least, "That is the best possible model. Ours learnt from the training set."),
                ],
                working="The predictions stay as training left them. Add the true probabilities "
                f"of the three cases that they miss: {' + '.join(f'{p:.2f}' for p in chances)} "
                f"= {true:.2f}.",
            ),
            Pick(
                "This model is measured on many fresh test sets, each as small as the training "
                "set. Where does the average of their test errors settle?",
                [
                    right(
                        "At its generalisation error",
                        "Each test row is one more draw, so a test error is right on average.",
                    ),
                    wrong(
                        "At its training error, as the sizes match",
                        "The model was fitted to the training rows, and to no test row.",
                    ),
                    wrong(
                        "Above both errors, as the sets are small",
                        "A small test set is noisy, but it is not biased in either direction.",
                    ),
                ],
            ),
        ],
    )


@problem("Is the promise kept?", kind="compute", section="how-far-can-you-trust-a-test-error")
def promise_kept(rng: Generator) -> Variant:
    target, unit = [
        ("delivery times", "minutes"),
        ("the weights of calves", "kilograms"),
        ("the heights of saplings", "centimetres"),
    ][rng.integers(3)]
    root = int(rng.choice([10, 12, 15, 20]))
    cases, mse = root**2, 10 * int(rng.integers(10, 61))
    sd = 10 * round(mse * rng.uniform(1.4, 2.4) / 10)
    se = sd / root
    low, high = math.sqrt(mse - 2 * se), math.sqrt(mse + 2 * se)
    promise = round(rng.uniform(2 * low - high, 2 * high - low))
    require(min(abs(promise - low), abs(promise - high)) > 0.25)
    verdict = 0 if high < promise else 1 if promise < low else 2
    place = ["wholly below", "wholly above", "on both sides of"][verdict]
    reason = f"The interval, {low:.1f} to {high:.1f}, lies {place} {promise}."
    hint = "Find both ends of the interval for the RMSE, and compare each with the promise."
    return Variant(
        f"A model predicts {target}, in {unit}. On {cases} IID test cases, its squared losses "
        f"have a mean of {mse} and a standard deviation of {sd:,}. Its maker promises that the "
        f"true RMSE is below {promise} {unit}.",
        [
            Number(
                f"What is the standard error of the test MSE, in {unit} squared?",
                se,
                within=0.1,
                mistakes=[
                    (sd / cases, "Divide by the square root of the number of cases."),
                    (mse / root, "A standard error comes from the losses' spread, not their mean."),
                    (2 * se, "That is two standard errors."),
                ],
                working="The test MSE is a mean of independent losses, so "
                rf"$\mathrm{{SE}} = {sd} / \sqrt{{{cases}}} = {se:.2f}$.",
            ),
            Number(
                "Take two standard errors either side of the test MSE, and turn that into an "
                f"interval for the RMSE. What is its upper end, in {unit}?",
                high,
                within=0.1,
                marks=2,
                mistakes=[
                    (mse + 2 * se, "That is in squared units. One step remains."),
                    (math.sqrt(mse) + 2 * se, "The SE belongs to the MSE. Add before the root."),
                    (math.sqrt(mse + se), "That reaches only one standard error."),
                ],
                working=f"The MSE's interval is {mse} ± {2 * se:.1f}, or {mse - 2 * se:.1f} to "
                f"{mse + 2 * se:.1f}. Square roots give {low:.2f} to {high:.2f} {unit}.",
            ),
            Pick(
                "What does that interval say about the promise?",
                [
                    right(text, reason) if i == verdict else wrong(text, hint)
                    for i, text in enumerate(
                        [
                            "It is good evidence that the promise is kept",
                            "It is good evidence that the promise is broken",
                            "It is too wide to settle the matter either way",
                        ]
                    )
                ],
            ),
        ],
    )


@problem("A line, or join the dots?", kind="read a figure", section="settling-the-bet")
def join_the_dots(rng: Generator) -> Variant:
    x = np.arange(9)
    line = int(rng.integers(2, 4)) + (x if rng.integers(2) else 8 - x)
    # Misses that sum to zero and have no trend, so that the line is the least-squares fit.
    b, c, d = rng.integers(-3, 4, size=3)
    require((b + 2 * c + 3 * d) % 4 == 0)
    e = -(b + 2 * c + 3 * d) // 4
    seen, fresh = np.array([-b - c - d - e, b, c, d, e]), rng.integers(-3, 4, size=4)
    y_train, y_test = line[::2] + seen, line[1::2] + fresh
    require(1 < max(abs(seen)) <= 3 and all(0 < y < 13 for y in [*y_train, *y_test]))
    joined = (y_train[:-1] + y_train[1:]) / 2
    train, test, rival = (float(np.mean(miss**2)) for miss in (seen, fresh, y_test - joined))
    require(abs(test - rival) >= 0.5)
    winner, loser = "AB" if test < rival else "BA"

    def draw(ax: Axes) -> None:
        large: dict[str, Any] = {"ms": 7}
        ax.plot(x[[0, -1]], line[[0, -1]], color=FIT, label="model A")
        ax.plot(x[::2], y_train, **TRAIN_POINTS | large, label="training")
        ax.plot(x[1::2], y_test, **TEST_POINTS | large, label="test")
        ax.set(ylim=(0, 13), xlabel="input x", ylabel="target y")
        ax.xaxis.set_major_locator(MultipleLocator(1))
        ax.yaxis.set_major_locator(MultipleLocator(1))
        ax.grid(True)
        key(ax)

    def points(inputs: np.ndarray, targets: np.ndarray) -> str:
        return ", ".join(f"({i}, {y})" for i, y in zip(inputs, targets, strict=True))

    def squares(misses: np.ndarray) -> str:
        return f"({' + '.join(f'{abs(miss):g}²' for miss in misses)}) / {len(misses)}"

    return Variant(
        "Two models are fitted to the five training points in the figure. Model A is the "
        "least-squares line. Model B, which is not drawn, joins each training point to the next "
        "with a straight segment. The four test points played no part in either. Every point "
        "lies where two grid lines cross.",
        [
            Number(
                "What is the training MSE of model A?",
                train,
                within=0.05,
                mistakes=[
                    (5 * train, "That is the sum. The MSE is a mean."),
                    (abs(seen).mean(), "Square each miss before you average."),
                ],
                working=f"Square the upright distances to the line: {squares(seen)} = {train:g}.",
            ),
            Number(
                "What is the test MSE of model A?",
                test,
                within=0.05,
                mistakes=[
                    (4 * test, "That is the sum. The MSE is a mean."),
                    (abs(fresh).mean(), "Square each miss before you average."),
                ],
                working=f"Do the same for the test points: {squares(fresh)} = {test:g}.",
            ),
            Number(
                "What is the test MSE of model B?",
                rival,
                within=0.05,
                marks=2,
                mistakes=[
                    (0, "That is its training error. It need not hit the test points."),
                    (4 * rival, "That is the sum. The MSE is a mean."),
                ],
                working="Each test input is midway between two training inputs, so B predicts "
                f"the mean of their targets: {', '.join(f'{y:g}' for y in joined)}. Its test MSE "
                f"is {squares(y_test - joined)} = {rival:g}.",
            ),
            Pick(
                "What can you say about the two generalisation errors?",
                [
                    right(
                        f"The evidence favours {winner}, but another test set might not",
                        "It has the lower test error, but four points leave much to luck.",
                    ),
                    wrong(
                        f"The evidence favours {loser}, but another test set might not",
                        "Compare the two test errors. Lower is better.",
                    ),
                    wrong(
                        "B's must be lower, since its training error is lower",
                        "A model can hit every training point by learning the noise.",
                    ),
                    wrong(
                        "A's must be lower, since a line is the simpler model",
                        "A simple model can be too stiff. Only fresh data can tell.",
                    ),
                ],
            ),
        ],
        picture=Picture(
            f"Model A runs straight from (0, {line[0]}) to (8, {line[-1]}). The training points "
            f"are {points(x[::2], y_train)}. The test points are {points(x[1::2], y_test)}.",
            draw,
            size=(4.4, 3.8),
        ),
    )


@problem("What went wrong?", kind="diagnose", section="what-if-the-future-is-different")
def what_went_wrong(rng: Generator) -> Variant:
    job = rng.choice(["sorts parcels", "names birds from their songs", "reads number plates"])
    cases = int(rng.choice([800, 1000, 1200, 1500]))
    fault = int(rng.integers(3))
    # Errors in per cent. Each fault opens one wide step in an otherwise level series.
    rival, step = int(rng.integers(5, 11)), int(rng.integers(9, 18))
    small, drift = int(rng.integers(1, 3)), int(rng.integers(-1, 2))
    train, test, use = [
        (rival + step - small, rival + step, rival + step + drift),
        (small, rival + step, rival + step + drift),
        (rival - small, rival, rival + step),
    ][fault]
    rival += small * (fault == 2)
    error = test / 100
    se = math.sqrt(error * (1 - error) / cases)
    evidence = [
        f"Even its training error, {train}%, is far above the {rival}% that the rival reaches.",
        f"Its error leaps from {train}% in training to {test}% on the test set.",
        f"It does well on the test set, but {use}% in use is far outside that interval.",
    ][fault]
    options = [
        ("It underfits its training set", "Then its training error would be needlessly high."),
        (
            "It overfits its training set",
            "Then its test error would be far above its training error.",
        ),
        ("The cases in use are of a different kind", "Then use would disagree with the test."),
        ("Its test set was a lucky draw", "Luck seldom moves a test error by more than two SE."),
    ]
    return Variant(
        f"A classifier {job}. Its test set was {cases:,} independent cases, held out at random "
        "from the same collection as its training set. It has since been used on a great many "
        "new cases, and its owners are disappointed."
        + table(
            ["Measured on", "Error rate"],
            ["Training set", f"{train}%"],
            ["Test set", f"{test}%"],
            ["Cases in use", f"{use}%"],
        )
        + f"A rival model gets {rival}% of the same test set wrong.",
        [
            Number(
                "Estimate the classifier's generalisation gap, for cases like those collected.",
                (test - train) / 100,
                within=0.001,
                share=True,
                mistakes=[
                    ((train - test) / 100, "The gap takes the training error away from the other."),
                    (error, "That estimates the generalisation error. The gap is a difference."),
                ],
                working="The test error stands in for the generalisation error, so the gap is "
                f"about {error:g} − {train / 100:g} = {(test - train) / 100:g}.",
            ),
            Number(
                "Its test error has an interval of two standard errors either side. What is the "
                "upper end?",
                error + 2 * se,
                within=0.002,
                share=True,
                marks=2,
                mistakes=[
                    (error + se, "That reaches only one standard error."),
                    (error + 2 * se**2, "The standard error is the square root of that variance."),
                    (2 * se, "That is the reach of the interval. Add it to the test error."),
                ],
                working=rf"$\mathrm{{SE}} = \sqrt{{{error:g} \times {1 - error:g} / {cases}}}$, "
                f"which is {se:.4f}. Two of those above {error:g} is {error + 2 * se:.3f}.",
            ),
            Pick(
                "What is the main reason for its poor results in use?",
                [
                    right(text, evidence) if i == fault else wrong(text, reason)
                    for i, (text, reason) in enumerate(options)
                ],
                marks=2,
            ),
        ],
    )


@problem(
    "Which rows to hide?", kind="choose and justify", section="what-if-the-future-is-different"
)
def which_rows_to_hide(rng: Generator) -> Variant:
    job, things, site = [
        ("spots blight in photographs of leaves", "photographs", "farm"),
        ("flags cracks in scans of welds", "scans", "shipyard"),
        ("names the animal in camera-trap pictures", "pictures", "forest"),
    ][rng.integers(3)]
    sites, size = int(rng.choice([20, 25, 30, 40])), int(rng.choice([1000, 1500, 2000]))
    coming = 1000 * int(rng.integers(3, 10))
    easiest = int(rng.integers(3, 9))
    rates = [easiest, *(easiest + rng.choice(range(3, 13), size=2, replace=False))]
    counts = [int(rate) * size // 100 for rate in rates]
    splits = ["Rows picked at random", f"All rows of some {site}s", "The latest year's rows"]
    measures = [
        f"the error on more rows from known {site}s and known years",
        f"the error at {site}s that the model has never seen",
        f"the error at known {site}s in a year that the model has never seen",
    ]
    use = int(rng.integers(3))
    purpose = [
        "left unlabelled in the archive from which the labelled ones were picked at random",
        f"taken during the same five years, at {site}s that gave no labelled data",
        f"to be taken next year, at the same {site}s",
    ][use]
    answer = coming * counts[use] / size
    return Variant(
        f"A classifier {job}. Its labelled data comes from {sites} {site}s, over the last five "
        "years. The team tries three ways of holding out a test set, and each time trains on the "
        f"rest. Each test set has {size:,} rows."
        + table(["Held out", "Mistakes"], *zip(splits, counts, strict=True))
        + f"The classifier will be used on {coming:,} {things} {purpose}.",
        [
            Pick(
                "Which test set best estimates the error in this use?",
                [
                    right(split, f"It measures {measures[i]}, which is the use.")
                    if i == use
                    else wrong(split, f"That measures {measures[i]}. Is that the use?")
                    for i, split in enumerate(splits)
                ],
            ),
            Number(
                f"How many of those {things} should the team expect it to get wrong?",
                answer,
                within=1,
                mistakes=[
                    (coming * counts[i] / size, f"That comes from {measures[i]}.")
                    for i in range(3)
                    if i != use
                ],
                working=f"We need {measures[use]}. That is {counts[use]} / {size:,} = "
                f"{rates[use]}%, and {rates[use]}% of {coming:,} is {answer:,.0f}.",
            ),
            Explain(
                "Justify your choice of test set. Would the other two serve as well if they were "
                "far larger?",
                [
                    "A test set should differ from the training set as the use will. Here we need "
                    f"{measures[use]}.",
                    "No. More rows shrink the standard error, but those sets would still measure "
                    "the error on a different distribution.",
                ],
            ),
        ],
    )
