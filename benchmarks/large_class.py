"""The pages of a very large class: ``python -m benchmarks.large_class [STUDENTS]``.

Everyone gives assignment 1's model answers, with words and a 40 kB plot of their own. No code is
run, since ``benchmarks/marking.py`` times that.
"""

import base64
import dataclasses
import io
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from unittest import mock

import numpy as np
from matplotlib.image import imsave

from book._tools.browser import PATIENCE, launch
from genlib.coursework.answers import written
from genlib.coursework.cli import main as genlib
from genlib.coursework.marks import batch
from genlib.coursework.notebooks import read_cells, with_id
from genlib.coursework.results import Result, Score
from genlib.coursework.setting.master import read_master
from genlib.coursework.setting.versions import to_json, version

MASTER = Path(__file__).parents[1] / "book/coursework/masters/1-house-values.ipynb"


def notebook(cells, number):
    rng, picture = np.random.default_rng(number), io.BytesIO()
    imsave(picture, rng.random((100, 115, 3)))
    plot = f"![](data:image/png;base64,{base64.b64encode(picture.getvalue()).decode()})"
    own = []
    for cell in cells:
        source = with_id(cell.source, f"s{number}")
        if "# Answer to" in source:
            source += f"\n\nI found $E = {rng.random():.6f}$.\n\n" + plot * ("to q5" in source)
        own.append(dataclasses.replace(cell, source=source))
    return to_json(own)


def grade(master, submission, requests, limits, key):
    [(name, data)] = submission.files.items()
    coded = {q.name: Score(q.points, False, None, []) for q in master.coded}
    shown = {q.name: {} for q in master.written}
    answers = written.read(master, read_cells(data), submission.student, shown, {})
    return Result(name, True, submission.student, [], [], coded, answers, key)


def main(students):
    cells = version(read_master(MASTER), {}, solved=True)
    with tempfile.TemporaryDirectory() as temporary:
        work, out, secret = (Path(temporary, name) for name in ("in", "out", "secret"))
        work.mkdir()
        for number in range(students):
            (work / f"s{number}.ipynb").write_text(notebook(cells, number), "utf-8")
        arguments = ["mark", MASTER, work, "--out", out, "--secret", secret, "--jobs", 1]
        with mock.patch.object(batch, "grade", grade):
            genlib([*map(str, arguments)], standalone_mode=False)
        start = time.perf_counter()
        command = [Path(sys.executable).with_name("genlib"), "merge", out]
        subprocess.run(command, check=True, capture_output=True)
        print(f"genlib merge, which writes every page: {time.perf_counter() - start:.0f} s")
        shown = {
            "marking.html": "#answer .prose",
            "written/q5.html": "section[id] .prose",
            "summary.html": "table",
            "similar.html": "h1",
        }
        with launch() as browser:
            for name, selector in shown.items():
                with browser.new_page() as page:
                    start = time.perf_counter()
                    page.goto((out / name).as_uri(), timeout=PATIENCE)
                    page.locator(selector).first.wait_for()
                    size = (out / name).stat().st_size / 1e6
                    print(f"{name}: {size:.1f} MB, shown in {time.perf_counter() - start:.1f} s")


if __name__ == "__main__":
    main(int(sys.argv[1]) if sys.argv[1:] else 2000)
