"""Read and write CSV files that have been through a spreadsheet."""

import csv
import io
import re
import unicodedata
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from pathlib import Path

from genlib.coursework.errors import CourseworkError

MAX_BYTES = 50 * 2**20

_FORMULA = r"(?=[\s\"]*[=+\-@])"
# A spreadsheet that splits at semicolons or tabs would find a formula after one, too.
_START = r"(?:^|(?<=[;\t\r\n]))"

HeaderFinder = Callable[[list[list[str]]], int | None]


@dataclass
class Sheet:
    """A sheet's header and its rows, by row number, with the conventions that it was saved in."""

    path: Path
    header: list[str]
    rows: dict[int, list[str]] = field(default_factory=dict)
    delimiter: str = ","
    encoding: str = "utf-8-sig"  # Excel needs the byte-order mark for accents
    above: list[list[str]] = field(default_factory=list)

    def find(self, pattern: str) -> int | None:
        """The first column whose name, tidied, fits the pattern."""
        return next((i for i, c in enumerate(self.header) if re.fullmatch(pattern, tidy(c))), None)

    def column(self, name: str) -> int:
        found = [index for index, title in enumerate(self.header) if tidy(title) == tidy(name)]
        if len(found) != 1:
            raise CourseworkError(
                f"{self.path} needs one column called {name!r}, but its columns are "
                f"{', '.join(map(repr, self.header))}."
            )
        return found[0]

    def to_bytes(self) -> bytes:
        text = io.StringIO()
        rows = [*self.above, self.header, *self.rows.values()]
        csv.writer(text, delimiter=self.delimiter).writerows(rows)
        return text.getvalue().encode(self.encoding, errors="replace")


def read(path: Path, find_header: HeaderFinder, wanted: str) -> Sheet:
    """Read a sheet, less its blank rows. ``find_header`` is given the first rows, tidied."""
    if path.stat().st_size > MAX_BYTES:
        raise CourseworkError(f"{path} is over the limit for a sheet, {MAX_BYTES // 2**20} MB.")
    data = path.read_bytes()
    try:
        text = data.decode("utf-8-sig")
    except UnicodeDecodeError as error:
        raise CourseworkError(
            f"{path} is not a CSV file in UTF-8. In your spreadsheet, save it as 'CSV UTF-8'."
        ) from error
    encoding = "utf-8-sig" if data.startswith(b"\xef\xbb\xbf") else "utf-8"
    csv.field_size_limit(MAX_BYTES)
    for delimiter in ",;\t":
        first = _rows(path, text, delimiter, strict=False)[:50]
        if (at := find_header([[*map(tidy, row)] for _, row in first])) is not None:
            rows = _rows(path, text, delimiter, strict=True)
            *above, header = (row for _, row in rows[: at + 1])
            body = _squared(path, header, dict(rows[at + 1 :]))
            return Sheet(path, header, body, delimiter, encoding, above)
    raise CourseworkError(
        f"{path} has no header row {wanted}, separated by commas, semicolons or tabs."
    )


def naming(*patterns: str) -> HeaderFinder:
    """Finds the first row that has a cell to fit each pattern."""

    def fits(row: list[str]) -> bool:
        return all(any(re.fullmatch(pattern, title) for title in row) for pattern in patterns)

    return lambda rows: next((at for at, row in enumerate(rows) if fits(row)), None)


def cell(row: list[str], column: int | None) -> str:
    """A cell's text, or none if the sheet has no such column."""
    return "" if column is None else re.sub(f"{_START}'{_FORMULA}", "", row[column]).strip()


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


def tidy(text: str) -> str:
    """A name as it is compared: without case, outer spaces or a spreadsheet's apostrophe."""
    return unicodedata.normalize("NFKC", text).strip().removeprefix("'").casefold()


def number(typed: str) -> float | None:
    """A cell such as 2, 2.5 or 2,5 as a number. No mark is large enough to have thousands."""
    text = tidy(typed).replace(",", ".")
    return float(text) if re.fullmatch(r"\+?(\d+\.?\d*|\.\d+)(e[+-]?\d\d?)?", text) else None


def figure(mark: float | None) -> str:
    """A mark as text, and no mark as no text."""
    return "" if mark is None else f"{round(mark, 4):.10g}"


def inert(text: str) -> str:
    """The text as a cell that no spreadsheet takes for a formula."""
    return text if re.fullmatch(r"-[\d.,]+", text) else re.sub(_START + _FORMULA, "'", text)


def table(header: list[str], rows: Sequence[Sequence[str]]) -> bytes:
    """A new sheet."""
    return Sheet(Path(), header, {n: [*map(inert, row)] for n, row in enumerate(rows)}).to_bytes()
