"""The options that ``sheet`` and ``exam`` share."""

import argparse
import re
from collections.abc import Callable
from functools import partial
from pathlib import Path

from book._tools.inputs import PAPERS


def _up_to(most: int) -> Callable[[str], int]:
    def read(text: str) -> int:
        if not re.fullmatch(r"\d{1,9}", text.strip()) or not 1 <= int(text) <= most:
            raise argparse.ArgumentTypeError(f"give a whole number from 1 to {most}, not {text!r}")
        return int(text)

    return read


def _name(text: str) -> str:
    if not re.fullmatch(r"\w([\w .-]{0,98}\w)?", text.strip()):
        raise argparse.ArgumentTypeError("use letters, digits and hyphens. --out gives the place")
    return text.strip()


def parser_for(kind: str, description: str, title: str) -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        prog=f"python run.py {kind}",
        description=description,
        epilog="The guide is book/guide/papers.md.",
    )
    parser.add_argument("chapters", nargs="+", metavar="CHAPTER", help="such as 3, 5-7 or capacity")

    add = parser.add_argument_group("what is asked").add_argument
    add("--marks", type=_up_to(200), default=0, metavar="N", help="the exact total")
    add("--questions", type=_up_to(40), default=0, metavar="N", help="how many questions")
    add("--list", action="store_true", help="show the problems on offer, and make nothing")
    add_names = partial(add, action="extend", nargs="+", default=[], metavar="PROBLEM")
    add_names("--with", dest="insisted", help="ask these problems")
    add_names("--without", dest="barred", help="leave these problems out")
    private = "a file of your own problems, which are preferred (repeatable)"
    add("--problems", action="append", type=Path, default=[], metavar="FILE", help=private)

    add = parser.add_argument_group("how it looks").add_argument
    add("--course", metavar="TEXT", help="the course's name (default: the book's title)")
    add("--title", default=title, metavar="TEXT", help="default: %(default)s")
    add("--minutes", type=_up_to(600), metavar="N", help="the time allowed (default: 1.8 a mark)")
    rule = "a rule of your own, in place of the one on calculators (repeatable)"
    add("--instruction", action="append", metavar="TEXT", help=rule)
    add("--space", action="store_true", help="leave room for the answers")
    add("--page", type=str.lower, choices=["a4", "letter"], default="a4", help="default: a4")

    add = parser.add_argument_group("where it is kept").add_argument
    place = f"where papers go (default: {PAPERS.name})"
    add("--out", type=Path, default=PAPERS, metavar="FOLDER", help=place)
    add("--name", type=_name, help="this paper's own folder there (default: its chapters and size)")
    add("--replace", action="store_true", help="let a paper that is already there change")
    return parser
