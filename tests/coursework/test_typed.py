"""What a person typed is never lost, and remembers what it was given for."""

import itertools
import json
import shutil
import zipfile
from unittest.mock import Mock

import pytest

from genlib.coursework.marks import batch
from genlib.coursework.marks.folder import opened
from tests.coursework.course import work
from tests.coursework.standins import Canvas, Student
from tests.coursework.support import edited, example_cells, rows, write


@pytest.fixture
def made(course):
    made = course(Canvas, [Student(name, "Doe", 1001 + n) for n, name in enumerate("ABC")])
    made.mark()
    return made


def q3(made):
    return [*made.column("q3").values()]


def test_an_older_sheet_saved_over_the_marked_one_loses_nothing(made):
    made.type({"By A.": "1"})
    made.merge()
    older = (made.out / "written.csv").read_bytes()
    made.type({"By A.": "2", "By B.": "3"})
    made.type({"By B.": "=good; but why?"}, "comment")
    assert "changed q3" in made.merge()
    (made.out / "written.csv").write_bytes(older)
    output = made.merge()
    assert "had lost q3" in output and "seems to be an older copy" in output
    assert q3(made) == ["2", "3", ""]
    shown = {(row["mark"], row["comment"]) for row in rows(made.out / "written.csv")}
    assert shown == {("2", ""), ("3", "'=good; but why?"), ("", "")}
    assert "written.csv" not in made.merge().replace(str(made.out / "written.csv"), "")

    for mark in "121":  # going back is now told from an older copy
        made.type({"By A.": mark})
        made.merge()
        assert q3(made)[0] == mark


def test_an_older_sheet_with_a_mark_never_read_is_a_disagreement(made):
    made.type({"By A.": "1"})
    older = (made.out / "written.csv").read_bytes()
    made.fill("3")
    made.merge()
    (made.out / "written.csv").write_bytes(older)
    assert "q3 is disputed" in made.export(fails=True)
    made.type({"By A.": "3"})
    made.merge()
    assert q3(made) == ["3", "3", "3"]


@pytest.mark.parametrize("how", ["delete", "empty", "clear"])
def test_an_override_goes_only_when_it_is_withdrawn(made, how):
    made.add(student="1001", question="q1", mark="1", comment="Copied")
    made.merge()
    path = made.out / "overrides.csv"
    if how == "clear":
        made.edit("overrides.csv", lambda table: table[0].update(mark=""))
    else:
        path.unlink() if how == "delete" else path.write_bytes(b"")
    assert "overrides.csv had lost q1 1001" in made.merge()
    assert [(r["student"], r["mark"], r["comment"]) for r in rows(path)] == [
        ("1001", "1", "Copied")
    ]
    made.edit("overrides.csv", lambda table: table[0].update(mark="Withdraw"))
    made.merge()
    assert made.column("q1")["1001"] == "3"
    assert "Copied" in (made.out / "typed.json").read_text()


def test_the_sheet_is_left_as_it_was_saved_while_nothing_needs_changing(made):
    made.fill("3")
    saved = (made.out / "written.csv").read_bytes()
    made.mark()
    assert (made.out / "written.csv").read_bytes() == saved


def test_a_title_a_note_and_one_s_own_column_survive_a_new_row(made):
    a, b, c = sorted(made.labels().values())
    sheet = (
        f"Autumn\nMe;Question;Answer;Mark;Comment\nA note\nx;q3;{a};2,5;\n;q3;{b};;\n;q3;{c};;\n"
    )
    (made.out / "written.csv").write_text(sheet)
    made.merge(made.saved("ana", {b: 1.5}))
    lines = (made.out / "written.csv").read_text().splitlines()
    assert [line[:18].rstrip(";") for line in (lines[0], *lines[2:5])] == [
        "Autumn",
        "A note",
        f"x;q3;{a};2,5",
        f";q3;{b};1,5",
    ]


def test_a_mark_stays_with_its_answer(made):
    made.fill("3")
    a, b, _ = made.system.students
    made.system.submit(a, work("A", q1=1))
    made.system.submit(b, work("B", q3="A second thought."))
    assert "no longer here" in made.mark()
    assert q3(made) == ["3", "", "3"]
    made.system.submit(b, work("B"))
    made.mark()
    assert q3(made) == ["3", "3", "3"]


def test_editing_the_master_s_prose_blanks_no_mark(made):
    made.fill("3")
    write(made.master, [*example_cells(), ["markdown", "By A.\n\n## By B."]])
    made.mark()
    assert q3(made) == ["3", "3", "3"]


def test_a_mark_out_of_four_is_not_one_out_of_ten(made):
    made.fill("4")
    out_of_four = (made.out / "written.csv").read_bytes()
    write(made.master, edited(example_cells(), ("points=4", "points=10")))
    made.system.out_of = 15
    made.mark()
    shown = {(r["out of"], r["mark"], r["status of mark"]) for r in rows(made.out / "written.csv")}
    assert shown == {("10", "", "was 4 out of 4")}
    (made.out / "written.csv").write_bytes(out_of_four)
    assert "q3 was 4 out of 4" in made.export(fails=True)
    made.type({"By A.": "4"})
    output = made.mark("--rescale")
    assert "Marks rescaled: 2" in output and "restored" not in output
    assert q3(made) == ["4", "10", "10"]


def test_a_changed_rubric_is_pointed_out_and_its_marks_count(made):
    made.fill("4")
    write(made.master, edited(example_cells(), ("optimistic on", "too low on")))
    assert "q3's rubric has changed since 3 of its marks" in made.mark()
    assert q3(made) == ["4", "4", "4"]


def test_a_second_command_is_refused_while_one_has_the_folder(made):
    with opened(made.out):
        assert "Another genlib command" in made.mark(fails=True)
        assert "Another genlib command" in made.export(fails=True)
    made.mark()


@pytest.mark.parametrize(
    ("change", "warning"),
    [("regrade", "the marks have changed since"), ("work", "was typed for earlier work")],
)
def test_a_total_stays_final_with_a_warning_once_it_is_stale(made, change, warning):
    made.fill("4")
    made.add(student="1001", question="total", mark="6")
    assert "override" not in made.export()
    if change == "work":
        made.system.submit(made.system.students[0], work("A", q1=1))
        made.mark()
    else:
        made.type({"By A.": "2"})
    assert f"1001: the override of total counts, but {warning}" in made.export()
    assert made.system.students[0].grade == "6.00"
    made.edit("overrides.csv", lambda table: table[0].update(comment="Still so"))
    assert "override" not in made.export()


def test_markers_work_merges_alike_in_any_order(made):
    a, b, c = (made.labels()[f"By {name}."] for name in "ABC")
    shutil.copy(made.out / "written.csv", copy := made.path / "cy.csv")
    copy.write_text(copy.read_text("utf-8-sig").replace(f"{c},4,", f"{c},4,1"))
    files = [
        made.saved("ana", {a: 1, b: 2}, name="first"),
        made.saved("ana", {a: 3}, replaces=[f"ana-{a}-1"]),
        made.saved("ben", {a: 3, b: 4}),
        copy,
    ]
    shutil.copytree(made.out, clean := made.path / "clean")
    for order in [*itertools.permutations(files)][::5]:
        shutil.copytree(clean, made.out, dirs_exist_ok=True)
        for file in [*order, order[0]]:
            output = made.merge(file)
        assert q3(made) == ["3", "", "1"]
        assert "1002: q3 is disputed: 2 from ana, 4 from ben" in output
    assert f'href="marking.html#{b}"' in (made.out / "summary.html").read_text("utf-8")
    assert "disputed" in made.export(fails=True)
    made.type({"By B.": "3"})
    made.merge(*files)
    assert q3(made) == ["3", "3", "1"]


def test_settling_on_the_page_is_no_loss_from_the_sheet(made):
    label = made.labels()["By A."]
    made.type({"By A.": "A remark."}, "comment")
    made.merge(made.saved("ana", {label: 1}), made.saved("ben", {label: 2}))
    seen = [entry["id"] for entry in json.loads((made.out / "typed.json").read_bytes())["entries"]]
    assert "restored" not in made.merge(made.saved("lecturer", {label: 1.5}, replaces=seen))
    assert q3(made)[0] == "1.5"


def test_a_regrade_that_stops_before_its_first_result_cannot_be_exported(made, monkeypatch):
    made.fill("4")
    write(made.master, edited(example_cells(), ("points=2,", "points=1,")))
    monkeypatch.setattr(batch, "reference_for", Mock(side_effect=KeyboardInterrupt))
    made.mark(fails=True)
    assert "unfinished" in made.export(fails=True)


def test_a_deleted_sheet_of_markers_marks_is_restored(made):
    made.merge(made.saved("ana", dict.fromkeys(made.labels().values(), 2)))
    (made.out / "written.csv").unlink()
    assert "written.csv was missing" in made.merge()
    assert [row["mark"] for row in rows(made.out / "written.csv")] == ["2"] * 3


def test_shares_are_even_blind_and_stable(course):
    made = course(Canvas, [Student(f"S{n}", "Doe", 1000 + n) for n in range(20)])
    made.mark()

    def share(*markers):
        made.run("share", made.out, *markers, "--second", 20)
        pages = {
            m: zipfile.ZipFile(made.out / f"markers/{m}.zip").read("marking.html") for m in markers
        }
        labels = made.labels().values()
        return {m: {x for x in labels if x.encode() in page} for m, page in pages.items()}, pages

    first, _ = share("ana", "ben")
    assert [len(labels) for labels in first.values()] == [12, 12]
    assert len(first["ana"] & first["ben"]) == 4
    assert "ben has 12 still to mark" in made.merge(
        made.saved("ana", dict.fromkeys(first["ana"], 3))
    )
    again, pages = share("ana", "ben")
    assert again == first and b'"ana"' not in pages["ben"]
    assert share("ana", "cy")[0]["cy"] == first["ben"]
