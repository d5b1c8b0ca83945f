"""Running each notebook once. The site, `refresh` and the tests all read the same run.

A run is kept in ``_build/runs``, under a key made of everything that can change it.
"""

import json
import os
import pickle
from collections.abc import Iterable, Iterator
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import Any

import nbformat
from nbclient import NotebookClient
from nbclient.exceptions import CellExecutionError, CellTimeoutError, DeadKernelError
from traitlets.config import Config

import genlib
from book._tools import inputs
from book._tools.inputs import ROOT

RUNS = ROOT / "_build/runs"
MOST_AT_ONCE = 4  # a chapter may take 1 GB
TIMEOUT = 600  # seconds for a cell
# Like other pages, these cannot change a run unless its code names them.
APART = (
    *("tests", "benchmarks", "_config.yml", "_toc.yml", "edition.yml"),
    *("book/_ext", "book/_static", "book/_practice", "book/_python"),
    *("book/exercises", "book/problems", "book/_papers", "book/_edition", "book/slides"),
)
# Without keys a kernel talks over TCP in the clear, and says so.
ENCRYPTED = Config({"KernelManager": {"transport_encryption": "auto"}})


class RunFailed(Exception):
    """A notebook could not be run to its end."""


def code_cells(notebook: Any) -> list[Any]:
    return [cell for cell in notebook["cells"] if cell["cell_type"] == "code"]


def execute(notebook: Any, path: Path) -> None:
    """Give the notebook's cells their outputs, from a new kernel in the folder of ``path``."""
    client = NotebookClient(
        notebook,
        kernel_name="python3",
        timeout=TIMEOUT,
        coalesce_streams=True,
        config=ENCRYPTED,
        shutdown_kernel="immediate",  # asked to stop, ipykernel can trip on its own sockets
    )
    try:
        client.execute(cwd=path.parent, env=inputs.kernel_environ())
    except (CellExecutionError, CellTimeoutError, DeadKernelError) as error:
        raise RunFailed(f"{path.name} failed. {error}") from None
    for cell in code_cells(notebook):  # the kernel reports success if only the displaying fails
        errors = [output.traceback for output in cell.outputs if output.output_type == "error"]
        if errors and "raises-exception" not in cell.metadata.get("tags", []):
            raise RunFailed("\n".join([f"{path.name} failed.", *errors[0]]))


def sources(code: str) -> Iterator[Path]:
    """The files that this code might read."""
    yield from inputs.files(Path(genlib.__file__).parent)
    for path in inputs.files(ROOT):
        apart = inputs.is_page(path) or any(path.is_relative_to(ROOT / name) for name in APART)
        if not apart or path.name in code:
            yield path


class Run:
    """The outputs and the variables that a notebook's code gives, as things stand now."""

    def __init__(self, path: Path, notebook: Any = None) -> None:
        self.path, self.notebook = path, notebook or nbformat.read(path, as_version=4)
        code = [(cell.source, cell.metadata.get("tags")) for cell in code_cells(self.notebook)]
        files = [(str(file), inputs.digest(file)) for file in sources(str(code))]
        key = inputs.key(code, files, inputs.software(), inputs.settings(inputs.kernel_environ()))
        self._folder = RUNS / path.relative_to(ROOT).with_suffix("")
        self._outputs = self._folder / f"{key}.json"
        self._variables = self._folder / f"{key}.pickle"

    @property
    def is_kept(self) -> bool:
        return self._outputs.exists()

    def executed(self) -> Any:
        """The notebook, with its present text and the run's outputs."""
        if not self.is_kept:
            self.execute()
        kept = json.loads(self._outputs.read_text("utf-8"))
        for cell, outputs in zip(code_cells(self.notebook), kept, strict=True):
            cell.outputs = nbformat.from_dict(outputs)
        return self.notebook

    def variables(self) -> dict[str, Any]:
        """A fresh copy of the variables as they stood after the last cell."""
        if not self.is_kept:
            self.execute()
        return dict(pickle.loads(self._variables.read_bytes()))

    def execute(self) -> None:
        notebook = nbformat.from_dict(self.notebook)
        notebook.cells.append(nbformat.v4.new_code_cell(self.saving_code()))
        execute(notebook, self.path)
        self.keep([cell.outputs for cell in code_cells(notebook)[:-1]])

    def saving_code(self) -> str:
        """What the kernel must execute last, before `keep` is called."""
        self._folder.mkdir(parents=True, exist_ok=True)
        script = str(Path(__file__).with_name("variables.py"))
        save = f"__import__('runpy').run_path({script!r})['save']"
        return f"{save}(get_ipython(), {str(self._draft)!r})"

    @property
    def _draft(self) -> Path:
        return self._folder / f"{os.getpid()}.draft"

    def keep(self, outputs: list[Any]) -> None:
        """Replace any earlier run. Each file arrives whole, and the outputs arrive last."""
        for old in [*self._folder.glob("*.json"), *self._folder.glob("*.pickle")]:
            if old.stem != self._outputs.stem:
                old.unlink(missing_ok=True)
        self._draft.replace(self._variables)
        self._draft.write_text(json.dumps(outputs), "utf-8")
        self._draft.replace(self._outputs)


def complete(runs: list[Run]) -> list[Run]:
    """Run, side by side, each notebook whose run is not already kept."""

    def report(run: Run) -> None:
        run.execute()
        print("Ran", run.path.relative_to(ROOT).as_posix(), flush=True)

    with ThreadPoolExecutor(min(os.cpu_count() or 1, MOST_AT_ONCE)) as pool:
        list(pool.map(report, [run for run in runs if not run.is_kept]))
    return runs


def run_all(paths: Iterable[Path]) -> list[Run]:
    return complete([Run(path) for path in paths])
