"""Random edits, downloads and interruptions, against a plain model of what was typed."""

import contextlib
import random
import re

import pytest

from genlib.coursework.marks import files
from tests.coursework.course import work
from tests.coursework.standins import Canvas, Moodle, Student


class Killed(BaseException):
    pass


class Term:
    """A lecturer types only in what they can see: the folder as its last finished run left it."""

    def __init__(self, made, rng, patch):
        self.made, self.rng, self.patch, self.system = made, rng, patch, made.system
        self.answer = {student: f"By {student.first}." for student in self.system.students}
        self.written, self.comments, self.overrides, self.copies = {}, {}, {}, []
        self.unread = False
        self.mark()

    def mark(self):
        self.made.mark(sheet=self.rng.random() < 0.5 or isinstance(self.system, Moodle))
        self.ids = {student: str(student.number) for student in self.system.students}
        self.settled()

    def settled(self):
        self.unread = False
        self.copies += [(p, p.read_bytes()) for p in self.made.out.glob("[ow]*.csv")]

    def fresh(self, top, previous):
        return self.rng.choice([m / 4 for m in range(4 * top + 1) if m / 4 not in previous])

    def type_mark(self):
        text = self.rng.choice(sorted(self.made.labels()))
        history = self.written.setdefault(text, [])
        history.append(self.fresh(4, history))
        self.made.type({text: history[-1]})
        if self.rng.random() < 0.5:
            self.comments[text] = f"Remark {self.rng.randrange(10**6)}."
            self.made.type({text: self.comments[text]}, "comment")
        self.unread = True

    def override(self):
        student = self.rng.choice(self.system.students)
        history, who = self.overrides.setdefault(student, []), self.ids[student]
        history.append(self.fresh(3, history))
        row = {"student": who, "question": "q1", "mark": history[-1], "comment": student.first}

        def change(table):
            table[:] = [old for old in table if old["student"] != who]
            table.append(row)

        self.made.edit("overrides.csv", change)
        self.unread = True

    def merge_a_marker(self):
        unmarked = sorted(
            pair for pair in self.made.labels().items() if pair[0] not in self.written
        )
        given = {label: 1.1 for _, label in unmarked[:1]}
        self.written |= {text: [1.1] for text, _ in unmarked[:1]}
        self.made.merge(self.made.saved("ana", given))
        self.settled()

    def spoil_a_sheet(self):
        """Nothing can save what is overwritten before any command has read it."""
        if self.unread:
            self.made.merge()
        path, older = self.rng.choice(self.copies)
        path.unlink() if self.rng.random() < 0.3 else path.write_bytes(older)
        self.made.merge()
        self.settled()

    def download(self):
        student = self.rng.choice(self.system.students)
        self.answer[student] = f"By {student.first}{self.rng.choice(['', ' again'])}."
        self.system.submit(
            student, work(student.first, q2=self.rng.randrange(3), q3=self.answer[student])
        )
        if isinstance(self.system, Moodle) and self.rng.random() < 0.6:
            numbers = self.rng.sample(range(1001, 1008), len(self.system.students))
            for student, number in zip(self.system.students, numbers, strict=True):
                student.number = number
        if self.rng.random() < 0.6:
            self.interrupt()
        self.mark()

    def interrupt(self):
        write, left = files.write, [self.rng.randrange(22)]

        def dying(*arguments, **options):
            left[0] -= 1
            if left[0] < 0:
                raise Killed
            write(*arguments, **options)

        with self.patch.context() as patch:
            patch.setattr(files, "write", dying)
            with contextlib.suppress(Killed):
                self.made.mark()

    def check(self):
        self.made.merge()
        self.settled()
        q1, q3 = self.made.column("q1"), self.made.column("q3")
        for student, who in self.ids.items():
            text = self.answer[student]
            assert q3[who] == "".join(f"{mark:g}" for mark in self.written.get(text, [])[-1:])
            assert float(q1[who]) == self.overrides.get(student, [3])[-1]
            page = (self.made.out / f"feedback/{who}.html").read_text("utf-8")
            assert "".join(re.findall(r"Remark \d+\.", page)) == self.comments.get(text, "")


@pytest.mark.parametrize("seed", range(12))
def test_no_typed_mark_is_ever_lost_or_moved(course, monkeypatch, seed):
    students = [Student(name, "Doe", 1001 + n) for n, name in enumerate("ABCDE")]
    made, rng = course(Moodle if seed % 3 else Canvas, students), random.Random(seed)
    made.system.blind = seed % 3 == 2
    term = Term(made, rng, monkeypatch)
    edits = [term.type_mark, term.override, term.download] * 2
    for _ in range(25):
        rng.choice([*edits, term.merge_a_marker, term.spoil_a_sheet, term.check])()
    term.check()
