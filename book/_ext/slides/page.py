"""A deck as the sections that reveal.js shows."""

from collections.abc import Iterator
from html import escape
from itertools import accumulate

from book._ext.drawn import with_own_ids

from . import text
from .joining import Deck


def clock(minutes: float) -> str:
    return "{}:{:02}".format(*divmod(round(minutes * 60), 60))


def sections(deck: Deck, eyebrow: str) -> Iterator[str]:
    starts = accumulate((slide.minutes for slide in deck.slides), initial=0.0)
    for n, (slide, name, start) in enumerate(zip(deck.slides, deck.names, starts, strict=False), 1):
        heading, kind = f"<h2>{slide.heading}</h2>", "" if slide.printed else "unprinted"
        if n == 1:
            heading, kind = f'<p class="eyebrow">{eyebrow}</p><h1>{slide.heading}</h1>', "opening"
        timing = when = ""
        if slide.minutes:
            timing = f' data-timing="{round(slide.minutes * 60)}"'
            when = (
                f'<p class="timing"><b>{slide.minutes:g} min</b>, from {clock(start)} to '
                f"{clock(start + slide.minutes)} of {clock(deck.minutes)}</p>"
            )
        yield (
            f'<section id="{escape(name)}" class="{kind}"{timing}><div class="slide">{heading}'
            f'{own_ids(slide.body(), n)}<p class="number">{n}</p></div>'
            f'<aside class="notes">{when}{text.for_notes(slide.notes)}</aside></section>'
        )


def outline(deck: Deck) -> str:
    """What a lecturer needs in order to choose slides."""
    rows = enumerate(zip(deck.slides, deck.names, strict=True), 1)
    lines = (f"{n:5}  {slide.minutes:7g}  {name}\n" for n, (slide, name) in rows)
    return "Slide  Minutes  Name\n" + "".join(lines)


def own_ids(body: str, n: int) -> str:
    """One figure may be on many slides."""
    figure, between, words = body.partition('<div class="words">')
    return with_own_ids(figure, f"s{n}") + between + words


def body(deck: Deck, eyebrow: str) -> str:
    """Each explorable is there once, and is moved to the slide that shows it."""
    live = {k: v for s in deck.slides if s.showing for k, v in s.showing.live().items()}
    numbered = enumerate(deck.slides, 1)
    key = "; ".join(f"slide {n}, {s.right}" for n, s in numbered if s.right and s.printed)
    return (
        f'<div class="reveal"><div class="slides">{"".join(sections(deck, eyebrow))}</div></div>'
        + (key and f'<p class="key">Answers: {key}.</p>')
        + f'<div class="spare" hidden>{"".join(live.values())}</div>'
    )
