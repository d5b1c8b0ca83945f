"""A notebook runs as it would in Jupyter."""

import base64
import io

import pytest
from matplotlib.image import imread

from genlib.coursework.notebooks import Cell
from genlib.coursework.running import runner
from genlib.coursework.running.kernel import Limits
from genlib.coursework.setting import handout
from tests.coursework.support import not_on_windows

pytestmark = not_on_windows

# Each sets its own name to 1. A form feed divides cells.
SOUND = {
    "awaited": "import asyncio\nawaited = await asyncio.sleep(0, 1)",
    "tried": "try:\n    import absent\nexcept ImportError:\n    %pip install absent\n    tried = 1",
    "captured": "%%capture\n%pip install absent\n!pip install absent\ncaptured = 1",
    "timed": "%%time\n!{__import__('sys').executable} -m pip install absent\ntimed = 1",
    "spawned": "import subprocess, sys\nspawned = 1 + subprocess.call(['pip', 'install', 'absent'])"
    " + subprocess.call([sys.executable, '-m', 'pip', 'install', 'absent'])",
    "mentioned": "def f():\n    !echo pip install\n    return 1\nmentioned = f()",
    "future": "from __future__ import annotations\fdef g(x: Absent): return 1\nfuture = g(0)",
    "last": "3 - 2\flast = _",
    "quiet": "1\f2;\fquiet = _",
    "filed": "%%writefile own.py\none = 1\ffrom own import one as filed",
    "shelled": "said = !echo 1\nshelled = int(said[0])",
    "source": "import inspect\ndef h(): pass  # own\nsource = inspect.getsource(h).count('own')",
    "fresh": "%matplotlib inline\nimport matplotlib.pyplot as plt\nplt.plot([1])\f"
    "plt.plot([2])\nplt.show()\nplt.plot([3])\nfresh = len(plt.gca().lines)",
}
FAULTY = {
    "after": "1 / 0\nafter = 1",
    "inside": "%%time\n[][0]\ninside = 1",
    "unknown": "%absent\nunknown = 1",
}
PLOTS = {
    "plt.plot([1, 2]);": 1,
    "plt.plot([1])\nplt.show()\nplt.plot([2])\nplt.show()": 2,
    "fig, ax = plt.subplots(figsize=(60, 3))\nfig": 1,
    "fig": 1,
    "from genlib.notebook import figure\nown, a, b = figure('Up.', 'Down.')\ndisplay(own)": 2,
    "for n in range(6):\n    plt.subplots()": 4,
    "plt.plot([1])\nplt.close()": 0,
}


@pytest.fixture(scope="module")
def run():
    answers = SOUND | FAULTY
    sources = ["import matplotlib.pyplot as plt", *PLOTS]
    sources += [part for source in answers.values() for part in source.split("\f")]
    cells = [Cell("code", source) for source in sources]
    cells += handout.for_students([], "http://127.0.0.1/")
    checks = [("evaluate", name, [name], 0) for name in answers]
    checks += [("evaluate", "plt.plot([1]); len(plt.gca().lines)", [], 0)] * 2
    return runner.run(cells, checks, {}, Limits(), draw=range(2, len(PLOTS) + 2))


@pytest.mark.parametrize(("number", "name"), list(enumerate(SOUND | FAULTY)))
def test_the_answer_is_set(run, number, name):
    assert run.outcomes[number] == {"value": 1}


def test_only_real_errors_are_reported(run):
    kinds = [error.split(": ")[1] for error in run.errors]
    assert kinds == ["ZeroDivisionError", "IndexError", "UsageError"]


def test_a_check_does_not_draw_on_the_figure_of_another(run):
    assert run.outcomes[-2:] == [{"value": 1}] * 2


def test_the_cells_asked_for_are_drawn_and_no_others(run):
    counts = {number: len(pictures) for number, pictures in run.drawn.items()}
    assert counts == {number: count for number, count in enumerate(PLOTS.values(), 2) if count}
    for address in (address for pictures in run.drawn.values() for address in pictures):
        png = base64.b64decode(address.removeprefix("data:image/png;base64,"))
        pixels = imread(io.BytesIO(png))
        assert max(pixels.shape) <= 1000
        assert pixels[..., :3].min() < 0.9 < pixels[..., 3].min()
