"""What every chapter promises, present and future."""

import re
from collections import Counter

import pytest

from genlib import notebook
from genlib.notebook.markup import to_text
from tests.chapters.prose import unchecked
from tests.chapters.running import CHAPTERS, FENCE, cells, printed, run_chapter

each_chapter = pytest.mark.parametrize("name", CHAPTERS)


def tagged(name, tag):
    return [cell for cell in cells(name, "markdown") if tag in cell.metadata.get("tags", [])]


def question_cells(name):
    return [cell for cell in cells(name, "code") if re.search(r"^question\(", cell.source, re.M)]


def questions(name):
    variables = vars(notebook) | vars(run_chapter(name))
    calls = (cell.source[cell.source.index("question(") :] for cell in question_cells(name))
    return [eval(call, variables) for call in calls]


@each_chapter
def test_has_all_its_parts(name):
    assert len(question_cells(name)) >= 4
    assert len(tagged(name, "exercise")) >= 4
    assert len(tagged(name, "goals")) == len(tagged(name, "recap")) == 1
    assert any("@explorable(" in cell.source for cell in cells(name, "code"))
    assert "## Further reading" in cells(name, "markdown")[-1].source


@each_chapter
def test_no_answer_shows_unasked(name):
    for cell in question_cells(name):
        assert "remove-input" in cell.metadata.tags
    for cell in cells(name, "code"):
        if {"remove-input", "hide-input"} & set(cell.metadata.get("tags", [])):
            assert cell.metadata.jupyter.source_hidden
            assert cell.source.startswith("# "), "JupyterLab shows a folded cell's first line"
    assert len(tagged(name, "solution")) == len(tagged(name, "exercise"))
    for cell in tagged(name, "solution"):
        assert re.search(r"<details>\n<summary>Solution</summary>\n\n", cell.source)
        assert cell.source.endswith("\n\n</details>")


@each_chapter
def test_markdown_reads_in_plain_jupyter(name):
    for cell in cells(name, "markdown"):
        assert not re.search(r"```\{|^:::|\{\w+\}`|^\(.+\)=$", cell.source, re.M), cell.source
        # JupyterLab typesets whatever lies between two dollar signs, even escaped ones.
        assert not re.search(r"(?<!<span>)\\\$", cell.source), cell.source


@each_chapter
def test_fenced_code_prints_what_the_page_says(name):
    n_outputs, page = 0, run_chapter(name)
    for cell in cells(name, "markdown"):
        variables = dict(vars(page))
        for code, output in FENCE.findall(cell.source):
            assert printed(code, variables) == output, code
            n_outputs += bool(output)
    assert n_outputs > 0, "No solution shows executed code"


@each_chapter
def test_the_right_option_cannot_be_guessed(name):
    places, lengths = Counter(), Counter()
    for asked in questions(name):
        place = [option.correct for option in asked.options].index(True)
        sizes = [len(to_text(option.text)) for option in asked.options]
        right = sizes.pop(place)
        places[place] += 1
        lengths.update(longest=right > max(sizes), shortest=right < min(sizes))
        assert right <= 1.25 * max(sizes) + 5, asked.prompt
    assert max(*places.values(), *lengths.values()) <= places.total() / 2, (places, lengths)


@each_chapter
def test_every_number_in_the_prose_is_checked(name):
    assert unchecked(name) == [], "Quote each in the chapter's tests: see tests/chapters/prose.py"
