"""Keep a folder's sheets and its ledger in step."""

from collections.abc import Iterator
from pathlib import Path

from genlib.coursework.errors import CourseworkError, some
from genlib.coursework.marks import totals
from genlib.coursework.marks.folder import Folder
from genlib.coursework.marks.ledger import Target
from genlib.coursework.marks.register import Register
from genlib.coursework.sheets import display, forms
from genlib.coursework.sheets.intake import Intake


def _forms(folder: Folder) -> list[forms.Form]:
    late = [forms.EXTENSIONS, forms.TIMES] if folder.record.policy else []
    return [forms.WRITTEN, forms.OVERRIDES, *late]


def secure(folder: Folder) -> list[str]:
    """Take in all that makes sense for the class as it stands, before the class is changed."""
    register, remarks = Register(folder.record), []
    for form in _forms(folder) if folder.record.present else []:
        table = forms.Table(form, folder.path / form.file)
        remarks += Intake(folder, register, table, strict=False).add()
    folder.save()
    folder.from_format_1 = False
    return remarks


def synchronise(folder: Folder, register: Register) -> list[str]:
    """Take in every sheet, refusing a row that makes no sense, and then bring each up to date."""
    remarks = []
    for form in _forms(folder):
        intake = Intake(folder, register, forms.Table(form, folder.path / form.file), strict=True)
        remarks += [*intake.add(), *intake.remarks()]
        if not intake.table.sheet.path.exists() and display.entered(intake) and not intake.gone():
            remarks.append(f"{form.file} was missing, and is restored.")
        display.show(intake, _wanted(folder, register, form))
    folder.save()
    return [*remarks, *_stranded(folder, register), *_by_other_rubrics(folder)]


def take_copy(folder: Folder, path: Path) -> list[str]:
    """Take in a marker's copy of written.csv. Its rows replace only what they were made from."""
    table = forms.Table(forms.WRITTEN, path)
    intake = Intake(folder, Register(folder.record), table, strict=True)
    known = {label for owner in folder.record.owners for label in owner.known.values()}
    if not any(row.target[0] in known for row in intake.rows):
        raise CourseworkError(f"None of the answers in {path} is in {folder.path}.")
    return intake.add()


def _wanted(folder: Folder, register: Register, form: forms.Form) -> list[Target]:
    if form is forms.WRITTEN:
        answers = {
            (label, q) for owner in folder.record.present for q, label in owner.labels.items()
        }
        order = folder.record.assignment.written
        return sorted(answers, key=lambda answer: (order.index(answer[1]), answer[0]))
    late = [seat for seat in register.seats if form is forms.TIMES and seat.owner.sender.late]
    return [(s.owner.handle, form.item) for s in late if totals.lateness(folder, s).unknown]


def _stranded(folder: Folder, register: Register) -> Iterator[str]:
    """Entries that are kept, but count for nobody."""
    current = {label for owner in folder.record.present for label in owner.labels.values()}
    items = {*folder.record.assignment.points, totals.TOTAL, totals.ADJUSTMENT}
    items |= {totals.EXTENSION, totals.SUBMITTED}
    idle = [
        f"{item} {register.name(subject)}"
        for subject, item in folder.ledger.history
        if item not in items or (subject not in current and subject not in register.owners)
        if folder.ledger.verdict((subject, item)).given
    ]
    if idle:
        yield f"Kept, but for an answer, student or question that is no longer here: {some(idle)}."


def _by_other_rubrics(folder: Folder) -> Iterator[str]:
    for name in folder.record.assignment.written:
        question = folder.record.assignment.questions[name]
        labels = [owner.labels[name] for owner in folder.record.present if name in owner.labels]
        given = (folder.ledger.verdict((label, name), question.points) for label in labels)
        schemes = [{e.scheme for e in each.entries} for each in given if each.mark is not None]
        if count := sum(not found & {"", question.scheme} for found in schemes):
            yield f"{name}'s rubric has changed since {count} of its marks were given. They count."
