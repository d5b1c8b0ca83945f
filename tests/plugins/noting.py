"""Noting which files are read, through Python's audit events."""

import os
import sys
from contextlib import contextmanager

_open_lists = []


def note(*paths):
    """Say that another program, such as a browser, is about to read these files."""
    for read in _open_lists:
        read.update(os.path.realpath(os.fsdecode(path)) for path in paths)


def _audit(event, arguments):
    if not _open_lists:
        return
    if event == "open" and not isinstance(arguments[0], int):
        note(arguments[0])
    elif event == "subprocess.Popen":  # a program reads the files named on its command line
        _, command, folder, _ = arguments
        words = command if isinstance(command, list | tuple) else [command]
        note(*(os.path.join(folder or "", os.fsdecode(word)) for word in words))


@contextmanager
def noting():
    """Gather the paths that any thread reads within the block."""
    _open_lists.append(set())
    try:
        yield _open_lists[-1]
    finally:
        _open_lists.pop()


sys.addaudithook(_audit)
