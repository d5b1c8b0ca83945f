"""Long questions on error bars."""

import math

import numpy as np
from numpy.random import Generator

from book._practice import Explain, Number, Variant, one_of, problem, require, table
from book._practice.long import derivation, judgement


@problem(
    "A lead at each hospital", kind="choose and justify", section="what-if-rows-come-in-groups"
)
def lead_at_each_hospital(rng: Generator) -> Variant:
    groups, verdict = int(rng.integers(8, 11)), int(rng.integers(3))
    mean, worthwhile = int(rng.integers(*[(2, 4), (4, 7), (7, 10)][verdict])), 3
    drawn = np.rint(rng.normal(0, rng.uniform(3.5, 6), size=groups - 1)).astype(int)
    strays = np.array([*drawn, -drawn.sum()])
    leads, squares = mean + strays, int(strays @ strays)
    se, by_row = math.sqrt(squares) / groups, 100 * math.sqrt(0.2 / (500 * groups))
    require(max(abs(leads)) <= 16 and se > 1.5 * by_row and sum(leads == leads.max()) == 1)
    # A student who widens the interval, because there are few groups, must conclude the same.
    require(all(np.digitize(mean - k * se, [0, worthwhile]) == verdict for k in (1.9, 2.6)))
    absent, width = (1 - 1 / groups) ** groups, one_of(rng, [0.8, 1.2, 1.5])
    exact = 4 * squares / groups / width**2
    require(0.02 < exact % 1 < 0.98)
    conclusion = [
        "Not even a lead is shown, though none is ruled out: the interval includes zero.",
        f"A lead is shown, which may or may not be worthwhile: the interval excludes zero, but "
        f"includes {worthwhile}.",
        f"A worthwhile lead is shown: the whole interval is above {worthwhile}.",
    ][verdict]
    return Variant(
        f"An old and a new model read chest scans. Both are tested at $G = {groups}$ hospitals, "
        "drawn independently from the many that might use them. At each, both read 500 of "
        "that hospital's own scans. The *lead* $d_g$ at hospital $g$ is the old model's error "
        "rate minus the new one's, in percentage points."
        + table(
            ["Hospital", *range(1, groups + 1)],
            ["Lead", *(f"{d}".replace("-", "−") for d in leads)],
        )
        + rf"The mean lead is $\bar d = {mean}$. We want to know the mean lead over all the "
        "hospitals that might use the models.",
        [
            Explain(
                "Describe how a grouped bootstrap gives a 95% interval for the mean lead.",
                [
                    "Draw $G$ hospitals with replacement, each with all its scans and both models' "
                    "results, and find their mean lead. Nothing is refitted.",
                    "Repeat many times, and cut off the lowest and highest 2.5% of those means.",
                ],
            ),
            derivation(
                "Show that, over all possible resamples, a resample's mean lead has variance "
                r"$\sum_g (d_g - \bar d)^2 / G^2$.",
                r"One draw is each $d_g$ with probability $1/G$, so it has mean $\bar d$ and "
                r"variance $\sum_g (d_g - \bar d)^2 / G$.",
                "The draws are made with replacement, so they are independent, and their sum has "
                "$G$ times that variance.",
                "Dividing the sum by $G$ divides its variance by $G^2$.",
            ),
            Number(
                "What standard error does that give for the mean lead, in points?",
                se,
                within=0.02,
                marks=2,
                mistakes=[
                    (se * math.sqrt(groups), "That is the SD of one hospital's lead."),
                    (se**2, "That is the variance."),
                ],
                working=f"The squared distances from {mean} add up to {squares} (1 mark). So the "
                rf"standard error is $\sqrt{{{squares}}} / {groups} = {se:.2f}$ (1 mark).",
            ),
            Number(
                "What is the chance that a resample lacks the hospital with the largest lead?",
                absent,
                within=0.002,
                share=True,
                marks=2,
                mistakes=[(1 - absent, "That is the chance that it is included.")],
                working=f"Each draw misses it with probability {groups - 1}/{groups} (1 mark). "
                f"All {groups} do so with probability $({groups - 1}/{groups})^{{{groups}}} = "
                f"{absent:.3f}$ (1 mark).",
            ),
            Number(
                f"A larger study wants two standard errors to come to at most {width:g} points. "
                "How many hospitals does it need, if one hospital's lead has the same variance "
                "as one draw from the table?",
                math.ceil(exact),
                within=1,
                marks=2,
                mistakes=[(exact / 4, "That makes one standard error so small, not two.")],
                working=f"One draw has variance {squares / groups:.2f}, so we need "
                rf"$2 \sqrt{{{squares / groups:.2f} / G}} \le {width:g}$ (1 mark). That gives "
                rf"$G \ge {exact:.2f}$, so {math.ceil(exact)} hospitals (1 mark).",
            ),
            judgement(
                f"Changing models is worthwhile if the mean lead is over {worthwhile} points. "
                "Give an interval of two standard errors either side. Does it show a worthwhile "
                "lead, only a lead, or neither? The vendor resamples single scans, and gets a "
                f"standard error of {by_row:.1f} points. Why is that not the one to use? Give one "
                "reason for caution about your own interval.",
                conclusion,
                f"The interval is {mean} ± {2 * se:.2f}, from ${mean - 2 * se:.2f}$ to "
                f"{mean + 2 * se:.2f} points.",
                "It was hospitals that were sampled, and scans from one hospital share its "
                "luck. Resampling scans treats them as independent, which hides that.",
                f"With only {groups} groups, the coverage falls short of 95%. (Or: a resample "
                "cannot hold a rare kind of hospital that the study missed.)",
            ),
        ],
    )


@problem("The best of many changes", kind="choose and justify", section="could-it-be-chance-alone")
def best_of_many_changes(rng: Generator) -> Variant:
    n, c = int(rng.integers(12, 23)), int(rng.integers(2, 5))
    m, size = one_of(rng, [5, 6, 8, 10, 12, 15, 20, 30]), one_of(rng, [400, 500, 800, 1000])
    ways = [math.comb(n, j) for j in range(c + 1)]
    p, level = sum(ways) / 2 ** (n - 1), 0.05 / m
    require(p < 0.04 and not 0.8 < p / level < 1.25)
    fewest = math.ceil(1 - math.log2(level))
    return Variant(
        f"A team tries $m = {m}$ changes to a spam filter. It compares each changed filter with "
        f"the original on the same {size} IID test messages. The most promising one disagrees "
        f"with the original on $n = {n}$ messages. The changed filter is wrong on $c = {c}$ of "
        "those, and the original on the rest.\n\n"
        "Its *lead* is the original's number of mistakes minus its own. A permutation test of "
        "the lead tosses a fair coin for each message, and swaps the two filters' results on "
        "heads. Count both tails.",
        [
            Explain(
                "State this test's null hypothesis, and define its p-value.",
                [
                    "The two filters are interchangeable: on each message, their results were as "
                    "likely to fall the other way round.",
                    "The p-value is the chance, if that is true, of a lead at least as far from "
                    "zero as the one observed.",
                ],
            ),
            derivation(
                r"Show that, over every way to swap, the p-value is "
                r"$p = 2^{1 - n} \sum_{j=0}^{c} \binom{n}{j}$ whenever $c < n/2$.",
                "A swap changes nothing where the filters agree, so only $n$ coins matter, and "
                "their $2^n$ outcomes are equally likely.",
                r"In $\binom{n}{j}$ of those, the changed filter is wrong on $j$ of the $n$. Its "
                r"lead is then $n - 2j$, which is at least the observed one when $j \le c$.",
                "By symmetry the other tail is as large, and the two do not overlap, so double "
                "the count.",
            ),
            Number(
                "What is the p-value for the most promising change?",
                p,
                within=0.0001,
                share=True,
                marks=2,
                mistakes=[(p / 2, "That is one tail.")],
                working=f"The sum is {' + '.join(map(str, ways))} = {sum(ways)} (1 mark). So "
                f"$p = {sum(ways)} / 2^{{{n - 1}}} = {p:.4f}$ (1 mark).",
            ),
            derivation(
                "Suppose that all $m$ null hypotheses are true. Show that testing each at a level "
                r"of $\alpha / m$ keeps the chance of any false alarm to at most $\alpha$, even "
                "though the tests share their messages.",
                r"Each test gives a false alarm with a chance of at most $\alpha / m$.",
                "The chance that any of several things happens is at most the sum of their "
                r"chances, independent or not. That sum is at most $\alpha$.",
            ),
            Number(
                r"Take $\alpha = 0.05$. What is the smallest number of disagreements with which "
                f"one of the {m} changes could be significant, after that correction?",
                fewest,
                marks=2,
                mistakes=[(fewest - 1, "Count both tails."), (6, "That has no correction.")],
                working="The smallest p-value comes with $c = 0$, and is $2^{1 - n}$ (1 mark). "
                f"It first falls to {level:.5f} or less at $n = {fewest}$ (1 mark).",
            ),
            judgement(
                "The team means to report this change alone, with its p-value, and to call "
                "$1 - p$ the probability that it helps. Is the change significant, if the chance "
                "of any false alarm is held to 0.05? Criticise both parts of the plan. How large "
                "is the measured gain in accuracy, and would you expect as much on new messages?",
                f"It is {'significant' if p < level else 'not significant'}: {p:.4f} is "
                f"{'under' if p < level else 'over'} 0.05 / {m} = {level:.4f}.",
                f"The report must say that {m} changes were tried. The best of many can look good "
                "by luck, and a reader cannot otherwise allow for that.",
                "The p-value is computed by assuming the null hypothesis, so it is not the chance "
                "that the hypothesis is true, nor is $1 - p$ the chance that it is false.",
                f"The gain is {n - 2 * c} / {size}, or {100 * (n - 2 * c) / size:g} percentage "
                "points. Expect less, since these messages picked it as the best.",
            ),
        ],
    )
