"""Following ``edition.yml``: the site's name and contents, and the text of each page."""

import json
import shutil
from pathlib import Path

import yaml  # type: ignore[import-untyped]
from sphinx.application import Sphinx
from sphinx.config import Config
from sphinx.util import logging

from book._edition import Edition, data, plain, read
from book._edition.chapters import lacking, table_of_contents
from book._edition.pages import Pages, drop_emptied
from book._edition.settings import FILE
from book._tools import contents
from book._tools.phrases import listed

logger = logging.getLogger(__name__)

PAGES: dict[Path, Pages] = {}  # not in the configuration, which Sphinx would keep between builds


def pages_of(app: Sphinx) -> Pages:
    return PAGES[Path(app.srcdir)]


def edition_of(app: Sphinx) -> Edition:
    return pages_of(app).edition


def files_of(app: Sphinx, docname: str) -> dict[str, Path]:
    """The files that go with a chapter of the lecturer's own."""
    path = Path(app.env.doc2path(docname))
    is_own = edition_of(app).is_own(path) and path.suffix == ".ipynb"
    return data.named(json.loads(path.read_bytes()), path) if is_own else {}


def where_set(app: Sphinx, key: str, otherwise: str) -> str:
    """For a message: the setting in ``edition.yml``, or else its like in ``_config.yml``."""
    settings = edition_of(app).settings
    in_config = not settings or key not in settings.words
    return f"{otherwise} in _config.yml" if in_config else f"{key} in {FILE}"


def remarks(edition: Edition) -> list[str]:
    """What a lecturer may not have meant, though the site can be built."""
    found = [
        f"The assignment {path.stem} follows {listed(names)}, which this edition leaves out. "
        f"Add what it needs to {FILE}, cover that yourself, or take the assignment out."
        for path in edition.assignments
        if (names := lacking(path, edition.chapters))
    ]
    for path in (chapter.path for chapter in edition.chapters):
        if edition.is_own(path) and path.suffix == ".ipynb":
            notebook = json.loads(path.read_bytes())
            if names := list(data.named(notebook, path)):
                found.append(f"{path.name} is published with {listed(names)}.")
            found += [
                f"{path.name} mentions the folder {folder}, but names no file in it, so none is "
                "published. Write each file's name out in full."
                for folder in data.unnamed_folders(notebook, path)
            ]
    return found


def take_addresses(config: Config, words: dict[str, str]) -> None:
    """Put them where ``_config.yml`` would have."""
    options = config.html_theme_options
    config.html_baseurl = words.get("site", config.html_baseurl)
    for key, option in ("repository", "repository_url"), ("branch", "repository_branch"):
        options |= {option: words[key]} if key in words else {}
    if "jupyterhub" in words:
        options.setdefault("launch_buttons", {})["jupyterhub_url"] = words["jupyterhub"]


def take_settings(app: Sphinx, config: Config) -> None:
    edition = read(Path(app.srcdir))
    PAGES[edition.root], config.edition_remarks = Pages(edition), remarks(edition)
    if not edition.settings:
        return
    words = edition.settings.words
    config.project = config.html_title = config.html_short_title = edition.title
    context = config.html_context
    context["subtitle"] = words.get("subtitle", context["subtitle"])
    context["licence"] = f"Adapted from {edition.full_title}. {context['licence']}"
    take_addresses(config, words)
    config.myst_dmath_double_inline = True  # as in Jupyter, where their own chapters are written
    path = Path(app.doctreedir, "edition-toc.yml")
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(yaml.safe_dump(table_of_contents(edition)), "utf-8")
    config.external_toc_path = path.as_posix()
    # Sphinx deletes nothing, and an earlier build may hold what is now left out.
    if Path(app.outdir, "_static/book.css").exists():
        shutil.rmtree(app.outdir)
        Path(app.outdir).mkdir()


def follow(app: Sphinx, docname: str, source: list[str]) -> None:
    edition, path = edition_of(app), Path(app.env.doc2path(docname))
    if path.suffix != ".ipynb":
        source[0] = pages_of(app).markdown(source[0], docname)
    elif edition.settings:
        notebook = json.loads(source[0])
        pages_of(app).notebook(notebook, docname)
        if edition.is_own(path):
            plain.tidy(notebook, contents.title(path))
        drop_emptied(notebook, "door")
        source[0] = json.dumps(notebook)
    for name, file in files_of(app, docname).items():
        copy = Path(app.outdir, docname).parent / name
        copy.parent.mkdir(parents=True, exist_ok=True)
        shutil.copyfile(file, copy)


def report(app: Sphinx, error: Exception | None) -> None:
    """Last, where it will be read. A warning would fail the build."""
    for remark in app.config.edition_remarks:
        logger.info("Note: %s", remark)


def connect(app: Sphinx) -> None:
    app.connect("config-inited", take_settings, priority=400)  # before the others read them
    app.connect("source-read", follow, priority=105)  # once it has its outputs, before the decks
    app.connect("build-finished", report, priority=900)
