"""The command ``python run.py quiz``."""

import argparse
import os
import re
import sys
from collections.abc import Sequence
from pathlib import Path

from book import _edition
from book._papers.bank import Refused, choose
from book._papers.quiz import canvas, moodle
from book._papers.quiz.contents import Quiz, fixed_of, pools_of
from book._tools import phrases
from book._tools.inputs import PAPERS

MOST_VARIANTS = 100
LONGEST_TITLE = 100
PUBLIC_SEED = "practice"


def parser() -> argparse.ArgumentParser:
    made = argparse.ArgumentParser(
        prog="python run.py quiz", description="Write a quiz for Canvas, and the same for Moodle."
    )
    add = made.add_argument
    add("chapters", nargs="*", metavar="CHAPTER", help="a number, a name, or a range such as 3-5")
    add("--seed", default=PUBLIC_SEED, help="any word or number, to be kept private")
    add(
        "--variants",
        type=int,
        default=20,
        metavar="N",
        help=f"of each problem: 20 by default, and at most {MOST_VARIANTS}",
    )
    add("--title", default="", help="the quiz's name, and its files'")
    add("--only", type=str.lower, choices=("questions", "problems"), help="leave out the others")
    add("--every-part", action="store_true", help="in Canvas, ask each part as its own question")
    add(
        "--problems",
        type=Path,
        action="append",
        default=[],
        metavar="FILE",
        help="add your own problems; repeat it for more files",
    )
    add("--out", type=Path, default=PAPERS, metavar="FOLDER", help="where to write")
    return made


def title_for(chapters: Sequence[_edition.Chapter]) -> str:
    numbers = [chapter.number for chapter in chapters]
    return f"Quiz on {phrases.chapters(numbers)}" if numbers else "Quiz"


def gather(given: argparse.Namespace) -> Quiz:
    if not 1 <= given.variants <= MOST_VARIANTS:
        raise Refused(f"--variants must be from 1 to {MOST_VARIANTS}, but is {given.variants}.")
    if not (seed := given.seed.strip()):
        raise Refused("--seed is empty. Give a word or a number.")
    if given.problems and given.only == "questions":
        raise Refused("--only questions would leave out your own problems. Drop one of the two.")
    chapters = choose(given.chapters, _edition.read().chapters)
    if not chapters and not given.problems:
        raise Refused("Name the chapters, as in: python run.py quiz 3 4")
    title = " ".join(given.title.split()) or title_for(chapters)
    if len(title) > LONGEST_TITLE:
        raise Refused(f"--title may have {LONGEST_TITLE} characters, but has {len(title)}.")
    asked = [] if given.only == "questions" else chapters
    pools = pools_of(asked, given.problems, given.variants, seed)
    for pool in pools:
        if not pool.markable:
            reason = "its parts are all written" if pool.variants else "Revise shows all it has"
            print(f"{pool.title} is left out, since {reason}.")
        elif len(pool.variants) < given.variants:
            print(f"{pool.title} gave only {len(pool.variants)} of {given.variants} variants.")
    questions = [] if given.only == "problems" else fixed_of(chapters)
    quiz = Quiz(title, seed, questions, [pool for pool in pools if pool.markable])
    if not quiz.questions and not quiz.pools:
        raise Refused("That leaves nothing to ask.")
    return quiz


def save(path: Path, content: bytes) -> str:
    draft = path.with_suffix(".part")
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        draft.write_bytes(content)
        os.replace(draft, path)
    except OSError as error:
        raise Refused(f"Cannot write {path}: {error.strerror}. Try another --out.") from error
    return f"{path} ({len(content) / 1000:,.0f} kB)"


def main(arguments: Sequence[str] | None = None) -> None:
    given = parser().parse_intermixed_args(arguments)
    try:
        quiz = gather(given)
        package = canvas.written(quiz, every_part=given.every_part)
        xml, category = moodle.written(quiz)
        stem = "-".join(re.findall(r"\w+", quiz.title.lower())) or "quiz"
        for_canvas = save(given.out.expanduser() / f"{stem}-canvas.zip", package)
        for_moodle = save(given.out.expanduser() / f"{stem}-moodle.xml", xml)
    except Refused as refusal:
        sys.exit(str(refusal))
    print(f"{quiz.title}. Questions: {len(quiz.questions)}. Problems: {len(quiz.pools)}.")
    print(f"Canvas: {for_canvas}\n  Marks: {canvas.marks(quiz, every_part=given.every_part)}.")
    if quiz.pools and not given.every_part:
        print("  Canvas marks one part of each problem. --every-part asks them all.")
    print(f"Moodle: {for_moodle}\n  Marks: {moodle.marks(quiz)}. Category: {category}")
    if quiz.pools and quiz.seed == PUBLIC_SEED:
        print("Anyone with the book can make this quiz. If it counts, give a private --seed.")


if __name__ == "__main__":
    main()
