"""The edition's name and chapters."""

from dataclasses import dataclass
from pathlib import Path

import yaml  # type: ignore[import-untyped]

from book._tools import contents
from book._tools.inputs import ROOT


@dataclass(frozen=True)
class Chapter:
    number: int
    title: str
    path: Path

    @property
    def name(self) -> str:
        return self.path.stem


@dataclass(frozen=True)
class Edition:
    title: str
    chapters: list[Chapter]


def read(root: Path = ROOT) -> Edition:
    toc, config = (yaml.safe_load((root / f).read_bytes()) for f in ("_toc.yml", "_config.yml"))
    entries = [e for part in toc["parts"] if part.get("numbered") for e in part["chapters"]]
    paths = [path for entry in entries for path in contents.files(root, entry)]
    chapters = [Chapter(n, contents.title(path), path) for n, path in enumerate(paths, 1)]
    return Edition(config["title"], chapters)
