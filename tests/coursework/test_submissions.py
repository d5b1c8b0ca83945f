import pytest

from genlib.coursework.errors import CourseworkError
from genlib.coursework.marks.files import file_name
from genlib.coursework.notebooks import Cell, typed_id
from genlib.coursework.systems import download
from genlib.coursework.systems.submissions import collect
from tests.coursework.support import not_on_windows, zipped


@pytest.mark.parametrize("wrapper", ["", "download/"])
@pytest.mark.parametrize(
    ("name", "student"),
    [
        ("doejane_1001_5001_cw1.ipynb", "1001"),
        ("doejane_1001_5001_cw_2_3_final.ipynb", "1001"),
        ("müllerzoë_LATE_1002_5007_cw1-1.ipynb", "1002"),
        ("doejane_1001_5001_1234567_cw1.ipynb", "1001"),
        ("sam_leeuniedu_1003_5002_cw1.ipynb", "1003"),
        ("team_7_1004_5003_cw1.ipynb", "1004"),
        ("team_700_LATE_1004_5003_cw1.ipynb", "1004"),
        ("LATE_anon_Ab3xZ_5009_cw1.ipynb", "Ab3xZ"),
        ("anon_Ab3xZ_5009_cw1.ipynb", "Ab3xZ"),
        ("leesam_1003_text.html", "1003"),
        ("Jane Doe_4711_assignsubmission_file/cw1.ipynb", "4711"),
        ("Jane Doe_4711_assignsubmission_file_/cw1.ipynb", "4711"),
        ("Jane Doe_4711_assignsubmission_file_cw1.ipynb", "4711"),
        ("Participant_4712_assignsubmission_file/cw_1_2_b.ipynb", "4712"),
        (". Mononym_4713_assignsubmission_file/cw1.ipynb", "4713"),
        ("Default group_assignsubmission_file/cw1.ipynb", "Default group"),
        ("s0123.ipynb", "s0123"),
    ],
)
def test_the_student_is_the_id_in_the_name(tmp_path, wrapper, name, student):
    litter = {f"__MACOSX/{wrapper}._x": "", f"{wrapper}.ipynb_checkpoints/a.ipynb": ""}
    [found] = collect(zipped(tmp_path / "a.zip", {wrapper + name: "work", **litter}))
    assert (found.student, [*found.files.values()]) == (student, [b"work"])
    assert [*found.paths.values()] == [name]


def test_files_with_one_name_are_both_kept(tmp_path):
    files = {"doe_1_10_cw.ipynb": "a", "doe_1_11_cw.ipynb": "b"}
    [found] = collect(zipped(tmp_path / "a.zip", files))
    assert sorted(found.files.values()) == [b"a", b"b"]


def test_a_students_own_zip_is_opened(tmp_path):
    zipped(tmp_path / "s1.zip", {"work/cw.ipynb": "a", "__MACOSX/._cw.ipynb": ""})
    assert collect(tmp_path)[0].files == {"cw.ipynb": b"a"}


def test_no_name_leads_outside_its_folder(tmp_path):
    names = [
        "../../a.ipynb",
        "/b.ipynb",
        "c/../../c.ipynb",
        "..\\..\\d.ipynb",
        "e_1_2_...",
        "f:?.x",
    ]
    found = collect(zipped(tmp_path / "a.zip", dict.fromkeys(names, "x")))
    assert len(found) == len(names)
    for submission in found:
        assert (tmp_path / file_name(submission.student)).resolve().parent == tmp_path
        for name in [*submission.files, *submission.paths.values()]:
            assert (tmp_path / name).resolve().is_relative_to(tmp_path)


@not_on_windows
def test_an_oversized_or_linked_file_is_refused_alone(tmp_path):
    big = bytes(25 * 2**20 + 1)
    a, b = collect(zipped(tmp_path / "a.zip", {"a.ipynb": big, "b.ipynb": "x"}))
    assert (a.files, b.files) == ({}, {"b.ipynb": b"x"})
    assert "over the 25 MB limit" in a.problems[0]
    (tmp_path / "link.ipynb").symlink_to(tmp_path / "a.zip")
    nested, link = collect(tmp_path)
    assert not nested.files and "25 MB" in nested.problems[0]
    assert not link.files and "not followed" in link.problems[0]


@pytest.mark.parametrize("limit", ["MAX_FILES", "MAX_TOTAL_BYTES"])
def test_an_oversized_download_is_refused(tmp_path, monkeypatch, limit):
    monkeypatch.setattr(download, limit, 1)
    with pytest.raises(CourseworkError, match="holds 2 files"):
        collect(zipped(tmp_path / "a.zip", {"a.ipynb": "x", "b.ipynb": "x"}))


def test_an_empty_or_broken_download_is_named(tmp_path):
    with pytest.raises(CourseworkError, match="no submissions"):
        collect(tmp_path)
    (tmp_path / "a.zip").write_text("<html>Please log in")
    with pytest.raises(CourseworkError, match="complete zip"):
        collect(tmp_path / "a.zip")


@pytest.mark.parametrize(
    "source",
    [
        "STUDENT_ID='123' # mine",
        "STUDENT_ID = 123",
        'STUDENT_ID: str = " 123 "',
        'STUDENT_ID = "123"\nSTUDENT_ID = ""',
    ],
)
def test_an_id_is_read_however_it_is_typed(source):
    assert typed_id([Cell("code", source)]) == "123"
