"""Signs that the marking machine, and not the notebook, made something fail."""

import errno
from collections.abc import Sequence

import psutil

from genlib.coursework.running.kernel import Kernel, Limits

_SHORTAGES = {
    errno.ENOSPC: "a full disk",
    errno.EDQUOT: "a full disk",
    errno.EIO: "a failing disk",
    errno.ENOMEM: "too little free memory",
    errno.ENFILE: "too many open files",
    errno.EAGAIN: "too many processes",
}


def troubles(errors: Sequence[str], kernel: Kernel, limits: Limits) -> set[str]:
    """What was short during a step that met these errors."""
    found = {text for n, text in _SHORTAGES.items() if any(f"[Errno {n}]" in e for e in errors)}
    if kernel.disk_is_full:  # the error may have been caught, or given other words
        found.add(_SHORTAGES[errno.ENOSPC])
    if any("MemoryError" in error for error in errors) and _free_memory() < limits.memory * 2**30:
        found.add(_SHORTAGES[errno.ENOMEM])
    if any("can't start new thread" in error for error in errors):
        found.add(_SHORTAGES[errno.EAGAIN])
    return found


def _free_memory() -> int:
    return int(psutil.virtual_memory().available)
