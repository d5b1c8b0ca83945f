"""Inside a kernel: close figures when Jupyter would, and draw only those that are asked for."""

import base64
import contextlib
import io
import sys
from typing import Any

from genlib.coursework.checks.plots import figures_of

MAX_PICTURES = 4
MAX_PIXELS = 900
MAX_BYTES = 500_000

_shown: list[Any] | None = None


def collect() -> None:
    """From now, keep the figures that are shown."""
    global _shown
    _shown = []


def display(thing: Any) -> None:
    if _shown is not None:
        _shown.extend(figure for figure in figures_of(thing) if figure not in _shown)


def show_open_figures() -> None:
    """What ``plt.show()`` and the end of a cell do."""
    if pyplot := sys.modules.get("matplotlib.pyplot"):
        for number in pyplot.get_fignums():
            display(pyplot.figure(number))
        pyplot.close("all")


def pictures() -> list[str]:
    """The figures that were kept, as data addresses. No more are kept."""
    global _shown
    figures, _shown = [figure for figure in _shown or [] if figure.axes], None
    return [address for figure in figures[:MAX_PICTURES] if (address := _address(figure))]


def _address(figure: Any) -> str | None:
    sharpest = min(110, MAX_PIXELS / max(figure.get_size_inches()))
    figure.set_frameon(True)
    with contextlib.suppress(Exception):  # such as faulty LaTeX in a label
        for dpi in (sharpest, sharpest / 3):
            png = io.BytesIO()
            figure.savefig(png, format="png", dpi=dpi, facecolor="white", bbox_inches="tight")
            if png.tell() <= MAX_BYTES:
                return f"data:image/png;base64,{base64.b64encode(png.getvalue()).decode()}"
    return None
