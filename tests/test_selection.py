import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal
from sklearn import model_selection
from sklearn.linear_model import Ridge

from genlib import (
    BaggedRegressor,
    CrossValidation,
    KNNClassifier,
    KNNRegressor,
    LinearRegressor,
    LogisticClassifier,
    Polynomial,
    ScoreLoss,
    Sine,
    TunedModel,
    ValidationCurve,
    auc_loss,
    cross_validate,
    datasets,
    decompose,
    error_rate,
    forward_folds,
    holdout,
    kfold,
    learning_curve,
    leave_one_out,
    mse,
    validation_curve,
)

X, Y = Sine().sample(40, rng=0)
FOLDS = kfold(40, 4, rng=0)
LAMS = [0.01, 0.3, 10]
MSE = "neg_mean_squared_error"


def by_group(X, y, groups):
    return kfold(len(y), 3, groups=groups, rng=0)


class CountsFits:
    fits = 0

    def fit(self, X, y):
        self.fits += 1

    def predict(self, X):
        return np.full((len(X), 1), self.fits)


def spy(log):
    """A model that appends each training set's inputs and targets to the log."""

    class Spy(CountsFits):
        def fit(self, X, y):
            log.append((X[:, 0], y))

    return Spy()


def test_mean_sd_and_se():
    result = CrossValidation(np.array([1.0, 2.0, 6.0]))
    assert (result.mean, result.sd, result.se) == pytest.approx((3, 7**0.5, (7 / 3) ** 0.5))


def test_one_split_has_no_spread():
    result = cross_validate(LinearRegressor(), X, Y, cv=[holdout(40, rng=0)], loss=mse)
    assert result.mean > 0 and np.isnan(result.sd) and np.isnan(result.se)


def test_one_split_in_time_order_may_leave_the_last_rows_unused():
    split = (np.arange(20), np.arange(20, 30))
    result = cross_validate(LinearRegressor(Polynomial(0)), X, Y, cv=[split], loss=mse)
    assert result.mean == pytest.approx(np.mean((Y[20:30] - Y[:20].mean()) ** 2))


def test_a_validation_curve_equals_scikit_learns():
    train, validation = model_selection.validation_curve(
        Ridge(), X, Y, param_name="alpha", param_range=LAMS, cv=FOLDS, scoring=MSE
    )
    models = {lam: LinearRegressor(lam=lam) for lam in LAMS}
    curve = validation_curve(models, X, Y, cv=iter(FOLDS), loss=mse)
    assert_allclose(curve.errors, -validation)
    assert_allclose(curve.train_mean, -train.mean(axis=1))
    assert_allclose(curve.se, validation.std(axis=1, ddof=1) / 2)
    assert_allclose(cross_validate(models[10], X, Y, cv=FOLDS, loss=mse).errors, -validation[2])


@pytest.mark.parametrize(("degree", "expected"), [(1, 24.23), (2, 19.25)])
def test_auto_mpg_leave_one_out(degree, expected):  # James et al., ISL, section 5.3.2
    cars = datasets.auto_mpg()
    model, power = LinearRegressor(Polynomial(degree)), cars.column("horsepower")
    result = cross_validate(model, power, cars.y, cv=leave_one_out(392), loss=mse)
    assert result.mean == pytest.approx(expected, abs=0.005)


def test_the_two_rules_use_the_best_models_spread():
    means = np.array([9, 6.3, 5.9, 5, 5.5, 7])
    errors = means[:, None] + np.outer([9, 0, 0, 1, 0, 0], [-1, 1])  # the best has sd 1.41, se 1
    curve = ValidationCurve(errors, errors, (10, 20, 30, 40, 50, 60))
    assert curve.best == 40
    assert curve.simplest_within("se", simpler="smaller") == 30
    assert curve.simplest_within("sd", simpler="smaller") == 20
    assert curve.simplest_within("se", simpler="larger") == 50
    backwards = ValidationCurve(errors[::-1], errors, curve.values[::-1])
    assert backwards.simplest_within("se", simpler="smaller") == 30
    with pytest.raises(ValueError, match="simpler must be"):
        curve.simplest_within("se", simpler="small")


def test_with_no_spread_the_best_is_within_it():
    curve = ValidationCurve(np.array([[2.0, 2], [1, 1], [1, 1]]), np.zeros((3, 2)), (1, 2, 3))
    assert (curve.best, curve.simplest_within("sd", simpler="larger")) == (2, 3)


def test_an_undefined_error_never_wins():
    with pytest.raises(ValueError, match="at 'b' is NaN"):
        _ = ValidationCurve(np.array([[1, 1], [0, np.nan]]), np.ones((2, 2)), ("a", "b")).best


def test_every_fit_is_on_a_fresh_copy():
    model, ones = CountsFits(), np.ones(40)

    def loss(y, predicted):  # as a user might write it, unready for a column of predictions
        assert predicted.shape == y.shape
        return np.mean((y - predicted) ** 2)

    for each in (model, BaggedRegressor(model), TunedModel({0: model}, cv=by_group, loss=loss)):
        assert cross_validate(each, X, ones, cv=FOLDS, loss=loss).mean == 0
    assert decompose(model, Sine(), n_datasets=3).variance == 0
    assert model.fits == 0


def test_nested_cross_validation_equals_scikit_learns():
    inner = model_selection.KFold(3)
    search = model_selection.GridSearchCV(Ridge(), {"alpha": LAMS}, cv=inner, scoring=MSE)
    tuned = TunedModel({lam: LinearRegressor(lam=lam) for lam in LAMS}, cv=inner.split, loss=mse)
    expected = -model_selection.cross_val_score(search, X, Y, cv=FOLDS, scoring=MSE)
    assert_allclose(cross_validate(tuned, X, Y, cv=FOLDS, loss=mse).errors, expected)
    assert tuned.fit(X, Y).best_ == search.fit(X, Y).best_params_["alpha"]
    assert_allclose(tuned.predict(X), search.predict(X))


def test_inner_folds_keep_groups_whole():
    groups, log = np.arange(40) // 4, []
    tuned = TunedModel({0: spy(log)}, cv=by_group, loss=mse)
    cross_validate(tuned, groups, Y, cv=by_group, loss=mse, groups=groups)
    assert len(log) == 3 * (3 + 1)
    assert all(set(np.unique(seen, return_counts=True)[1]) == {4} for seen, _ in log)


def test_folds_that_split_a_group_get_a_warning():
    with pytest.warns(UserWarning, match="both sides"):
        cross_validate(LinearRegressor(), X, Y, cv=FOLDS, loss=mse, groups=np.arange(40) // 4)


@pytest.mark.parametrize("positive", ["a", "b"])
def test_scores_keep_their_class_when_a_fold_lacks_one(positive):
    seen = []
    loss = ScoreLoss(lambda y, p: seen.append(p) or mse(y, p), positive=positive)
    result = cross_validate(
        KNNClassifier(1), range(4), list("bbba"), cv=[([0, 1], [2, 3])], loss=loss
    )
    assert result.mean == 0.5
    assert_array_equal(seen[0], [positive == "b"] * 2)


def test_learning_curve_subsets_of_sorted_labels_are_stratified_and_nested():
    y, log = np.repeat([0, 1], 10), []
    folds = kfold(20, 2, stratify=y, rng=0)
    learning_curve(spy(log), range(20), y, [4, 10], cv=folds, loss=error_rate, rng=0)
    assert [np.bincount(seen).tolist() for _, seen in log] == [[2, 2]] * 2 + [[5, 5]] * 2
    assert set(log[0][0]) < set(log[2][0]) == set(folds[0][0])


def test_a_small_subset_holds_even_a_rare_class():
    y, log = np.repeat([0, 1, 2], [94, 3, 3]), []
    folds = kfold(100, 3, stratify=y, rng=0)
    learning_curve(spy(log), range(100), y, [3], cv=folds, loss=error_rate, rng=0)
    assert [sorted(seen) for _, seen in log] == [[0, 1, 2]] * 3


def test_the_learning_curve_of_the_mean_has_its_closed_form():
    y = np.sort(np.random.default_rng(0).normal(size=2000))  # sorted, so a prefix would be biased
    splits = [holdout(2000, 0.5, rng=seed) for seed in range(300)]
    splits = [(np.sort(train), test) for train, test in splits]
    mean = LinearRegressor(Polynomial(0))
    curve = learning_curve(mean, y, y, [4, 20], cv=splits, loss=mse, rng=0)
    assert_allclose(curve.mean / y.var(), [1 + 1 / 4, 1 + 1 / 20], rtol=0.06)
    assert_allclose(curve.train_mean / y.var(), [1 - 1 / 4, 1 - 1 / 20], rtol=0.12)


def test_screening_outside_the_folds_finds_signal_in_noise():  # ESL, section 7.10.2: 3% and 50%
    class Screen:
        def fit(self, X, y):
            self.keep = np.argsort((y - y.mean()) @ X / X.std(axis=0))[-100:]
            return self

        def transform(self, X):
            return X[:, self.keep]

    rng, y, wrong, right = np.random.default_rng(0), np.repeat([0, 1], 25), [], []
    for _ in range(50):
        X, cv = rng.normal(size=(50, 5000)), kfold(50, 5, stratify=y, rng=rng)
        screened, honest = Screen().fit(X, y).transform(X), KNNClassifier(1, features=Screen())
        wrong.append(cross_validate(KNNClassifier(1), screened, y, cv=cv, loss=error_rate).mean)
        right.append(cross_validate(honest, X, y, cv=cv, loss=error_rate).mean)
    assert np.mean(wrong) == pytest.approx(0.03, abs=0.02)
    assert np.mean(right) == pytest.approx(0.5, abs=0.04)


@pytest.mark.parametrize(
    ("mistake", "cause"),
    [
        ({"cv": 5}, "list of folds"),
        ({"cv": kfold}, "list of folds"),
        ({"cv": iter([])}, "read only once"),
        ({"cv": holdout(40, rng=0)}, "single split in a list"),
        ({"cv": [(Y > 0, Y <= 0)]}, "mask"),
        ({"cv": [([0, 1], [1, 2])]}, "also trains on"),
        ({"cv": [([0, 39], [-1])]}, "rows -1 to 39"),
        ({"cv": kfold(41, rng=0)}, "data has 40 rows"),
        ({"cv": kfold(30, rng=0)}, "for 30 rows"),
        ({"cv": [holdout(30, rng=0)]}, "for 30 rows"),
        ({"cv": leave_one_out}, "list of folds"),
        ({"cv": lambda n: kfold(n)}, "lambda X, y, groups"),
        ({"loss": np.subtract}, "one number"),
        ({"loss": lambda y, predicted: None}, "one number"),
        ({"loss": "mse"}, "must be a function"),
        ({"loss": error_rate}, "class labels"),
        ({"loss": auc_loss}, "needs scores"),
        ({"model": LinearRegressor}, "brackets"),
        ({"model": LogisticClassifier()}, "use regression"),
        ({"model": KNNRegressor(35)}, "only 30 training rows"),
        ({"model": TunedModel({0: LinearRegressor()}, cv=FOLDS, loss=mse)}, "nesting"),
        ({"model": TunedModel([LinearRegressor()], cv=by_group, loss=mse)}, "dictionary"),
        ({"y": Y[:30]}, "40 rows but y has 30"),
    ],
)
def test_mistakes_are_named(mistake, cause):
    call = {"model": LinearRegressor(), "X": X, "y": Y, "cv": FOLDS, "loss": mse}
    with pytest.raises((ValueError, TypeError), match=cause):
        cross_validate(**call | mistake)


@pytest.mark.parametrize(("sizes", "cause"), [([31], "up to 30"), ([0.5, 1.0], "integer")])
def test_sizes_are_counts_of_rows_that_exist(sizes, cause):
    with pytest.raises(ValueError, match=cause):
        learning_curve(LinearRegressor(), X, Y, sizes, cv=FOLDS, loss=mse)


def test_learning_curve_subsets_keep_the_order_of_the_rows():
    log = []
    learning_curve(spy(log), range(40), Y, [10], cv=FOLDS, loss=mse, rng=0)
    assert all(list(seen) == sorted(seen) for seen, _ in log)


@pytest.mark.parametrize(
    ("n_values", "loss", "balanced"), [(2, mse, True), (4, mse, False), (4, error_rate, True)]
)
def test_subsets_are_stratified_for_two_values_or_a_loss_on_labels(n_values, loss, balanced):
    y, log = np.arange(40) % n_values, []
    folds = kfold(40, 10, stratify=y, rng=0)
    learning_curve(spy(log), X, y, [8], cv=folds, loss=loss, rng=0)
    assert all(np.ptp(np.bincount(seen, minlength=n_values)) == 0 for _, seen in log) == balanced


def test_folds_in_time_order_may_leave_the_last_rows_unused():
    folds = forward_folds(35, 4)
    ours = cross_validate(LinearRegressor(lam=1), X, Y, cv=folds, loss=mse)
    assert_allclose(
        ours.errors, -model_selection.cross_val_score(Ridge(), X, Y, cv=folds, scoring=MSE)
    )
    with pytest.raises(ValueError, match="for 35 rows"):  # only its last fold is in time order
        cross_validate(LinearRegressor(), X, Y, cv=kfold(35, shuffle=False), loss=mse)


def test_a_tuned_model_follows_the_one_standard_error_rule():
    lams = np.logspace(-3, 2, 20)

    def largest_within_one_se(results):
        errors = -np.array([results[f"split{fold}_test_score"] for fold in range(4)])
        best = errors[:, errors.mean(axis=0).argmin()]
        return np.flatnonzero(errors.mean(axis=0) <= best.mean() + best.std(ddof=1) / 2).max()

    search = model_selection.GridSearchCV(
        Ridge(), {"alpha": lams}, cv=FOLDS, scoring=MSE, refit=largest_within_one_se
    ).fit(X, Y)
    models = {lam: LinearRegressor(lam=lam) for lam in lams}
    tuned = TunedModel(models, cv=FOLDS, loss=mse, within="se", simpler="larger").fit(X, Y)
    assert tuned.curve_.best < tuned.best_ == search.best_params_["alpha"]
    assert_allclose(tuned.predict(X), search.predict(X))


@pytest.mark.parametrize("half", [{"within": "se"}, {"simpler": "larger"}])
def test_the_rule_needs_both_its_settings(half):
    with pytest.raises(ValueError, match="simpler must be"):
        TunedModel({0: LinearRegressor()}, cv=FOLDS, loss=mse, **half).fit(X, Y)


@pytest.mark.filterwarnings("error")
def test_the_spread_of_extreme_errors():
    assert CrossValidation(np.array([1e200, 3e200])).se == pytest.approx(1e200)
    assert np.isnan(CrossValidation(np.array([1, np.inf])).se)


def test_a_model_in_time_order_is_never_advised_to_shuffle():
    with pytest.warns(UserWarning, match="both sides") as seen:
        groups = np.arange(40) % 4
        cross_validate(LinearRegressor(), X, Y, cv=forward_folds(40), loss=mse, groups=groups)
    assert "kfold" not in str(seen[0].message)


def test_there_is_no_best_of_infinite_errors():
    with pytest.raises(ValueError, match="Every error is infinite"):
        _ = ValidationCurve(np.full((2, 2), np.inf), np.ones((2, 2)), (1, 2)).best
