"""Work out which system a download came from, and sort its files by sender."""

import hashlib
import io
import zipfile
from dataclasses import dataclass, field
from pathlib import Path

from genlib.coursework.errors import CourseworkError
from genlib.coursework.systems import canvas, download, folder, moodle
from genlib.coursework.systems.download import MAX_FILE_BYTES, MB, File
from genlib.coursework.systems.people import Person, Sender, System


@dataclass
class Submission:
    """One sender's files, in memory under their last names. ``paths`` has the download's names."""

    student: str
    sender: Sender = Sender("folder", "")
    files: dict[str, bytes] = field(default_factory=dict)
    paths: dict[str, str] = field(default_factory=dict)
    problems: list[str] = field(default_factory=list)

    @property
    def notebooks(self) -> list[str]:
        """Their names. A browser may have added another ending."""
        return [name for name in self.files if ".ipynb" in name.lower()]

    def digest(self) -> str:
        """Changes with what the files hold, whatever they are called."""
        each = sorted(hashlib.sha256(data).digest() for data in self.files.values())
        return hashlib.sha256(b"".join(each)).hexdigest()[:16]


def collect(
    source: Path, system: System | None = None, people: dict[str, Person] | None = None
) -> list[Submission]:
    """Each submission, in order of id. ``people`` are those of Canvas's gradebook, by id."""
    with download.opened(source) as files:
        if not files:
            raise CourseworkError(f"There are no submissions in {source}.")
        system = system or _detect(files, people or {})
        if system == "canvas" and (
            pair := canvas.clash([f.parts[-1] for f in files], people or {})
        ):
            raise CourseworkError(
                f"Read as Canvas's, {pair[0]} and {pair[1]} give one id to two names. Add "
                "Canvas's gradebook with --sheet, and any --groups. If the files are your own, add "
                "--system folder."
            )
        found: dict[str, Submission] = {}
        for file in files:
            _file_under_sender(found, file, system, people or {})
    return [found[student] for student in sorted(found)]


def _detect(files: list[File], people: dict[str, Person]) -> System:
    """The system whose names most senders' files have."""
    theirs = {found[0] for file in files if (found := moodle.identify(file.parts))}
    rest = [file for file in files if not moodle.identify(file.parts)]
    if len(theirs) >= len({file.parts[0] for file in rest}):
        return "moodle"
    # Canvas's zip is flat. In a folder, a name that merely could be Canvas's is a student's own.
    fitting = [
        file
        for file in rest
        if any(len(file.parts) == 1 or r.likely for r in canvas.readings(file.parts[-1]))
    ]
    names, nested = [f.parts[-1] for f in fitting], any(len(f.parts) > 1 for f in fitting)
    if nested and (len(set(names)) < len(names) or canvas.clash(names, people)):
        return "folder"
    return "canvas" if 2 * len(fitting) >= len(rest) else "folder"


def _file_under_sender(
    found: dict[str, Submission], file: File, system: System, people: dict[str, Person]
) -> None:
    named = moodle.identify(file.parts) if system == "moodle" else None
    named = canvas.identify(file.parts, people) if system == "canvas" else named
    sender, name, path = named or folder.identify(file.parts)
    submission = found.setdefault(sender.id, Submission(sender.id, sender))
    if system == "moodle" and sender != submission.sender:
        raise CourseworkError(
            f"{path} and {[*submission.paths.values()][0]} have one number, but may be from "
            "different people. Mark one download, and put any added file in its sender's folder."
        )
    if named and (sender.late or submission.sender.system == "folder"):
        submission.sender = sender
    if not named and system != "folder":
        submission.problems.append(f"{path} is not named as {system.title()} names its files")
    _add(submission, name, path, file)


def _add(submission: Submission, file: str, path: str, entry: File, nested: bool = False) -> None:
    name = file = file.lstrip(".")[-100:] or "file"
    while name in submission.paths:
        name = f"{len(submission.paths)}-{name}"
    submission.paths[name] = path
    try:
        if entry.size > MAX_FILE_BYTES:
            raise OSError(
                f"it is {entry.size / MB:,.1f} MB, over the {MAX_FILE_BYTES // MB} MB limit"
            )
        if file.lower().endswith(".zip") and not nested:
            with zipfile.ZipFile(io.BytesIO(entry.read())) as archive:
                inside = download.listing(archive)
                room = MAX_FILE_BYTES - sum(map(len, submission.files.values()))
                if len(inside) > 1000 or sum(inner.size for inner in inside) > room:
                    raise OSError(f"it holds over 1,000 files or {MAX_FILE_BYTES // MB} MB")
                for inner in download.within_limits(inside, Path(file)):
                    _add(submission, inner.parts[-1], path, inner, nested=True)
        else:
            submission.files[name] = entry.read()
    except Exception as error:  # zipfile has a different exception for each kind of damage
        submission.problems.append(f"{file} was not read: {error}")
