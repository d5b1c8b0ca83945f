"""Reading a deck's file. It is Markdown, in which a line that starts with ``@`` is a command."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import Path

COMMANDS = (
    *("figure", "beside", "next", "through", "derive"),
    *("question", "predict", "answer", "vote", "notes", "slides"),
)
COMMAND = re.compile(r"\s*@(\w+):?\s*(.*?)\s*")
HEADING = re.compile(r"(##?)\s+(.+?)\s*")
LARGEST = 200_000  # bytes


class BadDeck(Exception):
    """The message gives the file, the line and what to do."""


@dataclass
class Step:
    """A command, and the text as far as the next. Text with no command before it has none."""

    command: str
    argument: str
    where: str
    lines: list[str] = field(default_factory=list)

    @property
    def text(self) -> str:
        return "\n".join(self.lines).strip("\n")

    def refuse(self, reason: object) -> BadDeck:
        return BadDeck(f"{self.where}: {reason}")


@dataclass
class Entry:
    """A slide as it was typed. One with no heading is a ``@slides`` line."""

    heading: str
    steps: list[Step]


def slug(words: str) -> str:
    return "-".join(re.findall(r"[^\W_]+", re.sub("['’]", "", words).casefold()))


def lines_of(path: Path) -> Iterator[tuple[str, str, bool]]:
    """Each line's place, its text, and whether it is within a block of code."""
    if path.stat().st_size > LARGEST:
        raise BadDeck(f"{path.name} is over {LARGEST:,} bytes. Keep pictures in files beside it.")
    try:
        text = path.read_text("utf-8-sig")
    except UnicodeDecodeError:
        raise BadDeck(f"{path.name} is not UTF-8 text. Save it again as UTF-8.") from None
    in_code = False
    for number, line in enumerate(text.splitlines(), 1):
        in_code ^= line.lstrip().startswith("```")
        yield f"{path.name}, line {number}", line, in_code
    if in_code:
        raise BadDeck(f"{path.name} opens a block of code with ```, and never closes it.")


def read(path: Path) -> list[Entry]:
    """The title slide, and then the rest."""
    entries: list[Entry] = []
    for where, line, in_code in lines_of(path):
        heading, command = (None if in_code else p.fullmatch(line) for p in (HEADING, COMMAND))
        if not entries and not line.strip():
            continue
        if (not entries) != bool(heading and heading[1] == "#"):
            raise BadDeck(f"{where}: a deck opens with its one '# Title'. A slide has '## Title'.")
        if heading:
            entries.append(Entry(heading[2], [Step("", "", where)]))
        elif command:
            step = Step(command[1].lower(), command[2], where)
            if step.command not in COMMANDS:
                raise step.refuse(f"there is no @{command[1]}. Choose from: {', '.join(COMMANDS)}.")
            if step.command == "slides":
                entries.append(Entry("", []))
            entries[-1].steps.append(step)
        else:
            entries[-1].steps[-1].lines.append(line)
        if not entries[-1].heading and line.strip() and not (command and step.command == "slides"):
            raise BadDeck(f"{where}: this is on no slide. Start one above it, with '## Title'.")
    if not entries:
        raise BadDeck(f"{path.name} is empty. Open it with '# Title'.")
    return entries
