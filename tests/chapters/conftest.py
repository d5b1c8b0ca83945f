"""For the tests of one chapter, whose file is named after it: its variables, words and code."""

import pytest

from tests.chapters.prose import chapter_prose
from tests.chapters.running import run_chapter
from tests.chapters.workings import Workings


def chapter_of(request):
    return request.path.stem.removeprefix("test_").replace("_", "-")


@pytest.fixture(scope="module")
def page(request):
    return run_chapter(chapter_of(request))


@pytest.fixture(scope="module")
def prose(request):
    return chapter_prose(chapter_of(request))


@pytest.fixture(scope="module")
def code(request):
    return Workings(chapter_of(request))
