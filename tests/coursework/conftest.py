import pytest

from tests.coursework.course import Course, without_kernels, work
from tests.coursework.support import REFUSED, WINDOWS, cells_of, example_cells, genlib, write


@pytest.fixture(scope="package", autouse=True)
def home(tmp_path_factory):
    """Keeps the secret out of the real configuration folder."""
    folder = tmp_path_factory.mktemp("home")
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr("click.get_app_dir", lambda name: str(folder / name))
        yield folder


@pytest.fixture(scope="session")
def master(tmp_path_factory):
    return write(tmp_path_factory.mktemp("master") / "errors.ipynb", example_cells())


@pytest.fixture(scope="session")
def released(master):
    if WINDOWS:
        pytest.skip(REFUSED)
    result = genlib("release", master, "--out", master.parent / "out", "--variants", 10)
    assert result.exit_code == 0, result.output
    return master.parent / "out"


@pytest.fixture(scope="session")
def blank(released):
    return cells_of(released / "student/errors.ipynb")


@pytest.fixture
def course(tmp_path, monkeypatch):
    """Makes a course on a stand-in system, in which everyone has handed in."""
    if WINDOWS:
        pytest.skip(REFUSED)
    without_kernels(monkeypatch)

    def make(kind, students):
        system = kind(students)
        for student in students:
            system.submit(student, work(student.group or student.first))
        return Course(tmp_path, system)

    return make
