"""What Windows lacks stops nothing but releasing and marking, and those say why."""

import subprocess
import sys
from pathlib import Path

import pytest

from tests.coursework.support import genlib

ROOT = Path(__file__).parents[1]
# Other packages pick their imports by the platform's name, so only our own are refused.
HIDE = """
import builtins, os, signal

def as_on_windows(name, globals=None, *rest, real=builtins.__import__, **more):
    ours = (globals or {}).get("__name__", "").startswith(("genlib", "book", "tests"))
    if ours and name in ("fcntl", "grp", "pty", "pwd", "resource", "termios", "tty"):
        raise ModuleNotFoundError(name)
    return real(name, globals, *rest, **more)

builtins.__import__ = as_on_windows
vars(os).pop("killpg", None), vars(signal).pop("SIGKILL", None)
"""
# Collects everything, which imports each module of genlib. Then it runs the marker's own tests.
TESTS = """
import pytest

class MarkerOnly:
    def pytest_collection_modifyitems(self, items):
        items[:] = [item for item in items if item.nodeid.startswith("tests/coursework/")]

options = ["-q", "-p", "no:cacheprovider", "-k", "not runs_quietly", "--doctest-modules"]
raise SystemExit(pytest.main([*options, "genlib", "tests"], [MarkerOnly()]))
"""


def test_every_test_is_collected_and_the_markers_pass_or_are_skipped():
    command = [sys.executable, "-c", HIDE + TESTS]
    done = subprocess.run(command, cwd=ROOT, capture_output=True, text=True)
    assert done.returncode == 0, done.stdout + done.stderr
    assert " passed" in done.stdout and " skipped" in done.stdout


@pytest.mark.parametrize("command", ["release", "mark"])
def test_releasing_and_marking_are_refused_at_once(command, tmp_path, monkeypatch):
    monkeypatch.delattr("os.killpg", raising=False)
    (master := tmp_path / "master.ipynb").touch()
    more = [master, "--secret", tmp_path / "secret"] if command == "mark" else []
    result = genlib(command, master, *more, "--out", tmp_path / "out")
    assert result.exit_code == 1 and "On Windows, use WSL" in result.output
    assert list(tmp_path.iterdir()) == [master]
