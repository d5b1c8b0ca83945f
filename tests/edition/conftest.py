"""The book's own pages without their code, and the site tests' browser."""

import json
import shutil

import pytest

from book._edition import read
from tests.site.building import ROOT
from tests.site.conftest import browser  # noqa: F401


@pytest.fixture(scope="module")
def words_only(tmp_path_factory):
    """A copy of the book that has nothing to run."""
    root = tmp_path_factory.mktemp("words")
    for name in ("_toc.yml", "_config.yml"):
        shutil.copy(ROOT / name, root)
    left_out = shutil.ignore_patterns("__pycache__", "masters", "exercises", "problems")
    shutil.copytree(ROOT / "book", root / "book", ignore=left_out)
    for path in root.glob("book/**/*.ipynb"):
        notebook = json.loads(path.read_bytes())
        notebook["cells"] = [cell for cell in notebook["cells"] if cell["cell_type"] != "code"]
        path.write_text(json.dumps(notebook), "utf-8")
    return root


@pytest.fixture
def edition_with(words_only):
    def with_settings(text):
        (words_only / "edition.yml").write_bytes(text.encode() if isinstance(text, str) else text)
        return read(words_only)

    yield with_settings
    (words_only / "edition.yml").unlink(missing_ok=True)
