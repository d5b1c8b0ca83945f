"""Filling in the templates."""

import jinja2

from genlib.coursework.marks.files import file_name
from genlib.coursework.pages.prose import inline, prose
from genlib.coursework.systems.sheets import figure

_templates = jinja2.Environment(
    loader=jinja2.PackageLoader("genlib.coursework.pages"),
    autoescape=True,
    undefined=jinja2.StrictUndefined,
    trim_blocks=True,
    lstrip_blocks=True,
)
_templates.filters.update(figure=figure, inline=inline, prose=prose, file_name=file_name)


def render(template: str, **context: object) -> bytes:
    return _templates.get_template(template).render(context).encode(errors="replace")
