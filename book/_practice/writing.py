"""Short cuts for writing a problem."""

from collections.abc import Iterable, Sequence
from typing import TypeVar

from numpy.random import Generator

from book._practice.parts import Pick
from genlib.notebook import right, wrong

T = TypeVar("T")


def one_of(rng: Generator, things: Sequence[T]) -> T:
    """Unlike ``rng.choice``, this keeps the thing's own type."""
    return things[int(rng.integers(len(things)))]


def pick(prompt: str, answer: int, *options: tuple[str, str]) -> Pick:
    """Each option is its text, and a reason that is true whether it is the answer or not.

    A wrong option's reason is shown before the second try, so it must not give the answer.
    """
    return Pick(prompt, [(right if i == answer else wrong)(*o) for i, o in enumerate(options)])


def table(headings: Sequence[object], *rows: Iterable[object]) -> str:
    """A Markdown table, with the blank lines that set it apart."""
    lines = ["| " + " | ".join(map(str, row)) + " |" for row in (headings, *rows)]
    return "\n".join(["\n", lines[0], "| --- " * len(headings) + "|", *lines[1:], "\n"])
