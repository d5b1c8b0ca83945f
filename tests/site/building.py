"""Writing and building a small book."""

import os
import subprocess
import sys
from pathlib import Path

import nbformat
from nbformat.v4 import new_code_cell, new_markdown_cell, new_notebook

ROOT = Path(__file__).parents[2]
MACHINERY = [
    f"book/_{name}" for name in ("edition", "ext", "practice", "python", "static", "tools")
]


def text(source, *tags):
    return new_markdown_cell(source, metadata={"tags": list(tags)})


def code(source, *tags):
    return new_code_cell(source, metadata={"tags": list(tags)})


def write(path, *cells):
    path.parent.mkdir(parents=True, exist_ok=True)
    kernel = {"name": "python3", "display_name": "Python", "language": "python"}
    nbformat.write(new_notebook(cells=list(cells), metadata={"kernelspec": kernel}), path)


def build(folder, *flags, **environ):
    services = ("GITHUB_", "CI_", "READTHEDOCS")
    clean = {key: value for key, value in os.environ.items() if not key.startswith(services)}
    command = [sys.executable, "-c", "from jupyter_book.cli.main import main; main()", "build", "."]
    return subprocess.run(
        [*command, "-W", "-n", "--keep-going", *flags],
        cwd=folder,
        env=clean | environ,
        capture_output=True,
        text=True,
    )


def built(folder, *flags, **environ):
    """Build, and return the notebooks that were executed."""
    log = folder / "_build/runs.log"
    log.parent.mkdir(exist_ok=True)
    log.write_text("")
    result = build(folder, *flags, **environ)
    assert result.returncode == 0, result.stdout + result.stderr
    assert "encrypt" not in result.stdout + result.stderr
    return sorted(log.read_text().split())
