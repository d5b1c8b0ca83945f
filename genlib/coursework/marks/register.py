"""The class as people: who gets which submission's mark, and what a sheet may call them."""

import dataclasses
from dataclasses import dataclass

from genlib.coursework.marks.owners import Owner
from genlib.coursework.marks.record import Record
from genlib.coursework.systems import canvas, lists, matching
from genlib.coursework.systems.matching import Match
from genlib.coursework.systems.people import Person


@dataclass(frozen=True)
class Seat:
    """A row of marks.csv. If not ``listed``, it stands for a submission that matches nobody."""

    owner: Owner
    person: Person
    subject: str
    match: Match
    listed: bool = True

    @property
    def subjects(self) -> list[str]:
        """Whose entries apply, the nearest first."""
        return list(dict.fromkeys([self.subject, self.owner.handle]))


class Register:
    """A seat for each member of each submission."""

    def __init__(self, record: Record) -> None:
        senders = [owner.sender for owner in record.present]
        self.strangers: list[str] = []
        if roster := record.roster:
            people, self.strangers = lists.with_groups(roster.people, record.groups)
            self.roster = dataclasses.replace(roster, people=people)
        else:
            self.roster = matching.own_list(senders, record.groups)
        given = [(owner.sender, [*owner.paths.values()]) for owner in record.present]
        matches = matching.match(given, self.roster)
        pairs = zip(record.present, matches, strict=True)
        self.seats_of = {owner.handle: self._seat(owner, match) for owner, match in pairs}
        self.seats = [seat for seats in self.seats_of.values() for seat in seats]

        self._names = {o.handle: f"{o.sender.name} {o.sender.id}".strip() for o in record.owners}
        self._names = {handle: f"{name} (absent)" for handle, name in self._names.items()}
        self._names |= {seat.owner.handle: seat.person.group for seat in self.seats}
        self._names |= {seat.subject: seat.person.id for seat in self.seats}
        self.uses_canvas = "canvas" in {self.roster.system, *(s.system for s in senders)}
        self.handles = {owner.handle for owner in record.owners}
        self.owners = {subject: seat.owner for seat in self.seats for subject in seat.subjects}
        self._index = lists.Index(
            [(seat.person.id, seat.subject) for seat in self.seats],
            [(n, s.subject) for s in self.seats for n in (s.person.name, *s.person.aliases)],
            [(seat.person.group, seat.owner.handle) for seat in self.seats],
        )

    def _seat(self, owner: Owner, match: Match) -> list[Seat]:
        sender = owner.sender
        if sender.system == "canvas" and self.roster.system == "folder":
            ids = {r.sender.id for path in owner.paths.values() for r in canvas.readings(path)}
            if others := sorted(ids - {sender.id}):
                match.notes.append(f"the id could be {others[0]}, until the gradebook settles it")
        if not match.members:
            taken = any(person.id == sender.id for person in self.roster.people)
            name = f"{sender.name or 'file'}_{sender.id}" if taken else sender.id
            return [Seat(owner, Person(name, sender.name), owner.handle, match, listed=False)]
        if len(match.members) == 1:
            return [Seat(owner, match.members[0], owner.handle, match)]
        keys = [self._lasting(person) for person in match.members]
        return [
            Seat(owner, p, f"{owner.handle}/{key if keys.count(key) == 1 else p.id}", match)
            for p, key in zip(match.members, keys, strict=True)
        ]

    def _lasting(self, person: Person) -> str:
        """What tells the members of a group apart, even when Moodle has renumbered them."""
        return (self.roster.system == "moodle" and person.name) or person.id

    def find(self, typed: str) -> list[str]:
        """The subjects that this could name."""
        return self._index.find(typed)

    def name(self, subject: str) -> str:
        """What a sheet should call a subject today. An answer's label is its own name."""
        member = subject.partition("/")[2]
        return self._names.get(subject, f"{member} (absent)" if member else subject)

    def in_one_group(self, a: str, b: str) -> bool:
        """Whether the senders with these handles work together."""
        first, second = (self.seats_of[handle][0].person.group for handle in (a, b))
        return bool(first) and first == second
