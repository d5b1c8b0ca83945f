"""Read a notebook, trusting nothing in it but its cells."""

import ast
import contextlib
import json
import re
import warnings
from dataclasses import dataclass, field
from typing import Any

from genlib.coursework.errors import Unreadable

ID_LINE = re.compile(r"^STUDENT_ID[ \t]*(?::[ \t]*\w+[ \t]*)?=(?!=)(.*)$", re.MULTILINE)


@dataclass(frozen=True)
class Cell:
    """A cell's type and text, and the JSON that it came from."""

    kind: str
    source: str
    raw: dict[str, Any] = field(default_factory=dict)


def read_cells(data: bytes) -> list[Cell]:
    """The cells of a notebook. It need not satisfy nbformat's schema, as many real ones do not."""
    try:
        cells = [
            Cell(cell["cell_type"], _text(cell.get("source", "")), cell)
            for cell in json.loads(data)["cells"]
        ]
    except (ValueError, RecursionError) as error:
        raise Unreadable(f"it is damaged, cut short or not a notebook ({error})") from error
    except (KeyError, TypeError, AttributeError) as error:
        raise Unreadable("it is JSON, but has no list of notebook cells") from error
    return cells


def _text(lines: str | list[str]) -> str:
    return "".join(lines).replace("\r\n", "\n").encode(errors="replace").decode()


def parse(source: str) -> ast.Module:
    """The syntax tree of a code cell, with its magics turned into Python."""
    with warnings.catch_warnings(action="ignore"):
        with contextlib.suppress(SyntaxError):
            return ast.parse(source)
        # Only now, since Python in the page checks exercises too, and has no IPython.
        from IPython.core.inputtransformer2 import TransformerManager

        return ast.parse(TransformerManager().transform_cell(source))


def statements(source: str) -> list[ast.stmt]:
    """A cell's statements, with those inside ``%%time`` and ``%%capture``, or none if faulty."""
    try:
        nodes = parse(source).body
    except (SyntaxError, ValueError, RecursionError, MemoryError):
        return []
    return [inner for node in nodes for inner in _unwrapped(node)]


def _unwrapped(node: ast.stmt) -> list[ast.stmt]:
    match node:
        case ast.Expr(
            ast.Call(
                ast.Attribute(attr="run_cell_magic" | "run_line_magic"),
                [ast.Constant("time" | "capture"), *_, ast.Constant(str(body))],
            )
        ):
            return statements(body)
    return [node]


def typed_id(cells: list[Cell]) -> str:
    """The last id that the notebook gives to ``STUDENT_ID``, wherever it was typed."""
    found = ""
    for cell in cells:
        for value in ID_LINE.findall(cell.source) if cell.kind == "code" else []:
            with contextlib.suppress(SyntaxError, ValueError, TypeError):
                found = str(ast.literal_eval(value[:300].strip())).strip() or found
    return found


def with_id(source: str, student_id: str) -> str:
    """The source, with ``STUDENT_ID`` set to this id."""
    return ID_LINE.sub(
        lambda _: f"STUDENT_ID = {json.dumps(student_id, ensure_ascii=False)}", source
    )
