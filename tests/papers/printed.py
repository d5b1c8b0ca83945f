"""Making papers as a lecturer would, and reading them as a marker would."""

import re
from dataclasses import dataclass

import pytest
from bs4 import BeautifulSoup

from book._papers import exam, sheet

SECRET = "pewter owl drinks seven maps"


@dataclass
class Part:
    prompt: str
    marks: int
    options: list
    accepted: tuple = ()  # a number's lowest and highest
    right: str = ""
    points: tuple = ()


@dataclass
class Question:
    name: str
    title: str
    setting: str
    parts: list

    @property
    def marks(self):
        return sum(part.marks for part in self.parts)

    @property
    def chapter(self):
        return self.name.partition("/")[0]


def soup(file):
    return BeautifulSoup(
        re.sub(r"(?s)<style>.*?</style>", "", file.read_text("utf-8")), "html.parser"
    )


def words(tag):
    return " ".join(tag.get_text().split()) if tag else ""


def read_part(asked, marked):
    options = [words(option) for option in asked.select(".options li")]
    marks = int(words(asked.select_one(".marks")).strip("[]"))
    part = Part(words(marked.select_one(".prompt")), marks, options)
    assert part.prompt in words(asked) and words(marked.select_one(".marks")) == f"[{marks}]"
    answer = words(marked.select_one(".answer"))
    if options:
        numeral, part.right = answer.split(" ", 1)
        assert (
            options[["i", "ii", "iii", "iv", "v", "vi", "vii", "viii"].index(numeral[1:-1])]
            == part.right
        )
    elif answer:
        found = re.findall(r"-?[\d.]+", answer.replace("−", "-").replace(",", ""))
        part.accepted = min(map(float, found)), max(map(float, found))
    else:
        part.points = tuple(words(point) for point in marked.select(".points li > div"))
        assert len(part.points) == marks
    return part


def read(place, paper):
    """The paper's questions, each with what its scheme says."""
    scheme = soup(place / ("sheet-answers.html" if paper == "sheet" else f"{paper}-scheme.html"))
    asked = soup(place / f"{paper}.html").select(".question")
    return [
        Question(
            words(marked.select_one(".reading > code")),
            words(marked.h2.span).partition(". ")[2],
            " ".join(map(words, question.select(".stem > :not(h2)"))),
            [
                read_part(*p)
                for p in zip(question.select(".part"), marked.select(".part"), strict=True)
            ],
        )
        for question, marked in zip(asked, scheme.select(".question"), strict=True)
    ]


class Lecturer:
    """Every paper goes to one folder, ``place``, unless it is given another name."""

    def __init__(self, out):
        self.out, self.place = out, out / "paper"

    def makes(self, line, *more, name="paper"):
        kind, *typed = line.split()
        {"exam": exam, "sheet": sheet}[kind].main(
            [*typed, *map(str, more), "--out", str(self.out), "--name", name]
        )
        return self.out / name

    def files(self):
        return {file: file.read_bytes() for file in self.out.rglob("*") if file.is_file()}

    def is_refused(self, line, *more):
        """The message. Nothing may have been written."""
        before = self.files()
        with pytest.raises(SystemExit) as stopped:
            self.makes(line, *more)
        assert stopped.value.code and self.files() == before
        return str(stopped.value.code)


def own_file(tmp_path, *problems, name="mine.py"):
    """Each problem is its name, its section, and the code of its parts, which may use ``n``."""
    text = "from book._practice import *\n"
    for function, section, parts in problems:
        text += (
            f"@problem({function!r}, kind='compute', section={section!r})\n"
            f"def {function}(rng):\n"
            "    n = int(rng.integers(1000, 9000))\n"
            f"    return Variant(f'Take {{n}}.', [{parts}])\n"
        )
    (tmp_path / name).write_text(text, "utf-8")
    return tmp_path / name
