"""Mark one submission. This is the task that joblib sends to a worker."""

import dataclasses
import textwrap
import threading

from genlib.coursework.errors import CourseworkError, Unreadable
from genlib.coursework.marks import written
from genlib.coursework.marks.results import Checked, Result, Score
from genlib.coursework.notebooks import Cell, read_cells, typed_id
from genlib.coursework.running import runner
from genlib.coursework.running.kernel import Limits
from genlib.coursework.setting.master import Master
from genlib.coursework.setting.reference import Reference, Requests
from genlib.coursework.setting.scheme import CodeQuestion
from genlib.coursework.systems.submissions import Submission
from genlib.coursework.values import Outcome, agree, brief, difference, recognise

MAX_NOTEBOOKS = 5

_worker = threading.local()


def reference_for(master: Master, limits: Limits) -> Reference:
    """This worker's solution kernel, kept between students since starting one is the main cost."""
    if getattr(_worker, "key", None) != (master.digest, limits):
        _worker.key, _worker.reference = (master.digest, limits), Reference(master, limits)
    reference: Reference = _worker.reference
    return reference


def grade(
    master: Master, submission: Submission, requests: Requests, limits: Limits, key: str
) -> Result:
    """The result for the student's best notebook, or the reason that there is none.

    It carries ``key``, unless another run might give another result.
    """
    problems, results, retry = list(submission.problems), [], False
    notebooks = [name for name in submission.files if ".ipynb" in name.lower()]
    for name in notebooks[-MAX_NOTEBOOKS:]:
        try:
            results.append(_grade_notebook(master, submission, name, requests, limits))
        except Exception as error:  # one submission must never stop the batch
            cause = str(error).rstrip(".") if isinstance(error, CourseworkError) else repr(error)
            problems.append(f"{name} was not marked: {cause}")
            retry |= not isinstance(error, Unreadable)
    if not notebooks and submission.files:
        problems.append(f"no .ipynb file, only {', '.join(list(submission.files)[:5])}")
    result = sorted(results, key=_merit)[-1] if results else Result(next(iter(submission.paths)))
    if results and len(notebooks) > 1:
        best = f"the best of the last {MAX_NOTEBOOKS}" if notebooks[MAX_NOTEBOOKS:] else "the best"
        problems.append(f"{len(notebooks)} notebooks: marked {best}, {result.file}")
    flags = result.flags + problems or ([] if results else ["the submission is empty"])
    return dataclasses.replace(result, flags=flags, key=None if retry else key)


def _merit(result: Result) -> tuple[float, int]:
    return (
        sum(score.mark for score in result.coded.values()),
        sum(len(part.content) for answer in result.written.values() for part in answer.parts),
    )


def _grade_notebook(
    master: Master, submission: Submission, name: str, requests: Requests, limits: Limits
) -> Result:
    cells = read_cells(submission.files[name])
    student_id = typed_id(cells)
    files = {k: v for k, v in submission.files.items() if k != name} | master.files
    asked = [request for question in master.coded for request in requests[question.name]]
    run = runner.run(cells, asked, files, limits)

    reference = reference_for(master, limits)
    expected = reference.solve(student_id, requests)
    outcomes = iter(run.outcomes)
    coded = {
        q.name: _score(q, [next(outcomes) for _ in q.checks], expected[q.name], reference)
        for q in master.coded
    }
    shown = {
        q.name: {label: brief(got["value"], 4) for label, got in reference.shown(q).items()}
        for q in master.written
    }
    answers = written.read(master, cells, submission.student, shown, drawn={})

    flags = [f"lost a step to {cause}" for cause in run.lost]
    if coded and all(score.blank for score in coded.values()):
        if not _resembles(master, cells):
            raise Unreadable("it answers nothing, and does not seem to be this assignment")
        flags.append("no code question was attempted")
    flags += [f"{q}: {note}" for q, answer in answers.items() for note in answer.notes]
    if missing := [error for error in run.errors if "ModuleNotFoundError" in error]:
        flags.append(missing[0])
    return Result(name, True, student_id, flags, run.errors[:10], coded, answers)


def _resembles(master: Master, cells: list[Cell]) -> bool:
    return any(master.title in cell.source for cell in cells) or master.title == master.name


def _score(
    question: CodeQuestion, got: list[Outcome], expected: list[Outcome], reference: Reference
) -> Score:
    tolerances = [check.tolerance for check in question.checks]
    passed = list(map(agree, got, expected, tolerances))
    blank = all("blank" in outcome for outcome in got)
    mistake = None
    if not blank and not all(passed):
        known = {m.feedback: reference.rerun(question, m) for m in question.mistakes}
        mistake = recognise(got, expected, known, tolerances)
    checks = [
        Checked(
            code="" if check.hidden else textwrap.dedent(check.code).strip(),
            points=check.points,
            passed=ok,
            detail="" if ok else difference(outcome, right, check.tolerance),
            hint="" if ok else check.hint,
        )
        for check, ok, outcome, right in zip(question.checks, passed, got, expected, strict=True)
    ]
    mark = sum(check.points for check, ok in zip(question.checks, passed, strict=True) if ok)
    return Score(mark, blank, mistake, checks)
