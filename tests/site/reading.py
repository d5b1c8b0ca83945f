"""A browser tab that notes what a page asks for and what goes wrong in it."""

from contextlib import contextmanager
from dataclasses import dataclass, field
from urllib.parse import unquote, urlsplit
from urllib.request import url2pathname

from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import Page

from book._tools.browser import SITE
from tests.plugins.noting import note

DESKTOP = {"width": 1440, "height": 900}
PHONE = {"width": 375, "height": 700}

# Lists each use of the cookies and of storage in `uses`. From a disk the cookies must come first,
# or a busy Chromium gives about one page in 200 an empty storage that keeps nothing.
NOTE_USES = """window.uses = [];
for (const [owner, name] of [[Document.prototype, "cookie"], [window, "localStorage"]]) {
    const { get } = Object.getOwnPropertyDescriptor(owner, name);
    Object.defineProperty(owner, name, { get() { uses.push(name); return get.call(this) } });
}"""

# Whatever the build wrote, so that a new page is tested without being listed. With no build, the
# one name left lets the `site` fixture say so.
BUILT = sorted(
    path.relative_to(SITE).as_posix() for path in SITE.glob("book/**/*.html") if path.is_file()
)
DECKS = [name for name in BUILT if name.startswith("book/slides/")]
PAGES = [name for name in BUILT if name not in DECKS] + ["search.html"]


@dataclass
class Tab:
    page: Page
    files: set = field(default_factory=set)  # requested from within the site, relative to its root
    problems: list = field(default_factory=list)


@contextmanager
def open_tab(browser, root, **options):
    """A fresh tab, which stops and notes any request for something outside ``root``."""
    usual = {"viewport": DESKTOP, "reduced_motion": "reduce"}  # so that a picture is never mid-way
    with browser.new_context(**usual | options) as context:
        page = context.new_page()
        page.set_default_timeout(60_000)
        tab = Tab(page)

        def requested(request):
            if request.url.startswith("file:"):
                note(url2pathname(urlsplit(request.url).path))
            if request.url.startswith(root):
                tab.files.add(unquote(urlsplit(request.url.removeprefix(root)).path))
            elif not request.url.startswith(("data:", "blob:")):
                tab.problems.append(f"outside request: {request.url}")

        def logged(message):
            if message.type == "error":
                tab.problems.append(f"console: {message.text} ({message.location['url']})")

        page.route(lambda url: not url.startswith(root), lambda route: route.abort())
        page.on("request", requested)
        page.on("console", logged)
        page.on("pageerror", lambda error: tab.problems.append(f"script error: {error}"))
        yield tab


def prints_in_its_own_fonts(page):
    """A font that is loaded again for printing comes too late."""
    page.evaluate("window.faces = [...document.fonts]")
    page.pdf(page_ranges="1")
    return page.evaluate("faces.length > 0 && faces.every(face => document.fonts.has(face))")


def serious_violations(page, **options):
    # A picture is presented as its alt text, and drawn maths as the MathML beside it.
    context = {"exclude": ["svg[role=img] > g", "mjx-math"]}
    found = Axe().run(page, context, {"resultTypes": ["violations"], **options}).response
    return [
        f"{violation['id']}: {node['html'][:150]} {node['failureSummary']}"
        for violation in found["violations"]
        if violation["impact"] in ("serious", "critical")
        for node in violation["nodes"]
    ]
