"""What a lecturer has asked for."""

from collections.abc import Sequence
from dataclasses import dataclass

from book._edition import Chapter
from book._papers.paper.offers import Offer

Slot = tuple[Offer, ...]  # a question's problem on the paper, and then on the resit if there is one


@dataclass(frozen=True)
class Request:
    """Of ``marks`` and ``questions``, one may be 0, which leaves it free."""

    chapters: Sequence[Chapter]
    offers: Sequence[Offer]
    insisted: Sequence[Offer]
    marks: int
    questions: int
    papers: Sequence[str]  # "sheet", or "exam" and perhaps "resit"
    seed: str

    @property
    def has_resit(self) -> bool:
        return len(self.papers) > 1
