"""The errors that the command shows as a message, with no traceback."""

from collections.abc import Sequence


class CourseworkError(ValueError):
    """Something that the user can put right. The message says what, and how."""


class Unreadable(CourseworkError):
    """A notebook from which no mark can be had. The message is a clause that says why."""


def some(names: Sequence[str], most: int = 5) -> str:
    """The first few of a list, for a message."""
    more = f" and {len(names) - most} more" if names[most:] else ""
    return ", ".join(names[:most]) + more
