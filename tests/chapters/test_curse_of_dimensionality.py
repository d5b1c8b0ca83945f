"""The numbers and comparisons that the chapter states in words."""

from math import log10, sqrt

import numpy as np
import pytest
from pytest import approx
from scipy import ndimage
from scipy.integrate import quad
from scipy.stats import uniform
from sklearn.linear_model import RidgeClassifier
from sklearn.model_selection import cross_val_score
from sklearn.neighbors import KNeighborsClassifier
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler

from genlib import (
    KNNClassifier,
    ball_share,
    cross_validate,
    error_rate,
    kfold,
    nearest_neighbour_radius,
    nearest_neighbours,
)
from tests.chapters.probing import caption_at, offered, start
from tests.chapters.prose import about, fraction, over
from tests.chapters.running import usually


def nearest_over_average(n_points, D, seed):
    points = np.random.default_rng(seed).random((n_points, D), dtype=np.float32)
    points -= points[0].copy()
    distances = np.sqrt(np.einsum("ij,ij->i", points[1:], points[1:]))
    return distances.min() / distances.mean()


def gap_moment(power):
    """The mean of this power of the gap between two uniform numbers."""
    return quad(lambda g: g**power * 2 * (1 - g), 0, 1)[0]


# Of one feature's term in a squared distance.
MEAN, VARIANCE = gap_moment(2), gap_moment(4) - gap_moment(2) ** 2
# Of the distances themselves, in any large dimension.
SPREAD = sqrt(VARIANCE / MEAN) / 2


def test_a_digit_has_a_dimension_for_each_pixel(page, prose):
    D = page.digits.shape[1]
    prose.says("has # pixels, so it is a point in a space of # dimensions", D, D)
    prose.says("With # pixels, it seems", D)
    prose.says("Draw # random pixels", D)


def test_near_digits_are_mostly_alike(page, prose):
    prose.cites("given a few thousand known ones")
    assert not set(page.NEW) & set(page.KNOWN)
    assert offered(page.near_and_alike, "rank")[-1] == len(page.KNOWN)
    known, distances = map(np.array, zip(*map(page.by_distance, page.NEW), strict=True))
    same = page.mnist.y[known] == page.mnist.y[page.NEW, None]
    assert 0.5 < same[:, 0].mean() < 1 and same[:, :5].mean() > 0.5 and not same[:, -2:].any()
    assert (np.diff(distances) > 0).all() and distances.max() < 16  # the top of the chart


def test_in_a_square_the_nearest_neighbour_is_near(page, prose):
    n_points, D = len(page.cube_distances(2)[0]) + 1, start(page.lose_your_neighbours, "D")
    prose.says("Scatter # points", n_points)
    prose.says("uniform between # and #", *uniform.support())
    prose.says("With $D = #$ they fill a square, with $D = #$ a cube", D, D + 1)
    typical = np.mean([nearest_over_average(n_points, D, seed) for seed in range(200)])
    prose.says("about #% as far", typical)
    assert f"typically {typical:.0%} as far" in caption_at(page.lose_your_neighbours, D=D)
    prose.says("With $D = #$, your nearest", D)
    prose.says("best of # candidates", n_points - 1)


def test_the_nearest_neighbour_recedes(page, prose, code):
    n_points, dimensions = prose.given("Scatter # points"), offered(page.lose_your_neighbours, "D")
    highest = dimensions[-1]
    prose.says("Now let $D = #$", highest)
    prose.says("In a # they form a thin ring", highest)
    prose.says("By $D = #$ everybody", highest)
    D = prose.given("passed before $D = #$")
    assert usually(lambda seed: nearest_over_average(n_points, D, seed) > 0.5)
    yours = {
        each: page.cube_distances(each)[0] for each in (dimensions[dimensions.index(D) - 1], D)
    }
    assert [d.min() / d.mean() > 0.5 for d in yours.values()] == [False, True]
    share, yours = prose.given("Over #% as far"), page.cube_distances(highest)[0]
    assert usually(lambda seed: nearest_over_average(n_points, highest, seed) > share)
    prose.says("Over #% as far", over(yours.min() / yours.mean(), 0.1))
    assert code.right_option("with the same number of points") == f"Over {share:.0%} as far"


def test_nobody_leaves_your_view(page):
    for D in offered(page.lose_your_neighbours, "D"):
        yours = page.cube_distances(D)[0]
        spots = page.BEARINGS * yours / yours.mean()
        assert max(abs(spots.real).max(), abs(spots.imag).max()) < 2.1


def test_the_luck_evens_out(page, prose):
    prose.says("follow # pairs", len(page.running))
    prose.says("# curves start far apart", len(page.running))
    assert page.running[:, -1] == approx(MEAN, abs=0.02)
    assert page.running[:, 0].std() > 10 * page.running[:, -1].std()
    prose.says("settles at $1/#$", 1 / MEAN)
    prose.says("stands still, at #", SPREAD)


def test_the_derivation_of_the_mean_and_the_spread(prose):
    prose.says(r"has variance $\tfrac1{#}$", 1 / uniform.var())
    prose.says(r"each term of $S$ has mean $\tfrac#$", fraction(MEAN))
    prose.says(r"\frac{D}{#}", 1 / MEAN)
    prose.says(r"\sqrt{D/#}", 1 / MEAN)
    for top, bottom in (
        prose.given(r"variance, $\tfrac{#}{#}$"),
        prose.given(r"= \frac{#D}{#}"),
        prose.given(r"\sqrt{#D/#}"),
    ):
        assert top / bottom == approx(VARIANCE)
    top, bottom = prose.given(r"\sqrt{\frac{#}{#}}")
    assert sqrt(top / bottom) == approx(SPREAD)
    prose.says("spread should be #", SPREAD)
    prose.says("standard deviation stays near #", SPREAD)


def test_the_histogram_moves_and_keeps_its_width(page):
    for D in (100, 1000):
        distances = page.cube_distances(D)[1]
        assert distances.mean() == approx(sqrt(D * MEAN), abs=0.03)
        assert distances.std() == approx(SPREAD, abs=0.015)


def test_four_times_the_features_double_the_mean_distance(prose, code):
    few, many = prose.given("from # independent uniform features to #")
    prose.says("mean goes from about # to #", sqrt(few * MEAN), sqrt(many * MEAN))
    prose.says("deviation stays at #", SPREAD)
    assert sqrt(many / few) == 2
    assert code.right_option("independent uniform features") == (
        "Their mean doubles, and their standard deviation stays the same"
    )


def test_a_few_points_are_lost_in_a_cube(page, prose, code):
    low, high = code.read("twenty = np.random.default_rng(0).uniform(#, #,")
    cells, n_points = page.twenty.astype(int), len(page.twenty)
    n_along = len(np.unique(cells))
    prose.says("run from # to #, cut", low, high)
    prose.says("cells of side #", (high - low) / n_along)
    prose.says("# points crowd the # cells", n_points, n_along)
    prose.says("the # cells of a square", n_along**2)
    n_empty = n_along**3 - len(np.unique(cells, axis=0))
    prose.says("cube of # cells, they leave # empty", n_along**3, n_empty)
    prose.says("The same # points crowd", n_points)
    prose.says("triples the cells, to $#^D$", n_along)
    prose.says("like $#^m$ than $#^D$", n_along, n_along)


def test_the_arithmetic_of_empty_space(prose):
    n_along = prose.given("the cells, to $#^D$")
    prose.says("there are # billion", n_along ** prose.given("With # features there are") / 1e9)
    n_cells = n_along ** prose.given("With # there are $")
    power = int(log10(n_cells))
    prose.says(r"$# \times 10^{#}$, more than", n_cells / 10**power, power)
    prose.cites("roughly $10^{80}$ atoms")
    assert n_cells > 10 ** prose.given("$10^{#}$ atoms")


def test_a_box_with_few_of_the_points_is_not_local(page, prose):
    """Hastie, Tibshirani and Friedman, The Elements of Statistical Learning, section 2.5."""
    share, high = prose.given("box that holds #%"), prose.given("at $D = #$ its side is")
    prose.says(r"$\text{side}^D = #$", share)
    assert "spans 63%" in caption_at(page.one_per_cent, D=10)
    for D in offered(page.one_per_cent, "D"):
        side = share ** (1 / D)
        n_inside = np.sum(page.scattered[:, :D].max(axis=1) < side)
        assert 0 < n_inside < 20
        caption = caption_at(page.one_per_cent, D=D)
        assert f"spans {side:.0%}" in caption and f"holds {n_inside} of" in caption
    prose.says("$ its side is $#$", share ** (1 / high))
    prose.says("spans #% of every feature", share ** (1 / high))


def test_the_ball_is_a_vanishing_share_of_the_cube(page, prose, code):
    low, high = code.read("points = rng.uniform(#, #,")
    prose.says("the cube from $#$ to $#$", low, high)
    prose.says("inside it, of radius #", (high - low) / 2)
    square = uniform(low, high - low).moment(2)
    prose.says(r"each square averages $\tfrac#$", fraction(square))
    prose.says("around $D/#$", 1 / square)
    D = page.points.shape[1]
    prose.says("By # dimensions, only one point in #", D, about(1 / ball_share(D), 10))
    _, middle, last = page.ball_shares
    assert ball_share(2) > 0.75 and ball_share(3) == approx(0.5, abs=0.03)
    prose.says("In # dimensions, # corners stick out to twice", middle, 2**middle)
    assert sqrt(middle) == 2
    prose.says("In # dimensions, # long thin corners", last, 2**last)


def test_the_nearest_neighbour_method_is_named_for_its_k(prose, code):
    prose.says("#-NN", code.read("KNNClassifier(#)"))
    prose.says("with $k = #$, or", code.read("KNNClassifier(#)"))


def test_noise_columns_hurt_and_dependent_ones_do_not(page, prose, code):
    n_real, n_added = page.tumours.X.shape[1], page.added[-1]
    assert page.noise.shape[1] == page.mixing.shape[1] == n_added
    prose.says("from # standardised measurements", n_real)
    prose.says("the # real", n_real)
    prose.says("only repeat the #", n_real)
    prose.says("We add # columns", n_added)
    prose.says("$D$ is # either way", n_real + n_added)
    noise, sums = np.divide([page.with_noise, page.with_sums], 100)
    prose.says("climbs from #% to over #%", noise[0], over(noise[-1], 0.05))
    assert 0 < page.tumours.y.mean() - noise[-1] < 0.05  # "little better than always saying benign"
    prose.says("stays between #% and #%", sums.min(), sums.max())
    assert sums.max() < noise[0] + 0.001  # "the sums do no harm"
    assert code.right_option("columns of one kind").startswith("It soars with the noise")
    columns = StandardScaler().fit_transform(page.tumours.X) @ page.mixing
    assert columns.std() == approx(page.noise.std(), rel=0.05)


def test_the_tumours_are_standardised_inside_each_fold(page):
    X, y = page.tumours.X, page.tumours.y
    pipeline = make_pipeline(StandardScaler(), KNeighborsClassifier(1))
    accuracy = cross_val_score(pipeline, X, y, cv=kfold(len(y), 5, rng=0))
    assert page.error_with("noise", 0) == approx(1 - accuracy.mean())


def test_the_real_and_fake_images(page, prose):
    prose.says("We have # of the MNIST", len(page.digits))
    prose.says("from # for paper to # for ink", page.digits.min(), page.digits.max())
    [(n_images, n_pixels)] = {images.shape for images in page.images.values()}
    prose.says("We compare # of them", n_images)
    prose.says("# images above their nearest", len(page.SHOWN))
    prose.says("With all # pixels, distances", n_pixels)
    assert np.array_equal(*(np.sort(page.images[k], 0) for k in ("real digits", "shuffled digits")))


def test_only_real_digits_refuse_to_concentrate(page, prose):
    sizes = offered(page.real_against_random, "D")
    prose.says("go from # pixels to #", sizes[0], sizes[-1])
    middle, most = prose.given("Going from # pixels to #")
    assert middle in sizes and most == sizes[-1]
    spread = {
        kind: [page.image_distances(kind, D)[1] for D in (sizes[0], middle, most)]
        for kind in page.images
    }
    for kind in ("random pixels", "shuffled digits"):
        assert 0.4 < spread[kind][2] / spread[kind][1] < 0.6 and spread[kind][2] < 0.04
    few, some, every = spread["real digits"]
    assert few > 1.3 * some
    prose.says("only from #% to #%", some, every)
    *_, near, nearest = page.image_distances("real digits", most)
    labels = page.mnist.y[::5]
    assert 0.5 < near < 0.56 and np.mean(labels[nearest] == labels) > 0.85


def test_the_race_on_mnist(page, prose, code):
    prose.says("fits # least-squares outputs", len(set(page.mnist.y)))
    prose.says("# handwritten digits lean", len(page.examples))
    prose.says("Two #s that lean", *set(page.mnist.y[page.examples[:2]]))
    prose.cites("use 60,000 training digits")
    prose.says("We ran # of its rows", len(page.ours))
    prose.says("training on # digits", *{len(train) for train, _ in page.folds})
    prose.says("Our # digits", len(page.digits))
    prose.says(r"penalty, $\lambda = #$", code.read("centred + # * np.eye"))


def test_mnist_errors_match_an_independent_run(page, prose):
    # Five-fold errors from a separate implementation, with other folds. Each is good to a point.
    expected = [17.9, 10.7, 5.7, 3.4]
    errors = [float(error) for error in page.ours.values()]
    assert errors == approx(expected, abs=1)
    assert errors == sorted(errors, reverse=True)
    assert (np.array(errors) > [12.0, 8.4, 5.0, 2.4]).all()  # LeCun's table
    prose.says("reads #% of digits correctly", 1 - errors[2] / 100)
    assert 0.5 < errors[3] / errors[2] < 0.6


@pytest.mark.parametrize(("form", "expected"), [("digits", 0.065), ("deskewed", 0.037)])
def test_three_neighbours_match_it_too(page, form, expected):
    X = getattr(page, form)
    run = cross_validate(KNNClassifier(3), X, page.mnist.y, cv=page.folds, loss=error_rate)
    assert run.mean == approx(expected, abs=0.01)


def test_the_linear_classifier_is_scikit_learns(page, prose):
    X, y, new = page.digits[::3], page.mnist.y[::3], page.digits[1::30]
    ours = page.LeastSquaresClassifier().fit(X, y).predict(new)
    theirs = RidgeClassifier(alpha=prose.given(r"penalty, $\lambda = #$"))
    assert np.array_equal(ours, theirs.fit(X, y).predict(new))


def test_the_penalty_that_was_chosen_with_hindsight_is_worth_a_point(page, prose):
    # With no penalty the problem is nearly singular, and the first decimal depends on the solver.
    errors = []
    for train, held_out in page.folds:
        X, targets = page.deskewed[train], np.eye(10)[page.mnist.y[train]]
        w = np.linalg.lstsq(X - X.mean(axis=0), targets - targets.mean(axis=0), rcond=None)[0]
        scores = targets.mean(axis=0) + (page.deskewed[held_out] - X.mean(axis=0)) @ w
        errors.append(error_rate(page.mnist.y[held_out], scores.argmax(axis=1)))
    penalised = float(page.ours["linear", "deskewed"]) / 100
    prose.says("about #% instead of #%", np.mean(errors), penalised)


def test_reading_between_pixels_is_scipys(page):
    rng = np.random.default_rng(0)
    image, where = rng.random((28, 28)), rng.uniform(-3, 31, (2, 500))
    expected = ndimage.map_coordinates(image, where, order=1, mode="grid-constant")
    assert page.read(image, *where) == approx(expected)


def test_deskewing_stands_a_slanted_stroke_upright(page):
    stroke = np.zeros((28, 28))
    stroke[range(8, 20), range(5, 17)] = 1
    upright = page.deskew(stroke)
    assert upright.sum() == approx(12) and upright[:, 12:16].sum() == approx(12)


def test_the_swiss_roll_is_a_sheet_in_space(page, prose):
    D, m = page.roll.shape[1], page.estimates["Swiss roll"][1]
    prose.says("happen, with # features", D)
    prose.says("Points in # dimensions", D)
    prose.says("has # coordinates, but we made it from # numbers", D, m)
    prose.says("Here $D = #$ and $m = #$", D, m)


def test_the_poses_are_pictures_of_one_digit(page, prose, code):
    picture, digit = page.pose(0, 1), page.mnist.y[code.read("read(digits[#]")]
    assert page.pose(90, 1) == approx(np.rot90(picture))
    prose.says("a # × # canvas", *picture.shape)
    prose.says("$D = #$ coordinates", picture.size)
    prose.says("a sheet with $m = #$", page.settings.shape[1])
    prose.says("over all # pixels", picture.size)
    prose.says("pictures of one #.", digit)
    prose.says("a clear, tilted #.", digit)
    prose.says("two faint #s", digit)
    prose.says("the # turns and shrinks, and is always a #", digit, digit)


def test_the_sheet_of_poses_is_curved_but_flat_close_up(page, prose):
    least, *_, most = offered(page.walk, "degrees")
    prose.says("the total turn to #°", least)
    bulge = {turn: page.route(turn)[2][24] / page.route(turn)[1][-1] for turn in (least, most)}
    assert bulge[least] < bulge[most] / 3 and bulge[most] > 0.5


def test_how_the_dimension_is_estimated(page, prose, code):
    radii = np.hypot(*np.mgrid[-100:101, -100:101])
    prose.says("# times as many on a sheet", np.sum(radii < 100) / np.sum(radii < 50))
    far, near = code.read("d[:, #] / d[:, #]")
    prose.says("the #th and #th neighbours", near, far)
    prose.says("all of the first #", max(page.intrinsic_dimension.__kwdefaults__["k"]))


def test_doubling_the_radius_doubles_a_curve_and_quadruples_a_sheet(page, prose):
    on_a_sheet = prose.given("and # times as many of a sheet")
    for shape, times in ("a curve", 2), ("a sheet", on_a_sheet):
        away = abs(page.SHAPES[shape])
        for radius in offered(page.double_the_radius, "radius"):
            ratio = np.sum(away < 2 * radius) / np.sum(away < radius)
            assert ratio == approx(times, rel=0.26)
            assert f"{ratio:.1f}" in caption_at(page.double_the_radius, shape=shape, radius=radius)


def test_intrinsic_dimensions(page, prose):
    assert page.estimates["Swiss roll"][1] == approx(2.1, abs=0.06)  # Levina and Bickel, table 1
    known = page.estimates["Swiss roll"] + page.estimates["turned 3s"]
    assert known == approx([prose.given("the answer is #,")] * 4, abs=0.4)
    prose.says("even among # pixels", page.poses.shape[1])
    real, shuffled = (np.array(page.estimates[k]) for k in ("real digits", "shuffled digits"))
    prose.says("at about # or a dozen", about(real[0], 5))
    assert real[0] == approx(prose.given("at about # or a dozen"), abs=1)
    deskewed = page.intrinsic_dimension(page.deskewed[::5])
    prose.says("refined estimate from # to #", real[1], deskewed)
    n_points, D = page.images["random pixels"].shape
    prose.says("the truth is #,", D)
    prose.says("because # points are too few", n_points)
    assert max(page.estimates["random pixels"]) < D / 4
    prose.says("estimate by more than #", over(min(shuffled / real), 1))


def test_enlarging_the_digits_keeps_every_neighbour(page, prose, code):
    small = page.digits[::25]
    large = np.kron(small.reshape(-1, 28, 28), np.ones(prose.given("into a # × # block")))
    prose.says("a picture of # × # pixels", *page.ROWS.shape)
    prose.says("every digit to # × #", *large.shape[1:])
    large = large.reshape(len(small), -1)
    prose.says("$D$ becomes #", large.shape[1])
    (near, who), (far, same) = (nearest_neighbours(X, X, 2) for X in (small, large))
    assert np.array_equal(who, same)
    assert far**2 == approx(prose.given("distance is multiplied by #") * near**2)
    assert code.right_option("You enlarge").startswith("It makes exactly the same predictions")


def test_twice_the_patients_bring_a_neighbour_hardly_closer(prose):
    prose.cites("20,000 measurements of each")
    prose.cites("every measurement by 100")
    n_patients, more = prose.given("You have # patients"), prose.given("Recruit # more")
    assert more == n_patients  # "twice the data"
    m = prose.given("only the # measurements")
    prose.says("choose the # instead", m)
    before, after = (nearest_neighbour_radius(n, m) for n in (n_patients, n_patients + more))
    prose.says("Even with $m = #$", m)
    prose.says("about #% closer", 1 - after / before)


def test_exercise_1_the_missing_integral(prose):
    low, high = prose.given("$2(1 - g)$ between # and #")
    assert quad(lambda g: 2 * (1 - g), low, high)[0] == approx(1)
    prose.says(r"[g^2] = \tfrac#$", fraction(MEAN))
    prose.says(r"[g^4] = \tfrac1{#}$", 1 / gap_moment(4))
    prose.says(r"$\tfrac1{#} - \tfrac1{#}", 1 / gap_moment(4), 1 / MEAN**2)
    top, bottom = prose.given(r"= \tfrac#{#}$. The relative")
    assert top / bottom == approx(VARIANCE)
    top, bottom = prose.given(r"spread is $\sqrt{#/#}")
    assert sqrt(top / bottom) == approx(SPREAD)
    prose.says(r"= \sqrt{#/D}$", SPREAD**2 / MEAN)
    share = prose.given("is #% of their mean")
    prose.says("which is # at $D = #$", share, SPREAD**2 / MEAN / share**2)


def test_exercise_2_alone_at_the_centre(prose, code):
    N, D = code.read("for n in (#, 500"), code.read("nearest_neighbour_radius(n, #)")
    prose.says("for $N = #$ and $D = #$", N, D)
    r = nearest_neighbour_radius(N, D)
    share = (r / prose.given("a ball of radius # in")) ** D
    prose.says(r"At the median this is $\tfrac#$", fraction((1 - share) ** N))
    power, times = prose.given("takes $2^{#} = #$ times")
    assert times == 2**power
    assert nearest_neighbour_radius(N * times, D) == approx(r / 2, rel=0.001)
    prose.says("With # points your nearest neighbour is typically # away", N, r)
    assert r > 0.5 and (N * times, r / 2) == approx((500_000, 1 / 4), rel=0.05)


def test_exercise_3_distances_concentrate_in_a_ball_too(prose, code):
    prose.says("For $D = #$, compare", code.read("normals = draw.standard_normal((#, #))")[1])
    prose.says("`np.triu_indices(n, #)`", code.read("np.triu_indices(len(points), #)"))
    assert code.read("ball: #%") < code.read("cube: #%")


def test_exercise_4_only_many_orders_scramble_the_picture(page, prose, code):
    step = code.read("shuffler = digits[::#]")
    assert step == code.read("y, cv = mnist.y[::#]")
    prose.says("Take # of the digits", len(page.digits[::step]))
    prose.says("rearrange the # pixels", page.digits.shape[1])
    guessing = 1 - 1 / len(set(page.mnist.y))
    prose.says("the #% of guessing", guessing)
    assert code.read("original #%") == code.read("one order #%")
    assert code.read("many orders #%") == approx(guessing, abs=0.02)


def test_exercise_5_answers_the_objection_that_it_quotes(prose):
    prose.cites("each of 50,000 songs")
    D = prose.given("songs by # numbers")
    prose.says("In # dimensions all distances", D)
    prose.says("the # numbers vary", D)


def test_exercise_6_reads_the_opening_digits_as_genlib_does(page, prose, code):
    model = KNNClassifier(1).fit(page.digits[page.KNOWN], page.mnist.y[page.KNOWN])
    predicted = model.predict(page.digits[page.NEW])
    code.says("predicted # # # # # # true", *predicted)
    wrong = np.flatnonzero(predicted != page.mnist.y[page.NEW])
    prose.says("The last # are misread", len(wrong))
    assert wrong[0] == len(predicted) - len(wrong)
