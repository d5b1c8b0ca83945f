import pytest

from book._tools import phrases


@pytest.mark.parametrize(
    ("numbers", "words"),
    [
        ([3], "chapter 3"),
        ([3, 4], "chapters 3 and 4"),
        ([3, 4, 5], "chapters 3 to 5"),
        ([1, 3, 5], "chapters 1, 3 and 5"),
        ([1, 2, 3, 5, 6], "chapters 1 to 3, 5 and 6"),
    ],
)
def test_chapters_are_listed_with_their_runs_as_ranges(numbers, words):
    assert phrases.chapters(numbers) == words


def test_roman_numerals():
    assert list(map(phrases.roman, (1, 4, 9, 10, 14, 39))) == ["i", "iv", "ix", "x", "xiv", "xxxix"]
