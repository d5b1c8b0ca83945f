"""Reading edition.yml as people type it."""

import re

import pytest

from book._edition import BadEdition, read
from book._tools import lab
from tests.site.building import ROOT, text, write

CLEAN = "title: ML\nchapters:\n  - metrics\n  - bias-variance\nassignments: [2]\nsolutions: no\n"


def summary(edition):
    chapters = [(chapter.number, chapter.name) for chapter in edition.chapters]
    return edition.title, chapters, [path.stem for path in edition.assignments], edition.solutions


@pytest.mark.parametrize(
    "typed",
    [
        CLEAN,
        CLEAN.upper(),
        CLEAN.replace("no", "No"),
        CLEAN.replace("no", '"false"'),
        CLEAN.replace("\n", "  \r\n\r\n"),
        CLEAN.replace("bias-variance", "Bias and variance"),
        CLEAN.replace("bias-variance", "book/chapters/bias_variance.ipynb"),
        CLEAN.replace("\n  - metrics\n  -", " metrics,"),
        CLEAN.replace("[2]", "2-grain-scanner"),
        CLEAN.encode("utf-8-sig"),
        CLEAN.encode("utf-16"),
    ],
)
def test_it_is_read_however_it_is_typed(edition_with, typed):
    expected = "ML", [(1, "metrics"), (2, "bias-variance")], ["2-grain-scanner"], False
    assert summary(edition_with(typed)) == expected


@pytest.mark.parametrize("typed", ["", "# later\n", "title:\n", "chapters: all\n"])
def test_settings_that_say_nothing_give_the_whole_book(words_only, edition_with, typed):
    whole = summary(read(words_only))
    assert summary(edition_with(typed)) == whole


@pytest.mark.parametrize(
    ("typed", "cause"),
    [
        ("title: A\nsolution: no", "line 2: there is no setting called solution. Did you mean sol"),
        ("chapters:\n - metrics\n - capacty", "line 3: .* capacty. Did you mean capacity"),
        ("chapters: [1, 2]", "no chapter called 1. Choose from: generalisation, capacity"),
        ("chapters:\n - metrics\n - Metrics", "line 3: the chapter metrics is listed twice"),
        ("chapters:\n\t- metrics", "line 2: there is a tab"),
        ("chapters:\n", "line 1: list some chapters"),
        ("chapters:\n - metrics\n - solutions: no", "line 3: solutions must start at the left"),
        ("chapters:\n Week 1:\n Week 2: metrics", "line 2: Week 1 reads as a part, but is empty"),
        ("solutions: no\nSolutions: yes", "line 2: Solutions is given twice"),
        ("solutions: later", "must be yes or no"),
        ("solutions:no", "a colon and a space"),
        ("title: ML: part 2", "line 1: .*put quotes round"),
        ("title: ML #2", "line 1: .*quotes"),
        ("title: [ML]", "title must be plain words"),
        ("assignments: [7]", "no assignment called 7"),
        ("title: Caf\xe9".encode("latin-1"), "in UTF-8"),
    ],
)
def test_a_mistake_is_named(edition_with, typed, cause):
    with pytest.raises(BadEdition, match=f"^edition.yml.*{cause}"):
        edition_with(typed)


@pytest.mark.parametrize("name", ["edition.yaml", "edition.yml.txt", "book/edition.yml"])
def test_a_misnamed_file_is_not_ignored(words_only, name):
    (words_only / name).write_text("solutions: no")
    try:
        with pytest.raises(BadEdition, match=f"Rename {name} to edition.yml"):
            read(words_only)
    finally:
        (words_only / name).unlink()


@pytest.mark.parametrize(
    ("chapters", "parts"),
    [
        ("[own, metrics, capacity]", ["I. Judging a", "I. Judging a", "II. Fitting "]),
        ("[metrics, own]", ["Judging a cl"] * 2),
        ("[metrics, capacity, thresholds]", ["Chapters"] * 3),
        ("{Week 1: [metrics, capacity], Week 2: own}", ["Week 1", "Week 1", "Week 2"]),
    ],
)
def test_parts_follow_the_chapters(words_only, edition_with, chapters, parts):
    write(words_only / "book/chapters/own.ipynb", text("# Our own"))
    assert [c.part[:12] for c in edition_with(f"chapters: {chapters}").chapters] == parts


def test_assignments_come_with_their_chapters_unless_listed(edition_with):
    chapters = "chapters: inductive-bias, curse-of-dimensionality, no-free-lunch, metrics\n"
    assert summary(edition_with(chapters))[2] == ["4-universal-learner"]
    assert summary(edition_with(chapters + "assignments: none"))[2] == []


def test_the_guides_examples_are_sound(edition_with):
    guide = (ROOT / "book/guide/publishing.md").read_text("utf-8")
    first, *others = map(edition_with, re.findall(r"```yaml\n(.*?)```", guide, re.S))
    assert (first.title, len(first.chapters), first.solutions) == ("Machine Learning 2", 5, False)
    assert others


def test_jupyterlab_opens_on_the_editions_contents(words_only, edition_with):
    settings = words_only / lab.SETTINGS / "jupyter_lab_config.json"
    tracked = (words_only / "book/contents.md").read_bytes()
    edition_with(CLEAN)
    lab.write(words_only)
    page = (words_only / lab.CONTENTS).read_text("utf-8")
    assert f"/lab/tree/{lab.CONTENTS}" in settings.read_text()
    assert page.startswith("# ML\n")
    assert re.findall(r"(?m)^(\d+)\. .*\((.*)\)", page) == [
        ("1", "../book/chapters/metrics.ipynb"),
        ("2", "../book/chapters/bias-variance.ipynb"),
    ]
    assert (words_only / "book/contents.md").read_bytes() == tracked
    (words_only / "edition.yml").unlink()
    lab.write(words_only)
    assert "/lab/tree/book/contents.md" in settings.read_text()
