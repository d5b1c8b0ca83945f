"""How the exercises on evaluation mistakes are checked."""

from math import ceil, log, sqrt

from book._practice import Check, Code, Mistake, Number

SHORT = 1023 / 1024  # the chance that one person falls short of a perfect record
DAY, NIGHT = 0.02 * 0.98 / 900, 0.2 * 0.8 / 100  # each band's variance

EXERCISES = {
    1: [
        Number(
            "What is the chance that someone gets all ten right?",
            1 - SHORT**1000,
            within=0.005,
            share=True,
            mistakes=[
                (SHORT**1000, "That is the chance that nobody does."),
                (1000 / 1024, "That is the expected number of perfect records. Several may occur."),
                (1 / 1024, "That is the chance for one person."),
            ],
        ),
        Number(
            "How many of the next ten should that person expect to get right?",
            10 / 2,
            mistakes=[(10, "The record was luck, and the coin does not remember it.")],
        ),
        Number(
            "How many people does it take for an even chance of a perfect record?",
            ceil(log(1 / 2) / log(SHORT)),
            within=1,
            mistakes=[
                (512, "The people's chances do not add, since several may succeed at once."),
                (1024, "That many give one perfect record on average, which is a different aim."),
            ],
        ),
    ],
    2: [
        Number(
            "What is the test error?",
            0.9 * 0.02 + 0.1 * 0.2,
            within=0.0005,
            share=True,
            mistakes=[(0.11, "Weight each band by its share of the test set.")],
        ),
        Number(
            "What error do you expect in use?",
            0.5 * 0.02 + 0.5 * 0.2,
            within=0.0005,
            share=True,
            mistakes=[
                (0.038, "That keeps the test set's mix. Weight each band by its share in use."),
                (0.22, "That is the sum of the two errors. Weight each by its share."),
            ],
        ),
        Number(
            "What is the standard error of that estimate?",
            sqrt((DAY + NIGHT) / 4),
            within=0.0005,
            share=True,
            mistakes=[
                (
                    sqrt((DAY + NIGHT) / 2),
                    "Each variance is multiplied by the square of its share.",
                ),
                (sqrt(DAY + NIGHT), "The shares must weight the variances too."),
                ((sqrt(DAY) + sqrt(NIGHT)) / 2, "Variances add, but standard errors do not."),
                (sqrt(0.11 * 0.89 / 1000), "That treats the test set as if it had the new mix."),
            ],
        ),
    ],
    3: Code(
        checks=[
            Check(
                "leaky_error(genes, ill, folds)",
                hint="Fit KeepBest(20) to all of X and y. Cross-validate on the columns it keeps.",
            ),
            Check(
                "sound_error(genes, ill, folds)",
                hint="Put KeepBest(20) inside the classifier, and cross-validate on all of X.",
            ),
            Check(
                "alarm",
                tolerance=0.02,
                hint="Run both on images, with each shuffle's labels and folds, and average.",
            ),
        ],
        mistakes=[
            Mistake(
                "The sound analysis still lets every row choose. Select inside each fold.",
                replace="model = KNNClassifier(1, features=KeepBest(20))",
                by="model, X = KNNClassifier(1), KeepBest(20).fit(X, y).transform(X)",
            ),
            Mistake(
                "The leaky analysis selects nothing. Give it only the columns that were kept.",
                replace="model, chosen, y",
                by="model, X, y",
            ),
            Mistake(
                "Those are the true labels, which hold a real signal. Use the shuffled ones.",
                replace="error(images, y, cv)",
                by="error(images, nine[forty], cv)",
            ),
        ],
    ),
    4: Code(
        checks=[
            Check(
                "se_by_row",
                tolerance=5e-4,
                hint="Put the mean of speaker_errors into the formula, as a fraction.",
            ),
            Check(
                "se_by_speaker",
                tolerance=2e-3,  # which lets in either ddof
                hint="Divide the SD of speaker_errors by the square root of their number.",
            ),
        ],
        mistakes=[
            Mistake(
                "That is the variance by row. Take its square root.",
                replace="np.sqrt(err * (1 - err) / 990)",
                by="err * (1 - err) / 990",
            ),
            Mistake(
                "That is the spread between speakers. Their mean is steadier than any one of them.",
                replace=" / np.sqrt(15)",
                by="",
            ),
            Mistake(
                "Divide the SD by the square root of the number of speakers, not by the number.",
                replace="np.sqrt(15)",
                by="15",
            ),
            Mistake(
                "The SD is between speakers, so count the speakers, and not the rows.",
                replace="np.sqrt(15)",
                by="np.sqrt(990)",
            ),
        ],
    ),
    6: [
        Number(
            "Assuming label shift, what is the base rate?",
            (31 - 10) / (80 - 10),
            within=0.002,
            share=True,
            mistakes=[
                (0.31, "That is the share flagged. It misses some ill, and includes some healthy."),
                (31 / 80, "Some of those who are flagged are healthy."),
                (21 / 80, "The false alarms come from the healthy alone, and not from everyone."),
            ],
        ),
        Number(
            "What is the error in use?",
            0.3 * 0.2 + 0.7 * 0.1,
            within=0.002,
            share=True,
            mistakes=[
                (0.15, "The ill and the healthy are not equally common. Weight by the base rate."),
                (0.3 * 0.2, "That counts only the ill who are missed. Add the false alarms."),
                (
                    0.31,
                    "That is the share flagged. The errors among the ill are those not flagged.",
                ),
            ],
        ),
        Number(
            "With milder cases, what is the base rate?",
            (31 - 10) / (60 - 10),
            within=0.002,
            share=True,
            mistakes=[
                (0.3, "The share flagged is the same, but TPR is not."),
                (31 / 60, "Some of those who are flagged are healthy."),
                (21 / 60, "The false alarms come from the healthy alone, and not from everyone."),
            ],
        ),
    ],
}
