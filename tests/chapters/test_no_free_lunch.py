"""The numbers and comparisons that the chapter states in words."""

from itertools import product

import numpy as np
from pytest import approx

from genlib import (
    KNNClassifier,
    TunedModel,
    consistent_functions,
    cross_validate,
    error_rate,
    leave_one_out,
    off_training_set_errors,
    pairwise_distances,
)
from tests.chapters.probing import caption_at, offered
from tests.chapters.prose import about, fraction
from tests.chapters.running import usually


def mistakes(page):
    """A row for each set of predictions, and in it the mistakes made in each world."""
    guesses = product([0, 1], repeat=len(page.X_unseen))
    return np.array([(page.worlds != guess).sum(axis=1) for guess in guesses])


def test_the_opening_table(page, prose):
    (n_inputs, n_bits), (n_worlds, n_hidden) = page.inputs.shape, page.worlds.shape
    prose.says("There are # features, each # or #", n_bits, *np.unique(page.inputs))
    prose.says("there are # possible inputs", n_inputs)
    prose.says("the labels of # inputs, and # more are hidden", len(page.y_seen), n_hidden)
    prose.says("there are # possible truths", n_worlds)
    prose.says("$x_#$ | $y$", n_bits)
    prose.says(
        "| # | # | # | # | | # | # | # | # | | # | # | # | # | | # | # | # | # |",
        *np.column_stack([page.X_seen, page.y_seen]).flat,
    )
    prose.says(
        "| # | # | # | ? | | # | # | # | ? | | # | # | # | ? | | # | # | # | ? |",
        *page.X_unseen.flat,
    )
    prose.says("The # blanks can be filled in $2^# = #$ ways", n_hidden, n_hidden, n_worlds)
    prose.says("so # worlds agree", n_worlds)
    prose.says("With all # labels filled in", n_inputs)


def test_no_pull_moves_the_average(page, prose):
    prose.says("towards # or #.", *np.unique(page.worlds))
    prose.says("# seen labels, and # predictions", len(page.y_seen), page.worlds.shape[1])
    prose.says("pulled between # and #", *np.unique(page.worlds))
    coin = page.expected_mistakes(*offered(page.beat_the_coin, "chances"))
    for chances in np.random.default_rng(0).random((20, 4)):
        assert page.expected_mistakes(chances) == approx(abs(page.worlds - chances).sum(axis=1))
        assert page.expected_mistakes(chances).mean() == approx(coin.mean())
    assert [page.expected_mistakes(world).argmin() for world in page.worlds] == [*range(16)]
    assert page.worlds[9].tolist() == [1, 0, 0, 1]  # the truth that the caption follows


def test_twins_pair_off_and_each_pair_holds_one_mistake(page, prose):
    steps = offered(page.twin_worlds, "step")
    prose.says("Step #. Take any", steps[0] + 1)
    prose.says("Step #. Give the", steps[1] + 1)
    prose.says("Step #. The method", steps[2] + 1)
    prose.says("Step #. All the", steps[3] + 1)
    prose.says("Step # fails", steps[3] + 1)
    for x in offered(page.twin_worlds, "x"):
        twins = np.array([page.twin(world, x) for world in range(len(page.worlds))])
        assert twins[twins].tolist() == [*range(len(twins))]
        assert ((page.worlds != page.worlds[twins]) == (np.arange(4) == x)).all()
        missed = page.worlds[:, x] != page.guesses[x]
        assert (missed != missed[twins]).all() and not missed[9]
        assert "8 of 16" in caption_at(page.twin_worlds, step=steps[-1], x=x)


def test_no_four_predictions_beat_a_coin(page, prose, code):
    n_worlds, n_hidden = page.worlds.shape
    [total] = set(mistakes(page).sum(axis=1))
    prose.says("Your # predictions will", len(page.sixteen_worlds.controls))
    prose.says("all # worlds, which makes # answers", n_worlds, page.worlds.size)
    prose.says("a coin would get # wrong", page.worlds.size / 2)
    prose.says("# unseen inputs by # worlds", n_hidden, n_worlds)
    prose.says("Meet all # worlds", n_worlds)
    for guess in product([0, 1], repeat=n_hidden):
        caption = page.sixteen_worlds.caption(**dict(zip("abcd", guess, strict=True)))
        assert f"{total} of {page.worlds.size}" in caption
    prose.says("the # seen rows, and mark it in all # worlds", len(page.X_seen), n_worlds)
    prose.says("ends with # predictions", n_hidden)
    prose.says("each makes # guesses", n_hidden)
    assert code.right_option("a real method can do better").startswith("They all tie")
    prose.says("the # predictions, and all # choices", n_hidden, len(mistakes(page)))
    prose.says("choices make # mistakes", total)
    prose.says("Always saying #,", *set(page.sixteen_worlds.start))
    prose.says("gets # wrong like the rest", total)


def test_each_row_of_the_grid_is_balanced(page, prose):
    [zeros], [ones] = (set((page.worlds == value).sum(axis=0)) for value in (0, 1))
    assert zeros == ones
    prose.says("# cells in each row are shaded", ones)
    prose.says("holds # 0s and # 1s", zeros, ones)
    prose.says("repairs # mistakes and makes # new ones", ones, zeros)


def test_the_tree_finds_the_pattern(page, prose):
    label, i, j = prose.given("$y = #$ exactly when $x_# = x_#$")
    pattern = page.inputs[:, i - 1] == page.inputs[:, j - 1]
    seen, unseen = np.split(pattern.astype(int), [len(page.X_seen)])
    assert np.array_equal(page.y_seen == label, seen)
    prose.says("That suggests #, #, #, #.", *unseen)
    predicted = page.TreeClassifier().fit(page.X_seen, page.y_seen).predict(page.X_unseen)
    assert np.array_equal(predicted, unseen)
    prose.says("and predicts #, #, #, #.", *predicted)


def test_every_method_and_both_choosers_average_exactly_one_half(page, prose):
    assert [errors.mean() for errors in page.errors.values()] == [0.5] * 7
    assert np.mean(page.errors["pick the best"] != page.errors["pick the worst"]) > 0.25
    saved = np.sort(page.saved)
    assert np.array_equal(saved, -saved[::-1])  # "mirrored exactly"
    errors, (n_inputs, n_bits) = page.errors["tree"], page.inputs.shape
    prose.says(r"loss at $x$ is $\tfrac#$", fraction(page.worlds[:, 0].mean()))
    prose.says(r"(f)\big] = \tfrac#", fraction(errors.mean()))
    prose.says("labelling each input # or #", *np.unique(page.all_worlds))
    prose.says("the same # training inputs", len(page.X_seen))
    prose.says("$2^# = #$ worlds", n_inputs, len(errors))
    prose.says("back to # bits", n_bits)
    prose.says("of trees, in all # worlds", len(errors))


def test_the_nearest_neighbour_method_is_named_for_its_k(page, prose):
    [k] = {models["1-NN"].k for models in (page.methods, page.pair, page.rivals)}
    prose.says("#-NN", k)


def test_each_patterned_world_has_its_own_winner(page, prose):
    n_inputs, n_bits = page.bits.shape
    prose.says("move to # bits and choose # worlds", n_bits, len(page.problems))
    prose.says("a row of # bits", n_bits)
    prose.says("half of the # inputs", n_inputs)
    assert {len(part) for split in page.splits for part in split} == {n_inputs / 2}
    prose.says("over # splits", len(page.splits))
    columns = prose.given("looks at $x_#$ and then copies $x_#$ or $x_#$")
    assert np.array_equal(page.problems["switch"], np.where(*page.bits.T[np.subtract(columns, 1)]))
    vote, switch, parity, coins = page.contest_errors
    winners = [list(page.contest)[row.argmin()] for row in (vote, switch, parity)]
    assert winners == ["logistic", "tree", "contrarian"]
    prose.says("all # respectable methods", np.sum(parity > 0.5))
    assert parity[3] < 0.01 and coins == approx([0.5] * 4, abs=0.05)


def test_squares_that_share_a_side_differ_in_one_bit(page, prose):
    grid = page.bits.reshape(16, 16, -1)[page.order][:, page.order]
    assert len(np.unique(grid.reshape(256, -1), axis=0)) == len(page.bits)
    for axis in 0, 1:
        assert (abs(np.diff(grid, axis=axis)).sum(axis=2) == 1).all()
    prose.says("if its label is #", page.problems["parity"].max())


def test_the_nearest_neighbour_is_nearly_always_wrong_about_parity(page, prose, code):
    _, _, (*_, nearest, contrarian), coins = page.contest_errors
    assert nearest > 0.99 and code.right_option("In the parity world") == f"About {nearest:.0%}"
    prose.says("About #%\nThe nearest training row", nearest)
    prose.says("About #%\nThe rule is short", contrarian)
    right, out_of = prose.given("the right label # times in #")
    prose.says("About #%\nThat would need", 1 - right / out_of)
    prose.says("About #%\nThat is the error when", about(coins[2], 0.1))


def test_random_worlds_usually_look_like_the_coin_flips(page, prose):
    def near_half(seed):
        y = np.random.default_rng(seed).integers(0, 2, len(page.bits))
        run = cross_validate(KNNClassifier(1), page.bits, y, cv=page.splits[:3], loss=error_rate)
        return abs(run.mean - 0.5) < 0.08

    prose.says("the $2^{#}$ worlds", len(page.bits))
    assert usually(near_half)


def test_a_run_of_successes_says_nothing_about_the_next_input(page, prose, code):
    prose.cites("A world of 20 bits")
    n_rows = prose.given("You see # rows")
    assert n_rows < 2 ** prose.given("A world of # bits")
    by_laplaces_rule = (n_rows + 1) / (n_rows + 2)
    prose.says("About #, after # successes", by_laplaces_rule, n_rows)
    prose.says("like the # rows with", n_rows)
    *seen, unseen = page.inputs  # the same fluke, in a world that is small enough to list
    chance = np.mean(consistent_functions(seen, np.array(seen)[:, 0])[:, -1] == unseen[0])
    prose.says("Exactly #, as it was", chance)
    prose.says("Below #, as the fluke", chance)
    assert code.right_option("by a fluke").startswith(f"Exactly {chance}")


def test_roughness(page, prose):
    n_inputs, n_bits = page.inputs.shape
    prose.says("the # inputs at the corners", n_inputs)
    prose.says("its # edges", len(page.one_end))
    copy, vote, parity = (sum(f[page.one_end] != f[page.other_end]) for f in page.examples.values())
    prose.says("only # edges of the cube", copy)
    prose.says("majority of the # bits, # do", n_bits, vote)
    prose.says("parity, all # do", parity)
    assert page.roughness.mean() == len(page.one_end) / 2  # each is rough in half of the worlds


def test_any_tilt_breaks_the_tie(page, prose):
    prose.says(r"$q = \tfrac12$, each thick edge halves")
    even = prose.given("cross at one half when q is #")
    prose.says("q is below #, and to rough ones above #", even, even)
    prose.says("At $q = #$", even)
    prose.says("With $q = #$ all", even)
    for q in offered(page.tilt_the_prior, "q"):
        near, contrary = (page.expected_error(name, q) for name in ("1-NN", "contrarian"))
        assert near + contrary == approx(1)
        assert np.sign(near - 0.5) == np.sign(q - even)
        mean_roughness = np.average(page.roughness, weights=float(q) ** page.roughness)
        assert np.sign(mean_roughness - page.roughness.mean()) == np.sign(q - even)


def test_cross_validation_wins_at_both_extremes_and_pays_elsewhere(page, prose):
    tilts = offered(page.tilt_the_prior, "q")
    prose.says("Go on to $q = #$", tilts[0])
    chosen = {q: page.expected_error("pick the best", q) for q in tilts}
    assert max(chosen[tilts[0]], chosen[tilts[-1]]) < 0.1
    assert max(chosen, key=chosen.get) == approx(1, abs=0.11)
    beside = tilts[tilts.index(1) + 1]
    assert 0.5 < chosen[beside] < 0.51
    prose.says("at $q = #$, they leave it wrong #%", beside, chosen[beside])
    assert f"cross-validation {chosen[beside]:.1%}" in caption_at(page.tilt_the_prior, q=beside)
    seen, unseen = np.split(page.inputs[:, prose.given("Take $y = x_#$") - 1], [len(page.X_seen)])
    chooser = TunedModel(page.pair, cv=leave_one_out(4), loss=error_rate).fit(page.X_seen, seen)
    assert chooser.best_ == "1-NN" and error_rate(unseen, chooser.predict(page.X_unseen)) == 1
    prose.says("the # seen labels all agree", np.sum(seen == seen[0]))
    prose.says("all # unseen rows wrong", len(unseen))


def test_real_labels_are_not_coin_flips(page, prose):
    tumours, vowels, coins = (np.mean(losses, axis=1) for losses in page.losses.values())
    assert np.argmin(tumours) == 0 and max(tumours) < 0.1
    prose.says("an error of #% on hundreds", min(tumours))
    assert np.argmin(vowels) == 2 and max(vowels) < 0.6
    prose.says("among # vowels would be wrong #%", len(set(page.vowels.y)), page.guessing["vowels"])
    assert coins == approx([0.5] * 3, abs=0.05)


def test_paired_the_tumours_have_a_winner_and_the_vowels_have_none(page, prose):
    logistic, *others = page.losses["tumours"]
    for lead in others - logistic:
        assert lead.mean() > 2 * lead.std(ddof=1) / np.sqrt(len(lead))
    X, y, folds = page.tasks["vowels"]
    run = cross_validate(page.rivals["1-NN"], X, y, cv=folds, loss=error_rate)
    assert run.mean == approx(page.nearest.mean())
    prose.says("lead is # ± # points", page.leads.mean(), page.reach)
    assert 0 < page.leads.mean() < page.reach
    prose.says("for # speakers and loses for #", np.sum(page.leads > 0), np.sum(page.leads < 0))


def test_the_study_of_many_data_sets_keeps_its_size(prose):
    prose.cites("the old one on 40 of")
    tens, units = prose.given("#-# real data sets are nothing")
    prose.says("of # real data sets", tens + units)


def test_exercise_1_every_choice_has_the_same_spread_of_mistakes(page, prose):
    (n_worlds, n_hidden), n_inputs = page.worlds.shape, len(page.inputs)
    [counts] = {tuple(np.bincount(row)) for row in mistakes(page)}
    prose.says("Fix any # predictions", n_hidden)
    prose.says("how many of the # worlds", n_worlds)
    prose.says("make #, #, #, # and # mistakes", *range(len(counts)))
    prose.says("all # rows, if you remember the #", n_inputs, len(page.X_seen))
    prose.says(r"$\binom{#}{j}$", n_hidden)
    prose.says("mistakes: #, #, #, # and #.", *counts)
    average = mistakes(page).mean()
    prose.says("Over all # rows you average # mistakes", n_inputs, average)
    prose.says(r"mistakes, an error of $\tfrac#$", fraction(average / n_inputs))


def test_exercise_2_knowing_the_count_buys_a_lunch(page, prose):
    total, n_inputs = prose.given("exactly # 1s among its # labels")
    assert n_inputs == len(page.inputs)
    possible = page.worlds[page.worlds.sum(axis=1) + page.y_seen.sum() == total]
    [n_ones], [share] = set(possible.sum(axis=1)), set(possible.mean(axis=0))
    prose.says("hidden labels can still be #?", possible.max())
    prose.says("You have seen # 1s", page.y_seen.sum())
    prose.says("exactly # of the # hidden labels is 1", n_ones, possible.shape[1])
    prose.says(r"therefore 0 with probability $\tfrac#$", fraction(1 - share))
    prose.says(r"Predict # everywhere, for an error of $\tfrac#$", round(share), fraction(share))
    prose.says("twin has # or # 1s", total - 1, total + 1)


def test_exercise_3_asks_for_what_its_solution_runs(page, prose, code):
    split = code.read("seen, unseen = splits[#]")
    prose.says("labels `y`, each # or #", *np.unique(page.problems["switch"]))
    prose.says("the #-bit inputs", page.bits.shape[1])
    prose.says("`splits[#]`", split)
    prose.says("for all # to miss", len(page.splits[split][0]))


def test_exercise_4_more_data_helps_only_through_an_assumption(page, prose, code):
    sizes = one, some, most = code.read("for size in (#, #, #):")
    prose.says("of the # `inputs`, for $N = #, #$ and $#$", len(page.inputs), *sizes)
    q = code.read("for q in (1, #)")
    prose.says(r"the prior with $q = \tfrac#$", fraction(q))
    prose.says("the # uniform results", len(sizes))
    prose.says("# labels tell you nothing about the eighth", most)
    prose.says("even # label helps. # are better", one, some)
    assert (pairwise_distances(page.inputs)[some:, :some].min(axis=1) == 1).all()
    prose.says("# are no better than #,", most, some)
    errors = [off_training_set_errors(KNNClassifier(1), page.inputs[:n]) for n in sizes]
    tilted = np.average(errors, axis=1, weights=q**page.roughness)
    assert np.mean(errors, axis=1) == approx([0.5] * 3)
    assert 0.5 > tilted[0] > tilted[1] == approx(tilted[2])


def test_exercise_5_answers_the_report_that_it_quotes(prose):
    n_models = prose.given("tries # models")
    prose.says("one of the # biases", n_models)
    prose.says("best of # validation errors", n_models)
