"""Problems on the no free lunch theorem."""

from collections.abc import Iterable
from typing import Any

import numpy as np
from numpy.random import Generator

from book._practice import (
    Explain,
    Number,
    Pick,
    Picture,
    Variant,
    problem,
    require,
    right,
    table,
    wrong,
)
from genlib.notebook import colours


def listed(items: Iterable[object]) -> str:
    return ", ".join(map(str, items))


@problem("The books must balance", kind="compute", section="pairing-the-worlds")
def the_books_must_balance(rng: Generator) -> Variant:
    method = ("A tree", "A neural network", "A 1-NN classifier")[rng.integers(3)]
    bits, unseen = int(rng.integers(4, 6)), int(rng.integers(5, 9))
    seen, worlds = 2**bits - unseen, 2**unseen
    total = worlds * unseen // 2
    family = worlds * int(rng.integers(1, 4)) // 8
    error = float(rng.choice([0.25, 0.3, 0.35, 0.4, 0.6, 0.65, 0.7, 0.75]))
    inside = round(family * unseen * error)
    # Whatever the predictions, the worlds have these numbers of mistakes.
    counts = sorted(world.bit_count() for world in range(worlds))
    require(sum(counts[:family]) <= inside <= sum(counts[-family:]))
    rest = (total - inside) / ((worlds - family) * unseen)
    own = inside / (family * unseen)
    return Variant(
        f"An input is {bits} bits, and a *world* gives each input a label, 0 or 1, with no noise. "
        f"{method} is trained on {seen} distinct inputs and their labels. It then predicts every "
        "unseen input. Consider all the worlds that agree with the training set.",
        [
            Number(
                "Its predictions are marked in each of these worlds. How many mistakes does it "
                "make on unseen inputs, in total?",
                total,
                marks=2,
                mistakes=[
                    (2 * total, "That is the number of answers marked. Not all are wrong."),
                    (worlds / 2, "That is the total for one unseen input."),
                    (unseen / 2, "That is the average for one world."),
                ],
                working=f"There are {2**bits} − {seen} = {unseen} unseen inputs, so $2^{unseen}$ = "
                f"{worlds} worlds agree. Each prediction is wrong in half of them, which makes "
                f"{unseen} × {worlds // 2} = {total:,} mistakes.",
            ),
            Number(
                f"In {family} of these worlds, it makes {inside} mistakes altogether. What share "
                "of the unseen inputs does it get wrong, on average, in the other worlds?",
                rest,
                within=0.005,
                share=True,
                marks=2,
                mistakes=[
                    (0.5, "That is the average over all the worlds, and some have been taken out."),
                    (1 - own, "That would hold only if the two groups were of equal size."),
                ],
                working=f"The total is fixed, so {total:,} − {inside} = {total - inside} mistakes "
                f"are left. They fall among {worlds - family} × {unseen} = "
                f"{(worlds - family) * unseen:,} answers, a share of {rest:.3f}.",
            ),
            Explain(
                "Prove that any other method would have the same total in part (a). Assume that "
                "it uses no random numbers.",
                [
                    "Fix an unseen input. Pair each world with the twin that has the opposite "
                    "label there, and is the same elsewhere.",
                    "Twins give the same training set, so any method predicts the same in both.",
                    "That prediction is wrong in exactly one twin of each pair. Adding over pairs "
                    "and unseen inputs gives a total that does not depend on the method.",
                ],
            ),
        ],
    )


@problem("A world to fail in", kind="compute", section="who-wins-where")
def a_world_to_fail_in(rng: Generator) -> Variant:
    size = int(rng.integers(9, 12))
    inputs = [int(x) for x in rng.permutation(size) + 1]
    seen, unseen = sorted(inputs[:5]), sorted(inputs[5:])
    y = {x: int(rng.integers(2)) for x in seen}
    require(sum(y.values()) in (2, 3))
    contrary = bool(rng.integers(2))

    def predict(x: int) -> int:
        """From the training rows other than ``x`` itself."""
        nearest = min((each for each in seen if each != x), key=lambda each: abs(each - x))
        return y[nearest] ^ contrary

    guesses = [predict(x) for x in unseen]
    opposite = [1 - guess for guess in guesses]
    truth = [int(label) for label in rng.integers(2, size=len(unseen))]
    misses = sum(guess != label for guess, label in zip(guesses, truth, strict=True))
    require(0 < misses < len(unseen) and len(set(guesses)) == 2)
    left_out = [predict(x) for x in seen]
    slips = sum(guess != y[x] for guess, x in zip(left_out, seen, strict=True))
    require(0 < slips < 5)
    nearly = opposite.copy()
    nearly[rng.integers(len(unseen))] ^= 1
    return Variant(
        f"The inputs are the whole numbers from 1 to {size}. A *world* gives each a label, 0 or 1. "
        "Here is the training set."
        + table(["$x$", *seen], ["$y$", *y.values()])
        + "A method finds the nearest training input, taking the smaller one in a tie. It predicts "
        + ("the **opposite** of that input's label." if contrary else "that input's label."),
        [
            Number(
                f"In one world, the unseen inputs {listed(unseen)} have the labels "
                f"{listed(truth)}. What is the off-training-set error: the share of them that the "
                "model gets wrong?",
                misses / len(unseen),
                within=0.01,
                share=True,
                marks=2,
                mistakes=[
                    (1 - misses / len(unseen), "That is the share that it gets right."),
                    (misses / size, "Divide by the number of unseen inputs only."),
                ],
                working=f"Applying the rule to each gives {listed(guesses)}. That gets {misses} "
                f"of the {len(unseen)} wrong, which is {misses / len(unseen):.2f}.",
            ),
            Pick(
                "Which labels for those inputs, in the same order, make a world in which the "
                "model gets every one wrong?",
                [
                    right(listed(opposite), "Each label is the opposite of the prediction."),
                    wrong(listed(guesses), "Those are its predictions, so it gets them all right."),
                    wrong(listed(nearly), "One of these labels agrees with its prediction."),
                    wrong(
                        "There are no such labels",
                        "The training set leaves them free, so they can contradict any model.",
                    ),
                ],
            ),
            Number(
                "Take the world that agrees with the training set and is worst for this model. "
                "What error does leave-one-out cross-validation on the training set report?",
                slips / 5,
                within=0.01,
                share=True,
                marks=2,
                mistakes=[
                    (1, "Cross-validation sees no hidden label. Predict each row from the others."),
                    *[(0, "A row that is left out cannot be its own neighbour.")] * (not contrary),
                    (1 - slips / 5, "That is the share that it gets right."),
                ],
                working="Cross-validation sees only the training rows, so the hidden labels make "
                f"no difference. Leaving out each row in turn gives {listed(left_out)}, against "
                f"the labels {listed(y.values())}. That gets {slips} of the 5 wrong, or "
                f"{slips / 5:g}.",
            ),
        ],
    )


@problem("Betting on a prior", kind="read a figure", section="what-if-some-worlds-are-likelier")
def betting_on_a_prior(rng: Generator) -> Variant:
    worlds = [(0, 0), (0, 1), (1, 0), (1, 1)]
    twentieths = rng.multinomial(16, rng.dirichlet([1.5] * 4)) + 1
    require(twentieths.max() <= 10)
    chances = [int(n) / 20 for n in twentieths]
    ones = [chances[2] + chances[3], chances[1] + chances[3]]  # that u, and v, has the label 1
    require(min(abs(chance - 0.5) for chance in ones) > 0.01)

    def wrong_at(guess: tuple[int, int]) -> list[float]:
        return [abs(label - chance) for label, chance in zip(guess, ones, strict=True)]

    errors = [sum(wrong_at(guess)) / 2 for guess in worlds]
    tried, asked = int(rng.integers(4)), int(rng.integers(2))
    require(abs(errors[tried] - 0.5) > 0.02)
    at_u, at_v = wrong_at(worlds[tried])
    names = [f"{u}, {v}" for u, v in worlds]

    def draw(ax: Any) -> None:
        ax.bar(range(4), chances, width=0.6, color=colours.TRUTH, zorder=2)
        ax.set_xticks(range(4), names)
        ax.set(ylim=(0, 0.52), yticks=np.arange(11) / 20)
        ax.set(xlabel="labels of u, v", ylabel="probability")
        ax.grid(True, axis="y")

    return Variant(
        "Two inputs, $u$ and $v$, are unseen, and each has the label 0 or 1. So four worlds agree "
        "with the training set. The figure gives their probabilities, which are multiples of "
        "0.05. A model's off-training-set error is the share of the two that it gets wrong.",
        [
            Number(
                f"What is the probability that ${'uv'[asked]}$ has the label 1?",
                ones[asked],
                within=0.01,
                share=True,
                mistakes=[
                    (chances[2 - asked], "More than one world gives it that label."),
                    (0.5, "That holds if twin worlds are equally likely. Compare the bars."),
                ],
                working="Add the two worlds that give it that label: "
                f"{chances[2 - asked]:g} + {chances[3]:g} = {ones[asked]:g}.",
            ),
            Number(
                f"A model predicts {worlds[tried][0]} for $u$ and {worlds[tried][1]} for $v$. "
                "What is its expected off-training-set error?",
                errors[tried],
                within=0.01,
                share=True,
                marks=2,
                mistakes=[
                    (1 - chances[tried], "A world with one mistake has an error of only a half."),
                    (2 * errors[tried], "That is the number of mistakes. Make it a share."),
                ],
                working=f"Adding bars, it is wrong at $u$ with probability {at_u:g}, and at $v$ "
                f"with probability {at_v:g}. The expected error is their mean, {errors[tried]:g}.",
            ),
            Pick(
                "Which predictions have the lowest expected error?",
                [
                    right(
                        f"{u} for u, and {v} for v",
                        f"Each input gets its likelier label. The expected error is {error:g}.",
                    )
                    if error == min(errors)
                    else wrong(f"{u} for u, and {v} for v", "Take one input at a time.")
                    for (u, v), error in zip(worlds, errors, strict=True)
                ],
            ),
            Pick(
                "The no free lunch theorem is proved by pairing twin worlds, which differ at one "
                "unseen input. Which step of the proof fails here?",
                [
                    right(
                        "The twins are equally likely to be true",
                        "Their bars differ, so a method can bet on the likelier twin.",
                    ),
                    wrong(
                        "The twins give the same training set",
                        "They still do, since they differ only at an unseen input.",
                    ),
                    wrong(
                        "A prediction is right in exactly one twin",
                        "It still is, since their labels there are opposite.",
                    ),
                ],
            ),
        ],
        picture=Picture(
            "Four bars give the probability of each pair of labels for u and v. "
            + " ".join(f"For {name} it is {p:g}." for name, p in zip(names, chances, strict=True)),
            draw,
        ),
    )


@problem("A free lunch is announced", kind="diagnose", section="what-the-theorem-does-not-say")
def a_free_lunch_is_announced(rng: Generator) -> Variant:
    trials = int(rng.choice([10_000, 20_000, 40_000]))
    repeats = trials * int(rng.integers(6, 15)) // 20
    unseen = trials - repeats
    cause = int(rng.integers(3))
    rate = (rng.uniform(0.496, 0.504), rng.uniform(0.2, 0.4), rng.uniform(0.58, 0.68))[cause]
    mistakes = round(rate * unseen)
    off, uniform = mistakes / unseen, unseen / trials / 2
    evidence = f"Its error on unseen inputs is {off:.3f}, where uniform worlds would give 0.5."
    accounts = (
        "Memory alone explains them, and the worlds may be uniform",
        "The worlds are not uniform, and they suit the method's bias",
        "The worlds are not uniform, and they defy the method's bias",
    )
    return Variant(
        f"A team runs {trials:,} independent trials. In each, a program makes a *world*, which "
        "labels every input 0 or 1 with no noise. The team trains its method on some rows, and "
        "tests the model on one random input.\n\n"
        f"The models make {mistakes:,} mistakes in all, and the team announces that it has beaten "
        "the no free lunch theorem, since that is under half. You find that in "
        f"{repeats:,} trials the test input was also a training input. "
        "None of the mistakes came in those trials.",
        [
            Number(
                "What is the error rate on inputs that were not in the training set?",
                off,
                within=0.005,
                share=True,
                mistakes=[(mistakes / trials, "That includes the inputs that had been seen.")],
                working=f"All the mistakes fall in the other {unseen:,} trials, so the rate is "
                f"{mistakes:,} / {unseen:,} = {off:.3f}.",
            ),
            Number(
                "Suppose that every possible world were equally likely. With the same repeats, "
                "all answered correctly, what error rate would you expect over all the trials?",
                uniform,
                within=0.005,
                share=True,
                marks=2,
                mistakes=[
                    (0.5, "The theorem speaks only of unseen inputs."),
                    (repeats / trials / 2, "It is the unseen inputs on which it must guess."),
                ],
                working=f"Any method would expect to get half of the {unseen:,} unseen inputs "
                f"wrong. With no other mistakes, that is {unseen // 2:,} / {trials:,} = "
                f"{uniform:g}.",
            ),
            Pick(
                "Which account fits the results best?",
                [
                    *(
                        right(text, evidence)
                        if i == cause
                        else wrong(text, "Compare its error on unseen inputs with a coin's.")
                        for i, text in enumerate(accounts)
                    ),
                    wrong(
                        "The method is flexible enough to lie outside the theorem",
                        "The theorem covers anything that turns a training set into predictions.",
                    ),
                ],
            ),
        ],
    )


@problem(
    "Let cross-validation choose?",
    kind="choose and justify",
    section="can-cross-validation-choose-for-us",
)
def let_cross_validation_choose(rng: Generator) -> Variant:
    smooth = float(rng.choice([0.05, 0.1, 0.15, 0.3, 0.4, 0.6, 0.7, 0.85, 0.9, 0.95]))
    low, high = int(rng.integers(1, 6)) / 20, int(rng.integers(14, 20)) / 20
    skill = float(rng.choice([0.7, 0.75, 0.8, 0.9]))
    rough = 1 - smooth
    nearest = smooth * low + rough * high
    on_smooth = skill * low + (1 - skill) * (1 - low)
    on_rough = skill * (1 - high) + (1 - skill) * high
    chosen = smooth * on_smooth + rough * on_rough
    errors = [nearest, 1 - nearest, chosen]
    require(np.diff(sorted(errors))[0] >= 0.02)
    methods = ("Plain 1-NN", "The contrarian", "The selector")
    totals = (
        f"The expected error is {nearest:.3f} for 1-NN, {1 - nearest:.3f} for the contrarian "
        f"and {chosen:.3f} for the selector."
    )
    return Variant(
        "Your next problem has labels 0 and 1, and will be of one of two kinds. The table gives "
        "the chance of each kind, and the error of 1-NN on its unseen inputs."
        + table(
            ["Kind", "Chance", "Error of 1-NN"],
            ["Smooth", f"{smooth:.2f}", f"{low:.2f}"],
            ["Rough", f"{rough:.2f}", f"{high:.2f}"],
        )
        + "The *contrarian* always predicts the opposite of 1-NN. The *selector* uses "
        "cross-validation to choose one of the two. On both kinds it chooses the better with "
        f"probability {skill:g}, and then has the error of the method that it chose.",
        [
            Number(
                "What is the expected error of the contrarian on unseen inputs?",
                1 - nearest,
                within=0.005,
                share=True,
                mistakes=[
                    (nearest, "That is for 1-NN. The contrarian is wrong when 1-NN is right."),
                    (1 - (low + high) / 2, "The two kinds are not equally likely."),
                ],
                working="It is wrong exactly when 1-NN is right. Weighting by the chances, "
                f"{smooth:g} × {1 - low:g} + {rough:g} × {1 - high:g} = {1 - nearest:g}.",
            ),
            Number(
                "What is the expected error of the selector on unseen inputs?",
                chosen,
                within=0.005,
                share=True,
                marks=2,
                mistakes=[
                    (smooth * low + rough * (1 - high), "It does not always choose the better."),
                    (0.5, "That is the average when every possible world is equally likely."),
                ],
                working=f"On a smooth problem it averages {skill:g} × {low:g} + {1 - skill:g} × "
                f"{1 - low:g} = {on_smooth:g}. On a rough one the contrarian is better, so it "
                f"averages {skill:g} × {1 - high:g} + {1 - skill:g} × {high:g} = {on_rough:g}. "
                f"Weighting these by the chances gives {chosen:.3f}.",
            ),
            Pick(
                "You must commit to a method now. Which has the lowest expected error?",
                [
                    right(name, totals)
                    if error == min(errors)
                    else wrong(name, "Work out the expected error of all three, and compare.")
                    for name, error in zip(methods, errors, strict=True)
                ],
            ),
            Explain(
                "A colleague says: “The selector adapts to the data, so it would beat a coin on "
                "unseen inputs even if all labellings were equally likely.” Is that so? What "
                "does the selector assume?",
                [
                    "No. Choosing and refitting is one more method. Twin worlds give it the same "
                    "training set and so the same choice, and it averages one half.",
                    "It assumes that a method that predicted held-out rows well will predict "
                    "unseen ones well. That fails when each label is a separate coin flip.",
                ],
            ),
        ],
    )
