"""How the exercises on the curse of dimensionality are checked."""

from book._practice import Check, Code, Mistake, Number

EXERCISES = {
    1: [
        Number(
            "What is the mean of g²?",
            1 / 6,
            within=0.005,
            mistakes=[
                (1 / 3, "Integrate g² times the density. The gap itself is not uniform."),
                (1 / 9, "That is the square of the mean gap. Square first, and then average."),
                (1 / 12, "The density has a factor of 2."),
            ],
        ),
        Number(
            "What is the variance of g²?",
            7 / 180,
            within=0.002,
            mistakes=[
                (1 / 15, "That is the mean of g⁴. Take away the square of the mean of g²."),
                (1 / 18, "That is the variance of g, and not of its square."),
            ],
        ),
        Number(
            "At what D is the standard deviation of the distances 1% of their mean?",
            0.35 / 0.01**2,
            within=100,
            mistakes=[
                (1.4 / 0.01**2, "That is for the squared distances. Use the distances themselves."),
                (0.35 / 0.01, "The relative spread shrinks like 1/√D, so square the 1% as well."),
            ],
        ),
    ],
    2: [
        Number(
            "What is the median distance to your nearest neighbour?",
            (1 - 2 ** (-1 / 500)) ** (1 / 10),
            within=0.005,
            mistakes=[
                (0.5 ** (1 / 10), "That is the median for one point. You want the nearest of all."),
                (
                    (1 / 500) ** (1 / 10),
                    "That ball holds one point on average. Find one that is empty half the time.",
                ),
                (
                    1 - 2 ** (-1 / 500),
                    "That is the small ball's share of the volume, not its radius.",
                ),
            ],
        ),
        Number(
            "How many times as many points would halve it?",
            2**10,
            within=25,
            mistakes=[
                (2, "That would do on a line. How much volume is left when the radius halves?"),
                (10**2, "The dimension is the power, and not the base."),
                (500 * 2**10, "That is the new number of points. Divide it by the old one."),
            ],
        ),
    ],
    3: Code(
        checks=[
            Check(
                "ball_point(np.array([3.0, 4.0]), 0.25)",
                hint="Divide the vector by its length. Then multiply it by the length you want.",
            ),
            Check(
                "ball_point(np.array([1.0, -2.0, 2.0]), 0.027)",
                hint="D is the number of entries in the vector that the function is given.",
            ),
            Check(
                "relative_spread(rng.random((40, 5)))",
                tolerance=0.002,
                hint="Divide the distances' standard deviation by their mean, with no diagonal.",
            ),
            Check(
                "relative_spread(rng.random((100, 100)))",
                tolerance=0.002,
                hint="Return a share, such as 0.25, and not a percentage.",
            ),
        ],
        mistakes=[
            Mistake(
                "A length of U crowds the points near the centre. Raise U to the power 1 / D.",
                replace="u ** (1 / len(normal))",
                by="u",
            ),
            Mistake(
                "The vector has a length of its own. Divide by that first.",
                replace=" / np.linalg.norm(normal)",
                by="",
            ),
            Mistake(
                "The diagonal is still there, and its zeros inflate the spread.",
                replace="[np.triu_indices(len(points), 1)]",
                by="",
            ),
            Mistake(
                "That is the standard deviation alone. Divide it by the mean.",
                replace="apart.std() / apart.mean()",
                by="apart.std()",
            ),
        ],
    ),
    # Any random order is right, so these checks look only at what all such orders share.
    4: Code(
        checks=[
            Check(
                "np.sort(one_order(np.arange(12).reshape(3, 4), rng), axis=1)",
                hint="Each image must stay in its row, and keep all of its own pixels.",
            ),
            Check(
                """
                copies = one_order(np.tile(range(30), (4, 1)), rng)
                len(np.unique([range(30), *copies], axis=0))  # distinct images
                """,
                hint="Copies of an image should come out like each other, and unlike the original.",
            ),
            Check(
                "np.sort(many_orders(np.arange(12).reshape(3, 4), rng), axis=1)",
                hint="Each image must stay in its row, and keep all of its own pixels.",
            ),
            Check(
                """
                copies = many_orders(np.tile(range(30), (4, 1)), rng)
                len(np.unique([range(30), *copies], axis=0))  # distinct images
                """,
                hint="Copies of an image should all come out different. Draw an order for each.",
            ),
        ],
        mistakes=[
            Mistake(
                "`one_order` shuffles the images. The pixels are the columns.",
                replace="rows[:, rng.permutation(rows.shape[1])]",
                by="rng.permutation(rows)",
            ),
            Mistake(
                "`one_order` gives each image an order of its own. Draw just one, for them all.",
                replace="rows[:, rng.permutation(rows.shape[1])]",
                by="rng.permuted(rows, axis=1)",
            ),
            Mistake(
                "`many_orders` gives every image the same order. Each needs its own.",
                replace="rng.permuted(rows, axis=1)",
                by="rng.permutation(rows, axis=1)",
            ),
            Mistake(
                "`many_orders` deals each pixel out among the images. Shuffle within each row.",
                replace="rng.permuted(rows, axis=1)",
                by="rng.permuted(rows, axis=0)",
            ),
        ],
    ),
    # No check has a tie, in distance or in the vote.
    6: Code(
        checks=[
            Check(
                "my_distances(np.array([[4, 5], [1, 0], [-5, 9]]), np.array([1, 1]))",
                hint="For each row, add up the squared gaps, and take the square root.",
            ),
            Check(
                """
                line = np.array([[9], [1], [4], [2], [8]])
                marks = np.array([5, 0, 7, 0, 5])
                [my_knn(line, marks, np.array([3.9]), k) for k in (1, 3)]
                """,
                hint="Find the k rows with the smallest distances. Return their commonest label.",
            ),
            Check(
                "[my_knn(digits[KNOWN], mnist.y[KNOWN], digits[n], 1) for n in NEW]",
                hint="Every feature counts towards the distance, however many there are.",
            ),
        ],
        mistakes=[
            Mistake(
                "Those are the squared distances. Take their square roots.",
                replace="np.sqrt(np.sum((X - new) ** 2, axis=1))",
                by="np.sum((X - new) ** 2, axis=1)",
            ),
            Mistake(
                "The furthest rows are voting. `np.argsort` puts the smallest first.",
                replace="[:k]",
                by="[-k:]",
            ),
            Mistake(
                "That averages the labels, as kNN does for regression. Classes need a vote.",
                replace="np.bincount(y[nearest]).argmax()",
                by="y[nearest].mean()",
            ),
            Mistake(
                "That is the number of votes. Return the label that won them.",
                replace=".argmax()",
                by=".max()",
            ),
        ],
        forbid=[
            "genlib.KNNClassifier",
            "genlib.KNNRegressor",
            "genlib.nearest_neighbours",
            "genlib.pairwise_distances",
        ],
    ),
}
