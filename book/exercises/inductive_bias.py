"""How the exercises on inductive bias are checked."""

from math import e, log, log2, log10

from book._practice import Check, Code, Mistake, Number

EXERCISES = {
    1: [
        Number(
            "How many of all the possible functions fit?",
            2**13,
            mistakes=[
                (2**16, "That is every function. Each row that you have seen fixes one output."),
                (2**16 - 3, "A row rules out far more than one function. It fixes an output."),
                (13, "That counts the unseen inputs. Each can be given either output."),
            ],
        ),
        Number(
            "How many AND rules fit?",
            4,
            mistakes=[
                (8, "Those fit the positive rows. A rule must also reject the negative one."),
                (1, "More than one fits. A rule need not demand all that the positive rows share."),
                (3**4, "That is every AND rule, before any row is seen."),
            ],
        ),
        Number(
            "Of the AND rules that fit, how many say 1 for the input 1000?",
            2,
            mistakes=[
                (4, "This input fails one condition that some of the rules demand."),
                (0, "Only some of the rules demand the condition that this input fails."),
            ],
        ),
        Number(
            "Of all the functions that fit, what share say 1 for the input 0000?",
            1 / 2,
            within=0.005,
            share=True,
            mistakes=[
                (0, "No row has fixed this output, and here any function is allowed."),
                (2 / 3, "That is the share of positive rows. They do not bind an unseen input."),
            ],
        ),
    ],
    2: [
        Number(
            "How many rows will do for AND rules?",
            (20 * log(3) + log(20)) / 0.1,
            within=2,
            mistakes=[
                ((20 * log(2) + log(20)) / 0.1, "An AND rule can also ignore a bit."),
                ((20 * log10(3) + log10(20)) / 0.1, "Use natural logarithms, not base 10."),
                ((20 * log2(3) + log2(20)) / 0.1, "Use natural logarithms, not base 2."),
                ((20 * log(3) + log(20)) / e, "Here e is the rule's error, not 2.718."),
            ],
        ),
        Number(
            "How many million rows will do for every function?",
            (2**20 * log(2) + log(20)) / 0.1 / 1e6,
            within=0.1,
            mistakes=[
                (2**20 / 0.1 / 1e6, "The number of inputs is log₂ H. The formula needs ln H."),
                (2**20 * log(2) / 1e6, "You have still to divide by the error."),
                (
                    (20 * log(2) + log(20)) / 0.1,
                    "You took H to be the number of inputs. A function chooses an output for each.",
                ),
            ],
        ),
    ],
    3: Code(
        checks=[
            Check(
                "stretch(np.array([[1.0, 2.0], [5.0, 3.0]]))",
                hint="Multiply the first column, and leave the second as it is.",
            ),
            Check(
                "turn(np.array([[1.0, 2.0], [5.0, 3.0]]))",
                hint="Each row becomes its sum, and then its first feature minus its second.",
            ),
            Check(
                "car_error(LinearRegressor(), X_cars)",
                tolerance=1e-3,
                hint="Cross-validate on `car_folds` with the loss `rmse`, and return the mean.",
            ),
            Check(
                "car_error(KNNRegressor(5), X_cars[:, :1])",
                tolerance=0.01,
                hint="Use the model and the rows that the function is given, just as they are.",
            ),
        ],
        mistakes=[
            Mistake(
                "Both features are stretched, so neither gains on the other.",
                replace="rows * [1000, 1]",
                by="rows * 1000",
            ),
            Mistake(
                "That stretches the second feature. The first is column 0.",
                replace="rows * [1000, 1]",
                by="rows * [1, 1000]",
            ),
            Mistake(
                "The difference is the wrong way round. Take the second feature from the first.",
                replace="first - second",
                by="second - first",
            ),
            Mistake(
                "That is the training error. Measure the model on held-out rows.",
                replace="return run.mean",
                by="return rmse(cars.y, model.fit(rows, cars.y).predict(rows))",
            ),
        ],
    ),
    4: Code(
        checks=[
            Check(
                "rises",
                hint="Take each year's level minus that of the year before, from 1960 to 1979.",
            ),
            Check(
                "np.squeeze(in_2001)",
                tolerance=0.002,
                hint="Start from the level in 1979. Add a predicted rise for each later year.",
            ),
        ],
        mistakes=[
            Mistake(
                "The rises stop at 2000. A range leaves out its upper end.",
                replace="np.arange(1980, 2002)",
                by="np.arange(1980, 2001)",
            ),
            Mistake(
                "That is the total rise. Add it to the last level that you know.",
                replace="level[-1] + ahead.sum()",
                by="ahead.sum()",
            ),
            Mistake(
                "That adds one year's rise. The level rises in every year up to 2001.",
                replace="ahead.sum()",
                by="ahead[-1]",
            ),
            Mistake(
                "That uses the mean of all the rises. Ask a tree with two leaves.",
                replace="climber.predict(np.arange(1980, 2002))",
                by="np.full(22, rises.mean())",
            ),
        ],
    ),
}
