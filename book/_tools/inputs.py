"""What a result can depend on: the project's files, the installed software and its settings."""

import hashlib
import os
import platform
import sys
from collections.abc import Iterator
from functools import cache
from importlib.metadata import distributions
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
PAPERS = ROOT / "my-papers"  # not in _build, which people delete, since it keeps the exams' seeds
GENERATED = {"__pycache__", "_build", "dist", "node_modules", "venv", PAPERS.name}
HIDDEN_SOURCES = {".binder", ".ci", ".github"}
# The beginnings of the names of the environment variables that our programs heed.
SETTINGS = (
    *("BOOK_", "GENLIB_", "PYTHON", "PYTEST_ADDOPTS", "IPYTHON", "JUPYTER", "MPL", "MATPLOTLIB"),
    *("NPY_", "OPENBLAS_", "OMP_", "MKL_", "VECLIB_", "LANG", "LC_", "TZ"),
)
# The cores are shared out a notebook or a test at a time, so each takes one.
ONE_THREAD = {"OPENBLAS_NUM_THREADS": "1", "OMP_NUM_THREADS": "1"}


def files(folder: Path) -> Iterator[Path]:
    """Every file under a folder, but for hidden and generated ones."""
    for path in sorted(folder.iterdir()):
        if path.name in GENERATED or (path.name[0] == "." and path.name not in HIDDEN_SOURCES):
            continue
        if path.is_dir():
            yield from files(path)
        elif path.is_file():
            yield path


def is_page(path: Path) -> bool:
    return path.suffix in (".ipynb", ".md")


def digest(path: Path) -> str:
    return hashlib.sha256(path.read_bytes()).hexdigest()


def key(*parts: object) -> str:
    """A short name that changes whenever any of the parts does."""
    return hashlib.sha256(repr(parts).encode()).hexdigest()[:16]


@cache
def software() -> str:
    installed = {f"{package.name} {package.version}" for package in distributions()}
    return key(sys.version, platform.platform(), platform.node(), sorted(installed))


def settings(environ: dict[str, str]) -> list[tuple[str, str]]:
    return sorted(item for item in environ.items() if item[0].startswith(SETTINGS))


def kernel_environ() -> dict[str, str]:
    """For a run that draws every state, and ignores the user's own IPython and matplotlib files.

    The settings of the book's tools are kept from it, so that naming a browser reruns no chapter.
    """
    given = {name: value for name, value in os.environ.items() if not name.startswith("BOOK_")}
    own = {"IPYTHONDIR": str(ROOT / "_build/ipython"), "MATPLOTLIBRC": os.devnull}
    return ONE_THREAD | given | own | {"GENLIB_STATIC": "1"}
