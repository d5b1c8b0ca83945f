"""All of a book's decks, and the ``@slides`` lines by which one borrows from another."""

import re
from collections import Counter
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from functools import partial
from html import escape
from pathlib import Path

from . import source, text
from .plain import plain
from .slide import Slide
from .source import BadDeck, Step, slug
from .stock import Stock
from .written import written

MOST_SLIDES = 300


class LeftOut(Exception):
    """A slide needs a chapter that this edition does not include."""


@dataclass(frozen=True)
class Deck:
    """Its first slide is the title."""

    name: str
    slides: list[Slide]

    @property
    def title(self) -> str:
        return text.words(self.slides[0].heading)

    @property
    def minutes(self) -> float:
        return sum(slide.minutes for slide in self.slides)

    @property
    def names(self) -> list[str]:
        """Each slide's, as the address bar shows it. A heading that comes again is counted."""
        seen: Counter[str] = Counter()
        names = []
        for name in (slide.name or "slide" for slide in self.slides):
            name = f"slide-{name}" if name[0].isdigit() else name  # or it would read as a number
            seen[name] += 1
            names.append(name if seen[name] == 1 else f"{name}-{seen[name]}")
        return names

    def place(self, wanted: str) -> int:
        if wanted.isdecimal() and 1 <= int(wanted) <= len(self.slides):
            return int(wanted) - 1
        if slug(wanted) not in self.names:
            listing = "".join(f"\n  {n:2} {name}" for n, name in enumerate(self.names, 1))
            raise ValueError(f"{self.name} has no slide {wanted!r}. It has:{listing}")
        return self.names.index(slug(wanted))

    def places(self, item: str) -> range:
        """Those of one slide, or of a run such as ``3-7`` or ``the-gap to recap``."""
        if slug(item) in self.names:
            return range(self.place(item), self.place(item) + 1)
        ends = re.split(r"(?i)\s+to\s+|^(\d+)\s*[-–]\s*(?=\d+$)", item, maxsplit=1)
        first, *others = (self.place(end) for end in ends if end)
        if (last := [first, *others][-1]) < first:
            raise ValueError(f"{item!r} runs backwards. To reorder slides, list them one by one.")
        return range(first, last + 1)

    def chosen(self, choice: str) -> list[Slide]:
        """With no choice, all but the title."""
        dropping = re.match(r"(?i)\s*(?:all\s+but\s|all\s*$|$)", choice)
        items = re.split("[,;]", choice[dropping.end() if dropping else 0 :])
        places = [at for item in items if item.strip() for at in self.places(item.strip())]
        if dropping:
            places = [at for at in range(1, len(self.slides)) if at not in places]
        return [self.slides[at] for at in places]


class Shelf:
    """``chapters`` holds the title and stock of each in this edition, and ``dropped`` the rest."""

    def __init__(
        self, folder: Path, chapters: dict[str, tuple[str, Stock]], dropped: set[str]
    ) -> None:
        self._files = {path.stem: path for path in sorted(folder.glob("*.md"))}
        self._chapters, self._dropped = chapters, dropped
        self._made: dict[str, Deck] = {}
        self.names = [name for name in {**chapters, **self._files} if name not in dropped]

    def named(self, typed: str, among: list[str], kind: str) -> str:
        wanted = slug(typed.removesuffix(".md"))
        if wanted in map(slug, self._dropped):
            raise LeftOut
        if not (found := [name for name in among if slug(name) == wanted]):
            raise ValueError(f"there is no {kind} {typed!r}. Choose from: {', '.join(among)}.")
        return found[0]

    def stock(self, deck: str, typed: str) -> tuple[str, Stock]:
        if not typed and deck not in self._chapters:
            raise ValueError("say which chapter this is from, as in bias-variance/one-guess.")
        name = self.named(typed or deck, list(self._chapters), "chapter")
        return name, self._chapters[name][1]

    def borrowed(self, step: Step, within: tuple[str, ...]) -> list[Slide]:
        typed, _, choice = step.argument.partition(":")
        try:
            return self.deck(self.named(typed.strip(), self.names, "deck"), within).chosen(choice)
        except ValueError as error:
            raise step.refuse(error) from None

    def from_file(self, name: str, within: tuple[str, ...]) -> list[Slide]:
        entries = source.read(self._files[name])
        slides, missing = [], []
        for entry in entries:
            try:
                if entry.heading:
                    slides.append(written(entry, partial(self.stock, name)))
                else:
                    slides += self.borrowed(entry.steps[0], (*within, name))
            except LeftOut:
                missing.append(entry)
                slides = slides or [Slide(text.line(entry.heading))]  # the title stays
            if len(slides) > MOST_SLIDES:
                raise BadDeck(f"{name}.md has over {MOST_SLIDES} slides. Split it.")
        joins = [entry for entry in entries if not entry.heading]
        if joins and all(entry in missing for entry in joins):
            raise LeftOut
        return slides

    def decks(self) -> Iterator[Deck]:
        for name in self.names:
            with suppress(LeftOut):
                yield self.deck(name)

    def deck(self, name: str, within: tuple[str, ...] = ()) -> Deck:
        """``within`` names the decks that are waiting to borrow from this one."""
        if name in within:
            raise ValueError(f"{name} would borrow from itself. Give your file another name.")
        if name not in self._made:
            if name in self._files:
                slides = self.from_file(name, within)
            else:
                title, stock = self._chapters[name]
                slides = [Slide(escape(title)), *plain(name, stock)]
            self._made[name] = Deck(name, slides)
        return self._made[name]
