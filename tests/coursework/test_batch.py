import os
import signal
import subprocess
import sys
import time

import joblib
import pytest

from genlib.coursework.errors import Unreadable
from genlib.coursework.notebooks import Cell
from genlib.coursework.running import runner
from genlib.coursework.running.kernel import Limits
from genlib.coursework.setting.master import read_master
from genlib.coursework.setting.reference import requests_for
from tests.coursework.support import (
    answered,
    edited,
    example_cells,
    fill_written,
    genlib,
    marks,
    not_on_windows,
    rows,
    write,
)

pytestmark = not_on_windows


def small_class(folder, blank, size):
    for number in range(size):
        write(folder / "in" / f"s{number}.ipynb", answered(blank, f"s{number}"))
    return folder / "in"


def test_killed_marking_resumes_and_keeps_manual_marks(master, blank, tmp_path):
    work, out = small_class(tmp_path, blank, 3), tmp_path / "out"
    arguments = ["mark", master, work, "--out", out, "--jobs", 1, "--secret", tmp_path / "secret"]
    command = [sys.executable, "-c", "from genlib.coursework.cli import main; main()"]
    environment = os.environ | {"TMPDIR": str(tmp_path.parent)}
    with subprocess.Popen([*command, *map(str, arguments)], env=environment) as process:
        while process.poll() is None and not list(out.glob("results/*.json")):
            time.sleep(0.02)
        process.send_signal(signal.SIGKILL)
    done = {path: path.stat().st_mtime_ns for path in out.glob("results/*.json")}
    assert 0 < len(done) < 3
    assert "unfinished" in genlib("export", out, master, "--out", tmp_path).output

    assert f"of which {3 - len(done)} to mark" in genlib(*arguments).output
    assert {path: path.stat().st_mtime_ns for path in done} == done
    assert [row["auto"] for row in marks(out).values()] == ["5"] * 3

    fill_written(out, "3", "Très bien")
    write(work / "s1.ipynb", answered(blank, "s1", q3="A second thought."))
    write(work / "s2.ipynb", answered(blank, "s2", q2="new_error = 1"))
    assert "of which 2 to mark" in genlib(*arguments).output
    assert [row["total"] for row in marks(out).values()] == ["8", "", "6"]
    assert [row["comment"] for row in rows(out / "written.csv")] == ["Très bien"] * 3 + [""]


def test_a_secret_is_made_once_and_its_place_is_given(master, tmp_path, monkeypatch):
    monkeypatch.setattr("click.get_app_dir", lambda name: str(tmp_path / name))
    (tmp_path / "in").mkdir()
    (tmp_path / "in/s1.pdf").write_text("no notebook")
    arguments = ["mark", master, tmp_path / "in", "--out", tmp_path / "out", "--jobs", 1]
    secret = tmp_path / "genlib/secret"
    assert str(secret) in genlib(*arguments).output
    assert secret.stat().st_mode & 0o777 == 0o600
    first = secret.read_bytes()
    again = genlib(*arguments, "--isolation", "limits").output
    assert "secret for" not in again
    assert "Isolation: limits" in again
    assert secret.read_bytes() == first
    assert not any(first.strip() in f.read_bytes() for f in (tmp_path / "out").rglob("*.*"))


def test_hidden_inputs_depend_on_the_secret_and_the_student(master):
    def seeds(secret, student):
        return [request[3] for request in requests_for(read_master(master), secret, student)["q1"]]

    visible, hidden = zip(seeds(b"a", "s1"), seeds(b"a", "s2"), seeds(b"b", "s1"), strict=True)
    assert len(set(visible)) == 1
    assert len(set(hidden)) == 3


def test_a_check_that_hangs_costs_only_itself():
    cells = [Cell("code", "def f(n):\n    while n:\n        pass\n    return 7")]
    checks = [("evaluate", code, ["f"], 0) for code in ("f(1)", "f(0)")]
    run = runner.run(cells, checks, {}, Limits(timeout=3))
    assert run.outcomes == [{"error": "a time-out after 3 seconds"}, {"value": 7}]


def test_a_notebook_that_never_ends_is_given_up(monkeypatch):
    monkeypatch.setattr(runner, "TIMEOUTS_IN_ALL", 1)
    with pytest.raises(Unreadable, match="still running"):
        runner.run([Cell("code", "import time" + "\ntime.sleep(0.1)" * 99)], [], {}, Limits(2))


def test_marking_runs_on_a_dask_cluster(master, blank, tmp_path):
    distributed = pytest.importorskip("distributed")
    work = small_class(tmp_path, blank, 2)
    with distributed.LocalCluster(
        n_workers=1, threads_per_worker=2, host="127.0.0.1", dashboard_address="127.0.0.1:0"
    ) as cluster:
        address = cluster.scheduler_address
        result = genlib("mark", master, work, "--out", tmp_path / "out", "--cluster", address)
        assert cluster.scheduler.n_tasks >= 2
    assert "Isolation: " in result.output
    assert [row["auto"] for row in marks(tmp_path / "out").values()] == ["5", "5"]


def test_output_among_the_submissions_is_refused(master, tmp_path):
    assert "must be outside" in genlib("mark", master, tmp_path, "--out", tmp_path / "out").output


def test_all_cores_are_used_by_default(master, tmp_path, monkeypatch):
    asked, parallel = [], joblib.Parallel
    monkeypatch.setattr(
        joblib, "Parallel", lambda n, **rest: asked.append(n) or parallel(1, **rest)
    )
    (tmp_path / "in").mkdir()
    (tmp_path / "in/s1.pdf").write_text("no notebook")
    genlib("mark", master, tmp_path / "in", "--out", tmp_path / "out")
    assert asked == [-1]


def test_data_that_breaks_the_solution_leaves_only_that_student_unmarked(blank, tmp_path):
    guard = ("new_error = np", "assert STUDENT_ID != 's0', 'degenerate'\nnew_error = np")
    master = write(tmp_path / "errors.ipynb", edited(example_cells(), guard))
    genlib("mark", master, small_class(tmp_path, blank, 2), "--out", tmp_path / "out", "--jobs", 1)
    unlucky, other = marks(tmp_path / "out").values()
    assert (unlucky["status"], unlucky["auto"], other["auto"]) == ("unmarked", "", "5")
    assert "degenerate" in unlucky["notes"]
