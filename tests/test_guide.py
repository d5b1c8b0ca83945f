"""The guide's examples run."""

import re

import pytest

from tests.chapters.running import BOOK, FENCE, printed
from tests.problems.sitting import Paper


@pytest.mark.parametrize(
    ("page", "defines"),
    [("students", "folds"), ("contributing", "wave"), ("writing-practice", "counting_fits")],
)
def test_the_examples_run(page, defines):
    variables = {}
    for code, _ in FENCE.findall((BOOK / "guide" / f"{page}.md").read_text("utf-8")):
        printed(code, variables)
    assert defines in variables


def test_the_example_problem_passes_its_example_test():
    variables = {}
    for code, _ in FENCE.findall((BOOK / "guide/writing-practice.md").read_text("utf-8")):
        printed(code, variables)
    solvers, variant = [], variables["counting_fits"].draw(seed=0)
    variables["test_counting_fits"](solvers.append)
    assert solvers[0](Paper(variant)) == [variant.parts[0].answer]


def test_leaving_out_the_groups_flatters_the_students_model():
    (table, _), (analysis, _) = FENCE.findall((BOOK / "guide/students.md").read_text("utf-8"))
    honest = printed(f"{table}\n{analysis}", {})
    careless = printed(re.sub(r", groups=patient(\[\w+\])?", "", f"{table}\n{analysis}"), {})
    assert float(careless.split()[0]) < float(honest.split()[0]) / 2
