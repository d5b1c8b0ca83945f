"""Write the student's notebook and the solution notebook from a master."""

import ast
import json
import re
from typing import Any

from nbformat import v4

from genlib.coursework.checks import bans
from genlib.coursework.notebooks import ID_LINE, Cell, parse, with_id
from genlib.coursework.setting import markers
from genlib.coursework.setting.master import Master, defined, is_scheme, solutions
from genlib.coursework.setting.scheme import CodeQuestion
from genlib.coursework.student import SELF_CHECK_FORMAT

PLACEHOLDER = "*Write your answer here, and keep the heading above.*"

_HOW_SHOWN = "tags", "jupyter", "cellView"
_METADATA = {
    "kernelspec": {"display_name": "Python 3", "language": "python", "name": "python3"},
    "language_info": {"name": "python"},
}


def version(master: Master, examples: dict[str, Any], *, solved: bool) -> list[Cell]:
    """The cells that are handed out, with the solutions or with gaps in their place."""
    cells: list[Cell] = []
    written = {master.answer_cells[q.name][0]: q.name for q in master.written}
    limited = {master.answer_cells[q.name][0]: q for q in master.coded if q.forbid}
    level = 1
    for index, cell in enumerate(master.cells):
        if index in limited:
            cells.append(Cell("markdown", bans.notice(limited[index].name, limited[index].forbid)))
        if is_scheme(cell):
            if isinstance(question := master.questions.get(index), CodeQuestion):
                cells.append(Cell("code", f'check("{question.name}")'))
        elif cell.kind == "code":
            source = _unmarked(cell.source) if solved else _with_gaps(cell.source, master)
            cells.append(Cell("code", with_id(source, ""), cell.raw))
            if ID_LINE.search(source):
                cells.append(_self_check_cell(examples))
        else:
            before, *rest = markers.SOLUTION.split(cell.source)
            prose = re.sub(r"(?s)```.*?```", "", before)
            level = [level, *map(len, re.findall(r"(?m)^(#+) ", prose))][-1]
            if index in written:
                _, body, after = rest
                heading = f"{'#' * min(level + 1, 6)} Answer to {written[index]}"
                answer = f"{heading}\n\n{body.strip() if solved else PLACEHOLDER}"
                texts = [before, answer, after]
            else:
                texts = [
                    _unmarked(cell.source) if solved else markers.SOLUTION.sub("", cell.source)
                ]
            cells += [Cell(cell.kind, text.strip(), cell.raw) for text in texts if text.strip()]
    return cells


def _unmarked(source: str) -> str:
    return markers.SOLUTION.sub(lambda found: found["body"].rstrip("\n"), source)


def _with_gaps(source: str, master: Master) -> str:
    """Leave a ``raise`` inside a function, and elsewhere ``name = ...`` for each name needed."""
    if not solutions(source):
        return source
    functions = [node for node in ast.walk(parse(source)) if isinstance(node, ast.FunctionDef)]
    wanted = {name for q in master.coded for c in q.checks for name in master.needs(c.code)}
    for cell in master.cells:
        if cell.kind == "code" and not is_scheme(cell):
            for guard in re.findall(r"\battempted\((.*?)\)", cell.source, re.DOTALL):
                wanted.update(re.findall(r"\w+", guard))

    def gap(found: re.Match[str]) -> str:
        indent, line = found["indent"], source.count("\n", 0, found.start()) + 1
        if any(f.lineno < line <= (f.end_lineno or 0) for f in functions):
            return f"{indent}raise NotImplementedError  # Replace this line with your code."
        names = [] if indent else [name for name in defined(found["body"]) if name in wanted]
        lines = ["# Your code here.", *([f"{name} = ..." for name in names] or ["pass"])]
        return "\n".join(indent + line for line in lines)

    return markers.SOLUTION.sub(gap, source)


def _self_check_cell(examples: dict[str, Any]) -> Cell:
    questions = ",\n".join(f"{json.dumps(k)}: {json.dumps(v)}" for k, v in examples.items())
    # JSON escapes every quote inside a string, so three in a row cannot end this one early.
    source = (
        "# Run this cell to set up check(). There is no need to read it.\n"
        "from genlib.coursework import self_check\n\n"
        f'check = self_check(r"""{{"format": {SELF_CHECK_FORMAT}, "questions": {{\n'
        f'{questions}\n}}}}""", globals())'
    )
    folded = {"jupyter": {"source_hidden": True}, "tags": ["hide-input"]}
    return Cell("code", source, {"metadata": folded})


def to_json(cells: list[Cell]) -> str:
    """A notebook with no outputs, and none of the master's metadata but how cells are shown."""
    make: dict[str, Any] = {
        "code": v4.new_code_cell,
        "markdown": v4.new_markdown_cell,
        "raw": v4.new_raw_cell,
    }
    nodes = []
    for number, cell in enumerate(cells, 1):
        shown = {k: v for k, v in cell.raw.get("metadata", {}).items() if k in _HOW_SHOWN}
        node = make[cell.kind](cell.source, id=f"cell-{number}", metadata=shown)
        attached = cell.raw.get("attachments", {})
        if used := {k: v for k, v in attached.items() if f"attachment:{k}" in cell.source}:
            node["attachments"] = used
        nodes.append(node)
    return str(v4.writes(v4.new_notebook(cells=nodes, metadata=_METADATA))) + "\n"
