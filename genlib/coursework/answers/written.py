"""Read a student's written answers: all that they typed, and all that their cells showed."""

from collections.abc import Iterator, Mapping

from genlib.coursework.answers import allowance, bounds, outputs, pictures, plotting
from genlib.coursework.answers.bounds import Piece
from genlib.coursework.answers.digests import digest
from genlib.coursework.answers.first_labels import first_labels
from genlib.coursework.answers.outputs import Missing, Shown
from genlib.coursework.notebooks import Cell
from genlib.coursework.results import Answer, Part
from genlib.coursework.setting import handout
from genlib.coursework.setting.master import Master
from genlib.coursework.setting.versions import version

_DRAWN = Part("html", "<p><em>The notebook had no saved picture. Marking drew this:</em></p>")
_UNSAVED = Missing("a cell plots, but no picture was saved and marking drew none")

_versions: dict[str, list[Cell]] = {}


def cells_to_draw(master: Master, cells: list[Cell]) -> set[int]:
    """The numbers, from 1, of the cells in written answers that may draw, but saved no picture."""
    found = _find(master, cells, _handed_out(master))
    helpers = plotting.helpers(cells)
    return {
        piece.number
        for pieces in found.values()
        for piece in pieces
        if piece.cell.kind == "code"
        and plotting.may_draw(piece.text, helpers)
        and not any(map(_has_picture, outputs.saved(piece.cell)))
    }


def read(
    master: Master,
    cells: list[Cell],
    student: str,
    shown: Mapping[str, dict[str, str]],
    drawn: Mapping[int, list[str]],
) -> dict[str, Answer]:
    """Each written question's answer. ``drawn`` has what marking drew for ``cells_to_draw``."""
    handed_out, names = _handed_out(master), [q.name for q in master.written]
    found, helpers = _find(master, cells, handed_out), plotting.helpers(cells)
    labels = first_labels(cells, handed_out, names, student)
    answers = {}
    for name in names:
        if name in found:
            pieces = found[name]
            content = _content(pieces, drawn, helpers)
        else:
            pieces = bounds.added_prose(cells, handout.notes() + handed_out)
            content = _without_heading(name, pieces)
        parts, notes = allowance.fit(content)
        # The master decides which lines were handed out, so the digest counts them all.
        put = [item for piece in pieces for item in _shown(piece, piece.text)]
        kept = [p for p in put if isinstance(p, Part) and (name in found or _stands_alone(p))]
        answers[name] = Answer(parts, digest(kept), labels[name], notes, shown[name])
    return answers


def _handed_out(master: Master) -> list[Cell]:
    """Kept between students, since making it takes longer than reading their answers."""
    if (key := master.digest) not in _versions:
        _versions[key] = version(master, {}, solved=False)
    return _versions[key]


def _find(master: Master, cells: list[Cell], handed_out: list[Cell]) -> dict[str, list[Piece]]:
    questions = [question.name for question in master.questions.values()]
    return bounds.find(cells, handed_out, [q.name for q in master.written], questions)


def _shown(piece: Piece, text: str) -> list[Shown]:
    if piece.cell.kind == "code":
        return [Part("code", text), *outputs.saved(piece.cell)]
    return list(outputs.with_attachments(text, piece.cell))


def _content(
    pieces: list[Piece], drawn: Mapping[int, list[str]], helpers: set[str]
) -> Iterator[Shown]:
    awaited = False  # a figure may be built over several cells, and shown by the last
    for piece in pieces:
        yield from (shown := _shown(piece, piece.own))
        if piece.cell.kind != "code":
            continue
        if any(isinstance(item, Missing) or _has_picture(item) for item in shown):
            awaited = False
        else:
            awaited |= plotting.draws(piece.text, helpers)
        if drawn.get(piece.number) and not any(map(_has_picture, shown)):
            awaited = False
            yield from [_DRAWN, *(Part("picture", address) for address in drawn[piece.number])]
    if awaited:
        yield _UNSAVED


def _without_heading(name: str, pieces: list[Piece]) -> Iterator[Shown]:
    yield Missing(f"the heading 'Answer to {name}' is missing")
    for piece in pieces:
        yield from filter(_stands_alone, _shown(piece, piece.own))


def _stands_alone(item: Shown) -> bool:
    """Whether it is worth showing when there is no telling which question it belongs to."""
    return isinstance(item, Part) and item.kind in ("markdown", "picture")


def _has_picture(item: Shown) -> bool:
    if not isinstance(item, Part) or item.kind in ("code", "output"):
        return False
    return bool(pictures.ADDRESS.search(item.content))
