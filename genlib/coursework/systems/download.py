"""List the files of a folder or a zip, within limits. Nothing is unpacked under its own path."""

import contextlib
import functools
import re
import unicodedata
import zipfile
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from pathlib import Path

from genlib.coursework.errors import CourseworkError

MB = 2**20
MAX_FILE_BYTES = 25 * MB
MAX_TOTAL_BYTES = 2048 * MB
MAX_FILES = 20_000

# Moodle puts a name first, and a name may begin with a full stop.
_LITTER = re.compile(
    r"__MACOSX|\._.*|\.(?!.*_assignsubmission_).*|Thumbs\.db|desktop\.ini|__pycache__"
)


@dataclass(frozen=True)
class File:
    parts: list[str]
    size: int
    read: Callable[[], bytes]


@contextlib.contextmanager
def opened(source: Path) -> Iterator[list[File]]:
    """The files, which can be read until the block ends."""
    if source.is_dir():
        found = [f for f in sorted(source.rglob("*")) if f.is_symlink() or not f.is_dir()]
        yield within_limits([_on_disk(file, source) for file in found], source)
        return
    try:
        archive = zipfile.ZipFile(source)
    except zipfile.BadZipFile as error:
        raise CourseworkError(
            f"{source} is neither a folder nor a complete zip file. Give the zip as it was "
            "downloaded, or a folder that holds the notebooks."
        ) from error
    with archive:
        yield _unwrapped(within_limits(listing(archive), source))


def _on_disk(file: Path, source: Path) -> File:
    def read() -> bytes:
        if file.is_symlink() or not file.is_file():
            raise OSError("links and special files are not followed")
        return file.read_bytes()

    return File(_parts(file.relative_to(source).as_posix()), file.lstat().st_size, read)


def listing(archive: zipfile.ZipFile) -> list[File]:
    def read(info: zipfile.ZipInfo) -> bytes:
        if info.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
            raise OSError("it uses an unusual compression, whose size cannot be limited")
        with archive.open(info) as file:
            return file.read(MAX_FILE_BYTES)  # the declared size may be false

    return [
        File(_parts(info.filename), info.file_size, functools.partial(read, info))
        for info in archive.infolist()
        if not info.filename.endswith(("/", "\\"))
    ]


def _parts(path: str) -> list[str]:
    path = unicodedata.normalize("NFC", path.encode(errors="replace").decode())
    return [part for part in re.split(r"[/\\]", path) if part not in ("", ".", "..")]


def within_limits(files: list[File], source: Path) -> list[File]:
    files = [f for f in files if f.parts and not any(map(_LITTER.fullmatch, f.parts))]
    total = sum(file.size for file in files if file.size <= MAX_FILE_BYTES)
    if len(files) > MAX_FILES or total > MAX_TOTAL_BYTES:
        raise CourseworkError(
            f"{source} holds {len(files):,} files and {total / MB:,.0f} MB, but the limits are "
            f"{MAX_FILES:,} files and {MAX_TOTAL_BYTES // MB:,} MB. Mark it in parts."
        )
    return files


def _unwrapped(files: list[File]) -> list[File]:
    """Drop the folder round everything that zipping a folder leaves."""
    tops = {file.parts[0] if len(file.parts) > 1 else "" for file in files}
    if len(tops) != 1 or "" in tops or "_assignsubmission_" in tops.pop():
        return files
    return [File(file.parts[1:], file.size, file.read) for file in files]
