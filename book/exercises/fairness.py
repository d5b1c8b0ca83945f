"""How the exercises on fairness are checked."""

from book._practice import Check, Code, Mistake, Number

EXERCISES = {
    1: [
        Number(
            "What is the new model's overall error?",
            0.95 * 0.05 + 0.05 * 0.4,
            within=0.001,
            share=True,
            mistakes=[
                ((0.05 + 0.4) / 2, "That counts the groups equally. Weight each by its share."),
                (0.05 * 0.05 + 0.95 * 0.4, "The weights are swapped. Group b is the small one."),
                (0.05 + 0.05 * 0.4, "Group a's error needs weighting by its share too."),
            ],
        ),
        Number(
            "At what share for group b would the two models tie?",
            3 / 35,
            within=0.001,
            share=True,
            mistakes=[
                (32 / 35, "That is group a's share."),
                (3 / 40, "As b's share grows, a's shrinks."),
                (8 / 40, "Group a's mistakes count towards the overall error too."),
            ],
        ),
        Number(
            "What is the largest overall error that guarantees the limit on b's error?",
            0.05 * 0.1,
            within=0.0001,
            share=True,
            mistakes=[
                (0.1, "That would do only if the mistakes were spread evenly."),
                (
                    0.95 * 0.05 + 0.05 * 0.1,
                    "That assumes that you know a's error. Every mistake could fall on b.",
                ),
                (0.5, "That is one half. Did you mean it as a percentage?"),
            ],
        ),
    ],
    2: [
        Number(
            "How many positives do you need from the group?",
            0.5 * 0.5 * (2 / 0.05) ** 2,
            within=20,
            mistakes=[
                (100, "That makes one standard error five points. Two of them must fit."),
                (1600, "The five points lie on each side. They are not the whole width."),
                (4000, "Those are members of the group. Recall rests on its positives alone."),
            ],
        ),
        Number(
            "How many people must a random test set hold?",
            400 / (0.02 * 0.1),
            within=10_000,
            mistakes=[
                (400 / 0.02, "Only the group's positives count, and most members are negative."),
                (100 / (0.02 * 0.1), "That makes one standard error five points. Two must fit."),
            ],
        ),
    ],
    3: Code(
        checks=[
            Check(
                'recalls_among(adult.column("marital_status=Never-married")[test] == 1)',
                tolerance=0.005,
                hint="Keep only these rows of y, offered and sex. Give the women's recall first.",
            ),
            Check(
                'recalls_among(race == "White")',
                tolerance=0.005,
                hint="Use the function's argument, rows, so that it works for anyone.",
            ),
        ],
        mistakes=[
            Mistake(
                "Those are the recalls on the whole test set. Keep only the marked rows.",
                replace="y[rows], offered[rows], sex[rows]",
                by="y, offered, sex",
            ),
            Mistake(
                "Those are precisions, out of the people selected. Recall is out of high earners.",
                replace="y[rows], offered[rows]",
                by="offered[rows], y[rows]",
            ),
            Mistake(
                "Those are selection rates, out of everyone. Recall is out of the high earners.",
                replace='rates("recall")',
                by='rates("selection_rate")',
            ),
            Mistake(
                "The women's recall comes first.",
                replace='found["Female"], found["Male"]',
                by='found["Male"], found["Female"]',
            ),
        ],
    ),
    4: Code(
        checks=[
            Check(
                "balanced.weights_",
                tolerance=0.005,
                hint="Fit one line to each majority row once and each minority row nine times.",
            ),
            Check(
                "balanced_errors",
                tolerance=0.005,
                hint="Measure the one balanced line on each group's rows, the majority's first.",
            ),
            Check(
                "own_errors",
                tolerance=0.005,
                hint="Fit a line to one group's rows, and measure it on those same rows.",
            ),
        ],
        mistakes=[
            Mistake(
                "It is the majority's rows that have been repeated.",
                replace="minority, 9, 1",
                by="minority, 1, 9",
            ),
            Mistake(
                "Each minority row is there ten times. The original is one of the nine.",
                replace="minority, 9, 1",
                by="minority, 10, 1",
            ),
            Mistake(
                "That is the original line. Fit to the repeated rows.",
                replace="fit(x[repeated], target[repeated])",
                by="fit(x, target)",
            ),
            Mistake(
                "Each group's own line is measured on everyone. Measure it on that group alone.",
                replace="mse(target[rows], own.predict(x[rows]))",
                by="mse(target, own.predict(x))",
            ),
        ],
    ),
}
