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
  serve            serve the built site on this machine, so that its code runs in the page
  test             lint, check types, run nbval, build, then run pytest
  lab              open the chapters in JupyterLab
  refresh [NAME]   run notebooks and store their outputs, after an intended change
  pdf              build the site, then print it to _build/book.pdf
  quiz CHAPTER ... write a quiz for Canvas and Moodle
  sheet CHAPTER ...
                   make a tutorial sheet and its answers
  exam CHAPTER ... make an exam, its resit and their mark schemes

The last three have options of their own: python run.py exam --help"""
PAPERS = "quiz", "sheet", "exam"


def programs(environment: Path) -> Path:
    return environment / ("Scripts" if os.name == "nt" else "bin")


def attempt(program: str, *arguments: str, environment: Path = VENV) -> int:
    """Run a program, from the environment if it is there, and return its status."""
    print("$", program, *arguments, flush=True)
    path = f"{programs(environment)}{os.pathsep}{os.environ.get('PATH', '')}"
    command = [shutil.which(program, path=path) or program, *arguments]
    return subprocess.run(command, cwd=ROOT, env=os.environ | {"PATH": path}).returncode


def run(program: str, *arguments: str, environment: Path = VENV) -> None:
    """The same, but stop if it fails."""
    if status := attempt(program, *arguments, environment=environment):
        sys.exit(status)


def do_without(words: str) -> None:
    """Say what is missing. A person may go on without it, and continuous integration may not."""
    print(words)
    if os.environ.get("CI"):
        sys.exit(1)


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


def set_up_npm() -> bool:
    """Install npm's packages, unless these very ones are there. Say whether they now are."""
    wanted, installed = (ROOT / "package-lock.json").read_bytes(), ROOT / "node_modules/installed"
    if not shutil.which("npm"):
        return False
    if not installed.exists() or installed.read_bytes() != wanted:
        if attempt("npm", "ci", "--no-audit", "--no-fund"):
            return False
        installed.write_bytes(wanted)
    return True


def gather_python() -> None:
    if not set_up_npm():
        do_without("This build's pages will not run code: that needs Node.js and npm.")
    elif attempt("python", "-m", "book._tools.pyodide"):
        do_without("This build's pages will not run code: Python for them could not be fetched.")


def build() -> None:
    """Build afresh, with warnings as errors. Only the runs of notebooks are reused."""
    gather_python()
    remove(ROOT / "_build/html")
    run("jupyter-book", "build", ".", "-W", "-n", "--keep-going", "--all")
    print(f"\nOpen the book in a browser: {(ROOT / '_build/html/index.html').as_uri()}")
    print("To run its code in the page, serve it: python run.py serve")


def serve() -> None:
    if not (ROOT / "_build/html/index.html").exists():
        build()
    run("python", "-m", "book._tools.serve")


def lab() -> None:
    """Open JupyterLab on the contents page."""
    run("python", "-m", "book._tools.lab")
    settings = os.environ.get("JUPYTER_CONFIG_PATH"), str(ROOT / "_build/jupyter")
    os.environ["JUPYTER_CONFIG_PATH"] = os.pathsep.join(filter(None, settings))
    run("jupyter", "lab", "--allow-root")  # for containers; it changes nothing for other users


def lint_javascript() -> None:
    if set_up_npm():
        run("npm", "run", "--silent", "lint")
    else:
        do_without("ESLint was not run: it needs Node.js and npm.")


def test() -> None:
    """Run every check whose result may have changed, or in CI every check."""
    if (ROOT / "edition.yml").exists():
        print("The tests are of the full book. An edition is checked by building it.")
        return build()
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


def make_paper(kind: str, *arguments: str) -> None:
    """Run in the user's own folder, where their paths start, and echo no private seed."""
    command = [str(programs(VENV) / "python"), "-m", f"book._papers.{kind}", *arguments]
    sys.exit(subprocess.run(command).returncode)


def main() -> None:
    """Read the command, set up, and carry it out."""
    parser = argparse.ArgumentParser(
        description=__doc__, epilog=COMMANDS, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    choices = "build", "serve", "test", "lab", "refresh", "pdf", *PAPERS
    parser.add_argument("command", nargs="?", default="build", choices=choices)
    parser.add_argument("names", nargs="*", metavar="NAME", help="a chapter, such as capacity")
    is_paper = len(sys.argv) > 1 and sys.argv[1] in PAPERS
    given = parser.parse_args(sys.argv[1:2] if is_paper else None)
    known = [path.stem for path in sorted(ROOT.glob("book/chapters/*.ipynb"))]
    if sys.version_info < (3, 11):  # noqa: UP036
        parser.error(f"the book needs Python 3.11 or later, and this is {sys.version.split()[0]}")
    if given.names and given.command not in ("build", "refresh"):
        parser.error(f"{given.command} takes no names")
    if given.command == "build" and (unknown := set(given.names) - set(known)):
        parser.error(f"no chapter is called {min(unknown)}. Choose from: {', '.join(known)}")

    set_up(VENV, "requirements.txt")
    if is_paper:
        make_paper(*sys.argv[1:])
    elif given.command == "test":
        test()
    elif given.command == "serve":
        serve()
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
