"""Separate what a student put into a notebook from what was handed out."""

import re
from collections.abc import Iterator
from typing import Any

import numpy as np

from genlib._delivery import install
from genlib.coursework.copying.fingerprints import RUN, Kind, Passage, among, passage, pooled
from genlib.coursework.notebooks import Cell
from genlib.coursework.setting import handout
from genlib.coursework.setting.master import Master
from genlib.coursework.setting.versions import version

Work = dict[Kind, list[Passage]]

_MAX_CELLS = 1_000
_MAX_PLOTS = 20
# The characters that are read of one cell, and of one notebook.
_MAX_TEXT: dict[Kind, tuple[int, int]] = {
    "code": (20_000, 100_000),
    "prose": (20_000, 100_000),
    "outputs": (2_000, 20_000),
}
# In characters of base 64. A smaller picture may be a pair of empty axes, the same for everyone.
_MIN_PICTURE = 14_000
_PASTED = re.compile(r"data:(image/(?:png|jpeg));base64,([A-Za-z0-9+/=]+)")


class Handout:
    """What every student was given."""

    def __init__(self, master: Master) -> None:
        cells = handout.notes() + version(master, {}, solved=False)
        for site in None, "https://example.edu/":
            cells.append(Cell("code", install.first_cells(site, "")[1]["source"]))
        self._sources = {cell.source.strip() for cell in cells}
        # What check() says is the same for all who make the same slip.
        names = "|".join(re.escape(question.name) for question in master.coded)
        self._verdict = re.compile(rf"^(?:{names}): .*", re.MULTILINE | re.DOTALL)
        self._pictures = {picture for cell in master.cells for picture in _pictures(cell)}
        self._prints = pooled([passage(_kind(cell), _source(cell)) for cell in cells])

    def own_work(self, cells: list[Cell]) -> Work:
        """The code, prose and plots that a student added, and all their saved outputs."""
        work: Work = {kind: [] for kind in RUN}
        room = {kind: limits[1] for kind, limits in _MAX_TEXT.items()}

        def read(kind: Kind, text: str) -> Passage:
            text = text[: min(_MAX_TEXT[kind][0], room[kind])]
            room[kind] -= len(text)
            return passage(kind, text)

        for cell in cells[:_MAX_CELLS]:
            printed = _printed(cell)
            if "check(" in cell.source:
                printed = self._verdict.sub("", printed)
            if printed:
                work["outputs"].append(read("outputs", printed))
            is_theirs = cell.kind != "code"
            if cell.source.strip() not in self._sources:
                kind = _kind(cell)
                whole = read(kind, _source(cell))
                work[kind].append(own := self._added(kind, whole))
                is_theirs |= 2 * len(own.prints) >= len(whole.prints)
            if is_theirs:
                new = [picture for picture in _pictures(cell) if picture not in self._pictures]
                work["plots"] += [_plot(p) for p in new[: _MAX_PLOTS - len(work["plots"])]]
        return {kind: [p for p in found if len(p.prints)] for kind, found in work.items()}

    def _added(self, kind: Kind, whole: Passage) -> Passage:
        """Without runs that were handed out, or that lie amid such runs, as a small edit does."""
        if not len(whole.prints):
            return whole
        given, reach = among(whole.prints, self._prints), 2 * RUN[kind]
        window = np.ones(2 * reach + 1)
        near, around = (np.convolve(x, window)[reach:-reach] for x in (given, np.ones(len(given))))
        return whole.keeping(~given & (near < around / 2))


def _kind(cell: Cell) -> Kind:
    return "code" if cell.kind == "code" else "prose"


def _source(cell: Cell) -> str:
    return _PASTED.sub("picture", cell.source)


def _plot(picture: tuple[str, str]) -> Passage:
    return passage("plots", "data:{};base64,{}".format(*picture))


def _printed(cell: Cell) -> str:
    """A cell's saved text, apart from warnings, errors and the captions of pictures."""
    texts = []
    for output in _objects(cell.raw.get("outputs")):
        data = output.get("data")
        if output.get("name") == "stdout":
            texts.append(_text(output.get("text")))
        elif isinstance(data, dict) and not data.keys() & {"image/png", "image/jpeg"}:
            texts.append(_text(data.get("text/plain")) + "\n")
    return "".join(texts).rstrip()


def _pictures(cell: Cell) -> Iterator[tuple[str, str]]:
    """The type and base 64 of each picture that is saved in a cell, attached to it or pasted."""
    bundles = [output.get("data") for output in _objects(cell.raw.get("outputs"))]
    if isinstance(attached := cell.raw.get("attachments"), dict):
        bundles += attached.values()
    found = _PASTED.findall(cell.source) + [
        (form, "".join(_text(bundle.get(form)).split()))
        for bundle in _objects(bundles)
        for form in ("image/png", "image/jpeg")
    ]
    return (picture for picture in found if len(picture[1]) >= _MIN_PICTURE)


def _objects(value: object) -> list[dict[str, Any]]:
    return [item for item in value if isinstance(item, dict)] if isinstance(value, list) else []


def _text(value: object) -> str:
    lines = value if isinstance(value, list) else [value]
    return "".join(line for line in lines if isinstance(line, str))
