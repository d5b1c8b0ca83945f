"""``run.py`` without npm, and its server."""

import os
import socket
import subprocess
import sys
from urllib.request import urlopen

import pytest

import run


@pytest.fixture
def without_npm(monkeypatch):
    commands = []
    monkeypatch.setattr(run.shutil, "which", lambda *_, **__: None)
    monkeypatch.setattr(run, "attempt", lambda *command, **_: commands.append(command[0]) or 0)
    monkeypatch.setattr(run, "remove", lambda _: None)
    monkeypatch.delenv("CI", raising=False)
    return commands


def test_the_rest_is_built_without_npm_and_one_line_says_so(without_npm, capsys):
    run.build()
    assert without_npm == ["jupyter-book"]
    assert sum("npm" in line for line in capsys.readouterr().out.splitlines()) == 1


def test_in_continuous_integration_that_is_an_error(without_npm, monkeypatch):
    monkeypatch.setenv("CI", "true")
    with pytest.raises(SystemExit, match="1"):
        run.build()
    assert without_npm == []


def serve(site, port):
    environ = os.environ | {"BOOK_SITE": str(site), "PORT": str(port)}
    command = [sys.executable, "-m", "book._tools.serve"]
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.STDOUT}
    return subprocess.Popen(command, cwd=run.ROOT, env=environ, text=True, **pipes)


def test_the_site_is_served_at_the_address_that_is_printed(tmp_path):
    (tmp_path / "index.html").write_text("Front")
    with serve(tmp_path, 0) as server:
        try:
            assert urlopen(server.stdout.readline().split()[1]).read() == b"Front"
        finally:
            server.terminate()


def test_a_port_in_use_is_explained(tmp_path):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        said, _ = serve(tmp_path, taken.getsockname()[1]).communicate()
    assert "Set PORT to another" in said and "Traceback" not in said
