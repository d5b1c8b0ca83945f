"""The built site's HTML as a tree, for tests that need no browser."""

from urllib.parse import unquote, urldefrag

from bs4 import BeautifulSoup

GLOSSARY = "book/reference/glossary.html"


def parse(path):
    return BeautifulSoup(path.read_text(encoding="utf-8"), "html.parser").main


def follow(path, link):
    """The file and the anchor that a link in the page at ``path`` leads to."""
    file, anchor = urldefrag(link["href"])
    return (path.parent / unquote(file)).resolve() if file else path, unquote(anchor)


def glossary_entries(site):
    """Each term, with its section of the glossary."""
    sections = parse(site / GLOSSARY).select("section section")
    assert sections
    return {section.h2.text.removesuffix("#"): section for section in sections}


def lesson(site, entry):
    """The file and the anchor that a glossary entry's last link leads to, if it has a link."""
    links = entry.select("p a")
    return follow(site / GLOSSARY, links[-1]) if links else None
