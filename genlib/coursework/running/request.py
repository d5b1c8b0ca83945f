"""How a kernel is asked for the outcome of a check."""

from collections.abc import Sequence
from typing import NamedTuple


class Request(NamedTuple):
    """The probe's function and its arguments. ``needs`` are the answers that ``code`` reads."""

    action: str
    code: str
    needs: list[str]
    seed: int
    question: str = ""
    forbid: Sequence[str] = ()
