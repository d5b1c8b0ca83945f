"""Every exercise answers back: its solution passes, its starter fails, and mistakes are named."""

import ast
import contextlib
import io
import json
import re
from fractions import Fraction

import nbformat
import pytest

from book._practice import Code
from book._practice.checks import stored_in, worked_out
from book._practice.exercises import CALL, exercises_of
from book._python.cells import STARTER, sorted_cells, tags
from book._python.steps import binds
from genlib.coursework import exercise_checks
from genlib.coursework.checks.values import close
from tests.chapters.prose import plain
from tests.chapters.running import BOOK, CHAPTERS, printed, run_chapter

pytestmark = pytest.mark.page_by_page
FRACTION = re.compile(r"\\[td]?frac\{?(\d+?)\}?\{?(\d+)\}?")
NUMBER = re.compile(r"(-?\d[\d,]*(?:\.\d+)?)(?: ?/ ?(\d[\d,]*))?(%?)")


@pytest.fixture(scope="module", params=CHAPTERS)
def name(request):
    return request.param


@pytest.fixture(scope="module")
def notebook(name):
    return nbformat.read(BOOK / f"chapters/{name}.ipynb", as_version=4)


@pytest.fixture(scope="module")
def exercises(name, notebook):
    return exercises_of(notebook, BOOK / f"chapters/{name}.ipynb")


@pytest.fixture(scope="module")
def coded(exercises):
    return [exercise for exercise in exercises if isinstance(exercise.scheme, Code)]


def checked(name, notebook, number, source):
    """What Jupyter prints for this code, in the whole chapter's variables."""
    variables = vars(run_chapter(name)) | {"__name__": "__main__", "_ih": [source]}
    stored = json.dumps({"format": 1, "exercises": stored_in(notebook)})
    printed(source, variables)
    with contextlib.redirect_stdout(io.StringIO()) as out:
        exercise_checks(stored, variables)(number)
    return out.getvalue().removeprefix(f"{number}: ")


def test_the_stored_checks_are_what_the_schemes_give(name, notebook):
    fresh = worked_out(notebook, BOOK / f"chapters/{name}.ipynb")
    assert close(stored_in(notebook), fresh, 1e-6), f"Run: python run.py refresh {name}"


def test_each_code_exercise_has_a_starter_mistakes_and_a_hint(exercises, coded):
    assert coded == [each for each in exercises if "\n\n*Code" in each.cells[0].source]
    for exercise in coded:
        [starter] = (cell for cell in exercise.cells if STARTER in tags(cell))
        assert CALL.search(starter.source)[0].strip() == f"check({exercise.number})"
        assert len(exercise.scheme.mistakes) >= 2 and all(c.hint for c in exercise.scheme.checks)
    for exercise in exercises:
        has_hint = exercise.cells[-1].source.startswith("<details>\n<summary>Hint</summary>\n\n")
        assert has_hint or not exercise.scheme, exercise.number


def test_no_exercise_changes_a_name_that_another_may_need(notebook, coded):
    """In Jupyter they all share the chapter's variables."""

    def names(source):
        body = ast.parse(source).body
        return set().union(*(binds(n) for n in body if not isinstance(n, ast.ImportFrom)))

    taken = set().union(*(names(c.source) for c in sorted_cells(notebook) if c.kind != "exercise"))
    assert "check" not in taken
    for exercise in coded:
        assert not names(exercise.starter) & taken, exercise.number
        taken |= names(exercise.starter)


def test_the_solution_passes_the_starter_fails_and_each_mistake_is_named(name, notebook, coded):
    for exercise in coded:
        said = checked(name, notebook, exercise.number, exercise.solution)
        assert said == "Right. It passes every check.\n"
        said = checked(name, notebook, exercise.number, exercise.starter)
        assert said.startswith("Still to write: `")
        for mistake in exercise.scheme.mistakes:
            said = checked(name, notebook, exercise.number, exercise.with_mistake(mistake))
            assert said.startswith(f"Not yet. {mistake.feedback}\n")


def numbers_in(text):
    for top, bottom, per_cent in NUMBER.findall(FRACTION.sub(r"\1/\2", plain(text))):
        top, bottom = (Fraction(part.replace(",", "") or 1) for part in (top, bottom))
        yield from (top, bottom, bottom and top / bottom / (100 if per_cent else 1))


def test_each_box_takes_a_number_that_the_solution_states(exercises):
    """The chapter's own tests check the solution's numbers."""
    asked = [(each, number) for each in exercises for number in each.numbers.values()]
    assert asked
    for exercise, number in asked:
        stated = numbers_in(exercise.cells[-1].source.partition("<summary>Solution<")[2])
        assert any(abs(value - number.answer) <= number.reach for value in stated), number.prompt
        assert number.is_clear and "$" not in number.prompt, number.prompt
