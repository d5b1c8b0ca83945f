"""Mark a class in parallel, storing each result as it arrives."""

import contextlib
import dataclasses
import functools
import hashlib
from collections.abc import Iterator

import joblib

from genlib.coursework.errors import CourseworkError, Unreadable
from genlib.coursework.grading.submission import grade, reference_for
from genlib.coursework.marks import labels, owners
from genlib.coursework.marks.assignment import describe
from genlib.coursework.marks.folder import Folder
from genlib.coursework.marks.owners import Owner
from genlib.coursework.notebooks import read_cells, typed_id
from genlib.coursework.results import Result
from genlib.coursework.running import sandbox
from genlib.coursework.running.kernel import Limits
from genlib.coursework.setting.master import Master
from genlib.coursework.setting.reference import Requests, requests_for
from genlib.coursework.student import normalise_id
from genlib.coursework.systems.people import Person
from genlib.coursework.systems.submissions import Submission

RULES = 3  # goes up when the marker would give some stored result differently


@dataclasses.dataclass
class Batch:
    """One run: a download, and everything that decides its marks.

    The folder's class stays as it was until ``finish``, so that what is typed in the meantime, or
    after an interruption, is read as its typist meant it.
    """

    master: Master
    submissions: list[Submission]
    secret: bytes
    limits: Limits
    folder: Folder

    def start(self, people: list[Person]) -> None:
        """Recognise the senders, each of whom is then marked under their handle."""
        record, master = self.folder.record, self.master
        named = record.assignment.name == master.name or record.assignment.title == master.title
        if record.owners and not named:
            raise CourseworkError(
                f"{self.folder.path} holds the marks of {record.assignment.name}, not "
                f"{master.name}. Give each assignment its own --out folder."
            )
        group_of = {person.id: person.group for person in people}
        self.owners = [_arrival(s, group_of.get(s.sender.id, "")) for s in self.submissions]
        owners.recognise(self.owners, record.owners)
        for submission, owner in zip(self.submissions, self.owners, strict=True):
            submission.student = owner.handle

    @functools.cached_property
    def _master_digest(self) -> str:
        return self.master.digest

    def _key(self, submission: Submission) -> str:
        files = [(name, hashlib.sha256(data).digest()) for name, data in submission.files.items()]
        inputs = RULES, self._master_digest, self.secret, self.limits.timeout, self.limits.memory
        described = submission.student, submission.problems
        return hashlib.sha256(repr((inputs, files, described)).encode()).hexdigest()

    def pending(self) -> list[Submission]:
        """The submissions that have no stored result from these same inputs."""
        return [
            submission
            for submission in self.submissions
            if (self.folder.result(submission.student) or Result("")).key != self._key(submission)
        ]

    def mark(self, pending: list[Submission], jobs: int) -> Iterator[str]:
        """Mark these, and yield each handle once its result is safely stored."""
        master, limits, secret = self.master, self.limits, self.secret
        self.folder.record.complete = False
        self.folder.save()
        with contextlib.closing(reference_for(master, limits)) as reference:
            reference.solve("", requests_for(master, secret, ""))  # a broken master stops here
            # Workers get each student's seeds, and never the secret.
            tasks = (
                joblib.delayed(_task)(
                    master, s, requests_for(master, secret, s.student), limits, self._key(s)
                )
                for s in pending
            )
            parallel = joblib.Parallel(jobs, batch_size=1, return_as="generator_unordered")
            for handle, result in parallel(tasks):
                self.folder.store(handle, result)
                yield handle

    def is_same_download(self) -> bool:
        before, now = (
            [(o.sender, o.work) for o in side] for side in (self.folder.record.present, self.owners)
        )
        return before == now

    def finish(self) -> None:
        """Make this download the folder's class. The caller saves it."""
        record = self.folder.record
        typed_labels = {subject for subject, _ in self.folder.ledger.history}
        for owner in self.owners:
            result = self.folder.result(owner.handle)
            assert result
            owner.typed_id = normalise_id(result.typed_id)
            owner.checked = {name: score.mark for name, score in result.coded.items()}
            labels.assign(owner, result, typed_labels)
        record.assignment = describe(self.master, record.assignment.id)
        record.owners = [*{owner.handle: owner for owner in record.owners + self.owners}.values()]
        record.present, record.complete = self.owners, True


def _arrival(submission: Submission, group: str) -> Owner:
    found = ""
    for name in submission.notebooks:
        with contextlib.suppress(Unreadable):
            found = normalise_id(typed_id(read_cells(submission.files[name]))) or found
    return Owner("", submission.sender, submission.paths, submission.digest(), found, group)


def _task(
    master: Master, submission: Submission, requests: Requests, limits: Limits, key: str
) -> tuple[str, Result]:
    return submission.student, grade(master, submission, requests, limits, key)


@contextlib.contextmanager
def workers(cluster: str | None, isolation: str) -> Iterator[set[str]]:
    """Point joblib at this machine or at a Dask cluster, and yield the isolation levels there."""
    if cluster is None:
        yield {sandbox.choose(isolation)}
        return
    try:
        from distributed import Client
    except ImportError as error:
        raise CourseworkError("--cluster needs Dask: pip install distributed") from error
    client = Client(cluster)  # type: ignore[no-untyped-call]
    with client, joblib.parallel_config(backend="dask"):
        levels = set(client.run(sandbox.choose, isolation).values())
        if not levels:
            raise CourseworkError(f"The cluster at {cluster} has no workers. Start some first.")
        yield levels
