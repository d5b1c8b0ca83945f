"""How the exercises on bias and variance are checked."""

from book._practice import Check, Code, Mistake, Number

NO_NOISE = "Add the noise in the new target."

EXERCISES = {
    1: [
        Number(
            "What is the expected error of predicting 0?",
            2**2 + 1,
            within=0.01,
            mistakes=[
                (2**2, NO_NOISE),
                (2 + 1, "Square the bias before you add it."),
                (2**2 + 1 + 1, "This prediction never changes, so it has no variance."),
            ],
        ),
        Number(
            "What is the expected error of predicting one target?",
            1 + 1,
            within=0.01,
            mistakes=[(1, "Both the training target and the new one are noisy.")],
        ),
        Number(
            "What is the variance of the mean of four targets?",
            1 / 4,
            within=0.01,
            mistakes=[
                (1 / 2, "That is its standard deviation."),
                (1, "That is the variance of one target. A mean is steadier."),
                (1 / 16, "Each of the four targets adds that much."),
            ],
        ),
        Number(
            "What is the expected error of predicting that mean?",
            1 / 4 + 1,
            within=0.01,
            mistakes=[
                (1 / 4, NO_NOISE),
                (1 / 4 + 1 / 4, "Averaging training targets does not quieten the new target."),
                (1 / 2 + 1, "Add the variance of the mean, not its standard deviation."),
            ],
        ),
    ],
    2: [
        Number(
            "What is the best γ?",
            1 / (1 + 4 / 4),
            within=0.01,
            mistakes=[
                (1, "That gives the least bias. Shrinking a little saves more in variance."),
                (1 / (1 + 4), "That uses the variance of one target, not of their mean."),
                (1 / (1 + 2 / 4), "The variance of the mean has σ² in it, not σ."),
            ],
        ),
        Number(
            "What is bias² + variance there?",
            (1 / 2 - 1) ** 2 + (1 / 2) ** 2 * 4 / 4,
            within=0.01,
            mistakes=[
                (1 / 4, "That is only one of the two terms."),
                (1 / 4 + 1 / 2, "Square the bias, and square γ in the variance."),
                (1 / 2 + 4, "That is the whole expected error. Leave out the noise."),
            ],
        ),
    ],
    3: Code(
        checks=[
            Check(
                "list(two_terms(methods['cubic'], 20))",
                tolerance=1e-4,
                hint="Return .bias2 and then .variance, with n_datasets=100 and rng=0.",
            ),
            Check(
                "list(two_terms(methods['line'], 80))",
                tolerance=1e-4,
                hint="Pass on the method that is given, with n as n_train.",
            ),
        ],
        mistakes=[
            Mistake(
                "The size of the training sets never changes. Pass `n` as `n_train`.",
                replace="n_train=n, ",
                by="",
            ),
            Mistake(
                "`n` is the size of each training set, not the number of them.",
                replace="n_train=n, n_datasets=100",
                by="n_train=100, n_datasets=n",
            ),
            Mistake(
                "`.bias2` is squared already.", replace="return d.bias2", by="return d.bias2**2"
            ),
        ],
    ),
    4: Code(
        checks=[
            Check(
                "mean_estimate(np.array([[1], [3], [5], [7], [9], [11]]), np.array([4]), 2)",
                hint="The three pairs average 2, 6 and 10. Average their squared distances from 4.",
            ),
            Check(
                "mean_estimate(rng.normal(size=(20, 3)), np.array([0, 1, 2]), 5)",
                hint="Within a group, find the bias² at each input, and average over the inputs.",
            ),
        ],
        mistakes=[
            Mistake(
                "`n_sets` is the size of each group, not the number of groups.",
                replace="len(predictions) // n_sets",
                by="n_sets",
            ),
            Mistake(
                "That pools all the rows. Estimate the bias² from each group alone.",
                replace="from_predictions(g,",
                by="from_predictions(predictions,",
            ),
            Mistake(
                "That is the first group's estimate. Average over all the groups.",
                replace="for run in runs",
                by="for run in runs[:1]",
            ),
        ],
    ),
    6: Code(
        checks=[
            Check(
                "my_bias2(np.array([[2, 0], [6, 2]]), np.array([7, 0]))",
                hint="The columns average 4 and 1. Square each one's distance from its truth.",
            ),
            Check(
                "my_variance(np.array([[2, 0], [6, 2]]))",
                hint="Find each column's mean squared distance from its own mean, then average.",
            ),
            Check(
                "my_bias2(fits_of('line', GRID), sine.truth(GRID))",
                hint="Average over the training sets, which are the rows, before you square.",
            ),
            Check(
                "my_variance(fits_of('line', GRID))",
                hint="The variance runs down each column, from one training set to the next.",
            ),
        ],
        mistakes=[
            Mistake(
                "That is bias² plus variance. Average the predictions before you square.",
                replace="(average - truth)",
                by="(predictions - truth)",
            ),
            Mistake(
                "Biases of opposite sign cancel. Square at each input, and then average.",
                replace="np.mean((average - truth) ** 2)",
                by="np.mean(average - truth) ** 2",
            ),
            Mistake(
                "That includes the spread from input to input. Give each column its own mean.",
                replace="np.mean(predictions, axis=0)",
                by="np.mean(predictions)",
            ),
            Mistake(
                "That is how much each fit varies along the inputs. Work down the columns.",
                replace="np.mean(predictions, axis=0)",
                by="np.mean(predictions, axis=1, keepdims=True)",
            ),
        ],
        forbid=["genlib.decompose", "genlib.Decomposition"],
    ),
}
