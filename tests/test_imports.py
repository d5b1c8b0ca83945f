"""Imports run one way. The contributor's guide gives the layers."""

import ast
import graphlib
import subprocess
import sys
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[1]
LIBRARY = sorted(ROOT.glob("genlib/**/*.py"))
UPPER = "genlib.notebook", "genlib.coursework"


def module_name(path):
    return ".".join(path.relative_to(ROOT).with_suffix("").parts).removesuffix(".__init__")


def imports(path):
    """Every dotted name that a file imports, inside functions too."""
    for node in ast.walk(ast.parse(path.read_text("utf-8"))):
        if isinstance(node, ast.Import):
            yield from (alias.name for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            package = path.relative_to(ROOT).parts[: -node.level] if node.level else ()
            origin = [*package, node.module] if node.module else package
            yield from (".".join([*origin, alias.name]) for alias in node.names)


def within(name, *packages):
    return any(f"{name}.".startswith(f"{package}.") for package in packages)


IMPORTS = {module_name(path): set(imports(path)) for path in LIBRARY}


def imported_by(*packages):
    names = {name for module in IMPORTS if within(module, *packages) for name in IMPORTS[module]}
    assert names
    return names


def test_the_core_needs_numpy_alone_and_nothing_from_above():
    names = {name for module in IMPORTS if not within(module, *UPPER) for name in IMPORTS[module]}
    assert {name.split(".")[0] for name in names} - sys.stdlib_module_names == {"genlib", "numpy"}
    assert not [name for name in names if within(name, *UPPER)]


@pytest.mark.parametrize("start", ["genlib.selection", "genlib.bias_variance"])
def test_selection_and_the_decomposition_never_reach_the_models(start):
    reached = [start]
    for module in reached:  # the list grows as it is read
        for name in IMPORTS[module]:
            owner = name if name in IMPORTS else name.rpartition(".")[0]
            if owner in IMPORTS and owner not in reached:
                reached.append(owner)
    assert "genlib._checks.arrays" in reached
    assert not [module for module in reached if within(module, "genlib.models")]


def test_the_notebook_layer_knows_no_machine_learning():
    ours = [name for name in imported_by("genlib.notebook") if within(name, "genlib")]
    assert not [name for name in ours if not within(name, "genlib.notebook", "genlib._display")]


def test_each_room_of_the_coursework_imports_only_earlier_ones():
    order = "errors results notebooks checks student exercises running setting systems answers "
    rooms = (order + "grading copying marks sheets pages commands cli").split()
    found = {name.split(".")[2] for name in IMPORTS if name.startswith("genlib.coursework.")}
    assert found == set(rooms)
    for at, room in enumerate(rooms):
        later = [f"genlib.coursework.{name}" for name in rooms[at + 1 :]]
        assert not [n for n in imported_by(f"genlib.coursework.{room}") if within(n, *later)]


def test_no_module_of_the_coursework_comes_back_to_itself():
    ours = {name for name in IMPORTS if name.startswith("genlib.coursework.")}
    needs = {m: {n if n in ours else n.rpartition(".")[0] for n in IMPORTS[m]} & ours for m in ours}
    assert {*graphlib.TopologicalSorter(needs).static_order()} == ours


def test_the_library_needs_neither_the_book_nor_its_oracles():
    barred = "book", "tests", "benchmarks", "sklearn", "scipy", "pandas"
    assert not [name for name in imported_by("genlib") if within(name, *barred)]


def test_sphinx_appears_only_in_the_extension():
    paths = [*LIBRARY, *ROOT.glob("book/**/*.py"), *ROOT.glob("benchmarks/*.py"), ROOT / "run.py"]
    users = [p for p in paths if any(within(name, "sphinx", "docutils") for name in imports(p))]
    assert {path.parent for path in users} == {ROOT / "book/_ext"}


def test_using_genlib_loads_nothing_heavier_than_numpy():
    code = "import sys, genlib; genlib.decompose(genlib.KNNRegressor(1), genlib.Sine()); "
    command = [sys.executable, "-c", code + "print(*sys.modules)"]
    loaded = subprocess.check_output(command, text=True, cwd=ROOT).split()
    assert "numpy" in loaded
    assert not {"sklearn", "scipy", "pandas", "matplotlib", "ipywidgets"} & set(loaded)
