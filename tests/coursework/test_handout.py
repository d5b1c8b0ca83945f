"""The step that gets genlib and the links, in a released notebook and when it is marked."""

import json

import pytest

from genlib._delivery.links import relink
from genlib.coursework.notebooks import Cell
from genlib.coursework.setting import handout
from tests.coursework.support import (
    answered,
    cells_of,
    edited,
    example_cells,
    genlib,
    marks,
    not_on_windows,
    write,
)

SITE = "https://example.edu/book/"
HINT = "Before you go on, it may help to read [the bias](../reference/glossary.md#bias) again."


def fitted(cells, fit, *arguments):
    return [[cell.kind, cell.source] for cell in fit([Cell(*cell) for cell in cells], *arguments)]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("[a](x.md), **[b `c` $[0, 1]$](y.md#z)**", "[a](X.MD), **[b `c` $[0, 1]$](Y.MD#Z)**"),
        ('[two\nlines](x.md "Title")', '[two\nlines](X.MD "Title")'),
        ("`[a](x.md)` ``a ` [a](x.md)`` [a](x.md)", "`[a](x.md)` ``a ` [a](x.md)`` [a](X.MD)"),
        ("```python\nf[a](x.md)\n```\n[a](x.md)", "```python\nf[a](x.md)\n```\n[a](X.MD)"),
        (r"![a](x.png) \[a](x.md)", r"![a](x.png) \[a](x.md)"),
    ],
)
def test_only_links_are_changed(text, expected):
    assert relink(text, str.upper) == expected


def test_links_into_the_book_lead_to_the_site_or_are_words_and_others_stay():
    own = " [d](errors-data/read.md) [e](cw0.ipynb) [f](https://a.example/b.md) [g](#q1)"
    cells = [
        ["markdown", "[a](../chapters/capacity.ipynb) [b](../guide/x.md#y) [c](index.md)" + own]
    ]
    assert fitted(cells, handout.for_students, None)[-1][1] == "a b c" + own
    assert fitted(cells, handout.for_students, SITE)[-1][1] == (
        f"[a]({SITE}book/chapters/capacity.html) [b]({SITE}book/guide/x.html#y) "
        f"[c]({SITE}book/coursework/index.html){own}"
    )


def test_with_no_address_the_notebook_names_the_file_to_fetch(blank):
    (_, note), (_, step) = blank[:2]
    assert "Download genlib" in note and "%pip install" in step
    assert "http" not in note + step


@not_on_windows
def test_the_site_reaches_both_notebooks(tmp_path):
    master = write(tmp_path / "errors.ipynb", [*example_cells(), ["markdown", HINT]])
    result = genlib("release", master, "--out", tmp_path, "--variants", 3, "--site", SITE[:-1])
    assert result.exit_code == 0, result.output
    for folder in ("student", "solution"):
        cells = cells_of(tmp_path / folder / "errors.ipynb")
        assert f"-r {SITE}install/requirements.txt" in cells[1][1]
        assert f"({SITE}book/reference/glossary.html#bias)" in cells[-1][1]


def test_a_wrong_address_names_the_flag(master, tmp_path):
    result = genlib("release", master, "--out", tmp_path, "--site", "example.edu")
    assert result.exit_code == 2
    assert "'--site': 'example.edu' is not the address" in result.output


@not_on_windows
def test_a_notebook_is_marked_alike_however_it_was_handed_out(blank, tmp_path):
    master = write(tmp_path / "errors.ipynb", [*example_cells(), ["markdown", HINT]])
    forms = {
        "before": lambda cells: cells,  # as issued before there was any such step
        "book": lambda cells: fitted(cells, handout.for_the_book),
        "folder": lambda cells: fitted(cells, handout.for_students, None),
        "site": lambda cells: fitted(cells, handout.for_students, "http://127.0.0.1/"),
    }
    for name, fit in forms.items():
        cells = fit([*answered(blank[2:], name), ["markdown", HINT]])
        write(tmp_path / f"in/{name}.ipynb", cells)
    # With its heading gone, an answer is all the prose that was not handed out.
    headless = edited(cells, ("### Answer to q3", ""), ("'site'", "'headless'"))
    write(tmp_path / "in/headless.ipynb", headless)
    genlib("mark", master, tmp_path / "in", "--out", tmp_path / "out", "--jobs", 1)

    rows = marks(tmp_path / "out")
    for name in forms:
        assert [rows[name][key] for key in ("auto", "status", "notes")] == ["5", "marked", ""]
    results = [json.loads(path.read_bytes()) for path in tmp_path.glob("out/results/*.json")]
    found = [(result["errors"], result["written"]["q3"]["parts"]) for result in results]
    assert found == [([], [{"kind": "markdown", "content": "It is optimistic."}])] * 5
