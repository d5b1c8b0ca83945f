"""What the command tells the lecturer."""

from collections.abc import Iterator, Sequence

from book._papers.paper.offers import Offer
from book._papers.paper.questions import Papers
from book._papers.paper.request import Request
from book._papers.paper.totals import room
from book._tools.phrases import chapters, counted


def _row(offer: Offer, width: int) -> str:
    kind = "long" if offer.is_long else offer.problem.kind
    return f"{offer.name:{width}}  {offer.marks:2} marks  {kind!s:18}  {offer.problem.title}"


def listing(offers: Sequence[Offer], for_exam: bool) -> Iterator[str]:
    width = max((len(offer.name) for offer in offers), default=0)
    for offer in offers:
        yield ("* " if for_exam and not offer.twice else "  ") + _row(offer, width)
    if for_exam:
        yield "* This has a fixed part, so it can be on the exam or the resit, but not on both."
    elif any(offer.is_long for offer in offers):
        yield "The book's long questions are kept for exams, unless you name one after --with."


def contents(papers: Papers) -> Iterator[str]:
    width = max(len(q.offer.name) for questions in papers.values() for q in questions)
    for paper, questions in papers.items():
        yield f"The {paper}: {counted(sum(q.offer.marks for q in questions), 'mark')}"
        yield from (f"{n:3}  {_row(q.offer, width)}" for n, q in enumerate(questions, 1))


def shortfalls(request: Request, papers: Papers) -> Iterator[str]:
    """Whatever a lecturer might expect of these papers, and would not find."""
    for paper, questions in papers.items():
        covered = {question.offer.chapter for question in questions}
        missed = [chapter.number for chapter in request.chapters if chapter not in covered]
        if missed and len(questions) > 1:
            yield f"The {paper} has no question on {chapters(missed)}."
        for folder, other in request.beside.items():
            if again := [str(n) for n, q in enumerate(questions, 1) if other.has(q.offer.name)]:
                yield f"These questions of the {paper} are also in {folder}: {', '.join(again)}."
    for n, slot in enumerate(zip(*papers.values(), strict=True), 1):
        if slot[0].offer.chapter != slot[-1].offer.chapter:
            yield f"Question {n} of the resit is from another chapter than the exam's."
    used = {question.offer for questions in papers.values() for question in questions}
    for offer in (offer for offer in request.offers if offer.own and offer not in used):
        if room(request, [])[offer.marks] or any(o.marks == offer.marks for o in used):
            yield f"{offer.name} is not used. To insist on it, name it after --with."
        else:
            needs = f"another problem of {counted(offer.marks, 'mark')}"
            yield f"{offer.name} is not used. It has a fixed part, so its resit needs {needs}."
