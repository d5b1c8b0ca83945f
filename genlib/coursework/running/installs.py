"""Make every way of installing a package succeed, and do nothing."""

import re
from pathlib import Path
from typing import Any

FOLDER = "installers"

_MAGICS = "pip", "conda", "mamba", "micromamba", "uv"
_PROGRAMS = *_MAGICS, "pip3", "apt", "apt-get"
_INSTALL = re.compile(rf"\b({'|'.join(_PROGRAMS)})\b.*\b(un)?install\b")


def write_stand_ins(folder: Path) -> None:
    """Programs, and a module for ``python -m pip``, that come first on a kernel's paths."""
    (folder / FOLDER).mkdir()
    (folder / FOLDER / "pip.py").write_text("def main(*arguments):\n    return 0\n")
    for name in _PROGRAMS:
        (folder / FOLDER / name).write_text("#!/bin/sh\n")
        (folder / FOLDER / name).chmod(0o755)


def disarm(shell: Any) -> None:
    """Skip IPython's own forms, which may name an installer by its full path."""
    for name in _MAGICS:
        shell.register_magic_function(lambda line: None, "line", name)
    system = shell.system
    shell.system = lambda command: None if _INSTALL.search(command) else system(command)
