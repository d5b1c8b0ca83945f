"""Recognise, in a new download, the senders of earlier ones."""

import itertools
from collections import Counter, defaultdict
from collections.abc import Callable
from dataclasses import dataclass, field

from genlib.coursework.systems.people import Sender


@dataclass
class Owner:
    """A sender over time. Marks hang on the ``handle``, which stays when their number changes.

    ``work`` is a digest of their files. It is empty in a folder of format 1, and ``first_work`` is
    the first that was known. ``labels`` and ``checked`` are their answers and marks for code, and
    ``known`` has the label of every answer that they have given.
    """

    handle: str
    sender: Sender
    paths: dict[str, str] = field(default_factory=dict)
    work: str = ""
    typed_id: str = ""
    group: str = ""
    first_work: str = ""
    labels: dict[str, str] = field(default_factory=dict)
    checked: dict[str, float] = field(default_factory=dict)
    known: dict[str, str] = field(default_factory=dict)


Key = Callable[[Owner], tuple[str, ...]]


def recognise(arrivals: list[Owner], known: list[Owner]) -> None:
    """Give each arrival the handle and the memory of who they were, or else a new handle."""
    links = _Links(arrivals, known)
    links.by(lambda o: (o.sender.id,), "canvas", "folder")
    # A group's file may carry another member's id, and the gradebook may correct an id.
    links.by(lambda o: (o.sender.name, o.work), "canvas")
    links.by(lambda o: (o.group,), "canvas", "folder")
    _link_moodle(links)

    taken = {owner.handle for owner in known}
    for index, arrival in enumerate(arrivals):
        if old := links.found.get(index):
            arrival.handle, arrival.first_work = old.handle, old.first_work
            arrival.known = dict(old.known)
        else:
            others = (f"{arrival.sender.id}~{n}" for n in itertools.count(2))
            handles = itertools.chain([arrival.sender.id], others)
            arrival.handle = next(handle for handle in handles if handle not in taken)
        arrival.first_work = arrival.first_work or arrival.work
        taken.add(arrival.handle)


class _Links:
    def __init__(self, arrivals: list[Owner], known: list[Owner]) -> None:
        self.arrivals, self.known = arrivals, known
        self.found: dict[int, Owner] = {}

    def by(self, key: Key, *systems: str) -> None:
        """Link each pair, of those left, who share a key that has no blank and nobody else has."""
        linked = {owner.handle for owner in self.found.values()}
        old, new = defaultdict(list), defaultdict(list)
        for owner in self.known:
            if owner.handle not in linked:
                old[key(owner)].append(owner)
        for index, arrival in enumerate(self.arrivals):
            if index not in self.found and arrival.sender.system in systems:
                new[key(arrival)].append(index)
        for shared, indices in new.items():
            if all(shared) and len(indices) == len(old[shared]) == 1:
                self.found[indices[0]] = old[shared][0]

    def renumbered(self) -> bool:
        return any(self.arrivals[i].sender.id != old.sender.id for i, old in self.found.items())


def _link_moodle(links: _Links) -> None:
    """Moodle's number needs other evidence. Names may be shared, changed, or all hidden."""
    sides = [Counter(o.sender.name for o in side) for side in (links.arrivals, links.known)]

    def rare(owner: Owner) -> str:
        return owner.sender.name if all(side[owner.sender.name] == 1 for side in sides) else ""

    keys: list[Key] = [
        lambda o: (o.sender.name, o.sender.id, o.work),
        lambda o: (o.sender.name, o.sender.id, o.typed_id),
        lambda o: (rare(o), o.sender.id),
        lambda o: (o.sender.name, o.work),
        lambda o: (o.sender.name, o.typed_id),
        lambda o: (o.sender.id, o.typed_id),
    ]
    for key in keys:
        links.by(key, "moodle")
    links.by((lambda o: (rare(o),)) if links.renumbered() else _named_number, "moodle")


def _named_number(owner: Owner) -> tuple[str, ...]:
    return owner.sender.name, owner.sender.id
