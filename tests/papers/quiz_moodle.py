"""A stand-in for Moodle's import of its XML, and for its marking.

It follows moodle/moodle: ``question/format.php``, ``question/format/xml/format.php``, and the
types ``multianswer`` and ``numerical``. Where Moodle would stop or lose something, this fails.
"""

import base64
import html
import re
from xml.etree import ElementTree

from bs4 import BeautifulSoup

from tests.papers.quiz_standins import Box, Imported

ALTERNATIVE = r"(=|%-?\d+%)?(.+?(?<!\\)(?=[~#}]|$))(?:#(.*?(?<!\\)(?=[~}]|$)))?"
GAP = re.compile(rf"(?s)\{{(\d*):([A-Z_]+):({ALTERNATIVE}(?:~{ALTERNATIVE})*)\}}")
NUMBER = r"-?(?:\d+[.,]?\d*|[.,]\d+)(?:[eE][-+]?\d+)?"


def unquoted(text):
    return html.unescape(text).replace(r"\}", "}").replace(r"\#", "#")


def typed_value(typed):
    """Whatever follows the number is taken for a unit, and is ignored."""
    typed = typed.replace(" ", "")
    typed = typed.replace(",", "" if "." in typed or typed.count(",") > 1 else ".")
    found = re.match(r"[+-]?(?:\d+(?:\.\d*)?|\.\d+)(?:e[-+]?\d+)?", typed)
    return float(found[0] if found else "nan")


def numerical(marks, alternatives):
    ranges = [re.fullmatch(f"({NUMBER}):({NUMBER})", answer) for _, answer, _ in alternatives]
    assert all(ranges)

    def mark(typed):
        for found, (share, _, feedback) in zip(ranges, alternatives, strict=True):
            if abs(typed_value(typed) - float(found[1])) <= float(found[2]):
                return marks * share, feedback
        return 0, ""

    return Box(marks, mark)


def choice(marks, alternatives):
    assert len(alternatives) >= 2
    shares, options, feedback = zip(*alternatives, strict=True)
    return Box(marks, lambda place: (marks * shares[place], feedback[place]), list(options))


def gap(found):
    alternatives = [
        (1 if share == "=" else int(share.strip("%") or 0) / 100, unquoted(answer), unquoted(why))
        for share, answer, why in re.findall(f"(?s)~?{ALTERNATIVE}", found[3])
    ]
    assert any(share == 1 for share, _, _ in alternatives)
    return {"NM": numerical, "MCVS": choice}[found[2]](int(found[1] or 1), alternatives)


def question(element):
    def text(path):
        assert element.find(path).get("format") == "html"
        return element.findtext(f"{path}/text").strip()

    stem = text("questiontext")
    if element.get("type") == "cloze":
        boxes = [gap(found) for found in GAP.finditer(stem)]
        assert boxes and "{#" not in GAP.sub("", stem), "Moodle marks a gap's place with {#."
        stem = GAP.sub("<input>", stem)
    else:
        assert (element.get("type"), element.findtext("single")) == ("multichoice", "true")
        answers = [
            (int(each.get("fraction")) / 100, each.findtext("text"), each.findtext("feedback/text"))
            for each in element.iterfind("answer")
        ]
        boxes = [choice(float(element.findtext("defaultgrade")), answers)]
    files = {
        f"@@PLUGINFILE@@{file.get('path')}{file.get('name')}": base64.b64decode(file.text)
        for file in element.iterfind("questiontext/file")
    }
    images = BeautifulSoup(stem, "html.parser").find_all("img")
    pictures = [(files[image["src"]], image["alt"]) for image in images]
    return Imported(element.findtext("name/text"), stem, text("generalfeedback"), boxes, pictures)


def moodle_bank(*contents):
    """The questions in each category, after importing these files. Nothing is ever replaced."""
    bank = {}
    for content in contents:
        for element in ElementTree.fromstring(content).iterfind("question"):
            if element.get("type") == "category":
                path = re.split(r"(?<!/)/(?!/)", element.findtext("category/text").strip())
                assert path[0] == "top" and len(path) == 3 and max(map(len, path)) <= 255
                held = bank.setdefault(tuple(path[1:]), [])
            else:
                held.append(question(element))
    return bank
