"""The numbers and comparisons that the chapter states in words."""

import re

import numpy as np
from pytest import approx
from scipy.stats import binom

from genlib import LinearRegressor, Polynomial, Sine, error_rate, mse, rmse
from tests.chapters.prose import about, over, under
from tests.chapters.running import usually


def chance_of_upset(n, rate_a, rate_b):
    errors = np.arange(n + 1)
    return binom.pmf(errors, n, rate_a) @ binom.cdf(errors - 1, n, rate_b)


def standard_error(rate, n):
    return np.sqrt(rate * (1 - rate) / n)


def test_the_data_and_the_ingredients(page, prose):
    prose.says("Here are # noisy measurements", len(page.y_train))
    prose.says("of size $N = #$", len(page.y_train))
    prose.says(r"$\sigma = #$ to", np.std(page.y_test - Sine().truth(page.X_test)))
    prose.says("make a # more", len(page.y_test))
    miss, hit = error_rate([0], [1]), error_rate([0], [0])
    prose.says("# for a wrong answer and # for a right", miss, hit)
    prose.says("comes up # with probability", miss)
    prose.cites("took three ingredients")
    prose.cites(r"a factor of $\tfrac12$")


def test_the_rival_misses_no_point_and_says_when_it_leaves_the_chart(page, prose):
    rival = page.experiment(len(page.y_train), Sine().noise)[2][-1]
    prose.says("# points that rise, fall", len(page.y_train))
    assert np.interp(page.X_train, page.GRID, rival) == approx(page.y_train, abs=1e-6)
    assert "off the chart" in page.draw_your_curve.caption(shown=True)
    assert "off the chart" not in page.place_your_bet.caption(degree=3)


def test_tilting_by_hand_finds_the_least_squares_line(page, prose):
    w0, w1 = page.fits[prose.given("Our line is a polynomial of degree $M = #$")].weights_
    best = min(page.COSTS, key=page.COSTS.get)
    assert (page.W0, best) == approx((w0, w1), abs=0.05)
    assert "No other slope" in page.train_by_hand.caption(slope=best)
    assert (np.diff(list(page.COSTS.values()), 2) > 0).all()


def test_the_highest_degree_passes_through_every_point(page, prose):
    n, degrees = len(page.y_train), page.place_your_bet.controls["degree"].values
    *_, train, _ = page.experiment(n, Sine().noise)
    [exact] = np.flatnonzero(np.less(train, 1e-6))
    assert (np.diff(train) < 0).all()
    prose.says("Drag the degree from # to #", degrees[0], degrees[-1])
    prose.says("At degree # it passes through all #", exact, n)
    prose.says("is zero at degree #", exact)
    prose.says("Degree #, because its training error is zero", exact)
    prose.says("Degree # is perfect", exact)
    prose.says("noise in these # points", n)
    prose.says("With # weights for # points", len(page.fits[exact].weights_), n)


def test_the_cubic_wins_the_bet(page, prose, code):
    *_, test = page.experiment(len(page.y_train), Sine().noise)
    best, middle, worst = sorted(page.fits, key=test.__getitem__)
    assert middle < best < worst
    prose.says("Degree #, because the simplest", middle)
    prose.says("Degree #, although it misses", best)
    assert code.is_right("although it misses")
    prose.says("by far less than degree # does", worst)
    assert test[best] < test[worst] / 3
    prose.says("# polynomials are fitted to # noisy", len(page.fits), len(page.y_train))
    prose.says("the worst of the # on fresh", len(page.fits))
    prose.says("Degree # was about right for # points", best, len(page.y_train))


def test_the_fresh_error_falls_levels_off_and_leaps(page, prose):
    *_, test = page.experiment(len(page.y_train), Sine().noise)
    prose.says("falls, levels off and then leaps")
    assert test[0] > test[1] > test[3] and np.ptp(test[3:9]) < 0.05 and test[9] > 3 * test[8]
    truth = rmse(page.y_test, Sine().truth(page.X_test))
    prose.says("the truth would miss fresh points by #,", truth)
    assert truth < min(test)


def test_random_inputs_need_more_points_than_evenly_spaced_ones(page, prose):
    prose.says("Random inputs would need more")
    n, supple = page.three_bets.controls["n"].values[1], max(page.fits)

    def error(x, seed):
        y = Sine().truth(x) + np.random.default_rng(seed).normal(0, Sine().noise, n)
        return mse(page.y_test, LinearRegressor(Polynomial(supple)).fit(x, y).predict(page.X_test))

    def evenly_is_better(seed):
        scattered = np.random.default_rng(100 + seed).uniform(size=n)
        return error(np.linspace(0, 1, n), seed) < error(scattered, seed)

    assert usually(evenly_is_better)


def test_the_fifth_point_lies_low_and_the_sixth_high(page, prose):
    prose.says("the fifth point happens to lie low and the sixth high")
    noise = page.y_train - Sine().truth(page.X_train)
    assert noise[4] < -0.2 and noise[5] > 0.2


def test_weights_are_bishops_table_1_1(page):
    assert page.fits[1].weights_ == approx([0.82, -1.27], abs=0.005)
    assert page.fits[3].weights_ == approx([0.31, 7.99, -25.43, 17.37], abs=0.005)
    assert page.fits[9].weights_[6] == approx(-1061800.52, rel=2e-7)


def test_the_strain_shows_in_the_weights(page, prose):
    prose.says("To thread # points", len(page.y_train))
    prose.says("within about # of zero", abs(page.y_train).max())
    weights = page.fits[prose.given("degree # uses weights of up to a million")].weights_
    prose.says("straining its weights to a million")
    assert abs(weights).max() == approx(1e6, rel=0.1)
    assert (np.diff(np.sign(weights[1:])) != 0).all()


def test_data_rescues_the_overfitter_and_not_the_line(page, prose):
    controls = page.place_your_bet.controls
    (few, more, *_, most), (quiet, noisy) = controls["n"].values, controls["noise"].values
    line, supple = min(page.fits), max(page.fits)
    prose.says("set the degree to #", supple)
    prose.says("to rescue degree #", supple)
    prose.says("With # points, degree # is tamed", most, supple)
    prose.says("the same # weights cannot", supple + 1)
    prose.says("# bets, settled", len(page.fits))
    prose.says("degree = #; n = # --> The line does badly", line, few)
    prose.says("degree = # --> Degree # is perfect", supple, supple)
    prose.says("degree = # --> The cubic wins", sorted(page.fits)[1])
    prose.says("degree = #; n = # --> With", supple, most)
    prose.says("degree = # --> Back to the line", line)
    assert page.three_bets.controls["degree"].values == list(page.fits)

    def error(degree, n, noise):
        return page.experiment(n, noise)[-1][degree]

    assert error(supple, few, quiet) < error(supple, few, noisy) / 2
    assert error(supple, more, noisy) < 0.4
    assert error(supple, most, noisy) < 1.1 * noisy
    assert error(line, most, noisy) > 0.5


def test_the_spam_filter_underfits(prose, code):
    seen, fresh = prose.given("gets #% of its training messages wrong, and #% of fresh")
    prose.says("that is only # point here", 100 * (fresh - seen))
    prose.cites("Another method gets 4%")
    assert prose.given("Another method gets #%") < seen / 2
    assert code.is_right("It underfits")


def test_test_errors_centre_on_the_truth(page, prose):
    n_sets, truth = len(page.test_errors), page.true_error
    assert len(page.losses) / n_sets == len(page.y_train)
    prose.says("we draw # test sets, each as small as the training set", n_sets)
    prose.says("errors from sets of # points", len(page.losses) / n_sets)
    prose.says("A million fresh points")
    assert len(page.y_all) == 1e6

    grid = Sine().grid(1000)
    integral = mse(Sine().truth(grid), page.fits[3].predict(grid)) + Sine().noise_variance
    assert truth == approx(integral, rel=0.01)
    assert page.test_errors.mean() == approx(truth, rel=0.03)
    prose.says("the generalisation error of #,", truth)
    seen_before = rmse(page.y_test, page.fits[3].predict(page.X_test))
    prose.says("# is the square of the # that", seen_before**2, seen_before)
    prose.says("The training error, #, is", page.train_error)
    prose.says("balances on the cubic's fresh RMSE, squared")
    assert seen_before**2 == approx(truth, abs=0.005)
    prose.says("The training error is a quarter of it")
    assert page.train_error / truth == approx(1 / 4, abs=0.01)


def test_the_pile_stays_on_its_chart_and_above_the_training_error(page, prose):
    size = len(page.losses) / len(page.test_errors)
    prose.says(
        "Draw # fresh points and average its squared misses. Then draw another #", size, size
    )
    pile = page.test_errors[: page.errors_pile_up.controls["sets"].values[-1]]
    assert page.train_error < pile.min() and pile.max() < 0.4
    assert np.bincount((pile // 0.02).astype(int)).max() < 13
    assert pile.mean() == approx(page.true_error, abs=2 * pile.std() / np.sqrt(len(pile)))
    assert page.test_errors.max() < 0.5


def test_test_errors_have_the_derived_spread(page, prose):
    errors, size = page.test_errors, len(page.y_train)
    prose.says("spread of our # test errors", len(errors))
    assert errors.std() == approx(page.losses.std() / np.sqrt(size), rel=0.05)
    low, high = np.quantile(errors, [0.01, 0.99])
    prose.says("from below # to above #", under(low, 0.01), over(high, 0.05))
    prose.says("half the true error, or half as much again")
    ratio = errors / page.true_error
    assert np.mean(ratio < 0.5) > 0.08 and np.mean(ratio > 1.5) > 0.08


def test_the_interval_covers_the_truth_as_often_as_promised(page, prose):
    losses = ((page.y_all - page.fits[3].predict(page.X_all)) ** 2).reshape(-1, 500)
    z = prose.given(r"\pm #\,\mathrm{SE}$ then contains")
    prose.says(r"give or take $#\operatorname{SD}", z)
    prose.says("bands reach # SE", z)
    prose.says("why # standard errors either side", z)
    reach = z * losses.std(axis=1) / np.sqrt(500)
    covered = np.mean(abs(losses.mean(axis=1) - page.true_error) < reach)
    prose.says("about #% of the time", about(covered, 0.025))


def test_how_often_the_worse_classifier_wins(page, prose, code):
    rates = prose.given("gets #% of cases wrong, and B gets #% wrong")
    n = prose.given("its own # cases")
    chance = chance_of_upset(n, *rates)
    prose.says("About # times in 10", 10 * chance)
    assert code.is_right("times in 10")
    prose.says("the #-point difference", 100 * (rates[1] - rates[0]))
    for rate in rates:
        prose.says("It is typically about # points", 100 * standard_error(rate, n))
        prose.says("the truth by about # points, which", 100 * standard_error(rate, n))

    caption = page.test_set_size.caption()
    assert caption == page.test_set_size.caption(n_test=n, rate_b=rates[1])
    assert int(re.search(r"(\d+)% of comparisons", caption)[1]) / 100 == approx(chance, abs=0.01)

    rare = prose.given("About 1 time in #")
    prose.says("less than one time in #", rare)
    enough = next(n for n in range(100, 6400, 100) if chance_of_upset(n, *rates) < 1 / rare)
    prose.says("takes over a # cases each", over(enough, 600))


def test_fourfold_cases_halve_the_band(page, prose):
    controls = page.test_set_size.controls
    sizes = prose.given("Go from # cases to #, and then to #. Each fourfold increase only halves")
    assert set(sizes) <= set(controls["n_test"].values)
    captions = [page.test_set_size.caption(n_test=n) for n in sizes]
    se = np.array([re.search(r"= (\S+) percentage", caption)[1] for caption in captions], float)
    assert se[1:] == approx(se[:-1] / 2, abs=0.06)
    prose.says("B's true error to #%", min(controls["rate_b"].values))
    prose.says("over # test sets each", page.LUCK.shape[1])
    prose.says("# attempts to measure", page.LUCK.shape[1])


def test_every_state_of_the_two_classifiers_is_binomial_and_on_the_chart(page, code):
    controls, edge = page.test_set_size.controls, code.read("xlim=(-3, #), ylim=(-1.05")
    for n in controls["n_test"].values:
        for rate in controls["rate_b"].values:
            measured, upsets = page.measure(n, (0.1, rate))
            assert upsets == approx(chance_of_upset(n, 0.1, rate), abs=1e-9)
            assert 100 * measured.max() < edge


def test_the_memoriser_learns_nothing_about_california(page, prose):
    X, y, train, test = page.X, page.y, page.train, page.test
    year = int(re.search(r"(\d+) US census", page.homes.description)[1])
    prose.says("# districts in the # census by # features", len(y), year, X.shape[1])
    prose.says("hold out a random fifth of the rows")
    assert len(test) == len(y) / 5
    assert rmse(y[train], page.look_up(X[train])) == 0
    memoriser = 1000 * rmse(y[test], page.look_up(X[test]))
    prose.says("districts it misses by ¤#.", about(memoriser, 1000))
    prose.says("With # weights and # training rows", len(page.linear.weights_), len(train))


def test_the_linear_model_shows_no_gap(page, prose):
    seen, fresh = page.typical_miss["Linear model"]
    prose.says("misses by about ¤# on both", about(1000 * fresh, 1000))
    assert seen == approx(fresh, abs=1)
    prose.says("with # test districts", len(page.test))
    prose.says("the interval runs from # to #", *page.intervals[0][::2])
    assert all(low < seen < high for low, _, high in page.intervals)


def test_one_district_gives_most_of_the_variance(page, prose):
    losses, guesses = page.test_losses, page.predicted["Linear model"]
    squares = (losses - losses.mean()) ** 2
    prose.says("gives #% of the losses' variance", squares[-1] / squares.sum())
    prose.says("more than # times the next", over(losses[-1] / losses[-2], 1))
    worst = page.test[abs(page.y - guesses)[page.test].argmax()]
    prose.says("averages # rooms a household", page.homes.column("rooms")[worst])
    prose.says("at # times its value", guesses[worst] / page.y[worst])
    prose.says("Without it the interval is # to #", *page.intervals[1][::2])
    assert np.ptp(page.intervals[0]) > 1.5 * np.ptp(page.intervals[1])


def test_the_move_south_breaks_the_promise(page, prose):
    border = page.tested_and_used.controls["border"]
    (*_, in_use), (promised, delivered) = page.move_south(border.values[border.start])
    assert np.array_equal(in_use, page.south)
    prose.says("RMSE is # thousand dollars on the northern", promised)
    prose.says("and # thousand in the south", delivered)
    prose.says("in use is #% higher", delivered / promised - 1)
    _, (plunged, still) = page.move_south(prose.given("the border up to #°"))
    assert plunged < 0.7 * promised and still == approx(delivered, abs=1)
    prose.says("Prices vary less up there")
    far_north = page.latitude >= prose.given("the border up to #°")
    assert page.y[far_north].std() < 0.7 * page.y[page.north].std()
    assert all(np.diff(page.move_south(each)[1]) > 0 for each in border.values)


def test_the_questions_about_choosing_a_test_set(prose, code):
    prose.cites("You fit 200 different models")
    assert code.is_right("too low on average")
    prose.cites("from ten other hospitals")
    held_out = prose.given("from # of the hospitals")
    prose.says("With only # of them", held_out)
    assert held_out < prose.given("from # other hospitals") and code.is_right("of the hospitals")


def test_three_errors_by_hand(prose):
    prose.cites("three errors by hand")
    seen = np.array(prose.given("training targets are #, # and #"))
    fresh = np.array(prose.given("test targets are # and #"))
    mean, variance = prose.given("has mean # and variance #")
    w, n = seen.mean(), len(seen)
    training, truth = seen.var(), variance + (mean - w) ** 2

    for digits in prose.given(r"= -\tfrac# \sum"), prose.given(r"The factor $\tfrac#$"):
        assert divmod(digits, 10) == (2, n)
    prose.says("the mean, $w_0 = #$", w)
    prose.says(r"$(# + # + #)/# \approx #$", *(seen - w) ** 2, n, training)
    prose.says("$(# + #)/# = #$", *(fresh - w) ** 2, len(fresh), np.mean((fresh - w) ** 2))
    square = variance + mean**2
    prose.says("[y^2] = # + #^2 = #$", variance, mean, square)
    prose.says(r"(y - #)^2] = # - # \times # + # = #$", w, square, 2 * w, mean, w**2, truth)
    prose.says("The gap is $# - # = #$", truth, training, truth - training)
    prose.says("on average it would be #", truth)
    assert np.mean((fresh - w) ** 2) > truth


def test_how_big_a_test_set(prose):
    rate = prose.given("get about #% of cases wrong")
    reach = prose.given("plus or minus # percentage point") / 100
    z = prose.given(r"We need $#\sqrt")
    prose.says(r"\pm #\,\mathrm{SE}$ then contains", z)
    n = rate * (1 - rate) * (z / reach) ** 2
    assert z * standard_error(rate, n) == approx(reach)
    prose.says(r"\sqrt{# \times # / N_\text{test}} = #$", rate, 1 - rate, reach)
    prose.says(r"= # \times # / #^2 = #$", z**2, rate * (1 - rate), reach, n)
    finer = prose.given("# times the precision")
    prose.says("for a tenth of a point")
    assert finer == 10
    prose.says("a # times the data, # cases", finer**2, n * finer**2)
    prose.cites("from a few hundred cases")


def test_the_exercise_on_other_training_sets_asks_for_what_is_solved(page, prose, code):
    supple, cubic = code.read("both_errors(#, *s) < both_errors(#, *s)")
    few, many = code.read("for size in (#, #): drawn")
    n_sets = len(range(*code.read("rng=s) for s in range(#, #)")))
    prose.says("just these # points", len(page.y_train))
    prose.says("draws # training sets of # points", n_sets, few)
    assert code.read("Sine(#).sample(size") == Sine().noise
    prose.says("degree # have a lower training error than degree #", supple, cubic)
    prose.says("repeats with # points", many)
    prose.says("Degree # always wins in training", supple)
    assert code.read("wins # in training") == n_sets
    prose.says("its last # weights to zero", supple - cubic)


def test_the_better_degree_usually_depends_on_the_amount_of_data(page, prose):
    few, many = prose.given("loses with # points and wins with a #")
    prose.says("training sets of # points, and", few)
    prose.says("repeats with # points", many)
    supple, cubic = prose.given("degree # have a lower training error than degree #")

    def error(degree, n, seed):
        model = LinearRegressor(Polynomial(degree)).fit(*Sine().sample(n, rng=100 + seed))
        return mse(page.y_test, model.predict(page.X_test))

    assert usually(lambda seed: error(cubic, few, seed) < error(supple, few, seed))
    assert usually(lambda seed: error(supple, many, seed) < error(cubic, many, seed))


def test_the_journey_north_more_often_lowers_the_error(page, prose, code):
    _, (promised, _) = page.move_south(code.read("north, south = np.flatnonzero(latitude >= #)"))
    falls, splits = code.read("lower in use in # of # splits")
    prose.says("tries # different splits", splits)
    prose.says("it falls in # of the #", falls, splits)
    at_home, away = code.read("test set in the south # in use in the north #")
    prose.says("was #, against this one's # at home", promised, at_home)
    assert promised < away < at_home


def test_the_claimed_gain_is_within_a_standard_error(prose):
    prose.says("the same # people", prose.given("We recorded # people"))
    prose.cites("saying 50 commands each")
    n = prose.given("held out # recordings")
    new, old = prose.given("got #% right against the old one's #%")
    prose.says("At a #% error rate and # cases", 1 - new, n)
    for size in standard_error(new, n), new - old:
        prose.says("about # points, as large as the claimed gain", 100 * size)
    prose.says("The difference is # recordings", n * (new - old))


def test_the_written_split_holds_out_a_fifth_as_the_chapter_does(page, prose, code):
    prose.says("another random fifth of California")
    assert code.read("my_holdout(len(y), #,") == len(page.test) / len(page.y) == 1 / 5
