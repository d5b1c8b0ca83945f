"""A function that is no loss on labels is noticed, and an ordinary one is left in peace."""

from functools import partial

import numpy as np
import pytest
from sklearn import metrics
from sklearn.svm import SVC

import genlib as gl

pytestmark = pytest.mark.filterwarnings("error")
X, Y = gl.Moons().sample(90, rng=0)
FOLDS = gl.kfold(90, 3, stratify=Y, rng=0)
MODELS = {k: gl.KNNClassifier(k) for k in (5, 59)}


@pytest.mark.parametrize("model", [gl.LogisticClassifier(), SVC()], ids=["logistic", "SVC"])
@pytest.mark.parametrize(
    "loss",
    [
        metrics.log_loss,
        metrics.brier_score_loss,
        metrics.roc_auc_score,
        metrics.average_precision_score,
        partial(metrics.log_loss, labels=[0, 1]),
        lambda y, p: 1 - metrics.roc_auc_score(y, p),
    ],
)
def test_a_loss_on_scores_that_gets_labels_is_noticed(model, loss):
    with pytest.warns(UserWarning, match="meant for probabilities.*ScoreLoss"):
        gl.cross_validate(model, X, Y, cv=FOLDS, loss=loss)


def test_the_advice_gives_the_true_log_loss():
    ours, wrapped = (
        gl.cross_validate(gl.LogisticClassifier(), X, Y, cv=FOLDS, loss=loss).mean
        for loss in (gl.log_loss, gl.ScoreLoss(metrics.log_loss))
    )
    assert ours == pytest.approx(wrapped)


@pytest.mark.parametrize(
    "loss",
    [
        metrics.accuracy_score,
        metrics.f1_score,
        metrics.matthews_corrcoef,
        gl.ScoreLoss(metrics.roc_auc_score),
        lambda y, p: -gl.error_rate(y, p),
        lambda y, p: np.sum(y == p),
    ],
)
def test_choosing_the_lowest_score_gets_a_warning(loss):
    curve = gl.validation_curve(MODELS, X, Y, cv=FOLDS, loss=loss)  # to plot it is fine
    for choose in (
        lambda: curve.best,
        lambda: curve.simplest_within("se", "larger"),
        lambda: gl.TunedModel(MODELS, cv=FOLDS, loss=loss).fit(X, Y),
    ):
        with pytest.warns(UserWarning, match="higher is better"):
            choose()


def test_r_squared_is_noticed_too():
    models = {k: gl.KNNRegressor(k) for k in (5, 59)}
    with pytest.warns(UserWarning, match="Perfect predictions get 1 "):
        assert gl.validation_curve(models, X, Y, cv=FOLDS, loss=metrics.r2_score).best == 59


@pytest.mark.parametrize(
    "loss",
    [
        gl.error_rate,
        gl.mse,
        gl.auc_loss,
        gl.brier_score,
        metrics.zero_one_loss,
        gl.ScoreLoss(metrics.brier_score_loss),
        lambda y, p: 1 - metrics.f1_score(y, p),
        lambda y, p: -metrics.accuracy_score(y, p),
        lambda y, p: np.mean(y != p),
        lambda y, p: np.mean(2 * y * (1 - p) + (1 - y) * p),
        lambda y, p: np.mean((y != p).reshape(-1, 30)),  # it objects to made-up predictions
    ],
)
def test_true_losses_get_no_warning(loss):
    assert gl.validation_curve(MODELS, X, Y, cv=FOLDS, loss=loss).best == 5
