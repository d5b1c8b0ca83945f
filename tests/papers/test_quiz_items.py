"""Every chapter's quiz, imported by stand-ins for both systems and then sat."""

import io
import math
import re

import PIL.Image
import pytest

from book import _edition
from book._ext.variants import COUNT
from book._papers.quiz import canvas, drawing, moodle
from book._papers.quiz.contents import Quiz, fixed_of, pools_of
from book._practice import Explain, Number, Pick
from book._practice.problems import problems_of
from book._practice.rendering import block, line
from genlib.notebook.markup import to_text
from tests.papers.quiz_canvas import CanvasQuiz
from tests.papers.quiz_moodle import moodle_bank
from tests.papers.quiz_standins import words

CHAPTERS = _edition.read().chapters
LEANING = re.compile(
    r"""(?ix) \b(
      chapters? | (this|the)\ book | explorables? | sliders? | notebook | genlib | exercise\ \d
    | (next|last|previous|this|that|earlier|later)\ (section|cell\ of\ code|question|page|plot)
    | as\ (we|you)\ (saw|have\ seen|will\ see|shall\ see) | read\ on | (?-i:See)\ how
    | (drag|press|click|scroll|hover)\ (the|on|over|down|it)
    | (all|both|none|either|any)\ of\ the\ (above|below) | option\ [a-d]
    | (first|second|third|last|previous|next)\ (option|choice\ above)
    | (machine|figure|plot|picture|panel|code|shown|see)\ (above|below)
    )(?!\w)"""
)


@pytest.fixture(scope="module", params=CHAPTERS, ids=lambda chapter: chapter.name)
def quiz(request):
    chapters = [request.param]
    return Quiz("A quiz", "seed", fixed_of(chapters), pools_of(chapters, [], 3, "seed"))


@pytest.fixture(scope="module")
def in_canvas(quiz):
    return CanvasQuiz(canvas.written(quiz, every_part=True))


@pytest.fixture(scope="module")
def in_moodle(quiz):
    return {name: held for (_, name), held in moodle_bank(moodle.written(quiz)[0]).items()}


def bare(text):
    """The letters and digits, which no markup changes."""
    return re.sub(r"\W|_", "", text)


def sit_choice(box, options, marks, solution, render):
    assert [bare(words(html)) for html in box.options] == [bare(render(o.text)) for o in options]
    for place, option in enumerate(options):
        earned, feedback = box.mark(place)
        assert earned == marks * option.correct
        assert bare(render(option.reason)) in bare(words(solution if option.correct else feedback))


def sit_number(box, number, solution):
    """The edges are the furthest right answers that can be typed with four decimal places."""
    low = math.ceil((number.answer - number.reach) * 10_000)
    high = math.floor((number.answer + number.reach) * 10_000)
    earned = [box.mark(f"{n / 10_000:.4f}")[0] for n in (low - 1, low, high, high + 1)]
    assert earned == [0, number.marks, number.marks, 0]
    assert box.mark(f"{number.answer:.6f}")[0] == number.marks
    for value, reason in number.mistakes:
        earned, feedback = box.mark(f"{value:.10f}")
        assert earned == 0 and words(line(reason)) in words(feedback)
    assert bare(words(block(number.working))) in bare(words(solution).replace("displaystyle", ""))
    stated = re.findall(r"Answer: (\S+)", words(solution).replace("−", "-"))
    assert any(box.mark(text)[0] for text in stated if re.fullmatch(r"-?[\d.]+", text))


def sit(box, part, solution):
    assert box.marks == part.marks
    if isinstance(part, Pick):
        sit_choice(box, part.options, part.marks, solution, lambda text: words(line(text)))
    else:
        sit_number(box, part, solution)


def assert_shows(item, variant, last):
    """All the words that the part at ``last`` may lean on, and the picture."""
    shown = bare(words(item.html).replace("displaystyle", ""))
    assert bare(words(block(variant.setting))) in shown
    assert all(bare(words(line(part.prompt))) in shown for part in variant.parts[: last + 1])
    assert [alt for _, alt in item.pictures] == ([variant.picture.alt] if variant.picture else [])
    for content, _ in item.pictures:
        picture = PIL.Image.open(io.BytesIO(content)).convert("RGBA")
        assert picture.getpixel((0, 0)) == (255, 255, 255, 255) and len(picture.getcolors()) > 20


def test_both_systems_mark_the_questions(quiz, in_canvas, in_moodle):
    from_canvas = [item for [item] in in_canvas.slots[: len(quiz.questions)]]
    for items in (from_canvas, in_moodle["Questions"]):
        for fixed, item in zip(quiz.questions, items, strict=True):
            asked = fixed.question
            assert bare(words(item.html)) == bare(to_text(asked.setting + asked.prompt))
            sit_choice(item.boxes[0], asked.options, 1, item.solution, to_text)


def test_moodle_marks_all_the_parts_of_one_variant(quiz, in_moodle):
    for pool in quiz.pools:
        for (variant, _), item in zip(
            pool.variants, in_moodle[moodle.category_of(pool)], strict=True
        ):
            marked = [part for part in variant.parts if not isinstance(part, Explain)]
            assert_shows(item, variant, len(marked) - 1)
            for part, box in zip(marked, item.boxes, strict=True):
                sit(box, part, item.solution)
            points = [p for part in variant.parts if isinstance(part, Explain) for p in part.points]
            assert all(words(line(point)) in words(item.solution) for point in points)


def test_canvas_marks_each_part_with_the_words_before_it(quiz, in_canvas):
    places = [(pool, at) for pool in quiz.pools for at in pool.markable]
    for (pool, at), items in zip(places, in_canvas.slots[len(quiz.questions) :], strict=True):
        for (variant, _), item in zip(pool.variants, items, strict=True):
            assert_shows(item, variant, at)
            assert words(item.html).count("[not marked]") == at
            sit(item.boxes[0], variant.parts[at], item.solution)


def test_canvas_asks_one_number_of_each_problem_by_default(quiz):
    imported = CanvasQuiz(canvas.written(quiz, every_part=False))
    for pool, items in zip(quiz.pools, imported.slots[len(quiz.questions) :], strict=True):
        most = max(part.marks for part in pool.variants[0][0].parts if isinstance(part, Number))
        assert [(item.boxes[0].options, item.boxes[0].marks) for item in items] == [([], most)] * 3
    total = sum(slot[0].boxes[0].marks for slot in imported.slots)
    assert float(imported.settings["points_possible"]) == total


def test_a_share_says_what_to_type_and_moodle_explains_a_percentage(quiz, in_moodle):
    for pool in quiz.pools:
        variant, item = pool.variants[0][0], in_moodle[moodle.category_of(pool)][0]
        shares = [
            (part, box)
            for part, box in zip(variant.parts, item.boxes, strict=False)
            if isinstance(part, Number) and part.share
        ]
        assert words(item.html).count("not a percentage") == len(shares)
        for part, box in shares:
            if abs(part.answer) > 0.02:
                earned, feedback = box.mark(f"{100 * part.answer:.4f}%")
                assert earned == 0 and feedback


def test_no_item_leans_on_its_chapter(in_canvas, in_moodle):
    for item in (item for held in [*in_canvas.slots, *in_moodle.values()] for item in held):
        options = [(box, place) for box in item.boxes for place in range(len(box.options))]
        replies = [f"{box.options[place]}. {box.mark(place)[1]}" for box, place in options]
        slips = [box.mark("-987654321")[1] for box in item.boxes if not box.options]
        text = words(" ".join([item.html, item.solution, *replies, *slips]))
        assert not LEANING.search(text), (item.name, LEANING.search(text)[0])
        if run := re.search(r"\b(run|fold|step) \d", " ".join(replies)):
            assert run[1] in words(item.html).lower(), (item.name, run[0])
        if not item.pictures:
            assert not re.search(r"\b(in|from) the (figure|plot|picture)\b", words(item.html))


@pytest.mark.parametrize(
    "text",
    [
        "The chapter's widest network fitted everything too.",
        "See how much it adds.",
        "Try the machine below.",
        "The next section says why.",
        "As you will see, it soars.",
        "Drag the line to find out.",
        "Both of the above",
    ],
)
def test_leaning_words_are_noticed(text):
    assert LEANING.search(text)


def test_a_quiz_repeats_neither_revise_nor_itself():
    def shown(variant):
        return (
            variant.setting,
            variant.picture and variant.picture.alt,
            repr([getattr(part, "answer", part.prompt) for part in variant.parts]),
            tuple(part.prompt for part in variant.parts),
        )

    for problem in (problem for chapter in CHAPTERS for problem in problems_of(chapter.path)):
        drawn = {shown(v) for v in drawing.variants_of(problem, 20, "seed", on_revise=True)}
        assert len(drawn) == 20, problem.name
        assert drawn.isdisjoint(shown(problem.draw(seed)) for seed in range(COUNT)), problem.name
