"""Where to find the truth of a stated number when none of the chapter's variables holds it."""

import ast
import math

from tests.chapters.prose import Prose, plain
from tests.chapters.running import FENCE, cells


class Code(Prose):
    """A chapter's code, and its fences with what they print, read by phrase as its words are."""

    def __init__(self, name):
        self._cells = [cell.source for cell in cells(name, "code")]
        fences = [fence for cell in cells(name, "markdown") for fence in FENCE.findall(cell.source)]
        self.text = "\n".join([*self._cells, *map("\n".join, fences)])

    def has(self, phrase):
        """The numbers in a piece of code or output, such as ``"range(#)"``."""
        return self.given(phrase)

    def right_option(self, words):
        """The option that is marked right, in the question whose cell has these words."""
        [cell] = (cell for cell in self._cells if "\nquestion(" in cell and words in cell)
        calls = (node for node in ast.walk(ast.parse(cell)) if isinstance(node, ast.Call))
        [option] = (call.args[0].value for call in calls if getattr(call.func, "id", "") == "right")
        return plain(option)


def offered(explorable, control):
    return explorable.controls[control].values


def start(explorable, control):
    return offered(explorable, control)[explorable.controls[control].start]


def fraction(truth):
    r"""For ``\tfrac16``, whose two digits are read as one number."""
    return lambda stated: math.isclose(stated // 10, truth * (stated % 10))
