"""The numbers and comparisons that the chapter states in words."""

import inspect
from fractions import Fraction

import numpy as np
from pytest import approx
from scipy.optimize import minimize_scalar
from scipy.stats import binomtest
from sklearn.metrics import average_precision_score, brier_score_loss, roc_auc_score

from genlib import (
    LogisticClassifier,
    Standardise,
    binary_counts,
    calibration_curve,
    pr_curve,
    roc_curve,
)
from tests.chapters.probing import caption_at, offered, solution
from tests.chapters.prose import about
from tests.chapters.running import cells


def thyroid_counts(page, t):
    return binary_counts(page.y[page.test], page.s_test >= t)


def lowest_terms(*shares):
    """Each share as a page writes it: a top and a bottom, or one whole number."""
    fractions = (Fraction(share).limit_denominator(1000) for share in shares)
    return [int(part) for fraction in fractions for part in str(fraction).split("/")]


def validation_counts(page, t):
    return binary_counts(page.y[page.train], page.s_val >= t)


def drawn(page, draw, *arguments):
    """The axes on which one of the chapter's helpers has drawn."""
    ax = page.figure("Scores")[1]
    draw(ax, *arguments)
    return ax


def solid(ax):
    """How many positives, and how many negatives, are drawn solid."""
    marks = [line for line in ax.lines if line.get_marker() in ("^", "o")]
    return [len(line.get_xdata()) for line in marks if line.get_markerfacecolor() != "none"]


def test_a_lower_threshold_finds_most_of_the_missed_patients(page, prose):
    for counts in thyroid_counts(page, 0.5), validation_counts(page, 0.5):
        assert counts.fn / counts.positives == approx(1 / 3, abs=0.02)
    cuts = *prose.given("Move the line from # to #"), prose.given("Now go on to #")
    default, lower, lowest = (validation_counts(page, t) for t in cuts)
    prose.says("the misses drop from # to #", default.fn, lower.fn)
    prose.says("You find # more", lowest.tp - lower.tp)
    prose.says("the false alarms rise from # to #", lower.fp, lowest.fp)
    for t in cuts:
        c = validation_counts(page, t)
        assert f"Precision = {c.tp} / {c.tp + c.fp}" in caption_at(page.move_the_threshold, t=t)
    prose.cites("there are three questions")
    prose.cites("three separate things")


def test_the_solid_patients_are_the_flagged_ones(page):
    for t in offered(page.move_the_threshold, "t"):
        c = validation_counts(page, t)
        assert solid(drawn(page, page.draw_patients, t)) == [c.tp, c.fp]


def test_the_box_holds_the_well_patients_who_are_not_drawn(page, prose):
    edge = prose.given("the well patients who score below #")
    ax = drawn(page, page.draw_patients, edge)
    boxed = validation_counts(page, edge).tn
    assert f"{boxed:,}\nmore" in [text.get_text() for text in ax.texts]
    marks = np.concatenate([m.get_xdata() for m in ax.lines if m.get_markerfacecolor() == "none"])
    assert len(marks) + boxed == len(page.train)
    left, right = ax.get_xlim()
    assert page.s_val.min() < left < marks.min() and marks.max() < right < page.s_val.max()


def test_the_test_set_is_untouched_until_the_threshold_is_chosen():
    code = "\n".join(cell.source for cell in cells("thresholds", "code"))
    assert code.index("chosen = min(") < code.index("[test]")


def test_the_validation_scores_are_held_out(page):
    X, y = page.X[page.train], page.y[page.train]
    assert not set(page.fit) & set(page.held)
    assert page.s_val[page.held] == approx(page.scores(X[page.fit], y[page.fit], X[page.held]))


def test_recall_falls_while_precision_climbs_and_sags(page, prose):
    counts = [validation_counts(page, t) for t in page.cuts]
    assert (np.diff([c.recall for c in counts]) <= 0).all()
    precision = [c.precision for c in counts]
    assert precision[0] + 0.5 < precision[-1] < max(precision) - 0.1
    prose.says("where # of the # flagged", counts[-1].fp, counts[-1].predicted_positives)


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


def test_the_sweep_puts_the_highest_threshold_first(page, prose):
    step = prose.given("`[::-#]` puts the highest first")
    assert f"[::-{step}]" in inspect.getsource(page.sweep)
    assert np.array_equal(pr_curve(page.y_toy, page.s_toy).thresholds, np.sort(page.s_toy)[::-step])


def test_the_area_is_the_share_of_ordered_pairs(page, prose):
    prose.says("Its width is # over the number", np.diff(page.toy.fpr).max() * len(page.negatives))
    prose.says("has # such pairs", page.in_order.size)
    prose.says("A grid of # pairs", page.in_order.size)
    prose.says("and # of the # do", page.in_order.sum(), page.in_order.size)
    assert page.auc_loss(page.y_toy, page.s_toy) == approx(1 - page.in_order.mean())
    prose.says(r"\Pr[s_+ > s_-] + \tfrac12 \Pr[s_+ = s_-]")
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
        prose.says("Ours is #", auc)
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


def test_more_benign_masses_lower_the_precision(page, prose):
    copies = prose.given("with # times as many benign masses")
    pi = prose.given("catches 90% of the cancers. Leave it there, and lower the base rate to #%")
    assert page.COPIES[pi] == copies
    prose.says("makes # copies of each", copies)

    def counts(pi, t):
        truth, s, *_ = page.population(pi)
        return binary_counts(truth, s >= t)

    t = max(t for t in page.bench.controls["t"].values if counts(0.5, t).recall >= 0.9)
    old, new = counts(0.5, t), counts(pi, t)
    assert (new.tp, new.false_positive_rate) == (old.tp, approx(old.false_positive_rate))
    assert f"({new.tp} + {new.fp:,})" in caption_at(page.bench, t=t, pi=pi)
    prose.says("There are # false alarms for each old one", new.fp / old.fp)
    prose.says("About #, yet the ROC point", new.fp / new.tp)
    prose.says("FP grows # times", new.fp / old.fp)
    prose.says("none of our # benign cases", old.negatives)
    prose.says("Among # different ones", new.negatives)


def test_the_base_rate_moves_precision_but_not_the_roc_curve(page, prose):
    even, areas = page.population(0.5)[2], []
    for pi in page.COPIES:
        truth, s, roc, pr = page.population(pi)
        assert truth.mean() == approx(pi)
        assert roc.fpr == approx(even.fpr) and roc.tpr == approx(even.tpr)
        prose.says("The AUC stays at #", roc_auc_score(truth, s))
        assert pr.average_precision == approx(average_precision_score(truth, s))
        areas.append(pr.average_precision)
    assert (np.diff(areas) < 0).all() and areas[-1] < areas[0] / 4


def test_the_solid_markers_on_the_bench_are_the_flagged_cases(page):
    for t in offered(page.bench, "t"):
        dots = drawn(page, page.draw_cases, page.BENCH[1], page.BENCH[0], t, ["+", "-"], [7, 7])
        for pi, copies in page.COPIES.items():
            c = page.bench_counts(t, pi)
            assert solid(dots) == [c.tp, c.fp / copies]


def test_the_steps_enclose_the_average_precision(page):
    for pi in page.COPIES:
        pr = page.population(pi)[3]
        recall, precision = page.in_steps(pr)
        assert np.trapezoid(precision, recall) == approx(pr.average_precision)


def test_ap_is_the_mean_precision_where_each_positive_is_first_flagged(page, prose):
    positives, negatives, truth = six_cases(prose)  # these have a tie
    examples = [(np.array(truth) == 1, np.array(positives + negatives))]
    for truth, s in examples + [page.population(pi)[:2] for pi in page.COPIES]:
        precisions = [truth[s >= t].mean() for t in s[truth]]
        assert np.mean(precisions) == approx(average_precision_score(truth, s))


def test_the_ledge_on_the_bench_is_luck(page):
    assert page.BENCH[1].max() > page.BENCH[0].max()
    assert page.s_mass[page.y_mass == 0].max() > page.BENCH[0].max()


def test_the_thyroid_curves(page, prose):
    truth, rivals = page.y[page.train], page.rivals.values()
    assert truth[page.s_val.argmax()] == 0
    prose.says("with areas of # and #", *(roc_auc_score(truth, s) for s in rivals))
    prose.says("precisions of # and #", *(average_precision_score(truth, s) for s in rivals))
    prose.says("Only #% of the thyroid patients", truth.mean())
    well = sum(truth == 0)
    prose.says("with # well patients", well)
    alarms = well * prose.given("a false positive rate of only #%")
    prose.says("means # false alarms", alarms)
    assert round(alarms) == sum(truth)


def test_the_formula_lands_near_the_bottom_of_each_valley(page, prose):
    prose.says("just # ill patients", page.y[page.train].sum())
    alarm = prose.given("the price of a false alarm at #")
    for price in page.bill.controls["c_fn"].values:
        total = alarm * page.false_alarms + price * page.misses
        at = page.CUTS.index(alarm / (alarm + price))
        assert total[at] - total.min() < 0.05 * np.ptp(total)
    for price in prose.given("when a miss costs #, then #, then #"):
        formula = f"= {alarm / (alarm + price):g}."
        assert caption_at(page.bill, c_fn=price, reveal=True).endswith(formula)


def validation_losses(page, price):
    return {t: page.total_loss(page.y_val, page.s_val, t, price) for t in page.CUTS}


def test_the_floor_is_flat_at_equal_prices(page, prose):
    loss = validation_losses(page, prose.given("At a price of # the floor"))
    best = min(loss, key=loss.get)
    prose.says("flat: # costs #, and one half costs #", best, loss[best], loss[0.5])
    assert max(loss[t] for t in loss if best <= t <= 0.5) <= loss[best] + 3


def test_the_middling_thyroid_scores_look_too_low(page, prose):
    low, high = prose.given("validation scores from # to #")
    band = (low <= page.s_val) & (page.s_val < high)
    s, ill = page.s_val[band], page.y_val[band]
    prose.says("The # thyroid patients with", band.sum())
    prose.says("average #, yet # of them are ill", s.mean(), ill.sum())
    assert s.mean() < page.wilson_interval(ill.sum(), len(ill))[0]
    for price in prose.given("at prices of # and #"):
        loss = validation_losses(page, price)
        assert min(loss, key=loss.get) < 1 / (1 + price)


def test_the_lines_cross_where_flagging_becomes_cheaper(page, prose):
    for price in offered(page.one_patient, "c_fn"):
        s = np.linspace(0, 1, 100_001)
        crossing = s[s * price >= 1 - s][0]
        said = float(page.one_patient.caption(c_fn=price).split("= ")[-1].rstrip("."))
        assert said == approx(crossing, abs=0.0051)
    assert caption_at(page.one_patient, c_fn=1).endswith("= 0.50.")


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
    prose.says("on all # held-out masses", bins.sizes.sum())
    assert f"highest bin promises {bins.predicted[-1]:.0%}" in page.promises.caption()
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


def test_no_distortion_changes_the_order(page):
    for boldness in offered(page.promises, "boldness"):
        for shift in offered(page.promises, "shift"):
            assert np.array_equal(page.distorted(boldness, shift).argsort(), page.s_mass.argsort())


def test_the_brier_score_prefers_the_original_scores(page):
    timid, original, bold = (
        brier_score_loss(page.y_mass, page.distorted(boldness, 0)) for boldness in (0.25, 1, 4)
    )
    assert original < min(timid, bold)
    assert page.brier_score(page.y_mass, page.s_mass) == approx(original)


def test_calibration_fails_when_the_base_rate_moves(page, prose):
    middle = (page.s_mass > 0.4) & (page.s_mass <= 0.6)
    malignant, benign = page.y_mass[middle].sum(), (1 - page.y_mass[middle]).sum()
    for copies in offered(page.rarer, "copies"):
        bins = page.screening_bins(copies)
        assert bins.predicted[2] == approx(0.5, abs=0.01)
        assert f"{malignant} / {malignant + copies * benign} =" in page.rarer.caption(copies=copies)
        assert copies == 1 or (bins.observed < bins.predicted).all()
    copies = prose.given("With # times the benign masses")
    prose.says("one half delivers #%", malignant / (malignant + copies * benign))


def test_a_shift_repairs_a_moved_base_rate(page, prose):
    copies = sum(page.y_rare == 0) / sum(page.y_mass == 0)
    prose.says("With # negatives for each old one", copies)
    prose.says(r"are divided by #. So shift by $-\ln #$", copies, copies)
    assert page.repaired.mean() == approx(page.y_rare.mean(), abs=0.01)
    old, new = (brier_score_loss(page.y_rare, s) for s in (page.s_rare, page.repaired))
    assert new < old / 2


def test_log_odds(page, prose):
    prose.says("written in # ways", len(page.rulers))
    prose.says("# rulers", len(page.rulers))
    prose.says("with # for an even chance", page.log_odds(0.5))
    s = page.odds / (1 + page.odds)
    assert np.diff(page.log_odds(s)) == approx(np.log(10))
    assert page.sigmoid(page.log_odds(s)) == approx(s)


def test_newtons_method_jumps_to_the_bottom_of_each_parabola(page, prose):
    for w, after in zip(page.path, page.path[1:], strict=False):
        h = 1e-3
        left, here, right = (page.cost(w + d) for d in (-h, 0, h))
        slope, curvature = (right - left) / (2 * h), (left - 2 * here + right) / h**2
        assert page.slope_and_curvature(w) == approx((slope, curvature), abs=1e-3)
        assert after == approx(w - slope / curvature, abs=1e-3)
    steps, bottom = prose.given("After # steps"), minimize_scalar(page.cost, (0, 1)).x
    assert steps in offered(page.newton, "step")
    assert page.path[1] < bottom / 2 and page.path[steps] == approx(bottom, abs=0.01)
    assert abs(page.slope_and_curvature(page.path[steps])[0]) < 0.1
    prose.says("the slope reaches #", round(page.slope_and_curvature(bottom)[0], 3))


def test_the_mean_training_score_is_the_base_rate(page, prose):
    prose.cites("The intercept's feature is always 1")
    X, y = page.X[page.train], page.y[page.train]
    s = LogisticClassifier(Standardise(), lam=1).fit(X, y).predict_proba(X)[:, 1]
    assert s.mean() == approx(y.mean())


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
    prose.says("already gets #% right", about(1 - base_rate, 1e-7))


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
    rows = zip(pr.thresholds, roc.fpr[1:], roc.tpr[1:], pr.precision, strict=True)
    prose.says(
        "| # | # | #/# | # | | # | #/# | #/# | #/# | | # | #/# | #/# | #/# | "
        "| # | #/# | # | #/# | | # | # | # | #/# |",
        *(number for t, *rates in rows for number in (t, *lowest_terms(*rates))),
    )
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
    assert solved.summary(solved.s_even, t)[2] == solved.summary(page.s_test, solved.t_match)[2]
    before, after = thyroid_counts(page, t), binary_counts(truth, solved.s_even >= t)
    prose.says("cuts the misses from # to #", before.fn, after.fn)
    assert roc_auc_score(truth, solved.s_even) <= roc_auc_score(truth, page.s_test)
    assert solved.s_even.mean() / truth.mean() == approx(2, abs=0.2)
    moved = thyroid_counts(page, prose.given("The original model at $t = #$"))
    assert moved.fn == after.fn and moved == thyroid_counts(page, solved.t_match)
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


def test_the_curve_written_out_is_the_librarys_even_with_ties(page):
    solved = solution(page, "thresholds", 6)
    for name, s in page.SCORERS.items():
        fpr, tpr = solved.my_roc(page.y_toy, s)
        assert (fpr, tpr) == (approx(page.CURVES[name].fpr), approx(page.CURVES[name].tpr))
        assert solved.my_auc(fpr, tpr) == approx(roc_auc_score(page.y_toy, s))
