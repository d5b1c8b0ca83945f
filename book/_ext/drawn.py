"""An explorable as its chapter's run drew it, from which any one state can be read back."""

import json
import re
from collections.abc import Mapping
from html import unescape
from typing import Any

import numpy as np

from genlib.notebook.pulls import at_rest
from genlib.notebook.readouts import UNWORKED, readout

FIGURE = re.compile(
    r'<figure class="explorable" id="(?P<name>[^"]+)" data-title="(?P<title>[^"]*)"'
    r'.*?(?P<box><div class="gl-panels"[^>]*>)'
    r'(?P<panels>.*?)<script type="application/json">(?P<data>.*?)</script></figure>',
    re.DOTALL,
)
ID_OR_ITS_USE = re.compile(r'( id="|href="#|url\(#)')
State = Mapping[str, int]  # the positions of some controls. The others are where they start.


def with_own_ids(picture: str, prefix: str) -> str:
    """A copy of a picture that can share a page with others."""
    return ID_OR_ITS_USE.sub(lambda start: f"{start[0]}{prefix}-", picture)


def worked_out(unworked: re.Match[str]) -> str:
    kind, places, terms = unworked[0][1:-1].split("|")
    return f"{readout(np.array(terms.split(), dtype=float), kind):.{places}f}"


class Drawn:
    def __init__(self, figure: re.Match[str]) -> None:
        self.html, self.name, self.title = figure[0], figure["name"], unescape(figure["title"])
        self._box, self._tags = figure["box"], re.findall(r"<svg\b[^>]*>", figure["panels"])
        self._data = json.loads(figure["data"])
        self.controls: dict[str, Any] = {c["name"]: c for c in self._data["controls"]}
        self.panels: list[str] = self._data["panels"]

    def offered(self) -> dict[str, list[str]]:
        """The words for each control's positions. A step goes by its name alone."""
        return {
            name: [re.sub(r"^\d+ of \d+: ", "", word) for word in control["words"]]
            for name, control in self.controls.items()
        }

    def words(self, state: State) -> dict[str, str]:
        """A state as the page's script takes it."""
        return {name: self.controls[name]["words"][at] for name, at in state.items()}

    def settings(self, state: State) -> list[str]:
        """What the controls would show, less those whose effect is plain from the picture."""
        offered = self.offered()
        return [
            f"{control['label']}: {offered[name][state.get(name, control['start'])]}"
            for name, control in self.controls.items()
            if control["kind"] in ("slider", "choice", "switch", "stepper")
        ]

    def _row(self, state: State) -> list[Any]:
        index = 0
        for name, control in self.controls.items():
            index = index * len(control["words"]) + state.get(name, control["start"])
        return list(self._data["states"][index])

    def caption(self, state: State) -> str:
        return UNWORKED.sub(worked_out, at_rest(self._data["pool"][self._row(state)[0]]))

    def picture(self, state: State) -> str:
        panels = "".join(
            f"{tag}{''.join(at_rest(self._data['pool'][number]) for number in numbers)}</svg>"
            for tag, numbers in zip(self._tags, self._row(state)[1:], strict=True)
        )
        return f"{self._box}{panels}</div>"


def plain(words: str) -> str:
    """Words as someone would type them."""
    return " ".join(words.replace("−", "-").replace("’", "'").casefold().split())


def positions(settings: str, offered: Mapping[str, list[str]]) -> dict[str, int]:
    """The position that each setting of ``step = the fit; n = 25`` names."""
    found = {}
    for setting in filter(str.strip, settings.split(";")):
        name, _, word = (part.strip() for part in setting.partition("="))
        words = [plain(each) for each in offered.get(name, [])]
        if plain(word) not in words:
            choices = ", ".join(offered.get(name, offered))
            raise ValueError(f"{setting.strip()!r} is not on offer. Choose from: {choices}.")
        found[name] = words.index(plain(word))
    return found
