"""Each chapter's wall time and peak memory in a real kernel, as a student would run it.

    python -m benchmarks.chapters [NAME ...]

The time is that of all the cells, imports included, once the kernel has started. An explorable
draws only its first state, as it does in Jupyter. The memory is the kernel's largest resident size,
which needs Linux or macOS.
"""

import sys
import time
from pathlib import Path

import nbformat
from nbclient import NotebookClient

from book._tools.runs import ENCRYPTED

CHAPTERS = Path(__file__).resolve().parents[1] / "book/chapters"
PEAK = "import resource; print(resource.getrusage(resource.RUSAGE_SELF).ru_maxrss)"
PEAK_UNIT = 1 if sys.platform == "darwin" else 1024  # bytes


def measure(path):
    """Seconds and bytes. The file is left as it is."""
    notebook = nbformat.read(path, as_version=4)
    notebook.cells.append(nbformat.v4.new_code_cell(PEAK))
    starts = []
    NotebookClient(
        notebook,
        kernel_name="python3",
        config=ENCRYPTED,
        resources={"metadata": {"path": path.parent}},
        on_cell_execute=lambda **_: starts.append(time.perf_counter()),
    ).execute()
    return starts[-1] - starts[0], int(notebook.cells[-1].outputs[0].text) * PEAK_UNIT


def main(names):
    known = {path.stem: path for path in sorted(CHAPTERS.glob("*.ipynb"))}
    if unknown := set(names) - set(known):
        sys.exit(f"No chapter is called {min(unknown)}. Choose from: {', '.join(known)}.")
    print(f"{'chapter':<32}{'seconds':>9}{'peak MB':>9}")
    for name in names or known:
        seconds, peak = measure(known[name])
        print(f"{name:<32}{seconds:>9.1f}{peak / 1e6:>9.0f}", flush=True)


if __name__ == "__main__":
    main(sys.argv[1:])
