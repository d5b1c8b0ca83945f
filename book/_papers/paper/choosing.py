"""Choosing a paper's problems: several papers are built a question at a time, and the best kept."""

from collections import Counter
from collections.abc import Mapping, Sequence

from book._papers.paper import seeds
from book._papers.paper.offers import Offer
from book._papers.paper.request import Request, Slot
from book._papers.paper.totals import can_finish, free, require_possible

TRIES = 30
LONG_SHARE = 2 / 3  # of the marks. Beyond this, another long question is no gain.

Former = Mapping[str, str]  # each problem that the paper had when last made, and its resit's


def _next_slot(
    request: Request, slots: list[Slot], former: Former, luck: Mapping[Offer, float], turn: int
) -> Slot:
    """The most wanted question that leaves the total within reach."""
    first, second = free(request, slots)
    chosen, used = [slot[0] for slot in slots], {offer for slot in slots for offer in slot}
    covered = Counter(offer.chapter for offer in chosen for _ in range(offer.marks))
    kinds = Counter(offer.problem.kind for offer in chosen if not offer.is_long)
    resit_kinds = Counter(slot[-1].problem.kind for slot in slots)
    near = Counter((offer.chapter, offer.marks) for offer in second)
    # Tries differ in how keen they are on long, private and small questions, and on near resits.
    long = sum(offer.marks for offer in chosen if offer.is_long)
    wants_long = long < request.marks * LONG_SHARE * (turn % 5) / 5
    wants_long = "sheet" not in request.papers and (wants_long or not request.marks)

    def as_question(offer: Offer) -> tuple[float, ...]:
        return (
            offer not in request.insisted,
            offer.name not in former,
            not (offer.own and turn % 2),
            covered[offer.chapter] if offer.chapter else 0,
            not offer.own,
            offer.is_long != wants_long,
            request.is_stale(offer),
            turn % 3 == 2 and near[offer.chapter, offer.marks] == 1 and not offer.twice,
            offer in used,
            offer.marks if turn % 4 == 3 and not covered[offer.chapter] else 0,
            kinds[offer.problem.kind] + 2 * luck[offer],
        )

    def as_resit(offer: Offer, of: Offer) -> tuple[float, ...]:
        return (
            former.get(of.name) != offer.name,
            offer.name in former and not offer.twice,
            offer.name in former.values(),
            bool(of.chapter and offer.chapter) and offer.chapter != of.chapter and turn % 3 > 0,
            offer.own and offer not in chosen and offer is not of and not offer.twice and turn % 2,
            not offer.own,
            request.is_stale(offer),
            offer in used or offer is of,
            offer.chapter != of.chapter,
            resit_kinds[offer.problem.kind] + 2 * luck[offer],
        )

    hopeless = set()  # whether a slot will do depends only on its shape
    for offer in sorted(first, key=as_question):
        partners = [o for o in second if o.marks == offer.marks and (o is not offer or o.twice)]
        partners.sort(key=lambda partner: as_resit(partner, offer))
        for slot in [(offer, o) for o in partners] if request.has_resit else [(offer,)]:
            roles = [
                (o in used, o in request.insisted, request.has_resit and o.twice) for o in slot
            ]
            shape = offer.marks, slot[0] is slot[-1], *roles
            if shape not in hopeless and can_finish(request, [*slots, slot]):
                return slot
            hopeless.add(shape)
    raise AssertionError("The total was within reach, so some question must lead to it.")


def _build(request: Request, former: Former, turn: int) -> list[Slot]:
    luck = {o: seeds.number(request.seed, "luck", turn, o.name) / 2**128 for o in request.offers}
    slots: list[Slot] = []
    while len(slots) < request.questions or sum(s[0].marks for s in slots) < request.marks:
        slots.append(_next_slot(request, slots, former, luck, turn))
    return slots


def _faults(request: Request, slots: Sequence[Slot], former: Former) -> tuple[float, ...]:
    """What is wrong with a paper, worst first. The last figure weighs the lesser things."""
    papers = list(zip(*slots, strict=True))
    total = sum(offer.marks for offer in papers[0])
    long = sum(offer.marks for offer in papers[0] if offer.is_long)
    missed, lesser = 0, -0.5 * min(long, LONG_SHARE * total if request.marks else total)
    for paper in papers:
        shares = [sum(o.marks for o in paper if o.chapter == c) for c in request.chapters]
        even = sum(shares) / len(shares)
        missed += shares.count(0)
        lesser += sum((share - even) ** 2 for share in shares) / max(even, 1) / len(papers)
        lesser -= 1.5 * len({offer.problem.kind for offer in paper}) / len(papers)
    lesser -= sum(10 * slot[0].own + slot[-1].own for slot in slots)
    lesser += sum(2 * request.is_stale(slot[0]) + request.is_stale(slot[-1]) for slot in slots)
    if request.has_resit:
        lesser += 3 * sum(a.chapter != b.chapter for a, b in slots)
        lesser += len(set(papers[0]) & set(papers[1]))
    kept = sum(slot[0].name in former for slot in slots)
    kept_resits = sum(former.get(slot[0].name) == slot[-1].name for slot in slots)
    return -kept, -kept_resits, missed, not any(o.own for o in papers[0]), not long, lesser


def choose_slots(request: Request, former: Former) -> list[Slot]:
    """Short questions come first, and each sort is in the order of the book."""
    require_possible(request)
    tries = (_build(request, former, turn) for turn in range(TRIES))
    best = min(tries, key=lambda slots: _faults(request, slots, former))

    def place(slot: Slot) -> tuple[object, ...]:
        chapter = slot[0].chapter
        return slot[0].is_long, not chapter, chapter and chapter.number, slot[0].name

    return sorted(best, key=place)
