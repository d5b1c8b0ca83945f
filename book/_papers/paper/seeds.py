"""A paper's seed, from which every choice in it follows."""

import hashlib
import json
import secrets

from book._papers.bank import Refused

SHEET = "sheet"  # the seed of a tutorial sheet, unless it is given another
SHORTEST, FEWEST_DIFFERENT = 20, 10


def fresh() -> str:
    while len(set(seed := secrets.token_hex(16))) < FEWEST_DIFFERENT:
        pass
    return seed


def plain(seed: str) -> str:
    """Case, spaces and punctuation do not count, since a seed may be copied out by hand."""
    return "".join(filter(str.isalnum, seed.casefold()))


def require_strong(seed: str) -> None:
    if len(plain(seed)) < SHORTEST or len(set(plain(seed))) < FEWEST_DIFFERENT:
        raise Refused(
            "That seed could be found by trying, and anyone can run this command. Leave --seed "
            f"out, and one is made and kept for you. Or give {SHORTEST} or more letters and "
            f"digits, {FEWEST_DIFFERENT} of them different, such as five unrelated words."
        )


def number(seed: str, *purpose: object) -> int:
    """128 bits for one purpose, which tell nothing of the seed or of any other purpose's."""
    return int.from_bytes(
        hashlib.sha256(json.dumps([plain(seed), *purpose]).encode()).digest()[:16]
    )
