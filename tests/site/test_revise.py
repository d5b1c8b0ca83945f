"""The Revise page, from a disk and on a phone, over several days."""

import json
from datetime import datetime, timedelta
from pathlib import Path

import pytest
from playwright.sync_api import expect

from book._practice import Explain, Number
from book._practice.problems import problems_of
from book._tools.browser import open_everything, visit
from tests.chapters.running import BOOK, CHAPTERS
from tests.site.reading import PHONE, open_tab, serious_violations

pytestmark = pytest.mark.site
REVISE, MONDAY = "book/revise.html", datetime(2027, 3, 1, 15)
SAMPLE = Path(__file__).with_name("record-1-practice.json")  # never regenerate it
PROBLEMS = {name: problems_of(BOOK / f"chapters/{name}.ipynb") for name in CHAPTERS}
[NESTING] = (each for each in PROBLEMS["cross-validation"] if each.name == "bill_for_nesting")


class Reviser:
    def __init__(self, page, root):
        self.page, self.root, self.card = page, root, page.locator(".card")
        self.chapter = page.locator('[data-chapter="cross-validation"]')
        page.add_init_script("Math.random = () => 0")  # so that each problem starts at variant 1

    def arrive(self, query="", **later):
        self.page.clock.set_fixed_time(MONDAY + timedelta(**later))
        visit(self.page, self.root + REVISE + query)

    def press(self, name):
        self.page.locator(".revise").get_by_role("button", name=name, exact=True).click()

    def showing(self, action):
        """Do something that brings up another card, or none."""
        self.card.locator('[data-part="body"]').evaluate("body => body.replaceChildren()")
        action()
        self.page.locator(".card .asked, .between:visible:focus").first.wait_for()

    def row(self, chapter, item):
        return self.page.locator(f'[data-chapter="{chapter}"] [data-item="{item}"]')

    def open(self, chapter, item):
        self.showing(lambda: self.row(chapter, item).locator("button").dispatch_event("click"))

    def answer(self, variant, *, rightly=True):
        for part, shown in zip(variant.parts, self.card.locator(".asked").all(), strict=True):
            if isinstance(part, Number):
                value = part.values[not rightly]
                shown.locator("input").fill(
                    f"{100 * value:.9g}%" if part.share else f"{value:.12g}"
                )
            elif isinstance(part, Explain):
                shown.locator("textarea").fill("Because.")
            else:
                place = [option.correct for option in part.options].index(rightly)
                shown.locator("input").nth(place).check()
        self.press("Check")


@pytest.fixture
def reviser(browser, site):
    root = f"{site.as_uri()}/"
    with open_tab(browser, root, viewport=PHONE, has_touch=True) as tab:
        yield Reviser(tab.page, root)
        loaded = {file for file in tab.files if "python" in file}
        assert tab.problems == [] and loaded <= {"_static/python/editor.js"}  # for a chapter's code


@pytest.mark.parametrize("name", CHAPTERS)
def test_each_problem_names_its_mistakes_takes_its_answers_and_fits_a_phone(reviser, name):
    reviser.arrive()
    for problem in PROBLEMS[name]:
        variant, card = problem.draw(1), reviser.card
        reviser.open(name, problem.name)
        expect(card.locator(".working:visible, .reason:visible")).to_have_count(0)
        reviser.answer(variant, rightly=False)
        numbers = sum(isinstance(part, Number) for part in variant.parts)
        expect(card.locator("[data-mistake]:visible")).to_have_count(numbers)
        expect(card.locator('[data-state="right"], .working:visible')).to_have_count(0)
        reviser.answer(variant)
        expect(card.locator('[data-part="outcome"]')).to_contain_text("0 of ")
        expect(
            card.locator('[data-marks]:not([data-state="right"]), [hidden].working')
        ).to_have_count(0)
        assert card.locator(".math:not(:has(mjx-container))").count() == 0
        assert reviser.page.evaluate("document.documentElement.scrollWidth") <= PHONE["width"]


def test_what_was_missed_comes_back_with_new_numbers_until_it_is_mastered(reviser):
    standing = reviser.row("cross-validation", NESTING.name).locator(".standing")
    reviser.arrive()
    reviser.chapter.get_by_role("checkbox").check()
    reviser.open("cross-validation", NESTING.name)
    reviser.answer(NESTING.draw(1), rightly=False)
    expect(standing).to_have_text("Missed, back in a few minutes")
    days = [
        ({"minutes": 11}, "Learning, back tomorrow"),
        ({"hours": 17}, "Learning, back in 3 days"),
        ({"days": 4}, "Mastered, back in 7 days"),
    ]
    for variant, (later, said) in enumerate(days, 2):
        reviser.arrive(**later)
        expect(reviser.page.locator(".between")).to_contain_text("1 item due")
        reviser.showing(lambda: reviser.press("Start"))
        reviser.answer(NESTING.draw(variant))
        expect(standing).to_have_text(said)
    expect(reviser.chapter.locator("summary")).to_contain_text("1 of ")
    reviser.arrive(days=10)
    expect(reviser.page.locator(".between")).to_contain_text("0 items due")


def test_a_sitting_mixes_each_item_of_the_chosen_chapters_once_and_then_ends(reviser):
    reviser.arrive("?chapter=cross-validation&chapter=metrics")
    rows = reviser.page.locator("[data-chapter]:has(:checked) [data-item]")
    expect(reviser.page.locator(".between")).to_contain_text("In chapters 4 and 7: 0 items due")
    seen = []
    reviser.showing(lambda: reviser.press("Start"))
    while reviser.card.is_visible():
        seen.append(reviser.card.locator(".eyebrow").text_content().split(" · "))
        reviser.press("Show the solution")
        reviser.showing(lambda: reviser.press("Next"))
    assert len(seen) == rows.count() > len(PROBLEMS["metrics"]) * 2
    assert len({chapter for chapter, _ in seen[:2]}) == 2
    assert {kind == "question" for _, kind in seen[:2]} == {False, True}
    expect(reviser.page.locator(".between")).to_contain_text("Nothing is due")
    reviser.showing(lambda: reviser.press("Practise anyway"))
    expect(reviser.card).to_be_visible()


def test_a_question_missed_in_its_chapter_is_due_and_leads_back_to_its_section(reviser):
    page = reviser.page
    visit(page, f"{reviser.root}book/chapters/cross-validation.html")
    open_everything(page)
    question = page.locator(".cell:not(.tag_in-place) .question").first
    section = question.evaluate("question => question.closest('section').id")
    option = question.locator(".gl-option:has(.gl-wrong)").first
    option.locator("input").check()
    option.locator("summary").click()
    page.wait_for_function("readerRecord.all('answers')[0]?.value.checked")
    page.get_by_role("link", name="Revise this chapter").click()
    expect(page.locator(".between")).to_contain_text("1 item due")
    reviser.showing(lambda: reviser.press("Start"))
    reviser.card.locator("[data-right] input").check()
    reviser.press("Check")
    expect(reviser.card).to_contain_text("back tomorrow")
    reviser.card.get_by_role("link").click()
    page.wait_for_url(f"**/cross-validation.html#{section}")


@pytest.mark.parametrize("scheme", ["light", "dark"])
def test_a_problem_is_accessible_and_prints_without_its_answers(reviser, scheme):
    page = reviser.page
    page.emulate_media(color_scheme=scheme)
    reviser.arrive()
    reviser.chapter.locator("summary").click()
    for problem in PROBLEMS["cross-validation"]:
        reviser.open("cross-validation", problem.name)
        page.emulate_media(media="print")
        on_paper = page.locator("main").inner_text()
        assert "mark]" in on_paper.replace("marks]", "mark]") and "mastered" not in on_paper
        assert page.locator("main button:visible, .working:visible").count() == 0
        page.emulate_media(media="screen")
        reviser.answer(problem.draw(1), rightly=False)
        reviser.press("Show the solution")
        assert serious_violations(page, preload=False) == []  # it cannot fetch from a disk


def test_practice_that_an_earlier_release_stored_opens_whole(reviser):
    page = reviser.page
    visit(page, f"{reviser.root}book/guide/students.html")
    page.locator(".record-panel input").set_input_files(SAMPLE)
    expect(page.locator(".record-panel")).to_contain_text("your code in 2 cells, 1 revised item")
    assert json.loads(page.evaluate("readerRecord.text()")) == json.loads(SAMPLE.read_bytes())
    reviser.arrive()
    expect(reviser.chapter.get_by_role("checkbox")).to_be_checked()
    expect(reviser.row("cross-validation", NESTING.name)).to_contain_text("Learning, due now")
    visit(page, f"{reviser.root}book/chapters/cross-validation.html")
    expect(page.locator("#answer-1a")).to_have_value("21/2")
    expect(page.locator(".starter", has_text="# my own")).to_have_count(1)
    assert page.locator(".left-behind").count() > 0


def test_importing_an_older_file_keeps_newer_code(reviser):
    page = reviser.page
    visit(page, f"{reviser.root}book/guide/students.html")
    newer = (
        SAMPLE.read_text("utf-8").replace("# my own", "# newer").replace('"time": 17', '"time": 18')
    )
    for text in newer, SAMPLE.read_text("utf-8"):
        assert page.evaluate("text => readerRecord.merge(text)", text) == {}
    assert "# newer" in page.evaluate("readerRecord.text()")
