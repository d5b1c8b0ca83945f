"""Making a page of a notebook as it was saved from Jupyter, which forgives more than Sphinx."""

import re
from typing import Any
from urllib.parse import unquote

from book._edition.wording import CODE
from book._tools.contents import as_text
from book._tools.optional import text_cell

HEADING = re.compile(rf"{CODE}|^ {{0,3}}(?P<marks>#{{1,6}})[ \t]+(?=\S)", re.M)
ATTACHMENT = re.compile(r"""(?<=[("'])attachment:([^)"']+)""")


def with_pictures(cell: Any) -> str:
    """A pasted picture is kept in its cell, where MyST-NB does not look."""

    def address(found: re.Match[str]) -> str:
        for kind, data in cell.get("attachments", {}).get(unquote(found[1]), {}).items():
            return f"data:{kind};base64,{''.join(''.join(data).split())}"
        return found[0]

    return ATTACHMENT.sub(address, "".join(cell["source"]))


def tidy(notebook: Any, title: str) -> None:
    """Give it one title, and beneath that headings which skip no level."""
    texts = [cell for cell in notebook["cells"] if cell["cell_type"] == "markdown"]
    found = (h["marks"] for cell in texts for h in HEADING.finditer("".join(cell["source"])))
    titled = next(filter(None, found), None) == "#"
    above: list[int] = [] if titled else [0]  # the levels, as typed, of the sections that are open

    def level(heading: re.Match[str]) -> str:
        if not heading["marks"]:
            return heading[0]
        while len(above) > 1 and above[-1] >= len(heading["marks"]):
            above.pop()
        above.append(len(heading["marks"]))
        return "#" * min(len(above), 6) + " "

    for cell in texts:
        cell["source"] = HEADING.sub(level, with_pictures(cell))
    if not titled:
        notebook["cells"].insert(0, text_cell("added-title", f"# {as_text(title)}"))
    # A library's warning would fail the build, and often names a folder of the lecturer's.
    notebook["metadata"].setdefault("mystnb", {})["output_stderr"] = "remove"
