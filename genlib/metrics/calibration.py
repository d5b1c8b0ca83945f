"""Whether things given a probability of 0.8 happen eight times in ten."""

from dataclasses import dataclass

import numpy as np

from genlib._checks import limits
from genlib._checks.metrics import as_probabilities, as_ranked
from genlib._checks.settings import as_count
from genlib._display import Rows, Tabular
from genlib._types import ArrayLike, Floats, Indices

__all__ = ["CalibrationCurve", "calibration_curve"]


@dataclass(frozen=True, repr=False, eq=False)
class CalibrationCurve(Tabular):
    r"""For each bin, the mean ``predicted`` probability and the ``observed`` share of positives.

    These are :math:`\bar s_b` and :math:`\bar y_b`, and ``sizes`` holds :math:`N_b`.

    >>> calibration_curve([0, 0, 1, 0], [0.1, 0.3, 0.7, 0.9], n_bins=2)
    mean probability  share positive  examples
                 0.2               0         2
                 0.8             0.5         2
    """

    predicted: Floats
    observed: Floats
    sizes: Indices

    @property
    def error(self) -> float:
        r"""The expected calibration error, :math:`\sum_b \frac{N_b}{N} |\bar y_b - \bar s_b|`.

        Sampling noise keeps it above 0 even for true probabilities, the more so with many bins.
        """
        return float(np.average(np.abs(self.observed - self.predicted), weights=self.sizes))

    def _rows(self) -> Rows:
        yield "mean probability", "share positive", "examples"
        yield from zip(self.predicted, self.observed, self.sizes, strict=True)


def calibration_curve(
    y_true: ArrayLike, y_score: ArrayLike, *, n_bins: int = 10, positive: object = 1
) -> CalibrationCurve:
    r"""Estimate :math:`P(y = + \mid s)`, which for a calibrated model is :math:`s`.

    ``y_score`` is the probability of ``positive``. The bins have equal widths, a probability on
    an edge goes in the lower one, and empty bins are left out. The limit is 10,000 bins.

    >>> round(calibration_curve([0, 0, 1, 0], [0.1, 0.3, 0.7, 0.9], n_bins=2).error, 3)
    0.25
    """
    actual, scores = as_ranked(y_true, y_score, positive)
    p = as_probabilities(scores)
    limits.at_most("bins", as_count(n_bins, "n_bins"))
    bins = np.searchsorted(np.arange(1, n_bins) / n_bins, p)
    _, bins, sizes = np.unique(bins, return_inverse=True, return_counts=True)
    return CalibrationCurve(np.bincount(bins, p) / sizes, np.bincount(bins, actual) / sizes, sizes)
