"""An error as the page shows it: the reader's lines, the chapter's, and none of the library's."""

import linecache
import sys
import traceback
from collections.abc import Collection

from book._python.steps import digest

IN_JUPYTER = "To do this in Jupyter, use the Run menu at the top of the page."
NO_DRAWING = f"Python in the page cannot draw. {IN_JUPYTER}"
DRAWING = {"matplotlib", "genlib.notebook", "seaborn", "plotly", "plt"}
MOST_LINES = 8  # of a runaway recursion
CELL = "<cell "


def file_of(source: str) -> str:
    """A name to compile a cell under, by which its lines can be found again."""
    name = f"{CELL}{digest(source)}>"
    linecache.cache[name] = len(source), None, source.splitlines(keepends=True), name
    return name


def advice(error: BaseException, drawn: Collection[str]) -> str:
    """What to do about an error that Jupyter would not have given."""
    match error:
        case ModuleNotFoundError(name=str(name)) | NameError(name=str(name)) if name in DRAWING:
            return NO_DRAWING
        case NameError(name=name) if name in drawn:
            return f"`{name}` belongs to the code that draws the figures. {NO_DRAWING}"
        case ModuleNotFoundError(name=str(name)) if name.split(".")[0] != "genlib":
            has = "most of Python's own library" if name in sys.stdlib_module_names else "genlib"
            return f"Python in the page has only numpy and {has}. {IN_JUPYTER}"
        case SyntaxError(text=str(text)) if text.lstrip().startswith(("%", "!")):
            return f"A line that begins with % or ! is not Python, but Jupyter's. {IN_JUPYTER}"
    return ""


def warning_text(own: str, message: object, category: type, file: str, number: int) -> str:
    return f"Line {number}: " * (file == file_of(own)) + f"{category.__name__}: {message}"


def explain(error: BaseException, own: str, drawn: Collection[str] = ()) -> str:
    """``own`` is the reader's code, and ``drawn`` has the names that only drawing cells define."""
    frames = traceback.extract_tb(error.__traceback__)
    places = [(frame.filename, frame.lineno, frame.name, frame.line) for frame in frames]
    message = "".join(traceback.format_exception_only(error)).strip()
    if isinstance(error, SyntaxError):
        places.append((error.filename or "", error.lineno, "<module>", (error.text or "").strip()))
        message = f"{type(error).__name__}: {error.msg}"
    lines = []
    for file, number, function, text in dict.fromkeys(places):
        if file.startswith(CELL):
            where = f"Line {number}" if file == file_of(own) else "In an earlier cell"
            inside = "" if function.startswith("<") else f", in {function}"
            lines.append(f"{where}{inside}:\n    {text}")
    return "\n".join([*lines[-MOST_LINES:], message[:2000], advice(error, drawn)]).strip()
