"""Score the code questions of one notebook, and give the cause of each loss."""

import re
import textwrap
from collections.abc import Mapping
from dataclasses import dataclass, field

from genlib.coursework.checks.values import Outcome, agree, difference, recognise
from genlib.coursework.errors import CourseworkError
from genlib.coursework.grading.causes import Cause, Inquiry, listed
from genlib.coursework.notebooks import Cell, typed_id, with_id
from genlib.coursework.results import Checked, Score
from genlib.coursework.running import runner
from genlib.coursework.running.kernel import Limits
from genlib.coursework.setting.master import Master, is_scheme
from genlib.coursework.setting.reference import Reference, Requests
from genlib.coursework.setting.scheme import Check, CodeQuestion

MAX_REPLAYS = 3

Outcomes = dict[str, list[Outcome]]


def by_question(questions: list[CodeQuestion], run: runner.Run) -> Outcomes:
    outcomes = iter(run.outcomes)
    return {q.name: [next(outcomes) for _ in q.checks] for q in questions}


@dataclass
class Scorer:
    """A notebook that has run, and a reference that has just been solved for the same id."""

    master: Master
    cells: list[Cell]
    files: Mapping[str, bytes]
    requests: Requests
    limits: Limits
    run: runner.Run
    reference: Reference
    expected: Outcomes
    _short: list[CodeQuestion] = field(default_factory=list)
    _replays: dict[tuple[str, ...], Outcomes] = field(default_factory=dict)

    def __post_init__(self) -> None:
        self._inquiry = Inquiry(self.master, self.cells, self.run)

    def scores(self) -> dict[str, tuple[Score, list[Cause]]]:
        outcomes = by_question(self.master.coded, self.run)
        return {q.name: self._score(q, outcomes[q.name]) for q in self.master.coded}

    def _passed(self, question: CodeQuestion, got: list[Outcome]) -> list[bool]:
        tolerances = [check.tolerance for check in question.checks]
        return list(map(agree, got, self.expected[question.name], tolerances))

    def _mark(self, question: CodeQuestion, got: list[Outcome]) -> float:
        passed = self._passed(question, got)
        return sum(check.points for check, ok in zip(question.checks, passed, strict=True) if ok)

    def _score(self, question: CodeQuestion, final: list[Outcome]) -> tuple[Score, list[Cause]]:
        got, causes = self._better_moment(question, final)
        mark, passed = self._mark(question, got), self._passed(question, got)
        if mark < question.points:
            lost = [outcome for outcome, ok in zip(got, passed, strict=True) if not ok]
            causes += self._inquiry.causes(question, lost)
            causes += self._earlier_slip(question, mark)
            self._short.append(question)
        no_value = all("blank" in outcome for outcome in got)
        mistake = None if no_value or all(passed) else self._mistake(question, got)
        rows = zip(question.checks, passed, got, self.expected[question.name], strict=True)
        checks = [self._checked(*row) for row in rows]
        texts = [cause.text for cause in causes]
        return Score(mark, no_value and not causes, mistake, checks, texts), causes

    def _better_moment(
        self, question: CodeQuestion, final: list[Outcome]
    ) -> tuple[list[Outcome], list[Cause]]:
        """The outcomes at the end or, if they earn more, those from when ``check`` last ran."""
        earlier = [outcome.get("earlier", outcome) for outcome in final]
        if self._mark(question, earlier) <= self._mark(question, final):
            return final, []
        changed = {str(name) for outcome in final for name in outcome.get("changed", [])}
        text = (
            f'Later code changes {listed(changed)}, so this was marked as it stood when check("'
            f'{question.name}") ran.'
        )
        return earlier, [Cause(text, flagged=True)]

    def _mistake(self, question: CodeQuestion, got: list[Outcome]) -> str | None:
        known = {m.feedback: self.reference.rerun(question, m) for m in question.mistakes}
        tolerances = [check.tolerance for check in question.checks]
        return recognise(got, self.expected[question.name], known, tolerances)

    def _checked(self, check: Check, passed: bool, got: Outcome, right: Outcome) -> Checked:
        return Checked(
            code="" if check.hidden else textwrap.dedent(check.code).strip(),
            points=check.points,
            passed=passed,
            detail="" if passed else difference(got, right, check.tolerance),
            hint="" if passed else check.hint,
            about=check.about or (self._about(check) if check.hidden else ""),
        )

    def _about(self, check: Check) -> str:
        needs = self.master.needs(check.code)
        inputs = ", on inputs drawn at random" if re.search(r"\brng\b", check.code) else ""
        return f"your {listed(needs) if needs else 'answer'}{inputs}"

    def _earlier_slip(self, question: CodeQuestion, mark: float) -> list[Cause]:
        """Blame earlier answers only if this one uses them, and does better with right ones."""
        names = self._inquiry.names_behind(question) - self.master.answers(question)
        used = [q for q in self._short if self.master.answers(q) & names]
        outcomes = self._replay(used).get(question.name) if used else None
        if outcomes is None or (better := self._mark(question, outcomes)) <= mark:
            return []
        slips = " and ".join(q.name for q in used)
        answers = listed(names & {name for q in used for name in self.master.answers(q)})
        text = (
            f"This uses your {answers} from {slips}. With {slips} put right, it would earn "
            f"{better:g} out of {question.points:g}."
        )
        return [Cause(text)]

    def _replay(self, mended: list[CodeQuestion]) -> Outcomes:
        """Run the notebook again, with the master's answers to these questions.

        That kernel is given part of the solution, so nothing from it is shown or earns a mark.
        """
        key = tuple(q.name for q in mended)
        if key not in self._replays and len(self._replays) < MAX_REPLAYS and not self.run.lost:
            master = self.master
            before = master.cells[: master.answer_cells[key[-1]][-1] + 1]
            code = [cell.source for cell in before if cell.kind == "code" and not is_scheme(cell)]
            sources = [with_id(source, typed_id(self.cells)) for source in code]
            names = sorted({name for q in mended for name in master.answers(q)})
            later = master.coded[master.coded.index(mended[-1]) + 1 :]
            asked = [request for q in later for request in self.requests[q.name]]
            try:
                run = runner.run(
                    self.cells, asked, self.files, self.limits, substitute=(sources, names)
                )
                self._replays[key] = by_question(later, run)
            except CourseworkError:  # no mark depends on this run
                self._replays[key] = {}
        return self._replays.get(key, {})
