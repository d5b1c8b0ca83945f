"""Taking out of a Markdown page what belongs only to chapters that are left out.

That is a table's row or a formula whose links all lead to them, a glossary entry that they teach
and nothing else uses, and whatever is marked ``<!-- needs: ... -->``.
"""

import re
from collections.abc import Collection, Iterator

from mdit_py_plugins.anchors.index import slugify

from book._edition.chapters import COURSEWORK
from book._edition.settings import BadEdition
from book._edition.wording import CODE, LINK, Wording, places

GLOSSARY, FORMULAS = "book/reference/glossary", "book/reference/formulas"
# The pages that give chapters' numbers without links, in sentences and in these columns.
NUMBERED = "book/guide/lecturers", "book/reference/lecture-map", f"{COURSEWORK}/index"
NUMBERED_COLUMNS = "Chapter", "Build on", "After"

HEADING = re.compile(rf"{CODE}|^(?:\((?P<label>[\w-]+)\)=\n)?#+ (?P<title>.+)", re.M)
TABLE = re.compile(rf"{CODE}|(?:^\|.*\n?){{3,}}", re.M)
FORMULA = re.compile(r"^\*\*\[.*?(?=^\*\*\[|\Z)", re.M | re.S)
SEE = re.compile(r" See \[[^]]*\]\([^)]*\)\.$", re.M)
NEEDS = r"<!-- needs: (?P<needs>[^>]*?) -->"
SECTION_NEEDS = re.compile(rf"\A(?:.+\n)+\n{NEEDS}\n")
SENTENCE = r"(?:^|(?<=[.?*>] ))(?:(?![.?*] [A-Z\[]).)+?[.?]"
SENTENCE_NEEDS = re.compile(rf"{CODE}|{SENTENCE}{NEEDS} ?", re.M)


def sections(markdown: str) -> Iterator[tuple[set[str], str]]:
    """The text from each heading to the next, with the anchors that it brings."""
    start, anchors = 0, set[str]()
    for heading in HEADING.finditer(markdown):
        if heading["title"]:
            yield anchors, markdown[start : heading.start()]
            start, anchors = heading.start(), {slugify(heading["title"]), heading["label"]} - {None}
    yield anchors, markdown[start:]


class Trimmer:
    """``terms`` are the anchors of the glossary that the edition's pages link to."""

    def __init__(self, wording: Wording, terms: Collection[str] = ()) -> None:
        self.wording, self.terms = wording, terms
        edition = wording.edition
        ours = [chapter.path for chapter in edition.full] == [c.path for c in edition.chapters]
        self.has = {chapter.name: bool(wording.now(chapter)) for chapter in edition.full} | {
            "solutions": edition.solutions,
            "assignments": bool(edition.assignments),
            "full-book": ours and not any(COURSEWORK in page for page in wording.left_out),
        }

    def is_met(self, needs: str, text: str, page: str) -> bool:
        """Commas join what must all be there, and "or" what may stand for one another."""
        has = self.has | {"its-links": not self.wording.left_out.keys() & self._linked(text, page)}
        if unknown := set(re.split(", | or ", needs)) - has.keys():
            raise BadEdition(f"{page} needs {min(unknown)}, which is not a chapter in _toc.yml.")
        return all(any(has[name] for name in need.split(" or ")) for need in needs.split(", "))

    def _linked(self, text: str, page: str) -> set[str]:
        """The chapters and assignments that a text links to."""
        edition = self.wording.edition
        there = {
            *self.wording.kept,
            *self.wording.left_out,
            *map(edition.page, edition.assignments),
        }
        return {other for other, _ in places(text, page)} & there - {f"{COURSEWORK}/index"}

    def is_orphan(self, text: str, page: str) -> bool:
        return bool(linked := self._linked(text, page)) and linked <= self.wording.left_out.keys()

    def sentences(self, markdown: str, page: str) -> str:
        def follow(found: re.Match[str]) -> str:
            return found[0] if found["code"] or self.is_met(found["needs"], found[0], page) else ""

        return SENTENCE_NEEDS.sub(follow, markdown) if "<!-- needs" in markdown else markdown

    def page(self, markdown: str, page: str) -> str:
        kept = [self._section(anchors, text, page) for anchors, text in sections(markdown)]
        return self.sentences("".join(kept), page)

    def _section(self, anchors: set[str], text: str, page: str) -> str:
        if (marker := SECTION_NEEDS.match(text)) and not self.is_met(marker["needs"], text, page):
            return ""
        if page == GLOSSARY and self.is_orphan("".join(SEE.findall(text)), page):
            return SEE.sub("", text) if anchors.intersection(self.terms) else ""
        if page == FORMULAS and FORMULA.search(text):
            text = FORMULA.sub(lambda f: "" if self.is_orphan(f[0], page) else f[0], text)
            return text if FORMULA.search(text) else ""
        pieces, at, tables = [], 0, []
        for found in TABLE.finditer(text):
            if not found["code"]:
                tables.append(self._table(found[0], page))
                pieces += [self._prose(text[at : found.start()], page), tables[-1]]
                at = found.end()
        if tables and not any(tables) and not text.startswith("# "):
            return ""
        return "".join([*pieces, self._prose(text[at:], page)])

    def _prose(self, text: str, page: str) -> str:
        return self.wording.numbers(text) if page in NUMBERED else text

    def _table(self, table: str, page: str) -> str:
        head, rule, *rows = table.splitlines(keepends=True)
        rows = [self._row(head, row, page) for row in rows if not self.is_orphan(row, page)]
        return "".join([head, rule, *rows]) if rows else ""

    def _row(self, head: str, row: str, page: str) -> str:
        columns, cells = (re.split(r"(?<!\\)\|", line) for line in (head, row))
        for at, (column, cell) in enumerate(zip(columns, cells, strict=False)):
            cells[at] = cell = self._list_of_links(cell, page)
            if page in NUMBERED and column.strip() in NUMBERED_COLUMNS:
                clauses = "; ".join(filter(self._is_of_kept, cell.strip().split("; ")))
                cells[at] = f" {self.wording.numbers(clauses, bare=True)} "
            else:
                cells[at] = self._prose(cell, page)
        return "|".join(cells)

    def _is_of_kept(self, clause: str) -> bool:
        """A clause such as "6 also on 5" is about the chapter that it opens with."""
        about = re.match(r"(\d+) (also )?on ", clause)
        return not about or bool(self.wording.now(self.wording.edition.full[int(about[1]) - 1]))

    def _list_of_links(self, cell: str, page: str) -> str:
        """A cell that is nothing but links loses those that lead nowhere."""
        if not re.fullmatch(r"\s*@(,( then)? @)+\s*", LINK.sub("@", cell)):
            return cell
        links = [link[0] for link in LINK.finditer(cell) if not self.is_orphan(link[0], page)]
        return f" {(', then ' if ', then [' in cell else ', ').join(links)} "
