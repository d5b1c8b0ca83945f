"""The numbers and comparisons that the chapter states in words."""

from fractions import Fraction

import numpy as np
from pytest import approx
from scipy.stats import binomtest
from sklearn.metrics import average_precision_score, roc_auc_score

from genlib import binary_counts, calibration_curve, pr_curve, roc_curve
from tests.chapters.probing import caption_at, solution
from tests.chapters.prose import about


def thyroid_counts(page, t):
    return binary_counts(page.y[page.test], page.s_test >= t)


def lowest_terms(*shares):
    """Each share as a page writes it: a top and a bottom, or one whole number."""
    fractions = (Fraction(share).limit_denominator(1000) for share in shares)
    return [int(part) for fraction in fractions for part in str(fraction).split("/")]


def test_a_lower_threshold_finds_most_of_the_missed_patients(page, prose):
    default = thyroid_counts(page, 0.5)
    prose.says("missed # of its # ill patients", default.fn, default.positives)
    lower = thyroid_counts(page, prose.given("At $t = #$ the misses drop"))
    prose.says("the misses drop from # to #", default.fn, lower.fn)
    lowest = thyroid_counts(page, prose.given("At # there are none"))
    assert lowest.fn == 0
    prose.says("but # well people get a fright", lowest.fp)
    prose.cites("there are three questions")
    prose.cites("three separate things")


def test_the_walk_traces_fawcetts_curve(page, prose):  # Fawcett (2006), figure 3
    fp = [0, 0, 1, 1, 1, 1, 2, 3, 3, 4, 4, 5, 5, 6, 7, 8, 8, 9, 9, 10]
    for k, false in enumerate(fp, 1):
        assert f"TPR = {k - false} / 10 and FPR = {false} / 10" in page.walk.caption(k=k)
    assert 10 * page.toy.fpr[1:] == approx(fp)
    start, end = np.column_stack([page.toy.fpr, page.toy.tpr])[[0, -1]]
    prose.says("from $(#, #)$, where nothing is flagged, to $(#, #)$", *start, *end)
    prose.says("Here are # scored cases", len(page.s_toy))
    prose.says("# cases in order of score", len(page.s_toy))
    prose.says("for our # cases", len(page.s_toy))
    for kind in page.positives, page.negatives:
        prose.says("# of each class", len(kind))


def test_the_area_is_the_share_of_ordered_pairs(page, prose):
    prose.says("Its width is # over the number", np.diff(page.toy.fpr).max() * len(page.negatives))
    prose.says("has # such pairs", page.in_order.size)
    prose.says("A grid of # pairs", page.in_order.size)
    prose.says("# of them lie under the path", page.in_order.sum())
    prose.says(r"\Pr(s_+ > s_-) + \tfrac12 \Pr(s_+ = s_-)")
    for name, s in page.SCORERS.items():
        gaps = s[page.y_toy == 1, None] - s[page.y_toy == 0]
        area = np.mean(gaps > 0) + np.mean(gaps == 0) / 2
        assert page.pairs.caption(scorer=name).endswith(f"= {area:g}.")
        curve = roc_curve(page.y_toy, s)
        boxes = curve.tpr[1:] @ np.diff(curve.fpr)
        assert page.pairs.caption(scorer=name, boxes=True).endswith(f"= {boxes:g}.")


def test_only_the_order_of_the_scores_matters(page, prose):
    area = {name: roc_auc_score(page.y_toy, s) for name, s in page.SCORERS.items()}
    prose.says("is # for perfect scores", area["perfect"])
    cubed = dict(zip(page.s_toy, page.SCORERS["cubed"], strict=True))
    high, _, low, _ = prose.given("so that # becomes # and # becomes #")
    prose.says("so that # becomes # and # becomes #", high, cubed[high], low, cubed[low])
    for auc in page.toy.auc, area["as given"], area["cubed"]:
        prose.says("happens to the AUC of #", auc)
    prose.says("the AUC becomes $1 - #$", 1 - area["reversed"])
    assert "ties 0" not in page.pairs.caption(scorer="rounded")
    assert area["all equal"] == 0.5
    boxed = prose.given("gets a perfect #")
    assert page.pairs.caption(scorer="all equal", boxes=True).endswith(f"= {boxed}.")


def test_what_is_on_the_bench(page, prose):
    prose.says("just # of the # features", page.two.shape[1], page.cancer.X.shape[1])
    sizes = len(page.BENCH[1]), len(page.BENCH[0])
    prose.says("# malignant and # benign", *sizes)
    prose.says("into # groups", len(vars(thyroid_counts(page, 0.5))))
    prose.says("the # cells", len(vars(thyroid_counts(page, 0.5))))
    thresholds = page.bench.controls["t"].values
    prose.says("Sweep the threshold from # to #", thresholds[0], thresholds[-1])


def test_more_benign_masses_lower_the_precision(page, prose):
    copies = prose.given("with # times as many benign masses")
    pi = prose.given("catches 90% of the cancers. Leave it there, and lower the base rate to #%")
    assert page.COPIES[pi] == copies

    def counts(pi, t):
        truth, s, *_ = page.population(pi)
        return binary_counts(truth, s >= t)

    t = max(t for t in page.bench.controls["t"].values if counts(0.5, t).recall >= 0.9)
    old, new = counts(0.5, t), counts(pi, t)
    assert (new.tp, new.false_positive_rate) == (old.tp, approx(old.false_positive_rate))
    assert f"{new.fp:,} false alarms" in caption_at(page.bench, t=t, pi=pi)
    prose.says("There are # false alarms for each old one", new.fp / old.fp)
    prose.says("FP grows # times", new.fp / old.fp)
    prose.says("None of our # benign cases", old.negatives)
    prose.says("among # different ones", new.negatives)


def test_the_base_rate_moves_precision_but_not_the_roc_curve(page, prose):
    even, areas = page.population(0.5)[2], []
    for pi in page.COPIES:
        truth, s, roc, pr = page.population(pi)
        assert truth.mean() == approx(pi)
        assert roc.fpr == approx(even.fpr) and roc.tpr == approx(even.tpr)
        prose.says("the AUC stays at #", roc_auc_score(truth, s))
        assert pr.average_precision == approx(average_precision_score(truth, s))
        areas.append(pr.average_precision)
    assert (np.diff(areas) < 0).all() and areas[-1] < areas[0] / 4


def test_the_solid_markers_on_the_bench_are_the_flagged_cases(page):
    dots = page.figure("Scores")[1]
    for t in page.bench.controls["t"].values:
        page.draw_scores(dots, t, 0.5)
        c = binary_counts(page.population(0.5)[0], page.population(0.5)[1] >= t)
        assert [len(line.get_xdata()) for line in dots.lines[-6:-2]] == [c.tp, c.fn, c.fp, c.tn]


def test_the_ledge_on_the_bench_is_luck(page):
    assert page.s_mass[page.y_mass == 0].max() > page.BENCH[0].max()


def test_the_thyroid_curves(page, prose):
    truth, rivals = page.y[page.test], page.rivals.values()
    prose.says("with areas of # and #", *(roc_auc_score(truth, s) for s in rivals))
    prose.says("precisions of # and #", *(average_precision_score(truth, s) for s in rivals))
    well = sum(truth == 0)
    prose.says("with # well patients", well)
    alarms = well * prose.given("a false positive rate of only #%")
    prose.says("means # false alarms", alarms)
    assert alarms == approx(sum(truth), rel=0.05)


def test_the_formula_lands_near_the_bottom_of_each_valley(page, prose):
    prose.says("just # ill training patients", page.y[page.train].sum())
    alarm = prose.given("the price of a false alarm at #")
    for price in page.bill.controls["c_fn"].values:
        total = alarm * page.false_alarms + price * page.misses
        at = page.CUTS.index(alarm / (alarm + price))
        assert total[at] - total.min() < 0.05 * np.ptp(total)
    for price in prose.given("when a miss costs #, then #, then #"):
        formula = f"= {alarm / (alarm + price):g}."
        assert caption_at(page.bill, c_fn=price, reveal=True).endswith(formula)


def test_the_threshold_from_prices(page, prose):
    price = prose.given("If a miss costs #")
    t = 1 / (1 + price)
    prose.says("the formula gives $#/#$", *lowest_terms(t))
    assert abs(page.best - t) == approx(np.diff(page.candidates))  # "one step of our grid"
    default, formula, chosen = (
        page.total_loss(page.y[page.test], page.s_test, cut, price) for cut in (0.5, t, page.chosen)
    )
    assert chosen == page.loss
    assert max(formula, chosen) < default / 2 and abs(formula - chosen) < price


def test_a_dear_false_alarm_raises_the_threshold(prose):
    alarm, miss = prose.given("is # times as bad as seeing # spam")
    t = alarm / (alarm + miss)
    prose.says("At #\nIt is # / (# + #)", t, alarm, alarm, miss)
    prose.says("costs # × # on average and clearing costs # × #", 1 - t, alarm, t, miss)
    prose.says("At #\nThat would suit a miss that costs # times", 1 - t, alarm / miss)
    default = miss / (miss + miss)
    prose.says("At #\nAt a score of #", default, default)
    prose.says("costs # × # on average, and clearing only # × #", 1 - default, alarm, default, miss)


def test_the_original_scores_are_calibrated(page, prose):
    score = prose.given("Is # really")
    prose.says("really #%?", score)
    prose.says("it scores #, about #% are positive", score, score)
    bins = calibration_curve(page.y_mass, page.s_mass, n_bins=prose.given("in # bins"))
    assert f"lowest bin promises {bins.predicted[0]:.0%}" in page.promises.caption()
    assert f"highest promises {bins.predicted[-1]:.0%}" in page.promises.caption()
    level = prose.given("The bars are #% Wilson")
    for promised, share, n in zip(bins.predicted, bins.observed, bins.sizes, strict=True):
        low, high = binomtest(round(share * n), n).proportion_ci(level, "wilson")
        assert page.wilson_interval(round(share * n), n) == approx((low, high))
        assert low < promised < high


def test_distortion_spoils_calibration_but_not_auc(page, prose):
    assert page.distorted(prose.given("a boldness above #"), 0) == approx(page.s_mass)
    bold = prose.given("# times as bold")
    pushed = page.distorted(bold, 0)
    prose.says("pushes the scores towards # and #", pushed.min(), pushed.max())
    original = calibration_curve(page.y_mass, page.s_mass, n_bins=5).error
    for boldness, shift in (bold, 0), (1 / bold, 0), (1, 2), (1, -2), (bold, 2):
        s = page.distorted(boldness, shift)
        assert roc_auc_score(page.y_mass, s) == approx(roc_auc_score(page.y_mass, page.s_mass))
        error = calibration_curve(page.y_mass, s, n_bins=5).error
        assert error > 2 * original
        caption = caption_at(page.promises, boldness=boldness, shift=shift)
        assert f"the gap is {100 * error:.0f} points" in caption


def test_naive_bayes_is_too_bold(page, prose):
    prose.says("it has all # features", page.cancer.X.shape[1])
    assert roc_auc_score(page.y_mass, page.s_bayes) > 0.97
    sureness = prose.given("But at #% it should expect")
    sure = np.maximum(page.s_bayes, 1 - page.s_bayes) > sureness
    assert np.array_equal(sure, page.sure) and (1 - sureness) * sure.sum() < 1
    prose.says("and it made #", page.mistaken[sure].sum())


def test_every_reading_of_the_fraud_models_auc_uses_its_number(prose):
    auc = prose.given("A fraud model has an AUC of #")
    prose.says("in about #% of pairs", auc)
    prose.says("About #% of the payments", auc)
    prose.says("scores # is a fraud about #% of the time", auc, auc)
    prose.says("about #% of payments right", auc)
    base_rate = 1 / prose.given("one payment in a # is a fraud")
    prose.says("already scores #%", about(1 - base_rate, 1e-7))


def six_cases(prose):
    positives = prose.given("positives score #, # and #")
    negatives = prose.given("negatives score #, # and #")
    return positives, negatives, [1] * len(positives) + [0] * len(negatives)


def test_the_curves_of_six_cases_by_hand(prose):
    positives, negatives, truth = six_cases(prose)
    prose.says("# cases by hand", len(truth))
    prose.says("# positives score", len(positives))
    prose.says("# negatives score", len(negatives))
    s = positives + negatives
    roc, pr = roc_curve(truth, s), pr_curve(truth, s)
    prose.says("| $t$ | # | # | # | # | # |", *sorted(set(s), reverse=True))
    prose.says("| FPR | # | #/# | #/# | #/# | # |", *lowest_terms(*roc.fpr[1:]))
    prose.says("| TPR | #/# | #/# | #/# | # | # |", *lowest_terms(*roc.tpr[1:]))
    prose.says("| precision | # | #/# | #/# | #/# | #/# |", *lowest_terms(*pr.precision))
    prose.says("The curve starts at $(#, #)$", roc.fpr[0], roc.tpr[0])
    prose.says("the tie at #", *set(positives) & set(negatives))
    prose.says("Recall rises by $#/#$ at #, # and #", 1, len(positives), *positives)
    precisions = lowest_terms(*pr.precision[np.diff(pr.recall, prepend=0) > 0])
    prose.says(r"(# + #/# + #/#)/# \approx #", *precisions, len(positives), pr.average_precision)


def test_three_areas_of_six_cases_by_hand(prose):
    positives, negatives, truth = six_cases(prose)
    roc = roc_curve(truth, positives + negatives)
    widths = np.diff(roc.fpr)
    heights = (roc.tpr[1:] + roc.tpr[:-1])[widths > 0] / 2
    prose.says("The # columns are each $#/#$ wide", len(heights), *lowest_terms(widths.max()))
    prose.says("heights $#/#$, $#/#$ and #", *lowest_terms(*heights))
    prose.says(r"the AUC is $#/# \approx #$", *lowest_terms(roc.auc), roc.auc)
    gaps = np.subtract.outer(positives, negatives)
    wins, ties = (gaps > 0).sum(axis=1), (gaps == 0).sum(axis=1)
    tally = np.column_stack([positives, wins]).ravel()
    prose.says("# beats # negatives, # beats #, and # beats # and ties #", *tally, ties[-1])
    points = wins.sum() + ties.sum() / 2
    prose.says("That is $#/# = #/#$", points, gaps.size, *lowest_terms(points / gaps.size))
    prose.says("as a win, and gives $#/#$", *lowest_terms(roc.tpr[1:] @ widths))


def test_the_auc_of_a_yes_or_no_is_the_balanced_accuracy(page, prose):
    predicted, c = (page.s_test >= 0.5).astype(int), thyroid_counts(page, 0.5)
    prose.says("the #/# output", *np.unique(predicted))
    prose.says("passes #/# predictions", *np.unique(predicted))
    auc, a, b = roc_auc_score(page.y[page.test], predicted), c.recall, c.specificity
    prose.says(r"ab + \tfrac12 \big[a(1 - b) + (1 - a)b\big] \\ &= \tfrac12 (a + b)")
    assert [a * b + (a * (1 - b) + (1 - a) * b) / 2, c.balanced_accuracy] == approx([auc, auc])
    prose.says("the # that we got by mistake", auc)


def test_precision_sags_between_two_thresholds(prose):
    positives = prose.given("There are # positives and")
    prose.cites("and 2,000 negatives")  # Davis and Goadrich's, and no answer depends on it
    high = np.array(prose.given("One threshold gives TP = # and FP = #"))
    low = np.array(prose.given("A lower one gives TP = # and FP = #"))
    q = prose.given("between them with probability #")
    tp, fp = high + q * (low - high)
    prose.says("add #% of the # extra true positives and of the # extra", q, *low - high)
    prose.says("false ones, so TP = # and FP = #", tp, fp)
    prose.says("moves #% of the way", q)
    first, last = high[0] / high.sum(), low[0] / low.sum()
    prose.says("Recall goes from # to #", high[0] / positives, low[0] / positives)
    prose.says("and precision from # to #", first, last)
    prose.says("At a recall of #", tp / positives)
    prose.says("promises a precision of #", first + q * (last - first))
    prose.says(r"You get $#/# \approx #$", tp, tp + fp, tp / (tp + fp))


def test_balancing_the_classes_only_moves_the_threshold(page, prose):
    solved, truth = solution(page, "thresholds", 4), page.y[page.test]
    copies = page.y[solved.repeated].sum() / page.y[page.train].sum()
    prose.says("included # times", copies)
    prose.says("charging # for a miss", copies)
    t = prose.given("false alarms at $t = #$")
    before, after = thyroid_counts(page, t), binary_counts(truth, solved.s_even >= t)
    prose.says("cuts the misses from # to #", before.fn, after.fn)
    assert roc_auc_score(truth, solved.s_even) <= roc_auc_score(truth, page.s_test)
    assert solved.s_even.mean() / truth.mean() == approx(2, abs=0.2)
    moved = thyroid_counts(page, prose.given("The original model at $t = #$"))
    assert moved.fn == after.fn
    prose.says("same # misses, with # false alarms in place of #", moved.fn, moved.fp, after.fp)


def test_the_higher_auc_can_have_the_worse_top_fifty(prose):
    payments, frauds = prose.given("# payments a day, of which about # are frauds")
    honest, calls = payments - frauds, prose.given("can investigate #")
    prose.says("# calls", calls)
    prose.says("top #", calls)
    prose.says("at most about #%", calls / honest)
    ahead = round(honest * prose.given("A ranks #% of the honest"))
    a = np.repeat([0, 1, 0], [ahead, frauds, honest - ahead])
    on_top = prose.given("B puts # frauds at the very top")
    rest = frauds - on_top
    prose.says("scatters the other #", rest)
    b = np.zeros(payments)
    b[:on_top] = 1
    b[np.linspace(on_top, payments, 2 * rest + 1, dtype=int)[1::2]] = 1  # evenly through the rest
    assert (a[:calls].sum(), b[:calls].sum(), b.sum()) == (0, calls, frauds)
    auc_a, auc_b = (roc_auc_score(truth, -np.arange(payments)) for truth in (a, b))
    prose.says("an AUC of # and model B of #", auc_a, auc_b)
    prose.says("Its AUC is #, and its top", auc_a)
    scattered = roc_auc_score(b[on_top:], -np.arange(payments - on_top))
    prose.says(r"about $# + # \times # = #$", on_top / frauds, rest / frauds, scattered, auc_b)
