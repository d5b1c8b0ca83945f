import os

import pytest

from book._tools.inputs import ROOT
from tests.needs import missing


@pytest.fixture(scope="session")
def colab_python():
    """The Python of the environment that run.py makes from colab.txt."""
    python = ROOT / ".venv/colab" / ("Scripts/python.exe" if os.name == "nt" else "bin/python")
    if not python.exists():
        missing("Colab's versions are installed by `python run.py test`, on Python 3.13 or earlier")
    return python
