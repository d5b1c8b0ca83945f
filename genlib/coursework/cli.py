"""The ``genlib`` command."""

import sys
from collections import Counter
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import Any, TypeVar

import click

from genlib._delivery.links import site_address
from genlib.coursework import export as exporting
from genlib.coursework.errors import CourseworkError
from genlib.coursework.marks import store
from genlib.coursework.marks.batch import Batch, workers
from genlib.coursework.marks.gradebook import Gradebook
from genlib.coursework.pages.writing import write_pages
from genlib.coursework.running import sandbox
from genlib.coursework.running.kernel import Limits, require_posix
from genlib.coursework.setting import handout
from genlib.coursework.setting import release as releasing
from genlib.coursework.setting.master import read_master
from genlib.coursework.systems.submissions import collect

T = TypeVar("T")

_FILE = click.Path(exists=True, dir_okay=False, path_type=Path)
_OUT = click.Path(file_okay=False, path_type=Path)


class _Commands(click.Group):
    def invoke(self, ctx: click.Context) -> Any:
        try:
            return super().invoke(ctx)
        except (CourseworkError, OSError) as error:
            raise click.ClickException(str(error)) from error


@click.group(cls=_Commands)
@click.version_option(package_name="generalisation-book")
def main() -> None:
    """Release, mark and return coursework."""


@main.command()
@click.argument("master", type=_FILE)
@click.option("--out", required=True, type=_OUT, help="Where to write student/ and solution/.")
@click.option(
    "--variants",
    type=click.IntRange(releasing.MIN_VARIANTS, 2000),
    default=releasing.DEFAULT_VARIANTS,
    show_default=True,
    help="How many students' data to try the solution and the known mistakes on.",
)
@click.option(
    "--site",
    type=site_address,
    metavar="ADDRESS",
    help="Your copy of the book's site. The notebooks get genlib from there, and link there.",
)
def release(master: Path, out: Path, variants: int, site: str | None) -> None:
    """Test MASTER, and write the student and solution notebooks."""
    require_posix()
    done = releasing.release(
        master,
        out,
        lambda cells: handout.for_students(cells, site),
        variants,
        lambda ids: _progress(ids, len(ids), "Trying variants"),
    )
    for question in done.questions.values():
        click.echo(repr(question))
    click.echo(f"Hand out {out / 'student'}. Keep {out / 'solution'} until after the deadline.")
    if not site:
        click.echo(
            "With no --site, students must fetch genlib's wheel from the book's Run menu, and "
            "links to the book are plain words."
        )


@main.command(context_settings={"show_default": True})
@click.argument("master", type=_FILE)
@click.argument("submissions", type=click.Path(exists=True, path_type=Path))
@click.option("--out", required=True, type=_OUT, help="The folder for the marks and feedback.")
@click.option(
    "--secret",
    type=click.Path(dir_okay=False, path_type=Path),
    default=lambda: Path(click.get_app_dir("genlib")) / "secret",
    show_default="in your configuration folder",
    help="The file that seeds the hidden checks. It is made if it is missing.",
)
@click.option(
    "--timeout",
    type=click.FloatRange(0, 3600, min_open=True),
    default=Limits.timeout,
    help="Seconds allowed for each statement and each check.",
)
@click.option(
    "--memory",
    type=click.FloatRange(1, 4096),
    default=Limits.memory,
    help="Gigabytes of address space allowed for each notebook.",
)
@click.option(
    "--isolation",
    type=click.Choice(["auto", *sandbox.LEVELS]),
    default="auto",
    help="auto uses bubblewrap where it works, and otherwise limits.",
)
@click.option("--jobs", type=click.IntRange(1), show_default="all cores", help="Notebooks at once.")
@click.option("--cluster", metavar="ADDRESS", help="Mark on the Dask scheduler at this address.")
def mark(
    master: Path,
    submissions: Path,
    out: Path,
    secret: Path,
    timeout: float,
    memory: float,
    isolation: str,
    jobs: int | None,
    cluster: str | None,
) -> None:
    """Mark SUBMISSIONS, a folder or a Canvas or Moodle zip, against MASTER.

    Run it again to resume, or to bring in late work and the marks that you have typed.
    """
    require_posix()
    if out.resolve().is_relative_to(submissions.resolve()):
        raise CourseworkError(f"--out must be outside {submissions}, or it would be marked too.")
    assignment, handed_in = read_master(master), collect(submissions)
    if not secret.exists():
        store.make_secret(secret)
        click.echo(
            f"Made a secret for the hidden checks in {secret}. Keep it, and keep it private."
        )
    limits = Limits(timeout, memory, isolation)
    batch = Batch(assignment, handed_in, store.read_secret(secret), limits, out)
    if gone := set(batch.previous_students()) - {submission.student for submission in handed_in}:
        click.echo(
            f"Marked before, but not in {submissions}, so left out: {', '.join(sorted(gone))}"
        )
    pending = batch.pending()
    click.echo(f"Submissions: {len(handed_in)}, of which {len(pending)} to mark.")
    with workers(cluster, isolation) as levels:
        for level in sorted(levels):
            click.echo(f"Isolation: {level} ({sandbox.LEVELS[level]}).")
        for path in (master, submissions, out, secret):
            if "bubblewrap" in levels and any(
                map(path.resolve().is_relative_to, sandbox.readable())
            ):
                click.echo(f"Warning: student code can read {path}, which is among Python's files.")
        if pending:
            list(_progress(batch.mark(pending, jobs or -1), len(pending), "Marking"))
    batch.record(complete=True)
    book = _refresh(out)
    statuses = Counter(row.status for row in book.rows)
    click.echo(", ".join(f"{statuses[s]} {s}" for s in ("marked", "flagged", "unmarked")) + ".")
    click.echo(f"The marks are in {out / 'marks.csv'}. Start with {out / 'summary.html'}.")
    if awaited := book.awaited():
        click.echo(
            f"Written answers to mark: {len(awaited)}. Read them in {out / 'written'}, and type "
            f"the marks in {out / 'written.csv'}."
        )


@main.command()
@click.argument("marked", type=click.Path(exists=True, file_okay=False, path_type=Path))
@click.argument("sheet", type=_FILE)
@click.option("--out", required=True, type=_OUT, help="Where to write grades.csv and feedback.zip.")
@click.option("--column", help="The column to fill in, if the sheet has several assignments.")
@click.option("--scale", is_flag=True, help="Scale the marks to the sheet's maximum.")
def export(marked: Path, sheet: Path, out: Path, column: str | None, scale: bool) -> None:
    """Fill in SHEET, from Canvas or Moodle, with the marks in the folder MARKED."""
    for note in exporting.export(_refresh(marked), sheet, out, column, scale):
        click.echo(note)
    click.echo(f"Upload {out / 'grades.csv'} and {out / 'feedback.zip'}.")


def _refresh(folder: Path) -> Gradebook:
    book = Gradebook(folder)
    if kept := book.write_marks():
        click.echo(
            f"marks.csv had been edited, so your copy is now {kept}. Those edits do not count: "
            "put them in overrides.csv."
        )
    write_pages(book)
    return book


def _progress(items: Iterable[T], length: int, label: str) -> Iterator[T]:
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
