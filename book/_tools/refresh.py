"""Run notebooks and store their text outputs, which nbval then holds them to.

Usage: python -m book._tools.refresh [NAME ...], where a name is a notebook's, such as capacity.
"""

import contextlib
import re
import sys
from pathlib import Path
from typing import Any

import nbformat

from book._practice.checks import write_checks
from book._practice.exercises import BadExercise
from book._python.errors import explain
from book._tools import contents
from book._tools.note import add_note
from book._tools.optional import mark_ends
from book._tools.placeholders import NOTICE, stand_in
from book._tools.runs import Run, RunFailed, code_cells, complete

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


def fold(cell: Any, *, titled: bool) -> None:
    """Fold in JupyterLab and Colab what the site folds or removes, and drop other metadata."""
    tags = cell.metadata.get("tags", [])
    folded = bool(FOLDED.intersection(tags))
    cell.metadata = {"tags": tags} if tags else {}
    if folded:
        cell.metadata |= {"jupyter": {"source_hidden": True}, "cellView": "form"}
    if titled and cell.cell_type == "code":  # Colab folds a cell down to its title
        cell.source = re.sub(r"\A# (@title )?", "# @title " if folded else "# ", cell.source)


def unrun(cell: Any) -> None:
    """Drop counts, pictures and widgets. Each text form stays, beneath what a reader is shown."""
    cell.execution_count = None
    cell.outputs = [out for out in cell.outputs if "data" not in out or "text/plain" in out.data]
    for output in cell.outputs:
        if "data" in output:
            text = output.data["text/plain"]
            output.data, output.metadata = {"text/plain": text}, {}
            if html := stand_in(text):
                output.data["text/html"] = html
        if "execution_count" in output:
            output.execution_count = None


def shape(notebook: Any, path: Path) -> None:
    """Make a notebook that has been run into what is stored. Doing so again changes nothing."""
    notebook.metadata = METADATA
    mark_ends(notebook)
    code = code_cells(notebook)
    for cell in notebook.cells:
        # A master's code is released as it stands, and its copies must stay the same.
        fold(cell, titled=path.parent.name != "masters")
    for cell in code:
        unrun(cell)
    # The notice is an output, so running the notebook removes it. It has no text for nbval to miss.
    for first in code[:1]:
        first.outputs.insert(0, nbformat.v4.new_output("display_data", {"text/html": NOTICE}))


def prepared(path: Path) -> Run:
    """A run of the notebook with its exercises' checks renewed, and its code as it is stored."""
    notebook = nbformat.read(path, as_version=4)
    try:
        if path.parent.name == "chapters":
            with contextlib.chdir(path.parent):  # where its data is
                write_checks(notebook, path)
    except BadExercise as error:
        raise RunFailed(f"{path.name}: {error}") from None
    except Exception as error:  # from the chapter's own code, which the checks need
        raise RunFailed(f"{path.name} failed.\n{explain(error, '')}") from None
    for cell in code_cells(notebook):
        fold(cell, titled=path.parent.name != "masters")
    return Run(path, notebook)


def main(names: list[str]) -> None:
    """Refresh the named notebooks, or all of them, and the contents page."""
    known = notebooks()
    for name in names:
        if Path(name).stem not in known:
            sys.exit(f"There is no notebook called {name}. Choose from: {', '.join(known)}.")
    try:
        runs = complete(list(map(prepared, sorted({known[Path(n).stem] for n in names or known}))))
    except RunFailed as error:
        sys.exit(f"{error}\nNo notebook was changed.")
    for run in runs:
        notebook = run.executed()
        add_note(notebook, run.path)
        shape(notebook, run.path)
        nbformat.write(notebook, run.path)
        print("Refreshed", run.path.stem)
    contents.write()


if __name__ == "__main__":
    main(sys.argv[1:])
