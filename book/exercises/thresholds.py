"""How the exercises on thresholds and curves are checked."""

from book._practice import Check, Code, Mistake, Number

EXERCISES = {
    1: [
        Number(
            "What is the AUC?",
            6.5 / 9,
            within=0.005,
            share=True,
            mistakes=[
                (7 / 9, "That counts the tied pair as a win. It earns only half."),
                (6 / 9, "That counts the tied pair as a loss. It earns half."),
                (
                    2.5 / 9,
                    "That is the area above the curve. Count the pairs that a positive wins.",
                ),
            ],
        ),
        Number(
            "What area does the box rule give?",
            7 / 9,
            within=0.005,
            share=True,
            mistakes=[
                (6.5 / 9, "That uses trapezoids. A box has a flat top, even over a diagonal step."),
                (6 / 9, "Each box is as tall as the TPR at the end of its step, not at the start."),
            ],
        ),
        Number(
            "What is the average precision?",
            (1 + 2 / 3 + 3 / 5) / 3,
            within=0.005,
            share=True,
            mistakes=[
                (
                    (1 + 2 / 3 + 3 / 4) / 3,
                    "No threshold flags the last positive without the negative that ties with it.",
                ),
                (
                    (1 + 1 / 2 + 2 / 3 + 3 / 5 + 1 / 2) / 5,
                    "That averages over every threshold. Take one precision for each positive.",
                ),
            ],
        ),
    ],
    3: [
        Number(
            "What is the expected TP?",
            5 + 0.4 * 5,
            mistakes=[
                (0.4 * 5, "Those are the extra ones. Cases above both thresholds stay flagged."),
                (5 + 0.4 * 10, "The lower threshold's count already includes the higher one's."),
                (5 + 0.6 * 5, "The probability given is that of being flagged, not cleared."),
            ],
        ),
        Number(
            "What is the expected FP?",
            5 + 0.4 * 25,
            mistakes=[
                (0.4 * 25, "Those are the extra ones. Cases above both thresholds stay flagged."),
                (5 + 0.4 * 30, "The lower threshold's count already includes the higher one's."),
                (5 + 0.6 * 25, "The probability given is that of being flagged, not cleared."),
            ],
        ),
        Number(
            "What is the recall of those counts?",
            7 / 20,
            within=0.005,
            share=True,
            mistakes=[
                (7 / 22, "That is out of the flagged cases. Recall is out of the positives.")
            ],
        ),
        Number(
            "What is their precision?",
            7 / 22,
            within=0.005,
            share=True,
            mistakes=[
                (0.5 - 0.4 * 0.25, "That is what the straight line promises. Use the counts."),
                (7 / 20, "That is out of the positives. Precision is out of the flagged cases."),
                (7 / 15, "The flagged cases include the true positives too."),
            ],
        ),
    ],
    4: Code(
        checks=[
            Check(
                "np.bincount(y[repeated])",
                hint="From train, take each well patient's row once and each ill one's 20 times.",
            ),
            Check(
                "np.mean(s_even)",
                tolerance=0.001,
                hint="Fit to the repeated rows of X and y, and score X[test].",
            ),
            Check(
                "summary(s_test, 0.5)",
                tolerance=0.005,
                hint="Judge s against y[test]. The AUC and the mean score do not depend on t.",
            ),
            Check(
                "genlib.binary_counts(y[test], s_test >= t_match).fn",
                hint="Match the misses of s_even at 0.5. A lower threshold on s_test misses fewer.",
            ),
        ],
        mistakes=[
            Mistake(
                "Each positive row is there 21 times. The original is one of the 20.",
                replace="20, 1",
                by="21, 1",
            ),
            Mistake(
                "The test patients are among the training rows. Repeat only the rows in train.",
                replace="np.repeat(train, np.where(y[train] == 1",
                by="np.repeat(np.arange(len(y)), np.where(y == 1",
            ),
            Mistake(
                "That is the AUC of the yes-or-no decisions. Give roc_curve the scores.",
                replace="roc_curve(y[test], s)",
                by="roc_curve(y[test], s >= t)",
            ),
            Mistake(
                "That is one minus the AUC, which is what auc_loss gives.",
                replace="roc_curve(y[test], s).auc",
                by="1 - roc_curve(y[test], s).auc",
            ),
            Mistake(
                "The misses, which are the false negatives, come before the false alarms.",
                replace="c.fn, c.fp",
                by="c.fp, c.fn",
            ),
        ],
    ),
    6: Code(
        checks=[
            Check(
                "my_roc(np.array([0, 1, 1]), np.array([0.5, 0.2, 0.9]))",
                hint="Return every FPR, then every TPR. Start at (0, 0), and lower the threshold.",
            ),
            Check(
                "my_roc(np.array([1, 0, 1, 0]), np.array([0.9, 0.6, 0.6, 0.2]))",
                hint="Tied cases are flagged together, so they add just one point.",
            ),
            Check(
                "my_auc(np.array([0, 0, 0.5, 1]), np.array([0, 0.5, 1, 1]))",
                hint="Each strip is as wide as its step in FPR, and as tall as its ends' mean TPR.",
            ),
            Check(
                "my_auc(*np.array(my_roc(y_mass, s_mass.round(1))))",
                hint="These scores have many ties. The steps in FPR are not all the same width.",
            ),
        ],
        mistakes=[
            Mistake(
                "The curve must start at (0, 0), where nothing is flagged.",
                replace="np.inf, ",
                by="",
            ),
            Mistake(
                "A score that equals the threshold is flagged. Your curve never reaches (1, 1).",
                replace="s >= t",
                by="s > t",
            ),
            Mistake(
                "Tied cases are flagged one at a time, but no threshold can separate them.",
                replace="[s >= t for t in thresholds]",
                by="[(-s).argsort(stable=True).argsort() < k for k in range(len(s) + 1)]",
            ),
            Mistake(
                "That is the box rule, which counts every tie as a win. Use trapezoids.",
                replace="(tpr[:-1] + tpr[1:]) / 2",
                by="tpr[1:]",
            ),
        ],
        forbid=["genlib.roc_curve", "genlib.auc_loss", "genlib.metrics.curves", "numpy.trapezoid"],
    ),
}
