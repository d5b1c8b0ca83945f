"""What the book's own pages say in an edition."""

import json
import random
import re

import pytest

from book._edition import read
from book._edition.chapters import table_of_contents
from book._edition.pages import Pages
from book._edition.solutions import hints, without_solutions
from book._edition.trimming import sections
from book._edition.wording import places
from book._tools import contents
from tests.site.building import code

CHAPTER = "book/chapters/metrics"
SOME = "chapters: metrics, generalisation, fairness, bias-variance\n"


def paths(edition):
    entries = [e for part in table_of_contents(edition)["parts"] for e in part["chapters"]]
    found = [path for entry in entries for path in contents.files(edition.root, entry)]
    return {edition.page(path): path for path in [edition.root / "book/index.ipynb", *found]}


def texts(edition):
    pages, found = Pages(edition), {}
    for page, path in paths(edition).items():
        if path.suffix == ".md":
            found[page] = pages.markdown(path.read_text("utf-8"), page)
        else:
            pages.notebook(notebook := json.loads(path.read_bytes()), page)
            found[page] = "\n\n".join("".join(cell["source"]) for cell in notebook["cells"])
    return found


def test_an_edition_of_everything_changes_no_word(edition_with):
    edition = edition_with("")
    assert texts(edition) == {page: contents.markdown(p) for page, p in paths(edition).items()}


@pytest.mark.parametrize("size", [1, 2, 5, 12, 20])
def test_no_link_leads_to_what_has_gone(words_only, edition_with, size):
    whole = texts(read(words_only))
    names = random.Random(size).sample([c.name for c in read(words_only).chapters], size)
    now = texts(edition_with(f"chapters: {', '.join(names)}"))

    def targets(book):
        headings = ((p, a) for p in book for anchors, _ in sections(book[p]) for a in anchors)
        return {*book, *headings}

    gone = targets(whole) - targets(now)
    links = {link for page, text in now.items() for link in places(text, page)}
    assert len(links) > 20 and gone
    assert [link for link in links if link in gone or link[0] in gone] == []


@pytest.mark.parametrize(
    ("written", "shown"),
    [
        ("a [penalty](regularisation.ipynb#x)", "a penalty"),
        ("[Capacity](capacity.ipynb) says", "Capacity (in the full book) says"),
        (
            "[9](fairness.ipynb), [chapter 1](generalisation.ipynb#a)",
            "[3](fairness.ipynb), [chapter 2](generalisation.ipynb#a)",
        ),
        (
            "The [next chapter](thresholds.ipynb) asks",
            "The full book's chapter on thresholds and curves asks",
        ),
        ("as in our first chapter", "as in the chapter on generalisation"),
        ("the first chapter's rule", "the Generalisation chapter's rule"),
        ("<A class='x' href='capacity.html#y'>a <b>dial</b></A>", "a <b>dial</b>"),
        ('<a href="../slides/capacity.html#/2">its deck</a>', "its deck"),
        ("[mistyped](capacty.ipynb)", "[mistyped](capacty.ipynb)"),
        ("`[code](capacity.ipynb)`", "`[code](capacity.ipynb)`"),
        (
            "[Elsewhere](https://example.edu/capacity.ipynb)",
            "[Elsewhere](https://example.edu/capacity.ipynb)",
        ),
    ],
)
def test_words_for_a_chapter_follow(edition_with, written, shown):
    assert Pages(edition_with(SOME)).markdown(written, CHAPTER) == shown


def test_links_in_outputs_follow(edition_with):
    link = '<a href="capacity.html">a dial</a>'
    cell, caption = code("show()"), json.dumps(link).replace("</", "<\\/")
    data = {"text/html": f"{link} {caption}", "text/markdown": "[a dial](capacity.ipynb)"}
    cell["outputs"] = [{"data": data}]
    Pages(edition_with(SOME)).notebook({"cells": [cell]}, CHAPTER)
    assert cell["outputs"][0]["data"] == {"text/html": 'a dial "a dial"', "text/markdown": "a dial"}


def test_the_reference_pages_keep_what_the_chapters_use(edition_with):
    now = texts(edition_with(SOME))
    glossary, formulas = now["book/reference/glossary"], now["book/reference/formulas"]
    assert "## backpropagation" not in glossary
    assert re.search(r"## accuracy\n\n.* See \[", glossary)
    assert re.search(r"## score\n\n.*a probability\.\n", glossary)  # taught in Thresholds
    assert "Bias-variance decomposition" in formulas and "## Choosing and" not in formulas
    assert "| Capacity |" not in now["book/reference/notation"]
    rows = re.findall(
        r"chapters/([\w-]+)\.ipynb.*?\) \| (\d+) \|", now["book/reference/lecture-map"]
    )
    assert set(rows) == {
        ("metrics", "1"), ("generalisation", "2"), ("fairness", "3"), ("bias-variance", "4")
    }  # fmt: skip
    assert "| [3](../chapters/fairness.ipynb) | 1 |" in now["book/guide/lecturers"]
    assert "## Classifiers" in now["book/reference/notation"]
    assert (
        "## Classifiers" not in texts(edition_with("chapters: capacity"))["book/reference/notation"]
    )


def test_the_front_page_follows(edition_with):
    front = texts(edition_with(f"title: 'ML *2*'\n{SOME}"))["book/index"]
    assert "\n# ML \\*2\\*\n" in front and "Four short chapters" in front
    assert "**[I am learning this](chapters/metrics.ipynb)** A chapter's" in front
    assert "I have a model to check" not in front and "full book)" not in front
    assert re.findall(r"\[(\d)\\\. .*?\]\(chapters/([\w-]+)", front) == [
        ("1", "metrics"), ("2", "generalisation"), ("3", "fairness"), ("4", "bias-variance")
    ]  # fmt: skip


def test_every_chapter_loses_its_solutions_and_keeps_its_hints(words_only, edition_with):
    before, after = texts(read(words_only)), texts(edition_with("solutions: no"))
    for page in (page for page in before if "/chapters/" in page):
        assert "<summary>Solution" in before[page]
        assert after[page].count("<details") == before[page].count("<summary>Hint")
        assert "<summary>Solution" not in after[page]


@pytest.mark.parametrize(
    "fold",
    [
        "<DETAILS open>\n<summary><b>Show the solution</b></summary>\n42</DETAILS>",
        "<details><summary>Answer</summary><details><summary>Hint</summary>4</details>2</details>",
        "<details><summary>Solution</summary> 42, and never closed",
    ],
)
def test_a_solution_is_found_however_it_is_written(fold):
    hint = "<details><summary>Hint</summary>Add.</details>"
    assert without_solutions(f"Task {hint}{fold}") == f"Task {hint}"
    assert hints(f"It is 42. {hint}{fold}") == hint
