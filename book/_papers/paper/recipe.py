"""The private file that lets the same paper be made again."""

import json
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

import cattrs

from book._papers.bank import Refused
from book._papers.paper.questions import Papers, Question

FILE, FORMAT = "recipe.json", {"format": "paper-recipe", "version": 1}


@dataclass(frozen=True)
class Entry:
    problem: str
    draw: str  # in hexadecimal, since JSON's readers round large numbers
    digest: str

    @classmethod
    def of(cls, question: Question) -> "Entry":
        return cls(question.offer.name, f"{question.draw:x}", question.digest)

    def __post_init__(self) -> None:
        int(self.draw, 16)


@dataclass(frozen=True)
class Recipe:
    seed: str
    first_made: str
    command: str
    papers: dict[str, list[Entry]]

    def has(self, problem: str) -> bool:
        return any(entry.problem == problem for paper in self.papers.values() for entry in paper)

    def to_bytes(self) -> bytes:
        return json.dumps(FORMAT | cattrs.unstructure(self), indent=2).encode() + b"\n"

    def changes(self, papers: Papers) -> list[str]:
        """How these papers' questions differ from the recipe's."""
        found = []
        for paper, entries in self.papers.items():
            if paper not in papers:
                found.append(f"the {paper} is dropped")
                continue
            before = {entry.problem: entry for entry in entries}
            for number, now in enumerate(map(Entry.of, papers[paper]), 1):
                if (was := before.pop(now.problem, None)) != now:
                    how = "corrected" if was and was.draw == now.draw else "new"
                    found.append(f"{paper} question {number} is {how}: {now.problem}")
            found += [f"the {paper} loses {problem}" for problem in before]
        return found


def read(folder: Path) -> Recipe | None:
    if not (file := folder / FILE).exists():
        return None
    try:
        stored = json.loads(file.read_bytes())
        if all(stored[key] == value for key, value in FORMAT.items()):
            return cattrs.structure(stored, Recipe)
    except (ValueError, KeyError, TypeError, cattrs.BaseValidationError):
        pass
    raise Refused(
        f"{file} is damaged, or is from a later version of the book. Restore it from your copy, "
        "or give another --name for a new paper."
    )


def beside(folder: Path) -> dict[str, Recipe]:
    """The recipe in each of the other folders of papers. A damaged one is passed over."""
    found = {}
    for other in sorted(file.parent for file in folder.parent.glob(f"*/{FILE}")):
        with suppress(Refused):
            if other != folder and (made := read(other)):
                found[other.name] = made
    return found
