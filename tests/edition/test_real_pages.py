"""An edition that is built from the book's real pages, with three chapters' kept runs."""

import json
import re
import shutil
from urllib.parse import unquote, urlsplit

import nbformat
import pytest
import yaml

from book._tools import contents
from book._tools.runs import Run
from tests.site.building import ROOT, built
from tests.site.markup import parse
from tests.site.test_links import read

pytestmark = pytest.mark.site
KEPT = ["metrics", "generalisation", "no-free-lunch"]
SETTINGS = f"title: ML & <b>\nchapters: {KEPT}\nassignments: 3\nsolutions: no\n"


@pytest.fixture(scope="module")
def edition(words_only):
    """A run is kept under its own path, so the copy is given the outputs and runs nothing."""
    for page in ("index", *(f"chapters/{name}" for name in KEPT)):
        notebook = Run(ROOT / f"book/{page}.ipynb").executed()
        notebook.metadata["mystnb"] = {"execution_mode": "off"}
        nbformat.write(notebook, words_only / f"book/{page}.ipynb")
    config = yaml.safe_load((ROOT / "_config.yml").read_bytes())
    config["execute"]["exclude_patterns"] = ["*"]
    (words_only / "_config.yml").write_text(yaml.safe_dump(config))
    shutil.copytree(ROOT / "book/exercises", words_only / "book/exercises")
    (words_only / "edition.yml").write_text(SETTINGS)
    built(words_only)
    return words_only / "_build/html"


def test_every_link_and_anchor_leads_somewhere(edition):
    pages = {path: read(path) for path in edition.glob("book/**/*.html")}
    broken = []
    for here, page in pages.items():
        for link in (link for link in map(urlsplit, page.links) if not link.scheme):
            target = (here.parent / unquote(link.path)).resolve() if link.path else here
            anchors = pages[target].ids if target in pages else [unquote(link.fragment)]
            if not target.is_file() or unquote(link.fragment) not in ["", *anchors]:
                broken.append((here.name, link.geturl()))
    assert len(pages) > 20
    assert broken == []


def test_the_frame_has_the_editions_name_and_order(edition):
    html = (edition / "book/chapters/generalisation.html").read_text("utf-8")
    assert "<title>2. Generalisation · ML &amp; &lt;b&gt;</title>" in html
    assert re.findall(r'data-chapter="book/chapters/([\w-]+)', html) == KEPT
    assert re.findall(r'rel="(?:prev|next)" href="([\w-]+)', html) == ["metrics", "no-free-lunch"]
    assert parse(edition / "book/chapters/generalisation.html").select_one(".eyebrow").text == (
        "Chapter 2 II. Fitting is not generalising"
    )


def test_no_file_has_a_solution_or_leads_to_a_dropped_page(edition, words_only):
    files = [
        path for path in edition.rglob("*") if path.suffix in (".html", ".js", ".json", ".ipynb")
    ]
    published = "".join(path.read_text("utf-8") for path in files)
    for name in KEPT:
        text = contents.markdown(words_only / f"book/chapters/{name}.ipynb")
        solution = re.compile("<summary>Solution</summary>.*?</details>", re.S)
        phrases = re.findall(r"(?:[a-z]+ ){6}[a-z]+", "".join(solution.findall(text)))
        elsewhere = solution.sub("", (ROOT / f"book/chapters/{name}.ipynb").read_text("utf-8"))
        phrases = [phrase for phrase in phrases if phrase not in elsewhere]
        assert len(phrases) > 5
        assert [phrase for phrase in phrases if phrase in published] == []
        download = json.loads((edition / f"book/chapters/{name}.ipynb").read_bytes())
        assert json.dumps(download).count("<summary>Hint") == text.count("<summary>Hint") > 0
    assert set(re.findall(r"chapters/([\w-]+)\.html", published)) == set(KEPT)
    assert {path.stem for path in edition.glob("book/c*/*.ipynb")} == {*KEPT, "3-who-is-invited"}
