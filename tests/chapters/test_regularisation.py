"""The numbers and comparisons that the chapter states in words."""

import numpy as np
import pytest
from pytest import approx
from scipy.constants import metric_ton, pound
from scipy.optimize import minimize, minimize_scalar
from sklearn.linear_model import Lasso

from genlib import GradientDescentRegressor, LinearRegressor, Polynomial, Sine, rmse
from tests.chapters.prose import about, under
from tests.chapters.running import usually


def test_the_opening_recalls_the_first_chapter(page, prose):
    free, n = page.three.weights[0], len(page.y_train)
    degree, cubic = len(free) - 1, Polynomial(3)
    prose.says("degree # passed through # noisy points", degree, n)
    prose.says("weights of up to a million")
    assert abs(free).max() == approx(1e6, rel=0.1)
    prose.says("throwing # of the weights away", degree - cubic.degree)
    prose.cites("many powers of ten")
    prose.says("It is degree # throughout", page.lidded.weights.shape[1] - 1)


def test_the_lid_holds_every_weight_and_the_swings_go_first(page):
    tallest, lids = abs(page.lidded.weights[:, 1:]).max(axis=1), np.array(page.LIDS)
    assert (0.5 * lids < tallest).all() and (tallest <= lids).all()
    assert (np.diff(page.lidded_rmse) < 0).all()
    from_truth = dict(zip(lids, abs(page.lidded_curves - page.TRUE_CURVE).max(axis=1), strict=True))
    assert from_truth[100] < 0.5 and from_truth[lids[0]] > 1 and from_truth[lids[-1]] > 3
    for lid, curve in zip(lids, page.lidded_curves, strict=True):
        announced = "leaves the chart" in page.lid_on_weights.caption(lid=lid)
        assert announced == (abs(curve).max() > 2.5)


def test_only_a_free_intercept_keeps_the_line_on_the_mean(page, prose):
    prose.says("a line to # points", len(page.y_four))
    mean = [1, page.X_four.mean()]
    assert page.lines["free"] @ mean == approx(page.y_four.mean())
    assert (np.diff(np.array(page.lines["charged"]) @ mean) < 0).all()
    assert (np.c_[np.ones(4), page.X_four] @ page.lines["charged"][-1] < page.y_four).all()


def test_a_wide_range_of_penalties_matches_the_cubic(page, prose, code):
    def error(degree):
        model = LinearRegressor(Polynomial(degree)).fit(page.X_train, page.y_train)
        return rmse(page.y_test, model.predict(page.X_test))

    degree = page.path.weights.shape[1] - 1
    cubic, free = error(3), error(degree)
    prose.says("degree # and # points", degree, len(page.y_train))
    prose.says("fitted to # noisy points", len(page.y_train))
    prose.says("sizes of the # weights", degree)
    prose.says("cubic had a test RMSE of #", cubic)
    assert f"The cubic's was {cubic:.2f}." in page.price_of_weights.caption(reveal=True)
    prose.says("unpenalised degree # had #", degree, free)
    prose.says("How well can degree # do", degree)
    prose.says("No better than #", free)
    prose.says("These # have to be paid", degree)
    prose.cites("About 0.8, since")
    prose.cites("About 0.1, since")
    prose.says("noise has standard deviation #", np.std(page.y_test - Sine().truth(page.X_test)))

    errors = dict(zip(page.LOG_LAMS, page.test_rmse, strict=True))
    as_good = [log_lam for log_lam in errors if errors[log_lam] <= cubic]
    low, high = min(as_good), max(as_good)
    assert as_good == [log_lam for log_lam in errors if low <= log_lam <= high]
    prose.says("About #, as well as the cubic", cubic)
    assert min(errors.values()) == approx(cubic, abs=0.01)
    assert code.is_right("as well as the cubic")
    prose.says("every ln λ from # to #, a range of a million to one", low, high)
    assert np.exp(high - low) == approx(1e6, rel=0.25)
    assert errors[min(errors)] == approx(free, abs=0.05)
    assert errors[prose.given(r"heavy fee, $\ln \lambda = #$")] > 0.55
    assert (np.diff(page.train_rmse) > 0).all()


def test_the_old_weights_are_unaffordable(page, prose):
    (_, fee, heavy), (free, tiny, _) = page.three.lams, page.three.weights[:, 1:]
    prose.says(r"At $\ln \lambda = #$ the fee is only #", np.log(fee), fee)
    prose.says("the weights at # fees", len(page.three.lams))
    prose.says(r"tiny fee, $\ln \lambda = #$", np.log(fee))
    prose.says(r"heavy fee, $\ln \lambda = #$ or $\lambda = #$", np.log(heavy), heavy)
    prose.says("a million squared is $10^{#}$", np.log10(abs(free).max() ** 2))
    prose.says("would cost tens of thousands")
    assert 10_000 < fee * free @ free < 100_000
    prose.says("misses of less than #", under(len(page.y_train) * page.y_train.var(), 1))
    prose.says("a few # at most", 10 ** int(np.log10(abs(tiny).max())))
    assert abs(tiny).max() < 300


def test_a_shift_moves_only_the_intercept(page, prose, code):
    prose.says("try it on our # points", len(page.y_four))
    prose.says("our # points", len(page.y_four))
    shift = code.read("fit(X_four, y_four + #)")
    prose.says("adding # to every target", shift)
    moved = LinearRegressor(lam=page.full.lam).fit(page.X_four, page.y_four + shift)
    assert moved.weights_ == approx([page.w0 + shift, *page.w])


def test_each_convention_converts_as_the_table_says(page, prose):
    n, alpha = len(page.y_four), 0.5

    def converts(on_misses, on_weights, lam):
        def cost(w):
            misses = page.y_four - w[0] - w[1] * page.X_four[:, 0]
            return on_misses * misses @ misses + on_weights * w[1] ** 2

        ours = LinearRegressor(lam=lam).fit(page.X_four, page.y_four).weights_
        return minimize(cost, [0, 0]).x == approx(ours, abs=1e-4)

    prose.says(r"$\mathrm{SSE} + \alpha \lVert \mathbf w \rVert^2$ | $\alpha$")
    assert converts(1, alpha, alpha)
    digits, half = prose.given(r"\frac# \mathrm{SSE} + \frac{\alpha}{#}")
    assert converts(np.divide(*divmod(digits, 10)), alpha / half, alpha)
    prose.says(r"\frac1N \mathrm{SSE} + \alpha \lVert \mathbf w \rVert^2$ | $N \alpha$")
    assert converts(1 / n, alpha, n * alpha)
    half = prose.given(r"\frac1N \mathrm{SSE} + \frac{\alpha}{#}")
    assert converts(1 / n, alpha / half, n * alpha / prose.given(r"| $N \alpha / #$ |"))


def test_the_mismatched_formula(page, prose):
    alpha, y = prose.given(r"$\alpha = #$ beside the mean"), page.y_four
    prose.says(r"beside the mean is $\lambda = #$", len(y) * alpha)
    right = LinearRegressor(lam=len(y) * alpha).fit(page.X_four, y).weights_
    assert right == approx([page.w0, *page.w])
    prose.says("the $(#, #)$ above", *right)
    Phi = np.c_[np.ones(len(y)), page.X_four]
    wrong = np.linalg.solve(Phi.T @ Phi + alpha * np.eye(2), Phi.T @ y)
    prose.says("formula gives $(#, #)$", *wrong)


def test_the_first_bit_of_shrinking_is_almost_free(page, prose):
    x, c = page.x, page.x @ page.x
    slopes = page.targets @ x / c
    w, sigma = slopes.mean(), np.std(page.targets - np.outer(slopes.mean(), x))
    prose.says("check it on # training sets", len(slopes))
    for value in w, sigma, c:
        prose.says("all equal to #", about(value, 0.1))

    for value in w, sigma:
        prose.says(r"$w$ and $\sigma$ are both #", about(value, 0.1))

    prose.says("# fitted weights scatter", len(page.free_weights))
    assert page.free_weights == approx(slopes[: len(page.free_weights)])
    for lam in page.shrink_one_weight.controls["lam"].values:
        shrunk = slopes * c / (c + lam)
        assert page.one_weight_terms(lam) == approx(
            ((shrunk.mean() - w) ** 2, shrunk.var()), abs=0.01
        )

    def error(lam):
        return np.mean((slopes * c / (c + lam) - w) ** 2)

    share = c / (c + prose.given(r"Drag to $\lambda = #$"))
    prose.says("variance has fallen by #", (1 - share**2) * sigma**2 / c)
    prose.says("risen by only #", ((1 - share) * w) ** 2)
    best = minimize_scalar(error, bounds=(0, 20))
    prose.says(r"the best $\lambda$ is #, and it halves", about(best.x, 0.1))
    assert best.fun == approx(error(0) / 2, rel=0.01)


def test_the_best_penalty_is_noise_over_squared_weight():
    w, sigma, x = 2, 3, np.array([-1.0, 0, 1])
    targets = w * x + sigma * np.random.default_rng(0).standard_normal((400_000, 3))
    slopes = targets @ x
    best = minimize_scalar(lambda lam: np.mean((slopes / (2 + lam) - w) ** 2), bounds=(0, 20))
    assert best.x == approx(sigma**2 / w**2, rel=0.03)


def test_the_slope_of_the_one_weight_error(prose):
    factor, power = prose.given(r"$#\kappa \, (\lambda w^2 - \sigma^2) / (\kappa + \lambda)^#$")
    w, sigma, c, lam = 2, 3, 5, np.array([0.5, 4])

    def error(lam):
        return (lam**2 * w**2 + c * sigma**2) / (c + lam) ** 2

    slope = (error(lam + 1e-6) - error(lam - 1e-6)) / 2e-6
    assert slope == approx(factor * c * (lam * w**2 - sigma**2) / (c + lam) ** power)


def test_evidence_overrules_the_penalty(page, prose, code):
    x = np.tile(page.x, prose.given("collect # times as many"))
    prose.says("so it grows # times", x @ x / (page.x @ page.x))
    kept = LinearRegressor(lam=1).fit(x, x).weights_[1]
    prose.says("It rises towards #", about(kept, 0.1))
    prose.says("It falls towards #", about(1 - kept, 0.1))
    assert code.is_right("It rises towards")


def test_the_bowls(page, prose):
    round_, stretched, tilted = (np.array(gram) for gram in page.BOWLS.values())
    prose.says(r"with $\kappa = #$ for $w_1$ and $\kappa = #$ for $w_2$", *np.diag(stretched))
    lam = prose.given(r"stretched bowl at $\lambda = #$")
    prose.says("the solution is $(#, #)$", *page.ridge(stretched, lam))
    for gram in round_, stretched:
        assert page.ridge(gram, lam) == approx(np.diag(gram) / (np.diag(gram) + lam))
    assert np.ptp(page.ridge(round_, lam)) == approx(0)
    assert max(page.ridge(tilted, each)[0] for each in page.LAMS) > 1.05


def test_the_contours_touch_at_the_solution(page):
    for gram in map(np.array, page.BOWLS.values()):
        for lam in page.LAMS:
            w = page.ridge(gram, lam)
            nearest = np.hypot(*page.contour(gram, [1, 1], w)).min()
            assert np.hypot(*w) - 1e-9 <= nearest < np.hypot(*w) + 0.06


def test_a_turned_bowl_keeps_the_same_shares_along_its_own_axes(page):
    for angle in np.radians(page.turn_the_bowl.controls["angle"].values):
        turn = np.array([[np.cos(angle), -np.sin(angle)], [np.sin(angle), np.cos(angle)]])
        gram = turn @ page.STRETCHED @ turn.T
        solution = np.linalg.solve(gram + np.eye(2), gram @ turn @ [1, 1])
        assert solution == approx(turn @ page.ridge(page.STRETCHED, 1))
        assert np.linalg.eigvalsh(gram) == approx([1, 10])


def test_the_flattest_direction_explains_the_million(page, prose):
    curvatures, x = page.curvatures, page.X_train
    prose.says("Degree # has a bowl in # dimensions", page.powers.shape[1], len(curvatures))
    prose.says("The # curvatures of degree #", len(curvatures), page.powers.shape[1])
    prose.says("Degree # has some nearly flat axes", page.powers.shape[1])
    prose.says("# directions\nTry this", len(curvatures))
    slider = page.nine_directions.controls["log_lam"]
    log_lam = slider.values[slider.start]
    prose.says(r"starting at $\ln \lambda = #$", log_lam)
    kept = [np.sum(curvatures > np.exp(each)) for each in slider.values]
    assert (kept[0], kept[-1]) == (len(curvatures), 0) and set(np.diff(kept)) == {0, -1}
    prose.says("Between # and # the high powers", x.min(), x.max())
    prose.says("cancel at all # points", len(x))
    sigma = prose.given("noise of # gives")
    prose.says("of about a million")
    assert sigma / np.sqrt(curvatures[-1]) == approx(1e6, rel=0.05)

    U = np.linalg.svd(page.powers - page.powers.mean(axis=0), full_matrices=False).U
    truth = Sine().truth(x)
    untouched = curvatures / (curvatures + np.exp(log_lam)) > 0.98
    assert np.sum((U.T @ truth)[untouched] ** 2) > 0.999 * truth @ truth


def test_the_lasso_is_scikit_learns_at_lambda_over_2n(page, prose):
    Phi, factor = np.sqrt(page.STRETCHED), prose.given(r"is our $\lambda / (#N)$")
    prose.says("divides the squared misses by $#N$", factor)
    for lam in page.LAMS[1:]:
        theirs = Lasso(alpha=lam / (factor * len(Phi)), fit_intercept=False)
        theirs.fit(Phi, Phi.sum(axis=1))
        assert page.lasso(page.STRETCHED, lam) == approx(theirs.coef_, abs=1e-9)


def test_the_lasso_drops_features_and_ridge_does_not(page, prose):
    lams, caption = page.circle_or_diamond.controls["lam"].values, page.circle_or_diamond.caption
    dropped = np.array([page.lasso(page.STRETCHED, lam) == 0 for lam in lams])
    first, second = np.take(lams, dropped.argmax(axis=0))
    prose.says(r"Raise $\lambda$ from # with", lams[0])
    prose.says("w₂ reaches zero at λ = # and w₁ at λ = #", second, first)
    prose.says(r"At $\lambda = #$ the star reaches a corner", second)
    assert dropped[lams.index(second) :, 1].all()
    assert "Both features" in caption(lam=lams[lams.index(second) - 1])
    assert "Feature 2 has been dropped" in caption(lam=second)
    assert "Both are dropped" in caption(lam=first)
    assert "Both features" in caption(lam=lams[-1], penalty="ridge")


def test_near_copies_usually_share_their_weight(prose, code):
    lopsided = np.array(prose.given("weights of (#, #) cost"))
    even = np.full(2, lopsided.mean())
    prose.says(") cost #, while (#, #) make", lopsided @ lopsided, *even)
    prose.says("predictions and cost #", even @ even)

    def shared(seed):
        x, jitter, noise = np.random.default_rng(seed).standard_normal((3, 50))
        copies, y = np.c_[x, x + 0.001 * jitter], lopsided.sum() * x + 0.3 * noise
        return LinearRegressor(lam=1).fit(copies, y).weights_[1:] == approx(even, abs=0.1)

    assert usually(shared) and code.is_right("nearly equal to each other")


def test_weight_decay_reaches_the_formula_and_sgd_jitters(page, prose):
    X, y, full, [slope] = page.X_four, page.y_four, page.full, page.w
    assert full.weights_ == approx([page.w0, slope], abs=5e-4)
    prose.says("`w[#]` is the intercept", abs(full.weights_ - page.w0).argmin())
    prose.says(r"points, with $\lambda = #$", full.lam)
    prose.says("batches of # row", page.sgd.batch_size)
    prose.says("climbs from # to the ridge solution of #", full.path_[0, 1], slope)
    prose.says("Least squares, at #,", LinearRegressor().fit(X, y).weights_[1])
    assert page.bottom == approx([page.w0, slope]) and page.sgd.path_[:, 1].max() < page.free_slope
    late = page.sgd.path_[100:, 1]
    assert late.mean() == approx(slope, abs=0.03) and late.std() > 0.01
    with pytest.raises(ValueError, match="diverges"):
        GradientDescentRegressor(step_size=1, n_steps=10).fit(X, y)


def test_the_cars_are_as_described(page, prose):
    prose.says("economy of # cars", len(page.y))
    prose.says("use # measurements", page.X.shape[1])
    prose.says("train on only # cars", len(page.train))
    prose.says("makes # features for # cars", len(page.plain.weights_) - 1, len(page.train))
    prose.says("on those # chooses", sum(len(held) for _, held in page.folds))


def test_only_raw_ridge_cares_about_units(page, prose, code):
    def predictions(lam, data):
        return LinearRegressor(lam=lam).fit(data[page.train], page.y[page.train]).predict(data)

    factor = (page.X / page.in_tonnes)[0, page.cars.feature_names.index("weight")]
    assert factor == round(metric_ton / pound)
    prose.says("coefficient by #", factor)
    prose.says("a coefficient # times as large", factor)
    prose.says("nearly # million times", under(factor**2 / 1e6, 0.5))
    assert predictions(0, page.X) == approx(predictions(0, page.in_tonnes))
    assert abs(predictions(10, page.X) - predictions(10, page.in_tonnes)).max() > 1
    standardised = page.Standardise().fit(page.X[page.train]).transform(page.X)
    converted = page.Standardise().fit(page.in_tonnes[page.train]).transform(page.in_tonnes)
    assert predictions(10, standardised) == approx(predictions(10, converted))
    assert code.is_right("Those of ridge only")


def test_the_tuned_model_wins_and_the_smallest_gap_loses(page, prose, code):
    X, y = page.X[page.test], page.y[page.test]
    plain, tuned = (rmse(y, model.predict(X)) for model in (page.plain, page.tuned))
    prose.says("test RMSE from # to #", plain, tuned)
    curve, n_lams = page.tuned.curve_, len(page.lams)
    assert np.argmin(np.sqrt(curve.mean) - np.sqrt(curve.train_mean)) >= n_lams - 3
    assert np.argmax(curve.mean) == n_lams - 1
    scikit_learns = code.read("```text λ = # test RMSE #")
    assert scikit_learns == (round(page.tuned.best_, 1), round(tuned, 2))


def test_ridge_usually_beats_least_squares_on_so_few_cars(page, prose):
    lam, n = prose.given(r"ridge at $\lambda = #$"), len(page.train)

    def error(lam, seed):
        seen, rest = np.split(np.random.default_rng(seed).permutation(len(page.y)), [n])
        model = LinearRegressor(page.features, lam=lam).fit(page.X[seen], page.y[seen])
        return rmse(page.y[rest], model.predict(page.X[rest]))

    assert usually(lambda seed: error(lam, seed) < error(0, seed))


def test_ridge_by_hand(prose):
    x = np.array(prose.given("The inputs are #, # and #"))
    y = np.array(prose.given("the targets are #, # and #"))
    lam = prose.given(r"by ridge with $\lambda = #$")
    dx, dy = x - x.mean(), y - y.mean()
    prose.says("The means are # and #", x.mean(), y.mean())
    prose.says("centred inputs are $(#, #, #)$", *dx)
    prose.says("centred targets are $(#, #, #)$", *dy)
    prose.says(r"$\kappa = #$ and $\sum_n x_n y_n = #$", dx @ dx, dx @ dy)

    w0, w1 = LinearRegressor().fit(x, y).weights_
    prose.says("has slope $#/#$", dx @ dy, dx @ dx)
    prose.says(r"intercept $# - # \times # = #$. Ridge", y.mean(), w1, x.mean(), w0)
    w0, w1 = LinearRegressor(lam=lam).fit(x, y).weights_
    prose.says("has slope $# / (# + #) = #$", dx @ dy, dx @ dx, lam, w1)
    prose.says(r"intercept $# - # \times # = #$. Both", y.mean(), w1, x.mean(), w0)
    prose.says("through the means, $(#, #)$", x.mean(), y.mean())

    prose.says("the mean target, #, everywhere", *LinearRegressor(lam=1e9).fit(x, y).predict([9]))
    charged = LinearRegressor(lam=1e9, intercept=False).fit(np.c_[np.ones(len(x)), x], y)
    prose.says("would predict # if", *charged.predict([[1, 9]]))


def test_where_the_lasso_reaches_zero(page, prose):
    factor = prose.given(r"reaches zero at $\lambda = # \kappa")
    limits = factor * np.diag(page.STRETCHED)  # least squares gives (1, 1)
    prose.says("that is # for $w_2$ and # for $w_1$", *limits[::-1])
    for j, lam in enumerate(limits):
        assert page.lasso(page.STRETCHED, lam)[j] == 0 < page.lasso(page.STRETCHED, 0.99 * lam)[j]


def test_someone_elses_penalty(page, prose, code):
    n, (eta, alpha) = len(page.train), code.read("centred, their_weights, #, #)")
    prose.says("with steps of size #", eta)
    prose.says(r"with $\alpha = #$, on", alpha)
    prose.says("the # standardised features of our # cars", page.X.shape[1], n)
    half = prose.given(r"\mathrm{MSE} + \frac{\alpha}{#}")
    prose.says(r"N \alpha / # = #$", half, n * alpha / half)
    assert code.read("our_lam = # * # / #") == (n, alpha, half)
    assert code.read("matches their α = #") == alpha
    assert code.read("weights after # steps") == code.read("np.zeros(6) for _ in range(#)")


def test_the_penalty_stops_mattering_with_more_cars(page, prose, code):
    sizes = code.read("sizes = #, #, # free_medians")
    assert code.read("a list, for #, # and # cars") == sizes
    n_cars, n_splits = code.read("permutation(#) for s in range(#)]")
    lam = code.read("ridge_medians = [median_error(n, #)")
    assert n_cars == len(page.y)
    prose.says(r"ridge at $\lambda = #$ on the # features", lam, len(page.plain.weights_) - 1)
    prose.says("training on #, # and # cars", *sizes)
    prose.says("over # random splits", n_splits)
    prose.says("large with # cars and almost gone with #", sizes[0], sizes[-1])
    few, many = (code.read(f"N = {n}: least squares #, ridge #") for n in (sizes[0], sizes[-1]))
    assert np.divide(*few) > 2 and 1 <= np.divide(*many) < 1.05


def test_the_colleagues_penalty_lies_at_the_edge_of_the_grid(prose):
    prose.cites(r"tried $\lambda$ = 1, 10 and")
    prose.says("so they use #", max(prose.given(r"tried $\lambda$ = #, # and #")))
