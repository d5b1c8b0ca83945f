"""How far a student's kernel is kept from the rest of the machine."""

import functools
import os
import shutil
import site
import subprocess
import sys
import tempfile
from pathlib import Path

import genlib
from genlib.coursework.errors import CourseworkError
from genlib.coursework.running import installs

LEVELS = {
    "bubblewrap": "student code has no network, and sees only Python, system files and its folder",
    "limits": "time and memory are limited, but student code can use your files and the network",
}

_PACKAGE = Path(genlib.__file__).parent
_SYSTEM = ("/usr", "/bin", "/lib", "/lib64", "/etc/alternatives", "/etc/fonts", "/etc/ld.so.cache")


def readable() -> list[str]:
    """What a kernel inside bubblewrap can read."""
    return [*_SYSTEM, sys.base_prefix, sys.prefix, site.getusersitepackages(), str(_PACKAGE)]


def wrap(command: list[str], folder: Path) -> list[str]:
    """The command, to be run inside bubblewrap with only this folder writable."""
    options = ["--unshare-all", "--die-with-parent", "--new-session", "--cap-drop", "ALL"]
    options += ["--unsetenv", "JPY_PARENT_PID", "--proc", "/proc", "--dev", "/dev"]
    for path in readable():
        options += ["--ro-bind-try", path, path]
    options += ["--bind", str(folder), str(folder), "--chdir", str(folder), "--remount-ro", "/"]
    return [shutil.which("bwrap") or "bwrap", *options, *command]


def environment(folder: Path) -> dict[str, str]:
    """A kernel's variables. None of the lecturer's own is passed on, since some hold keys."""
    stand_ins = str(folder / installs.FOLDER)
    return {
        "PATH": os.pathsep.join([stand_ins, str(Path(sys.executable).parent), os.defpath]),
        "PYTHONPATH": os.pathsep.join([stand_ins, str(_PACKAGE.parent)]),
        "PYTHONUSERBASE": site.getuserbase(),
        "PYTHONUTF8": "1",
        "PYTHONHASHSEED": "0",
        "MPLBACKEND": "module://genlib.coursework.running.backend",
        "JPY_PARENT_PID": str(os.getpid()),  # the kernel ends if the marker is killed
        **dict.fromkeys(["HOME", "TMPDIR", "MPLCONFIGDIR", "IPYTHONDIR"], str(folder)),
        **dict.fromkeys(["OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS", "MKL_NUM_THREADS"], "1"),
    }


@functools.cache
def bubblewrap_works() -> bool:
    """Whether Python starts inside bubblewrap here. Many containers forbid it."""
    if not shutil.which("bwrap"):
        return False
    with tempfile.TemporaryDirectory() as folder:
        command = wrap([sys.executable, "-c", "pass"], Path(folder))
        return subprocess.run(command, capture_output=True).returncode == 0


def choose(wanted: str) -> str:
    """The level to use on this machine, where ``wanted`` is a level or "auto"."""
    if wanted == "bubblewrap" and not bubblewrap_works():
        raise CourseworkError(
            "bubblewrap is not installed on the marking machine, or may not run there. Install "
            "it, or accept weaker isolation with --isolation limits."
        )
    return "bubblewrap" if wanted != "limits" and bubblewrap_works() else "limits"
