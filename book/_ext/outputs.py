"""Giving each notebook page the outputs of its run, so that MyST-NB need not execute it."""

import json
from pathlib import Path, PurePosixPath

from sphinx.application import Sphinx
from sphinx.environment import BuildEnvironment
from sphinx.errors import SphinxError

from book._tools.runs import Run, RunFailed, run_all

RUNS: dict[str, Run] = {}


def read_every_page(app: Sphinx, env: BuildEnvironment, *_: set[str]) -> set[str]:
    """A page's date says nothing of the library or the extension, and reading is quick."""
    return env.found_docs


def run_notebooks(app: Sphinx, env: BuildEnvironment, docnames: list[str]) -> None:
    def is_run(path: Path) -> bool:
        excluded = map(
            PurePosixPath(path.as_posix()).match, app.config.nb_execution_excludepatterns
        )
        return path.suffix == ".ipynb" and not any(excluded)

    paths = {name: path for name in docnames if is_run(path := Path(env.doc2path(name)).resolve())}
    try:
        RUNS.update(zip(paths, run_all(paths.values()), strict=True))
    except RunFailed as error:
        raise SphinxError(str(error)) from None


def insert_outputs(app: Sphinx, docname: str, source: list[str]) -> None:
    if run := RUNS.pop(docname, None):
        notebook = run.executed()
        notebook.metadata.setdefault("mystnb", {})["execution_mode"] = "off"
        source[0] = json.dumps(notebook)


def connect(app: Sphinx) -> None:
    app.connect("env-get-outdated", read_every_page)
    app.connect("env-before-read-docs", run_notebooks)
    app.connect("source-read", insert_outputs, priority=100)
