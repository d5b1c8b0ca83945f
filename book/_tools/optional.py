"""A notebook's optional parts: runs of cells tagged ``deeper``, which the site folds away."""

import re
from collections.abc import Iterator
from typing import Any

import nbformat

TAG = "deeper"
START = re.compile(
    r"\s*(?P<heading>#{1,6} [^\n]*\n)?\s*"
    r"(?P<summary>\*\*Optional: (?P<title>(?:(?!\n\s*\n).)+?)\*\*.*?)(?:\n\s*\n(?P<rest>.*))?",
    re.DOTALL,
)
END = "*End of the optional part.*\n\n---"


def is_optional(cell: Any) -> bool:
    return TAG in cell["metadata"].get("tags", [])


def start(cell: Any) -> re.Match[str] | None:
    """The pieces of a cell that begins an optional part."""
    return START.fullmatch("".join(cell["source"])) if cell["cell_type"] == "markdown" else None


def runs(cells: list[Any]) -> Iterator[list[Any]]:
    """The cells in order. Those of an optional part come together, and any other comes alone."""
    run: list[Any] = []
    for cell in cells:
        if run and not (is_optional(run[0]) and is_optional(cell) and not start(cell)):
            yield run
            run = []
        run.append(cell)
    if run:
        yield run


def text_cell(name: str, source: str, *tags: str) -> Any:
    cell = {"cell_type": "markdown", "id": name, "metadata": {"tags": list(tags)}, "source": source}
    return nbformat.from_dict(cell)


def mark_ends(notebook: Any) -> None:
    """Jupyter has no fold, so there a line follows each optional part. The site leaves it out."""
    cells = [cell for cell in notebook.cells if cell.source != END]
    notebook.cells = []
    ends = 0
    for run in runs(cells):
        notebook.cells += run
        if is_optional(run[0]):
            ends += 1
            notebook.cells.append(text_cell(f"optional-end-{ends}", END, "remove-cell"))
