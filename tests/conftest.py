"""What holds for every test."""

import os
from unittest import mock

import pytest


@pytest.fixture(autouse=True)
def environment_put_back():
    """Dask, for one, leaves variables set, and under other settings each chapter is run again."""
    with mock.patch.dict(os.environ):
        yield
