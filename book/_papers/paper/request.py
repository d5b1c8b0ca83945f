"""What a lecturer has asked for."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from book._edition import Chapter
from book._papers.paper import seeds
from book._papers.paper.offers import Offer
from book._papers.paper.recipe import Recipe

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
    beside: Mapping[str, Recipe]  # the lecturer's other papers, by folder

    def is_stale(self, offer: Offer) -> bool:
        """Whether an exam's candidates may have met it. A copy from its own seed is no matter."""
        others = (r for r in self.beside.values() if seeds.plain(r.seed) != seeds.plain(self.seed))
        return "exam" in self.papers and any(other.has(offer.name) for other in others)

    @property
    def has_resit(self) -> bool:
        return len(self.papers) > 1
