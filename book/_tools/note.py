"""The note at the top of each stored chapter, for whoever opens it straight from the repository."""

import os
from pathlib import Path
from typing import Any

import nbformat

from book._tools.contents import CONTENTS
from genlib._delivery.install import committed_note, is_ours


def add_note(notebook: Any, path: Path) -> None:
    """Make the note the notebook's first cell, in place of any earlier one. Masters have none."""
    if path.parent.name != "masters":
        contents = Path(os.path.relpath(CONTENTS, path.parent)).as_posix()
        rest = [cell for cell in notebook.cells if not is_ours(cell)]
        notebook.cells = [nbformat.from_dict(committed_note(contents)), *rest]
