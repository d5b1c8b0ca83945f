"""One slide, built up a click at a time."""

import re
from dataclasses import dataclass, field
from html import escape
from string import ascii_uppercase as LETTERS

from book._ext.asked import Question

from . import text
from .pictures import Showing
from .source import slug


@dataclass
class Slide:
    """``parts`` holds what shows at first, and then each click's attributes and HTML."""

    heading: str
    parts: list[tuple[str, str]] = field(default_factory=lambda: [("", "")])
    showing: Showing | None = None
    beside: bool = False
    notes: str = ""
    minutes: float = 0
    right: str = ""  # the letter of its question's answer
    printed: bool = True

    @property
    def name(self) -> str:
        return slug(text.words(self.heading))

    def add(self, html: str) -> None:
        attributes, before = self.parts[-1]
        self.parts[-1] = attributes, before + html

    def click(self, attributes: str = "") -> None:
        self.parts.append((attributes, ""))

    def derive(self, lines: list[str]) -> None:
        """Each line is ``left &= right % reason``, and all but the first wait for a click."""
        rows = ""
        for line in lines:
            tex, _, reason = re.sub(r"(?<!\\)%", "\0", line, count=1).partition("\0")
            left, _, right = tex.partition("&") if "&" in tex else ("", "", tex)
            first, second = (
                rf'<span class="math">\(\displaystyle {{}}{escape(text.coloured(side))}\)</span>'
                for side in (left, right)
            )
            why = f"<small>{text.line(reason.strip())}</small>"
            kind = ' class="fragment"' if rows else ""
            rows += f"<div{kind}><div>{first}</div><div>{second}{why}</div></div>"
        self.add(f'<div class="derivation">{rows}</div>')

    def ask(self, question: Question, how: str = "question") -> None:
        """A ``question`` is answered at a click, an ``answer`` at once, and ``predict`` never."""
        options = "".join(
            f"<li{' data-right' * (i == question.right and how != 'predict')}><b>{LETTERS[i]}</b> "
            f"<span>{option}</span></li>"
            for i, option in enumerate(question.options)
        )
        prompt = "".join(
            f"<p>{words}</p>" for words in (question.setting, question.prompt) if words
        )
        answer = ""
        if question.right is not None:
            self.right, self.printed = LETTERS[question.right], how != "answer"
            self.notes += f"<p><b>The answer is {self.right}.</b></p>" + "".join(
                f"<p>{letter}: {reason}</p>"
                for letter, reason in zip(LETTERS, question.reasons, strict=False)
                if reason
            )
            if how != "predict":
                kind = "fragment" if how == "question" else "visible"
                reason = question.reasons[question.right]
                answer = f'<p class="answer {kind}"><b>{self.right}.</b> {reason}</p>'
        self.add(f'<div class="vote">{prompt}<ol>{options}</ol>{answer}</div>')

    def body(self) -> str:
        (_, first), *later = self.parts
        words = first + "".join(f'<div class="fragment"{how}>{html}</div>' for how, html in later)
        figure = self.showing.html(self.beside) if self.showing else ""
        kind = "beside" if self.beside else "under" if figure else "alone"
        return f'<div class="content {kind}">{figure}<div class="words">{words}</div></div>'
