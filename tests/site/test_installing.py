"""A downloaded notebook's first cell, run by a Python that has everything but genlib."""

import json
import os
import re
import shutil
import subprocess
import sysconfig
import venv
import zipfile
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from threading import Thread

import pytest
from nbformat.v4 import new_notebook

from book._ext import wheel
from book._ext.downloads import standing_alone
from genlib._delivery import install

ROOT = Path(__file__).parents[2]
RUN = """
import sys
from IPython.core.interactiveshell import InteractiveShell

shell = InteractiveShell.instance()
shell.run_cell(sys.stdin.read()).raise_error()
shell.run_cell("import genlib; print('Year', genlib.YEAR, len(genlib.datasets.auto_mpg().y))")
"""
PIP_RAN = "you may need to restart the kernel"


class Lasting(SimpleHTTPRequestHandler):
    def end_headers(self):
        self.send_header("Cache-Control", "max-age=31536000")
        super().end_headers()

    def log_message(self, *_):
        pass


@pytest.fixture
def address(tmp_path):
    """A server of ``tmp_path / "site"`` that asks for its files to be cached for a year."""
    with ThreadingHTTPServer(("127.0.0.1", 0), partial(Lasting, directory=tmp_path)) as server:
        Thread(target=server.serve_forever, daemon=True).start()
        yield f"http://127.0.0.1:{server.server_port}/site/"
        server.shutdown()


@pytest.fixture
def publish(tmp_path, monkeypatch):
    """Puts a copy of genlib on the site, changed to say its year, and returns its version."""
    project = tmp_path / "project"
    shutil.copytree(ROOT / "genlib", project / "genlib")
    for name in ("README.md", "LICENSE", ".gitignore"):
        shutil.copy(ROOT / name, project)
    for module in (install, wheel):
        monkeypatch.setattr(module, "PACKAGE", project / "genlib")

    def publish_in(year, release="1.0.0"):
        settings = (ROOT / "pyproject.toml").read_text("utf-8")
        settings = re.sub(r"(?m)^version = .*", f'version = "{release}"', settings)
        (project / "pyproject.toml").write_text(settings, "utf-8")
        with (project / "genlib/__init__.py").open("a") as library:
            library.write(f"YEAR = {year}\n")
        return wheel.publish(tmp_path / "site")

    return publish_in


class Student:
    """An environment that borrows this one's packages, and an index that offers newer ones."""

    def __init__(self, folder):
        self.work, home, index = folder / "work", folder / "venv", folder / "index"
        self.work.mkdir()
        venv.create(home, symlinks=os.name != "nt")
        paths = sysconfig.get_paths("venv", {"base": home, "platbase": home})
        self.python, self.packages = Path(paths["scripts"], "python"), Path(paths["purelib"])
        (self.packages / "borrowed.pth").write_text(str(borrowed := folder / "borrowed"))
        borrowed.mkdir()
        for entry in Path(sysconfig.get_path("purelib")).iterdir():
            if not entry.name.startswith(("generalisation_book", "genlib")):
                (borrowed / entry.name).symlink_to(entry)
        for name in ("generalisation_book", "genlib", "numpy", "matplotlib", "ipywidgets"):
            newer(index, name)
        kept = {k: v for k, v in os.environ.items() if not k.startswith(("PIP_", "PYTHONPATH"))}
        self.environ = kept | {
            "PIP_CONFIG_FILE": os.devnull,
            "PIP_INDEX_URL": index.as_uri(),
            "PIP_CACHE_DIR": str(folder / "cache"),
            "PIP_DISABLE_PIP_VERSION_CHECK": "1",
            "PIP_NO_COMPILE": "0",  # pip reads this as the value of "compile"
            "IPYTHONDIR": str(folder / "ipython"),
        }

    def run(self, site, version):
        """What a notebook from that build prints, as far as its first use of genlib."""
        text = standing_alone(json.dumps(new_notebook()), "book/a", site, version, None)
        step = json.loads(text)["cells"][1]["source"]
        options = {"cwd": self.work, "env": self.environ, "input": step, "text": True}
        return subprocess.check_output([self.python, "-c", RUN], **options)

    def installed(self):
        return [path.stem for path in self.packages.glob("*.dist-info")]


def newer(index, name):
    """An empty package at version 99."""
    folder, file = index / name.replace("_", "-"), f"{name}-99-py3-none-any.whl"
    folder.mkdir(parents=True)
    (folder / "index.html").write_text(f'<!DOCTYPE html><a href="{file}">{file}</a>')
    with zipfile.ZipFile(folder / file, "w") as archive:
        info = f"{name}-99.dist-info"
        archive.writestr(f"{info}/METADATA", f"Metadata-Version: 2.1\nName: {name}\nVersion: 99\n")
        archive.writestr(f"{info}/WHEEL", "Wheel-Version: 1.0\nRoot-Is-Purelib: true\n")
        archive.writestr(f"{info}/RECORD", "")


@pytest.fixture
def student(tmp_path):
    if os.name == "nt":
        pytest.skip("borrowing packages needs symbolic links")
    return Student(tmp_path)


def test_a_notebook_gets_genlib_from_the_site_year_after_year(student, publish, address):
    first = publish(1)
    second = publish(2, "2.0.0")
    assert "Year 2 392" in student.run(address, first)  # its own wheel has gone
    assert student.installed() == [f"generalisation_book-{second}"]  # and nothing from the index

    said = student.run(address, second)
    assert "Year 2 392" in said and PIP_RAN not in said

    third = publish(3, "2.0.0")  # the library changes, and nobody renumbers it
    assert "Year 3 392" in student.run(address, third)
    assert student.installed() == [f"generalisation_book-{third}"]


@pytest.mark.parametrize("has_address", [False, True])
def test_a_wheel_beside_the_notebook_needs_no_site(
    student, publish, address, tmp_path, has_address
):
    version, site = publish(1), address if has_address else None
    shutil.move(tmp_path / "site/install" / install.wheel_name(version), student.work)
    assert "Year 1 392" in student.run(site, version)
    assert student.installed() == [f"generalisation_book-{version}"]
    assert PIP_RAN not in student.run(site, version)


def test_with_no_address_and_no_wheel_the_cell_says_what_is_missing(student):
    assert "its .whl file is not in this folder" in student.run(None, "1.0.0")


def test_an_editable_copy_is_never_replaced(student, publish, address, tmp_path):
    version = publish(2, "99.0")
    [record] = Path(sysconfig.get_path("purelib")).glob("generalisation_book-*.dist-info")
    shutil.copytree(record, student.packages / record.name)  # what `pip install -e .` wrote
    (student.packages / "editable.pth").write_text(str(tmp_path / "project"))
    shutil.copy(tmp_path / "site/install" / install.wheel_name(version), student.work)
    for site in (address, None):
        said = student.run(site, version)
        assert "Year 2 392" in said and PIP_RAN not in said


def test_the_wheel_is_the_same_at_every_build_and_replaces_the_last(publish, tmp_path):
    def files():
        return {path.name: path.read_bytes() for path in tmp_path.glob("site/install/*")}

    publish(1)
    version, first = publish(2), files()
    assert sorted(first) == [install.wheel_name(version), "index.html", "requirements.txt"]
    os.utime(tmp_path / "project/genlib/__init__.py", (1e9, 1e9))
    (tmp_path / "project/genlib/__pycache__").mkdir(exist_ok=True)
    (tmp_path / "project/genlib/__pycache__/new.pyc").touch()
    wheel.publish(tmp_path / "site")
    assert files() == first
