"""Problems on fairness."""

import math
from typing import Any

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
from genlib import wilson_interval
from genlib.notebook import colours, looks
from genlib.notebook.questions import Option


def verdicts(truth: int, why: str, *options: tuple[str, str]) -> list[Option]:
    """Each option is its text, and what to say if it is wrong. ``truth`` is the right one."""
    return [
        right(text, why) if i == truth else wrong(text, why_not)
        for i, (text, why_not) in enumerate(options)
    ]


@problem("Hidden in the average", kind="compute", section="accurate-for-whom")
def hidden_in_the_average(rng: Generator) -> Variant:
    model, cases = one_of(
        rng,
        [
            ("A speech recogniser", "recordings"),
            ("A reader of handwriting", "forms"),
            ("A classifier of skin rashes", "photographs"),
        ],
    )
    share, in_use = one_of(rng, [0.05, 0.1, 0.2]), one_of(rng, [0.3, 0.4, 0.6])
    err_a, err_b = int(rng.integers(2, 9)) / 100, int(rng.integers(3, 9)) / 20
    rival_a, rival_b = int(rng.integers(1, 16)) / 100, int(rng.integers(2, 10)) / 20
    require((rival_a - err_a) * (rival_b - err_b) < 0 and rival_b > rival_a)
    overall, later = ((1 - w) * err_a + w * err_b for w in (share, in_use))
    rival, rival_later = ((1 - w) * rival_a + w * rival_b for w in (share, in_use))
    require(overall / share < 0.95 and min(abs(overall - rival), abs(later - rival_later)) > 0.008)
    both = "Weight the rival's two errors by each set of shares in turn."
    return Variant(
        f"{model} gets {100 * overall:g}% of the {cases} in a benchmark wrong. Group $b$ supplied "
        f"{share:.0%} of the {cases}, and group $a$ supplied the rest.",
        [
            Number(
                "From those figures alone, how high could the error rate in group $b$ be?",
                overall / share,
                within=0.005,
                share=True,
                mistakes=[
                    (overall, "That assumes that the mistakes are spread evenly."),
                    (1, "There are too few mistakes to cover the whole of this group."),
                ],
                working="At worst, every mistake falls on that group. Its error rate is then "
                f"{overall:g}/{share:g} = {overall / share:.3f}.",
            ),
            Number(
                f"An audit finds an error rate of {err_a:.0%} in group $a$. What is it in $b$?",
                err_b,
                within=0.005,
                share=True,
                marks=2,
                mistakes=[
                    (
                        (overall - err_a) / share,
                        "Weight the larger group's error by its share too.",
                    ),
                    (share * err_b, "That is out of the whole benchmark, not out of the group."),
                ],
                working=f"The overall error is a weighted sum. Group $a$ adds {1 - share:g} × "
                f"{err_a:g} = {(1 - share) * err_a:g}, which leaves {share * err_b:g}. Dividing by "
                f"the share of {share:g} gives {err_b:g}.",
            ),
            Number(
                f"In use, group $b$ supplies {in_use:.0%} of the {cases}. Each group's error rate "
                "stays the same. What is the overall error rate in use?",
                later,
                within=0.005,
                share=True,
                mistakes=[
                    (overall, "The groups' errors stay, but their weights have changed."),
                    (in_use * err_a + (1 - in_use) * err_b, "The two shares are swapped."),
                ],
                working=f"With the new weights, {1 - in_use:g} × {err_a:g} + {in_use:g} × "
                f"{err_b:g} = {later:.3f}.",
            ),
            Pick(
                f"A rival model gets {rival_a:.0%} wrong in group $a$, and {rival_b:.0%} in group "
                "$b$. Where does the rival have the lower overall error?",
                verdicts(
                    (rival < overall) + 2 * (rival_later < later),
                    f"It has {rival:g} against {overall:g} on the benchmark, and "
                    f"{rival_later:.3f} against {later:.3f} in use.",
                    (
                        "In neither place",
                        f"Losing in one group need not mean losing overall. {both}",
                    ),
                    ("On the benchmark only", f"The small group counts for more in use. {both}"),
                    ("In use only", f"The large group counts for more on the benchmark. {both}"),
                    (
                        "In both places",
                        f"Winning in one group need not mean winning overall. {both}",
                    ),
                ),
                marks=2,
            ),
        ],
    )


@problem("Reading an audit", kind="read a figure", section="how-do-you-audit-a-classifier")
def reading_an_audit(rng: Generator) -> Variant:
    task = one_of(rng, ["a heart condition", "an eye disease", "diabetes"])
    groups = ["younger women", "older women", "younger men", "older men"]
    sizes = [int(n) for n in rng.choice([10, 20, 40, 50, 100, 200, 300], size=4, replace=False)]
    recalls = [int(n) / 10 for n in rng.integers(3, 10, size=4)]
    found = [round(n * r) for n, r in zip(sizes, recalls, strict=True)]
    intervals = [wilson_interval(k, n) for k, n in zip(found, sizes, strict=True)]
    target = one_of(rng, [0.6, 0.7])
    asked, judged = (int(i) for i in rng.choice(4, size=2, replace=False))
    low, high = intervals[judged]
    require(recalls[judged] != target and min(abs(low - target), abs(high - target)) > 0.03)
    whom, i, j = one_of(rng, [("women", 0, 1), ("men", 2, 3)])
    pooled = (found[i] + found[j]) / (sizes[i] + sizes[j])

    def draw(ax: Any) -> None:
        for row, (name, interval) in enumerate(zip(groups, intervals, strict=True)):
            ax.plot(interval, [row, row], color=colours.INK, lw=1.6, marker="|", ms=9, label=name)
        ax.plot(recalls, range(4), "o", color=colours.FIT, ms=7, label="recall")
        ax.axvline(target, **looks.GUIDE | {"lw": 2})
        ax.set(xlim=(0, 1), ylim=(3.5, -0.5), xlabel="recall")
        ax.set_yticks(range(4), [name.replace(" ", "\n") for name in groups])
        ax.xaxis.set_minor_locator(MultipleLocator(0.1))
        ax.grid(False)
        ax.grid(True, which="both", axis="x", color=colours.MUTED, alpha=0.3)

    return Variant(
        f"A model screens for {task}. It should have a recall above {target:g} (the dotted line) "
        "in each of four groups, which were chosen in advance. Each dot is a recall on the test "
        "set, and lies on a grid line. Each bar is a 95% interval."
        + table(["Group", "Ill people tested"], *zip(groups, sizes, strict=True)),
        [
            Number(
                f"How many of the ill {groups[asked]} did the model miss?",
                sizes[asked] - found[asked],
                mistakes=[(found[asked], "That is how many it found.")],
                working=f"Their recall is {recalls[asked]:g}, so the model missed "
                f"{1 - recalls[asked]:g} × {sizes[asked]} = {sizes[asked] - found[asked]}.",
            ),
            Number(
                f"An audit by sex alone would give one recall for all the {whom}. What is it?",
                pooled,
                within=0.005,
                share=True,
                marks=2,
                mistakes=[
                    (
                        (recalls[i] + recalls[j]) / 2,
                        "Weight each group by its number of ill people.",
                    ),
                    ((found[i] + found[j]) / sum(sizes), f"Divide by the ill {whom} alone."),
                ],
                working=f"The model finds {found[i]} of {sizes[i]} and {found[j]} of {sizes[j]}. "
                f"Together that is {found[i] + found[j]}/{sizes[i] + sizes[j]} = {pooled:.3f}, "
                "which is nearer to the larger group's recall.",
            ),
            Pick(
                f"What should the audit report about {groups[judged]}?",
                verdicts(
                    0 if low > target else 1 if high < target else 2,
                    f"Their interval runs from {low:.2f} to {high:.2f}, and the target is "
                    f"{target:g}.",
                    (
                        "Good evidence that the target is met",
                        "That needs the whole bar to the right of the dotted line.",
                    ),
                    (
                        "Good evidence that the target is missed",
                        "That needs the whole bar to the left of the dotted line.",
                    ),
                    ("That they are too few to tell either way", "Does their bar cross the line?"),
                    ("Only the recall for their sex as a whole", "That average can hide them."),
                ),
            ),
        ],
        picture=Picture(
            "Four recalls, with their intervals. "
            + " ".join(
                f"{name.capitalize()}: {r:g}, from {ends.low:.2f} to {ends.high:.2f}."
                for name, r, ends in zip(groups, recalls, intervals, strict=True)
            ),
            draw,
        ),
    )


@problem("Deleting the column", kind="choose and justify", section="why-not-hide-the-attribute")
def deleting_the_column(rng: Generator) -> Variant:
    behind, ahead = one_of(rng, [("women", "men"), ("men", "women")])
    people = rng.choice([2000, 3000, 4000, 5000], size=2, replace=False)
    qualified = people * np.array([one_of(rng, [20, 25]), one_of(rng, [25, 30, 40])]) // 100
    start = one_of(rng, [44, 48, 50, 54])
    before = np.array([start, start + one_of(rng, [16, 20, 24])]) / 100
    outcomes = [  # the change in each recall, its description, a doubt, and a judgement
        (
            [0.01, -0.01],
            "It is much as it was",
            "Work out both gaps, and see how far apart they are.",
            "There is no real gain. Other columns probably act as proxies for sex.",
        ),
        (
            [0.12, -0.02],
            f"It narrows, mainly as more {behind} are found",
            f"Compare the two recalls for {behind}.",
            f"There is a case for it, as many more qualified {behind} are found, at little cost.",
        ),
        (
            [-0.02, -0.14],
            f"It narrows, mainly as fewer {ahead} are found",
            f"Compare the two recalls for {ahead}.",
            "The smaller gap is a poor reason, since recall has fallen for both sexes.",
        ),
        (
            [-0.12, -0.02],
            f"It widens, mainly as fewer {behind} are found",
            f"Compare the two recalls for {behind}.",
            f"It is no fairer. Knowing the sex helped the model to find qualified {behind}.",
        ),
    ]
    truth = int(rng.integers(4))
    change, _, _, judgement = outcomes[truth]
    tp_old, tp = (np.rint(qualified * r).astype(int) for r in (before, before + change))
    selected = tp + 10 * np.rint(tp * rng.uniform(0.2, 0.6, 2) / 10).astype(int)
    old, new, rate = tp_old / qualified, tp / qualified, selected / people

    def lead(rates: Any) -> float:
        return float(rates[1] - rates[0])

    require(lead(rate) > 0.02)
    recalls = (
        f"Recall goes from {old[0]:.2f} to {new[0]:.2f} for {behind}, and from {old[1]:.2f} to "
        f"{new[1]:.2f} for {ahead}."
    )
    rows = {
        "Applicants": people,
        "Qualified": qualified,
        "Old model: qualified and selected": tp_old,
        "New model: qualified and selected": tp,
        "New model: all selected": selected,
    }
    return Variant(
        "A firm's old model selects applicants for interview, and is told their sex. The firm "
        "deletes that column, and trains a new model. Here are the counts on a test set, whose "
        "labels you may trust."
        + table(
            ["Count", behind.capitalize(), ahead.capitalize()],
            *([name, *(f"{n:,}" for n in counts)] for name, counts in rows.items()),
        )
        + f"Take each gap as the rate for {ahead} minus the rate for {behind}.",
        [
            Number(
                "What is the new model's gap in selection rate?",
                lead(rate),
                within=0.005,
                share=True,
                mistakes=[
                    (lead(tp / people), "Count all who are selected, qualified or not."),
                    (lead(selected / selected.sum()), "Divide by each sex's own applicants."),
                ],
                working=f"A selection rate is out of all the group's applicants: {selected[1]:,}/"
                f"{people[1]:,} − {selected[0]:,}/{people[0]:,} = {lead(rate):.3f}.",
            ),
            Number(
                "What is its gap in recall?",
                lead(new),
                within=0.005,
                share=True,
                mistakes=[
                    (lead(tp / selected), "That is out of the selected, so it compares precision."),
                    (lead(old), "That is the old model's gap."),
                ],
                working=f"Recall is out of the qualified: {tp[1]:,}/{qualified[1]:,} − {tp[0]:,}/"
                f"{qualified[0]:,} = {lead(new):.3f}.",
            ),
            Pick(
                "What happens to the gap in recall when the column is deleted?",
                verdicts(truth, recalls, *((text, doubt) for _, text, doubt, _ in outcomes)),
            ),
            Explain(
                "Do these recalls give a reason to prefer the new model? If the firm uses it, "
                "should it stop recording sex? Justify both answers.",
                [
                    f"{recalls} {judgement}",
                    "The firm should keep the record. A model can treat the sexes differently "
                    "through proxies, and without sex in the test data nobody could check.",
                ],
            ),
        ],
    )


@problem("The model or the label?", kind="diagnose", section="what-if-the-label-is-wrong")
def model_or_label(rng: Generator) -> Variant:
    cases, need, record = one_of(
        rng,
        [
            ("homes", "repairs", "a logged complaint"),
            ("pupils", "help with reading", "a teacher's referral"),
            ("patients", "pain relief", "a prescription"),
        ],
    )
    label_fault, model_fault = (bool(coin) for coin in rng.integers(2, size=2))
    worse = int(rng.integers(2))
    name = "ab"[worse]
    in_need = rng.choice([200, 300, 400, 500, 600], size=2, replace=False)
    coverage, recall = np.full(2, one_of(rng, [0.8, 0.9])), np.full(2, one_of(rng, [0.7, 0.8, 0.9]))
    coverage[worse] -= label_fault * one_of(rng, [0.3, 0.4])
    recall[worse] -= model_fault * one_of(rng, [0.2, 0.3])
    labelled = np.rint(in_need * coverage).astype(int)
    found = np.rint(labelled * recall).astype(int)
    extra = np.rint((in_need - labelled) * one_of(rng, [0.1, 0.2])).astype(int)
    true_recall = (found + extra) / in_need
    return Variant(
        f"A model should flag the {cases} that need {need}. Its label is {record}. An independent "
        f"survey finds which held-out {cases} are really in need. They include all that have a "
        "positive label. The table counts only those in need."
        + table(
            ["In need", "Group $a$", "Group $b$"],
            ["Positive label, flagged", *found],
            ["Positive label, cleared", *(labelled - found)],
            ["Negative label, flagged", *extra],
            ["Negative label, cleared", *(in_need - labelled - extra)],
        ),
        [
            Number(
                f"What recall would an audit against the label report for group ${name}$?",
                recall[worse],
                within=0.005,
                share=True,
                mistakes=[
                    (true_recall[worse], "That uses the survey. This audit sees only the label."),
                    (found[worse] / in_need[worse], "This audit knows only the positive labels."),
                ],
                working=f"The group has {labelled[worse]} positive labels, and the model flags "
                f"{found[worse]} of them: {recall[worse]:.2f}.",
            ),
            Number(
                "What is that group's recall against real need?",
                true_recall[worse],
                within=0.005,
                share=True,
                mistakes=[
                    (recall[worse], "That leaves out the need that the label missed."),
                    (found[worse] / in_need[worse], "A flag finds need, whatever the label says."),
                ],
                working=f"All {in_need[worse]} are in need, and the model flags {found[worse]} + "
                f"{extra[worse]} of them: {true_recall[worse]:.3f}.",
            ),
            Pick(
                "The label may record need less well in one group. The model may find positive "
                "labels less well in one group. Which of these faults does the table show?",
                verdicts(
                    label_fault + 2 * model_fault,
                    f"The label records {coverage[0]:.0%} of the need in $a$, and "
                    f"{coverage[1]:.0%} in $b$. The model finds {recall[0]:.0%} and "
                    f"{recall[1]:.0%} of the positive labels.",
                    ("Neither of the two faults", "Compare the groups on each step separately."),
                    (
                        "Only the fault in the label",
                        "That needs unequal shares of need labelled, and equal recalls of labels.",
                    ),
                    (
                        "Only the fault in the model",
                        "That needs equal shares of need labelled, and unequal recalls of labels.",
                    ),
                    ("Both of the two faults", "Missing the same share of each group is no gap."),
                ),
                marks=2,
            ),
        ],
    )


WELL_KNOWN_CASES = [
    Pick(
        "What is known about Amazon's experimental hiring tool, reported in 2018?",
        [
            right(
                "Unnamed sources said that it marked down CVs with “women's”",
                "The account is a news report. Amazon said that recruiters never used the tool to "
                "evaluate candidates.",
            ),
            wrong(
                "A published audit measured its recall for each sex",
                "The account rests on interviews, not on measurements.",
            ),
            wrong(
                "A court found that it had turned women down unlawfully",
                "The account is a news report, not a ruling.",
            ),
        ],
    ),
    Pick(
        "What did the 2015 experiment with simulated Google users establish?",
        [
            right(
                "The gender setting changed how often an advertisement appeared",
                "The experiment showed the effect, but not who was responsible for it.",
            ),
            wrong("Google had designed its system to favour men for jobs", "No intent was shown."),
            wrong(
                "The advertiser had asked for its advertisement to go only to men",
                "The authors could not tell who was responsible.",
            ),
        ],
    ),
    Pick(
        "Customers complained in 2019 that the Apple Card gave women lower limits. What did New "
        "York's regulator find?",
        [
            right(
                "No evidence of unlawful discrimination",
                "A lawful model can still use histories that people had unequal chances to build.",
            ),
            wrong("That the model broke the law by using sex", "A complaint is not a finding."),
            wrong("That access to credit is equal for all", "Lawful does not mean equal."),
        ],
    ),
    Pick(
        "A 2019 study examined an American algorithm that picks patients for extra care. Why were "
        "Black patients sicker than white patients with the same score?",
        [
            right(
                "It predicted cost, and less was spent on them for the same need",
                "The label stood in for need, and did so unequally.",
            ),
            wrong("It was given race, and had learnt to mark them down", "Look to the label."),
            wrong(
                "They were too few in the data for it to predict their costs well",
                "A better forecast of cost would not have helped.",
            ),
        ],
    ),
    Pick(
        "What did ProPublica find in 2016 about the COMPAS risk score?",
        [
            right(
                "Of those not re-arrested, a larger share of Black defendants were flagged",
                "The false positive rates were 45% for Black defendants, and 23% for white.",
            ),
            wrong(
                "Of those flagged, a far smaller share of Black defendants were re-arrested",
                "That is precision, which was about the same for Black and white defendants.",
            ),
            wrong(
                "Of those who broke no law, a larger share of Black defendants were flagged",
                "The label was re-arrest. Offending itself was not measured.",
            ),
        ],
    ),
]


@problem("What does the gap show?", kind="diagnose", section="where-do-the-gaps-come-from")
def what_the_gap_shows(rng: Generator) -> Variant:
    offer = one_of(rng, ["a discount", "a premium bank account", "a training course"])
    truth = int(rng.integers(3))
    randomised = truth == 0 or (truth == 2 and rng.random() < 0.5)
    n_a, n_b = (int(n) for n in rng.choice([200, 300, 400, 500], size=2, replace=False))
    r_b = int(rng.integers(4, 11)) / 20
    gap = one_of(rng, [0.03, 0.04, 0.05] if truth == 2 else [0.12, 0.15, 0.18, 0.2])
    r_a = r_b + gap
    k_a, k_b = round(n_a * r_a), round(n_b * r_b)
    var_a, var_b = r_a * (1 - r_a) / n_a, r_b * (1 - r_b) / n_b
    se = math.sqrt(var_a + var_b)
    require(abs(gap / se - 2) > 0.5)
    design = (
        "creates identical simulated accounts, and sets each one's profile to group $a$ or $b$ at "
        "random"
        if randomised
        else "samples real customers at random from groups $a$ and $b$"
    )
    return Variant(
        f"A website's model decides who is offered {offer}. An auditor {design}."
        + table(["Group", "Accounts", "Given the offer"], ["$a$", n_a, k_a], ["$b$", n_b, k_b])
        + "A rate $r$ measured on $n$ cases has variance $r(1 - r)/n$. Variances add for a "
        "difference between independent samples.",
        [
            Number(
                "What is the selection rate of $a$ minus that of $b$?",
                gap,
                within=0.005,
                share=True,
                mistakes=[
                    ((k_a - k_b) / (n_a + n_b), "The groups differ in size. Find each one's rate.")
                ],
                working=f"The rates are {k_a}/{n_a} = {r_a:g} and {k_b}/{n_b} = {r_b:g}, so the "
                f"gap is {gap:g}.",
            ),
            Number(
                "What is the standard error of that gap?",
                se,
                within=0.002,
                share=True,
                mistakes=[
                    (var_a**0.5 + var_b**0.5, "Add the variances, not the standard errors."),
                    (var_a + var_b, "That is the variance. Take its square root."),
                ],
                working=f"The variances are {r_a:g} × {1 - r_a:g}/{n_a} = {var_a:.6f} and {r_b:g} "
                f"× {1 - r_b:g}/{n_b} = {var_b:.6f}. The root of their sum is {se:.3f}.",
            ),
            Pick(
                "Allow two standard errors either side. What is the most that has been shown?",
                verdicts(
                    truth,
                    f"The gap is {gap / se:.1f} standard errors. "
                    + [
                        "The accounts differed only in a profile that was set at random.",
                        "But real customers differ in many ways besides their group.",
                        "Its interval includes zero, and also gaps that would matter.",
                    ][truth],
                    (
                        "A gap, caused by the group in the profile",
                        "That needs a gap beyond luck, and accounts that are otherwise alike.",
                    ),
                    (
                        "A gap, whose cause is still unknown",
                        "Check the interval, and ask what else could differ between the accounts.",
                    ),
                    ("Nothing yet, as the gap could be luck", "Does the interval include zero?"),
                    ("That the two groups are treated alike", "The interval allows a real gap."),
                ),
            ),
            one_of(rng, WELL_KNOWN_CASES),
        ],
    )
