"""Problems on cross-validation."""

from numpy.random import Generator

from book._practice import Number, Pick, Variant, problem, right, wrong


@problem("The bill for nesting", kind="compute", section="nested-cross-validation")
def bill_for_nesting(rng: Generator) -> Variant:
    candidates = int(rng.integers(4, 16))
    outer, inner = (int(k) for k in rng.choice([3, 4, 5, 6, 8, 10], size=2, replace=False))
    rows = outer * inner * int(rng.integers(5, 30))
    tuning = candidates * inner + 1
    outer_train = rows * (outer - 1) // outer
    inner_train = outer_train * (inner - 1) // inner
    return Variant(
        f"A method picks one of {candidates} values of a hyper-parameter by {inner}-fold "
        "cross-validation, and then refits the winner on all the rows that it was given. You "
        f"measure this method on {rows:,} rows, by cross-validation with {outer} outer folds.",
        [
            Number(
                "How many models are fitted in the measurement?",
                outer * tuning,
                marks=2,
                mistakes=[
                    (outer * (tuning - 1), "Each outer fold also refits its winner."),
                    (tuning, "That is one tuning. Every outer fold does its own."),
                    (tuning + outer, "The tuning is done again inside every outer fold."),
                ],
                working=rf"One tuning takes ${candidates} \times {inner} + 1 = {tuning}$ fits. "
                rf"Each outer fold repeats it, which makes {outer * tuning:,}.",
            ),
            Number(
                "How many rows train each model of the inner loop?",
                inner_train,
                mistakes=[
                    (rows * (inner - 1) / inner, "The outer test fold is set aside first."),
                    (outer_train, "The inner loop holds out a fold of those rows too."),
                ],
                working=f"The outer loop hands over {outer - 1}/{outer} of the rows, which is "
                f"{outer_train:,}. The inner loop trains on {inner - 1}/{inner} of those, which "
                f"is {inner_train:,}.",
            ),
            Pick(
                "The outer folds choose different winners. Which model do you ship?",
                [
                    right(
                        "The result of running the whole method once on all the rows",
                        "Nesting measures the method, so you ship what the method gives.",
                    ),
                    wrong(
                        "The winner of the outer fold that had the lowest test error",
                        "That chooses by the test folds, and mostly finds the easiest fold.",
                    ),
                    wrong(
                        "None, since winners that differ make the estimate invalid",
                        "The estimate includes the luck of the choice, so they may differ.",
                    ),
                ],
            ),
        ],
    )
