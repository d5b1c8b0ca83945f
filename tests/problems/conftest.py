import pytest

from tests.chapters.conftest import chapter_of
from tests.problems import sitting


@pytest.fixture
def sit(request):
    """Sits the problem that the test is named after, in the chapter that its file is."""
    name = request.function.__name__.removeprefix("test_")
    folder = sitting.LONG if request.path.parent.match(sitting.LONG) else sitting.SHORT
    return lambda solve: sitting.sit(chapter_of(request), name, solve, folder)
