"""How soon each chapter can be read, and what it weighs: ``python -m benchmarks.pages``.

Its first text is the browser's first contentful paint. It is readable once the page is parsed, its
scripts have run, every formula is typeset, and the window has been painted with its fonts. It has
settled once all of the page is laid out too.

Each load is from the disk, with an empty cache and the CPU slowed four times. The weight is that of
every file requested, each one gzipped. Set ``BOOK_SITE`` to measure another build.
"""

import argparse
import gzip
import sys
from pathlib import Path
from statistics import median
from urllib.parse import urlsplit
from urllib.request import url2pathname

from playwright.sync_api import Browser

from book._tools.browser import PATIENCE, SITE, NoBrowser, launch, visit

SLOWDOWN = 4
TARGET = 1.5  # seconds
ROW = "{:<32}{:>10.2f} s{:>8.2f} s{:>8.2f} s{:>9.3f} MB"

WATCH = """window.times = (async () => {
    await new Promise(parsed => addEventListener("DOMContentLoaded", parsed));
    const typeset = () => !document.querySelector("main .math:not(:has(math))");
    while (!typeset()) await new Promise(requestAnimationFrame);
    document.body.offsetHeight; // laying the text out asks for its fonts
    await document.fonts.ready;
    // A message posted during a frame is delivered after that frame has been painted.
    await new Promise(requestAnimationFrame);
    const channel = new MessageChannel();
    await new Promise(done => { channel.port1.onmessage = done; channel.port2.postMessage(0) });
    const readable = performance.now();
    while (!("ready" in document.documentElement.dataset)) await new Promise(requestAnimationFrame);
    const [first] = performance.getEntriesByName("first-contentful-paint");
    return [first.startTime, readable, performance.now()].map(ms => ms / 1000);
})()"""


def seconds(browser: Browser, chapter: Path) -> list[float]:
    """Until the first text, until the chapter is readable, and until it has settled."""
    with browser.new_page(viewport={"width": 1440, "height": 900}) as page:
        session = page.context.new_cdp_session(page)
        session.send("Emulation.setCPUThrottlingRate", {"rate": SLOWDOWN})
        page.add_init_script(WATCH)
        page.goto(chapter.as_uri(), timeout=PATIENCE)
        return page.evaluate("times")


def megabytes(browser: Browser, chapter: Path) -> float:
    """All that is fetched for a reader who scrolls to the end."""
    with browser.new_page(viewport={"width": 1440, "height": 900}) as page:
        urls = []
        page.on("request", lambda request: urls.append(urlsplit(request.url)))
        visit(page, chapter.as_uri())
        page.evaluate("""async () => {
            for (let y = 0; y < document.body.scrollHeight; y += innerHeight) {
                scrollTo({top: y, behavior: "instant"});
                await new Promise(requestAnimationFrame);
            }
            await document.fonts.ready;
        }""")
    files = {Path(url2pathname(url.path)) for url in urls if url.scheme == "file"}
    return sum(len(gzip.compress(file.read_bytes(), 6)) for file in files) / 1e6


def medians(rows: list[list[float]]) -> list[float]:
    return [median(column) for column in zip(*rows, strict=True)]


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m benchmarks.pages", description=__doc__)
    parser.add_argument("chapters", nargs="*", help="such as capacity; all of them by default")
    parser.add_argument("--loads", type=int, default=5, help="for each chapter's median time")
    options = parser.parse_args()
    built = {path.stem: path for path in sorted(SITE.glob("book/chapters/*.html"))}
    if not built:
        sys.exit(f"There are no chapters in {SITE}. Build the site first, with: python run.py")
    if unknown := [name for name in options.chapters if name not in built]:
        parser.error(f"there is no chapter {unknown[0]!r}. Choose from: {', '.join(built)}")
    if options.loads < 1:
        parser.error("--loads must be at least 1")

    rows = []
    print(f"{'chapter':<32}{'first text':>12}{'readable':>10}{'settled':>10}{'gzipped':>12}")
    with launch() as browser:
        for name in options.chapters or built:
            weight = megabytes(browser, built[name])
            loads = [seconds(browser, built[name]) for _ in range(options.loads)]
            rows.append([*medians(loads), weight])
            print(ROW.format(name, *rows[-1]), flush=True)
    print(ROW.format("median", *medians(rows)))
    within = sum(readable <= TARGET for _, readable, *_ in rows)
    print(f"{within} of {len(rows)} are readable within {TARGET} s.")


if __name__ == "__main__":
    try:
        main()
    except NoBrowser as error:
        sys.exit(str(error))
