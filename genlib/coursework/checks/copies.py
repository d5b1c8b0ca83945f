"""Run code on copies of all that it can reach in a notebook, so that it changes nothing there."""

import contextlib
import copy
import gc
import itertools
import random
import sys
import warnings
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from types import CodeType, FrameType, FunctionType, GeneratorType, ModuleType
from typing import Any

import numpy as np

_NUMPY_RANDOM: Any = np.random
# Their methods are imported by name, and must stay bound to the ones that `seed` sets.
_GLOBAL_GENERATORS = random.seed.__self__, _NUMPY_RANDOM.rand.__self__  # type: ignore[attr-defined]


@dataclass
class Reach:
    """What code can get at: global names, other places that hold state, and what is not copied."""

    names: set[str] = field(default_factory=set)
    attributes: list[tuple[Any, str]] = field(default_factory=list)
    shared: list[Any] = field(default_factory=lambda: [*_GLOBAL_GENERATORS])


def reach(namespace: dict[str, Any], names: Iterable[str]) -> Reach:
    """Follow these names through the notebook's own functions, classes and containers."""
    found, seen = Reach(), {id(namespace)}
    artist = getattr(sys.modules.get("matplotlib.artist"), "Artist", ())

    def look_up(wanted: Iterable[str]) -> list[Any]:
        new = (namespace.keys() & set(wanted)) - found.names
        found.names |= new
        return [namespace[name] for name in new]

    waiting = look_up(names)
    while waiting:
        if id(item := waiting.pop()) in seen:
            continue
        seen.add(id(item))
        if isinstance(item, FunctionType):
            if item.__globals__ is namespace:
                found.attributes += _state_of_function(item)
                waiting += look_up(_global_names(item.__code__))
            waiting += [item.__closure__, item.__defaults__, item.__kwdefaults__, vars(item)]
        elif isinstance(item, type):
            if item.__module__ == namespace.get("__name__", "builtins") != "builtins":
                found.attributes += _state_of_class(item)
                waiting += [*vars(item).values(), *item.__bases__]
        elif isinstance(item, (ModuleType, FrameType, artist)) or type(item) is object:
            found.shared.append(item)
        else:
            waiting += [x for x in gc.get_referents(item) if type(x) not in (int, float, str)]
    return found


def _global_names(code: CodeType) -> set[str]:
    inner = (_global_names(each) for each in code.co_consts if isinstance(each, CodeType))
    return set(code.co_names).union(*inner)


def _state_of_function(function: FunctionType) -> list[tuple[Any, str]]:
    own = [(function, name) for name in ("__defaults__", "__kwdefaults__", "__dict__")]
    return [*own, *((cell, "cell_contents") for cell in function.__closure__ or ())]


def _state_of_class(cls: type) -> list[tuple[Any, str]]:
    data = (name for name, value in vars(cls).items() if not hasattr(value, "__get__"))
    return [(cls, name) for name in data if not name.startswith("__")]


def copied(value: Any, memo: dict[int, Any]) -> Any:
    """A deep copy or, of something like an open file, the thing itself."""
    before = len(memo)
    try:
        return copy.deepcopy(value, memo)
    except Exception:
        for key in list(memo)[before:]:  # half-made copies
            del memo[key]
        return value


def sharing(found: Reach) -> dict[int, Any]:
    """A memo for ``copied``."""
    return {id(item): item for item in found.shared}


@contextlib.contextmanager
def on_copies(namespace: dict[str, Any], names: Iterable[str]) -> Iterator[None]:
    """Put copies in place of what these names reach, and afterwards put everything back."""
    found = reach(namespace, names)
    memo, stand_ins = sharing(found), {}
    for name in found.names:
        if isinstance(namespace[name], GeneratorType):
            namespace[name] = itertools.tee(namespace[name], 1)[0]  # which can be copied
        is_tee = isinstance(namespace[name], type(itertools.tee(())[0]))
        stand_ins[name] = copy.copy(namespace[name]) if is_tee else copied(namespace[name], memo)
    with bound(namespace, namespace | stand_ins), _settings_kept(), contextlib.ExitStack() as undo:
        for owner, name in found.attributes:
            with contextlib.suppress(AttributeError, TypeError, ValueError):  # empty or read-only
                original = getattr(owner, name)
                setattr(owner, name, copied(original, memo))
                undo.callback(setattr, owner, name, original)
        yield


@contextlib.contextmanager
def bound(namespace: dict[str, Any], values: dict[str, Any]) -> Iterator[None]:
    """Let the namespace hold just these values for a while."""
    before = dict(namespace)
    _rebind(namespace, values)
    try:
        yield
    finally:
        _rebind(namespace, before)


def _rebind(namespace: dict[str, Any], values: dict[str, Any]) -> None:
    for name in namespace.keys() - values.keys():
        del namespace[name]
    namespace.update(values)


@contextlib.contextmanager
def _settings_kept() -> Iterator[None]:
    """Keep the global random numbers, the handling of warnings, and pyplot's open figures."""
    with contextlib.ExitStack() as undo, np.errstate(), warnings.catch_warnings():
        undo.callback(random.setstate, random.getstate())
        undo.callback(_NUMPY_RANDOM.set_state, _NUMPY_RANDOM.get_state(legacy=False))
        if helpers := sys.modules.get("matplotlib._pylab_helpers"):
            undo.callback(helpers.Gcf.figs.update, dict(helpers.Gcf.figs))
            helpers.Gcf.figs.clear()
        undo.callback(_close_figures)
        yield


def _close_figures() -> None:
    if pyplot := sys.modules.get("matplotlib.pyplot"):
        pyplot.close("all")
