"""Saying where a file of problems went wrong, with no traceback."""

import traceback
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from book._papers.bank import Refused


@contextmanager
def blaming(file: Path, line: int | None = None) -> Iterator[None]:
    """Name the last line of the file that a failure passed through, or else the given one."""
    try:
        yield
    except Refused:
        raise
    except (Exception, SystemExit) as error:
        frames = traceback.extract_tb(error.__traceback__)
        lines = [line, *(frame.lineno for frame in frames if Path(frame.filename) == file)]
        words = str(error)
        if isinstance(error, SyntaxError) and Path(error.filename or file) == file:
            lines, words = [error.lineno], error.msg
        place = f"{file}, line {lines[-1]}" if lines[-1] else file
        raise Refused(f"{place}: {type(error).__name__}: {words}") from error
