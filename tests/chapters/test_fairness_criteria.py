"""The numbers and comparisons that the chapter states in words."""

from fractions import Fraction
from itertools import product
from math import ceil

import numpy as np
from pytest import approx
from scipy.stats import binomtest

from genlib import binary_counts, counts_by_group, roc_curve
from tests.chapters.probing import offered, solution
from tests.chapters.prose import about, under


def rates(pair, rate):
    return [getattr(counts, rate) for counts in pair]


def as_propublica(page, prose):
    """The tables for Black and white defendants, flagged as ProPublica flagged them."""
    t = prose.given("a score of # or more")
    return page.counts_at(t, t)


def risk(page, group, score):
    return page.counts(group & (page.score == score), score).prevalence


def test_what_is_quoted_from_other_sources(prose):
    prose.cites("In 2016 the newsroom")
    prose.cites("in 2013 and 2014")
    prose.cites("Chouldechova (2017)")
    prose.cites("Srebro (2016)")
    prose.cites("against 1994 incomes")
    prose.cites("Barenstein (2019)")
    prose.cites("base rate from 36%")


def test_the_page_counts_its_own_parts(prose):
    prose.cites("state three criteria")
    prose.cites("three questions help")


def test_propublicas_tables(page, prose):  # Larson, Mattu, Kirchner and Angwin (2016)
    black, white = pair = as_propublica(page, prose)
    assert [(c.tn, c.fp, c.fn, c.tp) for c in pair] == [
        (990, 805, 532, 1369),
        (1139, 349, 461, 505),
    ]
    assert rates(pair, "false_positive_rate") == approx([0.4485, 0.2345], abs=5e-5)
    assert rates(pair, "false_negative_rate") == approx([0.2799, 0.4772], abs=5e-5)
    prose.says("reoffending from # to #", page.score.min(), page.score.max())
    prose.says(
        "Black defendants: # false positives, # true negatives, # true positives and # false",
        *(black.fp, black.tn, black.tp, black.fn),
    )
    prose.says(
        "White defendants: # false positives, # true negatives, # true positives and # false",
        *(white.fp, white.tn, white.tp, white.fn),
    )


def test_the_two_readings(page, prose):
    pair = as_propublica(page, prose)
    fpr, fnr = rates(pair, "false_positive_rate"), rates(pair, "false_negative_rate")
    prose.says("#% of Black defendants had been flagged, against #%", *fpr)
    prose.says("#% of Black defendants had been rated low risk, against #%", *fnr)
    assert 1.8 < fpr[0] / fpr[1] < 2  # "nearly twice as often"
    prose.says("Of those flagged, #% of Black defendants and #%", *rates(pair, "precision"))
    prose.says("not flagged, #% and #% were re-arrested", *rates(pair, "false_omission_rate"))
    prose.says("base rate: #% for Black defendants, and #% for white", *rates(pair, "prevalence"))
    prose.says("#% and #% are rates of re-arrest", *rates(pair, "prevalence"))
    prose.says("Here #% of Black defendants and #%", *rates(pair, "selection_rate"))
    prose.says("% to #%. That shifts the precisions", page.rearrested.mean())


def test_no_pair_of_thresholds_closes_all_three_gaps(page, prose):
    limit = prose.given("under # percentage points")
    prose.says("bring all # gaps", len(page.DISPUTED))
    prose.says("spread evenly from # to #", page.score[page.black].min(), page.score.max())
    for slider in page.two_thresholds.controls.values():
        prose.says("each slider has # positions", len(slider.values))
    prose.says("try all # pairs", len(page.gaps))
    prose.says("None of the # succeeds", sum(not all(gaps < limit) for gaps in page.gaps.values()))
    for t_black, t_white in page.shown.values():
        closed = sum(page.gaps[t_black, t_white] < limit)
        caption = page.two_thresholds.caption(t_black=t_black, t_white=t_white)
        assert caption.startswith(f"{closed} of {len(page.DISPUTED)} gaps")
    prose.says("and # are labelled", len(page.shown))
    prose.says("Our limit of # was arbitrary", limit)
    assert not any(max(place) < limit for place in page.places.values())  # the shaded corner


def test_equal_error_rates_open_the_gap_in_precision(page, prose):
    t, pair = prose.given("a score of # or more"), prose.given("Thresholds of # and # nearly")
    assert pair in page.shown.values() and page.gaps[pair][:2].max() < 1.5
    prose.says("grows from # points to #", page.gaps[t, t][2], page.gaps[pair][2])
    prose.says("the price of thresholds # and #", *pair)
    flagged, spared = pair[1], pair[0] - 1
    lower, higher = risk(page, page.white, flagged), risk(page, page.black, spared)
    prose.says("White defendants with a #, of whom #%", flagged, lower)
    prose.says("Black defendants with a #, of whom #%", spared, higher)
    assert lower < higher
    prose.says("Thresholds of # and # can even reverse", *pair)
    assert pair[1] <= prose.given("Of those with a #,") < pair[0]  # only the white are flagged


def test_the_closest_pair_misses_most_re_arrests(page, prose):
    pair, worst = page.counts_at(*page.closest), page.gaps[page.closest].max()
    prose.says("The closest is # and #, where the worst gap is #", *page.closest, worst)
    prose.says("a limit of # would have let this through", ceil(worst))
    missed = rates(pair, "false_negative_rate")
    assert min(missed) > 0.5
    prose.says("misses #% of the re-arrests in one group and #%", *missed)
    prose.says("its false positive rates, #% and #%", *rates(pair, "false_positive_rate"))


def test_only_the_degenerate_thresholds_equalise_the_odds_exactly(page, prose):
    exact = [pair for pair, gaps in page.gaps.items() if not gaps[:2].any()]
    assert exact == [(1, 1), (11, 11)]
    prose.says("Here are # of them", len(page.shown) + len(exact))
    assert all(c.precision == c.prevalence for c in page.counts_at(1, 1))
    assert np.isnan(page.gaps[11, 11][2])


def test_chouldechovas_identity_at_every_threshold(page, prose):  # her equation 2.6
    prose.says("only the # counts in each group", len(vars(page.counts(page.black, 1))))
    for_it, against = prose.given("is odds of # to #")
    assert page.odds(prose.given("so #% is odds")) == approx(for_it / against)
    for t in page.DECILES:
        for c in page.counts_at(t, t):
            others = c.prevalence, c.precision, c.recall
            implied = page.odds(others[0]) / page.odds(others[1]) * others[2]
            assert implied == approx(c.false_positive_rate)
    prose.says("from the other # rates", len(others))


def test_the_impossibility_and_its_exceptions_on_every_small_table():
    base_rates = {}
    for tp, fp, fn, tn in product(range(7), repeat=4):
        if tp + fp and tp + fn and fp + tn:
            three = Fraction(tp, tp + fn), Fraction(fp, fp + tn), Fraction(tp, tp + fp)
            base_rates.setdefault(three, set()).add(Fraction(tp + fn, tp + fp + fn + tn))
    shared = [(tpr, fpr) for (tpr, fpr, _), found in base_rates.items() if len(found) > 1]
    assert all(tpr == 0 or fpr == 0 for tpr, fpr in shared)
    assert (Fraction(1, 2), 0) in shared  # an exception need not be a perfect classifier


def test_the_invented_classifier_has_just_two_ways_out(page, prose):
    recall, of_a = prose.given("Its recall is #%, and group $a$ has a base rate of #%")
    controls = page.base_rates.controls
    for of_b, fpr in product(controls["base_rate"].values, controls["fpr"].values):
        a, b = page.invented(of_a, fpr), page.invented(of_b, fpr)
        prose.says("two groups of # people. Its recall", b.total)
        assert (b.recall, b.false_positive_rate) == approx((recall, fpr))
        assert (a.precision == b.precision) == (of_b == of_a or fpr == 0)
        assert a.selection_rate - b.selection_rate == approx((of_a - of_b) * (recall - fpr))
        prose.says("precision is #% whatever", page.invented(of_b, 0).precision)
    assert f"Precision is {a.tp} / ({a.tp} + {a.fp})" in page.base_rates.caption(fpr=fpr)


def test_very_few_false_positives_make_the_gap_in_precision_small(page, prose):
    assert page.invented(0.5, 0.005).precision - page.invented(0.2, 0.005).precision < 0.03
    prose.says("make all # small", len(page.DISPUTED))


def test_what_a_score_means(page, prose):
    groups = page.black, page.white
    score = prose.given("What does a score of # mean?")
    black, white = (risk(page, group, score) for group in groups)
    prose.says("with a #, #% of white defendants and #% of Black", score, white, black)
    lowest, highest = page.DECILES[[0, -1]]
    for group in groups:
        prose.says("from about #% at a score of #", about(risk(page, group, lowest), 0.1), lowest)
        prose.says("an AUC of #", roc_curve(page.rearrested[group], page.score[group]).auc)
    less, more = sorted(risk(page, group, highest) for group in groups)
    prose.says("to # or #% at a score of #", about(100 * less, 10), about(more, 0.1), highest)
    prose.says('reads "#% risk"', prose.given("needs it to mean #%"))


def test_the_widest_gaps_in_risk_at_one_score(page, prose):
    level, gaps = prose.given("The bars are #% intervals"), {}
    for s in page.DECILES:
        a, b = (risk(page, group, s) for group in (page.black, page.white))
        assert a.interval() == approx(binomtest(a.count, a.total).proportion_ci(level, "wilson"))
        assert max(a.interval().low, b.interval().low) < min(a.interval().high, b.interval().high)
        gaps[s] = 100 * abs(a - b)
    widest = sorted(gaps, key=gaps.get)[-2:]
    prose.says("gaps are # or # points, at scores of # and #", *map(gaps.get, widest), *widest)


def test_each_rule_meets_its_criterion_on_the_validation_set(page, prose):
    prose.says(
        "on # thirds of the training rows", about(3 * len(page.train) / len(page.rows), 0.01)
    )
    promises = {
        "demographic parity": ["selection_rate"],
        "equal opportunity": ["recall"],
        "equalised odds": ["recall", "false_positive_rate"],
    }
    for (rule, names), t in product(promises.items(), (0.3, 0.5, 0.7)):
        lotteries = [page.decide(rule, t, seed)[0] for seed in range(20)]
        men = binary_counts(page.y[page.men], lotteries[0][page.men])
        women = [binary_counts(page.y[page.women], each[page.women]) for each in lotteries]
        for rate in names:
            assert np.mean(rates(women, rate)) == approx(getattr(men, rate), abs=0.01)


def test_the_lottery_keeps_the_recall_and_raises_the_false_positive_rate(page, prose):
    women, men = page.matched["Female"], page.matched["Male"]
    assert women.recall == approx(men.recall, abs=0.005)
    prose.says("their recall matches the men's #%", men.recall)
    prose.says("which selects #% of them", men.recall)
    assert women.false_positive_rate < men.false_positive_rate
    assert page.lottery.caption() == page.lottery.caption(u=0)  # it starts as the text says
    rows = np.tile(page.women, 50)
    by_model = page.decide("equal opportunity", 0.5)[0][rows]
    sent, ticket = np.random.default_rng(0).random((2, len(rows)))
    drawn = {}
    for u in offered(page.lottery, "u"):
        after = binary_counts(page.y[rows], np.where(sent < u, ticket < men.recall, by_model))
        drawn[u] = (1 - u) * women.false_positive_rate + u * men.recall
        assert (after.recall, after.false_positive_rate) == approx((men.recall, drawn[u]), abs=0.01)
        assert f"= {drawn[u]:.0%}." in page.lottery.caption(u=u)
    meeting = min(drawn, key=lambda u: abs(drawn[u] - men.false_positive_rate))
    assert meeting == approx(page.decide("equalised odds", 0.5)[2], abs=0.01)
    assert page.lottery.caption(u=meeting).count(f"{men.false_positive_rate:.0%}") == 2


def test_policing_alone_moves_the_base_rate(page, prose):
    in_a = prose.given("#% of $a$'s offenders are arrested")
    assert f"records {20 * in_a:.0f} of 40" in page.unequal_arrests.caption()
    for policing in offered(page.unequal_arrests, "policing"):
        assert f"and {20 * policing:.0f} of 40" in page.unequal_arrests.caption(policing=policing)


def test_the_price_of_each_rule(page, prose):
    t = prose.given("the men's threshold at #")
    accuracy = [100 * np.mean((page.decide(r, t)[0] == page.y)[page.test]) for r in page.RULES]
    plain, parity, opportunity, odds = (page.audit(rule, t)["Female"] for rule in page.RULES)
    men = page.audit("equal opportunity", t)["Male"]
    assert men == page.audit("equal opportunity")["Male"]  # the table's own threshold
    for rule in opportunity, odds:
        prose.says("finds #% of the high-earning women in place of #%", rule.recall, plain.recall)
    prose.says("The men's recall is #%", men.recall)
    assert accuracy[0] - accuracy[2] == approx(1 / 3, abs=0.1)
    prose.says("Demographic parity costs # points", accuracy[0] - accuracy[1])
    assert parity.precision == approx(1 / 3, abs=0.02)
    selected = [rule.predicted_positives for rule in (plain, opportunity, odds, parity)]
    assert selected == sorted(selected) and odds.fp > 2 * opportunity.fp
    assert odds.accuracy < opportunity.accuracy - 0.03
    prose.says("a recall of #% for women and #% for men", plain.recall, men.recall)
    prose.says("until both are #%", plain.recall)


def test_no_rule_earns_four_ticks(page, prose):
    names = "selection_rate", "recall", "false_positive_rate", "precision"
    prose.says("that makes # rules", len(page.RULES))
    prose.says("earn all #", len(names))
    limit = prose.given("A tick marks a gap under # points")
    prose.says("under # percentage points", limit)
    for rule, t in product(page.RULES, page.enforce.controls["t"].values):
        audit = page.audit(rule, t)
        assert max(map(audit.gap, names)) > limit / 100
        assert all(c.false_positive_rate < 0.4 for c in audit.values())  # on the chart
        assert 0 <= page.decide(rule, t)[2] < 1


def test_the_screening_question_keeps_its_setting(prose):
    prose.cites("the disease is three times as common")


def test_the_forced_gap(page, prose):
    precision, recall = prose.given("a precision of #% and a recall of #%")
    a, b = prose.given("Their base rates are #% and #%")
    odds = page.odds(precision)
    prose.says("The odds of precision are #", odds)
    # \frac13 is a one and a three, and \tfrac14 a one and a four.
    prose.says(r"\times \frac13 \times #$", recall)
    prose.says(r"base rates are # and $\tfrac14$", page.odds(a))
    assert (1 / odds, page.odds(b)) == approx((1 / 3, 1 / 4))
    fpr = {pi: page.odds(pi) / odds * recall for pi in (a, b)}
    prose.says("false positive rates of #% and #%", *fpr.values())

    def selection(pi):
        return pi, recall, 1 - pi, fpr[pi], pi * recall / precision

    prose.says(r"are $# \times # + # \times # = #%$", *selection(a))
    prose.says(r"and $# \times # + # \times # = #%$", *selection(b))


def test_gaming_the_audit(page, prose):
    black, white = as_propublica(page, prose)
    target = white.false_positive_rate
    prose.says("# out of #, down to the white rate of #%", black.fp, black.negatives, target)
    prose.says("$# / (# + n) = #$", black.fp, black.negatives, target)
    extra = about(black.fp / target - black.negatives, 10)
    prose.says(r"$n \approx #$", extra)
    prose.says("the same # people are wrongly flagged, and # more", black.fp, extra)


def test_by_sex_it_is_predictive_parity_that_fails(page, prose):
    t = prose.given("Audit the threshold of #")
    audit = counts_by_group(page.rearrested, page.score >= t, page.compas.groups["sex"])
    assert dict(audit) == dict(solution(page, "fairness-criteria", 3).by_sex)
    assert max(audit.gap("false_positive_rate"), audit.gap("false_negative_rate")) < 0.03
    assert audit["Female"].prevalence < audit["Male"].prevalence
    assert audit["Female"].precision < audit["Male"].precision - 0.1


def test_equal_behaviour_and_unequal_arrests(page, prose):
    solved = solution(page, "fairness-criteria", 4)
    groups = [solved.in_group == name for name in "ab"]
    for rows in groups:
        prose.says("simulates two groups of # people", rows.sum())
    prose.says("uniform between # and #", solved.chance.min(), solved.chance.max())
    policing = (solved.policing[rows].mean() for rows in groups)
    prose.says("probability # in group $a$ and # in group $b$", *policing)
    t = prose.given("chance of arrest is at least #")
    assert np.array_equal(solved.flagged, solved.chance * solved.policing >= t)
    a, b = (solved.flagged[rows & ~solved.offends].mean() for rows in groups)
    prose.says("nearly # times as likely", under(a / b, 0.3))
