import pytest

from tests.chapters.conftest import chapter_of
from tests.problems import sitting


@pytest.fixture
def sit(request):
    """Sits the problem that the test is named after, in the chapter that its file is."""
    name = request.function.__name__.removeprefix("test_")
    return lambda solve: sitting.sit(chapter_of(request), name, solve)
