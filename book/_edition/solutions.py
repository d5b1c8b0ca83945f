"""Taking the solutions out of a page, and leaving the hints."""

import re
from collections.abc import Iterator

TAG = re.compile(r"<(/?)details\b[^>]*>", re.I)
SUMMARY = re.compile(r"<summary\b[^>]*>(.*?)</summary>", re.I | re.S)


def folds(markdown: str) -> Iterator[tuple[str, str]]:
    """Each ``<details>`` and its summary's words. One that is never closed runs to the end."""
    starts, spans = [], []
    for tag in TAG.finditer(markdown):
        if not tag[1]:
            starts.append(tag.start())
        elif starts:
            spans.append((starts.pop(), tag.end()))
    for start, end in sorted(spans + [(start, len(markdown)) for start in starts]):
        summary = SUMMARY.search(markdown, start, end)
        yield markdown[start:end], re.sub(r"<[^>]*>", "", summary[1]).lower() if summary else ""


def without_solutions(markdown: str) -> str:
    for fold, summary in folds(markdown):
        if re.search(r"\b(solution|answer)s?\b", summary):
            markdown = markdown.replace(fold, "")
    return markdown


def hints(markdown: str) -> str:
    """All that may stay of a cell that is tagged ``solution``."""
    return "\n\n".join(f for f, summary in folds(without_solutions(markdown)) if "hint" in summary)
