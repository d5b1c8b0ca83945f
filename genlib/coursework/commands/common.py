"""What the commands share."""

import sys
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import TypeVar

import click

from genlib.coursework.errors import some
from genlib.coursework.marks.folder import Folder
from genlib.coursework.marks.gradebook import Gradebook
from genlib.coursework.marks.register import Register
from genlib.coursework.pages.writing import write_pages
from genlib.coursework.sheets import marks_sheet, typed

T = TypeVar("T")

FILE = click.Path(exists=True, dir_okay=False, path_type=Path)
FOLDER = click.Path(exists=True, file_okay=False, path_type=Path)
OUT = click.Path(file_okay=False, path_type=Path)

groups_option = click.option(
    "--groups", type=FILE, help="A list with the columns student and group, or Canvas's export."
)


def say(remarks: Iterable[str]) -> None:
    for remark in remarks:
        click.echo(remark)


def refresh(folder: Folder) -> Gradebook:
    """Take in the sheets, and write marks.csv and the pages."""
    folder.require_complete()
    register = Register(folder.record)
    say(typed.synchronise(folder, register))
    if register.strangers:
        click.echo(
            f"In the list of groups, but not one student of the sheet: {some(register.strangers)}."
        )
    book = Gradebook(folder, register)
    if kept := marks_sheet.write(book):
        click.echo(
            f"marks.csv had been edited, so your copy is now {kept}. Those edits do not count: "
            "put them in overrides.csv."
        )
    write_pages(book)
    folder.save()
    return book


def say_what_is_left(book: Gradebook) -> None:
    path = book.folder.path
    say(book.warnings[:10])
    if book.warnings[10:]:
        click.echo(f"There are {len(book.warnings) - 10} more such notes in {path / 'marks.csv'}.")
    if any(given.held and not given.disputed for row in book.rows for given in row.marks.values()):
        click.echo("A question's points have changed. Retype its marks, or add --rescale to mark.")
    if awaited := book.awaited():
        click.echo(
            f"Written answers to mark: {len(awaited)}. Open {path / 'marking.html'}, or read them "
            f"in {path / 'written'} and type the marks in {path / 'written.csv'}."
        )


def progress(items: Iterable[T], length: int, label: str) -> Iterator[T]:
    """A bar in a terminal, and a line for each tenth in a log."""
    stream = sys.stderr
    if stream.isatty():
        with click.progressbar(items, length, label, show_pos=True, file=stream) as bar:
            yield from bar
        return
    for done, item in enumerate(items, 1):
        yield item
        if done == length or done % max(1, length // 10) == 0:
            click.echo(f"{label}: {done}/{length}", err=True)
