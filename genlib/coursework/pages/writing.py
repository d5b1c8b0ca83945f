"""Write a folder's pages: feedback, the answers to mark, and the summary of the class."""

import math
import statistics
from collections import Counter
from pathlib import Path
from typing import Any

from genlib.coursework.marks import files, sharing
from genlib.coursework.marks.gradebook import Gradebook
from genlib.coursework.marks.ledger import Verdict
from genlib.coursework.pages import feedback, marking
from genlib.coursework.pages.answers import answer_html
from genlib.coursework.pages.marking import Task
from genlib.coursework.pages.rendering import render

LECTURER = "lecturer"


def write_pages(book: Gradebook) -> None:
    assignment, everything = book.assignment, tasks(book)
    pages = {_feedback_path(row.student): feedback.page(book, row) for row in book.rows}
    if everything:
        pages |= marking.files(assignment, LECTURER, everything)
    place = marking.placed(pages, "../")
    for name in assignment.written:
        answers = [
            (task, answer_html(task.answer, place), _verdict(book, task))
            for task in everything
            if task.question == name
        ]
        pages[f"written/{name}.html"] = render(
            "written.html", book=assignment, name=name, answers=answers
        )
    pages["summary.html"] = render("summary.html", book=assignment, **_summary(book))
    for name, data in pages.items():
        files.write(book.folder.path / name, data)
    for path in book.folder.path.glob("marking/*/*"):  # each is named by what it holds
        if path.relative_to(book.folder.path).as_posix() not in pages:
            path.unlink()
    _remove_renamed(book, {Path(name).name for name in pages})


def tasks(book: Gradebook, marker: str | None = None) -> list[Task]:
    """The written answers in order of question and label: all of them, or one marker's."""
    record, ledger = book.folder.record, book.folder.ledger
    return [
        Task(name, label, answer, sharing.opinions(ledger, (label, name), marker))
        for name in book.assignment.written
        for label, answer in sorted(
            (owner.labels[name], book.results[owner.handle].written[name])
            for owner in record.present
            if name in owner.labels
        )
        if marker is None or marker in record.shares.get(name, {}).get(label, [])
    ]


def _verdict(book: Gradebook, task: Task) -> Verdict:
    points = book.assignment.points[task.question]
    return book.folder.ledger.verdict((task.label, task.question), points)


def _feedback_path(student: str) -> str:
    return f"feedback/{files.file_name(student)}.html"


def _remove_renamed(book: Gradebook, current: set[str]) -> None:
    """A page left under an id that its student no longer has could be sent to someone else."""
    record = book.folder.record
    for student, handle in record.pages.items():
        path = book.folder.path / _feedback_path(student)
        if handle in book.register.seats_of and path.name not in current:
            path.unlink(missing_ok=True)
    record.pages |= {row.student: row.seat.owner.handle for row in book.rows}


def _summary(book: Gradebook) -> dict[str, Any]:
    assignment, awaited = book.assignment, book.awaited()
    out_of = assignment.coded_out_of if awaited else assignment.out_of
    marks = [m for row in book.rows if (m := row.auto if awaited else row.total) is not None]
    width = max(1, math.ceil(out_of / 20))
    counts = Counter(int(round(mark, 6) // width) for mark in marks)
    given = {
        name: [mark for row in book.rows if (mark := row.marks[name].mark) is not None]
        for name in assignment.questions
    }
    coded = [item for result in book.results.values() for item in result.coded.items()]
    disputed = {
        (name, label): row.marks[name].held
        for row in book.rows
        for name, label in row.seat.owner.labels.items()
        if book.folder.ledger.verdict((label, name), assignment.points[name]).disputed
        if row.marks[name].disputed
    }
    return {
        "rows": book.rows,
        "submissions": len(book.results),
        "awaited": len(awaited),
        "disputed": sorted(disputed.items()),
        "owed": sorted(sharing.outstanding(book.folder).items()),
        "alike": len(book.folder.record.alike),
        "out_of": out_of,
        "median": statistics.median(marks) if marks else None,
        "width": width,
        "bins": [counts[n] for n in range(int(round(out_of, 6) // width) + 1)],
        "means": {q: statistics.fmean(given[q]) if given[q] else None for q in given},
        "blanks": Counter(name for name, score in coded if score.blank),
        "mistakes": Counter((q, s.mistake) for q, s in coded if s.mistake).most_common(10),
    }
