"""What every chapter's problems promise."""

import re
from collections import Counter
from pathlib import Path
from typing import get_args

import pytest

from book._practice import Explain, Number, Pick
from book._practice.long import ANY_ROUTE, OWN_NUMBERS
from book._practice.problems import Kind, companion, problems_of
from book._practice.rendering import block, variant_html
from tests.chapters.running import BOOK, CHAPTERS
from tests.problems.sitting import LONG, SHORT, VARIANTS

ELSEWHERE = re.compile(
    r"(?i)\b(chapter \d+|(this|the) (chapter|book)|genlib|explorable|as we saw)\b"
)
# Marks of a number that was not formatted, or of maths that did not close.
UNTIDY = re.compile(r"\d\.\d{9,}|np\.(float|int|str)|\bnan\b|\\[a-z]{2,}|[-+] -\d|-0\.0+(?!\d)")
MARKS = {SHORT: (3, 10), LONG: (15, 15)}
NOTEBOOKS = [BOOK / f"chapters/{chapter}.ipynb" for chapter in CHAPTERS]
SETS = [(notebook, SHORT) for notebook in NOTEBOOKS]
SETS += [(notebook, LONG) for notebook in NOTEBOOKS if companion(notebook, LONG).exists()]


@pytest.fixture(scope="module", params=SETS, ids=lambda s: s[0].stem + "-long" * (s[1] == LONG))
def source(request):
    """A chapter, and the folder of its short problems or of its long ones."""
    return request.param


@pytest.fixture(scope="module")
def drawn(source):
    problems = problems_of(*source)
    return {problem: [problem.draw(seed) for seed in range(VARIANTS)] for problem in problems}


def parts(variants, kind):
    return [part for variant in variants for part in variant.parts if isinstance(part, kind)]


def texts(variant):
    yield variant.setting
    for part in variant.parts:
        yield part.prompt
        if isinstance(part, Number):
            yield from (part.working, *(reason for _, reason in part.mistakes))
        elif isinstance(part, Pick):
            yield from (words for o in part.options for words in (o.text, o.reason))
        else:
            yield from part.points


def assert_is_long(variant):
    written = parts([variant], Explain)
    assert 5 <= len(variant.parts) <= 7
    assert any("Show that" in p.prompt and p.points[-1].endswith(ANY_ROUTE) for p in written)
    assert variant.parts[-1] is written[-1] and written[-1].points[0].endswith(OWN_NUMBERS)
    for number in parts([variant], Number):
        assert number.marks in (1, number.working.count("(1 mark)")), number.prompt


def test_there_is_one_of_each_kind_or_a_long_question_and_its_resit(source, drawn):
    if source[1] == SHORT:
        assert {problem.kind for problem in drawn} == set(get_args(Kind))
        return
    assert len(drawn) >= 2
    prompts = [part.prompt for variants in drawn.values() for part in variants[0].parts]
    assert len(set(prompts)) == len(prompts)
    for variants in drawn.values():
        assert_is_long(variants[0])


def test_each_is_sat(source, drawn):
    name, folder = companion(*source).name, source[1]
    tests = (Path(__file__).parents[1] / folder / f"test_{name}").read_text("utf-8")
    for wanted in (f"def test_{problem.name}(sit)" for problem in drawn):
        assert wanted in tests, f"Add `{wanted}` to the chapter's file in tests/{folder}."


def test_every_variant_has_the_same_shape_and_marks(source, drawn):
    least, most = MARKS[source[1]]
    for problem, variants in drawn.items():
        shapes = {tuple((type(part), part.marks) for part in v.parts) for v in variants}
        assert len(shapes) == 1, f"{problem.name} needs the same parts in every variant."
        assert least <= variants[0].marks <= most, f"{problem.name} needs {least} to {most} marks."
        assert parts(variants, Number), problem.name
        assert problem.kind != "read a figure" or all(v.picture for v in variants)
        assert problem.kind != "choose and justify" or parts(variants, Explain)


def test_an_answer_cannot_be_remembered(drawn):
    for problem, variants in drawn.items():
        answers = Counter(tuple(round(n.answer, 6) for n in parts([v], Number)) for v in variants)
        assert len(answers) >= 25 and max(answers.values()) <= VARIANTS / 8, problem.name


def test_each_number_has_its_working_and_a_known_mistake(drawn):
    for problem, variants in drawn.items():
        for number in parts(variants, Number):
            assert number.working and number.mistakes, (problem.name, number.prompt)
            can_be_typed = abs(number.answer - round(number.answer, 3)) < 1e-9
            assert number.within or can_be_typed, (problem.name, number.prompt, number.answer)
            assert not number.share or abs(number.answer) <= 1, (problem.name, number.prompt)


def test_the_right_option_is_not_the_long_one(drawn):
    for pick in parts([v for variants in drawn.values() for v in variants], Pick):
        [right] = (len(option.text) for option in pick.options if option.correct)
        others = [len(option.text) for option in pick.options if not option.correct]
        assert len(others) >= 2 and right <= 1.25 * max(others) + 5, pick.prompt


def test_each_stands_alone_and_is_tidy(drawn):
    for problem, variants in drawn.items():
        for text in {text for variant in variants[:40] for text in texts(variant)}:
            words = re.sub(r'class="math">[^<]*', ">", block(text))
            assert not ELSEWHERE.search(text) and not UNTIDY.search(words), (problem.name, text)
        assert variant_html(variants[0]) == variant_html(problem.draw(0))
