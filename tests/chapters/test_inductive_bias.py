"""The numbers and comparisons that the chapter states in words."""

from itertools import pairwise, product
from math import ceil, log

import numpy as np
import pytest
from pytest import approx

from genlib import LinearRegressor, TreeRegressor, boolean_inputs, consistent_functions
from tests.chapters.probing import caption_at, offered, start
from tests.chapters.prose import about, fraction, under
from tests.chapters.running import usually


@pytest.fixture(scope="module")
def now(page):
    return start(page.six_futures, "now")


def level(page, year):
    return page.ppm[np.floor(page.year) == year].mean()


def test_the_forecasting_task(page, prose, code, now):
    assert now == code.read("past = year < #") == np.ceil(page.year[page.past].max())
    n_models = len(offered(page.six_futures, "name"))
    prose.says("New Year's Day, #. You have # years", now, now - page.year.min())
    prose.says("of # models that all fit", n_models)
    prose.says("will there be in #?", int(page.year.max()))
    prose.says("Same data, # futures", n_models)
    prose.says("all # methods", n_models)
    prose.says("go through the # models", n_models)
    prose.says("waves until #. # forecasts agree", now, n_models)
    prose.says("Trained until #, which", now)
    prose.says("the next # years", page.year.max() - now)
    prose.says("Here are all #, trained until #", len(page.fits), now)


def test_the_opening_forecasts_agree_and_then_fan_out(page, now):
    curves = {name: page.forecast(name, now)[0] for name in page.fits}
    assert np.ptp([*curves.values()], axis=0)[now > page.DATES].max() < 8
    later = {name: curve[now < page.DATES] for name, curve in curves.items()}
    moves = [np.sign(curve[-1] - curve[0]) for curve in later.values()]
    assert moves == [1, 1, 1, 0, 0, -1]
    assert abs(later["kNN"][-1] - later["tree"][-1]) < 1  # they share a label
    assert later["degree 5"][-1] > page.CO2_AXES["ylim"][1]


def test_the_models_agree_on_the_past_and_not_on_the_future(page, prose, code, now):
    before, after = ({name: page.errors(name, now)[i] for name in page.fits} for i in (0, 1))
    assert min(before, key=before.get) == "kNN"
    assert sorted(after, key=after.get)[:2] == ["parabola", "line"]
    assert code.right_option("Trained until").startswith("The parabola")
    del before["kNN"], after["kNN"]
    prose.says("The other # are all but tied", len(before))
    assert list(before.values()) == approx([prose.given("stuck at about # ppm")] * 5, abs=0.2)
    prose.says("from under # to #.", under(min(after.values()), 1), max(after.values()))
    prose.says("the parabola's # before #", before["parabola"], now)
    prose.says("its # afterwards", after["parabola"])
    assert np.ptp([model.predict([2001.5]) for model in page.fits.values()]) > 200


def test_what_happened(page, prose):
    last = int(page.year.max())
    prose.says("average for # was # ppm", last, level(page, last))
    decade = page.year // 10 * 10 == prose.given("overshoots in the #s")
    assert np.mean(page.fits["parabola"].predict(page.year[decade]) - page.ppm[decade]) > 3


def test_degree_5_plunges_or_soars_with_the_year_it_stops(page, prose, now):
    degree = page.fits["degree 5"].features[-1].degree
    prose.says("Degree #, which", degree)
    prose.says("choose degree #,", degree)
    earlier = prose.given("dotted line back to #.")
    assert earlier in offered(page.six_futures, "now")
    early, late = (page.forecast("degree 5", end)[1] for end in (earlier, now))
    assert early < 200 and late > 700


def test_three_forecasts_go_flat_where_their_formulas_say(page, prose, code, now):
    far = code.read("fits[name].predict([#])")
    prose.says("From # onwards", now)
    prose.says("weeks of #.", int(page.year[page.past][-page.fits["kNN"].k]))
    prose.says("the # flat forecasts", len(page.expected))
    prose.says("about the year #", far)
    prose.says("All # do as their formulas", len(page.expected))
    for name, value in page.expected.items():
        assert page.fits[name].predict([2050, far]) == approx([value, value])


def test_far_from_eight_points_each_model_does_as_it_assumes(page, prose):
    prose.says("just # points", len(page.FEW_X))
    prose.says("# points rise steadily", len(page.FEW_X))
    assert (np.diff(page.FEW_Y) > 0).all()
    for name, x in product(["kNN", "tree"], offered(page.walk_away, "x")):
        ringed = page.FEW_Y[page.consulted(name, x)]
        assert page.four[name].predict([x])[0] == approx(ringed.mean())
        assert f"{ringed.mean():.1f}" in caption_at(page.walk_away, name=name, x=x)
    assert page.cube_weight == approx(np.polyfit(page.FEW_X, page.FEW_Y, 3)[0])
    assert page.curves["bumps"] == approx(page.baseline + (page.each_bump - page.baseline).sum(1))
    far = {name: curve[page.LINE >= 10] for name, curve in page.curves.items()}
    assert np.ptp(far["kNN"]) == np.ptp(far["tree"]) == 0
    assert far["bumps"] == approx(page.baseline, abs=0.01)
    assert (np.diff(far["cubic"], 2) < 0).all() and far["cubic"][-1] < far["cubic"][0] - 3
    assert all(curve.min() > 0 and curve.max() < 8 for curve in page.curves.values())
    assert min(prose.given("kNN; x = #"), prose.given("cubic; x = #")) > page.FEW_X.max()


def test_three_models_of_the_same_cars(page, prose, code):
    prose.says("Here are # models of a car's", len(page.rivals))
    prose.says("# training cars", len(page.X_cars[:: code.read("model.fit(X_cars[::#]")]))
    prose.says("All # models have learnt", len(page.rivals))
    for model in page.rivals.values():
        light, heavy = model.predict([[2, 1976], [4.5, 1976]])
        assert light > heavy


def test_what_linear_regression_assumes(page, prose):
    prose.cites("an extra 500 pounds")
    built = page.X_cars[:, 1]
    prose.says("for a # car as for a # one", built.min(), built.max())
    old, new = (page.linear_mpg([2, 2.5, 4, 4.5, 8], when) for when in (built.min(), built.max()))
    assert old[0] - old[1] == approx(old[2] - old[3]) == approx(new[0] - new[1])
    assert old[-1] < new[-1] < 0
    prose.cites("both lines go below zero")
    large, count, small = prose.given("one miss of # is as bad as a # misses of #")
    assert large**2 == count * small**2


def test_a_tree_prices_a_huge_house_like_its_largest(prose, code):
    largest, highest = prose.given("house has # m², and the highest price is #")
    huge = prose.given("predict for # m²")
    areas = np.linspace(largest / 4, largest, 20)
    prices = highest * areas / largest
    tree, line = TreeRegressor().fit(areas, prices), LinearRegressor().fit(areas, prices)
    assert tree.predict([huge]) == tree.predict([largest])
    assert code.right_option("A tree learns house prices").startswith("The same as")
    assert line.predict([huge]) == approx(2 * line.predict([largest]))  # "About twice"
    prose.says("its price for # m²", largest)
    prose.says("Over #, if it is deep", tree.predict([huge])[0])
    prose.says("lies below # m²", largest)


def test_the_table_and_the_functions_that_fit_it(page, prose):
    (n_rows, n_bits), n_inputs = page.X.shape, len(page.inputs)
    n_functions, n_free = len(page.SPACES["any function"]), n_inputs - n_rows
    prose.says("There are # features, each # or #", n_bits, *np.unique(page.inputs))
    prose.says("We have seen # rows", n_rows)
    prose.says("$x_#$ | $y$", n_bits)
    table = np.column_stack([page.X, page.y])
    prose.says("| # | # | # | # | | # | # | # | # | | # | # | # | # |", *table.flat)
    [both] = page.inputs[page.truth == 1, :2].mean(axis=0, keepdims=True)
    prose.says("which is # when $x_1$ and $x_2$ are both #", *both)
    prose.says("$2^# = #$ possible inputs", n_bits, n_inputs)
    prose.says("a choice of # or # for each", *np.unique(page.survivors))
    prose.says("$2^# = #$ functions. Our method", n_inputs, n_functions)
    prose.says("# rows fix # of the # outputs and leave # free", n_rows, n_rows, n_inputs, n_free)
    prose.says("it holds $2^# = #$", n_free, len(page.survivors))
    prose.says("in all # rows", np.sum(page.X[:, 0] == 1))


def test_with_no_bias_every_unseen_input_is_a_tie(page, prose):
    votes = page.survivors.mean(axis=0)
    prose.says("On the # rows that we have seen", np.isin(votes, [0, 1]).sum())
    prose.says("the other # it is a dead heat", np.sum(votes == 0.5))
    n_functions, n_bits = len(page.SPACES["any function"]), page.inputs.shape[1]
    prose.says("the # functions of # bits", n_functions, n_bits)
    rows = offered(page.cross_out, "n")
    prose.says("raise the rows from # to #", rows[0], rows[-1])
    for n in rows:
        alive = page.version_space("any function", n)
        assert len(alive) == n_functions / 2**n
        assert (alive[:, page.ORDER[n:]].mean(axis=0) == 0.5).all()


def test_the_smaller_hypothesis_spaces(page, prose):
    rules, (x1, _, x3) = np.unique(page.SPACES["AND rules"], axis=0), page.inputs.T
    prose.says("$x_1$ and not $x_3$")
    assert list(x1 & (1 - x3)) in rules.tolist()
    n_bits = page.inputs.shape[1]
    choices = len(rules) ** (1 / n_bits)
    prose.says("has # choices for each", choices)
    prose.says("demand a #, demand a #,", page.inputs.max(), page.inputs.min())
    prose.says("$#^# = #$ rules", choices, n_bits, len(rules))
    prose.says(r"$\ln H = D \ln #$", choices)
    prose.says("the # rules that copy", len(np.unique(page.SPACES["one feature"], axis=0)))


def test_a_bias_learns_faster_and_can_be_wrong(page, prose):
    n = prose.given("Go back to # rows")
    assert page.inputs[page.ORDER[:n]].tolist() == page.X.tolist()
    assert page.truth[page.ORDER[:n]].tolist() == page.y.tolist()
    x1, x2, _ = page.inputs.T
    assert set(map(tuple, page.version_space("AND rules", n))) == {tuple(x2), tuple(x1 & x2)}
    agreed = prose.given("they agree on # inputs")
    assert f"{agreed} of {len(x1) - n}" in page.cross_out.caption(space="AND rules", n=n)
    assert page.version_space("AND rules", n + 1).tolist() == [list(x1 & x2)]
    prose.says("After # rows the vote is unanimous", n)
    assert page.version_space("one feature", n).tolist() == [list(x2)]
    assert len(page.version_space("one feature", n + 1)) == 0


def test_a_longer_list_of_impostors_needs_few_more_rows(page, prose):
    sizes = offered(page.impostors, "rules")
    prose.says("a list # times as long", *{int(b / a) for a, b in pairwise(sizes)})
    runs = np.array([page.lucky_runs(seed) for seed in range(400)])
    assert (runs[:, 0] == offered(page.impostors, "n")[-1]).all()
    longest = [runs[:, 1:size].max(axis=1).mean() for size in sizes]
    for more in np.diff(longest):
        prose.says("only about # more rows", more)
    assert np.mean(runs[:, 1:] <= 1) == approx(0.75, abs=0.01)  # "Most impostors fail at once"
    for seed in offered(page.impostors, "seed"):  # the line can always be raised past them all
        assert "**0**" in caption_at(page.impostors, n=16, rules=sizes[-1], seed=seed)


def test_the_caption_names_the_row_that_catches_the_last_impostor(page):
    for rules, seed in product(offered(page.impostors, "rules"), offered(page.impostors, "seed")):
        flips = np.random.default_rng(seed).integers(0, 2, (16, 1000))
        last = (flips[:, 1:rules] != flips[:, :1]).argmax(axis=0).max() + 1
        assert f"fell at row {last}." in caption_at(page.impostors, n=16, rules=rules, seed=seed)


def test_the_bound_for_the_longest_list(page, prose):
    H, N = offered(page.impostors, "rules")[-1], offered(page.impostors, "n")[-1]
    prose.says(r"list, # rows give $# \times #^{#}$, or #%", N, H, 0.5, N, H * 0.5**N)


def test_impostors_fit_as_often_as_the_exact_formula_says(page, prose, code):
    sides, H = code.read("flips = rng.integers(0, #, (n, #))")
    r = 1 - 1 / sides
    prose.says("each row be # coin flips", H)
    prose.says(r"$H = #$, and all but one are bad, with $e = \tfrac#$", H, fraction(r))
    prose.says("one rule from a #", H)
    rng = np.random.default_rng(1)
    share = np.mean([page.bad_rule_fits(12, rng) for _ in range(2000)])
    assert share == approx(1 - (1 - (1 - r) ** 12) ** (H - 1), abs=0.03)


def test_few_rows_let_an_impostor_in_and_a_few_more_keep_it_out(page, prose, code):
    few, *_, enough = code.read("for n in (#, #, #, #, #):")
    prose.says("With # rows an impostor", few)
    prose.says("# rows are nearly always enough", enough)
    assert usually(lambda seed: page.bad_rule_fits(few, np.random.default_rng(seed)))
    assert usually(lambda seed: not page.bad_rule_fits(enough, np.random.default_rng(seed)))
    prose.says("the bound, being over 1,")
    assert prose.given("each row be # coin flips") * 0.5**few > 1


def test_lists_of_the_same_length_get_the_same_guarantee(prose, code):
    cam, dev = prose.given("Cam lists # short rules, and Dev lists #")
    assert cam == dev and code.right_option("Cam lists").startswith("Neither")
    prose.says("Both have $H = #$ and $N = #$", cam, prose.given("Then # IID rows"))


def test_ann_and_bo_disagree_exactly_where_the_first_switch_is_off(page, prose):
    recoded = page.as_bo_sees(page.inputs)
    assert np.array_equal(page.as_bo_sees(recoded), page.inputs)
    assert np.array_equal(page.as_bo_sees(page.rows), page.X)
    x1, x2, _ = page.inputs.T
    bo = page.bo.predict(recoded)
    differ = page.ann.predict(page.inputs) != bo
    assert np.array_equal(differ, x1 == 0)
    assert np.array_equal(page.verdicts["Bo"].repeat(2), bo)  # the third feature plays no part
    assert np.array_equal(page.verdicts["Ann"].repeat(2), page.ann.predict(page.inputs))
    his_columns = page.as_bo_sees(page.corners)
    assert np.array_equal(page.verdicts["Ann"], page.corners[:, 1])
    assert np.array_equal(page.verdicts["Bo"], his_columns[:, 1])
    assert np.array_equal(page.verdicts["Ann"], his_columns[:, 0] == his_columns[:, 1])
    assert np.array_equal(bo == prose.given("$y$ is # when two features match"), x1 == x2)


def test_seasons_help_and_most_of_the_remaining_error_is_trend(page, prose):
    prose.says("# weights, counting the intercept, now follow", len(page.seasonal.weights_))
    measured, parabola = (
        page.ppm[page.recent],
        page.fits["parabola"].predict(page.year[page.recent]),
    )
    assert np.std(measured - page.wave) < np.std(measured - parabola) / 2
    assert page.before.mean < 1 and 4 < page.after < prose.given("its # afterwards")
    Phi = page.Phi[~page.past]
    miss = page.ppm[~page.past] - page.seasonal.predict(Phi)
    trend = LinearRegressor().fit(Phi[:, :2], miss).predict(Phi[:, :2])
    assert np.mean((miss - trend) ** 2) < 0.1 * np.mean(miss**2)


def test_logarithms_make_an_area_linear_and_more_rooms_do_not(prose, code):
    prose.cites("a hundred times as many rooms")
    sides = np.random.default_rng(0).uniform(2, 8, (500, 2))

    def worst_miss(X, y):
        return np.max(abs(LinearRegressor().fit(X, y).predict(X) - y))

    area = sides.prod(axis=1)
    assert worst_miss(np.log(sides), np.log(area)) < 1e-9 < 1 < worst_miss(sides, area)
    assert code.right_option("the area of a room").startswith("Taking logarithms")


def test_exercise_1_a_version_space_by_hand(prose):
    n_bits = prose.given("There are # bits. You have seen")
    first, second, yes, third, no = prose.given("that # and # have $y = #$, and that # has $y = #$")

    def bits(number):
        return [int(bit) for bit in str(number).zfill(n_bits)]

    def obeys(x, rule):
        return all(wanted in (bit, None) for wanted, bit in zip(rule, x, strict=True))

    X, y = [bits(first), bits(second), bits(third)], [yes, yes, no]
    inputs, functions = boolean_inputs(n_bits).tolist(), consistent_functions(X, y)
    n_unseen = len(inputs) - len(X)
    prose.says("There are # inputs and # are unseen", len(inputs), n_unseen)
    prose.says("$2^{#} = #$ functions fit", n_unseen, len(functions))
    shared = [(j + 1, X[0][j]) for j in range(n_bits) if X[0][j] == X[1][j]]
    prose.says("share: $x_# = #$, $x_# = #$ and $x_# = #$", *np.ravel(shared))
    assert [X[2][j - 1] == bit for j, bit in shared] == [False, True, True]
    rules = [r for r in product([0, 1, None], repeat=n_bits) if [obeys(x, r) for x in X] == y]
    prose.says("That leaves # rules: $x_# = #$", len(rules), *shared[0])

    rejected, split, seen = prose.given("about the inputs #, # and #?")
    votes = {x: [obeys(bits(x), rule) for rule in rules] for x in (rejected, split, seen)}
    prose.says("All # AND rules say # for #.", len(rules), *set(votes[rejected]), rejected)
    prose.says("For # they split # against #", split, *np.bincount(votes[split]))
    j, bit = prose.given("whether they require $x_# = #$")
    assert sum(votes[split]) == 2 and votes[split] == [rule[j - 1] != bit for rule in rules]
    prose.says("The # functions split evenly", len(functions))
    shares = [functions[:, inputs.index(bits(x))].mean() for x in votes]
    assert shares == [0.5, 0.5, *set(votes[seen])] and bits(seen) in X
    prose.says("with #% on each side", *set(shares[:2]))
    prose.says("Everyone says # for #,", shares[-1], seen)


def test_exercise_2_what_a_bias_is_worth(prose):
    D = prose.given("There are # bits. You want")
    risk, r = prose.given("at most #% that a rule with an error of #%")
    prose.says("Here $e = #$", r)
    prose.says(r"\delta) = \ln # \approx #$", 1 / risk, log(1 / risk))
    choices = prose.given("has # choices for each")
    prose.says("There are $#^{#}$ AND rules", choices, D)
    prose.says(r"$\ln H = # \ln # \approx #$", D, choices, log(choices**D))
    rows = prose.given("so # rows are enough")
    assert choices**D * np.exp(-r * rows) < risk < choices**D * np.exp(-r * (rows - 1))
    rows = ceil((2**D * log(2) - log(risk)) / r)
    prose.says(r"$\ln H = 2^{#} \ln 2$", D)
    prose.says("# million rows, about # for each", rows / 1e6, about(rows / 2**D, 1))


def test_exercise_3_asks_for_what_its_solution_runs(prose, code):
    models = code.read("KNNRegressor(#), TreeRegressor(max_leaves=#)")
    prose.says("#-NN and a #-leaf tree", *models)
    prose.says("the first feature by #", code.read("rows * [#, 1]"))
    prose.says("their sum and their difference (first minus second)")
    code.cites("np.column_stack([first + second, first - second])")
    first, second = np.eye(2)[0]
    a, b = first + second, first - second
    prose.says("the plane through #°", np.degrees(np.arctan2(b, a)))


def test_exercise_4_a_tree_that_climbs_still_falls_short(page, prose, code):
    first, now = code.read("years = np.arange(#, #)")
    last = code.read("climber.predict(np.arange(#, #))")[1] - 1
    prose.says("by year from #,", first)
    prose.says("level in `in_#`", last)
    prose.says("up to #, and forecast #", now - 1, last)
    flat = page.fits["tree"].predict([last + 0.5])[0]
    prose.says("truth was # ppm, and the tree on levels said #", level(page, last), flat)
    assert flat < code.read("text # ppm") < level(page, last)
    rate_before = (level(page, now - 1) - level(page, now - 11)) / 10
    assert (level(page, last) - level(page, now - 1)) / (last - now + 1) > rate_before


def test_exercise_5_a_tree_levels_off_above_the_highest_dose(prose):
    lowest, highest = prose.given("doses from # to # mg")
    prose.says("also between # and # mg", lowest, highest)
    untried = prose.given("so # mg is safe")
    prose.says("if # mg were lethal", untried)
    prose.says("a claim about # mg", untried)
    prose.says("level off above # mg", highest)
    doses = np.linspace(lowest, highest, 9)
    tree = TreeRegressor().fit(doses, doses**2)
    assert untried > highest and tree.predict([untried]) == tree.predict([highest])
