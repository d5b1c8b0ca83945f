"""Which totals a paper can still reach, as its questions are chosen."""

from collections import Counter
from collections.abc import Sequence

from book._papers.bank import Refused
from book._papers.paper.offers import Offer
from book._papers.paper.request import Request, Slot
from book._practice.rendering import marks as in_marks


def free(request: Request, slots: Sequence[Slot]) -> tuple[list[Offer], list[Offer]]:
    """The problems that the paper may yet take, and those that its resit may."""
    first, second = {slot[0] for slot in slots}, {o for slot in slots for o in slot[1:]}
    claimed = first.union(request.insisted)
    return (
        [o for o in request.offers if o not in first and (o not in second or o.twice)],
        [o for o in request.offers if o not in second and (o not in claimed or o.twice)]
        if request.has_resit
        else [],
    )


def room(request: Request, slots: Sequence[Slot]) -> Counter[int]:
    """How many more questions there can be of each size, once those insisted on are in."""
    first, second = free(request, slots)
    most = Counter(offer.marks for offer in first)
    if request.has_resit:
        torn = Counter(offer.marks for offer in set(first) & set(second) if not offer.twice)
        other = Counter(offer.marks for offer in second)
        for size, count in most.items():
            most[size] = min(count, other[size], (count + other[size] - torn[size]) // 2)
    most.subtract(offer.marks for offer in request.insisted if offer in first)
    return most


def reachable(request: Request, slots: Sequence[Slot]) -> list[int]:
    """For each number of questions, its possible totals of marks as the bits of an integer."""
    spare = room(request, slots)
    if min(spare.values(), default=0) < 0:
        return []
    taken = {slot[0] for slot in slots}.union(request.insisted)
    totals = [0] * len(taken) + [1 << sum(offer.marks for offer in taken)]
    for size in spare.elements():
        totals = [a | b << size for a, b in zip([*totals, 0], [0, *totals], strict=True)]
    return totals


def can_finish(request: Request, slots: Sequence[Slot]) -> bool:
    totals = reachable(request, slots)
    if request.questions:
        totals = totals[request.questions : request.questions + 1]
    return any(bits >> request.marks & 1 if request.marks else bits for bits in totals)


def _nearest(possible: Sequence[int], wanted: int) -> str:
    below, above = [n for n in possible if n < wanted], [n for n in possible if n > wanted]
    return " or ".join(map(str, below[-1:] + above[:1]))


def require_possible(request: Request) -> None:
    if can_finish(request, []):
        return
    otherwise = "add chapters, or problems of your own"
    if request.has_resit:
        otherwise = (
            "add chapters or problems of your own, or give --no-resit. A resit needs problems of "
            "the same marks, and cannot repeat one that has a fixed part"
        )
    spare = room(request, [])
    if alone := [offer for offer in request.insisted if spare[offer.marks] < 0]:
        names = " and ".join(f"{o.problem.name} ({in_marks(o.marks)})" for o in alone)
        raise Refused(f"Too few problems are left to be the resit of {names}. You can {otherwise}.")
    totals = reachable(request, [])
    counts = [count for count, bits in enumerate(totals) if bits and count]
    if not counts:
        raise Refused(f"There is no problem to ask. You can {otherwise}.")
    if request.questions and request.questions not in counts:
        asked, nearest = f"--questions {request.questions}", _nearest(counts, request.questions)
    else:
        rows = [totals[request.questions]] if request.questions else totals
        found = {n for bits in rows for n in range(1, bits.bit_length()) if bits >> n & 1}
        asked, nearest = f"--marks {request.marks}", _nearest(sorted(found), request.marks)
        asked += f" with --questions {request.questions}" if request.questions else ""
    raise Refused(f"{asked} cannot be met. The nearest possible is {nearest}. Or {otherwise}.")
