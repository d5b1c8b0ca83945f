"""A lecturer's own folder, in which a student is ``s123.ipynb`` or ``s123/anything``."""

from pathlib import PurePosixPath

from genlib.coursework.systems.people import Sender


def identify(parts: list[str]) -> tuple[Sender, str, str]:
    """Whose file this is, what they called it, and its path."""
    student = parts[0] if len(parts) > 1 else PurePosixPath(parts[0]).stem
    return Sender("folder", student), parts[-1], "/".join(parts)
