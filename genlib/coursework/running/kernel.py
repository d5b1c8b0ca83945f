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
import time
import weakref
from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import zmq
from jupyter_client.connect import write_connection_file
from jupyter_client.session import Session

from genlib.coursework.errors import CourseworkError
from genlib.coursework.running import sandbox
from genlib.coursework.values import Outcome

_START_SECONDS = 120
_MAX_MESSAGE_BYTES = 16 * 2**20


@dataclass(frozen=True)
class Limits:
    """Seconds for each step, gigabytes for each kernel, and the isolation wanted."""

    timeout: float = 20
    memory: float = 4
    isolation: str = "auto"


class KernelLost(Exception):
    """A step ran out of time or killed the kernel, which is now closed."""


def require_posix() -> None:
    """Refuse a system on which a kernel cannot be ended with all that it started."""
    if not hasattr(os, "killpg"):
        raise CourseworkError("Releasing and marking need Linux or macOS. On Windows, use WSL.")


class Kernel:
    """A running kernel whose working folder holds ``files``."""

    def __init__(self, files: Mapping[str, bytes], limits: Limits) -> None:
        require_posix()
        self._timeout = limits.timeout
        wrapped = sandbox.choose(limits.isolation) == "bubblewrap"
        self._cleanup = contextlib.ExitStack()
        weakref.finalize(self, self._cleanup.close)
        temporary = tempfile.TemporaryDirectory(prefix="genlib-", ignore_cleanup_errors=True)
        folder = Path(self._cleanup.enter_context(temporary))
        (folder / "work").mkdir()
        for name, data in files.items():
            (folder / "work" / name).parent.mkdir(parents=True, exist_ok=True)
            (folder / "work" / name).write_bytes(data)
        for cache in _font_caches():
            shutil.copy(cache, folder)
        self._launch(folder, wrapped)
        try:
            outcome = self.ask("start", "work", int(limits.memory * 2**30), timeout=_START_SECONDS)
        except KernelLost as error:
            outcome = {"error": str(error)}
        if outcome:
            self.close()
            raise CourseworkError(f"A Python kernel would not start: {outcome['error']}.")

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
        command = [sys.executable, "-m", "ipykernel_launcher", "-f", file]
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
        content = {"code": code, "silent": True, "allow_stdin": False, "stop_on_error": False}
        self._session.send(self._socket, "execute_request", content)
        try:
            self._wait(timeout or self._timeout)
            return self._receive()
        except KernelLost:
            self.close()
            raise

    def _wait(self, seconds: float) -> None:
        deadline = time.monotonic() + seconds
        while not self._socket.poll(50):
            if self._process.poll() is not None:
                raise KernelLost("a crash of the kernel")
            if time.monotonic() > deadline:
                raise KernelLost(f"a time-out after {seconds:g} seconds")

    def _receive(self) -> Outcome:
        try:
            message: Any = self._session.recv(self._socket)[1]
            ours = [p for p in message["content"]["payload"] if p["source"] == "genlib"]
            return dict(json.loads(ours[-1]["outcome"]))
        except (ValueError, LookupError, TypeError, RecursionError) as error:
            raise KernelLost("a reply from the kernel that could not be read") from error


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
