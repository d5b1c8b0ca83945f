"""Notice when an answer comes from a call that its question forbids.

Calls are watched while a check runs. A variable was worked out before that, so the names in the
statements that made it are looked up instead. Either way an alias changes nothing, and a call
whose result is only printed or asserted does not count.
"""

import ast
import builtins
import inspect
import linecache
import os
import sys
from collections.abc import Iterator, Sequence
from types import CodeType, FrameType, ModuleType
from typing import Any, NamedTuple

from genlib.coursework.checks import flow
from genlib.coursework.notebooks import statements


def notice(question: str, forbid: Sequence[str]) -> str:
    """What the student's notebook says above the answer."""
    names = ", ".join(f"`{name}`" for name in forbid)
    return f"**Not allowed in {question}:** {names}. You may call these only to test your answer."


def broken(name: str) -> str:
    return f"Your answer uses `{name}`, which this question forbids. Work it out without that."


def look_up(name: str) -> Any:
    """What a dotted name stands for, or ``None`` if its package has not been imported."""
    first, *rest = name.split(".")
    return _follow(sys.modules.get(first) or getattr(builtins, first, None), rest)


def _follow(start: Any, attributes: Sequence[str]) -> Any:
    try:
        for attribute in attributes:
            start = getattr(start, attribute)
    except Exception:  # a property may raise anything
        return None
    return start


class _Call(NamedTuple):
    """What was called, what it belongs to, and the student's lines that led to it."""

    callee: CodeType | str
    module: str | None
    owner: type | None
    lines: tuple[tuple[str, int], ...]


class Watch:
    """While entered, it records the calls that the student's code makes."""

    def __init__(self, forbid: Sequence[str], namespace: dict[str, Any]) -> None:
        self._forbid, self._namespace = forbid, namespace
        self._last_words = {name.rpartition(".")[2] for name in forbid}
        self._prefixes = tuple(f"{name}." for name in forbid)
        self._calls: set[_Call] = set()

    def __enter__(self) -> None:
        if self._forbid:
            self._folder, self._profile = os.getcwd(), sys.getprofile()
            sys.setprofile(self._record)

    def __exit__(self, *_: object) -> None:
        if self._forbid:
            sys.setprofile(self._profile)

    def used_by(self, answers: Sequence[str]) -> str | None:
        """The first forbidden name that these answers come from."""
        for name in self._forbid:
            if (target := look_up(name)) is None:
                continue
            calls = (call for call in self._calls if _is_call_of(call, target))
            unseen = [a for a in answers if not (_can_be_watched(target) and self._is_own(a))]
            if any(all(_bears_on_result(*line) for line in call.lines) for call in calls) or any(
                _is_part_of(thing, target) for thing in _named_by(unseen, self._namespace)
            ):
                return name
        return None

    def _is_own(self, answer: str) -> bool:
        """Whether an answer is the student's own code, which runs when it is checked."""
        value = self._namespace[answer]
        is_code = inspect.isfunction(value) or inspect.isclass(value)
        return is_code and value.__module__ == self._namespace.get("__name__")

    def _is_theirs(self, frame: FrameType) -> bool:
        in_folder = frame.f_code.co_filename.rpartition(os.sep)[0] == self._folder
        return in_folder or frame.f_globals is self._namespace

    def _callers(self, frame: FrameType | None) -> Iterator[FrameType]:
        while frame and frame.f_code.co_filename != "<check>":
            if self._is_theirs(frame):
                yield frame
            frame = frame.f_back

    def _lines(self, frame: FrameType | None) -> tuple[tuple[str, int], ...]:
        return tuple((each.f_code.co_filename, each.f_lineno) for each in self._callers(frame))

    def _record(self, frame: FrameType, event: str, argument: Any) -> None:
        if event == "c_call" and self._is_theirs(frame):
            self._calls.add(
                _Call(argument.__qualname__, argument.__module__, None, self._lines(frame))
            )
        elif event == "call" and self._was_asked_for(frame):
            code, module = frame.f_code, frame.f_globals.get("__name__")
            self._calls.add(_Call(code, module, _owner(frame), self._lines(frame.f_back)))

    def _was_asked_for(self, frame: FrameType) -> bool:
        """Whether the student called this, or named it and reached it through a wrapper."""
        if frame.f_back and self._is_theirs(frame.f_back):
            return not self._is_theirs(frame)
        name = frame.f_code.co_name
        in_forbidden_module = f"{frame.f_globals.get('__name__')}.".startswith(self._prefixes)
        if name not in self._last_words and (not in_forbidden_module or _owner(frame)):
            return False
        named = (word for each in self._callers(frame.f_back) for word in each.f_code.co_names)
        return any(
            name in (word, getattr(self._namespace.get(word), "__name__", None)) for word in named
        )


def _owner(frame: FrameType) -> type | None:
    code = frame.f_code
    if not code.co_argcount or code.co_varnames[0] not in ("self", "cls"):
        return None
    first = frame.f_locals[code.co_varnames[0]]
    return first if isinstance(first, type) else type(first)


def _code_of(target: Any) -> CodeType | None:
    function = inspect.unwrap(getattr(target, "__func__", target))
    return function.__code__ if inspect.isfunction(function) else None


def _can_be_watched(target: Any) -> bool:
    """Python reports no call of compiled things such as NumPy's ufuncs."""
    if isinstance(target, type):
        return inspect.isfunction(inspect.getattr_static(target, "__init__"))
    return isinstance(target, ModuleType) or bool(_code_of(target))


def _within(module: str | None, package: ModuleType) -> bool:
    return f"{module}.".startswith(f"{package.__name__}.")


def _is_call_of(call: _Call, target: Any) -> bool:
    if isinstance(target, ModuleType):
        return _within(call.module, target)
    if isinstance(target, type):
        return call.owner is not None and issubclass(call.owner, target)
    if isinstance(call.callee, str):
        names = (getattr(target, name, None) for name in ("__qualname__", "__module__"))
        return (call.callee, call.module) == tuple(names)
    return call.callee is _code_of(target)


def _is_part_of(thing: Any, target: Any) -> bool:
    if isinstance(target, ModuleType):
        return callable(thing) and _within(getattr(thing, "__module__", None), target)
    if isinstance(target, type):
        return any(x is target for x in (thing, type(thing), getattr(thing, "__self__", None)))
    return getattr(thing, "__func__", thing) is getattr(target, "__func__", target)


def _bears_on_result(file: str, line: int) -> bool:
    """Whether a line of a function has a part in its result. With no source, it is taken to."""
    try:
        tree = ast.parse("".join(linecache.getlines(file)))
    except SyntaxError:
        return True
    around = [n for n in ast.walk(tree) if isinstance(n, flow.Function) and _spans(n, line)]
    return not around or any(_spans(node, line) for node in flow.result_of(around[-1]).nodes)


def _spans(node: ast.AST, line: int) -> bool:
    return any(getattr(part, "lineno", None) == line for part in ast.walk(node))


def _named_by(answers: Sequence[str], namespace: dict[str, Any]) -> Iterator[Any]:
    """These answers, and all that is named in the code that they came from."""
    if not answers:
        return
    yield from (namespace[name] for name in answers)
    cells = namespace.get("_ih", [])  # IPython's record of the cells that have run
    history = [node for source in cells for node in statements(source)]
    imported = dict(pair for node in history for pair in _imports(node))
    for node in _code_behind(flow.origin(history, answers)):
        outer = flow.reads(node)
        for first, *rest in filter(None, map(_dotted, ast.walk(node))):
            if first in outer:
                start = namespace[first] if first in namespace else imported.get(first, first)
                yield _follow(start if first in namespace else look_up(start), rest)


def _code_behind(found: flow.Origin) -> Iterator[ast.AST]:
    for node in found.nodes:
        if isinstance(node, flow.Function):
            yield from _code_behind(flow.result_of(node))
        else:
            yield node


def _imports(statement: ast.stmt) -> Iterator[tuple[str, str]]:
    """Each name that is imported, even inside a function, with the full name that it stands for."""
    for node in ast.walk(statement):
        if isinstance(node, ast.Import | ast.ImportFrom):
            start = f"{node.module}." if isinstance(node, ast.ImportFrom) else ""
            yield from ((each.asname or each.name, start + each.name) for each in node.names)


def _dotted(node: ast.AST) -> list[str]:
    if isinstance(node, ast.Attribute):
        return (start := _dotted(node.value)) and [*start, node.attr]
    return [node.id] if isinstance(node, ast.Name) else []
