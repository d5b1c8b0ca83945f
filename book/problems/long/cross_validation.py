"""Long questions on cross-validation."""

import math

import numpy as np
from numpy.random import Generator

from book._practice import Explain, Number, Variant, one_of, problem, require, table
from book._practice.long import derivation, judgement


@problem(
    "Five jobs, one fit",
    kind="choose and justify",
    section="what-if-there-are-too-few-rows-to-spare",
)
def five_jobs(rng: Generator) -> Variant:
    x = np.sort(rng.choice(range(1, 10), size=5, replace=False))
    rate, set_up = int(rng.integers(6, 15)), one_of(rng, [0, 8])
    drawn = np.rint(set_up + rate * x + rng.normal(0, 4, size=(200, 5))).astype(int)
    squares = int(x @ x)
    tidy = drawn[(2 * drawn @ x % squares == 0) & (drawn.min(axis=1) > 2)]  # weights like 7.5
    require(len(tidy))
    y = tidy[0]
    w, h = x @ y / squares, x**2 / squares
    misses = y - w * x
    left_out = misses / (1 - h)
    training, error = np.mean(misses**2), np.mean(left_out**2)
    rival_misses = y - np.polyval(np.polyfit(x, y, 1), x)
    rival_h = 1 / 5 + (x - x.mean()) ** 2 / np.sum((x - x.mean()) ** 2)
    rival_training = np.mean(rival_misses**2)
    rival = np.mean((rival_misses / (1 - rival_h)) ** 2)
    require(abs(misses[-1]) >= 1 and 1 < rival_training < training - 0.2)
    require(max(error, rival) > 1.3 * min(error, rival))
    winner = "A" if error < rival else "B"
    return Variant(
        "A firm of decorators wants to predict the hours $y$ that a job takes from the "
        "number $x$ of rooms in it. It has records of five IID jobs."
        + table(["Job $n$", 1, 2, 3, 4, 5], ["Rooms $x_n$", *x], ["Hours $y_n$", *y])
        + r"Method A predicts $\hat y = wx$, with no intercept. Least squares gives $w = P / S$, "
        r"where $P = \sum_n x_n y_n$ and $S = \sum_n x_n^2$ are sums over the training jobs. "
        f"With all five, $P = {x @ y}$ and $S = {squares}$.\n\n"
        r"Write $\hat y_n$ for the prediction for job $n$ from the fit to all five, and "
        r"$\hat y_{-n}$ for that from the fit to the other four. A miss is a target minus its "
        "prediction.",
        [
            Number(
                "What is A's training MSE, when it is fitted to all five jobs?",
                training,
                within=0.05,
                marks=2,
                mistakes=[(5 * training, "That is the sum. The MSE is a mean.")],
                working=f"With $w = {w:g}$, the misses are "
                f"{', '.join(f'${miss:g}$' for miss in misses)} (1 mark). The mean of their "
                f"squares is {training:.2f} (1 mark).",
            ),
            derivation(
                r"Show that $y_n - \hat y_{-n} = (y_n - \hat y_n) / (1 - h_n)$ for method A, where "
                "$h_n = x_n^2 / S$ is the leverage. Here $S$ is the sum over all five jobs.",
                "Without job $n$, the weight is $(P - x_n y_n) / (S - x_n^2)$.",
                r"Over a common denominator, the terms in $x_n^2 y_n$ cancel: $y_n - \hat y_{-n} "
                "= (S y_n - P x_n) / (S - x_n^2)$.",
                r"Divide above and below by $S$, and use $\hat y_n = P x_n / S$.",
            ),
            Number(
                "What is the miss on job 5 when it is left out, in hours?",
                left_out[-1],
                within=0.05,
                mistakes=[
                    (misses[-1], "That fit was trained on job 5."),
                    (misses[-1] * (1 - h[-1]), "Divide by $1 - h_n$."),
                ],
                working=f"Its leverage is {x[-1] ** 2} / {squares} = {h[-1]:.3f}, so the miss is "
                f"${misses[-1]:g} / {1 - h[-1]:.3f} = {left_out[-1]:.2f}$.",
            ),
            Number(
                "What is A's leave-one-out MSE?",
                error,
                within=0.3,
                marks=2,
                mistakes=[
                    (training, "That is the training MSE."),
                    (np.mean(misses**2 / (1 - h)), "Divide each miss before you square it."),
                ],
                working="The left-out misses are "
                f"{', '.join(f'${miss:.2f}$' for miss in left_out)} (1 mark). The mean of their "
                f"squares is {error:.1f} (1 mark).",
            ),
            Explain(
                "Use (b) to explain why A's leave-one-out MSE can never be below its training "
                "MSE. For which job or jobs is the training miss too small by the largest factor, "
                "and why?",
                [
                    "Each leverage lies between 0 and 1, so dividing by $1 - h_n$ cannot shrink "
                    "any miss.",
                    "The job, or jobs, with the most rooms, whose leverage is highest.",
                    "Such a job pulls the fit towards itself: a share $h_n$ of any luck in its "
                    "target goes into its own prediction.",
                ],
            ),
            judgement(
                "Method B fits a line with an intercept, by least squares. Its training MSE is "
                f"{rival_training:.1f}, and its leave-one-out MSE is {rival:.1f}. Which method do "
                "these results favour, and which fitted model should the firm then use? The firm "
                "wants to publish the winner's leave-one-out MSE as its error on new jobs. Say "
                "what is wrong with that, and what it could do instead.",
                f"Method {winner}, whose leave-one-out MSE is lower: {min(error, rival):.1f} "
                f"against {max(error, rival):.1f}. The training MSE cannot choose.",
                f"Use {winner} fitted to all five jobs, and none of the leave-one-out fits.",
                "That figure chose the winner, so it is a validation error, and picking the lower "
                "of two picks good luck. (Or: five jobs make it far too uncertain.)",
                "Measure the model on new jobs that had no say, or nest the choice inside an "
                "outer cross-validation.",
            ),
        ],
    )


@problem("The winner on trial", kind="choose and justify", section="what-is-the-test-set-for")
def winner_on_trial(rng: Generator) -> Variant:
    m, true, luck = int(rng.integers(3, 6)), int(rng.integers(10, 21)), int(rng.integers(2, 5))
    claimed = (true - luck * (1 - 2 ** (1 - m))) / 100
    size = one_of(rng, [400, 500, 800, 1000])
    new_wrong = int(rng.binomial(size, true / 100))
    only_new = round(new_wrong * rng.uniform(0.2, 0.45))
    only_old = round(only_new * one_of(rng, [0.35, 1.3, 2.2]) * rng.uniform(0.85, 1.15))
    both = new_wrong - only_new
    old_wrong, lead = both + only_old, (only_old - only_new) / size
    variance = (only_old + only_new) / size - lead**2
    se = math.sqrt(variance / size)
    unpaired = math.sqrt(sum(k * (size - k) for k in (old_wrong, new_wrong)) / size**3)
    require(only_old >= 8 and abs(abs(lead) / se - 2) > 0.4 and lead)
    require(min(old_wrong, new_wrong) / size > (true - luck + 0.5) / 100)
    conclusion = (
        "The test cannot tell which is better, though it does not show that they are equal."
        if abs(lead) < 2 * se
        else f"The {'new' if lead > 0 else 'old'} classifier is better, on fair evidence."
    )
    return Variant(
        "A post office wants a better classifier for reading postcodes. A team trains $m$ "
        "candidates, and keeps the one with the lowest error rate on a validation set.\n\n"
        "Parts (a) to (c) use a simple model of that choice. Every candidate has the same true "
        r"error rate $e$. Its validation error is $e - \delta$ or $e + \delta$, with even "
        "chances, independently of the others.\n\n"
        "Parts (d) to (f) concern what really happened. The winner, called the new classifier, "
        f"had a validation error of {true - luck}%. It and the old classifier were then run once "
        f"on the same $N = {size}$ IID test letters, with these counts."
        + table(
            ["Letters", "New is right", "New is wrong"],
            ["Old is right", size - old_wrong - only_new, only_new],
            ["Old is wrong", only_old, both],
        ),
        [
            derivation(
                "Show that the winner's expected validation error is "
                r"$e - \delta (1 - 2^{1 - m})$.",
                r"The lowest error is $e + \delta$ only if every candidate is unlucky. Otherwise "
                r"it is $e - \delta$.",
                "By independence, all $m$ are unlucky with probability $2^{-m}$.",
                r"So the mean is $2^{-m} (e + \delta) + (1 - 2^{-m})(e - \delta)$, which "
                "simplifies to the result.",
            ),
            Number(
                f"Evaluate that for $m = {m}$, $e = {true / 100:g}$ and "
                rf"$\delta = {luck / 100:g}$.",
                claimed,
                within=0.0002,
                share=True,
                mistakes=[((true - luck) / 100, "Now and then every candidate is unlucky.")],
                working=rf"${true / 100:g} - {luck / 100:g} \times (1 - 1/{2 ** (m - 1)}) = "
                f"{claimed:.4f}$.",
            ),
            Explain(
                "In this model, what is the winner's expected error on a fresh test set? Explain "
                "the result in (a), given that no candidate was trained on the validation set.",
                [
                    "It is $e$, since the test set had no say in the choice.",
                    "Each validation error is fair on its own, but taking the lowest picks out "
                    "good luck, which does not recur. This is the winner's curse.",
                ],
            ),
            derivation(
                "On each test letter, let $d$ be the old classifier's 0-1 loss minus the new "
                "one's. Only the old one is wrong on $b$ letters, and only the new one on $c$. "
                "Show that the variance of $d$ over the letters, dividing by $N$, is "
                "$(b + c)/N - (b - c)^2/N^2$.",
                "The difference is 1 on $b$ letters, $-1$ on $c$, and 0 on the rest, so its mean "
                "is $(b - c)/N$.",
                "Its square is 1 on $b + c$ letters, so the mean square is $(b + c)/N$.",
                "The variance is the mean square minus the square of the mean.",
            ),
            Number(
                "What is the standard error of the difference between the two test error rates?",
                se,
                within=0.0002,
                share=True,
                marks=2,
                mistakes=[
                    (unpaired, "That treats the two as independent, but they share their letters."),
                    (math.sqrt(variance), "That is the SD for one letter. The mean varies less."),
                ],
                working=f"With $b = {only_old}$ and $c = {only_new}$, the variance is "
                rf"{variance:.4f} (1 mark). So $\mathrm{{SE}} = \sqrt{{{variance:.4f} / {size}}} "
                f"= {se:.4f}$ (1 mark).",
            ),
            judgement(
                f'The team writes: "Our error is {true - luck}%, which is below the old '
                "classifier's test error, so ours is better.\" Allowing two standard errors for "
                "luck, give an interval for the mean of $d$, and say what it shows. What error "
                "rate should the team report? It now wants to try the other candidates on these "
                "letters, and keep the best. What would that cost it?",
                conclusion,
                f"The mean of $d$ is ${lead:g}$, give or take {2 * se:.3f}. That interval "
                f"{'includes' if abs(lead) < 2 * se else 'excludes'} zero.",
                f"Report the test error, {new_wrong} / {size} = {new_wrong / size:.1%}. The "
                f"{true - luck}% helped to choose the winner, so it tends to flatter it.",
                "The letters would become a validation set, and a fair measure of the new winner "
                "would need fresh ones.",
            ),
        ],
    )
