"""The headings of a chapter, by the anchors that problems name."""

import re
import unicodedata

from book._edition import Chapter
from book._tools import contents

HEADING = re.compile(
    r"^(?:#+ +(.+?) *(?:<!-- was: ([\w-]+) -->)?|\*\*Optional: (.+?)\*\*.*)$", re.M
)


def _anchor(heading: str) -> str:
    letters = unicodedata.normalize("NFKD", heading).encode("ascii", "ignore").decode()
    return re.sub(r"[^a-z0-9]+", "-", letters.lower()).lstrip("-0123456789").rstrip("-")


def sections_of(chapter: Chapter) -> dict[str, str]:
    """An optional part goes by the heading that it lies under."""
    text = contents.markdown(chapter.path)
    found: dict[str, str] = {}
    under = ""
    for heading, former, optional in HEADING.findall(re.sub(r"(?s)```.*?```", "", text)):
        under = heading or under
        found |= dict.fromkeys(filter(None, [_anchor(heading or optional), former]), under)
    return found
