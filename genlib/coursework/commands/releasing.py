"""``genlib release``."""

from pathlib import Path

import click

from genlib._delivery.links import site_address
from genlib.coursework.commands.common import FILE, OUT, progress
from genlib.coursework.running.kernel import require_posix
from genlib.coursework.setting import handout
from genlib.coursework.setting import release as releasing


@click.command()
@click.argument("master", type=FILE)
@click.option("--out", required=True, type=OUT, help="Where to write student/ and solution/.")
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
        lambda ids: progress(ids, len(ids), "Trying variants"),
    )
    for question in done.questions.values():
        click.echo(repr(question))
    click.echo(f"Hand out {out / 'student'}. Keep {out / 'solution'} until after the deadline.")
    if not site:
        click.echo(
            "With no --site, students must fetch genlib's wheel from the book's Run menu, and "
            "links to the book are plain words."
        )
