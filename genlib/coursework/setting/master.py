"""Read a master notebook into its cells and its questions."""

import ast
import hashlib
import re
import textwrap
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from genlib.coursework.checks.evaluating import last_value
from genlib.coursework.errors import CourseworkError
from genlib.coursework.notebooks import ID_LINE, Cell, parse, read_cells, statements
from genlib.coursework.setting import markers
from genlib.coursework.setting.scheme import CodeQuestion, Mistake, WrittenQuestion

_QUESTION = re.compile(r"\b(?:Code|Written)Question\(")
_PRIVATE = re.compile(r"\b(?:CodeQuestion|WrittenQuestion)\b|\b(?:Check|Mistake)\(")
_LITTER = re.compile(r"\..*|~\$.*|.*~|__pycache__|__MACOSX|Thumbs\.db|desktop\.ini", re.IGNORECASE)


@dataclass
class Master:
    """An assignment. Cells are referred to by their index in ``cells``."""

    name: str
    cells: list[Cell]
    files: dict[str, bytes]
    questions: dict[int, CodeQuestion | WrittenQuestion] = field(default_factory=dict)
    answer_cells: dict[str, list[int]] = field(default_factory=dict)
    answer_names: set[str] = field(default_factory=set)

    @property
    def coded(self) -> list[CodeQuestion]:
        return [q for q in self.questions.values() if isinstance(q, CodeQuestion)]

    @property
    def written(self) -> list[WrittenQuestion]:
        return [q for q in self.questions.values() if isinstance(q, WrittenQuestion)]

    @property
    def title(self) -> str:
        prose = "\n".join(cell.source for cell in self.cells if cell.kind == "markdown")
        heading = re.search(r"^# +(.+)", prose, re.MULTILINE)
        return heading[1].strip() if heading else self.name

    @property
    def digest(self) -> str:
        """Changes whenever the cells' text or the data files do."""
        content = [(cell.kind, cell.source) for cell in self.cells], sorted(self.files.items())
        return hashlib.sha256(repr(content).encode()).hexdigest()

    def needs(self, code: str) -> list[str]:
        """The answers that a check reads."""
        tree = ast.parse(textwrap.dedent(code))
        own = _names(tree, ast.Store) | {"np", "genlib", "rng"}
        own |= {node.arg for node in ast.walk(tree) if isinstance(node, ast.arg)}
        return sorted((_names(tree, ast.Load) - own) & self.answer_names)

    def answers(self, question: CodeQuestion) -> set[str]:
        """The names that a question's own cells define, and that its checks read."""
        own = {name for source in self.solution(question) for name in defined(source)}
        return own & {name for check in question.checks for name in self.needs(check.code)}

    def solution(self, question: CodeQuestion, mistake: Mistake | None = None) -> list[str]:
        """The code of a question's answer cells, with a mistake made in it if one is given."""
        sources = [self.cells[index].source for index in self.answer_cells[question.name]]
        if mistake is None:
            return sources
        old, new = mistake.replace, mistake.by
        count = sum(body.count(old) for source in sources for body in solutions(source))
        if count != 1:
            raise CourseworkError(
                f"{question.name} has a mistake that replaces {old!r}. That text must occur once "
                f"in the question's solution, but occurs {count} times."
            )
        return [markers.SOLUTION.sub(lambda m: m[0].replace(old, new), s) for s in sources]

    def prompt(self, question: WrittenQuestion) -> str:
        """The Markdown that leads up to a model answer."""
        index = self.answer_cells[question.name][0]
        text = markers.SOLUTION.split(self.cells[index].source)[0].strip()
        if not text and self.cells[index - 1].kind == "markdown":
            text = self.cells[index - 1].source
        return re.sub(r"(?m)^#+ +(.*)", r"**\1**", text)

    def model_answer(self, question: WrittenQuestion) -> str:
        return solutions(self.cells[self.answer_cells[question.name][0]].source)[0].strip()


def is_scheme(cell: Cell) -> bool:
    """Whether a cell belongs to the marking scheme, which students never see."""
    return cell.kind == "code" and cell.source.strip().split("\n")[0].strip() == markers.SCHEME


def solutions(source: str) -> list[str]:
    """The text of each solution in a cell."""
    return [found["body"] for found in markers.SOLUTION.finditer(source)]


def defined(source: str) -> list[str]:
    """The names that code defines at the top level, in order."""
    names: list[str] = []

    def visit(node: ast.AST) -> None:
        if isinstance(node, ast.FunctionDef | ast.AsyncFunctionDef | ast.ClassDef):
            names.append(node.name)
        elif isinstance(node, ast.Name) and isinstance(node.ctx, ast.Store):
            names.append(node.id)
        elif not isinstance(node, ast.comprehension):
            for child in ast.iter_child_nodes(node):
                visit(child)

    parse(source)  # a syntax error stops here
    for statement in statements(source):
        visit(statement)
    return list(dict.fromkeys(names))


def _names(tree: ast.AST, use: type) -> set[str]:
    return {n.id for n in ast.walk(tree) if isinstance(n, ast.Name) and isinstance(n.ctx, use)}


def read_master(path: Path) -> Master:
    """Read a master and the files in the folder ``<its name>-data`` beside it."""
    data = path.with_name(f"{path.stem}-data")
    files = {
        file.relative_to(path.parent).as_posix(): file.read_bytes()
        for file in sorted(data.rglob("*"))
        if file.is_file() and not any(map(_LITTER.fullmatch, file.relative_to(data).parts))
    }
    try:
        master = Master(path.stem, read_cells(path.read_bytes()), files)
    except CourseworkError as error:
        raise CourseworkError(f"Cannot read {path}: {error}.") from error
    namespace: dict[str, Any] = {}
    for index in range(len(master.cells)):
        try:
            _read_cell(master, index, namespace)
        except Exception as error:  # the scheme is the lecturer's code, and may raise anything
            kind = "" if isinstance(error, CourseworkError) else f"{type(error).__name__}: "
            raise CourseworkError(f"{path.name}, cell {index + 1}: {kind}{error}") from error
    if not master.questions:
        raise CourseworkError(
            f"{path.name} has no questions. Is it the master? A question is the last line of a "
            f"code cell that begins {markers.SCHEME!r}."
        )
    if [len(ID_LINE.findall(c.source)) for c in master.cells if c.kind == "code"].count(1) != 1:
        raise CourseworkError(f'{path.name} needs one code cell with the line STUDENT_ID = "".')
    return master


def _read_cell(master: Master, index: int, namespace: dict[str, Any]) -> None:
    cell = master.cells[index]
    if is_scheme(cell):
        question = last_value(cell.source, namespace)
        is_question = isinstance(question, CodeQuestion | WrittenQuestion)
        if len(_QUESTION.findall(cell.source)) > is_question:
            raise CourseworkError("a question must be the last thing in a cell of its own.")
        if is_question:
            _add_question(master, index, question)
        return
    markers.validate(cell.source, code=cell.kind == "code")
    if _PRIVATE.search(cell.source):
        raise CourseworkError(
            f"this would show students the marking scheme. Begin the cell with {markers.SCHEME!r}."
        )
    if cell.kind == "code" and solutions(cell.source):
        supplied = {
            name
            for other in master.cells[:index]
            if other.kind == "code" and not is_scheme(other)
            for name in defined(other.source)
        }
        master.answer_names |= set(defined(cell.source)) - supplied


def _add_question(master: Master, index: int, question: CodeQuestion | WrittenQuestion) -> None:
    if question.name in master.answer_cells:
        raise CourseworkError(f"there is already a question called {question.name}.")
    kind = "code" if isinstance(question, CodeQuestion) else "markdown"
    own = [
        i
        for i in range(max(master.questions, default=-1) + 1, index)
        if master.cells[i].kind == kind and solutions(master.cells[i].source)
    ]
    count = sum(len(solutions(master.cells[i].source)) for i in own)
    if count == 0 or (kind == "markdown" and count > 1):
        raise CourseworkError(
            f"{question.name} needs a solution between {markers.BEGIN!r} and {markers.END!r} in a "
            f"{kind} cell after the previous question, but has {count}."
        )
    master.questions[index] = question
    master.answer_cells[question.name] = own
    if isinstance(question, CodeQuestion):
        if all(check.hidden for check in question.checks):
            raise CourseworkError(
                f"{question.name} needs a visible check, for check() to run. It may have points=0."
            )
        for check in question.checks:
            master.needs(check.code)
        for mistake in question.mistakes:
            master.solution(question, mistake)
