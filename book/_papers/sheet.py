"""Make a tutorial sheet and its answers. Unless told otherwise, it has three problems a chapter."""

import sys
from collections.abc import Sequence

from book._papers.paper import command, options, seeds
from book._papers.paper.recipe import Recipe


def seed_for(given: str | None, before: Recipe | None) -> str:
    return given or (before.seed if before else seeds.SHEET)


def main(typed: Sequence[str]) -> None:
    parser = options.parser_for("sheet", __doc__, "Tutorial sheet")
    parser.add_argument("--seed", help="any word or number, for a different sheet")
    command.run(parser.parse_intermixed_args(typed), typed, ["sheet"], seed_for)


if __name__ == "__main__":
    main(sys.argv[1:])
