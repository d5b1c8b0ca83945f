"""The site's address, and a notebook's links to the book's pages."""

import posixpath
import re
from collections.abc import Callable
from urllib.parse import quote

_SITE = re.compile(r"(?P<origin>https?://[A-Za-z0-9][A-Za-z0-9.-]*(:\d+)?)(?P<path>/[^\s?#]*)?")
_CODE = r"^[ \t]*(?P<fence>`{3,}|~{3,})(?s:.*?)^[ \t]*(?P=fence)|(?P<ticks>`+).+?(?P=ticks)"
_LINK = r"""
    (?<![!\\]) \[ (?P<words> (?: [^][] | \[ [^][]* \] )* ) \]
    \( (?P<target> [^\s()]+ ) (?P<title> [ ]+ "[^"\n]*" )? \)
"""
_CODE_OR_LINK = re.compile(f"{_CODE}|{_LINK}", re.MULTILINE | re.VERBOSE)
_PAGE = re.compile(r"(?P<name>[^:#/][^:#]*)\.(?:md|ipynb)(?:#(?P<anchor>.*))?")


def site_address(text: str) -> str:
    """The address of the site's top folder, with nothing in it that a shell or Markdown reads."""
    found = _SITE.fullmatch(text.strip())
    if not found or (path := found["path"] or "").endswith(".html"):
        raise ValueError(
            f"{text!r} is not the address of a site's top folder, such as https://example.edu/book/"
        )
    return found["origin"] + quote(path.rstrip("/"), safe="/%") + "/"


def page_named(target: str, folder: str) -> tuple[str, str] | None:
    """The page and anchor that a relative link in ``folder`` leads to, if it leads to a page.

    >>> page_named("../reference/glossary.md#bias", "book/chapters")
    ('book/reference/glossary', 'bias')
    """
    found = _PAGE.fullmatch(target)
    if not found:
        return None
    return posixpath.normpath(posixpath.join(folder, found["name"])), found["anchor"] or ""


def page_address(site: str, page: str, anchor: str) -> str:
    return f"{site}{page}.html#{anchor}".removesuffix("#")


def relink(markdown: str, retarget: Callable[[str], str | None]) -> str:
    """Give each link the target that ``retarget`` returns, or for None leave only its words."""

    def replace(found: re.Match[str]) -> str:
        if not found["target"]:
            return found[0]
        target = retarget(found["target"])
        return f"[{found['words']}]({target}{found['title'] or ''})" if target else found["words"]

    return _CODE_OR_LINK.sub(replace, markdown)
