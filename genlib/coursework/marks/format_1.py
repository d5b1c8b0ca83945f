"""Read ``class.json`` and ``results`` as format 1 wrote them."""

from typing import Any

import cattrs

from genlib.coursework.marks.assignment import Assignment, Question, new_id
from genlib.coursework.marks.owners import Owner
from genlib.coursework.marks.record import Record
from genlib.coursework.results import Answer, Part, Result
from genlib.coursework.student import normalise_id
from genlib.coursework.systems import canvas, moodle
from genlib.coursework.systems.people import Sender, System

Fields = dict[str, Any]

INHERITED = "format 1"  # in Owner.known, before a question's name


def result(old: Fields) -> Result:
    """With no key, so that the next run marks it by today's rules."""
    written = {name: cattrs.unstructure(_answer(each)) for name, each in old["written"].items()}
    return cattrs.structure(old | {"key": None, "written": written}, Result)


def _answer(old: Fields) -> Answer:
    parts = [Part("markdown", old["text"]), *(Part("picture", image) for image in old["images"])]
    notes = [] if old["found"] else ["its heading is missing, so here is all the student's text"]
    return Answer(parts, "", old["label"], notes, old["shown"])


def record(old: Fields, results: list[Fields]) -> Record:
    questions = {
        name: Question(points, written=name in old["written"], **old["written"].get(name, {}))
        for name, points in old["points"].items()
    }
    owners = {each["student"]: _owner(each) for each in results}
    return Record(
        Assignment(new_id(), old["name"], old["title"], questions),
        complete=old["complete"] and set(old["students"]) <= owners.keys(),
        present=[owners[student] for student in old["students"] if student in owners],
        owners=[*owners.values()],
        pages={student: student for student in owners},
        marks_digest=old.get("marks_digest", ""),
    )


def _owner(old: Fields) -> Owner:
    parts = old["path"].split("/")
    system: System = "folder"
    if moodle.identify(parts):
        system = "moodle"
    elif len(parts) == 1 and canvas.readings(parts[0]):
        system = "canvas"
    labels = {name: answer["label"] for name, answer in old["written"].items()}
    return Owner(
        old["student"],
        Sender(system, old["student"], old["name"], old["late"]),
        paths={old["file"]: old["path"]},
        typed_id=normalise_id(old["typed_id"]),
        labels=labels,
        checked={name: score["mark"] for name, score in old["coded"].items()},
        known={f"{INHERITED} {name}": label for name, label in labels.items()},
    )
