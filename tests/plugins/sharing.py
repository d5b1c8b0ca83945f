"""Sharing the tests among the cores, with ``--dist loadgroup``.

A module's tests stay together, since they share fixtures. In a module marked ``page_by_page``, the
tests for each value of the parameter ``name`` stay together instead.
"""

import os

import pytest

from book._tools.inputs import ONE_THREAD

os.environ.update(ONE_THREAD | os.environ)  # before numpy is loaded


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(items):
    for item in items:
        module = item.nodeid.partition("::")[0]
        page = item.callspec.params.get("name", "") if hasattr(item, "callspec") else ""
        apart = page and item.get_closest_marker("page_by_page")
        item.add_marker(pytest.mark.xdist_group(f"{module}:{page}" if apart else module))
