import re

import nbformat
import pytest

from tests.coursework.support import edited, example_cells, genlib, not_on_windows, write

pytestmark = not_on_windows


def refusal(tmp_path, *pairs, variants=3):
    master = write(tmp_path / "errors.ipynb", edited(example_cells(), *pairs))
    result = genlib("release", master, "--out", tmp_path / "out", "--variants", variants)
    assert result.exit_code == 1
    assert not (tmp_path / "out").exists()
    return result.output


def test_the_guides_example_hides_its_solutions_and_scheme(released):
    student = (released / "student/errors.ipynb").read_text()
    solution = (released / "solution/errors.ipynb").read_text()
    for answer in ("np.sqrt", "line(x_test)", "too low on average"):
        assert answer in solution
        assert answer not in student
    for private in ("rng.normal(size=9)", "optimistic", "SOLUTION", "SCHEME", "was fitted to"):
        assert private not in student + solution
    nbformat.validate(nbformat.reads(student, 4))


def test_release_is_the_same_whatever_the_outputs_metadata_and_variants(released, tmp_path):
    path = write(tmp_path / "errors.ipynb", example_cells())
    saved = nbformat.read(path, 4)
    saved.metadata["widgets"] = {"answer": 42}
    saved.cells[4].metadata["note"] = "take the root"
    saved.cells[4].outputs = [nbformat.v4.new_output("stream", text="0.31")]
    nbformat.write(saved, path)
    (tmp_path / "errors-data").mkdir()
    (tmp_path / "errors-data/a.csv").write_text("1")
    for litter in (".ipynb_checkpoints/errors.ipynb", "old/__pycache__/a.pyc", "old/a.csv~"):
        (tmp_path / "errors-data" / litter).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / "errors-data" / litter).touch()
    assert genlib("release", path, "--out", tmp_path, "--variants", 3).exit_code == 0
    name = "student/errors.ipynb"
    assert (tmp_path / name).read_bytes() == (released / name).read_bytes()
    assert (tmp_path / "student/errors-data/a.csv").read_text() == "1"
    assert [file.name for file in (tmp_path / "student/errors-data").iterdir()] == ["a.csv"]


@pytest.mark.parametrize(
    ("begin", "end"),
    [
        ("### BEGIN SOLUTON", "### END SOLUTON"),
        ("## BEGIN SOLUTION", "## END SOLUTION"),
        ("# begin solution", "# end solution"),
        ("###BEGIN_SOLUTION", "###END_SOLUTION"),
        ("### SOLUTION BEGIN", "### SOLUTION END"),
        ("### BEGIN ANSWER", "### END ANSWER"),
        ("### START SOLUTION", "### STOP SOLUTION"),
        ("### BEGIN SOLUTION", ""),
        ("### END SOLUTION", "### BEGIN SOLUTION"),
    ],
)
def test_a_misspelt_marker_never_publishes_a_solution(tmp_path, begin, end):
    extra = f"{begin}\n    scale = 1\n    {end}\n    ### BEGIN SOLUTION\n    return"
    assert "cell 5" in refusal(tmp_path, ("### BEGIN SOLUTION\n    return", extra))


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("### MARKING SCHEME\nCode", "### MARKNG SCHEME\nCode", "looks like a marker"),
        ("### MARKING SCHEME\nCode", "Code", "would show students the marking scheme"),
        ("### BEGIN SOLUTION\nIt is", "It is", "needs its own"),
        ('"q2",', '"q1",', "already a question called q1"),
        ('"q2",', '"auto",', "cannot name a question"),
        ('replace="np.mean"', 'replace="np.median"', "occurs 0 times"),
        ('STUDENT_ID = ""', "pass", "needs one code cell"),
        ("points=0, hint", "points=0, hidden=True, hint", "needs a visible check"),
        ("points=4,", "pionts=4,", "pionts"),
    ],
)
def test_a_faulty_master_is_refused_with_the_cause(tmp_path, old, new, message):
    assert message in refusal(tmp_path, (old, new))


def test_every_unsound_thing_is_reported_at_once(tmp_path):
    output = refusal(
        tmp_path,
        ('by="np.sum"', 'by="np.average"'),
        ('replace="np.sqrt", by=""', 'replace="np.sqrt", by="(("'),
        ('Check("0 < new_error < 5", points=0', 'Check("len(x)"), Check("new_error", points=0'),
        ("Complete `typical", "Use np.sqrt(np.mean((y_true - y_pred)**2)) in `typical"),
        ("if attempted(new_error):", "if True:"),
    )
    assert "Average them.' gets full marks in 3 of 3" in output
    assert "does not run: SyntaxError" in output
    assert "a cell of its own" in output
    assert "visible check 'new_error' has another value" in output
    assert "blank notebook earns points from q2's 'len(x)'" in output
    assert "solution in cell 5" in output
    assert "blank notebook fails" in output


def test_a_ban_that_the_solution_breaks_or_that_names_nothing_is_refused(tmp_path):
    forbid = ["numpy.mean", "np.median", "genlib.rsme", "sorted", "not_installed.rmse"]
    output = refusal(tmp_path, ('"q1",', f'"q1", forbid={forbid},'))
    assert "uses `numpy.mean`, which this question forbids" in output
    assert re.findall(r"forbids '(.*?)', which cannot be found", output) == forbid[1:3]


def test_a_solution_that_does_not_score_full_marks_is_refused(tmp_path):
    unseeded = ('student_rng(STUDENT_ID, "errors, first year")', "np.random.default_rng()")
    assert "The solution loses points: q2" in refusal(tmp_path, unseeded)


def test_a_variant_that_breaks_the_solution_is_named(tmp_path):
    guard = ("new_error = np", "assert STUDENT_ID != 'trial-2', 'degenerate'\nnew_error = np")
    assert "'trial-2', in cell 8: AssertionError: degenerate" in refusal(tmp_path, guard)


def test_variants_that_mostly_share_an_answer_or_lack_one_are_refused(tmp_path):
    discrete = """Check("np.nan if STUDENT_ID == 'trial-4' else 1", points=2"""
    output = refusal(tmp_path, ('Check("new_error", points=2', discrete), variants=10)
    assert "9 of 10 variants share one answer" in output
    assert "not finite for the id 'trial-4'" in output


def test_the_master_is_never_overwritten(tmp_path):
    master = write(tmp_path / "solution/errors.ipynb", example_cells())
    assert "overwrite the master" in genlib("release", master, "--out", tmp_path).output
