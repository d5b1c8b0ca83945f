"""A resit has its exam's shape and none of its answers, as read from the printed pages."""

import itertools
import random
import re

import pytest

from book import _edition
from book._papers.paper.offers import Offer
from book._papers.paper.request import Request
from book._papers.paper.totals import can_finish
from book._practice import Explain, Number, Variant
from book._practice.problems import Problem, problems_of
from tests.papers.printed import SECRET, own_file, read

CHAPTERS = _edition.read().chapters


def shared(exam, resit):
    """Every pair of parts, one from each paper, in which the same answer earns a mark."""

    def bare(text):
        return re.sub(r"\d[\d.,]*", "", text)

    for one, other in itertools.product(exam, resit):
        for a, b in itertools.product(one.parts, other.parts):
            if a.accepted and b.accepted:
                same = a.accepted[0] <= b.accepted[1] and b.accepted[0] <= a.accepted[1]
            else:
                said = [{bare(text) for text in (p.right, *p.points) if text} for p in (a, b)]
                same = bare(a.prompt) == bare(b.prompt) and said[0] & said[1]
            if same:
                yield a, b


@pytest.mark.parametrize("case", range(len(CHAPTERS)))
def test_a_resit_has_the_same_shape_and_shares_no_answer(lecturer, case):
    rng = random.Random(case)
    chapters = {CHAPTERS[case], *rng.sample(CHAPTERS, rng.choice([0, 1, 2, 4, 8]))}
    line = f"exam {','.join(chapter.name for chapter in chapters)}"
    marks, seed = rng.randint(8, 14) * len(chapters), f"{SECRET} {case}"
    try:
        place = lecturer.makes(line, "--marks", marks, "--seed", seed)
    except SystemExit as refusal:  # and then the total that it suggests must work
        marks = int(re.search(r"nearest possible is (\d+)", refusal.code)[1])
        place = lecturer.makes(line, "--marks", marks, "--seed", seed)

    exam, resit = read(place, "exam"), read(place, "resit")
    assert sum(question.marks for question in exam) == marks
    assert [question.marks for question in exam] == [question.marks for question in resit]
    assert not list(shared(exam, resit))
    assert {question.chapter for question in exam} == {chapter.name for chapter in chapters}
    for paper in exam, resit:
        assert len({question.name for question in paper}) == len(paper)
    written = {q.name for q in exam if any(part.points for part in q.parts)}
    assert not written & {question.name for question in resit}


def test_the_comparison_sees_every_kind_of_shared_answer(lecturer):
    exam = read(lecturer.makes("exam 4 --questions 1 --with really_better"), "exam")
    assert len(list(shared(exam, exam))) == 3  # a number, a choice and a written part


def test_two_chapters_share_the_marks_evenly_on_both_papers(lecturer):
    place = lecturer.makes("exam 3 4 --marks 50 --seed", SECRET)
    exam, resit = read(place, "exam"), read(place, "resit")
    assert [question.chapter for question in exam] == [question.chapter for question in resit]
    assert 20 <= sum(q.marks for q in exam if q.chapter == "bias-variance") <= 30
    assert sum(question.marks >= 12 for question in exam) == 2


def test_one_question_is_a_long_one_with_its_pair_as_the_resit(lecturer):
    place = lecturer.makes("exam 3 4 --questions 1")
    [exam], [resit] = read(place, "exam"), read(place, "resit")
    assert exam.marks == resit.marks >= 12
    assert exam.chapter == resit.chapter and exam.name != resit.name


@pytest.mark.parametrize("case", range(8))
def test_no_question_has_the_answers_of_a_variant_on_revise(lecturer, case):
    """These have so few variants that a mere new seed would often land on a public one."""
    few = "extend_the_curve", "count_the_survivors", "better_than_a_coin"
    line = "exam metrics inductive-bias neural-networks --questions 3 --no-resit --with"
    place = lecturer.makes(line, *few, "--seed", f"{SECRET} {case}")
    problems = {p.name: p for chapter in CHAPTERS for p in problems_of(chapter.path)}
    for question in read(place, "exam"):
        ranges = [part.accepted for part in question.parts if part.accepted]
        for seed in range(24):
            parts = problems[question.name.partition("/")[2]].draw(seed).parts
            public = [part.answer for part in parts if isinstance(part, Number)]
            assert not all(a <= x <= b for x, (a, b) in zip(public, ranges, strict=True))


@pytest.mark.parametrize(
    "fixed",
    [
        "Explain(f'Why {n}?', [f'Because of {n}.'])",
        "pick(f'Is {n} large?', 0, ('Yes', 'It is.'), ('No', 'It is.'))",
        "Number('What is nought?', 0)",
        "Number('Roughly what?', n / 10000, within=0.5)",
    ],
)
def test_a_fixed_part_cannot_be_its_own_resit(lecturer, tmp_path, fixed):
    file = own_file(tmp_path, ("alone", "", f"Number('n?', n, marks=10), {fixed}"))
    line = "exam 3 --questions 1 --with alone --problems"
    said = lecturer.is_refused(line, file)
    assert "the resit of alone (11 marks)" in said and "--no-resit" in said
    assert not (lecturer.makes(line, file, "--no-resit") / "resit.html").exists()


def test_two_problems_that_must_share_an_answer_are_refused(lecturer, tmp_path):
    file = own_file(tmp_path, *[(name, "", "Number('Seven?', 7, marks=11)") for name in "ab"])
    said = lecturer.is_refused("exam 3 --questions 1 --with a --problems", file)
    assert "shares an answer with the other paper" in said


@pytest.mark.parametrize("case", range(30))
def test_the_possible_totals_are_those_that_trying_everything_finds(case):
    rng = random.Random(case)
    facts = [(rng.choice([3, 4, 6]), rng.random() < 0.5) for _ in range(7)]

    def offer(i, marks, fixed):
        def make(draws):
            why = Explain("Why?", ["So."] * marks)
            return Variant("", [why if fixed else Number("?", draws.random(), marks=marks)])

        return Offer(Problem(f"p{i}", "", "compute", "", make), None)

    offers = [offer(i, *fact) for i, fact in enumerate(facts)]
    insisted = rng.sample(range(7), case % 3)
    found = set()
    for count in range(1, 8):
        for exam, resit in itertools.product(itertools.combinations(range(7), count), repeat=2):
            sizes = [sorted(facts[i][0] for i in paper) for paper in (exam, resit)]
            repeated = any(facts[i][1] for i in set(exam) & set(resit))
            if sizes[0] == sizes[1] and not repeated and set(insisted) <= set(exam):
                found.add((sum(sizes[0]), count))
    wanted = [offers[i] for i in insisted]
    assert found == {
        size
        for size in itertools.product(range(1, 43), range(1, 8))
        if can_finish(Request([], offers, wanted, *size, ["exam", "resit"], "", {}), [])
    }
