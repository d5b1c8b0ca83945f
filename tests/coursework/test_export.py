"""Sheets in and out. The layouts follow Canvas's and Moodle's source, and the names are made up."""

import json
import zipfile

import nbformat
import pytest

from genlib.coursework.systems import lists
from tests.coursework.course import work
from tests.coursework.standins import Canvas
from tests.coursework.support import (
    fill_written,
    genlib,
    marks,
    not_on_windows,
    rows,
    zipped,
)

pytestmark = not_on_windows

CANVAS = """\
Student,ID,SIS User ID,SIS Login ID,Section,Quiz (76),CW1 (77),Current Score
,,,,,,Manual Posting,
    Points Possible,,,,,5.00,9.00,(read only)
"Müller, Zoë",1001,007,zm1,A,4.00,{},80.00
"Lee, Sam",1003,008,sl2,A,,,
"Student, Test",1999,,x,A,,,
"""
MOODLE = """\
Identifier,Full name,Email address,Status,Grade,Maximum Grade,Grade can be changed,Feedback comments
Participant 4711,Jane Doe,jd@example.edu,"Submitted, late",{},9.00,Yes,-
Participant 4712,Zoë Müller,zm@example.edu,No submission,,9.00,Yes,
"""
GERMAN = """\
ID;Vollständiger Name;Status;Bewertung;Bestwertung;Bewertung kann geändert werden
Teilnehmer/in4711;Jane Doe;Abgegeben;{};9,00;Ja
Teilnehmer/in4712;Zoë Müller;Keine Abgabe;;9,00;Ja
"""


def marked_class(course, files):
    made = course(Canvas, [])
    download = zipped(made.path / "a.zip", files)
    made.run("mark", made.master, download, "--out", made.out, "--jobs", 1)
    fill_written(made.out, "2.5", "Très bien; but why?")
    return made.out


@pytest.fixture
def from_canvas(course):
    files = {
        "müllerzoë_LATE_1001_5007_cw1-1.ipynb": work("a"),
        "doejane_1002_5008_cw1.ipynb": work("b"),
        "leesam_1003_text.html": "<p>See my email</p>",
    }
    return marked_class(course, files)


@pytest.fixture
def marked(course):
    files = {
        "Jane Doe_4711_assignsubmission_file/cw1.ipynb": work("b"),
        "Sam Lee_4713_assignsubmission_onlinetext/onlinetext.html": "<p>See my email</p>",
    }
    return marked_class(course, files)


def export(marked, sheet, *options):
    path = marked.parent / "sheet.csv"
    path.write_bytes(sheet.encode() if isinstance(sheet, str) else sheet)
    return genlib("export", marked, path, "--out", marked.parent / "upload", *options)


def filled(marked):
    return (marked.parent / "upload/grades.csv").read_text("utf-8")


def as_continental(text):
    return "\ufeff" + text.replace(",", ";").replace("; ", ", ").replace(".00", ",00")


def test_canvas_gets_its_own_sheet_back_with_one_cell_changed(from_canvas):
    output = export(from_canvas, CANVAS.format(""), "--column", "cw1").output
    assert filled(from_canvas) == CANVAS.format("7.50")
    assert "given no grade (use overrides.csv): 1003" in output
    assert "not in the sheet: 1002" in output
    assert "submitted nothing that could be matched: 1999" in output
    assert [row["late"] for row in marks(from_canvas).values()] == ["late", "", ""]
    with zipfile.ZipFile(from_canvas.parent / "upload/feedback.zip") as archive:
        [name] = archive.namelist()
        assert name == "müllerzoë_LATE_1001_5007_cw1-1.ipynb"
        [cell] = nbformat.reads(archive.read(name).decode(), 4).cells
        assert "7.5 / 9" in cell.source and "Très bien; but why?" in cell.source


@pytest.mark.parametrize(("sheet", "mark"), [(MOODLE, "7.50"), (GERMAN, "7,50")])
def test_moodle_gets_its_own_sheet_back_in_any_language(marked, sheet, mark):
    export(marked, sheet.format(""))
    assert filled(marked) == sheet.format(mark)
    with zipfile.ZipFile(marked.parent / "upload/feedback.zip") as archive:
        assert archive.namelist() == ["Jane Doe_4711_assignsubmission_file/cw1.html"]


def test_a_continental_sheet_keeps_its_conventions(from_canvas):
    sheet = as_continental(CANVAS).replace('"', "")
    export(from_canvas, sheet.format("").replace("\n", "\r\n;;;\r\n"), "--column", "CW1 (77)")
    assert filled(from_canvas) == sheet.format("7,50")


@pytest.mark.parametrize("grade", ["EX", "4.00"])
def test_a_grade_already_in_the_sheet_is_kept(from_canvas, grade):
    output = export(from_canvas, CANVAS.format(grade), "--column", "CW1").output
    assert filled(from_canvas) == CANVAS.format(grade)
    assert f"1001 ({grade}, not 7.50)" in output


@pytest.mark.parametrize(("grade", "after"), [("EX", "EX"), ("4.00", "7.50")])
def test_a_grade_is_replaced_on_request_but_an_excuse_is_not(from_canvas, grade, after):
    export(from_canvas, CANVAS.format(grade), "--column", "CW1", "--replace")
    assert filled(from_canvas) == CANVAS.format(after)


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("comments\n", "comments\nDownloaded on Monday\n"),
        ("comments\n", "comments\nSeen by,the office,on Monday\n"),
        ("Identifier,", "Coursework 1,Machine learning,2026\n\nIdentifier,"),
        ("Yes,-", "Yes," + "x" * 140_000),
    ],
    ids=["note", "wide note", "title", "long cell"],
)
def test_a_worksheet_with_more_in_it_keeps_its_first_student(marked, old, new):
    export(marked, MOODLE.format("").replace(old, new))
    table = rows(marked.parent / "upload/grades.csv")
    assert [row["Grade"] for row in table if row["Full name"] == "Jane Doe"] == ["7.50"]


def test_a_translated_worksheet_gives_groups_drafts_and_times(tmp_path):
    (tmp_path / "w.csv").write_text(
        "ID;Vollständiger Name;Status;Gruppe;Bewertung;Bestwertung;Zuletzt geändert (Abgabe)\n"
        "Teilnehmer/in1;A;Zur Bewertung abgegeben;G;;9,00;Dienstag, 1. Dezember 2026, 14:05\n"
        "Teilnehmer/in2;B;Zur Bewertung abgegeben - 1 Tag zu spät;G;;9,00;2. Dezember 2026, 9:00\n"
        "Teilnehmer/in3;C;Entwurf (nicht abgegeben);H;;9,00;Montag, 30. November 2026, 10:00\n",
        "utf-8",
    )
    people = lists.roster(lists.read_sheet(tmp_path / "w.csv")).people
    assert [(p.group, bool(p.doubt), p.submitted[-5:]) for p in people] == [
        ("G", False, "14:05"),
        ("G", False, " 9:00"),
        ("H", True, "10:00"),
    ]


def test_marks_are_scaled_only_on_request(marked):
    sheet = MOODLE.replace("9.00", "100.00")
    assert (
        "out of 100.00, but the assignment is out of 9" in export(marked, sheet.format("")).output
    )
    export(marked, sheet.format(""), "--scale")
    assert filled(marked) == sheet.format("83.33")


@pytest.mark.parametrize(
    ("sheet", "message"),
    [
        (CANVAS.format(""), "--column. It has: 'Quiz (76)', 'CW1 (77)'"),
        (MOODLE.format("").replace("4711", "5711"), "None of the marked students"),
        (MOODLE.format("").encode("cp1252"), "CSV UTF-8"),
        (MOODLE.format("").replace("9.00", "Pass"), "in points"),
        ("a,b\n1,2", "no header row"),
        ("", "no header row"),
    ],
)
def test_a_sheet_that_cannot_be_filled_is_refused_with_the_cause(marked, sheet, message):
    result = export(marked, sheet)
    assert (result.exit_code, message in result.output) == (1, True), result.output
    assert not (marked.parent / "upload").exists()


def test_export_refuses_while_written_marks_are_missing(marked):
    fill_written(marked, "")
    assert "Written marks are missing" in export(marked, MOODLE.format("")).output
    assert not (marked.parent / "upload").exists()


@pytest.mark.parametrize(
    ("head", "line"),
    [
        ("\ufeffquestion;answer;out of;mark;comment", "q3;{};4;2,5;Très bien\r\n;;;;\r\n"),
        ("My marks,,\n\n Question ,Answer,Mark,Comment,Marker", 'Q3, {} ,"2,5",Très bien,me'),
        ("comment\tmark\tanswer\tquestion", "Très bien\t2.50E+00\t{}\tq3"),
    ],
)
def test_written_marks_read_the_same_from_any_spreadsheet(marked, head, line):
    sheet = marked / "written.csv"
    saved = "\n".join([head, *(line.format(row["answer"]) for row in rows(sheet))]).encode()
    sheet.write_bytes(saved)
    export(marked, MOODLE.format(""))
    assert filled(marked) == MOODLE.format("7.50")
    assert "Très bien" in (marked / "feedback/4711.html").read_text("utf-8")
    assert sheet.read_bytes() == saved


@pytest.mark.parametrize(
    ("lines", "message"),
    [
        ("4711,q3,5,", "row 2: the mark '5' is not a number from 0 to 4"),
        ("4711,q3,-1,", "not a number"),
        ("4711,q3,nan,", "not a number"),
        ("4711,q3,2-May,", "not a number"),
        ("4711,q3,2,5", "split at its comma"),
        ("4711,q3,2,5,Good", "has 5 cells"),
        ("4711,q9,2,", "not one of q1, q2, q3, total"),
        ("4799,q3,2,", "'4799' is not one id"),
        ("4711,q3,2,\n4711,q3,1,", "row 3: 4711's q3 has another row"),
        ('4711,q3,2,"Good\n1001,q3,1,', "quot"),
    ],
)
def test_a_doubtful_manual_mark_is_refused_with_its_row(marked, lines, message):
    (marked / "overrides.csv").write_text(f"student,question,mark,comment\n{lines}\n")
    assert message in export(marked, MOODLE.format("")).output


def test_overrides_replace_a_question_or_a_total(marked):
    lines = "student,question,mark,comment\n4711,q1,1,Copied\n4713,total,6,Marked from the email"
    (marked / "overrides.csv").write_text(lines)
    export(marked, MOODLE.format(""))
    assert [row["total"] for row in marks(marked).values()] == ["5.5", "6"]
    assert "Marked from the email" in (marked / "feedback/4713.html").read_text("utf-8")


def test_an_edited_marks_sheet_is_set_aside_and_not_lost(marked):
    (marked / "marks.csv").write_text("my afternoon's work")
    assert "marks-edited-1.csv" in export(marked, MOODLE.format("")).output
    assert (marked / "marks-edited-1.csv").read_text() == "my afternoon's work"
    assert "edited" not in export(marked, MOODLE.format("")).output.replace(str(marked.parent), "")


def test_a_folder_of_another_format_is_refused(marked):
    record = json.loads((marked / "class.json").read_bytes())
    (marked / "class.json").write_text(json.dumps(record | {"format": 3}))
    assert "has format 3" in export(marked, MOODLE.format("")).output
