"""The part of the marker that runs inside a kernel. It holds no secret and no expected value."""

import ast
import contextlib
import json
import os
import sys
from typing import Any

import numpy as np
from IPython.core.getipython import get_ipython

import genlib.coursework
from genlib.coursework import values

MAX_FILE_BYTES = 100 * 2**20
MAX_REPLY_BYTES = 4 * 2**20

_shell: Any = get_ipython()
_saved: dict[str, dict[str, Any]] = {}


def serve(request: str) -> None:
    """Carry out one request, and attach its outcome to the kernel's reply."""
    action, *arguments = json.loads(request)
    try:
        reply = json.dumps(globals()[action](*arguments) or {})
        if len(reply) > MAX_REPLY_BYTES:
            raise ValueError("the result is too large")
    except BaseException as error:
        reply = json.dumps(values.failure(error))
    _shell.payload_manager.write_payload({"source": "genlib", "outcome": reply})


def start(folder: str, memory: int) -> None:
    """Set the limits, and discard everything that would be printed or drawn."""
    assert sys.platform != "win32"
    import resource  # Windows has none, and must still be able to import this module

    limits = {resource.RLIMIT_AS: memory, resource.RLIMIT_FSIZE: MAX_FILE_BYTES}
    for kind, size in {**limits, resource.RLIMIT_CORE: 0}.items():
        with contextlib.suppress(ValueError):  # a lower limit is in force, or macOS refuses
            resource.setrlimit(kind, (size, size))
    os.chdir(folder)
    sys.stdout = sys.stderr = open(os.devnull, "w")  # noqa: SIM115
    _shell.display_formatter.format = lambda *args, **kwargs: ({}, {})
    # Self-checks earn nothing, and would run a slow or endless answer once more.
    genlib.coursework.self_check = lambda examples, namespace: _ignore
    _shell.user_ns.update(check=_ignore, exit=sys.exit, quit=sys.exit)
    save("empty")


def _ignore(name: str) -> None:
    pass


def run(source: str) -> None:
    code = _shell.transform_cell(source)
    tree = ast.parse(code, "cell")  # the shell would call an open bracket "incomplete input"
    exec(_shell.compile(tree, _shell.compile.cache(code), "exec"), _shell.user_ns)


def run_each(statements: list[str]) -> values.Outcome:
    """Run statements one by one, and carry on past those that fail."""
    errors = []
    for statement in statements:
        try:
            run(statement)
        except BaseException as error:
            errors.append(values.failure(error)["error"])
    return {"errors": errors}


def evaluate(code: str, needs: list[str], seed: int) -> values.Outcome:
    return values.evaluate(code, needs, seed, _shell.user_ns)


def save(name: str) -> None:
    _saved[name] = dict(_shell.user_ns)


def restore(name: str) -> None:
    """Go back to the saved names. Arrays are copied, as a mistake may write into one."""
    _shell.user_ns.clear()
    for key, value in _saved[name].items():
        writable = isinstance(value, np.ndarray) and value.flags.writeable
        _shell.user_ns[key] = value.copy("K") if writable else value
    if pyplot := sys.modules.get("matplotlib.pyplot"):
        pyplot.close("all")
