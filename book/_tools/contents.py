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
HEAD = """<!-- Made from _toc.yml by: python run.py refresh index -->

# {title}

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


def title(path: Path) -> str:
    text = path.read_text(encoding="utf-8")
    if path.suffix == ".ipynb":
        cells = json.loads(text)["cells"]
        text = "\n".join("".join(c["source"]) for c in cells if c["cell_type"] == "markdown")
    heading = re.search(r"^# +(.+)", text, re.MULTILINE)
    return heading[1].strip() if heading else path.stem


def page(root: Path) -> str:
    """The Markdown, with the chapters numbered as they are on the site."""
    toc = yaml.safe_load((root / "_toc.yml").read_text(encoding="utf-8"))
    numbers = itertools.count(1)

    def target(path: Path) -> str:
        return quote(Path(os.path.relpath(path, root / "book")).as_posix())

    def lines(entries: list[Any], numbered: bool, indent: str = "") -> Iterator[str]:
        for entry in entries:
            for path in files(root, entry):
                mark = f"{next(numbers)}." if numbered else "-"
                yield f"{indent}{mark} [{title(path)}]({target(path)})"
            yield from lines(entry.get("sections", []), False, indent + "    ")

    [front] = files(root, {"file": toc["root"]})
    blocks = [HEAD.format(title=title(front), front=target(front))]
    for part in toc.get("parts") or [toc | toc.get("options", {})]:
        blocks += [f"## {part['caption']}"] if "caption" in part else []
        blocks.append("\n".join(lines(part["chapters"], bool(part.get("numbered")))))
    return "\n\n".join(blocks) + "\n"


def write() -> None:
    CONTENTS.write_bytes(page(ROOT).encode())
