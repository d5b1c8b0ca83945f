"""Write JupyterLab's settings to ``_build/jupyter``, to open it on this edition's contents."""

import json
import shutil
from pathlib import Path

from book._edition import read
from book._edition.chapters import table_of_contents
from book._tools import contents
from book._tools.inputs import ROOT

SETTINGS, CONTENTS = "_build/jupyter", "_build/contents.md"


def write(root: Path) -> None:
    edition = read(root)
    shutil.copytree(Path(__file__).with_name("jupyter"), root / SETTINGS, dirs_exist_ok=True)
    if edition.settings:
        text = contents.listing(root, table_of_contents(edition), edition.title, root / CONTENTS)
        (root / CONTENTS).write_bytes(text.encode())
        opening = {"LabApp": {"default_url": f"/lab/tree/{CONTENTS}"}}
        (root / SETTINGS / "jupyter_lab_config.json").write_text(json.dumps(opening))


if __name__ == "__main__":
    write(ROOT)
