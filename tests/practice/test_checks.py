"""A chapter's ``check`` in Jupyter, and the schemes that `refresh` makes it from."""

import json

import numpy as np
import pytest
from nbformat.v4 import new_notebook

from book._practice import Number, Variant, problem
from book._practice.checks import stored_in, write_checks
from book._practice.exercises import BadExercise, exercises_of
from book._practice.rendering import variant_html
from genlib.coursework import exercise_checks
from genlib.coursework.exercises import verdict
from tests.site.building import code, text

SCHEMES = """from book._practice import *
EXERCISES = {
    1: [Number("What share?", 0.25, within=0.01, share=True, mistakes=[(0.75, "The others.")])],
    2: Code(
        checks=[Check("middle([1, 2, 9])", hint="Sort first."), Check("gap * scale")],
        mistakes=[Mistake("That is the mean.", replace="sorted(v)[1]", by="sum(v) / 3")],
        forbid=["numpy.median"],
    ),
}"""
SOLUTION = "def middle(v):\n    return sorted(v)[1]\nscale = 2\ngap = max(data) - min(data)"


def written(folder, schemes=SCHEMES):
    (folder / "exercises").mkdir()
    (folder / "exercises/my_own.py").write_text(schemes)
    fold = "<details>\n<summary>Solution</summary>\n\n{}\n\n</details>".format
    cells = [
        code("data = [3, 7]"),
        text("### Exercise 1: a share", "exercise"),
        text(fold("A quarter."), "solution"),
        text("### Exercise 2: the middle", "exercise"),
        code(
            "def middle(v):\n    raise NotImplementedError\nscale = 2\ngap = ...\n\ncheck(2)",
            "starter",
        ),
        text(fold(f"```python\n{SOLUTION}\n```"), "solution"),
    ]
    notebook = new_notebook(cells=cells)
    write_checks(notebook, folder / "chapters/my-own.ipynb")
    return notebook


@pytest.fixture
def said(tmp_path, capsys):
    """Runs the notebook as Jupyter would, then some more code, and gives what that prints."""
    variables = {"__name__": "__main__"}
    for cell in written(tmp_path).cells:
        if cell.cell_type == "code":
            exec(cell.source, variables)
    blank = "1a: Put your answer in place of the dots.\n2: Still to write: `middle`, `gap`.\n"
    assert capsys.readouterr().out == blank

    def said(source):
        exec(source, variables | {"np": np} if "check(2)" not in source else variables)
        return capsys.readouterr().out

    return said


@pytest.mark.parametrize(
    ("answer", "words"),
    [
        ("1 / 4", "Right."),
        ("0.26", "Right."),
        ("np.array([0.25])", "Right."),
        ("0.261", "Not yet."),
        ("float('nan')", "Not yet."),
        ("0.75", "Not yet. The others."),
        ("25", "Did you mean 25%? Give it as 25 / 100."),
        ("(0, 25)", "Give one number, such as 0.25 or 1 / 4."),
    ],
)
def test_a_number_is_judged(said, answer, words):
    assert said(f"check('1a', {answer})") == f"1a: {words}\n"


def test_each_part_of_some_code_is_judged_as_it_is_written(said):
    assert "Not yet. That is the mean." in said("middle = lambda v: sum(v) / 3\ncheck(2)")
    assert "Not yet. Sort first.\n" in said("middle = lambda v: v[0]\ncheck(2)")
    forbidden = said("import numpy\ndef middle(v):\n    return numpy.median(v)\ncheck(2)")
    assert "uses `numpy.median`" in forbidden
    assert "Still to write: `middle`" in said("def middle(v):\n    return ...\ncheck(2)")
    assert "came from line 2" in said("def middle(v):\n    return v[5]\ncheck(2)")
    half = said("def middle(v):\n    return sorted(v)[1]\ncheck(2)")
    assert half == "2: Right so far. Still to write: `gap`.\n"
    assert said("gap = 4.0\ncheck(2)") == "2: Right. It passes every check.\n"


def test_a_check_shows_what_a_function_should_give_but_not_what_a_variable_should_hold(said):
    assert said("gap = 5\ncheck(2)").endswith("    gap * scale\ngave 10\n")
    assert said("middle = lambda v: v[0]\ncheck(2)").endswith("gave 1, but should give 2\n")


@pytest.mark.parametrize("result", ["[2]", "{'middle': 2}", "'2'", "None"])
def test_a_result_in_the_wrong_form_is_not_blamed_on_the_method(said, result):
    words = said(f"middle = lambda v: {result}\ncheck(2)")
    assert words.startswith("2: Not yet. The result should be a number.\n")


@pytest.mark.parametrize(
    ("answer", "advice", "ending"),
    [
        ({40: 1.0, 80: 2.0}, "The result should be a flat list or array of numbers.", "80: 2}"),
        ((1.0, np.array([2.0])), "The result should be a flat list or array of numbers.", "[2]]"),
        ((1, 2, 3), "Think.", "gave [1, 2, 3], but should give a list of 2"),
        (np.array([1, 3]), "Think.", "gave [1, 3]"),
    ],
)
def test_a_list_is_told_apart_from_its_form_and_its_length(answer, advice, ending):
    check = {"code": "a", "needs": ["a"], "tolerance": 1e-6, "hint": "Think.", "value": [1, 2]}
    words = verdict({"checks": [check], "mistakes": {}}, {"a": answer}).words
    assert words.startswith(f"Not yet. {advice}\n") and words.endswith(ending)


def test_an_unknown_name_or_format_is_explained(said):
    with pytest.raises(ValueError, match="Choose from 1a, 2"):
        said("check(7)")
    with pytest.raises(ValueError, match="format 2"):
        exercise_checks(json.dumps({"format": 2}), {})


def test_a_cell_that_the_site_would_lose_inside_an_exercise_is_refused(tmp_path):
    notebook = written(tmp_path)
    notebook.cells.insert(-1, code("extra = 1"))
    with pytest.raises(BadExercise, match="exercise 2, move all but the starter"):
        exercises_of(notebook, tmp_path / "chapters/my-own.ipynb")


def test_writing_the_checks_again_changes_nothing(tmp_path):
    notebook = written(tmp_path)
    before = json.dumps(notebook)
    write_checks(notebook, tmp_path / "chapters/my-own.ipynb")
    assert json.dumps(notebook) == before and SOLUTION[-20:] not in str(stored_in(notebook))


@pytest.mark.parametrize(
    ("old", "new", "words"),
    [
        ("2: Code", "3: Code", "no such task"),
        ("sorted(v)[1]", "nowhere", "occurs 0 times"),
        ('by="sum(v) / 3"', 'by="1 +"', "SyntaxError"),
        ('Check("gap * scale")', 'Check("data")', "a name that the starter defines"),
    ],
)
def test_a_scheme_that_does_not_fit_is_refused(tmp_path, old, new, words):
    with pytest.raises(BadExercise, match=words):
        written(tmp_path, SCHEMES.replace(old, new))


def test_a_variant_whose_mistake_could_pass_is_drawn_again():
    def squaring(rng, most=4):
        n = int(rng.integers(2, most))
        return Variant("<b>A</b> $n^2$", [Number("?", n * n, mistakes=[(2 * n, "Twice.")])])

    made = problem("Squares", kind="compute", section="any")
    assert {made(squaring).draw(seed).parts[0].answer for seed in range(30)} == {9}
    assert variant_html(made(squaring).draw(0)).startswith("<p>&lt;b&gt;A&lt;/b&gt; <span class=")
    with pytest.raises(ValueError, match="no usable variant"):
        made(lambda rng: squaring(rng, 3)).draw(0)
