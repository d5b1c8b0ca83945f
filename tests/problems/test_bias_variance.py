import itertools
import re

import numpy as np

from genlib.coursework import plotted


def either_side(mean, variance):
    """Two equally likely values with this mean and variance."""
    return mean + np.sqrt(variance) * np.array([-1, 1])


def every_miss(predictions, targets):
    """The mean squared miss over every pairing, which needs no decomposition."""
    return np.mean([(y - guess) ** 2 for guess, y in itertools.product(predictions, targets)])


def test_five_training_sets(sit):
    def solve(paper):
        truth, sd = paper.given("the truth is #"), paper.given("standard deviation of #")
        predictions = np.array(paper.rows[1][1:])
        varies = "training set is replaced" if "In the variance" in paper.text else "case to case"
        error = every_miss(predictions, either_side(truth, sd**2))
        return np.mean(predictions - truth), predictions.var(), error, varies

    sit(solve)


def test_one_average_at_a_time(sit):
    def solve(paper):
        targets = either_side(*paper.given("has mean # and variance #"))
        first, share, second = paper.given("is # for #% of training sets, and # for the rest")
        predictions = np.where(np.arange(100) < round(100 * share), first, second)
        frozen = every_miss([paper.given("model predicts #")], targets)
        bracket = re.search(r"\$2\((.+?)\)", paper.text)[1]
        random = "y" if "over targets" in paper.text else r"\hat f"
        zero = "The first" if random in bracket else "The second"
        return frozen, every_miss(predictions, targets), predictions.var(), zero

    sit(solve)


def test_two_terms_and_a_dial(sit):
    def solve(paper):
        plot = plotted(paper.ax)
        curves = [dict(plot.named[f"curve {name}"]) for name in "PQ"]
        supplest = (max if plot.xlabel == "degree" else min)(curves[0])
        bias2, variance = sorted(curves, key=lambda curve: curve[supplest])
        told, total = paper.given("of #, the expected squared error is #")

        def error(at, noise, times=1):
            predictions = either_side(bias2[at] ** 0.5, variance[at] / times)
            return every_miss(predictions, either_side(0, noise))

        noise, times = total - error(told, 0), paper.given("multiplied by #. Suppose")
        return noise, *(min(error(at, noise, t) for at in bias2) for t in (1, times))

    sit(solve)


def test_which_suspect(sit):
    def solve(paper):
        total = paper.given("fitted models, is #")
        targets = either_side(0, paper.given("targets with a standard deviation of #") ** 2)
        unbiased = either_side(0, paper.given("predictions have a standard deviation of #") ** 2)
        bias2 = total - every_miss(unbiased, targets)
        predictions = unbiased + bias2**0.5
        left = {
            "Bias²: use": every_miss(unbiased, targets),
            "Variance: train": every_miss([predictions.mean()], targets),
            "Noise: record": every_miss(predictions, [0]),
        }
        return bias2, left["Variance: train"], min(left, key=left.get)

    sit(solve)


def test_borrowed_data(sit):
    def solve(paper):
        truth, theirs = paper.given("whose true mean is #"), paper.given("the true mean is #")
        noise = paper.given("a variance of #")
        own, borrowed = paper.given("mean of # days"), paper.given("adds # days")

        def error(means):  # the miss is a weighted sum of the training days and the fresh one
            weights = np.append(np.full(len(means), 1 / len(means)), -1)
            means = np.append(means, truth)
            moments = np.outer(means, means) + noise * np.eye(len(means))
            return weights @ moments @ weights

        a, b = error([truth] * own), error([truth] * own + [theirs] * borrowed)
        return a, b, "A: borrowing" if a < b else "B: borrowing"

    sit(solve)
