"""Time the marking of a class, and compare the overhead of one submission with nbgrader's.

    python benchmarks/marking.py [--master NOTEBOOK] [--students 200] [--nbgrader EXECUTABLE]

Install nbgrader in an environment of its own, with numpy and this project. CPU time is that of the
whole machine, since a sandboxed kernel's is not charged to its parent: run nothing else meanwhile.
"""

import argparse
import csv
import os
import platform
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import nbformat
import psutil
from nbformat.v4 import new_code_cell, new_notebook

from genlib.coursework.notebooks import with_id
from genlib.coursework.running import sandbox
from genlib.coursework.setting import markers
from genlib.coursework.setting.master import read_master

MASTERS = Path(__file__).resolve().parents[1] / "book/coursework/masters"
GENLIB = Path(sys.executable).with_name("genlib")

# For the overhead, both tools mark three questions that compute next to nothing.
SETUP = 'STUDENT_ID = "s"\nimport numpy as np'
ANSWER = "def f{n}(x):\n    ### BEGIN SOLUTION\n    return np.sum(x) * {n}\n    ### END SOLUTION"
SCHEME = """### MARKING SCHEME
from genlib.coursework import Check, CodeQuestion
CodeQuestion("q{n}", checks=[Check("f{n}([1, 2])"), Check("f{n}([3, 4])", hidden=True)])"""
TEST = "assert f{n}([1, 2]) == 3 * {n}\nassert f{n}([3, 4]) == 7 * {n}"


def timed(*command, cwd):
    """Wall seconds, and CPU seconds on the whole machine."""

    def now():
        cpu = psutil.cpu_times()
        return time.perf_counter(), cpu.user + cpu.nice + cpu.system

    threads = dict.fromkeys(["OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS"], "1")
    path = {"PATH": f"{Path(command[0]).parent}{os.pathsep}{os.environ['PATH']}"}
    before = now()
    done = subprocess.run(
        [*map(str, command)], cwd=cwd, env=os.environ | threads | path, capture_output=True
    )
    if done.returncode:
        sys.exit(done.stderr.decode())
    return [after - start for start, after in zip(before, now(), strict=True)]


def save(notebook, path):
    path.parent.mkdir(parents=True, exist_ok=True)
    notebook.metadata["kernelspec"] = {"name": "python3", "display_name": "Python 3"}
    nbformat.write(notebook, path)


def mark_class(path, students, folder, *options):
    """Every other student makes one of the known mistakes. Checks the marks, and times them."""
    master = read_master(path)
    timed(GENLIB, "release", path, "--out", "release", "--variants", 3, cwd=folder)
    mistakes = [(q, mistake) for q in master.coded for mistake in q.mistakes]
    perfect = set()
    for number in range(students):
        student, edits = f"s{number:04}", {}
        if mistakes and number % 2:
            question, mistake = mistakes[number // 2 % len(mistakes)]
            pairs = zip(master.solution(question), master.solution(question, mistake), strict=True)
            edits = {unmarked(right): unmarked(wrong) for right, wrong in pairs}
        else:
            perfect.add(student)
        notebook = nbformat.read(folder / "release/solution" / path.name, 4)
        for cell in notebook.cells:
            cell.source = with_id(edits.get(cell.source, cell.source), student)
        save(notebook, folder / "class" / f"{student}.ipynb")
    arguments = [path, "class", "--out", "marked", "--secret", "secret", *options]
    times = timed(GENLIB, "mark", *arguments, cwd=folder)
    with (folder / "marked/marks.csv").open(encoding="utf-8-sig") as file:
        marks = {row["student"]: float(row["auto"]) for row in csv.DictReader(file)}
    full = sum(question.points for question in master.coded)
    assert {s for s in marks if abs(marks[s] - full) < 1e-6} == perfect, "the marks are wrong"
    return times


def unmarked(source):
    return markers.SOLUTION.sub(lambda found: found["body"].rstrip("\n"), source)


def genlib_overhead(students, folder):
    sources = [SETUP, *(text.format(n=n) for n in (1, 2, 3) for text in (ANSWER, SCHEME))]
    save(new_notebook(cells=[*map(new_code_cell, sources)]), folder / "tiny.ipynb")
    return mark_class(folder / "tiny.ipynb", students, folder, "--jobs", 1)


def nbgrader_overhead(nbgrader, students, folder):
    def cell(text, name, **role):
        kind = {"schema_version": 3, "grade": False, "solution": False, "locked": False}
        return new_code_cell(text, metadata={"nbgrader": {**kind, "grade_id": name, **role}})

    cells = [new_code_cell(SETUP)]
    for n in (1, 2, 3):
        cells.append(cell(ANSWER.format(n=n), f"a{n}", solution=True))
        cells.append(cell(TEST.format(n=n), f"q{n}", grade=True, locked=True, points=2))
    (folder / "nbgrader_config.py").write_text('c.CourseDirectory.course_id = "course"')
    save(new_notebook(cells=cells), folder / "source/tiny/tiny.ipynb")
    timed(nbgrader, "generate_assignment", "tiny", cwd=folder)
    notebook = nbformat.read(folder / "release/tiny/tiny.ipynb", 4)
    for blank, solved in zip(notebook.cells, cells, strict=True):
        blank.source = unmarked(solved.source)
    for number in range(students):
        save(notebook, folder / f"submitted/s{number}/tiny/tiny.ipynb")
    times = timed(nbgrader, "autograde", "tiny", cwd=folder)
    timed(nbgrader, "export", cwd=folder)
    with (folder / "grades.csv").open() as file:
        assert [float(row["score"]) for row in csv.DictReader(file)] == [6] * students
    return times


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--master", type=Path, default=min(MASTERS.glob("*.ipynb"), default=None))
    parser.add_argument("--students", type=int, default=200)
    parser.add_argument("--nbgrader", type=Path, help="its executable; compares the overheads")
    parser.add_argument("--overhead-students", type=int, default=30)
    args = parser.parse_args()
    print(f"{os.cpu_count()} cores, Python {platform.python_version()}, {sandbox.choose('auto')}")

    def report(label, students, measure):
        with tempfile.TemporaryDirectory() as folder:
            wall, cpu = measure(students, Path(folder))
        each = f"{wall / students:.2f} s and {cpu / students:.2f} s of CPU each"
        print(f"{label}: {students} submissions in {wall:.0f} s, {each}", flush=True)

    master, few = args.master.resolve(), args.overhead_students
    report(f"{master.name}, all cores", args.students, lambda *a: mark_class(master, *a))
    if args.nbgrader:
        nbgrader = args.nbgrader.absolute()
        report("genlib mark, one at a time, with feedback pages", few, genlib_overhead)
        report("nbgrader autograde, without them", few, lambda *a: nbgrader_overhead(nbgrader, *a))


if __name__ == "__main__":
    main()
