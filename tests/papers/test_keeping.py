"""An exam stays secret, can be made again, and is never lost."""

import json
import shutil
from pathlib import Path

import pytest

from tests.papers.printed import SECRET, own_file, read, soup, words

EXAM = "exam 3-5 --marks 40"


def seed_of(place):
    return json.loads((place / "recipe.json").read_bytes())["seed"]


def test_with_no_seed_one_is_made_kept_and_shown_nowhere(lecturer, capsys):
    place = lecturer.makes(EXAM)
    before, seed = lecturer.files(), seed_of(place)
    lecturer.makes(EXAM)
    assert lecturer.files() == before and len(seed) == 32
    said = capsys.readouterr().out
    assert "first made on" in said and seed not in said
    assert [file.name for file, data in before.items() if seed.encode() in data] == ["recipe.json"]
    other = lecturer.makes(EXAM, name="next-year")
    assert seed_of(other) != seed and read(other, "exam") != read(place, "exam")


def test_the_seed_alone_makes_the_same_papers_however_it_is_typed(lecturer):
    first = lecturer.makes(EXAM, "--seed", SECRET)
    again = lecturer.makes(EXAM, "--seed", f" {SECRET.upper().replace(' ', '-')}\n", name="again")
    for page in "exam", "exam-scheme", "resit", "resit-scheme":
        assert (first / f"{page}.html").read_bytes() == (again / f"{page}.html").read_bytes()


@pytest.mark.parametrize("seed", ["", "7", "ml-exam-may", "ab" * 20, "- " * 30])
def test_a_seed_that_could_be_found_by_trying_is_refused(lecturer, seed):
    assert "found by trying" in lecturer.is_refused(EXAM, "--seed", seed)


def test_another_seed_or_kind_never_takes_an_exams_place(lecturer):
    lecturer.makes(EXAM)
    assert "another seed" in lecturer.is_refused(EXAM, "--replace", "--seed", SECRET)
    assert "another kind" in lecturer.is_refused("sheet 3 --replace")


def test_a_correction_changes_one_question_and_only_when_told(lecturer, tmp_path):
    file = own_file(tmp_path, ("double", "", "Number('Twice that?', 3 * n, marks=5)"))
    place = lecturer.makes(EXAM, "--problems", file, "--seed", SECRET)
    sat, before = lecturer.files(), read(place, "exam") + read(place, "resit")
    file.write_text(file.read_text().replace("3 * n", "2 * n"))
    assert "is corrected: own/double" in lecturer.is_refused(EXAM, "--problems", file)

    lecturer.makes(EXAM, "--problems", file, "--replace")
    after = read(place, "exam") + read(place, "resit")
    assert {a.name for a, b in zip(before, after, strict=True) if a != b} == {"own/double"}
    assert [question.setting for question in before] == [question.setting for question in after]
    assert all((place / "earlier-1" / file.name).read_bytes() == sat[file] for file in sat)


def test_a_correction_that_makes_a_clash_redraws_only_itself(lecturer, tmp_path):
    file = own_file(tmp_path, *[(name, "", "Number('That?', n, marks=11)") for name in "ab"])
    line = "exam 3 --marks 16 --with a --problems"
    place = lecturer.makes(line, file, "--seed", SECRET)
    exam, resit = read(place, "exam"), read(place, "resit")
    assert [exam[1].name, resit[1].name] == ["own/a", "own/b"]
    was, taken = (paper[1].parts[0].accepted[0] for paper in (exam, resit))
    file.write_text(file.read_text().replace("', n,", f"', {taken} if n == {was} else n,", 1))
    lecturer.makes(line, file, "--replace")
    assert read(place, "resit") == resit and read(place, "exam")[0] == exam[0]
    assert read(place, "exam")[1].parts[0].accepted[0] not in (was, taken)


def test_new_problems_in_the_bank_do_not_change_a_paper(lecturer, tmp_path):
    place = lecturer.makes(EXAM)
    before = read(place, "exam"), read(place, "resit")
    lecturer.makes(EXAM, "--problems", own_file(tmp_path, ("new", "", "Number('?', n, marks=5)")))
    assert (read(place, "exam"), read(place, "resit")) == before


def test_swapping_a_question_keeps_the_others(lecturer):
    place = lecturer.makes("exam 1-6 --questions 6 --seed", SECRET)
    dropped, *others = read(place, "exam")
    lecturer.makes("exam 1-6 --questions 6 --replace --without", dropped.name)
    after = read(place, "exam")
    assert all(question in after for question in others)
    assert dropped.name not in [question.name for question in after + read(place, "resit")]


def test_a_resit_can_be_added_later_and_is_not_dropped_unasked(lecturer):
    place = lecturer.makes("exam 3 --questions 1 --no-resit")
    sat = (place / "exam.html").read_bytes()
    lecturer.makes("exam 3 --questions 1")
    assert (place / "exam.html").read_bytes() == sat and read(place, "resit")
    assert "resit is dropped" in lecturer.is_refused("exam 3 --questions 1 --no-resit")


def test_a_new_title_keeps_the_old_files_and_leaves_no_stale_pdf(lecturer):
    place = lecturer.makes(EXAM)
    (place / "exam.pdf").write_text("as it was sat")
    (place / "notes.txt").write_text("mine")
    lecturer.makes(EXAM, "--title", "Finals")
    lecturer.makes(EXAM, "--title", "Mocks")
    titles = [words(soup(place / at / "exam.html").h1) for at in ("earlier-1", "earlier-2", ".")]
    assert titles == ["Examination", "Finals", "Mocks"]
    assert (place / "earlier-1/exam.pdf").read_text() == "as it was sat"
    assert not (place / "exam.pdf").exists() and (place / "notes.txt").exists()


def test_an_exam_that_has_lost_its_recipe_is_not_replaced(lecturer):
    (lecturer.makes(EXAM) / "recipe.json").unlink()
    assert "no recipe.json" in lecturer.is_refused(EXAM)


@pytest.mark.parametrize(
    "damage", [(b"{", b""), (b'"version": 1', b'"version": 2'), (b'"draw": "', b'"draw": "z')]
)
def test_a_damaged_recipe_is_not_written_over(lecturer, damage):
    file = lecturer.makes(EXAM) / "recipe.json"
    file.write_bytes(file.read_bytes().replace(*damage))
    assert "recipe.json is damaged" in lecturer.is_refused(EXAM, "--replace")


def test_a_recipe_of_the_first_version_still_makes_its_paper(lecturer, tmp_path):
    lecturer.place.mkdir(parents=True)
    shutil.copy(Path(__file__).with_name("recipe-1.json"), lecturer.place / "recipe.json")
    file = own_file(tmp_path, ("kept", "", "Number('That?', n, marks=11)"))
    place = lecturer.makes("exam 3 --marks 11 --problems", file)
    assert [read(place, paper)[0].setting for paper in ("exam", "resit")] == [
        "Take 7055.",
        "Take 7316.",
    ]
