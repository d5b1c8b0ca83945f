import numpy as np
import pandas as pd
import pytest
from numpy.testing import assert_array_equal
from scipy import sparse

from genlib import (
    BaggedRegressor,
    ConfusionMatrix,
    KNNRegressor,
    LinearRegressor,
    NaiveBayes,
    Sine,
    TreeRegressor,
    confusion_matrix,
    counts_by_group,
    error_rate,
    holdout,
    kfold,
    mse,
    ridge_path,
    roc_curve,
)
from genlib._checks.arrays import as_matrix, as_vector
from genlib._checks.labels import as_groups, as_labels
from genlib._checks.settings import as_amount, as_count

TABLE = pd.DataFrame({"age": [20, 30, 40, 55], "height": [1.6, 1.9, 1.7, 1.8]})
TARGET = pd.Series([1.0, 2.0, 4.0, 3.0])


@pytest.mark.parametrize(
    "values",
    [
        [1, 2],
        (1.0, 2.0),
        range(1, 3),
        [[1], [2]],
        np.array([1, 2], np.uint8),
        np.array([1, 2], np.float32),
        np.array([1, 2], object),
        pd.Series([1, 2], index=[7, 3]),
        pd.Series([1, 2], dtype="Int64"),
        pd.DataFrame({"x": [1, 2]}),
    ],
)
def test_every_container_gives_the_same_float64(values):
    assert_array_equal(as_vector(values), np.array([1.0, 2.0]), strict=True)
    assert_array_equal(as_matrix(values), np.array([[1.0], [2.0]]), strict=True)


@pytest.mark.parametrize(
    ("X", "cause"),
    [
        ([], "empty"),
        (TABLE[TABLE.age > 99], "empty"),
        ([1, np.nan], "missing"),
        ([1, None], "missing"),
        (np.ma.masked_equal([1, -999], -999), "masked"),
        ([1, np.inf], "infinite"),
        ([[1, 2], [3]], "differ in length"),
        (np.arange(3) + 2**60, "too large to tell apart"),
        (sparse.csr_matrix(np.eye(2)), "toarray"),
        ([1j, 2], "real numbers"),
        (np.zeros((2, 3, 3)), "one row per example"),
        (3.0, "one entry per example"),
        ("data.csv", "one entry per example"),
        ({"age": [1, 2]}, "one entry per example"),
        (TABLE.assign(height=[1, np.nan, 2, 3]), "missing .* column 'height'"),
        (TABLE.assign(age=pd.array([1, None, 2, 3], "Int64")), "missing .* column 'age'"),
        (TABLE.assign(town=list("abcd")), "'a' in column 'town'"),
        (TABLE.assign(day=pd.date_range("2020", periods=4)), "column 'day'"),
        (pd.Series(pd.date_range("2020", periods=4)), "datetime"),
    ],
)
def test_bad_features_are_refused_with_their_cause(X, cause):
    with pytest.raises(ValueError, match=cause):
        as_matrix(X)


@pytest.mark.parametrize("container", [list, pd.Series, lambda v: np.array(v, object)])
@pytest.mark.parametrize("gap", [None, np.nan, pd.NA])
def test_a_missing_group_never_becomes_a_group(container, gap):
    with pytest.raises(ValueError, match="groups has a missing"):
        kfold(5, 2, groups=container(["u", "u", gap, "v", "v"]))


def test_several_group_columns_give_their_intersections():
    groups = as_groups(pd.DataFrame({"sex": ["f", "m"], "ward": [1, 2]}))
    assert groups.tolist() == [("f", 1), ("m", 2)]


@pytest.mark.parametrize(
    ("labels", "cause"), [([1, "1"], "mixes text"), ([0.2, 1], "threshold"), (np.eye(2), "column")]
)
def test_bad_labels_are_refused(labels, cause):
    with pytest.raises(ValueError, match=cause):
        as_labels(labels)


def test_large_integer_labels_stay_distinct():
    assert len(set(as_labels([2**60, 2**60 + 1]).tolist())) == 2


@pytest.mark.parametrize("value", [0, -1, 2.5, True, "3", None])
def test_counts_are_positive_integers(value):
    with pytest.raises(ValueError, match="k must be an integer"):
        as_count(value, "k")


@pytest.mark.parametrize("value", [-1, np.nan, np.inf, "1", None, [1, 2]])
def test_amounts_are_finite_and_not_negative(value):
    with pytest.raises(ValueError, match="lam must be a finite"):
        as_amount(value, "lam")


def test_rows_that_may_not_match_are_refused():
    with pytest.raises(ValueError, match="y_true has 4 rows but y_pred has 1"):
        mse(TARGET, [1])
    with pytest.raises(ValueError, match="pandas indexes"):
        mse(TARGET, TARGET.sort_values())


@pytest.mark.parametrize(
    "model", [LinearRegressor(), KNNRegressor(1), TreeRegressor(), NaiveBayes()], ids=repr
)
def test_models_check_their_input(model):
    with pytest.raises(ValueError, match="not been fitted"):
        model.predict(TABLE)
    with pytest.raises(ValueError, match="pandas indexes"):
        model.fit(TABLE, TARGET.sort_values())
    model.fit(TABLE, TARGET)
    assert_array_equal(model.predict(TABLE), model.predict(TABLE.to_numpy()))
    with pytest.raises(ValueError, match="same order"):
        model.predict(TABLE[["height", "age"]])
    with pytest.raises(ValueError, match="single example as one row"):
        model.predict([20, 1.6])


def test_timestamps_that_stay_distinct_are_numbers():
    nanoseconds = 1_700_000_000 * 10**9 + np.arange(3) * 10**9
    assert_array_equal(np.diff(as_vector(nanoseconds)), [1e9, 1e9])


def test_a_named_series_is_a_named_column():
    model = LinearRegressor().fit(TABLE.age, TARGET)
    for same in TABLE[["age"]], TABLE.age.rename(None):
        assert_array_equal(model.predict(same), model.predict(TABLE.age))
    for other in TABLE.height, TABLE.iloc[0]:
        with pytest.raises(ValueError, match="has columns .'age'"):
            model.predict(other)


def test_categorical_labels_and_a_one_column_table_are_plain_labels():
    labels = pd.DataFrame({"size": pd.Categorical(list("sslm"), categories=list("smlx"))})
    assert NaiveBayes().fit(TABLE, labels).predict(TABLE).tolist() == list("sslm")


@pytest.mark.parametrize(
    ("call", "cause"),
    [
        (lambda: error_rate(["Yes", "No"], ["yes", "no"]), "'Yes' and 'yes'"),
        (lambda: NaiveBayes().fit([1, 2], np.array(["a", "a "])), "'a' and 'a '"),
        (lambda: counts_by_group([0, 1], [0, 1], pd.Series(["F", "f"])), "'F' and 'f'"),
        (lambda: error_rate([0, 1], [-1, 1]), "coded -1/1"),
        (lambda: confusion_matrix([-1, 1], [False, True]), "coded -1/1"),
    ],
)
def test_two_spellings_of_one_label_get_a_warning(call, cause):
    with pytest.warns(UserWarning, match=cause):
        call()


@pytest.mark.filterwarnings("error")
def test_three_classes_coded_by_sign_get_no_warning():
    assert error_rate([-1, 0, 1, 1], [0, 0, 1, 1]) == 0.25


@pytest.mark.filterwarnings("ignore:overflow")
@pytest.mark.parametrize(
    ("call", "cause"),
    [
        (lambda: error_rate([b"a"], ["a"]), "none can match"),
        (lambda: roc_curve([0.2, 0.9], [0, 1]), "order of the arguments"),
        (lambda: ConfusionMatrix(pd.crosstab([0, 1], [1, 0], margins=True)), "look like totals"),
        (lambda: kfold(10, shuffle="no"), "shuffle must be True or False"),
        (lambda: LinearRegressor(intercept="False").fit(TABLE, TARGET), "intercept must be"),
        (lambda: ridge_path(TABLE, TARGET, [1], intercept=None), "intercept must be"),
        (lambda: holdout(10, rng=-1), "rng must be"),
        (lambda: Sine().sample(3, rng=0.5), "rng must be"),
        (lambda: BaggedRegressor(TreeRegressor(), random_state="a").fit([0], [0]), "random_state"),
        (lambda: NaiveBayes().fit([1, 2, 5, 7], list("aabb")).predict([1e200]), "too far"),
    ],
)
def test_a_new_users_mistakes_are_named(call, cause):
    with pytest.raises(ValueError, match=cause):
        call()
