"""How the exercises on the no free lunch theorem are checked."""

from book._practice import Check, Code, Mistake, Number

EXERCISES = {
    1: [
        Number(
            "In how many worlds do you make exactly two mistakes?",
            6,
            mistakes=[
                (8, "That is how often one prediction is wrong. Count the pairs of predictions."),
                (12, "That counts each pair of wrong predictions twice."),
                (1, "It can be any two of the predictions that are wrong."),
            ],
        ),
        Number(
            "With the most cautious predictions, in how many worlds are all four wrong?",
            1,
            mistakes=[(0, "Every way of filling in the blanks is a world, whatever you predict.")],
        ),
        Number(
            "What is your average error over all eight rows?",
            2 / 8,
            within=0.005,
            share=True,
            mistakes=[
                (1 / 2, "That is the error on the hidden rows. You get the seen ones right."),
                (3 / 4, "That is the share that you get right."),
            ],
        ),
    ],
    2: [
        Number(
            "What is the expected error of the best predictions, on the unseen rows?",
            1 / 4,
            within=0.005,
            share=True,
            mistakes=[
                (1 / 2, "That needs all worlds to be equally likely. You now know more."),
                (
                    3 / 8,
                    "You can do better. Count the 1s that you have seen, and then give each "
                    "hidden row its likelier label.",
                ),
                (1 / 8, "That is the error over all eight rows. Count only the unseen ones."),
            ],
        ),
        Number(
            "What is the number of the step that fails?",
            4,
            mistakes=[
                (2, "The twin can still be written down, and it gives the same training set."),
                (3, "The method still predicts the same in both twins, and is right in just one."),
            ],
        ),
    ],
    3: Code(
        checks=[
            Check(
                """
                line, marks = np.array([[0], [1], [8], [9]]), np.array([0, 0, 1, 0])
                nightmare(KNNClassifier(1), line, marks, [0, 2], [1, 3])
                """,
                hint="Keep the seen labels. Give each unseen row the opposite of its prediction.",
            ),
            Check(
                """
                labels = problems["switch"].copy()
                nightmare(TreeClassifier(), bits, labels, *splits[0])[::16]
                """,
                hint="Fit the model that the function is given, to the seen rows alone.",
            ),
        ],
        mistakes=[
            Mistake(
                "In that world the model is always right. Reverse its predictions.",
                replace="1 - model.predict(X[unseen])",
                by="model.predict(X[unseen])",
            ),
            Mistake(
                "That reverses the old labels, which repairs any mistake that the model made. "
                "Reverse what it predicts, after training on the seen rows alone.",
                replace="1 - model.predict(X[unseen])",
                by="1 - y[unseen]",
            ),
            Mistake(
                "The seen labels have changed too, so the method would learn another model.",
                replace="world[unseen] = 1 - model.predict(X[unseen])",
                by="world = 1 - model.predict(X)",
            ),
        ],
    ),
    4: Code(
        checks=[
            Check(
                "expected_off_error(4, 1)",
                hint="With q = 1 every world has the same weight, so the theorem applies.",
            ),
            Check(
                "expected_off_error(4, 0.5)",
                hint="A world's weight is q to the power of its roughness.",
            ),
            Check(
                "[expected_off_error(n, 0.25) for n in (1, 2)]",
                hint="Train 1-NN on the first n inputs, and use the q that you are given.",
            ),
        ],
        mistakes=[
            Mistake(
                "Every world counts equally there, whatever q is. Weight them by the prior.",
                replace="np.average(off, weights=q**roughness)",
                by="off.mean()",
            ),
            Mistake(
                "The weight is q to the power of the roughness, and not q times it.",
                replace="q**roughness",
                by="q * roughness",
            ),
            Mistake(
                "Divide by the sum of the weights, and not by the number of worlds.",
                replace="np.average(off, weights=q**roughness)",
                by="np.mean(off * q**roughness)",
            ),
            Mistake(
                "The method should train on the first n inputs. Those are the rest.",
                replace="inputs[:n]",
                by="inputs[n:]",
            ),
        ],
    ),
}
