"""The part of the marker that runs inside a kernel. It holds no secret and no expected value."""

import ast
import contextlib
import json
import os
import sys
from typing import Any

from IPython.core.getipython import get_ipython

import genlib.coursework
from genlib.coursework.checks import copies, evaluating, flow, values
from genlib.coursework.notebooks import parse, statements
from genlib.coursework.running import drawing, shell
from genlib.coursework.running.moments import Moment

MAX_FILE_BYTES = 100 * 2**20
MAX_REPLY_BYTES = 4 * 2**20

_shell: Any = get_ipython()
_empty: dict[str, Any] = {}
_answers: dict[str, list[str]] = {}
_moments: dict[str, Moment] = {}
_trial = contextlib.ExitStack()


def serve(request: str) -> None:
    """Carry out one request, and attach its outcome to the kernel's reply."""
    action, *arguments = json.loads(request)
    try:
        reply = json.dumps(globals()[action](*arguments) or {})
        if len(reply) > MAX_REPLY_BYTES:
            raise ValueError("the result is too large")
    except BaseException as error:
        reply = json.dumps(values.failure(error))
    shell.reply(_shell, reply)


def start(folder: str, memory: int) -> None:
    """Set the limits, and make the shell ready for a notebook's cells."""
    assert sys.platform != "win32"
    import resource  # Windows has none, and must still be able to import this module

    limits = {resource.RLIMIT_AS: memory, resource.RLIMIT_FSIZE: MAX_FILE_BYTES}
    for kind, size in {**limits, resource.RLIMIT_CORE: 0}.items():
        with contextlib.suppress(ValueError):  # a lower limit is in force, or macOS refuses
            resource.setrlimit(kind, (size, size))
    os.chdir(folder)
    shell.adapt(_shell)
    # Self-checks earn nothing, and would run a slow or endless answer once more.
    genlib.coursework.self_check = lambda examples, namespace: _remember
    _shell.user_ns["check"] = _remember
    _empty.update(_shell.user_ns)


def expect(student_id: str, answers: dict[str, list[str]]) -> None:
    """Learn whose notebook this is, and the names of each question's answers."""
    _shell.user_ns["STUDENT_ID"] = student_id
    _answers.update(answers)


def _remember(name: str) -> None:
    if name in _answers:
        _moments[name] = Moment(_shell.user_ns, _answers[name])


def evaluate(
    code: str, needs: list[str], seed: int, question: str, forbid: list[str]
) -> values.Outcome:
    """A check's outcome, with the names that have ``changed`` since the question was checked."""
    outcome = evaluating.evaluate(code, needs, seed, _shell.user_ns, forbid)
    moment = _moments.get(question)
    changed = moment and moment.changed(_shell.user_ns, evaluating.names_in(code))
    return outcome | {"changed": changed} if changed else outcome


def evaluate_earlier(
    code: str, needs: list[str], seed: int, question: str, forbid: list[str]
) -> values.Outcome:
    """The outcome that a check would have had when the question's ``check`` cell last ran."""
    with copies.bound(_shell.user_ns, _moments[question].values):
        return evaluating.evaluate(code, needs, seed, _shell.user_ns, forbid)


def collect_figures() -> None:
    drawing.collect()


def pictures() -> values.Outcome:
    return {"pictures": drawing.pictures()}


def substitute(sources: list[str], names: list[str]) -> None:
    """Run these cells apart, and use their values whenever the notebook sets one of the names."""
    apart = _empty | {"STUDENT_ID": _shell.user_ns["STUDENT_ID"]}
    for source in sources:
        exec(compile(parse(source), "cell", "exec"), apart)
    right = {name: apart[name] for name in names}

    def put_back(node: ast.stmt) -> None:
        for name in right.keys() & (flow.binds(node) | flow.changes(node)):
            _shell.user_ns[name] = copies.copied(right[name], {})

    def fill_gaps(node: ast.stmt) -> None:
        gaps = [name for name in right if _shell.user_ns.get(name, ...) is ...]
        _shell.user_ns.update({name: copies.copied(right[name], {}) for name in gaps})

    shell.after_statement.extend([put_back, fill_gaps])


def begin_trial(sources: list[str]) -> None:
    """Until the trial ends, these cells can be run without changing anything."""
    names = {name for source in sources for node in statements(source) for name in flow.reads(node)}
    _trial.enter_context(copies.on_copies(_shell.user_ns, names))


def end_trial() -> None:
    _trial.close()


def reset() -> None:
    """Forget every cell that has run."""
    _trial.close()
    _shell.user_ns.clear()
    _shell.user_ns.update(_empty)
    _shell.history_manager.reset(new_session=False)
    for name in ("_", "__", "___"):  # or IPython takes them for a user's own, and leaves them
        setattr(_shell.displayhook, name, _empty.get(name, ""))
