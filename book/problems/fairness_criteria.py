"""Problems on fairness criteria."""

from typing import Any, NamedTuple

import numpy as np
from matplotlib.ticker import MultipleLocator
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
from genlib.notebook import colours, key

TASKS = [
    "flags students who are likely to drop out",
    "flags borrowers who are likely to miss a payment",
    "flags patients who are likely to return to hospital",
    "flags drivers who are likely to make a claim",
]


class Group(NamedTuple):
    """One group's results."""

    size: int
    positives: int
    tp: int
    fp: int

    def fraction(self, rate: str) -> tuple[int, int]:
        return {
            "selection rate": (self.tp + self.fp, self.size),
            "recall": (self.tp, self.positives),
            "false positive rate": (self.fp, self.size - self.positives),
            "precision": (self.tp, self.tp + self.fp),
        }[rate]

    def rate(self, name: str) -> float:
        count, total = self.fraction(name)
        return count / total

    def worked(self, rate: str) -> str:
        count, total = self.fraction(rate)
        return f"{count}/{total:,} = {count / total:.3f}"


RATES = ["selection rate", "recall", "false positive rate", "precision"]


@problem("Which criterion holds?", kind="compute", section="one-table-two-readings")
def which_criterion_holds(rng: Generator) -> Variant:
    criteria = {  # the rates that are equal when only this criterion holds
        "Demographic parity": ["selection rate"],
        "Equalised odds": ["recall", "false positive rate"],
        "Predictive parity": ["precision"],
        "Equal opportunity alone": ["recall"],
    }
    # The criteria that are harder to meet in whole numbers are tried more often.
    holds = str(rng.choice(list(criteria), p=[0.24, 0.1, 0.46, 0.2]))
    size_a, size_b = (int(n) for n in rng.choice([500, 1000, 1500], size=2, replace=False))
    pos_a, pos_b = (size * one_of(rng, [2, 3, 4, 5]) // 10 for size in (size_a, size_b))
    require(pos_a * size_b != pos_b * size_a)
    tp_a, tp_b = (pos * one_of(rng, [5, 6, 7, 8, 9]) // 10 for pos in (pos_a, pos_b))
    fp_a, fp_b = (n * one_of(rng, [1, 2, 3]) // 10 for n in (size_a - pos_a, size_b - pos_b))
    if "recall" in criteria[holds]:
        tp_b = pos_b * tp_a // pos_a
    if holds == "Equalised odds":
        fp_b = (size_b - pos_b) * fp_a // (size_a - pos_a)
    elif holds == "Demographic parity":
        fp_b = size_b * (tp_a + fp_a) // size_a - tp_b
    elif holds == "Predictive parity":
        fp_b = tp_b * fp_a // tp_a
    a, b = Group(size_a, pos_a, tp_a, fp_a), Group(size_b, pos_b, tp_b, fp_b)
    require(0.03 < b.rate("false positive rate") < 0.4)
    gaps = {rate: abs(a.rate(rate) - b.rate(rate)) for rate in RATES}
    require(all(gaps[r] == 0 if r in criteria[holds] else gaps[r] > 0.025 for r in RATES))

    def ask(prompt: str, rate: str, *slips: str) -> Number:
        name, group = one_of(rng, [("a", a), ("b", b)])
        return Number(
            f"{prompt} What is that rate in group ${name}$?",
            group.rate(rate),
            within=0.005,
            share=True,
            mistakes=[
                (group.rate(slip), f"That is the {slip}. Which people does this rate count?")
                for slip in slips
            ],
            working=f"It is the {rate}: {group.worked(rate)}.",
        )

    def compared(rate: str) -> str:
        return f"The {rate} is {a.rate(rate):.3f} in $a$, and {b.rate(rate):.3f} in $b$."

    # Only the false positive rates tell equal opportunity alone from equalised odds.
    evidence = criteria["Equalised odds" if "recall" in criteria[holds] else holds]
    return Variant(
        f"A model {one_of(rng, TASKS)}. Here are its results in two groups."
        + table(
            ["Group", "TP", "FN", "FP", "TN"],
            *(
                [name, g.tp, g.positives - g.tp, g.fp, f"{g.size - g.positives - g.fp:,}"]
                for name, g in (("$a$", a), ("$b$", b))
            ),
        ),
        [
            ask("Demographic parity compares one rate.", "selection rate", "recall", "precision"),
            ask("Predictive parity compares one rate.", "precision", "recall", "selection rate"),
            ask(
                "Equalised odds compares a rate of error that equal opportunity ignores.",
                "false positive rate",
                "recall",
                "selection rate",
            ),
            Pick(
                "Which of these does the model meet?",
                [
                    right(name, " ".join(map(compared, evidence)))
                    if name == holds
                    else wrong(name, "The recalls match, but so does another rate.")
                    if (name, holds) == ("Equal opportunity alone", "Equalised odds")
                    else wrong(name, f"That needs the same {' and '.join(rates)} in both groups.")
                    for name, rates in criteria.items()
                ],
                marks=2,
            ),
        ],
    )


@problem("The gap that must open", kind="compute", section="why-it-cannot-be-done")
def gap_that_must_open(rng: Generator) -> Variant:
    base_a, base_b = (float(p) for p in rng.choice([0.1, 0.2, 0.25, 0.4, 0.5], 2, replace=False))
    precision_a = one_of(rng, [0.4, 0.5, 0.6, 0.75, 0.8])
    odds_a, odds_b, odds = (p / (1 - p) for p in (base_a, base_b, precision_a))
    ratio = odds / odds_a
    require(2 <= ratio <= 16)
    precision_b = ratio * odds_b / (1 + ratio * odds_b)
    way_out, escape = one_of(
        rng,
        [
            (
                "The two base rates become equal",
                "With equal base rates, TP/FP is the same in both.",
            ),
            (
                "The model makes no false positives",
                "With no false positives, precision is 1 whatever the base rate.",
            ),
        ],
    )
    dead_ends = [
        wrong(
            "The model makes no false negatives", "With a recall of 1, the base rates still count."
        ),
        wrong("The two groups become equal in size", "A group's size cancels out of every rate."),
        wrong("Each group gets its own threshold", "The conflict holds however flags are chosen."),
        wrong("The model is not told the group", "The conflict needs only each group's counts."),
        wrong("The false positive rate is halved", "That doubles the odds in both groups alike."),
    ]
    return Variant(
        f"A model {one_of(rng, TASKS)}. It meets equalised odds exactly. The base rate is "
        f"{base_a:.0%} in group $a$, and {base_b:.0%} in group $b$. In group $a$, the precision is "
        f"{precision_a:.0%}.",
        [
            Number(
                "What is the true positive rate divided by the false positive rate?",
                ratio,
                within=0.05,
                marks=2,
                mistakes=[
                    (precision_a / base_a, "That divides two probabilities. Work with their odds."),
                    (1 / ratio, "That is upside down."),
                ],
                working=f"Picture 1,000 people in $a$. Then TP = {1000 * base_a:g} × TPR, and FP = "
                f"{1000 * (1 - base_a):g} × FPR. The precision says that TP/FP is "
                f"{100 * precision_a:g}/{100 * (1 - precision_a):g}. So TPR/FPR = "
                f"({100 * precision_a:g}/{100 * (1 - precision_a):g}) × "
                f"({1000 * (1 - base_a):g}/{1000 * base_a:g}) = {ratio:.3g}.",
            ),
            Number(
                "What is the precision in group $b$?",
                precision_b,
                within=0.005,
                share=True,
                marks=2,
                mistakes=[
                    (precision_a, "Equal error rates do not give equal precision here."),
                    (ratio * odds_b, "That is TP/FP, the odds. Turn it into a probability."),
                ],
                working=f"Equalised odds gives $b$ the same ratio. So its TP/FP is "
                f"({100 * base_b:g}/{100 * (1 - base_b):g}) × {ratio:.3g} = {ratio * odds_b:.3f}. "
                f"Its precision is {ratio * odds_b:.3f}/{1 + ratio * odds_b:.3f} = "
                f"{precision_b:.3f}.",
            ),
            Pick(
                "Suppose that equalised odds still holds, and that some positives are found. Which "
                "change alone would give predictive parity too?",
                [right(way_out, escape), *(dead_ends[i] for i in rng.permutation(5)[:3])],
            ),
            Explain(
                "Derive a relation between a group's precision, base rate, TPR and FPR. Use it to "
                "justify your answer to (c).",
                [
                    r"Among $N$ people with a base rate of $\pi$, TP is $N\pi\,\mathrm{TPR}$ and "
                    r"FP is $N(1 - \pi)\,\mathrm{FPR}$. So the odds of precision, TP/FP, are the "
                    "odds of the base rate times TPR/FPR.",
                    "Equalised odds makes TPR/FPR the same in both groups, so unequal base rates "
                    f"force unequal precisions whenever FPR is above 0. {escape}",
                ],
            ),
        ],
    )


@problem(
    "The price of a lottery",
    kind="read a figure",
    section="what-does-it-cost-to-enforce-a-criterion",
)
def price_of_a_lottery(rng: Generator) -> Variant:
    recalls = one_of(rng, [[0.4, 0.6, 0.8], [0.5, 0.7, 0.9], [0.5, 0.7, 0.8], [0.6, 0.8, 0.9]])
    # The false positive rates, in twentieths. Each curve bends one way, and they do not cross.
    good = np.cumsum([1, rng.integers(1, 3), rng.integers(2, 5)])
    poor = good + np.cumsum([rng.integers(1, 4), rng.integers(1, 3), rng.integers(0, 3)])
    for fprs in good, poor:
        slopes = np.diff([0, *recalls, 1]) / np.diff([0, *fprs, 20])
        require(fprs[-1] <= 11 and all(np.diff(slopes) <= 1e-9))
    better, other = one_of(rng, [("a", "b"), ("b", "a")])
    curves = {better: good / 20, other: poor / 20}
    at = int(rng.integers(3))
    recall, low, high = recalls[at], good[at] / 20, poor[at] / 20
    share = (high - low) / (recall - low)
    base_rate, size = one_of(rng, [0.1, 0.2, 0.3, 0.4]), one_of(rng, [1000, 2000, 5000])
    negatives = round(size * (1 - base_rate))
    extra = round(negatives * (high - low))

    def draw(ax: Any) -> None:
        for name, colour, style in ("a", colours.GROUP_A, "o-"), ("b", colours.GROUP_B, "s--"):
            x, y = [0, *curves[name], 1], [0, *recalls, 1]
            ax.plot(x, y, style, color=colour, lw=1.5, ms=6, label=f"group {name}")
        ax.set(xlim=(0, 0.6), ylim=(0, 1), xlabel="false positive rate", ylabel="recall")
        ax.xaxis.set_minor_locator(MultipleLocator(0.05))
        ax.yaxis.set_minor_locator(MultipleLocator(0.1))
        ax.grid(True, which="both", color=colours.MUTED, alpha=0.3)
        key(ax)

    return Variant(
        "Here is the left part of a model's ROC curve in each of two groups. The marks lie on grid "
        f"lines. Each group gets its own threshold, to give it a recall of {recall:g}.\n\nTo reach "
        "equalised odds, a random share $u$ of one group is then sent to a lottery. This selects "
        f"each of them with probability {recall:g}, whatever their score.",
        [
            Number(
                "Before the lottery, how far apart are the two false positive rates?",
                high - low,
                within=0.01,
                share=True,
                mistakes=[
                    (0, "Equal recall is equal opportunity. The other rate can still differ."),
                    (high, "That is one group's rate. Take the difference."),
                ],
                working=f"At a recall of {recall:g}, group ${better}$ has a rate of {low:g} and "
                f"group ${other}$ has {high:g}. They are {high - low:g} apart.",
            ),
            Pick(
                "Which group must the lottery be used on?",
                [
                    right(f"Group ${better}$", "The lottery raises its rate to meet the other's."),
                    wrong(f"Group ${other}$", "A lottery is a guess, so it adds false positives."),
                    wrong("Either one", "A lottery can move a group only towards the diagonal."),
                ],
            ),
            Number(
                "What share $u$ is needed?",
                share,
                within=0.01,
                share=True,
                marks=2,
                mistakes=[
                    ((high - low) / (1 - low), "The lottery does not select all who are sent."),
                    ((high - low) / recall, "The model would have selected some of them anyway."),
                ],
                working=f"The lottery selects a share {recall:g} of each class, so recall stays "
                rf"put. The false positive rates match when ${low:g}(1 - u) + {recall:g}u = "
                f"{high:g}$. That gives {high - low:g}/{recall - low:g} = {share:.3f}.",
            ),
            Number(
                f"That group has {size:,} people, and a base rate of {base_rate:.0%}. By how "
                "much does the lottery change its number of wrong decisions, on average?",
                extra,
                within=5,
                mistakes=[
                    (size * (high - low), "A false positive rate is out of the negatives alone."),
                    (negatives * high, "That is all its false positives. Some were there before."),
                ],
                working=f"Recall is unchanged, so the misses are too. The {negatives:,} negatives "
                f"gain {high - low:g} × {negatives:,} = {extra:,} false positives.",
            ),
        ],
        picture=Picture(
            f"Two rising curves, each marked at recalls of {', '.join(map(str, recalls))}. "
            + " ".join(
                f"There, group {name} has false positive rates of "
                f"{', '.join(f'{fpr:g}' for fpr in curves[name])}."
                for name in "ab"
            ),
            draw,
            size=(4.4, 3.2),
        ),
    )


# The rate to equalise, a use of a model, and why that use calls for that rate.
USES = [
    (
        "recall",
        "A model flags people for a free, harmless eye check. Its labels are reliable. Someone "
        "with the disease who is passed over may lose their sight.",
        "The labels are sound, and the harm is to be missed.",
    ),
    (
        "recall",
        "A model flags pupils for a short reading course. Its labels are reliable. A needless "
        "place costs little, but a struggling pupil who is passed over falls behind for years.",
        "The labels are sound, and the harm is to be missed.",
    ),
    (
        "false positive rate",
        "A model flags essays as copied. Its labels are reliable. The main worry is the chance "
        "that an innocent student is called to a hearing.",
        "The labels are sound, and the harm is to be wrongly accused.",
    ),
    (
        "false positive rate",
        "A model flags benefit claims as false, and payment stops at once. Its labels are "
        "reliable. The main worry is the chance that an innocent claimant goes unpaid.",
        "The labels are sound, and the harm is to be wrongly accused.",
    ),
    (
        "precision",
        "A model flags patients as likely to relapse. Its labels are reliable. Doctors see only "
        "the flag, and need to give it the same weight whoever the patient is.",
        "Someone else acts on the flag, so it must mean the same for everyone.",
    ),
    (
        "selection rate",
        "A model flags people to be shown a job advertisement. Its label, a past application, "
        "mostly reflects who was told of past jobs. The groups are thought equally suited.",
        "The labels cannot be trusted, and the groups are thought alike in what matters.",
    ),
]


@problem("Argue for a criterion", kind="choose and justify", section="which-criterion-when")
def argue_for_a_criterion(rng: Generator) -> Variant:
    rate, use, why = one_of(rng, USES)
    pos_a, pos_b = (int(n) for n in rng.choice([200, 300, 400], size=2, replace=False))

    def results(positives: int, fpr: float, bend: float) -> Group:
        """A point on the ROC curve TPR = FPR ** bend."""
        return Group(1000, positives, round(positives * fpr**bend), round((1000 - positives) * fpr))

    a = results(pos_a, rng.uniform(0.08, 0.2), rng.uniform(0.15, 0.3))
    bend = rng.uniform(0.2, 0.35)
    fprs = np.geomspace(0.02, 0.5, 40)
    match = min(fprs, key=lambda fpr: abs(results(pos_b, fpr, bend).rate(rate) - a.rate(rate)))
    levels = ["high", "middle", "low"]
    best, asked = one_of(rng, levels), one_of(rng, levels)
    steps = {level: match * 1.9 ** (i - levels.index(best)) for i, level in enumerate(levels)}
    require(steps["high"] > 0.01 and steps["low"] < 0.7)
    b = {level: results(pos_b, fpr, bend) for level, fpr in steps.items()}
    gaps = {level: {r: abs(a.rate(r) - b[level].rate(r)) for r in RATES} for level in levels}
    require(all(gaps[t][rate] < 0.02 if t == best else gaps[t][rate] > 0.05 for t in levels))
    left = {r: gap for r, gap in gaps[best].items() if gap > 0.03}
    require(left)
    suits = {
        "selection rate": "a label that you distrust, or something that should simply be shared",
        "recall": "a sound label, where the harm is to be missed",
        "false positive rate": "a sound label, where the harm is to be wrongly accused",
        "precision": "a flag that someone else must interpret",
    }
    return Variant(
        f"{use}\n\nTwo groups each have 1,000 validation cases. Group $a$ has {pos_a} positives, "
        f"and group $b$ has {pos_b}. The threshold for $a$ is fixed, and you have three to choose "
        "from for $b$."
        + table(
            ["Group", "Threshold", "TP", "FP"],
            ["$a$", "fixed", a.tp, a.fp],
            *(["$b$", level, b[level].tp, b[level].fp] for level in levels),
        ),
        [
            Pick(
                "Which rate most needs to be equal in the two groups?",
                [
                    right(f"The {r}", why) if r == rate else wrong(f"The {r}", f"That suits {fit}.")
                    for r, fit in suits.items()
                ],
            ),
            Number(
                f"With the {asked} threshold, how far apart are the groups in that rate?",
                gaps[asked][rate],
                within=0.005,
                share=True,
                marks=2,
                mistakes=[
                    (gaps[asked][r], f"That is the gap in {r}. Is it the one that matters here?")
                    for r in RATES
                    if r != rate
                ],
                working=f"The {rate} is {a.worked(rate)} in $a$, and {b[asked].worked(rate)} in "
                f"$b$. They are {gaps[asked][rate]:.3f} apart.",
            ),
            Pick(
                "Which threshold comes closest to making it equal?",
                [
                    right(f"The {t} one", f"It leaves a gap in {rate} of {gaps[t][rate]:.3f}.")
                    if t == best
                    else wrong(f"The {t} one", "Another leaves a smaller gap in the rate at stake.")
                    for t in levels
                ],
            ),
            Explain(
                "Justify your choice of rate. Name a gap that your threshold leaves open, and one "
                "question that no such gap can settle.",
                [
                    why,
                    "Any one of these gaps: "
                    + ", ".join(f"{gap:.2f} in {r}" for r, gap in left.items())
                    + ".",
                    "Any one of: whether the label is just, whether individuals are treated well, "
                    "whether thresholds by group are lawful, and whether to predict at all.",
                ],
            ),
        ],
    )


@problem("One threshold for everyone", kind="diagnose", section="what-does-a-score-of-6-mean")
def one_threshold_for_everyone(rng: Generator) -> Variant:
    scores = np.array(one_of(rng, [[0.2, 0.5, 0.8], [0.2, 0.4, 0.7], [0.3, 0.5, 0.7]]))
    threshold = float(scores[one_of(rng, [1, 2])])
    flagged = scores >= threshold
    higher, lower = one_of(rng, [("a", "b"), ("b", "a")])
    people = {
        higher: 100 * rng.integers([1, 2, 3], [4, 5, 6]),
        lower: 100 * rng.integers([4, 2, 1], [8, 4, 3]),
    }
    overstated = one_of(rng, ["a", "b", None])
    risks = {g: scores - 0.15 * (g == overstated) for g in "ab"}
    positives = {g: np.rint(people[g] * risks[g]).astype(int) for g in "ab"}
    negatives = {g: people[g] - positives[g] for g in "ab"}
    fpr = {g: negatives[g][flagged].sum() / negatives[g].sum() for g in "ab"}
    require(fpr[higher] - fpr[lower] > 0.08)

    def ask(g: str) -> Number:
        fp, flags = negatives[g][flagged].sum(), people[g][flagged].sum()
        return Number(
            f"What is the false positive rate in group ${g}$?",
            fpr[g],
            within=0.005,
            share=True,
            mistakes=[
                (fp / flags, "That is out of the flagged. Divide by all the group's negatives."),
                (fp / people[g].sum(), "That is out of the whole group, positives included."),
            ],
            working="Take the positives from the people, to get the negatives at each score: "
            f"{', '.join(map(str, negatives[g]))}. The threshold flags {fp} of these "
            f"{negatives[g].sum():,}, which is {fpr[g]:.3f}.",
        )

    shares = " ".join(
        f"In ${g}$, the shares of positives are {', '.join(f'{r:g}' for r in risks[g])}."
        for g in "ab"
    )
    findings = [
        ("a", "It overstates the risk in group $a$", "Compare each score with its share in $a$."),
        ("b", "It overstates the risk in group $b$", "Compare each score with its share in $b$."),
        (None, "It is calibrated within both groups", "Check each group's shares separately."),
    ]
    return Variant(
        f"A model {one_of(rng, TASKS)}. Its score is meant to be a probability. In both groups, a "
        f"score of {threshold:g} or more is flagged. Here are its held-out results."
        + table(
            ["Group", "Score", "People", "Positives"],
            *(
                [f"${g}$", *row]
                for g in "ab"
                for row in zip(scores, people[g], positives[g], strict=True)
            ),
        ),
        [
            ask("a"),
            ask("b"),
            Pick(
                "A critic says that unequal false positive rates prove that the score overstates "
                "one group's risk. What does the table show about the score?",
                [
                    right(text, shares) if g == overstated else wrong(text, why_not)
                    for g, text, why_not in findings
                ],
                marks=2,
            ),
            Explain(
                "In general, is the critic's argument sound? Would calibration within groups make "
                "such a gap harmless?",
                [
                    "It is not sound. If more of one group have high scores, more of its negatives "
                    "are flagged, even when each score means the same in both groups.",
                    "The gap still matters. That group's negatives bear more of the wrong flags, "
                    "and calibration does not show that the label is just.",
                ],
            ),
        ],
    )
