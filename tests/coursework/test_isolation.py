"""What each level allows, tried on the test's own file and loopback listener."""

import socket

import pytest

from genlib.coursework.errors import CourseworkError
from genlib.coursework.notebooks import Cell
from genlib.coursework.running import runner, sandbox
from genlib.coursework.running.kernel import Limits
from tests.coursework.support import not_on_windows

pytestmark = not_on_windows


@pytest.mark.parametrize("level", ["limits", "bubblewrap"])
def test_each_level_allows_what_the_guide_says(level, tmp_path, monkeypatch):
    if level == "bubblewrap" and not sandbox.bubblewrap_works():
        pytest.skip("bubblewrap does not work here")
    monkeypatch.setenv("LECTURERS_OWN", "private")
    (tmp_path / "notes").write_text("private")
    with socket.create_server(("127.0.0.1", 0)) as listener:
        attempts = [
            f"open({str(tmp_path / 'notes')!r}).read()",
            f"open({str(tmp_path / 'new')!r}, 'w').write('x')",
            f"socket.create_connection({listener.getsockname()}, timeout=2).close()",
            "os.environ['LECTURERS_OWN']",
            "len(bytearray(6 * 2**30))",
            "open('big', 'wb').truncate(200 * 2**20)",
            "'x' * 10_000_000",
            "open('errors-data/a.csv').read()",
        ]
        checks = [("evaluate", code, [], 0) for code in attempts]
        files = {"errors-data/a.csv": b"1"}
        run = runner.run(
            [Cell("code", "import os, socket")], checks, files, Limits(isolation=level)
        )
    outside = level == "limits"
    assert ["value" in o for o in run.outcomes] == [outside] * 3 + [False] * 4 + [True]
    assert (tmp_path / "new").exists() == outside


def test_bubblewrap_is_never_dropped_silently_when_demanded(monkeypatch):
    monkeypatch.setattr(sandbox, "bubblewrap_works", lambda: False)
    assert sandbox.choose("auto") == "limits"
    with pytest.raises(CourseworkError, match="--isolation limits"):
        sandbox.choose("bubblewrap")
