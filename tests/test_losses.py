import numpy as np
import pytest
from sklearn import metrics

from genlib import ScoreLoss, auc_loss, brier_score, error_rate, log_loss, mae, mse, rmse


def test_losses_agree_with_scikit_learn():
    a, b = np.random.default_rng(0).normal(size=(2, 50))
    assert mse(a, b) == pytest.approx(metrics.mean_squared_error(a, b))
    assert rmse(a, b) == pytest.approx(metrics.root_mean_squared_error(a, b))
    assert error_rate(a > 0, b > 0) == pytest.approx(metrics.zero_one_loss(a > 0, b > 0))
    assert auc_loss(a > 0, b) == pytest.approx(1 - metrics.roc_auc_score(a > 0, b))


def test_bytes_do_not_wrap_and_columns_do_not_broadcast():
    assert mse(np.array([0], np.uint8), np.array([255], np.uint8)) == 255**2
    assert mse([[1], [2]], [1, 2]) == 0
    assert error_rate([[1], [2]], [1, 2]) == 0


@pytest.mark.parametrize("scale", [1e-200, 1e200])
def test_rmse_survives_any_units(scale):
    assert rmse([0, 0], [scale, -scale]) / scale == pytest.approx(1)


@pytest.mark.parametrize(
    ("y_pred", "cause"), [(["0", "1"], "none can match"), ([0.1, 1], "thresh")]
)
def test_predictions_that_cannot_match_the_labels_are_refused(y_pred, cause):
    with pytest.raises(ValueError, match=cause):
        error_rate([0, 1], y_pred)


def test_the_positive_class_is_never_guessed():
    y, score = ["fraud", "ok", "ok", "fraud", "ok"], [0.9, 0.2, 0.6, 0.5, 0.1]
    assert auc_loss.for_class("fraud")(y, score) == pytest.approx(1 / 6)
    assert auc_loss([1, -1, -1, 1, -1], score) == pytest.approx(1 / 6)
    for loss, labels in [
        (auc_loss, y),
        (auc_loss.for_class("Fraud"), y),
        (auc_loss, [2, 4] * 2 + [2]),
    ]:
        with pytest.raises(ValueError, match="Say which is positive"):
            loss(labels, score)


def test_a_score_loss_needs_two_classes():
    with pytest.raises(ValueError, match="there are 3"):
        ScoreLoss(mse)([0, 1, 2], [0.1, 0.5, 0.9])


def test_the_auc_of_one_class_is_undefined():
    with pytest.warns(Warning):
        assert np.isnan(auc_loss([1, 1, 1], [0.3, 0.6, 0.7]))


def test_the_other_losses_agree_with_scikit_learn():
    a, b = np.random.default_rng(0).uniform(size=(2, 50))
    y, names = a > 0.5, np.where(a > 0.5, "ill", "well")
    assert mae(a, b) == pytest.approx(metrics.mean_absolute_error(a, b))
    assert log_loss(y, b) == log_loss.for_class("ill")(names, b)
    assert log_loss(y, b) == pytest.approx(metrics.log_loss(y, b))
    assert brier_score.for_class("ill")(names, b) == pytest.approx(metrics.brier_score_loss(y, b))


@pytest.mark.filterwarnings("error")
def test_certainty_costs_nothing_if_right_and_infinity_if_wrong():
    assert (repr(log_loss([1, 0], [1, 0])), log_loss([1, 0], [0, 0])) == ("0.0", np.inf)


@pytest.mark.parametrize("loss", [log_loss, brier_score])
def test_scores_that_are_no_probabilities_are_refused(loss):
    with pytest.raises(ValueError, match="needs probabilities"):
        loss([0, 1], [-2.0, 3.0])
