"""Python for the page, on the site: Pyodide and numpy, with our own code and data beside them."""

import shutil
import zipfile
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import genlib
from book._tools import pyodide
from book._tools.inputs import digest

FOLDER = "_static/python"
LIBRARY, OWN = Path(genlib.__file__).parent, Path(__file__).parents[1] / "_python"
# Of the coursework, only what checks an answer.
LEFT_OUT = ("notebook/", "_delivery/", "coursework/")
CHECKING = ("coursework/*.py", "coursework/checks/*.py", "coursework/setting/scheme.py")


def modules() -> Iterator[tuple[Path, str]]:
    """Each file that the page may import, and its place in the archive."""
    checking = {path for pattern in CHECKING for path in LIBRARY.glob(pattern)}
    for path in sorted(LIBRARY.rglob("*.py")):
        name = path.relative_to(LIBRARY).as_posix()
        if path in checking or not name.startswith(LEFT_OUT):
            yield path, f"genlib/{name}"
    yield from ((path, f"book/_python/{path.name}") for path in sorted(OWN.glob("*.py")))


def publish(site: Path) -> dict[str, Any] | None:
    """Copy it all into the site, and list it for the page. Gives None if Pyodide is missing."""
    folder = site / FOLDER
    shutil.rmtree(folder, ignore_errors=True)
    if not pyodide.STAMP.exists():
        return None
    shutil.copytree(pyodide.FOLDER, folder, ignore=shutil.ignore_patterns(pyodide.STAMP.name))
    shutil.copytree(LIBRARY / "datasets/files", folder / "data")
    shutil.copy(OWN / "worker.mjs", folder / "worker.js")  # some servers do not know .mjs
    with zipfile.ZipFile(folder / "book.zip", "w") as archive:
        for path, name in modules():  # with no dates, so that the same code is the same file
            archive.writestr(zipfile.ZipInfo(name), path.read_bytes(), zipfile.ZIP_DEFLATED)

    def listed(*patterns: str) -> list[dict[str, Any]]:
        paths = [path for pattern in patterns for path in sorted(folder.glob(pattern))]
        return [
            {
                "name": path.relative_to(folder).as_posix(),
                "size": path.stat().st_size,
                "version": digest(path)[:8],
            }
            for path in paths
        ]

    return {
        "runtime": listed(*pyodide.PYODIDE, "*.whl", "book.zip"),
        "data": listed("data/*"),
        "worker": listed("worker.js")[0],
        "editor": listed("editor.js")[0],
    }
