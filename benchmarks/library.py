"""genlib beside its peers, on the same work: ``python -m benchmarks.library``.

It needs the packages in requirements.txt and benchmarks/requirements.txt. Every time is CPU time on
one thread, the least of up to 20 runs. A ratio is the peer's time over genlib's. The command fails
if any two answers disagree; a missed target is only reported.
"""

import os
import platform
import subprocess
import sys
import time
import tracemalloc
from importlib.metadata import version

import numpy as np
from threadpoolctl import threadpool_limits

from benchmarks.workloads import WORKLOADS

PACKAGES = "numpy", "scikit-learn", "mlxtend", "fairlearn"
SAME_TOOLS = "sklearn.linear_model, sklearn.metrics, sklearn.model_selection, sklearn.neighbors"


def timed(work):
    """The least CPU time of as many runs as fit in a second, and the answer."""
    times = []
    while len(times) < 20 and sum(times) < 1:
        start = time.process_time()
        answer = work()
        times.append(time.process_time() - start)
    return min(times), answer


def peak_bytes(work):
    """The most that Python and numpy held at once, beyond the input."""
    tracemalloc.start()
    work()
    _, peak = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    return peak


def import_time(modules):
    """The least CPU time of five fresh interpreters, without their own start."""
    code = f"from time import process_time as t; s = t(); import {modules}; print(t() - s)"
    settings = {"OPENBLAS_NUM_THREADS": "1", "OMP_NUM_THREADS": "1", "PYTHONDONTWRITEBYTECODE": ""}
    command = [sys.executable, "-c", code]  # the first run compiles, and the others reuse that
    return min(float(subprocess.check_output(command, env=os.environ | settings)) for _ in range(5))


def report(work, peer, ours, theirs, target):
    ratio = theirs / ours
    verdict = f"{target:g}x {'met' if ratio >= target else 'MISSED'}" if target else ""
    times = f"{1000 * ours:>11,.2f}{1000 * theirs:>11,.2f}"
    print(f"{work:<50}{peer:<26}{times}{ratio:>9.2f}x  {verdict}", flush=True)


def compare():
    print(f"\n{'work':<50}{'peer':<26}{'genlib, ms':>11}{'peer, ms':>11}{'ratio':>10}  target")
    for workload in WORKLOADS:
        work = workload(1)
        ours, answer = timed(work.ours)
        for peer in work.peers:
            theirs, expected = timed(peer.run)
            message = f"genlib and {peer.name} disagree on: {work.name}"
            np.testing.assert_allclose(answer, expected, 1e-6, work.atol, False, message)
            report(work.name, peer.name, ours, theirs, peer.target)
    ours = import_time("genlib")
    report("import genlib", "import sklearn", ours, import_time("sklearn"), 5)
    report("import genlib", "four sklearn modules", ours, import_time(SAME_TOOLS), None)
    report("import genlib", "import numpy", ours, import_time("numpy"), None)


def scale_up():
    print(f"\n{'genlib at the size above, then at ten times':<50}{'ms':>11}{'peak MB':>11}")
    for workload in WORKLOADS:
        for work in map(workload, (1, 10)):
            seconds, peak = timed(work.ours)[0], peak_bytes(work.ours)
            print(f"{work.name:<50}{1000 * seconds:>11,.2f}{peak / 1e6:>11,.1f}", flush=True)


def main():
    print(f"Python {platform.python_version()} on {platform.machine()}", end="; ")
    print(", ".join(f"{name} {version(name)}" for name in PACKAGES))
    with threadpool_limits(1):
        compare()
        scale_up()


if __name__ == "__main__":
    main()
