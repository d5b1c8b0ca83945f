"""The numbers and comparisons that the chapter states in words."""

import re
from math import comb
from unittest.mock import Mock

import numpy as np
from pytest import approx
from scipy.optimize import minimize_scalar

from genlib import KNNClassifier
from tests.chapters.prose import under


def test_the_terms_are_counted_alike_throughout(page, prose):
    n_terms = len(page.trade_off.caption().split(" + "))
    prose.cites("misses by ¤40,000")
    prose.says("# suspects", n_terms)
    prose.says("the # terms", n_terms)
    prose.says("All # terms", n_terms)
    prose.says("# legs", n_terms)
    prose.says("gives # squares, which are our # terms", n_terms, n_terms)
    prose.says("and # cross terms", comb(n_terms, 2))


def test_the_parallel_worlds_are_as_described(page, prose):
    samples, curves, guesses = page.thirty_fits("line")
    for _, y in (page.X, page.y), *samples:
        prose.says("a new training set of # points", len(y))
    prose.says("fix one input, $x = #$", page.X0)
    prose.says("vertical line at x = #", page.X0)
    prose.says("# fits of one method", len(curves))
    prose.says("Their # predictions", len(guesses))
    prose.says("# parallel worlds\n", len(samples))
    prose.says("#-NN", page.methods["1-NN"].k)
    prose.cites("all three are plain numbers")


def test_the_three_methods_at_one_input(page):
    line, cubic, nearest = (page.thirty_fits(name)[2] for name in page.methods)
    [truth] = page.sine.truth([page.X0])
    assert line.max() < truth - 0.1
    assert cubic.mean() == approx(truth, abs=0.1) and nearest.mean() == approx(truth, abs=0.1)
    assert nearest.std() > 1.5 * max(line.std(), cubic.std())


def test_one_guess_for_many_houses(page, prose):
    prose.says("sell for ¤# and ¤#", *1000 * page.PRICES[:2])
    prose.says("Here are # such", len(page.PRICES))
    prose.says("# prices, each joined", len(page.PRICES))
    prose.says("One guess for # houses", len(page.PRICES))


def test_the_cross_terms_of_two_houses_cancel(page, prose):
    prices = page.PRICES[:2]
    prose.says("two houses at # and #", *prices)
    offset, spread = prices.mean() - prose.given(", and guess #"), prices.std()
    both, cross = (offset, spread), 2 * offset * spread
    prose.says("The offset is # and the spread is #", *both)
    prose.says("misses are $# + #$ and $# - #$", *both, *both)
    prose.says("(# + #)^2 &= #^2 + # + #^2", *both, offset, cross, spread)
    prose.says("(# - #)^2 &= #^2 - # + #^2", *both, offset, cross, spread)
    prose.says("the #s cancel, leaving $#^2 + #^2$", cross, *both)
    prose.cites("The first three terms are")


def test_the_decomposition_in_numbers(prose):
    y = np.array(prose.given("The target is # or #"))
    guesses = np.array(prose.given("The prediction is # or #"))
    misses, distances = (guesses[:, None] - y) ** 2, abs(guesses - y.mean())
    prose.says("so $f = #$ and the spread is #", y.mean(), y.std())
    prose.says(r"so $\bar f = #$ and the spread is #", guesses.mean(), guesses.std())
    prose.says("The # squared misses", misses.size)
    prose.says("| $y = #$ | $y = #$ |", *y)
    first, second = (
        (guess, *row, row.mean(), distance, y.std())
        for guess, row, distance in zip(guesses, misses, distances, strict=True)
    )
    prose.says(r"--: | | $\hat f = #$ | # | # | $# = #^2 + {#^2}$", *first)
    prose.says(r"$ | | $\hat f = #$ | # | # | $# = #^2 + {#^2}$", *second)
    prose.says("squared distance from #,", y.mean())
    bias = distances.mean()
    prose.says("distances # and # have offset # and spread #", *distances, bias, distances.std())
    prose.says("$# = {#^2} + {#^2} + {#^2}$", misses.mean(), bias, guesses.std(), y.std())


def test_the_terms_add_up_to_an_independently_simulated_test_error(page, prose):
    furthest = max(abs(page.parts[name].total - page.errors[name].mean()) for name in page.parts)
    prose.says("to within the # or so", under(furthest, 0.01))


def test_each_method_has_its_own_main_term(page):
    line, cubic, nearest = page.parts.values()
    assert line.bias2 > line.total / 2 and cubic.noise > cubic.total / 2
    assert nearest.variance > 20 * nearest.bias2
    assert page.errors["line"].min() > np.median(page.errors["cubic"])


def test_the_expected_error_at_one_input(prose, code):
    truth, noise = prose.given("the truth is # and the noise variance is #")
    guesses = np.array(prose.given("predicts # for half of all training sets, and # for"))
    bias, variance = abs(guesses.mean() - truth), guesses.var()
    squares = (guesses - truth) ** 2
    prose.says("#\nThat adds the bias, #,", bias + variance + noise, bias)
    prose.says("#\nThat is the mean squared distance", squares.mean())
    prose.says("the truth, (# + #) / #", *squares, len(squares))
    prose.says("#\nThat is bias² plus noise", bias**2 + noise)
    prose.says("always predicting #. The swing between # and #", guesses.mean(), *guesses)
    prose.says("#\nThe average prediction is #", squares.mean() + noise, guesses.mean())
    assert code.is_right("The average prediction is")
    prose.says("so bias² is #. Each prediction is # from", bias**2, guesses.std())
    prose.says("the variance is #. Add the noise, #", variance, noise)


def mean_squared_miss(page, **controls):
    return float(re.search(r"mean squared miss is (\S+) =", page.dartboard.caption(**controls))[1])


def test_the_dartboard_adds_up_in_every_throw(page):
    for throw in page.dartboard.controls["throw"].values:
        assert mean_squared_miss(page, bias=2, sd=0.5, noise=1, throw=throw) == 2**2 + 0.5**2 + 1


def test_some_darts_miss_by_more_than_their_legs_and_some_by_less(page):
    throws = page.dartboard.controls["throw"].values
    captions = [page.dartboard.caption(throw=throw) for throw in throws]
    miss, legs = np.array([re.findall(r"is (\d+\.\d)\b", text) for text in captions], float).T
    assert (miss > legs + 1).any() and (miss < legs - 1).any()


def test_swapping_bias_and_spread_keeps_the_mean_error(page, prose):
    one, other = prose.given("the bias to # and the spread of fits to #, and swap")
    for name in "bias", "sd":
        assert {one, other} <= set(page.dartboard.controls[name].values)
    swapped = mean_squared_miss(page, bias=other, sd=one)
    assert one != other and mean_squared_miss(page, bias=one, sd=other) == swapped


def test_the_cross_terms_vanish(page):
    for product in page.a * page.b, page.b * page.e, page.a * page.e:
        assert abs(product.mean()) < 0.002


def test_the_trade_off_is_staged_as_described(page, prose, code):
    few, many = page.trade_off.controls["n"].values
    n_bases = code.read("features=GaussianBasis(#,")
    prose.says("# Gaussian bases, fitted to # points", n_bases, few)
    prose.says("With # bumps for # points", n_bases, few)
    prose.says("# fits and the average fit", code.read("terms.predictions[:#, i]"))
    prose.says("switch to # points", many)
    prose.says("It took # independent", len(page.terms.predictions))


def test_the_trade_off(page):
    (few, training), (many, _) = map(page.sweep, page.trade_off.controls["n"].values)
    best = few.total.argmin()
    assert few.variance[0] > 50 * few.bias2[0] and few.bias2[-1] > 10 * few.variance[-1]
    assert few.bias2[best] > 2 * few.bias2.min() and 0 < best < len(few.total) - 1
    assert (many.variance < few.variance).all() and many.total.min() < 0.11
    gap = few.total - training
    assert gap[0] > 4 * gap[-1] and (np.diff(training) > 0).all()


def test_the_question_about_more_points(page, prose, code):
    prose.says("points in place of #", len(page.y))
    assert code.is_right("Variance all but vanishes")


def test_knn_follows_its_formula(page, prose):  # ESL, equation 7.10
    x, n = prose.given("at $x = #$, with # evenly spaced")
    inputs = np.linspace(0, 1, n)
    assert inputs == approx(page.inputs)
    for k, *terms in page.rows:
        neighbours = inputs[np.argsort(abs(inputs - x))[:k]]
        bias = page.sine.truth(neighbours).mean() - page.sine.truth([x])[0]
        for term, expected in zip(terms, (bias**2, page.sine.noise_variance / k), strict=True):
            simulated, formula = map(float, term.rstrip(")").split(" ("))
            assert formula == approx(expected, abs=0.0005)
            assert simulated == approx(formula, rel=0.1, abs=0.002)


def test_the_width_of_a_pile_is_not_the_variance(page, prose):
    line, _, nearest = page.errors.values()
    prose.says("never have a # training sets", len(line))
    prose.says("errors over # training sets", len(line))
    assert line.std() == approx(nearest.std(), rel=0.25)
    assert page.parts["1-NN"].variance > 2 * page.parts["line"].variance

    method = Mock(**{"fit.return_value.predict.return_value": 0})
    page.measured_error(method, np.random.default_rng(0))
    prose.says("luck of # test points", len(method.fit().predict.call_args.args[0]))


def test_california_trades_variance_for_the_rest(page, prose):
    prose.says("# separate training sets of # districts", *page.worlds.shape)
    error, variance, rest = np.transpose(list(page.california.values()))
    assert (np.diff(variance) > 0).all() and (np.diff(rest) < 0).all()
    assert 0 < error.argmin() < len(error) - 1


def test_variance_helps_a_biased_classifier(prose, code):
    share = prose.given("not spam for #% of training sets")
    prose.says("A is wrong 100% of the time and B only #%", share)
    assert 0.5 < share < 1 and code.is_right("B, because it has more variance")


def test_the_steadiest_biased_classifier_is_the_worst(page, prose):
    label, low, high = prose.given("Class # occupies the narrow strip $# < x < #$")
    n = page.samples.shape[1]
    prose.says("its centre from # training points", n)
    prose.says("holds only # training points", n * (high - low))
    prose.says("all # methods usually", len(page.strip))
    loss = list(page.strip.values())
    assert 0.5 < loss[0] < loss[1] < loss[2]

    knn, centre = KNNClassifier(min(page.strip)), (low + high) / 2
    votes = [knn.fit(x, (low < x) & (x < high)).predict([centre]) for x in page.samples]
    assert np.mean(np.not_equal(votes, label)) == approx(loss[0])


def test_the_laziest_methods(prose):
    f, noise = prose.given("the truth is $f = #$ and the noise variance is #")
    constant, n = prose.given("the data and predict #"), prose.given("Take # such targets")
    bias2, still = (constant - f) ** 2, np.var([constant, constant])
    prose.says("never changes, so the variance is #", still)
    prose.says("bias² is $(# - #)^2 = #$", constant, f, bias2)
    prose.says("and the error is $# + # + # = #$", bias2, still, noise, bias2 + noise)
    prose.says("The prediction averages #", f)
    prose.says("one target, #. The error is $0 + # + # = #$", noise, noise, noise, 2 * noise)
    prose.says("the variance is $#/#$. The error is #", noise, n, noise / n + noise)


def test_some_shrinking_always_helps(prose):
    f, noise, n = prose.given(r"when $f = #$, $\sigma^2 = #$ and $n = #$")

    def terms(c):
        return (c * f - f) ** 2, c**2 * noise / n

    best = minimize_scalar(lambda c: sum(terms(c))).x
    assert np.divide(*prose.given("these numbers $c = #/#$")) == approx(best)
    prose.says("the sum is $# + # = #$", *terms(best), sum(terms(best)))
    unbiased = prose.given("the unbiased $c = #$")
    assert terms(unbiased)[0] == 0 and best < unbiased
    prose.says("against # for the unbiased", sum(terms(unbiased)))
    prose.says("the best $c$ is below #", unbiased)


def test_data_buys_variance_and_not_bias(page, prose, code):
    sizes = np.array(code.read("for n in (#, #, #): d = decompose"))
    prose.says("`n_train` of #, # and #", *sizes)
    prose.says("since # random inputs", sizes[0])
    for growth in sizes[1:] / sizes[:-1]:
        prose.says("is multiplied by #", growth)
    prose.says("as `.bias2`, `.variance` and `.noise`")
    line = page.parts["line"]
    assert line.bias2 + line.variance + line.noise == approx(line.total)

    printed = re.findall(r"N = \d+: bias² ([\d.]+), variance ([\d.]+)", code.text)
    bias2, variance = np.array(printed, float).T.reshape(2, 2, len(sizes))
    assert np.ptp(bias2, axis=1).max() < 0.002
    falls = variance[:, :-1] / variance[:, 1:]
    prose.says("falls about fourfold at each step")
    assert [*falls[0], falls[1, 1]] == approx([4] * 3, abs=0.5) and falls[1, 0] > 5


def test_the_true_bias_of_the_nearest_neighbour(page, prose, code):
    n, sets = code.read("n_train=#, n_datasets=n_sets"), code.read("for n_sets in (#, #, #)")
    prose.says("`n_train=#` from only # training sets", n, sets[0])
    prose.says("Then use # training sets, and #", *sets[1:])
    prose.says("over # seeds", code.read("rng=seed) for seed in range(#)"))

    # An input u is the nearest to x when the other n - 1 all fall outside x ± |u - x|.
    x, u = page.parts["1-NN"].X_test, page.sine.grid(4000).ravel()
    outside = 1 - np.minimum(x + abs(u - x), 1) + np.maximum(x - abs(u - x), 0)
    average = np.mean(n * outside ** (n - 1) * page.sine.truth(u), axis=1)
    prose.says("true value, about #", np.mean((average - page.sine.truth(x)) ** 2))


def test_the_proposals_are_counted(prose):
    prose.says(": # proposals", len(set(re.findall(r" \([a-z]\) ", prose.text))))
