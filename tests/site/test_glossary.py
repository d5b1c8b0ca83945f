"""The glossary's links and its A to Z, and definitions shown in place."""

import re
from functools import partial

import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from book._tools.browser import open_everything, visit
from tests.site.markup import GLOSSARY, follow, glossary_entries, lesson, parse
from tests.site.reading import PAGES, PHONE, open_tab

pytestmark = pytest.mark.site


def mentions(text, term):
    """Whether the text has each word of the term, whatever its ending."""
    starts = [word.removesuffix("s")[:7] for word in re.findall(r"\w+", term)]
    return all(re.search(rf"\b{start}", text, re.I) for start in starts)


def test_each_entry_leads_to_the_section_that_introduces_its_term(site):
    chapters, wrong = {}, []
    for term, entry in glossary_entries(site).items():
        file, anchor = lesson(site, entry) or (None, None)
        if not anchor:
            wrong.append(f"{term} leads to no section")
            continue
        if file not in chapters:
            chapters[file] = parse(file)
        section = chapters[file].find("section", id=anchor)
        # A chapter introduces a term by linking it to the glossary.
        introduction = chapters[file].select_one(f"section a[href$='glossary.html#{entry['id']}']")
        if section.h1:
            wrong.append(f"{term} leads to the top of a chapter")
        elif introduction and section not in introduction.parents:
            wrong.append(f"{term} is introduced in {introduction.find_parent('section')['id']}")
        elif not introduction and not mentions(" ".join(p.text for p in section("p")), term):
            wrong.append(f"{term} is not used in {anchor}")
    assert wrong == []


def test_the_a_to_z_leads_to_the_first_entry_of_each_letter(site):
    entries = glossary_entries(site)
    initials = [term[0].upper() for term in entries]
    assert initials == sorted(initials)
    anchors = [f"#{entry['id']}" for entry in entries.values()]
    letters = {link.text: link["href"] for link in parse(site / GLOSSARY).select(".a-to-z a")}
    assert letters == {letter: anchors[initials.index(letter)] for letter in initials}


@pytest.fixture(scope="module")
def definitions(site):
    return {entry["id"]: entry.p.text for entry in glossary_entries(site).values()}


@pytest.mark.parametrize("name", [name for name in PAGES if name != GLOSSARY])
def test_a_page_holds_just_the_definitions_that_it_links_to(site, definitions, name):
    main = parse(site / name)
    linked = {follow(site / name, a)[1] for a in main.select("section a[href*='glossary.html#']")}
    held = {
        follow(site / name, dialog.select_one(".entry"))[1]: dialog.div.p.text
        for dialog in main.select("dialog.definition")
    }
    assert set(held) == linked & set(definitions)
    for anchor, text in held.items():
        assert text == definitions[anchor].rsplit(" See ", 1)[0]


@pytest.fixture(scope="module")
def chapter(site):
    """The first chapter that has maths in a definition."""
    for file in sorted(site.glob("book/chapters/*.html")):
        if parse(file).select_one("dialog.definition .math"):
            return file.as_uri()
    pytest.fail("No chapter holds a definition with maths")


@pytest.fixture(scope="module")
def phone(browser, site, chapter):
    with open_tab(browser, f"{site.as_uri()}/", viewport=PHONE, has_touch=True) as tab:
        visit(tab.page, chapter)
        open_everything(tab.page)
        yield tab.page
        assert tab.problems == []


@pytest.fixture
def page(phone):
    yield phone
    phone.keyboard.press("Escape")
    phone.emulate_media(media="screen", color_scheme="light")


def test_every_definition_opens_beside_its_term_and_fits_a_phone(page, chapter):
    dialog, terms = page.get_by_role("dialog"), page.locator("section a[href*='glossary.html#']")
    for i, term in enumerate(terms.filter(visible=True).all()):
        term.evaluate("(a, block) => a.scrollIntoView({block})", ["end", "center"][i % 2])
        term.tap()
        expect(dialog).to_be_in_viewport(ratio=1)
        expect(dialog.locator(".entry")).to_have_attribute("href", term.get_attribute("href"))
        assert "\\(" not in dialog.inner_text()
        box, word = dialog.bounding_box(), term.bounding_box()
        gap = max(box["y"] - word["y"] - word["height"], word["y"] - box["y"] - box["height"])
        assert 0 <= gap < 20
        dialog.get_by_role("button", name="Close").tap()
        expect(dialog).to_have_count(0)
    assert page.url == chapter


def test_a_definition_works_by_keyboard_and_is_announced(page):
    term, dialog = page.locator("a.term").first, page.get_by_role("dialog")
    term.press("Enter")
    expect(term).to_have_attribute("aria-haspopup", "dialog")
    expect(dialog).to_have_accessible_name(dialog.locator("form b").inner_text())
    expect(dialog).to_have_accessible_description(re.compile(r"(\w+ ){3}"))
    page.keyboard.press("Tab")
    expect(dialog.get_by_role("link", name="Open the glossary")).to_be_focused()
    for scheme in ("light", "dark"):
        page.emulate_media(color_scheme=scheme)
        found = Axe().run(page, "dialog[open]", {"preload": False})  # a disk refuses its requests
        assert found.response["violations"] == []
    page.keyboard.press("Escape")
    expect(dialog).to_have_count(0)
    expect(term).to_be_focused()


@pytest.mark.parametrize("press", ["touchscreen.tap", "mouse.click"])
def test_a_press_outside_closes_a_definition_and_does_nothing_else(page, press):
    device, action = press.split(".")
    press_at = getattr(getattr(page, device), action)
    switch = page.get_by_role("button", name="Dark mode").bounding_box()
    theme = partial(page.locator("html").get_attribute, "data-theme")
    before = theme()
    page.locator("a.term").first.click()
    dialog = page.get_by_role("dialog")
    box = dialog.bounding_box()
    press_at(box["x"] + 5, box["y"] + box["height"] / 2)
    expect(dialog).to_be_visible()
    press_at(switch["x"] + 10, switch["y"] + 10)
    expect(dialog).to_have_count(0)
    assert theme() == before
    press_at(switch["x"] + 10, switch["y"] + 10)
    assert theme() != before


def test_an_open_definition_is_not_printed(page):
    page.locator("a.term").first.click()
    expect(page.locator("dialog[open]")).to_be_visible()
    page.emulate_media(media="print")
    expect(page.locator("dialog:visible")).to_have_count(0)


@pytest.mark.parametrize("scripts", [True, False])
def test_a_term_leads_on_to_the_glossary(browser, site, chapter, scripts):
    with open_tab(browser, f"{site.as_uri()}/", java_script_enabled=scripts) as tab:
        page = tab.page
        visit(page, chapter) if scripts else page.goto(chapter)
        expect(page.locator("dialog:visible")).to_have_count(0)
        term = page.locator("section a[href*='glossary.html#']").first
        anchor = term.get_attribute("href").split("#")[1]
        term.click()
        if scripts:
            page.get_by_role("link", name="Open the glossary").click()
        page.wait_for_url(f"**/glossary.html#{anchor}")
        expect(page.locator(f"section#{anchor}:target h2")).to_be_in_viewport()
