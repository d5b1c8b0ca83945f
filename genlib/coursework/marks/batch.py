"""Mark a class in parallel, storing each result as it arrives."""

import contextlib
import dataclasses
import hashlib
from collections.abc import Iterator
from pathlib import Path

import joblib

from genlib.coursework.errors import CourseworkError
from genlib.coursework.marks import store
from genlib.coursework.marks.grading import grade, reference_for
from genlib.coursework.running import sandbox
from genlib.coursework.running.kernel import Limits
from genlib.coursework.setting.master import Master
from genlib.coursework.setting.reference import requests_for
from genlib.coursework.systems.submissions import Submission


@dataclasses.dataclass(frozen=True)
class Batch:
    """A class's submissions, and everything that decides their marks."""

    master: Master
    submissions: list[Submission]
    secret: bytes
    limits: Limits
    folder: Path

    def _key(self, submission: Submission) -> str:
        files = [(name, hashlib.sha256(data).digest()) for name, data in submission.files.items()]
        inputs = self.master.digest, self.secret, self.limits.timeout, self.limits.memory
        described = dataclasses.replace(submission, files={})
        return hashlib.sha256(repr((inputs, files, described)).encode()).hexdigest()

    def previous_students(self) -> list[str]:
        """Who was in the folder's last run. Refuses a folder that holds another assignment."""
        before = store.load(self.folder / "class.json")
        if before and before["name"] != self.master.name and before["title"] != self.master.title:
            raise CourseworkError(
                f"{self.folder} holds the marks of {before['name']}, not {self.master.name}. "
                "Give each assignment its own --out folder."
            )
        return list(before.get("students", []))

    def pending(self) -> list[Submission]:
        """The submissions that have no stored result from these same inputs."""
        return [
            submission
            for submission in self.submissions
            if store.load(store.result_path(self.folder, submission.student)).get("key")
            != self._key(submission)
        ]

    def mark(self, pending: list[Submission], jobs: int) -> Iterator[str]:
        """Mark these, and yield each student's id once their result is safely stored."""
        master, limits = self.master, self.limits
        self.record(complete=False)
        with contextlib.closing(reference_for(master, limits)) as reference:
            reference.solve("", requests_for(master, self.secret, ""))  # a broken master stops here
            # Workers get each student's seeds, and never the secret.
            tasks = (
                joblib.delayed(grade)(
                    master, s, requests_for(master, self.secret, s.student), limits, self._key(s)
                )
                for s in pending
            )
            done = joblib.Parallel(jobs, batch_size=1, return_as="generator")(tasks)
            for s, result in zip(pending, done, strict=True):
                stored = dataclasses.asdict(result) | {"student": s.student, "name": s.name}
                stored |= {"late": s.late, "path": s.paths[result.file]}
                for name, a in result.written.items():
                    stored["written"][name] |= {
                        "label": a.first_label,
                        "found": not a.notes,
                        "text": "\n".join(p.content for p in a.parts if p.kind == "markdown"),
                        "images": [p.content for p in a.parts if p.kind == "picture"],
                    }
                store.save(store.result_path(self.folder, s.student), stored)
                yield s.student

    def record(self, *, complete: bool) -> None:
        """Record the class and its questions, so that exporting needs no master."""
        master = self.master
        record = {
            "complete": complete,
            "name": master.name,
            "title": master.title,
            "points": {question.name: question.points for question in master.questions.values()},
            "written": {
                q.name: {
                    "rubric": q.rubric,
                    "model": master.model_answer(q),
                    "ask": master.prompt(q),
                }
                for q in master.written
            },
            "students": [submission.student for submission in self.submissions],
        }
        store.save(self.folder / "class.json", store.load(self.folder / "class.json") | record)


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
