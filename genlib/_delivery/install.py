"""How a notebook gets genlib: the wheel's name, the pip line, and the cells that say so.

Notebooks outlive the build that made them. So the two files that `pip_line` names must stay at
their addresses for good, while the wheel that they lead to changes.
"""

import hashlib
from pathlib import Path
from typing import Any
from urllib.parse import urlsplit

DISTRIBUTION = "generalisation-book"
PACKAGE = Path(__file__).parents[1]
LISTING, PIN = "install/index.html", "install/requirements.txt"
TAG = "get-genlib"

_FROM_SITE = """\
**First run the next cell.** It gets `genlib`, the book's library, from [the book's site]({site}), \
unless you have it already. If the cell cannot reach the site, choose **Download genlib** in the \
site's **Run** menu, and put the file in the same folder as this notebook."""

_FROM_FOLDER = """\
**This notebook needs `genlib`,** the book's library. If you lack it, put its `.whl` file in the \
same folder as this notebook (in Colab, the **Files** panel), and run the next cell. The file is \
on the book's site: choose **Download genlib** in any chapter's **Run** menu."""

_IN_THE_BOOK = """\
*In Colab, first get `genlib`: the **Run** menu on the book's site gives the line to run, under \
"Colab". Binder and `python run.py lab` need no such step. [Contents]({contents})*"""

_CELL = """\
# @title Get genlib
import importlib.metadata
import pathlib

{choose}
if not any(
    {is_wanted} or '"editable"' in str(copy.read_text("direct_url.json"))
    for copy in importlib.metadata.distributions(name="{distribution}")
):
    if pathlib.Path(genlib_wheel).is_file():
        %pip install --quiet {{genlib_wheel}}
    else:
        {otherwise}"""


def site_version(release: str) -> str:
    """The version of the site's wheel: the release, then a digest of the library's files.

    pip replaces an installed copy only if its version differs. And PyPI refuses a version with a
    "+" in it, so asking for this one can never fetch a stranger's package of the same name.
    """
    digest = hashlib.sha256()
    for name in sorted(path.relative_to(PACKAGE).as_posix() for path in PACKAGE.rglob("*")):
        hidden = any(part.startswith((".", "__pycache__")) for part in name.split("/"))
        if (PACKAGE / name).is_file() and not hidden:
            digest.update(name.encode() + hashlib.sha256((PACKAGE / name).read_bytes()).digest())
    return f"{release.partition('+')[0]}+h{digest.hexdigest()[:8]}"


def wheel_name(version: str) -> str:
    return f"{DISTRIBUTION.replace('-', '_')}-{version}-py3-none-any.whl"


def pip_line(site: str) -> str:
    """Installs the site's present wheel, and of its dependencies only those that are missing."""
    parts = urlsplit(site)
    trust = f"--trusted-host {parts.netloc} " if parts.scheme == "http" else ""
    return f"%pip install -q --no-cache-dir {trust}-f {site}{LISTING} -r {site}{PIN}"


def first_cells(site: str | None, version: str) -> list[dict[str, Any]]:
    """A note, and a cell that installs genlib unless it is this version or is editable."""
    if site:
        note, choose = _FROM_SITE.format(site=site), f'genlib_wheel = "{wheel_name(version)}"'
        is_wanted, otherwise = "copy.version in genlib_wheel", pip_line(site)
    else:
        note = _FROM_FOLDER
        choose = (
            f'genlib_wheels = pathlib.Path().glob("{wheel_name("*")}")\n'
            'genlib_wheel = str(max(genlib_wheels, key=lambda w: w.stat().st_mtime, default=""))'
        )
        is_wanted = "copy.version in genlib_wheel or not genlib_wheel"
        otherwise = 'print("genlib is not installed, and its .whl file is not in this folder.")'
    code = _CELL.format(
        choose=choose, is_wanted=is_wanted, distribution=DISTRIBUTION, otherwise=otherwise
    )
    folded = {"tags": [TAG], "jupyter": {"source_hidden": True}, "cellView": "form"}
    unrun: dict[str, Any] = {"execution_count": None, "outputs": []}
    return [
        {"cell_type": "markdown", "id": TAG, "metadata": {"tags": [TAG]}, "source": note},
        {"cell_type": "code", "id": f"{TAG}-now", "metadata": folded, "source": code, **unrun},
    ]


def committed_note(contents: str) -> dict[str, Any]:
    """For a notebook in the repository, which cannot know the site's address. The site omits it."""
    source, metadata = _IN_THE_BOOK.format(contents=contents), {"tags": [TAG, "remove-cell"]}
    return {"cell_type": "markdown", "id": TAG, "metadata": metadata, "source": source}


def is_ours(cell: dict[str, Any]) -> bool:
    """Whether a cell is one of the above."""
    return TAG in cell.get("metadata", {}).get("tags", [])
