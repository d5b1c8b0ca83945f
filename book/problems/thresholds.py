"""Problems on thresholds and curves."""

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
from genlib.notebook import colours, looks

# A case, and the words for a positive one and a negative one.
STORIES = [
    ("claim", "fraudulent", "honest"),
    ("battery cell", "faulty", "sound"),
    ("plant", "diseased", "healthy"),
    ("parcel", "damaged", "intact"),
]


def distorted(chance: Any, boldness: float, shift: float) -> Any:
    """Probabilities pushed apart by the boldness, and all moved one way by the shift."""
    return 1 / (1 + np.exp(-boldness * np.log(chance / (1 - chance)) - shift))


@problem("Three scores, many ties", kind="compute", section="what-does-the-area-mean")
def three_scores_many_ties(rng: Generator) -> Variant:
    case, yes, no = one_of(rng, STORIES)
    scores = [one_of(rng, pair) for pair in ([0.8, 0.9], [0.4, 0.5], [0.1, 0.2])]
    n_pos, n_neg = one_of(rng, [10, 20]), one_of(rng, [20, 25, 40])
    pos, neg = rng.multinomial(n_pos, [0.5, 0.3, 0.2]), rng.multinomial(n_neg, [0.1, 0.3, 0.6])
    require(min(*pos, *neg) >= 1 and all(np.diff(pos / neg) < 0))
    tp, fp = pos.cumsum(), neg.cumsum()
    wins, ties, pairs = int(pos @ (n_neg - fp)), int(pos @ neg), n_pos * n_neg
    auc = (wins + ties / 2) / pairs
    precisions = tp / (tp + fp)
    ap = pos @ precisions / n_pos
    changes = [  # a change, its effect, why, and why that effect follows from no other change
        (
            "Every score is squared.",
            "The AUC stays, and AP stays",
            "Both depend only on the order of the cases, which squaring keeps.",
            "The cases have changed. Check the pairs, and then the precisions.",
        ),
        (
            f"Each {no} {case} is replaced by five copies of itself.",
            "The AUC stays, and AP falls",
            "A random negative is as it was, but there are five times the false alarms.",
            "AP falls only if some precision does. Are there more false alarms at any threshold?",
        ),
        (
            f"Each {yes} {case} is replaced by five copies of itself.",
            "The AUC stays, and AP rises",
            "A random positive is as it was, but a larger share of the flags are right.",
            "AP rises only if some precision does. Is a larger share of the flags right?",
        ),
        (
            f"A hundred more {no} {case}s are added, all with a score of 0.",
            "The AUC rises, and AP stays",
            "Every new pair is in order, and no threshold that finds a positive flags a new case.",
            "The AUC rises only if a larger share of the pairs are in the right order.",
        ),
    ]
    change = one_of(rng, changes)[0]
    return Variant(
        f"A model gives each {case} one of three scores. A {case} is flagged if its score is "
        f"at least the threshold, and {yes} is the positive class. Here are the held-out counts."
        + table(["Score", yes.capitalize(), no.capitalize()], *zip(scores, pos, neg, strict=True)),
        [
            Number(
                f"What is the false positive rate at a threshold of {scores[1]}?",
                fp[1] / n_neg,
                within=0.005,
                share=True,
                mistakes=[
                    (fp[0] / n_neg, "A score equal to the threshold is flagged too."),
                    (1 - precisions[1], "That is out of the flagged. Divide by the negatives."),
                ],
                working=f"The top two scores are flagged, which takes in {neg[0]} + {neg[1]} of "
                f"the {n_neg} negatives: {fp[1] / n_neg:.3f}.",
            ),
            Number(
                "What is the AUC? A tie counts as half.",
                auc,
                within=0.005,
                share=True,
                marks=2,
                mistakes=[
                    ((wins + ties) / pairs, "That counts each tie as a win, as the box rule does."),
                    (wins / pairs, "That gives nothing for the tied pairs."),
                ],
                working=f"There are {n_pos} × {n_neg} = {pairs} positive-negative pairs. "
                f"The positive is on top in {pos[0]} × {n_neg - fp[0]} + {pos[1]} × {neg[2]} = "
                f"{wins}, and {ties} are tied. So the AUC is ({wins} + {ties / 2:g})/{pairs} = "
                f"{auc:.3f}.",
            ),
            Number(
                "What is the average precision, AP? Use steps, and flag tied cases together.",
                ap,
                within=0.005,
                share=True,
                marks=2,
                mistakes=[
                    (
                        float(precisions.mean()),
                        "Average over the positives, not over the thresholds.",
                    ),
                    (
                        float(pos @ (pos / (pos + neg))) / n_pos,
                        "A threshold flags the higher scores too.",
                    ),
                ],
                working="From the top, the three thresholds have precisions of "
                + ", ".join(f"{t}/{t + f}" for t, f in zip(tp, fp, strict=True))
                + f". They find {pos[0]}, {pos[1]} and {pos[2]} new positives. The mean precision "
                f"over those {n_pos} positives is {ap:.3f}.",
            ),
            Pick(
                f"{change} What happens?",
                [
                    right(effect, why) if cause == change else wrong(effect, why_not)
                    for cause, effect, why, why_not in changes
                ],
            ),
        ],
    )


@problem("Reading an ROC curve", kind="read a figure", section="every-threshold-at-once")
def reading_an_roc_curve(rng: Generator) -> Variant:
    case, yes, no = one_of(rng, STORIES)
    ahead = sorted(int(n) for n in rng.integers(0, 8, size=5))  # negatives above each positive
    auc = 1 - sum(ahead) / 50
    asked, found = one_of(rng, [(2, 3), (2, 4), (3, 4), (4, 3)])
    require(auc >= 0.6 and 0 < ahead[found - 1] < ahead[found])
    nth, beaten_by = {2: "second", 3: "third", 4: "fourth"}[asked], ahead[asked - 1]
    recall, fpr, far_fpr = found / 5, ahead[found - 1] / 10, ahead[found] / 10
    ratio = one_of(rng, [5, 9, 10, 20])
    precision = recall / (recall + ratio * fpr)
    path = sorted(
        {(n / 10, sum(a < n for a in ahead) / 5) for n in range(11)}
        | {(n / 10, (i + 1) / 5) for i, n in enumerate(ahead)}
    )

    def draw(ax: Any) -> None:
        ax.plot([0, 1], [0, 1], **looks.GUIDE)
        ax.plot(*zip(*path, strict=True), "o-", color=colours.FIT, ms=4, label="ROC", clip_on=False)
        ax.set(xlim=(0, 1), ylim=(0, 1), xlabel="false positive rate", ylabel="true positive rate")
        ax.xaxis.set_minor_locator(MultipleLocator(0.1))
        ax.grid(True, which="both", color=colours.MUTED, alpha=0.3)

    return Variant(
        f"Here is a model's ROC curve on 5 {yes} {case}s (the positives) and 10 {no} ones. No two "
        f"scores are equal. A {case} is flagged if its score is at least the threshold.",
        [
            Number(
                f"How many negatives outscore the positive with the {nth} highest score?",
                beaten_by,
                mistakes=[
                    (10 - beaten_by, "Those score lower. The path meets the high scores first."),
                    (beaten_by + asked - 1, "Count only the negatives, which are steps across."),
                ],
                working=f"Each step up is a positive. The {nth} comes at a false positive rate of "
                f"{beaten_by / 10:g}, when the path has passed {beaten_by} of the 10 negatives.",
            ),
            Number(
                "What is the chance that a random one of these positives outscores a random one "
                "of these negatives?",
                auc,
                within=0.005,
                share=True,
                marks=2,
                mistakes=[
                    (1 - auc, "That is the area above the curve: the pairs in the wrong order."),
                    (auc - 0.5, "Take all the area under the curve, below the diagonal too."),
                ],
                working="This is the AUC. Each cell of the grid is one of 50 pairs. Row by row, "
                f"{' + '.join(str(10 - n) for n in ahead)} = {50 - sum(ahead)} lie under the "
                f"curve, which gives {auc:.2f}.",
            ),
            Number(
                f"You take the highest threshold with a recall of {recall:g}. In use there are "
                f"{ratio} negatives for each positive. If the curve holds, what is the precision?",
                precision,
                within=0.005,
                share=True,
                marks=2,
                mistakes=[
                    (recall / (recall + 2 * fpr), "That is the precision on the 15 cases shown."),
                    (recall / (recall + fpr), "The two rates are shares of unequal classes."),
                    (
                        recall / (recall + ratio * far_fpr),
                        "A higher threshold has the same recall, with fewer false alarms.",
                    ),
                ],
                working=f"The path first reaches {recall:g} at a false positive rate of {fpr:g}. "
                f"Of 100 positives and {100 * ratio:,} negatives, it flags {100 * recall:g} and "
                f"{100 * ratio * fpr:,g}. The precision is {100 * recall:g}/"
                f"{100 * (recall + ratio * fpr):,g} = {precision:.3f}.",
            ),
        ],
        picture=Picture(
            "A staircase from (0, 0) to (1, 1). It has five steps up, each of 0.2, at false "
            f"positive rates of {', '.join(f'{n / 10:g}' for n in ahead)}.",
            draw,
        ),
    )


@problem(
    "Reading a precision-recall curve", kind="read a figure", section="what-if-positives-are-rare"
)
def reading_a_pr_curve(rng: Generator) -> Variant:
    case, yes, _ = one_of(rng, STORIES)
    positives = one_of(rng, [120, 240, 360, 480])
    tenths = [*sorted(rng.choice([3, 4, 5, 6, 8, 9, 10], size=3, replace=False), reverse=True)]
    tenths.append(one_of(rng, [1, 2, 3]))
    found = [positives * quarter // 4 for quarter in (1, 2, 3, 4)]
    require(tenths[2] > tenths[3])
    require(all(10 * n % tenth == 0 for n, tenth in zip(found, tenths, strict=True)))
    recalls, precisions = [0.25, 0.5, 0.75, 1.0], [int(tenth) / 10 for tenth in tenths]
    at = one_of(rng, [1, 2])
    tp, precision = found[at], precisions[at]
    flagged, total = round(tp / precision), round(positives / precisions[3])
    fp, negatives = flagged - tp, total - positives
    ap = sum(precisions) / 4
    listed = ", ".join(f"{p:g}" for p in precisions)

    def draw(ax: Any) -> None:
        ax.step([0, *recalls], [precisions[0], *precisions], where="pre", color=colours.FIT)
        ax.plot(recalls, precisions, "o", color=colours.FIT, ms=8, label="PR", clip_on=False)
        ax.set(
            xlim=(0, 1), ylim=(0, 1.04), xticks=[0, *recalls], xlabel="recall", ylabel="precision"
        )
        ax.yaxis.set_minor_locator(MultipleLocator(0.1))
        ax.grid(True, which="both", color=colours.MUTED, alpha=0.3)

    return Variant(
        f"The positives in a test set are {positives} {yes} {case}s. A model's scores take "
        "just four values, so its precision-recall curve has four points, all on grid lines. The "
        f"lowest threshold flags every {case}.",
        [
            Number(
                f"How many false alarms are there at the point whose recall is {recalls[at]:g}?",
                fp,
                marks=2,
                mistakes=[
                    (flagged, "That is all the flags. Some of them are right."),
                    (
                        tp * (1 - precision),
                        "Precision is out of the flags, not the true positives.",
                    ),
                ],
                working=f"That point finds {recalls[at]:g} × {positives} = {tp} positives. Its "
                f"precision is {precision:g}, so it flags {tp}/{precision:g} = {flagged:,} cases. "
                f"The other {fp} are false alarms.",
            ),
            Number(
                "What is the false positive rate at that point?",
                fp / negatives,
                within=0.005,
                share=True,
                marks=2,
                mistakes=[
                    (1 - precision, "That is the share of the flags that are wrong."),
                    (fp / total, "That is out of all the cases. Divide by the negatives alone."),
                ],
                working=f"With everything flagged, the precision is the base rate: "
                f"{precisions[3]:g}. So there are {positives}/{precisions[3]:g} = {total:,} cases, "
                f"and {negatives:,} negatives. The rate is {fp}/{negatives:,} = "
                f"{fp / negatives:.3f}.",
            ),
            Number(
                "What is the average precision? Use steps.",
                ap,
                within=0.005,
                share=True,
                mistakes=[
                    (
                        ap + (precisions[0] - precisions[3]) / 8,
                        "That joins the points with slopes. Take the area under the steps.",
                    )
                ],
                working=f"The steps have heights of {listed}, and each is a quarter wide. The area "
                f"is their mean, {ap:.3f}.",
            ),
        ],
        picture=Picture(
            "Four falling steps, which end at recalls of 0.25, 0.5, 0.75 and 1. In that order, "
            f"their precisions are {listed}.",
            draw,
        ),
    )


@problem(
    "The cheapest threshold", kind="choose and justify", section="which-threshold-should-we-use"
)
def cheapest_threshold(rng: Generator) -> Variant:
    case, yes, no = one_of(rng, STORIES)
    thresholds = [0.2, 0.4, 0.6, 0.8]
    fifths, unit = int(rng.integers(1, 5)), one_of(rng, [2, 5, 10, 20])
    c_fp, c_fn = unit * fifths, unit * (5 - fifths)
    formula = c_fp / (c_fp + c_fn)
    total = one_of(rng, [1000, 1500, 2000])
    chances = np.linspace(0.02, 0.99, total) ** rng.uniform(1.5, 3)
    shift = one_of(rng, [-1.2, -0.9, 0, 0, 0.9, 1.2])
    scores = distorted(chances, 1, shift)
    errors = {
        t: (round(np.sum(1 - chances[scores >= t])), round(np.sum(chances[scores < t])))
        for t in thresholds
    }
    losses = {t: c_fp * fp + c_fn * fn for t, (fp, fn) in errors.items()}
    best, second, *_ = sorted(thresholds, key=lambda t: losses[t])
    require(losses[second] > 1.05 * losses[best] and (best == formula) == (shift == 0))
    asked = one_of(rng, thresholds)
    fp, fn = errors[asked]

    def why_not(t: float) -> str:
        if t == formula:
            return "The formula trusts the scores to be probabilities. Check it against the counts."
        if t == min(thresholds, key=lambda t: sum(errors[t])):
            return "That makes the fewest errors, but the two kinds have different prices."
        return f"That loses £{losses[t]:,}. Price both kinds of error in the other rows too."

    return Variant(
        f"A model flags a {case} as {yes} if its score is at least a threshold. Each {no} {case} "
        f"that is flagged costs £{c_fp}. Each {yes} one that is cleared costs £{c_fn}. Right "
        f"answers are free. Here are the errors on {total:,} validation cases, which are typical "
        "of those in use."
        + table(["Threshold", "False alarms", "Misses"], *([t, *errors[t]] for t in thresholds)),
        [
            Number(
                "If the scores were true probabilities, which threshold would minimise the "
                "expected loss?",
                formula,
                within=0.005,
                share=True,
                mistakes=[
                    (
                        1 - formula,
                        "The prices are swapped. A dear miss should lower the threshold.",
                    ),
                    (0.5, "One half suits errors that have the same price."),
                    (c_fp / c_fn, "That is the odds at the threshold. Turn it into a probability."),
                ],
                working=rf"At a score $s$, clearing costs ${c_fn}s$ on average, and flagging costs "
                rf"${c_fp}(1 - s)$. They are equal at {c_fp}/({c_fp} + {c_fn}) = {formula:g}.",
            ),
            Number(
                f"What is the total validation loss at a threshold of {asked}, in pounds?",
                losses[asked],
                mistakes=[
                    (c_fn * fp + c_fp * fn, "The prices are swapped. Which error is a miss?"),
                    (fp + fn, "That counts the errors. Each has its own price."),
                ],
                working=f"The false alarms cost {fp} × £{c_fp}, and the misses {fn} × £{c_fn}. "
                f"That makes £{losses[asked]:,}.",
            ),
            Pick(
                "Which of the four thresholds should you use?",
                [
                    right(f"A threshold of {t}", f"Its loss of £{losses[t]:,} is the lowest.")
                    if t == best
                    else wrong(f"A threshold of {t}", why_not(t))
                    for t in thresholds
                ],
            ),
            Explain(
                "Justify your choice, and compare it with (a). How would you estimate its loss "
                "on new cases?",
                [
                    f"A threshold of {best} has the lowest validation loss: £{losses[best]:,}, "
                    f"against £{losses[second]:,} for the next best.",
                    "It agrees with the formula, as it should if the scores are calibrated."
                    if best == formula
                    else "The formula needs calibrated scores, and these seem to run too "
                    f"{'high' if best > formula else 'low'}. The table needs only their ranking.",
                    "Fix the threshold, and then measure it on a test set that had no part in the "
                    "choice.",
                ],
            ),
        ],
    )


@problem("What is wrong with these scores?", kind="diagnose", section="is-0-8-really-80")
def what_is_wrong_with_the_scores(rng: Generator) -> Variant:
    case, yes, no = one_of(rng, STORIES)
    scores = one_of(rng, [[0.1, 0.3, 0.7, 0.9], [0.15, 0.3, 0.7, 0.85], [0.1, 0.25, 0.75, 0.9]])
    size = rng.uniform(1, 1.3)
    faults = [  # a fault, the boldness and shift that turn score into truth, and its sign
        (
            "too bold (overconfident)",
            0.45 / size,
            0.0,
            "every share nearer to one half than its score",
        ),
        (
            "too timid (underconfident)",
            1.7 * size,
            0.0,
            "every share further from one half than its score",
        ),
        ("too high throughout", 1.0, -size, "every share below its score"),
        ("too low throughout", 1.0, size, "every share above its score"),
    ]
    fault, boldness, shift, _ = one_of(rng, faults)
    cases = [one_of(rng, [200, 300, 400, 500, 800]) for _ in scores]
    shares = [round(float(distorted(score, boldness, shift)), 2) for score in scores]
    positives = [round(n * share) for n, share in zip(cases, shares, strict=True)]
    at, copies = int(rng.integers(4)), one_of(rng, [3, 4, 5, 9])
    kept, negatives = positives[2], cases[2] - positives[2]
    moved = kept / (kept + copies * negatives)
    listed = ", ".join(f"{share:.2f}" for share in shares)
    return Variant(
        f"A model's score is meant to be the probability that a {case} is {yes}. Its held-out "
        "cases are sorted into four bins by score."
        + table(
            ["Mean score", "Cases", yes.capitalize()], *zip(scores, cases, positives, strict=True)
        ),
        [
            Number(
                f"How high is the calibration curve at a mean score of {scores[at]}?",
                shares[at],
                within=0.005,
                share=True,
                mistakes=[
                    (scores[at], "That is what the scores promise. What does the bin deliver?"),
                    (1 - shares[at], "That is the bin's share of negatives."),
                ],
                working="The curve shows each bin's share of positives. Here that is "
                f"{positives[at]}/{cases[at]} = {shares[at]:.2f}.",
            ),
            Pick(
                "What is wrong with the scores?",
                [
                    right(f"They are {name}", f"The shares are {listed}, with {sign}.")
                    if name == fault
                    else wrong(f"They are {name}", f"That would put {sign}. Check both ends.")
                    for name, _, _, sign in faults
                ],
                marks=2,
            ),
            Number(
                f"In a new place, the ratio of {no} to {yes} {case}s is {copies} times what it "
                "was. Each class scores as it did before. What share of the bin at "
                f"{scores[2]} is now {yes}?",
                moved,
                within=0.005,
                share=True,
                marks=2,
                mistakes=[
                    (shares[2], "The bin gains negatives, so its share cannot stay the same."),
                    (shares[2] / copies, "Only the negatives multiply, not the whole bin."),
                    (
                        scores[2] / (scores[2] + copies * (1 - scores[2])),
                        "That trusts the score. Start from the bin's counts.",
                    ),
                ],
                working=f"For its {kept} positives, the bin now has {copies} × {negatives} = "
                f"{copies * negatives:,} negatives. The share is {kept}/"
                f"{kept + copies * negatives:,} = {moved:.3f}.",
            ),
        ],
    )
