"""The numbers and comparisons that the chapter states in words."""

from dataclasses import replace
from math import ceil, floor

import numpy as np
import pytest
from pytest import approx
from scipy.optimize import minimize
from scipy.special import expit
from scipy.stats import binom, binomtest, norm
from sklearn import metrics

from genlib import BinaryCounts, binary_counts, wilson_interval
from tests.chapters.probing import caption_at, offered, solution, start
from tests.chapters.prose import about


def test_no_line_separates_the_thirty_patients(page, prose):
    tables = [page.flag_below(line) for line in offered(page.draw_the_line, "line")]
    prose.says("Imagine # patients", tables[0].total)
    prose.says("Back to the # patients", tables[0].total)
    prose.says("Get the misses down to #", min(c.fn for c in tables))
    prose.says("Missing no one takes # false alarms", min(c.fp for c in tables if c.fn == 0))
    prose.says("no false alarms means # misses", min(c.fn for c in tables if c.fp == 0))
    assert page.WELL.min() < page.ILL.max()
    assert (tables[0].predicted_positives, tables[-1].predicted_negatives) == (0, 0)


def test_the_line_starts_at_the_lectures_example(page, prose):
    line = start(page.draw_the_line, "line")
    prose.says("With the line at #", line)
    assert page.flag_below(line) == page.example
    assert "14 / 17 = 82% of the ill, and alarm 2 / 13" in page.draw_the_line.caption()
    assert page.CLASSIFIERS["surest only"] == BinaryCounts(tp=2, fp=0, fn=15, tn=13)


def test_the_patients_and_their_labels(page, prose):
    prose.says("describes # real patients", len(page.y))
    prose.says(
        "Of the # test patients, # have the disorder", len(page.test), sum(page.y[page.test])
    )
    prose.says("squeezes it between # and #", *expit([-np.inf, np.inf]))
    curve, *_ = page.one_feature(start(page.s_curve, "lam"), np.arange(161))
    prose.says("falls from near # to #", curve[0], curve[-1])
    assert np.all(np.diff(curve) < 0)


def test_the_primers_cost_is_the_one_that_training_minimises(page):
    level, y = page.level[page.train], page.y[page.train]
    x = page.Standardise().fit(level).transform(level).ravel()

    def cost(w, lam):
        return metrics.log_loss(y, expit(w[0] + w[1] * x), normalize=False) + lam * w[1] ** 2

    for lam in 0, 1, 100:
        _, log_loss, penalty = page.one_feature(lam, [0])
        assert log_loss + penalty == approx(minimize(cost, [0, 0], args=lam).fun, abs=1e-3)


def test_a_penalty_flattens_the_curve(page):
    curves = [page.one_feature(lam, np.arange(161))[0] for lam in offered(page.s_curve, "lam")]
    assert np.all(np.diff([np.abs(np.diff(curve)).max() for curve in curves]) < 0)


def test_a_large_penalty_shrinks_the_weight_so_far_that_the_penalty_falls(page):
    charged = [page.one_feature(lam, [0])[2] for lam in offered(page.s_curve, "lam")]
    assert charged[-1] < max(charged)


def test_a_model_that_flags_no_one_is_accurate(page, prose):
    c = page.history
    assert c.predicted_positives == 0
    prose.says("Is #% good?", c.accuracy)
    prose.says("since #% of them are, it is #% accurate", 1 - c.prevalence, c.accuracy)
    prose.says("On its test set, it is #% accurate", c.accuracy)


def test_accuracy_allows_every_patient_to_be_missed(page, prose):
    c = page.history
    ill, mistakes = c.positives, c.fp + c.fn
    prose.says("# of the #\nThat is #% of #", c.accuracy * ill, ill, c.accuracy, ill)
    prose.says("But the #% is an average", c.accuracy)
    prose.says("# of the #\nCount the mistakes", ill / 2, ill)
    prose.says("can afford: #% of # is #", 1 - c.accuracy, c.total, mistakes)
    prose.says("# of the #\nMissing all #", ill - mistakes, ill, ill)
    prose.says("costs only # / # = #% of accuracy", ill, c.total, ill / c.total)


def test_the_example_is_counted_rightly(page, prose):
    c = page.example
    flagged = c.predicted_positives
    prose.says("your # counts", len(page.CELLS))
    prose.says("# cells", len(page.CELLS))
    prose.says("# patients are ill and # are well", c.positives, c.negatives)
    prose.says("flagged # and cleared #", flagged, c.predicted_negatives)
    prose.says("adds up to all #", c.total)
    prose.says("# patients in the", c.total)
    prose.says("For our # patients, with # ill and # flagged", c.total, c.positives, flagged)
    prose.says(r"F_1 = \frac{#}{(# + #) / 2}", c.tp, c.positives, flagged)
    assert c.f1 == approx(c.tp / ((c.positives + flagged) / 2))
    prose.says("The line found # true positives", c.tp)
    prose.says("the # who are ill", c.positives)
    prose.says("the # who were flagged", flagged)
    prose.says(r"\mathrm{FN}} = \frac{#}{#}", c.tp, c.positives)
    prose.says(r"\mathrm{FP}} = \frac{#}{#}", c.tp, flagged)


@pytest.mark.parametrize(
    ("rate", "working"),
    [  # McGill's lecture: TP 14, FP 2, FN 3, TN 11
        ("recall", "14 / 17 = 82%"),
        ("miss rate", "3 / 17 = 18%"),
        ("specificity", "11 / 13 = 85%"),
        ("FPR", "2 / 13 = 15%"),
        ("precision", "14 / 16 = 88%"),
        ("false discovery", "2 / 16 = 12%"),
        ("NPV", "11 / 14 = 79%"),
        ("false omission", "3 / 14 = 21%"),
        ("accuracy", "25 / 30 = 83%"),
    ],
)
def test_each_fraction_of_the_lectures_example(page, rate, working):
    assert working in page.fractions.caption(rate=rate)


def test_the_rates_come_in_pairs(page, prose):
    of_one_cell = {name for name, (top, *_) in page.RATES.items() if top in page.CELLS}
    prose.says("One table, # fractions", len(page.RATES))
    prose.says("all # rates, and their other names", len(of_one_cell))
    c = page.example
    prose.says("share a denominator add up to #", c.precision + c.false_discovery_rate)


def test_either_rate_alone_can_be_made_perfect(page):
    assert "100%" in page.fractions.caption(rate="recall", flags="everyone")
    assert "100%" in page.fractions.caption(rate="precision", flags="surest only")
    assert "undefined" in page.fractions.caption(rate="precision", flags="no one")


def test_blood_tests_raise_recall_far_more_than_accuracy(page, prose):
    c = page.blood
    prose.says("rose by just # points", 100 * (c.accuracy - page.history.accuracy))
    prose.says("from nothing to # thirds", about(3 * c.recall, 0.1))
    prose.says("still misses # of the #", c.fn, c.positives)


def test_the_banks_figure_is_the_same_in_every_reading(prose):
    share = prose.given("Only #% of honest payments")
    prose.says("only #% of blocked payments", share)
    prose.says("only #% of frauds", share)
    prose.says("only #% of them are frauds", share)


def screening_test(prose):
    """The base rate, recall and false positive rate of the question on routine screening."""
    recall, specificity = prose.given("flags #% of the ill and clears #% of the well")
    return 1 / prose.given("One person in a # has a disease"), recall, 1 - specificity


def test_most_alarms_in_a_screening_are_false(page, prose):
    pi, tpr, fpr = screening_test(prose)
    people = prose.given("Picture # people")
    ill, well = people * pi, people * (1 - pi)
    tp, fp = ill * tpr, well * fpr
    prose.says("About #%\nOf # people", tp / (tp + fp), people)
    prose.says("# are ill and # of them are flagged", ill, tp)
    prose.says("#% of the # well swamp #% of the # ill", fpr, well, tpr, ill)
    prose.says("So are # of the # who are well", fp, well)
    prose.says("one of #, of whom # are ill", tp + fp, tp)
    prose.says("about # alarms in # are false", fp / tp, (tp + fp) / tp)
    assert page.precision_at(pi, tpr, fpr) == approx(tp / (tp + fp))
    assert page.is_ill[page.is_flagged].mean() == approx(tp / (tp + fp), abs=0.003)


def test_the_wrong_readings_of_an_alarm(page, prose):
    pi, tpr, fpr = screening_test(prose)
    prose.says("About #%\nThat is the chance of being flagged", tpr)
    commoner = 1 / prose.given("if one person in # were ill")
    prose.says("About #%\nIt would be", page.precision_at(commoner, tpr, fpr))
    prose.says("outnumber the ill by # to #", (1 - pi) / pi, 1)
    prose.says("About #%\nThat was the chance before", pi)
    prose.says("A flag is # times as likely", tpr / fpr)


def test_precision_follows_the_base_rate(page, prose):
    _, _, fpr = screening_test(prose)
    tpr, people = prose.given("A test with #% recall, on # people")
    prose.says("A # people. When few are ill", people)
    rare, common = prose.given("from #%, as in mass screening, to #%")
    prose.says("climbs from #% to #%", *page.precision_at(np.array([rare, common]), tpr, fpr))
    for pi in rare, common:
        tp, fp = round(people * pi * tpr), round(people * (1 - pi) * fpr)
        assert f"{tp} / ({tp} + {fp}) = {tp / (tp + fp):.0%}" in caption_at(page.screening, pi=pi)
    assert "= 50%. An alarm is a toss-up" in page.screening.caption(pi=0.1)
    prose.says("Go back to a base rate of #%", rare)
    prose.says("Here are # people", people)
    better = prose.given("Even with a false positive rate of #%")
    assert "An alarm is a toss-up" in caption_at(page.screening, pi=rare, fpr=better)


def test_the_sketched_curve_is_bayes_rule_and_levels_off(page, prose):
    _, tpr, fpr = screening_test(prose)
    pis = np.arange(1, 51) / 100
    curve = np.array([page.per_cent_real(pi, fpr) for pi in pis]) / 100
    assert curve == approx(page.precision_at(pis, tpr, fpr))
    assert np.all(np.diff(curve) > 0) and np.all(np.diff(curve, 2) < 0)
    assert f"flags {tpr:.0%} of the ill and {fpr:.0%}" in page.guess_the_precision.caption()
    [half] = pis[np.isclose(curve, 0.5)]
    assert f"base rate of {half:.0%}" in page.guess_the_precision.caption(shown=True)


def test_flagging_everyone_fools_the_arithmetic_mean_but_not_f1(page, prose):
    c = binary_counts(page.y[page.test], np.ones_like(page.test))
    prose.says("you have #% recall and #% precision", c.recall, c.precision)
    prose.says("That averages to #%", (c.recall + c.precision) / 2)
    prose.says("flagging everyone earns only #%", c.f1)
    assert page.two_means.caption().endswith(f"{(1 + c.precision) / 2:.0%}, and F₁ is {c.f1:.0%}.")
    prose.says("F1 falls to # with the precision", replace(c, fp=10**9).f1)


def test_the_f_scores_are_harmonic_means(page, prose):
    c = page.blood
    for beta in (0.5, 1, 2):
        assert (1 + beta**2) / c.f_beta(beta) == approx(1 / c.precision + beta**2 / c.recall)
    # The \frac12 and \tfrac12 of the derivation are a one and a two, not a twelve.
    prose.says(r"\mathrm{TP} + \tfrac12 (\mathrm{FP} + \mathrm{FN})")
    assert c.f1 == approx(c.tp / (c.tp + (c.fp + c.fn) / 2))
    prose.says(r"\frac{1}{F_1} &= \frac12 \left(")
    prose.says(r"\frac12 \left( \frac{1}{\text{precision}}")
    prose.says("$F_{0.5}$ leans towards this model's precision of #", c.precision)
    prose.says("$F_2$ towards its recall of #", c.recall)
    assert c.recall < c.f_beta(2) < c.f1 < c.f_beta(0.5) < c.precision


def test_a_point_of_recall_is_worth_more_until_recall_is_beta_times_precision(page, prose):
    beta, precision = prose.given(r"Take $\beta = #$, and a model whose precision is #%")
    assert page.f2(page.blood.precision, page.blood.recall) == approx(page.blood.f_beta(beta))
    worth = page.from_recall / page.from_precision
    assert worth == approx((beta**2 / page.recalls**2) / (1 / precision**2), rel=1e-4)
    assert np.all(np.diff(page.from_recall) < 0) and np.all(np.diff(page.from_precision) > 0)
    recall = prose.given("At a recall of #%")
    prose.says("is worth # points of precision", np.interp(recall, page.recalls, worth))
    even = page.recalls[np.abs(worth - 1).argmin()]
    prose.says("worth the same at #%", even)
    assert even == approx(beta * precision)


def test_mcc_is_the_ordinary_correlation(page, prose):
    c, truth, predicted = page.blood, page.y[page.test], page.predictions(page.thyroid.X)
    assert c.mcc == approx(np.corrcoef(truth, predicted)[0, 1])
    prose.says(
        "from $#$ to #", binary_counts(truth, 1 - truth).mcc, binary_counts(truth, truth).mcc
    )
    guessing, perfect = page.coin(0.2, 0.3), binary_counts(truth, truth)
    prose.says("# for guessing, and # for perfection", guessing.mcc, perfect.mcc)
    marginals = c.positives, c.negatives, c.predicted_positives, c.predicted_negatives
    prose.says("product of the # marginals", len(marginals))
    assert c.mcc == approx((c.tp * c.tn - c.fp * c.fn) / np.prod(np.sqrt(marginals)))


def test_a_coin_fools_accuracy_and_f1_only(page, prose):
    prose.says("# metrics for a classifier that guesses", len(page.SUMMARIES))
    pis, shares = (page.fool_the_metric.controls[name] for name in ("pi", "share"))
    coins = {(pi, q): page.coin(pi, q) for pi in pis.values for q in shares.values}
    first_pi, first_q = pis.values[pis.start], shares.values[shares.start]
    goal = prose.given("get the accuracy above #")
    assert coins[first_pi, first_q].accuracy < goal < max(c.accuracy for c in coins.values())
    high = [state for state, coin in coins.items() if coin.f1 > goal]
    assert high and all(pi != first_pi and q != first_q for pi, q in high)
    for (_, q), coin in coins.items():
        assert coin.balanced_accuracy == approx(0.5)
        assert np.isnan(coin.mcc) if q in (0, 1) else coin.mcc == 0


def test_easy_negatives_leave_only_f1_alone(page, prose):
    before = page.blood
    after = replace(before, tn=before.tn + prose.given("You add # easy negative cases"))
    assert after.f1 == before.f1
    for name in "accuracy", "specificity", "balanced_accuracy":
        assert getattr(after, name) > getattr(before, name)
    prose.says("It gains # right answers", after.accuracy.count - before.accuracy.count)
    prose.says("moves towards #%", after.accuracy)


def test_a_rate_is_as_sure_as_its_denominator(page, prose):
    c = page.blood
    prose.says("Our test set has # patients", c.total)
    prose.says("a fraction of # of them, and the other #", c.recall.total, c.negatives)
    assert c.accuracy.interval() == approx([c.accuracy] * 2, abs=0.01)
    points, middle = prose.given("about # points either side of #%")
    assert c.recall.interval() == approx([middle - points / 100, middle + points / 100], abs=0.015)
    prose.says("either side of #%", c.recall)
    accuracy, *others = (high - low for low, high in page.intervals.values())
    assert min(others) > 5 * accuracy
    level = prose.given("Each bar is a #% Wilson interval")
    exact = binomtest(c.tp, c.positives).proportion_ci(level, method="wilson")
    assert page.intervals["recall"] == approx(exact)


def test_the_plain_interval_fails_where_wilsons_does_not(prose):
    found, n = prose.given("Find # positives out of #")
    r = found / n
    prose.says("a recall of #% ± #", r, 200 * np.sqrt(r * (1 - r) / n))
    prose.says("interval fails near #%", r)
    prose.says("goes wrong near # and #", *np.sort(np.roots([-1, 1, 0])))  # of r(1 - r)
    level = prose.given("the #% Wilson interval")
    z = norm.ppf((1 + level) / 2)
    prose.says("within # of its own standard errors", z)
    prose.says(r"\le # \sqrt", z)
    roots = np.sort(np.roots([1 + z**2 / n, -2 * r - z**2 / n, r**2]))
    assert wilson_interval(found, n) == approx(roots)
    prose.says("For # out of # it runs from #% to #%", found, n, *roots)


def exact_coverage(r, n):
    low, high = np.transpose([wilson_interval(k, n) for k in range(n + 1)])
    return binom.pmf(np.arange(n + 1), n, r) @ ((low <= r) & (r <= high))


def test_wilson_intervals_keep_their_promise(page, prose):
    level = prose.given("the #% Wilson interval")
    prose.says("close to the promised #%", level)
    for r in (0.1, 0.3, 0.5, 0.7, 0.9):
        assert exact_coverage(r, 200) == approx(level, abs=0.02)
    assert page.coverage(0.7, 200) == approx([level, level], abs=0.02)
    assert page.plain < 0.8 and page.wilson == approx(exact_coverage(page.r, page.n), abs=0.01)


def test_the_size_of_cifar(page, prose):
    classes = len(page.THINGS)
    prose.says("CIFAR-#", classes)
    prose.says("What if there are # classes?", classes)
    prose.says("# rows and # columns", *page.cifar.counts.shape)
    prose.says("# classes, one at a time", classes)
    for photographs in page.cifar.counts.sum(axis=1):
        prose.says("# test photographs of each of # things", photographs, classes)


def test_all_twenty_cifar_percentages(page):  # McGill's lecture, the CIFAR-10 slide
    recalls = [92.3, 97.2, 89.2, 82.6, 89.8, 80.1, 94.3, 91.5, 93.1, 92.3]
    precisions = [88.0, 93.9, 85.8, 79.0, 91.4, 89.7, 91.6, 94.1, 94.8, 95.0]
    for thing, recall, precision in zip(page.THINGS, recalls, precisions, strict=True):
        caption = page.one_against_the_rest.caption(thing=thing)
        assert f"1,000 = {recall}%. The rest" in caption and f"= {precision}%. F₁" in caption


def test_dogs_called_cats_cause_the_worst_recall_and_precision(page, prose):
    dog, cat = page.THINGS.index("dog"), page.THINGS.index("cat")
    errors = page.cifar.counts * (1 - np.eye(len(page.THINGS)))
    assert (page.cifar.recall.argmin(), page.cifar.precision.argmin()) == (dog, cat)
    prose.says("The largest error is # dogs", errors.max())
    prose.says("The # dogs that were called cats", errors[dog, cat])


def test_macro_and_weighted_f1_agree_with_scikit_learn(page):
    for average in ("macro", "weighted"):
        expected = metrics.f1_score(page.y[page.test], page.from_history, average=average)
        assert getattr(page.useless, f"{average}_f1") == approx(expected)


def test_an_undefined_rate_is_zero_in_scikit_learn(page, prose):
    rate = page.history.precision
    with pytest.warns(UserWarning, match="ill-defined"):
        theirs = metrics.precision_score(page.y[page.test], page.from_history)
    prose.says("Where a rate is #/#", rate.count, rate.total)
    prose.says("warns and returns #", theirs)
    assert np.isnan(rate)


def test_the_table_is_rebuilt_from_two_rates(prose):
    total, spam = prose.given("Of # messages, # are spam")
    recall, precision = prose.given("a recall of #% and a precision of #%")
    tp = round(recall * spam)
    fp = round(tp / precision) - tp
    c = BinaryCounts(tp=tp, fn=spam - tp, fp=fp, tn=total - spam - fp)
    assert (c.recall, c.precision) == approx((recall, precision))
    prose.says("the # spam messages, so TP = # and FN = #", spam, tp, c.fn)
    prose.says("Those # are #% of everything flagged", tp, precision)
    prose.says("so # were flagged and FP = #", tp + fp, fp)
    prose.says("TN = # - # = #", c.negatives, fp, c.tn)
    prose.says("The accuracy is $#/# = #%$", tp + c.tn, total, c.accuracy)
    prose.says("rate is $#/# = #%$, and", fp, c.negatives, c.false_positive_rate)
    prose.says(r"$F_1 = #/(# + #) \approx #$", tp, tp, (fp + c.fn) / 2, c.f1)
    idle = BinaryCounts(tp=0, fn=spam, fp=0, tn=c.negatives)
    prose.says("an accuracy of #% and an $F_1$ of #", idle.accuracy, idle.f1)
    assert c.accuracy > idle.accuracy and c.f1 > idle.f1
    prose.says("one real message in #", 1 / c.false_positive_rate)


def test_a_second_opinion_trades_recall_for_precision(page, prose):
    pi = prose.given("A disease has a base rate of #%")
    tpr, fpr = prose.given("has #% recall and a #% false positive rate")
    prose.says(r"\mathrm{TPR} = #^2 = #$", tpr, tpr**2)
    prose.says(r"\mathrm{FPR} = #^2 = #$", fpr, fpr**2)
    tp, fp = pi * tpr**2, (1 - pi) * fpr**2
    prose.says(r"\frac{#}{# + #} = #%", tp, tp, fp, tp / (tp + fp))
    top, bottom = prose.given("the first test's precision, #/#")
    assert top / bottom == approx(page.precision_at(pi, tpr, fpr))
    assert page.precision_at(top / bottom, tpr, fpr) == approx(tp / (tp + fp))
    prose.says("recall, which falls from #% to #%", tpr, tpr**2)


def test_precision_falls_from_the_clinic_to_the_street(page, prose):
    solved = solution(page, "metrics", 3)
    seed = prose.given("a stratified half with `rng=#`")
    _, unseen = page.holdout(len(solved.cancer.y), 0.5, stratify=solved.cancer.y, rng=seed)
    assert np.array_equal(unseen, solved.unseen)
    prose.says("Standardise(), lam=#)", solved.detector.lam)
    c, pi = solved.clinic, prose.given("where only #% of masses")
    fpr = c.false_positive_rate
    likely, best, worst = (page.precision_at(pi, c.recall, r) for r in (fpr, *fpr.interval()))
    prose.says("A precision of #% becomes #%", c.precision, likely)
    prose.says("anything from #% to #%", worst, best)
    assert [solved.street, *solved.street_range] == approx([likely, best, worst])
    assert c.fp == 1  # "a single false alarm"


def test_swapping_the_classes_changes_only_f1(page, prose):
    well = prose.given("positive=#)")
    swapped = binary_counts(page.y[page.test], page.predictions(page.thyroid.X), positive=well)
    assert swapped.positives == page.blood.negatives and swapped.f1 != approx(page.blood.f1)
    names = "accuracy", "balanced_accuracy", "mcc"
    same = [getattr(swapped, name) == approx(getattr(page.blood, name)) for name in names]
    prose.says("the other # formulas are symmetric", sum(same))
    solved = solution(page, "metrics", 4)
    assert (solved.swapped, set(solved.METRICS) - set(solved.will_change)) == (swapped, set(names))


def test_the_brochures_precision_does_not_survive_a_real_shop(prose):
    precision, recall = prose.given("#% precision and #% recall")
    thefts, honest = prose.given("# clips of theft and # clips of honest")
    visitors, thieves = prose.given("# visitors a week, and about # of them steal")
    tp = recall * thefts
    fp = tp / precision - tp
    prose.says("imply # true positives and # false positives", tp, fp)
    prose.says("so the false positive rate is $#/# = #%$", fp, honest, fp / honest)
    accused, caught = (visitors - thieves) * fp / honest, thieves * recall
    prose.says("about # honest visitors", about(accused, 10))
    prose.says("beside # or # thieves", floor(caught), ceil(caught))
    prose.says("The precision is about #%", caught / (caught + accused))
    prose.says("The advertised #%", precision)
    assert thefts == honest  # "every second customer steals"
    innocent, out_of = prose.given("about # in # of them")
    assert innocent / out_of == approx(accused / (caught + accused), abs=0.5 / out_of)


def test_the_rates_written_out_are_the_librarys(page, prose):
    solved, c = solution(page, "metrics", 6), page.blood
    truth, flags = page.y[page.test], page.predictions(page.thyroid.X)
    mine = [rate(truth, flags) for rate in (solved.my_precision, solved.my_recall, solved.my_f1)]
    assert mine == approx([c.precision, c.recall, c.f1])
    assert sum(truth == prose.given("`truth == #` marks the positives")) == c.positives
    with np.errstate(invalid="ignore"):
        assert np.isnan(solved.my_f1(truth, page.from_history)) and page.history.f1 == 0
