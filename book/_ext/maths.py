"""Maths is typeset when the site is built, so that a page shows it at once and with no script."""

import hashlib
import shutil
from functools import partial
from pathlib import Path
from typing import Any

from myst_parser.sphinx_ext.mathjax import html_visit_displaymath
from sphinx.application import Sphinx
from sphinx.ext.mathjax import html_visit_math
from sphinx.util import logging

from . import formulas
from .assets import write_static
from .mathjax import FONTS, MathJax

logger = logging.getLogger(__name__)

HOLDERS = ("body", "toc")  # the parts of a page's context that can hold maths


def typeset_page(
    mathjax: MathJax, app: Sphinx, page: str, template: str, context: dict[str, Any], _: Any
) -> None:
    """Sphinx cannot see the maths in a cell's output, so this works on the finished HTML."""
    holders = [key for key in HOLDERS if context.get(key)]
    texts = [text for key in holders for text in formulas.find(context[key])]
    if not texts:
        return
    name = hashlib.sha256(page.encode()).hexdigest()[:12]
    typeset, css = mathjax.typeset(name, texts)
    for text, error in dict(zip(texts, (f.error for f in typeset), strict=True)).items():
        if error:
            logger.warning("%s in the formula %s", error, text.strip(), location=page)
            app.statuscode = 1  # even in a build that lets other warnings pass

    in_order = iter(typeset)
    for key in holders:
        context[key] = formulas.replace(
            formulas.name_options(context[key]), lambda _: next(in_order)
        )
    write_static(app, f"mathjax/{name}.css", css)
    app.add_css_file(f"mathjax/{name}.css", priority=400)


def copy_fonts(app: Sphinx) -> None:
    shutil.copytree(FONTS, Path(app.outdir, "_static/mathjax/fonts"), dirs_exist_ok=True)


def connect(app: Sphinx) -> None:
    # These write the usual markup. Under another name, Sphinx adds no script to go with it.
    app.add_html_math_renderer("built", (html_visit_math, None), (html_visit_displaymath, None))
    mathjax = MathJax(Path(app.doctreedir, "maths"))
    app.connect("builder-inited", copy_fonts)
    app.connect("html-page-context", partial(typeset_page, mathjax), priority=800)
    app.connect("build-finished", lambda *_: mathjax.close())
