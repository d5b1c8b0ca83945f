"""A project's table: repeated patients, blanks, text, and whatever pandas holds."""

import datetime
import enum
import tracemalloc
import uuid
from decimal import Decimal

import numpy as np
import pandas as pd
import pytest
from numpy.testing import assert_allclose, assert_array_equal
from sklearn.compose import make_column_transformer
from sklearn.impute import SimpleImputer
from sklearn.linear_model import LogisticRegression, Ridge
from sklearn.model_selection import cross_val_score
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import OneHotEncoder, StandardScaler, TargetEncoder

import genlib as gl

pytestmark = pytest.mark.filterwarnings("error")

RNG = np.random.default_rng(0)
FULL = pd.DataFrame(RNG.normal(size=(60, 2)), columns=["age", "dose"], index=RNG.permutation(60))
Y = FULL.age - FULL.dose + RNG.normal(size=60)
GAPPY = FULL.mask(RNG.random(FULL.shape) < 0.15)
WARD = RNG.choice(list("abcdefgh"), 60)
FOLDS = gl.kfold(60, 3, rng=0)


def same_errors(features, table, plain=None):
    """Our model with these steps, against scikit-learn's pipeline."""
    ours = gl.cross_validate(gl.LinearRegressor(features, lam=1), table, Y, cv=FOLDS, loss=gl.mse)
    steps = [StandardScaler() if isinstance(s, gl.Standardise) else s for s in features]
    theirs = cross_val_score(
        make_pipeline(*steps, Ridge(1, tol=1e-12)),
        table if plain is None else plain,
        Y,
        cv=FOLDS,
        scoring="neg_mean_squared_error",
    )
    assert_allclose(ours.errors, -theirs, rtol=1e-6)


@pytest.mark.parametrize(
    "table",
    [GAPPY, GAPPY.to_numpy(), GAPPY.convert_dtypes(), np.where(GAPPY.isna(), None, GAPPY).tolist()],
)
def test_blanks_are_filled_within_each_fold(table):
    same_errors([SimpleImputer(), gl.Standardise()], table, GAPPY)


def test_blanks_pass_through_earlier_steps_and_may_first_appear_in_new_rows():
    same_errors([StandardScaler(), SimpleImputer()], GAPPY)
    model = gl.LinearRegressor(SimpleImputer()).fit(FULL, Y)
    assert_allclose(model.predict([[np.nan, np.nan]]), Y.mean())


@pytest.mark.parametrize("sparse_threshold", [0, 1])
def test_a_text_column_is_encoded_within_each_fold(sparse_threshold):
    prepare = make_column_transformer(
        (OneHotEncoder(handle_unknown="ignore"), ["ward"]),
        remainder=SimpleImputer(),
        sparse_threshold=sparse_threshold,
    )
    same_errors([prepare], GAPPY.assign(ward=WARD))


def test_columns_of_numbers_can_be_picked_by_name():
    same_errors([make_column_transformer((SimpleImputer(), ["dose"]))], GAPPY)


def test_an_encoder_that_uses_y_keeps_each_rows_own_from_it():
    names = pd.DataFrame({"name": [f"row {n}" for n in range(60)]}, Y.index)
    weight = gl.LinearRegressor(TargetEncoder(smooth=0.0), lam=1).fit(names, Y).weights_[1]
    assert weight < 0.5  # with its own target as its feature, the weight would be nearly 1


def test_a_step_of_ones_own_still_gets_a_plain_matrix():
    class FirstColumn:
        def fit(self, X, y):
            return self

        def transform(self, X):
            return X[:, :1]

    expected = gl.LinearRegressor().fit(FULL.age, Y).weights_
    assert_allclose(gl.LinearRegressor(FirstColumn()).fit(FULL, Y).weights_, expected)


@pytest.mark.parametrize(
    ("call", "advice"),
    [
        (lambda: gl.LinearRegressor().fit(GAPPY, Y), "its own training rows.*SimpleImputer"),
        (lambda: gl.TreeRegressor().fit(GAPPY, Y), r"make_pipeline\(SimpleImputer\(\), model\)"),
        (lambda: gl.LinearRegressor([gl.Standardise(), SimpleImputer()]).fit(GAPPY, Y), "first in"),
        (lambda: gl.LinearRegressor(StandardScaler()).fit(GAPPY, Y), "StandardScaler has a miss"),
        (lambda: gl.LinearRegressor().fit(GAPPY.assign(ward=WARD), Y), "'ward'.*let the model"),
        (lambda: gl.LinearRegressor().fit(FULL, GAPPY.age), "y has a missing.*Leave those rows"),
        (
            lambda: gl.GradientDescentRegressor(step_size=9, n_steps=1).fit(FULL, Y),
            r"features=Standardise\(\)",
        ),
    ],
)
def test_advice_puts_the_preparation_inside_the_model(call, advice):
    with pytest.raises(ValueError, match=advice):
        call()


BIG = 2**53
Colour = enum.Enum("Colour", "red green")
DAYS = pd.Series(pd.to_datetime(["2020-01-01", "2020-01-02"]))
TWO_VALUES = {
    "tuples": pd.Series([("f", 1), ("f", 2)]),
    "lists": pd.Series([["f", 1], ["f", 2]]),
    "tuples of unlike types": pd.Series([("f", 1), (2, "m")]),
    "a MultiIndex": pd.MultiIndex.from_tuples([("f", 1), ("m", 1)]),
    "dates": DAYS,
    "dates in a zone": DAYS.dt.tz_localize("UTC"),
    "nanoseconds": np.array([1, 2], "datetime64[ns]"),
    "Python's dates": pd.Series([datetime.date(2020, 1, day) for day in (1, 2)]),
    "periods": DAYS.dt.to_period("D"),
    "durations": DAYS - DAYS[0],
    "bins": pd.Series(pd.cut([1, 9], 2)),
    "categories": pd.Series(pd.Categorical(["s", "m"], list("sml"))),
    "nullable flags": pd.Series([True, False], dtype="boolean"),
    "nullable text": pd.Series(["a", "b"], dtype="string"),
    "numpy's text": np.array(["a", "b"], np.dtypes.StringDType()),
    "bytes": np.array([b"a", b"b"]),
    "records": np.array([(1, "a"), (1, "b")], [("ward", int), ("bed", "U1")]),
    "sets": pd.Series([frozenset("a"), frozenset("b")]),
    "an enum": pd.Series(list(Colour)),
    "UUIDs": pd.Series([uuid.UUID(int=1), uuid.UUID(int=2)]),
    "decimals": pd.Series([Decimal(BIG), Decimal(BIG + 1)]),
    "big integers": np.array([BIG, BIG + 1]),
    "bigger integers": np.array([2**70, 2**70 + 1], object),
    "an integer and a float": np.array([float(BIG), BIG + 1], object),
    "signed and unsigned": np.array([np.int64(BIG), np.uint64(BIG + 1)], object),
}
PATTERN = np.array([0, 1, 1, 0, 1, 1])


def column(name, pattern=PATTERN):
    values = TWO_VALUES[name]
    return (
        values.iloc[pattern].reset_index(drop=True) if hasattr(values, "iloc") else values[pattern]
    )


@pytest.mark.parametrize("name", TWO_VALUES)
def test_any_column_serves_as_groups(name):
    recalls = gl.counts_by_group([1] * 6, PATTERN, column(name)).rates("recall")
    assert sorted((rate.count, rate.total) for rate in recalls.values()) == [(0, 2), (4, 4)]
    held = [rows.tolist() for _, rows in gl.kfold(6, 2, groups=column(name), shuffle=False)]
    assert held == [[1, 2, 4, 5], [0, 3]]


@pytest.mark.parametrize("name", TWO_VALUES)
def test_any_column_serves_as_labels(name):
    y, guess = column(name), column(name, np.array([0, 1, 1, 0, 1, 0]))
    assert gl.error_rate(y, guess) == 1 / 6
    assert sorted(gl.confusion_matrix(y, guess).counts.flat) == [0, 1, 2, 3]
    for model in gl.KNNClassifier(1), gl.TreeClassifier(), gl.LogisticClassifier(lam=0.01):
        assert gl.error_rate(y, model.fit(PATTERN, y).predict(PATTERN)) == 0
    positive = model.predict([1])[0]
    assert gl.binary_counts(y, guess, positive=positive).recall == 3 / 4
    folds = [([0, 1, 2], [3, 4, 5])]
    assert (
        gl.cross_validate(model, PATTERN, y, cv=folds, loss=gl.auc_loss.for_class(positive)).mean
        == 0
    )


def test_a_group_of_dates_is_named_by_its_date():
    assert "2020-01-02" in repr(gl.counts_by_group([1, 1], [1, 0], DAYS.astype("M8[ns]")))


@pytest.mark.parametrize(
    "groups",
    [
        [BIG, BIG + 1, 0.5],
        [np.uint64(BIG), np.int64(BIG + 1), -1],
        [2**63, 2**63 + 1, -1],
        [(BIG, 0.5), (BIG + 1, 0.5), (0, 0.5)],
        pd.DataFrame({"id": [BIG, BIG + 1, 0], "dose": 0.5}),
        pd.DataFrame({"id": [BIG, BIG + 1, 0], "bed": np.uint64(1)}),
    ],
)
def test_big_integers_stay_apart_beside_other_numbers(groups):
    assert len(gl.counts_by_group([1, 1, 1], [1, 0, 1], groups)) == 3


@pytest.mark.parametrize("dtype", [float, np.uint64])
def test_big_labels_of_two_types_are_compared_exactly(dtype):
    y, guess = np.array([BIG + 1, BIG]), np.array([BIG, BIG], dtype)
    assert gl.error_rate(y, guess) == 0.5
    assert gl.confusion_matrix(y, guess).counts.tolist() == [[1, 0], [1, 0]]
    assert gl.binary_counts(y, guess, positive=BIG + 1).fn == 1
    assert gl.binary_counts(y, y, positive=float(BIG)).tp == 1


def test_features_that_floats_would_merge_are_refused():
    with pytest.raises(ValueError, match="too large to tell apart"):
        gl.TreeRegressor().fit(pd.DataFrame({"id": [BIG, BIG + 1], "dose": 0.5}), [0, 1])


def test_a_blank_inside_a_tuple_is_missing():
    with pytest.raises(ValueError, match="groups has a missing"):
        gl.kfold(2, 2, groups=pd.Series([("f", 1), ("f", np.nan)]))


class Doses:
    """A problem that draws tables."""

    noise_variance = 0.01

    def __init__(self, truth, **more):
        self.truth, self.more = truth, more

    def sample(self, n, rng):
        dose = rng.uniform(size=n)
        return pd.DataFrame({"dose": dose, **self.more}), dose**2 + 0.1 * rng.normal(size=n)


@pytest.mark.parametrize(
    "problem",
    [
        Doses(lambda X: X["dose"] ** 2),
        Doses(lambda X: X.dose**2, ward="a"),
        Doses(lambda X: X[:, 0] ** 2),
    ],
)
def test_a_problem_may_draw_tables(problem):
    by_name = make_column_transformer(("passthrough", ["dose"]))
    parts = gl.decompose(gl.LinearRegressor(by_name), problem, n_datasets=30, rng=0)
    assert parts.bias2 == pytest.approx(1 / 180, rel=0.15)  # the best line to x² on [0, 1]


def peak_megabytes(work):
    tracemalloc.start()
    try:
        return work(), tracemalloc.get_traced_memory()[1] / 1e6
    finally:
        tracemalloc.stop()


def test_a_hundred_classes_get_scikit_learns_probabilities():
    X, y = np.random.default_rng(0).normal(size=(2000, 5)), np.arange(2000) % 100
    theirs = LogisticRegression(tol=1e-10, max_iter=1000).fit(X, y)  # its default is lam = 0.5
    ours = gl.LogisticClassifier(lam=0.5).fit(X, y)
    assert_allclose(ours.predict_proba(X), theirs.predict_proba(X), atol=1e-6)


def test_a_label_for_each_row_is_fitted_or_refused_in_little_memory():
    names = np.arange(20_000)

    def work():
        for model in gl.TreeClassifier(), gl.TreeClassifier(max_leaves=2), gl.LogisticClassifier():
            with pytest.raises(ValueError, match="20,000 classes"):
                model.fit(names, names)
        with pytest.raises(ValueError, match="3.2 GB.*use regression"):
            gl.NaiveBayes().fit(names, names).predict(names)
        nearest = gl.KNNClassifier(1).fit(names, names)
        with pytest.raises(ValueError, match="3.2 GB.*use regression"):
            nearest.predict_proba(names)
        return nearest.predict(names[:3000])

    predictions, megabytes = peak_megabytes(work)
    assert_array_equal(predictions, names[:3000])
    assert megabytes < 100


def test_descent_on_a_wide_table_needs_little_memory():
    X = np.random.default_rng(0).normal(size=(100, 20_000))
    model = gl.GradientDescentRegressor(lam=1, step_size=0.003, n_steps=40)
    _, megabytes = peak_megabytes(lambda: model.fit(X, X[:, 0]))
    assert megabytes < 100
    assert gl.mse(X[:, 0], model.predict(X)) < 1e-3


def test_the_largest_step_on_a_wide_table_is_two_over_the_curvature():
    X = np.random.default_rng(0).normal(1, size=(5, 12))
    Phi = np.column_stack([np.ones(5), X])
    limit = 5 / np.linalg.eigvalsh(Phi.T @ Phi + np.diag([0] + [30] * 12)).max()
    gl.GradientDescentRegressor(lam=30, step_size=0.999 * limit, n_steps=1).fit(X, range(5))
    with pytest.raises(ValueError, match=f"below {limit:.3g}"):
        gl.GradientDescentRegressor(lam=30, step_size=1.001 * limit, n_steps=1).fit(X, range(5))
