"""Reading ``edition.yml``. Every value is taken as the text that was typed."""

import difflib
import re
from collections.abc import Collection, Iterator
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

import yaml  # type: ignore[import-untyped]

FILE = "edition.yml"
WORDS = "title", "subtitle", "site", "repository", "branch", "jupyterhub"
KEYS = (*WORDS, "chapters", "assignments", "solutions")
YES, NO = ("yes", "true", "on", "show"), ("no", "false", "off", "hide", "none")


class BadEdition(SystemExit):
    """The edition cannot be made. Whatever command asked ends with this message alone."""


@dataclass(frozen=True)
class Name:
    """A chapter or an assignment as it was typed, and the lecturer's own part that it is under."""

    text: str
    line: int
    part: str = ""


@dataclass(frozen=True)
class Settings:
    words: dict[str, str] = field(default_factory=dict)
    chapters: list[Name] | None = None
    assignments: list[Name] | None = None
    solutions: bool = True


def refusal(line: int, words: str) -> BadEdition:
    return BadEdition(f"{FILE}, line {line}: {words}")


def choices(typed: str, offered: Collection[str]) -> str:
    near = difflib.get_close_matches(typed.lower(), offered, n=1)
    return f"Did you mean {near[0]}?" if near else f"Choose from: {', '.join(offered)}."


def line_of(node: Any) -> int:
    return int(node.start_mark.line) + 1


def text_of(node: Any, what: str) -> str:
    if not isinstance(node, yaml.ScalarNode):
        raise refusal(line_of(node), f"{what} must be plain words. Put them in quotes.")
    if not node.style and re.match(r" +#\d", node.end_mark.buffer[node.end_mark.pointer :]):
        raise refusal(line_of(node), "a # starts a comment. Put quotes round words that hold one.")
    return " ".join(node.value.split())


def pairs(mapping: Any) -> Iterator[tuple[str, int, Any]]:
    """YAML itself would let a second use of a key replace the first."""
    seen = set()
    for key, value in mapping.value:
        name = text_of(key, "a key")
        if name.lower() in seen:
            raise refusal(line_of(key), f"{name} is given twice.")
        seen.add(name.lower())
        yield name, line_of(key), value


def names(node: Any, part: str = "") -> Iterator[Name]:
    """From a list, or a line with commas, or parts that each hold one of those."""
    if isinstance(node, yaml.SequenceNode):
        for item in node.value:
            yield from names(item, part)
    elif isinstance(node, yaml.ScalarNode):
        for word in filter(None, map(str.strip, node.value.split(","))):
            yield Name(word, line_of(node), part)
    else:
        for caption, line, inside in pairs(node):
            if caption.lower() in KEYS:
                raise refusal(line, f"{caption} must start at the left margin.")
            if part or not (found := list(names(inside, caption))):
                raise refusal(line, f"{caption} reads as a part, but is empty or inside another.")
            yield from found


def parsed(path: Path) -> Any:
    try:
        return yaml.compose(path.read_bytes())
    except yaml.MarkedYAMLError as error:
        advice = "Line up the items of a list, and put quotes round words that hold a colon."
        cause = "there is a tab. Use spaces." if "'\\t'" in error.problem else ""
        raise refusal(error.problem_mark.line + 1, cause or f"{error.problem}. {advice}") from None
    except yaml.YAMLError:
        raise BadEdition(f"{FILE} cannot be read. Save it as plain text, in UTF-8.") from None


def read(root: Path) -> Settings | None:
    """None if there is no such file, and so the book is whole."""
    if not (root / FILE).is_file():
        for path in [*root.iterdir(), *root.glob("book/*")]:
            if re.fullmatch(r"_?edition(\.ya?ml)+(\.txt)?", path.name, re.IGNORECASE):
                found = path.relative_to(root).as_posix()
                raise BadEdition(f"Rename {found} to {FILE}, in the folder that holds run.py.")
        return None
    if (top := parsed(root / FILE)) is None:
        return Settings()
    if not isinstance(top, yaml.MappingNode):
        raise refusal(line_of(top), "write a key, a colon and a space, as in 'title: My course'.")
    given: dict[str, Any] = {"words": {}}
    for typed, line, value in pairs(top):
        if (key := typed.lower()) in WORDS:
            given["words"] |= {key: text} if (text := text_of(value, key)) else {}
        elif key == "solutions":
            if (answer := text_of(value, key).lower()) not in YES + NO:
                raise refusal(line, "solutions must be yes or no.")
            given[key] = answer in YES
        elif key in KEYS:
            listed = list(names(value))
            only = listed[0].text.lower() if len(listed) == 1 else ""
            if only != "all":
                given[key] = [] if only in NO else listed
            if key == "chapters" and given.get(key) == []:
                raise refusal(line, "list some chapters, or delete this line to have them all.")
        else:
            raise refusal(line, f"there is no setting called {typed}. {choices(typed, KEYS)}")
    return Settings(**given)
