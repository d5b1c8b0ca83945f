"""A problem's picture as a PNG, which both systems take where they might refuse an SVG."""

import io
from dataclasses import dataclass
from html import escape

import PIL.Image
from matplotlib.patheffects import withStroke

from book._papers.quiz.files import digest
from book._practice.problems import Picture
from book._practice.rendering import drawn
from genlib.notebook.style import plain_log_ticks

SHOWN_DPI, STORED_DPI = 110, 165


@dataclass(frozen=True)
class Png:
    content: bytes
    alt: str
    width: int

    @property
    def name(self) -> str:
        return f"{digest(self.content)}.png"

    def html(self, folder: str) -> str:
        return (
            f'<p><img src="{folder}/{self.name}" alt="{escape(self.alt)}" width="{self.width}" '
            'style="max-width: 100%; height: auto"></p>'
        )


def png(picture: Picture) -> Png:
    panel = drawn(picture)
    plain_log_ticks(panel.ax)
    for label in panel.figure.findobj(lambda artist: artist.get_gid() == "halo"):
        label.set_path_effects([withStroke(linewidth=3, foreground="white")])
    panel.figure.set(frameon=True, facecolor="white")  # for a page in dark mode
    full, small = io.BytesIO(), io.BytesIO()
    panel.figure.savefig(full, format="png", dpi=STORED_DPI)
    # A palette makes the file a third of the size. Moodle sites limit what can be uploaded.
    colours = PIL.Image.open(full).convert("RGB")
    colours.quantize(128, PIL.Image.Quantize.MAXCOVERAGE).save(small, "png")
    return Png(small.getvalue(), picture.alt, round(picture.size[0] * SHOWN_DPI))
