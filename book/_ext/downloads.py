"""What the Run menu offers to save: the page's notebook, fit to stand alone, and genlib."""

import base64
import json
import os
import posixpath
from collections.abc import Callable, Mapping
from pathlib import Path
from typing import Any
from urllib.parse import quote, unquote

from sphinx.application import Sphinx
from sphinx.config import Config
from sphinx.errors import ConfigError

from book._edition import data
from book._edition.pages import drop_emptied
from genlib._delivery import install, links

from . import wheel
from .edition import files_of, pages_of, where_set

# GitLab sets the first, and so does our GitHub workflow. Read the Docs sets the second.
SERVICES = "CI_PAGES_URL", "READTHEDOCS_CANONICAL_URL"
# Stands for the address of a site that was built without one, until download.js learns it.
UNKNOWN = "https://site.invalid/"


def find_site(
    setting: object, environ: Mapping[str, str], name: str = "html.baseurl in _config.yml"
) -> str | None:
    """The address that the settings give, or else the one that the service will publish at."""
    given = {name: setting} | {key: environ.get(key) for key in SERVICES}
    for source, address in given.items():
        if address:
            try:
                return links.site_address(str(address))
            except ValueError as error:
                advice = "Correct it" if address is setting else f"Set {name}"
                raise ConfigError(f"{source}: {error}. {advice}.") from None
    return None


def standing_alone(
    text: str, page: str, site: str | None, version: str, anchor: Callable[[str, str], str]
) -> str:
    """A stored notebook, with the step that gets genlib and with no relative link to a page."""

    def retarget(target: str) -> str | None:
        if not (found := links.page_named(target, posixpath.dirname(page))):
            return target
        return site and links.page_address(site, found[0], anchor(*found))

    notebook = json.loads(text)
    cells = [cell for cell in notebook["cells"] if not install.is_ours(cell)]
    for cell in cells:
        if cell["cell_type"] == "markdown":
            cell["source"] = links.relink("".join(cell["source"]), retarget).splitlines(True)
    first = install.first_cells(site, version)
    if notebook["nbformat_minor"] < 5:  # before cells had ids
        first = [{key: cell[key] for key in cell if key != "id"} for cell in first]
    return json.dumps(notebook | {"cells": first + cells}, indent=1, ensure_ascii=False) + "\n"


def take_settings(app: Sphinx, config: Config) -> None:
    name = where_set(app, "site", "html.baseurl")
    config.site_address = find_site(config.html_baseurl, os.environ, name)


def in_this_edition(app: Sphinx, page: str) -> str:
    """A stored notebook, with the edition's text and with the files that it names inside it."""
    notebook = json.loads(Path(app.srcdir, f"{page}.ipynb").read_bytes())
    pages_of(app).notebook(notebook, page)
    drop_emptied(notebook, "door", "solution")
    if files := files_of(app, page):
        named = {"id": "unpack-files"} if notebook["nbformat_minor"] >= 5 else {}
        notebook["cells"].insert(0, data.unpacking_cell(files) | named)
    return json.dumps(notebook)


def write_script(path: Path, copies: dict[str, str]) -> None:
    """Put a file's contents beside it, in the only form that download.js can read from a disk."""
    script = f"document.currentScript.copies = {json.dumps(copies)};\n"
    path.with_name(f"{path.name}.js").write_bytes(script.encode())


def publish_wheel(app: Sphinx) -> None:
    version = app.config.wheel_version = wheel.publish(Path(app.outdir))
    path = Path(app.outdir, wheel.FOLDER, install.wheel_name(version))
    write_script(path, {"base64": base64.b64encode(path.read_bytes()).decode()})


def add_to_page(app: Sphinx, page: str, template: str, context: dict[str, Any], _: Any) -> None:
    if context.get("page_source_suffix") != ".ipynb":
        return
    site, version = app.config.site_address, app.config.wheel_version
    notebook = context["notebook"] = f"{page}.ipynb"
    context["wheel"] = f"{wheel.FOLDER}/{quote(install.wheel_name(version))}"
    context["site_address"] = site

    def anchor(other: str, slug: str) -> str:
        """Markdown and Sphinx make different anchors of a heading that has punctuation."""
        headings = app.env.metadata.get(other, {}).get("myst_slugs", {})
        return str(headings[unquote(slug)][1]) if unquote(slug) in headings else slug

    stored = in_this_edition(app, page)
    copies = {"plain": standing_alone(stored, page, site, version, anchor)}
    if not site:
        copies["served"] = standing_alone(stored, page, UNKNOWN, version, anchor)
    path = Path(app.outdir, notebook)
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(copies["plain"].encode())
    write_script(path, copies)


def connect(app: Sphinx) -> None:
    app.connect("config-inited", take_settings)
    app.connect("builder-inited", publish_wheel)
    app.connect("html-page-context", add_to_page)
