"""Multiple-choice questions. They are HTML and CSS alone, so they need no kernel and no script."""

import hashlib
from collections.abc import Iterable
from dataclasses import dataclass, field

from genlib.notebook.assets import building_site, styled
from genlib.notebook.fallbacks import either, placeholder
from genlib.notebook.markup import to_html, to_notebook_html, to_text


@dataclass(frozen=True)
class Option:
    """One answer on offer, and why it is right or wrong."""

    text: str
    reason: str = field(repr=False)
    correct: bool = field(repr=False)


def right(text: str, reason: str) -> Option:
    """The right option of a question.

    >>> right("4", "Two pairs.").correct
    True
    """
    return Option(text, reason, correct=True)


def wrong(text: str, reason: str) -> Option:
    """A wrong option of a question.

    >>> wrong("22", "That joins the digits.").correct
    False
    """
    return Option(text, reason, correct=False)


def _digest(text: str) -> str:
    """A short name for some words. Readers' stored answers hold these, so it must not change."""
    return hashlib.sha256(text.encode()).hexdigest()[:8]


def _option_html(option: Option, group: str) -> str:
    kind, verdict = ("gl-right", "Yes.") if option.correct else ("gl-wrong", "Not quite.")
    # Each option has its own Check. The stylesheet shows only that of the chosen one.
    return (
        f'<div class="gl-option" aria-live="polite" data-option="{_digest(option.text)}">'
        f'<label><input type="radio" name="{group}" autocomplete="off">'
        f'<span>{to_html(option.text)}</span></label><details class="gl-check">'
        '<summary><span class="gl-if-shut">Check</span><span class="gl-if-open">Hide</span>'
        f'</summary><p class="gl-reason {kind}"><b>{verdict}</b> {to_html(option.reason)}</p>'
        "</details></div>"
    )


def preview(title: str, prompt: str, options: Iterable[str]) -> str:
    """A question to read where it cannot be answered. It holds no verdict and no reason."""
    items = "".join(f"<li>{to_notebook_html(option)}</li>" for option in options)
    return placeholder(
        f"<b>{to_notebook_html(title)}.</b> {to_notebook_html(prompt)}<ul>{items}</ul>"
        "<i>Run the notebook to answer.</i>"
    )


@dataclass(frozen=True, repr=False)
class Question:
    """A prompt with its options. Its text form gives nothing away."""

    title: str
    prompt: str
    options: tuple[Option, ...]
    setting: str = ""

    def __repr__(self) -> str:
        lines = [f"{self.title}: {self.prompt}", *(f"  ○ {o.text}" for o in self.options)]
        return "\n".join(map(to_text, lines))

    def _repr_html_(self) -> str:
        group = "q" + _digest(repr(self))
        options = "".join(_option_html(option, group) for option in self.options)
        form = styled(
            f'<fieldset class="question" data-question="{_digest(self.prompt)}"><legend>'
            f'<span class="gl-title">{to_html(self.title)}</span> {to_html(self.prompt)}</legend>'
            f'<div class="gl-options">{options}'
            '<button class="gl-unchosen" type="button" disabled>Check</button></div></fieldset>'
        )
        if building_site():
            return form + f'<template class="gl-setting">{to_html(self.setting)}</template>'
        return either(form, preview(self.title, self.prompt, (o.text for o in self.options)))


def question(
    prompt: str, *options: Option, title: str = "Check yourself", setting: str = ""
) -> Question:
    """A question with one right option, and a reason for every option.

    ``setting`` goes before the prompt wherever the question is asked away from its chapter.

    >>> question("What is 2 + 2?", wrong("22", "That joins the digits."), right("4", "Two pairs."))
    Check yourself: What is 2 + 2?
      ○ 22
      ○ 4
    """
    if not all(isinstance(option, Option) for option in options):
        raise TypeError("Make each option with right(text, reason) or wrong(text, reason).")
    n_right = sum(option.correct for option in options)
    if n_right != 1 or len(options) < 2:
        raise ValueError(
            "A question needs one right option and at least one wrong one, "
            f"but this has {n_right} right and {len(options) - n_right} wrong."
        )
    for option in options:
        if not option.reason.strip():
            raise ValueError(f"The option {option.text!r} needs a reason.")
    return Question(title, prompt, options, setting)
