"""What a marking folder remembers of the master, so that only marking needs it."""

import hashlib
import re
import secrets
from dataclasses import dataclass

from genlib.coursework.setting.master import Master

_LINE = re.compile(r"(?:[-*] +)?(\d+(?:\.\d+)?)(?: *(?:points?|marks?))? *: +(.+)")


@dataclass(frozen=True)
class Question:
    """A question. Only a ``written`` one has the last three fields."""

    points: float
    title: str = ""
    written: bool = False
    ask: str = ""
    rubric: str = ""
    model: str = ""

    @property
    def lines(self) -> list[tuple[float, str]]:
        """The rubric's lines such as "2: names the leak", if they add up to the points."""
        found = [_LINE.fullmatch(line.strip()) for line in self.rubric.splitlines()]
        lines = [(float(line[1]), line[2]) for line in found if line]
        return lines if abs(sum(points for points, _ in lines) - self.points) < 1e-9 else []

    @property
    def scheme(self) -> str:
        """Changes with the rubric's words."""
        return hashlib.sha256("".join(self.rubric.split()).encode()).hexdigest()[:8]


@dataclass(frozen=True)
class Assignment:
    """``id`` is drawn when the folder is made, and ties a marker's file to that folder."""

    id: str
    name: str
    title: str
    questions: dict[str, Question]

    @property
    def written(self) -> list[str]:
        return [name for name, question in self.questions.items() if question.written]

    @property
    def coded(self) -> list[str]:
        return [name for name, question in self.questions.items() if not question.written]

    @property
    def points(self) -> dict[str, float]:
        return {name: question.points for name, question in self.questions.items()}

    @property
    def out_of(self) -> float:
        return sum(self.points.values())

    @property
    def coded_out_of(self) -> float:
        return sum(self.questions[name].points for name in self.coded)


def new_id() -> str:
    return secrets.token_hex(8)


def describe(master: Master, folder_id: str) -> Assignment:
    titles = {q.name: _title(master, q.name) for q in master.questions.values()}
    questions = {q.name: Question(q.points, titles[q.name]) for q in master.questions.values()}
    for q in master.written:
        ask, model = master.prompt(q), master.model_answer(q)
        questions[q.name] = Question(q.points, titles[q.name], True, ask, q.rubric, model)
    return Assignment(folder_id, master.name, master.title, questions)


def _title(master: Master, name: str) -> str:
    """From the heading that begins with the question's name, less that and its points."""
    prose = "\n".join(cell.source for cell in master.cells if cell.kind == "markdown")
    heading = re.search(rf"(?mi)^#+ +{name}\b[ :.)–—-]*(.*)", prose)
    return re.sub(r"\s*\([\d.]+ (points?|marks?)\)\s*$", "", heading[1]) if heading else ""
