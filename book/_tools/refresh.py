"""Run notebooks and store their text outputs, which nbval then holds them to.

Usage: python -m book._tools.refresh [NAME ...], where a name is a notebook's, such as capacity.
"""

import os
import sys
from pathlib import Path
from typing import Any

import nbformat
from nbclient import NotebookClient

BOOK = Path(__file__).parents[1]
FOLDED = {"hide-input", "remove-input"}
METADATA = {
    "kernelspec": {"display_name": "Python 3", "language": "python", "name": "python3"},
    "language_info": {"name": "python", "file_extension": ".py", "pygments_lexer": "ipython3"},
}


def notebooks() -> dict[str, Path]:
    """The notebooks that authors edit, by name."""
    patterns = "index.ipynb", "chapters/*.ipynb", "coursework/masters/*.ipynb"
    return {path.stem: path for pattern in patterns for path in sorted(BOOK.glob(pattern))}


def keep_text_only(cell: Any) -> None:
    """Drop pictures, widgets and timings, and fold in Jupyter what the site folds or removes."""
    tags = cell.metadata.get("tags", [])
    cell.metadata = {"tags": tags} if tags else {}
    if FOLDED.intersection(tags):
        cell.metadata |= {"jupyter": {"source_hidden": True}, "cellView": "form"}  # Lab, Colab
    for output in cell.get("outputs", []):
        if "data" in output:
            output.data, output.metadata = {"text/plain": output.data["text/plain"]}, {}


def execute(path: Path) -> Any:
    """The notebook, run as the site and nbval run it."""
    notebook = nbformat.read(path, as_version=4)
    options = {"resources": {"metadata": {"path": path.parent}}, "coalesce_streams": True}
    client = NotebookClient(notebook, kernel_name="python3", **options)
    return client.execute(env=os.environ | {"GENLIB_STATIC": "1"})


def refresh(path: Path) -> None:
    """Run one notebook and save it. If a cell fails, the file is left as it was."""
    notebook = execute(path)
    notebook.metadata = METADATA
    for cell in notebook.cells:
        keep_text_only(cell)
    nbformat.write(notebook, path)


def main(names: list[str]) -> None:
    """Refresh the named notebooks, or all of them."""
    known = notebooks()
    for name in names:
        if Path(name).stem not in known:
            sys.exit(f"There is no notebook called {name}. Choose from: {', '.join(known)}.")
    for name in names or known:
        refresh(known[Path(name).stem])
        print("Refreshed", name)


if __name__ == "__main__":
    main(sys.argv[1:])
