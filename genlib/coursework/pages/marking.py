"""The page on which written answers are marked. It is opened from a disk, with no server."""

import base64
import hashlib
import json
import re
from collections.abc import Callable
from dataclasses import asdict, dataclass
from importlib import resources

from genlib.coursework.marks.assignment import Assignment, Question
from genlib.coursework.marks.entries import Entry
from genlib.coursework.marks.files import file_name
from genlib.coursework.marks.saved import FORMAT
from genlib.coursework.pages.answers import answer_html
from genlib.coursework.pages.prose import prose
from genlib.coursework.pages.rendering import render
from genlib.coursework.results import Answer

CHUNK = 25  # answers in each script that the page loads
_SCRIPTS = "page entries drafts answers editing saving comments view keys marking"
_PICTURE = re.compile(r"data:image/(png|jpeg|gif|webp);base64,([A-Za-z0-9+/=\s]+)")


@dataclass(frozen=True)
class Task:
    """An answer to mark. ``opinions`` are the entries that stand for it, withdrawals included."""

    question: str
    label: str
    answer: Answer
    opinions: list[Entry]


def files(assignment: Assignment, marker: str, tasks: list[Task]) -> dict[str, bytes]:
    """``marking.html`` and all that it loads, by relative path. Answers keep their order."""
    made: dict[str, bytes] = {}
    questions = [
        _question(name, assignment.questions[name]) | {"tasks": _listed(asked, made)}
        for name in assignment.written
        if (asked := [task for task in tasks if task.question == name])
    ]
    data = {
        "format": FORMAT,
        "assignment": assignment.id,
        "marker": marker,
        "fileName": f"{file_name(assignment.name)}-{file_name(marker)}.json",
        "written": assignment.written,
        "questions": questions,
    }
    scripts = _scripts() if questions else []
    made["marking.html"] = render(
        "marking.html",
        assignment=assignment,
        marker=marker,
        data=data,
        scripts=scripts,
        hashes=[base64.b64encode(hashlib.sha256(s.encode()).digest()).decode() for s in scripts],
    )
    return made


def placed(files: dict[str, bytes], prefix: str = "") -> Callable[[str], str]:
    """A function that adds a picture to ``files``, and gives its path after ``prefix``.

    Any other data address is given back as it is. An SVG file could run a student's script if it
    were opened by itself.
    """

    def place(address: str) -> str:
        if not (found := _PICTURE.fullmatch(address)):
            return address if address.startswith("data:image/") else ""
        try:
            picture = base64.b64decode(found[2])
        except ValueError:
            return address
        return prefix + _add(files, "pictures", picture, found[1])

    return place


def _add(files: dict[str, bytes], folder: str, content: bytes, extension: str) -> str:
    """Named by its content, so that a page left open never loads what a later one wrote."""
    path = f"marking/{folder}/{hashlib.sha256(content).hexdigest()[:20]}.{extension}"
    files[path] = content
    return path


def _scripts() -> list[str]:
    folder = resources.files("genlib.coursework.pages") / "static"
    return [(folder / f"{name}.js").read_text(encoding="utf-8") for name in _SCRIPTS.split()]


def _question(name: str, question: Question) -> dict[str, object]:
    rubric = [line for line in question.rubric.splitlines() if line.strip()]
    lines = question.lines
    return {
        "name": name,
        "title": question.title,
        "points": question.points,
        "scheme": question.scheme,
        "ask": prose(question.ask),
        "model": prose(question.model),
        "rubric": "".join(map(prose, rubric)) if len(rubric) > len(lines) else "",
        "lines": [{"points": points, "text": text, "html": prose(text)} for points, text in lines],
    }


def _listed(tasks: list[Task], files: dict[str, bytes]) -> list[dict[str, object]]:
    """What the page knows of each answer at once. The answers themselves are added to ``files``."""
    listed: list[dict[str, object]] = []
    for start in range(0, len(tasks), CHUNK):
        some = tasks[start : start + CHUNK]
        answers = [[task.label, _answer(task.answer, placed(files))] for task in some]
        chunk = _add(files, "answers", f"Answers.receive({json.dumps(answers)});\n".encode(), "js")
        listed += [
            {"label": task.label, "chunk": chunk, "opinions": list(map(asdict, task.opinions))}
            for task in some
        ]
    return listed


def _answer(answer: Answer, place: Callable[[str], str]) -> dict[str, object]:
    html = answer_html(answer, place) if any(p.content.strip() for p in answer.parts) else ""
    return {"html": html, "notes": answer.notes, "shown": list(answer.shown.items())}
