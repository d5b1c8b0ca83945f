"""Reading the numbers out of a page's own sentences, so that no test keeps a copy of them.

A phrase is quoted from the page, with ``#`` where a number stands, in digits or as a word::

    rows, folds = prose.given("Split # rows into # folds")
    prose.says("each fold holds # rows, or #% of them", rows / folds, 1 / folds)

To see a chapter's words as phrases are matched against them, and the numbers that no phrase yet
covers: ``python -m tests.chapters.prose NAME``.
"""

import ast
import math
import re
import sys
from dataclasses import dataclass
from pathlib import Path

import nbformat

BOOK = Path(__file__).parents[2] / "book"
WORDS = (
    "zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen "
    "fifteen sixteen seventeen eighteen nineteen twenty"
)
TENS = "thirty forty fifty sixty seventy eighty ninety hundred"
VALUES = {word: n for n, word in enumerate(WORDS.split())}
VALUES |= {word: 10 * n for n, word in enumerate(TENS.split(), 3)} | {"thousand": 1000}
DIGITS = r"(?<![\d.])(?:\d{1,3}(?:,\d{3})+(?!\d)|\d+)(?:\.\d+)?"
NUMBER = rf"-?{DIGITS}(?!\.?\d)|(?i:\b(?:{'|'.join(VALUES)})\b)"
# "One" and "two" are mostly grammar.
COUNTED = re.compile(rf"{DIGITS}|(?i:\b(?:{'|'.join(w for w in VALUES if VALUES[w] > 2)})\b)")
MATHS = re.compile(r"\$\$.+?\$\$|\$[^$\n]+\$")
ALGEBRA = {"0", "1", "2"}  # within maths: a square, an index, a complement
NAMES = re.compile(r"(?i:exercise) \d+|\bF1\b|\bL[12]\b|\b0-1\b")
# The calls whose strings a reader meets as sentences. A caption is computed, and nbval holds it.
WORDED = {"question", "right", "wrong", "figure", "explorable"}
MARKUP = [
    (r"(?s)```.*?```", " "),  # a fence is run, and compared with what it prints
    (r"<span>\\\$</span>|\\\$", "¤"),
    (r"\[([^\[\]]+)\](?:\((?:[^()\s]|\([^()\s]*\))+\)|\{[a-z-]+\})", r"\1"),  # links, colours
    (r"</?(?:span|details|summary)[^>]*>|\*|\\color\{#\w+\}|(?m:^(?:#+|\d+\.) )", ""),
    (r"\{,\}", ","),
    (r"\\%", "%"),
    (r"−", "-"),
]


def sentences(cell):
    if cell.cell_type == "markdown":
        if not cell.source.startswith("## Further reading"):
            yield cell.source
        return
    for call in ast.walk(ast.parse(cell.source)):
        if isinstance(call, ast.Call) and getattr(call.func, "id", "") in WORDED:
            texts = [*call.args, *(k.value for k in call.keywords if k.arg in ("title", "setting"))]
            texts = [text.elts[-1] if isinstance(text, ast.Tuple) else text for text in texts]
            yield from (text.value for text in texts if isinstance(text, ast.Constant))


def plain(text):
    """Without links, emphasis or line breaks. A price's sign becomes ¤, to tell it from maths."""
    for markup, replacement in MARKUP:
        text = re.sub(markup, replacement, text)
    return " ".join(text.split())


@dataclass(frozen=True)
class Stated:
    """A number as the page writes it. It stands for all that would round to it."""

    value: float
    half_step: float

    @classmethod
    def read(cls, text, *, per_cent):
        value = VALUES.get(text.lower()) if text.isalpha() else float(text.replace(",", ""))
        half_step = 0.5 / 10 ** len(text.partition(".")[2])
        if per_cent:
            return cls(value / 100, half_step / 100)
        return cls(value if "." in text else int(value), half_step)

    def agrees(self, truth):
        if callable(truth):
            return truth(self.value)
        return abs(self.value - truth) <= self.half_step * (1 + 1e-9)


def about(truth, step):
    """For "about 500": the stated number is the truth rounded to a multiple of ``step``."""
    return lambda stated: abs(stated - round(truth / step) * step) < step / 1e6


def over(truth, step):
    """For "more than 80": the stated number is below the truth, by ``step`` at most."""
    return lambda stated: stated < truth <= stated + step


def under(truth, step):
    """For "less than 3": the stated number is above the truth, by ``step`` at most."""
    return lambda stated: stated - step <= truth < stated


def fraction(truth):
    r"""For ``\tfrac16``, whose two digits are read as one number."""
    return lambda stated: math.isclose(stated // 10, truth * (stated % 10))


class Prose:
    """A notebook's Markdown, questions and alt texts, one passage to a line."""

    def __init__(self, path):
        cells = nbformat.read(path, as_version=4).cells
        self.text = "\n".join(plain(text) for cell in cells for text in sentences(cell))

    def _find(self, phrase):
        first, *rest = map(re.escape, phrase.split("#"))
        pattern = first + "".join(f"({NUMBER}){words}" for words in rest)
        # Or the phrase "degree 1" would be found in "degree 12", and "six" in "sixty".
        before = r"(?<![^\W_])(?<!\d[.,])" * phrase[0].isalnum()
        after = r"(?![^\W_]|[.,]\d)" * phrase[-1].isalnum()
        return list(re.finditer(before + pattern + after, self.text))

    def _read(self, phrase):
        found = self._find(phrase)
        assert found, f"The page no longer says {phrase!r}"
        for match in found:
            places = range(1, phrase.count("#") + 1)
            shares = [self.text.startswith("%", match.end(i)) for i in places]
            yield match[0], [Stated.read(match[i], per_cent=shares[i - 1]) for i in places]

    def given(self, phrase):
        """The numbers that a phrase lays down, to compute with. A percentage comes as a share."""
        readings = {tuple(n.value for n in numbers) for _, numbers in self._read(phrase)}
        assert len(readings) == 1, f"{phrase!r} is said with different numbers: {readings}"
        [values] = readings
        return values[0] if len(values) == 1 else values

    def says(self, phrase, *truths):
        """Assert that wherever the phrase occurs, its numbers are the truths, duly rounded."""
        for quoted, numbers in self._read(phrase):
            for number, truth in zip(numbers, truths, strict=True):
                assert number.agrees(truth), f"The page says {quoted!r}. The truth is {truths}."

    def cites(self, phrase):
        """Hold a phrase whose numbers nothing here can compute, such as a date or a study's."""
        assert self._find(phrase), f"The page no longer says {phrase!r}"

    def unchecked(self, tests):
        """Each number, in its context, that no phrase in the given test code covers."""
        covered = [match.span() for phrase in phrases(tests) for match in self._find(phrase)]
        covered += [match.span() for match in NAMES.finditer(self.text)]
        maths = [match.span() for match in MATHS.finditer(self.text)]
        return [
            f"{self.text[max(n.start() - 40, 0) : n.start()]}«{n[0]}»{self.text[n.end() :][:25]}"
            for n in COUNTED.finditer(self.text)
            if not inside(n, covered) and not (n[0] in ALGEBRA and inside(n, maths))
        ]


def inside(match, spans):
    return any(start <= match.start() and match.end() <= end for start, end in spans)


def phrases(tests):
    for call in ast.walk(ast.parse(tests)):
        asks = isinstance(call, ast.Call) and getattr(call.func, "attr", "")
        if asks in ("given", "says", "cites") and isinstance(call.args[0], ast.Constant):
            yield call.args[0].value


def chapter_prose(name):
    return Prose(BOOK / "chapters" / f"{name}.ipynb")


def unchecked(name):
    tests = Path(__file__).with_name(f"test_{name.replace('-', '_')}.py")
    return chapter_prose(name).unchecked(tests.read_text("utf-8") if tests.exists() else "")


if __name__ == "__main__":
    print(chapter_prose(sys.argv[1]).text, "\nNot checked:", *unchecked(sys.argv[1]), sep="\n")
