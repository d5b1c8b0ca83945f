"""A Jupyter kernel in a temporary folder, from which only JSON comes back.

Only the shell channel is connected, so no amount of output can reach the marker.
"""

import contextlib
import functools
import json
import os
import shutil
import signal
import subprocess
import sys
import tempfile
import weakref
from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import zmq
from jupyter_client.connect import write_connection_file
from jupyter_client.session import Session

from genlib.coursework.checks.values import Outcome
from genlib.coursework.errors import CourseworkError
from genlib.coursework.running import installs, sandbox
from genlib.coursework.running.timer import Timer, kernel_process

# On a busy machine, a step may take this many times its limit on the wall clock.
PATIENCE = 5

_START_SECONDS = 120
_FULL_DISK_BYTES = 2**20
_MAX_MESSAGE_BYTES = 16 * 2**20
# ipykernel starts much sooner when it cannot find its debugger.
_LAUNCH = """
import runpy, sys
sys.modules["debugpy"] = None
runpy.run_module("ipykernel_launcher", run_name="__main__", alter_sys=True)
"""


@dataclass(frozen=True)
class Limits:
    """Seconds for each step, gigabytes for each kernel, and the isolation wanted."""

    timeout: float = 20
    memory: float = 4
    isolation: str = "auto"


class KernelLost(Exception):
    """A step ran out of time or killed the kernel, which is now closed.

    ``by_machine`` says that the machine may be to blame, so that another try might succeed.
    """

    def __init__(self, cause: str, *, by_machine: bool = False) -> None:
        super().__init__(cause)
        self.by_machine = by_machine


def require_posix() -> None:
    """Refuse a system on which a kernel cannot be ended with all that it started."""
    if not hasattr(os, "killpg"):
        raise CourseworkError("Releasing and marking need Linux or macOS. On Windows, use WSL.")


class Kernel:
    """A running kernel whose working folder holds ``files``. Its steps have taken ``seconds``."""

    def __init__(self, files: Mapping[str, bytes], limits: Limits) -> None:
        require_posix()
        self._timeout = limits.timeout
        wrapped = sandbox.choose(limits.isolation) == "bubblewrap"
        self._cleanup = contextlib.ExitStack()
        weakref.finalize(self, self._cleanup.close)
        temporary = tempfile.TemporaryDirectory(prefix="genlib-", ignore_cleanup_errors=True)
        self._folder = folder = Path(self._cleanup.enter_context(temporary))
        installs.write_stand_ins(folder)
        (folder / "work").mkdir()
        for name, data in files.items():
            (folder / "work" / name).parent.mkdir(parents=True, exist_ok=True)
            (folder / "work" / name).write_bytes(data)
        for cache in _font_caches():
            shutil.copy(cache, folder)
        self._launch(folder, wrapped)
        self._kernel = None
        self.seconds = 0.0
        try:
            outcome = self.ask("start", "work", int(limits.memory * 2**30), timeout=_START_SECONDS)
        except KernelLost as error:
            outcome = {"error": str(error)}
        if outcome:
            self.close()
            raise CourseworkError(f"A Python kernel would not start: {outcome['error']}.")
        self._kernel, self.seconds = kernel_process(self._process.pid), 0.0

    @property
    def disk_is_full(self) -> bool:
        return shutil.disk_usage(self._folder).free < _FULL_DISK_BYTES

    def close(self) -> None:
        """End the kernel, and delete its folder."""
        self._cleanup.close()

    def _launch(self, folder: Path, wrapped: bool) -> None:
        self._session = Session(key=os.urandom(16).hex().encode())
        file, ports = write_connection_file(
            str(folder / "kernel.json"),
            ip=str(folder / "k"),
            transport="ipc",
            key=self._session.key,
        )
        command = [sys.executable, "-c", _LAUNCH, "-f", file]
        command += ["--HistoryManager.enabled=False", "--IPKernelApp.capture_fd_output=False"]
        self._process = subprocess.Popen(
            sandbox.wrap(command, folder) if wrapped else command,
            cwd=folder,
            env=sandbox.environment(folder),
            stdin=subprocess.DEVNULL,
            stdout=subprocess.DEVNULL,
            stderr=subprocess.DEVNULL,
            start_new_session=True,
        )
        self._cleanup.callback(_kill, self._process)
        self._socket: zmq.Socket[bytes] = zmq.Context.instance().socket(zmq.DEALER)
        self._cleanup.callback(self._socket.close, 0)
        self._socket.setsockopt(zmq.MAXMSGSIZE, _MAX_MESSAGE_BYTES)
        self._socket.setsockopt(zmq.RECONNECT_IVL, 10)
        self._socket.connect(f"ipc://{folder / 'k'}-{ports['shell_port']}")

    def ask(self, *request: Any, timeout: float | None = None) -> Outcome:
        """Call a function of the probe, by name, and return its outcome."""
        probe = "__import__('genlib.coursework.running.probe', fromlist=['serve'])"
        code = f"{probe}.serve({json.dumps(request)!r})"
        replies = self._send(code, timeout or self._timeout, silent=True)
        return replies[-1] if replies else {"error": "the kernel gave no reply"}

    def execute(self, source: str) -> list[Outcome]:
        """Run a cell as Jupyter does, and return each ``error`` with the names that it ``sets``."""
        return self._send(source, self._timeout, silent=False)

    def _send(self, code: str, seconds: float, *, silent: bool) -> list[Outcome]:
        content = {"code": code, "silent": silent, "allow_stdin": False, "stop_on_error": False}
        self._session.send(self._socket, "execute_request", content)
        try:
            self._wait(seconds)
            return self._receive()
        except KernelLost:
            self.close()
            raise

    def _wait(self, seconds: float) -> None:
        timer, late = Timer(self._kernel), f"a time-out after {seconds:g} seconds"
        try:
            while not self._socket.poll(50):
                if (code := self._process.poll()) is not None:
                    raise _crash(code)
                timer.look()
                if timer.own > seconds:
                    raise KernelLost(late)
                if timer.wall > PATIENCE * seconds:
                    raise KernelLost(f"{late}, on a busy machine", by_machine=True)
        finally:
            self.seconds += max(timer.own, timer.wall / PATIENCE)

    def _receive(self) -> list[Outcome]:
        try:
            message: Any = self._session.recv(self._socket)[1]
            ours = [p for p in message["content"]["payload"] if p["source"] == "genlib"]
            return [dict(json.loads(payload["outcome"])) for payload in ours]
        except (ValueError, LookupError, TypeError, RecursionError) as error:
            raise KernelLost("a reply from the kernel that could not be read") from error


def _crash(code: int) -> KernelLost:
    if code in (-9, 128 + 9):  # SIGKILL, as Python and bubblewrap report it
        cause = "the system ending the kernel, perhaps for want of memory"
        return KernelLost(f"a crash ({cause})", by_machine=True)
    return KernelLost("a crash of the kernel")


def _kill(process: subprocess.Popen[bytes]) -> None:
    assert sys.platform != "win32"  # so that mypy passes there too
    with contextlib.suppress(ProcessLookupError, PermissionError):
        os.killpg(process.pid, signal.SIGKILL)
    process.wait()


@functools.cache
def _font_caches() -> list[Path]:
    """matplotlib's list of fonts, which each new kernel would otherwise spend seconds making."""
    import matplotlib.font_manager

    return list(Path(matplotlib.get_cachedir()).glob("fontlist-*.json"))
