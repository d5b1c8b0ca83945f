"""A lecturer's commands on a stand-in system, with a marker that needs no kernel.

It marks the guide's example: a line "# q1 = 2" in a notebook earns 2 for q1.
"""

import csv
import json
import re
from types import SimpleNamespace

from genlib.coursework.answers import written
from genlib.coursework.marks import batch
from genlib.coursework.notebooks import read_cells, typed_id
from genlib.coursework.results import Result, Score
from tests.coursework.support import example_cells, genlib, marks, notebook, rows, write


def work(student, q1=3, q2=2, q3=None):
    code = f"STUDENT_ID = {student!r}\n# q1 = {q1}\n# q2 = {q2}"
    answer = f"### Answer to q3\n\n{q3 or f'By {student}.'}"
    return notebook([["code", code], ["markdown", answer]])


def _grade(master, submission, requests, limits, key):
    name = max(submission.files)
    if not name.endswith(".ipynb"):
        return Result(name, flags=["no .ipynb file"], key=key)
    cells = read_cells(submission.files[name])
    stated = re.findall(r"# (q\d) = (.*)", cells[0].source)
    coded = {q: Score(float(mark), False, None, []) for q, mark in stated}
    answers = written.read(master, cells, submission.student, {"q3": {}}, {})
    return Result(name, True, typed_id(cells), submission.problems, [], coded, answers, key)


def without_kernels(patch):
    idle = SimpleNamespace(solve=lambda *_: None, close=lambda: None)
    patch.setattr(batch, "grade", _grade)
    patch.setattr(batch, "reference_for", lambda *_: idle)


class Course:
    def __init__(self, path, system):
        self.path, self.system, self.out = path, system, path / "marked"
        self.master = write(path / "errors.ipynb", example_cells())

    def run(self, *arguments, fails=False):
        result = genlib(*arguments)
        assert bool(result.exit_code) == fails, result.output
        return result.output

    def mark(self, *options, sheet=False, **expect):
        download = self.system.download(self.path / "download.zip")
        options += ("--sheet", self.system.sheet(self.path / "sheet.csv")) if sheet else ()
        quick = "--jobs", 1, "--isolation", "limits"
        return self.run(
            "mark", self.master, download, "--out", self.out, *quick, *options, **expect
        )

    def merge(self, *files, **expect):
        return self.run("merge", self.out, *files, **expect)

    def export(self, *options, **expect):
        sheet, upload = self.system.sheet(self.path / "sheet.csv"), self.path / "upload"
        output = self.run("export", self.out, sheet, "--out", upload, *options, **expect)
        if not expect:
            self.system.take(upload)
        return output

    def column(self, name):
        return {student: row[name] for student, row in marks(self.out).items()}

    def labels(self):
        """Each answer's label, by its text, as a marker reads them."""
        page = (self.out / "written/q3.html").read_text("utf-8")
        found = re.findall(r'<section id="(.*?)".*?<div class="prose">\s*<p>(.*?)</p>', page, re.S)
        return {text: label for label, text in found}

    def edit(self, file, change):
        """Open a sheet, let ``change`` alter its list of rows, and save it."""
        with (self.out / file).open(encoding="utf-8-sig", newline="") as opened:
            header = next(csv.reader(opened))
        change(table := rows(self.out / file))
        with (self.out / file).open("w", encoding="utf-8-sig", newline="") as opened:
            writer = csv.DictWriter(opened, header)
            writer.writeheader()
            writer.writerows(table)

    def type(self, given, column="mark"):
        """Type in written.csv, beside the answers that have these texts."""
        labels = self.labels()
        typed = {labels[text]: value for text, value in given.items()}

        def change(table):
            for row in table:
                row[column] = typed.get(row["answer"], row[column])

        self.edit("written.csv", change)

    def fill(self, mark):
        self.type(dict.fromkeys(self.labels(), mark))

    def add(self, file="overrides.csv", **cells):
        self.edit(file, lambda table: table.append(cells))

    def saved(self, marker, given, replaces=(), out_of=4, name=None):
        """A file as the marking page saves it, with these marks by label."""
        entries = [
            {"id": f"{marker}-{label}-{mark}", "subject": label, "item": "q3", "marker": marker}
            | {"mark": mark, "out_of": out_of, "replaces": [*replaces], "missed": []}
            for label, mark in given.items()
        ]
        folder = json.loads((self.out / "class.json").read_bytes())["assignment"]["id"]
        path = self.path / f"{name or marker}.json"
        saved = {"format": 1, "assignment": folder, "marker": marker, "entries": entries}
        path.write_text(json.dumps(saved))
        return path
