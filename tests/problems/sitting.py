"""Sitting a problem as a student would: from its words, its tables and its picture alone."""

import re
from collections import Counter
from pathlib import Path

from book._practice import Explain, Number, Pick
from book._practice.problems import problems_of
from book._practice.rendering import drawn
from tests.chapters.prose import Prose, plain

CHAPTERS = Path(__file__).parents[2] / "book/chapters"
VARIANTS = 300
SHORT, LONG = "problems", "problems/long"  # in book, and in tests


class Paper(Prose):
    """What a variant shows. It holds no answer, and ``given`` reads numbers out of its words."""

    def __init__(self, variant):
        self._picture = variant.picture
        self._lines = variant.setting.splitlines()
        self.prompts = [plain(part.prompt) for part in variant.parts]
        self.text = "\n".join([plain(variant.setting), *self.prompts])
        self.options = [
            sorted(option.text for option in part.options) if isinstance(part, Pick) else None
            for part in variant.parts
        ]

    @property
    def rows(self):
        """The rows of its tables, headings included. A cell that is a number comes as one."""
        lines = (line for line in self._lines if line.startswith("|") and "---" not in line)
        return [[read(plain(cell)) for cell in line[1:-1].split("|")] for line in lines]

    @property
    def ax(self):
        """The picture's axes, for ``genlib.coursework.plotted``."""
        return drawn(self._picture).ax


def read(cell):
    found = re.fullmatch(r"(-?[\d,]*\.?\d+)(%?)", cell)
    return float(found[1].replace(",", "")) / (100 if found[2] else 1) if found else cell


def agrees(part, worked):
    """For a Number, ``worked`` is its value. For a Pick, it is words of the right option alone.

    For an Explain, it is the words with which the first point begins.
    """
    if isinstance(part, Explain):
        return part.points[0].startswith(worked)
    if isinstance(part, Number):
        near = [abs(value - worked) <= part.reach for value in part.values]
        exact = abs(part.answer - worked) <= max(part.within / 10, 1e-9 * max(1, abs(worked)))
        return exact and not any(near[1:])
    having = [o for o in part.options if o.text == worked]
    having = having or [o for o in part.options if worked in o.text]
    return [option.correct for option in having] == [True]


def sit(chapter, name, solve, folder=SHORT):
    """Assert that ``solve(paper)`` gives each Number and Pick its answer, in many variants.

    For a long question it then gives the conclusion of the last part, which must vary.
    """
    [problem] = (p for p in problems_of(CHAPTERS / f"{chapter}.ipynb", folder) if p.name == name)
    last = Counter()
    for seed in range(VARIANTS):
        variant = problem.draw(seed)
        marked = [part for part in variant.parts if isinstance(part, Number | Pick)]
        marked += [variant.parts[-1]] if folder == LONG else []
        for part, worked in zip(marked, solve(Paper(variant)), strict=True):
            assert agrees(part, worked), f"Seed {seed}: {variant.setting}\n{part}\nWorked: {worked}"
        last[worked] += 1
    if folder == LONG:
        assert max(last.values()) <= 0.7 * VARIANTS, f"The conclusion can be guessed: {last}"
