"""Stand-ins for Canvas and Moodle, which write and take back files as their source code does.

Canvas: lib/content_zipper.rb, lib/gradebook_exporter.rb and the re-upload of submissions in
app/models. Moodle: classes/downloader.php, gradingtable.php, feedback/file/importziplib.php and
feedback/offline/importgradeslib.php, all in mod/assign. The people are made up.
"""

import csv
import io
import itertools
import re
import zipfile
from dataclasses import dataclass
from datetime import datetime

from tests.coursework.support import zipped

DEADLINE = datetime(2026, 12, 1, 16, 0)


@dataclass(eq=False)
class Student:
    first: str
    last: str
    number: int
    group: str = ""
    address: str = ""  # tells namesakes apart
    grade: str = ""
    feedback: tuple[str, bytes] | None = None

    @property
    def name(self):
        return f"{self.first} {self.last}"

    @property
    def email(self):
        return f"{self.first}.{self.last}{self.address}@example.edu".lower()


@dataclass
class Work:
    file: str
    data: str
    at: datetime
    attachment: int
    draft: bool


class System:
    def __init__(self, students, out_of=9):
        self.students, self.out_of, self.work = students, out_of, {}
        self._attachments = itertools.count(500_001)

    def members(self, student):
        return [s for s in self.students if s is student or (s.group and s.group == student.group)]

    def submit(self, student, data, at=DEADLINE, file="errors.ipynb", draft=False):
        self.work[student.group or student] = Work(file, data, at, next(self._attachments), draft)

    def senders(self):
        """One student for each piece of work."""
        each = {student.group or student: student for student in reversed(self.students)}
        return [(student, self.work[key]) for key, student in each.items() if key in self.work]


def save(path, table):
    with path.open("w", encoding="utf-8-sig", newline="") as file:
        csv.writer(file).writerows(table)
    return path


def read(path):
    return list(csv.reader(io.StringIO(path.read_text("utf-8-sig"))))


class Canvas(System):
    def download(self, path):
        files = {}
        for student, work in self.senders():
            name = re.sub(r"_(\d+)_", r"\1", student.group or f"{student.last}, {student.first}")
            late = ["LATE"] * (work.at > DEADLINE)
            start = re.sub(r"\W", "", "_".join([name.lower(), *late, str(student.number)]))
            files[f"{start}_{work.attachment}_{work.file}"] = work.data
        return zipped(path, files)

    def sheet(self, path):
        header = [
            "Student",
            "ID",
            "SIS User ID",
            "SIS Login ID",
            "Section",
            "CW1 (77)",
            "Final Score",
        ]
        points = ["    Points Possible", "", "", "", "", f"{self.out_of:.2f}", "(read only)"]
        rows = [
            [f"{s.last}, {s.first}", s.number, f"00{s.number}9", s.email, "A", s.grade, ""]
            for s in self.students
        ]
        return save(path, [header, points, *rows])

    def groups(self, path):
        header = "name,canvas_user_id,user_id,login_id,sections,group_name,canvas_group_id,group_id"
        rows = [
            [f"{s.last}, {s.first}", s.number, f"00{s.number}9", s.email, "A", s.group, 55, ""]
            for s in self.students
        ]
        return save(path, [header.split(","), *rows])

    def take(self, upload):
        by_number = {str(student.number): student for student in self.students}
        for row in read(upload / "grades.csv")[2:]:
            by_number[row[1]].grade = row[5]
        with zipfile.ZipFile(upload / "feedback.zip") as archive:
            for name in archive.namelist():
                user, attachment = [part for part in name.split("_") if part.isdigit()][:2]
                student = by_number[user]
                work = self.work[student.group or student]
                assert str(work.attachment) == attachment, f"Canvas would ignore {name}"
                for member in self.members(student):
                    member.feedback = work.file, archive.read(name)


class Moodle(System):
    blind = False

    def group_number(self, group):
        """Some are participants' numbers too."""
        return 12 + sorted({s.group for s in self.students} - {""}).index(group)

    def download(self, path):
        files = {}
        for student, work in self.senders():
            name = student.group or ("Participant" if self.blind else student.name)
            number = self.group_number(student.group) if student.group else student.number
            name = re.sub(r"[&<>\"`|':\\/]", "", name.replace("&", "&amp;").replace("_", " "))
            files[f"{name}_{number}_assignsubmission_file/{work.file}"] = work.data
        return zipped(path, files)

    def sheet(self, path):
        grouped = any(student.group for student in self.students)
        table = [
            ["Identifier", *["Full name", "Email address"] * (not self.blind), "Status"]
            + ["Group"] * grouped
            + ["Grade", "Maximum Grade", "Grade can be changed", "Last modified (submission)"]
            + ["Last modified (grade)", "Feedback comments"]
        ]
        for s in self.students:
            status, when = "No submission", "-"
            if work := self.work.get(s.group or s):
                status = "Draft (not submitted)" if work.draft else "Submitted for grading"
                status += " - 1 day late" * (work.at > DEADLINE)
                when = f"{work.at:%A}, {work.at.day} {work.at:%B %Y, %I:%M %p}".replace(" 0", " ")
            table.append(
                [f"Participant {s.number}", *[s.name, s.email] * (not self.blind), status]
                + [s.group or "Default group"] * grouped
                + [s.grade, f"{self.out_of:.2f}", "Yes", when, "-", ""]
            )
        return save(path, table)

    def take(self, upload):
        by_number = {str(student.number): student for student in self.students}
        header, *rows = read(upload / "grades.csv")
        for row in rows:
            by_number[row[0].removeprefix("Participant ")].grade = row[header.index("Grade")]
        with zipfile.ZipFile(upload / "feedback.zip") as archive:
            for name in archive.namelist():
                folder, file = name.split("/")
                _, number, *plugin = folder.split("_")
                assert plugin == ["assignsubmission", "file"] and file[0] not in ".~"
                by_number[number].feedback = file, archive.read(name)
