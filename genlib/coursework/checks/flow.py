"""Which statements an answer comes from, as far as their text shows."""

import ast
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field

Function = ast.FunctionDef | ast.AsyncFunctionDef
Definition = Function | ast.ClassDef

_COMPREHENSIONS = ast.ListComp, ast.SetComp, ast.DictComp, ast.GeneratorExp
_BLOCKS = ast.stmt, ast.ExceptHandler, ast.match_case


def reads(node: ast.AST) -> set[str]:
    """The names that code takes from the scope round it."""
    if isinstance(node, ast.Name):
        return {node.id} if isinstance(node.ctx, ast.Load) else set()
    names = set[str]().union(*map(reads, ast.iter_child_nodes(node)))
    if isinstance(node, ast.AugAssign):
        return names | binds(node.target)
    if isinstance(node, _COMPREHENSIONS):
        own = set[str]().union(*(binds(each.target) for each in node.generators))
        return names - own | reads(node.generators[0].iter)
    if isinstance(node, Function | ast.Lambda):
        body = node.body if isinstance(node.body, list) else []
        own = _parameters(node).union(*map(binds, body)) - _declared(node)
        return names - own | reads(node.args)
    return names


def binds(node: ast.AST) -> set[str]:
    """The names that code gives a value to. ``from x import *`` binds ``*``."""
    match node:
        case ast.FunctionDef() | ast.AsyncFunctionDef() | ast.ClassDef():
            return {node.name}
        case ast.Name(name, ast.Store() | ast.Del()):
            return {name}
        case ast.alias():
            return {node.asname or node.name.partition(".")[0]}
        case ast.comprehension() | ast.Lambda():
            return set()
        case ast.Assign(value=ast.Constant(value)) if value is ...:  # a gap, as it was handed out
            return set()
    return set[str]().union(*map(binds, ast.iter_child_nodes(node)))


def changes(node: ast.AST) -> set[str]:
    """The names whose values code may alter in place, as in ``a[0] = 1`` or ``a.append(1)``."""
    match node:
        case ast.FunctionDef() | ast.AsyncFunctionDef() | ast.ClassDef():
            return set()
        case ast.Expr(ast.Call(ast.Attribute(target))):
            return _root(target)
        case ast.Attribute(target, ctx=ast.Store()) | ast.Subscript(target, ctx=ast.Store()):
            return _root(target)
    return set[str]().union(*map(changes, ast.iter_child_nodes(node)))


def _root(node: ast.expr) -> set[str]:
    while isinstance(node, ast.Attribute | ast.Subscript):
        node = node.value
    return {node.id} if isinstance(node, ast.Name) else set()


def _parameters(function: Function | ast.Lambda) -> set[str]:
    return {node.arg for node in ast.walk(function.args) if isinstance(node, ast.arg)}


def _declared(function: ast.AST) -> set[str]:
    outer = (node for node in ast.walk(function) if isinstance(node, ast.Global | ast.Nonlocal))
    return {name for node in outer for name in node.names}


@dataclass
class Origin:
    """The code that some values come from, the names that it reads, and those it never set."""

    nodes: list[ast.AST] = field(default_factory=list)
    names: set[str] = field(default_factory=set)
    unset: set[str] = field(default_factory=set)


def origin(body: Sequence[ast.stmt], names: Iterable[str]) -> Origin:
    """Work backwards from these names, and from anything returned, to the code that they need."""
    search = _Search(body)
    search.want(set(names))
    search.through(body, certain=True)
    return search.found


def result_of(function: Function) -> Origin:
    """The code in a function that bears on what it returns, or on what it was given."""
    own = set[str]().union(*map(binds, function.body))
    return origin(function.body, (_parameters(function) - own) | _declared(function))


class _Search:
    def __init__(self, body: Sequence[ast.stmt]) -> None:
        self.found = Origin()
        self._defined = {node.name: node for node in body if isinstance(node, Definition)}
        imports = (node for node in _statements(body) if isinstance(node, ast.Import))
        self._modules = set[str]().union(*map(binds, imports))

    def want(self, names: set[str]) -> None:
        new = names - self.found.unset
        self.found.names |= new
        self.found.unset |= new
        for name in new & self._defined.keys():  # a function reads its globals when it is called
            self.want(reads(self._defined[name]))

    def through(self, body: Sequence[ast.AST], *, certain: bool) -> None:
        for node in reversed(body):
            if _inner(node):
                self._compound(node)
            elif self._matters(node):
                self.found.nodes.append(node)
                if certain:
                    self.found.unset -= binds(node)
                if not isinstance(node, Definition) or self._defined.get(node.name) is not node:
                    self.want(reads(node))

    def _compound(self, node: ast.AST) -> None:
        before = len(self.found.nodes)
        for _ in range(2 if isinstance(node, ast.For | ast.While) else 1):
            self.through(_inner(node), certain=False)
        head = [part for part in ast.iter_child_nodes(node) if not isinstance(part, _BLOCKS)]
        if len(self.found.nodes) > before or any(map(self._matters, head)):
            self.found.nodes += head
            self.want(set[str]().union(*map(reads, head)))

    def _matters(self, node: ast.AST) -> bool:
        match node:
            case ast.Return() | ast.Expr(ast.Yield() | ast.YieldFrom()):
                return True
        return bool((binds(node) | (changes(node) - self._modules)) & self.found.unset)


def _inner(node: ast.AST) -> list[ast.AST]:
    """The statements directly inside an ``if``, a loop or the like."""
    parts = [] if isinstance(node, Definition) else ast.iter_child_nodes(node)
    return [part for part in parts if isinstance(part, _BLOCKS)]


def _statements(body: Sequence[ast.AST]) -> Iterator[ast.AST]:
    for node in body:
        yield node
        yield from _statements(_inner(node))
