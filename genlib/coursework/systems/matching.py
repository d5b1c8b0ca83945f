"""Match each submission to the people whose mark it is. Where there is doubt, that is nobody."""

from collections import Counter, defaultdict
from dataclasses import dataclass, field

from genlib.coursework.systems import canvas, lists, moodle
from genlib.coursework.systems.people import Person, Roster, Sender
from genlib.coursework.systems.sheets import tidy


@dataclass
class Match:
    """Whose mark it is, the one among them who is named as its sender, and any doubts."""

    members: list[Person] = field(default_factory=list)
    sender: Person | None = None
    notes: list[str] = field(default_factory=list)


def match(senders: list[tuple[Sender, list[str]]], roster: Roster) -> list[Match]:
    """A match for each sender, who is given with the paths of their files."""
    matcher = _Matcher(roster, [sender for sender, _ in senders])
    matches = [matcher.match(sender, paths) for sender, paths in senders]
    own = Counter(m.sender.id for m in matches if m.sender)
    claims = Counter(person.id for m in matches for person in m.members)
    for m in matches:
        for person in [person for person in m.members if claims[person.id] > 1]:
            if person != m.sender or own[person.id] > 1:
                m.members.remove(person)
                m.notes.append(
                    f"{person.id} has a submission of their own, and gets that mark"
                    if own[person.id] == 1
                    else f"several submissions could be {person.id}'s, so none is theirs"
                )
    return matches


def own_list(senders: list[Sender], groups: dict[str, str]) -> Roster:
    """A stand-in for a system's sheet, made of the senders and the list of groups."""
    if any(sender.system == "moodle" for sender in senders):
        groups = {}  # its numbers may be the groups' own
    named = set(map(_key, groups.values()))
    people = [Person(s.id, s.name) for s in senders if _key(s.id) not in named]
    people, others = lists.with_groups(people, groups)
    return Roster("folder", people + [Person(other, group=groups[other]) for other in others])


class _Matcher:
    def __init__(self, roster: Roster, senders: list[Sender]) -> None:
        self.roster = roster
        self.people = {person.id: person for person in roster.people}
        self.index = lists.Index(
            [(person.id, person) for person in roster.people],
            [(alias, person) for person in roster.people for alias in person.aliases],
        )
        self.groups = defaultdict[str, list[Person]](list)
        for person in roster.people:
            if person.group:
                self.groups[_key(person.group)].append(person)
        self.names = Counter(_key(sender.name) for sender in senders)
        self.namesakes = Counter(_key(person.name) for person in roster.people)
        self.renumbered = any(map(self._has_another_s_number, senders))

    def _has_another_s_number(self, sender: Sender) -> bool:
        person = self.people.get(sender.id)
        if sender.system != "moodle" or not person or _key(sender.name) in self.groups:
            return False
        return not moodle.is_person(sender.name, person, self.roster)

    def match(self, sender: Sender, paths: list[str]) -> Match:
        if "folder" in (sender.system, self.roster.system):
            return self._own(sender)
        if sender.system != self.roster.system:
            return Match(notes=[f"came from {sender.system.title()}, but the sheet did not"])
        return self._canvas(sender, paths) if sender.system == "canvas" else self._moodle(sender)

    def _with_group(self, person: Person) -> Match:
        return Match([*self.groups.get(_key(person.group), [person])], person)

    def _own(self, sender: Sender) -> Match:
        found = [self.people[sender.id]] if sender.id in self.people else self.index.find(sender.id)
        if len(found) == 1:
            return self._with_group(found[0])
        return Match(notes=["is not in the sheet"]) if found else self._group(sender.id)

    def _group(self, name: str) -> Match:
        members = self.groups.get(_key(name), [])
        if not members:
            return Match(notes=["is not in the sheet"])
        if self.names[_key(name)] > 1 or len({tidy(person.group) for person in members}) > 1:
            return Match(notes=[f"several groups are called {name}, so it is nobody's"])
        return Match([*members])

    def _canvas(self, sender: Sender, paths: list[str]) -> Match:
        found = {r.sender.id: r.sender for path in paths for r in canvas.settle(path, self.people)}
        if len(found) != 1:
            doubt = f"could be from {' or '.join(sorted(found))}, so it is nobody's"
            return Match(notes=[doubt if found else "is not in the sheet"])
        [sender] = found.values()
        matched = self._with_group(person := self.people[sender.id])
        if not canvas.is_called(sender.name, person):
            remedy = "check --groups" if person.group else "for group work, add --groups"
            matched.notes.append(f"is named {sender.name}, not {person.name}: {remedy}")
        return matched

    def _moodle(self, sender: Sender) -> Match:
        person = self.people.get(sender.id)
        if _key(sender.name) in self.groups or not person:
            return self._group(sender.name)
        if self._has_another_s_number(sender):
            whose = person.name or "someone else"
            return Match(notes=[f"is from {sender.name}, but in the sheet {sender.id} is {whose}"])
        if self.renumbered and self.namesakes[_key(person.name)] > 1:
            return Match(notes=["shares a name, and the sheet's numbers are not the download's"])
        return Match([person], person)


def _key(group: str) -> str:
    return " ".join(moodle.words(group))
