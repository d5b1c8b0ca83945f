"""Setting the papers: drawing numbers that are not public, and that exam and resit do not share."""

import dataclasses
import itertools
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence

from book._ext.variants import COUNT
from book._papers.bank import Refused
from book._papers.paper import seeds
from book._papers.paper.choosing import choose_slots
from book._papers.paper.offers import Offer
from book._papers.paper.questions import Papers, Question
from book._papers.paper.recipe import Entry
from book._papers.paper.repeats import alike, numbers_of
from book._papers.paper.request import Request, Slot
from book._papers.paper.totals import can_finish
from book._practice import Variant

DRAWS = 400  # for one question, before the others must make way
RESTARTS = 8  # for one question, before its problem is given up
SWAPS = 8  # problems given up, before the paper is

Job = tuple[str, Offer]  # a paper, and a problem on it
Earlier = Mapping[str, Sequence[Entry]]


def _draws(seed: str, paper: str, offer: Offer, restarts: int = 0) -> Iterator[Question]:
    for turn in range(restarts * DRAWS, (restarts + 1) * DRAWS):
        yield Question(offer, COUNT + seeds.number(seed, paper, offer.name, turn))


def _unseen(questions: Iterator[Question], public: Sequence[Variant]) -> Iterator[Question]:
    """A new seed is not enough, since a problem may have only a few dozen sets of answers."""
    return (q for q in questions if not any(alike(q.variant, variant) for variant in public))


def _public(paper: str, offer: Offer) -> list[Variant]:
    """The variants on Revise, and for an exam the one that a tutorial sheet would have."""
    if offer.own or not numbers_of(offer.samples[0]):
        return []
    revise = [] if offer.is_long else offer.samples
    sheet = _unseen(_draws(seeds.SHEET, "sheet", offer), revise)
    usual = None if paper == "sheet" else next(sheet, None)
    return [*revise, usual.variant] if usual else revise


def _draw_all(request: Request, jobs: list[Job], earlier: Earlier) -> dict[Job, Question] | Job:
    """A question for each job, or else the job that can have none."""
    entries = {(paper, entry.problem): entry for paper in earlier for entry in earlier[paper]}
    former, kept = {}, {}
    for paper, offer in jobs:
        if entry := entries.get((paper, offer.name)):
            former[paper, offer] = question = Question(offer, int(entry.draw, 16))
            if question.digest == entry.digest:
                kept[paper, offer] = question
    # A corrected question keeps its numbers if it can. One that had to wait goes first next time.
    waiting = sorted((job for job in jobs if job not in kept), key=lambda job: job not in former)
    public = {job: _public(*job) for job in waiting}
    restarts: Counter[Job] = Counter()
    done = dict(kept)
    while job := next((job for job in waiting if job not in done), None):
        others = [question.answers for (paper, _), question in done.items() if paper != job[0]]
        new = _draws(request.seed, *job, restarts[job])
        draws = itertools.chain([former[job]] if job in former else [], new)
        apart = (q for q in draws if not any(map(q.answers.meet, others)))
        if found := next(_unseen(apart, public[job]), None):
            done[job] = found
        elif restarts[job] == RESTARTS or job == waiting[0]:
            return job
        else:
            restarts[job] += 1
            waiting.insert(0, waiting.pop(waiting.index(job)))
            done = dict(kept)
    return done


def _jobs(request: Request, slots: Sequence[Slot]) -> list[Job]:
    return [(paper, slot[i]) for i, paper in enumerate(request.papers) for slot in slots]


def set_papers(request: Request, earlier: Earlier) -> Papers:
    """Whatever the ``earlier`` papers had is kept, as far as the request allows."""
    first, resit = ([e.problem for e in earlier.get(p, [])] for p in (request.papers[0], "resit"))
    former = dict(itertools.zip_longest(first, resit[: len(first)], fillvalue=""))
    for _ in range(SWAPS):
        slots = choose_slots(request, former)
        drawn = _draw_all(request, jobs := _jobs(request, slots), earlier)
        if isinstance(drawn, dict):
            return {paper: [drawn[j] for j in jobs if j[0] == paper] for paper in request.papers}
        stuck = drawn[1]
        rest = [offer for offer in request.offers if offer is not stuck]
        request = dataclasses.replace(request, offers=rest)
        if stuck in request.insisted or not can_finish(request, []):
            break
    if not request.has_resit:
        raise Refused(f"Every variant of {stuck.name} is on Revise. Leave it out, with --without.")
    raise Refused(
        f"Every variant of {stuck.name} that was tried is public, or shares an answer with the "
        "other paper. Ask for fewer marks, add chapters or your own problems, or give --no-resit."
    )
