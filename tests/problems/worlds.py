"""Exact averages over noise, by listing every case."""

import itertools

import numpy as np


def worlds(means, sds):
    """Every way for each target to be one SD up or down, which gives it its mean and variance."""
    return means + np.multiply(sds, list(itertools.product([-1, 1], repeat=len(means))))
