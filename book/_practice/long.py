"""The two written parts that every long question has."""

from book._practice.parts import Explain

ANY_ROUTE = "(Any other valid route earns the same marks.)"
OWN_NUMBERS = "(Accept a conclusion that follows from the student's own numbers.)"


def derivation(prompt: str, *steps: str) -> Explain:
    """A "show that", with a mark for each step."""
    return Explain(prompt, [*steps[:-1], f"{steps[-1]} {ANY_ROUTE}"])


def judgement(prompt: str, conclusion: str, *reasons: str) -> Explain:
    """The closing part, with a mark for the conclusion and one for each reason."""
    return Explain(prompt, [f"{conclusion} {OWN_NUMBERS}", *reasons])
