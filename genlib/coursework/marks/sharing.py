"""Deal the written answers out among markers, and a sample of them to a second marker."""

import dataclasses
import math
from collections import Counter

from genlib.coursework.errors import CourseworkError
from genlib.coursework.marks.entries import Entry, letters
from genlib.coursework.marks.folder import Folder
from genlib.coursework.marks.ledger import Ledger, Target


def deal(folder: Folder, markers: list[str], second: float, questions: list[str]) -> None:
    """Add to the shares. What a named marker already has stays theirs.

    An answer that needs a mark and has none of these markers goes to the one with the fewest.
    ``second`` is the percentage of each question's answers that two people must mark.
    """
    assignment = folder.record.assignment
    if unknown := set(questions) - set(assignment.written):
        raise CourseworkError(
            f"{min(unknown)} is not a written question. Those are: {', '.join(assignment.written)}."
        )
    for name in questions or assignment.written:
        labels = [owner.labels[name] for owner in folder.record.present if name in owner.labels]
        labels.sort(key=lambda label: letters(assignment.id, label))  # in no student's order
        shares, done = folder.record.shares.setdefault(name, {}), {}
        for label in labels:
            done[label] = markers_of(folder, (label, name))
            shares[label] = [m for m in shares.get(label, []) if m in markers or m in done[label]]
        load = Counter(marker for label in labels for marker in shares[label])
        twice = sum(len({*shares[label], *done[label]}) > 1 for label in labels)
        for label in labels:
            have = {*shares[label], *done[label]}
            doubled = len(have) < 2 and twice < math.ceil(second / 100 * len(labels))
            free = sorted((m for m in markers if m not in have), key=load.__getitem__)
            chosen = free[: max(0, 1 + doubled - len(have))]
            shares[label] += chosen
            load.update(chosen)
            twice += doubled and len(have) + len(chosen) > 1


def markers_of(folder: Folder, target: Target) -> set[str]:
    """Who has marked an answer out of today's points, if any mark for it stands."""
    points = folder.record.assignment.points[target[1]]
    verdict = folder.ledger.verdict(target, points)
    entries = folder.ledger.history.get(target, {}).values()
    given = {entry.marker for entry in entries if entry.mark is not None and entry.out_of == points}
    return given if verdict.mark is not None or verdict.disputed else set()


def outstanding(folder: Folder) -> Counter[str]:
    """For each marker, how many of their answers still lack a first or a second mark."""
    owed = Counter[str]()
    for owner in folder.record.present:
        for name, label in owner.labels.items():
            share = folder.record.shares.get(name, {}).get(label, [])
            if len(done := markers_of(folder, (label, name))) < len(share):
                owed.update(set(share) - done)
    return owed


def opinions(ledger: Ledger, target: Target, marker: str | None = None) -> list[Entry]:
    """The standing entries. A marker sees only their own, and any that has replaced one."""
    history = ledger.history.get(target, {})
    standing = ledger.standing(target)
    past = tuple(sorted(history.keys() - {entry.id for entry in standing}))
    own = {entry.id for entry in history.values() if entry.marker == marker}
    return [
        dataclasses.replace(entry, replaces=past)
        for entry in standing
        if marker is None or own & {entry.id, *entry.replaces}
    ]
