"""How long code takes in the page: ``python -m benchmarks.running [CHAPTER ...]``.

Each exercise gets a new browser profile, with nothing cached. Its solution is put in the editor,
and the clock runs from pressing Check until the verdict shows. Each visible cell is then timed on
a page where Python has started, from the last cell to the first. The site is served locally.
"""

import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial
from http.server import ThreadingHTTPServer
from pathlib import Path
from statistics import median
from threading import Thread

import nbformat
from playwright.sync_api import Browser, Page

from book._practice import Code
from book._practice.exercises import exercises_of
from book._tools.browser import SITE, launch, open_everything, visit
from book._tools.coding import CodeCell
from book._tools.serve import Handler

CHAPTERS = Path(__file__).parents[1] / "book/chapters"
TIMED = """button => new Promise(done => {
    const [bar, start] = [button.parentNode, performance.now()];
    button.click();
    const ended = () => "busy" in bar.dataset || done((performance.now() - start) / 1000);
    new MutationObserver(ended).observe(bar, { attributes: true });
})"""
Times = dict[str, list[float]]


def seconds(cell: CodeCell, button: str) -> float:
    taken = float(cell.button(button).evaluate(TIMED))
    if cell.told.get_attribute("data-state") not in (None, "right"):
        sys.exit(cell.told.inner_text())
    return taken


@contextmanager
def opened(browser: Browser, url: str) -> Iterator[Page]:
    with browser.new_page() as page:
        visit(page, url)
        open_everything(page)
        yield page
    time.sleep(1)  # the ended worker may still be compiling


def measure(browser: Browser, root: str, path: Path) -> Iterator[tuple[str, str, float]]:
    url = f"{root}book/chapters/{path.stem}.html"
    for exercise in exercises_of(nbformat.read(path, as_version=4), path):
        if isinstance(exercise.scheme, Code):
            with opened(browser, url) as page:
                cell, name = CodeCell(page, exercise.starter_id), f"exercise {exercise.number}"
                cell.write(exercise.solution)
                yield "An exercise, from the first press", name, seconds(cell, "Check")
                yield "An exercise, again", name, seconds(cell, "Check")
    with opened(browser, url) as page:
        bars = page.locator(".cell > .cell_input > .run-bar")
        names = bars.evaluate_all("bars => bars.map(bar => bar.dataset.cell)")
        first = CodeCell(page, names[0])
        first.write("pass")
        yield "Loading and starting Python", "", seconds(first, "Run")
        first.button("Reset").click()
        for name in reversed(names):
            yield "A visible cell, the first time", name, seconds(CodeCell(page, name), "Run")
            yield "A visible cell, again", name, seconds(CodeCell(page, name), "Run")


def main() -> None:
    paths = [CHAPTERS / f"{name}.ipynb" for name in sys.argv[1:]] or sorted(
        CHAPTERS.glob("*.ipynb")
    )
    times: Times = {}
    server = ThreadingHTTPServer(("127.0.0.1", 0), partial(Handler, directory=SITE))
    Thread(target=server.serve_forever, daemon=True).start()
    with launch() as browser:
        for path in paths:
            for what, name, taken in measure(
                browser, f"http://127.0.0.1:{server.server_port}/", path
            ):
                print(f"{path.stem:30}{name:26}{what:36}{taken:6.2f} s", flush=True)
                times.setdefault(what, []).append(taken)
    print(f"\n{'':36}{'Count':>6}{'Median':>8}{'Most':>8}{'Over 1 s':>10}")
    for what, taken in times.items():
        slow = sum(each > 1 for each in taken)
        print(f"{what:36}{len(taken):6}{median(taken):8.2f}{max(taken):8.2f}{slow:10}")


if __name__ == "__main__":
    main()
