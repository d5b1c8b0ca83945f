"""A chapter's cells and variables, on which its claims are checked."""

import contextlib
import io
import re
from itertools import islice
from pathlib import Path
from types import SimpleNamespace

import nbformat

from book._tools.runs import Run

BOOK = Path(__file__).parents[2] / "book"
CHAPTERS = sorted(path.stem for path in BOOK.glob("chapters/*.ipynb"))
# A python fence, and the text fence that holds its output if one follows directly.
FENCE = re.compile(r"```python\n(.*?)\n```(?:\s*```text\n(.*?)\n?```)?", re.S)


def cells(name, kind):
    notebook = nbformat.read(BOOK / "chapters" / f"{name}.ipynb", as_version=4)
    return [cell for cell in notebook.cells if cell.cell_type == kind]


def printed(code, variables):
    """Run the code, and return what it prints."""
    with contextlib.redirect_stdout(io.StringIO()) as out:
        exec(code, variables)
    return "\n".join(line.rstrip() for line in out.getvalue().rstrip().splitlines())


def run_chapter(name):
    """The chapter's variables, as they stood after the last cell of its one run."""
    return SimpleNamespace(**Run(BOOK / "chapters" / f"{name}.ipynb").variables())


def usually(claim):
    """Whether claim(seed) holds for at least 80 of the seeds 0 to 99."""
    successes = (seed for seed in range(100) if claim(seed))
    return len(list(islice(successes, 80))) == 80
