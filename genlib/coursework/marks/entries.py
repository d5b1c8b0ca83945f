"""One thing that a person typed."""

import hashlib
from dataclasses import dataclass


@dataclass(frozen=True)
class Entry:
    """A mark, a comment or a time for one ``item`` of one ``subject``. An empty one withdraws.

    The subject is a written answer's label, or the key of a student or a group. An entry stands
    until another names its ``id`` in ``replaces``, so the order in which entries arrive decides
    nothing, and two that stand side by side are two opinions.
    """

    id: str
    subject: str
    item: str
    marker: str
    mark: float | None = None
    time: str = ""
    comment: str = ""
    missed: tuple[str, ...] = ()  # the rubric's lines that were not ticked
    replaces: tuple[str, ...] = ()
    out_of: float | None = None  # this and the next two say what it was given for
    scheme: str = ""
    basis: str = ""
    at: str = ""  # when it was typed or read, for people only


def letters(*facts: object) -> str:
    """A short name for these facts, in consonants, which no spreadsheet turns into a date."""
    digest = hashlib.sha256(repr(facts).encode()).digest()
    name = "".join("bcdfghjkmnpqrstvwxz"[byte % 19] for byte in digest[:8])
    return f"{name[:4]}-{name[4:]}"
