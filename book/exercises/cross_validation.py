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
