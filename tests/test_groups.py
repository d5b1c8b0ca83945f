"""Groups, once given, reach every split, or the caller is told."""

import warnings

import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_equal
from sklearn import config_context
from sklearn.base import BaseEstimator, RegressorMixin
from sklearn.calibration import CalibratedClassifierCV
from sklearn.compose import TransformedTargetRegressor
from sklearn.ensemble import (
    BaggingRegressor,
    HistGradientBoostingRegressor,
    StackingRegressor,
    VotingRegressor,
)
from sklearn.feature_selection import SequentialFeatureSelector
from sklearn.linear_model import LassoCV, Ridge, RidgeCV
from sklearn.model_selection import GridSearchCV, GroupKFold, KFold, cross_val_score
from sklearn.neighbors import KNeighborsClassifier, KNeighborsRegressor
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import FunctionTransformer

import genlib as gl

pytestmark = pytest.mark.filterwarnings("error")

PATIENT = np.arange(120) % 30  # four visits each, spread through the table
RNG = np.random.default_rng(0)
X = RNG.normal(size=(30, 2))[PATIENT] + 0.01 * RNG.normal(size=(120, 2))
Y = RNG.normal(size=30)[PATIENT] + 0.01 * RNG.normal(size=120)


def by_group(X, y, groups):
    return gl.kfold(len(y), 3, groups=groups, rng=0)


def errors(model, X=X, y=Y, loss=gl.mse):
    return gl.cross_validate(model, X, y, cv=by_group, loss=loss, groups=PATIENT).errors


def tuned(model):
    return gl.TunedModel({0: model}, cv=by_group, loss=gl.mse)


def search(model, cv):
    return GridSearchCV(model, {}, cv=cv, scoring="neg_mean_squared_error", error_score="raise")


def identity():
    return FunctionTransformer()


def counting(fits):
    """A model that notes how many visits each patient has in each training set."""

    class Counting(RegressorMixin, BaseEstimator):
        def fit(self, X, y):
            self.met_ = set(X[:, 0])
            fits.append(np.unique(X[:, 0], return_counts=True)[1])
            return self

        def predict(self, X):
            return np.zeros(len(X))

    return Counting()


NESTINGS = {
    "a pipeline": lambda m: make_pipeline(identity(), tuned(m)),
    "two pipelines": lambda m: make_pipeline(make_pipeline(identity(), tuned(m))),
    "a transformed target": lambda m: TransformedTargetRegressor(
        tuned(m), func=np.exp, inverse_func=np.log1p, check_inverse=False
    ),
    "a vote": lambda m: VotingRegressor([("a", tuned(m))]),
    "tuned twice": lambda m: make_pipeline(tuned(make_pipeline(tuned(m)))),
    "a search": lambda m: search(m, GroupKFold(3)),
    "a search by a number": lambda m: search(m, 3),
    "a search by default": lambda m: search(m, None),
    "a search in a pipeline": lambda m: make_pipeline(identity(), search(m, GroupKFold(3))),
    "a search that is tuned": lambda m: tuned(search(m, 3)),
    "a stack": lambda m: StackingRegressor([("a", m)], Ridge()),
    "a selector of features": lambda m: gl.LinearRegressor(
        [SequentialFeatureSelector(m, n_features_to_select=1)]
    ),
}


@pytest.mark.parametrize("routing", [False, True])
@pytest.mark.parametrize("nest", NESTINGS.values(), ids=NESTINGS)
def test_every_inner_training_set_holds_whole_patients(nest, routing):
    fits = []
    with config_context(enable_metadata_routing=routing):
        errors(nest(counting(fits)), np.column_stack([PATIENT, PATIENT]).astype(float))
    assert min(map(len, fits)) < 20  # there were inner splits
    assert set(np.concatenate(fits)) == {4}


def test_a_pipeline_changes_nothing_about_a_tuned_model():
    model = gl.TunedModel({k: gl.KNNRegressor(k) for k in (1, 40)}, cv=by_group, loss=gl.mse)
    assert model.fit(X, Y).best_ == 1 and model.fit(X, Y, groups=PATIENT).best_ == 40
    assert_allclose(errors(make_pipeline(identity(), model)), errors(model))


def test_a_search_by_group_equals_scikit_learns_nesting():
    grid = {"n_neighbors": [1, 40]}
    model = GridSearchCV(KNeighborsRegressor(), grid, cv=GroupKFold(3))
    expected = cross_val_score(
        model,
        X,
        Y,
        cv=by_group(X, Y, PATIENT),
        scoring="neg_mean_squared_error",
        params={"groups": PATIENT},
    )
    assert_allclose(errors(model), -expected)


def test_bagging_passes_the_groups_on():
    given = []
    inner = gl.TunedModel(
        {0: Ridge()}, cv=lambda X, y, g: given.append((X, g)) or by_group(X, y, g), loss=gl.mse
    )
    errors(gl.BaggedRegressor(inner, n_models=2, random_state=0), PATIENT)
    assert len(given) == 6
    for rows, groups in given:
        assert_equal(rows[:, 0], groups)


@pytest.mark.parametrize("kind", [RidgeCV, LassoCV])
def test_a_model_that_tunes_itself_does_so_by_group(kind):
    wide = np.random.default_rng(1).normal(size=(30, 40))[PATIENT]
    model = kind(alphas=[0.01, 1000])
    assert model.fit(wide, Y).alpha_ == 0.01
    chosen = gl.TunedModel({0: model}, cv=by_group, loss=gl.mse).fit(wide, Y, PATIENT).model_
    assert chosen.alpha_ == 1000
    assert chosen.cv is None


def test_calibration_is_by_group():
    model, ill = CalibratedClassifierCV(KNeighborsClassifier(1), cv=3), Y > 0
    careless = gl.cross_validate(model, X, ill, cv=by_group(X, Y, PATIENT), loss=gl.log_loss).mean
    assert errors(model, y=ill, loss=gl.log_loss).mean() < 0.9 < 1.2 < careless


class Reversing(TransformedTargetRegressor):
    def fit(self, X, y):
        return super().fit(X[::-1], y[::-1])


class OwnSplits(Ridge):
    cv = 3


@pytest.mark.parametrize(
    ("model", "advice"),
    [
        (search(Ridge(), KFold(3)), "GridSearchCV.*GroupKFold"),
        (search(tuned(Ridge()), 3), "TunedModel.*Nest it"),
        (BaggingRegressor(tuned(Ridge()), 2, random_state=0), "TunedModel.*Nest it"),
        (Reversing(tuned(Ridge())), "Nest it"),
        (HistGradientBoostingRegressor(max_iter=2, early_stopping=True), "early stopping"),
        (make_pipeline(OwnSplits()), "OwnSplits"),
    ],
)
def test_a_split_that_groups_cannot_reach_gets_a_warning(model, advice):
    with warnings.catch_warnings(action="ignore"), pytest.warns(UserWarning, match=advice):
        errors(model)  # scikit-learn may add a warning of its own


def test_a_holdout_takes_whole_groups_and_each_is_as_likely():
    groups = np.arange(10).repeat(np.arange(1, 11))
    held = []
    for seed in range(1000):
        train, test = gl.holdout(55, 0.3, groups=groups, rng=seed)
        assert sorted([*train, *test]) == list(range(55))
        assert set(groups[train]).isdisjoint(groups[test]) and len(set(groups[test])) == 3
        held += set(groups[test])
    assert np.abs(np.bincount(held) / 1000 - 0.3).max() < 0.05


@pytest.mark.parametrize("seed", range(10))
def test_a_holdout_by_group_shares_out_those_who_were_ever_ill(seed):
    ill = np.arange(120) < 5  # one visit each, of five patients
    _, test = gl.holdout(120, 0.2, stratify=ill, groups=PATIENT, rng=seed)
    assert (len(test), ill[test].sum()) == (24, 1)


def test_a_holdout_needs_groups_for_both_sides():
    with pytest.raises(ValueError, match="makes 0 of the 2 groups"):
        gl.holdout(10, groups=np.arange(10) % 2)
