"""Evaluate a check, in the same way for marking and for a student's own ``check``."""

import ast
import builtins
import textwrap
from collections.abc import Sequence
from typing import Any

import numpy as np

import genlib
from genlib.coursework.checks import bans, copies, flow
from genlib.coursework.checks.reducing import plain
from genlib.coursework.checks.values import Outcome, failure


def last_value(code: str, namespace: dict[str, Any]) -> Any:
    """Run code as a notebook runs a cell, and return the value of its last line."""
    tree = ast.parse(textwrap.dedent(code))
    last = tree.body[-1] if tree.body else None
    if not isinstance(last, ast.Expr):
        exec(compile(tree, "<check>", "exec"), namespace)
        return None
    exec(compile(ast.Module(tree.body[:-1], []), "<check>", "exec"), namespace)
    return eval(compile(ast.Expression(last.value), "<check>", "eval"), namespace)


def names_in(code: str) -> set[str]:
    """The names that a check may take from the notebook."""
    return flow.reads(ast.parse(textwrap.dedent(code))) - {"np", "genlib", "rng"}


def evaluate(
    code: str,
    needs: Sequence[str],
    seed: int,
    namespace: dict[str, Any],
    forbid: Sequence[str] = (),
) -> Outcome:
    """The outcome of a check that reads the answers named in ``needs``. It leaves no trace."""
    for name in needs:
        if name not in namespace:
            return {"blank": f"`{name}` is not defined: its cell has not run"}
        if namespace[name] is ...:
            return {"blank": ""}
    watch = bans.Watch(forbid, namespace)
    try:
        with copies.on_copies(namespace, names_in(code)), watch:
            value = plain(last_value(code, seen_by_check(namespace, needs, seed)))
    except NotImplementedError as error:
        # IPython's refusal of input() is a subclass, and is no sign of a missing answer.
        return {"blank": ""} if type(error) is NotImplementedError else failure(error)
    except (Exception, SystemExit) as error:
        return failure(error)
    used = watch.used_by(needs)
    return {"forbidden": used} if used else {"value": value}


def seen_by_check(namespace: dict[str, Any], needs: Sequence[str], seed: int) -> dict[str, Any]:
    # A student's variable called `max` or `sum` must not break a check that calls the function.
    visible = {k: v for k, v in namespace.items() if k in needs or k not in vars(builtins)}
    return visible | {"np": np, "genlib": genlib, "rng": np.random.default_rng(seed)}
