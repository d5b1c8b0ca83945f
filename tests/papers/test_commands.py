"""What the two commands print, and what they refuse."""

import os
import re
import subprocess
import sys

import pytest

from book import _edition
from book._papers import exam
from book._papers.paper import wording
from book._papers.paper.offers import offers_of
from book._papers.paper.sections import sections_of
from book._practice import Number
from book._tools.inputs import ROOT
from tests.papers.printed import SECRET, read, soup, words


def test_a_sheet_is_the_same_in_any_process_and_says_when_there_is_no_pdf(typesetter, tmp_path):
    command = [sys.executable, "-m", "book._papers.sheet", "3,4", "--out", "week 3"]
    environment = os.environ | {"PYTHONPATH": str(ROOT), "PYTHONHASHSEED": "1"}
    done = subprocess.run(command, cwd=tmp_path, env=environment, capture_output=True, text=True)
    assert done.returncode == 0 and "There is no PDF. BOOK_BROWSER" in done.stdout, done.stderr
    here = typesetter.makes("sheet Cross_Validation bias-variance")
    page = (tmp_path / "week 3/sheet-3-4/sheet.html").read_bytes()
    assert page == (here / "sheet.html").read_bytes()
    assert b"<mjx-container" in page and not re.search(rb'url\("(?!data:)|<script|<link', page)


def test_a_sheet_points_to_the_sections_and_keeps_its_answers_apart(lecturer):
    place = lecturer.makes("sheet 3 4")
    questions, page = read(place, "sheet"), soup(place / "sheet.html")
    assert len(questions) == 6 and all(question.marks < 12 for question in questions)
    pointers = [
        re.match(r"See Chapter (\d), .+: “.+”", words(p))[1] for p in page.select(".reading")
    ]
    assert pointers == list("333444") and not page.select(".answer, .mistakes, .points")
    assert read(lecturer.makes("sheet 3 4 --seed 2", name="other"), "sheet") != questions


def test_every_problems_section_is_found_without_a_build():
    chapters = _edition.read().chapters
    sections = {chapter: sections_of(chapter) for chapter in chapters}
    assert not [o.name for o in offers_of(chapters) if o.problem.section not in sections[o.chapter]]


def test_an_exam_has_its_rubric_and_no_clue(lecturer):
    line = "exam 3 4 --marks 50 --minutes 75 --space --course COMP101 --seed"
    place = lecturer.makes(line, SECRET, "--instruction", "No notes.")
    for paper in "exam", "resit":
        page = soup(place / f"{paper}.html")
        for wanted in "COMP101", "1 hour 15 minutes", "50 marks", "No notes.", "Candidate number":
            assert wanted in words(page.header)
        assert ("(resit)" in words(page.h1)) == (paper == "resit")
        for number, question in enumerate(read(place, paper), 1):
            heading = page.select(".question h2")[number - 1]
            assert words(heading) == f"Question {number} {question.marks} marks"
            assert question.name.partition("/")[2] not in str(page)
        assert not page.select(".answer, .reading, .mistakes, .points")
        assert "Follow-through" in words(soup(place / f"{paper}-scheme.html").header)


def test_the_scheme_answers_the_numbers_on_the_paper(lecturer):
    place = lecturer.makes("exam 3 --questions 1 --with Five-Training-Sets --seed", SECRET)
    truth, sd = map(int, re.findall(r"\d+", read(place, "exam")[0].setting)[:2])
    guesses = [int(words(cell)) for cell in soup(place / "exam.html").select("tbody td")[1:]]
    mean, error = sum(guesses) / 5, sum((guess - truth) ** 2 for guess in guesses) / 5 + sd**2
    bias, _, total, _ = read(place, "exam")[0].parts
    assert bias.accepted == (mean - truth, mean - truth)
    assert total.accepted == pytest.approx((error - 0.05, error + 0.05))


@pytest.mark.parametrize(
    ("answer", "within", "printed"),
    [
        (1200, 0, "1,200 exactly"),
        (-0.125, 0, "−0.125 exactly"),
        (1 / 3, 0.01, "0.333 accept 0.323 to 0.344"),
        (-1e-7, 0.05, "0 accept −0.051 to 0.05"),
        (12340.2, 50, "12,340 accept 12,290 to 12,391"),
    ],
)
def test_an_answer_is_printed_with_its_range(answer, within, printed):
    number = Number("?", answer, within=within)
    assert f"{wording.shown(answer, number)} {wording.accepted(number)}" == printed


def test_the_list_gives_marks_and_fixed_parts_and_writes_nothing(lecturer, capsys):
    lecturer.makes("exam 4 --list")
    said = capsys.readouterr().out
    assert re.search(r"^\* cross-validation/bill_for_nesting +4 marks", said, re.M)
    assert re.search(r"^  cross-validation/three_folds_by_hand +5 marks", said, re.M)
    assert not lecturer.files()


def test_a_chapter_that_does_not_fit_is_reported(lecturer, capsys):
    lecturer.makes("sheet 1-3 --questions 2")
    assert re.search(r"The sheet has no question on chapter \d\.", capsys.readouterr().out)


@pytest.mark.parametrize(
    ("line", "said"),
    [
        ("exam 3", "Say how long"),
        ("exam , --marks 20", "at least one chapter"),
        ("exam 99 --marks 20", "no chapter 99"),
        ("sheet 3 --marks 7", "nearest possible is 6 or 9."),
        ("sheet 3 --marks 200", "nearest possible is 25."),
        ("sheet 3 --questions 9", "nearest possible is 5."),
        ("sheet 3 --marks 12 --questions 2", "nearest possible is 11."),
        ("sheet 3 --marks 4 --with borrowed_data", "nearest possible is 6."),
        ("sheet 3 --with wich_suspect", "Did you mean which_suspect?"),
        ("sheet 3 --with which_suspect --without which_suspect", "both"),
        ("sheet 18 19 --with a_broken_promise", "or guarantees/a_broken_promise"),
    ],
)
def test_what_cannot_be_made_is_explained(lecturer, line, said):
    assert said in lecturer.is_refused(line)


@pytest.mark.parametrize("marks", ["0", "-5", "2.5", "201", "fifty"])
def test_a_total_out_of_range_is_refused(lecturer, capsys, marks):
    lecturer.is_refused("exam 3 --marks", marks)
    assert "a whole number from 1 to 200" in capsys.readouterr().err


def test_an_exam_goes_nowhere_that_is_published_or_unwritable(lecturer, tmp_path):
    (tmp_path / "file").write_text("")
    for out, said in (ROOT / "_build/html", "published"), (tmp_path / "file", "cannot be used"):
        with pytest.raises(SystemExit, match=said):
            exam.main(["3", "--questions", "1", "--out", str(out)])
