"""A mark goes to the right person or to nobody."""

import json
import zipfile
from datetime import timedelta

import nbformat
import pytest

from genlib.coursework.errors import CourseworkError
from genlib.coursework.systems.lists import Index
from genlib.coursework.systems.submissions import collect
from tests.coursework.course import work
from tests.coursework.standins import DEADLINE, Canvas, Moodle, Student
from tests.coursework.support import zipped


def grades(made):
    return {student.first: student.grade for student in made.system.students}


def pairs(first="Group A", second="Group B", start=11):
    names = [("Ann", first), ("Ben", second), ("Cat", first), ("Dan", second)]
    return [Student(name, "Doe", start + n, group) for n, (name, group) in enumerate(names)]


@pytest.mark.parametrize("blind", [False, True])
@pytest.mark.parametrize("sheet", [False, True])
def test_a_moodle_group_s_number_is_not_a_participant_s(course, sheet, blind):
    made = course(Moodle, pairs("R&D: one_1"))
    made.system.blind = blind
    made.system.submit(made.system.students[1], work("b", q1=1))
    made.mark(sheet=sheet)
    made.fill("4")
    made.export()
    assert grades(made) == {"Ann": "9.00", "Ben": "7.00", "Cat": "9.00", "Dan": "7.00"}
    for student in made.system.students:
        assert f"<b>{student.grade[0]} / 9</b>" in student.feedback[1].decode()
    assert {page.stem for page in (made.out / "feedback").iterdir()} == {"11", "12", "13", "14"}


def test_an_override_typed_for_a_group_s_number_stays_with_the_group(course):
    made = course(Moodle, pairs())
    made.mark()
    made.fill("4")
    made.add(student="12", question="q1", mark="0")  # Group A, until the worksheet says it is Ben
    made.export()
    assert grades(made) == {"Ann": "6.00", "Ben": "9.00", "Cat": "6.00", "Dan": "9.00"}
    made.add(student="12", question="adjustment", mark="-1")
    made.export("--replace")
    assert grades(made) == {"Ann": "6.00", "Ben": "8.00", "Cat": "6.00", "Dan": "9.00"}


@pytest.mark.parametrize("sheet", [False, True])
def test_canvas_groups_whose_names_end_in_a_number(course, sheet):
    made = course(Canvas, [*pairs("team_7", "lab_7", 1003), Student("Eve", "Seven", 7)])
    made.system.submit(made.system.students[1], work("b", q1=1), file="2026_1_final.ipynb")
    made.system.submit(made.system.students[4], work("e", q1=0))
    made.mark("--groups", made.system.groups(made.path / "groups.csv"), sheet=sheet)
    made.fill("4")
    made.add(student="1005", question="adjustment", mark="-2", comment="Absent throughout")
    made.export()
    assert [*grades(made).values()] == ["9.00", "7.00", "7.00", "7.00", "6.00"]
    for student in made.system.students:
        name, data = student.feedback
        assert name.endswith(".ipynb") and b"Absent throughout" not in data
        nbformat.validate(json.loads(data))
        assert "\n\n" not in nbformat.reads(data.decode(), 4).cells[0].source


def test_a_canvas_group_keeps_its_marks_when_another_member_sends_its_work(course):
    made = course(Canvas, pairs(start=1001))
    made.mark("--groups", made.system.groups(made.path / "groups.csv"))
    made.fill("3")
    made.system.students.reverse()
    made.system.submit(made.system.students[0], work("Group B", q1=1))
    made.mark()
    assert made.column("total") == {"1001": "8", "1002": "6", "1003": "8", "1004": "6"}


def test_group_work_with_no_list_of_groups_is_pointed_out(course):
    made = course(Canvas, pairs(start=1001))
    made.mark()
    made.fill("4")
    assert "is named groupa, not Doe, Ann: for group work, add --groups" in made.export()


def test_a_name_that_two_ids_fit_is_settled_by_the_gradebook_or_is_nobody_s(course):
    students = [Student("Ann", "Doe", 1003, "cw_2026"), Student("Ben", "Roe", 2026)]
    made = course(Canvas, students)
    made.system.work["cw_2026"].data = work("a", q1=0)
    assert "give one id to two names" in made.mark(fails=True)
    made.mark("--groups", made.system.groups(made.path / "groups.csv"), sheet=True)
    made.fill("4")
    made.export()
    assert grades(made) == {"Ann": "6.00", "Ben": "9.00"}


@pytest.mark.parametrize("group", ["lab_1_1009", "team_2_2026"])
def test_a_name_that_keeps_two_numbers_goes_to_its_group(course, group):
    made = course(Canvas, [Student("A", "Doe", 1005, group), Student("B", "Roe", 1009, "other")])
    download = zipped(made.path / "own.zip", {f"{group}_1005_5003_errors.ipynb": work("a")})
    lists = "--sheet", made.system.sheet(made.path / "s.csv")
    arguments = "mark", made.master, download, "--jobs", 1, *lists
    assert "Matched to nobody" in made.run(*arguments, "--out", made.path / "no groups")
    made.run(*arguments, "--out", made.out, "--groups", made.system.groups(made.path / "g.csv"))
    assert made.column("status") == {"1005": "marked"}


def test_a_group_s_number_is_no_id_even_when_its_sender_has_left(course):
    made = course(Canvas, [Student("Ann", "Doe", 1003, "team_7"), Student("Ben", "Roe", 1004)])
    made.mark()
    made.fill("4")
    made.system.students[0] = Student("Eve", "Seven", 7)
    assert "Submitted but not in the sheet: 1003" in made.export()
    assert grades(made) == {"Eve": "", "Ben": "9.00"}


@pytest.mark.parametrize("students", [["s101"], ["s101", "s102"]])
@pytest.mark.parametrize("name", ["cw_1_2026_final.ipynb", "cw1.ipynb"])
def test_one_s_own_folder_is_not_read_as_canvas_s(tmp_path, students, name):
    for student in students:
        (tmp_path / student).mkdir()
        (tmp_path / student / name).write_text("work")
    assert [submission.student for submission in collect(tmp_path)] == students


def test_one_file_that_looks_like_canvas_s_does_not_decide(tmp_path):
    names = ["s1.ipynb", "s2.ipynb", "s3_100_2026_final.ipynb"]
    found = collect(zipped(tmp_path / "a.zip", dict.fromkeys(names, "work")))
    assert [submission.student for submission in found] == ["s1", "s2", "s3_100_2026_final"]


def test_own_names_that_all_look_like_canvas_s_need_the_system_named(tmp_path):
    download = zipped(tmp_path / "a.zip", {f"s{n}_1_2026_cw.ipynb": "work" for n in (1, 2)})
    with pytest.raises(CourseworkError, match="--system folder"):
        collect(download)
    assert len(collect(download, "folder")) == 2


def test_a_file_added_to_a_download_is_marked_and_flagged(tmp_path):
    files = {"a_1001_5001_cw.ipynb": "a", "b_1002_5002_cw.ipynb": "b", "1003.ipynb": "c"}
    added = collect(zipped(tmp_path / "a.zip", files))[2]
    assert (added.student, added.problems) == (
        "1003",
        ["1003.ipynb is not named as Canvas names its files"],
    )


def test_a_person_with_one_name_is_marked_and_a_draft_is_flagged(course):
    made = course(Moodle, [Student(".", "Mononym", 4711), Student("Ben", "Roe", 4712)])
    made.system.submit(made.system.students[1], work("b"), draft=True)
    made.mark()
    made.fill("4")
    assert "4712: Moodle's status is 'Draft (not submitted)'" in made.export()
    assert made.column("status") == {"4711": "marked", "4712": "flagged"}
    assert grades(made) == {".": "9.00", "Ben": "9.00"}


@pytest.mark.parametrize("blind", [False, True])
@pytest.mark.parametrize("read_before", [False, True])
def test_marks_follow_their_student_when_moodle_renumbers(course, read_before, blind):
    made = course(Moodle, [Student("Ann", "Doe", 4711), Student("Ben", "Roe", 4712)])
    ann, ben = made.system.students
    made.system.blind = blind
    made.mark()
    made.type({"By Ann.": "1", "By Ben.": "4"})
    made.add(student="4711", question="q1", mark="0")
    old = (made.out / "overrides.csv").read_bytes()
    if read_before:
        made.merge()
    ann.number, ben.number = 4712, 4711
    made.system.submit(ann, work("Ann", q2=1))
    assert "4711 is now 4712" in made.mark()
    (made.out / "overrides.csv").write_bytes(old)
    made.export()
    assert grades(made) == {"Ann": "2.00", "Ben": "9.00"}

    (made.out / "overrides.csv").write_bytes(old + b"4712,q2,0,\n")
    assert "4712 may be someone's old number" in made.merge(fails=True)


def test_a_worksheet_with_other_numbers_gives_nobody_another_s_mark(course):
    made = course(Moodle, [Student(name, "Doe", 1 + n) for n, name in enumerate(["A", "B", "C"])])
    made.mark()
    made.fill("4")
    a, b, _ = made.system.students
    a.number, b.number = b.number, a.number
    assert "is from A Doe, but in the sheet 1 is B Doe" in made.export()
    assert grades(made) == {"A": "", "B": "", "C": "9.00"}


@pytest.mark.parametrize(("blind", "cause"), [(True, "time of"), (False, "email address")])
def test_a_worksheet_that_swaps_hidden_or_shared_names_is_refused(course, blind, cause):
    made = course(Moodle, [Student("Sam", "Lee", 11), Student("Sam", "Lee", 12, address="2")])
    first, second = made.system.students
    made.system.blind = blind
    made.system.submit(second, work("other", q1=0), DEADLINE - timedelta(hours=1))
    made.mark(sheet=True)
    made.fill("4")
    first.number, second.number = 12, 11
    assert f"participant 11 has another {cause}" in made.export(fails=True)
    made.mark()
    made.export()
    assert [first.grade, second.grade] == ["9.00", "6.00"]


def test_namesakes_get_nothing_from_a_worksheet_that_has_renumbered_others(course):
    made = course(Moodle, [Student(name, "Lee", 1 + n) for n, name in enumerate("ABCSS")])
    made.system.submit(made.system.students[4], work("other"))
    made.mark()
    made.fill("4")
    for student, number in zip(made.system.students, [2, 1, 3, 5, 4], strict=True):
        student.number = number
    assert "shares a name" in made.export()
    assert [student.grade for student in made.system.students] == ["", "", "9.00", "", ""]


def test_one_system_s_download_is_not_matched_to_the_other_s_sheet(course):
    made = course(Moodle, [Student("Ann", "Doe", 1001)])
    made.mark()
    made.fill("4")
    made.system = Canvas(made.system.students)
    assert "came from Moodle, but the sheet did not" in made.export(fails=True)


def test_pairs_in_one_s_own_folder_all_get_the_mark(course):
    made = course(Canvas, [])
    files = {"s1.ipynb": work("s1"), "Owls.ipynb": work("s3", q1=1), "s5.ipynb": work("s5", q1=0)}
    groups = made.path / "groups.csv"
    groups.write_text("Pairs 2026\nTeam;Student\nLarks;s1\nLarks;S2\nOwls;s3\nOwls;s4\n")
    download = zipped(made.path / "own.zip", files)
    made.run("mark", made.master, download, "--out", made.out, "--groups", groups, "--jobs", 1)
    assert made.column("auto") == {"s1": "5", "S2": "5", "s3": "3", "s4": "3", "s5": "2"}


def test_when_two_members_hand_in_a_third_gets_neither_mark(course):
    made = course(Canvas, [Student(name, "Doe", 1001 + n) for n, name in enumerate("ABC")])
    del made.system.work[made.system.students[2]]
    (made.path / "groups.csv").write_text("student,group\n1001,G\n1002,G\n1003,G\n")
    made.mark("--groups", made.path / "groups.csv")
    made.fill("4")
    assert "several submissions could be 1003's" in made.export()
    assert grades(made) == {"A": "9.00", "B": "9.00", "C": ""}


@pytest.mark.parametrize(("file", "inside"), [("w.zip", True), ("w.pdf", False)])
def test_canvas_s_feedback_is_of_the_kind_that_its_name_will_say(course, file, inside):
    made = course(Canvas, [Student("Ann", "Doe", 1001)])
    [ann] = made.system.students
    data = zipped(made.path / "w.zip", {"errors.ipynb": work("a")}).read_bytes()
    made.system.submit(ann, data, file=file)
    made.mark()
    made.add(student="1001", question="total", mark="5")
    assert ("Canvas cannot take feedback" in made.export()) != inside
    assert bool(ann.feedback) == inside
    if inside:
        (made.path / file).write_bytes(ann.feedback[1])
        assert b"5 / 9" in zipfile.ZipFile(made.path / file).read("feedback.html")


@pytest.mark.parametrize(
    "typed", ["1001", "1001.0", "1,001", "1\xa0001", "'01001", "Participant 1001"]
)
def test_an_id_is_found_however_a_spreadsheet_saved_it(typed):
    assert Index([("01001", "this"), ("1", "another"), ("10010", "a third")]).find(typed) == [
        "this"
    ]
