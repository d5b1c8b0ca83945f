"""A student's feedback, as a page or, for a system that insists, as a notebook."""

from nbformat import v4

from genlib.coursework.marks.gradebook import Gradebook, Row
from genlib.coursework.pages.answers import answer_html
from genlib.coursework.pages.rendering import render


def page(book: Gradebook, row: Row) -> bytes:
    """It stands alone, with the student's pictures inside it."""
    answers = {name: answer_html(answer) for name, answer in row.result.written.items()}
    return render("feedback.html", book=book.assignment, **_context(book, row), answers=answers)


def notebook(book: Gradebook, row: Row) -> bytes:
    """One Markdown cell that is a single block of HTML, which a blank line would end."""
    body = render("feedback-cell.html", book=book.assignment, **_context(book, row), answers={})
    source = "<div>" + body.decode().replace("\n\n", "\n&#10;").replace("\n\n", "\n") + "</div>"
    cell = v4.new_markdown_cell(source, id="feedback")
    return str(v4.writes(v4.new_notebook(cells=[cell]))).encode()


def _context(book: Gradebook, row: Row) -> dict[str, object]:
    return {"row": row, "policy": book.folder.record.policy}
