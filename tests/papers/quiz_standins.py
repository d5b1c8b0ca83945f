"""What the stand-ins for Canvas's and Moodle's importers give: questions that can be answered."""

from dataclasses import dataclass, field

from bs4 import BeautifulSoup


def words(html):
    return " ".join(BeautifulSoup(html, "html.parser").get_text(" ").split())


@dataclass
class Box:
    """``mark`` takes what was typed, or an option's place. It gives the marks and the feedback."""

    marks: float
    mark: object
    options: list = field(default_factory=list)


@dataclass
class Imported:
    name: str
    html: str
    solution: str
    boxes: list
    pictures: list
    ident: str = ""
