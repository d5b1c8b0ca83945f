"""Questions, their markup, tables and listings."""

import re
from xml.etree import ElementTree

import pytest

from genlib import BinaryCounts
from genlib.notebook import question, right, source, table, wrong
from genlib.notebook.markup import to_html


@pytest.mark.parametrize(
    ("text", "html"),
    [
        ("<img src=x> & so on", "&lt;img src=x&gt; &amp; so on"),
        ("`a * b * c`", "<code>a * b * c</code>"),
        ("2 * 3 * 4", "2 * 3 * 4"),
        ("$a<b$", r'<span class="math">\(a&lt;b\)</span>'),
        (r"$5 or \$6", "<span>$</span>5 or <span>$</span>6"),
        ("$5 or $6", "<span>$</span>5 or <span>$</span>6"),
        ("[is **1**]{test}", '<span class="c-test">is <strong>1</strong></span>'),
        ("[0, 1]{nothing}", "[0, 1]{nothing}"),
    ],
)
def test_markup_on_the_site(text, html, monkeypatch):
    monkeypatch.setenv("GENLIB_STATIC", "1")
    assert to_html(text) == html


def mathml_in(text):
    return ElementTree.fromstring(re.search(r"<math.*</math>", to_html(text))[0])


@pytest.mark.parametrize(
    ("tex", "tags", "characters"),
    [
        (r"\sigma^2 < 1", "msup mi mn mo mn", "σ2<1"),
        (r"\frac{p}{N}", "mfrac mi mi", "pN"),
        (r"\text{<script>&lt;</script>}", "mtext", "<script>&lt;</script>"),
    ],
)
def test_maths_in_a_notebook_is_mathml_whose_text_stays_text(tex, tags, characters):
    math = mathml_in(f"**So ${tex}$**")
    names = [element.tag.partition("}")[2] for element in math.iter()]
    assert [name for name in names if name not in ("math", "mrow")] == tags.split()
    assert "".join(math.itertext()) == characters
    assert "<script" not in to_html(f"${tex}$")


def test_maths_neither_links_nor_restyles_but_takes_a_role_s_colour():
    math = mathml_in(r"$\href{javascript:go()}{a} \style{position:fixed}{b} {\color{#c2410c} c}$")
    values = " ".join(value for element in math.iter() for value in element.attrib.values())
    assert "javascript" not in values and "fixed" not in values and "--gl-test" in values


def test_a_formula_that_cannot_be_made_mathml_is_shown_as_it_was_typed():
    assert to_html("So $a<x^$.") == "So $a&lt;x^$."


def test_the_text_form_is_the_same_whichever_option_is_right():
    first = question("Q", right("a", "because"), wrong("b", "no"))
    second = question("Q", wrong("a", "never"), right("b", "since"))
    assert repr(first) == repr(second)


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ([wrong("a", "x"), wrong("b", "y")], "0 right"),
        ([right("a", "x"), right("b", "y")], "2 right"),
        ([right("a", "x"), wrong("b", " ")], "'b' needs a reason"),
        (["a", "b"], "right.text, reason."),
    ],
)
def test_a_faulty_question_is_refused(options, message):
    with pytest.raises((TypeError, ValueError), match=message):
        question("Q", *options)


def test_a_ragged_table_is_refused():
    with pytest.raises(ValueError, match="2 headings"):
        table(["a", "b"], [(1,)])


def test_a_listing_is_the_real_source_without_its_docstring():
    code = source(BinaryCounts.recall).code
    assert "def recall(self)" in code and "self.tp" in code and '"""' not in code
