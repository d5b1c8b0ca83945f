"""A page's text in this edition. The site and the downloads are both made from it."""

import re
from functools import cached_property
from pathlib import Path
from typing import Any

from book._edition import solutions
from book._edition.chapters import Edition, table_of_contents
from book._edition.front import FRONT, front_cell
from book._edition.trimming import GLOSSARY, Trimmer, sections
from book._edition.wording import LINK, Wording, place, places
from book._python.cells import tags
from book._tools import contents


def drop_emptied(notebook: Any, *kinds: str) -> None:
    """Remove the cells with these tags of which nothing is left."""
    notebook["cells"] = [c for c in notebook["cells"] if c["source"] or tags(c).isdisjoint(kinds)]


class Pages:
    def __init__(self, edition: Edition) -> None:
        self.edition, self.wording = edition, Wording(edition)

    @cached_property
    def _paths(self) -> dict[str, Path]:
        toc = table_of_contents(self.edition)
        entries = [{"file": toc["root"]}, *(e for part in toc["parts"] for e in part["chapters"])]
        paths = (path for entry in entries for path in contents.files(self.edition.root, entry))
        return {self.edition.page(path): path for path in paths}

    @cached_property
    def _trimmer(self) -> Trimmer:
        """One that keeps each term that a page links to, or that a kept term's entry does."""
        terms: set[str] = set()
        texts = {page: contents.markdown(path) for page, path in self._paths.items()}
        while True:
            trimmer = Trimmer(self.wording, terms)
            kept = {
                p: t if p in self.wording.kept else trimmer.page(t, p) for p, t in texts.items()
            }
            linked = (found for page, text in kept.items() for found in places(text, page))
            if (wanted := {anchor for page, anchor in linked if page == GLOSSARY}) <= terms:
                return trimmer
            terms |= wanted

    @cached_property
    def _gone(self) -> set[tuple[str, str]]:
        """The sections that have been trimmed away."""
        gone = set[tuple[str, str]]()
        for page, path in self._paths.items():
            if path.suffix == ".md" and page not in self.wording.kept:
                whole = contents.markdown(path)
                before, after = (
                    {anchor for anchors, _ in sections(text) for anchor in anchors}
                    for text in (whole, self._trimmer.page(whole, page))
                )
                gone |= {(page, anchor) for anchor in before - after}
        return gone

    def _relinked(self, text: str, page: str) -> str:
        def follow(link: re.Match[str]) -> str:
            is_gone = link["target"] and place(link["target"], page) in self._gone
            return link["words"] if is_gone else link[0]

        return self.wording.links(LINK.sub(follow, self.wording.neighbours(text, page)), page)

    def markdown(self, text: str, page: str) -> str:
        if not self.edition.settings:
            return text
        if page not in self.wording.kept:
            text = self._trimmer.page(text, page)
        elif not self.edition.solutions:
            text = solutions.without_solutions(text)
        return self._relinked(text, page)

    def notebook(self, notebook: Any, page: str) -> None:
        """Change a notebook in place. A cell that has nothing left stays, and is empty."""
        for cell in notebook["cells"] if self.edition.settings else []:
            text = "".join(cell["source"])
            if not self.edition.solutions and "solution" in tags(cell):
                text = cell["source"] = solutions.hints(text)
                cell.get("outputs", []).clear()
            if cell["cell_type"] == "markdown":
                if page == FRONT:
                    text = front_cell(cell, text, self._trimmer)
                if not self.edition.solutions:
                    text = solutions.without_solutions(text)
                cell["source"] = self._relinked(text, page)
            for data in (output.get("data", {}) for output in cell.get("outputs", [])):
                if "text/html" in data:
                    data["text/html"] = self.wording.html_links("".join(data["text/html"]), page)
                if "text/markdown" in data:
                    data["text/markdown"] = self._relinked("".join(data["text/markdown"]), page)
