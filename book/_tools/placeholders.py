"""What a reader is shown in a notebook that has not been run, in place of each text form."""

import re
from html import escape

from genlib.notebook.fallbacks import placeholder
from genlib.notebook.questions import preview

NOTICE = (
    '<div class="gl-notice" style="max-width:48em;padding:0.6em 0.9em;border:2px solid #7a3fc4;'
    'border-radius:8px"><b>Run this notebook to see its figures and answer its questions.</b><br>'
    "In JupyterLab, choose <i>Run All Cells</i> from the <i>Run</i> menu. "
    "In Colab or VS Code, press <i>Run all</i>.</div>"
)
QUESTION = re.compile(r"(?P<title>.+?): (?P<prompt>.*?)\n  ○ (?P<options>.*)", re.S)


def stand_in(text: str) -> str | None:
    """The HTML to store over a text form, or None if the text reads well as it is."""
    kind, _, name = text.partition("\n")[0].partition(": ")
    if kind == "Explorable":
        return placeholder(f"<b>{escape(name)}</b><br>Run the notebook to explore this figure.")
    if kind == "Figure":
        return placeholder("<b>Figure.</b> Run the notebook to draw it.")
    if text.startswith("The source of "):
        return placeholder(f"<b>{escape(text)}.</b> Run the notebook to list it.")
    if asked := QUESTION.fullmatch(text):
        return preview(asked["title"], asked["prompt"], asked["options"].split("\n  ○ "))
    return None
