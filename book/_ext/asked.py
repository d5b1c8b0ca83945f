"""A question as its chapter's run printed it, read back for Revise and the decks."""

from dataclasses import dataclass
from typing import Any

from bs4 import BeautifulSoup

START = '<fieldset class="question"'


@dataclass(frozen=True)
class Question:
    """All of its text is HTML, but for ``title`` and ``words``.

    ``name`` and ``right_name`` are what a reader's record calls it and its right option.
    """

    title: str
    words: str
    setting: str
    prompt: str
    options: list[str]
    reasons: list[str]
    right: int | None
    name: str = ""
    right_name: str = ""


def read_question(html: str) -> Question:
    page: Any = BeautifulSoup(html, "html.parser")
    title, reasons = page.select_one(".gl-title").extract().text, page.select(".gl-reason")
    for reason in reasons:
        reason.b.decompose()
    right = ["gl-right" in reason["class"] for reason in reasons].index(True)
    return Question(
        title,
        page.legend.text.strip(),
        page.select_one(".gl-setting").decode_contents(),
        page.legend.decode_contents().strip(),
        [option.decode_contents() for option in page.select("label > span")],
        [reason.decode_contents().strip() for reason in reasons],
        right,
        page.fieldset["data-question"],
        page.select(".gl-option")[right]["data-option"],
    )
