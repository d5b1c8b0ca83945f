"""The numbers and comparisons that the chapter states in words."""

from collections import Counter
from math import comb

import numpy as np
import pytest
from pytest import approx

from genlib import (
    KNNRegressor,
    LinearRegressor,
    Polynomial,
    ValidationCurve,
    cross_validate,
    kfold,
    leave_one_out,
    mse,
    ridge_path,
    wilson_interval,
)
from tests.chapters.prose import about, under
from tests.chapters.running import FENCE, cells, printed, usually


def test_the_cars_are_shared_out_as_described(page, prose):
    prose.says("records of # cars", len(page.mpg))
    prose.cites("Three sets, three jobs")
    prose.says("polynomials of degree # to #", min(page.models), max(page.models))
    prose.says("lock away a fifth of the cars")
    assert len(page.test) == round(len(page.mpg) / 5)
    prose.says("The other #, which", len(page.dev))
    prose.says("all # development cars", len(page.y))
    prose.says("the # test cars", len(page.test))


def test_one_split_leaves_the_choice_to_luck(page, prose):
    prose.says("try # different splits", len(page.splits))
    prose.says("winner is anything from # to #", min(page.winners), max(page.winners))
    n_held = len(page.splits[0][1])
    prose.says("only # validation cars", n_held)
    prose.says("hold out a fifth of those")
    assert n_held == round(len(page.y) / 5)


def test_the_runs_score_the_quadratic(page, prose, code):
    errors, n_runs = page.fold_errors, len(page.folds)
    prose.says("The quadratic scores #", np.mean(errors))
    assert page.five_runs(prose.given("settle on degree #"))[1] == approx(errors)
    prose.says("from run #, because its error of #", np.argmin(errors) + 1, min(errors))
    assert code.is_right("A new one, fitted to all")
    prose.says("fitted # different quadratics", n_runs)
    prose.says("The # fits were made", n_runs)
    prose.says("Whichever of the # does", n_runs)
    prose.says("# runs, each validating", n_runs)
    prose.says("training on the other #", n_runs - 1)
    prose.says("through the # runs", n_runs)
    prose.says("all # curves", n_runs)
    prose.says("all # fits away", n_runs)
    prose.says("the # fits are thrown", n_runs)


def test_runs_differ_by_their_cars_more_than_by_their_curves(page):
    for degree in page.fold_machine.controls["degree"].values:
        curves, errors = page.five_runs(degree)
        assert set(errors.argsort()[:2]) == set(np.argsort(page.fold_errors)[:2])
        on_all_cars = [mse(page.y, np.interp(page.X, page.POWERS, curve)) for curve in curves]
        assert np.std(on_all_cars) < errors.std() / 5


def test_the_simulation_is_as_described(page, prose):
    n_sets, n_runs = page.scores.shape
    k, n = prose.given("kNN with $k = #$ on"), prose.given("data sets of # points")
    refit = KNNRegressor(k).fit(*page.sine.sample(n, rng=0))
    assert page.true_error(refit) == approx(page.refitted[0])
    prose.says("on # data sets", n_sets)
    prose.says("with all # points", n)
    prose.says("the runs were with #", n - n / n_runs)


def test_the_mean_scores_the_procedure_and_the_best_run_misleads(page, prose):
    misses = (page.scores - page.truths).mean(axis=1)
    assert abs(misses.mean()) < 2 * misses.std() / np.sqrt(len(misses))
    best_score, best_truth = page.scores[page.best_run], page.truths[page.best_run]
    prose.says("less than half of its true error")
    assert best_score.mean() < best_truth.mean() / 2
    assert page.refitted.mean() < best_truth.mean()
    assert page.refitted.mean() < page.scores.mean()
    prose.says("only # or # fits", *prose.given("# or # folds"))


def test_the_line_is_behind_and_the_quadratic_wins(page, prose):
    curve = page.curve
    worst = curve.values[curve.mean.argmax()]
    prose.says("all # degrees on the same # folds", *curve.errors.shape)
    prose.says("Degree #, the straight line, is well behind", worst)
    prose.says("drops from degree # to # and is then flat", worst, curve.best)
    assert np.ptp(curve.mean[1:]) < curve.se[1] < curve.mean[0] - curve.mean[1:].max()
    prose.says("Degree # scored # on cars", curve.best, curve.mean.min())
    prose.says("our # is a validation error", curve.mean.min())


def test_the_three_rules(page, prose):
    n_folds = page.curve.errors.shape[1]
    prose.says("With # folds the SD rule can already pick a line", n_folds)
    curves = [page.car_curve(n_folds, i) for i in page.pick_a_winner.controls["shuffle"].values]
    quadratic, *wigglier = sorted({curve.best for curve in curves})
    assert quadratic == 2 and min(wigglier) >= 5
    [chosen] = {curve.simplest_within("se", "smaller") for curve in curves}
    prose.says("we follow it to degree #", chosen)
    assert curves[0].simplest_within("sd", "smaller") == 1
    assert page.pick_a_winner.caption(rule="one SD").endswith("degree 1.")
    assert page.pick_a_winner.caption(shuffle=2).endswith(f"is degree {chosen}.")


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
    prose.says("# candidates scored", n_models)
    prose.says("the piles # times", n_games)
    prose.says("Play all # games", max(page.two_piles.controls["played"].values))
    prose.says("$k$ from # to #", page.candidates[0].k, page.candidates[-1].k)
    prose.says("pile holds # fresh points", len(page.y_new) / (2 * n_games))


def test_whichever_pile_chooses_is_flattered(page, code):
    for chooser, other in (page.A, page.B), (page.B, page.A):
        winner = chooser.argmin(axis=1)
        assert chooser.min(axis=1).mean() < page.truth.min()
        assert other[page.games, winner].mean() == approx(page.truth[winner].mean(), rel=0.03)
    assert page.B[0, page.winner[0]] < page.A[0].min()
    caption = page.two_piles.caption(played=len(page.games))
    assert f"{page.A.min(axis=1).mean():.3f} on the pile that chose them" in caption
    assert code.is_right("On A, because")


def test_pairing_separates_the_line_from_the_quadratic(page, prose):
    losses, z = page.quadratic, prose.given("(# standard errors)")
    reach = z * losses.std(ddof=1) / np.sqrt(len(losses))
    prose.says("test MSE of #, give or take #", losses.mean(), reach)
    prose.says("vague: # cars gave ± #", len(losses), reach)
    prose.says("the ± # SE rule", z)
    unpaired, paired = page.reaches
    assert paired < page.gain < unpaired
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
    for _, held in page.ten_folds:
        prose.says("gives them # each", y[held].sum())
    prose.says("StratifiedKFold(#,", n_folds)
    prose.says("does steps # and #", *code.read("# and #. Choose, and refit"))


def test_the_report_on_the_tumours(page, prose):
    final, n = page.final, len(page.y_test)
    prose.says("# mistakes are too few", page.mistakes)
    prose.says("chose $k = #$ from # values", final.best_, len(page.ks))
    prose.says("#-fold cross-validation on # tumours", len(page.ten_folds), len(page.y_dev))
    prose.says("On # others, used once, the error was #%", n, page.mistakes / n)
    level = prose.given("(#% interval")
    assert wilson_interval(page.mistakes, n, level=level) == approx((page.low, page.high))
    prose.says("interval #% to #%", page.low, page.high)
    prose.says("against #% for always", page.y_test.mean())
    assert page.low < page.mistakes / n < final.curve_.mean.min() < page.high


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
    n, k = len(page.mpg), prose.given("million for # of our")
    prose.says("of our # cars", n)
    prose.says("nearly # million", under(comb(n, k) / 1e6, 0.1))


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


def test_the_nested_score_is_a_little_higher(page, prose):
    prose.says("its # outer runs", len(page.nested.errors))
    prose.says("lowest mean falls at degree #", page.tuned.best_)
    assert 1 < page.nested.mean / page.tuned.curve_.mean.min() < 1.05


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
    prose.says("Make # rows with # random features", *code.read("rng.normal(size=(#, #))"))
    chance = 1 / code.read("rng.integers(#,")
    prose.says("a true error of #%", chance)
    ks = range(*code.read("KNNClassifier(k) for k in range(#, #, #)"))
    prose.says(r"$k = #, #, \dots, #$", ks[0], ks[1], ks[-1])
    n_sets = code.read("results = [] for seed in range(#)")
    prose.says("over # such data sets", n_sets)
    prose.says("noise of # small data sets", n_sets)
    own, nested = code.read("own score #%, nested #%")
    prose.says("nested score is near #%", about(nested, 0.05))
    assert own < chance - 0.05


def test_name_that_set(prose):
    n = prose.given("each of # kinds of model")
    prose.says("the # tuned models", n)
    prose.says("With # candidates and", n)
    prose.says("all # scores", n)
