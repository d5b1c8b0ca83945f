"""Forbidden calls, in one notebook that has every way of making or avoiding them."""

import pytest

from genlib.coursework.notebooks import Cell
from genlib.coursework.running import runner
from genlib.coursework.running.kernel import Limits
from tests.coursework.support import not_on_windows

pytestmark = not_on_windows

FORBID = [
    "numpy.median",
    "statistics",
    "genlib.KNNRegressor",
    "numpy.hypot",
    "sorted",
    "sklearn.metrics",
]
OWN = "np.sort(x)[1]"
USES = {
    "direct": "def {f}(x):\n    return np.median(x)",
    "alias": "from numpy import median as m\ndef {f}(x):\n    y = m(x)\n    return y",
    "helper": "def h(x):\n    return np.median(x)\ndef {f}(x):\n    return h(x)",
    "looked_up": "def {f}(x):\n    return getattr(np, 'med' + 'ian')(x)",
    "passed_on": "def {f}(x):\n    return np.apply_along_axis(np.median, 0, x)",
    "renamed": "{f} = np.median",
    "partial": "import functools\n{f} = functools.partial(np.median, axis=0)",
    "module": "def {f}(x):\n    from statistics import median_low\n    return median_low(x)",
    "cls": "def {f}(x):\n    return genlib.KNNRegressor(3).fit(x, x).predict([0])[0]",
    "decorated": "from sklearn.metrics import max_error as e\ndef {f}(x):\n    return e([0], [2])",
    "ufunc": "def {f}(x):\n    return np.hypot(x[2], 0)",
    "builtin": "def {f}(x):\n    return sorted(x)[1]",
    "own_file": "from mine import middle as {f}",
    "loop": "def {f}(x):\n    out = []\n    for _ in x:\n        out.append(np.median(x))\n"
    "    return out[0]",
    "variable": "def g(x):\n    return np.median(x)\nstep = g(data)\n{f} = step + 0",
}
FAIR = {
    "other_cell": f"def {{f}}(x):\n    return {OWN}\nprint({{f}}(data) == np.median(data))",
    "asserted": f"def {{f}}(x):\n    y = {OWN}\n    assert y == np.median(x)\n    return y",
    "compared": f"def {{f}}(x):\n    y, z = {OWN}, 0\n    known = np.median(x)\n"
    "    np.testing.assert_equal(y, known)\n    if y != known:\n        print('no')\n    return y",
    "not_reached": f"def {{f}}(x, lib=False):\n    return np.median(x) if lib else {OWN}",
    "same_name": f"def median(x):\n    return {OWN}\ndef {{f}}(x):\n    return median(x)",
    "inside_module": "from sklearn.dummy import DummyRegressor as D\n"
    "def {f}(x):\n    return 2 + D().fit(x, x).score(x, x)",
    "inside_library": "def {f}(x):\n    return np.nanmedian(x)",
    "variable_from_method": "{f} = data.mean()",
    "variable_redone": "{f} = np.median(data)\n{f} = np.sort(data)[1]\n{f} == np.median(data)",
}


@pytest.fixture(scope="module")
def outcomes():
    answers = USES | FAIR
    sources = ["import genlib, numpy as np\ndata = np.array([3.0, 1, 2])"]
    sources += [source.format(f=name) for name, source in answers.items()]
    checks = [
        ("evaluate", name if "variable" in name else f"{name}(data)", [name], 0, name, FORBID)
        for name in answers
    ]
    files = {"mine.py": b"import numpy\ndef middle(x):\n    return numpy.median(x)"}
    run = runner.run([Cell("code", source) for source in sources], checks, files, Limits())
    assert not run.errors
    return dict(zip(answers, run.outcomes, strict=True))


@pytest.mark.parametrize("name", USES)
def test_an_answer_that_comes_from_a_forbidden_call_is_refused(outcomes, name):
    named = {"module": 1, "cls": 2, "ufunc": 3, "builtin": 4, "decorated": 5}
    assert outcomes[name] == {"forbidden": FORBID[named.get(name, 0)]}


@pytest.mark.parametrize("name", FAIR)
def test_an_answer_of_ones_own_stands(outcomes, name):
    assert outcomes[name] == {"value": 2}
