"""What the page remembers, and the record that holds it."""

import json
import shutil
from pathlib import Path

import pytest
from playwright.sync_api import expect

from book._tools.browser import visit
from tests.site.building import built, text, write
from tests.site.reading import NOTE_USES, PHONE, open_tab
from tests.site.small_book import ask, first_chapter, folder_of, lay_out, question

pytestmark = pytest.mark.site
FRONT, ONE, TWO, GUIDE = (f"book/{name}.html" for name in ("index", "one", "two", "guide/students"))
SAMPLE = Path(__file__).with_name("record-1.json")  # as version 1 wrote it: never regenerate it
STORED = "localStorage.getItem(Object.keys(localStorage).find(key => key !== 'theme'))"
BLOCK = """Object.defineProperty(window, "localStorage", {
    get() { throw new DOMException("Denied", "SecurityError") }})"""
FILL = """() => {
    let filler = "";
    for (let size = 2 ** 23; size >= 1; size /= 2) {
        try {
            localStorage.setItem("theme-free filler", filler + "x".repeat(size));
            filler += "x".repeat(size);
        } catch {}
    }
}"""


@pytest.fixture
def page(browser, small_site):
    with open_tab(browser, "file:") as tab:
        visit(tab.page, small_site + ONE)
        yield tab.page
        assert tab.problems == []


def ready(page):
    page.wait_for_selector("html[data-ready]", state="attached")


def answer(page, prompt, option):
    question(page, prompt).get_by_label(option).click()
    page.keyboard.press("Enter")
    expect(question(page, prompt).locator(".gl-reason:visible")).to_contain_text(option)


def read_on(page, section, distance=300):
    """Scroll some way into a section with the wheel, and say where its heading then is."""
    goal = page.evaluate("scrollY") + height_of(page, section) + distance
    page.mouse.move(page.viewport_size["width"] / 2, 300)
    page.mouse.wheel(0, height_of(page, section) + distance)
    page.wait_for_function("goal => Math.abs(scrollY - goal) < 2", arg=goal)
    page.evaluate("new Promise(requestAnimationFrame)")  # which delivers the scroll event
    return pytest.approx(height_of(page, section), abs=2)


def height_of(page, section):
    return page.locator(f"#{section}").bounding_box()["y"]


def work_through(page):
    answer(page, "How tall?", "Middling")
    question(page, "How sure?").get_by_label("Low").click()
    page.locator("#the-sequel").get_by_role("button", name="Skip the question").click()
    page.get_by_text("Show the code").first.click()
    page.get_by_text("Every step.").click()
    page.get_by_text("Solution").click()
    return read_on(page, "the-end")


def expect_the_work(page):
    expect(page.locator(".gl-reason:visible")).to_have_text("Not quite. Because of Middling.")
    expect(question(page, "How sure?").get_by_label("Low")).to_be_checked()
    for words in ("The giraffe is tall.", "The trench is deep.", "# A slope", "Tetrad."):
        expect(page.get_by_text(words)).to_be_visible()
    expect(page.locator(".deeper[open]")).to_have_count(1)
    expect(page.locator(".fold[open]")).to_have_count(1)


def import_file(page, content, name="progress.json"):
    with page.expect_file_chooser() as chooser:
        page.get_by_role("button", name="Import").click()
    chooser.value.set_files({"name": name, "mimeType": "application/json", "buffer": content})
    expect(page.get_by_role("status")).to_contain_text(name)
    return page.get_by_role("status").inner_text()


def export(page):
    with page.expect_download() as download:
        page.get_by_role("button", name="Export").click()
    return download.value.path().read_bytes()


def clear(page):
    page.get_by_role("button", name="Clear").click()
    page.get_by_role("button", name="Clear it all").click()


@pytest.mark.parametrize("start", ["", "#guessing"])
def test_back_and_reload_return_to_the_same_page(page, small_site, start):
    page.goto("about:blank")
    visit(page, small_site + ONE + start)
    place = work_through(page)
    page.locator(".contents").get_by_role("link", name="Second").click()
    page.wait_for_url(f"**/{TWO}")
    page.go_back()
    ready(page)
    assert height_of(page, "the-end") == place
    expect_the_work(page)
    place = read_on(page, "the-sequel")
    page.reload()
    ready(page)
    assert height_of(page, "the-sequel") == place
    expect_the_work(page)
    expect(page.locator(".continue")).to_be_hidden()


def test_the_front_page_continues_the_latest_chapter_and_moves_nothing(page, small_site):
    page.set_viewport_size(PHONE)
    visit(page, small_site + FRONT)
    expect(page.locator(".continue")).to_be_hidden()
    title = page.locator("h1").bounding_box()
    visit(page, small_site + TWO)
    read_on(page, "later")
    visit(page, small_site + ONE)
    place = work_through(page)
    visit(page, small_site + FRONT)
    assert page.locator("h1").bounding_box() == title
    page.get_by_role("link", name="Continue chapter 1: First The end").click()
    page.wait_for_url(small_site + ONE)
    ready(page)
    assert height_of(page, "the-end") == place


def test_a_chapter_opened_afresh_offers_the_place_unless_a_hash_names_one(page, small_site):
    place = work_through(page)
    for _ in range(2):  # a glance at its top does not lose the place
        visit(page, small_site + TWO)
        visit(page, small_site + ONE)
        assert page.evaluate("scrollY") == 0
        expect_the_work(page)
    page.get_by_role("link", name="Continue where you left off The end").press("Enter")
    assert height_of(page, "the-end") == place
    expect(page.locator(".continue")).to_be_hidden()
    visit(page, small_site + TWO)
    visit(page, f"{small_site}{ONE}#boxed")
    assert 0 <= height_of(page, "boxed") < 100
    expect(page.locator(".continue")).to_be_hidden()


def test_a_figure_keeps_its_setting(page, small_site):
    answer(page, "How tall?", "Low")
    page.locator("#explore-tilt").get_by_role("slider").press("ArrowRight")
    visit(page, small_site + TWO)
    visit(page, small_site + ONE)
    expect(page.locator("#explore-tilt .gl-caption")).to_have_text("It rises by 3.")


def test_two_tabs_keep_each_others_entries_and_their_own_places(page, small_site):
    other = page.context.new_page()
    visit(other, small_site + ONE)
    answer(other, "How tall?", "Low")
    answer(page, "How deep?", "High")
    place = read_on(page, "boxed")
    page.wait_for_function("history.state?.place.section === 'boxed'")
    read_on(other, "the-end")
    other.close()
    page.reload()
    ready(page)
    expect(page.locator(".gl-reason:visible")).to_contain_text(["Low", "High"])
    assert height_of(page, "boxed") == place


def test_the_place_holds_when_the_page_finishes_loading_late(browser, small_site):
    slow = "document.head.append(Object.assign(new Image(), {src: 'http://127.0.0.1/slow.png'}))"
    with browser.new_context(viewport={"width": 1440, "height": 900}) as context:
        page, other, held = context.new_page(), context.new_page(), []
        for tab in page, other:
            visit(tab, small_site + ONE)
        answer(page, "How deep?", "High")
        place = read_on(page, "boxed")
        answer(other, "How tall?", "Low")  # which makes the page longer above that place
        page.route("**/slow.png", lambda route: held.append(route))
        page.add_init_script(f"addEventListener('DOMContentLoaded', () => {slow})")
        page.reload(wait_until="commit")
        ready(page)
        assert page.evaluate("document.readyState") == "interactive"
        held[0].fulfill(status=204)
        page.wait_for_load_state()
        for _ in range(2):
            page.evaluate("new Promise(requestAnimationFrame)")
        assert height_of(page, "boxed") == place


def test_a_change_survives_a_tab_that_wrote_before_it_knew_of_it(page):
    page.evaluate("""() => {
        const otherTab = document.body.appendChild(document.createElement("iframe")).contentWindow;
        readerRecord.set("folds", "theirs", false);
        const key = Object.keys(localStorage).find(key => key !== "theme");
        const stale = localStorage.getItem(key);
        readerRecord.set("folds", "ours", true);
        otherTab.localStorage.setItem(key, stale.replace("false", "true"));
    }""")
    page.wait_for_function(f"{STORED}.includes('ours')")
    folds = json.loads(page.evaluate(STORED))["pages"]["book/one"]["folds"]
    assert folds == {"theirs": True, "ours": True}


def test_a_page_from_a_disk_waits_for_the_browser_before_it_opens_storage(page, small_site):
    page.add_init_script(NOTE_USES)
    visit(page, small_site + TWO)
    assert page.evaluate("uses")[:2] == ["cookie", "localStorage"]


def test_two_books_on_one_host_share_nothing(page, small_site, tmp_path):
    answer(page, "How tall?", "Low")
    shutil.copytree(folder_of(small_site), tmp_path / "copy")
    visit(page, (tmp_path / "copy" / ONE).as_uri())
    assert page.evaluate("localStorage.length") == 1
    expect(page.locator(".question :checked")).to_have_count(0)


@pytest.mark.parametrize("storage", ["blocked", "full"])
def test_a_page_works_without_storage_and_says_so(page, small_site, storage):
    page.add_init_script(BLOCK) if storage == "blocked" else page.evaluate(FILL)
    page.reload()
    work_through(page)
    expect_the_work(page)
    page.get_by_role("switch").click()
    expect(page.locator(".deeper[open]")).to_have_count(3)
    expect(page.locator("footer")).to_contain_text("is not being kept", use_inner_text=True)
    visit(page, small_site + GUIDE)
    assert "could not be stored" in import_file(page, SAMPLE.read_bytes())


@pytest.mark.parametrize(
    ("stored", "said"),
    [
        ('{"format": "reader-record", "version": 2, "chapters": []}', "newer edition"),
        ('{"format": "reader-record", "version": 1, "pages": {"book/one": 3}}', "damaged"),
        ('{"form', "damaged"),
    ],
)
def test_an_unreadable_record_is_left_alone_until_it_is_cleared(page, small_site, stored, said):
    answer(page, "How tall?", "Low")
    page.evaluate("text => localStorage.setItem(localStorage.key(0), text)", stored)
    page.reload()
    work_through(page)
    expect_the_work(page)
    page.get_by_role("link", name="Your progress").click()
    expect(page.locator(".record-panel")).to_contain_text(said)
    assert "Nothing has changed" in import_file(page, SAMPLE.read_bytes())
    assert export(page).decode() == page.evaluate(STORED) == stored
    clear(page)
    assert import_file(page, SAMPLE.read_bytes(), "again.json").startswith("Imported")


def test_export_clear_and_import_bring_everything_back(page, small_site):
    page.get_by_role("button", name="Dark mode").click()
    place = work_through(page)
    visit(page, small_site + GUIDE)
    expect(page.locator(".record-panel")).to_contain_text("2 answers")
    saved = export(page)
    page.get_by_role("button", name="Clear").click()
    page.get_by_role("button", name="Keep it").click()
    assert export(page) == saved
    clear(page)
    assert page.evaluate("({...localStorage})") == {"theme": "dark"}
    visit(page, small_site + ONE)
    expect(page.locator(".question :checked, main details[open]")).to_have_count(0)
    visit(page, small_site + GUIDE)
    import_file(page, saved)
    visit(page, small_site + ONE)
    expect_the_work(page)
    page.locator(".continue").click()
    assert height_of(page, "the-end") == place


def test_version_1_opens_in_a_chapter_that_has_since_been_edited(page, tmp_path):
    lay_out(tmp_path)
    title, imports, heading, asked, *rest = first_chapter()
    asked.source = ask("How tall?").source.replace(
        "wrong('Low'", "wrong('Tiny', 'No.'), wrong('Low'"
    )
    added = [text("## New\n\nA new section."), ask("How new?", title="Check yourself")]
    write(tmp_path / "book/one.ipynb", title, imports, *added, heading, asked, *rest)
    built(tmp_path)
    root = f"{(tmp_path / '_build/html').as_uri()}/"
    visit(page, root + GUIDE)
    import_file(page, SAMPLE.read_bytes())
    assert json.loads(export(page)) == json.loads(SAMPLE.read_bytes())
    visit(page, root + FRONT)
    page.locator(".continue").click()
    expect(page.locator("#the-end")).to_be_in_viewport()
    expect_the_work(page)
    expect(page.locator("#explore-tilt .gl-caption")).to_have_text("It rises by 3.")


def record_of(pages):
    return json.dumps({"format": "reader-record", "version": 1, "pages": pages}).encode()


def test_a_wrong_file_is_explained_and_loses_nothing(page, small_site):
    answer(page, "How tall?", "Low")
    visit(page, small_site + GUIDE)
    before = page.evaluate(STORED)
    wrong = [
        (b"", "not a progress file"),
        (b"null", "not a progress file"),
        (b"\x89PNG\xff", "not a progress file"),
        (b'{"cells": []}', "not a progress file"),
        (b"[" * 100_000 + b"]" * 100_000, "not a progress file"),
        (SAMPLE.read_bytes()[:-40], "damaged"),
        (record_of({"book/one": {"folds": {"a": True}, "figures": {"b": {"c": [1]}}}}), "damaged"),
        (b'{"format": "reader-record", "version": 7}', "newer edition"),
        (b" " * 11_000_000, "too large"),
    ]
    for i, (content, said) in enumerate(wrong):
        assert said in import_file(page, content, f"<b>{i}.json")
        assert page.evaluate(STORED) == before


def test_an_import_adds_to_the_record_and_its_text_stays_text(page, small_site):
    answer(page, "How tall?", "Low")
    markup = "<img src=x onerror=alert(1)>"
    place = {"section": '"]', "heading": markup, "through": 0.5, "time": 9e12}
    pages = {
        "book/two": {"place": {"last": place}, "later-kind": {"cell": ["kept"]}},
        "javascript:alert(1)": {"place": {"last": place | {"time": 9.9e12}}},
        "__proto__": {"polluted": {"yes": True}},
    }
    visit(page, small_site + GUIDE)
    import_file(page, record_of(pages))
    assert page.evaluate("({}).polluted") is None
    visit(page, small_site + FRONT)
    expect(page.locator(".continue span")).to_have_text(markup)
    page.locator(".continue").click()
    expect(page.locator("h1")).to_contain_text("Second")
    visit(page, small_site + ONE)
    expect(page.locator(".gl-reason:visible")).to_contain_text("Low")
    answer(page, "How deep?", "High")
    assert json.loads(page.evaluate(STORED))["pages"]["book/two"] == pages["book/two"]
