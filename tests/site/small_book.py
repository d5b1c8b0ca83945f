"""A small book with predictions and folds, built with the real configuration."""

import re
import shutil
from pathlib import Path
from urllib.parse import urlsplit
from urllib.request import url2pathname

import yaml

from tests.site.building import MACHINERY, ROOT, built, code, text, write

TOC = """
format: jb-book
root: book/index
parts:
  - {caption: Early, numbered: 1, chapters: [{file: book/one}, {file: book/two}]}
  - {caption: Guides, chapters: [{file: book/guide/students}]}
"""
FILLER = "\n\n".join(["Plain words fill the page, so that there is some way to scroll. " * 6] * 8)
EXPLORABLE = """# A slope
@explorable("A line.", title="Slope", slope=Slider("Slope", [1, 2, 3], 2))
def {name}(ax, slope):
    ax.plot([0, 1], [0, slope], "o-")
    return f"It rises by {{slope}}."

{name}"""
IMPORTS = code("from genlib.notebook import *", "remove-cell")


def ask(prompt, *tags, title="Predict first"):
    listed = ", ".join(
        f"{'right' if option == 'High' else 'wrong'}({option!r}, 'Because of {option}.')"
        for option in ("Low", "Middling", "High")
    )
    return code(f"question({prompt!r}, {listed}, title={title!r})", "remove-input", *tags)


def first_chapter():
    return [
        text(f"# First\n\n[Inside](#explore-tilt), and [the proof](#the-proof).\n\n{FILLER}"),
        IMPORTS,
        text("## Guessing\n\nAn overture."),
        ask("How tall?"),
        text(f"The giraffe is tall.\n\n{FILLER}"),
        code(EXPLORABLE.format(name="tilt"), "hide-input"),
        text("**Optional: the neck.** Why $x$ is long.\n\nSeven vertebrae.", "deeper", "primer"),
        ask("How many?", "deeper"),
        text("As in a mouse.", "deeper"),
        text("**Optional: the legs.**", "deeper"),
        code("# Count them\nprint('four hooves')", "deeper", "hide-input"),
        text("Back on the savannah."),
        text("## Boxed\n\nA slip follows a held part.", "slip"),
        ask("How sure?", title="Check yourself"),
        text(f"Nothing holds this.\n\n{FILLER}"),
        ask("How deep?"),
        text(f"## The sequel\n\nThe trench is deep.\n\n{FILLER}"),
        text("## The proof\n\n**Optional: every step.**\n\nBy induction.", "deeper"),
        code(EXPLORABLE.format(name="lean"), "deeper", "remove-input"),
        text("Halve 8.\n\n<details><summary>Solution</summary>\n\nTetrad.\n\n</details>", "deeper"),
        ask("How last?", "deeper"),
        text(f"## The end\n\nIn plain view.\n\n{FILLER}\n\n{FILLER}"),
    ]


def lay_out(folder):
    for name in MACHINERY:
        shutil.copytree(ROOT / name, folder / name, dirs_exist_ok=True)
    settings = yaml.safe_load((ROOT / "_config.yml").read_text(encoding="utf-8"))
    (folder / "_config.yml").write_text(yaml.safe_dump(settings))
    (folder / "_toc.yml").write_text(TOC)
    (folder / "book/index.md").write_text(f"# Front\n\n{FILLER}")
    (folder / "book/guide").mkdir(exist_ok=True)
    guide = (ROOT / "book/guide/students.md").read_text(encoding="utf-8")
    progress = re.search(r"^## Your progress.*?(?=^## )", guide, re.S | re.M)[0]
    (folder / "book/guide/students.md").write_text(f"# For students\n\n{progress}", "utf-8")
    write(folder / "book/one.ipynb", *first_chapter())
    write(
        folder / "book/two.ipynb",
        text(f"# Second\n\n{FILLER}"),
        text("**Optional: an aside.**\n\nA digression.", "deeper"),
        text(f"## Later\n\n{FILLER}\n\n{FILLER}"),
    )


def published(folder):
    lay_out(folder)
    built(folder)
    return f"{(folder / '_build/html').as_uri()}/"


def folder_of(address):
    return Path(url2pathname(urlsplit(address).path))


def question(page, prompt):
    return page.locator(".question", has_text=prompt)
