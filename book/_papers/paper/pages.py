"""Papers and their mark schemes as HTML."""

import hashlib
import re
from contextlib import closing
from dataclasses import dataclass
from pathlib import Path
from string import ascii_lowercase
from tempfile import TemporaryDirectory

from jinja2 import Environment, FileSystemLoader, StrictUndefined
from markupsafe import Markup

from book._ext.mathjax import MathJax
from book._papers.paper import standalone, wording
from book._papers.paper.offers import Offer
from book._papers.paper.questions import Papers, Question
from book._papers.paper.sections import sections_of
from book._practice import Number, Pick, rendering
from book._tools import phrases

TEMPLATES = Environment(
    loader=FileSystemLoader(Path(__file__).parent / "templates"),
    autoescape=True,
    undefined=StrictUndefined,
    trim_blocks=True,
    lstrip_blocks=True,
)


@dataclass(frozen=True)
class Look:
    """All that is printed besides the questions."""

    course: str
    title: str
    topics: str
    minutes: int
    instructions: list[str]
    space: bool
    page: str


def _reading(offer: Offer) -> str:
    """Where the book teaches a problem."""
    if not offer.chapter:
        return ""
    heading = sections_of(offer.chapter).get(offer.problem.section)
    chapter = f"Chapter {offer.chapter.number}, {offer.chapter.title}"
    return f"{chapter}: “{heading}”" if heading else chapter


def _css_string(text: str) -> Markup:
    return Markup('"' + re.sub(r"[^\w ]", lambda found: f"\\{ord(found[0]):06x} ", text) + '"')


TEMPLATES.tests |= {"sum": lambda p: isinstance(p, Number), "pick": lambda p: isinstance(p, Pick)}
TEMPLATES.filters |= {
    "block": lambda text: Markup(
        rendering.block(text).replace(' tabindex="0"><table>', "><table>")
    ),
    "line": lambda text: Markup(rendering.line(text)),
    "picture": lambda picture: Markup(rendering.picture_html(picture)),
    "precision": rendering.precision,
    "reading": _reading,
    "css": _css_string,
    "letter": ascii_lowercase.__getitem__,
    "roman": phrases.roman,
    **{f.__name__: f for f in (phrases.counted, wording.duration, wording.shown, wording.accepted)},
}


def _page(mathjax: MathJax, paper: str, questions: list[Question], look: Look, scheme: bool) -> str:
    code = hashlib.sha256("".join(question.digest for question in questions).encode()).hexdigest()
    facts = {
        "look": look,
        "title": look.title + " (resit)" * (paper == "resit"),
        "is_exam": paper != "sheet",
        "is_scheme": scheme,
        "code": code[:6].upper(),
        "marks": [question.offer.marks for question in questions],
    }
    template, blocks = TEMPLATES.get_template("answer.html" if scheme else "question.html"), []
    for number, question in enumerate(questions, 1):
        with question.offer.blamed():
            html = template.render(facts, number=number, offer=question.offer, q=question.variant)
            standalone.require_sound(mathjax, html)
        blocks.append(html)
    body, css = standalone.typeset(mathjax, "\n".join(blocks))
    return TEMPLATES.get_template("page.html").render(facts, body=Markup(body), css=Markup(css))


def pages_of(papers: Papers, look: Look) -> dict[str, str]:
    """Each page, by the name of its file without the suffix."""
    pages = {}
    with TemporaryDirectory() as cache, closing(MathJax(Path(cache))) as mathjax:
        for paper, questions in papers.items():
            answers = "sheet-answers" if paper == "sheet" else f"{paper}-scheme"
            pages[paper] = _page(mathjax, paper, questions, look, scheme=False)
            pages[answers] = _page(mathjax, paper, questions, look, scheme=True)
    return pages
