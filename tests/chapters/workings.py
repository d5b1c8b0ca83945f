"""What stands behind a chapter's sentences, where its variables cannot tell us."""

import ast

from tests.chapters.prose import Prose, plain
from tests.chapters.running import FENCE, cells


class Workings(Prose):
    """A chapter's code, its fences with what they print, and the options that it marks right.

    Another test runs every fence, so what one prints can be trusted without running it again.
    """

    def __init__(self, name):
        code = [cell.source for cell in cells(name, "code")]
        fences = [m[0] for cell in cells(name, "markdown") for m in FENCE.finditer(cell.source)]
        self.text = "\n".join(" ".join(source.split()) for source in code + fences)
        self._right = {
            source: [plain(ast.literal_eval(text)) for text in call.args]
            for source in code
            for call in ast.walk(ast.parse(source))
            if isinstance(call, ast.Call) and getattr(call.func, "id", "") == "right"
        }

    def read(self, phrase):
        """The numbers in a piece of code or output. Unlike ``given``, it covers no prose."""
        return self.given(phrase)

    def is_right(self, words):
        """Whether the words come from a right option, or from its reason."""
        return any(words in text for texts in self._right.values() for text in texts)

    def right_option(self, words):
        """The option that is marked right, in the question whose cell has these words."""
        [(option, _)] = (texts for source, texts in self._right.items() if words in source)
        return option
