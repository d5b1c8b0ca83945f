"""Problems on classification metrics."""

import math
from typing import Any

import numpy as np
from numpy.random import Generator

from book._practice import (
    Explain,
    Number,
    Pick,
    Picture,
    Variant,
    one_of,
    problem,
    require,
    right,
    table,
    wrong,
)
from genlib.notebook import key, looks

# The cases, and the words for a positive one and a negative one.
STORIES = [
    ("payments", "fraudulent", "honest"),
    ("welds", "cracked", "sound"),
    ("patients", "ill", "well"),
    ("banknotes", "forged", "genuine"),
]


@problem("A figure in a report", kind="diagnose", section="out-of-whom")
def figure_in_a_report(rng: Generator) -> Variant:
    cases, yes, no = one_of(rng, STORIES)
    positives, negatives = one_of(rng, [80, 100, 120, 150]), one_of(rng, [200, 250, 300, 400])
    tp = 5 * round(positives * rng.uniform(0.5, 0.9) / 5)
    fp = 5 * round(negatives * rng.uniform(0.05, 0.3) / 5)
    fn, tn, total = positives - tp, negatives - fp, positives + negatives
    rates = [  # name, numerator, denominator, out of whom, and what is counted
        ("Recall (sensitivity)", tp, positives, f"{yes} {cases}", "flagged"),
        ("Precision (positive predictive value)", tp, tp + fp, f"flagged {cases}", yes),
        ("Specificity (true negative rate)", tn, negatives, f"{no} {cases}", "cleared"),
        ("Negative predictive value (NPV)", tn, tn + fn, f"cleared {cases}", no),
    ]
    values = [count / out_of for _, count, out_of, _, _ in rates]
    require(min(np.diff(sorted(values))) > 0.025)
    meant, quoted = (int(i) for i in rng.choice(4, size=2, replace=False))
    require(abs(100 * values[quoted] % 1 - 0.5) > 0.01)  # so that it rounds only one way
    _, count, out_of, whom, what = rates[meant]
    same_count = [1, 0, 3, 2][meant]
    balanced = (values[0] + values[2]) / 2
    return Variant(
        f"A model flags the {cases} that it takes to be {yes}, which is the positive class. It "
        "clears the rest. Here are its results on a test set."
        + table(
            ["Truth", "Flagged", "Cleared"], [yes.capitalize(), tp, fn], [no.capitalize(), fp, tn]
        )
        + f"A report says: “{values[quoted]:.0%} of the {whom} were {what}.” That is wrong.",
        [
            Number(
                "What should the figure in that sentence be?",
                values[meant],
                within=0.005,
                share=True,
                mistakes=[
                    (values[same_count], "That is the right cell, but out of whom?"),
                    (count / total, f"That is out of all the {cases}. The sentence names fewer."),
                ],
                working=f"The sentence is about the {out_of} {whom}, of which {count} were "
                f"{what}. So it should give {count}/{out_of} = {values[meant]:.3f}.",
            ),
            Pick(
                "Which rate did the report's author work out by mistake?",
                [
                    right(name, f"It is out of the {group}: {top}/{bottom} = {top / bottom:.2f}.")
                    if i == quoted
                    else wrong(name, f"That is out of the {group}, and gives another figure.")
                    for i, (name, top, bottom, group, _) in enumerate(rates)
                ],
            ),
            Number(
                "What is the model's balanced accuracy?",
                balanced,
                within=0.005,
                share=True,
                marks=2,
                mistakes=[
                    ((tp + tn) / total, "That is the accuracy, which favours the larger class."),
                    ((values[0] + values[1]) / 2, "Use the two rates that divide by a true class."),
                ],
                working=f"Recall is {tp}/{positives} = {values[0]:.3f}, and specificity is "
                f"{tn}/{negatives} = {values[2]:.3f}. Their mean counts both classes equally, and "
                f"is {balanced:.3f}.",
            ),
        ],
    )


@problem(
    "From the trial to the field", kind="read a figure", section="you-tested-positive-are-you-ill"
)
def trial_to_field(rng: Generator) -> Variant:
    cases, yes, no = one_of(rng, STORIES)
    positives = np.clip(np.rint(rng.normal(6.8, 1.6, 10)), 1, 9).astype(int)
    negatives = np.clip(np.rint(rng.normal(3.6, 1.8, 20)), 1, 9).astype(int)
    cut = one_of(rng, [5, 6, 7])
    tp, fp = int(sum(positives >= cut)), int(sum(negatives >= cut))
    tp_beyond = int(sum(positives > cut))
    require(6 <= tp <= 9 and 1 <= fp <= 6)
    side = one_of(rng, ["more", "less"])
    if side == "less":
        positives, negatives, cut = 10 - positives, 10 - negatives, 10 - cut
    above, below = (np.bincount(readings, minlength=10)[1:] for readings in (positives, negatives))
    require(max(above) <= 4 and max(below) <= 5)
    recall, fpr = tp / 10, fp / 20
    base_rate = one_of(rng, [0.01, 0.02, 0.04, 0.05])
    found, alarms = 1000 * base_rate * recall, 1000 * (1 - base_rate) * fpr

    def draw(ax: Any) -> None:
        for name, stacks, sign, look in [
            (yes, above, 1, looks.POSITIVE_POINTS),
            (no, below, -1, looks.NEGATIVE_POINTS),
        ]:
            dots = [(x, sign * (y + 0.7)) for x, size in enumerate(stacks, 1) for y in range(size)]
            ax.plot(*zip(*dots, strict=True), label=name, **look | {"ms": 9})
        ax.axhline(0, **looks.GUIDE)
        ax.set(xlim=(0.5, 9.5), ylim=(-5.4, 4.4), xticks=range(1, 10), yticks=[], xlabel="reading")
        ax.spines["left"].set_visible(False)
        ax.grid(axis="x")
        key(ax)

    return Variant(
        f"A test is tried on 10 {yes} {cases} (the positives) and 20 {no} ones. Each mark shows "
        f"one reading. The test flags a reading of {cut} or {side}.",
        [
            Number(
                "What is the test's recall?",
                recall,
                within=0.005,
                share=True,
                mistakes=[
                    (tp / (tp + fp), "That is out of the flagged, so it is the precision."),
                    (tp_beyond / 10, f"A reading of exactly {cut} is flagged too."),
                ],
                working=f"Of the 10 {yes} {cases}, {tp} read {cut} or {side}: a recall of "
                f"{recall:g}.",
            ),
            Number(
                "What is its false positive rate?",
                fpr,
                within=0.005,
                share=True,
                mistakes=[
                    (fp / (tp + fp), "That is out of the flagged. Divide by a true class."),
                    (fp / 30, f"That is out of all the {cases}. Which could raise a false alarm?"),
                ],
                working=f"The test flags {fp} of the 20 {no} {cases}: a rate of {fpr:g}.",
            ),
            Number(
                f"In the field, {base_rate:.0%} of {cases} are {yes}. Suppose that both rates "
                f"carry over. What share of the flagged {cases} will be {yes}?",
                found / (found + alarms),
                within=0.005,
                share=True,
                marks=2,
                mistakes=[
                    (tp / (tp + fp), "That is the precision in the trial, at another base rate."),
                    (recall, "That is the chance of a flag for a positive. You need the reverse."),
                ],
                working=f"Picture 1,000 {cases}. The {1000 * base_rate:g} positives give {found:g} "
                f"flags on average, and the {1000 * (1 - base_rate):g} negatives give {alarms:g}. "
                f"The precision is {found:g}/{found + alarms:g} = {found / (found + alarms):.3f}.",
            ),
            Number(
                "At what base rate would exactly half of the flags be right?",
                fpr / (recall + fpr),
                within=0.005,
                share=True,
                marks=2,
                mistakes=[
                    (0.5, "Equal classes do not give equal flags. Positives are flagged more."),
                    (recall / (recall + fpr), "Check which rate multiplies which class's share."),
                ],
                working=rf"True and false positives must be equally common: ${recall:g}\,\pi = "
                rf"{fpr:g}\,(1 - \pi)$. So the base rate is {fpr:g}/{recall + fpr:g} = "
                f"{fpr / (recall + fpr):.3f}.",
            ),
        ],
        picture=Picture(
            f"Stacks of marks at the readings 1 to 9. In that order, the numbers of {yes} {cases} "
            f"are {', '.join(map(str, above))}. The numbers of {no} ones are "
            f"{', '.join(map(str, below))}.",
            draw,
        ),
    )


@problem("Better than a coin?", kind="compute", section="can-one-number-do")
def better_than_a_coin(rng: Generator) -> Variant:
    cases, yes, _ = one_of(rng, STORIES)
    base_rate = one_of(rng, [0.1, 0.15, 0.2, 0.25, 0.3, 0.7, 0.75, 0.8])
    flags = one_of(rng, [0.1, 0.2, 0.3, 0.4, 0.6, 0.7, 0.8, 0.9])
    total = one_of(rng, [2000, 4000, 10_000])
    positives, flagged = round(total * base_rate), round(total * flags)
    tp, tn = round(positives * flags), round((total - positives) * (1 - flags))
    f1 = 2 * tp / (positives + flagged)
    anchored, anchor = one_of(rng, [("A balanced accuracy", 0.5), ("An MCC", 0.0)])
    limits = [  # a metric, the best that a coin can do, and how it does so
        ("An accuracy", max(base_rate, 1 - base_rate), "by always naming the larger class"),
        ("An F₁", 2 * base_rate / (1 + base_rate), "by flagging everything"),
        (anchored, anchor, "by flagging at random"),
    ]
    winner = int(rng.integers(3))
    options = [
        wrong(
            f"A recall of {one_of(rng, [0.9, 0.95, 0.98]):.2f}",
            "A coin can have any recall that it likes, by flagging that share of everything.",
        )
    ]
    for i, (name, limit, how) in enumerate(limits):
        step = one_of(rng, [0.04, 0.05, 0.06, 0.07])
        if i == winner:
            value = limit + step + 0.1 * (name == anchored)
            options.append(
                right(f"{name} of {value:.2f}", f"No coin averages more than {limit:.2f}.")
            )
        else:
            value = limit if name == anchored else limit - step
            options.append(wrong(f"{name} of {value:.2f}", f"A coin gets {limit:.2f} {how}."))
    return Variant(
        f"A test set has {total:,} {cases}, of which {positives:,} are {yes} (the positives). A "
        f"biased coin flags each case with probability {flags:g}, whatever the truth. Work with "
        "the counts that it gives on average.",
        [
            Number(
                "What is the coin's accuracy?",
                (tp + tn) / total,
                within=0.005,
                share=True,
                marks=2,
                mistakes=[
                    (0.5, "That is its balanced accuracy. These classes are not the same size."),
                    (tp / total, "The negatives that it clears are right answers too."),
                ],
                working=f"It flags {flags:.0%} of each class. So TP = {flags:g} × {positives:,} = "
                f"{tp:,}, and TN = {1 - flags:g} × {total - positives:,} = {tn:,}. The accuracy is "
                f"{tp + tn:,}/{total:,} = {(tp + tn) / total:.3f}.",
            ),
            Number(
                "What is its F₁?",
                f1,
                within=0.005,
                share=True,
                marks=2,
                mistakes=[
                    ((base_rate + flags) / 2, "That is the plain mean. F₁ is the harmonic mean."),
                    (f1 / 2, "Average the denominators of precision and recall. Do not add them."),
                ],
                working=f"There are {positives:,} positives and {flagged:,} flags, which average "
                f"{(positives + flagged) // 2:,}. Dividing TP = {tp:,} by that gives {f1:.3f}.",
            ),
            Pick(
                "Four models each report one result on this test set. Which result is better than "
                "any coin gets on average, whatever its chance of flagging?",
                options,
                marks=2,
            ),
        ],
    )


@problem("One class against the rest", kind="compute", section="what-if-there-are-ten-classes")
def one_against_the_rest(rng: Generator) -> Variant:
    things, names = one_of(
        rng,
        [
            ("photographs of trees", ["oak", "ash", "elm"]),
            ("recordings of birds", ["wren", "robin", "owl"]),
            ("items for recycling", ["glass", "metal", "paper"]),
        ],
    )
    sizes = rng.permutation([one_of(rng, [20, 30]), one_of(rng, [50, 60]), one_of(rng, [100, 120])])
    counts = rng.integers(1, 12, size=(3, 3)) * (1 - np.eye(3, dtype=int))
    counts += np.diag(sizes - counts.sum(axis=1))
    hits, called, total = counts.diagonal(), counts.sum(axis=0), int(sizes.sum())
    require(min(hits / sizes) >= 0.4)
    f1 = 2 * hits / (sizes + called)
    k = int(rng.integers(3))
    tp, fp, negatives = hits[k], called[k] - hits[k], total - sizes[k]
    first, second = (i for i in range(3) if i != k)
    shown = np.array([f1[i] if i == k else round(f1[i], 2) for i in range(3)])
    across, down = one_of(rng, [("true", "predicted"), ("predicted", "true")])
    rows = counts if across == "true" else counts.T
    return Variant(
        f"A model sorts {total} {things} into three classes. Each row below is a {across} class, "
        f"and each column is a {down} class."
        + table([across.capitalize(), *names], *([names[i], *rows[i]] for i in range(3)))
        + f"Take “{names[k]}” as positive, and the other two classes as negative.",
        [
            Number(
                "What is the precision?",
                tp / called[k],
                within=0.005,
                share=True,
                mistakes=[(tp / sizes[k], "That is the recall. Check which way the table runs.")],
                working=f"The model says “{names[k]}” {called[k]} times, and is right {tp} times: "
                f"{tp}/{called[k]} = {tp / called[k]:.3f}.",
            ),
            Number(
                "What is the false positive rate?",
                fp / negatives,
                within=0.005,
                share=True,
                mistakes=[
                    (fp / called[k], "That is out of the predictions. Divide by the negatives."),
                    (1 - fp / negatives, "That is the specificity, the share that was cleared."),
                ],
                working=f"The other two classes have {negatives} true members, and {fp} of them "
                f"are called “{names[k]}”: {fp}/{negatives} = {fp / negatives:.3f}.",
            ),
            Number(
                f"The F₁ for “{names[first]}” is {shown[first]:.2f}, and for “{names[second]}” it "
                f"is {shown[second]:.2f}. What is the macro average of the three classes' F₁?",
                shown.mean(),
                within=0.005,
                share=True,
                marks=3,
                mistakes=[
                    (shown @ sizes / total, "That lets the large classes count for more."),
                    (f1[k], f"That is the F₁ for “{names[k]}” alone. Go on to the average."),
                ],
                working=f"“{names[k].capitalize()}” has {sizes[k]} true members and {called[k]} "
                f"predictions, so its F₁ is {tp}/{(sizes[k] + called[k]) / 2:g} = {f1[k]:.3f}. The "
                f"macro average counts each class equally: ({f1[k]:.3f} + {shown[first]:.2f} + "
                f"{shown[second]:.2f})/3 = {shown.mean():.3f}.",
            ),
        ],
    )


def standard_error(rate: float, n: int) -> float:
    return math.sqrt(rate * (1 - rate) / n)


@problem("Whose recall is proven?", kind="choose and justify", section="how-sure-is-a-rate")
def whose_recall_is_proven(rng: Generator) -> Variant:
    cases, yes, _ = one_of(rng, STORIES)
    target = one_of(rng, [0.65, 0.7, 0.75])
    lowest = {
        (n, r): r - 2 * standard_error(r, n)
        for n in (40, 60, 80, 100, 200, 300, 400)
        for r in (0.7, 0.75, 0.8, 0.85)
        if r > target
    }
    proven = [trial for trial, low in lowest.items() if low > target + 0.02]
    doubtful = [trial for trial, low in lowest.items() if low < target - 0.01]
    (n_a, r_a), (n_b, r_b) = (one_of(rng, one_of(rng, [proven, doubtful])) for _ in "AB")
    require(n_a != n_b)
    size_a, size_b = (int(n) for n in rng.choice([2000, 3000, 5000, 8000], size=2, replace=False))
    se_a, se_b = standard_error(r_a, n_a), standard_error(r_b, n_b)
    low_a, low_b = lowest[n_a, r_a], lowest[n_b, r_b]
    ends = f"A's interval starts at {low_a:.3f}, and B's at {low_b:.3f}"
    verdicts = {
        (True, True): ("Both models", "Both estimates are high enough, but are both intervals?"),
        (True, False): ("Model A only", "Hold the lower end of each interval against the target."),
        (False, True): ("Model B only", "Hold the lower end of each interval against the target."),
        (False, False): (
            "Neither model",
            "An estimate can be uncertain, and still clear a target.",
        ),
    }
    truth = (low_a > target, low_b > target)
    return Variant(
        f"You need a model that finds more than {target:.0%} of {yes} {cases}. Two models were "
        f"tested on separate random samples of your {cases}."
        + table(
            ["Model", "Tested", yes.capitalize(), f"{yes.capitalize()} and flagged"],
            ["A", f"{size_a:,}", n_a, round(n_a * r_a)],
            ["B", f"{size_b:,}", n_b, round(n_b * r_b)],
        )
        + r"A rate $r$ measured on $n$ cases has a standard error of $\sqrt{r(1 - r)/n}$. Take two "
        "standard errors either side as a 95% interval.",
        [
            Number(
                "What is the standard error of A's recall?",
                se_a,
                within=0.002,
                share=True,
                mistakes=[
                    (standard_error(r_a, size_a), "The negatives say nothing about recall."),
                    (2 * se_a, "That is half the interval's width, or two standard errors."),
                ],
                working=f"The recall is {round(n_a * r_a)}/{n_a} = {r_a:g}, and its sample size is "
                rf"its denominator: $\sqrt{{{r_a:g} \times {1 - r_a:g} / {n_a}}} = {se_a:.3f}$.",
            ),
            Number(
                "What is the lower end of the interval for B's recall?",
                low_b,
                within=0.005,
                share=True,
                mistakes=[
                    (r_b - 2 * standard_error(r_b, size_b), "Recall is not out of all the cases."),
                    (r_b + 2 * se_b, "That is the upper end."),
                ],
                working=f"B's recall is {r_b:g}, on {n_b} positives, so its standard error is "
                f"{se_b:.4f}. Two of those below {r_b:g} is {low_b:.3f}.",
            ),
            Pick(
                "Going by these intervals, which has been shown to meet your need?",
                [
                    right(text, f"{ends}.") if case == truth else wrong(text, reason)
                    for case, (text, reason) in verdicts.items()
                ],
            ),
            Explain(
                "Justify your choice. Say what data would narrow the intervals, and what else you "
                "would ask for before using either model.",
                [
                    f"{ends}. Only an interval wholly above {target:g} shows that the need is met.",
                    f"More {yes} {cases} would narrow them. More negatives would not.",
                    "Ask for the precision or the false positive rate, since flagging everything "
                    "gives perfect recall.",
                ],
            ),
        ],
    )
