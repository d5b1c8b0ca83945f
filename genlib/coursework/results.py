"""What marking one submission yields, as it is stored in ``results``."""

from dataclasses import dataclass, field
from typing import Literal


@dataclass(frozen=True)
class Checked:
    """One check. ``code`` is empty for a hidden one, and ``about`` says what it tested."""

    code: str
    points: float
    passed: bool
    detail: str = ""
    hint: str = ""
    about: str = ""


@dataclass(frozen=True)
class Score:
    """A code question. ``causes`` are sentences on what lost marks, beyond a wrong value."""

    mark: float
    blank: bool
    mistake: str | None
    checks: list[Checked]
    causes: list[str] = field(default_factory=list)


@dataclass(frozen=True)
class Part:
    """A piece of a written answer, as the student gave it. A picture is a data address."""

    kind: Literal["markdown", "code", "output", "html", "picture"]
    content: str


@dataclass(frozen=True)
class Answer:
    """A written answer, with ``notes`` for its marker on anything that is missing or cut.

    ``digest`` changes with what the student put there, and with nothing else. ``first_label`` is
    what a folder of format 1 called this answer.
    """

    parts: list[Part]
    digest: str
    first_label: str
    notes: list[str] = field(default_factory=list)
    shown: dict[str, str] = field(default_factory=dict)


@dataclass(frozen=True)
class Result:
    """The best notebook of a submission or, if none could be ``marked``, the reasons in ``flags``.

    ``key`` stands for all that decided it. With none, the next run marks the submission again.
    """

    file: str
    marked: bool = False
    typed_id: str = ""
    flags: list[str] = field(default_factory=list)
    errors: list[str] = field(default_factory=list)
    coded: dict[str, Score] = field(default_factory=dict)
    written: dict[str, Answer] = field(default_factory=dict)
    key: str | None = None
