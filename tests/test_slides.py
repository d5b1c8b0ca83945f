"""Reading a deck's file, and joining decks. ``site/test_decks.py`` shows them in a browser."""

import json
import re
from html import unescape

import pytest
from bs4 import BeautifulSoup
from nbformat.v4 import new_output

from book._ext.slides import page
from book._ext.slides.joining import Shelf
from book._ext.slides.source import BadDeck
from book._ext.slides.stock import stock_of
from genlib.notebook import (
    Slider,
    Stepper,
    explorable,
    figure,
    question,
    right,
    table,
    wrong,
)
from tests.site.building import code, text

FIVE = "# Base\n\n" + "".join(f"## {name}\n\n" for name in ("One", "Two", "Back to front", "Four"))


def shows(thing, source="", *tags):
    bundle = getattr(thing, "_repr_mimebundle_", lambda: {"text/html": thing._repr_html_()})()
    return code(source, *tags) | {"outputs": [new_output("display_data", bundle)]}


@pytest.fixture(scope="module")
def stock():
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("GENLIB_STATIC", "1")

        @explorable(
            "A line.",
            title="A line that tilts",
            step=Stepper("Step", ["low", "middle", "high"]),
            slope=Slider("Slope", [-1, 1, 2], 1),
        )
        def tilting_line(ax, step, slope):
            ax.plot([0, 1], [step, step + slope])
            return f"From {step}, it rises by {slope}."

        still, *_ = figure("Left.", "Right.")
        options = wrong("Low", "Too low."), right("High", "Since $x^2$ grows.")
        png = new_output("display_data", {"image/png": "AAAA"})
        return stock_of(
            [
                text("# Lines\n\n## Tilting\n\nEarlier.\n\nTilt it."),
                shows(question("How tall is it?", *options, title="Predict first")),
                shows(tilting_line),
                text("**Try** $a$.\n\n<details>\n\nFolded.\n\n</details>"),
                shows(still, "# @title Figure: two panels"),
                shows(table(["a"], [[1]]), "# Table: one cell"),
                shows(question("How wide is it?", *options, setting="A wall stands.")),
                shows(still, "# A solution's", "remove-cell"),
                text("## Own <b>plot</b>"),
                code("plt.plot()") | {"outputs": [png]},
                text("## Summary\n\nLines tilt. See [walls](other.ipynb).\n\n## Exercises\n\nNo."),
            ]
        )


@pytest.fixture
def make(tmp_path, stock):
    def make(source, name="own", newline="\n", encoding="utf-8"):
        (tmp_path / "base.md").write_text(FIVE)
        if source is not None:
            (tmp_path / f"{name}.md").write_text(source, encoding, newline=newline)
        return Shelf(tmp_path, {"lines": ("Lines", stock)}, {"dropped"}).deck(name)

    return make


def parsed(deck):
    return BeautifulSoup(page.body(deck, ""), "html.parser")


def settings(section):
    return [json.loads(click["data-settings"]) for click in section.select("[data-settings]")]


def test_a_plain_deck_has_the_figures_questions_and_recap_in_order(make):
    deck = make(None, "lines")
    assert deck.names == [
        *("lines", "predict-first", "a-line-that-tilts", "the-answer", "two-panels", "one-cell"),
        *("check-yourself", "own-b-plot-b", "recap"),
    ]
    sections = dict(zip(deck.names, parsed(deck).select("section"), strict=True))
    assert not sections["predict-first"].select(".answer, [data-right]")
    assert sections["the-answer"].select_one("[data-right]").text == "B High"
    asked = [p.text for p in sections["check-yourself"].select(".vote > p:not(.answer)")]
    assert asked == ["A wall stands.", "How wide is it?"]
    assert "fragment" in sections["check-yourself"].select_one(".answer")["class"]
    assert sections["check-yourself"].select(".notes math")
    steps = [{"step": "2 of 3: middle"}, {"step": "3 of 3: high"}]
    assert settings(sections["a-line-that-tilts"]) == steps
    assert sections["own-b-plot-b"].img["src"] == "data:image/png;base64,AAAA"
    assert [p.text for p in sections["recap"].select(".words p")] == ["Lines tilt.", "See walls."]
    assert parsed(deck).select_one(".key").text == "Answers: slide 2, B; slide 7, B."


def test_a_plain_figure_has_the_chapters_words_on_it_for_notes(make):
    notes = parsed(make(None, "lines")).select("#a-line-that-tilts .notes p")
    assert [p.text for p in notes] == ["Tilt it.", "Try a.", "A line."]


@pytest.mark.parametrize(
    ("clicks", "expected"),
    [
        ("", "Step: low · Slope: 1"),
        ("@next slope = 2\n@next step = high", "Step: high · Slope: 2"),
        ("@next slope = 2\n@print\n@next step = high", "Step: low · Slope: 2"),
    ],
)
def test_the_handout_names_the_state_that_it_prints(make, clicks, expected):
    deck = make(f"# T\n## A\n@figure lines/tilting-line\n{clicks}")
    assert parsed(deck).select_one(".still .settings").text == expected


@pytest.mark.parametrize(
    ("choice", "expected"),
    [
        ("", "one two back-to-front four"),
        (": all", "one two back-to-front four"),
        (": 5, 2-3", "four one two"),
        (": 2 – 3; 2", "one two one-2"),
        (": All but two, 4 to 5", "one"),
        (": back to front", "back-to-front"),
        (": two to back-to-front,", "two back-to-front"),
    ],
)
def test_slides_are_dropped_and_reordered(make, choice, expected):
    assert make(f"# T\n@slides base{choice}").names[1:] == expected.split()


def test_a_file_as_people_type_it_gives_the_same_deck(make):
    clean = "# T\n## A\n@figure lines/tilting-line: slope = -1\n@vote B\n- x\n- y\n\nWhy.\n"
    clean += "@notes 1.5 min\nSay.\n@slides base: 2"
    typed = "\n\n# T \n\n##  A\n\n @Figure: Lines/A line that tilts:slope=−1;\n\n@VOTE b\n\n"
    typed += "a) x \nB. y\n \nWhy.\n\n@notes 1,5 minutes\n\nSay.\n\n@Slides Base.md : 2\n\n"
    expected = page.body(make(clean), "")
    assert 'data-timing="90"' in expected
    assert page.body(make(typed, newline="\r\n", encoding="utf-8-sig"), "") == expected


def test_each_click_sets_what_it_names_and_the_still_shows_the_last(make):
    source = "# T\n## A\n@figure lines/tilting-line: step = middle\n@next slope = 2\n@through step"
    section = parsed(make(source)).select("section")[1]
    steps = [{"step": "2 of 3: middle"}, {"slope": "2"}, {"step": "3 of 3: high"}]
    assert settings(section) == steps
    assert section.select_one(".still .gl-caption").text == "From 2, it rises by 2."
    section = parsed(make(source.replace("@through", "@print\n@through"))).select("section")[1]
    assert settings(section) == steps
    assert section.select_one(".still .gl-caption").text == "From 1, it rises by 2."


def test_a_figure_on_two_slides_is_live_once_and_repeats_no_id(make):
    html = page.body(make("# T" + "\n## A\n@figure lines/tilting-line" * 2), "")
    ids = re.findall(r' id="([^"]+)"', html)
    assert html.count("<figure") == 1 and len(ids) == len(set(ids)) > 5


def test_a_derivation_comes_a_line_at_a_time(make):
    source = "# T\n## A\n@derive\na &= 5\\% % a *share*\n&< {\\color{bias}b}\n\nAfter."
    words = parsed(make(source)).select(".words")[1]
    first, second = words.select(".derivation > div")
    assert (first.get("class"), second["class"]) == (None, ["fragment"])
    assert r"= 5\%" in first.text and first.small.em.text == "share"
    assert r"< {\color{#8c6400}b}" in second.text and words.p.text == "After."


def test_a_vote_can_leave_its_answer_to_the_notes(make):
    html = parsed(make("# T\n## A\n@vote B later\n- x\n- y\n\nWhy.\n## B\n@vote\n- x\n- y"))
    assert len(html.select(".vote")) == 2 and not html.select(".answer, [data-right]")
    assert html.select(".notes")[1].text == "The answer is B.B: Why."
    assert html.select_one(".key").text == "Answers: slide 2, B."


def test_the_notes_keep_a_running_clock(make):
    deck = make("# T\n@notes 1 min\n## A\n@notes 2.5 min\n## B\n@notes 1")
    assert parsed(deck).select(".timing")[1].text == "2.5 min, from 1:00 to 3:30 of 4:30"


def test_text_stays_text(make):
    odd = '<script>alert("x")</script> <img src=x> [a](javascript:b) [c]{onclick=d}'
    source = f"# {odd}\n## {odd}\n{odd}\n@derive\n<b> % {odd}\n@vote A\n- {odd}\n- b\n\n{odd}\n"
    html = parsed(make(f"{source}\n```\n@cache\n## kept\n```\n@notes\n{odd}"))
    assert not html.select("script, img, a, [onclick], .derivation b")
    assert html.pre.text == "@cache\n## kept\n"
    assert "<script>" in unescape(html.h2.text)


def test_what_needs_a_dropped_chapter_is_left_out(make):
    deck = make("# T\n@slides dropped: any\n## A\n@figure dropped/any\n## B\n@slides base: 2")
    assert deck.names == ["t", "b", "one"]


def test_a_deck_that_joins_only_dropped_ones_goes_with_them(tmp_path, stock):
    for name, source in ("dropped", ""), ("a", "@slides b"), ("b", "@slides dropped\n## End"):
        (tmp_path / f"{name}.md").write_text(f"# T\n{source}")
    shelf = Shelf(tmp_path, {"lines": ("Lines", stock)}, {"dropped"})
    assert [deck.name for deck in shelf.decks()] == ["lines"]


@pytest.mark.parametrize(
    ("source", "message"),
    [
        ("", "own.md is empty"),
        ("Words\n# T", "line 1: a deck opens with its one '# Title'"),
        ("# T\n# U", "line 2: a deck opens"),
        ("# T\n@picture x", "line 2: there is no @picture. Choose from: figure"),
        ("# T\n@slides base\nWords", "line 3: this is on no slide"),
        ("# T\n@slides base\n@notes", "line 3: this is on no slide"),
        ("# T\n@slides bass", "line 2: there is no deck 'bass'. Choose from: lines, base, own."),
        ("# T\n@slides base: 6", "no slide '6'. It has:\n   1 base\n   2 one"),
        ("# T\n@slides base: 4-2", "runs backwards"),
        ("# T\n@slides own", "would borrow from itself"),
        ("# T\n" + "@slides base\n" * 80, "over 300 slides"),
        ("# T\n" + "x" * 200_000, "over 200,000 bytes"),
        ("# T\n```\n## A", "never closes it"),
        ("# T\n@figure tilting-line", "say which chapter"),
        ("# T\n@figure line/x", "no chapter 'line'. Choose from: lines."),
        ("# T\n@figure lines/x", "Choose from: tilting-line, two-panels, one-cell"),
        ("# T\n@figure lines/tilting-line: slop = 1", "Choose from: panel, step, slope."),
        ("# T\n@figure lines/tilting-line\n@next slope = 7", "line 3: 'slope = 7' is not on offer"),
        ("# T\n@figure lines/tilting-line\n@through x", "Choose from: step, slope."),
        ("# T\n@figure lines/two-panels: a = 1", "is a still"),
        ("# T\n@figure lines/two-panels\n@figure lines/one-cell", "holds one figure"),
        ("# T\n@next slope = 1", "needs a @figure above it"),
        ("# T\n@derive a = b", "stands alone"),
        ("# T\n@question lines/is it", "2 questions say 'is it'. Quote one of these:\n  How tall"),
        ("# T\n@vote C\n- a\n- b", "Give one of A, B."),
        ("# T\n@vote A\nWhich?\n- a\n- b", "two to eight options"),
        ("# T\n@notes Say hello.", "write '@notes 3 min'"),
    ],
    ids=lambda value: value[:30],
)
def test_a_mistake_is_named(make, source, message):
    with pytest.raises(BadDeck, match=re.escape(message)):
        make(source)


def test_a_file_in_another_encoding_is_named(make):
    with pytest.raises(BadDeck, match="own.md is not UTF-8"):
        make("# Café", encoding="cp1252")
