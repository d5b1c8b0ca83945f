"""The files, as read by two programs that other people wrote."""

import io
import zipfile
from xml.etree import ElementTree

import pytest
import qti2latex
from moodle_xml_parser.parser import parse_bytes

from book import _edition
from book._papers.bank import choose
from book._papers.quiz import canvas, moodle
from book._papers.quiz.contents import Quiz, fixed_of, pools_of
from book._practice import Explain, Number


@pytest.fixture(scope="module")
def quiz():
    chapters = choose(["bias-variance", "cross-validation"], _edition.read().chapters)
    return Quiz("A quiz", "seed", fixed_of(chapters), pools_of(chapters, [], 2, "seed"))


def test_qti2latex_finds_the_options_groups_and_numbers(quiz):
    package = zipfile.ZipFile(io.BytesIO(canvas.written(quiz, every_part=False)))
    roots = [ElementTree.fromstring(package.read(n)) for n in package.namelist() if ".xml" in n]
    [assessment] = (a for root in roots for a in qti2latex.childall_anyns(root, "assessment"))
    section = qti2latex.child_anyns(assessment, "section")
    for fixed, item in zip(quiz.questions, qti2latex.childall_anyns(section, "item"), strict=True):
        assert qti2latex.get_qti_metadata(item)["question_type"] == "multiple_choice_question"
        assert len(qti2latex.get_choices(item)) == len(fixed.question.options)
    for pool, group in zip(quiz.pools, qti2latex.childall_anyns(section, "section"), strict=True):
        [at], (drawn, marks, items) = (
            canvas.asked(pool, every_part=False),
            qti2latex.get_group(group),
        )
        for (variant, picture), item in zip(pool.variants, items, strict=True):
            [answer] = qti2latex.get_correct_idents(item)
            assert (drawn, marks) == (1, variant.parts[at].marks)
            assert float(answer) == pytest.approx(variant.parts[at].answer)
            assert ("<img" in qti2latex.get_item_stem(item)) == bool(picture)


def test_moodle_xml_parser_finds_the_options_gaps_and_numbers(quiz):
    read = parse_bytes(moodle.written(quiz)[0])
    for fixed, found in zip(quiz.questions, read["multichoice"], strict=True):
        scores = [option.score_fraction for option in found.options]
        assert scores == [100 * option.correct for option in fixed.question.options]
        assert found.single and found.shuffle_answers and found.default_grade == 1
    variants = [variant for pool in quiz.pools for variant, _ in pool.variants]
    for variant, found in zip(variants, read["cloze"], strict=True):
        gaps = [gap for gap in found.gaps if gap.sub_type != "UNKNOWN"]  # those are TeX's braces
        parts = [part for part in variant.parts if not isinstance(part, Explain)]
        for part, gap in zip(parts, gaps, strict=True):
            assert gap.sub_grade == part.marks
            assert gap.sub_type == ("NM" if isinstance(part, Number) else "MCVS")
            if isinstance(part, Number):
                [right] = (option.answer for option in gap.options if option.score == 100)
                stated = list(map(float, right.split(":")))
                assert stated == pytest.approx([part.answer, part.within], abs=1e-5)
