import numpy as np
import pytest

from genlib.coursework import attempted, self_check, student_rng
from genlib.coursework.checks.evaluating import evaluate
from genlib.coursework.checks.reducing import plain
from genlib.coursework.checks.values import close, difference
from genlib.coursework.notebooks import parse
from tests.coursework.support import answered


def said(cells, capsys):
    """What the checks print, with no kernel, file or metadata to lean on."""
    namespace = {}
    for kind, source in cells:
        if kind == "code":
            exec(compile(parse(source), "cell", "exec"), namespace)
    captured = capsys.readouterr()
    assert not captured.err
    return captured.out


def test_a_blank_notebook_runs_and_is_not_attempted(blank, capsys):
    assert said(blank, capsys) == "q1: not attempted.\nq2: not attempted.\n"


def test_right_answers_pass(blank, capsys):
    output = said(answered(blank, "s1"), capsys)
    assert output.count("passes the visible checks") == 2
    assert "STUDENT_ID is empty" not in output
    assert "STUDENT_ID is empty" in said(answered(blank, ""), capsys)


@pytest.mark.parametrize(
    ("answer", "advice"),
    [
        ("return ((y_true - y_pred) ** 2).mean()", "not yet. That is the mean squared error."),
        ("return np.linalg.norm(y_true - y_pred)", "not yet. You added the squares up."),
        ("return np.abs(y_true - y_pred).mean()", "gave 4, but should give 5"),
        ("pass", "is a `return` missing?"),
        ("return 1 / 0", "failed with ZeroDivisionError"),
    ],
)
def test_a_wrong_answer_is_explained(blank, capsys, answer, advice):
    assert advice in said(answered(blank, "s1", q1=f"    {answer}"), capsys)


def test_a_broken_invariant_gets_its_hint(blank, capsys):
    assert "one positive number" in said(answered(blank, "s1", q2="new_error = -1"), capsys)


def test_a_variable_named_after_a_builtin_does_not_break_a_check():
    assert evaluate("max(errors)", ["errors"], 0, {"errors": [1, 3], "max": 3}) == {"value": 3}


def test_an_unknown_question_or_format_is_named():
    with pytest.raises(ValueError, match="Choose from q1"):
        self_check('{"format": 1, "questions": {"q1": {}}}', {})("q7")
    with pytest.raises(ValueError, match="format 2"):
        self_check('{"format": 2}', {})


def test_data_depends_on_the_id_and_salt_but_not_on_how_the_id_is_typed():
    def draw(student, salt="a"):
        return student_rng(student, salt).random()

    assert draw(" S12 3") == draw("s123")
    assert draw(123) == draw("123")
    assert len({draw("s123"), draw("s124"), draw("s123", "b")}) == 3


def test_the_seed_is_stable_across_releases():  # printf 'a\ns123' | sha256sum
    assert (
        student_rng("s123", "a").random()
        == np.random.default_rng(
            0x5DBC4549E9694A8873A690110C01380C5B16F545A90806E1256CCF8B6CF88660
        ).random()
    )


def test_attempted_sees_gaps_in_variables_functions_and_classes():
    def gap():
        raise NotImplementedError

    def filled():
        return 1
        raise NotImplementedError

    assert attempted(filled, 0, np.zeros(3), type("Done", (), {"fit": filled}))
    assert not any(map(attempted, [..., gap, type("Gap", (), {"fit": filled, "predict": gap})]))


@pytest.mark.parametrize(
    ("got", "expected", "same"),
    [
        (np.array([1, 2]), (1.0, 2.0), True),
        (np.float32(0.1), 0.1, True),
        ({2, 1}, [1, 2], True),
        (" Ridge", "ridge", True),
        (np.nan, np.nan, True),
        (np.nan, 0.0, False),
        (0.0, np.nan, False),
        (1e300, np.inf, False),
        (10**400, 1.0, False),
        (10**9 + 1, 10**9, False),
        (np.ones((2, 1)), np.ones(2), False),
        ([], [1], False),
        ("1", 1, False),
        (None, 0, False),
    ],
)
def test_values_are_compared_by_shape_and_tolerance(got, expected, same):
    assert close(plain(got), plain(expected), 1e-6) is same


@pytest.mark.parametrize(
    ("got", "expected", "said"),
    [
        ([1, 2], [1, 3], "gave [1, 2], but should give [1, 3]"),
        ([1 + 1e-9] * 8 + [5], [1.0] * 8 + [6], "gave 5 at [8], but should give 6"),
        ({"a": [[0] * 8, [0] * 7 + [1]]}, {"a": [[0] * 8] * 2}, "gave 1 at ['a'][1][7], but"),
        ([0] * 8, [0] * 9, "8 in all], but should give [0, 0, 0, 0, 0, 0, … 9 in all]"),
        ([None, 0.5], [1, 0.5], "is a `return` missing?"),
    ],
)
def test_a_failed_check_shows_where_the_values_differ(got, expected, said):
    assert said in difference({"value": got}, {"value": expected}, 1e-6)
