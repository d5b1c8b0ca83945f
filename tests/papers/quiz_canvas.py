"""A stand-in for Canvas's import of a QTI package, and for its marking of a Classic Quiz.

It follows instructure/QTIMigrationTool (``lib/imsqtiv1.py``) and instructure/canvas-lms:
``gems/plugins/qti_exporter/lib/qti``, ``quiz_metadata_converter.rb``, ``canvas_sanitize.rb``,
``assessment_question_importer.rb`` and ``numerical_question.rb``. Where Canvas would silently
lose something, this fails.
"""

import io
import re
import zipfile
from decimal import Decimal
from urllib.parse import unquote
from xml.etree import ElementTree

from bs4 import BeautifulSoup

from tests.papers.quiz_standins import Box, Imported

TAGS = (
    "a b blockquote br code div em hr i img li ol p pre span strong table tbody td th thead tr ul"
)
ATTRIBUTES = {"img": {"alt", "src", "width", "height"}, "a": {"href"}, "ol": {"start"}}
STYLES = "border border-collapse height margin max-width overflow-x padding text-align"


def parsed(content):
    root = ElementTree.fromstring(content)
    for element in root.iter():
        element.tag = element.tag.rpartition("}")[2]
    return root


def sanitised(holder):
    [text] = holder.iter("mattext")
    assert text.get("texttype") == "text/html"
    for tag in BeautifulSoup(text.text, "html.parser").find_all():
        assert tag.name in TAGS.split()
        assert set(tag.attrs) <= {"style", "class"} | ATTRIBUTES.get(tag.name, set())
        assert set(re.findall(r"([-\w]+)\s*:", tag.get("style", ""))) <= set(STYLES.split())
    assert r"\[" not in text.text, r"Only \( and $$ make Canvas load MathJax."
    return text.text


def numerical(item, marks, if_wrong):
    """Every condition that holds a range is a right answer, whatever score it sets."""
    ranges = []
    for either in item.iterfind("resprocessing/respcondition/conditionvar/or"):
        exact = Decimal(either.findtext("varequal"))
        margin = Decimal(either.findtext("and/varlte")) - exact
        ranges.append((Decimal(str(float(exact))), Decimal(str(float(margin)))))
    assert ranges and item.find("presentation/response_str/render_fib") is not None

    def mark(typed):
        number = Decimal(f"{float(typed):.4f}")  # as the page does, before it sends the answer
        right = any(abs(number - exact) <= margin for exact, margin in ranges)
        return (marks, "") if right else (0, if_wrong)

    return Box(marks, mark)


def choice(item, marks, feedback):
    labels = item.findall("presentation/response_lid/render_choice/response_label")
    weights, comments = {}, {}
    for condition in item.iterfind("resprocessing/respcondition"):
        if ident := condition.findtext("conditionvar/varequal"):
            weights[ident] = float(condition.findtext("setvar[@varname='SCORE']", "0")) > 0
            if (shown := condition.find("displayfeedback")) is not None:
                assert not re.search("(?i)general|all|wrong|correct", shown.get("linkrefid"))
                comments.setdefault(ident, feedback[shown.get("linkrefid")])
    assert sum(weights.values()) == 1

    def mark(place):
        ident = labels[place].get("ident")
        return marks * weights.get(ident, 0), comments.get(ident, "")

    return Box(marks, mark, [sanitised(label) for label in labels])


def question(item, files, group_marks=None):
    meta = {
        f.findtext("fieldlabel"): f.findtext("fieldentry") for f in item.iter("qtimetadatafield")
    }
    marks = group_marks or float(meta["points_possible"])
    html = sanitised(item.find("presentation/material"))
    assert len(html) <= 16 * 1024
    feedback = {each.get("ident"): sanitised(each) for each in item.iterfind("itemfeedback")}
    if_wrong = [text for name, text in feedback.items() if re.search("wrong|incorrect", name)]
    [always] = (text for name, text in feedback.items() if re.search("general(?!_inc)|all", name))
    box = {
        "numerical_question": lambda: numerical(item, marks, "".join(if_wrong)),
        "multiple_choice_question": lambda: choice(item, marks, feedback),
    }[meta["question_type"]]()
    images = BeautifulSoup(html, "html.parser").find_all("img")
    paths = (unquote(image["src"]).removeprefix("$IMS-CC-FILEBASE$/") for image in images)
    pictures = [(files[path], image["alt"]) for path, image in zip(paths, images, strict=True)]
    return Imported(item.get("title"), html, always, [box], pictures, item.get("ident"))


class CanvasQuiz:
    """``slots`` holds, for each question that a student meets, those that it is drawn from."""

    def __init__(self, content):
        package = zipfile.ZipFile(io.BytesIO(content))
        manifest = parsed(package.read("imsmanifest.xml"))
        files = {f.get("href"): package.read(f.get("href")) for f in manifest.iter("file")}
        [path] = manifest.iterfind("resources/resource[@type='imsqti_xmlv1p2']/file")
        [assessment] = parsed(files[path.get("href")])
        self.ident = assessment.get("ident")
        settings = parsed(files[f"{self.ident}/assessment_meta.xml"])
        self.settings = {each.tag: each.text for each in settings}
        self.slots = []
        for entry in assessment.find("section"):
            if entry.tag == "item":
                self.slots.append([question(entry, files)])
                continue
            assert entry.findtext("selection_ordering/selection/selection_number") == "1"
            marks = float(entry.findtext(".//points_per_item"))
            self.slots.append([question(item, files, marks) for item in entry.iterfind("item")])
        idents = [e.get("ident") for e in assessment.iter() if e.tag in ("item", "section")]
        assert len(set(idents)) == len(idents), "One would overwrite another."
