"""Tell from its text whether code draws."""

import re

from genlib.coursework.notebooks import Cell

_DRAWS = re.compile(
    r"\b(?:\w{0,40}plots?(?:_\w{1,40})?|figure|matshow|imshow|heatmap|explorable|from_estimator"
    r"|from_predictions)\(|\.(?:plot\.\w+|hist|scatter|barh?|errorbar|contourf?|pcolormesh|pie"
    r"|semilog[xy]|loglog|fill_between|stem|stairs)\("
)
_MENTIONS = re.compile(r"\b(?:plt|pyplot|pylab|sns|plots|ax\w{0,3}|fig\w{0,3})\b(?!=)")
_UNRUN = re.compile(r"#.*|^[ \t]*(?:import|from) .*", re.M)
_FUNCTION = re.compile(r"^(?:def|class) (\w+).*(?:\n(?:[ \t)].*)?$)*", re.M)
_IMPORTED = re.compile(r"^from \S*(?:plot|seaborn)\S* import (\([^()]*\)|.*)", re.M)


def helpers(cells: list[Cell]) -> set[str]:
    """The names of the functions that draw, whether the notebook defines or imports them."""
    names: set[str] = set()
    for source in (cell.source for cell in cells if cell.kind == "code"):
        names.update(re.findall(r"\w+", " ".join(_IMPORTED.findall(source))))
        for function in _FUNCTION.finditer(source):
            if draws(function[0].partition("(")[2], names):
                names.add(function[1])
    return names


def draws(source: str, helpers: set[str]) -> bool:
    """Whether running the code makes a call that is known to draw."""
    run = _run(source)
    return bool(_DRAWS.search(run)) or not helpers.isdisjoint(re.findall(r"\b(\w+)\(", run))


def may_draw(source: str, helpers: set[str]) -> bool:
    """Whether the code draws, or so much as mentions a figure."""
    return draws(source, helpers) or bool(_MENTIONS.search(_run(source)))


def _run(source: str) -> str:
    return _FUNCTION.sub("", _UNRUN.sub("", source))
