"""Inside a kernel: IPython runs each cell, but shows nothing and carries on past an error."""

import ast
import contextlib
import json
import os
import sys
from collections.abc import Callable
from typing import Any

from genlib.coursework.checks import flow, values
from genlib.coursework.running import drawing, installs

after_statement: list[Callable[[ast.stmt], None]] = []


def reply(shell: Any, outcome: str) -> None:
    """Attach some JSON to the kernel's answer to the present request."""
    shell.payload_manager.write_payload({"source": "genlib", "outcome": outcome}, single=False)


def adapt(shell: Any) -> None:
    _silence(shell)
    _carry_on(shell)
    installs.disarm(shell)
    shell.register_magic_function(lambda line: None, "line", "matplotlib")
    shell.register_magic_function(lambda line, cell: _run_body(shell, cell), "cell", "time")
    shell.events.register("post_run_cell", lambda result: drawing.show_open_figures())
    shell.user_ns.update(exit=sys.exit, quit=sys.exit)


def _run_body(shell: Any, cell: str) -> None:
    shell.run_cell(cell)


def _silence(shell: Any) -> None:
    def format_nothing(thing: Any, *_: Any, **__: Any) -> tuple[dict[str, Any], dict[str, Any]]:
        drawing.display(thing)
        return {}, {}

    sys.stdout = sys.stderr = open(os.devnull, "w")  # noqa: SIM115
    shell.display_formatter.format = format_nothing
    shell._tee = lambda channel: contextlib.nullcontext()  # IPython 9 keeps all that is printed


def _carry_on(shell: Any) -> None:
    """Run statements one by one, and report each error with the names that it left unset."""
    run_nodes = shell.run_ast_nodes
    running: list[ast.stmt] = []

    async def run_each(nodes: list[ast.stmt], name: str, interactivity: str, **how: Any) -> bool:
        for node in nodes:
            running.append(node)
            shown = interactivity if node is nodes[-1] else "none"
            await run_nodes([node], name, shown, **how | {"result": None})
            running.pop()
            for callback in after_statement:
                callback(node)
        return False

    def report(*_: Any, **__: Any) -> None:
        if error := sys.exc_info()[1]:
            names = [
                name for node in running[-1:] for name in flow.binds(node) | flow.changes(node)
            ]
            reply(shell, json.dumps(values.failure(error) | {"sets": sorted(names)}))

    shell.run_ast_nodes = run_each
    shell.showtraceback = shell.showsyntaxerror = shell.showindentationerror = report
