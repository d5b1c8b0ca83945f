"""The rule for late work."""

import math
from dataclasses import dataclass
from datetime import datetime, timedelta

from genlib.coursework.marks import times
from genlib.coursework.systems.sheets import number


@dataclass(frozen=True)
class Policy:
    """``rate`` and ``cap`` are percentages of the full marks. ``canvas_deducts`` may be unknown."""

    deadline: str
    rate: float
    cap: float = 100
    canvas_deducts: bool | None = None
    day_first: bool | None = None

    def moment(self, text: str) -> datetime:
        return times.moment(text, self.day_first)

    def due(self, extension: str) -> datetime:
        """The deadline, given an extension that is a date, a number of days, or empty."""
        deadline = self.moment(self.deadline)
        if (days := number(extension.lower().rstrip("days ") or "0")) is not None and days < 1000:
            return deadline + timedelta(days)
        return times.moment(extension, self.day_first, deadline.time())

    def penalty(self, days: int, out_of: float) -> float:
        return 0 if self.canvas_deducts else min(days * self.rate, self.cap) / 100 * out_of


def days_late(submitted: datetime, due: datetime) -> int:
    """Every day that has begun counts."""
    return max(0, math.ceil((submitted - due) / timedelta(days=1)))
