"""Problems on evaluation mistakes."""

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
    problem,
    require,
    right,
    table,
    wrong,
)
from genlib.notebook import key
from genlib.notebook.colours import GROUP_A, PAPER, TEST

# Whom a study follows, what a row is, what it predicts, and a feature known in time or too late.
STUDIES = [
    ("patient", "admission", "an infection", "the temperature on arrival", "the drugs given later"),
    ("borrower", "application", "a default", "the income declared", "the reminders sent later"),
    ("customer", "order", "a return", "the price paid", "the refund issued later"),
]


@problem("Audit a study", kind="diagnose", section="mistake-1-hidden-in-plain-sight")
def audit_a_study(rng: Generator) -> Variant:
    who, row, event, early, late = STUDIES[rng.integers(len(STUDIES))]
    cases, reported = int(rng.choice([100, 150, 200, 250])), int(rng.choice(range(78, 93, 2))) / 100
    se, fault = math.sqrt(reported * (1 - reported) / cases), int(rng.integers(4))
    in_use = round(reported - se * rng.uniform(2.2, 3 if fault == 3 else 5), 2)
    drop = (reported - in_use) / se
    steps = [  # its name, its sound form, its faulty form, the harm, and the repair
        (
            "Features",
            f"They gathered 2,000 features for each {row}, such as {early}, from the first day.",
            f"They gathered 2,000 features for each {row}, such as {late}, from the closed file.",
            "A feature records events after the moment of prediction, so it leaks the label.",
            "Drop every feature that is not known in time, and evaluate again. No split cures it.",
        ),
        (
            "Split",
            f"They dealt the {who}s at random into training, validation and test sets.",
            f"They dealt the {row}s at random into training, validation and test sets.",
            f"One {who}'s rows fall on both sides of the split, so test rows have twins to copy.",
            f"Hold out whole {who}s, since it is {who}s who will be new in use.",
        ),
        (
            "Selection",
            "They kept the 30 features most correlated with the label in the training set.",
            "They kept the 30 features most correlated with the label in the whole table.",
            "The selection read the test labels, so it kept features that match them by luck.",
            "Put the selection inside the method, so that it sees only the training rows.",
        ),
        (
            "Tuning",
            "They trained 200 models, and kept the most accurate on the validation set.",
            "They trained 200 models, and kept the most accurate on the test set.",
            "The test set chose the winner, so its accuracy there includes the luck of the choice.",
            "Choose on the validation set, and report the accuracy on rows that had no say.",
        ),
    ]
    account = "\n".join(
        f"{i + 1}. **{name}.** {faulty if i == fault else sound}"
        for i, (name, sound, faulty, _, _) in enumerate(steps)
    )
    *_, harm, repair = steps[fault]
    checks = [
        "Everything that they gathered is known on the first day.",
        f"Each {who} stays on one side of the split.",
        "The selection reads only the training labels.",
        "Trying many models is fine when the validation set chooses.",
    ]
    return Variant(
        f"A team predicts, on the day of an {row}, whether it will end in {event}. The model is "
        f"meant for new {who}s. Their table has a row for each {row}, and several similar rows "
        f"for each {who}.\n\n{account}\n\nThey report an accuracy of {reported:.0%} on {cases} "
        f"test rows. In use, on a very large number of new {who}s from the same source, it is "
        f"{in_use:.0%}.",
        [
            Number(
                "Work out a standard error from the reported accuracy, treating the test rows as "
                "independent. By how many standard errors did the accuracy drop?",
                drop,
                within=0.2,
                marks=2,
                mistakes=[
                    (
                        drop / math.sqrt(cases),
                        "That uses the spread of one row. The accuracy is a mean of many.",
                    ),
                    (drop / 2, "That counts in margins of two standard errors."),
                ],
                working=rf"The SE is $\sqrt{{{reported:.2f} \times {1 - reported:.2f} / "
                rf"{cases}}} \approx {se:.4f}$. The drop of {reported - in_use:.2f} is {drop:.1f} "
                "times that, which is hard to put down to an unlucky sample.",
            ),
            Pick(
                "One step makes the reported accuracy too high. Which?",
                [
                    right(name, harm) if i == fault else wrong(name, checks[i])
                    for i, (name, *_) in enumerate(steps)
                ],
            ),
            Explain("Say how that step flatters the result, and how to repair it.", [harm, repair]),
        ],
    )


@problem("The best of many", kind="compute", section="mistake-2-asking-the-test-set-again")
def best_of_many(rng: Generator) -> Variant:
    cases, models = int(rng.choice([20, 24, 30, 40, 50])), int(rng.choice([5, 8, 10, 20, 30, 50]))
    best = round(cases / 2 + rng.uniform(2.3, 3.5) * math.sqrt(cases) / 2)
    at_most = {
        a: round(sum(math.comb(cases, k) for k in range(a + 1)) / 2**cases, 4)
        for a in range(best - 2, best + 2)
    }
    short, fresh = at_most[best - 1], int(rng.choice([200, 400, 600]))
    chance = 1 - short**models
    require(at_most[best + 1] < 1 and not 0.04 < chance < 0.06)
    verdicts = {
        "Yes: the best of so many guessers would rarely do this well": chance < 0.05,
        "No: the best of so many guessers would do this well too often": chance > 0.05,
    }
    return Variant(
        f"A team tries {models} classifiers on the same {cases} test cases. The best gets {best} "
        "right. A sceptic says that every one of them just flips a fair coin for each case, "
        "independently of the others. The table gives $F(a)$, the chance that one such guesser "
        "gets at most $a$ right."
        + table(["$a$", "$F(a)$"], *([a, f"{p:.4f}"] for a, p in at_most.items())),
        [
            Number(
                f"If the sceptic is right, what is the chance that the best gets {best} or more?",
                chance,
                share=True,
                within=0.002,
                marks=3,
                mistakes=[
                    (1 - short, "That is the chance for one classifier, named in advance."),
                    (1 - at_most[best] ** models, f"That leaves out a best of exactly {best}."),
                    (1 - chance, "That is the chance that they all fall short."),
                ],
                working=f"One guesser falls short with chance F({best - 1}) = {short:.4f}. The "
                "best falls short only if they all do, and they are independent. So the answer is "
                rf"$1 - {short:.4f}^{{{models}}} \approx {chance:.3f}$.",
            ),
            Pick(
                "Call a result evidence of skill if guessing would match or beat it less than 5% "
                "of the time. Does the team have such evidence?",
                [
                    *(
                        right(text, f"Guessing does as well with chance {chance:.3f}.")
                        if holds
                        else wrong(text, "Compare the chance for the best of them all with 5%.")
                        for text, holds in verdicts.items()
                    ),
                    wrong(
                        "Yes: it is enough that one guesser would rarely do this well",
                        "The winner was picked afterwards, so every classifier's chance counts.",
                    ),
                    wrong(
                        "No: a winner picked on the test set can never show skill",
                        "It can, if it beats what the luck of the search would give.",
                    ),
                ],
            ),
            Number(
                f"If the sceptic is right, how many of {fresh} fresh cases should the winner "
                "expect to get right?",
                fresh / 2,
                mistakes=[(fresh * best / cases, "The luck that won does not carry over.")],
                working=f"Winning does not change the coin. It expects half, or {fresh // 2}.",
            ),
        ],
    )


@problem(
    "Folds that match the use",
    kind="choose and justify",
    section="mistake-3-rows-that-are-not-strangers",
)
def folds_that_match_the_use(rng: Generator) -> Variant:
    site, target = [("shop", "sales"), ("school", "gas use"), ("farm", "milk yield")][
        rng.integers(3)
    ]
    sites, weeks = int(rng.choice([40, 60, 80])), int(rng.choice([41, 61, 81, 101]))
    folds, use = int(rng.choice([4, 5, 10])), int(rng.integers(3))
    uses = [
        f"restore scattered past weeks for these same {site}s, should a few records be lost",
        f"estimate the same weeks for other {site}s, which kept no records",
        f"forecast the next ten weeks for these same {site}s",
    ]
    schemes = {
        "Random": f"Random folds test on gaps among known {site}s and known weeks.",
        f"By {site}": f"Holding out whole {site}s tests on {site}s that the model has never met.",
        "Forward": "Forward folds test on weeks that come after all the training weeks.",
    }
    # Both methods do best under random folds, which leave them close neighbours to copy.
    rmse = np.array(
        [
            [rng.integers(8, 16), rng.integers(14, 22)],
            [rng.integers(22, 46), rng.integers(22, 38)],
            [rng.integers(22, 46), rng.integers(22, 38)],
        ]
    )
    require(len(set(rmse.flat)) == 6 and abs(rmse[use, 0] - rmse[use, 1]) >= 3)
    rmse = rng.permutation(rmse, axis=1)
    scheme, winner, error = list(schemes)[use], "AB"[rmse[use].argmin()], int(rmse[use].min())
    rows = sites * weeks
    twins = (weeks - 1) * (rows - rows / folds) / (rows - 1)
    return Variant(
        f"A table holds the {target} of {sites} {site}s in each of {weeks} weeks, with a row for "
        f"each {site} in each week. Two methods are cross-validated in three ways: with {folds} "
        f"random folds of rows, with folds of whole {site}s, and with forward folds of ten weeks. "
        "Here are the RMSEs."
        + table(
            ["Folds", "Method A", "Method B"],
            *([name, *pair] for name, pair in zip(schemes, rmse, strict=True)),
        )
        + f"The model will be used to {uses[use]}.",
        [
            Number(
                f"A row is held out by the random folds. On average, how many rows from its own "
                f"{site} are in the training set?",
                twins,
                within=0.5,
                mistakes=[
                    (weeks - 1, "Some of its other rows are held out with it."),
                    ((weeks - 1) / folds, "That is how many are held out with it."),
                    (0, f"Random folds take no notice of which {site} a row comes from."),
                ],
                working=f"Its {site} has {weeks - 1} other rows. Each is in the training set with "
                f"a chance of about {folds - 1}/{folds}, which makes about {twins:.0f}.",
            ),
            Pick(
                "Which folds should choose the method?",
                [(right if name == scheme else wrong)(name, why) for name, why in schemes.items()],
            ),
            Number(
                "Choose the better method for this use. What RMSE does the table suggest for it?",
                error,
                mistakes=[
                    (int(rmse[use].max()), "Those are the right folds, but lower is better."),
                    *(
                        (int(rmse[other].min()), "Those folds rehearse a different use.")
                        for other in range(3)
                        if other != use
                    ),
                ],
                working=f"{schemes[scheme]} There, method {winner} wins with {error}.",
            ),
            Explain(
                "Justify your choice of folds, and say how another choice would mislead.",
                [
                    f"Folds should hold out what will be new in use. {schemes[scheme]}",
                    f"Random folds leave the same {site}'s neighbouring weeks to copy. The model "
                    "will not have those in use, so that estimate is too low."
                    if use
                    else f"The other folds withhold the same {site}'s neighbouring weeks. The "
                    "model will have those in use, so their estimates are too high.",
                ],
            ),
        ],
    )


@problem("A new mix of cases", kind="read a figure", section="covariate-shift-reweight")
def new_mix_of_cases(rng: Generator) -> Variant:
    task, kind, bands = [
        ("read road signs", "light", ["day", "dusk", "night"]),
        ("recognise spoken commands", "place", ["home", "street", "car"]),
        ("flag chest X-rays", "age", ["young", "middle", "old"]),
    ][rng.integers(3)]
    test, use = ((1 + rng.multinomial(7, rng.dirichlet([1, 1, 1]))) / 10 for _ in range(2))
    a, b = (rng.choice(np.arange(2, 31, 2), size=3, replace=False) / 100 for _ in range(2))
    if rng.integers(2):  # half the time, give the two models opposite strengths
        b = np.sort(b)[::-1][a.argsort().argsort()]
    require(max(*test, *use) <= 0.7 and min(abs(test @ (a - b)), abs(use @ (a - b))) > 0.015)
    require((a < b).any() and (b < a).any())
    winners = tuple("A" if shares @ a < shares @ b else "B" for shares in (test, use))

    def weighted(shares: Any, errors: Any) -> str:
        terms = (f"{s:g} × {e:g}" for s, e in zip(shares, errors, strict=True))
        return f"{' + '.join(terms)} = {shares @ errors:.3f}"

    def draw(ax: Any) -> None:
        at = np.arange(3)
        ax.bar(at - 0.18, test, 0.34, color=PAPER, edgecolor=TEST, lw=2, label="test set")
        ax.bar(at + 0.18, use, 0.34, color=GROUP_A, label="in use")
        ax.set(xticks=at, xticklabels=bands, xlabel=kind, ylabel="share of cases")
        ax.set(ylim=(0, 0.75), yticks=np.arange(8) / 10)
        key(ax)

    def listed(shares: Any) -> str:
        return ", ".join(f"{band} {s:g}" for band, s in zip(bands, shares, strict=True))

    plain = (float(a.mean()), "The bands are not equally common, so weight each by its share.")
    return Variant(
        f"Two models {task}. The table gives their error rates on a large test set, in three "
        "bands. The figure gives each band's share of the test set, and of the cases met in use. "
        "Within a band, the cases in use are just like those in the test set."
        + table(
            [kind.capitalize(), "Model A", "Model B"],
            *([band, f"{x:.2f}", f"{y:.2f}"] for band, x, y in zip(bands, a, b, strict=True)),
        ),
        [
            Number(
                "What is the error rate of model A on the whole test set?",
                test @ a,
                share=True,
                within=0.002,
                mistakes=[plain, (use @ a, "Those are the shares in use.")],
                working=f"Weight each band by its share of the test set: {weighted(test, a)}.",
            ),
            Number(
                "Estimate the error rate of model A in use.",
                use @ a,
                share=True,
                within=0.002,
                mistakes=[plain, (test @ a, "That keeps the test set's mix of cases.")],
                working="Each band keeps its error rate, and only the shares change: "
                f"{weighted(use, a)}. This needs no new labels.",
            ),
            Pick(
                "Which model makes fewer errors?",
                [
                    right(
                        f"{first} on the test set, and {second} in use",
                        f"Model B has {test @ b:.3f} on the test set, and {use @ b:.3f} in use.",
                    )
                    if (first, second) == winners
                    else wrong(
                        f"{first} on the test set, and {second} in use",
                        "Weight model B's errors by each set of shares, and compare with A's.",
                    )
                    for first in "AB"
                    for second in "AB"
                ],
                marks=2,
            ),
        ],
        picture=Picture(
            f"Bars of each band's share. In the test set: {listed(test)}. In use: {listed(use)}.",
            draw,
        ),
    )


@problem("Which shift?", kind="diagnose", section="mistake-5-assuming-that-nothing-changes")
def which_shift(rng: Generator) -> Variant:
    things, yes, no = [("patients", "ill", "healthy"), ("pumps", "faulty", "sound")][
        rng.integers(2)
    ]
    ill, healthy = int(rng.choice([100, 200])), int(rng.choice([300, 400, 500]))
    tpr, fpr = float(rng.choice([0.7, 0.8, 0.9])), float(rng.choice([0.1, 0.2, 0.3]))
    # A row for each reading, high and low, and a column for each class.
    old = np.rint([[ill * tpr, healthy * fpr], [ill * (1 - tpr), healthy * (1 - fpr)]]).astype(int)
    kind, times = int(rng.integers(3)), int(rng.integers(2, 4))
    new = old * ([times, 1] if kind == 1 else [[times], [1]])
    if kind == 2:
        moved = 10 * int(rng.integers(6, 13))
        new[1] += [moved, -moved]
    flagged = new[0].sum() / new.sum()
    estimate, truth = (flagged - fpr) / (tpr - fpr), new[:, 0].sum() / new.sum()
    # The wrong remedy must not land on this year's error rate by luck.
    error = (new[0, 1] + new[1, 0]) / new.sum()
    guesses = [
        flagged * old[0, 1] / old[0].sum() + (1 - flagged) * old[1, 0] / old[1].sum(),
        estimate * (1 - tpr) + (1 - estimate) * fpr,
    ]
    require(all(abs(guess - error) > 0.01 for i, guess in enumerate(guesses) if i != kind))
    require(0.05 < estimate < 0.95)
    shifts = {
        "Covariate shift": f"In covariate shift, each reading keeps its share of {yes} {things}.",
        "Label shift": "In label shift, each class keeps its share of high readings.",
        "Concept shift": "In concept shift, what a reading means changes, and no new base rate "
        "explains it.",
    }
    remedies = {
        "Reweight last year's error rate at each reading": (
            "That works only if each reading means what it did."
        ),
        "Estimate the base rate, and keep the old TPR and FPR": (
            "That works only if each class looks as it did."
        ),
        "None: only new labels could have revealed it": (
            "That is so only if readings change their meaning and classes change their look."
        ),
    }
    return Variant(
        f"A classifier sees one reading, high or low, and flags {things} as {yes} if it is high. "
        f"Those that are {yes} are the positives. Last year's counts come from its test set. "
        "This year's labels arrived only after a long delay. Ignore sampling error."
        + table(
            ["Year", "Reading", yes.capitalize(), no.capitalize()],
            *(
                [year, reading, *row]
                for year, counts in [("Last", old), ("This", new)]
                for reading, row in zip(["high", "low"], counts, strict=True)
            ),
        ),
        [
            Number(
                "Before the labels arrived, an analyst assumed label shift. They used last "
                "year's TPR and FPR, and the share flagged this year. What base rate did they get?",
                estimate,
                share=True,
                within=0.01,
                marks=2,
                mistakes=[
                    (flagged, "That is the share flagged. Some flags are false, and some missing."),
                    ((flagged - fpr) / tpr, "Only the negatives raise false flags, not everyone."),
                    *([] if kind == 1 else [(truth, "That uses labels which they did not have.")]),
                ],
                working=f"Last year TPR = {old[0, 0]}/{ill} = {tpr:g} and FPR = {old[0, 1]}/"
                f"{healthy} = {fpr:g}. This year {new[0].sum()}/{new.sum()} = {flagged:.4f} are "
                "flagged. That share is π TPR + (1 − π) FPR, so the estimate of π is "
                f"({flagged:.4f} − {fpr:g}) / {tpr - fpr:.1f} = {estimate:.3f}.",
            ),
            Pick(
                "Now use the labels. Which kind of shift took place?",
                [
                    right(text, f"{sign} The two years' counts show just that.")
                    if i == kind
                    else wrong(text, f"{sign} Check that against the counts.")
                    for i, (text, sign) in enumerate(shifts.items())
                ],
                marks=2,
            ),
            Pick(
                "Which approach would have given this year's error rate without its labels?",
                [
                    (right if i == kind else wrong)(text, reason)
                    for i, (text, reason) in enumerate(remedies.items())
                ],
            ),
        ],
    )
