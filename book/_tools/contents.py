"""Write the contents page that JupyterLab opens on, from _toc.yml."""

import itertools
import json
import os
import re
import sys
from collections.abc import Iterator
from pathlib import Path
from typing import Any
from urllib.parse import quote

import yaml  # type: ignore[import-untyped]

from book._tools.inputs import ROOT

CONTENTS = ROOT / "book/contents.md"
SUFFIXES = ".ipynb", ".md"
MADE = "<!-- Made from _toc.yml by: python run.py refresh index -->\n\n"
HEAD = """# {title}

Open a chapter, then choose **Run → Run All Cells**. The [front page]({front}) says what the book \
is about."""


def files(root: Path, entry: dict[str, Any]) -> list[Path]:
    """The pages that an entry of _toc.yml names, with or without their suffix."""
    if "url" in entry:
        return []
    name = entry.get("file") or entry["glob"]
    patterns = [name] if name.endswith(SUFFIXES) else [name + suffix for suffix in SUFFIXES]
    found = sorted(path for pattern in patterns for path in root.glob(pattern))
    if not found and "file" in entry:
        sys.exit(f"_toc.yml lists {name}, but there is no such notebook or Markdown page.")
    return found


def parts(toc: dict[str, Any]) -> list[dict[str, Any]]:
    return toc.get("parts") or [{"chapters": []} | toc | toc.get("options", {})]


def markdown(path: Path) -> str:
    """A page's text, without a notebook's code."""
    try:
        text = path.read_text(encoding="utf-8")
        if path.suffix != ".ipynb":
            return text
        cells = json.loads(text)["cells"]
    except (ValueError, KeyError):
        sys.exit(f"{path.name} cannot be read. Open it in Jupyter, and save it again.")
    return "\n\n".join("".join(c["source"]) for c in cells if c["cell_type"] == "markdown")


def title(path: Path) -> str:
    """The first heading, if it is of the top level, and otherwise the file's name."""
    text = re.sub(r"^(```|~~~).*?^\1", "", markdown(path), flags=re.M | re.S)
    heading = re.search(r"^ {0,3}(#+)[ \t]+(.+)", text, re.M)
    return heading[2].strip() if heading and heading[1] == "#" else path.stem


def as_text(words: str) -> str:
    """Markdown that shows these words as they are."""
    return re.sub(r"[\\`*_{}\[\]<>#|$&~!]", r"\\\g<0>", words)


def page(root: Path) -> str:
    toc = yaml.safe_load((root / "_toc.yml").read_text(encoding="utf-8"))
    [front] = files(root, {"file": toc["root"]})
    return MADE + listing(root, toc, title(front), root / "book/contents.md")


def listing(root: Path, toc: dict[str, Any], name: str, at: Path) -> str:
    """The Markdown for a file ``at`` that path, with the chapters numbered as on the site."""
    numbers = itertools.count(1)

    def target(path: Path) -> str:
        return quote(Path(os.path.relpath(path, at.parent)).as_posix())

    def lines(entries: list[Any], numbered: bool, indent: str = "") -> Iterator[str]:
        for entry in entries:
            for path in files(root, entry):
                mark = f"{next(numbers)}." if numbered else "-"
                yield f"{indent}{mark} [{title(path)}]({target(path)})"
            yield from lines(entry.get("sections", []), False, indent + "    ")

    [front] = files(root, {"file": toc["root"]})
    blocks = [HEAD.format(title=as_text(name), front=target(front))]
    for part in parts(toc):
        blocks += [f"## {as_text(part['caption'])}"] if "caption" in part else []
        blocks.append("\n".join(lines(part["chapters"], bool(part.get("numbered")))))
    return "\n\n".join(blocks) + "\n"


def write() -> None:
    CONTENTS.write_bytes(page(ROOT).encode())
