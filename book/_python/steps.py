"""Which of a chapter's statements a piece of code needs, as far as their text shows."""

import ast
import hashlib
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cache

from genlib.coursework.checks import flow

ANY = "*"  # what `from x import *` binds
# Calls that change what they are called on, even where their value is used.
CHANGING = {"fit", "pop", "setdefault"}


def digest(*parts: object) -> str:
    return hashlib.sha256(repr(parts).encode()).hexdigest()[:16]


@dataclass(frozen=True, eq=False)
class Step:
    """A top-level statement, and the step that last set each name that it may read.

    Two steps have the same ``key`` if they are the same code on the same inputs.
    """

    node: ast.stmt
    source: str  # of its whole cell
    inputs: dict[str, "Step"]
    writes: frozenset[str]
    key: str


def free(body: Iterable[ast.stmt]) -> set[str]:
    """The names whose earlier values these statements may need."""
    wanted: set[str] = set()
    own: set[str] = set()
    for node in body:
        if isinstance(node, ast.For):
            inside = free(node.body) | free(node.orelse)
            reads = flow.reads(node.iter) | inside - flow.binds(node.target)
        elif isinstance(node, ast.If | ast.While | ast.Try | ast.Match | ast.Delete):
            reads = flow.reads(node) | flow.binds(node)  # it may leave a name as it was
        else:
            reads = flow.reads(node)
        wanted |= reads - own
        own |= binds(node)
    return wanted


def binds(node: ast.stmt) -> set[str]:
    """Unlike a submission's, a gap here is a value like any other."""
    targets = node.targets if isinstance(node, ast.Assign) else []
    return flow.binds(node).union(*map(flow.binds, targets))


def changed(node: ast.AST) -> set[str]:
    """The names whose values a statement changes in place."""
    if isinstance(node, flow.Definition | ast.Lambda):
        return set()
    names = flow.changes(node).union(*map(changed, ast.iter_child_nodes(node)))
    match node:
        case ast.For(target, over) if names & flow.binds(target):  # each is also held by a name
            names |= flow.reads(over)
        case ast.ListComp() | ast.SetComp() | ast.DictComp() | ast.GeneratorExp():
            for loop in reversed(node.generators):
                if names & (held := flow.binds(loop.target)):
                    names = names - held | flow.reads(loop.iter)
        case ast.Call(ast.Attribute(attr=method)) if method in CHANGING:
            names |= flow.changes(ast.Expr(node))
        case ast.Expr(ast.Call(ast.Name(called) | ast.Attribute(attr="shuffle" as called), given)):
            if called != "print":  # its value is thrown away, so it is called for its effect
                names |= {each.id for each in given if isinstance(each, ast.Name)}
    return names


def is_generator(node: ast.AST) -> bool:
    """Whether a statement names a source of random numbers, which any use moves on."""
    match node:
        case ast.Assign(value=ast.Call(ast.Attribute(attr=called) | ast.Name(called))):
            return called == "default_rng"
    return False


def read_later(node: ast.stmt) -> set[str]:
    """The names that the functions in a statement will look up when they are called."""
    functions = (n for n in ast.walk(node) if isinstance(n, flow.Function | ast.Lambda))
    return set[str]().union(*map(flow.reads, functions)) & flow.reads(node)


@dataclass(frozen=True)
class Statement:
    """What can be told from a statement alone."""

    node: ast.stmt
    code: str
    reads: set[str]
    reads_later: set[str]
    binds: set[str]
    changes: set[str]
    generators: set[str]


@cache
def statements(source: str) -> list[Statement]:
    def read(node: ast.stmt) -> Statement:
        makers = [] if isinstance(node, flow.Definition) else filter(is_generator, ast.walk(node))
        generators = set[str]().union(*map(flow.binds, makers))
        names = free([node]), read_later(node), binds(node), changed(node), generators
        return Statement(node, digest(ast.dump(node)), *names)

    return [read(node) for node in ast.parse(source).body]


class Trail:
    """Follows a chapter from its top, and knows which step last set each name."""

    def __init__(self) -> None:
        self._writers: dict[str, Step] = {}
        self._later: dict[str, set[str]] = {}
        self._generators: set[str] = set()
        self._imported: set[str] = set()

    def inputs(self, names: Iterable[str]) -> dict[str, Step]:
        """The steps that set these names, and any names that their functions read."""
        wanted = list(names)
        for name in wanted:  # the list grows as it is read
            wanted += self._later.get(name, set()).difference(wanted)
        found = {name: self._writers.get(name, self._writers.get(ANY)) for name in sorted(wanted)}
        return {name: step for name, step in found.items() if step}

    def add(self, source: str) -> Sequence[Step]:
        """Go on through one more cell."""
        return [self._add(statement, source) for statement in statements(source)]

    def _add(self, it: Statement, source: str) -> Step:
        inputs = self.inputs(it.reads)
        drawn_on = set() if isinstance(it.node, flow.Definition) else self._generators
        writes = it.binds | ((it.changes | drawn_on) & inputs.keys()) - self._imported
        key = digest(it.code, [(name, step.key) for name, step in inputs.items()])
        step = Step(it.node, source, inputs, frozenset(writes), key)

        later = it.reads_later.union(*(self._later.get(name, ()) for name in it.reads))
        self._later |= dict.fromkeys(it.binds, later)
        self._writers |= dict.fromkeys(writes, step)
        self._generators = self._generators - it.binds | it.generators
        self._imported -= it.binds
        if isinstance(it.node, ast.Import | ast.ImportFrom):
            self._imported |= it.binds
        return step
