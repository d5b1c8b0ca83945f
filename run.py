"""Set up .venv, then build the book, test it or open it. Needs only Python 3.11 or later."""

import argparse
import os
import shutil
import subprocess
import sys
import venv
from pathlib import Path

ROOT = Path(__file__).resolve().parent
VENV = ROOT / ".venv"
COLAB = VENV / "colab"  # a second environment, for the tests
RUNS = ROOT / "_build/runs"
COMMANDS = """commands:
  build            run the chapters that have changed, and build the site (the default)
  build NAME ...   the same, but run these chapters in any case
  test             lint, check types, run nbval, build, then run pytest
  lab              open the chapters in JupyterLab
  refresh [NAME]   run notebooks and store their outputs, after an intended change
  pdf              build the site, then print it to _build/book.pdf"""


def programs(environment: Path) -> Path:
    return environment / ("Scripts" if os.name == "nt" else "bin")


def run(program: str, *arguments: str, environment: Path = VENV) -> None:
    """Run a program, from the environment if it is there, and stop if it fails."""
    print("$", program, *arguments, flush=True)
    path = f"{programs(environment)}{os.pathsep}{os.environ.get('PATH', '')}"
    command = [shutil.which(program, path=path) or program, *arguments]
    done = subprocess.run(command, cwd=ROOT, env=os.environ | {"PATH": path})
    if done.returncode:
        sys.exit(done.returncode)


def set_up(environment: Path, requirements: str) -> None:
    """Install the packages, unless the environment already has this very list."""
    wanted = (ROOT / requirements).read_bytes() + (ROOT / "pyproject.toml").read_bytes()
    installed = environment / "installed.txt"
    if not installed.exists() or installed.read_bytes() != wanted:
        venv.create(environment, with_pip=True, symlinks=os.name != "nt")
        pip = "-m", "pip", "install", "--quiet", "-r", requirements
        run("python", *pip, environment=environment)
        installed.write_bytes(wanted)


def remove(folder: Path) -> None:
    if folder.exists():
        shutil.rmtree(folder)


def build() -> None:
    """Build afresh, with warnings as errors. Only the runs of notebooks are reused."""
    remove(ROOT / "_build/html")
    run("jupyter-book", "build", ".", "-W", "-n", "--keep-going", "--all")
    print(f"\nOpen the book in a browser: {(ROOT / '_build/html/index.html').as_uri()}")


def lab() -> None:
    """Open JupyterLab on the contents page."""
    settings = os.environ.get("JUPYTER_CONFIG_PATH"), str(ROOT / "book/_tools/jupyter")
    os.environ["JUPYTER_CONFIG_PATH"] = os.pathsep.join(filter(None, settings))
    run("jupyter", "lab", "--allow-root")  # for containers; it changes nothing for other users


def lint_javascript() -> None:
    if not shutil.which("npm"):
        print("ESLint was not run: it needs Node.js and npm.")
        if os.environ.get("CI"):
            sys.exit(1)
        return
    wanted, installed = (ROOT / "package-lock.json").read_bytes(), ROOT / "node_modules/installed"
    if not installed.exists() or installed.read_bytes() != wanted:
        run("npm", "ci", "--no-audit", "--no-fund")
        installed.write_bytes(wanted)
    run("npm", "run", "--silent", "lint")


def test() -> None:
    """Run every check whose result may have changed, or in CI every check."""
    if os.environ.get("CI"):
        remove(RUNS)
    run("ruff", "check")
    run("ruff", "format", "--check")
    run("mypy")
    lint_javascript()
    if sys.version_info < (3, 14):  # Colab's numpy has no wheels for a later Python
        set_up(COLAB, "tests/versions/colab.txt")
    pytest = "pytest", "--reuse", "-n", "auto", "--maxprocesses", "4", "--dist", "loadgroup"
    run(*pytest, "--nbval", "--nbval-current-env", "book")  # its runs serve the next two steps
    build()
    run(*pytest, "-rs", "--doctest-modules", "genlib", "tests")


def main() -> None:
    """Read the command, set up, and carry it out."""
    parser = argparse.ArgumentParser(
        description=__doc__, epilog=COMMANDS, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    choices = "build", "test", "lab", "refresh", "pdf"
    parser.add_argument("command", nargs="?", default="build", choices=choices)
    parser.add_argument("names", nargs="*", metavar="NAME", help="a chapter, such as capacity")
    given = parser.parse_args()
    known = [path.stem for path in sorted(ROOT.glob("book/chapters/*.ipynb"))]
    if sys.version_info < (3, 11):  # noqa: UP036
        parser.error(f"the book needs Python 3.11 or later, and this is {sys.version.split()[0]}")
    if given.names and given.command not in ("build", "refresh"):
        parser.error(f"{given.command} takes no names")
    if given.command == "build" and (unknown := set(given.names) - set(known)):
        parser.error(f"no chapter is called {min(unknown)}. Choose from: {', '.join(known)}")

    set_up(VENV, "requirements.txt")
    if given.command == "test":
        test()
    elif given.command == "lab":
        lab()
    elif given.command == "refresh":
        run("python", "-m", "book._tools.refresh", *given.names)
    else:
        for name in given.names:
            remove(RUNS / "book/chapters" / name)
        build()
        if given.command == "pdf":
            run("python", "-m", "book._tools.pdf")


if __name__ == "__main__":
    try:
        main()
    except KeyboardInterrupt:
        sys.exit(130)
