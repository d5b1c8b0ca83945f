"""How the exercises on cross-validation are checked."""

from book._practice import Check, Code, Mistake, Number

EXERCISES = {
    1: [
        Number(
            "What is the leave-one-out MSE?",
            10.5,
            within=0.05,
            mistakes=[
                (
                    14 / 3,
                    "That is the training error. Each target must be left out of its own fit.",
                ),
                (31.5, "That is the sum of the squared misses. Take their mean."),
                (3, "Square each miss before you average."),
            ],
        ),
        Number(
            "What is the leverage?",
            1 / 3,
            within=0.005,
            mistakes=[(1 / 2, "The leverage belongs to the fit that uses all three targets.")],
        ),
    ],
    2: [
        Number(
            "Which k does the one-SE rule choose?",
            15,
            mistakes=[
                (5, "That has the lowest mean. Is a simpler kNN, with a larger k, within reach?"),
                (45, "Your limit is too high. The SE is the SD over the root of the fold count."),
            ],
        ),
        Number(
            "Which k does the one-SD rule choose?",
            45,
            mistakes=[
                (5, "In kNN, a larger k is simpler."),
                (15, "A still simpler candidate is within one SD of the lowest mean."),
                (135, "Its mean is more than one SD above the lowest."),
            ],
        ),
        Number(
            "How many fits does it take to choose and refit?",
            5 * 9 + 1,
            mistakes=[
                (5 * 9, "That chooses the winner. It has yet to be refitted."),
                (5 * 9 + 5, "Only the winner is refitted."),
                (9 + 1, "Every candidate needs its own fit in every run."),
            ],
        ),
        Number(
            "How many to measure that method with five outer folds?",
            5 * (5 * 9 + 1),
            mistakes=[
                (5 * 5 * 9, "Each outer run must also refit its winner."),
                (5 * 5 * 9 + 1, "Each outer run refits a winner of its own."),
                (6 * (5 * 9 + 1), "That also builds the final model. Count only the measuring."),
            ],
        ),
    ],
    3: Code(
        checks=[
            Check(
                "loo_errors",
                tolerance=5e-4,
                hint="Give ridge_path the input z, and features=Polynomial(8). Take .loo_mse.",
            ),
            Check("best_lam", hint="Give the one of `lams` that has the lowest error."),
            Check(
                "refit_error",
                tolerance=5e-4,
                hint="Cross-validate the winning ridge model on z and y, leaving one row out.",
            ),
        ],
        mistakes=[
            Mistake(
                "Those errors are a straight line's. Give `ridge_path` the polynomial features.",
                replace=", features=Polynomial(8)",
                by="",
            ),
            Mistake(
                "That is the winner's place in the list. Look up its penalty in `lams`.",
                replace="lams[loo_errors.argmin()]",
                by="loo_errors.argmin()",
            ),
            Mistake(
                "The refits have no penalty. Pass the winner as `lam`.",
                replace=", lam=best_lam",
                by="",
            ),
        ],
    ),
    4: Code(
        checks=[
            Check(
                "own_error(rng.normal(size=(40, 5)), rng.integers(2, size=40))",
                hint="The winner's own error is the lowest of the cross-validation errors.",
            ),
            Check(
                "nested_error(rng.normal(size=(40, 5)), rng.integers(2, size=40))",
                hint="Choose k from each outer run's training rows, and measure it on the rest.",
            ),
            Check(
                "nested_error(rng.normal(size=(100, 2)), rng.integers(2, size=100))",
                hint="Choose afresh in every outer run, and average the runs' errors.",
            ),
        ],
        mistakes=[
            Mistake(
                "That averages over every k. The winner is the one with the lowest error.",
                replace="cv_errors(X, y).min()",
                by="cv_errors(X, y).mean()",
            ),
            Mistake(
                "k is chosen from all the rows, so the outer fold has had a say.",
                replace="cv_errors(X[train], y[train])",
                by="cv_errors(X, y)",
            ),
            Mistake(
                "Each outer fold picks the k that suits it best. It may only measure.",
                replace="held)[winner]",
                by="held).min()",
            ),
            Mistake(
                "That averages the inner winners' own errors. Measure them on the outer folds.",
                replace="knn_errors(X, y, train, held)[winner]",
                by="cv_errors(X[train], y[train])[winner]",
            ),
        ],
    ),
    6: Code(
        checks=[
            Check(
                "[sorted(held) for _, held in my_kfold(6, 3)]",
                hint="Return one pair for each fold: the rows to train on, then those held out.",
            ),
            Check(
                "[sorted(train) for train, _ in my_kfold(6, 3)]",
                hint="A fold trains on every row that it does not hold out.",
            ),
            Check(
                "[sorted(held) for _, held in my_kfold(7, 3)]",
                hint="When the rows do not divide evenly, the first folds take one more each.",
            ),
            Check(
                "my_cv_error(models[2], X, y, 5)",
                hint="Fit on each fold's training rows, and average the folds' held-out MSEs.",
            ),
        ],
        mistakes=[
            Mistake(
                "The rows that are left over are never held out.",
                replace="np.array_split(rows, k)",
                by="rows[: n - n % k].reshape(k, -1)",
            ),
            Mistake(
                "The held-out rows are still among the training rows.",
                replace="np.delete(rows, held)",
                by="rows",
            ),
            Mistake(
                "The model is fitted to every row, so it has seen those that judge it.",
                replace="fit(X[train], y[train])",
                by="fit(X, y)",
            ),
            Mistake(
                "That is the error on each fold's training rows. Measure it on the held-out ones.",
                replace="mse(y[held], model.predict(X[held]))",
                by="mse(y[train], model.predict(X[train]))",
            ),
        ],
        forbid=["genlib.kfold", "genlib.cross_validate"],
    ),
}
