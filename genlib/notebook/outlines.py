"""An explorable's text form: its first state in full, and its extremes in brief."""

import hashlib
from collections.abc import Collection

from genlib.notebook.controls import Control, Reveal
from genlib.notebook.markup import to_text
from genlib.notebook.panels import Panel
from genlib.notebook.summary import summarise

State = tuple[int, ...]


class Outline:
    """Add each of ``states`` while it is on the panels, then read the text with ``str``."""

    def __init__(self, title: str, controls: Collection[Control]) -> None:
        self._title, self._caption = title, ""
        self._start = tuple(c.start for c in controls)
        self._extremes = {
            "lowest": tuple(0 for _ in controls),
            "highest": tuple(0 if isinstance(c, Reveal) else len(c.values) - 1 for c in controls),
        }
        self._revealed: list[State] = []
        if any(isinstance(c, Reveal) for c in controls):
            self._revealed = [
                tuple(1 if isinstance(c, Reveal) else c.start for c in controls),
                tuple(len(c.values) - 1 for c in controls),
            ]
        self.states = list(dict.fromkeys([self._start, *self._extremes.values(), *self._revealed]))
        self._full: dict[State, list[str]] = {}
        self._brief: dict[State, list[str]] = {}

    def add(self, state: State, panels: list[Panel], caption: str) -> None:
        """Take note of the state that the panels hold."""
        if state == self._start:
            self._caption = to_text(caption)
        self._full[state] = [line for p in panels for line in summarise(p.data())]
        self._brief[state] = [line for p in panels for line in summarise(p.data(), most=0)]

    def __str__(self) -> str:
        lines = [f"Explorable: {self._title}", self._caption, *self._full[self._start]]
        for name, state in self._extremes.items():
            lines += [f"at {name}, {line}" for line in self._brief[state]]
        if self._revealed:  # nbval should check what is revealed, but a reader should not see it
            summary = "\n".join(line for state in self._revealed for line in self._full[state])
            lines.append(f"revealed: checksum {hashlib.sha256(summary.encode()).hexdigest()[:8]}")
        return "\n  ".join(lines)
