"""Numbers in a caption that follow a pulled point, and round alike on every machine."""

import re
from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar

import numpy as np
from numpy.typing import ArrayLike

SUMS = {
    "mean": np.mean,
    "mean square": lambda terms: np.mean(terms**2),
    "root mean square": lambda terms: np.sqrt(np.mean(terms**2)),
}
# The site's script works out what lies between two characters that no text uses.
UNWORKED = re.compile("\ue000[^\ue001]*\ue001")
_unworked = ContextVar("unworked", default=False)


class _Readout(float):
    terms: list[float]
    kind: str

    def __format__(self, spec: str) -> str:
        if not (places := re.fullmatch(r"\.(\d)f", spec)):
            raise ValueError(f"Give a readout its decimal places, as in :.2f, and not {spec!r}.")
        if _unworked.get():
            return f"\ue000{self.kind}|{places[1]}|{' '.join(map(repr, self.terms))}\ue001"
        nudge = np.sign(self) * 10.0 ** -(int(places[1]) + 6)  # so that noise settles no half
        return format(self + nudge, f"z{spec}").replace("-", "−")


def readout(terms: ArrayLike, kind: str = "mean") -> float:
    """A number for a caption, which the site keeps true while a point is pulled.

    It is the ``"mean"``, ``"mean square"`` or ``"root mean square"`` of terms that are linear in
    the pulled values, such as one prediction or many residuals. A half is rounded away from zero,
    as by hand, whichever side of it the machine's arithmetic falls.

    >>> f"The error is {readout([3, -4], 'mean square'):.1f}."
    'The error is 12.5.'
    """
    if kind not in SUMS:
        raise ValueError(f"A readout cannot be a {kind!r}. Choose from: {', '.join(SUMS)}.")
    flat = np.asarray(terms, dtype=float).ravel()
    made = _Readout(SUMS[kind](flat))  # type: ignore[operator]
    made.terms, made.kind = flat.tolist(), kind
    return made


@contextmanager
def unworked() -> Iterator[None]:
    """Within this block, a readout is written as its terms."""
    token = _unworked.set(True)
    try:
        yield
    finally:
        _unworked.reset(token)
