"""An exercise is several cells in Jupyter. On the site it is one box, which checks its answers."""

import json
from dataclasses import replace
from pathlib import Path

from sphinx.application import Sphinx

from book._practice.exercises import Code, Exercise, exercises_of
from book._practice.rendering import line, number_html
from book._python.cells import CHECKS, tags

from .edition import edition_of
from .running import bar, was_run


def to_answer(exercise: Exercise, *, solutions: bool) -> str:
    """The Markdown that goes between the task and its hint."""
    if isinstance(exercise.scheme, Code):
        code = f"```python\n{exercise.starter}\n```"
        actions = bar(exercise.starter_id, "Run", "Check", "Edit")
        return f'<div class="starter">\n\n{code}\n\n{actions}</div>'
    numbers = [(k, n if solutions else replace(n, working="")) for k, n in exercise.numbers.items()]
    boxes = "".join(number_html(n, f"answer-{name}", line(n.prompt)) for name, n in numbers)
    return boxes and f'<form class="boxes">{boxes}<button>Check</button></form>'


def join_cells(app: Sphinx, docname: str, source: list[str]) -> None:
    if not was_run(app, docname, source[0]):
        return
    notebook, path = json.loads(source[0]), Path(app.env.doc2path(docname))
    for exercise in exercises_of(notebook, path):
        task, *rest = exercise.cells
        answering = to_answer(exercise, solutions=edition_of(app).solutions)
        texts = "".join(task["source"]), answering, "".join(rest[-1]["source"])
        task["source"] = "\n\n".join(texts)
        notebook["cells"] = [cell for cell in notebook["cells"] if cell not in rest]
    notebook["cells"] = [cell for cell in notebook["cells"] if CHECKS not in tags(cell)]
    source[0] = json.dumps(notebook)


def connect(app: Sphinx) -> None:
    app.connect("source-read", join_cells, priority=200)  # before the folds and the boxes
