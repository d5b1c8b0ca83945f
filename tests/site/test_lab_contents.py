"""JupyterLab with the book's settings, as `run.py lab` and Binder start it."""

import json
import os
import re
import secrets
import shutil
import subprocess
import sys
import time

import nbformat
import pytest
from nbformat.v4 import new_markdown_cell, new_notebook
from playwright.sync_api import expect

from book._tools.browser import PATIENCE
from book._tools.contents import CONTENTS, ROOT
from tests.site.reading import DESKTOP

pytestmark = pytest.mark.site
OPTIONS = [
    "--no-browser",
    "--allow-root",
    "--ip=127.0.0.1",
    "--port=0",
    "--LabApp.extension_manager=readonly",
    "--LabApp.news_url=None",
    "--LabApp.check_for_updates_class=jupyterlab.NeverCheckForUpdate",
]


@pytest.fixture
def lab(tmp_path):
    """The address that the server gives out, when its top folder is ``tmp_path``."""
    token, log = secrets.token_hex(), tmp_path / "log"
    folders = {f"JUPYTER_{n.upper()}_DIR": str(tmp_path / n) for n in ("config", "data", "runtime")}
    environ = os.environ | folders | {"JUPYTER_CONFIG_PATH": str(ROOT / "book/_tools/jupyter")}
    command = [sys.executable, "-m", "jupyterlab", *OPTIONS, f"--IdentityProvider.token={token}"]
    with (
        log.open("w") as errors,
        subprocess.Popen(command, cwd=tmp_path, env=environ, stderr=errors) as server,
    ):
        try:
            deadline = time.monotonic() + PATIENCE / 1000
            while "is running at" not in log.read_text():
                assert server.poll() is None and time.monotonic() < deadline, log.read_text()
                time.sleep(0.2)
            details = json.loads(next(tmp_path.glob("runtime/jpserver-*.json")).read_text())
            yield f"{details['url']}?token={token}"
        finally:
            server.terminate()


def test_it_opens_on_the_contents_and_links_lead_to_readable_pages(browser, lab, tmp_path):
    (tmp_path / "book/reference").mkdir(parents=True)
    shutil.copy(CONTENTS, tmp_path / "book")
    shutil.copy(ROOT / "book/reference/glossary.md", tmp_path / "book/reference")
    title, name = re.search(r"(?m)^2\. \[(.+)\]\((.+)\)", CONTENTS.read_text("utf-8")).groups()
    (tmp_path / "book" / name).parent.mkdir()
    cell = new_markdown_cell("[a term](../reference/glossary.md#variance)")
    kernel = {"kernelspec": {"name": "python3", "display_name": "Python"}}
    nbformat.write(new_notebook(cells=[cell], metadata=kernel), tmp_path / "book" / name)
    with browser.new_page(viewport=DESKTOP) as page:
        page.set_default_timeout(PATIENCE)
        page.goto(lab)
        # JupyterLab takes a link over, and changes its address, a moment after drawing it.
        page.locator(f".jp-MarkdownViewer ol a[href*='/files/']:text-is({title!r})").click()
        page.locator(".jp-Notebook a[href*='/files/']", has_text="a term").click()
        term = page.get_by_role("heading", name=re.compile(r"^variance\W*$"))
        expect(term).to_be_in_viewport(timeout=PATIENCE)
