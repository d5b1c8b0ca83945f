"""Serve the built site to this machine alone. A browser runs no worker for a page on a disk."""

import contextlib
import os
import sys
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer

from book._tools.browser import SITE

# A browser keeps a reader's progress by address, so the port is the same each time.
PORT = "8642"


class Handler(SimpleHTTPRequestHandler):
    extensions_map = {".js": "text/javascript"}  # which Windows may have registered as plain text

    def end_headers(self) -> None:
        self.send_header("Cache-Control", "no-cache")  # so that a new build shows at once
        super().end_headers()

    def log_message(self, *_: object) -> None:
        pass


def main() -> None:
    port = os.environ.get("PORT", PORT)
    try:
        server = ThreadingHTTPServer(("127.0.0.1", int(port)), partial(Handler, directory=SITE))
    except (OSError, OverflowError, ValueError) as error:
        sys.exit(f"Port {port} cannot be used ({error}). Set PORT to another, such as 8000.")
    with server, contextlib.suppress(KeyboardInterrupt):
        print(f"Open http://127.0.0.1:{server.server_port}/ (Ctrl+C stops serving)", flush=True)
        server.serve_forever()


if __name__ == "__main__":
    main()
