"""Reaching the parts of a chapter that its final variables do not show."""

from itertools import pairwise
from types import FunctionType, SimpleNamespace
from unittest.mock import Mock

from pytest import approx

from tests.chapters.running import FENCE, cells, printed


def offered(explorable, control):
    return explorable.controls[control].values


def start(explorable, control):
    return offered(explorable, control)[explorable.controls[control].start]


def caption_at(explorable, **values):
    """The caption at a state that a reader can reach with the controls."""
    for name, value in values.items():
        assert approx(value) in offered(explorable, name), f"{name} has no setting {value}"
    return explorable.caption(**values)


def solution(page, chapter, exercise):
    """The variables that an exercise's fenced code leaves behind."""
    heading = f"### Exercise {exercise}:"
    texts = cells(chapter, "markdown")
    [cell] = (after for task, after in pairwise(texts) if task.source.startswith(heading))
    variables = dict(vars(page))
    for code, _ in FENCE.findall(cell.source):
        printed(code, variables)
    return SimpleNamespace(**variables)


def rebound(function, **replacements):
    """A copy of a chapter's function, which sees other values for some of its globals."""
    names = function.__globals__ | replacements
    return FunctionType(function.__code__, names, argdefs=function.__defaults__)


def watched(function, *names):
    """A copy of a chapter's function, and a record of what it does with the named globals."""
    spies = {name: Mock(wraps=function.__globals__[name]) for name in names}
    return rebound(function, **spies), SimpleNamespace(**spies)
