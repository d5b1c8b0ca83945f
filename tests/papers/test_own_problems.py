"""A lecturer's private problems."""

import pytest

from tests.chapters.running import BOOK, FENCE
from tests.papers.printed import SECRET, own_file, read, soup, words

FIVE = "Number('That?', n, marks=5)"


def test_the_guides_example_goes_on_an_exam(lecturer, tmp_path):
    [(code, _)] = FENCE.findall((BOOK / "guide/papers.md").read_text("utf-8"))
    (tmp_path / "mine.py").write_text(code, "utf-8-sig", newline="\r\n")
    place = lecturer.makes("exam 3 4 --marks 28 --problems", tmp_path / "mine.py")
    assert "own/rows_in_a_fold" in [question.name for question in read(place, "exam")]
    assert "own/rows_in_a_fold" not in [question.name for question in read(place, "resit")]


@pytest.mark.parametrize("case", range(4))
def test_they_are_preferred_from_every_file(lecturer, tmp_path, case):
    one = own_file(tmp_path, ("a", "", FIVE), ("b", "one-fact-used-twice", FIVE))
    two = own_file(tmp_path, ("c", "let-every-row-take-a-turn", FIVE), name="more.py")
    files = "--problems", one, "--problems", two, "--problems", one
    place = lecturer.makes("exam 3-5 --marks 45 --seed", f"{SECRET} {case}", *files)
    assert {"own/a", "own/b", "own/c"} <= {question.name for question in read(place, "exam")}


def test_you_are_told_of_each_that_is_not_used(lecturer, tmp_path, capsys):
    other = "folds", "let-every-row-take-a-turn", FIVE
    file = own_file(tmp_path, other, ("essay", "", "Explain('Why?', ['So.'] * 9)"))
    lecturer.makes("exam 3 --marks 20 --problems", file)
    said = capsys.readouterr().out
    assert "own/folds is left out, since its section is in cross-validation" in said
    assert "own/essay is not used" in said and "another problem of 9 marks" in said


@pytest.mark.parametrize(
    ("parts", "line", "cause"),
    [
        ("Number('?', n", 5, "SyntaxError"),
        ("Number('?', m)", 5, "name 'm' is not defined"),
        ("Number('?', 1 / (n % 2))", 5, "ZeroDivisionError"),
        ("Number('?', float('nan'))", 5, "finite"),
        ("exit(0)", 5, "SystemExit"),
        ("require(False)", 2, "no usable variant"),
        ("", 2, "1 to 26 parts"),
        ("'What is n?'", 2, "must return Variant"),
        ("Number('?', n, marks=0)", 2, "whole number of marks"),
        ("Number('?', n, marks=1.5)", 2, "whole number of marks"),
        ("Number('?', n, marks=1 + n % 5)", 2, "same marks"),
        ("Explain('Why?', 'So.')", 2, "list of points"),
        ("Number('?', __import__('random').random())", 2, "from rng alone"),
        ("Number('![a plot](plot.png)', n)", 2, "Picture"),
        (r"Number(r'$\frak{a}\nonsense$', n)", 2, r"\nonsense"),
    ],
)
def test_a_broken_problem_is_named_by_file_and_line(typesetter, tmp_path, parts, line, cause):
    file = own_file(tmp_path, ("broken", "", parts))
    said = typesetter.is_refused("exam 3 --questions 1 --with broken --problems", file)
    assert said.startswith(f"{file}, line {line}: ") and cause in said


@pytest.mark.parametrize(
    "text",
    ["", "# soon\n", "from book.problems.capacity import first_cut\n", "def plain(rng): ..."],
)
def test_a_file_with_no_problem_of_its_own_is_refused(lecturer, tmp_path, text):
    (file := tmp_path / "mine.py").write_text(text)
    assert f"{file} has no problems" in lecturer.is_refused("sheet 3 --problems", file)


def test_files_that_cannot_serve_are_refused(lecturer, tmp_path):
    line = "sheet 3 --problems"
    assert "is not a file" in lecturer.is_refused(line, tmp_path / "absent.py")
    assert "is published" in lecturer.is_refused(line, BOOK / "problems/capacity.py")
    one, two = (own_file(tmp_path, ("a", "", FIVE), name=name) for name in ("1.py", "2.py"))
    assert "both hold a." in lecturer.is_refused(line, one, "--problems", two)
    one.write_bytes(one.read_bytes() + one.read_bytes())
    assert f"{one}, line 8: a is defined twice" in lecturer.is_refused(line, one)


def test_their_text_stays_text(typesetter, tmp_path):
    text = '</style><script>alert("x")</script> <b>a</b> & {{ 7 * 7 }} costs $5 or $6'
    parts = (
        f"Number({text!r}, n, working={text!r}, mistakes=[(0, {text!r})]), "
        f"Explain({text!r}, [{text!r}]), pick({text!r}, 0, ({text!r}, {text!r}), ('No', {text!r}))"
    )
    file = own_file(tmp_path, ("marked_up", "", parts))
    file.write_text(file.read_text().replace("'marked_up'", repr(text)))
    options = [word for flag in ("--title", "--course", "--instruction") for word in (flag, text)]
    place = typesetter.makes("sheet 3 --questions 1 --problems", file, *options)
    for name, times in ("sheet", 8), ("sheet-answers", 12):
        page = (place / f"{name}.html").read_text("utf-8")
        assert "<script" not in page and page.count("</style>") == 1
        assert words(soup(place / f"{name}.html").body).count(text) == times
