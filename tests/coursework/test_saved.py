"""Reading the file that the marking page saves."""

import json

import pytest

from genlib.coursework.errors import CourseworkError
from genlib.coursework.marks.assignment import Assignment, Question
from genlib.coursework.marks.entries import Entry
from genlib.coursework.marks.saved import MEGABYTES, read_saved

ASSIGNMENT = Assignment("f1", "cw1", "One", {"q1": Question(2), "q2": Question(4, written=True)})
ENTRY = {"id": "bbbb-cccc", "subject": "bdkt-mwrs", "item": "q2", "marker": "Zoë", "out_of": 4}


def saved(entry=None, **changes):
    record = {"format": 1, "assignment": "f1", "marker": "Zoë", "entries": [ENTRY | (entry or {})]}
    return json.dumps(record | changes).encode()


@pytest.fixture
def path(tmp_path):
    return tmp_path / "cw1-Zoë.json"


def test_an_entry_is_read_whole(path):
    path.write_bytes(saved({"mark": 2.5, "comment": "Why?", "missed": ["a"], "replaces": ["d"]}))
    expected = Entry(**ENTRY, mark=2.5, comment="Why?", missed=("a",), replaces=("d",))
    assert read_saved(path, ASSIGNMENT) == [expected]


@pytest.mark.parametrize("mark, out_of", [(0, 4), (4, 4), (None, 4), (9, 10)])
def test_a_mark_is_judged_by_what_it_was_out_of(path, mark, out_of):
    path.write_bytes(saved({"mark": mark, "out_of": out_of}))
    assert [(e.mark, e.out_of) for e in read_saved(path, ASSIGNMENT)] == [(mark, out_of)]


def test_half_a_character_does_not_cost_the_mark(path):
    path.write_bytes(saved({"mark": 1, "comment": "Good \ud83d"}))
    assert read_saved(path, ASSIGNMENT)[0].comment == "Good ?"


REFUSED = {
    "empty": (b"", "not a file of marks"),
    "a sheet": (b"question,answer,mark\n", "not a file of marks"),
    "a zip": (b"PK\x03\x04\xff\xfe", "not a file of marks"),
    "a stored result": (b'{"format": 1, "file": "a.ipynb"}', "not a file of marks"),
    "a list": (b"[]", "not a file of marks"),
    "deeply nested": (b"[" * 200_000, "not a file of marks"),
    "cut short": (saved()[:-9], "cut short"),
    "a later format": (saved(format=2), "format 2"),
    "another folder": (saved(assignment="f2"), "another marking folder"),
    "no entries": (saved(entries=None), "damaged.*entries"),
    "repeated": (saved(entries=[ENTRY, ENTRY | {"mark": 1}]), "same id"),
    "unknown question": (saved({"item": "q7"}), "'q7', which is not a written question"),
    "code question": (saved({"item": "q1"}), "'q1', which is not a written question"),
    "another marker": (saved({"marker": "Tom"}), "by 'Tom'"),
    "replaces itself": (saved({"replaces": ["bbbb-cccc"]}), "no id of its own"),
    "replaces letters": (saved({"replaces": "dddd-ffff"}), "damaged.*replaces"),
    "null comment": (saved({"comment": None}), "damaged.*comment"),
    "too high": (saved({"mark": 4.5}), "bdkt-mwrs.*4.5.*0 to 4"),
    "negative": (saved({"mark": -1}), "-1.*0 to 4"),
    "nan": (saved({"mark": float("nan")}), "nan.*0 to 4"),
    "enormous": (saved({"mark": 10**400}), "damaged.*mark"),
    "true": (saved({"mark": True}), "damaged.*mark"),
    "text": (saved({"mark": "3"}), "damaged.*mark"),
    "out of nothing": (saved({"mark": 1, "out_of": None}), "out of"),
    "out of infinity": (saved({"mark": 1, "out_of": float("inf")}), "out of"),
}


@pytest.mark.parametrize("case", REFUSED)
def test_a_refusal_names_the_file_and_the_cause(path, case):
    content, cause = REFUSED[case]
    path.write_bytes(content)
    with pytest.raises(CourseworkError, match=f"{path.name}.*{cause}"):
        read_saved(path, ASSIGNMENT)


def test_an_oversized_file_is_refused(path):
    with path.open("wb") as file:
        file.truncate(MEGABYTES * 10**6 + 1)
    with pytest.raises(CourseworkError, match=f"{path.name} is over"):
        read_saved(path, ASSIGNMENT)


def test_a_missing_file_is_refused(path):
    with pytest.raises(CourseworkError, match=f"{path.name} cannot be read"):
        read_saved(path, ASSIGNMENT)
