"""How the exercises on regularisation are checked."""

from book._practice import Check, Code, Mistake, Number

UNCENTRED = "That line is forced through the origin. Centre the inputs and the targets first."
CHARGED = "That charges for the intercept too. It should go free."
HALVED = "Differentiating the square brings down a factor, which you have lost."

EXERCISES = {
    1: [
        Number(
            "What is the slope of the least-squares line?",
            5 / 2,
            within=0.01,
            mistakes=[
                (29 / 14, UNCENTRED),
                (5 / 14, "κ is the sum of the squared centred inputs."),
            ],
        ),
        Number(
            "What is the slope of the ridge line?",
            5 / (2 + 2),
            within=0.01,
            mistakes=[
                (29 / 16, UNCENTRED),
                (5 / (2 + 3 * 2), "Our λ stands beside the sum of squared misses, not their mean."),
                (73 / 44, CHARGED),
            ],
        ),
        Number(
            "What is the intercept of the ridge line?",
            4 - 2 * 5 / 4,
            within=0.02,
            mistakes=[
                (-1, "The intercept is free, but it still moves when the slope does."),
                (4, "That is the line's height at the mean input. Follow it back to x = 0."),
                (18 / 44, CHARGED),
            ],
        ),
        Number(
            "What does ridge predict as λ grows without limit?",
            (2 + 3 + 7) / 3,
            within=0.01,
            mistakes=[
                (0, "Only the slope is driven to zero. The intercept goes free."),
                (-1, "The intercept moves as the slope shrinks. Which flat line fits best?"),
            ],
        ),
    ],
    2: [
        Number(
            "In the stretched bowl, at what λ does the weight with κ = 10 reach zero?",
            2 * 10,
            mistakes=[(10, HALVED), (2 / 10, "A steeper direction should hold out for longer.")],
        ),
        Number("At what λ does the weight with κ = 1 reach zero?", 2 * 1, mistakes=[(1, HALVED)]),
    ],
    3: Code(
        checks=[
            Check("our_lam", hint="Multiply their whole cost by N, and read off the penalty."),
            Check(
                "Phi, w = np.array([[1.0], [-1]]), np.array([1.0])\n"
                "their_step(Phi, np.array([2.0, -2]), w, 0.1, 0)",
                hint="With no penalty, step against the gradient of the MSE. It is a mean, so "
                "divide by the number of rows in Phi.",
            ),
            Check(
                "their_step(np.eye(2), np.ones(2), np.ones(2), 0.1, 0.2)",
                hint="These weights fit exactly, so only the gradient of the penalty moves them.",
            ),
            Check(
                "their_weights",
                tolerance=1e-3,
                hint="Start from np.zeros(6), and feed each step's weights into the next. Use "
                "scaled and centred.",
            ),
        ],
        mistakes=[
            Mistake(
                "Their penalty has a half in it, and ours has none.",
                replace="60 * 0.2 / 2",
                by="60 * 0.2",
            ),
            Mistake(
                "Their α stands beside the mean of the squared misses, and our λ beside the sum.",
                replace="60 * 0.2 / 2",
                by="0.2 / 2",
            ),
            Mistake(
                "That is the chapter's decay factor. The half in their penalty cancels the 2.",
                replace="1 - eta * alpha",
                by="1 - 2 * eta * alpha",
            ),
            Mistake(
                "The gradient of the MSE has lost its factor of 2. Only their penalty is halved.",
                replace="2 * Phi.T",
                by="Phi.T",
            ),
        ],
    ),
    4: Code(
        checks=[
            Check(
                "split_error(train, test, 3)",
                tolerance=1e-4,
                hint="Fit LinearRegressor(features, lam=lam) to X[seen] and y[seen].",
            ),
            Check(
                "free_medians",
                tolerance=0.02,
                hint="For each n, take the median over all the orders, with lam=0.",
            ),
            Check(
                "ridge_medians",
                tolerance=0.02,
                hint="Train on the first n rows of each order, and test on the rest, with lam=3.",
            ),
        ],
        mistakes=[
            Mistake(
                "That model has only the six measurements. Give it `features`.",
                replace="features, lam=lam",
                by="lam=lam",
            ),
            Mistake(
                "That is the training error. Measure it on the rest of the cars.",
                replace="rmse(y[rest], model.predict(X[rest]))",
                by="rmse(y[seen], model.predict(X[seen]))",
            ),
            Mistake(
                "That is the mean, which a few wild fits drag up. Take the median.",
                replace="np.median",
                by="np.mean",
            ),
        ],
    ),
    6: Code(
        checks=[
            Check(
                "my_ridge(X_four, y_four, 0)",
                hint="With no penalty this is least squares. Return the intercept, then the slope.",
            ),
            Check(
                "my_ridge(X_four, y_four, 2)",
                hint="Add λ along the diagonal of ΦᵀΦ, where Φ holds the centred features.",
            ),
            Check(
                "my_ridge(X_four, y_four + 100, 2)",
                hint="Adding to every target should move only the intercept.",
            ),
            Check(
                "my_ridge(X[train], y[train], 10)",
                tolerance=1e-4,
                hint="The cars have six columns. Centre each by its own mean, with axis=0.",
            ),
        ],
        mistakes=[
            Mistake(
                "A column of ones in Φ makes the intercept pay too. It should go free.",
                replace="np.append(y.mean() - means @ w, w)",
                by="np.linalg.solve((A := np.c_[np.ones(len(y)), X]).T @ A"
                " + lam * np.eye(len(w) + 1), A.T @ y)",
            ),
            Mistake(
                "That adds λ to every entry of ΦᵀΦ. It belongs on the diagonal alone.",
                replace="lam * np.eye(X.shape[1])",
                by="lam",
            ),
            Mistake(
                "That puts λ beside the mean of the squared misses. Ours stands beside the sum.",
                replace="penalty = lam",
                by="penalty = len(y) * lam",
            ),
            Mistake(
                "The mean target is the fit's height at the mean of X. The intercept is at zero.",
                replace="y.mean() - means @ w",
                by="y.mean()",
            ),
        ],
        forbid=["genlib.LinearRegressor", "genlib.ridge_path"],
    ),
}
