"""What a test does when a program that it needs is absent."""

import os

import pytest


def missing(reason):
    """A contributor may lack a browser, the site or the network. Continuous integration may not."""
    (pytest.fail if os.environ.get("CI") else pytest.skip)(reason)
