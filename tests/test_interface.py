"""The promised interface: listed on the reference page, documented, and unchanged.

After adding to it, renew the snapshot with ``python -m tests.test_interface``. A line that goes
from the snapshot, or changes other than by a new optional argument, breaks the promise.
"""

import doctest
import importlib
import inspect
import re
from pathlib import Path

import click
import pytest

from genlib.coursework.cli import main
from genlib.notebook import colours, looks

SNAPSHOT = Path(__file__).with_name("interface.txt")
PAGE = Path(__file__).parents[1] / "book/reference/genlib.md"
PACKAGES = ["genlib", "genlib.datasets", "genlib.notebook", "genlib.coursework"]
PUBLIC = {
    f"{package.__name__}.{name}": getattr(package, name)
    for package in map(importlib.import_module, PACKAGES)
    for name in package.__all__
    if not inspect.ismodule(getattr(package, name))
}
CORE = [name for name in PUBLIC if name.count(".") == 1]
COLOURS = [name for name in vars(colours) if name.isupper() and name != "ROLES"]
LOOKS = list(inspect.get_annotations(looks))
# These only hold what a function has computed, and its docstring has the equation.
HOLDERS = {"genlib.ValidationCurve", "genlib.LearningCurve"}


def listed():
    """Each name on the page, and whether it is a result, whose constructor is not promised."""
    pattern = r"^\.\. (currentmodule|autoclass|autofunction):: ([\w.]+)(\(\))?"
    for directive, name, brackets in re.findall(pattern, PAGE.read_text("utf-8"), re.MULTILINE):
        if directive == "currentmodule":
            package = name
        else:
            yield f"{package}.{name}", bool(brackets)


def arguments(function):
    """A signature without annotations, whose text differs between versions of Python."""
    plain = [
        p.replace(annotation=p.empty, default=... if inspect.isfunction(p.default) else p.default)
        for p in inspect.signature(function).parameters.values()
        if p.name != "self"
    ]
    return str(inspect.Signature(plain)).replace("Ellipsis", "...")


def members(cls):
    ours = [base for base in cls.__mro__ if base.__module__.startswith("genlib.")]
    names = {name for base in ours for name in [*vars(base), *inspect.get_annotations(base)]}
    for name in sorted(names - {"design_"}):
        if not name.startswith("_"):
            member = getattr(cls, name, None)
            is_method = inspect.isfunction(member) or inspect.ismethod(member)
            yield f"    .{name}{arguments(member) if is_method else ''}"


def interface():
    results = dict(listed())
    for name, thing in sorted(PUBLIC.items()):
        yield name + ("" if results[name] else arguments(thing))
        if inspect.isclass(thing):
            yield from members(thing)
    yield from (f"genlib.notebook.colours.{name}" for name in sorted(COLOURS))
    yield from (f"genlib.notebook.looks.{name}" for name in sorted(LOOKS))
    for name, command in sorted(main.commands.items()):
        yield f"genlib {name}"
        for p in command.params:
            if isinstance(p, click.Option):
                kind = " (required)" if p.required else " (flag)" if p.is_flag else ""
                yield f"    {'/'.join(p.opts + p.secondary_opts)}{kind}"
            else:
                yield f"    {p.name.upper()}"


def test_the_interface_is_as_promised():
    assert list(interface()) == SNAPSHOT.read_text("utf-8").splitlines()


def test_the_reference_page_lists_each_public_name_once():
    assert sorted(name for name, _ in listed()) == sorted(PUBLIC)
    assert not [name for name in COLOURS + LOOKS if f"`{name}`" not in PAGE.read_text("utf-8")]


def test_each_public_name_has_a_docstring():
    generated = [name for name, thing in PUBLIC.items() if re.match(r"\w+\(", thing.__doc__ or "")]
    assert not generated + [name for name, thing in PUBLIC.items() if not thing.__doc__]


@pytest.mark.parametrize("name", PUBLIC)
def test_each_example_runs(name):
    thing = PUBLIC[name]
    namespace = dict(vars(inspect.getmodule(thing)))
    examples = doctest.DocTestParser().get_doctest(thing.__doc__, namespace, name, None, 0)
    failed, attempted = doctest.DocTestRunner(verbose=False).run(examples)
    assert attempted and not failed


def test_whatever_computes_gives_its_equation():
    assert {name for name in CORE if "math:" not in PUBLIC[name].__doc__} == HOLDERS


if __name__ == "__main__":
    SNAPSHOT.write_text("\n".join(interface()) + "\n", "utf-8")
