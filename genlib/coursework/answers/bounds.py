"""Find where each written answer begins and ends.

It begins at its heading, and ends at the next heading that was handed out. The student may have
edited that one, and so may the lecturer since, so each heading in the master is paired with the
one most like it in the notebook. Those left over are the student's own.
"""

import itertools
import re
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property

from genlib._delivery.links import relink
from genlib.coursework.answers.first_labels import HEADING, HEADING_LENGTH
from genlib.coursework.notebooks import Cell
from genlib.coursework.setting.versions import PLACEHOLDER

_TITLE = re.compile(r" {0,3}#{1,6}(?!#)[ \t]*(\S.*)")
_EDITED_HEADING = re.compile(r" {0,3}#+[ \t*_]+answer to ([a-z]\w*)[\s*_.:]*(.*)", re.I)
_NAMED = re.compile(r"[*_]*([a-z][a-z0-9_]*)[*_]* *(?:[-–—:.()]|$)")
_ISSUED_ID = re.compile(r"cell-\d+")
_FIRST_CELLS = 2  # the note and the step that gets genlib
_ALIKE = 0.6
_MAX_LINE = 4_000
_MAX_PASSAGES = 5_000

_Forms = dict[re.Pattern[str], set[str]]  # each form of heading, and the answers it may begin


@dataclass(frozen=True)
class Piece:
    """The part of a cell that lies in an answer. ``own`` is ``text`` less what was handed out."""

    number: int
    cell: Cell
    text: str
    own: str


@dataclass(frozen=True)
class _Passage:
    """Lines of one cell, from its top or from a heading, up to the next heading."""

    number: int
    cell: Cell
    lines: list[str]
    opens_cell: bool
    answers: str | None
    level: int

    @cached_property
    def title(self) -> str:
        found = _TITLE.match(self.lines[0][:HEADING_LENGTH])
        return found[1].strip().lower() if found and self.is_prose else ""

    @property
    def is_prose(self) -> bool:
        return self.cell.kind != "code" and not self.answers

    @cached_property
    def name(self) -> str:
        found = _NAMED.match(self.title)
        return found[1] if found else ""

    @cached_property
    def triples(self) -> set[str]:
        return {self.title[i : i + 3] for i in range(len(self.title) - 2)}

    @cached_property
    def words(self) -> set[str]:
        body = "\n".join(self.lines[bool(self.title) :])[:_MAX_LINE]
        words = set(re.findall(r"\w+", body.lower()))
        return words if len(words) > 3 else set()


def find(
    cells: list[Cell], handed_out: list[Cell], written: list[str], questions: list[str]
) -> dict[str, list[Piece]]:
    """The pieces of each answer whose heading is there. ``questions`` has every name, in order."""
    given, theirs = _passages(handed_out, written), _passages(cells, written)
    pairs, issued = _pair(given, theirs, questions), _issued(cells, handed_out)
    places = {p.answers: i for i, p in enumerate(given) if p.answers}
    unclaimed = set(questions) - {theirs[j].name for j in pairs}

    def ends(name: str, j: int) -> bool:
        passage = theirs[j]
        outranks = bool(passage.title) and passage.level < given[places[name]].level
        if j not in pairs:
            later = unclaimed.intersection(questions[questions.index(name) + 1 :])
            kept_id = outranks and passage.number in issued
            return passage.opens_cell and (passage.name in later or kept_id)
        original = given[pairs[j]]
        if pairs[j] < places[name]:  # an earlier section, which counts only if moved here whole
            return bool(passage.title) and passage.lines == original.lines
        return bool(original.title) or outranks

    found: dict[str, list[_Passage]] = {}
    current = None
    for j, passage in enumerate(theirs):
        if passage.answers or (current and ends(current, j)):
            current = passage.answers
        if current:
            found.setdefault(current, []).append(passage)
    return {name: list(_pieces(found[name], given[places[name] + 1 :])) for name in found}


def added_prose(cells: list[Cell], handed_out: list[Cell]) -> list[Piece]:
    """Every cell, with the Markdown that the student added, for when a heading is missing."""
    supplied = {_bare(line) for cell in handed_out for line in cell.source.split("\n")}
    return [
        Piece(number, cell, "", "")
        if cell.kind == "code"
        else Piece(number, cell, cell.source, _without(cell.source, supplied))
        for number, cell in enumerate(cells, 1)
    ]


def _passages(cells: list[Cell], written: list[str]) -> list[_Passage]:
    lines = (line[:HEADING_LENGTH] for cell in cells for line in cell.source.split("\n"))
    intact = {heading[1].lower() for line in lines if (heading := HEADING.fullmatch(line))}
    forms = {HEADING: set(written), _EDITED_HEADING: set(written) - intact}
    return [
        _Passage(number, cell, run, index == 0, name, level)
        for number, cell in enumerate(cells, 1)
        for index, (name, level, run) in enumerate(_split(cell, forms))
    ]


def _split(cell: Cell, forms: _Forms) -> Iterator[tuple[str | None, int, list[str]]]:
    """A cell's lines in runs, with the answer that each begins and the level of its heading."""
    name: str | None = None
    run: list[str] = []
    level = 0
    for line in cell.source.strip("\n").split("\n"):
        begins, rest = _answer_heading(line, forms)
        if cell.kind == "code":  # which runs as a whole, so is never split
            name = name or begins
        elif begins or _TITLE.match(line[:HEADING_LENGTH]):
            if run:
                yield name, level, run
            name, level, run = begins, len(line.lstrip()) - len(line.lstrip().lstrip("#")), []
        run.append(rest)
    yield name, level, run


def _answer_heading(line: str, forms: _Forms) -> tuple[str | None, str]:
    """The question whose answer the line begins, if any, and the rest of the line."""
    for form, names in forms.items():
        if (found := form.fullmatch(line[:HEADING_LENGTH])) and found[1].lower() in names:
            return found[1].lower(), (found[2] or "").lstrip() + line[HEADING_LENGTH:]
    return None, line


def _pair(given: list[_Passage], theirs: list[_Passage], questions: list[str]) -> dict[int, int]:
    """For each passage of theirs that was handed out, its place in ``given``."""
    candidates = [(j, b) for j, b in enumerate(theirs) if b.is_prose][:_MAX_PASSAGES]
    scores = [
        (-score, i, j)
        for i, a in enumerate(given)
        if a.is_prose
        for j, b in candidates
        if (score := _likeness(a, b, questions))
    ]
    pairs: dict[int, int] = {}
    for _, i, j in sorted(scores):
        if j not in pairs and i not in pairs.values():
            pairs[j] = i
    return pairs


def _likeness(a: _Passage, b: _Passage, questions: list[str]) -> float:
    """Larger for passages that are more alike, and 0 if one is no version of the other."""
    title = 1 if a.title and a.title == b.title else _overlap(a.triples, b.triples)
    body = _overlap(a.words, b.words)
    named = a.name == b.name and a.name in questions
    return title + body + named if named or max(title, body) >= _ALIKE else 0


def _overlap(a: set[str], b: set[str]) -> float:
    return 2 * len(a & b) / (len(a) + len(b)) if a and b else 0


def _issued(cells: list[Cell], handed_out: list[Cell]) -> set[int]:
    """The cells with the ids that release gives, unless a tool has numbered added cells alike."""
    ids = {n for n, cell in enumerate(cells, 1) if _ISSUED_ID.fullmatch(str(cell.raw.get("id")))}
    return ids if len(ids) < len(cells) or len(ids) <= len(handed_out) + _FIRST_CELLS else set()


def _pieces(passages: list[_Passage], after: list[_Passage]) -> Iterator[Piece]:
    """``after`` is what was handed out after this answer's heading."""
    inside = list(itertools.takewhile(lambda p: not (p.title or p.answers), after))
    code = {p.cell.source.strip() for p in inside if p.cell.kind == "code"}
    prose = {_bare(line) for p in inside if p.cell.kind != "code" for line in p.lines}
    for number, run in itertools.groupby(passages, lambda passage: passage.number):
        group = list(run)
        cell = group[0].cell
        lines = [line for p in group for line in p.lines if line.strip() != PLACEHOLDER]
        text = "\n".join(lines).strip("\n")
        if cell.kind != "code":
            yield Piece(number, cell, text, _without(text, prose))
        elif not re.fullmatch(r"check\(.\w+.\)", text.strip()):
            yield Piece(number, cell, text, "" if text.strip() in code else text)


def _without(text: str, supplied: set[str]) -> str:
    """Lines with no words, such as ``$$``, stay if anything else does."""
    lines = text.split("\n")
    if all(_bare(line) in supplied for line in lines):
        return ""
    return "\n".join(s for s in lines if _bare(s) not in supplied or not re.search(r"\w", s))


def _bare(line: str) -> str:
    """A line without its links, which depend on how the notebook was handed out."""
    linked = "](" in line and len(line) <= _MAX_LINE
    return (relink(line, lambda target: None) if linked else line).strip()
