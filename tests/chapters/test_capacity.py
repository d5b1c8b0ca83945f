"""The numbers and comparisons that the chapter states in words."""

import re
from unittest.mock import Mock

import numpy as np
from pytest import approx

from genlib import (
    KNNRegressor,
    LinearRegressor,
    Moons,
    NaiveBayes,
    Sine,
    TreeClassifier,
    error_rate,
    mse,
    rmse,
)
from genlib.models.trees import best_cut
from tests.chapters.prose import about, chapter_prose, over
from tests.chapters.running import usually


def test_the_opening_recalls_the_last_chapter(prose):
    before = chapter_prose("generalisation")
    degree, n = before.given("At degree # it passes through all #")
    prose.says("For # noisy points a line was too stiff, and degree #", n, degree)
    prose.cites("right for a thousand points")


def test_the_staircase_is_best_well_short_of_a_step_for_every_point(page, code):
    (x, y), _, (training, _) = page.staircase(page.STEPS[-1])
    low, high = code.read("xlim=(-0.03, 1.05), ylim=(#, #)")
    assert low < y.min() and y.max() < high
    assert page.STEPS[-1] == len(x) and training == 0

    def best_in_between(seed):
        best = min(page.STEPS, key=lambda steps: page.staircase(steps, seed)[2][1])
        return page.narrow_the_steps.controls["steps"].values[1] < best <= len(x) / 2

    assert best_in_between(0) and usually(best_in_between)


def test_every_gain_is_the_fall_in_squared_error(page, prose):
    prose.says("a triangle as # and a circle as #", page.y_cut.max(), page.y_cut.min())
    y, controls = page.y_cut, page.one_cut.controls
    for x, (thresholds, _, gains) in zip(page.X_cut.T, page.CUTS.values(), strict=True):
        for n_left, threshold, gain in zip(
            controls["n_left"].values, thresholds, gains, strict=True
        ):
            low, high = y[x < threshold], y[x > threshold]
            assert len(low) == n_left
            assert gain == approx(len(y) * y.var() - len(low) * low.var() - len(high) * high.var())
            assert gain == approx(len(low) * len(high) / len(y) * (low.mean() - high.mean()) ** 2)


def test_the_sides_of_a_cut_are_named_as_they_are_drawn(page):
    upright, level = (page.one_cut.caption(along=name) for name in page.INPUTS)
    assert "on the left" in upright and "below" not in upright
    assert "below" in level and "on the left" not in level


def test_the_best_cut_by_hand_is_the_librarys(page, prose):
    gain, feature, threshold = best_cut(page.X_cut, np.eye(2)[page.y_cut])
    thresholds, _, gains = page.CUTS[page.INPUTS[feature]]
    prose.says("with two classes doubles every gain")
    assert (gain, threshold) == approx((2 * gains.max(), thresholds[gains.argmax()]))
    caption = page.one_cut.caption(n_left=gains.argmax() + 1, along=page.INPUTS[feature])
    assert "No cut gains more" in caption


def test_the_boxes_that_are_drawn_are_the_trees(page):
    for noise in page.BLUR:
        (X, y), trees, training, _ = page.grow_trees(noise)
        for leaves, tree, error in zip(page.LEAVES, trees, training, strict=True):
            boxes, classes, cuts, missed = page.tree_map(noise, leaves)
            inside = ((boxes[:, :1] < X) & (boxes[:, 1:] > X)).all(axis=2)
            assert (inside.sum(axis=0) == 1).all()
            assert np.array_equal(classes[inside.argmax(axis=0)] != y, missed)
            assert len(cuts) + 1 == len(boxes) == tree.n_leaves_
            assert 100 * missed.mean() == approx(error)
        assert np.ptp(boxes, axis=1).min() < 0.06  # about the width of a dot


def test_an_early_cut_changes_no_colour_and_late_ones_mend_little(page):
    (X, _), trees, training, _ = page.grow_trees("a lot")
    assert np.array_equal(trees[2].predict(X), trees[3].predict(X))
    mended = -np.diff(training) * len(X) / 100 / np.diff([tree.n_leaves_ for tree in trees])
    assert mended[:2].min() > 20 and mended[page.LEAVES.index(8) :].max() <= 2


def test_the_growing_tree(page, prose, code):
    (_, y), trees, training, _ = page.grow_trees("a lot")
    prose.cites("$x_2$ below 0.3")
    prose.says("We train on # points", len(y))
    prose.says("can try # sizes", len(trees))
    assert (np.diff(training) <= 0).all() and code.is_right("pick the largest tree")


def test_a_growing_tree_usually_passes_its_best(page, code):
    (_, y), _, _, on_the_page = page.grow_trees("a lot")
    moons, n_fresh = Moons(page.BLUR["a lot"]), code.read(".sample(#, rng=rng) trees")
    likeliest_first = np.take(page.LEAVES, np.argsort(on_the_page))

    def errors(seed, sizes):
        rng = np.random.default_rng(seed)
        seen, (X, target) = moons.sample(len(y), rng=rng), moons.sample(n_fresh, rng=rng)
        for leaves in sizes:
            yield 100 * error_rate(target, TreeClassifier(max_leaves=leaves).fit(*seen).predict(X))

    def overgrows(seed):
        found = errors(seed, [page.LEAVES[-1], *likeliest_first])
        largest = next(found)
        return any(largest - error > 1 for error in found)

    assert list(errors(0, page.LEAVES)) == on_the_page
    assert usually(overgrows)


def test_noise_makes_overgrowth_dearer(page):
    quiet, noisy = (page.grow_trees(noise)[-1] for noise in ("a little", "a lot"))
    assert quiet[-1] - min(quiet) < noisy[-1] - min(noisy)


def test_one_leaf_looks_better_by_as_much_as_it_is_worse(page, prose):
    prose.says("# points scatter around", len(page.one_leaf.controls["y"].values[0]))
    for y in np.random.default_rng(0).uniform(-2, 2, (5, 4)):
        numbers = list(map(float, re.findall(r"\d\.\d\d", page.one_leaf.caption(y=y))))
        square, own_truth, *own_terms, own, new_truth = numbers[:6]
        *new_terms, new = numbers[6:]
        assert (own_terms, new_terms) == ([own_truth, square], [new_truth, square])
        assert square == approx(y.mean() ** 2, abs=0.005)
        assert (own_truth - own, new - new_truth) == approx([y.mean() ** 2] * 2, abs=0.01)
        prose.says("The noise has variance #", new_truth)


def test_the_gap_is_twice_the_noise_for_each_weight(page, prose):  # ESL, equation 7.24
    prose.cites("of mean 0 and variance")
    factor = prose.given(r"between the two is $#\sigma^2 p / N$")
    prose.says(r"expected gap is $#\sigma^2 p/N$", factor)
    for p, gaps in page.gaps.items():
        prose.says("wobble of # trials", len(gaps))
        wobble = 3 * np.std(gaps) / np.sqrt(len(gaps))
        assert np.mean(gaps) == approx(factor * page.sigma**2 * p / page.N, abs=wobble)


def test_the_gap_of_a_bigger_model_on_more_rows(prose, code):
    p, n, gap = prose.given("# weights, trained on # rows, has an expected gap of #")
    new_p, new_n = prose.given("expect with # weights and # rows")
    weights, rows = new_p / p, new_n / n
    prose.says("#\nThe gap follows", gap * weights / rows)
    assert code.is_right("The gap follows")
    prose.says("gone from 1/# to 1/#", n / p, new_n / new_p)
    prose.says("#\nThat would need", gap)
    prose.says("the data grew twice as fast")
    assert rows == 2 * weights
    prose.says("#\nThat has the ratio upside down", gap * rows / weights)
    prose.says("#\n# times the weights", gap * weights, weights)
    prose.says("the same # rows. But there are # times", n, rows)


def test_the_models_at_work(page, prose):
    prose.says("# more methods", len(set(page.titles)))
    prose.says("# weighted bumps", page.bases.shape[1])
    for x in page.ask_the_neighbours.controls["x"].values:
        _, targets = page.three_nearest(x)
        k = prose.given("The # training points nearest")
        assert KNNRegressor(k).fit(page.X_few, page.y_few).predict([x]) == approx(targets.mean())
    prose.says("the closest inputs, here #", len(targets))
    prose.says("# close points", len(page.tight))


def test_the_fewest_neighbours_have_the_most_capacity(prose, code):
    X, y = Sine().sample(prose.given("on a training set of # points?"), rng=0)

    def fitted(k):
        return KNNRegressor(k).fit(X, y).predict(X)

    prose.says("$k = #$\nIt averages the whole", len(y))
    assert fitted(len(y)) == approx(y.mean())
    prose.cites("$k = 5$\nIt can follow")
    assert 0 < mse(y, fitted(prose.given("$k = #$\nIt can follow"))) < y.var()
    assert fitted(prose.given("$k = #$\nEach training point")) == approx(y)
    assert code.is_right("its own nearest neighbour")


def test_the_dials_are_turned_as_described(page, prose):
    regressor, classifier = Mock(wraps=KNNRegressor(1)), Mock(wraps=NaiveBayes())
    page.on_sine(regressor, np.random.default_rng(0))
    page.on_classes(classifier, 1, np.random.default_rng(0))
    prose.says("sine wave from # points", len(regressor.fit.call_args.args[1]))
    prose.says("classes from # points", len(classifier.fit.call_args.args[1]))
    prose.says("each dot is the median over #", len(page.trials))
    prose.says("# unrelated dials", len(page.swept))
    backwards = sum(values[0] > values[-1] for values, _ in page.DIALS.values())
    prose.says("# of the dials run backwards", backwards)


def test_every_dial_lowers_training_error_and_has_a_best_setting_inside(page, prose):
    for training, validation in page.swept.values():
        assert (np.diff(training) <= 0).all()
        assert 0 < validation.argmin() < len(validation) - 1
    ks, (training, _) = page.DIALS["neighbours k"][0], page.swept["neighbours k"]
    prose.says("As k falls to #, training error reaches #", ks[-1], training[-1])


def test_the_best_degree_follows_the_data(page, prose, code):
    prose.says("Each point is the median over #", code.read("(SIZES)) for _ in range(#)"))
    one, two = (page.error_surface(truth)[1].argmin(axis=0) for truth in page.WAVES)
    assert (two > one).all()
    assert one[-1] > one[0]


def test_an_error_that_leaves_the_chart_is_announced(page):
    assert page.error_surface("one wave")[1, -1, 0] > page.TOP
    assert "off the chart" in page.capacity_and_data.caption(degree=12, n=page.SIZES[0])
    assert "off the chart" not in page.capacity_and_data.caption(degree=3, n=page.SIZES[-1])
    assert all(page.error_surface(truth)[0].max() < page.TOP for truth in page.WAVES)


def test_the_learning_curves_read_as_described(page, prose, code):
    training, validation = page.error_surface("one wave")
    gap, at_30 = validation - training, page.SIZES.index(30)
    prose.says("one wave and $N = 30$. At degree 12 the two curves are far apart")
    assert gap[12, at_30] > 0.3 and gap[12, -1] < 0.03
    prose.says("At degree 1 they have almost met")
    assert gap[1, at_30] < 0.07 and training[1, at_30] > 0.45
    prose.says("a high degree needs more points than in the last chapter")
    assert validation[9, 0] > page.TOP and (np.diff(validation[9]) < 0).all()
    assert (np.diff(training[9]) > 0).all() and code.is_right("It rises, because")


def test_californias_validation_curve(page, prose):
    curve = page.curve
    error = dict(zip(curve.values, curve.mean, strict=True))
    prose.says("falls from # to # thousand dollars", *curve.train_mean[[0, -1]])
    prose.says("is lowest, #, at # leaves", curve.mean.min(), curve.best)
    prose.says("best of our candidates has # leaves", curve.best)
    prose.says("A tree of # leaves misses", curve.values[-1])
    prose.says("by only ¤#,", about(1000 * curve.train_mean[-1], 1000))
    rival = prose.given("hardly better on new ones than a tree of #")
    assert 0 < error[rival] - error[curve.values[-1]] < 1


def test_californias_learning_curves(page, prose):
    (few, small), (many, large) = page.learning.items()
    prose.says("With # leaves, the two learning curves have almost met", few)
    prose.says("For # leaves the learning curves (dotted) have nearly met", few)
    prose.says("With # leaves, the two learning curves are still far", many)
    prose.says("For # they are far apart", many)
    assert small.mean[-1] - small.train_mean[-1] < 3 < 12 < large.mean[-1] - large.train_mean[-1]
    assert (np.diff(large.mean) < 0).all()
    prose.says("on a few # rows it loses", 10 ** int(np.log10(page.sizes[0])))
    assert small.mean[0] < large.mean[0]
    prose.says("this tree beats the smaller one")
    assert large.mean[-1] < small.mean[-1] - 5


def test_the_chosen_tree_beats_the_linear_model(page, prose):
    X, y, rest, test = page.X, page.y, page.rest, page.test
    linear = rmse(y[test], LinearRegressor().fit(X[rest], y[rest]).predict(X[test]))
    prose.says("the linear model's # from", linear)
    assert rmse(y[test], page.chosen.predict(X[test])) < linear - 3


def test_curves_that_have_met_call_for_capacity(prose, code):
    training, validation = prose.given("training error is #% and its validation error is #%")
    needed = prose.given("The job needs #%")
    prose.says("only # point of gap", 100 * (validation - training))
    prose.says("put #% out of reach", needed)
    prose.says("measures the #% more precisely", validation)
    prose.cites("Collect ten times as much")
    assert needed < training and code.is_right("with more capacity")


def test_which_way_each_dial_turns(prose):
    prose.cites("at least 20 training points")
    factor = prose.given(r"between the two is $#\sigma^2 p / N$")
    prose.says(r"about $#\sigma^2 \times #/N$", factor, prose.given("Adding # columns"))


def test_the_price_of_a_weight(prose):
    p = prose.given("has $p = #$ weights")
    n, training = prose.given("On $N = #$ rows its training MSE is #")
    margin = prose.given("MSE within #% of the noise")
    noise = training / (1 - p / n)
    fresh = noise * (1 + p / n)
    prose.says(r"(1 - #/#) = #$ we get $\sigma^2 = #$", p, n, training, noise)
    prose.says(r"$# \times (1 + #/#) = #$, more than twice", noise, p, n, fresh)
    assert fresh > 2 * training
    prose.says(r"within #% needs $p/N \le #$, so $N \ge #$", margin, margin, p / margin)
    prose.says("That is # rows for each weight", 1 / margin)


def test_a_search_costs_more_than_its_leaves(prose, code):
    n, leaves = code.read("evenly = np.linspace(0, 1, #)"), code.read("(max_leaves=#).fit(x,")
    prose.says("Take # evenly spaced inputs", n)
    prose.says("Over # trials", code.read("normal(size=(#, 2, 100))"))
    prose.says("(max_leaves=#)`", leaves)
    fixed = 2 * prose.given(r"pure noise, with $\sigma = #$") ** 2 * leaves / n
    prose.says("# fixed boxes", leaves)
    prose.says(r"a gap of $2 \times #/# = #$", leaves, n, fixed)
    prose.says("more than # times that", over(code.read("gap #, like") / fixed, 1))


def test_a_smaller_census_supports_fewer_leaves(page, prose, code):
    prose.says("the first # rows of", code.read("train[:#]"))
    prose.says("above or below #", page.curve.best)
    tried = [2**i for i in range(*code.read("2**i) for i in range(#, #)"))]
    prose.says("among #, #, #, …, #", *tried[:3], tried[-1])
    assert code.read("best: # leaves") < page.curve.best / 10


def test_more_labels_are_the_better_buy(prose):
    n = prose.given("has # labelled scans")
    prose.says("With # and # scans", n / 4, n / 2)
    prose.says("pay for # more labels", n)
    prose.says("do better on # scans", n)
    prose.cites("gets 2% of training scans")
    prose.cites("a model ten times the size")
    errors = [*prose.given("error was #% and #%"), prose.given("#% of validation scans")]
    assert prose.given("#% of training scans") < errors[-1] / 4
    first, second = -100 * np.diff(errors)
    prose.says("gained # points and then #", first, second)
    prose.says("hope for about # more", second * second / first)
    n_validation = prose.given("With # scans the standard error")
    for error in errors:
        se = np.sqrt(error * (1 - error) / n_validation)
        prose.says("each figure is about # points", 100 * se)
