"""The numbers and comparisons that the chapter states in words."""

from math import ceil, floor

import numpy as np
import pytest
from pytest import approx
from sklearn.ensemble import GradientBoostingRegressor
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
    prose.says("adds up # Gaussian bumps", weights - 1)
    prose.says("learning from # noisy points", points)
    prose.says("back to the # points from the sine", points)
    prose.says("best for these # points", points)
    prose.says("the same # weights", weights)


def test_training_error_always_falls_but_held_out_error_turns(page, prose):
    misses = page.descent.predict_path(page.X_train) - page.y_train
    assert (np.diff((misses**2).mean(axis=1)) < 0).all()
    reasons = "The curve has", "The broad shape", "The training error has", "That is best"
    on_offer = [prose.given(f"Step #\n{reason}") for reason in reasons]
    for errors in page.val_rmse, page.test_rmse:
        error = dict(zip(page.STEPS, errors, strict=True))
        best = min(on_offer, key=error.get)
        assert error[best] == approx(min(errors), abs=0.005)
        prose.says("Step #\nThe broad shape", best)
        prose.says("in the first # steps", best)
        prose.says("the other #% of the run", 1 - best / page.descent.n_steps)
        assert min(errors[0], errors[-1]) > min(errors) + 0.1


def test_the_other_steps_on_offer_are_too_early_or_too_late(page, prose):
    early = page.STEPS.index(prose.given("Step #\nThe curve has the right shape"))
    late = page.STEPS.index(prose.given("Step #\nThe training error has levelled"))
    assert early < np.argmin(page.test_rmse) < late
    assert page.train_rmse[late] - page.train_rmse[-1] < 0.1 * np.ptp(page.train_rmse)
    prose.says("Step #\nThat is best", page.STEPS[np.argmin(page.train_rmse)])


def test_where_each_run_stops(page, prose):
    hasty, patient = page.runs[min(page.runs)], page.runs[max(page.runs)]
    wasted = len(page.watched) - 1 - patient.best_step_
    prose.says("batches of # rows", patient.batch_size)
    prose.says("Patience # gives up", hasty.patience)
    prose.says("Patience # reaches the level part, waits # steps", patient.patience, wasted)
    for patience, run in page.runs.items():
        seen = np.sqrt(run.validation_errors_)
        assert seen == approx(page.watched[: run.best_step_ + patience + 1])
    assert hasty.best_step_ == np.argmax(np.diff(page.watched) > 0)
    for patience, run in page.runs.items():
        kept, last = page.watched[run.best_step_], page.watched[run.best_step_ + patience]
        assert 0.28 < kept <= last and page.watched.max() < 0.73
    kept, last = page.watched[hasty.best_step_ :][:2]
    assert round(kept, 3) < round(last, 3)  # the caption shows the first rise


def test_nothing_leaves_its_chart(page):
    low, high = page.WAVE["ylim"]
    trees = [members[0, :8] for members in page.MEMBERS.values()]
    for drawn in page.fits, page.y_train, page.y_val, page.training_sets[0][1], *trees:
        assert low < drawn.min() and drawn.max() < high
    assert max(max(variances) for variances in page.SIMULATED.values()) < 0.18


def test_patience_usually_pays(page):
    def error(patience, seed):
        model = GradientDescentRegressor(
            page.bumps, patience=patience, **page.settings | {"random_state": seed}
        )
        model.fit(page.X_train, page.y_train, validation=(page.X_val, page.y_val))
        return rmse(page.y_test, model.predict(page.X_test))

    hasty, patient = min(page.runs), max(page.runs)
    assert usually(lambda seed: error(patient, seed) < error(hasty, seed))


def test_each_step_covers_a_fixed_share_of_the_distance(page, prose):
    n, c, w = prose.given(r"on # points, for which $\kappa = #$ and $\hat w_\text{LS} = #$")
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
    assert stopped == approx(1 - (1 - rate * page.kappa) ** steps)
    assert ridge == approx(page.kappa / (page.kappa + lam))
    widest = abs(np.subtract(page.ridge_rmse, page.test_rmse)).max()
    prose.says("stay within # of each other", under(widest, 0.01))


def test_the_two_routes_are_those_of_descent_and_ridge(page, prose):
    prose.says("is # in one direction and # in the other", *page.KAPPAS)
    assert (page.descent.step_size, len(page.y_train)) == (page.ETA, page.N)
    X = np.zeros((page.N, 2))
    X[:4] = np.array([[1, 0], [-1, 0], [0, 1], [0, -1]]) * np.sqrt(page.KAPPAS / 2)
    y = X.sum(axis=1)
    path = GradientDescentRegressor(step_size=page.ETA, n_steps=1000).fit(X, y).path_[:, 1:]
    for steps in page.TAUS:
        ridge = LinearRegressor(lam=page.matched_penalty(steps)).fit(X, y).weights_[1:]
        assert page.stopped_share(page.KAPPAS, steps) == approx(path[steps])
        assert page.ridge_share(page.KAPPAS, steps) == approx(ridge)

    prose.says(r"with $N = #$ rows and step size $\eta = #$", len(y), page.ETA)
    prose.says("still to go: here #% and #%", *path[1])
    for share in page.stopped_share, page.ridge_share:  # in a very flat direction
        assert share(0.001, 125) == approx(2 * page.ETA * 0.001 * 125 / page.N, rel=0.01)
    early = prose.given("After # steps, descent has")
    prose.says("has #% of the steep weight, and only #% of the flat", *path[early])
    middle, lam = prose.given(r"at step # lands near ridge with $\lambda = #$")
    assert page.matched_penalty(middle) == approx(lam)
    assert path[middle] == approx(page.ridge_share(page.KAPPAS, middle), abs=0.15)
    late = prose.given("By step # both are close")
    prose.says("show: step = # --> Steep", early)
    prose.says("show: step = # --> So stopping", middle)
    prose.says("show: step = # --> Training for", late)
    assert min(*path[late], *page.ridge_share(page.KAPPAS, late)) > 0.85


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
    prose.says("we draw # training sets, and grow # trees", *page.bagged.shape[:2])
    prose.says("built from the same # points", len(page.training_sets[0][1]))
    prose.says("sample of the same # points", len(page.training_sets[0][1]))
    for X, y in page.training_sets[:10]:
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


def test_members_that_share_rows_often_agree(page, prose):
    agree = {}
    for diet, members in page.MEMBERS.items():
        first, second = members[:50, :2, 25].T
        agree[diet] = np.sum(first == second)
        assert f"In {agree[diet]} of" in page.two_members.caption(diet=diet)
        assert min(*first, *second) > -0.2 and max(*first, *second) < 2
    assert 0 == agree["fresh data"] < 20 < agree["bootstrap"] < agree["four fifths"]
    first = page.bagged[:, 0]
    always = page.v_and_rho(np.stack([first, first], axis=1))[1]
    prose.says("it is # for a shapeless cloud, and # if", page.MOMENTS["fresh data"][1], always)


def test_each_resample_leaves_some_points_out(page):
    for draw, rows in enumerate(page.resamples):
        left_out = len(page.y_train) - len(set(rows))
        assert left_out and page.resample.caption(draw=draw).startswith(f"{left_out} of")


def test_boosting_overfits_where_bagging_levels_off(page, prose):
    leaves, rate = prose.given("Each tree has # leaves, and we add #% of it")
    assert leaves == page.small.model.max_leaves
    theirs = GradientBoostingRegressor(max_leaf_nodes=leaves, max_depth=None, learning_rate=rate)
    stages = theirs.fit(page.X_train, page.y_train).staged_predict(page.X_test)
    assert page.boosted == approx([rmse(page.y_test, stage) for stage in stages], abs=0.005)
    assert min(page.boosted[0], page.boosted[-1]) > min(page.boosted) + 0.03
    assert np.ptp(page.averaged[20:]) < 0.015


def test_overlap_raises_the_floor(page, prose):
    # A tree predicts one value for each row that it saw, though the grid may step over some.
    rows_seen = max(len(set(tree)) for tree in page.MEMBERS["four fifths"][:100, 0])
    share = rows_seen / len(page.training_sets[0][1])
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
    prose.says("It trains on # cars", cars)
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
    prose.says("which of the # remedies", len(kinds))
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


def test_the_rows_that_a_bootstrap_leaves_out(page, prose, code):
    rows, trees = len(page.train), len(page.forest.models_)
    unseen = np.mean([1 - len(set(bag)) / rows for bag in page.forest.bags_])
    prose.says("about #% not at all", unseen)
    prose.says("try the # training districts", rows)
    prose.says(
        "bags # deep trees", code.read("grove = BaggedRegressor(TreeRegressor(), n_models=#")
    )
    prose.says("$1/e$, or #%", (1 - 1 / rows) ** rows)
    prose.says("only about # of the # trees", unseen * trees, trees)


def test_the_bad_start_is_the_one_that_the_solution_runs(page, prose):
    solved = solution(page, "early-stopping-and-ensembles", 4)
    bumps = prose.given("Start the # bump weights")
    spread, steps, size = prose.given("deviation # instead, and run # steps of size #")
    w = np.append(page.y_train.mean(), np.random.default_rng(0).normal(0, spread, bumps))
    assert w == approx(solved.random_start)
    errors = []
    for _ in range(steps):
        w -= size * 2 * solved.Phi.T @ (solved.Phi @ w - page.y_train) / len(page.y_train)
        errors.append(rmse(page.y_val, solved.Phi_val @ w))
    assert min(errors) == approx(solved.from_random, rel=1e-9)
    assert solved.from_random > min(page.val_rmse) + 0.1


def test_home_made_bagging_usually_beats_one_tree(page):
    solved = solution(page, "early-stopping-and-ensembles", 6)
    alone = rmse(solved.truth, page.deep_tree(page.X_train, page.y_train))

    def error(seed):
        rng = np.random.default_rng(seed)
        return rmse(solved.truth, solved.my_bagging(page.X_train, page.y_train, 200, rng))

    assert usually(lambda seed: error(seed) < alone)


def test_two_plans_to_review(prose):
    prose.says("the best of # tries", prose.given("after each of # passes"))
    trees = prose.given("Our # bagged trees")
    prose.says("At # members, the term", trees)
    assert 1 / trees <= 0.005  # "at most half a per cent"
    prose.cites("I will try 2,000 trees")
