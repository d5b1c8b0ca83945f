"""Every pinned package installs without a compiler. This asks the package index."""

import os
import subprocess

import pytest
from uv import find_uv_bin

from book._tools.inputs import ROOT
from tests.needs import missing

PLATFORMS = [
    "x86_64-manylinux_2_28",
    "aarch64-manylinux_2_28",
    "x86_64-apple-darwin",
    "aarch64-apple-darwin",
    "x86_64-pc-windows-msvc",
]


def has_wheels(requirements, python, platform):
    target = f"--python-version={python}", f"--python-platform={platform}"
    done = subprocess.run(
        [find_uv_bin(), "pip", "compile", "-", "--only-binary=:all:", "--quiet", *target],
        input=requirements,
        env=os.environ | {"MACOSX_DEPLOYMENT_TARGET": "13.0"},
        capture_output=True,
        text=True,
    )
    if done.returncode and "No solution found" not in done.stderr:
        missing(f"The package index could not be asked: {done.stderr}")
    print(done.stderr)
    return done.returncode == 0


@pytest.mark.parametrize("platform", PLATFORMS)
@pytest.mark.parametrize("python", ["3.11", "3.12", "3.13", "3.14", "3.15"])
def test_every_pin_has_a_wheel(python, platform):
    pins = (ROOT / "requirements.txt").read_text("utf-8").replace("-e .", "")
    assert has_wheels(pins, python, platform)


def test_a_pin_without_a_wheel_is_noticed():
    assert not has_wheels("numpy==2.4.6", "3.15", PLATFORMS[0])
