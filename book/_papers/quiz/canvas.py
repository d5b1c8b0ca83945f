"""A QTI package for Canvas. A problem is a question group, from which a student gets one item.

A Canvas item takes one number, and no group can follow another's draw. So an item marks one
part of its variant, and shows the earlier parts for their words.
"""

from string import ascii_lowercase
from xml.etree.ElementTree import Element

from book._papers.bank import Refused
from book._papers.quiz import qti, wording
from book._papers.quiz.contents import Fixed, Pool, Quiz
from book._papers.quiz.files import digest, document, node, zipped
from book._papers.quiz.pictures import Png
from book._practice.parts import Explain, Number
from book._practice.problems import Variant
from book._practice.rendering import line
from genlib.notebook.markup import to_page_html

MOST_CHARACTERS = 16 * 1024  # Canvas throws away the text of a longer question
PICTURES = "pictures"


def asked(pool: Pool, *, every_part: bool) -> list[int]:
    """The places of the parts to mark. If only one, it is the last number with the most marks."""
    if every_part:
        return list(pool.markable)
    parts = pool.variants[0][0].parts
    return [max(pool.markable, key=lambda at: (isinstance(parts[at], Number), parts[at].marks, at))]


def marks(quiz: Quiz, *, every_part: bool) -> int:
    each = (pool.markable[at] for pool in quiz.pools for at in asked(pool, every_part=every_part))
    return len(quiz.questions) + sum(each)


def _ident(quiz: Quiz, *place: str | int) -> str:
    """Made from no words of an item, so that a corrected one can overwrite the old."""
    return "g" + digest(quiz.title, quiz.seed, *place)


def _question(quiz: Quiz, fixed: Fixed) -> Element:
    item = qti.Item(f"<div>{wording.question_html(fixed.question)}</div>")
    item.choosing(fixed.question.options, to_page_html)
    solution = wording.question_solution(fixed.question)
    return item.finished(solution, ident=_ident(quiz, fixed.key), title=fixed.title, marks=1)


def _part(variant: Variant, picture: Png | None, at: int, title: str) -> qti.Item:
    html = wording.block(variant.setting)
    html += picture.html(f"%24IMS-CC-FILEBASE%24/{PICTURES}") if picture else ""
    html += wording.parts_html(variant, {at: ""})
    if at:
        html += f"<p><strong>Give only your answer to ({ascii_lowercase[at]}).</strong></p>"
    if len(html := f"<div>{html}</div>") > MOST_CHARACTERS:
        raise Refused(f"{title} is too long for Canvas, which takes 16 kB. Shorten its text.")
    part = variant.parts[at]
    assert not isinstance(part, Explain)
    if isinstance(part, Number):
        return qti.Item(html).typing(part, wording.mistakes_html(part))
    return qti.Item(html).choosing(part.options, line)


def _group(quiz: Quiz, pool: Pool, at: int) -> Element:
    part, worth, items = f", part ({ascii_lowercase[at]})", pool.markable[at], []
    for n, (title, (variant, picture)) in enumerate(zip(pool.titles(), pool.variants, strict=True)):
        item, solution = _part(variant, picture, at, title), wording.solution_html(variant)
        ident = _ident(quiz, pool.key, at, n)
        items.append(item.finished(solution, ident=ident, title=title + part, marks=worth))
    return qti.group(items, ident=_ident(quiz, pool.key, at), title=pool.title + part, marks=worth)


def _settings(quiz: Quiz, total: int) -> Element:
    return node(
        "quiz",
        node("title", quiz.title),
        node("quiz_type", "assignment"),
        node("points_possible", total),
        node("shuffle_answers", "true"),
        identifier=_ident(quiz),
        xmlns="http://canvas.instructure.com/xsd/cccv1p0",
    )


def _manifest(ident: str, questions: str, settings: str, pictures: list[str]) -> Element:
    def resource(path: str, kind: str, name: str, *rest: Element) -> Element:
        return node(
            "resource", node("file", href=path), *rest, identifier=name, type=kind, href=path
        )

    ours = "associatedcontent/imscc_xmlv1p1/learning-application-resource"
    needs = node("dependency", identifierref=f"{ident}-settings")
    resources = [
        resource(questions, "imsqti_xmlv1p2", ident, needs),
        resource(settings, ours, f"{ident}-settings"),
        *(resource(path, "webcontent", f"g{digest(path)}") for path in pictures),
    ]
    return node(
        "manifest",
        node("metadata", node("schema", "IMS Content"), node("schemaversion", "1.1.3")),
        node("organizations"),
        node("resources", *resources),
        identifier=f"{ident}-manifest",
        xmlns="http://www.imsglobal.org/xsd/imsccv1p1/imscp_v1p1",
    )


def written(quiz: Quiz, *, every_part: bool) -> bytes:
    ident, section = _ident(quiz), node("section", ident="root_section")
    section.extend(_question(quiz, fixed) for fixed in quiz.questions)
    for pool in quiz.pools:
        section.extend([_group(quiz, pool, at) for at in asked(pool, every_part=every_part)])
    root = node(
        "questestinterop",
        node("assessment", section, ident=ident, title=quiz.title),
        xmlns="http://www.imsglobal.org/xsd/ims_qtiasiv1p2",
    )
    drawn = (picture for pool in quiz.pools for _, picture in pool.variants if picture)
    pictures = {f"{PICTURES}/{picture.name}": picture.content for picture in drawn}
    # Canvas finds a quiz's settings by this very path.
    questions, settings = f"{ident}/{ident}.xml", f"{ident}/assessment_meta.xml"
    members = {
        "imsmanifest.xml": document(_manifest(ident, questions, settings, list(pictures))),
        questions: document(root),
        settings: document(_settings(quiz, marks(quiz, every_part=every_part))),
    }
    return zipped(members | pictures)
