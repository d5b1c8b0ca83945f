"""Gather what runs code in the page into ``_build/python``: Pyodide, numpy and the editor.

``package-lock.json`` and ``book/_python/requirements.txt`` pin each by its hash.
"""

import json
import shutil
import subprocess
import sys

from book._tools.inputs import ROOT, digest, key

FOLDER = ROOT / "_build/python"
STAMP = FOLDER / "gathered.txt"  # written last
PINS, LOCK = ROOT / "book/_python/requirements.txt", ROOT / "package-lock.json"
PYODIDE = (
    "pyodide.mjs",
    "pyodide.asm.mjs",
    "pyodide.asm.wasm",
    "pyodide-lock.json",
    "python_stdlib.zip",
)
TARGET = "--python-version", "3.14", "--platform", "pyemscripten_2026_0_wasm32"
NOTICE = """Pyodide is under the Mozilla Public License 2.0, and its source is at
https://github.com/pyodide/pyodide. It contains Python, which is under the PSF License.
numpy's licences are inside its wheel. The editor, CodeMirror, is made of these packages.
"""


def notices() -> str:
    packages = json.loads(LOCK.read_bytes())["packages"]
    shipped = [name for name, package in packages.items() if name and not package.get("dev")]
    bundled = [n for n in shipped if not any(w in n for w in ("esbuild", "emscripten", "/ws"))]
    files = [path for name in bundled for path in (ROOT / name).glob("LICENSE*")]
    return NOTICE + "".join(f"\n{f.parent.name}\n\n{f.read_text('utf-8')}" for f in files)


def main() -> None:
    wanted = key(
        *map(digest, (PINS, LOCK, ROOT / "package.json", ROOT / "book/_python/editor.mjs"))
    )
    if STAMP.exists() and STAMP.read_text() == wanted:
        return
    shutil.rmtree(FOLDER, ignore_errors=True)
    download = "download", "--quiet", "--no-deps", "--only-binary=:all:", *TARGET
    for command in (
        [sys.executable, "-m", "pip", *download, "-r", str(PINS), "-d", str(FOLDER)],
        [shutil.which("npm") or "npm", "run", "--silent", "editor"],
    ):
        if status := subprocess.run(command, cwd=ROOT).returncode:
            sys.exit(status)
    for name in PYODIDE:
        shutil.copy(ROOT / "node_modules/pyodide" / name, FOLDER)
    (FOLDER / "licences.txt").write_text(notices(), "utf-8")
    STAMP.write_text(wanted)


if __name__ == "__main__":
    main()
