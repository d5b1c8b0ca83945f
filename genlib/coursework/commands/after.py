"""The commands that work on a marked folder, and need no master."""

import contextlib
import dataclasses
import re
from collections import Counter
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import click

from genlib.coursework.commands import uploads
from genlib.coursework.commands.common import (
    FILE,
    FOLDER,
    OUT,
    groups_option,
    refresh,
    say,
    say_what_is_left,
)
from genlib.coursework.errors import CourseworkError
from genlib.coursework.marks import files, sharing, times
from genlib.coursework.marks.folder import Folder, opened
from genlib.coursework.marks.policy import Policy
from genlib.coursework.marks.register import Register
from genlib.coursework.marks.saved import read_saved
from genlib.coursework.pages import marking
from genlib.coursework.pages.writing import tasks
from genlib.coursework.sheets import typed
from genlib.coursework.systems import lists
from genlib.coursework.systems.sheets import figure

_marked = click.argument("marked", type=FOLDER)


@contextlib.contextmanager
def _secured(path: Path) -> Iterator[Folder]:
    """The folder, once what is in its sheets is safe."""
    with opened(path) as folder:
        say(typed.secure(folder))
        folder.require_complete()
        yield folder


@click.command()
@_marked
@click.argument("markers", nargs=-1, required=True)
@click.option(
    "--second",
    type=click.FloatRange(0, 100),
    default=0,
    metavar="PERCENT",
    help="How many of each question's answers go to a second marker too.",
)
@click.option("--question", multiple=True, help="Share only this question. May be repeated.")
def share(marked: Path, markers: tuple[str, ...], second: float, question: tuple[str, ...]) -> None:
    """Share the written answers in MARKED among MARKERS, and write a zip for each."""
    names = list(dict.fromkeys(name.casefold() for name in markers))
    if odd := [name for name in names if not re.fullmatch(r"\w[\w-]{0,39}", name)]:
        raise CourseworkError(
            f"{odd[0]!r} cannot name a marker. Use letters and digits, with a space between names."
        )
    with _secured(marked) as folder:
        if not folder.record.assignment.written:
            raise CourseworkError(f"The assignment in {marked} has no written questions.")
        sharing.deal(folder, names, second, [*question])
        book = refresh(folder)
        if second and len(names) == 1 and not sharing.outstanding(folder):
            click.echo("Second marking needs a second marker.")
        for name in names:
            theirs, path = tasks(book, name), marked / "markers" / f"{name}.zip"
            if theirs:
                files.write(path, uploads.zipped(marking.files(book.assignment, name, theirs)))
            left = sharing.outstanding(folder)[name]
            click.echo(
                f"{name}: {len(theirs)} answers, {left} to mark." + f" Send {path}." * bool(theirs)
            )


@click.command()
@_marked
@click.argument("saved", nargs=-1, type=FILE)
def merge(marked: Path, saved: tuple[Path, ...]) -> None:
    """Bring in the files SAVED from marking pages, or copies of written.csv, in any order.

    With none, it only brings in what has been typed in the sheets of MARKED.
    """
    with _secured(marked) as folder:
        for path in saved:
            before = len(folder.ledger.entries())
            if path.suffix.lower() in (".csv", ".tsv"):
                typed.take_copy(folder, path)
            else:
                for entry in read_saved(path, folder.record.assignment):
                    folder.ledger.add(entry)
            click.echo(f"{path}: {len(folder.ledger.entries()) - before} new entries.")
        folder.save()
        book = refresh(folder)
    for marker, count in sorted(sharing.outstanding(folder).items()):
        click.echo(f"{marker} has {count} still to mark.")
    say_what_is_left(book)


@click.command()
@_marked
@click.option("--deadline", metavar="TIME", help="Such as '2026-12-01 16:00'.")
@click.option(
    "--rate",
    type=click.FloatRange(0, 100),
    metavar="PERCENT",
    help="The share of the full marks that each day begun costs. 0 ends the penalties.",
)
@click.option(
    "--cap", type=click.FloatRange(0, 100), metavar="PERCENT", help="The most it can cost."
)
@click.option(
    "--canvas-deducts/--canvas-does-not-deduct",
    default=None,
    help="Whether the course in Canvas has a late policy. If so, nothing is deducted here.",
)
@click.option(
    "--day-first/--month-first", default=None, help="How to read a date such as 1/2/2026."
)
def late(
    marked: Path,
    deadline: str | None,
    rate: float | None,
    cap: float | None,
    canvas_deducts: bool | None,
    day_first: bool | None,
) -> None:
    """Set the penalty for late work in MARKED. What you leave out stays as it was."""
    with _secured(marked) as folder:
        old = folder.record.policy
        if not old and (deadline is None or (rate is None and not canvas_deducts)):
            raise CourseworkError("Give a --deadline and a --rate.")
        given = {"rate": rate, "cap": cap, "canvas_deducts": canvas_deducts, "day_first": day_first}
        changes: dict[str, Any] = {
            name: value for name, value in given.items() if value is not None
        }
        policy = dataclasses.replace(old or Policy("", 0), **changes)
        if deadline is not None:
            policy = dataclasses.replace(policy, deadline=times.written(policy.moment(deadline)))
        if policy.canvas_deducts is None and Register(folder.record).uses_canvas:
            raise CourseworkError(uploads.ASK_ABOUT_CANVAS)
        folder.record.policy = policy
        folder.save()
        book = refresh(folder)
    counts = Counter(bool(row.lateness.days) for row in book.rows if row.lateness.submitted)
    click.echo(f"The deadline is {policy.moment(policy.deadline):%A %d %B %Y at %H:%M}.")
    each, most = (
        figure(share / 100 * book.assignment.out_of) for share in (policy.rate, policy.cap)
    )
    cost = f"Each day begun costs {figure(policy.rate)}%, which is {each} marks, up to {most}."
    click.echo("Canvas deducts, so nothing is deducted here." if policy.canvas_deducts else cost)
    click.echo(f"Students with a time: {counts.total()}, of whom {counts[True]} are late.")
    click.echo(
        f"Put extensions in {marked / 'extensions.csv'}, and times in {marked / 'times.csv'}."
    )
    say_what_is_left(book)


@click.command()
@_marked
@click.argument("sheet", type=FILE)
@click.option("--out", required=True, type=OUT, help="Where to write grades.csv and feedback.zip.")
@click.option("--column", help="The column to fill in, if the sheet has several assignments.")
@click.option("--scale", is_flag=True, help="Scale the marks to the sheet's maximum.")
@groups_option
@click.option(
    "--replace", is_flag=True, help="Replace the grades already in the sheet, but not EX."
)
def export(
    marked: Path,
    sheet: Path,
    out: Path,
    column: str | None,
    scale: bool,
    groups: Path | None,
    replace: bool,
) -> None:
    """Fill in SHEET, from Canvas or Moodle, with the marks in the folder MARKED."""
    if (out / "grades.csv").resolve() == sheet.resolve():
        raise CourseworkError(f"That would overwrite {sheet}. Choose another --out folder.")
    with _secured(marked) as folder:
        record, table = folder.record, lists.read_sheet(sheet)
        layout = lists.layout(table, column)
        factor = uploads.factor(layout, record.assignment.out_of, scale)
        uploads.require_same_people(record, roster := lists.roster(table), sheet)
        record.roster, record.paired = roster, True
        record.groups = lists.read_groups(groups) if groups else record.groups
        uploads.require_a_match(Register(record), sheet)
        say(uploads.export(refresh(folder), layout, factor, out, replace))
    click.echo(f"Upload {out / 'grades.csv'} and {out / 'feedback.zip'}.")
