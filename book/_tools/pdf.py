"""Print the whole built site as one PDF: ``python -m book._tools.pdf``."""

import argparse
import io
import sys
from pathlib import Path
from urllib.parse import urldefrag, urlsplit
from urllib.request import url2pathname

from playwright.sync_api import Browser, Page
from pypdf import PdfReader

from book._tools.browser import SITE, NoBrowser, launch, visit

HERE = Path(__file__).parent


def read(url: str) -> str:
    return Path(url2pathname(urlsplit(url).path)).read_text(encoding="utf-8")


def print_page(page: Page) -> bytes:
    return page.pdf(format="A4", print_background=True, outline=True, tagged=True)


def make_pdf(browser: Browser, site: Path) -> bytes:
    """Bind every page into one document, so that its links and page numbers run throughout."""
    with browser.new_page(color_scheme="light") as page:
        visit(page, (site / "search.html").as_uri())
        links = page.eval_on_selector_all(".contents a", "links => links.map(link => link.href)")
        sources = {url: read(url) for url in (urldefrag(link).url for link in links)}

        page.emulate_media(media="print")
        page.add_style_tag(path=HERE / "pdf.css")
        page.add_script_tag(path=HERE / "pdf.js")
        page.evaluate("sources => bind(sources)", sources)

        # Chromium cannot refer to a page number, so a first printing finds them for the contents.
        draft = PdfReader(io.BytesIO(print_page(page)))
        numbers = {
            name.lstrip("/"): draft.get_destination_page_number(destination)
            for name, destination in draft.named_destinations.items()
        }
        page.evaluate("numbers => numberContents(numbers)", numbers)
        return print_page(page)


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m book._tools.pdf", description=__doc__)
    parser.parse_args()
    if not (SITE / "search.html").exists():
        sys.exit(f"There is no built site in {SITE}. Build it first, with: python run.py")
    try:
        with launch() as browser:
            pdf = make_pdf(browser, SITE)
    except NoBrowser as error:
        sys.exit(str(error))
    target = SITE.parent / "book.pdf"
    target.write_bytes(pdf)
    print(f"Wrote {target}")


if __name__ == "__main__":
    main()
