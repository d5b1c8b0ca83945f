"""The numbers and comparisons that the chapter states in words."""

from math import ceil, floor

import numpy as np
import pytest
from pytest import approx
from sklearn.linear_model import SGDRegressor
from sklearn.neural_network import MLPRegressor

from genlib import BaggedRegressor, GradientDescentRegressor, LinearRegressor, TreeRegressor, rmse
from tests.chapters.probing import solution, watched
from tests.chapters.prose import under
from tests.chapters.running import usually


def variance_of_average(v, rho, members):
    return rho * v + (1 - rho) * v / members


def test_there_is_a_weight_for_every_point(page, prose):
    points, weights = len(page.y_train), len(page.descent.weights_)
    assert points == weights
    prose.says("We fit # Gaussian bumps to # noisy points", weights - 1, points)
    prose.says("best for these # points", points)
    prose.says("the same # weights", weights)


def test_training_error_always_falls_but_held_out_error_turns(page, prose):
    misses = page.descent.predict_path(page.X_train) - page.y_train
    assert (np.diff((misses**2).mean(axis=1)) < 0).all()
    for errors in page.val_rmse, page.test_rmse:
        best = page.STEPS[np.argmin(errors)]
        prose.says("Step #\nThe broad shape", best)
        prose.says("in the first # steps", best)
        prose.says("the other #% of the run", 1 - best / page.descent.n_steps)
        assert min(errors[0], errors[-1]) > min(errors) + 0.1
    assert np.prod(prose.given("in the last # #?")) == page.STEPS[-1] - page.STEPS[-2]


def test_the_other_steps_on_offer_are_too_early_or_too_late(page, prose):
    early = page.STEPS.index(prose.given("Step #\nThe curve has the right shape"))
    late = page.STEPS.index(prose.given("Step #\nThe training error has levelled"))
    assert early < np.argmin(page.test_rmse) < late
    assert page.train_rmse[late] - page.train_rmse[-1] < 0.1 * np.ptp(page.train_rmse)
    prose.says("Step #\nThat is best", page.STEPS[np.argmin(page.train_rmse)])


def test_where_each_run_stops(page, prose):
    hasty, patient = page.runs.values()
    wasted = len(page.watched) - 1 - patient.best_step_
    prose.says("batches of # rows", patient.batch_size)
    prose.says("Patience # gives up", hasty.patience)
    prose.says("Patience # reaches the valley, waits # steps", patient.patience, wasted)
    prose.says("Its last # steps", wasted)
    prose.cites("The method has three parts")


def test_patience_usually_pays(page):
    def error(patience, seed):
        model = GradientDescentRegressor(
            page.bumps, patience=patience, **page.settings | {"random_state": seed}
        )
        model.fit(page.X_train, page.y_train, validation=(page.X_val, page.y_val))
        return rmse(page.y_test, model.predict(page.X_test))

    hasty, patient = page.runs
    assert usually(lambda seed: error(patient, seed) < error(hasty, seed))


def test_each_step_covers_a_fixed_share_of_the_distance(page, prose):
    n, c, w = prose.given(r"on # points, for which $c = #$ and $\hat w_\text{LS} = #$")
    factor = 1 - 2 * page.line.step_size * c / n
    to_go = w - page.line.path_[:, 1]
    assert to_go[1:] / to_go[:-1] == approx(factor)
    prose.says("which lies between # and #", floor(factor), ceil(factor))


def test_the_sine_lies_in_the_steep_directions_which_are_smooth(page):
    Phi = page.bumps.transform(page.X_train)
    U, _, Vt = np.linalg.svd(Phi - Phi.mean(axis=0))
    truth = page.sine.truth(page.X_train)
    assert np.sum((U[:, :8].T @ truth) ** 2) > 0.95 * len(truth) * truth.var()
    roughness = (np.diff(Vt) ** 2).sum(axis=1)
    assert roughness[:8].mean() < roughness[16:].mean() / 3


def test_a_stopping_time_matches_a_penalty(page, prose):
    steps, lam = prose.given(r"# steps match $\lambda = #$")
    rate = 2 * page.descent.step_size / len(page.y_train)
    assert lam == approx(1 / (rate * steps))
    stopped, ridge = (line.get_ydata() for line in page.shares.lines)
    assert stopped == approx(1 - (1 - rate * page.c) ** steps)
    assert ridge == approx(page.c / (page.c + lam))
    widest = abs(np.subtract(page.ridge_rmse, page.test_rmse)).max()
    prose.says("stay within # of each other", under(widest, 0.01))


def test_half_the_step_size_needs_twice_the_steps(page, prose):
    def best_step(step_size):
        model = GradientDescentRegressor(page.bumps, step_size=step_size, n_steps=1000)
        return model.fit(page.X_train, page.y_train, validation=(page.X_val, page.y_val)).best_step_

    assert best_step(0.025) / best_step(0.05) == approx(2, abs=0.02)
    before = prose.given("to stop was step #. You halve the step size")
    prose.says("Step #\nThe matching penalty", 2 * before)
    prose.says("Step #\nThe count means nothing", before)
    prose.says("Step #\nSmaller steps", before / 2)
    prose.says("By step # the model has learnt only what it knew at step #", before / 2, before / 4)


def test_the_bagged_members_are_fully_grown_trees(page, prose):
    prose.says("We draw # training sets, and grow # trees", *page.bagged.shape[:2])
    prose.says("built from the same # points", len(page.worlds[0][1]))
    for X, y in page.worlds[:10]:
        assert page.deep_tree(X, y) == approx(TreeRegressor().fit(X, y).predict(page.GRID))


@pytest.mark.parametrize("diet", ["bootstrap", "four fifths", "fresh data"])
def test_the_variance_follows_the_formula(page, diet):
    expected = variance_of_average(*page.MOMENTS[diet], np.array(page.SIZES))
    assert page.SIMULATED[diet] == approx(expected, rel=0.06)


def test_only_independent_members_have_no_floor(page, prose):
    v, rho = page.v_and_rho(page.MEMBERS["fresh data"])
    assert rho == approx(prose.given(r"It has $\rho = #$"), abs=0.03)
    prose.says("like # / B", page.SIZES[-1] * page.SIMULATED["fresh data"][-1] / v)
    assert page.SIMULATED["bootstrap"][-1] / page.v == approx(0.5, abs=0.05)


def test_overlap_raises_the_floor(page, prose):
    # A tree predicts one value for each row that it saw, though the grid may step over some.
    rows_seen = max(len(set(tree)) for tree in page.MEMBERS["four fifths"][:100, 0])
    share = rows_seen / len(page.worlds[0][1])
    prose.says("# fifths", 5 * share)
    prose.says("#-fold cross-validation", 1 / (1 - share))
    assert page.MOMENTS["four fifths"][1] > page.rho + 0.15
    assert page.SIMULATED["four fifths"][-1] > 1.25 * page.SIMULATED["bootstrap"][-1]


def test_the_first_few_members_bring_most_of_the_gain(page, prose):
    one, few, most = prose.given("go from # member to #, and then to #")
    variance = dict(zip(page.SIZES, page.SIMULATED["bootstrap"], strict=True))
    assert (one, most) == (min(variance), max(variance))
    assert variance[one] - variance[few] > 5 * (variance[few] - variance[most])
    prose.says("whether # members stop chasing it", most)


def test_bagged_trees_on_california(page, prose):
    prose.says("We train on # districts", len(page.train))
    prose.says("test on # others", len(page.test))
    prose.says("a test RMSE above #", 5 * floor(min(page.alone) / 5))
    trees = prose.given("with # trees, and levels off")
    prose.says("falls to about # with", page.together[trees - 1])
    prose.says("levels off near #", page.together[-1])
    assert np.diff(page.together).max() < 0.2


def test_bagging_a_line_changes_almost_nothing(page, prose):
    lines = prose.given("You bag # straight lines")
    X, y = page.sine.sample(1000, rng=0)
    bagged = BaggedRegressor(LinearRegressor(), n_models=lines, random_state=0).fit(X, y)
    line = LinearRegressor().fit(X, y)
    assert bagged.predict(page.GRID) == approx(line.predict(page.GRID), abs=0.01)
    prose.says("a #th of the variance", lines)
    prose.says("resampling is divided by #", lines)
    prose.says("There are # weights", lines * len(line.weights_))


def test_the_contest_is_run_as_described(page, prose):
    names = "np", "mse", "rmse", "ridge_path", "GradientDescentRegressor", "BaggedRegressor"
    contest, used = watched(page.contest, *names)
    assert contest(0) == approx(page.trials[0])
    cars, features = used.ridge_path.call_args.args[0].shape
    validated, tested = (len(score.call_args.args[0]) for score in (used.mse, used.rmse))
    prose.says("least squares on # features", features)
    prose.says("# measurements", page.cars.X.shape[1])
    prose.says("Each of # random splits trains on # cars", len(page.trials), cars)
    prose.says("validates on # and tests on the other #", validated, tested)
    prose.says("the patience is #", used.GradientDescentRegressor.call_args.kwargs["patience"])
    prose.says("two ensembles of #", used.BaggedRegressor.call_args.kwargs["n_models"])
    prose.says("two ensembles of #", len(used.np.mean.call_args.args[0]))
    different = cars * (1 - (1 - 1 / cars) ** cars)
    prose.says("sample of # cars holds only about # different", cars, different)
    prose.says("barely enough for # weights", features + 1)


def test_the_contest_is_as_the_figure_describes(page, prose):
    medians = {name: np.median(scores) for name, scores in page.results.items()}
    untreated = medians.pop("no remedy")
    kinds = {name.split()[-1] for name in medians}  # the ensembles are of one kind
    prose.says("which of the # strategies", len(kinds))
    prose.says("There are # common remedies", len(kinds))
    prose.says("no remedy the test RMSE is about #", untreated)
    assert round(medians.pop("bagged ensemble"), 1) > round(untreated, 1)
    prose.says("bring it to between # and #", min(medians.values()), max(medians.values()))
    assert medians["ridge"] == approx(medians["early stopping"], abs=0.11)
    low, high = page.ax.get_xlim()
    assert all(low < scores.min() and scores.max() < high for scores in page.results.values())


def test_each_remedy_usually_helps_but_bagging_hurts_on_most_splits(page):
    shown = len(page.trials)
    trials = page.trials + [page.contest(seed) for seed in range(shown, 100)]
    for name in "fewer features", "ridge", "early stopping", "feature ensemble":
        assert usually(lambda seed, name=name: trials[seed][name] < trials[seed]["no remedy"])
    worse = [trial["bagged ensemble"] > trial["no remedy"] for trial in trials]
    assert np.mean(worse[:shown]) > 0.5 and np.mean(worse) > 0.5


@pytest.mark.parametrize(
    ("model", "restores"),
    [
        (SGDRegressor(learning_rate="constant", eta0=0.1), False),
        (MLPRegressor(hidden_layer_sizes=[5], learning_rate_init=0.1), True),
    ],
)
def test_only_scikit_learns_network_restores_its_best_weights(page, model, restores):
    """Weights that are restored do not depend on how many fruitless passes came after them."""
    X, y = page.sine.sample(200, rng=0)
    model.set_params(early_stopping=True, random_state=0, tol=0, max_iter=2000)
    first = model.set_params(n_iter_no_change=200).fit(X, y).predict(X)
    passes = model.n_iter_
    second = model.set_params(n_iter_no_change=201).fit(X, y).predict(X)
    assert model.n_iter_ == passes + 1
    assert np.array_equal(first, second) == restores


def stops_and_keeps(error, patience):
    best = min(error)
    for step in error:
        best = min(best, step, key=error.get)
        if step - best == patience:
            return step, best
    raise AssertionError("Patience never runs out")


def test_patience_by_hand(prose):
    first, last = prose.given("After steps # to #")
    errors = prose.given("errors are #, #, #, #, #, #, #, #, # and #")
    # Most of these can change a little without changing the answer, so nothing else holds them.
    prose.cites("errors are 9, 7, 6, 6.5, 6.2, 5, 5.5, 5.2, 5.8 and 6")
    error = dict(zip(range(first, last + 1), errors, strict=True))

    patience = prose.given("stop with a patience of #")
    stop, kept = stops_and_keeps(error, patience)
    prose.says("With patience #, steps # and # both fail", patience, *range(kept + 1, stop + 1))
    prose.says("beat the # of step #", error[kept], kept)
    prose.says("Training stops at step # and keeps step #", stop, kept)
    prose.says("Step # improves on step #", stop, stop - 1)
    assert error[stop] < error[stop - 1]

    patience = prose.given("What about a patience of #")
    just_in_time = kept + patience
    stop, kept = stops_and_keeps(error, patience)
    prose.says("With patience #, step # arrives just in time", patience, just_in_time)
    prose.says("a new best of #", error[just_in_time])
    prose.says("Steps #, # and # fail", *range(kept + 1, stop + 1))
    prose.says("so training stops at step # and keeps step #", stop, kept)
    prose.says("The # is optimistic", error[kept])
    prose.says("lowest of # noisy estimates", stop)


def test_different_members_beat_more_members(prose):
    def working(v, rho, members):
        return rho * v, (1 - rho) * v, members, variance_of_average(v, rho, members)

    few, v, rho = prose.given(r"has # members with $v = #$ and $\rho = #$")
    many = prose.given("use # such members")
    varied = prose.given(r"so that $v = #$ and $\rho = #$")
    prose.says("or keep # and randomise", few)
    prose.says("the variance is $# + #/# = #$", *working(v, rho, few))
    prose.says("With # members it is $# + #/# = #$", many, *working(v, rho, many))
    prose.says("With # more varied members it is $# + #/# = #$", few, *working(*varied, few))
    assert variance_of_average(*varied, few) < variance_of_average(v, rho, many)
    assert few / many == 1 / 100  # "a hundredth of the cost"


def test_the_rows_that_a_bootstrap_leaves_out(page, prose):
    rows, trees = len(page.train), len(page.forest.models_)
    unseen = np.mean([1 - len(set(bag)) / rows for bag in page.forest.bags_])
    prose.says("about #% not at all", unseen)
    prose.says("each of the # training districts", rows)
    prose.says("$1/e$, or #%", (1 - 1 / rows) ** rows)
    prose.says("only about # of the # trees", unseen * trees, trees)


def test_the_bad_start_is_the_one_that_the_solution_runs(page, prose):
    solved = solution(page, "early-stopping-and-ensembles", 4)
    bumps = prose.given("Start the # bump weights")
    spread, steps, size = prose.given("deviation # instead, and run # steps of size #")
    w = np.append(page.y_train.mean(), np.random.default_rng(0).normal(0, spread, bumps))
    for _ in range(steps):
        w -= size * 2 * solved.Phi.T @ (solved.Phi @ w - page.y_train) / len(page.y_train)
    assert w == approx(solved.w, rel=1e-9)
    assert solved.lowest > min(page.val_rmse) + 0.1


def test_two_plans_to_review(prose):
    prose.says("the best of # tries", prose.given("after each of # passes"))
    trees = prose.given("Our # bagged trees")
    prose.says("At # members, the term", trees)
    assert 1 / trees <= 0.005  # "at most half a per cent"
    prose.cites("I will try 2,000 trees")
