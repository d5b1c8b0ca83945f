"""Keeping nbval's run of a notebook, so that neither the site nor the tests run it again."""

import os

import pytest
from nbval.plugin import IPyNbCell

from book._tools.inputs import ROOT, kernel_environ
from book._tools.runs import TIMEOUT, Run, code_cells

PROGRESS = pytest.StashKey()


@pytest.hookimpl(tryfirst=True)
def pytest_configure(config):
    if config.option.nbval:
        os.environ.update(kernel_environ())


@pytest.hookimpl(wrapper=True)
def pytest_runtest_call(item):
    if not (isinstance(item, IPyNbCell) and item.path.is_relative_to(ROOT)):
        return (yield)
    notebook = item.parent
    if PROGRESS not in notebook.stash:
        notebook.stash[PROGRESS] = Run(item.path), []
    run, passed = notebook.stash[PROGRESS]
    yield  # raises if the cell fails
    passed.append(item)
    # The sources are compared in case the file was saved after nbval read it.
    if [each.cell.source for each in passed] == [cell.source for cell in code_cells(run.notebook)]:
        notebook.kernel.kc.execute_interactive(run.saving_code(), timeout=TIMEOUT)
        run.keep([each.test_outputs for each in passed])
