"""Every notebook that a student runs, in a kernel with Colab's versions."""

import nbformat
import pytest
from jupyter_client import AsyncKernelManager
from nbclient import NotebookClient

from book._tools.runs import code_cells
from tests.chapters.running import BOOK, FENCE

pytestmark = pytest.mark.page_by_page
NOTEBOOKS = [
    path.relative_to(BOOK).as_posix()
    for pattern in ("index.ipynb", "chapters/*.ipynb", "coursework/*.ipynb")
    for path in sorted(BOOK.glob(pattern))
]
WIDGET = "application/vnd.jupyter.widget-view+json"
MOVE_EVERY_CONTROL = """
import ipywidgets as w
assert w.__version__.startswith("7.")
for widget in list(w.Widget.widgets.values()):
    if isinstance(widget, w.Button):
        widget.click()
    elif isinstance(widget, (w.Checkbox, w.ToggleButton)):
        widget.value = not widget.value
    elif isinstance(widget, (w.SelectionSlider, w.ToggleButtons)):
        widget.index = (widget.index + 1) % len(widget.options)
for widget in w.Widget.widgets.values():
    assert not isinstance(widget, w.HTML) or 'class="gl-error"' not in widget.value, widget.value
"""


@pytest.mark.parametrize("name", NOTEBOOKS)
def test_runs_quietly_and_its_explorables_are_live(colab_python, name):
    notebook = nbformat.read(BOOK / name, as_version=4)
    text = "\n".join(cell.source for cell in notebook.cells if cell.cell_type == "markdown")
    pasted = [code for code, _ in FENCE.findall(text) if "sklearn" in code]
    notebook.cells += map(nbformat.v4.new_code_cell, [MOVE_EVERY_CONTROL, *pasted])
    kernel = AsyncKernelManager(kernel_name="python3")
    kernel.kernel_spec.argv[0] = str(colab_python)
    NotebookClient(notebook, km=kernel).execute(cwd=(BOOK / name).parent, cleanup_kc=True)

    for cell in code_cells(notebook):
        # An error in displaying does not fail its cell, so look at the outputs.
        assert not [o for o in cell.outputs if "traceback" in o or o.get("name") == "stderr"]
        shown = [o.data[WIDGET]["model_id"] for o in cell.outputs if WIDGET in o.get("data", {})]
        assert len(shown) == cell.source.count("@explorable("), cell.source
        for model in shown:
            assert model in notebook.metadata.widgets[WIDGET.replace("view", "state")].state
