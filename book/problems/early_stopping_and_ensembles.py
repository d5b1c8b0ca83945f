"""Problems on early stopping and ensembles."""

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
from genlib.notebook import key
from genlib.notebook.looks import TRAIN_CURVE, VALIDATION_CURVE


@problem("How long to wait", kind="read a figure", section="how-do-we-know-when-to-stop")
def how_long_to_wait(rng: Generator) -> Variant:
    # Two valleys, of which the second is the deeper. A setback lies between them.
    first, setback = int(rng.integers(2, 5)), int(rng.integers(2, 5))
    patience, dip = int(rng.integers(2, 6)), int(rng.integers(6, 9))
    second, lowest = first + setback + 1, dip - int(rng.integers(1, 3))
    errors = [
        *range(dip + first - 1, dip - 1, -1),
        *(dip + int(rise) for rise in rng.integers(1, 3, size=setback)),
        lowest,
        *(lowest + int(rise) for rise in np.sort(rng.integers(1, 5, size=12 - second))),
    ]
    training = [round(1 + 5 * 0.7**step, 1) for step in range(12)]
    kept = second if patience > setback else first
    stop = kept + patience
    require(stop <= 12)

    def draw(ax: Any) -> None:
        ax.plot(range(1, 13), errors, label="validation", **VALIDATION_CURVE)
        ax.plot(range(1, 13), training, label="training", **TRAIN_CURVE | {"ls": "--"})
        ax.set(xticks=range(1, 13), ylim=(0, 12), yticks=range(13), xlabel="step", ylabel="MSE")
        ax.grid(True, axis="both")
        key(ax)

    return Variant(
        "The figure shows a run of stochastic gradient descent that was left to go on for 12 "
        f"steps. Suppose that it had used early stopping, with a patience of {patience}. Training "
        "then halts as soon as that many steps in a row have failed to beat the best so far.",
        [
            Number(
                "At which step would training halt?",
                stop,
                marks=2,
                mistakes=[
                    (kept, "At that step, nobody knows yet that the next ones will be worse."),
                    (stop + 1, "It halts on the last of the failures, without another step."),
                ],
                working=(
                    f"Step {first} is followed by only {setback} failures, and then step {second} "
                    "beats it, so the count starts again. "
                    if kept == second
                    else f"The validation error falls until step {first}. "
                )
                + f"The {patience} steps after step {kept} all fail to beat its "
                f"{errors[kept - 1]}, so training halts at step {stop}.",
            ),
            Number(
                "What is the validation MSE of the model that early stopping would return?",
                errors[kept - 1],
                within=0.2,
                mistakes=[
                    (errors[stop - 1], "Early stopping does not keep the last weights."),
                    (lowest, "The run halts before it gets that far.")
                    if kept == first
                    else (dip, "The run has enough patience to get past that valley."),
                ],
                working=f"It goes back to the best step that it saw, step {kept}, where the "
                f"validation MSE is {errors[kept - 1]}.",
            ),
            Number(
                "What is the least patience that reaches the lowest validation MSE in the figure?",
                setback + 1,
                mistakes=[(setback, "With that patience, the run gives up one step too soon.")],
                working=f"The lowest is at step {second}. To get there, the run must survive the "
                f"{setback} failures after step {first}, so it needs a patience of {setback + 1}.",
            ),
            Pick(
                "What should you report as the returned model's generalisation error?",
                [
                    right(
                        "Its error on rows that had no say in the run",
                        "Only a test set is free of both the fitting and the choice of step.",
                    ),
                    wrong(
                        "Its error on the validation rows",
                        "The step was picked because that error was low, so it is optimistic.",
                    ),
                    wrong(
                        "The mean validation error over the whole run",
                        "That mostly describes models which you threw away.",
                    ),
                ],
            ),
        ],
        picture=Picture(
            f"At steps 1 to 12, the validation MSE is {', '.join(map(str, errors))}. The training "
            f"MSE falls smoothly from {training[0]:g} to {training[-1]:g}.",
            draw,
            size=(4.4, 3.3),
        ),
    )


@problem(
    "A stopping time as a penalty",
    kind="compute",
    section="why-does-the-pattern-come-before-the-noise",
)
def stopping_time_as_a_penalty(rng: Generator) -> Variant:
    rows, eta = int(rng.choice([40, 50, 80, 100, 200])), float(rng.choice([0.02, 0.05, 0.1]))
    steps, rate = int(rng.choice([20, 25, 40, 50])), float(rng.choice([0.01, 0.02, 0.04, 0.05]))
    kappa, lam = rate * rows / (2 * eta), rows / (2 * eta * steps)
    share = 1 - (1 - rate) ** steps
    slower, longer = (int(k) for k in rng.choice([2, 4, 5], size=2))
    effect = int(np.sign(longer - slower)) + 1
    effects = [
        "A larger λ, with more bias and less variance",
        "The same λ, with much the same bias and variance",
        "A smaller λ, with less bias and more variance",
    ]
    return Variant(
        f"A linear model is trained on $N = {rows}$ rows by gradient descent on the MSE, with no "
        rf"penalty. The weights start at zero, the step size is $\eta = {eta:g}$, and training "
        f"stops after {steps} steps. Along a direction of curvature κ, the MSE is "
        r"$\frac{\kappa}{N} (w - \hat w_\text{LS})^2$ plus a constant, where $\hat w_\text{LS}$ is "
        "the least-squares weight.",
        [
            Number(
                f"One direction has κ = {kappa:g}. What share of its least-squares weight has "
                "been learnt when training stops?",
                share,
                share=True,
                within=0.01,
                marks=2,
                mistakes=[
                    (1 - share, "That is the share that is still to go."),
                    (1 - (1 - rate / 2) ** steps, "The slope of a square has a factor of 2."),
                    (rate * steps, "Each step covers a share of what is left, so they shorten."),
                ],
                working=f"Each step covers a fraction 2ηκ / N = {rate:g} of the distance still to "
                rf"go. What is left is ${1 - rate:g}^{{{steps}}} \approx {1 - share:.3f}$, so "
                f"{share:.3f} has been learnt.",
            ),
            Number(
                r"Ridge adds $\lambda \|w\|^2$ to the sum of the squared misses. Which λ keeps "
                "the same share as this run does in the very flat directions?",
                lam,
                within=0.1,
                marks=2,
                mistakes=[
                    (lam / rows, "That constant would stand beside the mean, not the sum."),
                    (2 * lam, "Each step's share has a factor of 2 in it."),
                ],
                working="When κ is tiny, τ steps keep about 2ηκτ / N, and ridge keeps about "
                r"κ / λ. These match when $\lambda = N / (2 \eta \tau)$, which is "
                f"{rows}/{2 * eta * steps:g} = {lam:g}.",
            ),
            Pick(
                f"A second run from zero has step size {eta / slower:g}, and stops after "
                f"{steps * longer} steps. Compared with the first, what does it act like?",
                [
                    right(
                        text,
                        f"The product ητ was {eta * steps:g}, and is now "
                        f"{eta * steps * longer / slower:g}. λ varies as its inverse.",
                    )
                    if i == effect
                    else wrong(text, "Look at the step size and the number of steps together.")
                    for i, text in enumerate(effects)
                ],
            ),
        ],
    )


@problem(
    "Can the ensemble get there?",
    kind="choose and justify",
    section="can-many-bad-models-make-a-good-one",
)
def can_the_ensemble_get_there(rng: Generator) -> Variant:
    v, rho = int(rng.choice([20, 30, 40, 50, 60])), float(rng.choice([0.2, 0.3, 0.4, 0.6]))
    members = int(rng.choice([2, 4, 5]))
    bias2, noise = int(rng.integers(6, 16)), int(rng.integers(5, 16))
    floor = rho * v
    variance = floor + (v - floor) / members
    limits = [bias2 + noise + variance, bias2 + noise + floor, bias2 + noise, noise]
    need = int(rng.integers(3))
    target = round((limits[need] + limits[need + 1]) / 2)
    require(min(abs(target - limit) for limit in limits) >= 1)
    advice = {
        "More members of the same kind can reach it": (
            "More members take the error down towards bias² plus noise plus the floor ρv."
        ),
        "More members cannot, but less correlated ones could": (
            "That holds when the target is out of reach only because of the floor ρv."
        ),
        "No averaging can, so the members need less bias": (
            "That holds when the target would be missed even with no variance at all."
        ),
    }
    return Variant(
        f"A simulation studies bagged trees over many training sets. One member has a bias² of "
        f"{bias2} and a variance of {v}. The average of {members} members has a variance of "
        f"{variance:g}. The noise has variance {noise}. You need an expected squared error below "
        f"{target} on fresh data.",
        [
            Number(
                "What is the correlation ρ between two members?",
                rho,
                within=0.01,
                marks=2,
                mistakes=[
                    (variance / v, "With so few members, some of their disagreement is left."),
                    (variance / v - 1 / members, "Only the part that is not shared is divided."),
                ],
                working=rf"The average has variance $\rho v + (1 - \rho) v / B$. So {variance:g} = "
                f"{v / members:g} + {v - v / members:g}ρ, and ρ = {rho:g}.",
            ),
            Number(
                "What does the expected squared error tend to, as members are added without limit?",
                limits[1],
                within=0.25,
                mistakes=[
                    (limits[2], "The members share a training set, so some variance stays."),
                    (floor + noise, "Averaging leaves the bias of one member."),
                    (floor + bias2, "Fresh targets bring their noise too."),
                ],
                working=f"The variance falls to its floor, ρv = {floor:g}. Bias² and noise do not "
                f"change, so the error tends to {bias2} + {floor:g} + {noise} = {limits[1]:g}.",
            ),
            Pick(
                "You could add members, or also lower ρ towards 0 with each member's bias and "
                "variance unchanged. Can you reach the target?",
                [
                    (right if i == need else wrong)(text, reason)
                    for i, (text, reason) in enumerate(advice.items())
                ],
            ),
            Explain(
                "Justify your choice, and name a practical step towards the target.",
                [
                    f"More members lead towards {limits[1]:g}, and with ρ = 0 they would lead "
                    f"towards {limits[2]}. The target of {target} is "
                    f"{['above both', 'between the two', 'below both'][need]}.",
                    [
                        "Draw more bootstrap samples and grow a tree on each. That shrinks the "
                        "disagreement term, and adds no capacity.",
                        "Make the members less alike, as a random forest does by offering each "
                        "split only a random few of the features.",
                        "Averaging cannot remove bias, so grow deeper trees, or boost them.",
                    ][need],
                ],
            ),
        ],
    )


@problem("Check the bagging", kind="diagnose", section="can-many-bad-models-make-a-good-one")
def check_the_bagging(rng: Generator) -> Variant:
    rows, members = 20 * int(rng.integers(8, 26)), int(rng.choice([5, 10, 20]))
    v, rho = int(rng.choice([30, 40, 50, 60])), float(rng.choice([0.2, 0.3, 0.4]))
    single = v + int(rng.integers(25, 45))
    distinct = rows * (1 - (1 - 1 / rows) ** rows)
    variance = rho * v + (1 - rho) * v / members
    bagged = single - v + variance
    findings = {  # the finding: different rows in a sample, validation MSE, and how it shows
        "Nothing: this is what bagging should give": (
            distinct,
            bagged,
            "Sound bagging would come close to both of your predictions.",
        ),
        "The rows are drawn without replacement": (
            rows,
            single,
            "Then every sample holds every row, and all the trees are the same.",
        ),
        "Every tree gets the same bootstrap sample": (
            distinct,
            single,
            "Then each sample looks right, but ρ is 1, and averaging gains nothing.",
        ),
        "Validation rows are among the training rows": (
            distinct,
            0.3 * bagged,
            "Then the samples look right, but the error is lower than averaging can explain.",
        ),
    }
    finding = list(findings)[rng.integers(4)]
    seen, error, _ = findings[finding]
    if seen < rows:  # one sample strays a little from the average
        seen += int(rng.choice([-6, -5, -4, 4, 5, 6]))
    return Variant(
        f"A program is meant to bag {members} deep trees on a training set of {rows} rows. "
        "Growing a tree involves no randomness of its own. On problems like this, one tree grown "
        f"on a bootstrap sample has an expected MSE of {single} on fresh data, of which {v} is "
        f"variance. Two such trees have a correlation of {rho:g}.\n\nThe program reports that its "
        f"first sample holds {seen:.0f} different rows, and that the ensemble's MSE on a large "
        f"validation set is {error + rng.uniform(-1.5, 1.5):.1f}.",
        [
            Number(
                "On average, how many different rows should a bootstrap sample hold?",
                distinct,
                within=3,
                mistakes=[
                    (rows - distinct, "That is how many rows are left out."),
                    (rows, "That is the number of draws. Some of them repeat a row."),
                ],
                working=f"A row is missed by all {rows} draws with chance "
                rf"$(1 - 1/{rows})^{{{rows}}} \approx 0.37$. So about 63% of the rows appear, "
                f"which is about {distinct:.0f}.",
            ),
            Number(
                "What MSE should the ensemble have on fresh data, on average?",
                bagged,
                within=0.2,
                marks=2,
                mistakes=[
                    (single - v + v / members, "That would need the trees to be independent."),
                    (variance, "That is the variance alone. Bias² and noise remain."),
                    (single - v + rho * v, "That is the limit, with endless members."),
                ],
                working=f"Bias² and noise make up {single} − {v} = {single - v}, and averaging "
                rf"leaves them alone. The variance becomes $\rho v + (1 - \rho) v / B$, which is "
                f"{rho * v:g} + {(1 - rho) * v:g}/{members} = {variance:g}. The total is "
                f"{bagged:g}.",
            ),
            Pick(
                "What is most likely to be wrong with the program?",
                [
                    (right if text == finding else wrong)(text, sign)
                    for text, (_, _, sign) in findings.items()
                ],
                marks=2,
            ),
        ],
    )


# Each model has a remedy for overfitting, one for underfitting, and one that helps with neither.
REMEDIES = {
    "a linear model, fitted by the least-squares formula": [
        (
            "Add a ridge penalty, tuned on validation data",
            "A penalty shrinks the weights, which removes variance at some cost in bias.",
        ),
        (
            "Add squares and products of the features",
            "More features add capacity, which removes bias at some cost in variance.",
        ),
        (
            "Standardise the features, and refit",
            "The weights change to undo the scaling, so the predictions stay put.",
        ),
    ],
    "a single regression tree": [
        (
            "Bag 100 trees of the same size",
            "Averaging removes much of the variance of unsteady trees, but none of their bias.",
        ),
        (
            "Boost 100 trees of the same size",
            "Each tree is fitted to the training misses that are left, which removes bias.",
        ),
        (
            "Standardise the features, and refit",
            "A tree uses only the order of each feature's values, so its predictions stay put.",
        ),
    ],
    "a large neural network, trained from small weights by many steps of gradient descent": [
        (
            "Stop sooner, at a step chosen on validation data",
            "Fewer steps act like a larger penalty, which removes variance and adds bias.",
        ),
        (
            "Train for longer, while watching validation data",
            "More steps act like a smaller penalty, which removes bias and adds variance.",
        ),
        (
            "Halve the step size, and take twice as many steps",
            "The product of the two stays the same, so the run ends in much the same place.",
        ),
    ],
}


@problem("Match the remedy", kind="choose and justify", section="which-strategy-wins")
def match_the_remedy(rng: Generator) -> Variant:
    model, overfits = list(REMEDIES)[rng.integers(3)], bool(rng.integers(2))
    target = rng.choice(
        ["delivery times, in minutes", "daily sales, in crates", "taxi fares, in £"]
    )
    noise = int(rng.integers(4, 11))
    validation = noise + int(rng.integers(4, 10))
    train = int(rng.integers(1, noise // 2 + 1)) if overfits else validation - 0.5
    if overfits and "tree" in model:
        train = 0
    remedy, reason = REMEDIES[model][not overfits]
    excess = validation**2 - noise**2
    return Variant(
        f"A team predicts {target}, with {model}. No more rows can be had. The noise in the "
        f"targets is known to have a standard deviation of {noise}. The validation set is large."
        + table(
            ["Rows", "RMSE"], ["Training", f"{train:.1f}"], ["Validation", f"{validation:.1f}"]
        ),
        [
            Number(
                "At most, how much could any remedy take off the validation MSE, on average?",
                excess,
                within=0.5,
                marks=2,
                mistakes=[
                    ((validation - noise) ** 2, "It is squared errors that add. Square first."),
                    (validation**2 - train**2, "The limit is set by the noise, not by the gap."),
                    (validation - noise, "That is a fall in the RMSE. The question asks for MSE."),
                ],
                working=f"The MSE is {validation}² = {validation**2}. No model can remove the "
                f"noise, {noise}² = {noise**2}. That leaves {excess} for bias² and variance.",
            ),
            Pick(
                "Which change is most likely to help?",
                [
                    (right if text == remedy else wrong)(text, effect)
                    for text, effect in REMEDIES[model]
                ],
            ),
            Explain(
                "Justify your choice: say what is wrong, and how the change acts on it.",
                [
                    "The training error is well below the noise, and the validation error is far "
                    "above it. The model overfits: the trouble is variance."
                    if overfits
                    else "The two errors are close together, and both are far above the noise. "
                    "The model underfits: the trouble is bias.",
                    reason,
                ],
            ),
        ],
    )
