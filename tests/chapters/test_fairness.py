"""The numbers and comparisons that the chapter states in words."""

from functools import lru_cache  # noqa: TID251 (it caches a simulation, not a file)

import numpy as np
import pytest
from pytest import approx
from scipy.stats import binomtest, norm

from genlib import LinearRegressor, counts_by_group, datasets, mse
from tests.chapters.probing import caption_at, offered, rebound, solution
from tests.chapters.prose import about, under
from tests.chapters.running import usually


def by_sex(audit, rate):
    return audit.rates(rate)["Female"], audit.rates(rate)["Male"]


def test_what_is_quoted_from_other_sources(prose):
    prose.cites("Gender Shades (2018)")
    prose.cites("80% and 86% of the subjects")
    prose.cites("from 1,270 photographs")
    prose.cites("Table 4 of their paper")
    prose.cites("Within seven months")
    prose.cites("told Reuters in 2018")
    prose.cites("from five unnamed sources")
    prose.cites("ten years of applications")
    prose.cites("Datta (2015)")
    prose.cites("In 2019, customers complained")
    prose.cites("about 400,000 applicants")
    prose.cites("Obermeyer and colleagues (2019)")
    prose.cites("from 17.7% to 46.5%")
    prose.cites("ProPublica (2016)")
    prose.cites("records from 1994")
    prose.cites("income over ¤50,000")


def test_the_page_counts_its_own_parts(prose):
    prose.cites("five well-known cases")
    prose.cites("five other much-quoted cases")
    prose.cites("An audit in five questions")


def test_the_companys_claim_never_moves(page, prose):
    people, in_b = page.IN_B.size, page.IN_B.sum()
    prose.says("A # people, of whom # are in group b", people, in_b)
    errors = offered(page.six_mistakes, "error_b")
    prose.says("runs from #% to #%, while", errors[0], errors[-1])
    right, out_of = prose.given("right # times in #")
    for error in errors:
        unlucky = np.unique(page.misjudged(error))
        prose.says("# mistakes move between", len(unlucky))
        prose.says("the same # mistakes just fall", len(unlucky))
        prose.says("the overall rate stays at #%", len(unlucky) / people)
        assert (people - len(unlucky), people) == (right, out_of)
        assert page.IN_B[unlucky].sum() / in_b == approx(error)
        assert f"model is **{right}% accurate" in page.six_mistakes.caption(error_b=error)


def test_each_case_marks_only_what_its_source_calls_into_question(page):
    marked = {
        case: [page.STAGES[row] for row, note in notes.items() if page.in_question(note)]
        for case, (_, notes) in page.CASES.items()
    }
    assert marked["advertising"] == ["the decisions"]  # no cause was found
    assert marked["health care"] == ["the label"]
    assert marked["credit"] == ["what is measured"]  # the regulator upheld no complaint
    assert "no unlawful" in page.CASES["credit"][1][page.STAGES.index("the decisions")]


def test_an_overall_error_may_all_fall_on_a_small_group(prose):
    error, share = prose.given("gets #% of faces wrong, on a benchmark in which #%")
    prose.says("Up to #%\nOf", error / share)
    faces = prose.given("Of # faces")
    assert prose.given("# are misjudged and # are of") == approx((faces * error, faces * share))
    prose.says("the same #.", faces * error)
    prose.says("About #%\nThat assumes", error)
    prose.says("Up to #%\nTwice the average", 2 * error)
    prose.cites("Up to 50%\nA coin would get 50% wrong")


def test_gender_shades_gaps(page, prose):  # Buolamwini and Gebru (2018), Table 4
    assert 100 - page.ACCURACY["Face++"] == approx([0.7, 34.5, 0.8, 9.8])  # its error rates
    assert page.columns[:, -1] == approx([20.8, 33.8, 34.4])
    prose.says("tested # commercial services", len(page.ACCURACY))
    prose.says("All # services were nearly", sum(row[2] > 99 for row in page.ACCURACY.values()))
    errors = [1 - row[page.FACES.index("darker women")] / 100 for row in page.ACCURACY.values()]
    services, times = prose.given("# of them were wrong one time in #")
    assert sum(error == approx(1 / times, abs=0.02) for error in errors) == services


def test_the_benchmark_sets_the_accuracy_and_can_reverse_the_ranking(page, prose):
    prose.says("A benchmark of # faces, in # blocks", page.ROW.size, len(page.FACES))
    prose.says("rates of the # groups", len(page.FACES))
    assert "0.14 × 12.0 + 0.06 × 34.7 + 0.56 × 0.3 + 0.24 × 7.1 = 5.6%" in page.benchmark.caption()
    darker_men = {"lighter": 0.1, "men": 0.9}
    assert "96% accurate" in caption_at(page.benchmark, service="Face++", **darker_men)
    assert "93% accurate" in caption_at(page.benchmark, service="Microsoft", **darker_men)
    assert "98% accurate" in page.benchmark.caption(service="Microsoft")
    assert "95% accurate" in page.benchmark.caption(service="Face++")


def test_the_opening_accuracy_hides_one_groups_error(page, prose):
    error = page.shares @ page.group_errors
    assert page.is_wrong.mean() == approx(error, abs=0.002)
    prose.says("IBM's # error rates", len(page.group_errors))
    right, out_of = prose.given("right # times in #")
    assert right / out_of == approx(1 - error, abs=0.5 / out_of)
    prose.says("Is #% your chance", 1 - error)
    prose.says("still fail #% of one group", page.group_errors.max())


def test_one_line_suits_the_majority(page, prose):
    groups = ~page.minority, page.minority
    slopes = [np.polyfit(page.x[rows], page.target[rows], 1)[0] for rows in groups]
    prose.says("the true slope is # for", slopes[0])
    prose.says("and # for the rest", slopes[1])
    most, out_of = prose.given("for # people in #")
    assert most / out_of == approx(np.mean(~page.minority), abs=0.005)
    prose.says("lands # tenths of the way", about(10 * page.line.weights_[1], 0.2))
    errors = [mse(page.target[rows], page.line.predict(page.x[rows])) for rows in groups]
    noise = prose.given("the noise variance of #")
    assert errors == approx((np.round(slopes) - most / out_of) ** 2 + noise, rel=0.05)
    prose.says("error is # times as large", errors[1] / errors[0])


def test_tilting_finds_the_fitted_line(page, prose):
    errors = {slope: page.errors_at(slope) for slope in offered(page.one_line, "slope")}
    best = min(errors, key=lambda slope: errors[slope][0])
    assert best == approx(page.line.weights_[1], abs=0.01)
    prose.says("error is # times as large", errors[best][2] / errors[best][1])
    assert all(abs(overall - a) <= abs(overall - b) for overall, a, b in errors.values())


def test_propublicas_false_positive_rates(prose):
    compas = datasets.compas()
    audit = counts_by_group(compas.y, compas.column("decile") >= 5, compas.groups["race"])
    black, white = (audit[race].false_positive_rate for race in ("African-American", "Caucasian"))
    prose.says("#% of Black defendants had been rated higher risk, against #%", black, white)


def test_the_audit_by_sex(page, prose):
    women, men = page.audit["Female"], page.audit["Male"]
    prose.says("describes # people", len(page.adult.y))
    prose.says("#% accuracy against #%", women.accuracy, men.accuracy)
    prose.says("only #% of the women are high earners", women.prevalence)
    prose.says("would already achieve #%", 1 - women.prevalence)
    prose.says("selects #% of women and #% of men", women.selection_rate, men.selection_rate)
    prose.says("The last # rows", len(page.RATES) - list(page.RATES).index("recall"))
    prose.says("finds #% of the women and #% of the men", women.recall, men.recall)
    lucky = men.false_positive_rate / women.false_positive_rate
    prose.says("almost # times as often", under(lucky, 0.5))
    assert page.audit.gap_interval("precision", rng=0).low == 0
    assert women.prevalence < men.prevalence


def test_the_gap_in_recall_is_not_luck(page, prose):
    errors = prose.given("# standard errors either side")
    prose.says("give a #% interval", norm.cdf(errors) - norm.cdf(-errors))
    margin = errors * page.se
    assert [page.low, page.high] == approx([page.gap - margin, page.gap + margin], abs=0.005)
    assert page.redrawn == approx((page.low, page.high), abs=0.005)
    assert page.low > 0.04
    prose.says("nearly # points, give or take #", under(100 * page.gap, 0.5), 100 * margin)
    prose.says("the gap is nearly # points.", under(100 * page.gap, 0.5))
    prose.says("The test set has # rows", len(page.y))
    prose.says("rests on # of them", page.audit["Female"].positives)


def test_the_intersections(page, prose):
    recall = page.both.rates("recall")
    black, white = ("Black", "Male"), ("White", "Male")
    prose.says("intervals for # groups", len(recall))
    prose.says("with # groups some will look extreme", len(recall))
    prose.says("White men are at #%", recall[white])
    prose.says("women at #% and Black men at #%", recall["White", "Female"], recall[black])
    prose.says("a recall of #%, well below white men's #%", recall[black], recall[white])
    assert page.intervals[black].high < page.intervals[white].low
    assert recall[white].total > 0.9 * page.audit["Male"].positives
    for level in prose.given("a #% Wilson interval"), prose.given("Recall with #% intervals"):
        for group, r in recall.items():
            wilson = binomtest(r.count, r.total).proportion_ci(level, "wilson")
            assert page.intervals[group] == approx(tuple(wilson))


def test_three_people_are_too_few_to_judge_by(page, prose):
    group = "Amer-Indian-Eskimo", "Female"
    few = page.both[group].recall
    assert few.count == 0
    prose.says("none of the # high-earning", few.total)
    prose.says("the interval reaches #%", page.intervals[group].high)
    chance = (1 - prose.given("A true recall of #%")) ** few.total
    prose.says("none out of # one time in #", few.total, about(1 / chance, 0.1))
    prose.says("since # people cannot", few.total)
    prose.says("many more than #", few.total)


def test_deleting_columns_does_not_close_the_gaps(page, prose):
    sighted, blind, blinder = page.audits
    prose.says("selects #% of women and #% of men", *by_sex(blind, "selection_rate"))
    prose.says("meet at about #%", about(page.selected.mean(), 0.05))
    women, men = np.subtract(by_sex(blind, "selection_rate"), by_sex(blinder, "selection_rate"))
    assert abs(women) < 0.01 and men > 0.06
    assert blind["Female"].recall == approx(sighted["Female"].recall, abs=0.015)
    prose.says("from #% to #% for women", sighted["Female"].recall, blinder["Female"].recall)
    for rate in "selection_rate", "recall":
        assert by_sex(blind, rate) == approx(by_sex(sighted, rate), abs=0.015)
    accuracy = [np.mean(chosen == page.y) for chosen in page.choices.values()]
    assert accuracy[2] < accuracy[0] - 0.02
    assert blinder["Male"].recall < sighted["Male"].recall - 0.1
    assert blinder.gap_interval("recall", rng=0).low > 0


def test_the_other_columns_give_sex_away(page, prose):
    assert np.mean(page.guessed == page.is_woman[page.test]) > 0.8
    wives = page.is_woman[page.adult.column("relationship=Wife") == 1].mean()
    prose.says("is near # and the rest are near #", about(wives, 0.01), about(1 - wives, 0.01))


def test_most_high_earners_are_husbands_or_wives(page):
    columns = [name for name in page.adult.feature_names if name.startswith("relationship")]
    others = [name for name in columns if not name.endswith(("Husband", "Wife"))]
    assert len(others) == 4
    assert sum(page.adult.column(name) for name in others)[page.adult.y == 1].mean() < 0.2


def test_group_b_gets_a_fifth_of_the_places_and_two_fifths_of_the_spending(page, prose):
    access = prose.given("Spending on $b$ is #% of spending on $a$")
    score, outcomes, in_b = page.programme(access, "cost")
    assert np.array_equal(score, page.score)
    places, spending = in_b[score >= 90].mean(), np.average(in_b, weights=outcomes["cost"])
    prose.says("About # fifth, well below", about(5 * places, 0.2))
    prose.says("About # fifths, in line", about(5 * spending, 0.2))
    X, outcomes, in_b = page.simulate(access)
    forecast = LinearRegressor().fit(X, outcomes["cost"]).predict(X)
    shrinkage = 1 - forecast[in_b].mean() / forecast[~in_b].mean()
    prose.says("shrinks by about #%", about(shrinkage, 0.05))


def at_the_cut_off(page, access, outcome):
    """Group b's average outcome as a multiple of a's, for those who barely get or miss a place."""
    score, outcomes, in_b = page.programme(access, "cost")
    near, values = abs(score - 90) < 2, outcomes[outcome]
    return values[near & in_b].mean() / values[near & ~in_b].mean()


@pytest.mark.parametrize("access", [0.5, 0.7, 1.0])
def test_a_model_of_cost_looks_sound_until_need_is_measured(page, access):
    assert at_the_cut_off(page, access, "cost") == approx(1, rel=0.06)
    assert at_the_cut_off(page, access, "need") == approx(1 / access, rel=0.06)


def test_the_same_cost_hides_more_need(page, prose):
    lowest = prose.given("Lower the spending on $b$ to #%")
    assert lowest == min(page.choose_the_label.controls["access"].values)
    assert at_the_cut_off(page, lowest, "cost") == approx(1, rel=0.06)
    access = prose.given("Spending on $b$ is #% of spending on $a$")
    prose.says("If $c_b$ is #% of $c_a$", access)
    prose.says(r"$1 / # \approx #$ times as ill", access, 1 / access)
    prose.says("the #th percentile", page.score[page.near].mean())
    prose.says("does hide # times the need", at_the_cut_off(page, access, "need"))


def test_changing_the_label_evens_out_the_places(page, prose):
    access = prose.given("Spending on $b$ is #% of spending on $a$")
    # Both labels use the same two populations, and the next seed uses one of them again.
    programme = rebound(page.programme.__wrapped__, simulate=lru_cache(2)(page.simulate))

    def share(trained_on, seed):
        score, _, in_b = programme(access, trained_on, seed)
        return in_b[score >= 90].mean()

    assert usually(
        lambda seed: share("cost", seed) < 0.25 and abs(share("need", seed) - 0.5) < 0.02
    )


def test_a_model_of_need_fails_the_audit_against_cost(page, prose):
    access = prose.given("Lower the spending on $b$ to #%")
    score, outcomes, in_b = page.programme(access, "need")
    assert in_b[score >= 90].mean() == approx(0.5, abs=0.02)
    a, b = (page.averages(outcomes["cost"][rows], score[rows]) for rows in (~in_b, in_b))
    assert b / a == approx(access, rel=0.1)


def test_a_perfect_forecast_of_cost_would_still_favour_group_a(page):
    cost = page.outcomes["cost"]
    assert page.in_b[cost >= np.quantile(cost, 0.9)].mean() < 0.3


def test_an_upgrade_can_multiply_one_groups_error(prose):
    share = prose.given("Group $b$ is #% of a test set")
    old = 100 * prose.given("an error of #% in both groups")
    a, b = 100 * np.array(prose.given("has #% in group $a$ and #% in group $b$"))
    new = (1 - share) * a + share * b
    assert new < old
    prose.says(r"$# \times # + # \times # = #%$", 1 - share, a, share, b, new / 100)
    prose.says("$, against #%", old / 100)
    prose.says("multiply $b$'s error by #", b / old)
    prose.says(r"$#(1 - \omega_b) + #\omega_b = #$", a, b, old)
    prose.says(r"$\omega_b = #/#$, or about #%", old - a, b - a, (old - a) / (b - a))
    limit = prose.given("$b$'s error is at most #%")
    prose.says(r"\mathrm{Err} / #$", share)
    assert prose.given("overall error must be at most #%") == approx(limit * share)


def test_how_big_an_audit_must_be(prose):
    points, errors = prose.given("within # points, meaning # standard errors")
    r = prose.given("expect it to be near #%")
    share, pi = prose.given("is #% of the population, and #% of its members")
    n = r * (1 - r) * (errors / (points / 100)) ** 2
    prose.says(r"$#\sqrt{# \times # / n} = #$, so $n = #$", errors, r, 1 - r, points / 100, n)
    prose.says(r"They are $# \times # = #$", share, pi, share * pi)
    prose.says("needs about # people", n / (share * pi))
    prose.says("about # of its members will do", n / pi)


def test_the_gap_is_reversed_among_married_people(page, prose):
    solved = solution(page, "fairness", 3)
    married = solved.married
    for column in solved.status:
        prose.says(
            "where all the others are #", page.adult.column(column)[page.test][married].max()
        )
    inside = counts_by_group(page.y[married], page.selected[married], page.sex[married])
    assert inside["Female"].recall > inside["Male"].recall
    assert np.mean(page.offered == page.selected) > 0.99  # "decides almost the same"
    for rows in married, ~married:
        banks = counts_by_group(page.y[rows], page.selected[rows], page.sex[rows])
        assert solved.recalls_among(rows) == approx(by_sex(banks, "recall"), abs=0.01)
    others = by_sex(counts_by_group(page.y, ~married, page.sex), "recall")
    prose.says("holds #% of the high-earning women against #% of the men", *others)


def test_separate_lines_leave_only_the_noise(page, prose):
    solved = solution(page, "fairness", 4)
    prose.says(
        "each minority row # times", page.minority[solved.repeated].sum() / page.minority.sum()
    )
    assert solved.balanced.weights_[1] == approx(0.5, abs=0.02)
    for rows in ~page.minority, page.minority:
        x, target = page.x[rows], page.target[rows]
        prose.says("noise variance of #", mse(target, LinearRegressor().fit(x, target).predict(x)))


def test_the_vendors_claim_is_quoted_back(prose):
    prose.says("An accuracy of #% allows", prose.given("it is #% accurate"))
    prose.cites("Write three questions")
