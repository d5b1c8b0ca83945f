"""Binder's environment is a lean part of the one that the book is tested in."""

import re
import sys
import tomllib
from importlib.metadata import packages_distributions
from pathlib import Path

from packaging.requirements import Requirement
from packaging.utils import canonicalize_name

ROOT = Path(__file__).parents[2]


def pins(path):
    """The version of each package, on the Python that Binder is asked for."""
    python = (ROOT / ".binder/runtime.txt").read_text("utf-8").strip().removeprefix("python-")
    binder = {"python_version": python, "python_full_version": f"{python}.0"}
    lines = (ROOT / path).read_text("utf-8").splitlines()
    listed = [Requirement(line) for line in lines if line and not line.startswith(("#", "-"))]
    return {
        pin.name: pin.specifier for pin in listed if not pin.marker or pin.marker.evaluate(binder)
    }


def test_binder_pins_the_versions_that_are_tested():
    assert pins(".binder/requirements.txt").items() - pins("requirements.txt").items() == set()


def test_binder_has_everything_that_genlib_needs():
    project = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))["project"]
    needed = {Requirement(line).name for line in project["dependencies"]}
    assert needed - pins(".binder/requirements.txt").keys() == set()


def test_binder_has_everything_that_a_page_imports_in_a_cell_or_offers_for_pasting():
    imported = set()
    for path in [*ROOT.glob("book/**/*.ipynb"), ROOT / "book/guide/students.md"]:
        pattern = r'(?m)^\s*"?\s*(?:from (\w+)[\w.]* import |import (\w+))'
        imported.update(map("".join, re.findall(pattern, path.read_text("utf-8"))))
    assert "sklearn" in imported
    owners = packages_distributions()
    outside = imported - sys.stdlib_module_names - {"genlib"}
    needed = {canonicalize_name(owners[module][0]) for module in outside}
    assert needed - pins(".binder/requirements.txt").keys() == set()
