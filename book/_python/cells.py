"""Sorting a notebook's cells into those that compute, those that draw, and the exercises'."""

import ast
import re
from collections.abc import Iterator
from typing import Any

from book._python.chapter import Cell

# The tags of the cells that hold an exercise's starter code, its numbers, and all the checks.
STARTER, ANSWERS, CHECKS = "starter", "answers", "checks"
IN_PLACE = "in-place"  # the tag of a question that makes no sense away from its chapter
# Jupyter's lines that only set the kernel up.
SETTING = re.compile(r"^%(matplotlib|config|load_ext|autoreload|pip)\b.*", re.M)


def tags(cell: Any) -> set[str]:
    return set(cell["metadata"].get("tags", []))


def defined(tree: ast.Module) -> Iterator[str]:
    """The names that a cell leaves behind, but for those of its loops."""
    for node in tree.body:
        if isinstance(node, ast.FunctionDef | ast.ClassDef):
            yield node.name
        elif isinstance(node, ast.Import | ast.ImportFrom):
            yield from (alias.asname or alias.name for alias in node.names)
        elif isinstance(node, ast.Assign):
            for target in node.targets:
                yield from (name.id for name in ast.walk(target) if isinstance(name, ast.Name))


def sorted_cells(notebook: Any) -> Iterator[Cell]:
    """The cells of plain Python. One that calls what a drawing cell defined also draws."""
    for_drawing: set[str] = set()
    for cell in notebook["cells"]:
        if cell["cell_type"] != "code" or tags(cell) & {ANSWERS, CHECKS}:
            continue
        name, source = cell["id"], SETTING.sub("", "".join(cell["source"]))
        try:
            tree = ast.parse(source)
        except SyntaxError:  # it has one of Jupyter's magics
            continue
        calls = (node.func for node in ast.walk(tree) if isinstance(node, ast.Call))
        called = {function.id for function in calls if isinstance(function, ast.Name)}
        only_imports = all(isinstance(node, ast.Import | ast.ImportFrom) for node in tree.body)
        plots = "matplotlib" in source and not only_imports
        if STARTER in tags(cell):
            yield Cell(name, source, "exercise")
        elif "genlib.notebook" in source or plots or called & for_drawing:
            for_drawing.update(defined(tree))
            yield Cell(name, source, "drawing")
        else:
            yield Cell(name, source, "computing")
