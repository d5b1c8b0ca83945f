import pytest

from book._papers.paper import standalone
from tests.papers.printed import Lecturer


@pytest.fixture
def typesetter(tmp_path, monkeypatch):
    """A lecturer with no browser."""
    monkeypatch.setenv("BOOK_BROWSER", str(tmp_path / "absent"))
    return Lecturer(tmp_path / "papers")


@pytest.fixture
def lecturer(typesetter, monkeypatch):
    """The same, but maths is left as TeX, which is quicker and can be read."""
    monkeypatch.setattr(standalone, "typeset", lambda _, html: (html, ""))
    monkeypatch.setattr(standalone, "require_sound", lambda *_: None)
    return typesetter
