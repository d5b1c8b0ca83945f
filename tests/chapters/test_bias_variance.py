"""The numbers and comparisons that the chapter states in words."""

import re
from decimal import Decimal
from itertools import combinations, product
from math import comb
from unittest.mock import Mock

import numpy as np
import pytest
from pytest import approx
from scipy.optimize import minimize_scalar

from genlib import Decomposition, KNNClassifier
from tests.chapters.prose import under


def states(shown, **only):
    """Every setting of an explorable's controls, or of the values given for some of them."""
    values = {name: control.values for name, control in shown.controls.items()} | only
    return [dict(zip(values, each, strict=True)) for each in product(*values.values())]


def numbers(text):
    return [Decimal(number) for number in re.findall(r"\d+(?:\.\d+)?", text)]


def test_the_terms_are_counted_alike_throughout(page, prose):
    n_terms = len(page.trade_off.caption().split(" + "))
    prose.cites("misses a house's price by ¤40,000")
    prose.says("# suspects", n_terms)
    prose.says("the # terms", n_terms)
    prose.says("All # terms", n_terms)
    prose.says("# legs", n_terms)
    prose.says("gives # squares, which are our # terms", n_terms, n_terms)
    prose.says("and # cross terms", comb(n_terms, 2))


def test_a_pulled_point_moves_degree_9_far_more_than_the_line(page, prose, code):
    x, y = page.TEN_X, page.TEN_Y
    prose.says("the same # points", len(y))
    prose.says("line fitted to # points", len(y))
    degree = code.read('(#, "degree')
    prose.says("Degree # thrashes", degree)
    prose.says("curve of degree #", degree)
    assert numbers(page.pull_a_point.caption()) == [0, degree, 0]
    for pull in np.eye(len(y))[2:-2]:
        line, wild = (np.polyval(np.polyfit(x, pull, d), page.COARSE) for d in (1, degree))
        stirs, _, thrashes = map(float, numbers(page.pull_a_point.caption(y=y + pull)))
        assert [stirs, thrashes] == approx(np.sqrt(np.mean([line**2, wild**2], axis=1)), abs=0.005)
        assert thrashes > 5 * stirs
        assert abs(wild[abs(page.COARSE - x @ pull) > 0.3]).max() > 0.5
    line = page.polynomial_through(y, 1)
    assert np.mean((line - page.sine.truth(page.COARSE)) ** 2) > 2 * page.sine.noise_variance


def test_the_parallel_worlds_are_as_described(page, prose):
    samples = page.training_sets
    curves, guesses = page.fits_of("line", page.GRID), page.fits_of("line", [page.X0])
    for _, y in samples:
        prose.says("many training sets of # points", len(y))
    prose.says("give them to # methods", len(page.methods))
    prose.says("for our # methods", len(page.parts))
    prose.says("fix one input, $x = #$", page.X0)
    prose.says("vertical line at x = #", page.X0)
    prose.says("# fits of one method", len(curves))
    prose.says("Their # predictions", len(guesses))
    prose.says("# training sets\n", len(samples))
    prose.says("#-NN", page.methods["1-NN"].k)


def test_the_three_methods_at_one_input(page):
    line, cubic, nearest = (page.fits_of(name, [page.X0]) for name in page.methods)
    [truth] = page.sine.truth([page.X0])
    assert line.max() < truth - 0.1
    assert cubic.mean() == approx(truth, abs=0.1) and nearest.mean() == approx(truth, abs=0.1)
    assert nearest.std() > 1.5 * max(line.std(), cubic.std())


def test_one_guess_for_many_houses(page, prose):
    prose.says("sell for ¤# and ¤#", *1000 * page.PRICES[:2])
    prose.says("Here are # such", len(page.PRICES))
    prose.says("# prices, each joined", len(page.PRICES))
    prose.says("One guess for # houses", len(page.PRICES))


def test_the_best_guess_is_the_mean_and_the_spread_stays(page):
    for houses in page.one_guess.controls["houses"].values:
        prices, totals = page.PRICES[:houses], {}
        for state in states(page.one_guess, houses=[houses]):
            total, offset2, spread2 = numbers(page.one_guess.caption(**state))
            assert total == offset2 + spread2 and spread2 == prices.var()
            totals[state["guess"]] = total
        assert min(totals, key=totals.get) == prices.mean()


def test_the_pinned_houses_show_what_each_line_says(page, prose):
    prose.says("guess = # --> The best guess is the mean", page.PRICES.mean())
    prose.says("houses = #; guess = # --> Why do", 2, prose.given(", and guess #"))
    start = page.one_guess.controls["guess"]
    prose.says("houses = #; guess = # --> Move", len(page.PRICES), start.values[start.start])
    prose.says("houses = #; guess = # --> That is", len(page.PRICES), start.values.__contains__)


def test_the_cross_terms_of_two_houses_cancel(page, prose):
    prices = page.PRICES[:2]
    prose.says("two houses at # and #", *prices)
    offset, spread = prices.mean() - prose.given(", and guess #"), prices.std()
    both, cross = (offset, spread), 2 * offset * spread
    prose.says("The offset is # and the spread is #", *both)
    prose.says("({#} + {#})^2 &= {#^2} + {#^2} + #", *both, *both, cross)
    prose.says("({#} - {#})^2 &= {#^2} + {#^2} - #", *both, *both, cross)
    prose.says("the #s, the cross terms, cancel", cross)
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
    prose.says("--: | | # | # | # | $# = {#^2} + {#^2}$", *first)
    prose.says("$ | | # | # | # | $# = {#^2} + {#^2}$", *second)
    prose.says("squared distance from #,", y.mean())
    bias = distances.mean()
    prose.says("distances # and # have offset # and spread #", *distances, bias, distances.std())
    prose.says("$# = {#^2} + {#^2} + {#^2}$", misses.mean(), bias, guesses.std(), y.std())


def test_the_pinned_derivation_shows_the_same_numbers(page, prose):
    y, guesses = page.TARGETS, page.PREDICTIONS
    prose.says("target is # or #", *y)
    prose.says("prediction is # or #", *guesses)
    shown = re.findall(r"show: step = ([a-z ]+) --> Step (\d)", prose.text)
    assert shown == [(name, str(i)) for i, name in enumerate(page.LINES, 1)]
    prose.says("Step #.", lambda step: 1 <= step <= len(page.LINES))

    said = [[*map(int, numbers(page.derivation.caption(**s)))] for s in states(page.derivation)]
    misses, bias = y - guesses[:, None], y.mean() - guesses.mean()
    assert said[0] == [y.mean(), guesses.mean()]
    for (*pair, total, offset, noise), row in zip(said[1:3], misses, strict=True):
        assert pair == list(row**2) and total == np.mean(row**2) == offset**2 + noise
    error = np.mean(misses**2)
    assert said[3] == [error, error - y.var(), y.var()]
    assert said[4] == [error - y.var(), bias, guesses.std()]
    assert said[5] == [error, bias**2, guesses.var(), y.var()]


def test_the_terms_add_up_to_an_independently_simulated_test_error(page, prose):
    furthest = max(abs(page.parts[name].total - page.errors[name].mean()) for name in page.parts)
    prose.says("to within the # or so", under(furthest, 0.01))


def test_each_method_has_its_own_main_term(page):
    line, cubic, nearest = page.parts.values()
    assert line.bias2 > line.total / 2 and cubic.noise > cubic.total / 2
    assert nearest.variance > 20 * nearest.bias2 and 1 < line.variance / cubic.variance < 1.5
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
    for state in states(page.dartboard, throw=[0]):
        total, *terms = numbers(page.dartboard.caption(**state))[-4:]
        assert total == sum(terms)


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
    for cross in page.a * page.b, page.b * page.e, page.a * page.e:
        assert abs(cross.mean()) < 0.002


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
    assert many.bias2[-1] < 0.6 * few.bias2[-1]
    gap = few.total - training
    assert gap[0] > 4 * gap[-1] and (np.diff(training) > 0).all()


def test_every_caption_of_the_trade_off_adds_up_as_printed(page):
    for n in page.trade_off.controls["n"].values:
        captions = [page.trade_off.caption(**state) for state in states(page.trade_off, n=[n])]
        printed = [numbers(caption) for caption in captions]
        assert all(total == sum(terms) for total, *terms in printed)
        totals = [total for total, *_ in printed]
        assert [*map(float, totals)] == approx(page.sweep(n)[0].total, abs=0.0001)
        [lowest] = [total for total, text in zip(totals, captions, strict=True) if "lowest" in text]
        assert lowest == min(totals)


def test_the_valley_stays_above_the_noise_and_accepts_some_bias(page, prose, code):
    terms = page.sweep(page.trade_off.controls["n"].values[0])[0]
    floor, noise = map(float, numbers(page.guess_the_total.caption(shown=True)))
    assert floor == approx(terms.total.min(), abs=0.005) and floor > noise == approx(terms.noise)
    best, least = terms.total.argmin(), terms.bias2.argmin()
    assert least < best and terms.variance[least] > 1.5 * terms.variance[best]
    assert terms.bias2[best] != approx(terms.variance[best], rel=0.2)
    assert code.is_right("Above its own minimum")


@pytest.mark.parametrize(
    ("name", "only"),
    [
        ("parallel_worlds", {}),
        ("one_guess", {}),
        ("derivation", {}),
        ("dartboard", {"bias": [0, 3], "sd": [1.5], "noise": [1]}),
        ("guess_the_total", {}),
    ],
)
def test_no_label_crosses_a_line_a_bar_or_another_label(page, name, only):
    shown = getattr(page, name)
    for state in states(shown, **only):
        shown.caption(**state)
        shown._scene.pictures()  # which lays the panels out
        for ax in (panel.ax for panel in shown._scene.panels):
            boxes = [text.get_window_extent() for text in ax.texts if text.get_text()]
            marks = [*ax.lines, *ax.patches]
            paths = [mark.get_transform().transform_path(mark.get_path()) for mark in marks]
            assert not any(a.overlaps(b) for a, b in combinations(boxes, 2)), state
            assert not any(p.intersects_bbox(b, filled=False) for p in paths for b in boxes), state


def test_the_question_about_more_points(page, prose, code):
    prose.says("points in place of #", len(page.training_sets[0][1]))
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
    method.__deepcopy__ = lambda _: method
    page.measured_error(method, np.random.default_rng(0))
    prose.says("luck of # test points", len(method.fit().predict.call_args.args[0]))


def test_california_trades_variance_for_the_rest(page, prose):
    prose.says("# separate training sets of # districts", *page.surveys.shape)
    error, variance, rest = np.transpose(list(page.california.values()))
    assert (np.diff(variance) > 0).all() and (np.diff(rest) < 0).all()
    assert 0 < error.argmin() < len(error) - 1


def test_variance_helps_a_biased_classifier(prose, code):
    share = prose.given("not spam for #% of training sets")
    prose.says("A is wrong 100% of the time and B only #%", share)
    assert 0.5 < share < 1 and code.is_right("B, because it has more variance")
    assert code.read("ax.plot([0, #], [1, #],") == approx((1 - share, share))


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

    def terms(scale):
        return (scale * f - f) ** 2, scale**2 * noise / n

    best = minimize_scalar(lambda scale: sum(terms(scale))).x
    assert np.divide(*prose.given(r"these numbers $\gamma = #/#$")) == approx(best)
    prose.says("the sum is $# + # = #$", *terms(best), sum(terms(best)))
    unbiased = prose.given(r"the unbiased $\gamma = #$")
    assert terms(unbiased)[0] == 0 and best < unbiased
    prose.says("against # for the unbiased", sum(terms(unbiased)))
    prose.says(r"the best $\gamma$ is below #", unbiased)


def test_data_buys_variance_and_not_bias(page, prose, code):
    sizes = np.array(code.read("for size in (#, #, #): b2"))
    prose.says("`n_datasets=#` and `rng=#`", *code.read("n_train=n, n_datasets=#, rng=#"))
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
    n, rows = code.read("copier, sine, n_train=#, n_datasets=#,")
    sets = code.read("for n_sets in (#, #, #)")
    prose.says("each of # training sets of # points", rows, n)
    prose.says("from only # training sets", sets[0])
    prose.says("groups of #, # and #", *sets)
    assert all(rows % size == 0 for size in sets)
    prose.cites("truth).bias2` is the estimate")

    # An input u is the nearest to x when the other n - 1 all fall outside x ± |u - x|.
    x, u = page.parts["1-NN"].X_test, page.sine.grid(4000).ravel()
    outside = 1 - np.minimum(x + abs(u - x), 1) + np.maximum(x - abs(u - x), 0)
    average = np.mean(n * outside ** (n - 1) * page.sine.truth(u), axis=1)
    prose.says("true value, about #", np.mean((average - page.sine.truth(x)) ** 2))


def test_the_proposals_are_counted(prose):
    prose.says(": # proposals", len(set(re.findall(r" \([a-z]\) ", prose.text))))


def test_the_written_terms_add_up_to_the_distance_from_the_truth(page, prose, code):
    axis = prose.given("down each column, with `axis=#`")
    fits, truth = page.fits_of("line", page.GRID), page.sine.truth(page.GRID)
    assert fits.shape[axis] == len(page.training_sets)
    terms = Decomposition.from_predictions(fits, truth)
    *printed, total = code.read("bias² #, variance # mean squared distance from the truth #")
    assert printed == approx([terms.bias2, terms.variance], abs=0.0005)
    prose.says("They add up to its mean squared distance from the truth")
    assert sum(printed) == approx(total)
