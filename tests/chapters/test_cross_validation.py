"""The numbers and comparisons that the chapter states in words."""

from collections import Counter
from math import comb

import numpy as np
import pytest
from pytest import approx
from scipy import stats

from genlib import (
    KNNClassifier,
    KNNRegressor,
    LinearRegressor,
    Polynomial,
    TunedModel,
    ValidationCurve,
    cross_validate,
    error_rate,
    holdout,
    kfold,
    leave_one_out,
    mse,
    ridge_path,
    wilson_interval,
)
from genlib.splits import by_class, cut_into_parts, deal_in_turn, folds_from
from tests.chapters.prose import about, under
from tests.chapters.running import FENCE, cells, printed, usually


def stops(explorable, control):
    return explorable.controls[control].values


def test_the_block_decides_both_answers(page, prose):
    prose.says("Here we fit #", len(page.models))
    curves = []
    for first in stops(page.slide_the_block, "first"):
        train, held, curve = page.hold_out_from(first)
        assert sorted([*train, *held]) == list(range(len(page.y)))
        assert curve.mean.min() > 10 and curve.mean.max() < 31  # on the chart
        drawn = page.fitted_curve(curve.best, train)
        assert drawn.min() > 0 and drawn.max() < 50
        curves.append(curve)
    winners, errors = [curve.best for curve in curves], [curve.mean.min() for curve in curves]
    prose.says("anything from degree # to #, and its error can double", min(winners), max(winners))
    assert max(errors) / min(errors) == approx(2, abs=0.25)


def test_a_larger_validation_set_is_steadier_until_training_starves(page, prose):
    errors = np.array([page.split_errors(n) for n in stops(page.share_the_cars, "n_held")])
    prose.says("on # random splits", errors.shape[1])
    spread, mean = errors.std(axis=1), errors.mean(axis=1)
    assert spread[:4].min() > 2 * spread[15:19].max()
    assert mean[-2:].min() > 1.25 * mean[:-2].max()


def test_errors_off_the_chart_are_in_the_caption(page):
    for n in stops(page.share_the_cars, "n_held"):
        assert f"to {page.split_errors(n).max():.0f}" in page.share_the_cars.caption(n_held=n)


def test_the_primer_on_standardising(page, prose):
    mean, sd = page.X.mean(), page.X.std()
    prose.says("average # horsepower, with an SD of #", mean, sd)
    prose.says("becomes $z = #$", (prose.given("a car of # becomes") - mean) / sd)
    z = (page.X - mean) / sd
    prose.says("has mean # and SD #", z.mean(), z.std())
    raw = LinearRegressor(Polynomial(5)).fit(page.X, page.y)
    assert raw.predict(page.POWERS) == approx(page.fitted_curve(5))


def test_the_code_shown_makes_the_folds(page, prose):
    n, n_folds = prose.given("# numbered rows are shuffled, and cut into # folds of two")
    shown = folds_from(cut_into_parts(np.random.default_rng(0).permutation(n), n_folds), n_folds)
    assert (np.array([held for _, held in shown]) == page.dealt.reshape(n_folds, 2)).all()
    order = np.random.default_rng(0).permutation(len(page.y_dev))
    part = deal_in_turn(by_class(order, page.y_dev != page.y_dev[0]), len(page.ten_folds))
    for fold, (_, held) in enumerate(page.ten_folds):
        assert np.flatnonzero(part == fold).tolist() == held.tolist()


def test_the_cars_are_shared_out_as_described(page, prose):
    prose.says("the # Auto MPG cars", len(page.mpg))
    prose.cites("Three sets, three jobs")
    prose.says("polynomials of degree # to #", min(page.models), max(page.models))
    prose.says("locking away a fifth of")
    assert len(page.test) == round(len(page.mpg) / 5)
    prose.says("The other #, the development", len(page.dev))
    prose.says("all # development cars", len(page.y))
    prose.says("the # test cars", len(page.test))


def test_one_split_leaves_the_choice_to_luck(page, prose):
    prose.says("try # different splits", len(page.splits))
    prose.says("# random splits, and a primer", len(page.splits))
    prose.says("winner is anything from # to #", min(page.winners), max(page.winners))
    n_held = len(page.splits[0][1])
    prose.says("only # validation cars", n_held)
    prose.says("hold out a fifth of the development rows")
    assert n_held == round(len(page.y) / 5)


def test_the_five_runs_of_the_quadratic(page, prose, code):
    errors, n_runs = page.five_runs(prose.given("settle on degree #"))[1], len(page.folds)
    prose.says("with errors of #, #, #, # and #", *errors)
    prose.says("from run #, because its error of #", np.argmin(errors) + 1, min(errors))
    assert code.is_right("A new one, fitted to all")
    prose.says("# runs give # different quadratics", n_runs, n_runs)
    prose.says("The # fits were made", n_runs)
    prose.says("Whichever of the # does", n_runs)
    prose.says("# runs, each validating", n_runs)
    prose.says("training on the other #", n_runs - 1)
    prose.says("Play the # runs", n_runs)
    prose.says("all # curves", n_runs)
    prose.says("all # fits away", n_runs)
    prose.says("# models went into", n_runs)


def test_runs_differ_by_their_cars_more_than_by_their_curves(page):
    for degree in page.fold_machine.controls["degree"].values:
        curves, errors = page.five_runs(degree)
        assert set(errors.argsort()[:2]) == set(page.five_runs(2)[1].argsort()[:2])
        on_all_cars = [mse(page.y, np.interp(page.X, page.POWERS, curve)) for curve in curves]
        assert np.std(on_all_cars) < errors.std() / 5


def test_the_simulation_is_as_described(page, prose):
    n_sets, n_runs = page.reported.shape
    k, n = prose.given("kNN with $k = #$ on"), prose.given("data sets of # points")
    refit = KNNRegressor(k).fit(*page.sine.sample(n, rng=0))
    assert page.true_error(refit) == approx(page.refitted[0])
    prose.says("on # data sets", n_sets)
    assert f"{n} points, where each run had {n - n // n_runs}" in page.whose_error.caption(step=2)


def test_the_mean_judges_the_method_and_the_best_run_misleads(page, prose):
    misses = (page.reported - page.truths).mean(axis=1)
    assert abs(misses.mean()) < 2 * misses.std() / np.sqrt(len(misses))
    best_error, best_truth = page.reported[page.best_run], page.truths[page.best_run]
    prose.says("less than half of its true error")
    assert best_error.mean() < best_truth.mean() / 2
    assert page.refitted.mean() < best_truth.mean()
    assert page.refitted.mean() < page.reported.mean()
    prose.says("only # or # fits", *prose.given("# or # folds"))


def test_one_data_sets_estimate_does_not_follow_its_true_error(page, prose):
    prose.says("the dots do not follow the diagonal")
    for reported, true in page.claims.values():
        assert abs(np.corrcoef(reported, true)[0, 1]) < 0.3
        assert max(reported.max(), true.max()) < 0.36  # on the chart


def test_the_line_is_behind_and_the_quadratic_wins(page, prose):
    curve = page.curve
    worst = curve.values[curve.mean.argmax()]
    prose.says("all # degrees on the same # folds", *curve.errors.shape)
    prose.says("Degree # aside, the means differ", worst)
    prose.says("drops from degree # to # and is then flat", worst, curve.best)
    assert np.ptp(curve.mean[1:]) < curve.se[1] < curve.mean[0] - curve.mean[1:].max()
    prose.says("Degree # had an error of # on cars", curve.best, curve.mean.min())
    prose.says("our # is a validation error", curve.mean.min())


def test_the_three_rules(page, prose):
    n_folds = page.curve.errors.shape[1]
    prose.says("With # folds the SD rule can already pick a line", n_folds)
    curves = [page.car_curve(n_folds, i) for i in page.pick_a_winner.controls["shuffle"].values]
    quadratic, *wigglier = sorted({curve.best for curve in curves})
    assert quadratic == 2 and min(wigglier) >= 5
    prose.says("until a wiggly degree # wins", next(c.best for c in curves if c.best != quadratic))
    [chosen] = {curve.simplest_within("se", "smaller") for curve in curves}
    prose.says("the SE rule, to degree #", chosen)
    assert curves[0].simplest_within("sd", "smaller") == 1
    assert page.pick_a_winner.caption(rule="one SD").endswith("degree 1.")
    assert page.pick_a_winner.caption(shuffle=2).endswith(f"is degree {chosen}.")


def test_one_standard_error_stays_put_and_every_bar_is_on_the_chart(page):
    for n_folds in stops(page.pick_a_winner, "n_folds"):
        for shuffle in stops(page.pick_a_winner, "shuffle"):
            curve = page.car_curve(n_folds, shuffle)
            assert curve.simplest_within("se", "smaller") == 2
            assert min(curve.mean - curve.sd) > 7 and max(curve.mean + curve.sd) < 37


def test_more_folds_usually_widen_the_standard_deviation(page):
    fewest, *_, most = page.pick_a_winner.controls["n_folds"].values
    Phi, y = np.vander(page.X / 100, page.curve.best + 1), page.y

    def sd(n_folds, seed):  # as cross_validate finds it, without checking the input 2,500 times
        errors = [
            np.mean((y[held] - Phi[held] @ np.linalg.lstsq(Phi[seen], y[seen])[0]) ** 2)
            for seen, held in kfold(len(y), n_folds, rng=seed)
        ]
        return np.std(errors, ddof=1)

    assert sd(fewest, 0) == approx(page.car_curve(fewest, 0).sd[page.curve.best - 1])
    assert usually(lambda seed: sd(most, seed) > sd(fewest, seed))


def test_the_game_is_played_as_described(page, prose):
    n_games, n_models = page.A.shape
    prose.says("# models are trained", n_models)
    prose.says("# candidates measured", n_models)
    prose.says("that game # times", n_games)
    prose.says("Play all # games", max(page.two_piles.controls["played"].values))
    prose.says("$k$ from # to #", page.candidates[0].k, page.candidates[-1].k)
    prose.says("pile holds # fresh points", len(page.y_new) / (2 * n_games))


def test_whichever_pile_chooses_is_flattered(page, prose, code):
    for chooser, other in (page.A, page.B), (page.B, page.A):
        winner = chooser.argmin(axis=1)
        assert chooser.min(axis=1).mean() < page.truth.min()
        assert other[np.arange(len(winner)), winner].mean() == approx(
            page.truth[winner].mean(), rel=0.03
        )
    game = prose.given("pile A and game #") - 1
    assert page.B[game, page.A[game].argmin()] < page.A[game].min()
    caption = page.two_piles.caption(played=len(page.A))
    assert f"{page.A.min(axis=1).mean():.3f} on the pile that chose them" in caption
    assert code.is_right("On A, because")


def test_every_game_stays_on_the_chart_and_clear_of_its_labels(page):
    for chooser, pile in page.piles.items():
        for played in stops(page.two_piles, "played"):
            means, actual = page.winners_errors(chooser, played)
            assert pile[played - 1].max() < 0.55
            assert all(0.04 < height < 0.25 for height in [*means.values(), actual])


def test_the_primer_on_the_t_test(page, prose):
    prose.says("Ours is #", stats.ttest_rel(page.line, page.quadratic).statistic)
    limit, share = prose.given("beyond ±# in about #% of test sets")
    for n in 36, len(page.test), 1000:
        assert 2 * stats.t.sf(limit, n - 1) == approx(share, abs=0.005)


def test_pairing_separates_the_line_from_the_quadratic(page, prose):
    losses, z = page.quadratic, prose.given("(# standard errors)")
    reach = z * losses.std(ddof=1) / np.sqrt(len(losses))
    prose.says("test MSE of #, give or take #", losses.mean(), reach)
    prose.says("vague: # cars gave ± #", len(losses), reach)
    unpaired, paired = page.reaches
    assert paired < page.gain < unpaired
    sd = np.std(page.line - losses, ddof=1)
    prose.says("differences average about #, with an SD of #", page.gain, sd)
    prose.says(r"are $# \times # / \sqrt{#} = #$", z, sd, len(losses), paired)
    assert z * round(sd) / np.sqrt(len(losses)) == approx(round(paired, 1), abs=0.05)
    assert max(page.line.max(), losses.max()) < 225  # on the chart
    prose.says("the error bar to about a third")
    assert paired / unpaired == approx(1 / 3, abs=0.04)
    prose.cites("a thousand reshuffles")


def test_trying_other_models_spends_the_test_set(prose, code):
    prose.says("chose among # models", 1 + prose.given("try # other models"))
    assert code.is_right("A second validation set")


def test_stratified_folds_share_out_the_tumours(page, prose, code):
    y, n_folds = page.y_dev, len(page.ten_folds)
    prose.says("kNN on # measurements", page.X_dev.shape[1])
    plain = [y[held].sum() for _, held in kfold(len(y), n_folds, rng=0)]
    prose.says("our # folds anything from # to #", n_folds, min(plain), max(plain))
    assert max(plain) >= 2 * min(plain)
    for _, held in page.ten_folds:
        prose.says("gives them # each", y[held].sum())
    prose.says("StratifiedKFold(#,", n_folds)
    prose.says("does steps # and #", *code.read("# and #. Choose, and refit"))


def test_the_report_on_the_tumours(page, prose):
    final, n = page.final, len(page.y_test)
    assert final.best_ == final.curve_.simplest_within("se", "larger")
    prose.says("chose $k = #$ from # values", final.best_, len(page.ks))
    prose.says("#-fold cross-validation and the", len(page.ten_folds))
    prose.says("on # tumours", len(page.y_dev))
    prose.says("On # others, used once, the error was #%", n, page.mistakes / n)
    level = prose.given("(#% interval")
    assert wilson_interval(page.mistakes, n, level=level) == approx((page.low, page.high))
    prose.says("interval #% to #%", page.low, page.high)
    prose.says("above the validation error, but the interval is wide")
    assert page.low < final.curve_.mean[page.ks.index(final.best_)] < page.mistakes / n
    prose.says("against #% for always", page.y_test.mean())


def test_the_lowest_mean_would_have_done_better_on_this_split(page, prose):
    curve = page.final.curve_
    wrong = page.knns[curve.best].fit(page.X_dev, page.y_dev).predict(page.X_test) != page.y_test
    prose.says("lowest mean was #%, at $k = #$", curve.mean.min(), curve.best)
    prose.says("only # mistakes on the test set, or #%", wrong.sum(), wrong.mean())
    assert wrong.mean() < curve.mean.min()


def test_the_rule_costs_little_on_other_splits(page, prose):
    X, y, ks = page.tumours.X, page.tumours.y, np.array(page.ks)

    def errors(seen, held):  # of kNN with every k, from one sorting of the neighbours
        Z = (X - X[seen].mean(axis=0)) / X[seen].std(axis=0)
        nearest = ((Z[seen] ** 2).sum(axis=1) - 2 * Z[held] @ Z[seen].T).argsort(axis=1)
        votes = y[seen][nearest[:, : ks.max()]].cumsum(axis=1)[:, ks - 1]
        return np.mean((votes > ks / 2) != y[held, None], axis=0)

    def both_rules(seed):
        rest, locked = holdout(len(y), 0.2, stratify=y, rng=seed)
        folds = kfold(len(rest), len(page.ten_folds), stratify=y[rest], rng=seed)
        runs = np.transpose([errors(rest[seen], rest[held]) for seen, held in folds])
        curve = ValidationCurve(runs, runs, tuple(range(len(ks))))
        return errors(rest, locked)[[curve.best, curve.simplest_within("se", "larger")]]

    assert both_rules(0) * len(page.y_test) == approx([2, page.mistakes])
    results = [both_rules(1 + seed) for seed in range(prose.given("Over # other splits"))]
    for average in np.mean(results, axis=0):
        prose.says("averages #% under either rule", average)


def test_the_test_error_goes_in_the_report(page, prose, code):
    validation, test = prose.given("validation error is #% and its test error is #%")
    ratio = len(page.y_dev) / len(page.y_test)
    prose.says("#%, because it rests on # times", validation, ratio)
    prose.says("#%, because an average", (validation + test) / 2)
    prose.says("The #% helped", validation)
    prose.says("the #% too", validation)
    prose.says("#%, even though", test)
    assert code.is_right("even though it rests")


def test_leaving_out_every_set_takes_too_many_fits(page, prose):
    n, k = len(page.mpg), prose.given("Leaving out # of our")
    prose.says("of our # cars", n)
    prose.says("nearly # million", under(comb(n, k) / 1e6, 0.1))


def test_leaving_out_one_or_two_of_five(page, prose):
    one, two = page.schemes.values()
    n = sum(map(len, one[0]))
    prose.says("one of # rows out takes # runs. Leaving two out takes #", n, len(one), len(two))
    assert len({tuple(held) for _, held in two}) == comb(n, 2)


def test_the_line_follows_a_point_by_its_leverage(page):
    inputs = np.array(stops(page.pull_the_line, "x"))
    shares = np.array([page.leverage(x) for x in inputs])
    assert (np.diff(shares[np.argsort(abs(inputs - page.SIX_X.mean()))]) > -1e-9).all()
    for x, h in zip(inputs, shares, strict=True):
        Phi = np.vander([*page.SIX_X, x], 2)
        assert h == approx((Phi @ np.linalg.pinv(Phi))[-1, -1])
        (left_out,), ends = page.line_without([x]), [-1, 13]
        assert page.line_with(x, left_out, ends) == approx(page.line_without(ends))
        for target in page.pull_the_line.controls["target"].between:
            residual = target - page.line_with(x, target, [x])[0]
            assert residual / (1 - h) == approx(target - left_out)
            assert all(-1 < end < 10 for end in page.line_with(x, target, ends))


@pytest.mark.parametrize(("degree", "published"), [(1, 24.23), (2, 19.25)])
def test_leave_one_out_errors_of_auto_mpg(page, degree, published):
    """James, Witten, Hastie and Tibshirani, An Introduction to Statistical Learning, 5.3.2."""
    folds = leave_one_out(len(page.mpg))
    refits = cross_validate(page.models[degree], page.power, page.mpg, cv=folds, loss=mse)
    shortcut = ridge_path(page.power, page.mpg, [0], features=Polynomial(degree)).loo_mse[0]
    assert refits.mean == approx(published, abs=0.005)
    assert shortcut == approx(refits.mean)


def test_the_shortcut_on_the_page(page, prose):
    prose.says("check this on all #", len(page.refits.errors))
    assert page.shortcut == approx(page.refits.mean)


def test_nesting_takes_away_most_of_the_lead_of_the_lowest_mean(page, prose):
    prose.says("Each of # outer runs", len(page.nested.errors))
    prose.says("rule again picks degree #", page.tuned.best_)
    prose.says("lowest mean falls at degree #", page.greedy.best_)
    means = page.greedy.curve_.mean
    assert 1 < page.greedy_nested.mean / means.min() < 1.05
    assert 0 < page.nested.mean - page.greedy_nested.mean < (means[1] - means.min()) / 2


def test_the_outer_runs_are_not_a_vote(prose, code):
    chosen = prose.given("choose degrees #, #, #, # and #")
    (commonest, _), (other, count) = Counter(chosen).most_common()
    prose.says("the # outer runs choose", len(chosen))
    prose.says("degree #, which won most", commonest)
    prose.says("# of the # errors came from degree #", count, len(chosen), other)
    prose.says("best of the # fitted models", len(chosen))
    prose.says("all # runs agree", len(chosen))
    assert code.is_right("choosing a degree this way")


def test_scikit_learn_gives_the_same_numbers(page):
    (cell,) = (c for c in cells("cross-validation", "markdown") if "## In scikit" in c.source)
    variables = dict(vars(page))
    printed(FENCE.search(cell.source)[1], variables)
    search = variables["search"]
    assert 1 - search.cv_results_["mean_test_score"] == approx(page.final.curve_.mean)
    assert (search.predict(page.X_test) == page.final.predict(page.X_test)).all()


def test_leave_one_out_by_hand(prose):
    y = np.array(prose.given("The targets are #, # and #"))
    n, residuals = len(y), y - y.mean()
    guesses = np.array([y[seen].mean() for seen, _ in leave_one_out(n)])
    constant = LinearRegressor(Polynomial(0))
    refits = cross_validate(constant, np.arange(n), y, cv=leave_one_out(n), loss=mse)
    prose.says("by making # fits", n)
    prose.says("Leaving out #, # and # in turn", *y)
    prose.says("predictions of #, # and #", *guesses)
    prose.says("The misses are $#$, $#$ and $#$", *(y - guesses))
    prose.says("MSE is $(# + # + #)/# = #$", *refits.errors, n, refits.mean)
    prose.says("y_#)/# = #$", n, n, y.mean())
    prose.says("weight $h_n = 1/#$", n)
    prose.says("residuals $#$, $#$ and $#$ by $1 - 1/#$", *residuals, n)
    prose.says("the same # misses", n)
    assert residuals / (1 - 1 / n) == approx(y - guesses)


def test_three_rules_and_a_bill(page, prose):
    n_folds = prose.given("#-fold cross-validation of kNN")
    ks = prose.given("| $k$ | # | # | # | # | # |")
    means = np.array(prose.given("| Mean | # | # | # | # | # |"))
    sds = np.array(prose.given("| SD | # | # | # | # | # |"))
    # No rule picks the first column or the last, or uses any SD but the winner's.
    prose.cites("| $k$ | 1 |")
    prose.cites("| 135 |")
    prose.cites("| Mean | 14 |")
    prose.cites("| 17 | | SD | 4 |")
    prose.cites("| 3 | 3 | 4 | Which")

    unit = np.arange(n_folds) - (n_folds - 1) / 2
    errors = means[:, None] + np.outer(sds, unit / unit.std(ddof=1))
    curve, best = ValidationCurve(errors, errors, ks), means.argmin()
    prose.says("# rules and a bill", len(page.pick_a_winner.controls["rule"].values))
    prose.says("each of the # rules", len(page.pick_a_winner.controls["rule"].values))
    prose.says("lowest mean is at $k = #$", curve.best)
    prose.says(r"{SE} = #/\sqrt{#} = #$", sds[best], n_folds, curve.se[best])
    prose.says("one-SE limit is #", means[best] + curve.se[best])
    prose.says("one-SD limit is #", means[best] + curve.sd[best])
    picks = [curve.simplest_within(spread, "larger") for spread in ("se", "sd")]
    prose.says("those rules choose # and #", *picks)

    fits, n_outer = errors.size, prose.given("with # outer folds")
    prose.says(r"takes $# \times # = #$ fits, and the refit makes #", *errors.shape, fits, fits + 1)
    prose.says("# times, which is # fits", n_outer, n_outer * (fits + 1))


def test_the_shortcut_holds_with_a_penalty(page, prose, code):
    degree = code.read("features=Polynomial(#)).loo_mse")
    shift, scale, *lams = code.read("z, lams = (X - #) / #, [#, #, #, #, #]")
    prose.says("For degree # on the development", degree)
    prose.says(r"Try $\lambda = #, #, #, #$ and $#$", *lams)
    prose.says("`Polynomial(#)` on the fixed input `(X - #) / #`", degree, shift, scale)
    z, features = (page.X - shift) / scale, Polynomial(degree)
    shortcut = ridge_path(z, page.y, lams, features=features).loo_mse
    ridge = LinearRegressor(features, lam=lams[shortcut.argmin()])
    refits = cross_validate(ridge, z, page.y, cv=leave_one_out(len(z)), loss=mse)
    assert shortcut.min() == approx(refits.mean)


def test_tuning_on_nothing_claims_to_beat_a_coin(prose, code):
    prose.says("Make # rows with # random features", *code.read("luck.normal(size=(#, #))"))
    chance = 1 / code.read("luck.integers(#,")
    prose.says("a true error of #%", chance)
    ks = range(*code.read("k = np.arange(#, #, #)"))
    prose.says(r"$k = #, #, \dots, #$", ks[0], ks[1], ks[-1])
    n_sets = code.read("map(np.random.default_rng, range(#))")
    prose.says("over # such data sets", n_sets)
    prose.says("noise of # small data sets", n_sets)
    own, nested = code.read("own error #%, nested #%")
    prose.says("nested error is near #%", about(nested, 0.05))
    assert own < chance - 0.05


def test_the_quick_functions_tune_and_nest_as_the_library_does(page, prose, code):
    prose.says("is what `cross_validate` does to a `TunedModel`")
    (cell,) = (c for c in cells("cross-validation", "markdown") if "def nested_error" in c.source)
    variables = dict(vars(page))
    printed(FENCE.search(cell.source)[1], variables)
    voters = {k: KNNClassifier(k) for k in range(*code.read("k = np.arange(#, #, #)"))}
    tuned = TunedModel(voters, cv=page.five_folds, loss=error_rate)
    own = tuned.fit(*variables["nothing"]).curve_.mean.min()
    nested = cross_validate(tuned, *variables["nothing"], cv=page.five_folds, loss=error_rate)
    assert variables["results"][-1] == approx([own, nested.mean])


def test_name_that_set(prose):
    n = prose.given("each of # kinds of model")
    prose.says("the # tuned models", n)
    prose.says("With # candidates and", n)
    prose.says("all # errors", n)
