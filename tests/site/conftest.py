"""The built site, a server for it, and a browser."""

from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from threading import Thread

import pytest

from book._tools import browser as chromium
from tests.needs import missing
from tests.site import small_book

SUB_PATH = "/course/book"


@pytest.fixture(scope="session")
def site():
    if not (chromium.SITE / "search.html").exists():
        missing(f"There is no built site in {chromium.SITE}. Build it with: python run.py")
    return chromium.SITE


# Not for the whole session: Playwright keeps an event loop running, which other tests would meet.
@pytest.fixture(scope="module")
def browser():
    try:
        chromium.find()
    except chromium.NoBrowser as error:
        missing(str(error))
    with chromium.launch() as found:
        yield found


class UnderSubPath(SimpleHTTPRequestHandler):
    def send_head(self):
        if not self.path.startswith(f"{SUB_PATH}/"):
            return self.send_error(404)
        self.path = self.path.removeprefix(SUB_PATH)
        return super().send_head()

    def log_message(self, *_):
        pass


@pytest.fixture(scope="session")
def served(site):
    """The site's address under a sub-path, as on GitHub Pages."""
    with ThreadingHTTPServer(("127.0.0.1", 0), partial(UnderSubPath, directory=site)) as server:
        Thread(target=server.serve_forever, daemon=True).start()
        yield f"http://127.0.0.1:{server.server_port}{SUB_PATH}/"
        server.shutdown()


@pytest.fixture(scope="session")
def small_site(tmp_path_factory):
    """The address of a small book that has predictions and optional parts."""
    return small_book.published(tmp_path_factory.mktemp("small"))
