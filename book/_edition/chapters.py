"""The edition's chapters, parts and assignments: the book's contents, as the settings cut them."""

import itertools
import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import yaml  # type: ignore[import-untyped]

from book._edition import settings
from book._edition.settings import BadEdition, Name, Settings, choices, refusal
from book._tools import contents
from book._tools.inputs import ROOT
from book._tools.phrases import roman

CHAPTERS, COURSEWORK = "book/chapters", "book/coursework"
NUMERAL = re.compile(r"^[IVX]+\. ")
# The sentence of an assignment that says what it needs.
FOLLOWS = re.compile(r"It\s+follows\s.*?\)\.", re.S)


@dataclass(frozen=True)
class Chapter:
    number: int
    path: Path
    part: str = ""

    @property
    def name(self) -> str:
        return self.path.stem

    @property
    def title(self) -> str:
        """Read when it is wanted, so that work on one chapter opens no other."""
        return contents.title(self.path)


@dataclass(frozen=True)
class Edition:
    """``full_title`` and ``full`` are those of the whole book. It has no ``settings``."""

    title: str
    chapters: list[Chapter]
    assignments: list[Path]
    settings: Settings | None
    full_title: str
    full: list[Chapter]
    root: Path

    @property
    def solutions(self) -> bool:
        return not self.settings or self.settings.solutions

    def page(self, path: Path) -> str:
        """A page's name, such as ``book/chapters/capacity``."""
        return path.relative_to(self.root).with_suffix("").as_posix()

    def is_own(self, path: Path) -> bool:
        """Whether a page is a chapter that the lecturer added."""
        return path in {c.path for c in self.chapters} - {c.path for c in self.full}

    def left_out(self) -> list[Path]:
        """The chapters and assignments that are in the repository, but not in this edition."""
        there = [*(c.path for c in self.full), *pages_in(self.root / CHAPTERS)]
        there += pages_in(self.root / COURSEWORK)
        kept = {c.path for c in self.chapters} | set(self.assignments)
        kept |= {self.root / COURSEWORK / "index.md"} if self.assignments else set()
        return [path for path in dict.fromkeys(there) if path not in kept] if self.settings else []


def pages_in(folder: Path) -> list[Path]:
    return sorted(path for path in folder.glob("[!.]*") if path.suffix in contents.SUFFIXES)


def is_assignment(path: Path) -> bool:
    return path.suffix == ".ipynb" and path.parent.match(COURSEWORK)


def plain(name: str) -> str:
    return re.sub(r"[\W_]+", "-", re.sub(r"\.(ipynb|md)$", "", name.lower())).strip("-")


def found(typed: Sequence[Name], offered: Sequence[Path], kind: str, folder: str) -> list[Path]:
    """The file that each name means. An assignment's number will do for its name."""
    paths: list[Path] = []
    for name in typed:
        wanted = plain(re.split(r"[/\\]", name.text)[-1])
        if kind == "assignment" and wanted.isdigit():
            matches = [path for path in offered if plain(path.name).split("-")[0] == wanted]
        else:
            matches = [path for path in offered if plain(path.name) == wanted]
            matches = matches or [p for p in offered if plain(contents.title(p)) == wanted]
        if not matches:
            advice = choices(name.text, [path.stem for path in offered])
            raise refusal(name.line, f"{folder} has no {kind} called {name.text}. {advice}")
        if len(matches) > 1:
            both = " or ".join(path.name for path in matches)
            raise refusal(name.line, f"{name.text} could be {both}. Rename your own file.")
        if matches[0] in paths:
            raise refusal(name.line, f"the {kind} {matches[0].stem} is listed twice.")
        paths.append(matches[0])
    return paths


def parts(typed: Sequence[Name], paths: Sequence[Path], full: Sequence[Chapter]) -> Iterator[str]:
    """Each chapter's part: the lecturer's, or else the book's if their order splits none of them.

    A chapter of their own joins the part of the chapter before it.
    """
    if any(name.part for name in typed):
        yield from (name.part or "Chapters" for name in typed)
        return
    ours = {chapter.path: chapter.part for chapter in full}
    captions = [next((ours[path] for path in paths if path in ours), "Chapters")]
    for path in paths:
        captions.append(ours.get(path, captions[-1]))
    order = [caption for caption, _ in itertools.groupby(captions)]
    for caption in captions[1:]:
        numeral = f"{roman(order.index(caption) + 1).upper()}. " if len(order) > 1 else ""
        yield NUMERAL.sub(numeral, caption) if len(set(order)) == len(order) else "Chapters"


def lacking(assignment: Path, chapters: Sequence[Chapter]) -> list[str]:
    """The chapters that an assignment says it follows, and that are not among these."""
    sentence = FOLLOWS.search(contents.markdown(assignment))
    needed = re.findall(r"chapters/([\w-]+)\.ipynb", sentence[0] if sentence else "")
    return [name for name in needed if name not in {chapter.name for chapter in chapters}]


def read(root: Path = ROOT) -> Edition:
    """Raises `BadEdition` if the settings are wrong."""
    toc, config = (yaml.safe_load((root / f).read_bytes()) for f in ("_toc.yml", "_config.yml"))
    listed = [
        (path, part)
        for part in contents.parts(toc)
        for entry in part["chapters"]
        for path in contents.files(root, entry)
    ]
    numbered = [(path, part.get("caption", "")) for path, part in listed if part.get("numbered")]
    chapters = full = [Chapter(n, p, c) for n, (p, c) in enumerate(numbered, 1)]
    assignments = [path for path, _ in listed if is_assignment(path)]
    title = config["title"]
    if given := settings.read(root):
        title = given.words.get("title", title)
        if given.chapters:
            offered = list(dict.fromkeys([*(c.path for c in full), *pages_in(root / CHAPTERS)]))
            paths = found(given.chapters, offered, "chapter", CHAPTERS)
            placed = enumerate(zip(paths, parts(given.chapters, paths, full), strict=True), 1)
            chapters = [Chapter(n, p, part) for n, (p, part) in placed]
        if given.assignments is None:
            assignments = [path for path in assignments if not lacking(path, chapters)]
        else:
            offered = list(filter(is_assignment, pages_in(root / COURSEWORK)))
            assignments = found(given.assignments, offered, "assignment", COURSEWORK)
    return Edition(title, chapters, assignments, given, config["title"], full, root)


def table_of_contents(edition: Edition) -> dict[str, Any]:
    """What ``_toc.yml`` would hold, had it been written for this edition."""
    toc: dict[str, Any] = yaml.safe_load((edition.root / "_toc.yml").read_bytes())
    if not edition.settings:
        return toc
    if "parts" not in toc:
        raise BadEdition(
            f"{settings.FILE} needs a _toc.yml that has parts, as the book's own does."
        )
    entries = {e.get("file"): e for part in toc["parts"] for e in part["chapters"]}

    def entry(path: Path) -> Any:
        return entries.get(edition.page(path), {"file": edition.page(path)})

    def follow(old: Any) -> list[Any]:
        paths = contents.files(edition.root, old)
        if paths == [edition.root / COURSEWORK / "index.md"]:
            return [old, *map(entry, edition.assignments)] if edition.assignments else []
        return [] if any(map(is_assignment, paths)) else [old]

    made = [
        {"caption": caption, "numbered": 1, "chapters": [entry(c.path) for c in chapters]}
        for caption, chapters in itertools.groupby(edition.chapters, lambda c: c.part)
    ]
    for part in (part for part in toc["parts"] if not part.get("numbered")):
        if kept := [new for old in part["chapters"] for new in follow(old)]:
            made.append(part | {"chapters": kept})
    return toc | {"parts": made}
