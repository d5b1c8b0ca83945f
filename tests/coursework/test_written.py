import base64
import re
from xml.etree.ElementTree import fromstring

import pandas as pd
import pytest

from genlib.coursework.answers import written
from genlib.coursework.notebooks import Cell
from genlib.coursework.results import Part
from genlib.coursework.setting.master import read_master
from genlib.notebook import colours, figure, table
from tests.coursework.support import PLACEHOLDER, write

ASK = "## q1: Explain the gap\n\nSay why the two errors differ, in a sentence or two."
TITLE, BODY = "## A model with a dial", "One neighbour is too few, so we average over many."
NEXT, HEADING = f"{TITLE}\n\n{BODY}", "### Answer to q1"
SOLUTION = "\n\n### BEGIN SOLUTION\nBecause.\n### END SOLUTION"
REMINDER = "Run the next cell, and see [the glossary](../reference/glossary.md)."
PIXELS = base64.b64encode(b"\x89PNG\r\n\x1a\npixels").decode()
PNG = f"data:image/png;base64,{PIXELS}"
LINKED = "a picture is linked to a file or the web, and is not in the notebook"


def master_cells(following=NEXT, inside=()):
    scheme = "### MARKING SCHEME\nfrom genlib.coursework import WrittenQuestion\n"
    return [
        ["code", 'STUDENT_ID = ""'],
        ["markdown", ASK + SOLUTION],
        ["code", scheme + 'WrittenQuestion("q1", points=1, rubric="")'],
        *inside,
        ["markdown", following],
        ["markdown", "## q10: Sum up" + SOLUTION],
        ["code", scheme + 'WrittenQuestion("q10", points=1, rubric="")'],
    ]


@pytest.fixture
def make(tmp_path):
    return lambda **edits: read_master(write(tmp_path / "m.ipynb", master_cells(**edits)))


@pytest.fixture
def read(make):
    def read(*cells, student="s1", drawn=None, **edits):
        shown = {"q1": {}, "q10": {}}
        return written.read(make(**edits), as_cells(cells), student, shown, drawn or {})["q1"]

    return read


def as_cells(cells):
    return [Cell("markdown", cell) if isinstance(cell, str) else cell for cell in cells]


def code(source, *outputs):
    listed = [o if "output_type" in o else {"data": o} for o in outputs]
    return Cell("code", source, {"outputs": listed})


def printed(text, name="stdout"):
    return {"output_type": "stream", "name": name, "text": text}


def pasted(source, name="a b.png"):
    return Cell("markdown", source, {"attachments": {name: {"image/png": PIXELS}}})


def contents(answer):
    return [part.content for part in answer.parts]


@pytest.mark.parametrize(
    "cells",
    [
        [f"{HEADING}\n\nMine.", NEXT],
        [f"{HEADING}\n\n{PLACEHOLDER}", "Mine.", NEXT],
        [f"**answer to Q1:** Mine.\n{TITLE}\nNot mine."],
        [f"{HEADING} Mine.", NEXT],
        [HEADING, "Mine.", "### Answer to q10", "Other."],
        [HEADING, f"Mine.\n\n{NEXT}"],
        [HEADING, "Mine.", "# A model with a dial (done)"],
        [HEADING, "Mine.", f"## Smoothing\n{BODY}"],
        [HEADING, "Mine.", BODY],
        [HEADING, "Mine.", "### Q10. My summary"],
        [HEADING, "Mine.", Cell("markdown", "## All new", {"id": "cell-4"})],
        [HEADING, "Mine.", code('check("q2")', printed("Passes")), NEXT],
    ],
)
def test_a_written_answer_runs_from_its_heading_to_the_next(read, cells):
    answer = read(ASK, *cells)
    assert (answer.parts, answer.notes) == ([Part("markdown", "Mine.")], [])


@pytest.mark.parametrize(
    "following",
    [f"## Smoothing\n\n{BODY}", "## A model with one dial\n\nAll new.", BODY, f"## New\n{NEXT}"],
)
def test_editing_the_master_leaves_an_answer_alone(read, following):
    cells = ASK, HEADING, "Mine.", NEXT, code("x = 1")
    before, after = read(*cells), read(*cells, following=following)
    assert (contents(after), after.digest) == (["Mine."], before.digest)


@pytest.mark.parametrize(
    "own",
    [
        "# Results",
        TITLE,
        "## A model with a bias",
        "## q10: a preview",
        ASK,
        "## Answer to q10 soon",
    ],
)
def test_a_students_own_headings_and_quotations_stay_inside(read, own):
    answer = read(ASK, HEADING, own, "Mine.", NEXT, "## q10: Sum up", "### Answer to q10")
    assert contents(answer) == [own, "Mine."]


def test_ids_are_not_trusted_where_a_tool_has_numbered_every_cell(read):
    texts = [ASK, HEADING, *["# Mine"] * 9, NEXT]
    cells = [Cell("markdown", text, {"id": f"cell-{n}"}) for n, text in enumerate(texts)]
    assert contents(read(*cells)) == ["# Mine"] * 9


def test_of_what_was_handed_out_only_edits_and_outputs_are_shown(read):
    inside = [["markdown", REMINDER], ["code", "show(1)"], ["code", "show(2)"]]
    reminder = "#### Note\nRun the next cell, and see the glossary.\nI did."
    cells = ASK, HEADING, reminder, code("show(1)", printed("one")), code("show(3)"), NEXT
    answer = read(*cells, inside=inside)
    assert contents(answer) == ["#### Note\nI did.", "one", "show(3)"]
    assert answer.digest == read(*cells).digest


def test_with_no_heading_an_answer_is_all_the_prose_and_pictures_added(read):
    cells = ASK, "Mine.\n\nMore.", code("f()", printed("1"), {"image/png": PIXELS}), NEXT
    answer = read(*cells)
    assert contents(answer) == ["Mine.\n\nMore.", PNG]
    assert answer.notes == ["the heading 'Answer to q1' is missing"]
    assert answer.digest == read(*cells, following="## Other").digest


def test_outputs_are_shown_in_order(read):
    error = {"output_type": "error", "ename": "KeyError", "evalue": "'k'", "traceback": ["In[3]"]}
    answer = read(
        HEADING,
        code(
            "f()",
            printed(["10%\r\x1b[31mdo"]),
            printed("ne\n"),
            printed("Careful", "stderr"),
            {"text/plain": "'a'", "application/vnd.google.colaboratory.intrinsic+json": {}},
            {"text/latex": "$x$", "text/plain": "x"},
            {"image/png": [PIXELS[:8] + "\n", PIXELS[8:]], "text/plain": "<Figure>"},
            {"image/gif": "R0lGODlh"},
            {"text/html": table(["k"], [[1]])._repr_html_()},
            error,
        ),
    )
    assert [(part.kind, part.content[:22]) for part in answer.parts] == [
        ("code", "f()"),
        ("output", "done"),
        ("output", "Careful"),
        ("output", "'a'"),
        ("markdown", "$x$"),
        ("picture", "data:image/png;base64,"),
        ("picture", "data:image/gif;base64,"),
        ("html", "<table><thead><tr><th "),
        ("output", "KeyError: 'k'"),
    ]
    assert answer.notes == []


def colab_frame(key, value=0.25):
    return {
        "text/html": f'<div id="df-{key}" class="colab-df-container">'
        + pd.DataFrame({"rmse": [value]})._repr_html_()
        + f'<div class="colab-df-buttons"><button onclick="convert(\'df-{key}\')">'
        + '<svg viewBox="0 0 9 9"><path d="M0 0"/></svg></button><style>.a{}</style>'
        + f"<script>find('#df-{key}')</script></div></div>"
    }


def test_a_colab_data_frame_is_its_table_alone(read):
    answer = read(HEADING, code("df", colab_frame("a1")))
    assert re.sub("<(?!img)[^>]*>", " ", answer.parts[1].content).split() == ["rmse", "0", "0.25"]
    assert answer.notes == []


def test_pasted_pictures_stay_where_they_were_put_and_do_not_count_as_text(read):
    large = "data:image/png;base64," + base64.b64encode(b"\x89PNG" + bytes(50_000)).decode()
    colab = f"See ![image.png]({large}) and so."
    answer = read(HEADING, colab, pasted("![a](attachment:a%20b.png)"), pasted("Below."))
    assert (contents(answer), answer.notes) == ([colab, f"![a]({PNG})", "Below.", PNG], [])


@pytest.mark.parametrize("released", [False, True])
def test_the_books_figures_stand_alone(read, released):
    fig, ax, _ = figure("A line.", "Nothing.")
    ax.plot([0, 1], color=colours.TEST)
    html = fig._repr_mimebundle_()["text/html"]
    if released:  # which saved only the stylesheet and the inline drawings
        roles = "".join(f"--gl-{k}:light-dark({a},{b});" for k, (a, b) in colours.ROLES.items())
        drawings = re.search('(?s)<div class="gl-figure">.*</svg></div></div>', html)[0]
        html = f"<style>:root{{{roles}}}</style>{drawings}"
    answer = read(HEADING, code("fig", {"text/html": html, "text/plain": repr(fig)}))
    assert ([part.kind for part in answer.parts], answer.notes) == (["code", *["picture"] * 2], [])
    svg = base64.b64decode(answer.parts[1].content.partition(",")[2]).decode()
    assert fromstring(svg).tag == "{http://www.w3.org/2000/svg}svg"
    assert "stroke: var(--gl-test)" in svg and f"--gl-test:{colours.TEST};" in svg


WIDGET = {"application/vnd.jupyter.widget-view+json": {}}
EMBEDDED = "an interactive or embedded output cannot be shown"


@pytest.mark.parametrize(
    ("cell", "note"),
    [
        ("![a](plot.png)", LINKED),
        ("![a][b]\n\n[b]: https://a.org/a.png", LINKED),
        ("<img src='C:/a.png'>", LINKED),
        ("![a](attachment:gone.png)", LINKED),
        ("Type `![a](plot.png)`", None),
        (code("f()", {"text/html": '<img src="https://a.org/a.png"/>'}), LINKED),
        (code("f()", WIDGET), "a widget cannot be shown"),
        (code("f()", WIDGET | {"text/plain": "  0%|   | 0/9"}), None),
        (code("f()", {"application/vnd.plotly.v1+json": {}}), EMBEDDED),
        (code("px.scatter(d)", {"text/html": "<div></div><script>go()</script>"}), EMBEDDED),
        (code("f()", {"application/vnd.plotly.v1+json": {}, "image/png": PIXELS}), None),
        (
            code("f()", {"image/png": "AAAA"}),
            "a picture is damaged, or of a type that cannot be shown",
        ),
        (code("plt.plot(x)"), "a cell plots, but no picture was saved and marking drew none"),
        (code("import matplotlib.pyplot as plt\ndef f():\n    plt.plot(x)"), None),
        (code("f()", *[{"image/png": PIXELS}] * 13), "only the first 12 pictures are shown"),
        pytest.param("a" * 20_001, "the text is cut at 20,000 characters", id="long"),
        (Cell("code", "f()", {"outputs": [7, {"data": 7}, {"name": 7, "text": [7]}]}), None),
        (Cell("markdown", "Mine.", {"attachments": [7]}), None),
    ],
)
def test_only_what_cannot_be_shown_gets_a_note(read, cell, note):
    assert read(HEADING, cell).notes == ([note] if note else [])


def test_a_flood_of_output_does_not_push_out_the_prose(read):
    answer = read(HEADING, code("f()", printed("a" * 30_000)), "Mine.")
    assert contents(answer) == ["f()", "a" * 20_000, "Mine."]
    assert answer.notes == ["the printed output is cut at 20,000 characters"]


def test_cells_to_draw_are_those_in_an_answer_that_may_draw_and_saved_no_picture(make):
    cells = [
        code("def curves(\n    x,\n):\n\n    plt.plot(x)\ncurves(1)"),
        HEADING,
        code("plt.plot(x)", {"text/plain": "[<Line2D at 0x7f>]"}),
        code("plt.plot(x)", {"image/png": PIXELS}),
        code("print(1)  # plt.plot(x)"),
        code("curves(2)"),
        code("fig"),
        NEXT,
        code("plt.plot(x)"),
    ]
    assert written.cells_to_draw(make(), as_cells(cells)) == {3, 6, 7}


def test_what_marking_drew_is_said_to_be_so(read):
    cells = HEADING, code("plt.plot(x)")
    answer = read(*cells, drawn={2: [PNG]})
    _, caption, picture = contents(answer)
    assert ("Marking drew" in caption, picture, answer.notes) == (True, PNG, [])
    assert answer.digest == read(*cells).digest


def test_the_digest_follows_the_students_work_and_nothing_else(read):
    def digest(text="Mine.", source="f()", value=0.25, pixels=PIXELS, run="1", student="s1"):
        svg = f'<svg><dc:date>{run}</dc:date><g id="m{run}" clip-path="url(#p{run})"/></svg>'
        outputs = [
            printed(f"/tmp/ipykernel_{run}/9.py: Warning {run}", "stderr"),
            {"text/plain": f"[<Line2D at 0x7f{run}>]"},
            {"output_type": "execute_result", "execution_count": run, "data": {"text/plain": "1"}},
            colab_frame(run, value),
            {"image/png": pixels},
            {"image/svg+xml": svg},
        ]
        return read(HEADING, text, code(source, *outputs), student=student).digest

    assert digest() == digest(text="Mine.  \n\n", source="f() \n", run="2", student="s2")
    changed = [digest(text="Mine!"), digest(source="g()"), digest(value=0.5)]
    changed += [digest(pixels="R0lGODlh"), digest("a" * 20_001), digest("a" * 20_002)]
    assert len({digest(), *changed}) == 7


AWKWARD = {
    "plain": [ASK, f"{HEADING}\n\nMüller's.  ", NEXT],
    "blank": [ASK, f"{HEADING}\n\n{PLACEHOLDER}", NEXT],
    "no heading": [ASK, "Mine.\n\n More.", "Run the next cell, and see the glossary.", NEXT],
    "edited heading": [ASK, f"{HEADING} (mine)", "Mine.", NEXT],
    "edited next": [HEADING, "Mine.", f"## A dial\n{BODY}", code('STUDENT_ID = ""'), code("x")],
    "links": [HEADING, REMINDER, "Run the next cell, and see the glossary.", NEXT],
    "twice": ["**Answer to Q1:** " + "a" * 400, NEXT, code("# answer to q1\nx = 1")],
    "pictures": [HEADING, pasted("A"), code("f()", *[{"image/png": [PIXELS, "\n"]}] * 5)],
    "long": [HEADING, f"![a]({PNG}{'A' * 20_000})", Cell("code", "f()", {"outputs": [7]})],
}


@pytest.mark.parametrize(
    ("name", "label"),
    [
        ("plain", "jtkc-hsrn"),
        ("blank", "gpfb-pgfk"),
        ("no heading", "hhvt-sxrh"),
        ("edited heading", "rsvj-cchm"),
        ("edited next", "ksxs-vvct"),
        ("links", "vbcb-nqrm"),
        ("twice", "twpr-rwtg"),
        ("pictures", "kgwm-vrdr"),
        ("long", "vxsg-wnms"),
    ],
)
def test_first_labels_are_those_that_version_1_gave(read, name, label):
    assert read(*AWKWARD[name], inside=[["markdown", REMINDER]]).first_label == label
