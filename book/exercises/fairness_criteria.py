"""How the exercises on fairness criteria are checked."""

from book._practice import Check, Code, Mistake, Number

OUT_OF_THE_FLAGGED = "That is out of the flagged. The false positive rate is out of the negatives."
OUT_OF_EVERYONE = "That is out of the whole group. Divide by its negatives alone."
ONLY_TRUE_POSITIVES = "Those are the true positives. The false positives are selected too."
BASE_RATE = "That is the base rate. The selection rate is the share who are flagged."

EXERCISES = {
    1: [
        Number(
            "What is the false positive rate where the base rate is 50%?",
            0.5 / 0.5 * 0.6 / 3,
            within=0.005,
            share=True,
            mistakes=[
                (1 - 0.75, OUT_OF_THE_FLAGGED),
                (0.5 * 0.6 / 3, OUT_OF_EVERYONE),
                (1 - 0.6, "That is the false negative rate, which is out of the positives."),
            ],
        ),
        Number(
            "What is it where the base rate is 20%?",
            0.2 / 0.8 * 0.6 / 3,
            within=0.002,
            share=True,
            mistakes=[
                (1 - 0.75, OUT_OF_THE_FLAGGED),
                (0.2 * 0.6 / 3, OUT_OF_EVERYONE),
                (0.8 / 0.2 * 0.6 / 3, "The odds of the base rate are upside down."),
            ],
        ),
        Number(
            "What is the selection rate where the base rate is 50%?",
            0.5 * 0.6 / 0.75,
            within=0.005,
            share=True,
            mistakes=[
                (0.5 * 0.6, ONLY_TRUE_POSITIVES),
                (0.5, BASE_RATE),
                (0.6 + 0.2, "Weight each rate by the share of people that it is out of."),
            ],
        ),
        Number(
            "What is the selection rate where the base rate is 20%?",
            0.2 * 0.6 / 0.75,
            within=0.002,
            share=True,
            mistakes=[
                (0.2 * 0.6, ONLY_TRUE_POSITIVES),
                (0.2, BASE_RATE),
                (0.2 * 0.6 + 0.05, "The false positive rate applies only to the negatives."),
            ],
        ),
    ],
    2: [
        Number(
            "How many more people must it arrest?",
            805 / 0.2345 - 1795,
            within=10,
            mistakes=[
                (805 / 0.2345, "That is the new number of negatives. Some were there already."),
                (
                    805 - 0.2345 * 1795,
                    "That is how many flags it would have to remove. Only the denominator moves.",
                ),
            ],
        ),
    ],
    3: Code(
        checks=[
            Check(
                'by_sex.rates("false_positive_rate")',
                hint="Give counts_by_group the labels, who is flagged, and each person's sex.",
            ),
            Check(
                'by_sex.rates("precision")',
                hint="Audit all the defendants, and flag a score of 5 or more.",
            ),
            Check(
                'nearly_holds.lower().replace("z", "s")',
                hint="Name the criterion whose rates are nearly the same for women and men.",
            ),
        ],
        mistakes=[
            Mistake("A score of exactly 5 is flagged too.", replace="score >= 5", by="score > 5"),
            Mistake(
                "The labels and the flags have changed places. The labels come first.",
                replace="rearrested, score >= 5",
                by="score >= 5, rearrested",
            ),
            Mistake(
                "That is the result by race. Compare the women's precision with the men's.",
                replace='nearly_holds = "equalised odds"',
                by='nearly_holds = "predictive parity"',
            ),
        ],
    ),
    4: Code(
        checks=[
            Check(
                "np.mean(flagged)",
                tolerance=0.001,
                hint="To be arrested, a person must offend and then be caught.",
            ),
            Check(
                'by_arrest.rates("false_positive_rate")',
                tolerance=0.001,
                hint="Give counts_by_group who was arrested, who is flagged, and their groups.",
            ),
            Check(
                'by_offence.rates("false_positive_rate")',
                tolerance=0.001,
                hint="Keep the same flags, and take who offends as the truth.",
            ),
        ],
        mistakes=[
            Mistake(
                "That is the chance of offending. The chance of arrest also depends on policing.",
                replace="chance * policing >=",
                by="chance >=",
            ),
            Mistake(
                "The flag uses who really offends, which no score knows. Use each person's chance.",
                replace="chance * policing >=",
                by="offends * policing >=",
            ),
            Mistake(
                "The second audit is still against arrests. Count the offenders who got away.",
                replace="counts_by_group(offends,",
                by="counts_by_group(arrested,",
            ),
        ],
    ),
}
