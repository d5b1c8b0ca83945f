"""Mark one submission. This is the task that joblib sends to a worker."""

import dataclasses
import re
import threading

from genlib.coursework.answers import written
from genlib.coursework.checks.values import brief
from genlib.coursework.errors import CourseworkError, Unreadable
from genlib.coursework.grading.causes import Cause
from genlib.coursework.grading.scoring import Scorer
from genlib.coursework.notebooks import Cell, read_cells, typed_id
from genlib.coursework.results import Result, Score
from genlib.coursework.running import runner
from genlib.coursework.running.kernel import Limits
from genlib.coursework.setting.master import Master
from genlib.coursework.setting.reference import Reference, Requests
from genlib.coursework.systems.submissions import Submission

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
    notebooks = sorted(submission.notebooks, key=_natural)
    for name in notebooks[-MAX_NOTEBOOKS:]:
        try:
            results.append(_grade_notebook(master, submission, name, requests, limits, key))
            retry |= results[-1].key is None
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


def _natural(name: str) -> list[str | int]:
    """An order in which v10 follows v9, and a numbered copy follows its original."""
    parts = re.split(r"([0-9]+)", name.casefold().replace(".ipynb", ""))
    return [int(part) if n % 2 else part for n, part in enumerate(parts)]


def _merit(result: Result) -> tuple[float, int]:
    return (
        sum(score.mark for score in result.coded.values()),
        sum(len(part.content) for answer in result.written.values() for part in answer.parts),
    )


def _grade_notebook(
    master: Master, submission: Submission, name: str, requests: Requests, limits: Limits, key: str
) -> Result:
    cells = read_cells(submission.files[name])
    student_id = typed_id(cells)
    files = {k: v for k, v in submission.files.items() if k != name} | master.files
    asked = [request for question in master.coded for request in requests[question.name]]
    draw = written.cells_to_draw(master, cells)
    run = runner.run(cells, asked, files, limits, draw=draw)
    if asked and all("blank" in o for o in run.outcomes) and not _resembles(master, cells):
        raise Unreadable("it answers nothing, and does not seem to be this assignment")

    reference = reference_for(master, limits)
    expected = reference.solve(student_id, requests)
    scored = Scorer(master, cells, files, requests, limits, run, reference, expected).scores()
    coded = {q: score for q, (score, _) in scored.items()}
    causes = [(q, cause) for q, (_, found) in scored.items() for cause in found]
    shown = {
        q.name: {label: brief(got["value"], 4) for label, got in reference.shown(q).items()}
        for q in master.written
    }
    answers = written.read(master, cells, submission.student, shown, drawn=run.drawn)

    at_stake = draw or any(coded[q.name].mark < q.points for q in master.coded)
    troubles = run.troubles if at_stake else []
    flags = _flags(run, coded, causes)
    flags += [
        f"the machine may be at fault ({t}), so the next run marks it again" for t in troubles
    ]
    flags += [f"{q}: {note}" for q, answer in answers.items() for note in answer.notes]
    kept = None if troubles or any(cause.retry for _, cause in causes) else key
    return Result(name, True, student_id, flags, run.errors[:10], coded, answers, kept)


def _flags(run: runner.Run, coded: dict[str, Score], causes: list[tuple[str, Cause]]) -> list[str]:
    flags = [f"lost a step to {cause}" for cause in run.lost]
    if coded and all(score.blank for score in coded.values()):
        flags.append("no code question was attempted")
    for text in dict.fromkeys(cause.text for _, cause in causes if cause.flagged):
        questions = ", ".join(q for q, cause in causes if cause.text == text)
        flags.append(f"{questions}: {text.rstrip('.')}")
    if not any("ModuleNotFoundError" in flag for flag in flags):
        flags += [error for error in run.errors if "ModuleNotFoundError" in error][:1]
    return flags


def _resembles(master: Master, cells: list[Cell]) -> bool:
    return any(master.title in cell.source for cell in cells) or master.title == master.name
