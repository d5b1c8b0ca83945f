"""How the exercises on classification metrics are checked."""

from book._practice import Check, Code, Mistake, Number

SEVEN_CASES = """
truth = np.array([1, 1, 1, 1, 0, 0, 0])
flags = np.array([1, 1, 0, 0, 1, 0, 0])
"""

EXERCISES = {
    1: [
        Number(
            "How many false positives are there?",
            30 / 0.6 - 30,
            mistakes=[
                (10, "Those are the misses: spam that was not flagged."),
                (50, "That is everything that was flagged, rightly or wrongly."),
                (0.4 * 40, "Precision is out of the flagged messages, not out of the spam."),
                (0.4 * 160, "Precision is out of the flagged messages, not out of the real ones."),
            ],
        ),
        Number(
            "What is the filter's accuracy?",
            170 / 200,
            within=0.005,
            share=True,
            mistakes=[
                (160 / 200, "That is the accuracy of flagging nothing."),
                (30 / 200, "Count every right answer: the true positives and the true negatives."),
                (180 / 200, "The misses are mistakes too."),
            ],
        ),
        Number(
            "What is its false positive rate?",
            20 / 160,
            within=0.005,
            share=True,
            mistakes=[
                (20 / 50, "That is out of the flagged messages: the false discovery rate."),
                (20 / 200, "That is out of all the messages. Spam cannot be a false positive."),
                (140 / 160, "That is the specificity, the share of real messages that get in."),
            ],
        ),
        Number(
            "What is its F₁?",
            30 / 45,
            within=0.004,
            share=True,
            mistakes=[
                ((0.75 + 0.6) / 2, "That is the ordinary mean. F₁ is the harmonic mean."),
                (30 / 90, "Average the two denominators. You have added them."),
                (30 / 60, "In F₁, each mistake adds only a half to the denominator."),
            ],
        ),
    ],
    2: [
        Number(
            "What is the precision of two flags in a row?",
            0.0081 / (0.0081 + 0.0099),
            within=0.01,
            share=True,
            mistakes=[
                (1 / 12, "That is the precision of one flag. The second is further evidence."),
                (0.81, "That is out of the ill. Precision is out of those flagged twice."),
                (0.81 / 0.82, "That would hold if the ill were as common as the well."),
                (
                    1 - (11 / 12) ** 2,
                    "Precisions do not combine like that. Count the ill and the well separately.",
                ),
            ],
        ),
        Number(
            "What share of the ill are flagged by both tests?",
            0.9**2,
            within=0.005,
            share=True,
            mistakes=[
                (0.9, "That is one test. The second can miss someone whom the first found."),
                (1 - 0.1**2, "That is the share whom either of two tests would flag."),
            ],
        ),
    ],
    3: Code(
        checks=[
            Check(
                "[clinic.tp, clinic.fp, clinic.fn, clinic.tn]",
                hint="Give binary_counts the labels of the unseen masses, then their predictions.",
            ),
            Check(
                "street",
                tolerance=0.005,
                hint="Keep the clinic's recall and false positive rate, and change the base rate.",
            ),
            Check(
                "sorted(street_range)",
                tolerance=0.005,
                hint="Work out the precision again at each end of the interval for the FPR.",
            ),
        ],
        mistakes=[
            Mistake(
                "Those are the masses that the model was fitted to. Judge it on the unseen ones.",
                replace="cancer.y[unseen], detector.predict(cancer.X[unseen])",
                by="cancer.y[seen], detector.predict(cancer.X[seen])",
            ),
            Mistake(
                "Misses and false alarms have changed places. binary_counts takes the truth first.",
                replace="cancer.y[unseen], detector.predict(cancer.X[unseen])",
                by="detector.predict(cancer.X[unseen]), cancer.y[unseen]",
            ),
            Mistake("A base rate of 0.5% is 0.005, not 0.05.", replace="0.005", by="0.05"),
            Mistake(
                "The formula needs the recall. The clinic's precision does not carry over.",
                replace="clinic.recall",
                by="clinic.precision",
            ),
        ],
    ),
    4: Code(
        checks=[
            Check(
                "[swapped.tp, swapped.fp, swapped.fn, swapped.tn]",
                hint="A true positive is now a well patient who was predicted to be well.",
            ),
            Check(
                "sorted(will_change)",
                hint="Give a list of names. Print each metric for blood and for swapped.",
            ),
        ],
        mistakes=[
            Mistake("The ill are still the positive class.", replace=", positive=0", by=""),
            Mistake(
                "Misses and false alarms have changed places. binary_counts takes the truth first.",
                replace="y[test], from_tests",
                by="from_tests, y[test]",
            ),
            Mistake(
                "Only the predictions were flipped. The labels must change sides too.",
                replace="from_tests, positive=0",
                by="1 - from_tests",
            ),
            Mistake(
                "MCC is a correlation, and flipping both of its variables leaves it as it was.",
                replace='["f1"]',
                by='["f1", "mcc"]',
            ),
        ],
    ),
    6: Code(
        checks=[
            Check(
                SEVEN_CASES + "my_precision(truth, flags)",
                hint="Of the cases that were flagged, what share are positive?",
            ),
            Check(
                SEVEN_CASES + "my_recall(truth, flags)",
                hint="Of the positive cases, what share were flagged?",
            ),
            Check(
                SEVEN_CASES + "my_f1(truth, flags)",
                hint="Divide the true positives by the mean of the two rates' denominators.",
            ),
            Check(
                "my_f1(y[test], predictions(thyroid.X))",
                hint="Use only the function's two arguments, which may be of any length.",
            ),
        ],
        mistakes=[
            Mistake(
                "Precision is out of the flagged cases. You have divided by the positives.",
                replace="/ np.sum(flags == 1)",
                by="/ np.sum(truth == 1)",
            ),
            Mistake(
                "Recall is out of the positives. You have divided by all the cases.",
                replace="/ np.sum(truth == 1)",
                by="/ len(truth)",
            ),
            Mistake(
                "That counts every right answer. A true negative is not a true positive.",
                replace="(truth == 1) & (flags == 1)",
                by="truth == flags",
            ),
            Mistake(
                "That is the ordinary mean. F₁ is the harmonic mean.",
                replace="2 * p * r / (p + r)",
                by="(p + r) / 2",
            ),
        ],
        forbid=[
            "genlib.binary_counts",
            "genlib.BinaryCounts",
            "genlib.confusion_matrix",
            "genlib.ConfusionMatrix",
        ],
    ),
}
