"""A paper beside the lecturer's other papers."""

import re

from tests.papers.printed import SECRET, read


def names(place, paper):
    return [question.name for question in read(place, paper)]


def test_an_exam_avoids_the_problems_of_a_sheet_where_it_can(lecturer):
    line = "exam 3 4 --marks 10 --no-resit --seed"
    alone = names(lecturer.makes(line, SECRET), "exam")
    lecturer.out = lecturer.out.with_name("with-a-sheet")
    lecturer.makes("sheet 3 4 --questions 2 --with", *alone, name="week")
    assert set(alone).isdisjoint(names(lecturer.makes(line, SECRET), "exam"))


def test_what_it_cannot_avoid_is_listed(lecturer, capsys):
    lecturer.makes("sheet 3 --questions 5", name="week")
    capsys.readouterr()
    asked = read(lecturer.makes("exam 3 4 --marks 50 --seed", SECRET), "exam")
    [listed] = re.findall(r"of the exam are also in week: (.*)\.", capsys.readouterr().out)
    short = [n for n, q in enumerate(asked, 1) if q.chapter == "bias-variance" and q.marks < 12]
    assert list(map(int, listed.split(", "))) == short


def test_a_later_sheet_changes_no_exam_and_a_swap_can_be_undone(lecturer):
    line = "exam 3 4 --marks 10"
    first = names(lecturer.makes(line, "--seed", SECRET), "exam")
    lecturer.makes("sheet 3 4 --with", *first, name="week")
    assert names(lecturer.makes(line), "exam") == first
    assert first[0] not in names(lecturer.makes(line, "--replace", "--without", first[0]), "exam")
    assert first[0] in names(lecturer.makes(line, "--replace", "--with", first[0]), "exam")
