"""Long questions on fairness criteria."""

from numpy.random import Generator

from book._practice import Number, Variant, one_of, problem, require, table
from book._practice.long import derivation, judgement


@problem("Two demands on a shortlist", kind="choose and justify", section="why-it-cannot-be-done")
def two_demands(rng: Generator) -> Variant:
    low = 5 * int(rng.integers(2, 7)) / 100
    apart = 5 * int(rng.integers(3, 7)) / 100
    high = low + apart
    tpr, fpr = 5 * int(rng.integers(15, 19)) / 100, one_of(rng, [0.05, 0.1, 0.15])
    first, second = (rate * tpr + (1 - rate) * fpr for rate in (high, low))
    gap = first - second
    u = gap / (1 - second)
    lowest, highest = tpr - one_of(rng, [0.1, 0.15, 0.2]), fpr + one_of(rng, [0.05, 0.1, 0.15])
    least = apart * (lowest - highest)
    allowed = round(least + one_of(rng, [-0.02, 0.02]), 2)
    require(0.02 < allowed < gap - 0.005)
    return Variant(
        "A firm's model flags applicants for an interview. Its label says whether the firm's "
        "recruiters rated an applicant as strong, which is the positive class. The base rate is "
        rf"$\pi_a = {high:g}$ in group $a$, and $\pi_b = {low:g}$ in group $b$. In both groups, "
        rf"the model has $\mathrm{{TPR}} = {tpr:g}$ and $\mathrm{{FPR}} = {fpr:g}$."
        "\n\nA group's selection rate is the share of it that is flagged. The *gap* is the "
        "selection rate of $a$ minus that of $b$.",
        [
            Number(
                "What is the model's precision in group $b$?",
                low * tpr / second,
                within=0.002,
                share=True,
                marks=2,
                mistakes=[(tpr / (tpr + fpr), "The two classes are not the same size.")],
                working=f"Of 1,000 people in $b$, it flags {1000 * low * tpr:g} positives and "
                f"{1000 * (1 - low) * fpr:g} negatives on average (1 mark). The positives are a "
                f"share {low * tpr / second:.3f} of those (1 mark).",
            ),
            derivation(
                r"Show that any classifier with equalised odds has a gap of $(\pi_a - \pi_b)"
                r"(\mathrm{TPR} - \mathrm{FPR})$. Deduce when it can meet demographic parity too.",
                r"In a group, true positives are a share $\pi\,\mathrm{TPR}$ of the people, and "
                r"false positives a share $(1 - \pi)\,\mathrm{FPR}$.",
                r"The selection rate is their sum, $\mathrm{FPR} + \pi (\mathrm{TPR} - "
                r"\mathrm{FPR})$.",
                "TPR and FPR are the same in both groups, so subtracting gives the result.",
                "The gap is zero only if the base rates are equal, or if TPR equals FPR, when the "
                "classifier is no better than a coin.",
            ),
            Number(
                "What is the gap for the firm's model?",
                gap,
                within=0.001,
                share=True,
                mistakes=[(apart * tpr, "False positives are selected too.")],
                working=rf"${apart:g} \times {tpr - fpr:g} = {gap:g}$.",
            ),
            Number(
                "To close the gap, the firm also flags a random share $u$ of the people in group "
                "$b$ whom the model did not flag. What must $u$ be?",
                u,
                within=0.002,
                share=True,
                marks=2,
                mistakes=[(gap, "Only those who were not flagged take part.")],
                working=f"Group $b$ has a selection rate of {second:g}, so {1 - second:g} of it "
                f"takes part (1 mark). Then $u = {gap:g} / {1 - second:g} = {u:.3f}$ (1 mark).",
            ),
            Number(
                "What is the false positive rate in group $b$ after that?",
                fpr + u * (1 - fpr),
                within=0.002,
                share=True,
                marks=2,
                mistakes=[(fpr + u, "Some of the negatives were flagged already.")],
                working=f"A share {1 - fpr:g} of the negatives were not flagged, and a share $u$ "
                rf"of those now are (1 mark). That makes ${fpr:g} + {u:.3f} \times {1 - fpr:g} = "
                f"{fpr + u * (1 - fpr):.3f}$ (1 mark).",
            ),
            judgement(
                "The board instead orders a new classifier for these groups. It must have "
                f"equalised odds, a TPR of at least {lowest:g}, an FPR of at most {highest:g}, "
                f"and a gap of at most {allowed:g}. Can all four demands be met, in principle? "
                "Would a more accurate classifier find the last one easier? If the recruiters "
                "tended to underrate group $b$, which of the two criteria in (b) has the better "
                "case, and why?",
                "Yes, the four demands can be met together."
                if least < allowed
                else "No, the four demands cannot be met together.",
                "By (b), the smallest gap comes with the lowest TPR and the highest FPR that are "
                rf"allowed. It is ${apart:g} \times {lowest - highest:g} = {least:g}$, against "
                f"the board's {allowed:g}.",
                "No: a higher TPR or a lower FPR widens the gap. A perfect classifier has a gap "
                f"of {apart:g}.",
                "Demographic parity gains a case, because it ignores the label. Equalised odds "
                "takes the ratings as the truth, and so passes their bias on. (Accept another "
                "answer that is argued from the label's bias.)",
            ),
        ],
    )


@problem("The undiagnosed", kind="choose and justify", section="what-no-metric-settles")
def the_undiagnosed(rng: Generator) -> Variant:
    size, ill = 2000, 100 * int(rng.integers(4, 9))
    r, tpr = one_of(rng, [0.4, 0.6, 0.7]), one_of(rng, [0.6, 0.7, 0.8, 0.9])
    well, fpr = size - ill, int(rng.integers(10, 21)) / 100
    found, alarms = round(tpr * ill), round(fpr * well)
    tp, fn = round(r * found), round(r * (ill - found))
    fp = found + alarms - tp
    tn = size - tp - fn - fp
    recorded, k = fp / (fp + tn), (1 - r) / r
    other = round(one_of(rng, [fpr, fpr, recorded, fpr - 0.08]) + rng.uniform(-0.015, 0.015), 2)
    require(recorded - fpr > 0.08 and other > 0.02)
    ill_a = 100 * int(rng.integers(4, 9))
    tp_a, fp_a = round(tpr * ill_a), round(other * (size - ill_a))
    holds, seems = (abs(rate - other) < 0.05 for rate in (fpr, recorded))
    return Variant(
        "A model flags patients who may have a kidney disease. It is audited on old records, "
        "whose label says whether a patient was *diagnosed*. These counts use that label."
        + table(
            ["Group", "TP", "FN", "FP", "TN"],
            ["$a$", tp_a, ill_a - tp_a, fp_a, size - ill_a - fp_a],
            ["$b$", tp, fn, fp, tn],
        )
        + "No well patient was diagnosed. In group $a$, every ill patient was. In group $b$, "
        f"which sees doctors less often, only a share $r = {r:g}$ of the ill were diagnosed. "
        "Assume that this share is exactly the same among the flagged and the unflagged.\n\n"
        "A *recorded* rate takes the diagnosed as the positives, and an *actual* rate takes the "
        "ill. In formulas, TP, FN, FP and TN are the counts in the table.",
        [
            Number(
                "What is the recorded false positive rate in group $b$?",
                recorded,
                within=0.002,
                share=True,
                mistakes=[(fp / size, "Divide by the undiagnosed alone.")],
                working=f"{fp} / ({fp} + {tn}) = {recorded:.3f}.",
            ),
            Number(
                "What is the actual base rate in group $b$?",
                ill / size,
                within=0.002,
                share=True,
                mistakes=[((tp + fn) / size, "That counts only the diagnosed.")],
                working=f"The ill number {tp + fn} / {r:g} = {ill}, which is {ill / size:g} of "
                "the group.",
            ),
            derivation(
                "Show that in group $b$ the actual recall equals the recorded recall.",
                r"There are $\mathrm{TP} / r$ ill patients who are flagged, and $\mathrm{FN} / r$ "
                "who are not.",
                "The recall is the first of these over their sum, and $r$ cancels.",
            ),
            derivation(
                r"Show that the actual false positive rate in group $b$ is $(\mathrm{FP} - k\,"
                r"\mathrm{TP}) / (\mathrm{FP} + \mathrm{TN} - k (\mathrm{TP} + \mathrm{FN}))$, "
                "where $k = (1 - r) / r$.",
                "For each diagnosed patient there are $1/r - 1 = k$ who are ill but undiagnosed.",
                r"So $k\,\mathrm{TP}$ of the recorded false positives are ill. The rest are the "
                "well who are flagged, which is the numerator.",
                r"Likewise $k (\mathrm{TP} + \mathrm{FN})$ of all the undiagnosed are ill. The "
                "rest are all the well, which is the denominator.",
            ),
            Number(
                "Evaluate that rate.",
                fpr,
                within=0.002,
                share=True,
                marks=2,
                mistakes=[(alarms / (fp + tn), "The undiagnosed ill leave the denominator too.")],
                working=f"With $k = {k:.4g}$, the numerator is {alarms} (1 mark). The denominator "
                f"is {well}, so the rate is {fpr:g} (1 mark).",
            ),
            Number(
                "What is the actual precision in group $b$?",
                found / (tp + fp),
                within=0.002,
                share=True,
                marks=2,
                mistakes=[(tp / (tp + fp), "That is the recorded precision.")],
                working=f"Of the flagged, {tp} / {r:g} = {found} are ill (1 mark). The number "
                f"flagged is still {tp + fp}, so it is {found / (tp + fp):.3f} (1 mark).",
            ),
            judgement(
                "Count two rates as equal if they are within 0.05. Does the model actually meet "
                "equalised odds, and would an audit of the recorded rates reach the same verdict? "
                "Someone proposes a higher threshold for group $b$: whom would that harm? Give "
                "one reason to doubt the assumption about $r$.",
                f"It actually {'meets' if holds else 'fails'} equalised odds. Both recalls are "
                f"{tpr:g}, and the actual FPR is {other:g} in $a$ and {fpr:g} in $b$.",
                f"The audit would {'agree' if holds == seems else 'disagree'}: it compares "
                f"{other:g} with {recorded:.3f}, since it counts the flagged but undiagnosed ill "
                "as false alarms.",
                "The ill in group $b$, who are already diagnosed less often. Their recall would "
                "fall below that of group $a$.",
                "Severe cases are probably both flagged and diagnosed more often, so the share "
                "would be higher among the flagged. (Or: these records cannot measure $r$.)",
            ),
        ],
    )
