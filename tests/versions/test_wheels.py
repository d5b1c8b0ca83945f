"""Every pinned package installs without a compiler. This asks the package index."""

import subprocess
import tomllib

import pytest
from packaging import tags
from packaging.pylock import PackageWheel, Pylock
from uv import find_uv_bin

from book._tools.inputs import ROOT
from tests.needs import missing


def linux(machine):
    names = "manylinux1", "manylinux2014", *(f"manylinux_2_{glibc}" for glibc in range(5, 29))
    return "linux", "Linux", "posix", machine, [f"{name}_{machine}" for name in names]


def mac(machine):
    return "darwin", "Darwin", "posix", machine, list(tags.mac_platforms((13, 0), machine))


MACHINES = {
    "Linux": linux("x86_64"),
    "Linux on Arm": linux("aarch64"),
    "Intel Mac": mac("x86_64"),
    "Arm Mac": mac("arm64"),
    "Windows": ("win32", "Windows", "nt", "AMD64", ["win_amd64"]),
}


def on_offer(pins):
    """Every file that the index has for these pins."""
    options = "--no-deps", "--universal", "--python-version=3.11", "--format=pylock.toml"
    command = [find_uv_bin(), "pip", "compile", "-", *options]
    done = subprocess.run(command, input=pins, capture_output=True, encoding="utf-8")
    assert "No solution found" not in done.stderr, done.stderr
    if done.returncode:
        missing(f"The package index could not be asked: {done.stderr}")
    return Pylock.from_dict(tomllib.loads(done.stdout))


def without_wheels(files, minor, machine):
    *values, platforms = MACHINES[machine]
    names = "sys_platform", "platform_system", "os_name", "platform_machine"
    markers = dict(zip(names, values, strict=True))
    markers |= {"python_version": f"3.{minor}", "python_full_version": f"3.{minor}.9"}
    usable = [
        *tags.cpython_tags((3, minor), [f"cp3{minor}"], platforms),
        *tags.compatible_tags((3, minor), f"cp3{minor}", platforms),
    ]
    chosen = files.select(environment=markers, tags=usable)
    return [package.name for package, file in chosen if not isinstance(file, PackageWheel)]


@pytest.fixture(scope="module")
def files():
    return on_offer((ROOT / "requirements.txt").read_text("utf-8").replace("-e .", ""))


@pytest.mark.parametrize("machine", MACHINES)
@pytest.mark.parametrize("minor", range(11, 16), ids="3.{}".format)
def test_every_pin_has_a_wheel(files, minor, machine):
    assert without_wheels(files, minor, machine) == []


def test_a_pin_without_a_wheel_is_noticed():
    files = on_offer("numpy==2.4.6\nargon2-cffi-bindings==26.2.0")
    assert without_wheels(files, 15, "Windows") == ["numpy"]
    assert without_wheels(files, 12, "Intel Mac") == ["argon2-cffi-bindings"]
