"""Make an exam, its resit and their mark schemes, from a private seed."""

import sys
from collections.abc import Sequence

from book._papers.bank import Refused
from book._papers.paper import command, options, seeds
from book._papers.paper.recipe import Recipe


def seed_for(given: str | None, before: Recipe | None) -> str:
    if given is None:
        return before.seed if before else seeds.fresh()
    seeds.require_strong(given)
    if before and seeds.plain(before.seed) != seeds.plain(given):
        raise Refused(
            "An exam of this name was made from another seed. Leave --seed out to make it again, "
            "or give another --name for a new one."
        )
    return given


def main(typed: Sequence[str]) -> None:
    parser = options.parser_for("exam", __doc__, "Examination")
    parser.add_argument("--no-resit", action="store_true", help="make the exam alone")
    parser.add_argument("--seed", help="a long secret (default: one is made, and kept for you)")
    given = parser.parse_intermixed_args(typed)
    command.run(given, typed, ["exam"] if given.no_resit else ["exam", "resit"], seed_for)


if __name__ == "__main__":
    main(sys.argv[1:])
