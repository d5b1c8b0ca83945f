"""Sort the files of a folder, or of a Canvas or Moodle zip, by student.

Nothing is unpacked under its own path: files are read into memory and keep only their last name.
"""

import functools
import io
import re
import unicodedata
import zipfile
from collections.abc import Callable
from dataclasses import dataclass, field
from pathlib import Path

from genlib.coursework.errors import CourseworkError

MB = 2**20
MAX_FILE_BYTES = 25 * MB
MAX_TOTAL_BYTES = 2048 * MB
MAX_FILES = 20_000

_LITTER = re.compile(r"__MACOSX|\..*|Thumbs\.db|desktop\.ini|__pycache__")
_MOODLE = re.compile(r"(?P<name>.*)_(?P<id>\d+)_assignsubmission_(?:file|onlinetext)_?(?P<file>.*)")
_CANVAS = re.compile(
    r"(?:(?:LATE_)?anon_(?:LATE_)?(?P<anonymous>[^_]+)|(?P<name>[^_]+?)_(?:LATE_)?(?P<id>\d+))"
    r"_(?:\d+_(?P<file>.+)|(?:text|link)\.html)"
)


@dataclass
class Submission:
    """One student's files. ``paths`` has each one's name as the learning system gave it."""

    student: str
    name: str = ""
    late: bool = False
    files: dict[str, bytes] = field(default_factory=dict)
    paths: dict[str, str] = field(default_factory=dict)
    problems: list[str] = field(default_factory=list)


@dataclass(frozen=True)
class _Entry:
    parts: list[str]
    size: int
    read: Callable[[], bytes]


def collect(source: Path) -> list[Submission]:
    """Each student's submission, in order of id."""
    if source.is_dir():
        files = [f for f in sorted(source.rglob("*")) if f.is_symlink() or not f.is_dir()]
        entries = [
            _Entry(
                _parts(f.relative_to(source).as_posix()),
                f.lstat().st_size,
                functools.partial(_read_file, f),
            )
            for f in files
        ]
        submissions = _sort(_within_limits(entries, source))
    else:
        try:
            with zipfile.ZipFile(source) as archive:
                entries = _within_limits(_listing(archive), source)
                submissions = _sort(_unwrapped(entries))
        except zipfile.BadZipFile as error:
            raise CourseworkError(
                f"{source} is neither a folder nor a complete zip file. Give the zip as it was "
                "downloaded, or a folder that holds the notebooks."
            ) from error
    if not submissions:
        raise CourseworkError(f"There are no submissions in {source}.")
    return submissions


def _read_file(file: Path) -> bytes:
    if file.is_symlink() or not file.is_file():
        raise OSError("links and special files are not followed")
    return file.read_bytes()


def _listing(archive: zipfile.ZipFile) -> list[_Entry]:
    def read(info: zipfile.ZipInfo) -> bytes:
        if info.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
            raise OSError("it uses an unusual compression, whose size cannot be limited")
        with archive.open(info) as file:
            return file.read(MAX_FILE_BYTES)  # the declared size may be false

    return [
        _Entry(_parts(info.filename), info.file_size, functools.partial(read, info))
        for info in archive.infolist()
        if not info.filename.endswith(("/", "\\"))
    ]


def _parts(path: str) -> list[str]:
    path = unicodedata.normalize("NFC", path.encode(errors="replace").decode())
    return [part for part in re.split(r"[/\\]", path) if part not in ("", ".", "..")]


def _within_limits(entries: list[_Entry], source: Path) -> list[_Entry]:
    entries = [e for e in entries if e.parts and not any(map(_LITTER.fullmatch, e.parts))]
    total = sum(entry.size for entry in entries if entry.size <= MAX_FILE_BYTES)
    if len(entries) > MAX_FILES or total > MAX_TOTAL_BYTES:
        raise CourseworkError(
            f"{source} holds {len(entries):,} files and {total / MB:,.0f} MB, but the limits are "
            f"{MAX_FILES:,} files and {MAX_TOTAL_BYTES // MB:,} MB. Mark it in parts."
        )
    return entries


def _unwrapped(entries: list[_Entry]) -> list[_Entry]:
    """Drop the folder round everything that zipping a folder leaves."""
    tops = {entry.parts[0] if len(entry.parts) > 1 else "" for entry in entries}
    if len(tops) != 1 or "" in tops or _MOODLE.fullmatch(tops.pop()):
        return entries
    return [_Entry(entry.parts[1:], entry.size, entry.read) for entry in entries]


def _sort(entries: list[_Entry]) -> list[Submission]:
    found: dict[str, Submission] = {}
    for entry in entries:
        owner, file, path = _identify(entry.parts)
        submission = found.setdefault(owner.student, owner)
        submission.late |= owner.late
        _add(submission, file, path, entry)
    return [found[student] for student in sorted(found)]


def _identify(parts: list[str]) -> tuple[Submission, str, str]:
    """Whose file this is, what they called it, and what the learning system calls it."""
    for depth, part in enumerate(parts):
        if moodle := _MOODLE.fullmatch(part):
            file = parts[-1] if depth < len(parts) - 1 else moodle["file"] or part
            return Submission(moodle["id"], moodle["name"]), file, "/".join(parts[depth:])
    if canvas := _CANVAS.fullmatch(parts[-1]):
        late = "LATE" in parts[-1].removesuffix(canvas["file"] or "").split("_")
        owner = Submission(canvas["id"] or canvas["anonymous"], canvas["name"] or "", late)
        return owner, canvas["file"] or parts[-1], parts[-1]
    student = parts[0] if len(parts) > 1 else Path(parts[0]).stem
    return Submission(student), parts[-1], "/".join(parts)


def _add(submission: Submission, file: str, path: str, entry: _Entry, nested: bool = False) -> None:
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
                inside = _listing(archive)
                room = MAX_FILE_BYTES - sum(map(len, submission.files.values()))
                if len(inside) > 1000 or sum(inner.size for inner in inside) > room:
                    raise OSError(f"it holds over 1,000 files or {MAX_FILE_BYTES // MB} MB")
                for inner in _within_limits(inside, Path(file)):
                    _add(submission, inner.parts[-1], path, inner, nested=True)
        else:
            submission.files[name] = entry.read()
    except Exception as error:  # zipfile has a different exception for each kind of damage
        submission.problems.append(f"{file} was not read: {error}")
