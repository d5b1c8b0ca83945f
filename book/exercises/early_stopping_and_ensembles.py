"""How the exercises on early stopping and ensembles are checked."""

from book._practice import Check, Code, Mistake, Number

KEPT = "That step's weights are kept, but training goes on for longer."
LAST = "Training stops there, and then goes back to its best weights."
INDEPENDENT = "That is v / B, which holds only for independent members."

EXERCISES = {
    1: [
        Number(
            "With a patience of 2, at which step does training stop?",
            3 + 2,
            mistakes=[
                (3, KEPT),
                (4, "That is the first rise. Patience waits for longer."),
                (6, "That is one step too many. Stop as soon as the patience is used up."),
                (10, "A step must beat the best so far, and not just the step before."),
            ],
        ),
        Number(
            "With a patience of 2, which step's weights are kept?",
            3,
            mistakes=[(5, LAST), (6, "Training has stopped before it gets that far.")],
        ),
        Number(
            "With a patience of 3, at which step does training stop?",
            6 + 3,
            mistakes=[
                (6, "That step sets a new best, so the count starts again."),
                (7, "The count of failures starts again at each new best."),
                (
                    10,
                    "Count the steps since the best so far, even those that beat the step before.",
                ),
            ],
        ),
        Number(
            "With a patience of 3, which step's weights are kept?",
            6,
            mistakes=[
                (9, LAST),
                (3, "A later step beats that one before the patience runs out."),
                (5, "Give the number of the step, and not its error."),
            ],
        ),
    ],
    2: [
        Number(
            "What is the variance with 1,000 members?",
            0.5 * 4 + 0.5 * 4 / 1000,
            within=0.005,
            mistakes=[
                (4 / 1000, INDEPENDENT),
                (2 + 2 / 10, "That is the present ensemble, with 10 members."),
            ],
        ),
        Number(
            "What is the variance with 10 more varied members?",
            0.2 * 5 + 0.8 * 5 / 10,
            within=0.005,
            mistakes=[
                (5 / 10, INDEPENDENT),
                (1 + 5 / 10, "Only the part of v that is not shared is divided by B."),
                (0.2 * 4 + 0.8 * 4 / 10, "The extra randomness changes v as well as ρ."),
            ],
        ),
    ],
    3: Code(
        checks=[
            Check(
                """
                out_of_bag(
                    np.array([[1.0, 2, 3], [4, 5, 6], [7, 8, 9]]),
                    np.array([[0, 0, 1], [1, 1, 2], [2, 2, 2]]),
                )
                """,
                hint="Row 0 is missing from the last two bags, so average their guesses, 4 and 7.",
            ),
            Check(
                "out_of_bag_rmse",
                tolerance=1e-3,
                hint="Compare y_train with out_of_bag(guesses, grove.bags_), by the RMSE.",
            ),
        ],
        mistakes=[
            Mistake(
                "Those are the trees that did see the row. Use the others.",
                replace="~np.isin",
                by="np.isin",
            ),
            Mistake(
                "Divide by the number of trees that never saw the row, and not by all of them.",
                replace="unseen.sum(axis=0)",
                by="len(bags)",
            ),
            Mistake(
                "That is the training error, in which every tree has a say on every row.",
                replace="out_of_bag(guesses, grove.bags_)",
                by="guesses.mean(axis=0)",
            ),
        ],
    ),
    4: Code(
        checks=[
            Check(
                "lowest_rmse(np.zeros(25), 1)",
                tolerance=1e-4,
                hint="Take one step of size 0.1 against the gradient of the training MSE, which "
                "is a mean over 25 rows. Then measure the validation RMSE.",
            ),
            Check(
                "lowest_rmse(np.zeros(25), 500)",
                tolerance=1e-4,
                hint="Measure the validation RMSE after every step, and return the lowest.",
            ),
            Check("from_zero", tolerance=1e-3, hint="Take 5,000 steps from zero_start."),
            Check("from_random", tolerance=1e-3, hint="Take 5,000 steps from random_start."),
        ],
        mistakes=[
            Mistake(
                "That is the error after the last step. Return the lowest along the way.",
                replace="errors.min()",
                by="errors[-1]",
            ),
            Mistake(
                "That watches the training error. Watch the validation error.",
                replace="Phi_val @ w - y_val",
                by="Phi @ w - y_train",
            ),
            Mistake(
                "The gradient of the MSE has lost its factor of 2.", replace="0.1 * 2", by="0.1"
            ),
            Mistake("That is the MSE. Take its square root.", replace="np.sqrt", by=""),
        ],
    ),
    # Each tolerance spans several standard errors, so any way of drawing the rows passes.
    6: Code(
        checks=[
            Check(
                "len(my_bootstrap(25, rng))",
                hint="A bootstrap sample has as many rows as the data, counting the repeats.",
            ),
            Check(
                "np.unique([my_bootstrap(4, rng) for _ in range(30)])",
                hint="Any row from 0 to n - 1 can be drawn. Use the rng that is passed in.",
            ),
            Check(
                "len(set(my_bootstrap(10_000, rng))) / 10_000",
                tolerance=0.025,
                hint="Drawing with replacement should leave out about 37% of the rows.",
            ),
            Check(
                "two = np.array([0.0, 1])\nmy_bagging(two[:, None], two, 600, rng)[0]",
                tolerance=0.11,
                hint="With two rows, a tree predicts 1 at x = 0 only if it drew the second row "
                "twice, which is about a quarter of the time. Give each tree a new sample.",
            ),
            Check(
                "fit = my_bagging(X_train, y_train, 300, rng)\nrmse(sine.truth(GRID), fit)",
                tolerance=0.03,
                hint="Average over the trees, so that one prediction is left for each input.",
            ),
        ],
        mistakes=[
            Mistake(
                "That only shuffles the rows, so every tree is the same. Draw with replacement.",
                replace="rng.integers(n, size=n)",
                by="rng.permutation(n)",
            ),
            Mistake(
                "The last row is never drawn. `rng.integers` already leaves out its upper limit.",
                replace="rng.integers(n, size=n)",
                by="rng.integers(n - 1, size=n)",
            ),
            Mistake(
                "The inputs have lost their own targets. Use the same rows for X and for y.",
                replace="y[rows]",
                by="y[my_bootstrap(len(y), rng)]",
            ),
        ],
        forbid=["genlib.BaggedRegressor"],
    ),
}
