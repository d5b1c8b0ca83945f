"""The files that a chapter names, which go with it to the site and into its download."""

import ast
import base64
import itertools
import os
import re
import textwrap
import zlib
from collections.abc import Iterator
from pathlib import Path
from typing import Any
from urllib.parse import unquote

from book._edition.settings import BadEdition
from book._python.plain import without_magics
from book._tools.inputs import files, is_page

MOST_MEGABYTES = 10
DEEPEST = 3  # folders that are named apart, as in Path("data") / "raw" / "a.csv"
IN_MARKDOWN = re.compile(r"""\]\(<?([^()>"]+?)>?(?: "[^"]*")?\)|\b(?:src|href)=["']([^"']+)""")
CELL = """\
# @title Unpack this chapter's files, unless they are here already
def unpack(files):
    import base64, pathlib, zlib

    for name, packed in files.items():
        if not (path := pathlib.Path(name)).exists():
            path.parent.mkdir(parents=True, exist_ok=True)
            path.write_bytes(zlib.decompress(base64.b64decode(packed)))


unpack({{
{files}}})
del unpack"""


def in_code(source: str) -> Iterator[str]:
    """Each string, and the file of each module that is imported. A comment names nothing."""
    try:
        tree = ast.parse(without_magics(source))
    except SyntaxError:  # not Python, as under %%bash
        return
    for node in ast.walk(tree):
        match node:
            case ast.Constant(str(text)):
                yield text
            case ast.Import(names):
                yield from (f"{name.name.replace('.', '/')}.py" for name in names)
            case ast.ImportFrom(str(module)):
                yield f"{module.replace('.', '/')}.py"


def names(notebook: Any) -> set[str]:
    found = set[str]()
    for cell in notebook["cells"]:
        source = "".join(cell["source"])
        if cell["cell_type"] == "code":
            found.update(in_code(source))
        elif cell["cell_type"] == "markdown":
            shown = re.sub(r"<!--.*?-->", "", source, flags=re.S)
            found.update(unquote(link or tag) for link, tag in IN_MARKDOWN.findall(shown))
    return {name for name in found if name.strip("./\\ ")}


def named(notebook: Any, chapter: Path) -> dict[str, Path]:
    """By their paths from the chapter. A folder and a file in it may be named apart."""
    home, given = chapter.parent, names(notebook)
    paths, parts = set(given), given
    for _ in range(DEEPEST):
        folders = [name for name in parts if os.path.isdir(home / name)]
        parts = {f"{folder}/{name}" for folder, name in itertools.product(folders, given)}
        paths |= parts
    found = {}
    for name in sorted(map(os.path.normpath, paths)):
        if not os.path.isfile(path := home / name) or is_page(path):
            continue
        if os.path.isabs(name) or not path.resolve().is_relative_to(home.resolve()):
            raise BadEdition(
                f"{chapter.name} names {name}, which students would not have. Put the file in "
                f"{home.name}/data, and name it from the chapter, as data/{path.name}."
            )
        found[Path(name).as_posix()] = path
    if (size := sum(path.stat().st_size for path in found.values()) / 1e6) > MOST_MEGABYTES:
        raise BadEdition(
            f"{chapter.name} names {size:.1f} MB of files ({', '.join(found)}), and a chapter can "
            f"carry {MOST_MEGABYTES} MB. Use a sample of the data."
        )
    return found


def unnamed_folders(notebook: Any, chapter: Path) -> list[str]:
    """The folders that a chapter points to, without naming any file in them."""
    published = named(notebook, chapter).values()
    tops = {re.split(r"[/\\]", name)[0] for name in names(notebook)} - {"", ".", ".."}
    folders = [chapter.parent / top for top in sorted(tops) if os.path.isdir(chapter.parent / top)]
    return [folder.name for folder in folders if set(files(folder)).isdisjoint(published)]


def packed(paths: dict[str, Path]) -> dict[str, str]:
    return {
        name: base64.b64encode(zlib.compress(path.read_bytes())).decode()
        for name, path in paths.items()
    }


def unpacking_cell(paths: dict[str, Path]) -> dict[str, Any]:
    """A folded cell that holds the files, so that a notebook needs nothing beside it."""
    listed = "".join(f"{name!r}: {text!r},\n" for name, text in packed(paths).items())
    return {
        "cell_type": "code",
        "metadata": {"jupyter": {"source_hidden": True}, "cellView": "form"},
        "source": CELL.format(files=textwrap.indent(listed, "    ")),
        "execution_count": None,
        "outputs": [],
    }
