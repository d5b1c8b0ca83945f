"""How the exercises on capacity are checked."""

from book._practice import Check, Code, Mistake, Number

EXERCISES = {
    2: [
        Number(
            "What is the noise variance?",
            0.6 / (1 - 20 / 50),
            within=0.01,
            mistakes=[
                (0.6, "That is the training MSE. The weights have soaked up some of the noise."),
                (0.6 / (1 + 20 / 50), "That uses the formula for fresh data on a training MSE."),
                (0.6 * (1 - 20 / 50), "The training MSE is the noise times that factor. Divide."),
            ],
        ),
        Number(
            "What is the MSE on fresh data?",
            1 + 20 / 50,
            within=0.01,
            mistakes=[
                (0.6 * (1 + 20 / 50), "Multiply the noise variance, not the training MSE."),
                (2 * 20 / 50, "That is the gap between the two errors."),
                (1 + 2 * 20 / 50, "The gap starts from the training MSE, not from the noise."),
            ],
        ),
        Number(
            "How many rows bring it within 5% of the noise?",
            20 / 0.05,
            within=1,
            mistakes=[
                (2 * 20 / 0.05, "That shrinks the whole gap. Only half of it is above the noise."),
                (1 / 0.05, "That is enough for one weight. Each of them soaks up noise."),
            ],
        ),
    ],
    3: Code(
        checks=[
            Check(
                "tree_gap(np.arange(5), np.arange(5), np.arange(5) + 2)",
                hint="Five leaves fit five points exactly, so here the gap is the fresh MSE.",
            ),
            Check(
                "tree_gap(np.linspace(0, 1, 100), *rng.normal(size=(2, 100)))",
                hint="Fit a tree of five leaves once, and subtract its training MSE.",
            ),
            Check(
                "fixed_parameters(0.25, 50, 1)",
                hint="The expected gap is 2σ²p / N. Solve that for p, and do not round.",
            ),
            Check("fixed_parameters(0.8, 100, 2)", hint="The formula has the square of σ."),
        ],
        mistakes=[
            Mistake(
                "The gap has the wrong sign. Fit to `y_seen`, and subtract the training MSE.",
                replace="mse(y_fresh, fitted) - mse(y_seen, fitted)",
                by="mse(y_seen, fitted) - mse(y_fresh, fitted)",
            ),
            Mistake(
                "That is the fresh MSE alone. Subtract the training MSE.",
                replace=" - mse(y_seen, fitted)",
                by="",
            ),
            Mistake(
                "A parameter counts twice: it lowers one error, and raises the other.",
                replace="(2 * sigma**2)",
                by="sigma**2",
            ),
            Mistake("The noise variance is the square of σ.", replace="sigma**2", by="sigma"),
        ],
    ),
    4: Code(
        checks=[
            Check(
                "few_errors",
                tolerance=1e-3,
                hint="List one RMSE for each tree: fit to train[:500], and measure on validation.",
            ),
            Check("best_leaves", hint="Give the number of leaves with the lowest validation RMSE."),
        ],
        mistakes=[
            Mistake(
                "Those are MSEs. Measure with `rmse`.",
                replace="loss=rmse",
                by="loss=mse",
            ),
            Mistake(
                "That chooses on the test set. Use the validation rows.",
                replace=", validation)]",
                by=", test)]",
            ),
            Mistake(
                "Those are the training errors, which always favour the largest tree.",
                replace="few.mean",
                by="few.train_mean",
            ),
            Mistake(
                "That is the winner's place in the list. Give its number of leaves.",
                replace="few.best",
                by="few_errors.argmin()",
            ),
        ],
    ),
}
