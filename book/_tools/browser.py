"""The machine's own Chromium or Chrome, for the PDF, the site's tests and the benchmark."""

import os
import shutil
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from playwright.sync_api import Browser, Page, sync_playwright

SITE = Path(os.environ.get("BOOK_SITE") or Path(__file__).parents[2] / "_build/html").resolve()
PATIENCE = 180_000  # milliseconds, for a long page on a busy machine
CANDIDATES = (
    "chromium",
    "chromium-browser",
    "google-chrome",
    "google-chrome-stable",
    "/Applications/Google Chrome.app/Contents/MacOS/Google Chrome",
    "/Applications/Chromium.app/Contents/MacOS/Chromium",
    r"C:\Program Files\Google\Chrome\Application\chrome.exe",
    r"C:\Program Files (x86)\Google\Chrome\Application\chrome.exe",
)
OPEN_EVERYTHING = """{
    for (const fold of document.querySelectorAll(".deeper")) fold.open = true;
    for (const part of document.querySelectorAll(".held")) {
        part.dispatchEvent(new Event("release"));
    }
}"""


class NoBrowser(Exception):
    """Neither Chromium nor Chrome is installed where we looked."""


def find() -> str:
    """The program that ``BOOK_BROWSER`` names, or else the first of the usual ones."""
    named = os.environ.get("BOOK_BROWSER")
    for candidate in [named] if named else CANDIDATES:
        if path := shutil.which(candidate):
            return path
    problem = f"BOOK_BROWSER is {named!r}, which is no program" if named else "No browser was found"
    raise NoBrowser(f"{problem}. Install Chromium or Chrome, or set BOOK_BROWSER to its path.")


@contextmanager
def launch() -> Iterator[Browser]:
    """A headless browser, closed on leaving the block."""
    path = find()
    with sync_playwright() as playwright, playwright.chromium.launch(executable_path=path) as found:
        yield found


def visit(page: Page, url: str) -> None:
    """Open a page of the site, and wait until its scripts have run and its fonts are in place."""
    page.goto(url, timeout=PATIENCE)
    page.wait_for_selector("html[data-ready]", state="attached", timeout=PATIENCE)


def open_everything(page: Page) -> None:
    """Skip every prediction and open every optional part. Code and solutions stay folded."""
    page.evaluate(OPEN_EVERYTHING)
