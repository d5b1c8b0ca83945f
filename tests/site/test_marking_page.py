"""The marking page, opened from a disk and worked by keyboard. It needs no built site."""

import base64
import json
import re
import shutil
from contextlib import ExitStack
from dataclasses import replace

import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from book._tools.browser import visit
from genlib.coursework.marks.assignment import Assignment, Question
from genlib.coursework.marks.entries import Entry, letters
from genlib.coursework.marks.saved import read_saved
from genlib.coursework.pages.marking import CHUNK, Task, files, placed
from genlib.coursework.results import Answer, Part
from tests.site.reading import NOTE_USES, open_tab

LEAK, CURE, LIMIT = "names the leak", "gives a cure", "states a limit"
Q1 = Question(
    4, "Leaks", True, "Why?", f"2: {LEAK}\n1.5: {CURE}\n0.5: {LIMIT}\nBe kind.", "Copies."
)
Q2 = Question(3, "Plots", True, "Plot it.", "Judge it as a whole.", "A curve.")
ASSIGNMENT = Assignment("f1", "cw1", "Coursework 1", {"q1": Q1, "q2": Q2})
A, B, C = LABELS = [letters("q1", n) for n in range(3)]
PLOT = letters("q2")
PNG = (
    "data:image/png;base64,iVBORw0KGgoAAAANSUhEUgAAAAEAAAABCAYAAAAfFcSJAAAADUlEQVR42mNk+M9QDwADhgGA"
    "WjR9awAAAABJRU5ErkJggg=="
)
FILL_STORAGE = """() => {
  for (let size = 2 ** 22, n = 0; size >= 1; n++) {
    try { localStorage.setItem(n, "x".repeat(size)) } catch { size /= 2 }
  }
}"""
REFUSE_STORAGE = """Object.defineProperty(window, "localStorage", {
  get() { throw new DOMException("Denied", "SecurityError") }
})"""


def written(text):
    return Answer([Part("markdown", text)], "", "")


def tasks(opinions=(), labels=LABELS):
    plot = Answer([Part("picture", PNG)], "", "", ["It was cut."], {"best k": "7"})
    return [
        Task("q1", label, written(f"Words of {label}"), [o for o in opinions if o.subject == label])
        for label in labels
    ] + [Task("q2", PLOT, plot, [])]


def opinion(marker, mark, label=A, **fields):
    fields = {"out_of": 4, "scheme": Q1.scheme} | fields
    return Entry(letters(marker, mark, label), label, "q1", marker, mark, **fields)


DISPUTE = [
    opinion("Priya", 2, B, missed=(CURE, LIMIT), comment="No cure.", replaces=("dddd-dddd",)),
    opinion("Tom", 3.5, B, missed=(LIMIT,), comment="Nearly."),
]


class Desk:
    """One browser's storage, and the tab of it that is being worked."""

    def __init__(self, tab, folder):
        self.page, self.problems, self.folder = tab.page, tab.problems, folder
        self.url = (folder / "marking.html").as_uri()
        # Playwright takes a moment to start catching these, and a key can be quicker.
        self.page.on("filechooser", lambda _: None)

    def open(self, given=None, assignment=ASSIGNMENT, marker="Zoë"):
        """Make the page anew, and open it with no label in its address."""
        self.assignment = assignment
        for path, content in files(assignment, marker, given or tasks()).items():
            (self.folder / path).parent.mkdir(parents=True, exist_ok=True)
            (self.folder / path).write_bytes(content)
        visit(self.page, self.url)
        return self

    def new_tab(self):
        """Change to a new tab, and give the old one."""
        old, self.page = self.page, self.page.context.new_page()
        self.page.on("pageerror", lambda error: self.problems.append(str(error)))
        visit(self.page, self.url)
        return old

    def press(self, keys):
        for key in keys.split():
            self.page.keyboard.press(key)

    def write(self, key, words, then="Escape"):
        self.press(key)
        self.page.keyboard.insert_text(words)
        self.press(then)

    def shows(self, **texts):
        for name, text in texts.items():
            element = self.page.locator(f"#{name}")
            if name in ("mark", "comment"):
                expect(element).to_have_value(text)
            else:
                expect(element).to_be_visible()
                expect(element).to_contain_text(text)

    def ticks(self):
        return [box.is_checked() for box in self.page.get_by_role("checkbox").all()]

    def download(self):
        with self.page.expect_download() as download:
            self.press("s")
        assert download.value.suggested_filename == "cw1-Zoë.json"
        return download.value.path()

    def save(self):
        return read_saved(self.download(), self.assignment)

    def load(self, path):
        with self.page.expect_file_chooser() as chooser:
            self.press("l")
        chooser.value.set_files(path)

    def warns_on_closing(self):
        leaving = "!dispatchEvent(new Event('beforeunload', {cancelable: true}))"
        return self.page.evaluate(leaving)


@pytest.fixture
def new_desk(browser, tmp_path):
    with ExitStack() as stack:
        yield lambda: Desk(stack.enter_context(open_tab(browser, tmp_path.as_uri())), tmp_path)


@pytest.fixture
def desk(new_desk):
    made = new_desk()
    yield made
    assert made.problems == []


def test_ticks_sum_to_the_mark_and_passing_an_answer_gives_none(desk):
    desk.open().shows(answer=f"Words of {A}", ask="Why?", model="Copies.", rubric="Be kind.")
    desk.press("1 3")
    desk.write("c", "Mind the 2 splits", then="Control+Enter")
    desk.press("2 2 Enter 0")
    desk.shows(label=C, done="2 of 4", unsaved="2 marks not yet")
    first, zero = desk.save()
    assert re.fullmatch(r"[bcdfghjkmnpqrstvwxz]{4}-[bcdfghjkmnpqrstvwxz]{4}", first.id)
    expected = opinion("Zoë", 2.5, missed=(CURE,), comment="Mind the 2 splits")
    assert first == replace(expected, id=first.id, at=first.at)
    assert (zero.subject, zero.mark, zero.missed) == (C, 0, (LEAK, CURE, LIMIT))
    desk.shows(unsaved="Send your latest file to the lecturer")
    desk.press("Enter")
    desk.shows(label=B, state="Not marked")


def test_a_typed_mark_overrides_and_a_refused_one_leaves_nothing_behind(desk):
    desk.open().press("1 m 3 , 5 Enter Enter m 1 . 5 Enter Enter 2 m 4 5 Enter")
    desk.shows(status="from 0 to 4", label=C)
    desk.press("Escape")
    desk.shows(mark="1.5")
    marks = [(entry.mark, entry.missed) for entry in desk.save()]
    assert marks == [(3.5, (CURE, LIMIT)), (1.5, ()), (1.5, (LEAK, LIMIT))]


def test_a_question_with_no_lines_shows_its_rubric_picture_notes_and_values(desk):
    desk.open().press("q 1 m 2 Enter")
    desk.shows(rubric="Judge it as a whole.", answer="It was cut.", values="best k7", mark="2")
    assert desk.ticks() == []
    expect(desk.page.locator("#answer img")).to_have_js_property("naturalWidth", 1)


def test_moving_about_loads_only_nearby_answers(desk):
    labels = [letters(n) for n in range(4 * CHUNK)]
    loaded = []
    desk.page.on("request", lambda request: loaded.append(request.url))
    desk.open(tasks(labels=labels)).press("ArrowRight ArrowRight ArrowLeft")
    desk.shows(answer=f"Words of {labels[1]}")
    assert sum(url.endswith(".js") for url in loaded) == 1
    desk.write("g", labels[-2].upper(), then="Enter")
    desk.shows(answer=f"Words of {labels[-2]}")
    assert desk.page.url.endswith(f"#{labels[-2]}")
    desk.write("g", "nobody", then="Enter")
    desk.shows(status="No answer on this page has the label nobody")
    desk.page.goto("about:blank")
    visit(desk.page, f"{desk.url}#{labels[CHUNK]}")
    desk.shows(answer=f"Words of {labels[CHUNK]}")


def test_closing_in_the_middle_of_a_comment_loses_nothing(desk):
    desk.open().press("f Enter 2")
    desk.write("c", "Half a thou", then="")
    assert not desk.warns_on_closing()
    desk.page.goto("about:blank")
    desk.new_tab().close()
    desk.shows(label=B, mark="1.5", comment="Half a thou", unsaved="2 marks")
    assert desk.ticks() == [False, True, False]


def test_other_markers_and_folders_keep_their_own_work(desk):
    desk.open().press("f")
    desk.open(marker="Tom").shows(done="0 of 4")
    desk.open(assignment=replace(ASSIGNMENT, id="f2")).shows(done="0 of 4")
    desk.open().shows(done="1 of 4")


def test_comments_are_offered_again_with_the_most_used_first(desk):
    desk.open().write("c", "Label the axes.\nSay why.", then="Control+Enter")
    desk.write("r", "WHY", then="Enter")
    desk.shows(comment="Say why.")
    desk.open().press("Enter r 1 r 2 r 1")
    desk.shows(label=C, comment="Say why.\nLabel the axes.", mark="")
    desk.press("q")
    expect(desk.page.locator("#bank li")).to_have_count(0)


def test_each_edit_replaces_every_entry_that_has_been_in_a_file(desk):
    desk.open().press("1 2")
    [first] = desk.save()
    assert first.replaces == ()
    assert desk.save() == [first]
    desk.open().press("3 2")
    [second] = desk.save()
    desk.press("x")
    [third] = desk.save()
    assert second.replaces == (first.id,)
    assert set(third.replaces) == {first.id, second.id}
    assert (third.mark, third.comment, third.missed) == (None, "", ())
    assert third.id not in third.replaces


def test_undo_goes_back_but_not_past_a_saved_file(desk):
    desk.open().press("1")
    desk.write("c", "Precious")
    desk.press("2 x u")
    desk.shows(mark="3.5", comment="Precious")
    desk.press("u")
    [saved] = desk.save()
    assert (saved.mark, saved.comment) == (2, "Precious")
    desk.press("u")
    assert desk.save() == [saved]


def test_two_tabs_share_their_work(desk):
    desk.open().press("1")
    first = desk.new_tab()
    desk.press("Enter f")
    second, desk.page = desk.page, first
    desk.shows(done="2 of 4")
    earlier = {entry.subject: entry for entry in desk.save()}
    desk.page = second
    desk.shows(unsaved="All saved")
    desk.press("ArrowLeft 2")
    desk.page = first
    desk.shows(mark="3.5")
    later = {entry.subject: entry for entry in desk.save()}
    assert later[B] == earlier[B]
    assert later[A].replaces == (earlier[A].id,)


def test_a_file_moves_work_to_another_browser_and_overwrites_nothing(desk, new_desk):
    desk.open().press("1 Enter 2 Enter 3")
    file = desk.download()
    sent = read_saved(file, ASSIGNMENT)
    other = new_desk().open()
    other.press("ArrowRight ArrowRight f")
    other.load(file)
    other.shows(status="Loaded 3 marks", state="disagree", done="2 of 4")
    other.press("a ArrowLeft 1")
    other.load(file)
    other.shows(status="Loaded 0 marks", mark="3.5")
    desk.load(other.download())
    desk.shows(status="Loaded 2 marks")
    expected = [(2, ()), (3.5, (sent[1].id,)), (4, (sent[2].id,))]
    assert [(entry.mark, entry.replaces) for entry in desk.save()] == expected


def test_a_wrong_file_is_not_loaded(desk, new_desk, tmp_path):
    desk.open().press("f")
    record = json.loads(desk.download().read_bytes())
    other = new_desk().open()
    wrong = {
        "holds no marks": [],
        "another version": record | {"format": 2},
        "another marking folder": record | {"assignment": "f2"},
        "the work of Tom": record | {"marker": "Tom"},
        "is damaged.": record | {"entries": [*record["entries"], {"mark": 1}]},
    }
    for cause, content in wrong.items():
        (tmp_path / "wrong.json").write_text(json.dumps(content))
        other.load(tmp_path / "wrong.json")
        other.shows(status=cause, done="0 of 4")


@pytest.mark.parametrize(
    "keys, mark, missed, comment",
    [("b", 3.5, (LIMIT,), "Nearly."), ("2", 1.5, (LEAK, LIMIT), "No cure.\n\nNearly.")],
)
def test_settling_a_disagreement_replaces_every_opinion(desk, keys, mark, missed, comment):
    desk.open(tasks(DISPUTE)).press("d m 9 Backspace Escape")
    desk.shows(label=B, state="disagree", mark="", disputes="1 disagreement")
    priya, tom = desk.page.locator(".opinion").all_text_contents()
    assert f"Priya 2 out of 4✓ {LEAK}✗ {CURE}✗ {LIMIT}No cure." in priya
    assert "Tom 3.5 out of 4" in tom
    desk.press(keys)
    expect(desk.page.locator("#nextDisputed")).to_be_hidden()
    [entry] = desk.save()
    assert (entry.mark, entry.missed, entry.comment) == (mark, missed, comment)
    assert set(entry.replaces) == {DISPUTE[0].id, DISPUTE[1].id, "dddd-dddd"}


def test_agreed_marks_are_filled_in_and_one_out_of_other_points_is_not(desk):
    agreed = [opinion("Priya", 2, missed=(CURE, LIMIT), comment="Fair."), opinion("Tom", 2)]
    desk.open(tasks([*agreed, opinion("Tom", 3, B, out_of=3)]))
    desk.shows(label=B, opinions="was 3 out of 3", mark="", done="1 of 4")
    desk.press("ArrowLeft")
    desk.shows(mark="2", comment="Fair.", state="Marked")
    assert desk.ticks() == [True, False, False]
    assert desk.save() == []


def test_a_merged_draft_yields_but_a_later_one_is_kept(desk):
    desk.open().press("1 Enter 1 Enter 1")
    a, b, c = desk.save()
    desk.press("2")
    lecturers = [
        opinion("lecturer", mark, entry.subject, replaces=(entry.id,))
        for mark, entry in [(1, a), (None, b), (1, c)]
    ]
    desk.open(tasks(lecturers)).shows(state="disagree", opinions="Zoë 3.5 out of 4")
    desk.press("ArrowLeft")
    desk.shows(label=B, state="Not marked")
    desk.press("ArrowLeft")
    desk.shows(mark="1", remarks="Given by lecturer", unsaved="1 mark not")
    assert {entry.subject: entry.replaces for entry in desk.save()}[C] == (c.id,)


def test_work_is_kept_when_its_answer_its_points_or_its_question_has_changed(desk):
    desk.open().press("f Enter 1 q m 3 Enter")
    changed = replace(ASSIGNMENT, questions={"q1": replace(Q1, points=10)})
    desk.open(tasks(labels=[A, C])[:-1], changed)
    desk.shows(opinions="was 4 out of 4", done="0 of 2", unsaved="3 marks")
    kept = {(entry.subject, entry.mark, entry.out_of) for entry in desk.save()}
    assert kept == {(A, 4, 4), (B, 2, 4)}
    desk.open().shows(done="3 of 4")


def test_the_page_waits_for_the_browser_before_it_opens_storage(desk):
    desk.page.add_init_script(NOTE_USES)
    assert desk.open().page.evaluate("uses")[:2] == ["cookie", "localStorage"]


@pytest.mark.parametrize("trouble", ["refused", "full"])
def test_marking_goes_on_with_a_warning_when_storage_fails(desk, trouble):
    if trouble == "refused":
        desk.page.add_init_script(REFUSE_STORAGE)
    desk.open()
    if trouble == "full":
        desk.page.evaluate(FILL_STORAGE)
    desk.press("1 Enter f")
    desk.shows(unkept="not keeping your work")
    assert desk.warns_on_closing()
    assert [entry.mark for entry in desk.save()] == [2, 4]
    assert not desk.warns_on_closing()


def test_without_its_folder_the_page_says_to_unzip_and_takes_no_mark(new_desk):
    desk = new_desk().open()
    shutil.rmtree(desk.folder / "marking")
    visit(desk.page, desk.url)
    desk.press("1 f")
    desk.shows(missing="unzip", done="0 of 4")


def test_what_people_typed_stays_text(desk):
    text = '</script><!--<img src=x onerror="window.ran=1"><b id="save">{{ 7*7 }}'
    question = Question(4, text, True, text, f"4: {text}", text)
    answer = Answer([Part("markdown", text)], "", "", [text], {text: text})
    opinions = [opinion(text, mark, comment=text, missed=(text,)) for mark in (1, 2)]
    desk.open([Task("q1", A, answer, opinions)], Assignment("f1", "cw1", text, {"q1": question}))
    desk.shows(answer=text, values=text, opinions=text, questions=text, bank=text)
    desk.press("a")
    assert [entry.comment for entry in desk.save()] == [text]
    assert desk.page.evaluate("[window.ran, document.querySelector('[onerror]')]") == [None, None]


def test_markup_that_slipped_through_could_not_run(new_desk):
    page = new_desk().open().page
    slip = """() => new Promise((done) => {
      document.body.insertAdjacentHTML("beforeend", '<img src="data:," onerror="window.ran=1">');
      document.body.lastChild.addEventListener("error", () => done(window.ran));
    })"""
    assert page.evaluate(slip) is None


@pytest.mark.parametrize("scheme, width", [("light", 1366), ("dark", 375)])
def test_the_page_is_accessible_and_fits_its_window(desk, scheme, width):
    desk.page.emulate_media(color_scheme=scheme)
    desk.page.set_viewport_size({"width": width, "height": 700})
    desk.open(tasks(DISPUTE)).press("d b ?")
    desk.shows(answer=B)
    found = Axe().run(desk.page, options={"resultTypes": ["violations"]}).response["violations"]
    assert [(fault["id"], fault["nodes"][0]["html"]) for fault in found] == []
    assert desk.page.evaluate("document.documentElement.scrollWidth") <= width


def test_a_marker_with_no_answers_is_told_so():
    assert "no written answers for Tom" in files(ASSIGNMENT, "Tom", [])["marking.html"].decode()


def test_a_picture_is_stored_once_and_only_if_it_cannot_hold_a_script():
    made = {}
    path = placed(made)(PNG)
    assert re.fullmatch(r"marking/pictures/\w+\.png", path)
    assert placed(made, "../")(PNG) == f"../{path}"
    for kept in "data:image/svg+xml;base64,PHN2Zy8+", "data:image/png;base64,A":
        assert placed(made)(kept) == kept
    assert placed(made)("plot.png") == ""
    assert made == {path: base64.b64decode(PNG.partition(",")[2])}
