"""Problems on inductive bias."""

import itertools
import math
from collections.abc import Sequence
from typing import Any

import numpy as np
from numpy.random import Generator

from book._practice import (
    Explain,
    Number,
    Pick,
    Picture,
    Variant,
    pick,
    problem,
    require,
    right,
    table,
    wrong,
)
from genlib.notebook import looks


def listed(items: Sequence[object]) -> str:
    *most, last = map(str, items)
    return f"{', '.join(most)} and {last}" if most else last


@problem("Count the survivors", kind="compute", section="could-we-assume-nothing")
def count_the_survivors(rng: Generator) -> Variant:
    bits, rows = (
        (3, int(rng.integers(3, 5))) if rng.random() < 0.3 else (4, int(rng.integers(3, 7)))
    )
    inputs = ["".join(x) for x in itertools.product("01", repeat=bits)]

    # A rule is a feature, and the value of it that gives y = 1. Plant a few that fit.
    rules = [(j, value) for j in range(bits) for value in "10"]
    planted = [rules[i] for i in rng.choice(len(rules), rng.choice([1, 2, 2, 3]), replace=False)]
    agreed = [x for x in inputs if len({x[j] == value for j, value in planted}) == 1]
    require(len(agreed) >= rows)
    seen = [agreed[i] for i in rng.permutation(len(agreed))[:rows]]
    y = {x: int(x[planted[0][0]] == planted[0][1]) for x in seen}
    require(len(set(y.values())) == 2)
    shown = [seen[i] for i in rng.permutation([*range(rows), 0])]
    unseen = [inputs[i] for i in rng.permutation(len(inputs)) if inputs[i] not in y]
    fits = 2 ** len(unseen)

    free, known = ((2, 0), (3, 0), (1, 1), (2, 1))[rng.integers(4)]
    positives = [x for x in seen if y[x]][:known]
    asked = sorted(unseen[:free] + positives)
    slip = (
        (fits / 2 ** len(asked), "One of these inputs is in the table, so it rules nothing out.")
        if known
        else (fits / 2, "That is the count for one unseen input. Each of them has its own label.")
    )

    survivors = [(j, value) for j, value in rules if all((x[j] == value) == y[x] for x in seen)]
    copies = sum(value == "1" for _, value in survivors)
    names = [f"“{'copy' if value == '1' else 'negate'} $x_{j + 1}$”" for j, value in survivors]
    probe = unseen[-1]
    votes = {int(probe[j] == value) for j, value in survivors}
    verdict = votes.pop() if len(votes) == 1 else 2
    outcome = ("give only 0", "give only 1", "give both labels")[verdict]
    claims = (
        "Every rule left in it says 0",
        "Every rule left in it says 1",
        "Some say 0, and some say 1",
    )
    return Variant(
        f"An input is {bits} bits, written in order from $x_1$. Its label $y$ is 0 or 1, with no "
        "noise. Here is the training set."
        + table([*(f"$x_{j + 1}$" for j in range(bits)), "$y$"], *([*x, y[x]] for x in shown)),
        [
            Number(
                "Of all the functions from inputs to labels, how many fit the training set?",
                fits,
                marks=2,
                mistakes=[
                    (fits / 2, "Look for a repeated row. It rules out nothing new."),
                    (len(unseen), "That counts the unseen inputs. Each can take either label."),
                    (2**2**bits, "That is every function, before any row has ruled one out."),
                ],
                working=f"There are {2**bits} inputs. One row is repeated, so the table fixes "
                f"{rows} labels and leaves {len(unseen)} free. Each has two choices, which makes "
                f"$2^{{{len(unseen)}}}$ = {fits:,} functions.",
            ),
            Number(
                f"How many of those give the label 1 to each of the inputs {listed(asked)}?",
                fits // 2**free,
                mistakes=[slip, (fits, "The functions that fit disagree on an unseen input.")],
                working="".join(f"The table already gives {x} the label 1. " for x in positives)
                + "Fixing the label of an unseen input halves the count. Here we fix "
                f"{free}, which leaves {fits:,} / {2**free} = {fits // 2**free:,}.",
            ),
            Number(
                "Now allow only the rules that copy one feature or negate one feature. How many "
                "of them fit the training set?",
                len(survivors),
                mistakes=[(len(rules), "That is the hypothesis space. Cross out those that miss.")]
                + [(copies, "Try each feature negated, too.")] * (copies < len(survivors)),
                working="A rule fits if its column equals $y$ in every row, or is the opposite in "
                f"every row. That leaves {listed(names)}.",
            ),
            Pick(
                f"What does this smaller version space say about the input {probe}?",
                [
                    right(text, f"Applied to {probe}, the rules that fit {outcome}.")
                    if i == verdict
                    else wrong(text, f"Apply each rule that fits to {probe}.")
                    for i, text in enumerate(claims)
                ],
            ),
        ],
    )


@problem("Beyond the data", kind="read a figure", section="what-does-each-model-assume")
def beyond_the_data(rng: Generator) -> Variant:
    x = np.arange(11, 18)
    y = np.cumsum([rng.integers(1, 4), *rng.integers(-1, 4, size=6)])
    require(y.min() >= 1 and 6 <= y.max() <= 11)
    y = y[::-1] if rng.random() < 0.5 else y
    k = int(rng.integers(2, 5))
    above = rng.random() < 0.5
    far = int(rng.choice([25, 28, 30] if above else [1, 2, 3]))
    near, away = (y[::-1], y) if above else (y, y[::-1])  # the targets, nearest first
    costs = [n * near[:n].var() + (7 - n) * near[n:].var() for n in range(1, 7)]
    leaf = int(np.argmin(costs)) + 1  # how many points the best cut leaves on the near side
    require(leaf not in (1, k) and np.diff(sorted(costs))[0] > 0.01)
    cut = 17.5 - leaf if above else 10.5 + leaf
    baseline = int(rng.integers(3, 9))
    bumps = [round(float(y[i] - baseline) * 0.9, 1) for i in (1, 3, 5)]
    require(all(bumps))
    forecasts = [float(near[:k].mean()), float(near[:leaf].mean()), baseline]
    truth = round(forecasts[rng.integers(3)] + rng.uniform(-0.4, 0.4), 1)
    misses = np.abs(np.subtract(forecasts, truth))
    require(np.diff(np.sort(misses))[0] >= 0.3)

    def draw(ax: Any) -> None:
        ax.plot(x, y, **looks.TRAIN_POINTS | {"ms": 7})
        ax.set(xlim=(10.5, 17.5), ylim=(0, 12), xticks=x, yticks=range(13))
        ax.set(xlabel="input x", ylabel="target y")
        ax.grid(True)

    return Variant(
        "The figure shows a training set. Every target is a whole number. Three models are made "
        rf"from it, and each is asked for a prediction at $x = {far}$, far outside the data.",
        [
            Number(
                f"What does kNN regression predict, with $k = {k}$ and equal weights?",
                forecasts[0],
                within=0.05,
                mistakes=[
                    (near[0], f"That is the nearest point alone. Average {k} of them."),
                    (away[:k].mean(), "Those points are at the wrong end of the data."),
                ],
                working=f"However far away we go, the {k} nearest points are those at that end. "
                f"Their targets are {listed(near[:k].tolist())}, with mean {forecasts[0]:.2f}.",
            ),
            Number(
                f"A regression tree has one cut, at $x = {cut}$, and is fitted by squared loss. "
                "What does it predict?",
                forecasts[1],
                within=0.05,
                mistakes=[
                    (near[leaf:].mean(), "That is the leaf on the other side of the cut."),
                    (y.mean(), "That is the mean of every target. The outer box never ends."),
                ],
                working="The input falls in the box that holds the targets "
                f"{listed(near[:leaf].tolist())}. A leaf predicts its mean, {forecasts[1]:.2f}.",
            ),
            Number(
                "The third model has Gaussian bases of width 1, centred at 12, 14 and 16. Their "
                f"weights are {listed([f'{w:g}'.replace('-', '−') for w in bumps])}, and the "
                f"intercept is {baseline}. What does it predict?",
                baseline,
                within=0.05,
                mistakes=[
                    (0, "The bumps die away, but one term does not."),
                    (baseline + sum(bumps), "That takes every bump to be 1. How high are they?"),
                ],
                working="The input is many widths from every centre, so each bump is almost "
                f"zero. That leaves the intercept, {baseline}.",
            ),
            pick(
                f"The true value there is {truth:g}. Which assumption best describes the model "
                "that came closest?",
                int(misses.argmin()),
                ("Nearby inputs have similar targets", f"That is kNN, out by {misses[0]:.2f}."),
                (
                    "The target is constant within boxes",
                    f"That is the tree, out by {misses[1]:.2f}.",
                ),
                (
                    "The target is a sum of smooth bumps",
                    f"That is the model with Gaussian bases, out by {misses[2]:.2f}.",
                ),
                ("One straight trend holds everywhere", "None of the three models is a line."),
            ),
        ],
        picture=Picture(
            "Seven training points. As x goes from 11 to 17 in steps of 1, the targets are "
            f"{listed(y.tolist())}.",
            draw,
        ),
    )


@problem("Straight, and additive?", kind="diagnose", section="what-does-each-model-assume")
def straight_and_additive(rng: Generator) -> Variant:
    target, unit, first, second, step = (
        ("a plot's yield", "kg", "fertiliser, in kg", "waterings a week", 2),
        ("a delivery's time", "minutes", "distance, in km", "the number of stops", 5),
        ("a kiln's energy use", "kWh", "firing time, in hours", "the number of shelves", 1),
    )[rng.integers(3)]
    bends, interacts = (bool(b) for b in rng.integers(2, size=2))
    steps = int(rng.integers(3, 5))  # from the first column to the last
    x = [step, 2 * step, (1 + steps) * step]
    few, many = int(rng.integers(1, 3)), int(rng.integers(3, 6))
    start, rise, lift = (int(n) for n in rng.integers([20, 6, 5], [50, 15, 25]))
    bend, extra = int(rng.choice([-1, 1, 2])) * bends, int(rng.integers(2, 6)) * interacts
    low = [start + rise * n + bend * n * (n - 1) for n in (0, 1, steps)]
    high = [y + lift + extra * n for y, n in zip(low, (0, 1, steps), strict=True)]
    straight, additive = start + rise * steps, low[2] + lift
    evidence = (
        f"Straightness gives {straight} where the table has {low[2]}, and additivity gives "
        f"{additive} where it has {high[2]}."
    )
    fault = bends + 2 * interacts
    verdicts = ("Neither of the two", "Straightness only", "Additivity only", "Both of the two")
    return Variant(
        f"You plan to predict {target}, in {unit}, by linear regression on $x_1$ ({first}) and "
        f"$x_2$ ({second}). The table gives the truth, with no noise, at six inputs."
        + table(["$x_1$", f"$x_2 = {few}$", f"$x_2 = {many}$"], *zip(x, low, high, strict=True)),
        [
            Number(
                f"Hold $x_2$ at {few}. If the effect of $x_1$ were straight, what would the first "
                f"two rows imply for $x_1 = {x[2]}$, in {unit}?",
                straight,
                mistakes=[
                    (low[1] + rise, "The rows are not evenly spaced. Work out the slope."),
                    (low[0] * (1 + steps), "A straight line need not pass through the origin."),
                ],
                working=f"The target rises by {rise} when $x_1$ rises by {step}. The last row is "
                f"{steps} such steps from the first, so a line gives "
                f"{start} + {steps} × {rise} = {straight}.",
            ),
            Number(
                f"Now use only the first row, and the entry {low[2]} in the last. If the two "
                f"effects were additive, what would the other entry in the last row be, in {unit}?",
                additive,
                within=0.5,
                mistakes=[
                    (low[2] + high[0], "Add only the change that $x_2$ makes in the first row."),
                    (low[2] * high[0] / low[0], "Additive effects keep differences, not ratios."),
                ],
                working=f"In the first row, raising $x_2$ adds {lift}. Additivity says that it "
                f"adds the same at every $x_1$, which gives {low[2]} + {lift} = {additive}.",
            ),
            Pick(
                "Which of these two assumptions does the table contradict?",
                [
                    right(text, evidence)
                    if i == fault
                    else wrong(text, "Compare what each assumption implies with the last row.")
                    for i, text in enumerate(verdicts)
                ],
            ),
            pick(
                "What is the least that you must add to the features, to fit the table exactly?",
                fault,
                ("No new column", "That is enough only if the effects are straight and additive."),
                ("$x_1^2$ alone", "A square lets the effect of $x_1$ bend, and keeps additivity."),
                (
                    "$x_1 x_2$ alone",
                    "A product lets the slope in $x_1$ depend on $x_2$, and keeps it straight.",
                ),
                ("$x_1^2$ and $x_1 x_2$", "You need both only if both assumptions fail."),
            ),
        ],
    )


@problem(
    "Could it be luck?", kind="choose and justify", section="is-the-simplest-rule-the-best-bet"
)
def could_it_be_luck(rng: Generator) -> Variant:
    error, risk = float(rng.choice([0.1, 0.15, 0.2, 0.25])), 0.05
    long_rules, bits = int(rng.choice([20, 40, 50, 100, 200, 500])), int(rng.integers(4, 11))
    and_rules = 3**bits

    def rows_for(rules: int, keep: float = 1 - error) -> float:
        return math.log(risk / rules) / math.log(keep)

    rows_a = round(rows_for(long_rules) + rng.uniform(-2, 1.7) / error)
    rows_b = 5 * round(rows_for(and_rules) * rng.uniform(0.7, 1.3) / 5)
    bound, needed = long_rules * (1 - error) ** rows_a, math.ceil(rows_for(and_rules))
    require(abs(bound - risk) > 0.01 and abs(rows_b - needed) > 2)
    require(0.1 < rows_for(and_rules) % 1 < 0.9)
    for log in (math.log, math.log10):  # logarithms to three figures must give the same count
        top, bottom = (float(f"{log(each):.3g}") for each in (risk / and_rules, 1 - error))
        require(math.ceil(top / bottom) == needed)
    accepted = (bound <= risk) + 2 * (rows_b >= needed)
    verdicts = ("Neither team's", "Team A's only", "Team B's only", "Both teams'")
    evidence = (
        f"Team A's bound is {bound:.3f}, against a limit of {risk}. Team B has {rows_b} rows, and "
        f"needs {needed}."
    )
    return Variant(
        "Two teams each fix a list of rules, then collect IID rows, and find a rule on their list "
        f"that fits every row. Team A lists {long_rules} long, intricate rules, and has {rows_a} "
        f"rows. Team B has {rows_b} rows. It lists every AND rule on {bits} bits. "
        "For each bit, such a rule demands a 1, demands a 0, or ignores it. The AND rule that "
        "fits is short."
        f"\n\nCall a rule bad if its generalisation error is at least $e = {error}$. With $H$ "
        "rules and $N$ rows, the chance that some bad rule fits is at most $H(1 - e)^N$.",
        [
            Number(
                "What is this bound for team A?",
                bound,
                within=0.001,
                share=True,
                mistakes=[((1 - error) ** rows_a, "That is for one rule. Any of them might fit.")],
                working=f"One bad rule fits with chance at most ${1 - error:g}^{{{rows_a}}}$. "
                f"Adding over {long_rules} rules gives {bound:.4f}.",
            ),
            Number(
                f"How many rows are just enough to make team B's bound at most {risk}?",
                needed,
                marks=2,
                mistakes=[
                    (needed - 1, "That leaves the bound just too high. Round the other way."),
                    (math.ceil(rows_for(2**bits)), "That counts inputs. A bit has three choices."),
                    (math.ceil(rows_for(3 * bits)), "The choices for the bits multiply."),
                ],
                working=f"There are $3^{{{bits}}}$ = {and_rules:,} rules. Taking logarithms, "
                rf"$N \ge \ln({risk} / {and_rules}) / \ln {1 - error:g}$, which is "
                f"{rows_for(and_rules):.1f}. Round up to {needed}.",
            ),
            Pick(
                f"You accept a team's rule if, and only if, its bound is at most {risk}. Whose "
                "do you accept?",
                [
                    right(text, evidence)
                    if i == accepted
                    else wrong(text, f"Compare each team's bound with {risk}, for the rows it has.")
                    for i, text in enumerate(verdicts)
                ],
            ),
            Explain(
                "A colleague says: “Occam's razor works because short rules are truer.” What "
                "does the bound say instead? Would it hold for a list written after seeing the "
                "rows?",
                [
                    "Length is not in the bound. Short rules earn trust by being few, so that "
                    "there are few chances to fit by luck. Any list as small does as well.",
                    "It would not hold. A rule written to match the rows fits them whatever its "
                    "error, so the list must be fixed in advance.",
                ],
            ),
        ],
    )


@problem("Two simple lines", kind="compute", section="simple-in-which-language")
def two_simple_lines(rng: Generator) -> Variant:
    story = (
        "A shop has weekly sales $y$ when it spends $x$ on adverts",
        "A program takes $y$ seconds on a file of $x$ megabytes",
        "A culture covers an area $y$ after $x$ hours",
    )[rng.integers(3)]
    x, times = int(rng.choice([2, 3, 5, 10])), int(rng.integers(3, 6))
    first, growth = 20 * int(rng.integers(1, 5)), float(rng.choice([1.25, 1.5, 2]))
    second, far = round(first * growth), times * x
    rise = second - first
    line = first + rise * (times - 1)
    # The columns, what a line through them assumes, its forecast, the working and a slip.
    languages = [
        (
            "$y$ against $x^2$",
            "$y$ is a constant plus a multiple of the square of $x$",
            first + rise * (times**2 - 1) / 3,
            f"The column $x^2$ holds {x**2} and {4 * x**2}, and the new input has {far**2}. So "
            rf"the line gives ${first} + {rise} \times ({far**2} - {x**2}) / {3 * x**2}$",
            (first * times**2, "That assumes an intercept of zero. Use both rows."),
        ),
        (
            r"$y$ against $\ln x$",
            "each doubling of $x$ adds the same amount to $y$",
            first + rise * math.log2(times),
            rf"The slope is ${rise} / \ln 2$, and $\ln x$ rises by $\ln {times}$ from the first "
            rf"row. So the line gives ${first} + {rise} \ln {times} / \ln 2$",
            (first + rise * math.log(times), r"Between the rows, $\ln x$ rises by $\ln 2$, not 1."),
        ),
        (
            r"$\ln y$ against $x$",
            "each extra unit of $x$ multiplies $y$ by the same factor",
            first * growth ** (times - 1),
            rf"A step of {x} in $x$ adds $\ln {growth:g}$ to $\ln y$, so it multiplies $y$ by "
            rf"{growth:g}. From the first row, that gives ${first} \times {growth:g}^{times - 1}$",
            (math.log(first * growth ** (times - 1)), r"That is $\ln y$. Turn it back into $y$."),
        ),
    ]
    columns, _, forecast, working, slip = languages[rng.integers(3)]
    meanings = [(name, meaning) for name, meaning, *_ in languages]
    meanings.append(("$y$ against $x$", "each extra unit of $x$ adds the same amount to $y$"))
    known = int(rng.choice([0, 1, 1, 2, 2, 3]))
    return Variant(
        f"{story}. There are two training rows."
        + table(["$x$", "$y$"], [x, first], [2 * x, second])
        + "Two analysts each fit a straight line, with an intercept, by least squares. The first "
        f"fits $y$ against $x$. The second fits {columns}.",
        [
            Number(
                f"What $y$ does the first predict at $x = {far}$?",
                line,
                mistakes=[(line + rise, "Count the steps from the first row, not from zero.")],
                working=f"The line passes through both rows, so $y$ rises by {rise} for each "
                f"{x} in $x$. That gives {first} + {times - 1} × {rise} = {line}.",
            ),
            Number(
                "What $y$ does the second predict there? Round only at the end.",
                forecast,
                within=1,
                marks=2,
                mistakes=[(line, "Both lines fit the rows, but they part elsewhere."), slip],
                working=f"{working}, which is {forecast:.1f}.",
            ),
            Pick(
                "Can training error and a count of the weights choose between the two models?",
                [
                    right(
                        "No: both fit exactly, and each has two weights",
                        "Each is simple in its own columns. Choosing them was choosing a bias.",
                    ),
                    wrong(
                        "Yes: the second spends a weight on its transform",
                        "The transform is fixed, not fitted. Each has a slope and an intercept.",
                    ),
                    wrong(
                        "Yes: only the first passes through both of the rows",
                        "A line can pass through two points in either pair of columns.",
                    ),
                ],
            ),
            pick(
                f"You learn that {meanings[known][1]}. Which line would build in that knowledge?",
                known,
                *((name, f"That line assumes that {meaning}.") for name, meaning in meanings),
            ),
        ],
    )
