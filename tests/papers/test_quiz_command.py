"""The command, as a lecturer uses it."""

import os
import re
import shlex
import subprocess
import sys

import pytest

from book._papers.quiz.__main__ import main, parser
from book._tools.inputs import ROOT
from tests.papers.quiz_canvas import CanvasQuiz
from tests.papers.quiz_moodle import moodle_bank
from tests.papers.quiz_standins import words

OWN = """
from book._practice import *

@problem("Doubling", kind="compute", section="")
def doubling(rng):
    n = int(rng.integers(3, 500))
    twice = Number("What is twice that?", 2 * n, mistakes=[(n, "That is once.")], marks=2)
    return Variant(f"Take {n}.", [twice])
"""


@pytest.fixture
def make(tmp_path):
    """Run the command, and give the bytes of its two files."""

    def made(*arguments, own=None):
        out = tmp_path / f"out-{len(list(tmp_path.iterdir()))}"
        if own is not None:
            (tmp_path / "own.py").write_text(own, "utf-8")
            arguments += ("--problems", str(tmp_path / "own.py"))
        main([*arguments, "--out", str(out)])
        return [file.read_bytes() for file in sorted(out.iterdir())]

    return made


def stems(package):
    return [[words(item.html) for item in slot] for slot in CanvasQuiz(package).slots]


def test_it_reports_the_marks_and_category_that_the_systems_find(make, capsys):
    package, xml = make("3", "4", "--variants", "2")
    said, quiz, bank = capsys.readouterr().out, CanvasQuiz(package), moodle_bank(xml)
    top = next(iter(bank))[0]
    questions = bank.pop((top, "Questions"))
    sat = [*questions, *(held[0] for held in bank.values())]
    in_moodle = sum(box.marks for item in sat for box in item.boxes)
    in_canvas = sum(slot[0].boxes[0].marks for slot in quiz.slots)
    assert list(map(int, re.findall(r"Marks: (\d+)", said))) == [in_canvas, in_moodle]
    assert f"Category: {top}\n" in said and "give a private --seed" in said
    assert quiz.settings["title"] == "Quiz on chapters 3 and 4"
    assert quiz.settings["shuffle_answers"] == "true"
    assert [len(slot) for slot in quiz.slots] == [1] * len(questions) + [2] * len(bank)


def test_the_same_request_gives_the_same_bytes_in_another_process(make, tmp_path):
    options = "--variants", "2", "--seed", "owl", "--only", "problems"
    command = [sys.executable, "-m", "book._papers.quiz", "Bias_Variance,", *options, "--out", "o"]
    elsewhere = os.environ | {"PYTHONHASHSEED": "7", "PYTHONPATH": str(ROOT)}
    subprocess.run(command, cwd=tmp_path, env=elsewhere, check=True, capture_output=True)
    assert [f.read_bytes() for f in sorted((tmp_path / "o").iterdir())] == make("3", *options)


def test_another_seed_is_another_quiz(make):
    first, second = (make("--seed", seed, own=OWN)[0] for seed in ("owl", "2027"))
    assert stems(first) != stems(second) and CanvasQuiz(first).ident != CanvasQuiz(second).ident


def test_a_correction_overwrites_in_canvas_and_stays_apart_in_moodle(make):
    faulty, right = make(own=OWN.replace("2 * n", "3 * n")), make(own=OWN.replace("that?", "it?"))
    before, after = CanvasQuiz(faulty[0]), CanvasQuiz(right[0])
    assert before.ident == after.ident and stems(faulty[0]) != stems(right[0])
    assert [item.ident for item in before.slots[0]] == [item.ident for item in after.slots[0]]
    assert [len(held) for held in moodle_bank(faulty[1], right[1]).values()] == [20, 20]


def test_own_problems_come_last_and_a_file_given_twice_counts_once(make, tmp_path):
    twice = "--problems", str(tmp_path / "own.py")
    package, _ = make("14", "--only", "Problems", "--variants", "1", *twice, own=OWN)
    ours = [stem.startswith("Take ") for [stem] in stems(package)]
    assert ours == [False] * (len(ours) - 1) + [True]


def test_questions_can_be_had_alone(make):
    assert [name for _, name in moodle_bank(make("3", "--only", "questions")[1])] == ["Questions"]


AWKWARD = [
    "a ~ b # c } d { e",
    "=1 is %50% of it",
    "<script>x</script> & &lt; ]]>",
    "{1:NM:=5} and {#1} and <gap 0>",
    r"$\{x : x < \frac{1}{2}\}~\#$",
    "ends with \\",
    "“£5” for λ",
]


@pytest.mark.parametrize("text", AWKWARD)
def test_a_lecturers_words_stay_words(make, text):
    own = f"""
from book._practice import *
T = {text!r}
@problem(T + "/", kind="compute", section="")
def awkward(rng):
    number = Number(T, -3, within=0.5, mistakes=[(7, T)], working=T)
    return Variant(T, [number, Pick(T, [right(T, T), wrong("no", T)])])
"""
    package, xml = make("--every-part", "--variants", "1", "--title", text, own=own)
    seen = rf"\({text[1:-1]}\)" if text.startswith("$") else text.replace("&lt;", "<")
    [[cloze]], [[first], [second]] = moodle_bank(xml).values(), CanvasQuiz(package).slots
    for item, (number, pick) in ((cloze, cloze.boxes), (second, first.boxes + second.boxes)):
        assert words(item.html).count(seen) == 3 and seen in words(item.solution)
        assert number.mark("-3.5")[0] == 1 and words(number.mark("7")[1]).endswith(seen)
        marked = {words(html): pick.mark(place) for place, html in enumerate(pick.options)}
        assert set(marked) == {seen, "no"} and marked[seen][0] == 1
        assert (marked["no"][0], words(marked["no"][1])) == (0, seen)


def test_a_displayed_formula_is_one_that_canvas_notices(make):
    package, _ = make("--variants", "1", own=OWN.replace("Take {n}.", r"Take\n\n$$x = {n}$$\n"))
    assert re.match(r"Take \\\(\\displaystyle x = \d+\\\)", stems(package)[0][0])


def test_it_says_what_it_could_not_give(make, capsys):
    essay = '@problem("Essay", kind="diagnose", section="")\ndef essay(rng):\n'
    essay += '    return Variant("Think.", [Explain("Why?", ["Because."])])'
    package, _ = make(own=OWN.replace("500", "6") + essay)
    said = capsys.readouterr().out
    assert "Doubling gave only 3 of 20" in said and "Essay is left out" in said
    assert [len(slot) for slot in stems(package)] == [3]


@pytest.mark.parametrize(
    ("arguments", "own", "message"),
    [
        ("", None, "Name the chapters"),
        ("99", None, "There is no chapter 99"),
        ("3 --variants 101", None, "from 1 to 100"),
        ("3 --variants 0", None, "from 1 to 100"),
        ("3 --seed ' '", None, "--seed is empty"),
        ("3 --title " + "x" * 101, None, "100 characters"),
        ("3 --problems absent.py", None, "is not a file"),
        ("3 --only questions", OWN, "would leave out your own"),
        ("", "", "has no problems"),
        ("", "def (", "line 1: SyntaxError"),
        ("", OWN.replace("2 * n", "n / 0"), "own.py, line 7: ZeroDivisionError"),
        ("", OWN.replace("2 * n", "n"), "no usable variant"),
        ("", OWN.replace("2 * n", "n + 1 / 3"), "wider `within`"),
        ("", OWN.replace("marks=2", "marks=1 + n % 2"), "same parts and marks"),
        ("", OWN.replace("marks=2", "marks=0.5"), "whole number of marks"),
        ("", OWN.replace("Take", r"$\beta$"), "raw string"),
        ("", OWN.replace("Take", "word " * 4000), "too long for Canvas"),
    ],
    ids=lambda value: str(value)[-20:],
)
def test_a_refusal_names_its_cause_and_writes_nothing(make, tmp_path, arguments, own, message):
    with pytest.raises(SystemExit, match=message):
        make(*shlex.split(arguments), own=own)
    assert not list(tmp_path.glob("out*"))


def test_two_files_may_not_share_a_problems_name(make, tmp_path):
    (tmp_path / "other.py").write_text(OWN, "utf-8")
    with pytest.raises(SystemExit, match="both hold doubling"):
        make("--problems", str(tmp_path / "other.py"), own=OWN)


def test_a_folder_that_cannot_be_written_is_named(tmp_path):
    (tmp_path / "taken").write_text("notes")
    with pytest.raises(SystemExit, match="Cannot write .*taken"):
        main(["3", "--only", "questions", "--out", str(tmp_path / "taken")])
    assert (tmp_path / "taken").read_text() == "notes"


def test_the_guide_lists_every_option():
    guide = (ROOT / "book/guide/quizzes.md").read_text("utf-8")
    listed = re.findall(r"(?m)^\| `(--[a-z-]+)", guide)
    assert set(listed) == set(re.findall(r"--[a-z-]+", parser().format_usage()))
