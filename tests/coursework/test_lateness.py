"""The total is computed: question marks, then adjustments, then the late penalty."""

from datetime import datetime, timedelta

import pytest

from genlib.coursework.errors import CourseworkError
from genlib.coursework.marks.times import moment
from tests.coursework.course import work
from tests.coursework.standins import DEADLINE, Canvas, Moodle, Student

POLICY = "--deadline", "1 Dec 2026 4pm", "--rate", 10, "--cap", 30


def late_class(course, kind):
    made = course(kind, [Student(name, "Doe", 1001 + n) for n, name in enumerate("ABCD")])
    for student, minutes in zip(made.system.students, [0, 1, 1441, 9999], strict=True):
        made.system.submit(student, work(student.first), DEADLINE + timedelta(minutes=minutes))
    made.mark()
    made.fill("4")
    return made


def grades(made):
    return [student.grade for student in made.system.students]


def test_each_day_begun_costs_the_rate_up_to_the_cap(course):
    made = late_class(course, Moodle)
    made.run("late", made.out, *POLICY)
    made.export()
    assert grades(made) == ["9.00", "8.10", "7.20", "6.30"]
    page = made.system.students[2].feedback[1].decode()
    assert "2 days late" in page and "2 December 2026 at 16:01" in page and "−1.8" in page


def test_extensions_adjustments_and_totals(course):
    made = late_class(course, Moodle)
    made.run("late", made.out, *POLICY)
    sheet = "Email;New deadline\nc.doe@example.edu;2 Dec 2026\nnobody@example.edu;3 days\n"
    (made.out / "extensions.csv").write_text(sheet)
    made.add(student="1001", question="adjustment", mark="+2")
    made.add(student="B Doe", question="adjustment", mark="-8.5")
    made.add(student="1004", question="total", mark="8")
    assert "whose work is not here: nobody@example.edu" in made.export()
    assert grades(made) == ["9.00", "0.00", "8.10", "8.00"]
    (made.out / "extensions.csv").unlink()
    assert "extensions.csv had lost" in made.export()
    assert made.column("total")["1003"] == "8.1"


def test_an_extension_granted_in_moodle_counts(course):
    made = late_class(course, Moodle)
    made.run("late", made.out, *POLICY)
    sheet = made.system.sheet(made.path / "own.csv")
    granted = '"Submitted for grading - Extension granted until: Friday, 4 December 2026, 9:00 AM"'
    text = sheet.read_text("utf-8").replace("Submitted for grading - 1 day late", granted)
    sheet.write_text(text, "utf-8")
    made.run("export", made.out, sheet, "--out", made.path / "upload")
    assert [*made.column("days late").values()] == ["", "", "", "5"]


def test_a_worksheet_older_than_the_download_is_pointed_out(course):
    made = late_class(course, Moodle)
    made.run("late", made.out, *POLICY)
    made.export()
    made.system.submit(made.system.students[0], work("A", q1=2), DEADLINE + timedelta(2))
    assert "1001: the work has changed, but not its time" in made.mark()
    assert "1001:" not in made.export("--replace")
    assert grades(made)[0] == "6.20"


def test_canvas_s_late_work_needs_a_time_for_each_submission(course):
    made = late_class(course, Canvas)
    assert "--canvas-deducts" in made.run("late", made.out, *POLICY, fails=True)
    made.run("late", made.out, *POLICY, "--canvas-does-not-deduct")
    assert "1002: Canvas says that it was late" in made.export(fails=True)
    made.edit(
        "times.csv", lambda table: [row.update(submitted="02/12/2026 09:00") for row in table]
    )
    assert "could be 12 February or 2 December" in made.export(fails=True)
    made.run("late", made.out, "--day-first")
    made.export()
    assert grades(made) == ["9.00", "8.10", "8.10", "8.10"]
    made.system.submit(made.system.students[1], work("B", q1=2), DEADLINE + timedelta(2))
    made.mark()
    assert "1002: the time was 2026-12-02 09:00, for earlier work" in made.export(fails=True)
    made.edit("times.csv", lambda table: table[0].update(submitted="2026-12-03T16:00:59"))
    made.export("--replace")
    assert grades(made)[1] == "6.20"


@pytest.mark.parametrize(
    ("file", "cells", "warning"),
    [
        ("times.csv", {"submitted": "2025-12-03 10:00"}, "the time, 03 December 2025, is far"),
        ("times.csv", {"submitted": "2026-12-01 04:30"}, "Canvas says that it was late, but"),
        ("extensions.csv", {"extension": "2026-11-03"}, "the extension is before"),
    ],
)
def test_a_time_that_looks_mistyped_is_pointed_out(course, file, cells, warning):
    made = late_class(course, Canvas)
    assert "0.9 marks, up to 2.7" in made.run("late", made.out, *POLICY, "--canvas-does-not-deduct")
    made.add(file, student="1002", **cells)
    assert f"1002: {warning}" in made.merge()


def test_nothing_is_deducted_where_canvas_deducts(course):
    made = late_class(course, Canvas)
    made.run("late", made.out, *POLICY, "--canvas-deducts")
    made.add("times.csv", student="1002", submitted="2026-12-03 10:00")
    made.export()
    assert grades(made) == ["9.00"] * 4
    assert b"Canvas makes its own deduction" in made.system.students[1].feedback[1]


@pytest.mark.parametrize(
    "text",
    [
        "2026-12-13 14:05",
        "2026-12-13T14:05:30",
        "2026/12/13 14:05",
        "13/12/2026 14:05",
        "12/13/26 2:05 PM",
        "13.12.2026 14:05",
        "13-Dec-26 14:05",
        "Dec 13, 2026 at 2:05pm",
        "Sunday, 13 December 2026, 2:05 PM",
        "Sonntag, 13. Dezember 2026, 14:05",
        "dimanche 13 décembre 2026, 14:05",
        "domingo, 13 de diciembre de 2026, 14:05",
    ],
)
def test_a_time_reads_the_same_however_it_is_spelt(text):
    assert moment(text) == datetime(2026, 12, 13, 14, 5)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("1/2/2026 10:00", "could be 2 January or 1 February"),
        ("13 December 2026", "no time of day"),
        ("2026-12-13T14:05Z", "time zone"),
        ("13 December 14:05", "not a date"),
        ("46369.58", "not a date"),
        ("tomorrow", "not a date"),
    ],
)
def test_a_doubtful_time_is_refused_with_the_cause(text, cause):
    with pytest.raises(CourseworkError, match=cause):
        moment(text)
