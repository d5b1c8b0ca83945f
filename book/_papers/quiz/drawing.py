"""Choosing a problem's variants: all different, and none that Revise shows with its answers."""

from collections.abc import Hashable

from book._ext.variants import COUNT
from book._papers.bank import Refused
from book._papers.quiz.files import digest
from book._practice.parts import Number, Pick
from book._practice.problems import Problem, Variant

DRAWS_FOR_EACH = 5
CANVAS_PLACES = 4  # Canvas rounds whatever is typed to this many decimal places


def wording(variant: Variant) -> Hashable:
    """What a student is shown. Where there are numbers to work out, new options are no change."""
    picks = [] if answers(variant) else [part for part in variant.parts if isinstance(part, Pick)]
    options = (option.text for part in picks for option in part.options)
    alt = variant.picture and variant.picture.alt
    return variant.setting, alt, tuple(part.prompt for part in variant.parts), frozenset(options)


def answers(variant: Variant) -> tuple[float, ...]:
    return tuple(round(part.answer, 9) for part in variant.parts if isinstance(part, Number))


def variants_of(problem: Problem, count: int, seed: str, *, on_revise: bool) -> list[Variant]:
    """Up to ``count`` variants. Those with answers of their own come before those reworded."""
    shown = [problem.draw(n) for n in range(COUNT)] if on_revise else []
    worded, answered = set(map(wording, shown)), set(map(answers, shown))
    first = COUNT + int(digest(seed), 16)  # past the seeds that Revise shows
    fresh: list[Variant] = []
    reworded: list[Variant] = []
    for variant in map(problem.draw, range(first, first + DRAWS_FOR_EACH * count + 200)):
        if wording(variant) not in worded:
            (reworded if answers(variant) in answered else fresh).append(variant)
            worded.add(wording(variant))
            answered.add(answers(variant))
        if len(fresh) == count:
            break
    chosen = (fresh + reworded)[:count]
    _require_fairness(problem.name, chosen)
    return chosen


def _require_fairness(name: str, variants: list[Variant]) -> None:
    if len({tuple((type(part), part.marks) for part in v.parts) for v in variants}) > 1:
        raise Refused(f"The problem {name} needs the same parts and marks in every variant.")
    for part in (part for variant in variants for part in variant.parts):
        if not isinstance(part.marks, int) or part.marks < 1:
            raise Refused(f"Each part of the problem {name} needs a whole number of marks.")
        if isinstance(part, Number):
            nearest = round(part.answer, CANVAS_PLACES)
            if abs(nearest - part.answer) > part.reach:
                raise Refused(
                    f"The problem {name} has the answer {part.answer}, which cannot be typed with "
                    f"{CANVAS_PLACES} decimal places, as Canvas needs. Give it a wider `within`."
                )
