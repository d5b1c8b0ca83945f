"""The ``genlib`` command."""

from typing import Any

import click

from genlib.coursework.commands import after, marking, releasing
from genlib.coursework.errors import CourseworkError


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


for command in releasing.release, marking.mark, after.share, after.merge, after.late, after.export:
    main.add_command(command)
