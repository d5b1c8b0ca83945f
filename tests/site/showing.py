"""Giving a lecture by clicker, and noting what the room sees."""

import re
from dataclasses import dataclass

import nbformat

from tests.site.building import ROOT

PROJECTOR = {"width": 1024, "height": 768}
LEAST_TEXT, LEAST_LABEL, MOST_WORDS = 22, 15, 95  # pixels, pixels, and words before any answer
NUMBER = re.compile(r"\d+(?:,\d{3})*(?:\.\d+)?")
LOOK = """async () => {
    await new Promise(requestAnimationFrame);
    const section = Reveal.getCurrentSlide(), slide = section.querySelector(".slide");
    const seen = (kind) => [...slide.querySelectorAll(kind)].filter(e => e.checkVisibility());
    const size = (e) => parseFloat(getComputedStyle(e).fontSize);
    const scale = (e) => Math.hypot(e.getScreenCTM().a, e.getScreenCTM().b);
    const text = (e, drop) => {
        const copy = e.cloneNode(true);
        copy.querySelectorAll(drop).forEach(each => each.remove());
        copy.querySelectorAll("*").forEach(each => each.after(" "));
        return copy.textContent;
    };
    const lines = ".words :is(p, li, small, td), .computed td, .gl-caption";
    const parts = seen(`${lines}, h1, h2, th, .words mjx-math, .gl-panels`);
    const outside = parts.filter(e => {
        const { left, right, bottom } = e.getBoundingClientRect();
        return left < 0 || right > innerWidth - 20 || bottom > innerHeight - 36;
    });
    const [slot, words] = [".slot", ".words"].map(part => slide.querySelector(part));
    const caption = seen(".gl-caption")[0];
    const bottom = (e) => e.getBoundingClientRect().bottom;
    const spill = caption ? bottom(caption) - bottom(slot) : 0;
    return {
        name: section.id,
        minutes: Number(section.dataset.timing ?? 0) / 60,
        spills: outside.length > 0 || spill > 4,
        text: Math.min(99, ...seen(lines).map(size)),
        label: Math.min(99, ...seen(".gl-panels text").map(e => size(e) * scale(e))),
        words: text(words, ".math, .answer").split(/\\s+/).filter(Boolean).length,
        said: [slide.querySelector("h1, h2"), words, section.querySelector(".notes")].map(
            e => text(e, "mjx-math, .timing")).join(" "),
        caption: [caption, ...seen(".gl-controls, .computed")].map(
            e => e ? text(e, "mjx-math") : "").join(" ").replace(/\\s+/g, " ").trim(),
        labels: seen(".gl-panels text").map(e => e.textContent).join(" "),
        live: !slot?.dataset.figure || seen(".explorable .gl-controls:enabled").length === 1,
        more: Reveal.availableFragments().next,
        last: Reveal.isLastSlide(),
    };
}"""


@dataclass
class Shown:
    """A slide, as it looked at first and after each click."""

    number: int
    views: list

    def __post_init__(self):
        self.name, self.minutes = self.views[0]["name"], self.views[0]["minutes"]
        self.captions = [view["caption"] for view in self.views]


def walk(page):
    """Each slide, while its last click is on the screen."""
    for number in range(1, page.evaluate("Reveal.getTotalSlides()") + 1):
        views = [page.evaluate(LOOK)]
        while views[-1]["more"]:
            page.keyboard.press("PageDown")
            views.append(page.evaluate(LOOK))
        yield Shown(number, views)
        page.keyboard.press("PageDown")
    assert views[-1]["last"]


def faults(shown):
    """What would keep the back of the room from reading a written slide."""
    text, label = (min(view[part] for view in shown.views) for part in ("text", "label"))
    words = shown.views[-1]["words"]
    found = {
        "something spills off the slide, or out of its figure": any(
            v["spills"] for v in shown.views
        ),
        f"its text is {text:.0f} px": text < LEAST_TEXT,
        f"a label is {label:.0f} px": label < LEAST_LABEL,
        f"it has {words} words": words > MOST_WORDS,
        "it has no timing": not shown.minutes,
    }
    return [fault for fault, holds in found.items() if holds]


def numbers(text):
    return {float(found.replace(",", "")) for found in NUMBER.findall(text)}


def quoted_by(chapter):
    """A chapter's prose and questions, whose numbers its own tests hold to its results."""
    cells = nbformat.read(ROOT / f"book/chapters/{chapter}.ipynb", as_version=4).cells
    texts = (c.source for c in cells if c.cell_type == "markdown" or "\nquestion(" in c.source)
    return re.sub(r"#[0-9a-f]{6}|\]\([^)]*\)", "", " ".join(texts)).replace("{,}", ",")


def stray_numbers(shown, chapters):
    """Those that the slide or its notes give, but neither its figure nor its chapters do."""
    on_figure = (f"{view['caption']} {view['labels']}" for view in shown.views)
    known = numbers(" ".join([*map(quoted_by, chapters), *on_figure])) | set(range(11))
    strays = numbers(re.sub(r"(?<=\d) , (?=\d{3})", ",", shown.views[-1]["said"])) - known
    return [f"{number:g} is not in the chapter, or on the figure" for number in sorted(strays)]
