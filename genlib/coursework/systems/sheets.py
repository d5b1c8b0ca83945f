"""Read and write CSV files that have been through a spreadsheet."""

import csv
import io
import re
import unicodedata
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from pathlib import Path

from genlib.coursework.errors import CourseworkError


@dataclass
class Sheet:
    """A sheet's header and its rows, by row number, with the conventions that it was saved in."""

    path: Path
    header: list[str]
    rows: dict[int, list[str]]
    delimiter: str
    encoding: str

    def column(self, name: str) -> int:
        found = [index for index, cell in enumerate(self.header) if tidy(cell) == tidy(name)]
        if len(found) != 1:
            raise CourseworkError(
                f"{self.path} needs one column called {name!r}, but its columns are "
                f"{', '.join(map(repr, self.header))}."
            )
        return found[0]

    def to_bytes(self) -> bytes:
        return _csv([self.header, *self.rows.values()], self.delimiter).encode(self.encoding)


def read(path: Path, is_header: Callable[[list[str], list[str]], bool], wanted: str) -> Sheet:
    """Read from the first row that ``is_header(row, next_row)`` accepts, less blank rows."""
    data = path.read_bytes()
    try:
        text = data.decode("utf-8-sig")
    except UnicodeDecodeError as error:
        raise CourseworkError(
            f"{path} is not UTF-8 text. In your spreadsheet, save it as 'CSV UTF-8'."
        ) from error
    encoding = "utf-8-sig" if data.startswith(b"\xef\xbb\xbf") else "utf-8"
    for delimiter in ",;\t":
        rows = _rows(path, text, delimiter, strict=False)
        for at, (_, header) in enumerate(rows):
            following = rows[at + 1][1] if at + 1 < len(rows) else []
            if is_header([tidy(cell) for cell in header], following):
                body = dict(_rows(path, text, delimiter, strict=True)[at + 1 :])
                return Sheet(path, header, _squared(path, header, body), delimiter, encoding)
    raise CourseworkError(
        f"{path} has no header row {wanted}, separated by commas, semicolons or tabs."
    )


def _rows(path: Path, text: str, delimiter: str, *, strict: bool) -> list[tuple[int, list[str]]]:
    reader = csv.reader(io.StringIO(text, newline=""), delimiter=delimiter, strict=strict)
    try:
        return [(number, row) for number, row in enumerate(reader, 1) if "".join(row).strip()]
    except csv.Error as error:
        raise CourseworkError(
            f"{path} has a stray quotation mark on or before line {reader.line_num} ({error})."
        ) from error


def _squared(path: Path, header: list[str], rows: dict[int, list[str]]) -> dict[int, list[str]]:
    for number, row in rows.items():
        if "".join(row[len(header) :]).strip():
            raise CourseworkError(
                f"{path}, row {number}, has {len(row)} cells but the header has {len(header)}. "
                "Put quotes round any cell that holds the separator."
            )
    return {n: (row + [""] * len(header))[: len(header)] for n, row in rows.items()}


def tidy(cell: str) -> str:
    """A name as it is compared: without case, outer spaces or a spreadsheet's apostrophe."""
    return unicodedata.normalize("NFKC", cell).strip().removeprefix("'").casefold()


def number(cell: str) -> float | None:
    """A cell such as 2, 2.5 or 2,5 as a number. No mark is large enough to have thousands."""
    text = tidy(cell).replace(",", ".")
    return float(text) if re.fullmatch(r"\+?(\d+\.?\d*|\.\d+)(e[+-]?\d\d?)?", text) else None


def figure(mark: float | None) -> str:
    """A mark as text, and no mark as no text."""
    return "" if mark is None else f"{round(mark, 4):.10g}"


def table(rows: Iterable[Sequence[str]]) -> bytes:
    """A new sheet, in which no cell is a formula. Excel needs the byte-order mark for accents."""
    inert = [[re.sub(r"^(?=\s*[=+\-@])", "'", cell) for cell in row] for row in rows]
    # A spreadsheet that splits at semicolons or tabs would find a formula after one, too.
    inert = [[re.sub(r"(?<=[;\t\r\n])(?=[\s\"]*[=+\-@])", "'", c) for c in row] for row in inert]
    return _csv(inert, ",").encode("utf-8-sig", errors="replace")


def _csv(rows: Iterable[Sequence[str]], delimiter: str) -> str:
    text = io.StringIO()
    csv.writer(text, delimiter=delimiter).writerows(rows)
    return text.getvalue()
