"""In the site's mode, a text form answers for every state and every word."""

import re

import pytest
from matplotlib.ticker import PercentFormatter

from genlib.notebook import Reveal, Slider, explorable, figure, key, label

WORDS = {
    "x label": lambda ax, word: ax.set_xlabel(word),
    "y label": lambda ax, word: ax.set_ylabel(word),
    "title": lambda ax, word: ax.set_title(word),
    "ticks": lambda ax, word: ax.set_xticks([0, 1], ["none", word]),
    "unit": lambda ax, word: ax.yaxis.set_major_formatter(PercentFormatter(symbol=word)),
    "label": lambda ax, word: label(ax, 0.5, 0.5, word),
    "legend": lambda ax, word: (ax.plot([0, 1], label=word), key(ax)),
    "legend's title": lambda ax, word: (ax.plot([0, 1], label="a"), ax.legend(title=word)),
    "inset": lambda ax, word: ax.inset_axes((0, 0, 0.5, 0.5)).set_xlabel(word),
}
STILL_WORDS = {
    "twin": lambda ax, word: ax.twinx().set_ylabel(word),
    "colour bar": lambda ax, word: ax.figure.colorbar(ax.imshow([[0, 1]]), label=word),
    "heading": lambda ax, word: ax.figure.suptitle(word),
}
DATA = {
    "line": lambda ax, k: ax.plot([0, 1], [0, k]),
    "one line of many": lambda ax, k: ax.plot([[0] * 9, [k, *[1000] * 8]]),
    "limit": lambda ax, k: ax.set_ylim(0, k),
    "label's place": lambda ax, k: label(ax, 0.5, k / 2, "here"),
    "arrow's tip": lambda ax, k: ax.annotate("", (0.5, k / 2), (0, 0), arrowprops={}),
}


@pytest.fixture(autouse=True)
def on_site(monkeypatch):
    monkeypatch.setenv("GENLIB_STATIC", "1")


def checksums(shown):
    return re.search(r"\n  checksums: data (\w+), words (\w+)\Z", repr(shown)).groups()


def still(draw, value):
    fig, ax = figure("Alt")
    draw(ax, value)
    return checksums(fig)


def in_the_middle(draw, value):
    @explorable("Alt", title="Title", step=Slider("Step", range(3)))
    def made(ax, step):
        if step == 1:
            draw(ax, value)
        return ""

    return checksums(made)


@pytest.mark.parametrize(
    ("show", "kind"),
    [*((in_the_middle, kind) for kind in WORDS), *((still, kind) for kind in WORDS | STILL_WORDS)],
)
def test_a_changed_word_changes_the_checksum_of_the_words(show, kind):
    first, second = (show((WORDS | STILL_WORDS)[kind], word) for word in ("this", "that"))
    assert first[0] == second[0] and first[1] != second[1]


@pytest.mark.parametrize("show", [still, in_the_middle])
@pytest.mark.parametrize("kind", DATA)
def test_changed_data_changes_the_checksum_of_the_data_but_noise_does_not(show, kind):
    first, noisy, second = (show(DATA[kind], k) for k in (1, 1 - 1e-12, 1.03))
    assert first == noisy
    assert first[0] != second[0] and first[1] == second[1]


@pytest.mark.parametrize("changed", ["alt", "caption", "control", "stop"])
def test_the_words_round_the_picture_count(changed):
    def made(alt="a", caption="b", control="c", stop="d"):
        steps = Slider(control, ["first", stop, "last"])
        return explorable(alt, title="T", step=steps)(lambda ax, step: caption * (step == stop))

    assert checksums(made())[1] != checksums(made(**{changed: "z"}))[1]


def test_only_the_site_pays_for_every_state_and_no_state_is_drawn_twice(monkeypatch):
    def text_and_states():
        @explorable("Alt", title="Title", step=Slider("Step", range(4)), shown=Reveal())
        def made(ax, step, shown):
            drawn.append((step, shown))
            ax.plot([0, 1], [shown, step])
            return f"Step {step}"

        return repr(made), drawn[1:]  # the first drawing only lays the panels out

    drawn = []
    on_site, states = text_and_states()
    assert len(states) == len(set(states)) == 8
    monkeypatch.delenv("GENLIB_STATIC")
    drawn = []
    in_jupyter, states = text_and_states()
    assert len(states) == len(set(states)) == 4
    assert in_jupyter == on_site.rpartition("\n")[0]
