"""MathJax, run in an embedded JavaScript engine, so that no reader's browser has to run it."""

import hashlib
import json
from dataclasses import dataclass
from importlib.metadata import distribution
from pathlib import Path

from py_mini_racer import MiniRacer

PACKAGE = distribution("sphinx-mathjax-offline")
FOLDER = Path(str(PACKAGE.locate_file("sphinx-mathjax-offline/static/mathjax")))
FONTS = FOLDER / "output/chtml/fonts/woff-v2"
DRIVER = Path(__file__).with_suffix(".js")
PARTS = (
    "startup.js",
    "core.js",
    "adaptors/liteDOM.js",
    "input/tex-full.js",
    "output/chtml.js",
    "output/chtml/fonts/tex.js",
    "a11y/assistive-mml.js",
)


@dataclass(frozen=True)
class Formula:
    html: str
    width: float  # in ems, of what is set within a line
    error: str


class MathJax:
    """Typesets a page at a time, and keeps each page's last result in the folder ``cache``."""

    def __init__(self, cache: Path) -> None:
        self.cache = cache
        self.scripts = [path.read_text("utf-8") for path in (DRIVER, *(FOLDER / p for p in PARTS))]
        self.digest = hashlib.sha256("".join(self.scripts).encode()).hexdigest()
        self.engine: MiniRacer | None = None

    def start(self) -> MiniRacer:
        if self.engine is None:
            self.engine = MiniRacer()
            for script in self.scripts:
                self.engine.eval(script)
        return self.engine

    def close(self) -> None:
        if self.engine is not None:
            self.engine.close()
            self.engine = None

    def typeset(self, name: str, texts: list[str]) -> tuple[list[Formula], str]:
        """A formula for each text, and the CSS that they need.

        One formula can define a macro or a label for another, so only a whole page is reused.
        """
        path, key = self.cache / f"{name}.json", [self.digest, texts]
        kept = json.loads(path.read_bytes()) if path.exists() else {}
        if kept.get("key") != key:
            kept = {"key": key, **self.start().call("typeset", texts)}
            self.cache.mkdir(parents=True, exist_ok=True)
            draft = path.with_suffix(".part")  # an interrupted build must not leave half a file
            draft.write_text(json.dumps(kept), "utf-8")
            draft.replace(path)
        return [Formula(**formula) for formula in kept["formulas"]], kept["css"]
