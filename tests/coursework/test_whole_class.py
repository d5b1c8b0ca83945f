"""250 students in groups, with two markers, late work, a resubmission and a regrade."""

import math
import random
import zipfile
from datetime import timedelta

import pytest

from tests.coursework.course import work
from tests.coursework.standins import DEADLINE, Canvas, Moodle, Student, save
from tests.coursework.support import edited, example_cells, write


@pytest.mark.parametrize("kind", [Canvas, Moodle])
def test_every_exported_grade_is_the_independent_sum(course, kind):
    rng = random.Random(0)
    sizes = [3] * 30 + [2] * 80
    groups = [f"team_{n}" for n, size in enumerate(sizes) for _ in range(size)]
    students = [Student(f"S{n}", "Doe", 100 + n, group) for n, group in enumerate(groups)]
    made = course(kind, students)
    system, code, hours = made.system, {}, {}

    def submit(student, late):
        q1, q2 = rng.choice([0, 1, 3]), rng.choice([0, 2])
        code[student.group], hours[student.group] = q1 + q2, late
        text = f"By {student.group.replace('_', ' ')}, {late} hours late."
        system.submit(student, work(student.group, q1, q2, text), DEADLINE + timedelta(hours=late))
        texts[student.group] = text

    def write_times():
        table = [
            [s.email, f"{w.at:%d %b %Y %H:%M}"] for s, w in system.senders() if w.at > DEADLINE
        ]
        if kind is Canvas:
            save(made.out / "times.csv", [["student", "submitted"], *table])

    def markers_mark():
        made.run("share", made.out, "ana", "ben", "--second", 10)
        files = []
        for marker in "ana", "ben":
            page = zipfile.ZipFile(made.out / f"markers/{marker}.zip").read("marking.html").decode()
            theirs = {text: label for text, label in made.labels().items() if label in page}
            given = {
                label: prose.setdefault(t, rng.randrange(9) / 2) for t, label in theirs.items()
            }
            files.append(made.saved(marker, given))
        made.merge(*files)

    def check():
        for student in students:
            earned = code[student.group] + prose[texts[student.group]] - (student is students[3])
            extra = 48 if student is students[0] else 0
            days = max(0, math.ceil((hours[student.group] - extra) / 24))
            expected = max(0, earned - min(0.05 * days, 0.25) * 9)
            assert float(student.grade) == pytest.approx(expected), student
            assert student.feedback

    texts, prose = {}, {}
    for student, _ in system.senders():
        submit(student, rng.choice([-5, -5, -5, 3, 30, 200]))
    submit(students[0], 60)
    listed = ("--groups", system.groups(made.path / "groups.csv")) if kind is Canvas else ()
    made.mark(*listed, sheet=True)
    markers_mark()
    policy = "--deadline", DEADLINE, "--rate", 5, "--cap", 25, "--canvas-does-not-deduct"
    made.run("late", made.out, *policy)
    write_times()
    made.add("extensions.csv", student=students[0].email, extension="2")
    made.add(student=students[3].number, question="adjustment", mark="-1")
    made.export()
    check()

    submit(students[-1], 50)
    write(made.master, edited(example_cells(), ("tolerance=1e-4", "tolerance=1e-3")))
    assert "of which 110 to mark" in made.mark(sheet=True)
    write_times()
    markers_mark()
    made.export("--replace")
    check()
