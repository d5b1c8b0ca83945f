"""A problem with its numbers drawn."""

import hashlib
from dataclasses import dataclass
from functools import cached_property

from book._papers.paper.offers import Offer
from book._papers.paper.repeats import Answers, answers_of
from book._practice import Number, Pick, Variant


@dataclass(frozen=True)
class Question:
    offer: Offer
    draw: int  # the variant's own seed

    @cached_property
    def variant(self) -> Variant:
        return self.offer.draw(self.draw)

    @cached_property
    def answers(self) -> Answers:
        return answers_of(self.offer.name, self.variant)

    @cached_property
    def digest(self) -> str:
        """This changes with what is asked or with the right answers, but not with the working."""
        facts = [self.variant.setting, self.variant.picture.alt if self.variant.picture else ""]
        for part in self.variant.parts:
            facts += [part.prompt, str(part.marks)]
            if isinstance(part, Number):
                facts += [f"{part.answer:.8g} {part.within:.8g}"]
            elif isinstance(part, Pick):
                facts += [f"{option.text} {option.correct}" for option in part.options]
            else:
                facts += part.points
        return hashlib.sha256("\n".join(facts).encode()).hexdigest()[:16]


Papers = dict[str, list[Question]]
