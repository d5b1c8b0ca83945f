"""How nbval checks the notebooks: it runs them as the site does, and compares their text forms."""

import pytest


def pytest_collectstart(collector):
    if collector.path.suffix == ".ipynb":
        collector.skip_compare += ("text/html", "text/markdown")


def pytest_itemcollected(item):
    """Number the cells, which are stored without counts. nbval compares only a counted cell.

    A notebook that stores no output at all, such as a blank assignment, need only run.
    """
    if item.path.suffix == ".ipynb" and any(cell.get("outputs") for cell in item.parent.nb.cells):
        item.cell.execution_count = item.cell_num + 1


@pytest.hookimpl(wrapper=True)
def pytest_runtest_setup():
    """A kernel starts here. In this mode it draws every state, and prints checksums of them."""
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("GENLIB_STATIC", "1")
        return (yield)
