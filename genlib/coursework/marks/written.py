"""Find a student's written answers by their visible headings."""

import hashlib
import re
from collections.abc import Mapping
from typing import Any

from genlib._delivery.links import relink
from genlib.coursework.marks.results import Answer, Part
from genlib.coursework.notebooks import Cell
from genlib.coursework.setting import handout
from genlib.coursework.setting.master import Master
from genlib.coursework.setting.versions import version

_HEADING = re.compile(r"[\s#*_]*answer to ([a-z]\w*?)(?:[\s*_.:]*$|[*_]*:[*_]*(.*))", re.I)
_MAX_CHARACTERS = 20_000
_MAX_IMAGES = 4
_MAX_LINE = 4_000


def cells_to_draw(master: Master, cells: list[Cell]) -> set[int]:
    """The numbers, from 1, of the code cells in written answers that have no saved picture."""
    return set()


def read(
    master: Master,
    cells: list[Cell],
    student: str,
    shown: Mapping[str, dict[str, str]],
    drawn: Mapping[int, list[str]],
) -> dict[str, Answer]:
    """Each written question's answer. ``drawn`` has what marking drew for ``cells_to_draw``."""
    handed_out = handout.notes() + version(master, {}, solved=False)
    found = answers(cells, handed_out, [question.name for question in master.written])
    fallback = {"text": own_prose(cells, handed_out), "images": []}
    read = {}
    for q in master.written:
        answer = found.get(q.name, fallback)
        parts = [Part("markdown", answer["text"]), *(Part("picture", i) for i in answer["images"])]
        first = label(student, answer["text"], answer["images"])
        notes = [] if q.name in found else [f"the heading 'Answer to {q.name}' is missing"]
        read[q.name] = Answer(parts, first, first, notes, shown[q.name])
    return read


def answers(cells: list[Cell], handed_out: list[Cell], names: list[str]) -> dict[str, Any]:
    """For each heading found, the text and pictures that the student put between it and the next.

    The next is a heading that was handed out, so students may use headings of their own.
    """
    supplied = _supplied(cells, handed_out) - {""}
    supplied_code = {cell.source.strip() for cell in handed_out if cell.kind == "code"}
    lines: dict[str, list[str]] = {}
    images: dict[str, list[str]] = {name: [] for name in names}
    current = None
    for cell in cells:
        if cell.kind == "code" and cell.source.strip() in supplied_code:
            continue
        for line in cell.source.split("\n"):
            heading = _HEADING.fullmatch(line[:300])
            if heading and heading[1].lower() in names:
                current = heading[1].lower()
                lines.setdefault(current, []).append((heading[2] or "") + line[300:])
            elif cell.kind != "code" and line.startswith("#") and line.strip() in supplied:
                current = None
            elif current and not (len(line) > 30 and cell.kind != "code" and line in supplied):
                lines[current].append(line)
        if current:
            lines[current].append("")
            images[current] += _images(cell)
    return {
        name: {"text": _clip("\n".join(found).strip()), "images": images[name][:_MAX_IMAGES]}
        for name, found in lines.items()
    }


def own_prose(cells: list[Cell], handed_out: list[Cell]) -> str:
    """All the Markdown that the student added, for when a heading has been deleted."""
    supplied = _supplied(cells, handed_out)
    prose = [line for cell in cells if cell.kind != "code" for line in cell.source.split("\n")]
    return _clip("\n".join(line for line in prose if line.strip() not in supplied))


def _supplied(cells: list[Cell], handed_out: list[Cell]) -> set[str]:
    """The lines that were handed out, in whatever form their links reached this student."""
    supplied = {line.strip() for cell in handed_out for line in cell.source.split("\n")}
    words = {_unlinked(line) for line in supplied if "](" in line}
    theirs = {line.strip() for cell in cells for line in cell.source.split("\n")}
    return supplied | {line for line in theirs if _unlinked(line[:_MAX_LINE]) in words}


def _unlinked(line: str) -> str:
    return relink(line, lambda target: None)


def label(student: str, text: str, images: list[str]) -> str:
    """An answer's anonymous name. It changes with the answer, so that no stale mark applies.

    It has only consonants, which no spreadsheet turns into a number or a date.
    """
    digest = hashlib.sha256(repr((student, text, images)).encode()).digest()
    letters = "".join("bcdfghjkmnpqrstvwxz"[byte % 19] for byte in digest[:8])
    return f"{letters[:4]}-{letters[4:]}"


def _clip(text: str) -> str:
    cut = f"\n[Cut at {_MAX_CHARACTERS:,} characters. The rest is in the notebook.]"
    return text if len(text) <= _MAX_CHARACTERS else text[:_MAX_CHARACTERS] + cut


def _images(cell: Cell) -> list[str]:
    """Pasted pictures and saved plots as data addresses. Not SVG, which can hold scripts."""
    try:
        bundles = [*cell.raw.get("attachments", {}).values()]
        bundles += [output.get("data", {}) for output in cell.raw.get("outputs", [])]
        encoded = [(k, b[k]) for b in bundles for k in ("image/png", "image/jpeg") if k in b]
        return [
            f"data:{k};base64," + re.sub(r"[^A-Za-z0-9+/=]", "", "".join(v)) for k, v in encoded
        ]
    except (AttributeError, TypeError):
        return []
