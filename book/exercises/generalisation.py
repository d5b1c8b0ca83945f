"""How the exercises on generalisation are checked."""

from book._practice import Check, Code, Mistake, Number

EXERCISES = {
    1: [
        Number(
            "What is the training error?",
            14 / 3,
            within=0.05,
            mistakes=[
                (14, "That is the sum of the squared misses. Take their mean."),
                (14 / 2, "Divide by the number of targets, not by one fewer."),
                (17 / 3, "That predicts the median. Another constant has a lower squared loss."),
                (2, "Square each miss before you average."),
            ],
        ),
        Number(
            "What is the test error?",
            25 / 2,
            within=0.05,
            mistakes=[
                (25, "That is the sum of the squared misses. Take their mean."),
                (3.5**2, "That refits the constant to the test targets. Keep the trained one."),
                (3.5, "Square each miss before you average."),
            ],
        ),
        Number(
            "What is the generalisation error?",
            9 + (4 - 3) ** 2,
            within=0.05,
            mistakes=[
                (9, "That is the error of predicting the true mean, which the model does not."),
                (1, "That is only the squared distance from the true mean. Targets scatter too."),
                (25, "That is the mean of y². Expanding the square gives two more terms."),
            ],
        ),
        Number(
            "What is the generalisation gap?",
            10 - 14 / 3,
            within=0.05,
            mistakes=[
                (12.5 - 14 / 3, "That uses the test error, which is only an estimate."),
                (12.5 - 10, "That is the luck of the test set. The gap uses the training error."),
                (14 / 3 - 10, "Subtract the other way round."),
            ],
        ),
    ],
    2: [
        Number(
            "How many cases for plus or minus one point?",
            4 * 0.05 * 0.95 / 0.01**2,
            within=100,
            mistakes=[
                (0.05 * 0.95 / 0.01**2, "That makes one SE a point. The interval reaches two."),
                (2 * 0.05 * 0.95 / 0.01**2, "When you square both sides, square the 2 as well."),
                (4 * 0.05 * 0.95 / 0.01, "When you square both sides, square the 0.01 as well."),
                (4 * 0.05 * 0.95 / 0.005**2, "The interval may reach a whole point on each side."),
            ],
        ),
        Number(
            "How many for a tenth of a point?",
            4 * 0.05 * 0.95 / 0.001**2,
            within=10_000,
            mistakes=[
                (10 * 1900, "The SE falls only with the square root of the number of cases."),
                (0.05 * 0.95 / 0.001**2, "That allows for one SE. The interval reaches two."),
            ],
        ),
    ],
    3: Code(
        checks=[
            Check(
                "both_errors(0, np.array([[0], [0.5], [1]]), np.array([1, 2, 6]))[0]",
                hint="First comes the MSE on the points that the polynomial was fitted to.",
            ),
            Check(
                "list(both_errors(3, X_train, y_train))",
                hint="Second comes the same model's MSE on X_test and y_test.",
            ),
            Check(
                "list(count_wins([Sine().sample(n, rng=0) for n in (12, 15, 1000)]))",
                hint="Count the samples where degree 9 has the lower error: training, then test.",
            ),
        ],
        mistakes=[
            Mistake(
                "The polynomial is fitted to the test set. Fit it to the points that are given.",
                replace="fit(X_seen, y_seen)",
                by="fit(X_test, y_test)",
            ),
            Mistake(
                "The polynomial is always fitted to the chapter's ten points. Use those given.",
                replace="fit(X_seen, y_seen)",
                by="fit(X_train, y_train)",
            ),
            Mistake(
                "Those are the wins of degree 3. The winner has the lower error.",
                replace="*s) < both",
                by="*s) > both",
            ),
        ],
    ),
    4: Code(
        checks=[
            Check(
                "journey(*(south[part] for part in holdout(len(south), 0.2, rng=0)))[0]",
                tolerance=1e-4,
                hint="Fit to the rows kept. First comes the RMSE on the rows held out.",
            ),
            Check(
                "journey(*(south[part] for part in holdout(len(south), 0.2, rng=0)))[1]",
                tolerance=1e-4,
                hint="Second comes the same model's RMSE on the rows `north`.",
            ),
        ],
        mistakes=[
            Mistake(
                "The model is fitted to the whole south, so it has seen its test set.",
                replace="fit(X[kept], y[kept])",
                by="fit(X[south], y[south])",
            ),
            Mistake(
                "The first number is the training error. Measure it on the rows held out.",
                replace="(held_out, north)",
                by="(kept, north)",
            ),
            Mistake("Those are MSEs. Take their square roots.", replace="rmse(", by="mse("),
            Mistake(
                "The order is the wrong way round. The southern test set comes first.",
                replace="(held_out, north)",
                by="(north, held_out)",
            ),
        ],
    ),
    6: Code(
        checks=[
            Check(
                "[len(part) for part in my_holdout(10, 0.3, rng)]",
                hint="Return the training rows first. The test rows are the given fraction.",
            ),
            Check(
                "[len(part) for n in (9, 11) for part in my_holdout(n, 0.3, rng)]",
                hint="Round the size of the test set to the nearest whole row.",
            ),
            Check(
                "sorted(row for part in my_holdout(10, 0.3, rng) for row in part)",
                hint="Every row number must be in exactly one of the two sets.",
            ),
            Check(
                "len({row for _ in range(50) for row in my_holdout(10, 0.3, rng)[1]})",
                hint="Over many splits, every row should be tested. Shuffle with the given `rng`.",
            ),
            Check(
                """
                inputs, targets = np.zeros((5, 1)), np.array([1, 2, 6, 0, 7])
                constant = LinearRegressor(Polynomial(0))
                my_test_error(constant, inputs, targets, np.arange(3), np.arange(3, 5))
                """,
                hint="Fit to the training rows alone, and find the MSE on the test rows.",
            ),
            Check(
                "my_test_error(LinearRegressor(), X, y, train, test)",
                hint="Pick out the same rows of the inputs as of the targets.",
            ),
        ],
        mistakes=[
            Mistake(
                "The same rows are held out every time. Shuffle them first, with the given `rng`.",
                replace="rng.permutation(n)",
                by="np.arange(n)",
            ),
            Mistake(
                "The rows are drawn with replacement, so some come twice and others never.",
                replace="rng.permutation(n)",
                by="rng.choice(n, n)",
            ),
            Mistake(
                "The size of the test set is rounded down. Round it to the nearest row.",
                replace="round(n * fraction)",
                by="int(n * fraction)",
            ),
            Mistake(
                "The model is fitted to every row, so it has seen its test set.",
                replace="fit(X[train], y[train])",
                by="fit(X, y)",
            ),
        ],
        forbid=["genlib.holdout", "genlib.cross_validate"],
    ),
}
