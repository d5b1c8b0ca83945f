"""Drawing each problem's variants during the build, so that Revise needs no Python.

Each item goes in a script of its own, since a browser will fetch nothing else from a disk.
"""

import json
import os
from contextlib import closing
from dataclasses import dataclass
from pathlib import Path

from sphinx.application import Sphinx
from sphinx.util import logging
from sphinx.util.osutil import relative_uri

import genlib
from book._practice import rendering
from book._practice.problems import companion, problems_of
from book._tools import inputs

from . import formulas
from .assets import write_static
from .mathjax import MathJax

logger = logging.getLogger(__name__)

COUNT = 24  # of each problem


@dataclass(frozen=True)
class Item:
    """A problem or a question. ``right`` names a question's right option, as the record would."""

    name: str
    title: str
    kind: str
    anchor: str
    heading: str
    variants: list[str]
    right: str = ""


def drawn(app: Sphinx, chapter: Path) -> list[list[str]]:
    """The variants of each problem as HTML. Pictures are slow, so they are kept between builds."""
    if not (file := companion(chapter, "problems")).exists():
        return []
    folders = (Path(genlib.__file__).parent, Path(rendering.__file__).parent)
    sources = [file, *(path for folder in folders for path in inputs.files(folder))]
    key = inputs.key(COUNT, inputs.software(), *map(inputs.digest, sources))
    kept = Path(app.doctreedir, "problems", chapter.stem, f"{key}.json")
    if not kept.exists():
        problems = problems_of(chapter)
        made = [[rendering.variant_html(p.draw(seed)) for seed in range(COUNT)] for p in problems]
        kept.parent.mkdir(parents=True, exist_ok=True)
        for old in kept.parent.iterdir():
            old.unlink()
        kept.with_suffix(".part").write_text(json.dumps(made), "utf-8")
        os.replace(kept.with_suffix(".part"), kept)
    return list(json.loads(kept.read_bytes()))


def publish(app: Sphinx, page: str, chapter: str, items: list[Item]) -> tuple[dict[str, str], str]:
    """Write a chapter's items. Returns each one's address from the page, and its stylesheet's."""
    texts = sorted({t for item in items for html in item.variants for t in formulas.find(html)})
    with closing(MathJax(Path(app.doctreedir, "maths"))) as mathjax:
        results, css = mathjax.typeset(f"revise-{chapter}", texts)
    typeset = dict(zip(texts, results, strict=True))
    for text, formula in typeset.items():
        if formula.error:
            logger.warning(
                "%s in the formula %s, of %s", formula.error, text, chapter, location=page
            )
            app.statuscode = 1

    def write(name: str, text: str) -> str:
        write_static(app, name, text)
        return f"{relative_uri(page, f'_static/{name}')}?v={inputs.key(text)[:8]}"

    addresses = {}
    for item in items:
        done = [
            formulas.replace(formulas.name_options(v), typeset.__getitem__) for v in item.variants
        ]
        script = f"document.currentScript.variants = {json.dumps(done)};\n"
        addresses[item.name] = write(f"revise/{chapter}/{item.name}.js", script)
    return addresses, write(f"mathjax/revise-{chapter}.css", css)
