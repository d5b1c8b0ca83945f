"""The marking scheme, as a lecturer writes it in a master."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import KW_ONLY, dataclass, field

from genlib.coursework.errors import CourseworkError

_COLUMNS = ("student", "status", "auto", "total", "late", "typed_id", "notes")


@dataclass(frozen=True)
class Check:
    """Code whose value must be the same for a student's answer as for the solution.

    ``code`` is an expression, or several lines that end in one. It sees the notebook's names,
    and also ``np``, ``genlib`` and a seeded generator ``rng``. A number passes if it is within
    ``tolerance * max(1, abs(expected))``. ``hint`` is shown to a student who fails. ``about`` says
    in the feedback what the check tests, as a phrase to follow "Tested: ".

    >>> Check("mean([1, 2])", points=2, hint="Divide by the length.").hidden
    False
    """

    code: str
    _: KW_ONLY
    points: float = 1
    hidden: bool = False
    tolerance: float = 1e-6
    hint: str = ""
    about: str = ""

    def __post_init__(self) -> None:
        if not (self.points >= 0 and self.tolerance >= 1e-12):
            raise CourseworkError(
                f"A check needs points >= 0 and tolerance >= 1e-12, but {self.code!r} has "
                f"points={self.points} and tolerance={self.tolerance}."
            )


@dataclass(frozen=True)
class Mistake:
    """A typical wrong answer: the solution with the text ``replace`` changed to ``by``.

    >>> Mistake("The errors must be squared.", replace="** 2", by="** 1").by
    '** 1'
    """

    feedback: str
    _: KW_ONLY
    replace: str
    by: str


@dataclass(frozen=True, repr=False)
class CodeQuestion:
    """A question marked by its checks. It covers the solutions since the previous question.

    ``forbid`` has the full names of functions, classes or modules that the answer may not use,
    such as ``"numpy.median"``.

    >>> CodeQuestion("q1", checks=[Check("f(1)"), Check("f(-1)", points=2, hidden=True)])
    q1: marked by checks, out of 3
    """

    name: str
    _: KW_ONLY
    checks: Sequence[Check]
    mistakes: Sequence[Mistake] = ()
    forbid: Sequence[str] = ()

    def __post_init__(self) -> None:
        _validate(self.name, self.points)
        if isinstance(self.forbid, str):
            raise CourseworkError(f"{self.name} needs a list, as in forbid=[{self.forbid!r}].")

    @property
    def points(self) -> float:
        """The sum of the checks' points."""
        return sum(check.points for check in self.checks)

    def __repr__(self) -> str:
        return f"{self.name}: marked by checks, out of {self.points:g}"


@dataclass(frozen=True, repr=False)
class WrittenQuestion:
    """A question marked by a person, who is shown ``rubric`` and the model answer.

    ``show`` maps labels to expressions. Their values in the solution, on each student's own
    data, stand beside that student's answer.

    >>> WrittenQuestion("q2", points=4, rubric="Names the leak, and its remedy.")
    q2: written, out of 4
    """

    name: str
    _: KW_ONLY
    points: float
    rubric: str
    show: Mapping[str, str] = field(default_factory=dict)

    def __post_init__(self) -> None:
        _validate(self.name, self.points)

    def __repr__(self) -> str:
        return f"{self.name}: written, out of {self.points:g}"


def _validate(name: str, points: float) -> None:
    if not re.fullmatch(r"[a-z][a-z0-9_]*", name) or name in _COLUMNS:
        raise CourseworkError(
            f"{name!r} cannot name a question. Use lower-case letters, digits and _, as in 'q1', "
            f"and none of {', '.join(_COLUMNS)}."
        )
    if not points > 0:
        raise CourseworkError(f"{name} is worth {points} points. Give it more than 0.")
