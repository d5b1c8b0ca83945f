"""Running one cell as if the chapter had been run from its top, but doing only what it needs.

Each statement's results are kept, and all code works on copies of them. So a cell gives the same
result in whatever order the cells are run.
"""

import ast
import contextlib
import io
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, Literal

from book._python.errors import file_of
from book._python.steps import ANY, Step, Trail, free
from genlib.coursework.checks.copies import on_copies

Edits = Mapping[str, str]


@dataclass(frozen=True)
class Cell:
    """Later cells see only what a computing cell leaves behind."""

    id: str
    source: str
    kind: Literal["computing", "drawing", "exercise"]


def execute(source: str, body: Sequence[ast.stmt], namespace: dict[str, Any]) -> None:
    exec(compile(ast.Module(list(body), []), file_of(source), "exec"), namespace)


def run_as_cell(source: str, namespace: dict[str, Any]) -> None:
    """Run code, and print the value of its last line."""
    body = ast.parse(source, file_of(source)).body
    if not body or not isinstance(last := body[-1], ast.Expr) or source.rstrip().endswith(";"):
        return execute(source, body, namespace)
    execute(source, body[:-1], namespace)
    value = eval(compile(ast.Expression(last.value), file_of(source), "eval"), namespace)
    if value is not None:
        print(repr(value))


class Chapter:
    def __init__(self, cells: Iterable[Cell]) -> None:
        self.cells = {cell.id: cell for cell in cells}
        self._namespace: dict[str, Any] = {}  # only one, since every function holds on to it
        self._kept: dict[str, dict[str, Any]] = {}

    def _follow(
        self, edits: Edits, until: str | None = None, kinds: Collection[str] = ("computing",)
    ) -> tuple[Trail, dict[str, set[str]]]:
        """The trail as far as a cell, and the keys of the steps that each cell before it takes."""
        trail, keys = Trail(), {}
        for cell in self.cells.values():
            if cell.id == until:
                break
            if cell.kind in kinds:
                keys[cell.id] = {step.key for step in trail.add(edits.get(cell.id, cell.source))}
        return trail, keys

    def affected(self, cell: str, edits: Edits) -> list[str]:
        """The later cells whose results may change with the edit to this one."""
        others = {name: source for name, source in edits.items() if name != cell}
        now, was = (self._follow(e, kinds=("computing", "drawing"))[1] for e in (edits, others))
        return [name for name in now if name != cell and now[name] != was[name]]

    def _value(self, name: str, step: Step) -> Iterator[tuple[str, Any]]:
        if name not in self._kept.get(step.key, ()):
            with self._given(step.inputs) as namespace, contextlib.redirect_stdout(io.StringIO()):
                execute(step.source, [step.node], namespace)
                names = namespace.keys() if ANY in step.writes else step.writes & namespace.keys()
                self._kept[step.key] = {each: namespace[each] for each in names}
        if name in self._kept[step.key]:
            yield name, self._kept[step.key][name]

    @contextlib.contextmanager
    def _given(self, inputs: Mapping[str, Step]) -> Iterator[dict[str, Any]]:
        values = dict(pair for name, step in inputs.items() for pair in self._value(name, step))
        self._namespace.clear()
        self._namespace.update(values, __name__="__main__")
        with on_copies(self._namespace, values):
            yield self._namespace

    @contextlib.contextmanager
    def before(
        self, cell: str | None, source: str, edits: Edits, also: Iterable[str] = ()
    ) -> Iterator[dict[str, Any]]:
        """The variables that this code needs, in place of that cell or else after the last one."""
        names = free(ast.parse(source, file_of(source)).body).union(also)
        with self._given(self._follow(edits, cell)[0].inputs(names)) as namespace:
            namespace["_ih"] = [source]  # where the checks look for forbidden calls, as in IPython
            yield namespace

    def keep(self, cell: str, source: str, edits: Edits, namespace: Mapping[str, Any]) -> None:
        """Let later cells see this very run of an edited cell, which may have used no seed."""
        trail, earlier = self._follow(edits, cell)
        book = set[str]().union(*self._follow({})[1].values())
        lasting = book.union(*earlier.values())
        self._kept = {key: values for key, values in self._kept.items() if key in lasting}
        last = {name: step for step in trail.add(source) for name in step.writes}
        for name, step in last.items():
            if step.key not in book and name in namespace:
                self._kept.setdefault(step.key, {})[name] = namespace[name]
