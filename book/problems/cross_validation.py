"""Problems on cross-validation."""

import math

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
from genlib.notebook.colours import VALIDATION
from genlib.notebook.looks import VALIDATION_CURVE


@problem("The bill for nesting", kind="compute", section="what-if-there-are-too-few-rows-to-spare")
def bill_for_nesting(rng: Generator) -> Variant:
    candidates = int(rng.integers(4, 16))
    outer, inner = (int(k) for k in rng.choice([3, 4, 5, 6, 8, 10], size=2, replace=False))
    rows = outer * inner * int(rng.integers(5, 30))
    tuning = candidates * inner + 1
    outer_train = rows * (outer - 1) // outer
    inner_train = outer_train * (inner - 1) // inner
    return Variant(
        f"A method picks one of {candidates} values of a hyper-parameter by {inner}-fold "
        "cross-validation, and then refits the winner on all the rows that it was given. You "
        f"measure this method on {rows:,} rows, by cross-validation with {outer} outer folds.",
        [
            Number(
                "How many models are fitted in the measurement?",
                outer * tuning,
                marks=2,
                mistakes=[
                    (outer * (tuning - 1), "Each outer fold also refits its winner."),
                    (tuning, "That is one tuning. Every outer fold does its own."),
                    (tuning + outer, "The tuning is done again inside every outer fold."),
                ],
                working=rf"One tuning takes ${candidates} \times {inner} + 1 = {tuning}$ fits. "
                rf"Each outer fold repeats it, which makes {outer * tuning:,}.",
            ),
            Number(
                "How many rows train each model of the inner loop?",
                inner_train,
                mistakes=[
                    (rows * (inner - 1) / inner, "The outer test fold is set aside first."),
                    (outer_train, "The inner loop holds out a fold of those rows too."),
                ],
                working=f"The outer loop hands over {outer - 1}/{outer} of the rows, which is "
                f"{outer_train:,}. The inner loop trains on {inner - 1}/{inner} of those, which "
                f"is {inner_train:,}.",
            ),
            Pick(
                "The outer folds choose different winners. Which model do you ship?",
                [
                    right(
                        "The result of running the whole method once on all the rows",
                        "Nesting measures the method, so you ship what the method gives.",
                    ),
                    wrong(
                        "The winner of the outer fold that had the lowest test error",
                        "That chooses by the test folds, and mostly finds the easiest fold.",
                    ),
                    wrong(
                        "None, since winners that differ make the estimate invalid",
                        "The estimate includes the luck of the choice, so they may differ.",
                    ),
                ],
            ),
        ],
    )


@problem("Three folds by hand", kind="compute", section="let-every-row-take-a-turn")
def three_folds_by_hand(rng: Generator) -> Variant:
    x = np.sort(rng.choice(range(1, 31), size=6, replace=False))
    y = 2 * (rng.integers(1, 6, size=6) + x // int(rng.choice([4, 40])))
    folds = rng.permutation([1, 1, 2, 2, 3, 3])
    new, hidden, asked = int(rng.integers(1, 31)), int(rng.integers(1, 4)), int(rng.integers(1, 3))
    require(new not in x)

    def predict(at: int, k: int, rows: np.ndarray) -> float:
        distances = abs(x[rows] - at)
        order = distances.argsort()
        require(distances[order[k - 1]] < distances[order[k]])
        return float(y[rows][order[:k]].mean())

    def run(k: int, fold: int) -> np.ndarray:
        return np.array([predict(at, k, folds != fold) for at in x[folds == fold]])

    errors = {
        k: [float(np.mean((y[folds == fold] - run(k, fold)) ** 2)) for fold in (1, 2, 3)]
        for k in (1, 2)
    }
    means = {k: sum(errors[k]) / 3 for k in (1, 2)}
    require(abs(means[1] - means[2]) >= 1)
    winner, loser = (1, 2) if means[1] < means[2] else (2, 1)
    missing, guesses, targets = errors[asked][hidden - 1], run(asked, hidden), y[folds == hidden]
    final, other = (predict(new, k, folds > 0) for k in (winner, loser))
    shown = {k: [f"{e:g}" for e in errors[k]] for k in (1, 2)}
    shown[asked][hidden - 1] = "?"
    return Variant(
        "You choose $k$ for kNN by three-fold cross-validation on these development rows. The "
        "model predicts the mean target of the $k$ training rows whose inputs are nearest."
        + table(["Input", "Target", "Fold"], *zip(x, y, folds, strict=True))
        + "Here is the MSE on each held-out fold. One is missing."
        + table(["$k$", "Fold 1", "Fold 2", "Fold 3"], *([k, *shown[k]] for k in (1, 2))),
        [
            Number(
                "What is the missing MSE?",
                missing,
                marks=2,
                mistakes=[(2 * missing, "That is the sum over the fold. The MSE is a mean.")]
                + [(0, "A held-out row cannot be its own neighbour.")] * (asked == 1),
                working=f"With neighbours from outside fold {hidden} only, its rows get "
                f"predictions of {guesses[0]:g} and {guesses[1]:g}. Their targets are "
                f"{targets[0]} and {targets[1]}, so the MSE is "
                f"({' + '.join(f'{abs(miss):g}²' for miss in targets - guesses)}) / 2 = "
                f"{missing:g}.",
            ),
            Number(
                "What is the lower of the two cross-validation errors?",
                means[winner],
                within=0.05,
                mistakes=[
                    (min(errors[winner]), "That is one run, which may have had an easy fold."),
                    (3 * means[winner], "Take the mean of the runs, not their sum."),
                    (means[loser], "That is the higher of the two."),
                ],
                working=f"Average each candidate's three runs. That gives {means[1]:.2f} for "
                f"$k = 1$, and {means[2]:.2f} for $k = 2$.",
            ),
            Number(
                "You take the candidate with the lower error, and make the final model in the "
                f"usual way. What does it predict at an input of {new}?",
                final,
                marks=2,
                mistakes=[(other, "That uses the other value of $k$.")],
                working=f"Refit $k = {winner}$ on all six rows. The "
                f"{'nearest row has a' if winner == 1 else 'two nearest rows have a mean'} "
                f"target of {final:g}.",
            ),
        ],
    )


@problem(
    "The simplest of the near ties", kind="read a figure", section="which-candidate-should-win"
)
def simplest_near_tie(rng: Generator) -> Variant:
    method, dial, settings = [  # each runs from the simplest candidate to the most flexible
        ("kNN", "number of neighbours", [64, 32, 16, 8, 4, 2, 1]),
        ("a decision tree", "number of leaves", [2, 4, 8, 16, 32, 64, 128]),
    ][rng.integers(2)]
    folds, sd = int(rng.choice([5, 8, 9, 10])), int(rng.integers(3, 7))
    best, floor = int(rng.integers(3, 6)), 5 * int(rng.integers(2, 9))
    lowest = floor + sd + int(rng.integers(1, 3))
    left = np.cumsum(np.sort(rng.integers(1, 4, size=best)))[::-1]
    means = lowest + np.array([*left, 0, *np.cumsum(rng.integers(1, 4, size=6 - best))])
    se = sd / math.sqrt(folds)
    limit = lowest + se
    require(max(means) < floor + 17 and min(abs(means - limit)) > 0.2)
    near = np.flatnonzero(means <= limit)
    chosen = int(near[0])
    slips = {  # where two slips give one candidate, the later reason stands
        int(near[-1]): "That is the most flexible candidate under the limit.",
        int(np.argmax(means <= lowest + sd)): "That is within one SD, but not within one SE.",
        best: "That has the lowest mean. Is a simpler one nearly tied with it?",
    }
    slips.pop(chosen, None)
    require(slips)
    rows, locked = 100 * folds * int(rng.integers(1, 6)), int(rng.choice([10, 20, 25]))
    development = rows * (100 - locked) // 100
    order = np.argsort(settings)
    x = np.array(settings)[order]

    def draw(ax: Axes) -> None:
        ax.plot(x, means[order], **VALIDATION_CURVE, label="mean")
        bar = [lowest - sd, lowest + sd]
        ax.plot([settings[best]] * 2, bar, color=VALIDATION, marker="_", ms=12, mew=2, label="bar")
        ax.set(xscale="log", ylim=(floor, floor + 17), xlabel=dial, ylabel="cross-validation MSE")
        ax.set_xticks(x, [str(setting) for setting in x])
        ax.set_xticks([], minor=True)
        ax.yaxis.set_major_locator(MultipleLocator(1))
        ax.grid(True)

    return Variant(
        f"You have {rows:,} rows, and lock {locked}% of them away as a test set. On the rest you "
        f"tune {method} by {folds}-fold cross-validation. The figure shows each candidate's mean "
        "error. At the lowest mean, a bar reaches one standard deviation of the folds' errors "
        "either side. The points and the bar's ends lie on grid lines.",
        [
            Number(
                "The one-standard-error rule sets a limit on the mean MSE. What is that limit?",
                limit,
                within=0.1,
                marks=2,
                mistakes=[
                    (lowest + sd, "The bar shows the SD of one fold. The mean varies less."),
                    (lowest + sd / folds, "Divide by the square root of the number of folds."),
                    (lowest + 2 * se, "The SD is half the bar's length, and the rule adds one SE."),
                ],
                working=f"The lowest mean is {lowest}, with an SD of {sd}. So "
                rf"$\mathrm{{SE}} = {sd} / \sqrt{{{folds}}} = {se:.2f}$, and the limit is "
                f"{limit:.2f}.",
            ),
            Number(
                f"Which {dial} does that rule choose?",
                settings[chosen],
                marks=2,
                mistakes=[(settings[i], reason) for i, reason in slips.items()],
                working="Take the simplest candidate that is under the limit, which here means "
                f"the {'most neighbours' if method == 'kNN' else 'fewest leaves'}. That is "
                f"{settings[chosen]}, with a mean of {means[chosen]}.",
            ),
            Number(
                "How many rows should train the model that you then measure on the test set?",
                development,
                mistakes=[
                    (development * (folds - 1) / folds, "That is one run. The winner is refitted."),
                    (rows, "The test rows must stay out of the model that they measure."),
                ],
                working="Throw the runs' fits away, and refit on every development row: "
                f"{rows:,} − {rows - development:,} = {development:,}.",
            ),
        ],
        picture=Picture(
            f"When the {dial} is {', '.join(map(str, x))}, the mean MSE is "
            f"{', '.join(map(str, means[order]))}. The bar at {settings[best]} runs from "
            f"{lowest - sd} to {lowest + sd}.",
            draw,
            size=(4.4, 4.0),
        ),
    )


@problem("Which file had a say?", kind="diagnose", section="what-is-the-test-set-for")
def which_file_had_a_say(rng: Generator) -> Variant:
    files = ["check", "holdout", "test"]
    first, second, last = (int(i) for i in rng.permutation(3))
    size, rate = int(rng.choice([200, 250, 400, 500])), rng.uniform(0.08, 0.2)
    counts = rng.binomial(size, rate, size=(4, 3))
    require(all(len(set(column)) == 4 for column in counts.T))
    shortlist = counts[:, first].argsort()[:2]
    shipped = int(shortlist[counts[shortlist, second].argmin()])
    require(counts[:, last].argmin() != shipped)
    rates = counts[shipped] / size
    advertised = int(rng.choice([first, second, last], p=[0.3, 0.3, 0.4]))
    fair = advertised == last
    se = math.sqrt(rates[last] * (1 - rates[last]) / size)
    job = {first: "drew up the shortlist", second: "picked the winner", last: "changed nothing"}
    history = f"The file `{files[advertised]}` {job[advertised]}."
    hint = f"Could other counts on `{files[advertised]}` have changed which model was shipped?"
    return Variant(
        "A team trains four classifiers. It has three more files of labelled IID rows, with "
        f"{size} rows in each, and none was used in training. The table counts the mistakes."
        + table(["Model", *files], *(["ABCD"[i], *counts[i]] for i in range(4)))
        + f"The team kept the two models that did best on `{files[first]}`, and shipped whichever "
        f"of those did better on `{files[second]}`. It filled in the rest of the table afterwards. "
        f"It advertises the shipped model's error rate on `{files[advertised]}`.",
        [
            Number(
                "Give an unbiased estimate of the shipped model's error rate.",
                rates[last],
                within=0.001,
                share=True,
                marks=2,
                mistakes=[
                    (rates[first], "Those rows drew up the shortlist, so they had a say."),
                    (rates[second], "Those rows picked the winner, so they had a say."),
                    (min(counts[:, last]) / size, "That belongs to a model that was not shipped."),
                ],
                working=f"The shortlist was {' and '.join('ABCD'[i] for i in sorted(shortlist))}, "
                f"and {'ABCD'[shipped]} was shipped. Only `{files[last]}` had no say, so use "
                f"{counts[shipped, last]} / {size} = {rates[last]:g}.",
            ),
            Number(
                "What is the standard error of your estimate?",
                se,
                within=0.001,
                share=True,
                mistakes=[
                    (se**2, "That is its variance. Take the square root."),
                    (se / math.sqrt(3), "The estimate rests on one file, not on all three."),
                ],
                working=rf"For a rate, $\mathrm{{SE}} = \sqrt{{{rates[last]:g} \times "
                f"{1 - rates[last]:g} / {size}}}$, which is {se:.4f}.",
            ),
            Pick(
                "Over many repeats with new files, how would the advertised figure compare with "
                "the shipped model's true error?",
                [
                    (right if fair else wrong)(
                        "Right on average: its rows had no say", history if fair else hint
                    ),
                    (wrong if fair else right)(
                        "Too low: its rows helped to choose", hint if fair else history
                    ),
                    wrong(
                        "Too low: its rows helped to fit the weights",
                        "None of the three files was used in training.",
                    ),
                    wrong(
                        "Too high: its rows are new to the model",
                        "The true error is the error on new rows, so being new adds no bias.",
                    ),
                ],
            ),
        ],
    )


@problem(
    "Is it really better?",
    kind="choose and justify",
    section="is-one-model-really-better-than-another",
)
def really_better(rng: Generator) -> Variant:
    target, cases = [
        ("fuel use", "lorries"),
        ("heating bills", "flats"),
        ("milk yields", "cows"),
    ][rng.integers(3)]
    root = int(rng.choice([8, 10, 12, 15, 20]))
    size, mean_a = root**2, int(rng.integers(30, 81))
    sd_a, sd_b = (round(mean_a * rng.uniform(1.3, 1.7)) for _ in "AB")
    sd = round(sd_a * rng.uniform(0.25, 0.55))
    difference = round(rng.uniform(-4.5, 4.5) * sd / root)
    mean_b, se = mean_a - difference, sd / root
    ratio, unpaired = abs(difference) / se, math.hypot(sd_a, sd_b) / root
    require(difference and abs(ratio - 2) > 0.3 and sd > 2 * abs(sd_a - sd_b))
    verdict = 2 if ratio < 2 else int(difference > 0)
    finding = (
        f"The MSE of {'AB'[difference > 0]} is lower by {ratio:.1f} standard errors, which is "
        f"{'within' if ratio < 2 else 'beyond'} the usual reach of luck."
    )
    hint = "How many standard errors from zero is the mean difference? A lower loss is better."
    return Variant(
        f"Two fitted models predict {target}. Both were fixed before they met the same {size} IID "
        f"test {cases}. The table describes their squared losses, and also A's loss minus B's, "
        "case by case."
        + table(
            ["Loss", "Mean", "SD"],
            ["A", mean_a, sd_a],
            ["B", mean_b, sd_b],
            ["A − B", str(difference).replace("-", "−"), sd],
        ),
        [
            Number(
                "What is the standard error of the difference between the two test MSEs?",
                se,
                within=0.02,
                marks=2,
                mistakes=[
                    (unpaired, "That treats the two as independent, but they share their cases."),
                    (sd / size, "Divide by the square root of the number of cases."),
                    (sd, "That is the spread of one case's difference. Their mean varies less."),
                ],
                working="The cases are shared, so use the paired differences: "
                rf"$\mathrm{{SE}} = {sd} / \sqrt{{{size}}} = {se:.2f}$.",
            ),
            Pick(
                "Allow two standard errors for luck. What do you conclude?",
                [
                    *(
                        right(text, finding) if i == verdict else wrong(text, hint)
                        for i, text in enumerate(
                            [
                                "There is fair evidence that A is better",
                                "There is fair evidence that B is better",
                                "This test cannot tell which is better",
                            ]
                        )
                    ),
                    wrong(
                        "The two are shown to be equally good",
                        "An interval allows a range of differences, so it never shows equality.",
                    ),
                ],
            ),
            Explain(
                "A colleague draws a separate error bar for each model, and asks whether they "
                "overlap. Explain why your comparison is the better one.",
                [
                    "Both models met the same cases, and a hard case is hard for both. So their "
                    "losses are not independent.",
                    "Subtracting case by case cancels that shared luck. Separate bars keep it, so "
                    "they can overlap even when one model is really better.",
                ],
            ),
        ],
    )
