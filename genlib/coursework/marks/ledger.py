"""The record of all that people have typed. It only grows."""

import dataclasses
from collections import defaultdict
from dataclasses import dataclass, field
from datetime import datetime
from pathlib import Path

import cattrs

from genlib.coursework.errors import CourseworkError
from genlib.coursework.marks import files
from genlib.coursework.marks.entries import Entry, letters
from genlib.coursework.systems.sheets import figure

FORMAT = 1

Target = tuple[str, str]  # an entry's subject and item


@dataclass(frozen=True)
class View:
    """A row as it was last seen in a sheet: whom it named, what it held, and which entries."""

    target: Target
    who: str
    value: str
    comment: str
    ids: tuple[str, ...]


@dataclass(frozen=True)
class Verdict:
    """What the standing entries for a target come to. ``held`` says why no mark counts yet."""

    entries: tuple[Entry, ...] = ()
    mark: float | None = None
    time: str = ""
    comment: str = ""
    missed: tuple[str, ...] = ()
    held: str = ""

    @property
    def given(self) -> bool:
        return self.mark is not None or bool(self.time or self.comment or self.held)

    @property
    def disputed(self) -> bool:
        return self.held.startswith("disputed")


@dataclass
class _Stored:
    entries: list[Entry] = field(default_factory=list)
    views: dict[str, View] = field(default_factory=dict)


class Ledger:
    """The entries in ``typed.json``, and the views that sheets have given of them."""

    def __init__(self, path: Path) -> None:
        self._path = path
        remedy = "Restore it from a copy. Failing that, move it away, and the sheets are read anew."
        stored = files.load(path, {FORMAT: lambda f: cattrs.structure(f, _Stored)}, remedy)
        self.views = stored.views if stored else {}
        self.history = defaultdict[Target, dict[str, Entry]](dict)
        for entry in stored.entries if stored else []:
            self.add(entry)

    def save(self) -> None:
        files.save(self._path, _Stored(self.entries(), self.views), FORMAT)

    def entries(self) -> list[Entry]:
        return [entry for entries in self.history.values() for entry in entries.values()]

    def add(self, entry: Entry) -> None:
        """Adding an entry again changes nothing."""
        entries = self.history[entry.subject, entry.item]
        known = entries.setdefault(entry.id, entry)
        if (known.mark, known.time, known.comment) != (entry.mark, entry.time, entry.comment):
            raise CourseworkError(
                f"{entry.marker}'s entry for {entry.item} {entry.subject} has been changed outside "
                "the marking page. Change it there, and save the file again."
            )

    def standing(self, target: Target) -> list[Entry]:
        entries = self.history.get(target, {}).values()
        replaced = {old for entry in entries for old in entry.replaces}
        return sorted((e for e in entries if e.id not in replaced), key=lambda e: (e.marker, e.id))

    def verdict(self, target: Target, out_of: float | None = None) -> Verdict:
        """With ``out_of``, a mark that was given out of some other number does not count."""
        standing = tuple(self.standing(target))
        valued = [e for e in standing if e.mark is not None or e.time]
        valid = [e for e in valued if out_of is None or figure(e.out_of) == figure(out_of)]
        comments = dict.fromkeys(e.comment for e in standing if e.comment)
        verdict = Verdict(standing, comment="\n\n".join(comments))
        if len({(figure(e.mark), e.time) for e in valid}) > 1:
            opinions = ", ".join(f"{e.time or figure(e.mark)} from {e.marker}" for e in valid)
            return dataclasses.replace(verdict, held=f"disputed: {opinions}")
        if valid:
            missed = max((entry.missed for entry in valid), key=len)
            return Verdict(standing, valid[0].mark, valid[0].time, verdict.comment, missed)
        if valued:
            held = f"was {figure(valued[0].mark)} out of {figure(valued[0].out_of)}"
            return dataclasses.replace(verdict, held=held)
        return verdict

    def rescale(self, points: dict[str, float]) -> int:
        """Replace each mark that was given out of another number by the same share of today's."""
        stale = [
            entry
            for target in self.history
            if target[1] in points and self.verdict(target, points[target[1]]).held[:3] == "was"
            for entry in self.standing(target)
        ]
        for old in stale:
            if old.mark is not None and old.out_of:
                out_of, name = points[old.item], letters(old.id, points[old.item])
                mark, replaces = round(old.mark * out_of / old.out_of, 4), (old.id, *old.replaces)
                self.add(
                    dataclasses.replace(
                        old, id=name, mark=mark, out_of=out_of, replaces=replaces, at=now()
                    )
                )
        return len(stale)


def now() -> str:
    return datetime.now().astimezone().isoformat(timespec="seconds")
