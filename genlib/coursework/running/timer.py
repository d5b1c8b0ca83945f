"""Time a step by what its kernel was given, so that a busy machine costs a student nothing."""

import contextlib
import time

import psutil


def kernel_process(pid: int) -> psutil.Process | None:
    """The Python in a process that was started, which may be inside bubblewrap."""
    with contextlib.suppress(psutil.Error):
        started = psutil.Process(pid)
        family = started.children(recursive=True) if started.name() == "bwrap" else [started]
        return next((process for process in family if process.name() != "bwrap"), None)
    return None


class Timer:
    """``own`` is the seconds in which a process computed or slept, and ``wall`` is all of them."""

    def __init__(self, process: psutil.Process | None) -> None:
        self._process = process
        self._start = time.monotonic()
        self._waited = 0.0
        self._last: tuple[float, float] | None = None

    @property
    def wall(self) -> float:
        return time.monotonic() - self._start

    @property
    def own(self) -> float:
        return self.wall - self._waited

    def look(self) -> None:
        """Leave out the time since the last look for which the process was ready, but not run."""
        if self._process is None:
            return
        with contextlib.suppress(psutil.Error):
            wall, used = self.wall, sum(self._process.cpu_times()[:2])
            if self._last and self._process.status() != psutil.STATUS_SLEEPING:
                passed, given = wall - self._last[0], used - self._last[1]
                self._waited += max(passed - given, 0)
            self._last = wall, used
