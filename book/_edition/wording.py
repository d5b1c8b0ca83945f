"""How the book's words for a chapter change: its number, "the next chapter", and links to it."""

import posixpath
import re
from collections.abc import Sequence
from urllib.parse import unquote

from book._edition.chapters import CHAPTERS, Chapter, Edition
from book._tools import contents
from book._tools.phrases import listed

DECKS = "book/slides"
CODE = (
    r"(?P<code>^[ \t]*(?P<fence>`{3,}|~{3,})(?s:.*?)^[ \t]*(?P=fence)|(?P<ticks>`+).+?(?P=ticks))"
)
MARKDOWN_LINK = (
    r"(?<![!\\])\[(?P<words>(?:[^][]|\[[^][]*\])*)\]\((?P<target>[^\s()]+)(?: +\"[^\"\n]*\")?\)"
)
LINK = re.compile(f"{CODE}|{MARKDOWN_LINK}", re.M)
# The backslashes are those of JSON, in which an explorable keeps its captions.
HTML_LINK = re.compile(
    r"""<a\s(?:[^>]*\s)?href=\\?["'](?P<target>[^"'\\]+)[^>]*>(?P<words>.*?)<\\?/a>""", re.S | re.I
)
PAGE = re.compile(r"(?P<name>[^:#?]+?)(?:\.(?:md|ipynb|html))?(?:\?[^#]*)?(?:#(?P<anchor>.*))?")
NUMBER = re.compile(r"([Cc]hapter )?\d+")
NEIGHBOUR = re.compile(
    r"\b(?P<lead>(?:[Tt]he|our) \[?)(?P<which>next|last|previous|first) chapter\b"
)
NUMBERS = r"\d+(?:(?:, | and | to )\d+)*\b"
IN_WORDS = re.compile(rf"{CODE}|{MARKDOWN_LINK}|\b(?P<word>[Cc]hapter)s? (?P<list>{NUMBERS})", re.M)
BARE = re.compile(rf"{MARKDOWN_LINK}|\b(?:(?P<word>[Cc]hapter)s? )?(?P<list>{NUMBERS})")


def topic(title: str) -> str:
    """A title as it reads in the middle of a sentence."""
    return re.sub(r"^[A-Z](?=[a-z])", lambda first: first[0].lower(), title)


def place(target: str, page: str) -> tuple[str, str]:
    """The page and anchor that a link on a page leads to. Neither need exist."""
    if not (found := PAGE.fullmatch(unquote(target))):
        return (page, unquote(target[1:])) if target.startswith("#") else ("", "")
    name = posixpath.normpath(posixpath.join(posixpath.dirname(page), found["name"]))
    return name.lstrip("/"), found["anchor"] or ""


def places(markdown: str, page: str) -> list[tuple[str, str]]:
    return [place(link["target"], page) for link in LINK.finditer(markdown) if link["target"]]


class Wording:
    def __init__(self, edition: Edition) -> None:
        self.edition = edition
        self.kept = {edition.page(chapter.path): chapter for chapter in edition.chapters}
        self.full = {edition.page(chapter.path): chapter for chapter in edition.full}
        self.left_out = {edition.page(path): contents.title(path) for path in edition.left_out()}
        decks = {page.replace(CHAPTERS, DECKS): title for page, title in self.left_out.items()}
        self.unlinked = self.left_out | decks

    def now(self, chapter: Chapter) -> Chapter | None:
        """What one of the full book's chapters is in this edition."""
        return self.kept.get(self.edition.page(chapter.path))

    def links(self, markdown: str, page: str) -> str:
        """Leave only the words of a link to what is left out, and renumber a numbered one."""

        def follow(link: re.Match[str]) -> str:
            if not link["target"]:
                return link[0]
            other = place(link["target"], page)[0]
            if other in self.unlinked:
                return self._without_link(link["words"], self.unlinked[other])
            if other in self.kept and (number := NUMBER.fullmatch(link["words"])):
                start, end = (at - link.start() for at in link.span("words"))
                return f"{link[0][:start]}{number[1] or ''}{self.kept[other].number}{link[0][end:]}"
            return link[0]

        def follow_html(found: re.Match[str]) -> str:
            return found["code"] or HTML_LINK.sub(follow, found[0])

        outside_code = re.compile(f"{CODE}|(?is:{HTML_LINK.pattern})", re.M)
        return outside_code.sub(follow_html, LINK.sub(follow, markdown))

    def html_links(self, html: str, page: str) -> str:
        return HTML_LINK.sub(lambda link: self.links(link[0], page), html)

    @staticmethod
    def _without_link(words: str, title: str) -> str:
        """Words that only name a chapter would puzzle a reader who cannot find it."""
        if NUMBER.fullmatch(words):
            words = title
        is_name = words[:1].isupper() and words.lower() in title.lower()
        return f"{words} (in the full book)" if is_name else words

    def neighbours(self, markdown: str, page: str) -> str:
        """Name "the next chapter" or "the last chapter", if it no longer is that."""
        if page not in self.full:
            return markdown

        def follow(found: re.Match[str]) -> str:
            was, now = (
                {"first": 1, "next": here.number + 1}.get(found["which"], here.number - 1)
                for here in (self.full[page], self.kept[page])
            )
            if not 1 <= was <= len(self.edition.full):
                return found[0]
            meant = self.now(chapter := self.edition.full[was - 1])
            if meant and meant.number == now:
                return found[0]
            whose = "" if meant else "full book's "
            name = f"chapter on {topic(chapter.title)}"
            if markdown.startswith("'s", found.end()):
                name = f"{chapter.title.removeprefix('The ')} chapter"
            return found["lead"].replace("our", "the") + whose + name

        return NEIGHBOUR.sub(follow, markdown)

    def numbers(self, markdown: str, *, bare: bool = False) -> str:
        """Renumber "chapters 2 and 3" outside links, or with ``bare`` every number there is."""

        def follow(found: re.Match[str]) -> str:
            spans = re.findall(r"(\d+)(?: to (\d+))?", found["list"] or "")
            numbers = [n for low, high in spans for n in range(int(low), int(high or low) + 1)]
            if not numbers or not all(1 <= n <= len(self.edition.full) for n in numbers):
                return found[0]
            chapters = [self.edition.full[n - 1] for n in numbers]
            if [now and now.number for now in map(self.now, chapters)] == numbers:
                return found[0]
            return self._phrase(chapters, found["word"] or "")

        return (BARE if bare else IN_WORDS).sub(follow, markdown)

    def _phrase(self, chapters: Sequence[Chapter], word: str) -> str:
        kept = sorted(now.number for now in map(self.now, chapters) if now)
        others = [topic(chapter.title) for chapter in chapters if not self.now(chapter)]
        phrases = []
        if kept:
            lead = word and f"{word}{'s' * (len(kept) > 1)} "
            phrases.append(lead + listed([str(number) for number in kept]))
        if others:
            the = "The" if word == "Chapter" and not kept else "the"
            phrases.append(
                f"{the} full book's chapter{'s' * (len(others) > 1)} on {listed(others)}"
            )
        return ", and ".join(phrases)
