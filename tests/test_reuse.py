"""A test is left out only when it could not fail. Tried on a small project with our plugins."""

import os
import re
import shutil
import subprocess
import sys

import pytest

from book._tools.inputs import ROOT

TESTS = """
import subprocess, sys
from pathlib import Path
import pytest

@pytest.fixture(scope="class")
def shared():
    return Path("shared.md").read_text()

class TestShared:
    def test_first(self, shared): assert shared == "good"
    def test_second(self, shared): assert shared == "good"

def test_page(): assert Path("page.md").read_text() == "good"
def test_site(): assert Path("_build/html/page.html").read_text() == "good"
def test_program():
    check = "import sys; assert open(sys.argv[1]).read() == 'good'"
    subprocess.run([sys.executable, "-c", check, "handed.md"], check=True)
def test_library(): assert Path("library.txt").read_text() == "good"
"""
FILES = "shared.md", "page.md", "_build/html/page.html", "handed.md", "library.txt"
EVERY = {"first", "second", "page", "site", "program", "library"}


def start(folder, *flags, **environ):
    ours = {name: value for name, value in os.environ.items() if name not in ("CI", "BOOK_SITE")}
    ours |= {"PYTHONPATH": str(folder), "PYTEST_DISABLE_PLUGIN_AUTOLOAD": "1"}
    command = [sys.executable, "-m", "pytest", "-p", "xdist.plugin", "-p", "tests.plugins.reuse"]
    return subprocess.run(
        [*command, "--reuse", "-rA", *flags],
        cwd=folder,
        env=ours | environ,
        capture_output=True,
        text=True,
    )


def run(folder, *flags, **environ):
    """The verdict of each test that ran."""
    done = start(folder, *flags, **environ)
    found = re.findall(r"^(PASSED|FAILED) \S+::test_(\w+)", done.stdout, re.M)
    assert done.returncode == any(verdict == "FAILED" for verdict, _ in found), done.stdout
    return {name: verdict for verdict, name in found}


@pytest.fixture
def project(tmp_path):
    for name in ("tests/plugins", "book/_tools"):
        shutil.copytree(ROOT / name, tmp_path / name)
    (tmp_path / "_build/html").mkdir(parents=True)
    (tmp_path / "test_small.py").write_text(TESTS)
    for name in FILES:
        (tmp_path / name).write_text("good")
    assert set(run(tmp_path)) == EVERY
    return tmp_path


@pytest.mark.parametrize("flags", [(), ("-n", "2")], ids=["alone", "on two cores"])
def test_an_edit_reaches_the_tests_that_read_the_file_and_no_others(project, flags):
    assert run(project, *flags) == {}
    for name in ("shared.md", "handed.md", "_build/html/page.html"):
        (project / name).write_text("evil")
    failing = dict.fromkeys(["first", "second", "program", "site"], "FAILED")
    assert run(project, *flags) == failing
    (project / "shared.md").write_text("good")
    assert run(project, *flags) == failing | {"first": "PASSED", "second": "PASSED"}
    (project / "shared.md").write_text("evil")
    assert run(project, *flags) == failing


def test_anything_else_reaches_every_test(project):
    assert set(run(project, CI="true")) == EVERY
    (project / "library.txt").write_text("changed")
    assert set(run(project)) == EVERY
    (project / "new.md").touch()
    assert set(run(project)) == EVERY
    (project / "test_small.py").write_text(TESTS + "\n")
    assert set(run(project)) == EVERY
    assert set(run(project, OPENBLAS_CORETYPE="other")) == EVERY


@pytest.mark.parametrize("environ", [{}, {"CI": "true"}], ids=["at home", "in CI"])
def test_a_page_may_not_be_read_on_import(project, environ):
    (project / "test_eager.py").write_text("TEXT = open('page.md').read()\ndef test_it(): pass\n")
    done = start(project, **environ)
    assert done.returncode and "page.md is read on import" in done.stdout


def test_a_skip_and_a_pass_during_an_edit_are_not_kept(project):
    (project / "test_more.py").write_text(
        "import pathlib, pytest\n"
        "def test_skips(): open('_build/log', 'a').write('skip '); pytest.skip()\n"
        "def test_edits():\n"
        "    pathlib.Path('_build/html/page.html').write_text('seen')\n"
    )
    assert run(project, "test_more.py") == {"edits": "PASSED"}
    (project / "_build/html/page.html").write_text("good")
    assert run(project, "test_more.py") == {"edits": "PASSED"}
    assert (project / "_build/log").read_text() == "skip skip "
