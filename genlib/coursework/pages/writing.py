"""The feedback pages, the pages for marking written answers, and the class summary."""

import math
import statistics
from collections import Counter
from pathlib import Path
from typing import Any

import jinja2

from genlib.coursework.marks import store
from genlib.coursework.marks.gradebook import Gradebook
from genlib.coursework.pages.prose import prose, reflow
from genlib.coursework.systems.sheets import figure

_templates = jinja2.Environment(
    loader=jinja2.PackageLoader("genlib.coursework.pages"),
    autoescape=True,
    undefined=jinja2.StrictUndefined,
    trim_blocks=True,
    lstrip_blocks=True,
)


_templates.filters.update(figure=figure, reflow=reflow, prose=prose, file_name=store.file_name)


def feedback_path(book: Gradebook, student: str) -> Path:
    return book.folder / "feedback" / f"{store.file_name(student)}.html"


def write_pages(book: Gradebook) -> None:
    def write(path: Path, template: str, **context: Any) -> None:
        page = _templates.get_template(template).render(book=book, **context)
        store.write(path, page.encode(errors="replace"))

    for row in book.rows:
        write(feedback_path(book, row.student), "feedback.html", row=row)
    marked = [row for row in book.rows if row.result["marked"]]
    for name in book.written:
        answers = [row.result["written"][name] | {"mark": row.marks[name]} for row in marked]
        write(book.folder / "written" / f"{name}.html", "written.html", name=name, answers=answers)
    write(book.folder / "summary.html", "summary.html", **_summary(book))


def _summary(book: Gradebook) -> dict[str, Any]:
    final = not book.awaited()
    out_of = book.out_of if final else book.coded_out_of
    marks = [m for row in book.rows if (m := row.total if final else row.auto) is not None]
    width = max(1, math.ceil(out_of / 20))
    counts = Counter(int(round(mark, 6) // width) for mark in marks)
    given = {q: [m for row in book.rows if (m := row.marks[q]) is not None] for q in book.points}
    coded = [item for row in book.rows for item in row.result["coded"].items()]
    return {
        "final": final,
        "out_of": out_of,
        "median": statistics.median(marks) if marks else None,
        "width": width,
        "bins": [counts[n] for n in range(int(round(out_of, 6) // width) + 1)],
        "means": {q: statistics.fmean(given[q]) if given[q] else None for q in given},
        "blanks": Counter(name for name, score in coded if score["blank"]),
        "mistakes": Counter((q, s["mistake"]) for q, s in coded if s["mistake"]).most_common(10),
    }
