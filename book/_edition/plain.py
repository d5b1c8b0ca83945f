"""Making a page of a notebook as it was saved from Jupyter, which forgives more than Sphinx."""

import re
from typing import Any
from urllib.parse import unquote

from markdown_it import MarkdownIt
from mdit_py_plugins.anchors.index import slugify
from mdit_py_plugins.dollarmath import dollarmath_plugin
from pygments.lexers import get_all_lexers  # type: ignore[import-untyped]

from book._edition.wording import LINK
from book._tools.contents import as_text
from book._tools.optional import text_cell
from book._tools.refresh import METADATA

MARKDOWN = MarkdownIt("commonmark").enable("table").use(dollarmath_plugin)
ATTACHMENT = re.compile(r"""(?<=[("'])attachment:([^)"']+)""")
OWN_ANCHOR = re.compile(r"""<\w+\s(?:[^>]*\s)?(?:id|name)=["']([^"']+)""")


class Outline:
    """The headings so far. The first is the title, and none beneath it skips a level."""

    def __init__(self) -> None:
        self.open: list[int] = []  # the level, as it was typed, of each section that is open
        self.titled = False
        self.slugs: dict[str, str] = {}  # by the anchor that Jupyter gives

    def add(self, level: int, words: str) -> str:
        if not self.open:
            self.titled = level == 1
            self.open += [] if self.titled else [0]
        while len(self.open) > 1 and self.open[-1] >= level:
            self.open.pop()
        self.open.append(level)
        shown = re.sub(r"<[^>]*>|[*`]", "", words)
        self.slugs.setdefault(shown.strip().replace(" ", "-"), slugify(shown))
        return f"{'#' * min(len(self.open), 6)} {words}"


def with_pictures(cell: Any) -> str:
    """A pasted picture is kept in its cell, where MyST-NB does not look."""

    def address(found: re.Match[str]) -> str:
        for kind, data in cell.get("attachments", {}).get(unquote(found[1]), {}).items():
            return f"data:{kind};base64,{''.join(''.join(data).split())}"
        return found[0]

    return ATTACHMENT.sub(address, "".join(cell["source"]))


def with_blocks_mended(markdown: str, outline: Outline) -> str:
    """Sphinx refuses a skipped level, a rule at a section's edge, and an unknown language."""
    lines, tokens = markdown.split("\n"), MARKDOWN.parse(markdown)
    for at, token in enumerate(tokens):
        first, end = token.map or (0, 0)
        if token.type == "heading_open" and not token.level:
            heading = outline.add(int(token.tag[1]), " ".join(tokens[at + 1].content.split()))
            lines[first:end] = [heading, *[""] * (end - first - 1)]
        elif token.type == "hr" and not token.level:
            lines[first] = "\n<hr>\n"
        elif token.type == "fence" and re.fullmatch(r"[\w+-]+", language := token.info.strip()):
            is_known = any(language.lower() in names for _, names, *_ in get_all_lexers())
            lines[first] = lines[first].replace(language, language.lower() if is_known else "text")
    return "\n".join(lines)


def tidy(notebook: Any, title: str) -> None:
    """Change it in place. The ``title`` is for one that has none."""
    outline, texts = Outline(), [c for c in notebook["cells"] if c["cell_type"] == "markdown"]
    for cell in texts:
        cell["source"] = with_blocks_mended(with_pictures(cell), outline)
    own = {name for cell in texts for name in OWN_ANCHOR.findall(cell["source"])}

    def within_page(link: re.Match[str]) -> str:
        anchor = unquote(link["target"][1:]) if (link["target"] or "").startswith("#") else ""
        if anchor in outline.slugs and anchor not in own:
            return f"[{link['words']}](#{outline.slugs[anchor]})"
        return f'<a href="#{anchor}">{link["words"]}</a>' if anchor in own else link[0]

    for cell in texts:
        cell["source"] = LINK.sub(within_page, cell["source"])
    if not outline.titled:
        notebook["cells"].insert(0, text_cell("added-title", f"# {as_text(title)}"))
    # A library's warning would fail the build, and often names a folder of the lecturer's.
    settings = notebook["metadata"].get("mystnb", {}) | {"output_stderr": "remove"}
    notebook["metadata"] = METADATA | {"mystnb": settings}
