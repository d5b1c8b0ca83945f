"""What the page can run of a notebook that mixes its computing with pandas or pyplot."""

import ast
import re
import sys
from collections.abc import Collection, Iterable, Iterator

from book._python.steps import ANY, statements
from genlib.coursework.checks import flow

MAGIC = re.compile(r"^([ \t]*)(?:%(?!%)|!)[A-Za-z].*", re.M)


def without_magics(source: str) -> str:
    """Jupyter's own lines become ``pass``, so that the rest can be read as Python."""
    return MAGIC.sub(r"\1pass", source)


def imports(node: ast.AST) -> Iterator[str]:
    for each in ast.walk(node):
        if isinstance(each, ast.Import):
            yield from (alias.name for alias in each.names)
        elif isinstance(each, ast.ImportFrom):
            yield each.module or ""


def runnable(sources: Iterable[str], modules: Collection[str]) -> Iterator[tuple[str, bool]]:
    """For each cell, its statements that need no missing package, and whether that is all."""
    there = {*sys.stdlib_module_names, "numpy", "genlib", *modules}
    missing: set[str] = set()  # the names whose values the page cannot work out
    generators: set[str] = set()
    for source in sources:
        kept, found = [], statements(source)
        for it in found:
            absent = (
                name.startswith("genlib.notebook") or name.split(".")[0] not in there
                for name in imports(it.node)
            )
            generators |= it.generators
            if any(absent) or it.reads & missing:
                missing |= (it.binds | flow.changes(it.node) | it.reads & generators) - {ANY}
            else:
                missing -= it.binds
                kept.append(ast.unparse(it.node))
        yield (source, True) if len(kept) == len(found) else ("\n".join(kept), False)
