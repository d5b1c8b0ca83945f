"""Moving the explorables' states out of a page, so that its text need not wait for them.

They go in a script beside the page, since a browser will fetch nothing else from a disk.
``site.js`` asks for it once the page can be read.
"""

import json
import re
from pathlib import Path
from typing import Any

from sphinx.application import Sphinx

from .assets import later_script

STATES = re.compile(
    r'<script type="application/json">([^<]*(?:<(?!/)[^<]*)*)</script>(?=</figure>)'
)


def script(states: list[str]) -> str:
    """A browser parses JSON faster than the same thing as JavaScript."""
    return f"startExplorables(JSON.parse({json.dumps('[' + ','.join(states) + ']')}));\n"


def move_out(app: Sphinx, page: str, template: str, context: dict[str, Any], _: Any) -> None:
    if not (states := STATES.findall(context.get("body", ""))):
        return
    context["body"] = STATES.sub("", context["body"])
    own = Path(app.outdir, f"{page}.states.js")
    own.parent.mkdir(parents=True, exist_ok=True)
    own.write_text(script(states), encoding="utf-8")
    for name in ("_static/genlib.js", f"{page}.states.js"):
        later_script(app, context, name)


def connect(app: Sphinx) -> None:
    app.connect("html-page-context", move_out, priority=850)  # once their maths is typeset
