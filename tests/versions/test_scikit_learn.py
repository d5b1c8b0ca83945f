"""Before version 1.6, scikit-learn had another way of asking what kind of model it is given."""

import os
import subprocess

import pytest

from book._tools.inputs import ROOT
from tests.needs import missing

# This case is scikit-learn's own model, which in these versions draws a warning from SciPy.
NOT_OURS = "tests/test_interchange.py::test_classifiers_score_alike_in_both[Pipeline]"


@pytest.mark.parametrize("version", ["1.4.2", "1.5.2"])
def test_our_models_work_in_its_tools(colab_python, version, tmp_path):
    def python(*arguments):
        environ = os.environ | {"PYTHONPATH": str(tmp_path)}
        command = [colab_python, *arguments]
        return subprocess.run(command, cwd=ROOT, env=environ, capture_output=True, text=True)

    options = "--no-deps", "--no-compile", "--only-binary=:all:", f"--target={tmp_path}"
    if (install := python("-m", "pip", "install", *options, f"scikit-learn=={version}")).returncode:
        missing(f"scikit-learn {version} could not be installed: {install.stderr[-300:]}")
    assert python("-c", "import sklearn; print(sklearn.__version__)").stdout.strip() == version
    alone = "-o", "addopts=", "-p", "no:cacheprovider"
    done = python("-m", "pytest", *alone, "tests/test_interchange.py", "--deselect", NOT_OURS)
    assert done.returncode == 0, done.stdout
