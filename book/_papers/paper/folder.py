"""Writing a paper's files, without losing any that were there."""

import itertools
from collections.abc import Iterable, Mapping
from pathlib import Path

from playwright.sync_api import Error as BrowserError

from book._papers.paper import recipe
from book._tools.browser import PATIENCE, NoBrowser, launch

PAGES = "sheet", "sheet-answers", "exam", "exam-scheme", "resit", "resit-scheme"


def _write(file: Path, data: bytes) -> None:
    draft = file.with_suffix(".part")  # an interruption must not leave half a file
    draft.write_bytes(data)
    draft.replace(file)


def save(folder: Path, pages: Mapping[str, str], made: recipe.Recipe) -> Path | None:
    """If any page differs, all that was there is first copied aside. Returns where it went."""
    new = {f"{name}.html": html.encode() for name, html in pages.items()}
    ours = [recipe.FILE, *(f"{name}.{suffix}" for name in PAGES for suffix in ("html", "pdf"))]
    old = {name: (folder / name).read_bytes() for name in ours if (folder / name).exists()}
    sources = {name: str(Path(name).with_suffix(".html")) for name in old if name != recipe.FILE}
    stale = [n for n, html in sources.items() if html not in old or old[html] != new.get(html)]
    aside = None
    folder.mkdir(parents=True, exist_ok=True)
    if stale:
        aside = next(p for n in itertools.count(1) if not (p := folder / f"earlier-{n}").exists())
        aside.mkdir()
        for name, data in old.items():
            _write(aside / name, data)
        for name in sorted(stale, reverse=True):  # a PDF must not outlast the page it was made from
            (folder / name).unlink()
    for name, data in ({recipe.FILE: made.to_bytes()} | new).items():
        if old.get(name) != data:
            _write(folder / name, data)
    return aside


def print_pdfs(folder: Path, names: Iterable[str]) -> str:
    """Print each page that has no PDF. Returns why that could not be done, if it could not."""
    if not (wanted := [name for name in names if not (folder / f"{name}.pdf").exists()]):
        return ""
    try:
        with launch() as browser, browser.new_page() as page:
            for name in wanted:
                page.goto((folder / f"{name}.html").resolve().as_uri(), timeout=PATIENCE)
                page.evaluate("document.fonts.ready.then(() => true)")
                pdf = page.pdf(prefer_css_page_size=True, tagged=True, outline=True)
                _write(folder / f"{name}.pdf", pdf)
    except NoBrowser as error:
        return str(error)
    except BrowserError as error:
        return f"The browser failed: {error.message.splitlines()[0]}"
    return ""
