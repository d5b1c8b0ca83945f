"""Items of QTI 1.2, in the forms in which Canvas exports its own."""

from collections.abc import Callable, Sequence
from xml.etree.ElementTree import Element

from book._papers.quiz.files import node
from book._papers.quiz.wording import decimal
from book._practice.parts import Number
from genlib.notebook.questions import Option

RESPONSE = "response1"
# Canvas tells what feedback is for from its name.
ALWAYS, IF_WRONG = "general_fb", "general_incorrect_fb"


class Item:
    """Built up from its question, then its means of answering, and then its solution."""

    def __init__(self, html: str) -> None:
        self.presentation = node("presentation", _material(html))
        self.kind = ""
        self.conditions: list[Element] = []
        self.feedback: list[Element] = []

    def _reply(self, test: Element, name: str, html: str) -> Element:
        self.feedback.append(node("itemfeedback", node("flow_mat", _material(html)), ident=name))
        show = node("displayfeedback", feedbacktype="Response", linkrefid=name)
        return node("respcondition", node("conditionvar", test), show, **{"continue": "Yes"})

    def _reward(self, test: Element) -> None:
        score = node("setvar", 100, action="Set", varname="SCORE")
        self.conditions.append(
            node("respcondition", node("conditionvar", test), score, **{"continue": "No"})
        )

    def choosing(self, options: Sequence[Option], render: Callable[[str], str]) -> "Item":
        """The right option's reason is left to the solution."""
        self.kind, labels = "multiple_choice_question", node("render_choice")
        for n, option in enumerate(options, 1001):
            labels.append(node("response_label", _material(render(option.text)), ident=str(n)))
            if not option.correct:
                reason = f"<p>{render(option.reason)}</p>"
                self.conditions.append(self._reply(_test("varequal", n), f"{n}_fb", reason))
        [right] = (n for n, option in enumerate(options, 1001) if option.correct)
        self._reward(_test("varequal", right))
        self.presentation.append(
            node("response_lid", labels, ident=RESPONSE, rcardinality="Single")
        )
        return self

    def typing(self, number: Number, mistakes: str) -> "Item":
        """Canvas gives full marks to every number that an item lists, so a mistake is not one."""
        self.kind = "numerical_question"
        box = node("render_fib", node("response_label", ident="answer1"), fibtype="Decimal")
        self.presentation.append(node("response_str", box, ident=RESPONSE, rcardinality="Single"))
        low, high = (decimal(number.answer + way * number.reach) for way in (-1, 1))
        between = node("and", _test("vargte", low), _test("varlte", high))
        self._reward(node("or", _test("varequal", decimal(number.answer)), between))
        if mistakes:
            self.conditions.append(self._reply(node("other"), IF_WRONG, mistakes))
        return self

    def finished(self, solution: str, *, ident: str, title: str, marks: int) -> Element:
        fields = (
            node("qtimetadatafield", node("fieldlabel", label), node("fieldentry", entry))
            for label, entry in (("question_type", self.kind), ("points_possible", str(marks)))
        )
        score = node("decvar", maxvalue="100", minvalue="0", varname="SCORE", vartype="Decimal")
        always = self._reply(node("other"), ALWAYS, solution)
        return node(
            "item",
            node("itemmetadata", node("qtimetadata", *fields)),
            self.presentation,
            node("resprocessing", node("outcomes", score), always, *self.conditions),
            *self.feedback,
            ident=ident,
            title=title,
        )


def group(items: Sequence[Element], *, ident: str, title: str, marks: int) -> Element:
    """Canvas picks one of these items for each attempt."""
    worth = node("selection_extension", node("points_per_item", marks))
    rule = node("selection_ordering", node("selection", node("selection_number", 1), worth))
    return node("section", rule, *items, ident=ident, title=title)


def _material(html: str) -> Element:
    return node("material", node("mattext", html, texttype="text/html"))


def _test(comparison: str, value: str | int) -> Element:
    return node(comparison, value, respident=RESPONSE)
