"""The files that a marking folder keeps between runs."""

import hashlib
import json
import os
import re
import secrets
from pathlib import Path
from typing import Any

from genlib.coursework.errors import CourseworkError

FORMAT = 1


def write(path: Path, data: bytes) -> None:
    """Replace a file in one step, so that being killed leaves either the old or the new."""
    path.parent.mkdir(parents=True, exist_ok=True)
    partial = path.with_name(f".{path.name}.partial")
    partial.write_bytes(data)
    partial.replace(path)


def save(path: Path, record: dict[str, Any]) -> None:
    write(path, json.dumps({**record, "format": FORMAT}, indent=1).encode())


def load(path: Path) -> dict[str, Any]:
    """A stored record, or an empty one if there is no such file."""
    try:
        record: dict[str, Any] = json.loads(path.read_bytes())
        found = record["format"]
    except FileNotFoundError:
        return {}
    except (ValueError, KeyError, TypeError) as error:
        raise CourseworkError(f"{path} is damaged. Delete it and run genlib mark again.") from error
    if found != FORMAT:
        raise CourseworkError(
            f"{path} has format {found}, but this genlib reads format {FORMAT}. Use the version "
            "that wrote it, or mark into a new folder."
        )
    return record


def file_name(student: str) -> str:
    """The student's id, changed only if a file system would not take it as a name."""
    safe = re.sub(r"[^\w@ .-]|^\.", "_", student)[:50]
    return safe if safe == student else f"{safe}-{hashlib.sha256(student.encode()).hexdigest()[:8]}"


def result_path(folder: Path, student: str) -> Path:
    return folder / "results" / f"{file_name(student)}.json"


def make_secret(path: Path) -> None:
    """Write a new secret that only its owner can read."""
    path.parent.mkdir(parents=True, exist_ok=True)
    with open(os.open(path, os.O_WRONLY | os.O_CREAT | os.O_EXCL, 0o600), "w") as file:
        file.write(secrets.token_hex(32) + "\n")


def read_secret(path: Path) -> bytes:
    secret = path.read_bytes().strip()
    if len(secret) < 16:
        raise CourseworkError(
            f"The secret in {path} has {len(secret)} characters, but needs at least 16. Delete the "
            "file to have a new one made."
        )
    return secret
