"""The numbers and comparisons that the chapter states in words."""

import re
from math import ceil, log

import numpy as np
from pytest import approx
from scipy.stats import binom, hypergeom, norm

from genlib import KNNClassifier, cross_validate, error_rate
from tests.chapters.probing import offered
from tests.chapters.prose import about, over
from tests.chapters.running import FENCE, cells, printed, usually


def test_the_mistakes_are_counted_and_numbered_in_order(prose):
    numbers = [int(number) for number in re.findall(r"Mistake (\d+):", prose.text)]
    assert numbers == list(range(1, len(numbers) + 1))
    prose.says("Mistake 1: hidden")
    prose.says("Mistake 2: asking")
    prose.says("Mistake 3: rows")
    prose.says("Mistake 4: shuffling")
    prose.says("Mistake 5: assuming")
    prose.cites("was: mistake-1-")
    prose.cites("was: mistake-5-")
    prose.says("We will make # such mistakes", len(numbers))
    prose.says("our # mistakes", len(numbers))


def test_the_goals(page, prose):
    prose.says("tell # kinds of shift", len(offered(page.three_shifts, "kind")) - 1)


def test_the_colleagues_study(page, prose, code):
    (n_patients, n_genes), reported = page.genes.shape, 1 - page.result.mean
    chance = np.bincount(page.ill).max() / n_patients
    prose.says("right #% of the time", reported)
    prose.says("# patients, half of them ill, and # genes", n_patients, n_genes)
    prose.says("keeps the # whose", len(page.best))
    prose.cites("tried on 1,000 new patients")
    prose.says("About #%, since every patient", reported)
    unlucky = reported - 2 * np.sqrt(reported * (1 - reported) / n_patients)
    prose.says("About #%, since # patients", about(unlucky, 0.05), n_patients)
    prose.says("As low as #%", chance)
    assert code.right_option("new patients").startswith(f"As low as {chance:.0%}")
    prose.says("The #% is no evidence", reported)
    prose.says("can beat #% on new patients", chance)
    prose.says("all # patients", n_patients)


def test_noise_gives_three_per_cent_error_where_the_truth_is_fifty(page, prose, code):
    """Hastie, Tibshirani and Friedman, The Elements of Statistical Learning, section 7.10.2."""
    n_studies = code.read("[change] for seed in range(#)")
    studies = [page.reported_accuracy(seed) for seed in range(n_studies)]
    *innocent, guilty = ([study[change] for study in studies] for change in page.SUSPECTS)
    prose.says("# studies of pure noise", n_studies)
    prose.says("study repeated # times", n_studies)
    prose.says("near #%, far above the true #%", np.mean(innocent[0]), page.ill.mean())
    assert 1 - np.mean(innocent[0]) == approx(0.03, abs=0.02)
    assert np.min(innocent) > 0.85
    assert np.mean(guilty) == approx(0.5, abs=0.04)
    assert np.mean([run.mean for run in page.runs]) == approx(0.5, abs=0.04)


def test_the_chosen_genes_are_the_tail_of_a_bell_curve(page, prose):
    (N, n_genes), n_kept = page.genes.shape, len(page.best)
    assert page.luck[0] == approx(np.corrcoef(page.genes[:, 0], page.ill)[0, 1])
    terms = page.scaled.T * (page.ill - page.ill.mean()) / page.ill.std()
    assert terms.mean(axis=1) == approx(page.luck)
    prose.says("a typical size of #. It has mean #,", terms.std(), page.luck.mean())
    prose.says(r"\sqrt{#}} \approx #", N, 1 / np.sqrt(N))
    assert page.luck.std() == approx(1 / np.sqrt(N - 1), rel=0.03)
    share = n_kept / n_genes
    prose.says("Keeping # of # means", n_kept, n_genes)
    prose.says("the top #%", share)
    prose.says("more than # standard deviations", over(norm.isf(share), 1))
    prose.says("a correlation of about # or more", page.luck[page.best].min())
    assert page.luck[page.best].min() == approx(norm.isf(share) / np.sqrt(N - 1), abs=0.015)
    prose.says("a # that lean", n_kept)


def test_the_opening_is_the_colleagues_analysis(page, prose):
    wrong = [page.misdiagnosed(n).sum() for n in offered(page.more_genes, "n_genes")]
    prose.says("With # genes it is", len(page.best))
    prose.says("# patients, with a cross", len(page.ill))
    assert page.misdiagnosed(len(page.best)).mean() == approx(page.result.mean)
    assert min(wrong[:3]) > 10 and max(wrong[-4:]) <= 2


def test_only_patients_who_had_a_say_are_sorted(page, prose):
    ill, stops = page.ill[page.queue], offered(page.who_had_a_say, "n_choosers")

    def apart(n_choosers, seats):
        heights, sick = page.activity(n_choosers)[seats], ill[seats] == 1
        return heights[sick].min() > heights[~sick].max()

    train, held = page.folds[0]
    assert set(page.queue[len(train) :]) == set(held)
    prose.says("Drag the line to #.", stops[-1])
    assert all(apart(n, slice(n)) for n in stops)
    assert not any(apart(n, slice(n, None)) for n in stops if n <= len(train))
    assert max(abs(page.activity(n)).max() for n in stops) < 1.1


def test_the_leak_hides_nearly_a_third_of_the_errors_on_digits(page, prose, code):
    prose.says("handwritten #s from #s", *np.unique(page.digits.y[page.pair]))
    n_images, share = code.read("unseen, sample = holdout(#, #,")
    assert n_images == len(page.pixels)
    n_pixels = code.read("selected = KeepBest(#)")
    prose.says("using # images and their best # pixels", share * n_images, n_pixels)
    prose.says("the other # images", (1 - share) * n_images)
    leaky, sound, truth = page.digit_errors
    assert 0.27 < 1 - leaky / truth < 1 / 3
    assert sound == approx(truth, abs=0.015)


def test_a_count_is_the_number_of_values_that_it_exceeds(page, prose):
    count, counts = prose.given("A count of # exceeds"), page.COUNTS
    assert count in counts
    prose.says("exceeds # values, #, # and #,", count, *range(count))
    prose.says("counts of # small contests", len(counts))
    prose.says("# rows of blocks", len(counts))
    prose.says("gives # blocks, and an average count of #/#", *[counts.sum()] * 2, len(counts))
    by_columns = sum(np.sum(counts > a) for a in range(counts.max()))
    prose.says("columns gives #/# too", by_columns, len(counts))


def test_the_winner_moves_right_but_not_up(page, prose):
    prose.says("stays near #% on fresh cases", page.expected_best(1, 100))
    for n_test in offered(page.winners_curse, "n_test"):
        contests = [page.contest_of(m, n_test) for m in offered(page.winners_curse, "m")]
        best = [reused.max() for reused, _ in contests]
        assert best == sorted(best) and best[-1] > best[0] + 5
        for reused, fresh in contests:
            assert abs(fresh[reused.argmax()] - 50) < 5
            assert 15 < reused.min() <= reused.max() < 90 and abs(fresh - 50).max() < 7


def test_the_best_of_many_coins(page, prose, code):
    m, n_test = code.read("{expected_best(#, #):")
    counts = np.arange(n_test + 1)
    best = np.diff(binom.cdf(counts, n_test, 0.5) ** m, prepend=0) @ counts / n_test
    prose.says("best of # coin-flippers on # cases gets #%", m, n_test, best)
    assert page.expected_best(m, n_test) == approx(best)
    assert page.contests.max(axis=1).mean() == approx(best, abs=0.002)
    prose.says("is # standard errors above", (best - 0.5) * n_test / binom.std(n_test, 0.5))


def test_the_first_peeks_do_most_harm_and_a_larger_test_set_less(page, prose):
    entrants, best = offered(page.winners_curse, "m"), page.expected_best
    prose.says("true accuracy stays at #%", best(1, 100))
    prose.says("number of models from #.", entrants[0])
    a, b, c, d = prose.given("from # to # models with the step from # to #")
    assert {a, b, c, d} <= set(entrants) and b == c and b / a == d / c
    assert best(b, 100) - best(a, 100) > best(d, 100) - best(c, 100)
    assert (best(d, 400) - 0.5) / (best(d, 100) - 0.5) == approx(0.5, abs=0.01)


def test_a_search_usually_finds_a_better_model_and_overstates_it(page, prose, code):
    (n_models, n_images), n_reused = page.correct.shape, code.read("fresh = correct[:, :#]")
    prose.says("# classifiers of #s and #s", n_models, *np.unique(page.digits.y[page.pair]))
    prose.says("its own # random pixels", code.read("rng.choice(inked, #,"))
    prose.says("on # reused images", n_reused)
    prose.says("on # fresh ones", n_images - n_reused)

    def claim(seed):
        parts = np.split(np.random.default_rng(seed).permutation(n_images), [n_reused])
        reused, fresh = (page.correct[:, part].mean(axis=1) for part in parts)
        return fresh.mean() < fresh[reused.argmax()] < reused.max()

    assert page.fresh.mean() < page.fresh[page.reused.argmax()] < page.reused.max()
    assert usually(claim)


def test_new_speakers_are_far_harder_than_new_rows(page, prose, code):
    k = code.read("vowel_errors(#, by_row)")
    prose.says("#-NN and # random folds", k, len(page.by_row))
    prose.says("We keep # folds", len(page.by_speaker))
    assert all(len(set(page.speaker[held])) == 1 for _, held in page.by_speaker)
    known, strangers = (page.vowel_errors(k, cv).mean for cv in (page.by_row, page.by_speaker))
    prose.says("The error is # times as large", about(strangers / known, 10))
    assert prose.given("The error is # times as large") == approx(strangers / known, abs=2)
    prose.says("so the #% answers", known)
    assert code.right_option("one whole speaker").startswith("It soars")


def test_a_row_almost_always_has_a_twin_to_copy(page, prose):
    speaker, vowel, n_folds = page.speaker, page.vowels.y, len(page.by_row)
    [n_slices] = set(np.unique([speaker, vowel], axis=1, return_counts=True)[1])
    prose.says("# people each say # vowels", len(set(speaker)), len(set(vowel)))
    prose.says("cut into # short slices. That makes # rows", n_slices, len(vowel))
    prose.says("cut into # short slices, with", n_slices)
    n_twins = n_slices - 1
    prose.says("has # near twins", n_twins)
    prose.says("one time in #,", n_folds)
    prose.says("all # do is about $(1/#)^#$, or one in a million", n_twins, n_folds, n_twins)
    all_held_out = hypergeom.pmf(n_twins, len(vowel) - 1, n_twins, len(vowel) // n_folds - 1)
    assert all_held_out == approx(1e-6, rel=0.1)


def test_the_small_case_has_twins_to_copy(page, prose):
    prose.says("from # speakers. Each ringed", len(set(page.speaker[page.few])))
    rows, voice = (
        np.mean(page.said[held] != page.said[page.copied_by(held)]) for held in page.hidden.values()
    )
    assert rows == 0 and voice > 1 / 3
    held, speaker = page.hidden["Random rows"], page.speaker[page.few]
    assert np.mean(speaker[held] == speaker[page.copied_by(held)]) > 0.8


def test_larger_squares_change_the_winner(page, prose, code):
    prose.says("compete on # districts", len(page.price))
    prose.says("the # nearest on the map", code.read("(KNNRegressor(#), place)"))
    sides = np.array(offered(page.far_from_home, "side"))
    neighbours, income = np.array([page.by_squares(side)[1] for side in page.SIDES]).T
    assert (np.diff(neighbours[sides <= 15]) > 0).all() and np.ptp(income) < 2
    assert (neighbours < income)[sides <= 10].all() and (neighbours > income)[sides >= 25].all()
    assert neighbours.max() < 105


def test_only_shuffled_folds_train_on_the_future(page):
    shuffled, forward = page.small_folds.values()
    assert all(train.max() > held.min() for train, held in shuffled)
    assert all(train.max() < held.min() for train, held in forward)
    after = page.window > page.schemes["forward"][-1][0].max()
    assert np.ptp(page.last_run("neighbours", "forward")[after]) == 0


def test_the_forecasting_task(page, prose, code):
    future, validated = page.year[~page.past], page.year[page.schemes["forward"][-1][1]]
    prose.says("the start of #, and we must forecast # years", future.min(), np.ptp(future))
    prose.says("the # nearest weeks", page.forecasters["neighbours"][0].k)
    assert prose.given("the next # years or so") == approx(np.ptp(validated), abs=0.3)
    prose.says("# years of one run's", np.ptp(code.read("(year > #) & (year < #)")))


def test_only_forward_folds_pick_the_better_forecaster(page, prose):
    errors = page.forecast_errors
    promised, delivered = errors("neighbours", "shuffled")
    prose.says("real error is over # times", over(delivered / promised, 5))
    assert promised < errors("trend", "shuffled")[0]
    assert np.less(errors("trend", "forward"), errors("neighbours", "forward")).all()
    for name in page.forecasters:
        assert errors(name, "forward")[0] == approx(errors(name, "forward")[1], rel=0.25)


def test_each_kind_of_shift_moves_what_it_is_said_to(page):
    def parts(kind):
        density, chance = page.clinic(kind)
        classes = np.array([density * chance, density * (1 - chance)])
        return density, chance, classes / classes.sum(axis=1, keepdims=True)

    moved = {
        kind: [not np.allclose(a, b) for a, b in zip(parts("none"), parts(kind), strict=True)]
        for kind in ("covariate", "label", "concept")
    }
    assert moved == {  # p(x), p(y | x) and p(x | y)
        "covariate": [True, False, True],
        "label": [True, True, False],
        "concept": [False, True, True],
    }


def test_reweighting_repairs_a_change_of_mix(page):
    tested, reweighted, in_use = page.adult_errors
    assert page.old_shares @ page.band_errors == approx(tested)
    assert reweighted == approx(in_use, abs=0.01)
    assert tested < in_use - 0.04
    assert page.band_errors.argmin() == 0
    assert page.old_shares[0] > 3 * page.shares[0]


def test_the_share_flagged_depends_on_the_threshold_but_the_estimate_hardly_does(page, prose):
    prose.says("clinic where #% are ill", page.thyroid.y.mean())
    truth = prose.given("With #% ill, raise")
    assert approx(truth) in offered(page.count_the_flags, "base_rate")
    low, high = (page.outbreak(truth, threshold) for threshold in page.THRESHOLDS)
    assert low[2] - high[2] > 0.1 and low[3] == approx(high[3], abs=0.03)
    for rate in offered(page.count_the_flags, "base_rate"):
        for threshold in page.THRESHOLDS:
            tpr, fpr, flagged, estimate = page.outbreak(rate, threshold)
            assert estimate * tpr + (1 - estimate) * fpr == approx(flagged)
            assert estimate == approx(rate, abs=0.02 + 0.1 * rate)


def test_the_flags_usually_give_the_new_base_rate(page, prose, code):
    truth, reach = (
        prose.given("so that #% are ill"),
        prose.given("reach # points either side") / 100,
    )
    assert truth == code.read("[outbreak(#, threshold, seed)")
    low, high = page.estimates.values()
    inside = [np.sum(abs(found - truth) <= reach) for found in (low, high)]
    assert usually(lambda seed: abs(low[seed] - truth) <= reach)
    prose.says("# of the # estimates are inside", inside[0], len(low))
    prose.says("A # outbreaks", len(low))
    prose.says("afresh # times", len(low))
    assert code.read("height + 1.1], #, #,") == approx(
        [100 * (truth - reach), 100 * (truth + reach)]
    )
    prose.says("only about # are", about(inside[1], 10))
    (sick, _), (later, _) = page.three_parts(0)
    prose.says("we draw # patients, with replacement, so that #% are ill", len(later), truth)
    prose.says("on only # ill patients", len(sick))
    assert [low.mean(), high.mean()] == approx([truth, truth], abs=0.01)
    assert high.std() > 2 * low.std() and 0.15 < high.min() < high.max() < 0.6


def test_a_low_or_uncertain_tpr_spoils_the_estimate(page, prose):
    def runs(rate, threshold):
        return np.array([page.outbreak(rate, threshold, seed) for seed in range(100)])

    low, high = (runs(0.3, threshold)[:, 0] for threshold in page.THRESHOLDS)
    assert high.mean() < low.mean() - 0.2 and high.std() > low.std()
    for threshold in page.THRESHOLDS:
        spreads = [runs(rate, threshold)[:, -1].std() for rate in (0.3, 0.6, 0.9)]
        assert spreads == sorted(spreads)
    prose.cites("below 0 or above 1")


def test_reweighting_fails_on_the_newer_cars_and_two_repairs_help(page, prose):
    last = 1900 + page.built[page.old].max()
    prose.says("built up to #", last)
    prose.says("built after #", last)
    prose.says("by # bands of weight", len(page.size_errors))
    tested, reweighted, in_use = page.car_errors
    assert page.weight[page.new].mean() < page.weight[page.old].mean()
    assert np.mean((page.mpg > page.expected_mpg)[page.new]) > 0.85
    assert reweighted == approx(tested, rel=0.15)
    prose.says("more than # times as large", over(in_use / tested, 1))
    (frozen, refitted), (dated, both) = page.repairs.values()
    prose.says("the model misses by #.", frozen)
    prose.says("Refitting gives #, and adding the year gives #.", refitted, dated)
    prose.says("Together they give #, still twice", both)
    assert round(both / tested) == 2 and both < (tested + in_use) / 2


def test_scikit_learn_gives_the_same_numbers(page):
    (cell,) = (c for c in cells("evaluation-mistakes", "markdown") if "## In scikit" in c.source)
    theirs = dict(vars(page))
    printed(FENCE.search(cell.source)[1], theirs)
    assert 1 - np.array(theirs["noise"]) == approx(np.array([run.errors for run in page.runs]))
    assert 1 - theirs["voices"].mean() == approx(page.vowel_errors(1, page.by_speaker).mean)
    assert theirs["weeks"].mean() == approx(page.forecast_errors("neighbours", "forward")[0] ** 2)


def test_exercise_1_someone_has_a_perfect_record(prose):
    people, flips = prose.given("A # people each guess # coin flips")
    prose.says("gets all # right", flips)
    prose.says("the next #?", flips)
    short, ways = binom.cdf(flips - 1, flips, 0.5), 2**flips
    prose.says("$F(#) = #/#$", flips - 1, short * ways, ways)
    prose.says(r"$F(#)^{#} \approx #$", flips - 1, people, short**people)
    prose.says("a #% chance of a perfect", 1 - short**people)
    prose.says("expect # of the next #,", binom.mean(flips, 0.5), flips)
    even = log(0.5) / log(short)
    prose.says("Solving $F(#)^m = 1/2$", flips - 1)
    prose.says(r"\ln(#/#) \approx #$", ways, short * ways, even)
    prose.says("it takes # people", ceil(even))


def test_exercise_2_a_new_mix(prose):
    n_day, day = prose.given("# daytime photographs with #% error")
    n_night, night = prose.given("# night-time ones with #% error")
    prose.says("half will be taken at night")

    def weighted(share):
        """The terms of the average, and its value."""
        return 1 - share, day, share, night, day + share * (night - day)

    prose.says(
        r"test error is $# \times #% + # \times #% = #%$", *weighted(n_night / (n_day + n_night))
    )
    prose.says(r"expect $# \times #% + # \times #% = #%$", *weighted(1 / 2))
    by_day, by_night = day * (1 - day) / n_day, night * (1 - night) / n_night
    prose.says(r"$# \times # / # \approx #$", day, 1 - day, n_day, by_day)
    prose.says(r"$# \times # / # = #$", night, 1 - night, n_night, by_night)
    se = np.sqrt((by_day + by_night) / 4)
    prose.says("a square root of #, or # points", se, 100 * se)
    assert by_night > 50 * by_day


def test_exercise_3_an_alarm_for_leaks(page, prose, code):
    leaky, sound = code.read("error: leaky #%, sound #%")
    prose.says("should then get about #%", about(1 - sound, 0.05))
    assert leaky < sound - 0.1
    n_images, share = code.read("forty = holdout(#, #,")
    prose.says("takes # rows of its `pixels` and their labels `nine`", share * n_images)
    prose.says("images of #s and #s", *np.unique(page.digits.y[page.pair]))
    prose.says("keeping # pixels", code.read("chosen = KNNClassifier(1), KeepBest(#)"))
    prose.says("classify with `KNNClassifier(#)`", code.read("chosen = KNNClassifier(#)"))
    prose.says("on # shuffles", code.read("for shuffle in range(#)"))


def test_shuffling_the_labels_does_not_expose_the_twins(page):
    y = np.random.default_rng(0).permutation(page.vowels.y)
    result = cross_validate(KNNClassifier(1), page.vowels.X, y, cv=page.by_row, loss=error_rate)
    assert result.mean == approx(10 / 11, abs=0.03)


def test_exercise_4_the_rows_are_not_independent_cases(page, prose):
    n_rows, result = len(page.vowels.y), page.vowel_errors(1, page.by_speaker)
    prose.says("came from # rows", n_rows)
    prose.says("{Err})/#}", n_rows)
    prose.says("over the # speakers", len(result.errors))
    prose.says("fewer than # independent", n_rows)
    assert result.se > 2 * np.sqrt(result.mean * (1 - result.mean) / n_rows)


def test_exercise_5_reviews_the_study_that_it_quotes(prose):
    prose.cites("8,000 visits by 900 patients, from 2015 to 2020. We kept the 30 variables")
    n_models, accuracy = prose.given("best of # models got #%")
    prose.says("chose among # models", n_models)
    prose.says("among the # with folds", n_models)
    prose.says("itself get #%", accuracy)
    problems = re.search(r"better study\.\nSolution (.*?) Lock away", prose.text)[1]
    prose.says("Find # problems", problems.count("."))


def test_exercise_6_count_an_outbreak(prose):
    tpr, fpr = prose.given("flags #% of the ill and #% of the healthy")
    flagged, milder = prose.given("flags #% of all"), prose.given("flags only #% of the ill")

    def working(tpr):
        return *(100 * np.array([flagged, fpr, tpr, fpr])), (flagged - fpr) / (tpr - fpr)

    prose.says("The base rate is $(# - #) / (# - #) = #$", *working(tpr))
    prose.says("cases the base rate is $(# - #) / (# - #) = #$", *working(milder))
    rate = working(tpr)[-1]
    terms = rate, 1 - tpr, 1 - rate, fpr
    error = rate * (1 - tpr) + (1 - rate) * fpr
    prose.says(r"its error is $# \times #% + # \times #% = #%$", *terms, error)
