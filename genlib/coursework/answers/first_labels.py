"""The labels that a folder of format 1 gave to written answers.

Marks typed in such a folder hang on them, so this reads a notebook exactly as that format did,
faults included. Nothing here may change.
"""

import hashlib
import re

from genlib.coursework.notebooks import Cell

HEADING = re.compile(r"[\s#*_]*answer to ([a-z]\w*?)(?:[\s*_.:]*$|[*_]*:[*_]*(.*))", re.I)
HEADING_LENGTH = 300


def first_labels(
    cells: list[Cell], handed_out: list[Cell], names: list[str], student: str
) -> dict[str, str]:
    """Each question's label. An answer with no heading was all the prose that the student added."""
    supplied = {line.strip() for cell in handed_out for line in cell.source.split("\n")}
    code = {cell.source.strip() for cell in handed_out if cell.kind == "code"}
    own = [cell for cell in cells if cell.kind != "code" or cell.source.strip() not in code]
    found = _answers(own, supplied, names)
    prose = [line for cell in cells if cell.kind != "code" for line in cell.source.split("\n")]
    added = "\n".join(line for line in prose if line.strip() not in supplied)
    return {name: _label(student, *found.get(name, (added, []))) for name in names}


def _answers(
    cells: list[Cell], supplied: set[str], names: list[str]
) -> dict[str, tuple[str, list[str]]]:
    lines: dict[str, list[str]] = {}
    images: dict[str, list[str]] = {name: [] for name in names}
    current = None
    for cell in cells:
        for line in cell.source.split("\n"):
            heading = HEADING.fullmatch(line[:HEADING_LENGTH])
            if heading and heading[1].lower() in names:
                current = heading[1].lower()
                lines.setdefault(current, []).append((heading[2] or "") + line[HEADING_LENGTH:])
            elif cell.kind != "code" and line.startswith("#") and line.strip() in supplied:
                current = None
            elif current and not (len(line) > 30 and cell.kind != "code" and line in supplied):
                lines[current].append(line)
        if current:
            lines[current].append("")
            images[current] += _images(cell)
    return {name: ("\n".join(found).strip(), images[name][:4]) for name, found in lines.items()}


def _images(cell: Cell) -> list[str]:
    try:
        bundles = [*cell.raw.get("attachments", {}).values()]
        bundles += [output.get("data", {}) for output in cell.raw.get("outputs", [])]
        encoded = [(k, b[k]) for b in bundles for k in ("image/png", "image/jpeg") if k in b]
        return [
            f"data:{k};base64," + re.sub(r"[^A-Za-z0-9+/=]", "", "".join(v)) for k, v in encoded
        ]
    except (AttributeError, TypeError):
        return []


def _label(student: str, text: str, images: list[str]) -> str:
    if len(text) > 20_000:
        text = text[:20_000] + "\n[Cut at 20,000 characters. The rest is in the notebook.]"
    digest = hashlib.sha256(repr((student, text, images)).encode()).digest()
    letters = "".join("bcdfghjkmnpqrstvwxz"[byte % 19] for byte in digest[:8])
    return f"{letters[:4]}-{letters[4:]}"
