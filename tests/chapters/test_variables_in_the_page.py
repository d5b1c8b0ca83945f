"""The page runs only what a cell needs. Whichever variable a reader asks for, it is Jupyter's."""

import inspect
from collections.abc import ValuesView

import nbformat
import numpy as np
import pytest

from book._python.cells import sorted_cells
from book._python.chapter import Chapter
from tests.chapters.running import BOOK, CHAPTERS, printed

pytestmark = pytest.mark.page_by_page


def same(a, b):
    if isinstance(a, np.random.Generator):
        return a.bit_generator.state == b.bit_generator.state
    if isinstance(a, np.ndarray | np.generic | float):
        return np.array_equal(a, b, equal_nan=np.asarray(a).dtype.kind == "f")
    if isinstance(a, dict):
        return a.keys() == b.keys() and all(same(a[key], b[key]) for key in a)
    if isinstance(a, list | tuple | ValuesView):
        return len(a) == len(b) and all(map(same, a, b))
    if callable(a) or inspect.ismodule(a):
        return type(a) is type(b)
    return same(vars(a), vars(b)) if hasattr(a, "__dict__") else a == b


@pytest.mark.parametrize("name", CHAPTERS)
def test_each_variable_has_the_value_that_running_every_cell_gives_it(name):
    cells = list(sorted_cells(nbformat.read(BOOK / f"chapters/{name}.ipynb", as_version=4)))
    whole = {}
    printed("\n".join(cell.source for cell in cells if cell.kind == "computing"), whole)
    names = [each for each in whole if not each.startswith("_")]
    with Chapter(cells).before(None, "", {}, names) as page:
        assert [each for each in names if not same(whole[each], page[each])] == []
