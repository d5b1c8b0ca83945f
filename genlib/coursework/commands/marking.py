"""``genlib mark``."""

from collections import Counter
from pathlib import Path

import click

from genlib.coursework.commands.common import (
    FILE,
    OUT,
    groups_option,
    progress,
    refresh,
    say,
    say_what_is_left,
)
from genlib.coursework.copying import similarity
from genlib.coursework.errors import CourseworkError, some
from genlib.coursework.marks import files
from genlib.coursework.marks.assignment import describe, new_id
from genlib.coursework.marks.batch import Batch, workers
from genlib.coursework.marks.folder import opened
from genlib.coursework.marks.register import Register
from genlib.coursework.notebooks import read_cells
from genlib.coursework.pages import similar
from genlib.coursework.running import sandbox
from genlib.coursework.running.kernel import Limits, require_posix
from genlib.coursework.setting.master import read_master
from genlib.coursework.sheets import typed
from genlib.coursework.systems import lists
from genlib.coursework.systems.matching import own_list
from genlib.coursework.systems.people import System
from genlib.coursework.systems.submissions import collect


@click.command(context_settings={"show_default": True})
@click.argument("master", type=FILE)
@click.argument("submissions", type=click.Path(exists=True, path_type=Path))
@click.option("--out", required=True, type=OUT, help="The folder for the marks and feedback.")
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
@click.option("--sheet", type=FILE, help="Canvas's gradebook, or Moodle's grading worksheet.")
@groups_option
@click.option(
    "--system",
    type=click.Choice(["canvas", "moodle", "folder"]),
    help="Where the submissions came from, if their names mislead.",
)
@click.option("--rescale", is_flag=True, help="Scale typed marks to a question's new points.")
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
    sheet: Path | None,
    groups: Path | None,
    system: System | None,
    rescale: bool,
) -> None:
    """Mark SUBMISSIONS, a folder or a Canvas or Moodle zip, against MASTER.

    Run it again to resume, or to bring in late work and the marks that you have typed.
    """
    require_posix()
    if out.resolve().is_relative_to(submissions.resolve()):
        raise CourseworkError(f"--out must be outside {submissions}, or it would be marked too.")
    assignment = read_master(master)
    given = lists.roster(lists.read_sheet(sheet)) if sheet else None
    grouping = lists.read_groups(groups) if groups else {}
    with opened(out, describe(assignment, new_id())) as folder:
        roster, grouping = given or folder.record.roster, grouping or folder.record.groups
        listed = roster.people if roster and roster.system == "canvas" else []
        listed = lists.with_groups(listed, grouping)[0]
        handed_in = collect(submissions, system, {person.id: person for person in listed})
        senders = own_list([submission.sender for submission in handed_in], grouping).people
        limits = Limits(timeout, memory, isolation)
        batch = Batch(assignment, handed_in, _secret(secret), limits, folder)
        batch.start(listed or senders)
        say(typed.secure(folder))
        _announce(batch, submissions)
        _run(batch, jobs, cluster, [master, submissions, out, secret])
        say(typed.secure(folder))  # what was typed during the run, for the class as it was
        folder.record.paired = bool(given) or (folder.record.paired and batch.is_same_download())
        batch.finish()
        folder.record.roster, folder.record.groups = roster, grouping
        if rescale:
            click.echo(f"Marks rescaled: {folder.ledger.rescale(folder.record.assignment.points)}.")
        _compare(batch)
        folder.save()
        book = refresh(folder)
    statuses = Counter(row.status for row in book.rows)
    click.echo(", ".join(f"{statuses[s]} {s}" for s in ("marked", "flagged", "unmarked")) + ".")
    if nobody := [row.student for row in book.rows if not row.seat.listed]:
        click.echo(f"Matched to nobody in the sheet: {some(nobody)}. Is --sheet the latest?")
    click.echo(f"The marks are in {out / 'marks.csv'}. Start with {out / 'summary.html'}.")
    say_what_is_left(book)


def _secret(path: Path) -> bytes:
    if not path.exists():
        files.make_secret(path)
        click.echo(f"Made a secret for the hidden checks in {path}. Keep it, and keep it private.")
    return files.read_secret(path)


def _announce(batch: Batch, source: Path) -> None:
    systems = Counter(owner.sender.system for owner in batch.owners)
    [(system, _)] = systems.most_common(1)
    read_as = "your own folder" if system == "folder" else f"a download from {system.title()}"
    click.echo(f"Read {source} as {read_as}.")
    here = {owner.handle for owner in batch.owners}
    if gone := [o.sender.id for o in batch.folder.record.present if o.handle not in here]:
        click.echo(f"Marked before, but not in {source}, so left out: {', '.join(sorted(gone))}")


def _run(batch: Batch, jobs: int | None, cluster: str | None, private: list[Path]) -> None:
    pending = batch.pending()
    click.echo(f"Submissions: {len(batch.submissions)}, of which {len(pending)} to mark.")
    with workers(cluster, batch.limits.isolation) as levels:
        for level in sorted(levels):
            click.echo(f"Isolation: {level} ({sandbox.LEVELS[level]}).")
        for path in private if "bubblewrap" in levels else []:
            if any(map(path.resolve().is_relative_to, sandbox.readable())):
                click.echo(f"Warning: student code can read {path}, which is among Python's files.")
        if pending:
            list(progress(batch.mark(pending, jobs or -1), len(pending), "Marking"))


def _compare(batch: Batch) -> None:
    """Write similar.html, and note its pairs."""
    folder, notebooks = batch.folder, {}
    for submission in batch.submissions:
        if (result := folder.result(submission.student)) and result.marked:
            notebooks[submission.student] = read_cells(submission.files[result.file])
    register = Register(folder.record)
    pairs = similarity.alike(batch.master, notebooks, register.in_one_group)
    folder.record.alike = [(pair.a, pair.b, pair.what) for pair in pairs]
    files.write(
        folder.path / "similar.html", similar.page(batch.master.title, pairs, register.name)
    )
    if pairs:
        click.echo(
            f"Pairs that are unusually alike: {len(pairs)}. See {folder.path / 'similar.html'}."
        )
