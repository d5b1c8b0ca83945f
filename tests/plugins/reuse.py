"""``--reuse`` leaves out each test that passed before, if nothing that it depends on has changed.

Every test depends on the software, its settings, the names of all files, and the contents of all
but three kinds: pages, the built site and test modules. It depends on a file of those kinds only
if it, or a fixture in use at the time, read that file. With ``CI`` set, nothing is left out.
"""

import os
import shutil
from collections import Counter
from pathlib import Path

import pytest

from book._tools import inputs
from book._tools.browser import CANDIDATES, SITE
from tests.plugins.noting import noting

PASSES = "book/passes"
PROGRAMS = (*CANDIDATES, "bwrap", "firefox", "firefox-esr", "WebKitWebDriver")


def pytest_addoption(parser):
    parser.addoption("--reuse", action="store_true", help=__doc__.splitlines()[0])


def pytest_configure(config):
    if config.option.reuse and not os.environ.get("CI"):
        config.pluginmanager.register(Reuse(config))


@pytest.hookimpl(wrapper=True)
def pytest_make_collect_report(collector):
    """Refuse a module that reads a page as it is imported, since every test would depend on it."""
    with noting() as read:
        report = yield
    root = collector.config.rootpath
    pages = {path for path in map(Path, read) if inputs.is_page(path) and path.is_relative_to(root)}
    if report.passed and (others := pages - {collector.path}):
        report.outcome, report.result = "failed", []
        report.longrepr = f"{min(others).name} is read on import. Read it in a test or a fixture."
    return report


class Snapshot:
    """The state of everything, at one moment."""

    def __init__(self, root):
        sources = list(inputs.files(root))
        site = list(inputs.files(SITE)) if SITE.is_dir() else []
        apart = {path for path in sources if inputs.is_page(path) or path.match("test_*.py")}
        self.digests = {str(path): inputs.digest(path) for path in [*apart, *site]}
        common = [(str(path), path in apart or inputs.digest(path)) for path in sources]
        found = filter(None, map(shutil.which, [*PROGRAMS, os.environ.get("BOOK_BROWSER", "")]))
        programs = [(path, os.stat(path).st_mtime_ns) for path in found]
        self._common = inputs.key(common, programs, inputs.software(), inputs.settings(os.environ))
        self._site = inputs.key(site)

    def key(self, unit, read):
        site = None if unit.endswith(".ipynb") else self._site  # notebooks run before the build
        return inputs.key(self._common, site, [(path, self.digests.get(path)) for path in read])


class Reuse:
    """Under xdist the workers note what is read and report it, and the controller stores it."""

    def __init__(self, config):
        self.config, self.before = config, Snapshot(config.rootpath)
        self.passes = config.cache.get(PASSES, {})
        self.read_in_collecting, self.read_by_fixture = set(), {}
        self.units, self.sizes, self.reports, self.n_reused = {}, Counter(), {}, 0

    def traced(self, paths):
        return self.before.digests.keys() & paths

    @pytest.hookimpl(wrapper=True)
    def pytest_make_collect_report(self, collector):
        # Whatever a module reads as it is imported may reach any other that imports it.
        with noting() as read:
            report = yield
        self.read_in_collecting |= self.traced(read) - {str(collector.path)}
        return report

    def pytest_itemcollected(self, item):
        # A notebook's cells share a kernel, so they are run or left out as one.
        path = item.nodeid.partition("::")[0]
        unit = self.units[item] = path if path.endswith(".ipynb") else item.nodeid
        self.sizes[unit] += 1

    @pytest.hookimpl(trylast=True)
    def pytest_collection_modifyitems(self, items):
        def still_holds(unit):
            key, read = self.passes.get(unit, (None, []))
            return key == self.before.key(unit, read)

        wanted = [item for item in items if not still_holds(self.units[item])]
        self.n_reused = len(items) - len(wanted)
        getattr(self.config, "workeroutput", {})["n_reused"] = self.n_reused
        items[:] = wanted

    @pytest.hookimpl(wrapper=True)
    def pytest_fixture_setup(self, fixturedef):
        with noting() as self.read_by_fixture[fixturedef]:
            return (yield)

    def pytest_fixture_post_finalizer(self, fixturedef):
        self.read_by_fixture.pop(fixturedef, None)

    @pytest.hookimpl(wrapper=True)
    def pytest_runtest_protocol(self):
        with noting() as self.read_by_test:
            return (yield)

    @pytest.hookimpl(wrapper=True)
    def pytest_runtest_makereport(self, item, call):
        report = yield
        if call.when == "call":
            self.read_by_test.update([str(item.path)], *self.read_by_fixture.values())
        unit = self.units[item]
        report.reuse = {
            "unit": unit,
            "size": self.sizes[unit],
            "read": sorted(self.traced(self.read_by_test) | self.read_in_collecting),
        }
        return report

    def pytest_runtest_logreport(self, report):
        if hasattr(report, "reuse"):
            self.reports.setdefault(report.reuse["unit"], []).append(report)

    @pytest.hookimpl(optionalhook=True)
    def pytest_testnodedown(self, node):
        self.n_reused = getattr(node, "workeroutput", {}).get("n_reused", 0)

    def pytest_sessionfinish(self, session, exitstatus):
        if hasattr(self.config, "workerinput"):
            return
        after = Snapshot(self.config.rootpath)
        for unit, reports in self.reports.items():
            read = sorted({path for report in reports for path in report.reuse["read"]})
            key = self.before.key(unit, read)
            # A set-up, a call and a teardown for each item, and no edit while they ran.
            whole = sum(report.passed for report in reports) == 3 * reports[0].reuse["size"]
            self.passes.pop(unit, None)
            if whole and key == after.key(unit, read):
                self.passes[unit] = key, read
        self.config.cache.set(PASSES, self.passes)
        if exitstatus == pytest.ExitCode.NO_TESTS_COLLECTED and self.n_reused:
            session.exitstatus = pytest.ExitCode.OK

    def pytest_terminal_summary(self, terminalreporter):
        terminalreporter.line(f"{self.n_reused} left out: they passed, and nothing has changed")
